//! How well the data fix a formula's parameters.

use super::evaluate::Objective;
use super::nodes::Fitted;
use base::linalg::{dot, qr_factor};
use ndarray::ArrayView2;

/// A parameter's error is this many times what it would be if the others were known: they can stand in for it.
const INFLATED: f64 = 300.0;
/// The same, where only rounding keeps the factor finite.
const REDUNDANT: f64 = 1e10;

/// How well the data fix each parameter, by linearising about the fit.
pub struct Uncertainty {
    /// The square roots of the diagonal of s²(JᵀJ)⁻¹. NaN for a parameter that is not free, or is redundant.
    pub standard_errors: Vec<f64>,
    /// The parameters that the data cannot tell apart from others, or that change nothing.
    pub undetermined: Vec<usize>,
}

impl Fitted {
    /// Over the `free` parameters.
    pub fn uncertainty(&self, x: ArrayView2<f64>, y: &[f64], free: &[usize]) -> Uncertainty {
        let mut objective = Objective::new(&self.formula, x, y);
        let columns = objective.jacobian(&self.coefficients, free);
        let residuals = objective.residuals(&self.coefficients);
        let scatter = (dot(&residuals, &residuals) / (y.len() as f64 - free.len() as f64)).sqrt();
        // R holds all the lengths and angles of the columns in a few rows, without squaring their condition.
        let reduced: Vec<Vec<f64>> =
            qr_factor(columns).column_iter().map(|column| column.iter().copied().collect()).collect();
        let mut found =
            Uncertainty { standard_errors: vec![f64::NAN; self.coefficients.len()], undetermined: Vec::new() };
        let unique_lengths = unique_lengths(&reduced, &mut Vec::new());
        for ((&parameter, column), unique) in free.iter().zip(&reduced).zip(unique_lengths) {
            let inflation = dot(column, column).sqrt() / unique;
            let error = if inflation < REDUNDANT { scatter / unique } else { f64::NAN };
            found.standard_errors[parameter] = error;
            if error.is_nan() || (inflation > INFLATED && error > self.coefficients[parameter].abs()) {
                found.undetermined.push(parameter);
            }
        }
        found
    }
}

/// What is left of a column when all that an orthonormal basis can make of it is taken away, and its length.
fn remainder(column: &[f64], basis: &[Vec<f64>]) -> (Vec<f64>, f64) {
    let mut left = column.to_vec();
    for unit in basis.iter().chain(basis) {
        let share = dot(unit, &left);
        left.iter_mut().zip(unit).for_each(|(value, unit)| *value -= share * unit);
    }
    let length = dot(&left, &left).sqrt();
    (left, length)
}

/// For each column, the length of what neither the other columns nor the basis can make of it.
///
/// Each half of the columns joins the basis once for the whole of the other half, which keeps hundreds of them quick.
fn unique_lengths(columns: &[Vec<f64>], basis: &mut Vec<Vec<f64>>) -> Vec<f64> {
    if columns.len() < 2 {
        return columns.iter().map(|column| remainder(column, basis).1).collect();
    }
    let (first, second) = columns.split_at(columns.len() / 2);
    let given = basis.len();
    let mut lengths = Vec::new();
    for (own, others) in [(first, second), (second, first)] {
        for column in others {
            let (left, length) = remainder(column, basis);
            // What is left of a redundant column is rounding, which points nowhere in particular.
            if length * REDUNDANT > dot(column, column).sqrt() {
                basis.push(left.into_iter().map(|value| value / length).collect());
            }
        }
        lengths.extend(unique_lengths(own, basis));
        basis.truncate(given);
    }
    lengths
}
