//! Finds the header and the first row of data among a table's first rows.

use crate::cell::{Cell, Content};
use crate::header::{Header, is_group_titles, is_one_word, is_subheadings, is_types, is_units};
use crate::heading::Heading;
use crate::reading::Reading;
use crate::row::{Row, Tally, is_comment, most_common};
use base::{Result, error};

/// Where a table's data start, and what its columns are called.
pub struct Layout {
    /// Empty where the table has no header.
    pub headings: Vec<Heading>,
    /// The rows that the headings come from.
    pub header: Vec<Row>,
    /// The number of the row that names the columns.
    pub header_line: Option<usize>,
    pub first_line: usize,
    /// The rows above the data that are no part of the header.
    pub titles: Vec<Row>,
    pub width: usize,
    /// The columns that hold more numbers than text.
    pub numeric: Vec<usize>,
}

impl Layout {
    /// The layout that the user has given, or else that the first rows show. Fails where none is a row of numbers.
    pub fn find(rows: &[Row], is_spaced: bool, reading: Reading) -> Result<Self> {
        let no_numbers = || error!(Unreadable, "This is not a table of numbers: no row of numbers was found in it.");
        let at_line = |line: usize| rows.iter().position(|row| row.line >= line);
        let sample = Sample::of(rows);
        let given_first = reading.said.first_line.and_then(at_line);
        let mut first = given_first.or_else(|| sample.first_data_row()).ok_or_else(no_numbers)?;
        let names = match reading.said.header_line {
            Some(0) => None,
            Some(line) => at_line(line),
            None if reading.said.is_typed => Some(0),
            None if given_first.is_none() && sample.is_numbered_header(first) => Some(first),
            None => sample.row_of_names(first, reading.holds_positions),
        };
        let mut headings = Vec::new();
        let mut used: Vec<&Row> = Vec::new();
        if let Some(names) = names {
            let given_first = given_first.filter(|&given| given > names);
            let last = if reading.said.is_typed { names + 1 } else { given_first.unwrap_or(rows.len()) };
            let (header, end) = header_around(&rows[..last], names, &sample.numeric);
            headings = sample.headings(&header, is_spaced);
            if !headings.is_empty() {
                first = given_first.unwrap_or(end);
                used = [header.upper, Some(header.lower), header.units].into_iter().flatten().collect();
            }
        }
        let is_title = |row: &&Row| used.iter().all(|used| used.line != row.line);
        Ok(Self {
            header_line: names.filter(|_| !headings.is_empty()).map(|names| rows[names].line),
            first_line: rows.get(first).map_or_else(|| rows[rows.len() - 1].line + 1, |row| row.line),
            titles: rows[..first].iter().filter(is_title).cloned().collect(),
            header: used.iter().copied().cloned().collect(),
            width: sample.width.max(headings.len()),
            numeric: sample.numeric,
            headings,
        })
    }
}

/// The header whose names are in one of these rows, and the index of the row after it.
fn header_around<'a>(rows: &'a [Row], names: usize, numeric: &[usize]) -> (Header<'a>, usize) {
    let mut header = Header { upper: None, lower: &rows[names], units: None };
    let mut end = names + 1;
    while let Some(row) = rows.get(end) {
        if header.units.is_none() && is_units(row, Some(&rows[end - 1])) && !is_types(row) {
            header.units = Some(row);
        } else if end == names + 1 && is_subheadings(row, numeric) && !is_types(row) {
            header.upper = Some(header.lower);
            header.lower = row;
        } else if !(is_types(row) || is_count_of_points(row, header.lower)) {
            break;
        }
        end += 1;
    }
    let above = names.checked_sub(1).map(|above| &rows[above]);
    header.upper = header.upper.or(above.filter(|above| is_group_titles(above, header.lower)));
    (header, end)
}

/// Whether a row is the lone number of points that CloudCompare writes under its header.
fn is_count_of_points(row: &Row, header: &Row) -> bool {
    matches!(row.cells.as_slice(), [cell] if written_whole(cell).is_some()) && header.text(0).starts_with("//")
}

/// The whole number that a cell is written as. "2.0" is not written as one.
fn written_whole(cell: &Cell) -> Option<i64> {
    cell.text().parse().ok()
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
            let Tally { numbers, texts } = Tally::of(later.iter().filter_map(|row| row.cells.get(column)));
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

    /// Whether the first row of numbers is headings such as 1, 2, 3: whole and rising, unlike the rows below.
    fn is_numbered_header(&self, first: usize) -> bool {
        let filled = |row: &'a Row| row.cells.iter().filter(|cell| cell.content() != Content::Missing);
        let Some(numbers) = filled(&self.rows[first]).map(written_whole).collect::<Option<Vec<i64>>>() else {
            return false;
        };
        let has_names = first > 0 && self.names_columns(first - 1);
        if has_names || numbers.len() < 2 || !numbers.is_sorted_by(|a, b| a < b) {
            return false;
        }
        // pandas leaves the corner over its row numbers empty, and numbers both ways from 0.
        let starts_at_zero = |row: &Row| row.text(0) == "0";
        if self.rows[first].text(0).is_empty()
            && numbers.iter().copied().eq(0..numbers.len() as i64)
            && self.rows.get(first + 1).is_some_and(starts_at_zero)
        {
            return true;
        }
        let below: Vec<Option<i64>> =
            self.rows[first + 1..].iter().take(20).flat_map(filled).map(written_whole).collect();
        let counts = numbers.len() > 2 && numbers.array_windows().all(|[before, number]| before + 1 == *number);
        let largest = if counts { 3 * numbers[numbers.len() - 1].min(1 << 40) } else { i64::MAX };
        let alike = below.iter().flatten().filter(|number| number.saturating_abs() <= largest).count();
        if counts { 2 * alike < below.len() } else { 10 * alike < below.len() && below.len() >= 30 }
    }

    /// The index of the nearest row above the data that names the columns, and gives no mere units or types.
    fn row_of_names(&self, first_data: usize, holds_positions: fn(&str) -> bool) -> Option<usize> {
        // A matrix may have a label in its corner.
        let has_corner_label = |at: usize| {
            let row = &self.rows[at];
            self.width > 12 && at == 0 && row.tally(&[0]).texts == 1 && row.numbers() == self.width - 1
        };
        // Profiles may be named by numbers, after an x that is named.
        let names_x = |at: usize| {
            self.rows[at].cells.len() == self.width && (holds_positions(&self.rows[at].text(0)) || has_corner_label(at))
        };
        let mut names = (0..first_data).rfind(|&at| self.names_columns(at) || names_x(at))?;
        // A first row of data may be mostly words for missing values.
        let is_data = |at: usize| {
            let row = &self.rows[at];
            let stands_under_names = at > 0 && self.rows[at - 1].numbers() == 0 && self.names_columns(at - 1);
            stands_under_names
                && !names_x(at)
                && (row.tally(&self.numeric).numbers > 0 || is_one_word(row, &self.numeric))
        };
        while self.is_units(names) || is_types(&self.rows[names]) || is_data(names) {
            match (names.saturating_sub(2)..names).rfind(|&at| self.names_columns(at) || names_x(at)) {
                Some(higher) => names = higher,
                None => break,
            }
        }
        Some(names)
    }

    fn is_units(&self, at: usize) -> bool {
        is_units(&self.rows[at], at.checked_sub(1).map(|above| &self.rows[above]))
    }

    /// Whether a row has names or units over the numeric columns.
    fn names_columns(&self, at: usize) -> bool {
        let Tally { numbers, texts } = self.rows[at].tally(&self.numeric);
        numbers < texts && (texts * 2 > self.numeric.len() || self.is_units(at))
    }

    /// A header's headings. R writes none over its row numbers, so that column is called "Row".
    fn headings(&self, header: &Header, is_spaced: bool) -> Vec<Heading> {
        let numbered =
            self.body.len() > 2 && self.body.iter().zip(1..).all(|(row, number)| row.text(0) == number.to_string());
        let lacks_first =
            numbered && header.lower.cells.len() + 1 == self.width && self.numeric.contains(&(self.width - 1));
        let mut headings = header.headings(self.width - usize::from(lacks_first), is_spaced);
        if lacks_first {
            headings.insert(0, Heading::parse("Row"));
        }
        headings
    }
}
