//! The Explore page: a study's table before any model.

use super::StudyPage;
use super::choices::typed_row;
use crate::components::form::{choice, field, holds, number};
use crate::components::{Bench, Results, Tab, group, onward, stack, tabs};
use crate::route::Route;
use learn::explore::mixture::Covariance;
use leptos::prelude::*;
use workbench::project::Project;
use workbench::topic::Topic;

const COVARIANCES: [(Covariance, &str); 4] = [
    (Covariance::Full, "Full"),
    (Covariance::Tied, "Tied"),
    (Covariance::Diagonal, "Diagonal"),
    (Covariance::Spherical, "Spherical"),
];

fn inputs() -> AnyView {
    let classes = [
        choice("Covariance", &COVARIANCES, field!(study.mixture.covariance)),
        number("Classes", "", "by BIC", field!(study.mixture.classes)),
        number("Stop after", "steps", "converged", field!(study.mixture.steps)),
        number("Seed of the starts", "", "", field!(study.mixture.seed)),
    ];
    stack([
        group("Grey correlation", [number("Grey coefficient ρ", "", "", field!(study.explore.rho))]),
        group("Latent classes", classes),
        group("A row to assign to a class", [typed_row()]),
    ])
}

/// A tab of the mixture, which is fitted only while one is open.
fn mixture_tab(topic: Topic) -> Tab {
    Tab::new(topic, move || Results::of(Project::mixture_part).topic_alone(topic))
}

/// The page.
pub fn bench() -> Bench {
    let table = Results::of(Project::explore_part);
    let evidence = move || {
        tabs([
            mixture_tab(Topic::Classes),
            mixture_tab(Topic::ClassCount).when(holds(|project| project.study.mixture.steps.is_none())),
            table.tab(Topic::ScatterMatrix),
            table.tab(Topic::Distributions),
            table.tab(Topic::Collinearity),
        ])
    };
    let action = || onward("Compare the models", Route::Models.href());
    StudyPage { results: table, action, inputs, answer: move || table.lead(), evidence }.bench()
}
