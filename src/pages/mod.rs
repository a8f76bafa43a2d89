//! What each page shows. A [`Part`] holds all that one block of results depends on, and runs to give a document.

mod divide;
pub mod forecast;
mod forecast_model;
mod hand_over;
mod profile_detail;
pub mod profiles;
pub mod strength;
pub mod study;
pub mod surface;

pub use divide::{JoinPart, ShareOfPart};
pub use forecast_model::RateStudy;
pub use hand_over::{HandOver, LabelsFromTests, ReadCells};

use crate::Result;
use crate::document::Document;
use crate::import::Source;
use crate::job::{Context, Job, Lane};
use crate::study::Study;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    Profiles(profiles::Input, Option<study::Chosen>),
    OneProfile(profiles::Input, profiles::Detail),
    Surface(surface::Scan),
    Sections(surface::Input),
    Strength(strength::Input),
    Explore(Source, study::ExploreSettings),
    /// The open profiles come with the sampling interval that the user has given for the table.
    Mixture(Source, study::MixtureSettings, Option<(profiles::Input, Option<f64>)>, study::TypedRow),
    Study(study::Chosen, study::View),
    Forecast(forecast::Input),
    Sliders([f64; 5], Option<Study>),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Shown {
    pub document: Document,
    /// What the user can pick among in this part, such as the profiles.
    pub choices: Vec<String>,
}

impl From<Document> for Shown {
    fn from(document: Document) -> Self {
        Self { document, choices: Vec::new() }
    }
}

impl Part {
    /// A view of a study, with only as much as it depends on, so that it is not calculated again for the rest.
    pub fn of_study(study: &Study, model: &str, view: study::View) -> Self {
        use study::View::*;
        let of_all = matches!(view, Ranking | AllMetrics | Formulas | Data | AcrossModels | Standardising | Race(_));
        let mut chosen =
            study::Chosen { study: study.clone(), model: if of_all { String::new() } else { model.into() } };
        if view == Formulas {
            chosen.study.entries.retain(|entry| entry.candidate.is_formula() && entry.candidate.is_fitted());
            (chosen.study.waiting, chosen.study.failures, chosen.study.notices) = Default::default();
        }
        Self::Study(chosen, view)
    }
}

impl Job for Part {
    type Output = Shown;

    fn lane(&self) -> Lane {
        if matches!(self, Self::Study(..) | Self::Sliders(..)) { Lane::Any } else { Lane::Files }
    }

    fn run(self, context: &Context) -> Result<Shown> {
        match &self {
            Self::Profiles(input, model) => profiles::show(input, model.as_ref(), context).map(Shown::from),
            Self::OneProfile(input, detail) => profile_detail::show(input, detail, context),
            Self::Surface(scan) => surface::show(scan, context).map(Shown::from),
            Self::Sections(input) => surface::show_sections(input, context).map(Shown::from),
            Self::Strength(input) => strength::show(input, context).map(Shown::from),
            Self::Explore(source, settings) => study::explore::show(source, settings, context).map(Shown::from),
            Self::Mixture(source, settings, profiles, row) => {
                study::classes::show(source, settings, profiles.as_ref(), row, context).map(Shown::from)
            }
            Self::Study(chosen, view) => study::show(chosen, view, context).map(Shown::from),
            Self::Forecast(input) => forecast::show(input, context).map(Shown::from),
            Self::Sliders(rock, study) => forecast::sliders(*rock, study.as_ref(), context).map(Shown::from),
        }
    }
}

/// Says so if any of the sources is generated.
fn mark_synthetic<'a>(document: &mut Document, sources: impl IntoIterator<Item = &'a Source>) {
    if let Some(source) = sources.into_iter().find(|source| source.synthetic) {
        document.warn(format!(
            "{}: these data are synthetic. They show the method and prove nothing about rock.",
            source.name
        ));
    }
}

fn yes_no(value: bool) -> String {
    if value { "Yes" } else { "No" }.into()
}

/// A setting that may be left out.
fn given(value: Option<f64>, otherwise: &str) -> String {
    value.map_or(otherwise.into(), |value| crate::document::significant(value, 6))
}
