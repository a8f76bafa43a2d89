//! The blocks of results that a project has, each with all that it depends on.

use super::kind::Kind;
use super::part::Part;
use super::state::Project;
use crate::features::forecast::{self, ModelChoice, RateStudy, is_of_the_rate};
use crate::features::profiles::with_study::gives_all;
use crate::features::study::{self, Chosen, Preset, Study, View};
use crate::features::{design, profiles, surfaces};
use crate::intake::Variable;

impl Project {
    /// The open study's finished fit, if it still counts.
    pub fn current_study(&self) -> Option<&Study> {
        self.study.current()
    }

    /// Every study with its id and a title that no other has, the oldest first.
    pub fn titled_studies(&self) -> Vec<(u32, String, &study::Work)> {
        self.study.titled(|_, work| work.title())
    }

    /// The finished studies of the penetration rate with their ids and titles, the newest first.
    pub fn rate_studies(&self) -> impl Iterator<Item = (u32, String, &Study)> {
        let newest_first = self.titled_studies().into_iter().rev();
        newest_first
            .filter_map(|(id, title, work)| Some((id, title, work.current().filter(|study| is_of_the_rate(study))?)))
    }

    /// Whether the forecast's model may come from the study with this id.
    fn may_forecast(&self, id: u32) -> bool {
        match self.forecast.settings.model {
            ModelChoice::Automatic => true,
            ModelChoice::Published(_) => false,
            ModelChoice::OfStudy(chosen, _) => chosen == id,
        }
    }

    /// The finished studies that the forecast's model may come from. A synthetic one counts only if it was chosen.
    pub fn forecast_studies(&self) -> impl Iterator<Item = (u32, &Study)> {
        let is_automatic = self.forecast.settings.model == ModelChoice::Automatic;
        let studies = self.rate_studies().map(|(id, _, study)| (id, study));
        studies.filter(move |(id, study)| self.may_forecast(*id) && !(is_automatic && study.source.synthetic))
    }

    /// The inputs of each model that a table of this kind may be for.
    pub fn needs(&self, kind: Kind) -> Vec<Vec<Variable>> {
        match kind {
            Kind::Rows => self.current_study().map(|study| study.inputs.clone()).into_iter().collect(),
            Kind::Drive => self.forecast_studies().map(|(_, study)| study.inputs.clone()).collect(),
            _ => Vec::new(),
        }
    }

    fn open_profiles(&self) -> Option<profiles::Input> {
        (!self.joints.profiles.sources.is_empty()).then(|| self.joints.profiles.clone())
    }

    /// The JRC of the open profiles. The model beside it is the open study's if that applies, or else the newest.
    pub fn profiles_part(&self) -> Option<Part> {
        let applied = |work: &study::Work| {
            let study = work.current()?;
            let of_statistics = study.preset == Preset::Jrc && gives_all(&study.inputs);
            let is_as_real = !study.source.synthetic || self.joints.profiles.is_synthetic();
            (of_statistics && is_as_real && !study.entries.is_empty())
                .then(|| Chosen { study: study.clone(), model: work.model.clone() })
        };
        let model = applied(&self.study).or_else(|| self.study.all().rev().find_map(|(_, work)| applied(work)));
        Some(Part::Profiles(self.open_profiles()?, model))
    }

    /// One profile in detail.
    pub fn one_profile_part(&self) -> Option<Part> {
        Some(Part::OneProfile(self.open_profiles()?, self.joints.profile_detail.clone()))
    }

    /// The scan's roughness by direction.
    pub fn surface_part(&self) -> Option<Part> {
        self.joints.surface.scan().map(Part::Surface)
    }

    /// The scan with its sections.
    pub fn sections(&self) -> Option<surfaces::Input> {
        self.joints.surface.input()
    }

    /// The open set's envelope and shear tests.
    pub fn strength_part(&self) -> Option<Part> {
        Some(Part::Strength(Box::new(self.joints.strength_input()), self.stress_unit))
    }

    /// The design values of all sets. `None` while there is only a blank one.
    pub fn design_part(&self) -> Option<Part> {
        let titled = self.titled_sets();
        if matches!(titled[..], [(_, _, only)] if only.is_blank()) {
            return None;
        }
        let chosen = titled.iter().position(|(id, ..)| *id == self.joints.open_id())?;
        let sets = titled.into_iter().map(|(_, name, set)| design::SetInput {
            name,
            strength: set.strength_input(),
            adopted: set.adopted.clone(),
        });
        Some(Part::Design(design::Input {
            sets: sets.collect(),
            chosen,
            factors: self.factors,
            unit: self.stress_unit,
        }))
    }

    /// The open study's table before any model.
    pub fn explore_part(&self) -> Option<Part> {
        Some(Part::Explore(self.study.source.clone()?, self.study.explore.clone()))
    }

    /// Its latent classes.
    pub fn mixture_part(&self) -> Option<Part> {
        let profiles = self.open_profiles().map(|profiles| (profiles, self.study.settings.interval_mm));
        Some(Part::Mixture(
            self.study.source.clone()?,
            self.study.mixture.clone(),
            profiles,
            self.study.typed_row.clone(),
        ))
    }

    /// A view of the open study, once it is finished.
    pub fn study_part(&self, view: View) -> Option<Part> {
        Some(Part::of_study(self.current_study()?, self.study.model.as_ref(), view))
    }

    /// The drive's duration.
    pub fn forecast_part(&self) -> Option<Part> {
        let studies =
            self.study.all().rev().filter(|(id, _)| self.may_forecast(*id)).filter_map(|(_, work)| RateStudy::of(work));
        Some(Part::Forecast(forecast::Input {
            source: self.forecast.source.clone()?,
            settings: self.forecast.settings.clone(),
            studies: studies.collect(),
        }))
    }

    /// The published models in the sliders' rock, with the forecast's study or else the newest of the rate.
    pub fn sliders_part(&self) -> Option<Part> {
        let first = self.rate_studies().next().map(|(_, _, study)| study);
        let study = self.forecast_studies().next().map(|(_, study)| study).or(first);
        Some(Part::Sliders(self.forecast.rock.clone(), study.cloned()))
    }
}
