//! The Study page: the recommended model, and the ranking of all.

use super::{StudyPage, live, settings};
use crate::components::form::derived;
use crate::components::{Bench, Results, Tab, onward, tabs};
use crate::route::Route;
use leptos::prelude::*;
use workbench::features::study::View;
use workbench::project::Project;
use workbench::topic::Topic;

/// A study of the penetration rate leads to a forecast, and any other to predictions.
fn next_step() -> AnyView {
    let is_of_rate = |project: &Project| project.rate_studies().any(|(id, ..)| id == project.study.open_id());
    derived(is_of_rate, |is_of_rate| match is_of_rate {
        true => onward("Forecast a drive", Route::Forecast.href()),
        false => onward("Predict new rows", Route::Predict.href()),
    })
}

/// The page.
pub fn bench() -> Bench {
    let ranking = live(View::Ranking);
    let evidence = move || {
        let data = Results::of(|project| project.study_part(View::Data));
        tabs([
            Tab::new(Topic::Formulas, || live(View::Formulas).topic_alone(Topic::Formulas)),
            ranking.tab(Topic::Overfitting),
            ranking.tab(Topic::ByStatistic),
            data.tab(Topic::Data),
            data.tab(Topic::DataAlongTunnel),
            ranking.tab(Topic::StudyDetails),
        ])
    };
    StudyPage { results: ranking, action: next_step, inputs: settings::view, answer: move || ranking.lead(), evidence }
        .bench()
}
