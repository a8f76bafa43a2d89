//! A table whose series run along its rows, to one whose series are columns.

use crate::cell::{Cell, Content};
use crate::reading::Reading;
use crate::row::{Row, Rows, Tally, Visit, is_comment};
use base::stats::{finite, mean, median};
use base::text::list;
use base::{Notice, NoticeKind, Result};

/// A row with fewer numbers is a title, not a series.
const FEWEST_VALUES: usize = 4;

fn is_series(row: &Row) -> bool {
    row.numbers() >= FEWEST_VALUES && !is_comment(&row.cells)
}

/// NaN for each cell that is no number.
fn values(row: &Row) -> Vec<f64> {
    let value = |cell: &Cell| if let Content::Number { value, .. } = cell.content() { value } else { f64::NAN };
    row.cells.iter().map(value).collect()
}

/// The mean size of the differences between two runs of values.
fn mean_gap(ones: &[f64], others: &[f64]) -> f64 {
    mean(&finite(ones.iter().zip(others).map(|(one, other)| (one - other).abs())))
}

/// Whether positions run along a row, or the values change far less along the rows than down the columns.
pub fn runs_along_rows(sample: &[Row], holds_positions: fn(&str) -> bool) -> bool {
    let series: Vec<&Row> = sample.iter().filter(|row| is_series(row)).collect();
    let are_named = !series.is_empty() && series.iter().all(|row| row.tally(&[0]).texts == 1);
    if let Some(row) = sample.iter().find(|row| holds_positions(&row.text(0))) {
        return are_named && is_series(row);
    }
    let series: Vec<Vec<f64>> = series.into_iter().map(values).collect();
    if series.is_empty() || series.iter().any(|values| values.len() < 20) {
        return false;
    }
    let along = median(&finite(series.iter().map(|values| mean_gap(&values[1..], &values[2..]))));
    let down = median(&finite(series.array_windows().map(|[above, below]| mean_gap(&above[1..], &below[1..]))));
    let margin = if are_named { 1.0 } else { 3.0 };
    along > 0.0 && (series.len() == 1 || margin * along < down)
}

/// The series of a file, to be handed over a column at a time.
pub struct Turned {
    series: Vec<Row>,
    /// The columns that a header sets apart from the series, such as "JRC" among "h1, h2, h3".
    left_out: Vec<(usize, String)>,
    /// The numbers of the rows that are no series.
    passed: Vec<usize>,
}

impl Turned {
    /// Reads the whole file, within the limits on a table that has its rows as columns.
    pub fn read(rows: Rows, reading: Reading) -> Result<Self> {
        let mut turned = Self { series: Vec::new(), left_out: Vec::new(), passed: Vec::new() };
        let mut longest = 0;
        rows(&mut |line, cells| {
            longest = cells.len().max(longest);
            (reading.check_shape)(longest, turned.series.len() + 1)?;
            match Row::of(line, cells) {
                Some(row) if is_series(&row) => turned.series.push(row),
                Some(row) => turned.pass_over(&row),
                None => {}
            }
            Ok(true)
        })?;
        Ok(turned)
    }

    fn pass_over(&mut self, row: &Row) {
        self.passed.push(row.line);
        if self.series.is_empty() && Tally::of(&row.cells).texts >= 20 {
            let is_apart = |(_, heading): &(usize, String)| !heading.contains(|c: char| c.is_ascii_digit());
            self.left_out = (1..row.cells.len()).map(|column| (column, row.text(column))).filter(is_apart).collect();
        }
    }

    /// Calls `visit` with each column of the file as a row.
    pub fn rows(&self, visit: Visit) -> Result<()> {
        let longest = self.series.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        for column in (0..longest).filter(|column| self.left_out.iter().all(|(other, _)| other != column)) {
            let cell = |row: &Row| row.cells.get(column).cloned().unwrap_or(Cell::Text("".into()));
            if !visit(column + 1, &self.series.iter().map(cell).collect::<Vec<_>>())? {
                break;
            }
        }
        Ok(())
    }

    /// Says that the table was turned, and what was not read.
    pub fn notice(&self) -> Notice {
        let mut text = String::from("The file's rows were read as columns, so a row named here is a column there.");
        let rows = self.passed.iter().map(|line| format!("its row {line}"));
        let named = self.left_out.iter().map(|(_, heading)| heading.clone()).filter(|heading| !heading.is_empty());
        let passed: Vec<String> = rows.chain(named).collect();
        if !passed.is_empty() {
            text += &format!(" Passed over: {}.", list(&passed, 20));
        }
        Notice::note(NoticeKind::Reading, text)
    }
}
