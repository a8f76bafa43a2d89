//! What the user can choose about a study.

use super::model_id::{Family, ModelId};
use base::{Result, ensure};
use learn::formula::Limit;
use learn::stack::Combiner;
use learn::tuning::Tuning;
use serde::{Deserialize, Serialize};

/// How rows are held out to score the models.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Validation {
    /// By specimen or by chainage where the table has one, else shuffled.
    Automatic,
    /// 80/20, stratified by the target.
    Holdout,
    /// Folds drawn at random. A specimen's rows still stay together, given three specimens or more.
    Shuffled,
    /// Folds that each hold out whole specimens.
    Groups,
    /// Folds that each hold out one stretch of chainage.
    Blocks,
}

/// A formula of the user's own, whose parameters the study fits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TypedFormula {
    /// Its number, which no other formula of the study has or had.
    pub number: u32,
    /// As it was typed, in the names of the table's columns.
    pub text: String,
    /// The bounds that the user has put on its parameters.
    pub limits: Vec<Limit>,
}

impl TypedFormula {
    /// The model that it becomes.
    pub fn id(&self) -> ModelId {
        ModelId::formula(self.number)
    }
}

/// Everything but the table that decides a study's results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// Fixes the folds and every other random draw.
    pub seed: u32,
    /// How rows are held out.
    pub validation: Validation,
    /// How many parts the rows are divided into, from 2 to 20.
    pub folds: u32,
    /// Of shuffled folds and of the holdout.
    pub repeats: u32,
    /// How widely the learners' own settings are searched.
    pub tuning: Tuning,
    /// By default, whichever does better on the inner folds.
    pub combiner: Option<Combiner>,
    /// The JRC paper's Table 4 and its split. It overrides validation, folds, repeats, tuning and the combiner.
    pub paper: bool,
    /// Whether learners see their inputs as z-scores.
    pub standardise: bool,
    /// Whether leaf-wise boosting samples rows by their gradient (gradient-based one-side sampling).
    pub goss: bool,
    /// The learners that are switched off. Those that the stack needs are fitted all the same.
    pub left_out: Vec<Family>,
    /// The user's own, which are ranked beside the other models.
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
    /// With the paper's choices in place where they are asked for, and then checked.
    pub(super) fn effective(&self) -> Result<Self> {
        let settings = if self.paper { self.with_paper_choices() } else { self.clone() };
        ensure!((2..=20).contains(&settings.folds), Invalid, "The number of folds must lie between 2 and 20.");
        ensure!((1..=20).contains(&settings.repeats), Invalid, "The number of repeats must lie between 1 and 20.");
        ensure!(!settings.has_impossible_interval(), Invalid, "The sampling interval must be above 0.");
        Ok(settings)
    }

    /// Whether a sampling interval is given that no table can have.
    pub fn has_impossible_interval(&self) -> bool {
        self.interval_mm.is_some_and(|interval| interval <= 0.0)
    }

    /// The paper's choices in place of all those that the page hides beside them.
    fn with_paper_choices(&self) -> Self {
        Self {
            validation: Validation::Holdout,
            folds: Self::default().folds,
            repeats: 1,
            tuning: Tuning::Off,
            combiner: Some(Combiner::Booster),
            ..self.clone()
        }
    }
}
