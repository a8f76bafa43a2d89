//! A page's one way in for data: a file picker, a drop, a paste or an example.

use super::basics::{button, outcome};
use super::columns;
use super::form::select;
use crate::services::intake::{Intake, open_example};
use crate::services::workspace::Workspace;
use base::text::count;
use leptos::{ev, prelude::*};
use strum::IntoEnumIterator;
use wasm_bindgen::JsCast;
use workbench::intake::{Answer, Source, length_units};
use workbench::project::{Example, Inspection, Kind};

fn listen(intake: Intake) {
    let is_typing = |event: &web_sys::Event| {
        let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
        target.is_some_and(|target| {
            target.matches("textarea, input:not([type=file], [type=checkbox], [type=range])").unwrap_or(false)
        })
    };
    let paste = move |event: web_sys::ClipboardEvent| {
        let Some(data) = event.clipboard_data().filter(|_| !is_typing(&event)) else { return };
        match data.get_data("text/plain").ok().filter(|text| !text.is_empty()) {
            Some(text) => intake.take_text(text),
            None => data.files().map_or((), |files| intake.take_files(files)),
        }
    };
    let drop = move |event: web_sys::DragEvent| {
        if let Some(files) = event.data_transfer().and_then(|data| data.files()).filter(|files| files.length() > 0) {
            event.prevent_default();
            intake.take_files(files);
        }
    };
    let listeners = [
        window_event_listener(ev::paste, paste),
        window_event_listener(ev::drop, drop),
        window_event_listener(ev::dragover, |event| event.prevent_default()),
    ];
    on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
}

fn summary(sources: &[Source], inspection: Option<&Inspection>) -> String {
    let rows = inspection
        .and_then(|inspection| inspection.preview.as_ref().filter(|preview| preview.rows > 0))
        .map(|preview| format!(", {}", count(preview.rows, "row")));
    match sources {
        [source] => format!("{}{}", source.name, rows.unwrap_or_default()),
        many => count(many.len(), "file"),
    }
}

/// `prompt` says what the page takes, for as long as nothing is open.
pub fn data_input(kind: Kind, prompt: &'static str) -> AnyView {
    let (workspace, intake, show_columns) = (Workspace::get(), Intake::get(kind), RwSignal::new(false));
    let (open, is_other) = (intake.open, move || intake.is_other());
    listen(intake);
    intake.arrive();
    let pick = move |event: ev::Event| {
        let input = event_target::<web_sys::HtmlInputElement>(&event);
        if let Some(files) = input.files() {
            intake.take_files(files);
        }
        input.set_value("");
    };
    let example = move |example: Example| {
        let label = if kind == Kind::Study { format!("Example: {}", example.subject()) } else { "Example".into() };
        button(label, move || intake.reading.start(async move |pool| open_example(workspace, example, &pool).await))
    };
    let remove = move || {
        intake.reading.stop();
        workspace.set_sources(kind, Vec::new());
    };
    let answer = Callback::new(move |answer| intake.answer(answer));
    let problem = Memo::new(move |_| intake.tried.with(|tried| tried.as_ref()?.1.problem.clone()));
    let preview = Memo::new(move |_| intake.tried.with(|tried| tried.as_ref()?.1.preview.clone()));
    let described = move || match open.with(Vec::is_empty) {
        true => prompt.to_string(),
        false => intake
            .tried
            .with(|tried| summary(&open.read(), tried.as_ref().map(|tried| &tried.1).filter(|_| !is_other()))),
    };
    let units = move || {
        let stated = preview.get().filter(|_| !is_other())?.units();
        (!stated.is_empty()).then(|| view! { <span class="hint">{stated}</span> })
    };
    let bare_unit = Memo::new(move |_| preview.get().filter(|_| !is_other())?.length_unit);
    let has_bare_unit = Memo::new(move |_| bare_unit.with(Option::is_some));
    let length_unit = move || {
        let (chosen, pick) = (Signal::derive(move || bare_unit.get().unwrap_or_default()), move |unit| {
            answer.run(Answer::LengthUnit(unit))
        });
        let units = move || select(Some("length-unit".into()), None, length_units().collect(), chosen, pick);
        has_bare_unit
            .get()
            .then(|| view! { <span class="inline"><label for="length-unit">"Length unit"</label>{units()}</span> })
    };
    // The page's own results report a problem with the open files, so only a question about them is repeated here.
    let shown_problem = move || problem.get().filter(|problem| is_other() || problem.is_question());
    view! {
        <section class="intake" class:empty=move || open.with(Vec::is_empty) aria-label="Data">
            <p>{described} " " {units}</p>
            <div class="row">
                <label class="picker">{if kind == Kind::Profiles { "Open files" } else { "Open a file" }} <input type="file" multiple=kind == Kind::Profiles on:change=pick /></label>
                {Example::iter().filter(|example| example.kind() == kind).map(example).collect_view()}
                {length_unit}
                <Show when=move || preview.with(|preview| preview.iter().any(|preview| !preview.columns.is_empty()))>
                    <button type="button" aria-expanded=move || show_columns.get().to_string() on:click=move |_| show_columns.update(|shown| *shown = !*shown)>"Columns"</button>
                </Show>
                <Show when=move || !open.with(Vec::is_empty)>{button("Remove", remove)}</Show>
                <Show when=move || open.with(Vec::is_empty)><span class="hint">"or drop a file here, or paste cells"</span></Show>
            </div>
            {outcome(intake.reading)}
            {move || shown_problem().map(|problem| columns::problem(problem, answer))}
            <Show when=move || is_other() && problem.with(Option::is_some) && !open.with(Vec::is_empty)>
                <p class="hint">"What was open is unchanged. " {button("Keep it", move || intake.inspect_open())}</p>
            </Show>
            {move || preview.get().filter(|preview| show_columns.get() && !preview.columns.is_empty()).map(|preview| columns::preview(kind, preview, answer))}
        </section>
    }
    .into_any()
}
