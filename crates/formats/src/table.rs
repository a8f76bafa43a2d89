//! The one table reader: bytes of any accepted form to columns of numbers and text.

use crate::aside::aside;
use crate::cell::{Cell, Content};
use crate::column::{Column, shown_mark};
use crate::delimited::{self, Delimited};
use crate::layout::Layout;
use crate::reading::Reading;
use crate::row::{Row, Rows, first_rows, joined};
use crate::summary::{Summaries, ends_in_unlabelled_summary};
use crate::turned::{Turned, runs_along_rows};
use crate::workbook::{self, Sheet};
use base::text::{count, list};
use base::{Choice, DecimalMark, Error, Notice, NoticeKind, Result, ensure, error};

/// The rows of data in a file or a sheet, without its titles, comments and totals.
#[derive(Debug, Default)]
pub struct Table {
    /// In file order. Those with neither a heading nor a cell are left out, except in a grid.
    pub columns: Vec<Column>,
    /// Each row's number in the file.
    pub lines: Vec<usize>,
    /// The number of the row that names the columns, if one does.
    pub header_line: Option<usize>,
    /// The titles and comments, each after the index of the row of data that follows it.
    pub titles: Vec<(usize, String)>,
    /// The numbers and the text of the file's first rows, down to a few rows of data.
    pub top: Vec<(usize, String)>,
    /// Whether the file's rows were read as columns.
    pub is_turned: bool,
    /// The decimal mark, where some column had to take it from the others or from the user.
    pub decimal: Option<DecimalMark>,
    /// The sheet that was read. `None` for a text file.
    pub sheet: Option<String>,
    /// The names of all of a workbook's sheets that hold data.
    pub sheets: Vec<String>,
    /// What the user should know about the reading, such as which rows were passed over.
    pub notices: Vec<Notice>,
}

impl Table {
    /// Reads a workbook or delimited text. Where it can be read in more than one way, the error is a question.
    pub fn read(bytes: &[u8], reading: Reading) -> Result<Self> {
        if workbook::is_workbook(bytes) {
            let sheets = workbook::sheets(bytes)?;
            let sheet = choose_sheet(&sheets, reading.said.sheet.as_deref())?;
            let mut table = Self::either_way(&|visit| sheet.rows(visit), None, reading)?;
            table.notices.extend(sheet.notices.iter().cloned());
            table.sheet = Some(sheet.name.clone());
            table.sheets = sheets.iter().map(|sheet| sheet.name.clone()).collect();
            return table.settle_decimals(reading, false);
        }
        let text = delimited::decode(bytes);
        ensure!(!text.trim().is_empty(), Unreadable, "This file is empty.");
        let text = Delimited::new(&text)?;
        let table = Self::either_way(&|visit| text.rows(visit), Some(&text), reading)?;
        table.settle_decimals(reading, text.separator == b';')
    }

    /// Whether the file names its columns.
    pub fn has_header(&self) -> bool {
        self.header_line.is_some()
    }

    /// The table as it stands, or turned if its series run along the rows.
    fn either_way(rows: Rows, text: Option<&Delimited>, reading: Reading) -> Result<Self> {
        let check_width = |cells: usize| match reading.may_be_turned {
            true => (reading.check_shape)(cells, 0),
            false => (reading.check_shape)(0, cells),
        };
        let sample = first_rows(rows, &check_width)?;
        let is_turned = || reading.said.is_turned.unwrap_or_else(|| runs_along_rows(&sample, reading.holds_positions));
        if !(reading.may_be_turned && is_turned()) {
            return Self::collect(rows, &sample, text, reading);
        }
        drop(sample);
        let turned = Turned::read(rows, reading)?;
        let rows: Rows = &|visit| turned.rows(visit);
        let mut table = Self::collect(rows, &first_rows(rows, &|_| Ok(()))?, None, reading)?;
        table.is_turned = true;
        table.notices.insert(0, turned.notice());
        Ok(table)
    }

    /// All rows, in the layout that a sample of them shows.
    fn collect(rows: Rows, sample: &[Row], text: Option<&Delimited>, reading: Reading) -> Result<Self> {
        let is_spaced = text.is_some_and(Delimited::is_spaced);
        let layout = Layout::find(sample, is_spaced, reading)?;
        let rows_at_least = text.map_or(0, |text| text.rows_at_least(layout.first_line));
        (reading.check_shape)(rows_at_least, layout.width)?;
        let mut table = Self::empty(&layout, sample, is_spaced, reading);
        let passed = table.fill(rows, &layout, is_spaced, reading)?;
        ensure!(!table.lines.is_empty(), Unreadable, "This table has no rows of data.");
        if !passed.is_empty() {
            let text = format!("Titles, comments and summary rows were passed over: row {}.", list(&passed, 20));
            table.notices.push(Notice::note(NoticeKind::LeftOut, text));
        }
        // A grid of heights keeps its empty columns, since they are holes.
        if !(reading.may_be_grid && table.columns.len() > 12) {
            table.columns.retain(|column| !column.is_empty() || !column.heading.text.is_empty());
        }
        ensure!(!table.columns.is_empty(), Unreadable, "This table has no rows of data.");
        table.columns.iter_mut().for_each(Column::complete_heading);
        Ok(table)
    }

    /// A table with the columns and titles of a layout, and no rows yet.
    fn empty(layout: &Layout, sample: &[Row], is_spaced: bool, reading: Reading) -> Self {
        let column = |position: usize| {
            let heading = layout.headings.get(position).cloned().unwrap_or_default();
            let holds_names = reading.said.names.contains(&position) || (reading.holds_names)(&heading);
            Column::new(heading, position, holds_names)
        };
        let above_data = sample.partition_point(|row| row.line < layout.first_line);
        let start = |row: &Row| (row.line, joined(&row.cells, is_spaced).chars().take(48).collect());
        Self {
            columns: (0..layout.width).map(column).collect(),
            header_line: layout.header_line,
            titles: layout.titles.iter().map(|row| (0, joined(&row.cells, is_spaced))).collect(),
            top: sample.iter().take(above_data + 30).map(start).collect(),
            ..Self::default()
        }
    }

    /// Adds every row of data to the columns, and returns the numbers of the rows that were passed over.
    fn fill(&mut self, rows: Rows, layout: &Layout, is_spaced: bool, reading: Reading) -> Result<Vec<usize>> {
        let mut passed: Vec<usize> = layout.titles.iter().map(|row| row.line).collect();
        let mut summaries = Summaries::default();
        let mut contents = Vec::new();
        rows(&mut |line, cells| {
            if line < layout.first_line || cells.iter().all(Cell::is_empty) {
                return Ok(true);
            }
            contents.clear();
            contents.extend(cells.iter().map(Cell::content));
            let said = reading.said.is_data.iter().rfind(|(other, _)| *other == line).map(|&(_, is_data)| is_data);
            let is_data = if let Some(is_data) = said.or(reading.said.is_typed.then_some(true)) {
                is_data
            } else if let Some(title) = aside(cells, &contents, layout, &self.columns, is_spaced) {
                self.titles.push((self.lines.len(), title));
                false
            } else {
                !summaries.includes(line, cells, &contents, &self.columns)?
            };
            if is_data {
                (reading.check_shape)(self.lines.len() + 1, layout.width)?;
                self.push_row(line, cells, &contents, is_spaced)?;
            } else {
                passed.push(line);
            }
            Ok(true)
        })?;
        let is_open =
            |line: &usize| !reading.said.is_typed && reading.said.is_data.iter().all(|(other, _)| other != line);
        if self.lines.last().is_some_and(is_open) && ends_in_unlabelled_summary(&self.columns, &self.lines) {
            self.columns.iter_mut().for_each(Column::pop);
            passed.extend(self.lines.pop());
        }
        Ok(passed)
    }

    /// Adds a row of data, unless its cells cannot be told to their columns.
    fn push_row(&mut self, line: usize, cells: &[Cell], contents: &[Content], is_spaced: bool) -> Result<()> {
        let found = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let width = self.columns.len();
        ensure!(
            found <= width && (found == width || !is_spaced),
            Unreadable,
            "Row {line} has {} where the table has {width}. Look for a missing value, or a separator or decimal comma inside one.",
            count(found, "cell")
        );
        self.lines.push(line);
        for (at, column) in self.columns.iter_mut().enumerate() {
            let cell = cells.get(at).unwrap_or(&Cell::Number(f64::NAN));
            let content = contents.get(at).copied().unwrap_or(Content::Missing);
            column.push(cell, content);
        }
        Ok(())
    }

    /// Decides what `1,234` and `1.234` mean: by the column's other cells, then by the table's, then by asking.
    fn settle_decimals(mut self, reading: Reading, has_semicolons: bool) -> Result<Self> {
        let mark = reading.said.decimal.or_else(|| shown_mark(&self.columns, has_semicolons));
        for column in self.columns.iter_mut().filter(|column| column.is_numeric()) {
            if reading.said.is_typed {
                column.keep_ambiguous_commas_as_text();
                continue;
            }
            if column.leaves_mark_open() {
                self.decimal = mark;
            }
            column.apply_decimal_mark(mark, &self.lines)?;
        }
        Ok(self)
    }
}

/// The sheet with the wanted name, or else the only one. Among several, the user is asked.
fn choose_sheet<'a>(sheets: &'a [Sheet], wanted: Option<&str>) -> Result<&'a Sheet> {
    let named = sheets.iter().find(|sheet| Some(sheet.name.as_str()) == wanted);
    match (named, sheets) {
        (Some(sheet), _) | (None, [sheet]) => Ok(sheet),
        (None, []) => Err(error!(Unreadable, "This workbook has no sheet with numbers in it.")),
        (None, _) => {
            let options = sheets.iter().map(|sheet| (sheet.name.clone(), Choice::Sheet(sheet.name.clone())));
            Err(Error::question("This workbook has several sheets of data. Which one is to be read?", options))
        }
    }
}
