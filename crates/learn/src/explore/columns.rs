//! The columns of a table: their correlation, collinearity, outliers and grey grades.

use crate::scale::Scaler;
use base::linalg::{self, invert};
use base::stats::{Span, correlation, mean, quantile, sorted};
use nalgebra::DMatrix;

/// A variance inflation factor above this marks an input as collinear with the others.
pub const COLLINEAR: f64 = 10.0;

/// Pearson's correlation between each pair of columns.
pub fn correlations(columns: &[Vec<f64>]) -> DMatrix<f64> {
    let score = |column: &Vec<f64>| {
        let scaler = Scaler::fit(column);
        column.iter().map(|&value| scaler.apply(value)).collect()
    };
    linalg::gram(&columns.iter().map(score).collect::<Vec<_>>()) / columns[0].len() as f64
}

/// 1 / (1 − R²) of each column on the others. Exact collinearity gives about 10⁸.
pub fn variance_inflation(columns: &[Vec<f64>]) -> Vec<f64> {
    invert(&correlations(columns), 1e-8)
        .map_or(vec![f64::NAN; columns.len()], |inverse| inverse.diagonal().as_slice().to_vec())
}

/// The bounds past which a value is an outlier: 1.5 interquartile ranges beyond the quartiles (Tukey 1977).
pub fn fences(values: &[f64]) -> Span {
    let values = sorted(values);
    let quartiles = Span::new(quantile(&values, 0.25), quantile(&values, 0.75));
    Span::new(quartiles.at(-1.5), quartiles.at(2.5))
}

/// How closely one input follows the target (Deng 1982).
#[derive(Clone, Copy, Debug)]
pub struct Grey {
    /// Up to 1, which means that the two are the same once each is scaled to its range.
    pub grade: f64,
    /// An input that falls as the target rises gets a low grade, which the sign of this shows.
    pub correlation: f64,
}

/// Grey relational grades (the JRC paper's Eqs. 10–14), with the extremes taken over all inputs together.
pub fn grey(inputs: &[Vec<f64>], target: &[f64], rho: f64) -> Vec<Grey> {
    let normalise = |values: &[f64]| {
        let span = Span::of(values.iter().copied());
        values.iter().map(|value| (value - span.low) / span.width()).collect::<Vec<_>>()
    };
    let reference = normalise(target);
    let deviations: Vec<Vec<f64>> = inputs
        .iter()
        .map(|input| normalise(input).iter().zip(&reference).map(|(a, b)| (a - b).abs()).collect())
        .collect();
    let extremes = Span::of(deviations.iter().flatten().copied());
    let margin = (rho * extremes.high).max(1e-12);
    let grade = |deviations: &Vec<f64>| {
        mean(&deviations.iter().map(|d| (extremes.low + margin) / (d + margin)).collect::<Vec<_>>())
    };
    inputs
        .iter()
        .zip(&deviations)
        .map(|(input, deviations)| Grey { grade: grade(deviations), correlation: correlation(input, target) })
        .collect()
}

impl Grey {
    /// The JRC paper's Table 3, whose unnamed 0.80–0.85 counts as moderate.
    pub fn strength(&self) -> &'static str {
        match self.grade {
            ..0.7 => "weak",
            ..0.85 => "moderate",
            ..=0.9 => "strong",
            _ => "very strong",
        }
    }
}
