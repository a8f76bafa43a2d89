//! A project: all that the user has opened, chosen and fitted. And the files that it leaves the browser as.

mod file;
mod report;
mod sections;
mod workbook;

pub use file::{FORMAT, Pack, Unpack, check_format};
pub use report::{Export, Report, ReportFormat};
pub use sections::Section;
pub use workbook::TableCsv;

use crate::import::{Kind, Role, Source};
use crate::pages::study::{Chosen, ExploreSettings, MixtureSettings, RaceSettings, Subject, TypedRow, View};
use crate::pages::{Part, RateStudy, forecast, profiles, strength, surface};
use crate::roughness::statistics;
use crate::roughness::surface::{Crop, Selection};
use crate::strength::JrcSource;
use crate::study::{self, Preset, Study};
use serde::{Deserialize, Serialize};

/// A setting that a saved project lacks takes its default, so adding one needs no migration. The fitted study and its
/// assets have no defaults: a field added there needs its own `serde(default)`, and any other change a new format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Project {
    pub name: String,
    pub details: Details,
    pub profiles: profiles::Input,
    pub profile_detail: profiles::Detail,
    pub surface: SurfaceWork,
    pub strength: StrengthWork,
    pub study: StudyWork,
    pub forecast: ForecastWork,
    /// The sections of the report that the user has switched from their default.
    pub toggled_sections: Vec<Section>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    pub client: String,
    pub site: String,
    pub reference: String,
    pub prepared_by: String,
    pub checked_by: String,
    pub notes: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SurfaceWork {
    pub source: Option<Source>,
    pub crop: Crop,
    pub keep_strays: bool,
    pub count_implausible: bool,
    pub sections: surface::Sections,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StrengthWork {
    pub source: Option<Source>,
    pub settings: crate::strength::Settings,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct StudyWork {
    pub source: Option<Source>,
    pub settings: study::Settings,
    /// The latest finished study. It counts only while it belongs to the source and the settings.
    pub fitted: Option<Study>,
    pub model: String,
    pub explore: ExploreSettings,
    pub mixture: MixtureSettings,
    pub noise_percent: [Option<f64>; 3],
    pub explained_line: Option<u32>,
    pub explain_typed_row: bool,
    pub race: RaceSettings,
    pub rows_to_predict: Option<Source>,
    pub typed_row: TypedRow,
}

impl Default for StudyWork {
    fn default() -> Self {
        let (
            source,
            settings,
            fitted,
            model,
            explore,
            mixture,
            explained_line,
            explain_typed_row,
            race,
            rows_to_predict,
            typed_row,
        ) = Default::default();
        let noise_percent = [0.5, 1.0, 5.0].map(Some);
        Self {
            source,
            settings,
            fitted,
            model,
            explore,
            mixture,
            noise_percent,
            explained_line,
            explain_typed_row,
            race,
            rows_to_predict,
            typed_row,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ForecastWork {
    pub source: Option<Source>,
    pub settings: forecast::Settings,
    /// The sliders, in the order of the tunnel's inputs. One that has not been moved is at the published mean.
    pub rock: [Option<f64>; 5],
}

impl Project {
    pub const KINDS: [Kind; 6] = [Kind::Profiles, Kind::Scan, Kind::ShearTests, Kind::Study, Kind::Rows, Kind::Drive];

    pub fn sources(&self, kind: Kind) -> &[Source] {
        match kind {
            Kind::Profiles => &self.profiles.sources,
            Kind::Scan => self.surface.source.as_slice(),
            Kind::ShearTests => self.strength.source.as_slice(),
            Kind::Study => self.study.source.as_slice(),
            Kind::Rows => self.study.rows_to_predict.as_slice(),
            Kind::Drive => self.forecast.source.as_slice(),
        }
    }

    /// Puts files in place. With other files than before, what was said about the old ones' contents goes too.
    pub fn set_sources(&mut self, kind: Kind, sources: Vec<Source>) {
        let replaces = !self.sources(kind).is_empty()
            && !self.sources(kind).iter().map(|old| &old.file).eq(sources.iter().map(|new| &new.file));
        let first = sources.first().cloned();
        match (kind, replaces) {
            (Kind::Profiles, true) => {
                let preparation = crate::roughness::Preparation {
                    crop_from_mm: None,
                    crop_to_mm: None,
                    keep_spikes: false,
                    count_implausible: false,
                    ..self.profiles.preparation.clone()
                };
                self.profiles = profiles::Input { sources, preparation, labels: String::new() };
            }
            (Kind::Profiles, false) => self.profiles.sources = sources,
            (Kind::Scan, true) => self.surface = SurfaceWork { source: first, ..SurfaceWork::default() },
            (Kind::Scan, false) => self.surface.source = first,
            (Kind::ShearTests, replaces) => {
                if replaces && self.strength.source.as_ref().is_some_and(|old| old.synthetic) {
                    crate::examples::forget_rock(&mut self.strength.settings);
                }
                self.strength.source = first;
            }
            (Kind::Study, true) => {
                let settings = study::Settings {
                    formulas: Vec::new(),
                    interval_mm: None,
                    validation: study::Validation::Automatic,
                    ..self.study.settings.clone()
                };
                self.study = StudyWork { source: first, settings, ..StudyWork::default() };
            }
            (Kind::Study, false) => self.study.source = first,
            (Kind::Rows, _) => self.study.rows_to_predict = first,
            (Kind::Drive, _) => self.forecast.source = first,
        }
    }

    /// Takes back one kind of data from an earlier state, with all that went when it was replaced.
    pub fn restore(&mut self, kind: Kind, earlier: Self) {
        match kind {
            Kind::Profiles => self.profiles = earlier.profiles,
            Kind::Scan => self.surface = earlier.surface,
            Kind::Study => self.study = earlier.study,
            Kind::ShearTests => self.strength = earlier.strength,
            Kind::Rows | Kind::Drive => self.set_sources(kind, earlier.sources(kind).to_vec()),
        }
    }

    /// The settings alone, as a link carries them.
    pub fn without_data(&self) -> Self {
        let mut bare = Self { name: String::new(), details: Details::default(), ..self.clone() };
        (bare.profiles.sources, bare.profiles.labels, bare.profile_detail.references) = Default::default();
        (bare.surface.source, bare.strength.source, bare.forecast.source) = Default::default();
        (bare.study.source, bare.study.fitted, bare.study.rows_to_predict) = Default::default();
        bare
    }

    pub fn current_study(&self) -> Option<&Study> {
        self.study
            .fitted
            .as_ref()
            .filter(|fitted| Some(&fitted.source) == self.study.source.as_ref() && fitted.asked == self.study.settings)
    }

    /// A study that predicts the penetration rate.
    pub fn rate_study(&self) -> Option<&Study> {
        self.current_study().filter(|study| study.target.role == Role::Rop && !study.entries.is_empty())
    }

    fn study_for_forecast(&self) -> RateStudy {
        let Some(source) = &self.study.source else { return RateStudy::None };
        let is_of_something_else = |study: &Study| study.source == *source && study.target.role != Role::Rop;
        match self.current_study() {
            Some(_) => self.rate_study().map_or(RateStudy::None, |study| RateStudy::Fitted(Box::new(study.clone()))),
            None if self.study.fitted.as_ref().is_some_and(is_of_something_else) => RateStudy::None,
            None => RateStudy::Unfinished { synthetic: source.synthetic },
        }
    }

    /// The inputs that a table of this kind must give.
    pub fn needs(&self, kind: Kind) -> Vec<study::Variable> {
        let inputs = |study: &Study| study.inputs.clone();
        match kind {
            Kind::Rows => self.current_study().map(inputs).unwrap_or_default(),
            Kind::Drive => self
                .forecast
                .settings
                .study_in_use(self.rate_study())
                .map_or_else(crate::tunnel::published_inputs, inputs),
            _ => Vec::new(),
        }
    }

    fn open_profiles(&self) -> Option<profiles::Input> {
        (!self.profiles.sources.is_empty()).then(|| self.profiles.clone())
    }

    pub fn profiles_part(&self) -> Option<Part> {
        let applies = |study: &&Study| {
            let of_statistics =
                study.preset == Preset::Jrc && study.inputs.iter().all(|input| statistics::ROLES.contains(&input.role));
            of_statistics && !study.entries.is_empty() && (!study.source.synthetic || self.profiles.is_synthetic())
        };
        let model = self
            .current_study()
            .filter(applies)
            .map(|study| Chosen { study: study.clone(), model: self.study.model.clone() });
        Some(Part::Profiles(self.open_profiles()?, model))
    }

    pub fn one_profile_part(&self) -> Option<Part> {
        Some(Part::OneProfile(self.open_profiles()?, self.profile_detail.clone()))
    }

    fn scan(&self) -> Option<surface::Scan> {
        let SurfaceWork { source, crop, keep_strays, count_implausible, .. } = self.surface.clone();
        Some(surface::Scan { source: source?, selection: Selection { crop, keep_strays }, count_implausible })
    }

    pub fn surface_part(&self) -> Option<Part> {
        self.scan().map(Part::Surface)
    }

    pub fn sections(&self) -> Option<surface::Input> {
        Some(surface::Input { scan: self.scan()?, sections: self.surface.sections.clone() })
    }

    pub fn strength_input(&self) -> strength::Input {
        let from = |source| self.strength.settings.jrc_source == source;
        strength::Input {
            settings: self.strength.settings.clone(),
            tests: self.strength.source.clone(),
            profiles: self.open_profiles().filter(|_| from(JrcSource::Profiles)),
            scan: self.sections().filter(|_| from(JrcSource::Scan)),
        }
    }

    pub fn explore_part(&self) -> Option<Part> {
        Some(Part::Explore(self.study.source.clone()?, self.study.explore.clone()))
    }

    pub fn mixture_part(&self) -> Option<Part> {
        Some(Part::Mixture(
            self.study.source.clone()?,
            self.study.mixture.clone(),
            self.open_profiles().map(|profiles| (profiles, self.study.settings.interval_mm)),
            self.study.typed_row.clone(),
        ))
    }

    /// A view of the finished study.
    pub fn study_part(&self, view: View) -> Option<Part> {
        Some(Part::of_study(self.current_study()?, &self.study.model, view))
    }

    pub fn noise_view(&self) -> View {
        View::Noise(self.study.noise_percent.into_iter().flatten().collect())
    }

    pub fn one_row_view(&self) -> View {
        View::OneRow(if self.study.explain_typed_row {
            Subject::Typed(self.study.typed_row.clone())
        } else {
            Subject::Line(self.study.explained_line)
        })
    }

    pub fn predict_view(&self) -> View {
        View::Predict(self.study.rows_to_predict.clone(), self.study.typed_row.clone())
    }

    pub fn forecast_part(&self) -> Option<Part> {
        Some(Part::Forecast(forecast::Input {
            source: self.forecast.source.clone()?,
            settings: self.forecast.settings.clone(),
            study: self.study_for_forecast(),
        }))
    }

    pub fn rock(&self) -> [f64; 5] {
        std::array::from_fn(|k| self.forecast.rock[k].unwrap_or(crate::tunnel::TABLE_1[k][2]))
    }
}
