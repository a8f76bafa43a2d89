//! Plans a study, and runs it model by model on any runner.

use super::candidates::{Candidate, Failure, Method, candidates};
use super::dataset::Dataset;
use super::fit::{Collect, FitSplits};
use super::fitted::{Entry, Study};
use super::folds::Folds;
use super::model_id::Family;
use super::settings::Settings;
use crate::VERSION;
use crate::intake::Source;
use crate::job::{Context, Job, Lane, Runner};
use base::text::count;
use base::{ErrorKind, Notice, NoticeKind, Result};
use futures::{StreamExt, future::try_join_all, stream};
use learn::Learner;
use learn::gam::GAM_INPUTS;
use learn::svr::SVR_ROWS;
use learn::tuning::{LARGE_ROWS, SMALL_ROWS, Tuning};
use serde::{Deserialize, Serialize};
use std::cell::Cell;

/// The job that reads the table, draws the folds and lists the models. It fits none.
#[derive(Serialize, Deserialize)]
pub struct PlanStudy {
    /// The table to learn from.
    pub source: Source,
    /// As the user gave them.
    pub settings: Settings,
}

/// Leaves out the GAM if the table has too many inputs. Returns notices of that and of the table's other limits.
fn suit_to_table(settings: &mut Settings, data: &Dataset) -> Vec<Notice> {
    let rows = data.rows();
    let mut notices = Vec::new();
    if settings.tuning == Tuning::Automatic && rows > SMALL_ROWS {
        let what = if rows > LARGE_ROWS {
            "no learner is tuned, and the stack uses 3 inner folds"
        } else {
            "only SVR is tuned"
        };
        let text = format!("With {}, {what}, to save time. Study settings can ask for more.", count(rows, "row"));
        notices.push(Notice::note(NoticeKind::Basis, text));
    }
    if data.inputs.len() > GAM_INPUTS && !settings.left_out.contains(&Family::Gam) {
        settings.left_out.push(Family::Gam);
        let text = format!("The GAM is left out, since it takes at most {GAM_INPUTS} inputs.");
        notices.push(Notice::note(NoticeKind::LeftOut, text));
    }
    if rows > SVR_ROWS {
        let text = format!(
            "SVR's work grows with the square of the rows, so each fit uses a random {} and leaves out the rest.",
            count(SVR_ROWS, "row")
        );
        notices.push(Notice::note(NoticeKind::LeftOut, text));
    }
    if let Some(labels) = data.specimens.as_ref().filter(|labels| labels.names.len() < 3) {
        let specimens = count(labels.names.len(), "specimen");
        let text = format!(
            "The rows come from only {specimens}, too few to hold any out. The scores do not show how a model \
             does on another specimen."
        );
        notices.push(Notice::warning(NoticeKind::Doubtful, text));
    }
    notices
}

impl Job for PlanStudy {
    const NAME: &str = "PlanStudy";
    type Output = Study;

    fn lane(&self) -> Lane {
        Lane::Files
    }

    fn run(self, context: &Context) -> Result<Study> {
        let data = Dataset::load(&self.source, context)?;
        let mut settings = self.settings.effective()?;
        settings.interval_mm = data.interval_mm.or(settings.interval_mm);
        let notices = suit_to_table(&mut settings, &data);
        let folds = Folds::new(&data, &settings)?;
        let (waiting, failures) = candidates(&data, &settings)?;
        Ok(Study {
            version: VERSION.into(),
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
            rows: data.rows(),
            notices,
        })
    }
}

/// Fits the models that are waiting, and calls `on_model` after each. A model that fails is listed, and stops no other.
pub async fn run(runner: &impl Runner, study: Study, on_model: impl FnMut(&Study)) -> Result<Study> {
    run_with_progress(runner, study, on_model, &|_| {}).await
}

/// The same, which also tells `progress` the share of all its fits that is done, as each one ends.
pub async fn run_with_progress(
    runner: &impl Runner,
    mut study: Study,
    mut on_model: impl FnMut(&Study),
    progress: &dyn Fn(f64),
) -> Result<Study> {
    let all_fits = (study.entries.len() + study.waiting.len()) * study.splits;
    let done = Cell::new(study.entries.len() * study.splits);
    let count_fits = |fits: usize| {
        done.set(done.get() + fits);
        progress(done.get() as f64 / all_fits as f64);
    };
    let (stacks, singles): (Vec<_>, Vec<_>) =
        study.waiting.iter().cloned().partition(|candidate| candidate.method == Method::Stack);
    for candidates in [singles, stacks] {
        let plan = study.clone();
        // Enough at once to keep every worker busy, and few enough that they finish in order.
        let mut fits = stream::iter(candidates)
            .map(|candidate| async { (fit_one(runner, &plan, candidate.clone(), &count_fits).await, candidate) })
            .buffered(6);
        while let Some((entry, candidate)) = fits.next().await {
            match entry {
                Ok(entry) => study.entries.push(entry),
                Err(error) if error.kind == ErrorKind::Interrupted => return Err(error),
                Err(error) => study.failures.push(Failure { id: candidate.id.clone(), cause: error.to_string() }),
            }
            study.waiting.retain(|waiting| *waiting != candidate);
            on_model(&study);
        }
    }
    Ok(study)
}

/// One model, fitted on every split. `count_fits` is told how many fits have just ended.
async fn fit_one(
    runner: &impl Runner,
    plan: &Study,
    candidate: Candidate,
    count_fits: &dyn Fn(usize),
) -> Result<Entry> {
    let bases = if candidate.method == Method::Stack {
        plan.bases()?.iter().map(|base| base.results.clone()).collect()
    } else {
        Vec::new()
    };
    // Quick fits go several to a job, since each job costs a round trip to the page.
    let together = match candidate.learner() {
        Some(Learner::Mean | Learner::Fixed(_) | Learner::Linear) => 12,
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
    let fit = async |splits: &[usize]| runner.run(job(splits)).await.inspect(|_| count_fits(splits.len()));
    let batches = try_join_all(splits.chunks(together).map(|splits| fit(splits))).await?;
    runner.run(Collect { candidate, batches }).await
}
