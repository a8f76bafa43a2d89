//! HELIOS-Stack: a combiner trained on its base learners' out-of-fold predictions.

use crate::linear::Linear;
use crate::model::Model;
use crate::predict::{Predict, matrix};
use crate::tree::BoostSettings;
use base::linalg::gram;
use base::random::Seed;
use ndarray::ArrayView2;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

/// How a stack (Wolpert 1992) makes one prediction from those of its bases.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
pub enum Combiner {
    /// Non-negative, ridge-penalised weights that sum to 1 (the JRC paper's Eqs. 26–28).
    Weights,
    /// A leaf-wise booster of 100 trees (its Eq. 24).
    Booster,
}

impl Combiner {
    /// The simpler first.
    pub const ALL: [Self; 2] = [Self::Weights, Self::Booster];

    /// As the table of trials shows it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// `predictions` has a column per base learner.
    pub fn fit(self, predictions: ArrayView2<f64>, y: &[f64], seed: Seed) -> Model {
        match self {
            Self::Weights => Model::Linear(Linear { intercept: 0.0, slopes: weights(predictions, y) }),
            Self::Booster => {
                Model::Trees(BoostSettings { trees: 100, ..BoostSettings::LEAF_WISE }.fit(predictions, y, seed))
            }
        }
    }
}

/// Minimises wᵀEw over the simplex, E being the errors' cross-products, by moving weight within one pair at a time.
pub fn weights(predictions: ArrayView2<f64>, y: &[f64]) -> Vec<f64> {
    const RIDGE: f64 = 0.02;
    let errors: Vec<Vec<f64>> =
        predictions.columns().into_iter().map(|column| column.iter().zip(y).map(|(p, y)| p - y).collect()).collect();
    let mut cost = gram(&errors);
    let count = errors.len();
    let ridge = (RIDGE * cost.diagonal().min()).max(1e-300);
    (0..count).for_each(|i| cost[(i, i)] += ridge);
    let mut weights = vec![1.0 / count as f64; count];
    for (i, j) in (0..200).flat_map(|_| (0..count).flat_map(|i| (0..i).map(move |j| (i, j)))) {
        let slope: f64 = (0..count).map(|k| (cost[(i, k)] - cost[(j, k)]) * weights[k]).sum();
        let shift = (-slope / (cost[(i, i)] + cost[(j, j)] - 2.0 * cost[(i, j)])).max(-weights[i]).min(weights[j]);
        weights[i] += shift;
        weights[j] -= shift;
    }
    weights
}

/// A model, on top of base models if it is a stack's combiner.
pub struct Stacked {
    /// It takes the bases' predictions, or the inputs themselves if there are no bases.
    pub top: Model,
    /// In the order of the columns that `top` takes.
    pub bases: Vec<Model>,
}

impl Predict for Stacked {
    fn predict(&self, x: ArrayView2<f64>) -> Vec<f64> {
        if self.bases.is_empty() {
            return self.top.predict(x);
        }
        let is_unused = |base: usize| matches!(&self.top, Model::Linear(weights) if weights.slopes[base] == 0.0);
        let column =
            |(base, model): (usize, &Model)| if is_unused(base) { vec![0.0; x.nrows()] } else { model.predict(x) };
        self.top.predict(matrix(&self.bases.iter().enumerate().map(column).collect::<Vec<_>>()).view())
    }

    fn jacobian(&self, x: ArrayView2<f64>) -> Option<ndarray::Array2<f64>> {
        self.bases.is_empty().then(|| self.top.jacobian(x)).flatten()
    }
}
