//! The preview of a table, in which roles and units can be changed, and the questions about a file.

use super::basics::{alert, button, row};
use super::form::select;
use super::table::pager;
use base::{Choice, Error, ErrorKind};
use formats::typed_number;
use leptos::prelude::*;
use workbench::intake::{Answer, Preview, PreviewColumn};
use workbench::project::Kind;

pub fn preview(kind: Kind, preview: Preview, answer: Callback<Answer>) -> AnyView {
    let line = move |column: PreviewColumn| {
        let PreviewColumn { position, heading, role, unit, units, first_cells } = column;
        let pick_role = move |label: String| {
            kind.schema()
                .roles
                .iter()
                .find(|role| role.label() == label)
                .map_or((), |role| answer.run(Answer::Role(position, *role)))
        };
        let roles = select(
            None,
            Some(format!("Role of {heading}")),
            kind.schema().roles.iter().map(|role| role.label().into()).collect(),
            Signal::stored(role.label().into()),
            pick_role,
        );
        let unit = match units.is_empty() {
            true => unit.into_any(),
            false => select(None, Some(format!("Unit of {heading}")), units, Signal::stored(unit), move |unit| {
                answer.run(Answer::Unit(position, unit))
            }),
        };
        view! { <tr><th scope="row">{heading}</th><td>{roles}</td><td>{unit}</td><td>{first_cells}</td></tr> }
    };
    let sheets = preview
        .sheets
        .iter()
        .cloned()
        .map(|name| button(format!("Read sheet {name}"), move || answer.run(Answer::Sheet(name.clone()))));
    let (sheets, (shown, pager)) = (
        (preview.sheets.len() > 1).then(|| row(sheets.collect::<Vec<_>>())),
        pager(Signal::stored(preview.columns.len()), 25),
    );
    view! {
        {sheets}
        <div class="scroll" tabindex="0" role="group" aria-label="Scrolling table">
            <table>
                <caption>"Columns as they are read"</caption>
                <thead><tr><th scope="col">"Column"</th><th scope="col">"Role"</th><th scope="col">"Unit"</th><th scope="col">"First values"</th></tr></thead>
                <tbody>{move || preview.columns[shown.get()].iter().cloned().map(line).collect_view()}</tbody>
            </table>
        </div>
        <div class="tools">{pager}</div>
    }
    .into_any()
}

fn spacing_form(answer: Callback<Answer>) -> AnyView {
    let input = NodeRef::<leptos::html::Input>::new();
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        if let Some(spacing) = input.get_untracked().and_then(|input| typed_number(&input.value())) {
            answer.run(Answer::SpacingMm(spacing));
        }
    };
    view! {
        <form class="row" on:submit=submit>
            <label>"Spacing (mm) " <input node_ref=input type="text" inputmode="decimal" class="number" required /></label>
            <button>"Use this spacing"</button>
        </form>
    }
    .into_any()
}

/// What is wrong with a file, with the answers that would settle it.
pub fn problem(problem: Error, answer: Callback<Answer>) -> AnyView {
    let remedy = match problem.kind {
        ErrorKind::NeedsSpacing => spacing_form(answer),
        ErrorKind::Ambiguous(choices) => {
            let offer = |(label, choice): (String, Choice)| button(label, move || answer.run(choice.clone().into()));
            row(choices.into_iter().map(offer).collect::<Vec<_>>())
        }
        _ => ().into_any(),
    };
    alert(problem.text, remedy)
}
