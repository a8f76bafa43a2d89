//! The Fitting page: the formulas of a study, the user's own among them, and the race of the optimisers.

use super::choices::models;
use super::{StudyPage, formulas, live};
use crate::components::form::{field, id_choice, number};
use crate::components::{Bench, Tab, group, onward, results, stack, tabs};
use crate::route::Route;
use leptos::prelude::*;
use workbench::features::study::View;
use workbench::project::Project;
use workbench::topic::Topic;

fn inputs() -> AnyView {
    let formulas = |project: &Project| {
        models(project, "Best fitting", &project.study.race.formula, |candidate| candidate.formula().is_some())
    };
    let race = [
        id_choice("Formula to race", formulas, field!(study.race.formula)),
        number("Seeds", "", "", field!(study.race.seeds)),
        number("Generations", "", "", field!(study.race.generations)),
    ];
    stack([group("Your own formulas", [formulas::editor()]), group("Optimiser race", race)])
}

/// The page.
pub fn bench() -> Bench {
    let fitted = live(View::Formulas);
    let evidence = move || {
        let race = || results(|project| project.study_part(View::Race(project.study.race.clone())));
        tabs([Tab::new(Topic::Coefficients, move || fitted.topic(Topic::Coefficients)), Tab::new(Topic::Race, race)])
    };
    StudyPage {
        results: fitted,
        action: || onward("Compare the models", Route::Models.href()),
        inputs,
        answer: move || stack([fitted.lead(), fitted.topic(Topic::Formulas)]),
        evidence,
    }
    .bench()
}
