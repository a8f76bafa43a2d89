//! What is wrong with a file, with the answers that would settle it.

use super::basics::{alert, button, row};
use base::{Choice, Error, ErrorKind};
use formats::{typed_length_mm, typed_number};
use leptos::prelude::*;

/// A field for one number above 0, which is used once it is submitted.
pub fn number_form(
    label: String,
    action: &'static str,
    shown: Option<f64>,
    read: fn(&str) -> Option<f64>,
    submit: impl Fn(f64) + 'static,
) -> AnyView {
    let input = NodeRef::<leptos::html::Input>::new();
    let is_refused = RwSignal::new(false);
    let on_submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        let value = input.get_untracked().and_then(|input| read(&input.value())).filter(|value| *value > 0.0);
        is_refused.set(value.is_none());
        if let Some(value) = value {
            submit(value);
        }
    };
    view! {
        <form class="inline" on:submit=on_submit>
            <label>{label} " " <input node_ref=input type="text" inputmode="decimal" class="number" required value=shown.map(|value| value.to_string()) aria-invalid=move || is_refused.get().to_string() /></label>
            <button>{action}</button>
            <span class="refused" role="status">{move || is_refused.get().then_some("Type a number above 0, such as 0.5.")}</span>
        </form>
    }
    .into_any()
}

/// The field for the distance between heights that come without positions.
pub fn spacing_form(shown: Option<f64>, submit: impl Fn(f64) + 'static) -> AnyView {
    number_form("Spacing (mm)".into(), "Use this spacing", shown, typed_length_mm, submit)
}

/// `choose` receives the choice, with the number that was typed for it.
pub fn problem(problem: Error, choose: Callback<(Choice, Option<f64>)>) -> AnyView {
    let ErrorKind::Ambiguous(choices) = problem.kind else { return alert(problem.text, ().into_any()) };
    let offer = |(label, choice): (String, Choice)| {
        let chosen = choice.clone();
        let with_number = move |value: f64| choose.run((chosen.clone(), Some(value)));
        match choice {
            Choice::Spacing => spacing_form(None, with_number),
            Choice::Factor(_) => number_form(label, "Use this factor", None, typed_number, with_number),
            choice => button(label, move || choose.run((choice.clone(), None))),
        }
    };
    alert(problem.text, row(choices.into_iter().map(offer).collect::<Vec<_>>()))
}
