//! What the reader of a table is told.

use crate::heading::Heading;
use base::{DecimalMark, Result};
use serde::Serialize;

/// What the user has said about a table's layout. What is `None` is found from the file.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Said {
    /// The sheet of a workbook that has several.
    pub sheet: Option<String>,
    /// The decimal mark, where the cells leave it open.
    pub decimal: Option<DecimalMark>,
    /// The number of the row of headings, or 0 for none.
    pub header_line: Option<usize>,
    /// The number of the first row of data.
    pub first_line: Option<usize>,
    /// Whether each row of the file is to be read as a column.
    pub is_turned: Option<bool>,
    /// Whether each of these rows, by its number, is data. A later entry overrides an earlier one.
    pub is_data: Vec<(usize, bool)>,
    /// The places of the columns that the user has taken for names.
    pub names: Vec<usize>,
    /// The cells were typed by hand: every row is data, and a point is always the decimal mark.
    pub is_typed: bool,
}

/// How to read a table: what the user has said about it, and the little that its reader must know of its use.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    /// It overrides whatever the file suggests.
    pub said: &'a Said,
    /// A wide table may be a grid of values, whose empty columns are then kept.
    pub may_be_grid: bool,
    /// Its series of values may run along the rows.
    pub may_be_turned: bool,
    /// Refuses too many rows or columns, as soon as there are that many.
    pub check_shape: &'a dyn Fn(usize, usize) -> Result<()>,
    /// Whether a column with this heading holds names, which keep their spelling: 1.10 is not 1.1.
    pub holds_names: fn(&Heading) -> bool,
    /// Whether a first column with this heading holds positions, beside which numbers can be headings too.
    pub holds_positions: fn(&str) -> bool,
}
