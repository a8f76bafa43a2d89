//! Learners. A [`Learner`] is settings, a [`Model`] is what fitting gives, and only a model can predict.

pub mod formula;
mod gam;
mod linear;
mod mlp;
mod scale;
pub mod stack;
mod svr;
pub mod tree;

pub use gam::MOST_INPUTS as GAM_INPUTS;
pub use linear::Linear;
pub use mlp::MlpSettings;
pub use scale::Scaler;
pub use svr::{MOST_ROWS as SVR_ROWS, SvrSettings};
pub use tree::{BoostSettings, ForestSettings};

use crate::Result;
use crate::random::Seed;
use crate::roughness::equations::EQUATIONS;
use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};

pub trait Predict {
    /// One value per row. NaN where a formula has no value.
    fn predict(&self, x: ArrayView2<f64>) -> Vec<f64>;

    /// The derivative by each input on each row, where it is known exactly.
    fn jacobian(&self, _x: ArrayView2<f64>) -> Option<Array2<f64>> {
        None
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Learner {
    Mean,
    Linear,
    /// A published JRC equation, which has nothing to fit.
    Equation(Equation),
    Formula(formula::Settings),
    Forest(ForestSettings),
    Boost(BoostSettings),
    Svr(SvrSettings),
    Mlp(MlpSettings),
    Gam,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Equation {
    /// Into [`EQUATIONS`], whose order is therefore part of the saved format.
    pub index: usize,
    pub input: usize,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Model {
    Linear(Linear),
    Equation(Equation),
    Formula(formula::Fitted, formula::FitReport),
    Trees(tree::Trees),
    Svr(svr::Svr),
    Mlp(mlp::Mlp),
    Gam(gam::Gam),
}

impl Learner {
    /// `standardise` is about the inputs of SVR and the MLP. The other learners do not depend on the inputs' scale.
    pub fn fit(&self, x: ArrayView2<f64>, y: &[f64], standardise: bool, seed: Seed) -> Result<Model> {
        Ok(match self {
            Self::Mean => Model::Linear(Linear { intercept: crate::stats::mean(y), slopes: Vec::new() }),
            Self::Linear => Model::Linear(Linear::fit(x, y)?),
            Self::Equation(equation) => Model::Equation(*equation),
            Self::Formula(settings) => {
                settings.fit(x, y, seed).map(|(fitted, report)| Model::Formula(fitted, report))?
            }
            Self::Forest(settings) => Model::Trees(settings.fit(x, y, seed)),
            Self::Boost(settings) => Model::Trees(settings.fit(x, y, seed)),
            Self::Svr(settings) => Model::Svr(settings.fit(x, y, standardise, seed)),
            Self::Mlp(settings) => Model::Mlp(settings.fit(x, y, standardise, seed)),
            Self::Gam => Model::Gam(gam::Gam::fit(x, y)?),
        })
    }

    /// For the many refits of validation. A formula's convergence is not shown there, so its polish does more of the work.
    pub fn in_a_fold(&self) -> Self {
        let mut learner = self.clone();
        if let Self::Formula(settings) = &mut learner {
            settings.effort.generations = 10;
        }
        learner
    }

    /// Whether it is an expression that a person can write down, as against a learner.
    pub fn is_formula(&self) -> bool {
        matches!(self, Self::Mean | Self::Linear | Self::Equation(_) | Self::Formula(_))
    }
}

impl Predict for Equation {
    fn predict(&self, x: ArrayView2<f64>) -> Vec<f64> {
        x.column(self.input).iter().map(|&value| (EQUATIONS[self.index].jrc)(value)).collect()
    }
}

impl Model {
    fn inner(&self) -> &dyn Predict {
        match self {
            Self::Linear(model) => model,
            Self::Equation(model) => model,
            Self::Formula(model, _) => model,
            Self::Trees(model) => model,
            Self::Svr(model) => model,
            Self::Mlp(model) => model,
            Self::Gam(model) => model,
        }
    }

    /// How many numbers were fitted.
    pub fn parameters(&self) -> usize {
        match self {
            Self::Linear(model) => 1 + model.slopes.len(),
            Self::Equation(_) => 0,
            Self::Formula(model, _) => model.coefficients.len(),
            Self::Trees(model) => model.nodes(),
            Self::Svr(model) => model.parameters(),
            Self::Mlp(model) => model.parameters(),
            Self::Gam(model) => model.parameters(),
        }
    }
}

impl Predict for Model {
    fn predict(&self, x: ArrayView2<f64>) -> Vec<f64> {
        self.inner().predict(x)
    }

    fn jacobian(&self, x: ArrayView2<f64>) -> Option<Array2<f64>> {
        self.inner().jacobian(x)
    }
}

/// A matrix's columns as vectors.
pub fn columns(x: ArrayView2<f64>) -> Vec<Vec<f64>> {
    x.columns().into_iter().map(|column| column.to_vec()).collect()
}

/// The matrix with these columns.
pub fn matrix(columns: &[impl AsRef<[f64]>]) -> Array2<f64> {
    let rows = columns.first().map_or(0, |column| column.as_ref().len());
    Array2::from_shape_fn((rows, columns.len()), |(row, column)| columns[column].as_ref()[row])
}
