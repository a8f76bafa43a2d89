//! Jacobians and elasticities (the TBM paper's Eqs. 9–15).

use super::effects::predict_with;
use crate::predict::{Predict, columns, matrix};
use base::random::{Rng, normal};
use base::stats::{finite, mean, sd, shares, sorted};
use ndarray::{Array2, ArrayView2};

/// Trees are flat almost everywhere, so a difference must span a fair share of the input's standard deviation.
const STEP: f64 = 0.25;

/// How a model's prediction answers a small change in each input, row by row.
pub struct Sensitivity {
    /// y on each row.
    pub predicted: Vec<f64>,
    /// ∂y/∂x on each row.
    pub jacobian: Array2<f64>,
    /// (∂y/∂x) x / y on each row.
    pub elasticity: Array2<f64>,
    spreads: Vec<f64>,
}

/// The mean absolute value of each column, over its finite cells.
fn mean_size(matrix: &Array2<f64>) -> Vec<f64> {
    matrix.columns().into_iter().map(|column| mean(&finite(column.iter().map(|value| value.abs())))).collect()
}

/// The values of one input between which a difference is taken.
struct Ladder {
    /// In rising order.
    values: Vec<f64>,
    least_step: f64,
}

impl Ladder {
    /// The nearest values in the data that lie a full step below and above one, or else the ends of the data. A step
    /// that stopped short of them would not reach the next class of an input that has only a few.
    fn about(&self, value: f64) -> [f64; 2] {
        let below = self.values.partition_point(|other| *other <= value - self.least_step).saturating_sub(1);
        let above = self.values.partition_point(|other| *other < value + self.least_step).min(self.values.len() - 1);
        [self.values[below], self.values[above]]
    }

    /// The slope of a model along this input, on each row.
    fn slopes(&self, model: &dyn Predict, x: ArrayView2<f64>, input: usize) -> Vec<f64> {
        let ends: Vec<[f64; 2]> = x.column(input).iter().map(|&value| self.about(value)).collect();
        let [below, above] = [0, 1].map(|side| predict_with(model, x, input, |row| ends[row][side]));
        let slope = |row: usize| (above[row] - below[row]) / (ends[row][1] - ends[row][0]).max(1e-300);
        (0..ends.len()).map(slope).collect()
    }
}

impl Sensitivity {
    /// On the data's own rows. Slopes are exact where the model has them, and else central differences.
    pub fn of(model: &dyn Predict, x: ArrayView2<f64>) -> Self {
        Self::at(model, x, x)
    }

    /// On rows such as noisy ones, with the spreads and the steps of the real `data`.
    pub fn at(model: &dyn Predict, x: ArrayView2<f64>, data: ArrayView2<f64>) -> Self {
        let columns = columns(data);
        let spreads: Vec<f64> = columns.iter().map(|column| sd(column)).collect();
        let jacobian = model.jacobian(x).unwrap_or_else(|| {
            let ladder = |input: usize| Ladder { values: sorted(&columns[input]), least_step: STEP * spreads[input] };
            let slopes: Vec<_> = (0..x.ncols()).map(|input| ladder(input).slopes(model, x, input)).collect();
            matrix(&slopes)
        });
        let predicted = model.predict(x);
        let elasticity = Array2::from_shape_fn(x.dim(), |at @ (row, _)| jacobian[at] * x[at] / predicted[row]);
        Self { predicted, jacobian, elasticity, spreads }
    }

    /// With no slope along these inputs. A learner's slopes along noise are small but never zero, and an elasticity
    /// multiplies them by x, which may be many times its own spread.
    pub fn without(mut self, inputs: &[usize]) -> Self {
        for &input in inputs {
            self.jacobian.column_mut(input).fill(0.0);
            self.elasticity.column_mut(input).fill(0.0);
        }
        self
    }

    /// Scenario I: mean absolute elasticities, scaled to 100.
    pub fn elasticity_shares(&self) -> Vec<f64> {
        shares(&mean_size(&self.elasticity))
    }

    /// Mean absolute derivatives, scaled to 100.
    pub fn jacobian_shares(&self) -> Vec<f64> {
        shares(&mean_size(&self.jacobian))
    }

    /// Scenario II: the mean size of (∂y/∂x) σx / σy.
    pub fn standardised(&self, target_sd: f64) -> Vec<f64> {
        mean_size(&self.jacobian).iter().zip(&self.spreads).map(|(slope, spread)| slope * spread / target_sd).collect()
    }
}

/// Every input times 1 + ε, with ε normal of this standard deviation.
pub fn noisy(x: ArrayView2<f64>, level: f64, rng: &mut Rng) -> Array2<f64> {
    x.mapv(|value| value * (1.0 + level * normal(rng)))
}
