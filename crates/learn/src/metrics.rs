//! How well predictions match measurements.

use base::stats::{correlation, mean, sd, sorted, variance};
use strum::IntoStaticStr;

/// The mean squared error, in the square of the target's unit.
pub fn mse(measured: &[f64], predicted: &[f64]) -> f64 {
    mean_of(measured, predicted, |m, p| (m - p).powi(2))
}

/// 1 − MSE / the variance of the measurements. Negative where their mean would predict better.
pub fn r2(measured: &[f64], predicted: &[f64]) -> f64 {
    1.0 - mse(measured, predicted) / variance(measured)
}

/// R² corrected for the number of inputs. Not finite unless there are at least two more rows than inputs.
pub fn adjusted(r2: f64, rows: usize, inputs: usize) -> f64 {
    1.0 - (1.0 - r2) * (rows as f64 - 1.0) / rows.saturating_sub(1 + inputs) as f64
}

fn mean_of(measured: &[f64], predicted: &[f64], term: impl Fn(f64, f64) -> f64) -> f64 {
    measured.iter().zip(predicted).map(|(&m, &p)| term(m, p)).sum::<f64>() / measured.len() as f64
}

/// A measure of how well predictions match measurements.
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr)]
pub enum Metric {
    /// Pearson's correlation.
    R,
    /// The share of the variance that is explained.
    #[strum(serialize = "R²")]
    R2,
    /// R² corrected for the number of inputs.
    #[strum(serialize = "Adjusted R²")]
    AdjustedR2,
    /// The mean squared error.
    #[strum(serialize = "MSE")]
    Mse,
    /// The root of the MSE, in the target's unit.
    #[strum(serialize = "RMSE")]
    Rmse,
    /// The mean absolute error.
    #[strum(serialize = "MAE")]
    Mae,
    /// The mean absolute error relative to the measurement, in percent.
    #[strum(serialize = "MAPE (%)")]
    Mape,
    /// The efficiency of Nash & Sutcliffe 1970, which equals R².
    #[strum(serialize = "NSE")]
    Nse,
    /// The index of agreement of Willmott 1981, from 0 to 1.
    #[strum(serialize = "Willmott's d")]
    Willmott,
    /// 1 / MSE.
    Precision,
    /// The standard deviation of the predictions over their mean.
    #[strum(serialize = "CV")]
    Cv,
    /// The mean of measured less predicted.
    Bias,
}

impl Metric {
    /// In the order in which they are listed.
    pub const ALL: [Self; 12] = {
        use Metric::*;
        [R, R2, AdjustedR2, Mse, Rmse, Mae, Mape, Nse, Willmott, Precision, Cv, Bias]
    };

    /// As a table heads it, such as "MAPE (%)".
    pub fn name(self) -> &'static str {
        self.into()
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

/// Measured and predicted values, on the rows where the model has a value.
#[derive(Clone, Debug, Default)]
pub struct Pairs {
    /// The row of each pair. One that is held out in several repeats comes several times.
    pub rows: Vec<usize>,
    /// The target on those rows.
    pub measured: Vec<f64>,
    /// The model's value on those rows.
    pub predicted: Vec<f64>,
    /// How many inputs the model has.
    pub inputs: usize,
}

impl Pairs {
    /// One metric over all the pairs. Not finite where it is undefined.
    pub fn score(&self, metric: Metric) -> f64 {
        if metric != Metric::AdjustedR2 {
            return metric.of(&self.measured, &self.predicted, self.inputs);
        }
        // A row that each repeat holds out again is still one row.
        let mut rows = self.rows.clone();
        rows.sort_unstable();
        rows.dedup();
        adjusted(self.score(Metric::R2), rows.len(), self.inputs)
    }

    /// Measured less predicted.
    pub fn residuals(&self) -> Vec<f64> {
        self.measured.iter().zip(&self.predicted).map(|(measured, predicted)| measured - predicted).collect()
    }

    /// How many new rows in a hundred the interval holds: 90, unless there are too few held-out errors to reach that.
    pub fn coverage_percent(&self) -> usize {
        (100 * self.rows.len() / (self.rows.len() + 1)).min(90)
    }

    /// Half the width of the interval: the conformal quantile of the held-out errors.
    pub fn margin(&self) -> f64 {
        let errors = sorted(&self.residuals().iter().map(|residual| residual.abs()).collect::<Vec<_>>());
        let rank = (0.9 * (errors.len() + 1) as f64).ceil() as usize;
        errors.get(rank - 1).or(errors.last()).copied().unwrap_or(f64::NAN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_worked_by_hand() {
        let measured = [1.0, 2.0, 3.0, 6.0];
        let predicted = [1.0, 3.0, 2.0, 4.0];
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
