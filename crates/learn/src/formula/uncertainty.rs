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
        for (own, &parameter) in free.iter().enumerate() {
            let unique = unique_length(&reduced, own);
            let inflation = dot(&reduced[own], &reduced[own]).sqrt() / unique;
            let error = if inflation < REDUNDANT { scatter / unique } else { f64::NAN };
            found.standard_errors[parameter] = error;
            if error.is_nan() || (inflation > INFLATED && error > self.coefficients[parameter].abs()) {
                found.undetermined.push(parameter);
            }
        }
        found
    }
}

/// The length of what is left of one column when all that the others can make of it is taken away.
fn unique_length(columns: &[Vec<f64>], own: usize) -> f64 {
    let mut basis: Vec<Vec<f64>> = Vec::new();
    let remainder = |column: &[f64], basis: &[Vec<f64>]| {
        let mut left = column.to_vec();
        for unit in basis.iter().chain(basis) {
            let share = dot(unit, &left);
            left.iter_mut().zip(unit).for_each(|(value, unit)| *value -= share * unit);
        }
        let length = dot(&left, &left).sqrt();
        (left, length)
    };
    for (_, column) in columns.iter().enumerate().filter(|(other, _)| *other != own) {
        let (left, length) = remainder(column, &basis);
        // What is left of a redundant column is rounding, which points nowhere in particular.
        if length * REDUNDANT > dot(column, column).sqrt() {
            basis.push(left.into_iter().map(|value| value / length).collect());
        }
    }
    let (_, length) = remainder(&columns[own], &basis);
    length
}
