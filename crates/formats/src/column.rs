//! One column of a table: its numbers, its text, and what their spelling shows.

use crate::cell::{Cell, Content, Evidence};
use crate::heading::Heading;
use base::stats::{self, Span};
use base::units::Unit;
use base::{Choice, DecimalMark, Error, Result};

/// What instruments and GIS programs write where they have no value.
const NO_DATA: [f64; 3] = [-9999.0, -99999.0, -999.25];
/// Past this row, only a column of names keeps the spelling of its numbers.
const SPELLED_ROWS: usize = 200_000;
/// In the order of the arrays that `DecimalMark` indexes.
const MARKS: [DecimalMark; 2] = [DecimalMark::Point, DecimalMark::Comma];

/// One column as read, with an entry in `values` for every row of the table.
#[derive(Debug, Default)]
pub struct Column {
    /// Its name and unit. A column that the file does not name is called "Column 1" and so on.
    pub heading: Heading,
    /// The column's place in the file, from 0.
    pub position: usize,
    /// NaN where the cell is missing or text.
    pub values: Vec<f64>,
    /// Cells that are not numbers, by row.
    pub texts: Vec<(usize, String)>,
    /// Whether it is known to hold names, of which "1.10" is not "1.1".
    pub(crate) holds_names: bool,
    /// How its numbers were spelled, by row: all of them among names, and elsewhere "007" and "12+340".
    spellings: Vec<(usize, String)>,
    /// The unit typed beside the numbers.
    unit: Option<&'static Unit>,
    /// Whether a cell shows the mark to be decimal, indexed by `DecimalMark`.
    decimal: [bool; 2],
    /// The rows whose mark could be decimal or mark thousands, indexed by `DecimalMark`.
    either: [Vec<u32>; 2],
}

impl Column {
    /// A column that has no rows yet.
    pub(crate) fn new(heading: Heading, position: usize, holds_names: bool) -> Self {
        Self { heading, position, holds_names, ..Self::default() }
    }

    /// Whether every cell is missing.
    pub fn is_empty(&self) -> bool {
        self.texts.is_empty() && self.values.iter().all(|value| value.is_nan())
    }

    /// Whether its numbers say all that its cells do.
    pub fn is_plain_numbers(&self) -> bool {
        self.texts.is_empty() && self.spellings.is_empty()
    }

    /// Whether every number in it is whole.
    pub fn is_whole(&self) -> bool {
        !self.values.iter().any(|value| value.fract().abs() > 0.0)
    }

    /// The changes from each number to the next, without those of zero.
    pub fn steps(&self) -> Vec<f64> {
        let numbers = stats::finite(self.values.iter().copied());
        numbers.array_windows().map(|[before, value]| value - before).filter(|step| *step != 0.0).collect()
    }

    /// Whether nine steps in ten go the same way, as those of a position do even where it starts again.
    pub fn runs_one_way(&self) -> bool {
        let steps = self.steps();
        let rising = steps.iter().filter(|step| **step > 0.0).count();
        steps.len() > 1 && 10 * rising.max(steps.len() - rising) >= 9 * steps.len()
    }

    /// How many cells hold a number.
    pub fn numbers(&self) -> usize {
        self.values.iter().filter(|value| !value.is_nan()).count()
    }

    /// Whether more cells hold a number than hold text.
    pub fn is_numeric(&self) -> bool {
        self.numbers() > self.texts.len()
    }

    /// Whether it runs 1, 2, 3 or 0, 1, 2, perhaps starting again for each profile.
    pub fn counts_rows(&self) -> bool {
        let first = self.values[0];
        let follows = |before: f64, value: f64| value == before + 1.0 || (value == first && before > first + 2.0);
        (first == 0.0 || first == 1.0)
            && self.values.get(1) == Some(&(first + 1.0))
            && self.values.array_windows().all(|&[before, value]| follows(before, value))
    }

    /// Whether it is whole numbers that go up by 1 from each row to the next.
    pub fn counts_on(&self) -> bool {
        self.is_whole()
            && self.values.len() > 1
            && self.values.array_windows().all(|[before, value]| before + 1.0 == *value)
    }

    /// Whether it runs 1, 2, 3 or 0, 1, 2 from the first row to the last.
    pub fn numbers_every_row(&self) -> bool {
        self.counts_rows() && self.counts_on()
    }

    /// The least and greatest number. Both are NaN where there is none.
    pub fn span(&self) -> Span {
        Span::of(self.values.iter().copied())
    }

    /// The median size of the values that are not zero.
    pub fn middle(&self) -> f64 {
        stats::median(&stats::finite(self.values.iter().map(|value| value.abs()).filter(|value| *value > 0.0)))
    }

    /// The cell as text. Empty where it is missing.
    pub fn label(&self, row: usize) -> String {
        let find = |cells: &[(usize, String)]| {
            // In a column that is all text, each cell stands at its own row.
            let is_at_own_row = cells.get(row).is_some_and(|(own, _)| *own == row);
            let at = if is_at_own_row { row } else { cells.binary_search_by_key(&row, |&(row, _)| row).ok()? };
            let (_, text) = &cells[at];
            Some(text.clone())
        };
        let number = || {
            let value = self.values[row];
            (!value.is_nan()).then(|| value.to_string())
        };
        find(&self.texts).or_else(|| find(&self.spellings)).or_else(number).unwrap_or_default()
    }

    /// Adds the next row's cell, and notes what it shows about the unit and the decimal mark.
    pub(crate) fn push(&mut self, cell: &Cell, content: Content) {
        let row = self.values.len();
        let value = match content {
            Content::Missing => f64::NAN,
            Content::Station(value) => {
                // In "12+340" under a heading in km, the value is already in metres.
                if self.heading.unit.eq_ignore_ascii_case("km") {
                    self.unit = Unit::parse("m");
                }
                value
            }
            Content::Number { value, .. } if NO_DATA.contains(&value) => f64::NAN,
            Content::Number { value, evidence, unit } if unit.is_none_or(|unit| self.accepts(unit)) => {
                match evidence {
                    Evidence::None => {}
                    Evidence::Decimal(mark) => self.decimal[mark as usize] = true,
                    Evidence::Either(mark) => self.either[mark as usize].push(row as u32),
                }
                self.unit = unit.or(self.unit);
                value
            }
            Content::Number { .. } | Content::Text => {
                self.texts.push((row, cell.text().into()));
                f64::NAN
            }
        };
        let is_unusual = || row < SPELLED_ROWS && (matches!(content, Content::Station(_)) || is_padded(cell));
        if !value.is_nan() && (self.holds_names || is_unusual()) {
            self.spellings.push((row, cell.text().into()));
        }
        self.values.push(value);
    }

    /// Takes back its last row.
    pub(crate) fn pop(&mut self) {
        self.values.pop();
        let rows = self.values.len();
        self.texts.pop_if(|(row, _)| *row == rows);
        self.spellings.pop_if(|(row, _)| *row == rows);
        for either in &mut self.either {
            either.pop_if(|row| *row as usize == rows);
        }
    }

    /// Gives its heading the unit that its cells state, and a name if it has none.
    pub(crate) fn complete_heading(&mut self) {
        if let Some(unit) = self.unit {
            self.heading.unit = unit.symbol.into();
        }
        if self.heading.name.is_empty() {
            self.heading.name = format!("Column {}", self.position + 1);
        }
    }

    /// Whether it has cells such as `1,234` that its other cells do not settle.
    pub(crate) fn leaves_mark_open(&self) -> bool {
        self.either.iter().any(|rows| !rows.is_empty()) && sole_mark(self.decimal).is_none() && !self.holds_names
    }

    /// A unit beside a number must agree with the heading's and with the other cells'.
    fn accepts(&self, unit: &Unit) -> bool {
        let stated = self.unit.or_else(|| self.heading.known_unit());
        stated.map_or_else(|| self.numbers() == 0, |stated| stated == unit)
    }

    /// Turns each cell such as `1,234` back into text, so that it can be shown and corrected.
    pub(crate) fn keep_ambiguous_commas_as_text(&mut self) {
        for row in std::mem::take(&mut self.either[DecimalMark::Comma as usize]) {
            let row = row as usize;
            let value = std::mem::replace(&mut self.values[row], f64::NAN);
            self.texts.push((row, format!("{value:.3}").replace('.', ",")));
        }
        self.texts.sort_by_key(|&(row, _)| row);
    }

    /// Multiplies by a thousand the cells whose mark is not the decimal one: that of its other cells, or else the
    /// table's. Asks where neither is known.
    pub(crate) fn apply_decimal_mark(&mut self, of_table: Option<DecimalMark>, lines: &[usize]) -> Result<()> {
        let decimal = sole_mark(self.decimal).or(of_table);
        for mark in MARKS {
            let rows = std::mem::take(&mut self.either[mark as usize]);
            match (decimal, rows.first()) {
                (None, Some(&row)) if !self.holds_names => {
                    return Err(self.decimal_question(row as usize, mark, lines));
                }
                (Some(decimal), _) if decimal != mark => {
                    for row in rows {
                        let value = &mut self.values[row as usize];
                        *value = (*value * 1e3).round();
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The question whether the mark in a row's cell is decimal or marks thousands.
    fn decimal_question(&self, row: usize, mark: DecimalMark, lines: &[usize]) -> Error {
        let (sign, other) = match mark {
            DecimalMark::Point => (".", DecimalMark::Comma),
            DecimalMark::Comma => (",", DecimalMark::Point),
        };
        let value = self.values[row];
        let cell = format!("{value:.3}").replace('.', sign);
        let text = format!(
            "Row {}, column {}: '{cell}' can be read in two ways. Which is meant?",
            lines[row], self.heading.name
        );
        let options = [
            (format!("{value} (a decimal mark)"), Choice::Decimal(mark)),
            (format!("{:.0} (a thousands mark)", value * 1e3), Choice::Decimal(other)),
        ];
        Error::question(text, options)
    }
}

/// Whether a number is written as only a name is: "007".
fn is_padded(cell: &Cell) -> bool {
    let Cell::Text(text) = cell else { return false };
    text.len() > 1 && text.starts_with('0') && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The one mark that was seen to be decimal, if there is only one.
fn sole_mark(seen: [bool; 2]) -> Option<DecimalMark> {
    match seen {
        [true, false] => Some(DecimalMark::Point),
        [false, true] => Some(DecimalMark::Comma),
        _ => None,
    }
}

/// The decimal mark that a table's cells show, if they agree on one.
pub(crate) fn shown_mark(columns: &[Column], has_semicolons: bool) -> Option<DecimalMark> {
    let seen = MARKS.map(|mark| columns.iter().any(|column| column.is_numeric() && column.decimal[mark as usize]));
    let comma = DecimalMark::Comma as usize;
    let has_commas = seen[comma] || has_semicolons || columns.iter().any(|column| !column.either[comma].is_empty());
    sole_mark(seen).or((!has_commas).then_some(DecimalMark::Point))
}
