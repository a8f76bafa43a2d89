//! A [`Part`] holds all that one block of results depends on, and runs to give a document.

use crate::features::profiles::with_study::{classes_table, gives_all};
use crate::features::study::{self, Chosen, Dataset, ModelId, Study, View};
use crate::features::{design, forecast, profiles, strength, surfaces};
use crate::intake::Source;
use crate::job::{Context, Job, Lane};
use crate::present::Shown;
use base::Result;
use serde::{Deserialize, Serialize};

/// One block of results, yet to be calculated.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    /// The JRC of a set of profiles, with a study's model where one applies.
    Profiles(profiles::Input, Option<Chosen>),
    /// One of those profiles in detail.
    OneProfile(profiles::Input, profiles::Detail),
    /// A scan's roughness by direction.
    Surface(surfaces::Scan),
    /// Its map and sections.
    Sections(surfaces::Input),
    /// The envelope and the shear tests.
    Strength(Box<strength::Input>, strength::StressUnit),
    /// The design values of all joint sets.
    Design(design::Input),
    /// A study's table before any model.
    Explore(Source, study::ExploreSettings),
    /// Its latent classes. The open profiles come with the sampling interval that the user has given for the table.
    Mixture(Source, study::MixtureSettings, Option<(profiles::Input, Option<f64>)>, study::TypedRow),
    /// A view of its models.
    Study(Chosen, View),
    /// A drive's duration.
    Forecast(forecast::Input),
    /// Every model's rate in one rock.
    Sliders(forecast::Rock, Option<Study>),
}

impl Part {
    /// A view of a study, with only as much as it depends on, so that it is not calculated again for the rest.
    pub fn of_study(study: &Study, model: Option<&ModelId>, view: View) -> Self {
        use study::View::*;
        let of_all = matches!(view, Ranking | AllMetrics | Formulas | Data | AcrossModels | Standardising | Race(_));
        let mut chosen = Chosen { study: study.clone(), model: model.filter(|_| !of_all).cloned() };
        if view == Formulas {
            chosen.study.entries.retain(|entry| entry.candidate.is_formula() && entry.candidate.is_fitted());
            (chosen.study.waiting, chosen.study.failures, chosen.study.notices) = Default::default();
        }
        Self::Study(chosen, view)
    }
}

impl Job for Part {
    const NAME: &str = "Part";
    type Output = Shown;

    fn lane(&self) -> Lane {
        if matches!(self, Self::Study(..) | Self::Sliders(..)) { Lane::Any } else { Lane::Files }
    }

    fn run(self, context: &Context) -> Result<Shown> {
        match &self {
            Self::Profiles(input, model) => profiles::show::show(input, model.as_ref(), context).map(Shown::from),
            Self::OneProfile(input, detail) => profiles::detail::show(input, detail, context),
            Self::Surface(scan) => surfaces::show::show(scan, context).map(Shown::from),
            Self::Sections(input) => surfaces::show::show_sections(input, context).map(Shown::from),
            Self::Strength(input, unit) => strength::show::show(input, *unit, context),
            Self::Design(input) => design::show::show(input, context).map(Shown::from),
            Self::Explore(source, settings) => study::show::explore::show(source, settings, context).map(Shown::from),
            Self::Mixture(source, settings, profiles, row) => {
                let (mut document, evidence, classes) = study::show::classes::show(source, settings, row, context)?;
                let data = Dataset::load(source, context)?;
                if let Some((input, interval)) = profiles.as_ref().filter(|_| gives_all(&data.inputs)) {
                    // A setting on the Profiles page must not cost this page its classes.
                    match classes_table(input, &data, &classes, *interval, context) {
                        Ok(table) => document.table(table.folded()),
                        Err(error) => document.fail(error.within("The open profiles have no classes")),
                    }
                }
                document.append(evidence);
                Ok(document.into())
            }
            Self::Study(chosen, view) => study::show::show(chosen, view, context).map(Shown::from),
            Self::Forecast(input) => forecast::show::show(input, context).map(Shown::from),
            Self::Sliders(rock, study) => forecast::sliders::show(rock, study.as_ref(), context).map(Shown::from),
        }
    }
}
