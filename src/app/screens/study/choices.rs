//! The choices that the pages of a study share: which study, which model, and a typed row.

use crate::components::form::{Field, derived, field, id_choice, number, when};
use crate::components::{hint, stack};
use base::text::significant;
use leptos::prelude::*;
use workbench::features::study::{Candidate, ModelId};
use workbench::intake::Variable;
use workbench::project::Project;

/// The inputs of the open study's latest fit.
pub fn inputs(project: &Project) -> Vec<Variable> {
    project.study.fitted.as_ref().map(|study| study.inputs.clone()).unwrap_or_default()
}

/// A default, and the open study's models that pass a test. A chosen one stays in view while it is being fitted.
pub fn models(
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
pub fn study_choice() -> AnyView {
    let choice = || {
        let studies =
            |project: &Project| project.titled_studies().into_iter().map(|(id, title, _)| (id, title)).collect();
        id_choice(
            "Open study",
            studies,
            Field::new(|project| project.study.open_id(), |project, id| project.study.open(id)),
        )
    };
    when(|project| project.study.all().count() > 1, choice)
}

/// The model that the pages of a study, and the report, are about.
pub fn model_choice() -> AnyView {
    id_choice("Model", |project| models(project, "Recommended", &project.study.model, |_| true), field!(study.model))
}

/// A field for each input.
pub fn typed_row() -> AnyView {
    let input = |variable: Variable| {
        let name = variable.name.clone();
        let key = variable.name.clone();
        let field = Field::new(
            move |project| project.study.typed_row.get(&name),
            move |project, value| project.study.typed_row.set(&key, value),
        );
        number(variable.name, &variable.unit, significant(variable.median, 4), field)
    };
    stack([
        derived(inputs, move |inputs| stack(inputs.into_iter().map(input).collect::<Vec<_>>())),
        hint("An empty field takes the median of the training data."),
    ])
}
