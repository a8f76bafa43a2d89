//! The rows of a study.

use super::columns::Preset;
use crate::intake::{Role, Variable};
use base::Notice;
use ndarray::ArrayView2;

/// A name for each row, out of a few.
#[derive(Clone, Debug)]
pub struct Labels {
    /// The name of the column that they come from.
    pub column: String,
    /// Each name once, in the order of its first row.
    pub names: Vec<String>,
    /// For each row, the place of its name in `names`.
    pub of_row: Vec<u32>,
}

/// The complete rows of a table, as numbers that models can learn from.
#[derive(Clone, Debug)]
pub struct Dataset {
    /// Which paper's models the table can be compared with.
    pub preset: Preset,
    /// What the models predict from. Each varies over the rows.
    pub inputs: Vec<Variable>,
    /// What they predict.
    pub target: Variable,
    /// Row by row.
    pub(super) values: Vec<f64>,
    /// The target's value on each row.
    pub y: Vec<f64>,
    /// Each row's number in the file.
    pub lines: Vec<u32>,
    /// Empty where the table has none.
    pub chainage_m: Vec<f64>,
    /// Only where some rows share one.
    pub specimens: Option<Labels>,
    /// For each row, the first that it is a copy of. Empty where no row is a copy.
    pub copy_of: Vec<u32>,
    /// The table's own grouping of its rows, such as rock type, which colours the charts.
    pub classes: Option<Labels>,
    /// The names of the table's other columns.
    pub unused: Vec<String>,
    /// The sampling interval of roughness statistics, where the table gives it.
    pub interval_mm: Option<f64>,
    /// What was left out in reading, and what looks doubtful.
    pub notices: Vec<Notice>,
}

impl Dataset {
    /// How many rows are used, copies included.
    pub fn rows(&self) -> usize {
        self.y.len()
    }

    /// The rows that are no copy of an earlier one.
    pub fn originals(&self) -> Vec<usize> {
        (0..self.rows()).filter(|&row| self.copy_of.get(row).is_none_or(|&first| first as usize == row)).collect()
    }

    /// The inputs as a matrix, with a column for each.
    pub fn x(&self) -> ArrayView2<'_, f64> {
        ArrayView2::from_shape((self.rows(), self.inputs.len()), &self.values)
            .unwrap_or_else(|_| ArrayView2::from(&[[0.0; 0]; 0]))
    }

    /// The values of the input at this place, on every row.
    pub fn column(&self, input: usize) -> Vec<f64> {
        self.x().column(input).to_vec()
    }

    /// What the inputs are called, in the order of the matrix's columns.
    pub fn names(&self) -> Vec<String> {
        self.inputs.iter().map(|input| input.name.clone()).collect()
    }

    /// The place of the first input with this role.
    pub fn input(&self, role: Role) -> Option<usize> {
        self.inputs.iter().position(|input| input.role == role)
    }
}
