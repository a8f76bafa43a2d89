//! z-scores, fitted on training rows only.

use base::stats::{mean, variance};
use ndarray::ArrayView2;
use serde::{Deserialize, Serialize};

/// Turns the values of one column into z-scores, and back.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Scaler {
    /// The value whose score is zero.
    pub centre: f64,
    /// The change in value for one unit of score.
    pub spread: f64,
}

impl Scaler {
    const NONE: Self = Self { centre: 0.0, spread: 1.0 };

    /// A constant column keeps its scale.
    pub fn fit(values: &[f64]) -> Self {
        let centre = mean(values);
        let spread = variance(values).sqrt();
        Self { centre, spread: if spread > 1e-12 * centre.abs() { spread } else { 1.0 } }
    }

    /// One for each column. Without `standardise`, they leave the values as they are.
    pub fn each(x: ArrayView2<f64>, standardise: bool) -> Vec<Self> {
        x.columns()
            .into_iter()
            .map(|column| if standardise { Self::fit(&column.to_vec()) } else { Self::NONE })
            .collect()
    }

    /// The score of a value.
    pub fn apply(self, value: f64) -> f64 {
        (value - self.centre) / self.spread
    }

    /// The value that has this score.
    pub fn undo(self, score: f64) -> f64 {
        self.centre + score * self.spread
    }

    /// Scaled rows end to end, in the precision that the kernels work in.
    pub(crate) fn rows(scalers: &[Self], x: ArrayView2<f64>) -> Vec<f32> {
        let mut rows = vec![0.0; x.len()];
        for (input, (column, scaler)) in x.columns().into_iter().zip(scalers).enumerate() {
            let scale = scaler.spread.recip();
            let scaled = |(row, value): (&mut [f32], &f64)| row[input] = ((value - scaler.centre) * scale) as f32;
            rows.chunks_exact_mut(scalers.len()).zip(column).for_each(scaled);
        }
        rows
    }
}
