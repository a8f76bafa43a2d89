//! The one table reader: bytes of any accepted form to columns of numbers and text.

use crate::cell::{Cell, Content, Evidence};
use crate::delimited::{self, Delimited};
use crate::heading::Heading;
use crate::layout::{Layout, Row, SAMPLE_ROWS, is_comment};
use crate::workbook::{self, Sheet};
use base::stats::{self, Span};
use base::text::{count, list, words};
use base::units::Unit;
use base::{Choice, DecimalMark, Error, Notice, NoticeKind, Result, ensure, error};

/// What instruments and GIS programs write where they have no value.
const NO_DATA: [f64; 3] = [-9999.0, -99999.0, -999.25];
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
    /// How numbers were spelled, in a column of names: "007" is not "7".
    spellings: Option<Vec<(usize, String)>>,
    /// The unit typed beside the numbers.
    unit: Option<&'static Unit>,
    /// Whether a cell shows the mark to be decimal, indexed by `DecimalMark`.
    decimal: [bool; 2],
    /// The rows whose mark could be decimal or mark thousands, indexed by `DecimalMark`.
    either: [Vec<u32>; 2],
}

impl Column {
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

    /// Whether it runs 1, 2, 3 or 0, 1, 2 from the first row to the last.
    pub fn numbers_every_row(&self) -> bool {
        self.counts_rows() && self.span().width() + 1.0 == self.values.len() as f64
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
            let at = cells.binary_search_by_key(&row, |&(row, _)| row).ok()?;
            let (_, text) = &cells[at];
            Some(text.clone())
        };
        let number = || {
            let value = self.values[row];
            (!value.is_nan()).then(|| value.to_string())
        };
        find(&self.texts).or_else(|| find(self.spellings.as_deref()?)).or_else(number).unwrap_or_default()
    }

    /// Adds the next row's cell, and notes what it shows about the unit and the decimal mark.
    fn push(&mut self, cell: &Cell, content: Content) {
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
        if let Some(spellings) = &mut self.spellings
            && !value.is_nan()
        {
            spellings.push((row, cell.text().into()));
        }
        self.values.push(value);
    }

    /// A unit beside a number must agree with the heading's and with the other cells'.
    fn accepts(&self, unit: &Unit) -> bool {
        let stated = self.unit.or_else(|| self.heading.known_unit());
        stated.map_or_else(|| self.numbers() == 0, |stated| stated == unit)
    }

    /// Turns each cell such as `1,234` back into text, so that it can be shown and corrected.
    fn keep_ambiguous_commas_as_text(&mut self) {
        for row in std::mem::take(&mut self.either[DecimalMark::Comma as usize]) {
            let row = row as usize;
            let value = std::mem::replace(&mut self.values[row], f64::NAN);
            self.texts.push((row, format!("{value:.3}").replace('.', ",")));
        }
        self.texts.sort_by_key(|&(row, _)| row);
    }

    /// Multiplies by a thousand the cells whose mark is not the decimal one. Asks where that mark is not known.
    fn apply_decimal_mark(&mut self, decimal: Option<DecimalMark>, lines: &[usize]) -> Result<()> {
        for mark in MARKS {
            let rows = std::mem::take(&mut self.either[mark as usize]);
            match (decimal, rows.first()) {
                (None, Some(&row)) if self.spellings.is_none() => {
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

/// The rows of data in a file or a sheet, without its titles, comments and totals.
#[derive(Debug, Default)]
pub struct Table {
    /// In file order. Those with neither a heading nor a cell are left out, except in a grid.
    pub columns: Vec<Column>,
    /// Each row's number in the file.
    pub lines: Vec<usize>,
    /// Whether the file names its columns.
    pub has_header: bool,
    /// The names of all of a workbook's sheets that hold data. Empty for a text file.
    pub sheets: Vec<String>,
    /// What the user should know about the reading, such as which rows were passed over.
    pub notices: Vec<Notice>,
}

/// How to read a table: what the user has said about it, and the little that its reader must know of its use.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    /// The sheet of a workbook that has several.
    pub sheet: Option<&'a str>,
    /// The decimal mark, where the cells leave it open.
    pub decimal: Option<DecimalMark>,
    /// The cells were typed by hand, where a point is always the decimal mark.
    pub is_typed: bool,
    /// A wide table may be a grid of values, whose empty columns are then kept.
    pub may_be_grid: bool,
    /// Refuses too many rows or columns, as soon as there are that many.
    pub check_shape: &'a dyn Fn(usize, usize) -> Result<()>,
    /// Whether a column of this name holds names, which keep their spelling: 007 is not 7.
    pub holds_names: fn(&str) -> bool,
    /// Whether a first column with this heading holds positions, beside which numbers can be headings too.
    pub holds_positions: fn(&str) -> bool,
}

/// Takes a row's line number and cells, and returns whether to go on.
type Visit<'a> = &'a mut dyn FnMut(usize, &[Cell]) -> Result<bool>;

impl Table {
    /// Reads a workbook or delimited text. Where the sheet or the decimal mark is open, the error is a question.
    pub fn read(bytes: &[u8], reading: Reading) -> Result<Self> {
        if workbook::is_workbook(bytes) {
            let sheets = workbook::sheets(bytes)?;
            let names = sheets.iter().map(|sheet| sheet.name.clone()).collect();
            let sheet = choose_sheet(&sheets, reading.sheet)?;
            let mut table = Self::collect(&|visit| sheet.rows(visit), None, reading)?;
            table.notices.extend(sheet.notices.iter().cloned());
            return Self { sheets: names, ..table }.settle_decimals(reading, false);
        }
        let text = delimited::decode(bytes);
        ensure!(!text.trim().is_empty(), Unreadable, "This file is empty.");
        let text = Delimited::new(&text)?;
        let table = Self::collect(&|visit| text.rows(visit), Some(&text), reading)?;
        table.settle_decimals(reading, text.separator == b';')
    }

    /// The table in two passes: one over the first rows for its layout, and one over all rows for its cells.
    fn collect(rows: &dyn Fn(Visit) -> Result<()>, text: Option<&Delimited>, reading: Reading) -> Result<Self> {
        let spaced = text.is_some_and(Delimited::is_spaced);
        let sample = first_rows(rows, reading)?;
        let layout = Layout::find(&sample, spaced, reading.holds_positions)?;
        let rows_at_least = text.map_or(0, |text| text.rows_at_least(layout.first_line));
        (reading.check_shape)(rows_at_least, layout.width)?;
        let mut table = Self { has_header: !layout.headings.is_empty(), ..Self::default() };
        table.widen(layout.width, &layout.headings, reading.holds_names);
        let passed = table.fill(rows, &layout, spaced, reading)?;
        ensure!(!table.lines.is_empty(), Unreadable, "This table has no rows of data.");
        if !passed.is_empty() {
            let text = format!("Titles, comments and summary rows were passed over: row {}.", list(&passed, 20));
            table.notices.push(Notice::note(NoticeKind::LeftOut, text));
        }
        table.drop_empty_columns(reading.may_be_grid);
        ensure!(!table.columns.is_empty(), Unreadable, "This table has no rows of data.");
        table.complete_headings();
        Ok(table)
    }

    /// Adds every row of data to the columns, and returns the lines that were passed over.
    fn fill(
        &mut self,
        rows: &dyn Fn(Visit) -> Result<()>,
        layout: &Layout,
        spaced: bool,
        reading: Reading,
    ) -> Result<Vec<usize>> {
        let mut passed = layout.skipped.clone();
        let mut contents = Vec::new();
        rows(&mut |line, cells| {
            if line < layout.first_line {
                return Ok(true);
            }
            let Some(last) = cells.iter().rposition(|cell| !cell.is_empty()) else { return Ok(true) };
            contents.clear();
            contents.extend(cells.iter().map(Cell::content));
            if is_aside(cells, &contents, layout, spaced) {
                passed.push(line);
                return Ok(true);
            }
            let found = last + 1;
            let width = layout.width;
            ensure!(
                found <= width && (found == width || !spaced),
                Unreadable,
                "Row {line} has {} where the table has {width}. Look for a missing value, or a separator or decimal comma inside one.",
                count(found, "cell")
            );
            self.lines.push(line);
            (reading.check_shape)(self.lines.len(), width)?;
            for (at, column) in self.columns.iter_mut().enumerate() {
                let cell = cells.get(at).unwrap_or(&Cell::Number(f64::NAN));
                let content = contents.get(at).copied().unwrap_or(Content::Missing);
                column.push(cell, content);
            }
            Ok(true)
        })?;
        Ok(passed)
    }

    /// Drops the columns with no heading and no cell. A grid of heights keeps them, since they are holes.
    fn drop_empty_columns(&mut self, may_be_grid: bool) {
        let is_grid = may_be_grid && self.columns.len() > 12;
        if !is_grid {
            self.columns.retain(|column| column.numbers() + column.texts.len() > 0 || !column.heading.text.is_empty());
        }
    }

    /// Gives each heading the unit that its cells state, and a name if it has none.
    fn complete_headings(&mut self) {
        for column in &mut self.columns {
            if let Some(unit) = column.unit {
                column.heading.unit = unit.symbol.into();
            }
            if column.heading.name.is_empty() {
                column.heading.name = format!("Column {}", column.position + 1);
            }
        }
    }

    /// Adds `width` columns that have no rows yet.
    fn widen(&mut self, width: usize, headings: &[Heading], holds_names: fn(&str) -> bool) {
        self.columns.extend((0..width).map(|position| {
            let heading = headings.get(position).cloned().unwrap_or_default();
            let spellings = holds_names(&heading.name).then(Vec::new);
            Column { heading, position, spellings, ..Column::default() }
        }));
    }

    /// Decides what `1,234` and `1.234` mean: by the column's other cells, then by the table's, then by asking.
    fn settle_decimals(mut self, reading: Reading, semicolons: bool) -> Result<Self> {
        let sole = |seen: [bool; 2]| match seen {
            [true, false] => Some(DecimalMark::Point),
            [false, true] => Some(DecimalMark::Comma),
            _ => None,
        };
        let seen =
            MARKS.map(|mark| self.columns.iter().any(|column| column.is_numeric() && column.decimal[mark as usize]));
        let comma = DecimalMark::Comma as usize;
        let no_commas =
            !seen[comma] && !semicolons && self.columns.iter().all(|column| column.either[comma].is_empty());
        let table_mark = reading.decimal.or(sole(seen)).or(no_commas.then_some(DecimalMark::Point));
        for column in self.columns.iter_mut().filter(|column| column.is_numeric()) {
            if reading.is_typed {
                column.keep_ambiguous_commas_as_text();
            } else {
                let decimal = sole(column.decimal).or(table_mark);
                column.apply_decimal_mark(decimal, &self.lines)?;
            }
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

/// Enough rows that are not empty to show the layout. A very wide table gives fewer.
fn first_rows(rows: &dyn Fn(Visit) -> Result<()>, reading: Reading) -> Result<Vec<Row>> {
    let mut sample = Vec::new();
    let mut cells_seen = 0;
    rows(&mut |line, cells| {
        let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
        (reading.check_shape)(0, filled)?;
        sample.extend(Row::of(line, cells));
        cells_seen += cells.len();
        Ok(sample.len() < SAMPLE_ROWS && (cells_seen < 100_000 || sample.len() < 20))
    })?;
    Ok(sample)
}

/// The labels of rows that sum up the others.
const SUMMARIES: [&str; 15] = [
    "mean", "average", "avg", "total", "totals", "sum", "min", "minimum", "max", "maximum", "std", "stdev", "sd",
    "median", "stddev",
];

/// A comment, a note, the header again, or a row of totals.
fn is_aside(cells: &[Cell], contents: &[Content], layout: &Layout, spaced: bool) -> bool {
    let Some(first) = contents.iter().position(|content| *content != Content::Missing) else { return false };
    if contents[first] != Content::Text {
        return false;
    }
    let texts = contents.iter().filter(|content| **content == Content::Text).count();
    let wordy = contents.iter().all(|content| matches!(content, Content::Text | Content::Missing));
    let label = cells[first].text();
    let repeats_header = layout.headings.get(first).is_some_and(|heading| heading.text == label);
    let is_note = layout.width > 1 && (texts == 1 || spaced);
    let is_summary = || label.len() < 12 && SUMMARIES.contains(&words(&label).concat().as_str());
    is_comment(cells) || (wordy && (repeats_header || is_note)) || is_summary()
}
