//! Finds the header, the units row and the first row of data among a table's first rows.

use crate::cell::{Cell, Content};
use crate::heading::{Heading, unbracket};
use base::units::Unit;
use base::{Result, error};

/// How many rows are looked at to find the separator and the layout.
pub const SAMPLE_ROWS: usize = 300;

/// A row of the sample, with its line in the file, from 1.
pub struct Row {
    pub line: usize,
    pub cells: Vec<Cell<'static>>,
}

/// How many of some cells hold each kind of content.
struct Tally {
    numbers: usize,
    texts: usize,
}

impl Row {
    /// `None` for a row with nothing in it.
    pub fn of(line: usize, cells: &[Cell]) -> Option<Self> {
        let is_filled = cells.iter().any(|cell| !cell.is_empty());
        is_filled.then(|| Self { line, cells: cells.iter().cloned().map(Cell::into_owned).collect() })
    }

    pub fn numbers(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_number()).count()
    }

    fn text(&self, column: usize) -> String {
        self.cells.get(column).map(|cell| cell.text().into()).unwrap_or_default()
    }

    /// How many of these columns hold a number, and how many hold text.
    fn tally(&self, columns: &[usize]) -> Tally {
        let cells = || columns.iter().filter_map(|&column| self.cells.get(column));
        Tally {
            numbers: cells().filter(|cell| cell.is_number()).count(),
            texts: cells().filter(|cell| cell.content() == Content::Text).count(),
        }
    }

    /// Whether it has no numbers, and at least half of its filled cells are units or in brackets.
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

/// Where a table's data start, and what its columns are called.
pub struct Layout {
    /// Empty where the table has no header.
    pub headings: Vec<Heading>,
    pub first_line: usize,
    /// Lines above the table that are neither header nor data.
    pub skipped: Vec<usize>,
    pub width: usize,
}

impl Layout {
    /// The layout that the first rows show. Fails where none of them is a row of numbers.
    pub fn find(rows: &[Row], spaced: bool, names_positions: fn(&str) -> bool) -> Result<Self> {
        let no_numbers = || error!(Unreadable, "This is not a table of numbers: no row of numbers was found in it.");
        let sample = Sample::of(rows);
        let mut first = sample.first_data_row().ok_or_else(no_numbers)?;
        let mut used = Vec::new();
        let mut headings = Vec::new();
        if let Some(last) = sample.last_header_row(first, names_positions) {
            let has_units = last > 0 && rows[last].is_units() && sample.names_columns(&rows[last - 1]);
            let header = last - usize::from(has_units);
            headings = sample.headings(&rows[header], has_units.then(|| &rows[last]), spaced);
            if !headings.is_empty() {
                let has_dashes = last + 1 < first && sample.is_dashes(&rows[last + 1]);
                first = last + 1 + usize::from(has_dashes);
                used.extend(header..first);
                if header > 0 && is_group_titles(&rows[header - 1], headings.len()) {
                    name_groups(&mut headings, &rows[header - 1]);
                    used.push(header - 1);
                }
            }
        }
        let skipped = (0..first).filter(|row| !used.contains(row)).map(|row| rows[row].line).collect();
        Ok(Self { first_line: rows[first].line, skipped, width: sample.width.max(headings.len()), headings })
    }
}

/// A table's first rows, and what those with numbers show about its columns.
struct Sample<'a> {
    rows: &'a [Row],
    /// The rows that hold a number and are no comment.
    body: Vec<&'a Row>,
    /// How many cells a row of the body usually has.
    width: usize,
    /// The columns with more numbers than text in the last two thirds of the body.
    numeric: Vec<usize>,
}

impl<'a> Sample<'a> {
    fn of(rows: &'a [Row]) -> Self {
        let body: Vec<&Row> = rows.iter().filter(|row| row.numbers() > 0 && !is_comment(&row.cells)).collect();
        let width = most_common(body.iter().map(|row| row.cells.len()));
        let later = &body[body.len() / 3..];
        let is_numeric = |&column: &usize| {
            let mut numbers = 0;
            let mut texts = 0;
            for row in later {
                let tally = row.tally(&[column]);
                numbers += tally.numbers;
                texts += tally.texts;
            }
            numbers > texts
        };
        let numeric = (0..width).filter(is_numeric).collect();
        Self { rows, body, width, numeric }
    }

    /// The index of the first row that fills the numeric columns, or else of the first that is mostly numbers.
    fn first_data_row(&self) -> Option<usize> {
        let is_data = |row: &Row| {
            let Tally { numbers, texts } = row.tally(&self.numeric);
            let gapless = row.cells.len() >= self.width && row.cells.iter().all(|cell| !cell.is_empty());
            !is_comment(&row.cells) && texts == 0 && (numbers * 2 > self.numeric.len() || (numbers > 0 && gapless))
        };
        let is_mostly_numbers = |row: &Row| row.numbers() * 2 > self.width;
        self.rows.iter().position(is_data).or_else(|| self.rows.iter().position(is_mostly_numbers))
    }

    /// The index of the nearest row above the data that holds headings or units.
    fn last_header_row(&self, first_data: usize, names_positions: fn(&str) -> bool) -> Option<usize> {
        // A matrix may have a label in its corner.
        let has_corner_label = |row: &Row| {
            self.width > 12
                && row.line == self.rows[0].line
                && row.tally(&[0]).texts == 1
                && row.numbers() == self.width - 1
        };
        // Profiles may be named by numbers, after an x that is named.
        let names_x =
            |row: &Row| row.cells.len() == self.width && (names_positions(&row.text(0)) || has_corner_label(row));
        self.rows[..first_data].iter().rposition(|row| self.names_columns(row) || names_x(row))
    }

    /// Whether a row has names or units over the numeric columns.
    fn names_columns(&self, row: &Row) -> bool {
        let Tally { numbers, texts } = row.tally(&self.numeric);
        numbers < texts && (texts * 2 > self.numeric.len() || row.is_units())
    }

    /// The headings of a header row. R writes none over its row numbers, so that column is called "Row".
    fn headings(&self, header: &Row, units: Option<&Row>, spaced: bool) -> Vec<Heading> {
        let numbered =
            self.body.len() > 2 && self.body.iter().zip(1..).all(|(row, number)| row.text(0) == number.to_string());
        let lacks_first = numbered && header.cells.len() + 1 == self.width && self.numeric.contains(&(self.width - 1));
        let mut headings = read_headings(header, units, self.width - usize::from(lacks_first), spaced);
        if lacks_first {
            headings.insert(0, Heading::parse("Row"));
        }
        headings
    }

    /// Whether a row is all dashes, which under the header say that no column has a unit.
    fn is_dashes(&self, row: &Row) -> bool {
        self.width > 1 && (0..self.width).all(|column| row.text(column) == "-")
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

/// Whether a row is like "P1,,P2," over "x,y,x,y".
fn is_group_titles(row: &Row, columns: usize) -> bool {
    let titles = row.cells.iter().filter(|cell| cell.content() == Content::Text).count();
    titles >= 2 && row.cells.len() + 1 >= columns
}

/// Gives each heading the title above it, or else the nearest one to its left.
fn name_groups(headings: &mut [Heading], above: &Row) {
    let mut title = String::new();
    for (column, heading) in headings.iter_mut().enumerate() {
        if !above.text(column).is_empty() {
            title = above.text(column);
        }
        heading.group.clone_from(&title);
    }
}
