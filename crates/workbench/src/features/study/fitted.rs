//! A study's results: handles to its rows, its folds and its models.

use super::candidates::{Candidate, Failure, Method};
use super::columns::Preset;
use super::dataset::Dataset;
use super::folds::Folds;
use super::model_id::{Family, ModelId};
use super::settings::Settings;
use crate::intake::{Source, Variable};
use crate::job::{Asset, Context};
use base::{Notice, Result, error};
use learn::Model;
use learn::stack::Stacked;
use learn::validate::SplitResult;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// One fitted and validated model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Which model it is, and how it was fitted.
    pub candidate: Candidate,
    /// One for each split.
    pub results: Asset<Vec<SplitResult>>,
    /// Fitted on all rows. For the stack, its combiner.
    pub model: Asset<Model>,
    /// Fitted on each split of the ranking's first repeat.
    pub fold_models: Asset<Vec<Model>>,
}

/// A study's results, whole or so far. It holds handles only, so the page can keep it and pass it on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    /// The table that it was run on.
    pub source: Source,
    /// The settings as the user gave them.
    pub asked: Settings,
    /// The settings as they took effect.
    pub settings: Settings,
    /// The version of Rockbench that fitted it.
    pub version: String,
    /// The complete rows that the models learn from.
    pub data: Asset<Dataset>,
    /// The splits that all its models share.
    pub folds: Asset<Folds>,
    /// Which paper's models it includes.
    pub preset: Preset,
    /// What the models predict from, in the order in which they take it.
    pub inputs: Vec<Variable>,
    /// What they predict.
    pub target: Variable,
    /// How many rows of the table are used.
    pub rows: usize,
    /// How many times each model is fitted, counting the fit on all rows.
    pub splits: usize,
    /// The models that are fitted, in the order in which they finished.
    pub entries: Vec<Entry>,
    /// The models that are still to be fitted.
    pub waiting: Vec<Candidate>,
    /// The models that could not be fitted, each with its cause.
    pub failures: Vec<Failure>,
    /// What the size of the table, or too few specimens, meant for the plan.
    pub notices: Vec<Notice>,
}

impl Study {
    /// Whether it was run on this table and with these settings, and so still counts.
    pub fn answers(&self, source: &Source, settings: &Settings) -> bool {
        self.source == *source && self.asked == *settings
    }

    /// The model with this id, if it has been fitted.
    pub fn entry(&self, id: &ModelId) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.candidate.id == *id)
    }

    /// The stack's base learners, in the order of [`Family::BASES`]. Fails if one is not fitted.
    pub fn bases(&self) -> Result<Vec<&Entry>> {
        let base = |family: &Family| {
            self.entry(&family.id()).ok_or_else(|| error!(Missing, "Its base learner {} is missing.", family.name()))
        };
        Family::BASES.iter().map(base).collect()
    }

    fn stacked(&self, entry: &Entry, model_of: &dyn Fn(&Entry) -> Result<Model>) -> Result<Stacked> {
        let bases = if entry.candidate.method == Method::Stack { self.bases()? } else { Vec::new() };
        Ok(Stacked { top: model_of(entry)?, bases: bases.into_iter().map(model_of).collect::<Result<_>>()? })
    }

    /// The model fitted on all rows.
    pub fn model(&self, entry: &Entry, context: &Context) -> Result<Rc<Stacked>> {
        context.remember(&entry.model, || self.stacked(entry, &|entry| context.read(&entry.model)))
    }

    /// The model that did not see the rows of one fold of the ranking's first repeat.
    pub fn fold_model(&self, entry: &Entry, fold: usize, context: &Context) -> Result<Stacked> {
        self.stacked(entry, &|entry| Ok(context.load(&entry.fold_models)?[fold].clone()))
    }
}
