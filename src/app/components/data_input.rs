//! A page's one way in for data: a file picker, a drop, a paste or an example.

use super::basics::{button, outcome};
use super::form::select;
use super::{plan, question};
use crate::services::examples::open_example;
use crate::services::intake::Intake;
use crate::services::workspace::Workspace;
use base::text::count;
use leptos::{ev, prelude::*};
use strum::IntoEnumIterator;
use wasm_bindgen::JsCast;
use workbench::intake::{Answer, Preview, Source, length_units};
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

/// The unit and the spacing that the file does not state, which are always in view.
fn unstated(preview: Memo<Option<Preview>>, change: Callback<Answer>) -> AnyView {
    let unit = Memo::new(move |_| preview.get()?.length_unit);
    let has_unit = Memo::new(move |_| unit.with(Option::is_some));
    let spacing = Memo::new(move |_| preview.get()?.spacing_mm);
    let units = move || {
        let chosen = Signal::derive(move || unit.get().unwrap_or_default());
        let pick = move |unit| change.run(Answer::LengthUnit(unit));
        let list = select(Some("length-unit".into()), None, length_units().collect(), chosen, pick);
        view! { <span class="inline"><label for="length-unit">"Length unit"</label>{list}</span> }
    };
    let spacing_form = move |shown| question::spacing_form(Some(shown), move |mm| change.run(Answer::SpacingMm(mm)));
    view! { {move || has_unit.get().then(units)} {move || spacing.get().map(spacing_form)} }.into_any()
}

/// Among several files, the one whose plan is shown.
fn file_choice(intake: Intake) -> AnyView {
    let names = Memo::new(move |_| {
        let numbered = |(source, number): (&Source, usize)| format!("{number}. {}", source.name);
        intake.tried.with(|tried| Vec::from_iter(tried.iter().flat_map(|tried| tried.0.iter().zip(1..).map(numbered))))
    });
    let shown = move || intake.tried.with(|tried| names.with(|names| names.get(tried.as_ref()?.1.shown).cloned()));
    let pick = move |name: String| {
        if let Some(place) = names.with_untracked(|names| names.iter().position(|other| *other == name)) {
            intake.show(place);
        }
    };
    let choice = move || {
        let chosen = Signal::derive(move || shown().unwrap_or_default());
        view! {
            <div class="row">
                <div class="field"><label for="plan-file">"File"</label>{select(Some("plan-file".into()), None, names.get(), chosen, pick)}</div>
                <span class="hint">"A change holds for every file that is read as this one is."</span>
            </div>
        }
    };
    (move || names.with(|names| names.len() > 1).then(choice)).into_any()
}

/// `prompt` says what the page takes, for as long as nothing is open.
pub fn data_input(kind: Kind, prompt: &'static str) -> AnyView {
    let workspace = Workspace::get();
    let intake = Intake::get(kind);
    let open = intake.open;
    let is_other = move || intake.is_other();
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
    let change = Callback::new(move |answer| intake.change(answer));
    let choose = Callback::new(move |(choice, typed)| intake.choose(&choice, typed));
    let problem = Memo::new(move |_| intake.tried.with(|tried| tried.as_ref()?.1.problem.clone()));
    let preview = Memo::new(move |_| intake.tried.with(|tried| tried.as_ref()?.1.preview.clone()));
    let described = move || match open.with(Vec::is_empty) {
        true => prompt.to_string(),
        false => intake
            .tried
            .with(|tried| summary(&open.read(), tried.as_ref().map(|tried| &tried.1).filter(|_| !is_other()))),
    };
    let open_preview = Memo::new(move |_| preview.get().filter(|_| !is_other() && problem.with(Option::is_none)));
    let reading = move || {
        let summary = open_preview.get()?.summary();
        (!summary.is_empty()).then(|| view! { <span class="hint">{summary}</span> })
    };
    let is_plan_wanted = RwSignal::new(false);
    let has_plan = move || preview.with(|preview| preview.iter().any(|preview| preview.layout.is_some()));
    // A problem is easier to settle over the rows that raise it.
    let shows_plan = Memo::new(move |_| has_plan() && (is_plan_wanted.get() || problem.with(Option::is_some)));
    let remark = move || {
        let text = intake.remark.get().filter(|_| !is_other())?;
        Some(view! { <div class="notice Note"><p role="status">{text}</p></div> })
    };
    // The page's own results report a problem with the open files, so only a question about them is repeated here.
    let shown_problem = move || problem.get().filter(|problem| is_other() || problem.is_question());
    view! {
        <section class="intake" class:empty=move || open.with(Vec::is_empty) aria-label="Data">
            <p>{described} " " {reading}</p>
            <div class="row">
                <label class="picker">{if kind == Kind::Profiles { "Open files" } else { "Open a file" }} <input type="file" multiple=kind == Kind::Profiles on:change=pick /></label>
                {Example::iter().filter(|example| example.kind() == kind).map(example).collect_view()}
                {unstated(open_preview, change)}
                <Show when=has_plan>
                    <button type="button" aria-expanded=move || shows_plan.get().to_string() on:click=move |_| is_plan_wanted.update(|wanted| *wanted = !*wanted)>"Columns"</button>
                </Show>
                <Show when=move || !open.with(Vec::is_empty)>{button("Remove", remove)}</Show>
                <Show when=move || open.with(Vec::is_empty)><span class="hint">"or drop a file here, or paste cells"</span></Show>
            </div>
            {outcome(intake.reading)}
            {remark}
            {move || shown_problem().map(|problem| question::problem(problem, choose))}
            <Show when=move || is_other() && problem.with(Option::is_some) && !open.with(Vec::is_empty)>
                <p class="hint">"What was open is unchanged. " {button("Keep it", move || intake.inspect_open())}</p>
            </Show>
            <Show when=move || shows_plan.get()>{file_choice(intake)} {plan::view(kind, preview, change)}</Show>
        </section>
    }
    .into_any()
}
