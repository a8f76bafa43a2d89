//! The Explain page: which inputs matter to a model, and how.

use super::choices::{model_choice, typed_row};
use super::{StudyPage, is_fitted};
use crate::components::form::{check, derived, field, number, when};
use crate::components::{Bench, Results, Tab, group, onward, results, stack, tabs};
use crate::route::Route;
use leptos::prelude::*;
use workbench::features::study::View;
use workbench::topic::Topic;

fn inputs() -> AnyView {
    let subject = |is_typed: bool| match is_typed {
        true => typed_row(),
        false => number("Row of the file", "", "first", field!(study.explained_line)),
    };
    let one_row = [
        check("Explain a typed row", field!(study.explain_typed_row)),
        derived(|project| project.study.explain_typed_row, subject),
    ];
    let levels =
        [0, 1, 2].map(|k| number(format!("Noise level {}", k + 1), "%", "none", field!(study.noise_percent[k])));
    stack([model_choice(), group("One row", one_row), group("Noise", levels)])
}

fn over_all_rows() -> AnyView {
    stack([
        results(|project| project.study_part(View::LimeSummary)),
        results(|project| project.study_part(View::ShapleySummary)),
    ])
}

fn evidence(importance: Results) -> AnyView {
    tabs([
        Tab::new(Topic::OneRow, || results(|project| project.study_part(project.study.one_row_view()))),
        Tab::new(Topic::AllRows, over_all_rows),
        importance.tab(Topic::LocalEffects),
        importance.tab(Topic::PartialDependence),
        Tab::new(Topic::Noise, || results(|project| project.study_part(project.study.noise_view()))),
        Tab::new(Topic::AllModels, || results(|project| project.study_part(View::AcrossModels))),
        Tab::new(Topic::Standardising, || results(|project| project.study_part(View::Standardising))),
        importance.tab(Topic::Slopes),
    ])
}

/// The page.
pub fn bench() -> Bench {
    let importance = Results::of(|project| project.study_part(View::Importance));
    StudyPage {
        results: importance,
        action: || onward("Predict new rows", Route::Predict.href()),
        inputs,
        answer: move || importance.lead(),
        evidence: move || when(is_fitted, move || evidence(importance)),
    }
    .bench()
}
