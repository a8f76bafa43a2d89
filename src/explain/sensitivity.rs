//! Jacobians and elasticities (the TBM paper's Eqs. 9–15).

use crate::learn::Predict;
use crate::random::{Rng, normal};
use crate::stats::{finite, mean, sd, shares};
use ndarray::{Array2, ArrayView2};

/// Trees are flat almost everywhere, so a difference must span a fair share of the input's standard deviation.
const STEP: f64 = 0.25;

pub struct Sensitivity {
    pub predicted: Vec<f64>,
    /// ∂y/∂x on each row.
    pub jacobian: Array2<f64>,
    /// (∂y/∂x) x / y on each row.
    pub elasticity: Array2<f64>,
    spreads: Vec<f64>,
}

fn mean_size(matrix: &Array2<f64>) -> Vec<f64> {
    matrix.columns().into_iter().map(|column| mean(&finite(column.iter().map(|value| value.abs())))).collect()
}

impl Sensitivity {
    pub fn of(model: &dyn Predict, x: ArrayView2<f64>) -> Self {
        let spreads: Vec<f64> = x.columns().into_iter().map(|column| sd(&column.to_vec())).collect();
        let jacobian = model.jacobian(x).unwrap_or_else(|| {
            let slopes = |(input, spread): (usize, &f64)| {
                let [below, above] = [-STEP, STEP].map(|step| {
                    let mut moved = x.to_owned();
                    moved.column_mut(input).mapv_inplace(|value| value + step * spread);
                    model.predict(moved.view())
                });
                above
                    .iter()
                    .zip(below)
                    .map(|(above, below)| (above - below) / (2.0 * STEP * spread).max(1e-300))
                    .collect::<Vec<_>>()
            };
            crate::learn::matrix(&spreads.iter().enumerate().map(slopes).collect::<Vec<_>>())
        });
        let predicted = model.predict(x);
        let elasticity = Array2::from_shape_fn(x.dim(), |at| jacobian[at] * x[at] / predicted[at.0]);
        Self { predicted, jacobian, elasticity, spreads }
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
