//! Which model a forecast rests on. One that the user chose is never replaced by another.

use super::columns::DriveTable;
use super::settings::ModelChoice;
use crate::features::study::{self, Comparison, Dataset, ModelId, Scored, Study};
use crate::intake::{Role, Variable, published_inputs};
use crate::job::Context;
use base::random::{Seed, bootstrap};
use base::stats::pick;
use base::text::list;
use base::{Error, Notice, NoticeKind, Result, error};
use learn::metrics::Pairs;
use learn::validate::Rows;
use learn::{Learner, Model, Predict};
use rock::tunnel::{MODELS, PREFERRED, Published, RateModel};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// A study that is, or may be, of the penetration rate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RateStudy {
    /// Its models are not all fitted.
    Unfinished {
        /// What the user calls it.
        title: String,
        /// Its table is generated.
        synthetic: bool,
    },
    /// It is of the rate, and finished.
    Fitted(Box<Study>),
}

/// Whether a study has a model of the penetration rate.
pub fn is_of_the_rate(study: &Study) -> bool {
    study.target.role == Role::Rop && !study.entries.is_empty()
}

impl RateStudy {
    /// `None` for a study that is known to be of something else.
    pub fn of(work: &study::Work) -> Option<Self> {
        let source = work.source.as_ref()?;
        let is_of_something_else = |study: &Study| study.source == *source && study.target.role != Role::Rop;
        match work.current() {
            Some(study) => is_of_the_rate(study).then(|| Self::Fitted(Box::new(study.clone()))),
            None if work.fitted.as_ref().is_some_and(is_of_something_else) => None,
            None => Some(Self::Unfinished { title: work.title(), synthetic: source.synthetic }),
        }
    }
}

/// The model that a forecast rests on.
pub struct ModelInUse {
    /// Gives the rate, and what is known of its error.
    pub model: Rc<RateModel>,
    /// What the drive must give for each section, in the model's order.
    pub inputs: Vec<Variable>,
    /// As the page and the report call it.
    pub name: String,
    /// Its formula, if it has the paper's coefficients.
    pub published: Option<&'static Published>,
    /// What the reader must know of it.
    pub notices: Vec<Notice>,
}

/// The refusal while a study is still being fitted.
fn unfinished(title: &str) -> Error {
    error!(
        Missing,
        "There is no forecast until the study's models are fitted. Let the study {title} finish, or choose another model."
    )
}

/// A formula fitted again to bootstrap samples of its log.
fn refits(learner: &Learner, best: &Model, data: &Dataset, seed: Seed) -> Result<Vec<Rc<dyn Predict>>> {
    // Copies of a row add no evidence, and would narrow the error.
    let originals = data.originals();
    let refit = |index: usize| -> Result<Rc<dyn Predict>> {
        let sample = pick(&originals, &bootstrap(originals.len(), &mut seed.child(index).rng()));
        let rows = Rows::of(data.x(), &data.y, &sample);
        Ok(match (learner, best) {
            (Learner::Formula(settings), Model::Formula(fitted, _)) => {
                Rc::new(settings.refit(fitted, rows.x.view(), &rows.y)?)
            }
            _ => Rc::new(learner.fit(rows.x.view(), &rows.y, true, seed)?),
        })
    };
    (0..(1_000_000 / data.rows()).clamp(20, 400)).map(refit).collect()
}

/// One of a study's models, with what the study shows of its error.
pub fn rate_model(study: &Study, comparison: &Comparison, scored: &Scored, context: &Context) -> Result<RateModel> {
    let data = &comparison.data;
    let best = study.model(&scored.entry, context)?;
    let folds: Vec<Pairs> =
        comparison.folds.ranking.clone().map(|split| comparison.pooled(scored, split..split + 1)).collect();
    let chainages_m: Vec<f64> =
        data.originals().into_iter().filter_map(|row| data.chainage_m.get(row).copied()).collect();
    match scored.entry.candidate.learner().filter(|learner| learner.is_formula()) {
        Some(learner) => {
            let refits = refits(learner, &best.top, data, Seed::from(study.settings.seed).child(2))?;
            Ok(RateModel::with_refits(best, refits, &scored.training, &folds, &chainages_m))
        }
        None => Ok(RateModel::with_fold_biases(best, &folds, &chainages_m)),
    }
}

impl ModelInUse {
    /// The model that was asked for. `studies` are those that it may come from, the newest first.
    pub fn choose(choice: &ModelChoice, studies: &[RateStudy], drive: &DriveTable, context: &Context) -> Result<Self> {
        match (choice, studies) {
            (ModelChoice::Automatic, _) => Self::automatic(studies, drive, context),
            (ModelChoice::Published(id), _) => {
                let published = MODELS.iter().find(|model| model.id == id);
                let missing = || error!(Missing, "There is no published model {id}. Choose another.");
                Self::of_published(published.ok_or_else(missing)?)
            }
            (ModelChoice::OfStudy(_, id), [RateStudy::Fitted(study)]) if study.entry(id).is_some() => {
                Self::of_study(study, Some(id), context)
            }
            (ModelChoice::OfStudy(..), [RateStudy::Unfinished { title, .. }]) => Err(unfinished(title)),
            (ModelChoice::OfStudy(_, id), []) => Err(error!(
                Missing,
                "There is no forecast, since the study of the chosen model, {}, is gone. Choose a model again.",
                id.name()
            )),
            (ModelChoice::OfStudy(_, id), _) => Err(error!(
                Missing,
                "There is no forecast, since the chosen model, {}, is not in the study any more. Fit it \
                 again, or choose another.",
                id.name()
            )),
        }
    }

    /// The recommended model of the first study that can serve, and else the published one.
    fn automatic(studies: &[RateStudy], drive: &DriveTable, context: &Context) -> Result<Self> {
        let mut passed_over = Vec::new();
        for study in studies {
            match study {
                RateStudy::Unfinished { synthetic: true, .. } => {}
                RateStudy::Unfinished { title, .. } => return Err(unfinished(title)),
                RateStudy::Fitted(study) => match Self::objection(study, drive, context)? {
                    None => return Ok(Self::of_study(study, None, context)?.noting(passed_over)),
                    Some(reason) => passed_over.push(Notice::note(
                        NoticeKind::LeftOut,
                        format!("The study of {} is not used: {reason}.", study.source.name),
                    )),
                },
            }
        }
        Ok(Self::of_published(PREFERRED)?.noting(passed_over))
    }

    fn noting(mut self, notices: Vec<Notice>) -> Self {
        self.notices.extend(notices);
        self
    }

    /// Why a study's recommended model cannot be the automatic one.
    fn objection(study: &Study, drive: &DriveTable, context: &Context) -> Result<Option<String>> {
        let lacking: Vec<&String> =
            study.inputs.iter().filter(|input| !drive.gives(input)).map(|input| &input.name).collect();
        if study.source.synthetic {
            return Ok(Some("its data are synthetic".into()));
        }
        if !Comparison::of(study, context)?.has_skill() {
            return Ok(Some("no model of it predicts held-out rows clearly better than the mean does".into()));
        }
        Ok((!lacking.is_empty()).then(|| format!("the drive does not give {}", list(&lacking, 8))))
    }

    /// A formula with the paper's coefficients, and a warning of its narrow calibration.
    fn of_published(published: &'static Published) -> Result<Self> {
        let name = published.title();
        let limits = format!(
            "{name} is calibrated on one tunnel and one machine (Queens, New York), and knows \
             nothing of thrust or rotation speed. Its error at another site is unknown, and the band \
             leaves it out. A study of your own log, or measured rates, can supply it."
        );
        Ok(Self {
            model: Rc::new(RateModel::published(published)?),
            inputs: published_inputs(),
            name,
            published: Some(published),
            notices: vec![Notice::warning(NoticeKind::Doubtful, limits)],
        })
    }

    /// The study's model with this id, or else its recommended one.
    fn of_study(study: &Study, id: Option<&ModelId>, context: &Context) -> Result<Self> {
        let comparison = Comparison::of(study, context)?;
        let scored = comparison.chosen(id);
        let model = context.remember(&scored.entry.model, || rate_model(study, &comparison, scored, context))?;
        let folds = &comparison.folds.description;
        let fitted = format!("{} is fitted to {}.", scored.name(), study.source.name);
        let elsewhere = "The band leaves out how another machine or site differs from that log.";
        let basis = if scored.entry.candidate.is_formula() {
            Notice::note(NoticeKind::Basis, format!("{fitted} Its error comes from bootstrap refits. {elsewhere}"))
        } else if model.alternatives.is_empty() {
            let doubt = format!(
                "{fitted} Its error over a whole drive cannot be judged from {folds}, so the band leaves \
                 it out and is too narrow. Validate on three or more folds. {elsewhere}"
            );
            Notice::warning(NoticeKind::Doubtful, doubt)
        } else {
            let note = format!("{fitted} Its error comes from the bias of each of {folds}. {elsewhere}");
            Notice::note(NoticeKind::Basis, note)
        };
        let mut notices = vec![basis];
        if study.source.synthetic {
            notices.push(Notice::warning(
                NoticeKind::Synthetic,
                "This model was fitted to synthetic data. Do not design with it.",
            ));
        }
        Ok(Self { model, inputs: study.inputs.clone(), name: scored.name(), published: None, notices })
    }
}
