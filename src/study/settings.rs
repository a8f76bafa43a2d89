//! What the user can choose about a study.

use super::Family;
use crate::learn::formula::Limit;
use crate::learn::stack::Combiner;
use crate::{Result, ensure};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Validation {
    /// By specimen or by chainage where the table has one, else shuffled.
    Automatic,
    /// 80/20, stratified by the target.
    Holdout,
    Shuffled,
    Groups,
    Blocks,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tuning {
    /// A short grid, and less of it on larger tables.
    Automatic,
    Off,
    Grid,
    Tpe,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TypedFormula {
    pub text: String,
    pub limits: Vec<Limit>,
}

impl TypedFormula {
    /// The name of the model that the formula at this place in the list becomes.
    pub fn name(index: usize) -> String {
        format!("Formula {}", index + 1)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub seed: u32,
    pub validation: Validation,
    pub folds: u32,
    /// Of shuffled folds and of the holdout.
    pub repeats: u32,
    pub tuning: Tuning,
    /// By default, whichever does better on the inner folds.
    pub combiner: Option<Combiner>,
    /// The JRC paper's Table 4 and its split. It overrides validation, tuning and the combiner.
    pub paper: bool,
    pub standardise: bool,
    pub goss: bool,
    pub left_out: Vec<Family>,
    pub formulas: Vec<TypedFormula>,
    /// The sampling interval of a JRC table that does not give it.
    pub interval_mm: Option<f64>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: 1,
            validation: Validation::Automatic,
            folds: 5,
            repeats: 1,
            tuning: Tuning::Automatic,
            combiner: None,
            paper: false,
            standardise: true,
            goss: false,
            left_out: Vec::new(),
            formulas: Vec::new(),
            interval_mm: None,
        }
    }
}

impl Settings {
    /// Checked, and with the paper's choices in place where they are asked for.
    pub(super) fn effective(&self) -> Result<Self> {
        ensure!((2..=20).contains(&self.folds), "The number of folds must lie between 2 and 20.");
        ensure!((1..=20).contains(&self.repeats), "The number of repeats must lie between 1 and 20.");
        ensure!(self.interval_mm.is_none_or(|interval| interval > 0.0), "The sampling interval must be above 0.");
        Ok(match self.paper {
            true => Self {
                validation: Validation::Holdout,
                repeats: 1,
                tuning: Tuning::Off,
                combiner: Some(Combiner::Booster),
                ..self.clone()
            },
            false => self.clone(),
        })
    }
}
