//! Which model a forecast rests on. One that the user chose is never replaced by another.

use crate::document::{Notice, list};
use crate::import::Sheet;
use crate::job::Context;
use crate::study::{Comparison, Study};
use crate::tunnel::{Drive, MODELS, Published, RateModel};
use crate::{Result, error};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// What the project has in the way of a study of the penetration rate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RateStudy {
    None,
    /// A table is open that is or may be one, and its models are not all fitted.
    Unfinished {
        synthetic: bool,
    },
    Fitted(Box<Study>),
}

pub struct ModelInUse {
    pub model: Rc<RateModel>,
    pub name: String,
    /// What the reader must know of it.
    pub notices: Vec<Notice>,
}

pub fn published(name: &str) -> Option<&'static Published> {
    MODELS.iter().find(|model| model.title() == name)
}

impl ModelInUse {
    /// The model of this name. With no name it is the study's, if that can serve, and else the published M6.
    pub fn choose(name: &str, study: &RateStudy, drive: &Sheet, context: &Context) -> Result<Self> {
        if let Some(published) = published(name) {
            return Self::of_published(published);
        }
        match (name, study) {
            ("", RateStudy::None | RateStudy::Unfinished { synthetic: true }) => Self::of_published(&MODELS[5]),
            ("", RateStudy::Fitted(study)) => match Self::objection(study, drive, context)? {
                None => Self::of_study(study, name, context),
                Some(reason) => {
                    let mut fallback = Self::of_published(&MODELS[5])?;
                    fallback
                        .notices
                        .push(Notice::Note(format!("The study of {} is not used: {reason}.", study.source.name)));
                    Ok(fallback)
                }
            },
            (_, RateStudy::Fitted(study)) if study.entry(name).is_some() => Self::of_study(study, name, context),
            (_, RateStudy::Unfinished { .. }) => Err(error!(
                "There is no forecast until the study's models are fitted. Let it finish, or choose a published model."
            )),
            _ => Err(error!(
                "There is no forecast, since the chosen model, {name}, is not in the study any more. Fit it again, or choose another."
            )),
        }
    }

    /// Why a study's recommended model cannot be the automatic one.
    fn objection(study: &Study, drive: &Sheet, context: &Context) -> Result<Option<String>> {
        let lacking: Vec<&String> =
            study.inputs.iter().filter(|input| !Drive::gives(drive, input)).map(|input| &input.name).collect();
        Ok(match () {
            _ if study.source.synthetic => Some("its data are synthetic".into()),
            _ if !Comparison::of(study, context)?.has_skill() => {
                Some("no model of it predicts held-out rows clearly better than the mean does".into())
            }
            _ if !lacking.is_empty() => Some(format!("the drive does not give {}", list(&lacking, 8))),
            _ => None,
        })
    }

    fn of_published(published: &Published) -> Result<Self> {
        let name = published.title();
        let limits = format!(
            "{name} is calibrated on one tunnel and one machine (Queens, New York), and knows nothing of thrust or rotation speed. Its error at another site is unknown, and the band leaves it out. A study of your own log, or measured rates, can supply it."
        );
        Ok(Self { model: Rc::new(RateModel::published(published)?), name, notices: vec![Notice::Warning(limits)] })
    }

    fn of_study(study: &Study, name: &str, context: &Context) -> Result<Self> {
        let comparison = Comparison::of(study, context)?;
        let scored = comparison.chosen(name);
        let model =
            context.remember(&scored.entry.model, || RateModel::of_study(study, &comparison, scored, context))?;
        let folds = &comparison.folds.description;
        let fitted = format!("{} is fitted to {}.", scored.name(), study.source.name);
        let elsewhere = "The band leaves out how another machine or site differs from that log.";
        let mut notices = vec![match scored.entry.candidate.is_formula() {
            true => Notice::Note(format!("{fitted} Its error comes from bootstrap refits. {elsewhere}")),
            false if model.alternatives.is_empty() => Notice::Warning(format!(
                "{fitted} Its error over a whole drive cannot be judged from {folds}, so the band leaves it out and is too narrow. Validate on three or more folds. {elsewhere}"
            )),
            false => Notice::Note(format!("{fitted} Its error comes from the bias of each of {folds}. {elsewhere}")),
        }];
        if study.source.synthetic {
            notices.push(Notice::Warning("This model was fitted to synthetic data. Do not design with it.".into()));
        }
        Ok(Self { model, name: scored.name().into(), notices })
    }
}
