//! The saved forms of the learners' settings, and of what validating them gave.

use super::form::{Saveable, saved_enum, saved_struct};
use base::{Result, ensure, packed};
use learn::Learner;
use learn::folds::Split;
use learn::formula::{self, Effort, Formula, Limit};
use learn::mlp::MlpSettings;
use learn::stack::Combiner;
use learn::svr::SvrSettings;
use learn::tree::{BoostSettings, ForestSettings};
use learn::tuning::{Trial, Tuning};
use learn::validate::SplitResult;
use serde::{Deserialize, Serialize};

/// A formula as text, in which the inputs are `input_1` and so on, and the parameters `p1` and so on.
#[derive(Serialize, Deserialize)]
pub struct SavedFormula {
    text: String,
    /// What the parameters are called.
    parameters: Vec<String>,
}

impl Saveable for Formula {
    type Form = SavedFormula;

    fn to_form(&self) -> Self::Form {
        SavedFormula { text: self.to_portable(), parameters: self.parameters.clone() }
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        Self::from_portable(&form.text, form.parameters)
    }
}

saved_struct! {
    Limit as SavedLimit {
        name: String,
        start: Option<f64>,
        low: Option<f64>,
        high: Option<f64>,
    }
}

saved_struct! {
    Effort as SavedEffort {
        scouts: usize,
        polishes: usize,
        generations: usize,
        #[serde(default)]
        hops: usize,
    }
}

saved_struct! {
    formula::Settings as SavedFormulaSettings {
        formula: Formula,
        limits: Vec<Limit>,
        effort: Effort,
    }
}

saved_struct! {
    ForestSettings as SavedForestSettings {
        trees: usize,
        depth: usize,
        leaf_rows: usize,
        input_share: f64,
        bootstrap: bool,
    }
}

saved_struct! {
    BoostSettings as SavedBoostSettings {
        trees: usize,
        learning_rate: f64,
        depth: usize,
        leaves: Option<usize>,
        leaf_rows: Option<usize>,
        bin_rows: usize,
        l1: f64,
        l2: f64,
        least_gain: f64,
        goss: bool,
    }
}

saved_struct! {
    SvrSettings as SavedSvrSettings {
        c: f64,
        epsilon: f64,
        gamma: f64,
    }
}

saved_struct! {
    MlpSettings as SavedMlpSettings {
        hidden: usize,
        epochs: usize,
        l2: f64,
        learning_rate: f64,
        stop_early: bool,
    }
}

saved_enum! {
    Learner as SavedLearner {
        Mean,
        Linear,
        Fixed(formula: Formula),
        Formula(settings: formula::Settings),
        Forest(settings: ForestSettings),
        Boost(settings: BoostSettings),
        Svr(settings: SvrSettings),
        Mlp(settings: MlpSettings),
        Gam,
    }
}

saved_enum! { Combiner as SavedCombiner { Weights, Booster } }

saved_enum! { Tuning as SavedTuning { Automatic, Off, Grid, Tpe } }

saved_struct! {
    Trial as SavedTrial {
        settings: String,
        rmse: f64,
        chosen: bool,
    }
}

saved_struct! {
    SplitResult as SavedSplitResult {
        #[serde(with = "base::packed")]
        predicted: Vec<f64>,
        #[serde(with = "base::packed")]
        out_of_fold: Vec<f64>,
        trials: Vec<Trial>,
        tuned: Option<Learner>,
        weights: Vec<f64>,
        parameters: usize,
    }
}

/// The rows that a split holds out. It trains on the others.
#[derive(Serialize, Deserialize)]
pub struct SavedSplit {
    rows: usize,
    #[serde(with = "packed")]
    test: Vec<u32>,
}

impl Saveable for Split {
    type Form = SavedSplit;

    fn to_form(&self) -> Self::Form {
        SavedSplit { rows: self.train.len() + self.test.len(), test: self.test.iter().map(|&row| row as u32).collect() }
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        let test: Vec<usize> = form.test.into_iter().map(|row| row as usize).collect();
        ensure!(test.iter().all(|&row| row < form.rows), Unreadable, "A saved fold has rows that its table lacks.");
        Ok(Self::holding_out(test, form.rows))
    }
}
