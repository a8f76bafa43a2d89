//! How a study is fitted and validated.

use crate::components::form::{Field, check, choice, field, number, text, when};
use crate::components::{group, stack};
use learn::stack::Combiner;
use learn::tuning::Tuning;
use leptos::prelude::*;
use strum::IntoEnumIterator;
use workbench::features::study::{Family, Preset, Validation};
use workbench::project::Project;

const VALIDATIONS: [(Validation, &str); 5] = [
    (Validation::Automatic, "Automatic"),
    (Validation::Blocks, "Blocks of chainage"),
    (Validation::Groups, "Folds by specimen or group"),
    (Validation::Shuffled, "Shuffled folds"),
    (Validation::Holdout, "80/20 holdout"),
];
const TUNINGS: [(Tuning, &str); 4] =
    [(Tuning::Automatic, "Automatic"), (Tuning::Off, "Off"), (Tuning::Grid, "Grid search"), (Tuning::Tpe, "TPE")];
const COMBINERS: [(Option<Combiner>, &str); 3] =
    [(None, "Automatic"), (Some(Combiner::Weights), "Weights"), (Some(Combiner::Booster), "Booster")];

/// A check box for each learner.
fn learners() -> AnyView {
    let learner = |family: Family| {
        let set = move |project: &mut Project, wanted: bool| {
            project.study.settings.left_out.retain(|other| *other != family);
            project.study.settings.left_out.extend((!wanted).then_some(family));
        };
        check(family.name(), Field::new(move |project| !project.study.settings.left_out.contains(&family), set))
    };
    group("Learners", [view! { <div class="pairs">{Family::iter().map(learner).collect_view()}</div> }.into_any()])
}

/// All the settings.
pub fn view() -> AnyView {
    let own_choices = || {
        stack([
            choice("Validation", &VALIDATIONS, field!(study.settings.validation)),
            number("Folds", "", "", field!(study.settings.folds)),
            number("Repeats", "", "", field!(study.settings.repeats)),
            choice("Tuning", &TUNINGS, field!(study.settings.tuning)),
            choice("Stack's combiner", &COMBINERS, field!(study.settings.combiner)),
        ])
    };
    let study = [
        text("Name of the study", field!(study.name)),
        when(|project| !project.study.settings.paper, own_choices),
        number("Seed", "", "", field!(study.settings.seed)),
        check("Standardise inputs", field!(study.settings.standardise)),
        check("GOSS in leaf-wise boosting", field!(study.settings.goss)),
        check("Paper settings", field!(study.settings.paper)),
    ];
    stack([group("Study settings", study), learners()])
}

/// Asks for the sampling interval of a JRC table that does not give it.
pub fn interval() -> AnyView {
    let lacks = |project: &Project| {
        let fitted = project.study.fitted.as_ref();
        let is_needed = fitted
            .is_some_and(|study| study.preset == Preset::Jrc && study.settings.interval_mm == study.asked.interval_mm);
        // An interval that stops the fit stays in view, so that it can be put right.
        is_needed || project.study.settings.has_impossible_interval()
    };
    let ask = || {
        let field = number("Sampling interval", "mm", "", field!(study.settings.interval_mm));
        view! { <div class="notice Warning"><p>"At what interval were these statistics measured? An equation holds only at its own, so none is recommended until this is known."</p>{field}</div> }.into_any()
    };
    when(lacks, ask)
}
