//! The preview of a table, in which roles and units can be changed, and the questions about a file.

use super::form::select;
use super::{alert, button, pager, row};
use leptos::prelude::*;
use rockbench::Error;
use rockbench::import::{Answer, Kind, Preview, PreviewColumn};

pub fn preview(kind: Kind, preview: Preview, answer: Callback<Answer>) -> AnyView {
    let line = move |column: PreviewColumn| {
        let PreviewColumn { position, heading, role, unit, units, first_cells } = column;
        let pick_role = move |label: String| {
            kind.roles()
                .iter()
                .find(|role| role.label() == label)
                .map_or((), |role| answer.run(Answer::Role(position, *role)))
        };
        let roles = select(
            None,
            Some(format!("Role of {heading}")),
            kind.roles().iter().map(|role| role.label().into()).collect(),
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
        if let Some(spacing) = input.get_untracked().and_then(|input| rockbench::import::typed_number(&input.value())) {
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
    match problem {
        Error::Message(text) | Error::Interrupted(text) => alert(text, ().into_any()),
        Error::Question(question) if question.options.is_empty() => alert(question.text, spacing_form(answer)),
        Error::Question(question) => alert(
            question.text,
            row(question
                .options
                .into_iter()
                .map(|(label, option)| button(label, move || answer.run(option.clone())))
                .collect::<Vec<_>>()),
        ),
    }
}
