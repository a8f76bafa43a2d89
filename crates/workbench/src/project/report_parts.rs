//! The parts that each section of the report is made of.

use super::joint_set::JointSet;
use super::part::Part;
use super::sections::Section;
use super::state::Project;
use crate::features::study::View;

/// A project with one of its sets, scans or studies open, and the names of that.
type Subject = (Vec<String>, Project);

fn titles<T>(titled: Vec<(u32, String, T)>) -> Vec<(u32, String)> {
    titled.into_iter().map(|(id, title, _)| (id, title)).collect()
}

/// A subject with each of some items open. The only one needs no name.
fn each(subject: &Subject, items: Vec<(u32, String)>, open: fn(&mut Project, u32)) -> Vec<Subject> {
    let are_several = items.len() > 1;
    let opened = |(id, title): (u32, String)| {
        let (mut names, mut project) = subject.clone();
        names.extend(are_several.then_some(title));
        open(&mut project, id);
        (names, project)
    };
    items.into_iter().map(opened).collect()
}

impl Section {
    /// The long, supporting sections are in only when asked for.
    pub fn is_chosen(self, project: &Project) -> bool {
        matches!(self, Self::Metrics | Self::Exploration | Self::Explanation | Self::Race)
            == project.toggled_sections.contains(&self)
    }

    /// Empty where the project has nothing for this section. Sets and studies come one after another.
    pub fn parts(self, project: &Project) -> Vec<Part> {
        self.titled_parts(project).into_iter().map(|(_, part)| part).collect()
    }

    /// The same, each with the title that it stands under. That names its set, scan or study, where there are several.
    pub fn titled_parts(self, project: &Project) -> Vec<(String, Part)> {
        let mut parts = Vec::new();
        for (names, visiting) in self.subjects(project) {
            let title =
                if names.is_empty() { self.title().into() } else { format!("{}: {}", self.title(), names.join(", ")) };
            parts.extend(self.parts_of_open(&visiting).into_iter().map(|part| (title.clone(), part)));
        }
        parts
    }

    /// The project with each thing open that this section is about, under the names that tell those apart.
    fn subjects(self, project: &Project) -> Vec<Subject> {
        let whole = (Vec::new(), project.clone());
        let sets = || each(&whole, titles(project.titled_sets()), |project, id| project.joints.open(id));
        let scans = |set: &Subject| {
            each(set, titles(set.1.joints.titled_scans()), |project, id| project.joints.surface.open(id))
        };
        match self {
            Self::Profiles | Self::Strength => sets(),
            Self::Surface => sets().iter().flat_map(scans).collect(),
            Self::Design | Self::Forecast => vec![whole],
            _ => each(&whole, titles(project.titled_studies()), |project, id| project.study.open(id)),
        }
    }

    fn parts_of_open(self, project: &Project) -> Vec<Part> {
        let views = |views: &[View]| views.iter().map(|view| project.study_part(view.clone())).collect();
        let work = &project.study;
        let has_strength = |set: &JointSet| set.strength != Default::default();
        let parts: Vec<Option<Part>> = match self {
            Self::Profiles => vec![project.profiles_part(), project.one_profile_part()],
            Self::Surface => vec![project.sections().map(Part::Sections), project.surface_part()],
            Self::Strength => vec![project.strength_part().filter(|_| has_strength(&project.joints))],
            Self::Design => {
                vec![project.design_part().filter(|_| project.joints.all().any(|(_, set)| has_strength(set)))]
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
