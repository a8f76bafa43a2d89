//! A result table, described once for the page, CSV, the workbook and the report.

use crate::row::Row;
use base::digits::Digits;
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
    /// The row to look at first, such as the recommended model.
    pub highlighted: Option<usize>,
    /// The columns that name the rows for a chart, where that is not the first. The earliest with a name counts.
    keys: Vec<Key>,
}

/// A column whose cells name rows.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Key {
    /// What the rows are.
    kind: String,
    column: usize,
}

/// One quantity or label for every row of a table.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Column {
    /// The text above the column, with the unit if there is one.
    pub heading: String,
    /// One for each row, from the top.
    pub cells: Cells,
    /// The page leaves it out until the user adds it. Downloads and the report always have it.
    pub is_optional: bool,
    /// Its texts are formulas, which the page and the report typeset.
    pub is_formula: bool,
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
            Cells::Text { .. } => self.text(row).into(),
            Cells::Numbers(values, digits) => digits.format(values[row]),
        }
    }

    /// The cell of a column of text. Empty in a column of numbers.
    pub(crate) fn text(&self, row: usize) -> &str {
        let Cells::Text { joined, ends } = &self.cells else { return "" };
        let start = row.checked_sub(1).map_or(0, |before| ends[before]);
        &joined[start as usize..ends[row] as usize]
    }

    /// The cell's number with every digit. `None` for text, and for a cell without a value.
    pub fn full_value(&self, row: usize) -> Option<String> {
        let value = self.numbers()?[row];
        value.is_finite().then(|| value.to_string())
    }

    /// How many cells it has.
    pub(crate) fn rows(&self) -> usize {
        match &self.cells {
            Cells::Text { ends, .. } => ends.len(),
            Cells::Numbers(values, _) => values.len(),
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
        Self {
            caption: caption.into(),
            columns: Vec::new(),
            footnote: String::new(),
            folded: false,
            highlighted: None,
            keys: Vec::new(),
        }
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

    /// Adds a column of formulas, each written on one line.
    pub fn formulas<T: ToString>(self, heading: &str, cells: impl IntoIterator<Item = T>) -> Self {
        let mut table = self.text(heading, cells);
        if let Some(column) = table.columns.last_mut() {
            column.is_formula = true;
        }
        table
    }

    /// Adds a column of numbers that are shown with this many decimals.
    pub fn fixed(self, heading: impl Into<String>, decimals: usize, values: impl IntoIterator<Item = f64>) -> Self {
        self.with(heading.into(), Cells::Numbers(values.into_iter().collect(), Digits::Fixed(decimals)))
    }

    /// Adds a column of one quantity, of any size, with the decimals that suit it.
    pub fn number(self, heading: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        self.with_digits(heading.into(), values.into_iter().collect(), Digits::for_quantity)
    }

    /// Adds a column with the decimals that suit `others`, beside which its own values may be next to nothing.
    pub fn number_like(
        self,
        heading: impl Into<String>,
        others: &[f64],
        values: impl IntoIterator<Item = f64>,
    ) -> Self {
        self.with(heading.into(), Cells::Numbers(values.into_iter().collect(), Digits::for_quantity(others)))
    }

    /// Adds a column whose rows are different quantities, with the decimals that the smallest needs.
    pub fn mixed(self, heading: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        self.with_digits(heading.into(), values.into_iter().collect(), Digits::for_mixture)
    }

    /// Adds a column of the user's own numbers, with the decimals that they were given with.
    pub fn exact(self, heading: impl Into<String>, values: impl IntoIterator<Item = f64>) -> Self {
        self.with_digits(heading.into(), values.into_iter().collect(), Digits::for_given)
    }

    fn with_digits(self, heading: String, values: Vec<f64>, choose: fn(&[f64]) -> Digits) -> Self {
        let digits = choose(&values);
        self.with(heading, Cells::Numbers(values, digits))
    }

    fn with(mut self, heading: String, cells: Cells) -> Self {
        self.columns.push(Column { heading, cells, is_optional: false, is_formula: false });
        self
    }

    /// Makes the last column one that the page leaves out until the user adds it.
    pub fn optional(mut self) -> Self {
        if let Some(column) = self.columns.last_mut() {
            column.is_optional = true;
        }
        self
    }

    /// Makes the last column name the rows for charts, as things of this kind.
    pub fn naming(mut self, kind: &str) -> Self {
        self.keys.push(Key { kind: kind.into(), column: self.columns.len() - 1 });
        self
    }

    /// Marks the row to look at first.
    pub fn highlight(self, row: usize) -> Self {
        Self { highlighted: Some(row), ..self }
    }

    /// Each column that names the rows, after the kind of thing that it names.
    fn keys(&self) -> Vec<(&str, &Column)> {
        if self.keys.is_empty() {
            return self.columns.iter().take(1).map(|column| (column.heading.as_str(), column)).collect();
        }
        self.keys.iter().map(|key| (key.kind.as_str(), &self.columns[key.column])).collect()
    }

    /// What the rows are, which decides the charts that share their picks.
    pub fn row_kind(&self) -> &str {
        self.keys().first().map_or("", |(kind, _)| kind)
    }

    /// What picking the row at an index picks. `None` if it has no name.
    pub fn row(&self, index: usize) -> Option<Row> {
        self.keys().into_iter().find_map(|(kind, column)| {
            let name = column.full_value(index).unwrap_or_else(|| column.text(index).into());
            (!name.is_empty()).then(|| Row::new(kind, name))
        })
    }

    /// The place among `indices` of the first row that is the picked one.
    pub fn find(&self, picked: &Row, indices: &[usize]) -> Option<usize> {
        let (_, column) = self.keys().into_iter().find(|(kind, _)| *kind == picked.kind)?;
        let number = picked.name.parse().unwrap_or(f64::NAN);
        indices.iter().position(|&index| match column.numbers() {
            Some(values) => values[index] == number,
            None => column.text(index) == picked.name,
        })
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
        self.columns.first().map_or(0, Column::rows)
    }

    /// The cells as they are shown, for pasting into a spreadsheet or a program. One without a value is empty.
    pub fn to_cells(&self) -> String {
        let cell = |column: &Column, row: usize| match column.numbers() {
            Some(values) if values[row].is_finite() => column.shown(row),
            Some(_) => String::new(),
            None => inert(column.shown(row)).replace(['\t', '\n'], " "),
        };
        let headings: Vec<&str> = self.columns.iter().map(|column| column.heading.as_str()).collect();
        let line =
            |row: usize| self.columns.iter().map(|column| cell(column, row)).collect::<Vec<_>>().join("\t") + "\n";
        headings.join("\t") + "\n" + &(0..self.rows()).map(line).collect::<String>()
    }

    /// CSV with every digit kept, and a byte-order mark so that Excel reads it as UTF-8.
    pub fn to_csv(&self) -> Result<Vec<u8>> {
        let failed = |cause: String| error!(Platform, "The table could not be written as CSV: {cause}");
        let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
        let headings = self.columns.iter().map(|column| inert(column.heading.clone()));
        writer.write_record(headings).map_err(|e| failed(e.to_string()))?;
        for row in 0..self.rows() {
            let cells = self.columns.iter().map(|column| match column.numbers() {
                Some(_) => column.full_value(row).unwrap_or_default(),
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
