//! The one table reader: bytes of any accepted form to columns of numbers and text.

use super::cell::{Cell, Content, DecimalMark, Evidence};
use super::delimited::{self, Delimited};
use super::heading::{Heading, words};
use super::layout::{Layout, Row, SAMPLE_ROWS, is_comment};
use super::role::Role;
use super::source::{Answer, Question, Source};
use super::units::Unit;
use super::{Kind, workbook};
use crate::document::{Notice, count, list};
use crate::{Result, ensure, error};

/// What instruments and GIS programs write where they have no value.
const NO_DATA: [f64; 3] = [-9999.0, -99999.0, -999.25];

#[derive(Debug, Default)]
pub struct Column {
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
    /// Indexed by `DecimalMark`: whether a cell shows that mark to be decimal, and the rows that leave it open.
    decimal: [bool; 2],
    either: [Vec<u32>; 2],
}

impl Column {
    pub fn numbers(&self) -> usize {
        self.values.iter().filter(|value| !value.is_nan()).count()
    }

    pub fn is_numeric(&self) -> bool {
        self.numbers() > self.texts.len()
    }

    /// Whether it runs 1, 2, 3 or 0, 1, 2, perhaps starting again for each profile.
    pub fn counts_rows(&self) -> bool {
        let first = self.values[0];
        (first == 0.0 || first == 1.0)
            && self.values.get(1) == Some(&(first + 1.0))
            && self.values.windows(2).all(|pair| pair[1] == pair[0] + 1.0 || pair[1] == first && pair[0] > first + 2.0)
    }

    pub fn span(&self) -> crate::stats::Span {
        crate::stats::Span::of(self.values.iter().copied())
    }

    /// The median size of the values that are not zero.
    pub fn middle(&self) -> f64 {
        crate::stats::median(&crate::stats::finite(
            self.values.iter().map(|value| value.abs()).filter(|value| *value > 0.0),
        ))
    }

    /// The cell as text. Empty where it is missing.
    pub fn label(&self, row: usize) -> String {
        let find = |cells: &[(usize, String)]| {
            cells.binary_search_by_key(&row, |cell| cell.0).ok().map(|at| cells[at].1.clone())
        };
        let number = || Some(self.values[row]).filter(|value| !value.is_nan()).map(|value| value.to_string());
        find(&self.texts).or_else(|| find(self.spellings.as_deref()?)).or_else(number).unwrap_or_default()
    }

    fn push(&mut self, cell: &Cell, content: Content) {
        let row = self.values.len();
        let value = match content {
            Content::Missing => f64::NAN,
            Content::Station(value) => {
                // In "12+340" under a heading in km, the value is already in metres.
                self.unit = Unit::parse("m").filter(|_| self.heading.unit.eq_ignore_ascii_case("km")).or(self.unit);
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
        if let Some(spellings) = self.spellings.as_mut().filter(|_| !value.is_nan()) {
            spellings.push((row, cell.text().into()));
        }
        self.values.push(value);
    }

    /// A unit beside a number must agree with the heading's and with the other cells'.
    fn accepts(&self, unit: &Unit) -> bool {
        let stated = self.unit.or_else(|| self.heading.known_unit());
        stated.map_or_else(|| self.numbers() == 0, |stated| stated == unit)
    }
}

#[derive(Debug, Default)]
pub struct Table {
    pub columns: Vec<Column>,
    /// Each row's number in the file.
    pub lines: Vec<usize>,
    pub has_header: bool,
    pub sheets: Vec<String>,
    pub notices: Vec<Notice>,
}

type Visit<'a> = &'a mut dyn FnMut(usize, &[Cell]) -> Result<bool>;

impl Table {
    pub fn read(bytes: &[u8], source: &Source, kind: Kind) -> Result<Self> {
        kind.check_size(bytes.len() as u64)?;
        if workbook::is_workbook(bytes) {
            let sheets = workbook::sheets(bytes)?;
            let names: Vec<String> = sheets.iter().map(|sheet| sheet.0.clone()).collect();
            let chosen = source.answer(|answer| {
                if let Answer::Sheet(name) = answer { sheets.iter().find(|sheet| sheet.0 == *name) } else { None }
            });
            let (_, range) = match (chosen, sheets.as_slice()) {
                (Some(sheet), _) | (None, [sheet]) => sheet,
                (None, []) => return Err(error!("This workbook has no sheet with numbers in it.")),
                (None, _) => {
                    let options = names.iter().map(|name| (name.clone(), Answer::Sheet(name.clone())));
                    return Err(Question::choice(
                        "This workbook has several sheets of data. Which one is to be read?",
                        options,
                    ));
                }
            };
            let table = Self::collect(&|visit| workbook::rows(range, visit), None, kind)?;
            return Self { sheets: names, ..table }.settle_decimals(source, false);
        }
        let text = delimited::decode(bytes);
        ensure!(!text.trim().is_empty(), "This file is empty.");
        let text = Delimited::new(&text)?;
        Self::collect(&|visit| text.rows(visit), Some(&text), kind)?.settle_decimals(source, text.separator == b';')
    }

    fn collect(rows: &dyn Fn(Visit) -> Result<()>, text: Option<&Delimited>, kind: Kind) -> Result<Self> {
        let spaced = text.is_some_and(Delimited::is_spaced);
        let (mut sample, mut cells_seen) = (Vec::new(), 0);
        rows(&mut |line, cells| {
            kind.check_shape(0, cells.iter().filter(|cell| !cell.is_empty()).count())?;
            sample.extend(Row::of(line, cells));
            cells_seen += cells.len();
            Ok(sample.len() < SAMPLE_ROWS && (cells_seen < 100_000 || sample.len() < 20))
        })?;
        let layout = Layout::find(&sample, spaced)?;
        kind.check_shape(text.map_or(0, |text| text.rows_at_least(layout.first_line)), layout.width)?;
        let mut table = Self { has_header: !layout.headings.is_empty(), ..Self::default() };
        table.widen(layout.width, &layout.headings);
        let mut passed = layout.skipped.clone();
        let mut contents = Vec::new();
        rows(&mut |line, cells| {
            let Some(last) = cells.iter().rposition(|cell| !cell.is_empty()).filter(|_| line >= layout.first_line)
            else {
                return Ok(true);
            };
            contents.clear();
            contents.extend(cells.iter().map(Cell::content));
            if is_aside(cells, &contents, &layout, spaced) {
                passed.push(line);
                return Ok(true);
            }
            let (found, width) = (last + 1, layout.width);
            ensure!(
                found <= width && (found == width || !spaced),
                "Row {line} has {} where the table has {width}. Look for a missing value, or a separator or decimal comma inside one.",
                count(found, "cell")
            );
            table.lines.push(line);
            kind.check_shape(table.lines.len(), width)?;
            for (at, column) in table.columns.iter_mut().enumerate() {
                column.push(
                    cells.get(at).unwrap_or(&Cell::Number(f64::NAN)),
                    contents.get(at).copied().unwrap_or(Content::Missing),
                );
            }
            Ok(true)
        })?;
        ensure!(!table.lines.is_empty(), "This table has no rows of data.");
        if !passed.is_empty() {
            table.notices.push(Notice::Note(format!(
                "Titles, comments and summary rows were passed over: row {}.",
                list(&passed, 20)
            )));
        }
        // A grid of heights keeps its empty columns, which are holes.
        let is_grid = kind == Kind::Scan && table.columns.len() > 12;
        table
            .columns
            .retain(|column| is_grid || column.numbers() + column.texts.len() > 0 || !column.heading.text.is_empty());
        ensure!(!table.columns.is_empty(), "This table has no rows of data.");
        for column in &mut table.columns {
            if let Some(unit) = column.unit {
                column.heading.unit = unit.symbol.into();
            }
            if column.heading.name.is_empty() {
                column.heading.name = format!("Column {}", column.position + 1);
            }
        }
        Ok(table)
    }

    fn widen(&mut self, width: usize, headings: &[Heading]) {
        self.columns.extend((0..width).map(|position| {
            let heading = headings.get(position).cloned().unwrap_or_default();
            let spellings = Role::recognise(&heading.name, &[Role::Name, Role::Specimen]).map(|_| Vec::new());
            Column { heading, position, spellings, ..Column::default() }
        }));
    }

    /// Decides what `1,234` and `1.234` mean: by the column's other cells, then by the table's, then by asking.
    fn settle_decimals(mut self, source: &Source, semicolons: bool) -> Result<Self> {
        let sole = |seen: [bool; 2]| match seen {
            [true, false] => Some(DecimalMark::Point),
            [false, true] => Some(DecimalMark::Comma),
            _ => None,
        };
        let seen = [0, 1].map(|mark| self.columns.iter().any(|column| column.is_numeric() && column.decimal[mark]));
        let no_commas = !seen[1] && !semicolons && self.columns.iter().all(|column| column.either[1].is_empty());
        let answered = source.answer(|answer| if let Answer::Decimal(mark) = answer { Some(*mark) } else { None });
        for column in self.columns.iter_mut().filter(|column| column.is_numeric()) {
            if source.answers.contains(&Answer::Typed) {
                // Such a cell is kept as text, so that it can be shown and corrected.
                for row in
                    std::mem::take(&mut column.either[DecimalMark::Comma as usize]).into_iter().map(|row| row as usize)
                {
                    let value = std::mem::replace(&mut column.values[row], f64::NAN);
                    column.texts.push((row, format!("{value:.3}").replace('.', ",")));
                }
                column.texts.sort_by_key(|cell| cell.0);
                continue;
            }
            let decimal = sole(column.decimal).or(answered).or(sole(seen)).or(no_commas.then_some(DecimalMark::Point));
            for (mark, other, sign) in
                [(DecimalMark::Point, DecimalMark::Comma, "."), (DecimalMark::Comma, DecimalMark::Point, ",")]
            {
                let rows = std::mem::take(&mut column.either[mark as usize]);
                match (decimal, rows.first().map(|&row| row as usize)) {
                    (None, Some(row)) if column.spellings.is_none() => {
                        let value = column.values[row];
                        let cell = format!("{value:.3}").replace('.', sign);
                        let text = format!(
                            "Row {}, column {}: '{cell}' can be read in two ways. Which is meant?",
                            self.lines[row], column.heading.name
                        );
                        let options = [
                            (format!("{value} (a decimal mark)"), mark),
                            (format!("{:.0} (a thousands mark)", value * 1e3), other),
                        ];
                        return Err(Question::choice(
                            text,
                            options.map(|(label, mark)| (label, Answer::Decimal(mark))),
                        ));
                    }
                    (Some(decimal), _) if decimal != mark => {
                        rows.iter()
                            .for_each(|&row| column.values[row as usize] = (column.values[row as usize] * 1e3).round());
                    }
                    _ => {}
                }
            }
        }
        Ok(self)
    }
}

const SUMMARIES: [&str; 15] = [
    "mean", "average", "avg", "total", "totals", "sum", "min", "minimum", "max", "maximum", "std", "stdev", "sd",
    "median", "stddev",
];

/// A comment, a note, the header again, or a row of totals.
fn is_aside(cells: &[Cell], contents: &[Content], layout: &Layout, spaced: bool) -> bool {
    let Some(first) =
        contents.iter().position(|content| *content != Content::Missing).filter(|&at| contents[at] == Content::Text)
    else {
        return false;
    };
    let texts = contents.iter().filter(|content| **content == Content::Text).count();
    let wordy = contents.iter().all(|content| matches!(content, Content::Text | Content::Missing));
    let repeats_header = layout.headings.get(first).is_some_and(|heading| heading.text == cells[first].text());
    is_comment(cells)
        || (wordy && (repeats_header || (layout.width > 1 && (texts == 1 || spaced))))
        || (cells[first].text().len() < 12 && SUMMARIES.contains(&words(&cells[first].text()).concat().as_str()))
}
