//! A page's one way in for data: a file picker, a drop, a paste or an example.

use super::basics::{button, hint, outcome};
use super::glossary::prose;
use super::select::select;
use super::{plan, question};
use crate::services::examples::open_example;
use crate::services::intake::Intake;
use crate::services::workspace::Workspace;
use base::Error;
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
            None => data.files().map_or((), |files| intake.take_files(files, false)),
        }
    };
    let drop = move |event: web_sys::DragEvent| {
        if let Some(files) = event.data_transfer().and_then(|data| data.files()).filter(|files| files.length() > 0) {
            event.prevent_default();
            intake.take_files(files, false);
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

/// The two parts of a page's way in.
pub struct DataInput {
    /// For the panel: what is open, and the buttons that change it.
    pub card: AnyView,
    /// For the stage: questions, remarks and the plan.
    pub messages: AnyView,
}

/// What is known of the files that were last tried.
#[derive(Clone, Copy)]
struct Inspected {
    kind: Kind,
    intake: Intake,
    problem: Memo<Option<Error>>,
    preview: Memo<Option<Preview>>,
    is_plan_wanted: RwSignal<bool>,
    change: Callback<Answer>,
}

impl Inspected {
    fn is_empty(self) -> bool {
        self.intake.open.with(Vec::is_empty)
    }

    fn has_plan(self) -> bool {
        self.preview.with(|preview| preview.iter().any(|preview| preview.layout.is_some()))
    }

    /// A problem is easier to settle over the rows that raise it.
    fn shows_plan(self) -> bool {
        self.has_plan() && (self.is_plan_wanted.get() || self.problem.with(Option::is_some))
    }

    /// The picker, and a button for each example.
    fn ways_in(self) -> AnyView {
        let Self { kind, intake, .. } = self;
        let workspace = Workspace::get();
        let picker = move |label: &'static str, adds: bool| {
            let pick = move |event: ev::Event| {
                let input = event_target::<web_sys::HtmlInputElement>(&event);
                if let Some(files) = input.files() {
                    intake.take_files(files, adds);
                }
                input.set_value("");
            };
            view! { <label class="picker">{label} <input type="file" multiple=kind.is_shared() on:change=pick /></label> }
        };
        let can_add = Memo::new(move |_| {
            kind.is_shared() && intake.open.with(|open| open.iter().any(|source| !source.synthetic))
        });
        let example = move |example: Example| {
            let label = if kind == Kind::Study { format!("Example: {}", example.subject()) } else { "Example".into() };
            button(label, move || intake.reading.start(async move |pool| open_example(workspace, example, &pool).await))
        };
        view! {
            {picker(if kind.is_shared() { "Open files" } else { "Open a file" }, false)}
            {move || can_add.get().then(|| picker("Add files", true))}
            {Example::iter().filter(|example| example.kind() == kind).map(example).collect_view()}
        }
        .into_any()
    }

    fn card(self, prompt: &'static str) -> AnyView {
        let Self { kind, intake, problem, preview, is_plan_wanted, change } = self;
        let workspace = Workspace::get();
        let remove = move || {
            intake.reading.stop();
            workspace.set_sources(kind, Vec::new());
        };
        let open_preview =
            Memo::new(move |_| preview.get().filter(|_| !intake.is_other() && problem.with(Option::is_none)));
        let described = move || {
            if self.is_empty() {
                return hint(prompt);
            }
            let name = intake.tried.with(|tried| {
                summary(&intake.open.read(), tried.as_ref().map(|tried| &tried.1).filter(|_| !intake.is_other()))
            });
            let reading = open_preview.get().map(|preview| prose(&preview.summary()));
            view! { <p><b>{name}</b> " " <span class="hint">{reading}</span></p> }.into_any()
        };
        view! {
            <section class="intake" class:empty=move || self.is_empty() aria-label="Data">
                <div class="intake-head">
                    <h2>{kind.name()}</h2>
                    <div class="tools">
                        <Show when=move || self.has_plan()>
                            <button type="button" aria-expanded=move || self.shows_plan().to_string() on:click=move |_| is_plan_wanted.update(|wanted| *wanted = !*wanted)>"Columns"</button>
                        </Show>
                        <Show when=move || !self.is_empty()>{button("Remove", remove)}</Show>
                    </div>
                </div>
                {described}
                <div class="row">{self.ways_in()} {unstated(open_preview, change)}</div>
            </section>
        }
        .into_any()
    }

    fn messages(self) -> AnyView {
        let Self { kind, intake, problem, preview, change, .. } = self;
        let choose = Callback::new(move |(choice, typed)| intake.choose(&choice, typed));
        let remark = move || {
            let text = intake.remark.get().filter(|_| !intake.is_other())?;
            Some(view! { <div class="notice Note"><p role="status">{text}</p></div> })
        };
        // The page's own results report a problem with the open files, so only a question about them is repeated here.
        let shown_problem = move || problem.get().filter(|problem| intake.is_other() || problem.is_question());
        view! {
            {outcome(intake.reading)}
            {remark}
            {move || shown_problem().map(|problem| question::problem(problem, choose))}
            <Show when=move || intake.is_other() && problem.with(Option::is_some) && !self.is_empty()>
                <p class="hint">"What was open is unchanged. " {button("Keep it", move || intake.inspect_open())}</p>
            </Show>
            <Show when=move || self.shows_plan()>
                <section class="reading-plan" aria-label="How the file is read">{file_choice(intake)} {plan::view(kind, preview, change)}</section>
            </Show>
        }
        .into_any()
    }
}

/// `prompt` says what the page takes, for as long as nothing is open.
pub fn data_input(kind: Kind, prompt: &'static str) -> DataInput {
    let intake = Intake::get(kind);
    listen(intake);
    intake.arrive();
    let inspected = Inspected {
        kind,
        intake,
        problem: Memo::new(move |_| intake.tried.with(|tried| tried.as_ref()?.1.problem.clone())),
        preview: Memo::new(move |_| intake.tried.with(|tried| tried.as_ref()?.1.preview.clone())),
        is_plan_wanted: RwSignal::new(false),
        change: Callback::new(move |answer| intake.change(answer)),
    };
    DataInput { card: inspected.card(prompt), messages: inspected.messages() }
}
