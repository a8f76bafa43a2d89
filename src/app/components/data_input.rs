//! A page's one way in for data: a file picker, a drop, a paste or an example.
//!
//! Files are tried first, and replace the open ones only once they read.

use super::form::select;
use super::{button, columns, outcome};
use crate::services::activity::Activity;
use crate::services::pool::Pool;
use crate::services::workspace::Workspace;
use crate::services::{assets, browser};
use leptos::{ev, prelude::*};
use rockbench::Result;
use rockbench::document::count;
use rockbench::examples::{self, Example, MakeExample};
use rockbench::import::{Answer, Inspect, Inspection, Kind, Source, length_units};
use rockbench::job::Runner;
use wasm_bindgen::JsCast;
use web_sys::FileList;

pub async fn open_example(workspace: Workspace, example: Example, pool: &Pool) -> Result<()> {
    workspace.set_sources(example.kind(), vec![pool.run(MakeExample(example)).await?]);
    if example == Example::ShearTests {
        workspace.edit(|project| examples::lend_rock(&mut project.strength.settings));
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Intake {
    kind: Kind,
    workspace: Workspace,
    reading: Activity,
    /// The files that the preview and any question are about: the open ones, or others that did not read.
    tried: RwSignal<Option<(Vec<Source>, Inspection)>>,
    show_columns: RwSignal<bool>,
}

impl Intake {
    async fn try_sources(self, sources: Vec<Source>, pool: Pool) -> Result<()> {
        let needs = self.workspace.project.with_untracked(|project| project.needs(self.kind));
        let inspection = pool.run(Inspect { kind: self.kind, sources: sources.clone(), needs }).await?;
        if inspection.problem.is_none()
            && self.workspace.project.with_untracked(|project| project.sources(self.kind) != sources)
        {
            self.workspace.set_sources(self.kind, sources.clone());
        }
        self.tried.set(Some((sources, inspection)));
        Ok(())
    }

    fn take_files(self, list: FileList) {
        let files: Vec<_> = (0..list.length()).filter_map(|index| list.get(index)).collect();
        if files.is_empty() {
            return;
        }
        self.tried.update(|tried| drop(tried.take_if(|tried| tried.1.problem.is_some())));
        self.reading.start(async move |pool| {
            rockbench::ensure!(files.len() == 1 || self.kind == Kind::Profiles, "This page takes one file at a time.");
            let read = async |file: &web_sys::File| {
                self.kind.check_size(file.size() as u64)?;
                Ok(Source::new(file.name(), assets::add(&browser::snapshot(file).await?.into())?))
            };
            let mut sources = Vec::new();
            for some in files.chunks(50) {
                sources.extend(
                    futures::future::try_join_all(some.iter().map(async |file| {
                        read(file).await.map_err(|error: rockbench::Error| error.within(&file.name()))
                    }))
                    .await?,
                );
            }
            self.try_sources(sources, pool).await
        });
    }

    fn take_text(self, text: String) {
        self.reading.start(async move |pool| {
            self.try_sources(
                vec![Source::new("Pasted cells", assets::add(&browser::blob(&text.into(), "")?.into())?)],
                pool,
            )
            .await
        });
    }

    /// An answer to a question goes to the files that raise it. A change of role or unit goes to them all.
    fn answer(self, answer: Answer) {
        let Some((mut sources, inspection)) = self.tried.get_untracked() else { return };
        let to_all = matches!(answer, Answer::Role(..)) || inspection.asking.is_empty();
        for (_, source) in sources.iter_mut().enumerate().filter(|(at, _)| to_all || inspection.asking.contains(at)) {
            // What was said of one sheet's columns does not hold for another's.
            source.answers.retain(|_| !matches!(answer, Answer::Sheet(_)));
            source.answers.push(answer.clone());
        }
        self.reading.start(async move |pool| self.try_sources(sources, pool).await);
    }

    fn listen(self) {
        let is_typing = |event: &web_sys::Event| {
            let target = event.target().and_then(|target| target.dyn_into::<web_sys::Element>().ok());
            target.is_some_and(|target| {
                target.matches("textarea, input:not([type=file], [type=checkbox], [type=range])").unwrap_or(false)
            })
        };
        let paste = move |event: web_sys::ClipboardEvent| {
            let Some(data) = event.clipboard_data().filter(|_| !is_typing(&event)) else { return };
            match data.get_data("text/plain").ok().filter(|text| !text.is_empty()) {
                Some(text) => self.take_text(text),
                None => data.files().map_or((), |files| self.take_files(files)),
            }
        };
        let drop = move |event: web_sys::DragEvent| {
            if let Some(files) = event.data_transfer().and_then(|data| data.files()).filter(|files| files.length() > 0)
            {
                event.prevent_default();
                self.take_files(files);
            }
        };
        let listeners = [
            window_event_listener(ev::paste, paste),
            window_event_listener(ev::drop, drop),
            window_event_listener(ev::dragover, |event| event.prevent_default()),
        ];
        on_cleanup(move || listeners.into_iter().for_each(WindowListenerHandle::remove));
    }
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
    let workspace = Workspace::get();
    let intake = Intake {
        kind,
        workspace,
        reading: Activity::new("Reading"),
        tried: RwSignal::new(None),
        show_columns: RwSignal::new(false),
    };
    let open = Memo::new(move |_| workspace.project.with(|project| project.sources(kind).to_vec()));
    intake.listen();
    // Files that came by a link, an undo or another page need their preview too.
    Effect::new(move || {
        let sources = open.get();
        if sources.is_empty() {
            intake.tried.set(None);
        } else if intake.tried.with_untracked(|tried| tried.as_ref().is_none_or(|tried| tried.0 != sources)) {
            intake.reading.start(async move |pool| intake.try_sources(sources, pool).await);
        }
    });
    let pick = move |event: ev::Event| {
        let input = event_target::<web_sys::HtmlInputElement>(&event);
        if let Some(files) = input.files() {
            intake.take_files(files);
        }
        input.set_value("");
    };
    let example = move |example: Example| {
        let label = if kind == Kind::Study {
            format!("Example: {}", &example.title()["Synthetic ".len()..])
        } else {
            "Example".into()
        };
        button(label, move || intake.reading.start(async move |pool| open_example(workspace, example, &pool).await))
    };
    let answer = Callback::new(move |answer| intake.answer(answer));
    let problem = Memo::new(move |_| intake.tried.with(|tried| tried.as_ref()?.1.problem.clone()));
    let preview = Memo::new(move |_| intake.tried.with(|tried| tried.as_ref()?.1.preview.clone()));
    let is_other =
        move || intake.tried.with(|tried| tried.as_ref().is_some_and(|tried| open.with(|open| *open != tried.0)));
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
    let shown_problem =
        move || problem.get().filter(|problem| is_other() || matches!(problem, rockbench::Error::Question(_)));
    view! {
        <section class="intake" class:empty=move || open.with(Vec::is_empty) aria-label="Data">
            <p>{described} " " {units}</p>
            <div class="row">
                <label class="picker">{if kind == Kind::Profiles { "Open files" } else { "Open a file" }} <input type="file" multiple=kind == Kind::Profiles on:change=pick /></label>
                {Example::ALL.into_iter().filter(|example| example.kind() == kind).map(example).collect_view()}
                {length_unit}
                <Show when=move || preview.with(|preview| preview.iter().any(|preview| !preview.columns.is_empty()))>
                    <button type="button" aria-expanded=move || intake.show_columns.get().to_string() on:click=move |_| intake.show_columns.update(|shown| *shown = !*shown)>"Columns"</button>
                </Show>
                <Show when=move || !open.with(Vec::is_empty)>{button("Remove", move || (intake.reading.stop(), workspace.set_sources(kind, Vec::new())).1)}</Show>
                <Show when=move || open.with(Vec::is_empty)><span class="hint">"or drop a file here, or paste cells"</span></Show>
            </div>
            {outcome(intake.reading)}
            {move || shown_problem().map(|problem| columns::problem(problem, answer))}
            <Show when=move || is_other() && problem.with(Option::is_some) && !open.with(Vec::is_empty)>
                <p class="hint">"What was open is unchanged. " {button("Keep it", move || intake.reading.start(async move |pool| intake.try_sources(open.get_untracked(), pool).await))}</p>
            </Show>
            {move || preview.get().filter(|preview| intake.show_columns.get() && !preview.columns.is_empty()).map(|preview| columns::preview(kind, preview, answer))}
        </section>
    }
    .into_any()
}
