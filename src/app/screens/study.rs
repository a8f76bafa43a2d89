//! The Study pages.

use super::formulas::{self, inputs};
use crate::components::form::{Field, check, choice, derived, field, id_choice, number, text, when};
use crate::components::{button, data_input, folded, heading, hint, outcome, results, results_with, row, stack};
use crate::route::Route;
use crate::services::activity::State;
use crate::services::study::Fitting;
use base::text::{count, significant};
use learn::explore::mixture::Covariance;
use learn::stack::Combiner;
use learn::tuning::Tuning;
use leptos::prelude::*;
use strum::IntoEnumIterator;
use workbench::features::study::{Candidate, Family, ModelId, Preset, Validation, View};
use workbench::intake::Variable;
use workbench::project::{Kind, Part, Project};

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
    [(None, "Chosen on inner folds"), (Some(Combiner::Weights), "Weights"), (Some(Combiner::Booster), "Booster")];
const COVARIANCES: [(Covariance, &str); 4] = [
    (Covariance::Full, "Full"),
    (Covariance::Tied, "Tied"),
    (Covariance::Diagonal, "Diagonal"),
    (Covariance::Spherical, "Spherical"),
];

fn settings() -> AnyView {
    let learner = |family: Family| {
        let set = move |project: &mut Project, wanted: bool| {
            project.study.settings.left_out.retain(|other| *other != family);
            project.study.settings.left_out.extend((!wanted).then_some(family));
        };
        check(family.name(), Field::new(move |project| !project.study.settings.left_out.contains(&family), set))
    };
    let own_choices = || {
        stack([
            choice("Validation", &VALIDATIONS, field!(study.settings.validation)),
            number("Folds", "", "", field!(study.settings.folds)),
            number("Repeats", "", "", field!(study.settings.repeats)),
            choice("Tuning", &TUNINGS, field!(study.settings.tuning)),
            choice("Stack's combiner", &COMBINERS, field!(study.settings.combiner)),
        ])
    };
    stack([
        row([text("Name of the study", field!(study.name))]),
        row([
            when(|project| !project.study.settings.paper, own_choices),
            number("Seed", "", "", field!(study.settings.seed)),
        ]),
        row([
            check("Paper settings", field!(study.settings.paper)),
            check("Standardise inputs", field!(study.settings.standardise)),
            check("GOSS in leaf-wise boosting", field!(study.settings.goss)),
        ]),
        row(Family::iter().map(learner).collect::<Vec<_>>()),
        hint(
            "Paper settings are the JRC paper's Table 4 with its stratified 80/20 split. The stack brings its five base learners with it.",
        ),
    ])
}

/// Asks for the sampling interval of a JRC table that does not give it.
fn interval() -> AnyView {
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

/// A view that fills in model by model while the study runs.
fn live(view: View) -> AnyView {
    let fitting = Fitting::get();
    let part = move |project: &Project| {
        let so_far = || fitting.partial.get().filter(|study| project.study.is_answered_by(study));
        project.study_part(view.clone()).or_else(|| Some(Part::of_study(&so_far()?, None, view.clone())))
    };
    results_with(Box::new(part), RwSignal::default())
}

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

/// A default, and the open study's models that pass a test. A chosen one stays in view while it is being fitted.
fn models(
    project: &Project,
    default: &str,
    chosen: &Option<ModelId>,
    keep: fn(&Candidate) -> bool,
) -> Vec<(Option<ModelId>, String)> {
    let entries = project.current_study().into_iter().flat_map(|study| &study.entries);
    let mut ids: Vec<&ModelId> =
        entries.filter(|entry| keep(&entry.candidate)).map(|entry| &entry.candidate.id).collect();
    ids.extend(chosen.as_ref().filter(|chosen| !ids.contains(chosen)));
    [(None, default.into())].into_iter().chain(ids.into_iter().map(|id| (Some(id.clone()), id.name()))).collect()
}

/// The list of studies, once there are several.
fn study_choice() -> AnyView {
    let choice = || {
        let studies =
            |project: &Project| project.titled_studies().into_iter().map(|(id, title, _)| (id, title)).collect();
        let open = Field::new(|project| project.study.open_id(), |project, id| project.study.open(id));
        row([
            id_choice("Open study", studies, open),
            hint("A table becomes a study of its own, unless it has the name that the open one takes from its file."),
        ])
    };
    when(|project| project.study.all().count() > 1, choice)
}

fn model_choice() -> AnyView {
    row([
        id_choice(
            "Model",
            |project| models(project, "Recommended", &project.study.model, |_| true),
            field!(study.model),
        ),
        hint("This choice holds on every tab, and in the report."),
    ])
}

fn typed_row() -> AnyView {
    let input = |variable: Variable| {
        let (name, key) = (variable.name.clone(), variable.name.clone());
        let field = Field::new(
            move |project| project.study.typed_row.get(&name),
            move |project, value| project.study.typed_row.set(&key, value),
        );
        number(variable.name, &variable.unit, significant(variable.median, 4), field)
    };
    stack([
        derived(inputs, move |inputs| row(inputs.into_iter().map(input).collect::<Vec<_>>())),
        hint("An empty field takes the median of the training data."),
    ])
}

fn overview() -> AnyView {
    stack([
        live(View::Ranking),
        when(
            |project| project.current_study().is_some(),
            || stack([heading("Measured against predicted"), model_choice()]),
        ),
        results(|project| project.study_part(View::Model)),
        live(View::Formulas),
        results(|project| project.study_part(View::Data)),
    ])
}

fn explore() -> AnyView {
    let classes = row([
        choice("Covariance", &COVARIANCES, field!(study.mixture.covariance)),
        number("Classes", "", "by BIC", field!(study.mixture.classes)),
        number("Stop after", "steps", "converged", field!(study.mixture.steps)),
        number("Seed of the starts", "", "", field!(study.mixture.seed)),
    ]);
    stack([
        row([number("Grey coefficient ρ", "", "", field!(study.explore.rho))]),
        results(Project::explore_part),
        heading("Latent classes"),
        classes,
        results(Project::mixture_part),
        folded("Assign a typed row to a class", typed_row),
    ])
}

fn explain() -> AnyView {
    let subject = |typed: bool| {
        if typed { typed_row() } else { row([number("Row of the file", "", "first", field!(study.explained_line))]) }
    };
    stack([
        model_choice(),
        results(|project| project.study_part(View::Importance)),
        heading("One row: LIME and Shapley values"),
        row([check("Explain a typed row", field!(study.explain_typed_row))]),
        derived(|project| project.study.explain_typed_row, subject),
        results(|project| project.study_part(project.study.one_row_view())),
        heading("Over all rows"),
        results(|project| project.study_part(View::LimeSummary)),
        results(|project| project.study_part(View::ShapleySummary)),
        heading("Noise in the inputs"),
        row([0, 1, 2].map(|k| number(format!("Noise level {}", k + 1), "%", "none", field!(study.noise_percent[k])))),
        results(|project| project.study_part(project.study.noise_view())),
        heading("All models"),
        results(|project| project.study_part(View::AcrossModels)),
        folded("Compare standardising off and on", || results(|project| project.study_part(View::Standardising))),
    ])
}

fn fitting() -> AnyView {
    stack([
        heading("Your own formulas"),
        formulas::editor(),
        live(View::Formulas),
        heading("Optimiser race"),
        row([
            id_choice(
                "Formula to race",
                |project| {
                    models(project, "Best fitting", &project.study.race.formula, |candidate| {
                        candidate.formula().is_some()
                    })
                },
                field!(study.race.formula),
            ),
            number("Seeds", "", "", field!(study.race.seeds)),
            number("Generations", "", "", field!(study.race.generations)),
        ]),
        results(|project| project.study_part(View::Race(project.study.race.clone()))),
    ])
}

fn predict() -> AnyView {
    let fitted =
        || stack([model_choice(), typed_row(), results(|project| project.study_part(project.study.predict_view()))]);
    let none = || {
        view! { <p>"Predictions need a model. " <a href=Route::Study.href()>"Start a study"</a> " first."</p> }
            .into_any()
    };
    stack([
        data_input(Kind::Rows, "Open a table with the study's inputs to predict every row, or type one row below."),
        progress(),
        when(|project| project.study.source.is_none(), none),
        when(|project| project.current_study().is_some(), fitted),
    ])
}

pub fn page(route: Route) -> AnyView {
    let tab = |to: Route| view! { <a href=to.href() aria-current=(to == route).then_some("page")>{if to == Route::Study { "Overview" } else { to.title() }}</a> };
    let tabs = view! { <nav class="tabs" aria-label="Study">{Route::STUDY.map(tab)}</nav> }.into_any();
    let content = move || match route {
        Route::Explore => explore(),
        Route::Explain => when(|project| project.current_study().is_some(), explain),
        Route::Fitting => fitting(),
        Route::Models => stack([
            live(View::AllMetrics),
            heading("One model in detail"),
            model_choice(),
            results(|project| project.study_part(View::Model)),
            results(|project| project.study_part(View::LearningCurve)),
        ]),
        _ => overview(),
    };
    if route == Route::Predict {
        return stack([tabs, study_choice(), predict()]);
    }
    let open = move |is_open: bool| {
        if is_open {
            stack([folded("Study settings", settings), progress(), interval(), content()])
        } else {
            ().into_any()
        }
    };
    stack([
        tabs,
        study_choice(),
        data_input(
            Kind::Study,
            "Open a tunnel log, a table of roughness statistics with measured JRC, or any table of numbers, to fit and compare models.",
        ),
        derived(|project| project.study.source.is_some(), open),
    ])
}
