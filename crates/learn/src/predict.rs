//! The one trait for prediction, and the matrices that it takes: a row for each case, and a column for each input.

use ndarray::{Array2, ArrayView2};

/// Anything that gives a value of the target from a row of inputs.
pub trait Predict {
    /// One value per row. NaN where a formula has no value.
    fn predict(&self, x: ArrayView2<f64>) -> Vec<f64>;

    /// The derivative by each input on each row, where it is known exactly.
    fn jacobian(&self, _x: ArrayView2<f64>) -> Option<Array2<f64>> {
        None
    }
}

/// A matrix's columns as vectors.
pub fn columns(x: ArrayView2<f64>) -> Vec<Vec<f64>> {
    x.columns().into_iter().map(|column| column.to_vec()).collect()
}

/// The matrix with these columns.
pub fn matrix(columns: &[impl AsRef<[f64]>]) -> Array2<f64> {
    let rows = columns.first().map_or(0, |column| column.as_ref().len());
    Array2::from_shape_fn((rows, columns.len()), |(row, column)| columns[column].as_ref()[row])
}
