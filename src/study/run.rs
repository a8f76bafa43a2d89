//! Plans a study, and runs it model by model on any runner.

use super::candidates::candidates;
use super::fit::SplitResult;
use super::folds::Folds;
use super::tuning::{LARGE_ROWS, SMALL_ROWS};
use super::{Candidate, Collect, Dataset, FitSplits, Method, Preset, Settings, Tuning, Variable};
use crate::document::{Notice, count};
use crate::import::Source;
use crate::job::{Asset, Context, Job, Lane, Runner};
use crate::learn::stack::Stacked;
use crate::learn::{GAM_INPUTS, Learner, Model, SVR_ROWS};
use crate::{Result, error};
use futures::{StreamExt, future::try_join_all, stream};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// One fitted and validated model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub candidate: Candidate,
    /// One for each split.
    pub results: Asset<Vec<SplitResult>>,
    /// Fitted on all rows. For the stack, its combiner.
    pub model: Asset<Model>,
    /// Fitted on each split of the ranking's first repeat.
    pub fold_models: Asset<Vec<Model>>,
}

/// A model that could not be fitted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub name: String,
    pub cause: String,
}

impl Failure {
    pub fn notice(&self) -> Notice {
        Notice::Warning(format!("{} could not be fitted. {}", self.name, self.cause))
    }
}

/// A study's results, whole or so far. It holds handles only, so the page can keep it and pass it on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study {
    /// What it was run on and with.
    pub source: Source,
    pub asked: Settings,
    /// The settings as they took effect.
    pub settings: Settings,
    /// The version of Rockbench that fitted it.
    pub version: String,
    pub data: Asset<Dataset>,
    pub folds: Asset<Folds>,
    pub preset: Preset,
    pub inputs: Vec<Variable>,
    pub target: Variable,
    pub rows: usize,
    pub splits: usize,
    pub entries: Vec<Entry>,
    /// The models that are still to be fitted.
    pub waiting: Vec<Candidate>,
    #[serde(default)]
    pub failures: Vec<Failure>,
    pub notices: Vec<Notice>,
}

#[derive(Serialize, Deserialize)]
pub struct PlanStudy {
    pub source: Source,
    pub settings: Settings,
}

impl Job for PlanStudy {
    type Output = Study;

    fn lane(&self) -> Lane {
        Lane::Files
    }

    fn run(self, context: &Context) -> Result<Study> {
        let data = Dataset::load(&self.source, context)?;
        let mut settings = self.settings.effective()?;
        settings.interval_mm = data.interval_mm.or(settings.interval_mm);
        let (rows, mut notices) = (data.rows(), Vec::new());
        if settings.tuning == Tuning::Automatic && rows > SMALL_ROWS {
            let what = if rows > LARGE_ROWS {
                "no learner is tuned, and the stack uses 3 inner folds"
            } else {
                "only SVR is tuned"
            };
            notices.push(Notice::Note(format!(
                "With {}, {what}, to save time. Study settings can ask for more.",
                count(rows, "row")
            )));
        }
        if data.inputs.len() > GAM_INPUTS && !settings.left_out.contains(&super::Family::Gam) {
            settings.left_out.push(super::Family::Gam);
            notices.push(Notice::Note(format!("The GAM is left out, since it takes at most {GAM_INPUTS} inputs.")));
        }
        if rows > SVR_ROWS {
            notices.push(Notice::Note(format!(
                "SVR's work grows with the square of the rows, so each fit uses a random {} and leaves out the rest.",
                count(SVR_ROWS, "row")
            )));
        }
        if let Some(labels) = data.specimens.as_ref().filter(|labels| labels.names.len() < 3) {
            let specimens = count(labels.names.len(), "specimen");
            notices.push(Notice::Warning(format!("The rows come from only {specimens}, too few to hold any out. The scores do not show how a model does on another specimen.")));
        }
        let folds = Folds::new(&data, &settings)?;
        let (waiting, failures) = candidates(&data, &settings)?;
        Ok(Study {
            version: crate::VERSION.into(),
            splits: folds.splits.len(),
            folds: context.store(&folds)?,
            waiting,
            failures,
            data: context.store(&*data)?,
            preset: data.preset,
            inputs: data.inputs.clone(),
            target: data.target.clone(),
            entries: Vec::new(),
            source: self.source,
            asked: self.settings,
            settings,
            rows,
            notices,
        })
    }
}

/// Fits the models that are waiting, and calls `on_model` after each. A model that fails is listed, and stops no other.
pub async fn run(runner: &impl Runner, mut study: Study, mut on_model: impl FnMut(&Study)) -> Result<Study> {
    let (stacks, singles): (Vec<_>, Vec<_>) =
        study.waiting.iter().cloned().partition(|candidate| candidate.method == Method::Stack);
    for candidates in [singles, stacks] {
        let plan = study.clone();
        // Enough at once to keep every worker busy, and few enough that they finish in order.
        let mut fits = stream::iter(candidates)
            .map(|candidate| async { (fit_one(runner, &plan, candidate.clone()).await, candidate) })
            .buffered(6);
        while let Some((entry, candidate)) = fits.next().await {
            match entry {
                Ok(entry) => study.entries.push(entry),
                Err(error @ crate::Error::Interrupted(_)) => return Err(error),
                Err(error) => study.failures.push(Failure { name: candidate.name.clone(), cause: error.to_string() }),
            }
            study.waiting.retain(|waiting| *waiting != candidate);
            on_model(&study);
        }
    }
    Ok(study)
}

async fn fit_one(runner: &impl Runner, plan: &Study, candidate: Candidate) -> Result<Entry> {
    let bases = if candidate.method == Method::Stack {
        plan.bases()?.iter().map(|base| base.results.clone()).collect()
    } else {
        Vec::new()
    };
    // Quick fits go several to a job, since each job costs a round trip to the page.
    let together = match candidate.learner() {
        Some(Learner::Mean | Learner::Equation(_) | Learner::Linear) => 12,
        Some(Learner::Formula(_)) if plan.rows <= SMALL_ROWS => 3,
        _ => 1,
    };
    let splits: Vec<usize> = (0..plan.splits).collect();
    let job = |splits: &[usize]| FitSplits {
        data: plan.data.clone(),
        folds: plan.folds.clone(),
        settings: plan.settings.clone(),
        method: candidate.method.clone(),
        splits: splits.to_vec(),
        bases: bases.clone(),
    };
    let batches = try_join_all(splits.chunks(together).map(|splits| runner.run(job(splits)))).await?;
    runner.run(Collect { candidate, batches }).await
}

impl Study {
    pub fn entry(&self, name: &str) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.candidate.name == name)
    }

    pub fn bases(&self) -> Result<Vec<&Entry>> {
        let base = |family: &super::Family| {
            self.entry(family.name()).ok_or_else(|| error!("Its base learner {} is missing.", family.name()))
        };
        super::Family::BASES.iter().map(base).collect()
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
