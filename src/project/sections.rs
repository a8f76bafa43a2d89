//! The sections that a report can have, and the parts that each is made of.

use super::Project;
use crate::pages::Part;
use crate::pages::study::View;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Section {
    Profiles,
    Surface,
    Strength,
    Study,
    Metrics,
    Exploration,
    Explanation,
    Race,
    Predictions,
    Forecast,
}

impl Section {
    pub const ALL: [Self; 10] = {
        use Section::*;
        [Profiles, Surface, Strength, Study, Metrics, Exploration, Explanation, Race, Predictions, Forecast]
    };

    pub fn title(self) -> &'static str {
        [
            "Profiles",
            "Surface",
            "Shear strength",
            "Study",
            "All metrics",
            "Exploration",
            "Explanation",
            "Optimiser race",
            "Predictions",
            "Forecast",
        ][self as usize]
    }

    /// The long, supporting sections are in only when asked for.
    pub fn is_chosen(self, project: &Project) -> bool {
        matches!(self, Self::Metrics | Self::Exploration | Self::Explanation | Self::Race)
            == project.toggled_sections.contains(&self)
    }

    /// Empty where the project has nothing for this section.
    pub fn parts(self, project: &Project) -> Vec<Part> {
        let views = |views: &[View]| views.iter().map(|view| project.study_part(view.clone())).collect();
        let work = &project.study;
        let parts: Vec<Option<Part>> = match self {
            Self::Profiles => vec![project.profiles_part(), project.one_profile_part()],
            Self::Surface => vec![project.surface_part(), project.sections().map(Part::Sections)],
            Self::Strength => {
                vec![(project.strength != Default::default()).then(|| Part::Strength(project.strength_input()))]
            }
            Self::Study => views(&[View::Ranking, View::Model, View::Formulas, View::Data]),
            Self::Metrics => views(&[View::AllMetrics, View::LearningCurve]),
            Self::Exploration => vec![project.explore_part(), project.mixture_part()],
            Self::Explanation => views(&[
                View::Importance,
                project.one_row_view(),
                View::LimeSummary,
                View::ShapleySummary,
                project.noise_view(),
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
                views(&[project.predict_view()])
            }
            Self::Race | Self::Predictions => Vec::new(),
            Self::Forecast => vec![project.forecast_part()],
        };
        parts.into_iter().flatten().collect()
    }
}
