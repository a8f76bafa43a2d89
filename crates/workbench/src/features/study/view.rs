//! The views of a study, and what the user can choose about each.

use super::fitted::Study;
use super::model_id::ModelId;
use crate::intake::{Source, Variable};
use learn::explore::mixture::Covariance;
use serde::{Deserialize, Serialize};

/// A study, and the model that the user has picked from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chosen {
    /// The fit, whole or so far.
    pub study: Study,
    /// `None` for the recommended one.
    pub model: Option<ModelId>,
}

/// Values that the user has typed, by the name of the input. The others are at their median.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TypedRow(pub Vec<(String, f64)>);

impl TypedRow {
    /// The value typed for the input of this name, if any.
    pub fn get(&self, input: &str) -> Option<f64> {
        self.0.iter().find(|(name, _)| name == input).map(|&(_, value)| value)
    }

    /// Replaces an input's value. `None` puts it back at its median.
    pub fn set(&mut self, input: &str, value: Option<f64>) {
        self.0.retain(|(name, _)| name != input);
        self.0.extend(value.map(|value| (input.into(), value)));
    }

    pub(super) fn values(&self, inputs: &[Variable]) -> Vec<f64> {
        inputs.iter().map(|input| self.get(&input.name).unwrap_or(input.median)).collect()
    }

    pub(super) fn is_used(&self, inputs: &[Variable]) -> bool {
        inputs.iter().any(|input| self.get(&input.name).is_some())
    }
}

/// The row that a local explanation is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    /// By its number in the file. The first row by default.
    Line(Option<u32>),
    /// A row that need not be in the table.
    Typed(TypedRow),
}

/// One part of the Study pages, with the choices that it depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum View {
    /// The recommended model, and all models by held-out error.
    Ranking,
    /// Every metric of every model, held out and on the training rows.
    AllMetrics,
    /// The fitted equations, with their coefficients and standard errors.
    Formulas,
    /// Descriptive statistics, and each variable along the chainage.
    Data,
    /// One model's predictions and residuals, the stack's weights and the tuning trials.
    Model,
    /// Training and held-out error against the number of training rows.
    LearningCurve,
    /// Each input's share of one model's effect, by four methods.
    Importance,
    /// The same shares for every fitted model.
    AcrossModels,
    /// At these levels, in percent.
    Noise(Vec<f64>),
    /// Why the model predicts what it does for a row, by LIME and Shapley values.
    OneRow(Subject),
    /// The mean size of LIME's contributions over many rows.
    LimeSummary,
    /// The Shapley values of many rows.
    ShapleySummary,
    /// The learners' scores with their inputs standardised and as they are.
    Standardising,
    /// Five optimisers on one formula, with the same budget.
    Race(RaceSettings),
    /// Predictions and intervals for a table of new rows, and for a typed one.
    Predict(Option<Source>, TypedRow),
}

/// The settings of the first look at a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ExploreSettings {
    /// The distinguishing coefficient of grey correlation.
    pub rho: f64,
}

impl Default for ExploreSettings {
    fn default() -> Self {
        Self { rho: 0.5 }
    }
}

/// The settings of the Gaussian mixture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MixtureSettings {
    /// The shape that a class may take.
    pub covariance: Covariance,
    /// By default, the number with the lowest BIC.
    pub classes: Option<u32>,
    /// Stops one start of EM after this many steps, to watch it converge.
    pub steps: Option<u32>,
    /// Fixes where EM starts.
    pub seed: u32,
}

impl Default for MixtureSettings {
    fn default() -> Self {
        Self { covariance: Covariance::Full, classes: None, steps: None, seed: 1 }
    }
}

/// The settings of the optimisers' race.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RaceSettings {
    /// By default, the formula with the lowest training error.
    pub formula: Option<ModelId>,
    /// How many times each optimiser runs, from 1 to 30.
    pub seeds: u32,
    /// Every optimiser gets the evaluations of this many generations of DE.
    pub generations: u32,
}

impl Default for RaceSettings {
    fn default() -> Self {
        Self { formula: None, seeds: 5, generations: 1000 }
    }
}
