//! Ordinary least squares.

use crate::predict::{Predict, columns};
use base::linalg::{dot, least_squares};
use base::stats::mean;
use base::{Result, error};
use ndarray::{Array2, ArrayView2};

/// A constant plus a multiple of each input.
#[derive(Clone, Debug)]
pub struct Linear {
    /// The prediction where every input is zero.
    pub intercept: f64,
    /// Empty for a constant.
    pub slopes: Vec<f64>,
}

impl Linear {
    /// The line of least squared error. It fails where least squares has no solution.
    pub fn fit(x: ArrayView2<f64>, y: &[f64]) -> Result<Self> {
        let mut columns = columns(x);
        let centre = |values: &mut Vec<f64>| {
            let centre = mean(values);
            // What is left of a constant column is rounding, which must not be fitted.
            values.iter_mut().for_each(|value| {
                *value = if (*value - centre).abs() > 1e-13 * centre.abs() { *value - centre } else { 0.0 }
            });
            centre
        };
        let centres: Vec<f64> = columns.iter_mut().map(centre).collect();
        let mut y = y.to_vec();
        let level = centre(&mut y);
        let slopes = least_squares(&columns, &y)
            .ok_or_else(|| error!(NoResult, "Least squares has no solution on these inputs."))?;
        Ok(Self { intercept: level - dot(&slopes, &centres), slopes })
    }
}

impl Predict for Linear {
    fn predict(&self, x: ArrayView2<f64>) -> Vec<f64> {
        x.rows()
            .into_iter()
            .map(|row| self.intercept + row.iter().zip(&self.slopes).map(|(x, slope)| x * slope).sum::<f64>())
            .collect()
    }

    fn jacobian(&self, x: ArrayView2<f64>) -> Option<Array2<f64>> {
        Some(Array2::from_shape_fn(x.dim(), |(_, input)| self.slopes.get(input).copied().unwrap_or(0.0)))
    }
}
