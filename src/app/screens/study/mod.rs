//! The pages of a study, and what they have in common.

mod choices;
pub mod explain;
pub mod explore;
pub mod fitting;
mod formulas;
pub mod models;
pub mod overview;
pub mod predict;
mod settings;

use super::welcome::{Picture, welcome};
use crate::components::form::when;
use crate::components::{Bench, Results, button, data_input, outcome, stack};
use crate::services::activity::State;
use crate::services::study::Fitting;
use base::text::count;
use leptos::prelude::*;
use workbench::features::study::View;
use workbench::project::{Kind, Part, Project};

fn is_open(project: &Project) -> bool {
    project.study.source.is_some()
}

fn is_fitted(project: &Project) -> bool {
    project.current_study().is_some()
}

/// A view that fills in model by model while the study runs.
fn live(view: View) -> Results {
    let fitting = Fitting::get();
    Results::of(move |project| {
        let so_far = || fitting.partial.get().filter(|study| project.study.is_answered_by(study));
        project.study_part(view.clone()).or_else(|| Some(Part::of_study(&so_far()?, None, view.clone())))
    })
}

/// Why a study has stopped, and the way to go on with it.
pub fn progress() -> AnyView {
    let fitting = Fitting::get();
    let waiting = move || {
        fitting
            .partial
            .with(|study| study.as_ref().map_or("the models".into(), |study| count(study.waiting.len(), "model")))
    };
    let stopped = move || view! { <div class="notice Warning"><p>"The study stopped, with " {waiting} " still to fit."</p>{button("Go on fitting", move || fitting.resume())}</div> };
    stack([
        outcome(fitting.activity),
        view! { <Show when=move || fitting.activity.state.with(|state| *state == State::Cancelled || matches!(state, State::Failed(_)) && fitting.partial.with(Option::is_some))>{stopped}</Show> }.into_any(),
    ])
}

/// The parts of a page that takes a study's table. All but the results are built only while one is open.
struct StudyPage<Answer, Evidence> {
    /// Those that the page leads with.
    results: Results,
    action: fn() -> AnyView,
    inputs: fn() -> AnyView,
    answer: Answer,
    evidence: Evidence,
}

impl<Answer, Evidence> StudyPage<Answer, Evidence>
where
    Answer: Fn() -> AnyView + Send + 'static,
    Evidence: Fn() -> AnyView + Send + 'static,
{
    fn bench(self) -> Bench {
        let Self { results, action, inputs, answer, evidence } = self;
        let prompt = "Open a tunnel log, a table of roughness statistics with measured JRC, or any table of numbers.";
        let promise = "A study starts from one table. Its pages explore that, rank models on rows that they have not seen, \
            explain them, and predict new rows.";
        Bench {
            badge: results.badge(),
            action: when(is_open, action),
            data: data_input(Kind::Study, prompt),
            inputs: stack([choices::study_choice(), when(is_open, inputs)]),
            answer: stack([
                welcome(|project| !is_open(project), Picture::Models, promise),
                when(is_open, move || stack([progress(), settings::interval(), answer()])),
            ]),
            evidence: when(is_open, evidence),
        }
    }
}
