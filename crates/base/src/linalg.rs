//! Least squares on columns, over nalgebra.

use nalgebra::{DMatrix, DVector};
use wide::f64x4;

/// A dot product with independent lanes, which the compiler may not form by itself from a float sum.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    let (a4, a_rest) = a.as_chunks::<4>();
    let (b4, b_rest) = b.as_chunks::<4>();
    let lanes = a4.iter().zip(b4).fold(f64x4::ZERO, |sum, (a, b)| sum + f64x4::from_array(*a) * f64x4::from_array(*b));
    lanes.reduce_add() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}

/// XᵀX for the given columns.
pub fn gram(columns: &[Vec<f64>]) -> DMatrix<f64> {
    let mut gram = DMatrix::zeros(columns.len(), columns.len());
    for (i, a) in columns.iter().enumerate() {
        for (j, b) in columns.iter().enumerate().take(i + 1) {
            gram[(i, j)] = dot(a, b);
            gram[(j, i)] = gram[(i, j)];
        }
    }
    gram
}

/// Xᵀy for the given columns.
pub fn moments(columns: &[Vec<f64>], y: &[f64]) -> DVector<f64> {
    DVector::from_iterator(columns.len(), columns.iter().map(|column| dot(column, y)))
}

/// The R of X = QR for the given columns, by modified Gram-Schmidt. nalgebra's own QR has no SIMD, and is the slower by far.
pub fn qr_factor(mut columns: Vec<Vec<f64>>) -> DMatrix<f64> {
    let mut r = DMatrix::zeros(columns.len(), columns.len());
    for i in 0..columns.len() {
        let (done, later) = columns.split_at_mut(i + 1);
        let own = &done[i];
        let square = dot(own, own);
        r[(i, i)] = square.sqrt();
        if square > 0.0 {
            for (j, column) in (i + 1..).zip(later) {
                let share = dot(own, column) / square;
                column.iter_mut().zip(own).for_each(|(value, own)| *value -= share * own);
                r[(i, j)] = share * r[(i, i)];
            }
        }
    }
    r
}

/// The inverse of a Gram or covariance matrix, after adding `ridge` times its diagonal.
///
/// Scaling to a unit diagonal first makes the result independent of the columns' units.
pub fn invert(gram: &DMatrix<f64>, ridge: f64) -> Option<DMatrix<f64>> {
    let n = gram.nrows();
    let scale = gram.diagonal().map(|d| if d > 0.0 { d.sqrt().recip() } else { 0.0 });
    let unit = DMatrix::from_fn(n, n, |i, j| if i == j { 1.0 + ridge } else { gram[(i, j)] * scale[i] * scale[j] });
    let inverse = unit.cholesky()?.inverse().map_with_location(|i, j, v| v * scale[i] * scale[j]);
    inverse.iter().all(|v| v.is_finite()).then_some(inverse)
}

/// Coefficients that minimise |y − Xb|². A trace of ridge shares the weight among collinear columns.
pub fn least_squares(columns: &[Vec<f64>], y: &[f64]) -> Option<Vec<f64>> {
    let gram = gram(columns);
    let moments = moments(columns, y);
    let inverse = invert(&gram, 1e-10)?;
    let mut solution = &inverse * &moments;
    // One step of refinement takes out the ridge's bias where the columns are independent.
    solution += &inverse * (&moments - &gram * &solution);
    solution.iter().all(|v| v.is_finite()).then(|| solution.as_slice().to_vec())
}

/// The same for a design given row by row, with a weight on each row's squared misfit.
pub fn weighted_least_squares(rows: &[Vec<f64>], y: &[f64], weights: &[f64]) -> Option<Vec<f64>> {
    let scales: Vec<f64> = weights.iter().map(|weight| weight.sqrt()).collect();
    let column = |term: usize| rows.iter().zip(&scales).map(|(row, scale)| row[term] * scale).collect();
    let columns: Vec<Vec<f64>> = (0..rows.first()?.len()).map(column).collect();
    let scaled_y: Vec<f64> = y.iter().zip(&scales).map(|(y, scale)| y * scale).collect();
    least_squares(&columns, &scaled_y)
}
