//! Finds the header, the units row and the first row of data among a table's first rows.

use super::cell::{Cell, Content};
use super::heading::{Heading, unbracket};
use super::role::Role;
use super::units::Unit;
use crate::{Result, error};

pub const SAMPLE_ROWS: usize = 300;

pub struct Row {
    pub line: usize,
    pub cells: Vec<Cell<'static>>,
}

impl Row {
    /// `None` for a row with nothing in it.
    pub fn of(line: usize, cells: &[Cell]) -> Option<Self> {
        cells
            .iter()
            .any(|cell| !cell.is_empty())
            .then(|| Self { line, cells: cells.iter().cloned().map(Cell::into_owned).collect() })
    }

    pub fn numbers(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_number()).count()
    }

    fn text(&self, column: usize) -> String {
        self.cells.get(column).map(|cell| cell.text().into()).unwrap_or_default()
    }

    /// How many of these columns hold a number, and how many hold text.
    fn tally(&self, columns: &[usize]) -> (usize, usize) {
        let cells = || columns.iter().filter_map(|&column| self.cells.get(column));
        (
            cells().filter(|cell| cell.is_number()).count(),
            cells().filter(|cell| cell.content() == Content::Text).count(),
        )
    }

    fn is_units(&self) -> bool {
        let filled: Vec<_> =
            self.cells.iter().filter(|cell| cell.content() != Content::Missing).map(Cell::text).collect();
        let units =
            filled.iter().filter(|text| Unit::parse(text).is_some() || unbracket(text).len() < text.len()).count();
        self.numbers() == 0 && units * 2 >= filled.len().max(1)
    }
}

/// The largest of the values that occur most often.
pub fn most_common(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    values.chunk_by(usize::eq).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}

/// Whether a row starts as a comment does. "#1" is a name, and "#N/A" a gap.
pub fn is_comment(cells: &[Cell]) -> bool {
    let Some(cell @ Cell::Text(text)) = cells.first() else { return false };
    let marked = text.strip_prefix(['#', '%']).is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
    (marked && cell.content() != Content::Missing) || text.starts_with("//") || text.starts_with("```")
}

pub struct Layout {
    /// Empty where the table has no header.
    pub headings: Vec<Heading>,
    pub first_line: usize,
    /// Lines above the table that are neither header nor data.
    pub skipped: Vec<usize>,
    pub width: usize,
}

impl Layout {
    pub fn find(rows: &[Row], spaced: bool) -> Result<Self> {
        let no_numbers = || error!("This is not a table of numbers: no row of numbers was found in it.");
        let body: Vec<&Row> = rows.iter().filter(|row| row.numbers() > 0 && !is_comment(&row.cells)).collect();
        let width = most_common(body.iter().map(|row| row.cells.len()));
        let later = &body[body.len() / 3..];
        let is_numeric = |&column: &usize| {
            let tallies = later.iter().map(|row| row.tally(&[column]));
            let (numbers, texts) = tallies.fold((0, 0), |sum, tally| (sum.0 + tally.0, sum.1 + tally.1));
            numbers > texts
        };
        let numeric: Vec<usize> = (0..width).filter(is_numeric).collect();
        let is_data = |row: &Row| {
            let (numbers, texts) = row.tally(&numeric);
            let gapless = row.cells.len() >= width && row.cells.iter().all(|cell| !cell.is_empty());
            !is_comment(&row.cells) && texts == 0 && (numbers * 2 > numeric.len() || (numbers > 0 && gapless))
        };
        let mut first = rows
            .iter()
            .position(is_data)
            .or_else(|| rows.iter().position(|row| row.numbers() * 2 > width))
            .ok_or_else(no_numbers)?;
        let names_columns = |row: &Row| {
            let (numbers, texts) = row.tally(&numeric);
            numbers < texts && (texts * 2 > numeric.len() || row.is_units())
        };
        // Profiles may be named by numbers, after an x that is named. A matrix may have a label in its corner.
        let names_x = |row: &Row| {
            row.cells.len() == width
                && (Role::of_heading(&row.text(0), &[Role::X]).is_some()
                    || (width > 12 && row.line == rows[0].line && row.tally(&[0]).1 == 1 && row.numbers() == width - 1))
        };
        let last_header = rows[..first].iter().rposition(|row| names_columns(row) || names_x(row));
        let mut used = Vec::new();
        let mut headings = Vec::new();
        if let Some(last) = last_header {
            let has_units = last > 0 && rows[last].is_units() && names_columns(&rows[last - 1]);
            let header = last - usize::from(has_units);
            // R writes no heading over its row numbers.
            let numbered =
                body.len() > 2 && body.iter().zip(1..).all(|(row, number)| row.text(0) == number.to_string());
            let unnamed =
                usize::from(numbered && rows[header].cells.len() + 1 == width && numeric.contains(&(width - 1)));
            headings = read_headings(&rows[header], has_units.then(|| &rows[last]), width - unnamed, spaced);
            if unnamed == 1 {
                headings.insert(0, Heading::parse("Row"));
            }
            if !headings.is_empty() {
                // A row of dashes under the header says that no column has a unit.
                let is_dashes = |row: &Row| width > 1 && (0..width).all(|column| row.text(column) == "-");
                first = last + 1 + usize::from(last + 1 < first && is_dashes(&rows[last + 1]));
                used.extend(header..first);
                if header > 0 && name_groups(&mut headings, &rows[header - 1]) {
                    used.push(header - 1);
                }
            }
        }
        let skipped = (0..first).filter(|row| !used.contains(row)).map(|row| rows[row].line).collect();
        Ok(Self { first_line: rows[first].line, skipped, width: width.max(headings.len()), headings })
    }
}

/// Nothing where the row is a title or a comment that does not fit the columns.
fn read_headings(header: &Row, units: Option<&Row>, width: usize, spaced: bool) -> Vec<Heading> {
    let mut texts: Vec<String> = (0..header.cells.len()).map(|column| header.text(column)).collect();
    let commented = is_comment(&header.cells);
    if commented {
        texts[0] = texts[0].trim_start_matches(['#', '%', '/', '`']).trim().into();
        if spaced && texts[0].is_empty() {
            texts.remove(0);
        }
    }
    if (spaced || commented) && texts.len() != width {
        return Vec::new();
    }
    let heading = |(column, text): (usize, &String)| {
        let unit = units
            .filter(|row| row.cells.get(column).is_some_and(|cell| cell.content() == Content::Text))
            .map(|row| row.text(column));
        match (Heading::parse(text), unit) {
            (heading, Some(unit)) if heading.known_unit().is_none() => Heading {
                text: format!("{} ({})", heading.text, unbracket(&unit)),
                unit: unbracket(&unit).into(),
                ..heading
            },
            (heading, _) => heading,
        }
    };
    texts.iter().enumerate().map(heading).collect()
}

/// Takes the titles of a row such as "P1,,P2," over "x,y,x,y", if it is one.
fn name_groups(headings: &mut [Heading], above: &Row) -> bool {
    let is_groups = above.cells.iter().filter(|cell| cell.content() == Content::Text).count() >= 2
        && above.cells.len() + 1 >= headings.len();
    let mut title = String::new();
    for (column, heading) in headings.iter_mut().enumerate().filter(|_| is_groups) {
        if !above.text(column).is_empty() {
            title = above.text(column);
        }
        heading.group.clone_from(&title);
    }
    is_groups
}
