//! The Predict page: a study's model on a typed row, or on a table of new rows.

use super::choices::{model_choice, study_choice, typed_row};
use super::{is_fitted, is_open, progress};
use crate::components::form::{derived, when};
use crate::components::{Bench, Results, data_input, group, onward, stack};
use crate::route::Route;
use crate::screens::welcome::Picture;
use leptos::prelude::*;
use workbench::project::Kind;

/// The page.
pub fn bench() -> Bench {
    let predictions = Results::of(|project| project.study_part(project.study.predict_view()));
    let action = |is_open: bool| match is_open {
        true => onward("Write the report", Route::Report.href()),
        false => onward("Start a study", Route::Study.href()),
    };
    let no_model = || {
        view! { <div class="welcome">{Picture::Models.view()} <p>"Predictions need a model, which comes from a study of your table."</p></div> }.into_any()
    };
    Bench {
        badge: predictions.badge(),
        action: derived(is_open, action),
        data: data_input(
            Kind::Rows,
            "Open a table with the study's inputs to predict every row, or type one row below.",
        ),
        inputs: stack([
            study_choice(),
            when(is_fitted, || stack([model_choice(), group("A typed row", [typed_row()])])),
        ]),
        answer: stack([when(|project| !is_open(project), no_model), progress(), predictions.lead()]),
        evidence: ().into_any(),
    }
}
