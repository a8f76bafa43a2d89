//! Files on their way in. They are tried first, and replace the open ones only once they read.
//!
//! Reading belongs to no page, so it goes on when the user moves to another.

use super::activity::{Activity, State};
use super::pool::Pool;
use super::workspace::Workspace;
use super::{assets, browser};
use crate::route::Route;
use base::{Choice, Error, Result, ensure};
use leptos::prelude::*;
use strum::IntoEnumIterator;
use web_sys::FileList;
use workbench::intake::{Answer, Made, Source};
use workbench::job::Runner;
use workbench::project::{Inspect, Inspection, Kind, ReadAlike};

#[derive(Clone, Copy)]
pub struct Intake {
    kind: Kind,
    workspace: Workspace,
    pub open: Memo<Vec<Source>>,
    pub reading: Activity,
    /// The files that the preview and any question are about: the open ones, or others that did not read.
    pub tried: RwSignal<Option<(Vec<Source>, Inspection)>>,
    /// What was done to the open files as they came in, until they change again.
    pub remark: RwSignal<Option<String>>,
    /// The place of the file whose plan is shown.
    shown: StoredValue<usize>,
}

/// The intake of each kind of file.
#[derive(Clone, Copy)]
pub struct Intakes(StoredValue<Vec<Intake>>);

impl Intakes {
    /// Makes them, for the shell.
    pub fn provide() {
        provide_context(Self(StoredValue::new(Kind::iter().map(Intake::new).collect())));
    }

    /// Those that the shell has provided.
    pub fn get() -> Self {
        expect_context()
    }

    /// The one for a kind.
    pub fn of(self, kind: Kind) -> Intake {
        self.0.read_value()[kind as usize]
    }
}

/// Whether one of the open files is a copy of this one with the same content.
pub async fn is_among(file: &Source, open: &[Source]) -> Result<bool> {
    for namesake in open.iter().filter(|open| open.name == file.name || open.is_copy_of(file)) {
        if assets::digest(&namesake.file.id).await? == assets::digest(&file.file.id).await? {
            return Ok(true);
        }
    }
    Ok(false)
}

impl Intake {
    pub fn get(kind: Kind) -> Self {
        Intakes::get().of(kind)
    }

    fn new(kind: Kind) -> Self {
        let workspace = Workspace::get();
        let open = Memo::new(move |_| workspace.project.with(|project| project.sources(kind).to_vec()));
        let intake = Self {
            kind,
            workspace,
            open,
            reading: Activity::new("Reading"),
            tried: RwSignal::new(None),
            remark: RwSignal::new(None),
            shown: StoredValue::new(0),
        };
        // Files that come by a link, an undo, another page or another project overtake whatever was being tried.
        Effect::new(move |before: Option<u32>| {
            let generation = workspace.generation.get();
            let open = open.get();
            if before != Some(generation)
                || intake.tried.with_untracked(|tried| tried.as_ref().is_none_or(|tried| tried.0 != open))
            {
                intake.reading.stop();
                intake.remark.set(None);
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

    /// Gives up files that did not open, or a change of plan that did not read. Says whether there were any.
    pub fn give_up(self) -> bool {
        let was_refused = self.refusal().is_some();
        if was_refused {
            self.tried.set(None);
            self.inspect_open();
        }
        was_refused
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

    /// Opens files if they read, and otherwise keeps them with their problem.
    async fn try_sources(self, mut sources: Vec<Source>, pool: Pool) -> Result<()> {
        let kind = self.kind;
        let project = self.workspace.project;
        let needs = project.with_untracked(|project| project.needs(kind));
        let shown = Some(self.shown.get_value()).filter(|&place| place < sources.len()).unwrap_or(0);
        let inspection = pool.run(Inspect { kind, sources: sources.clone(), needs, shown }).await?;
        if inspection.problem.is_none() && project.with_untracked(|project| project.sources(kind) != sources) {
            let remark = self.open_sources(sources, &inspection.sets, &pool).await?;
            self.remark.set(remark);
            sources = project.with_untracked(|project| project.sources(kind).to_vec());
        }
        self.tried.set(Some((sources, inspection)));
        Ok(())
    }

    /// Puts files that read into the project, and gives what the user should hear of that.
    async fn open_sources(self, sources: Vec<Source>, sets: &[Vec<String>], pool: &Pool) -> Result<Option<String>> {
        let Self { kind, workspace, .. } = self;
        let mut remark = None;
        match workspace.project.with_untracked(|project| project.revise(kind, &sources)) {
            Some(revise) => {
                let revised = pool.run(revise).await?;
                workspace.edit(|project| remark = project.set_revised_sources(kind, sources, sets, revised));
            }
            None => workspace.edit(|project| remark = project.open_files(kind, sources, sets)),
        }
        Ok(remark)
    }

    /// Tries the open files together with more. One that is open already is not taken twice.
    async fn try_more_sources(self, more: Vec<Source>, pool: Pool) -> Result<()> {
        let mut sources = self.open.get_untracked();
        self.shown.set_value(sources.len());
        for source in more {
            ensure!(
                !is_among(&source, &sources).await?,
                Invalid,
                "{} is in this set already, so nothing was added.",
                source.name
            );
            sources.push(source);
        }
        self.try_sources(sources, pool).await
    }

    /// Tries files that have just come. A newer copy of an open one starts from what was said about that.
    async fn try_new_sources(self, sources: Vec<Source>, pool: Pool) -> Result<()> {
        self.shown.set_value(0);
        match self.workspace.project.with_untracked(|project| project.revise(self.kind, &sources)) {
            Some(revise) => self.try_sources(pool.run(revise).await?.sources, pool).await,
            None => self.try_sources(sources, pool).await,
        }
    }

    /// Takes files in place of the open ones, or if they `are_added`, beside them.
    pub fn take_files(self, list: FileList, are_added: bool) {
        let files: Vec<_> = (0..list.length()).filter_map(|index| list.get(index)).collect();
        if files.is_empty() {
            return;
        }
        self.tried.update(|tried| drop(tried.take_if(|tried| tried.1.problem.is_some())));
        self.start(async move |pool| {
            ensure!(files.len() == 1 || self.kind.is_shared(), Invalid, "This page takes one file at a time.");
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
            if are_added {
                self.try_more_sources(sources, pool).await
            } else {
                self.try_new_sources(sources, pool).await
            }
        });
    }

    pub fn take_text(self, text: String) {
        self.start(async move |pool| {
            let file = assets::add(&browser::blob(&text.into(), "")?.into())?;
            self.try_sources(vec![Source { made: Made::ByPasting, ..Source::new("Pasted cells", file) }], pool).await
        });
    }

    /// Shows the plan of the file at this place.
    pub fn show(self, place: usize) {
        let Some((sources, _)) = self.tried.get_untracked() else { return };
        self.shown.set_value(place);
        self.start(async move |pool| self.try_sources(sources, pool).await);
    }

    /// Changes the plan of the file that is shown, and of those that are read as it is.
    pub fn change(self, answer: Answer) {
        let Some((mut sources, inspection)) = self.tried.get_untracked() else { return };
        self.start(async move |pool| {
            let alike = match sources.len() {
                1 => vec![0],
                _ => pool.run(ReadAlike { kind: self.kind, sources: sources.clone(), like: inspection.shown }).await?,
            };
            alike.into_iter().for_each(|place| sources[place].tell(answer.clone()));
            self.try_sources(sources, pool).await
        });
    }

    /// Answers a question for the files that raise it. `typed` is the number that the choice needs, if any.
    pub fn choose(self, choice: &Choice, typed: Option<f64>) {
        let Some((mut sources, inspection)) = self.tried.get_untracked() else { return };
        if let Choice::Elsewhere(key) = choice {
            return Kind::of_key(key).map_or((), |kind| self.send_to(kind, sources));
        }
        for answer in Answer::of_choice(choice, typed, self.kind.schema()) {
            inspection.asking.iter().for_each(|&place| sources[place].tell(answer.clone()));
        }
        self.start(async move |pool| self.try_sources(sources, pool).await);
    }

    /// Takes files to the page of another kind, and leaves this one as it was.
    fn send_to(self, kind: Kind, mut sources: Vec<Source>) {
        sources.truncate(if kind.is_shared() { sources.len() } else { 1 });
        sources.iter_mut().for_each(|source| source.answers.retain(|answer| matches!(answer, Answer::Sheet(_))));
        let other = Self::get(kind);
        Route::of(kind).go();
        self.tried.set(None);
        other.start(async move |pool| other.try_new_sources(sources, pool).await);
    }
}
