//! Files on their way in. They are tried first, and replace the open ones only once they read.
//!
//! Reading belongs to no page, so it goes on when the user moves to another.

use super::activity::{Activity, State};
use super::pool::Pool;
use super::workspace::Workspace;
use super::{assets, browser};
use crate::route::Route;
use base::{Error, Result, ensure};
use leptos::prelude::*;
use strum::IntoEnumIterator;
use web_sys::FileList;
use workbench::intake::{Answer, Made, Source};
use workbench::job::Runner;
use workbench::project::{Inspect, Inspection, Kind};

pub use super::examples::open_example;

#[derive(Clone, Copy)]
pub struct Intake {
    kind: Kind,
    workspace: Workspace,
    pub open: Memo<Vec<Source>>,
    pub reading: Activity,
    /// The files that the preview and any question are about: the open ones, or others that did not read.
    pub tried: RwSignal<Option<(Vec<Source>, Inspection)>>,
}

impl Intake {
    pub fn provide() {
        provide_context(Kind::iter().map(Self::new).collect::<Vec<_>>());
    }

    pub fn get(kind: Kind) -> Self {
        expect_context::<Vec<Self>>()[kind as usize]
    }

    fn new(kind: Kind) -> Self {
        let workspace = Workspace::get();
        let open = Memo::new(move |_| workspace.project.with(|project| project.sources(kind).to_vec()));
        let intake = Self { kind, workspace, open, reading: Activity::new("Reading"), tried: RwSignal::new(None) };
        // Files that come by a link, an undo, another page or another project overtake whatever was being tried.
        Effect::new(move |before: Option<u32>| {
            let (generation, open) = (workspace.generation.get(), open.get());
            if before != Some(generation)
                || intake.tried.with_untracked(|tried| tried.as_ref().is_none_or(|tried| tried.0 != open))
            {
                intake.reading.stop();
                // The old preview stays until the new one comes, so that the page holds still while a drive is typed.
                if open.is_empty() || !intake.is_on_screen() {
                    intake.tried.set(None);
                }
                intake.inspect_open();
            }
            generation
        });
        intake
    }

    fn is_on_screen(self) -> bool {
        Route::current().0.kind() == Some(self.kind)
    }

    /// Whether the preview and any question are about other files than the open ones.
    pub fn is_other(self) -> bool {
        self.tried.with(|tried| tried.as_ref().is_some_and(|tried| self.open.with(|open| *open != tried.0)))
    }

    /// Why those other files did not open.
    fn refusal(self) -> Option<Error> {
        untrack(|| self.tried.get().filter(|_| self.is_other())?.1.problem)
    }

    /// Gets the preview of the open files, in place of that of any others.
    pub fn inspect_open(self) {
        let sources = self.open.get_untracked();
        if !sources.is_empty() && self.is_on_screen() {
            self.start(async move |pool| self.try_sources(sources, pool).await);
        }
    }

    /// For a page that opens: the same, unless other files are still being read or wait for an answer.
    pub fn arrive(self) {
        if self.reading.state.get_untracked() != State::Running && self.refusal().is_none() {
            self.inspect_open();
        }
    }

    /// A failure is told wherever the user has gone meanwhile.
    fn start(self, work: impl AsyncFnOnce(Pool) -> Result<()> + 'static) {
        self.reading.start(async move |pool| {
            let outcome = work(pool).await;
            if let Some(problem) = outcome.clone().err().or(self.refusal()).filter(|_| !self.is_on_screen()) {
                self.workspace
                    .alert
                    .set(Some(format!("{}: not opened. Go back to its page. {problem}", self.kind.name())));
            }
            outcome
        });
    }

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

    pub fn take_files(self, list: FileList) {
        let files: Vec<_> = (0..list.length()).filter_map(|index| list.get(index)).collect();
        if files.is_empty() {
            return;
        }
        self.tried.update(|tried| drop(tried.take_if(|tried| tried.1.problem.is_some())));
        self.start(async move |pool| {
            ensure!(files.len() == 1 || self.kind == Kind::Profiles, Invalid, "This page takes one file at a time.");
            let read = async |file: &web_sys::File| {
                self.kind.schema().limits.check_size(file.size() as u64)?;
                Ok(Source::new(file.name(), assets::add(&browser::snapshot(file).await?.into())?))
            };
            let mut sources = Vec::new();
            for some in files.chunks(50) {
                sources.extend(
                    futures::future::try_join_all(
                        some.iter()
                            .map(async |file| read(file).await.map_err(|error: Error| error.within(&file.name()))),
                    )
                    .await?,
                );
            }
            self.try_sources(sources, pool).await
        });
    }

    pub fn take_text(self, text: String) {
        self.start(async move |pool| {
            let file = assets::add(&browser::blob(&text.into(), "")?.into())?;
            self.try_sources(vec![Source { made: Made::ByPasting, ..Source::new("Pasted cells", file) }], pool).await
        });
    }

    /// An answer to a question goes to the files that raise it. A change of role or unit goes to them all.
    pub fn answer(self, answer: Answer) {
        let Some((mut sources, inspection)) = self.tried.get_untracked() else { return };
        let to_all = matches!(answer, Answer::Role(..)) || inspection.asking.is_empty();
        for (_, source) in sources.iter_mut().enumerate().filter(|(at, _)| to_all || inspection.asking.contains(at)) {
            // What was said of one sheet's columns does not hold for another's.
            source.answers.retain(|_| !matches!(answer, Answer::Sheet(_)));
            source.answers.push(answer.clone());
        }
        self.start(async move |pool| self.try_sources(sources, pool).await);
    }
}
