//! How well predictions match measurements.

use crate::stats::{correlation, mean, sd, variance};

pub fn mse(measured: &[f64], predicted: &[f64]) -> f64 {
    mean_of(measured, predicted, |m, p| (m - p).powi(2))
}

pub fn r2(measured: &[f64], predicted: &[f64]) -> f64 {
    1.0 - mse(measured, predicted) / variance(measured)
}

pub fn adjusted(r2: f64, rows: usize, inputs: usize) -> f64 {
    1.0 - (1.0 - r2) * (rows as f64 - 1.0) / rows.saturating_sub(1 + inputs) as f64
}

fn mean_of(measured: &[f64], predicted: &[f64], term: impl Fn(f64, f64) -> f64) -> f64 {
    measured.iter().zip(predicted).map(|(&m, &p)| term(m, p)).sum::<f64>() / measured.len() as f64
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Metric {
    R,
    R2,
    AdjustedR2,
    Mse,
    Rmse,
    Mae,
    Mape,
    Nse,
    Willmott,
    Precision,
    Cv,
    Bias,
}

impl Metric {
    pub const ALL: [Self; 12] = {
        use Metric::*;
        [R, R2, AdjustedR2, Mse, Rmse, Mae, Mape, Nse, Willmott, Precision, Cv, Bias]
    };

    pub fn name(self) -> &'static str {
        ["R", "R²", "Adjusted R²", "MSE", "RMSE", "MAE", "MAPE (%)", "NSE", "Willmott's d", "Precision", "CV", "Bias"]
            [self as usize]
    }

    /// Not finite where the metric is undefined.
    pub fn of(self, measured: &[f64], predicted: &[f64], inputs: usize) -> f64 {
        let mse = mse(measured, predicted);
        match self {
            // Rounding would otherwise give a constant prediction a correlation.
            Self::R if predicted.iter().all(|value| *value == predicted[0]) => f64::NAN,
            Self::R => correlation(measured, predicted),
            Self::R2 | Self::Nse => r2(measured, predicted),
            Self::AdjustedR2 => adjusted(r2(measured, predicted), measured.len(), inputs),
            Self::Mse => mse,
            Self::Rmse => mse.sqrt(),
            Self::Mae => mean_of(measured, predicted, |m, p| (m - p).abs()),
            Self::Mape => 100.0 * mean_of(measured, predicted, |m, p| ((m - p) / m).abs()),
            Self::Willmott => {
                let centre = mean(measured);
                1.0 - mse / mean_of(measured, predicted, |m, p| ((p - centre).abs() + (m - centre).abs()).powi(2))
            }
            Self::Precision => 1.0 / mse,
            Self::Cv => sd(predicted) / mean(predicted),
            Self::Bias => mean_of(measured, predicted, |m, p| m - p),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_worked_by_hand() {
        let (measured, predicted) = ([1.0, 2.0, 3.0, 6.0], [1.0, 3.0, 2.0, 4.0]);
        let expected = [
            7.0 / 70f64.sqrt(),
            4.0 / 7.0,
            5.0 / 14.0,
            1.5,
            1.5f64.sqrt(),
            1.0,
            175.0 / 6.0,
            4.0 / 7.0,
            14.0 / 17.0,
            2.0 / 3.0,
            (5f64 / 3.0).sqrt() / 2.5,
            0.5,
        ];
        for (metric, expected) in Metric::ALL.into_iter().zip(expected) {
            assert!((metric.of(&measured, &predicted, 1) - expected).abs() < 1e-12, "{metric:?}");
        }
        assert!(!Metric::Mape.of(&[0.0, 1.0], &[0.5, 1.0], 1).is_finite());
    }
}
