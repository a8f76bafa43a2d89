//! The parts that each section of the report is made of.

use super::part::Part;
use super::sections::Section;
use super::state::Project;
use crate::features::study::View;

impl Section {
    /// The long, supporting sections are in only when asked for.
    pub fn is_chosen(self, project: &Project) -> bool {
        matches!(self, Self::Metrics | Self::Exploration | Self::Explanation | Self::Race)
            == project.toggled_sections.contains(&self)
    }

    /// Empty where the project has nothing for this section. A section on studies has the parts of one after another.
    pub fn parts(self, project: &Project) -> Vec<Part> {
        self.titled_parts(project).into_iter().map(|(_, part)| part).collect()
    }

    /// The same, each with the title that it stands under. That names its study, where there are several.
    pub fn titled_parts(self, project: &Project) -> Vec<(String, Part)> {
        let under = |title: String, project: &Project| {
            self.parts_of_open(project).into_iter().map(move |part| (title.clone(), part))
        };
        let is_of_studies = !matches!(self, Self::Profiles | Self::Surface | Self::Strength | Self::Forecast);
        if !is_of_studies || project.study.all().count() == 1 {
            return under(self.title().into(), project).collect();
        }
        let mut visiting = project.clone();
        let mut parts = Vec::new();
        for (id, title, _) in project.titled_studies() {
            visiting.study.open(id);
            parts.extend(under(format!("{}: {title}", self.title()), &visiting));
        }
        parts
    }

    fn parts_of_open(self, project: &Project) -> Vec<Part> {
        let views = |views: &[View]| views.iter().map(|view| project.study_part(view.clone())).collect();
        let work = &project.study;
        let parts: Vec<Option<Part>> = match self {
            Self::Profiles => vec![project.profiles_part(), project.one_profile_part()],
            Self::Surface => vec![project.sections().map(Part::Sections), project.surface_part()],
            Self::Strength => {
                vec![(project.joints.strength != Default::default()).then(|| Part::Strength(project.strength_input()))]
            }
            Self::Study => views(&[View::Ranking, View::Model, View::Formulas, View::Data]),
            Self::Metrics => views(&[View::AllMetrics, View::LearningCurve]),
            Self::Exploration => vec![project.explore_part(), project.mixture_part()],
            Self::Explanation => views(&[
                View::Importance,
                work.one_row_view(),
                View::LimeSummary,
                View::ShapleySummary,
                work.noise_view(),
                View::AcrossModels,
                View::Standardising,
            ]),
            Self::Race
                if project
                    .current_study()
                    .is_some_and(|study| study.entries.iter().any(|entry| entry.candidate.formula().is_some())) =>
            {
                views(&[View::Race(work.race.clone())])
            }
            Self::Predictions if work.rows_to_predict.is_some() || !work.typed_row.0.is_empty() => {
                views(&[work.predict_view()])
            }
            Self::Race | Self::Predictions => Vec::new(),
            Self::Forecast => vec![project.forecast_part()],
        };
        parts.into_iter().flatten().collect()
    }
}
