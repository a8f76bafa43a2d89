//! A worksheet as its file stores it, whatever the format.

use crate::cell::Cell;
use crate::limits::WORKBOOK_CELLS;
use base::text::count;
use base::{Error, Result, error};
use calamine::{Data, DataRef, Dimensions};
use std::ops::RangeInclusive;

/// Rows or columns that follow one another, counted from 0.
pub type Run = RangeInclusive<u32>;

/// What a filled cell holds.
#[derive(Clone, PartialEq)]
pub enum Value {
    Number(f64),
    Text(Box<str>),
    /// A formula with no result.
    Uncalculated,
    /// A formula stored as 0 by a program that does not calculate. The 0 may be a result, or only stand in for one.
    DoubtfulZero,
}

impl Value {
    /// The value of one of calamine's cells. `None` if it is empty.
    pub fn of(data: Data) -> Option<Self> {
        match data {
            Data::Int(value) => Some(Self::Number(value as f64)),
            Data::Float(value) => Some(Self::Number(value)),
            Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => Self::text(text),
            Data::Bool(value) => Self::text(if value { "TRUE" } else { "FALSE" }.into()),
            // A date's serial number is no measurement.
            Data::DateTime(date) => {
                let (year, month, day, hour, minute, ..) = date.to_ymd_hms_milli();
                Self::text(format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}"))
            }
            Data::Error(_) => Self::text("#N/A".into()),
            Data::Empty => None,
        }
    }

    /// The same for a cell that calamine streams. A number, as most are, needs no copy.
    pub fn of_borrowed(data: &DataRef) -> Option<Self> {
        match data {
            DataRef::Float(value) => Some(Self::Number(*value)),
            _ => Self::of(data.clone().into()),
        }
    }

    /// `None` for text that shows nothing.
    fn text(text: String) -> Option<Self> {
        (!text.trim().is_empty()).then(|| Self::Text(text.into()))
    }

    /// The value as the table reader takes it.
    pub fn cell(&self) -> Cell<'_> {
        match self {
            Self::Number(value) => Cell::Number(*value),
            Self::Text(text) => Cell::Text(text.as_ref().into()),
            Self::Uncalculated => Cell::Text("".into()),
            Self::DoubtfulZero => Cell::Number(0.0),
        }
    }

    /// The room that it takes, in cells. Long text counts as several.
    pub fn size(&self) -> usize {
        match self {
            Self::Text(text) => 1 + text.len() / size_of::<Entry>(),
            _ => 1,
        }
    }
}

/// A filled cell and its place, counted from 0.
#[derive(Clone)]
pub struct Entry {
    pub row: u32,
    pub column: u32,
    pub value: Value,
}

impl Entry {
    /// Its row and column, by which cells are ordered.
    pub fn place(&self) -> (u32, u32) {
        (self.row, self.column)
    }

    /// Its name in a spreadsheet, such as "C12".
    pub fn name(&self) -> String {
        column_name(self.column) + &row_name(self.row)
    }
}

/// The cells of each row that has any, given cells that are in order.
pub fn rows(entries: &[Entry]) -> impl Iterator<Item = &[Entry]> {
    entries.chunk_by(|a, b| a.row == b.row)
}

/// "1" for the first row.
pub fn row_name(row: u32) -> String {
    (u64::from(row) + 1).to_string()
}

/// "A" for the first column, and "AA" for the 27th.
pub fn column_name(column: u32) -> String {
    let before = if column < 26 { String::new() } else { column_name(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

/// A worksheet's filled cells, and how they are shown.
#[derive(Default)]
pub struct Stored {
    pub name: String,
    pub entries: Vec<Entry>,
    /// The blocks of merged cells, each by its first and last row and column.
    pub merges: Vec<Dimensions>,
    pub hidden_rows: Vec<Run>,
    pub hidden_columns: Vec<Run>,
    /// Whether any formula has a result other than 0, which shows that the formulas were calculated.
    pub has_results: bool,
}

impl Stored {
    /// A sheet with nothing in it yet.
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// Adds the cell at a row and column, unless it is empty.
    pub fn add(&mut self, (row, column): (u32, u32), value: Option<Value>, allowance: &mut Allowance) -> Result<()> {
        if let Some(value) = value {
            allowance.spend(value.size())?;
            self.entries.push(Entry { row, column, value });
        }
        Ok(())
    }
}

/// Counts the cells that a workbook has been given room for, over all of its sheets.
#[derive(Default)]
pub struct Allowance {
    spent: usize,
}

impl Allowance {
    /// Counts cells that are about to be allocated, and refuses them past the limit.
    pub fn spend(&mut self, cells: usize) -> Result<()> {
        self.spent = self.spent.saturating_add(cells);
        if self.spent > WORKBOOK_CELLS { Err(too_many_cells(WORKBOOK_CELLS)) } else { Ok(()) }
    }
}

/// The refusal of a workbook that needs room for more cells than a limit.
pub fn too_many_cells(limit: usize) -> Error {
    error!(
        Limit,
        "This workbook needs room for more than the limit of {}. Delete any stray cells far from the table, or save the sheet that you need as CSV.",
        count(limit, "cell")
    )
}
