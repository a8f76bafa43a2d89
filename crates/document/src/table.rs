//! A result table, described once for the page, CSV, the workbook and the report.

use base::text::Digits;
use base::{Result, error};
use serde::{Deserialize, Serialize};

/// Columns of equal length, built up from left to right.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ResultTable {
    /// The title above the table, from which its sheet in the workbook is also named.
    pub caption: String,
    /// The first column names the rows.
    pub columns: Vec<Column>,
    /// A remark below the table. Empty for none.
    pub footnote: String,
    /// Detail that the page keeps closed until it is wanted.
    pub folded: bool,
}

/// One quantity or label for every row of a table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Column {
    /// The text above the column, with the unit if there is one.
    pub heading: String,
    /// One for each row, from the top.
    pub cells: Cells,
}

/// The contents of a column, which are all text or all numbers.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Cells {
    /// One string cut at `ends`, so that a long column crosses from a worker without an allocation per cell.
    Text {
        /// The cells one after another, with nothing between them.
        joined: String,
        /// The byte of `joined` at which each cell ends.
        ends: Vec<u32>,
    },
    /// NaN stands for no value.
    Numbers(#[serde(with = "base::packed")] Vec<f64>, Digits),
}

impl Column {
    /// The cell as it is shown.
    pub fn shown(&self, row: usize) -> String {
        match &self.cells {
            Cells::Text { joined, ends } => {
                let start = row.checked_sub(1).map_or(0, |before| ends[before]);
                joined[start as usize..ends[row] as usize].into()
            }
            Cells::Numbers(values, digits) => digits.format(values[row]),
        }
    }

    /// The column's values, unless it is text.
    pub fn numbers(&self) -> Option<&[f64]> {
        match &self.cells {
            Cells::Text { .. } => None,
            Cells::Numbers(values, _) => Some(values),
        }
    }
}

impl ResultTable {
    /// A table whose first column, under `heading`, holds the names of the rows.
    pub fn new<T: ToString>(caption: impl Into<String>, heading: &str, names: impl IntoIterator<Item = T>) -> Self {
        Self::empty(caption).text(heading, names)
    }

    /// A table with no columns yet, for rows that are named by a number.
    pub fn empty(caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), columns: Vec::new(), footnote: String::new(), folded: false }
    }

    /// A table of labelled values.
    pub fn facts(caption: impl Into<String>, facts: &[(&str, String)]) -> Self {
        let labels = facts.iter().map(|(label, _)| label);
        let values = facts.iter().map(|(_, value)| value);
        Self::new(caption, "Item", labels).text("Value", values)
    }

    /// Adds a column of text on the right.
    pub fn text<T: ToString>(self, heading: impl Into<String>, cells: impl IntoIterator<Item = T>) -> Self {
        let mut joined = String::new();
        let push = |cell: T| {
            joined.push_str(&cell.to_string());
            joined.len() as u32
        };
        let ends = cells.into_iter().map(push).collect();
        self.with(heading.into(), Cells::Text { joined, ends })
    }

    /// Adds a column of numbers that are shown with this many decimals.
    pub fn fixed(self, heading: impl Into<String>, decimals: usize, values: impl IntoIterator<Item = f64>) -> Self {
        self.with(heading.into(), Cells::Numbers(values.into_iter().collect(), Digits::Fixed(decimals)))
    }

    /// A column of five significant digits, for values of any size.
    pub fn number(self, heading: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        self.with(heading.into(), Cells::Numbers(values.into_iter().collect(), Digits::Significant(5)))
    }

    /// A column of the user's own numbers, which are shown with all their digits.
    pub fn exact(self, heading: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        self.with(heading.into(), Cells::Numbers(values.into_iter().collect(), Digits::Significant(12)))
    }

    fn with(mut self, heading: String, cells: Cells) -> Self {
        self.columns.push(Column { heading, cells });
        self
    }

    /// Sets the remark below the table, replacing any earlier one.
    pub fn footnote(self, text: impl Into<String>) -> Self {
        Self { footnote: text.into(), ..self }
    }

    /// Marks the table as detail, which the page keeps closed at first.
    pub fn folded(self) -> Self {
        Self { folded: true, ..self }
    }

    /// The length of the first column, not counting its heading.
    pub fn rows(&self) -> usize {
        match self.columns.first().map(|column| &column.cells) {
            Some(Cells::Text { ends, .. }) => ends.len(),
            Some(Cells::Numbers(values, _)) => values.len(),
            None => 0,
        }
    }

    /// CSV with every digit kept, and a byte-order mark so that Excel reads it as UTF-8.
    pub fn to_csv(&self) -> Result<Vec<u8>> {
        let failed = |cause: String| error!(Platform, "The table could not be written as CSV: {cause}");
        let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
        let headings = self.columns.iter().map(|column| inert(column.heading.clone()));
        writer.write_record(headings).map_err(|e| failed(e.to_string()))?;
        for row in 0..self.rows() {
            let cells = self.columns.iter().map(|column| match column.numbers() {
                Some(values) if values[row].is_finite() => values[row].to_string(),
                Some(_) => String::new(),
                None => inert(column.shown(row)),
            });
            writer.write_record(cells).map_err(|e| failed(e.to_string()))?;
        }
        writer.into_inner().map_err(|e| failed(e.to_string()))
    }
}

/// Keeps a spreadsheet from running text as a formula, by the leading apostrophe that spreadsheets use themselves.
fn inert(text: String) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}
