//! The open project: saved as it changes, with its history.

use super::activity::{Activity, Busy};
use super::browser::{BrowserJson, Kept};
use super::pool::Pool;
use super::storage::{self, Saved};
use base::{Result, ensure};
use futures::lock::Mutex;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::sync::Arc;
use workbench::intake::Source;
use workbench::job::AssetId;
use workbench::project::{History, Kind, Project};

const OPEN_PROJECT: Kept = Kept::ForTheTab("rockbench-project");

#[derive(Clone, PartialEq)]
pub enum Saving {
    Done,
    Underway,
    Failed(String),
}

/// Where the open project is stored, and what was last stored there.
struct Stored {
    id: String,
    revision: u32,
    project: Project,
}

#[derive(Clone, Copy)]
pub struct Workspace {
    pub project: RwSignal<Project>,
    pub saving: RwSignal<Saving>,
    /// The id of the open project. It is empty until the last one has been looked for.
    pub id: RwSignal<String>,
    /// Rises when another project is opened, so that the page starts afresh.
    pub generation: RwSignal<u32>,
    /// The steps that Undo and Redo move along.
    pub history: RwSignal<History>,
    /// Something that happened to the project as a whole, which the user must hear of.
    pub alert: RwSignal<Option<String>>,
    /// Its lock puts saves and changes of project in a queue.
    stored: StoredValue<Arc<Mutex<Stored>>>,
    busy: Busy,
    root: StoredValue<Owner>,
}

pub fn blank() -> Project {
    Project { name: "Untitled project".into(), ..Project::default() }
}

fn fresh_id() -> Result<String> {
    AssetId::fresh().map(|id| id.as_str().into())
}

impl Workspace {
    pub fn provide() -> Self {
        let workspace = Self {
            project: RwSignal::new(blank()),
            saving: RwSignal::new(Saving::Done),
            id: RwSignal::default(),
            generation: RwSignal::default(),
            history: RwSignal::default(),
            alert: RwSignal::default(),
            stored: StoredValue::new(Arc::new(Mutex::new(Stored { id: String::new(), revision: 0, project: blank() }))),
            busy: Busy::get(),
            root: StoredValue::new(Owner::new()),
        };
        provide_context(workspace);
        workspace.attempt(workspace.reopen());
        window_event_listener(leptos::ev::beforeunload, move |event| {
            if workspace.saving.get_untracked() != Saving::Done {
                event.prevent_default();
            }
        });
        workspace
    }

    pub fn get() -> Self {
        expect_context()
    }

    /// Runs work on the project as a whole, which outlives any page, and reports its failure.
    pub fn attempt(self, work: impl Future<Output = Result<()>> + 'static) {
        let hold = self.busy.hold();
        spawn_local(async move {
            if let Err(error) = work.await {
                self.alert.set(Some(error.to_string()));
            }
            drop(hold);
        });
    }

    /// The same for work in the pool, such as a download, which shows its progress and can be cancelled.
    pub fn run_in_pool(self, label: &'static str, work: impl AsyncFnOnce(Pool, Activity) -> Result<()> + 'static) {
        let activity = self.root.get_value().with(|| Activity::new(label));
        self.alert.set(None);
        activity.start(async move |pool| {
            work(pool, activity).await.inspect_err(|error| self.alert.set(Some(error.to_string())))
        });
    }

    /// Opens this tab's project, or else the latest. Blocked storage is reported by the first save.
    async fn reopen(self) -> Result<()> {
        let (records, own) = (storage::list().await.unwrap_or_default(), OPEN_PROJECT.get());
        let Some(record) = records.iter().find(|record| Some(&record.id) == own.as_ref()).or(records.first()) else {
            return self.create(blank()).await;
        };
        let opened = self.open(&record.id).await;
        if opened.is_err() {
            self.create(blank()).await?;
        }
        opened.map_err(|error| error.within(&format!("{} could not be opened", record.name)))
    }

    /// Changes the project through its history, and saves it.
    fn change(self, change: impl FnOnce(&mut History, &mut Project)) {
        change(&mut self.history.write(), &mut self.project.write());
        self.save();
    }

    /// Changes the project as one step.
    pub fn edit(self, change: impl FnOnce(&mut Project)) {
        self.change(|history, project| history.edit(project, change));
    }

    /// Changes the project by one keystroke, of which a run in one field is one step.
    pub fn type_in(self, change: impl FnOnce(&mut Project)) {
        self.change(|history, project| history.type_in(project, change));
    }

    /// Makes the next keystroke a step of its own.
    pub fn end_typing(self) {
        self.history.write_untracked().end_typing();
    }

    /// Takes in a result that has arrived by itself. That is no step, and Undo and Redo keep it.
    pub fn amend(self, change: &dyn Fn(&mut Project)) {
        self.change(|history, project| history.amend(project, change));
    }

    /// Takes back the latest step.
    pub fn undo(self) {
        self.change(History::undo);
    }

    /// Makes the step that was last undone again.
    pub fn redo(self) {
        self.change(History::redo);
    }

    /// Puts files in place of those that are open.
    pub fn set_sources(self, kind: Kind, sources: Vec<Source>) {
        self.edit(|project| project.set_sources(kind, sources));
    }

    fn save(self) {
        if self.saving.get_untracked() == Saving::Done {
            self.saving.set(Saving::Underway);
        }
        let (hold, stored) = (self.busy.hold(), self.stored.get_value());
        spawn_local(async move {
            let outcome = self.write(&mut *stored.lock().await).await;
            self.saving.set(outcome.map_or_else(|error| Saving::Failed(error.to_string()), |()| Saving::Done));
            drop(hold);
        });
    }

    /// Saves until what is stored is the project as it stands.
    async fn write(self, stored: &mut Stored) -> Result<()> {
        while self.project.with_untracked(|project| *project != stored.project) {
            let project = self.project.get_untracked();
            match storage::save(&stored.id, stored.revision, &project).await? {
                Saved::As(revision) => (stored.revision, stored.project) = (revision, project),
                Saved::Conflict => {
                    (stored.id, stored.revision) = (fresh_id()?, 0);
                    self.announce(&stored.id);
                    let name = format!("{} (copy)", project.name);
                    self.alert.set(Some(format!(
                        "Another tab has changed this project. Both versions are kept: this tab's is now “{name}”."
                    )));
                    self.project.update(|project| project.name = name);
                }
            }
        }
        Ok(())
    }

    fn announce(self, id: &str) {
        OPEN_PROJECT.set(id);
        self.id.set(id.into());
    }

    /// Changes to another project, unless that would lose work that could not be saved.
    async fn switch(self, next: impl Future<Output = Result<(Stored, Project)>>) -> Result<()> {
        let stored = self.stored.get_value();
        let mut stored = stored.lock().await;
        if self.write(&mut stored).await.is_err() {
            let question = "The open project could not be saved in this browser, and will be lost unless you have downloaded it. Go on?";
            ensure!(window().confirm_with_message(question).unwrap_or(false), Platform, "The open project was kept.");
        }
        let project;
        (*stored, project) = next.await?;
        self.announce(&stored.id);
        self.history.set(History::default());
        self.project.set(project);
        self.generation.update(|generation| *generation += 1);
        self.save();
        Ok(())
    }

    pub async fn open(self, id: &str) -> Result<()> {
        self.switch(async {
            let (saved, revision) = storage::load(id).await?;
            let project = saved.open::<BrowserJson>(&Pool::silent()).await?;
            Ok((Stored { id: id.into(), revision, project: project.clone() }, project))
        })
        .await
    }

    /// A blank project is not stored until something is put in it.
    pub async fn create(self, project: Project) -> Result<()> {
        self.switch(async { Ok((Stored { id: fresh_id()?, revision: 0, project: blank() }, project)) }).await
    }

    pub async fn delete(self, id: &str) -> Result<()> {
        if self.id.get_untracked() == id {
            self.create(blank()).await?;
        }
        storage::delete(id).await?;
        self.saving.notify();
        Ok(())
    }
}
