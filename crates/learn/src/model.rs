//! Learners. A [`Learner`] is settings, a [`Model`] is what fitting gives, and only a model can predict.

use crate::linear::Linear;
use crate::mlp::{self, MlpSettings};
use crate::predict::Predict;
use crate::svr::{self, SvrSettings};
use crate::tree::{self, BoostSettings, ForestSettings};
use crate::{formula, gam};
use base::random::Seed;
use base::{Result, stats};
use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};

/// A method with its settings, before it has seen any rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Learner {
    /// Predicts the mean of the target: the baseline for the others.
    Mean,
    /// Ordinary least squares.
    Linear,
    /// A formula with nothing to fit, such as a published equation.
    Fixed(formula::Formula),
    /// A formula whose parameters are fitted.
    Formula(formula::Settings),
    /// A random forest, or bagged trees.
    Forest(ForestSettings),
    /// Gradient-boosted trees.
    Boost(BoostSettings),
    /// Support vector regression.
    Svr(SvrSettings),
    /// A perceptron with one hidden layer.
    Mlp(MlpSettings),
    /// A generalised additive model, which chooses its own smoothing.
    Gam,
}

/// What fitting a [`Learner`] gives.
#[derive(Clone, Debug)]
pub enum Model {
    /// A line, a constant, or the weights of a stack.
    Linear(Linear),
    /// A formula that had nothing to fit.
    Fixed(formula::Fitted),
    /// A fitted formula, and how its fit went.
    Formula(formula::Fitted, formula::FitReport),
    /// A forest or a booster.
    Trees(tree::Trees),
    /// Support vectors and their weights.
    Svr(svr::Svr),
    /// A trained perceptron.
    Mlp(mlp::Mlp),
    /// A spline for each input.
    Gam(gam::Gam),
}

impl Learner {
    /// `standardise` is about the inputs of SVR and the MLP. The other learners do not depend on the inputs' scale.
    pub fn fit(&self, x: ArrayView2<f64>, y: &[f64], standardise: bool, seed: Seed) -> Result<Model> {
        Ok(match self {
            Self::Mean => Model::Linear(Linear { intercept: stats::mean(y), slopes: Vec::new() }),
            Self::Linear => Model::Linear(Linear::fit(x, y)?),
            Self::Fixed(formula) => {
                Model::Fixed(formula::Fitted { formula: formula.clone(), coefficients: Vec::new() })
            }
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
        matches!(self, Self::Mean | Self::Linear | Self::Fixed(_) | Self::Formula(_))
    }
}

impl Model {
    fn inner(&self) -> &dyn Predict {
        match self {
            Self::Linear(model) => model,
            Self::Fixed(model) => model,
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
            Self::Fixed(_) => 0,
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
