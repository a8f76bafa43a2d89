//! The open project, with its history. `saving` keeps it stored, and `switching` changes to another.

mod deleting;
mod note;
mod saving;
mod switching;

pub use note::Note;
pub use saving::Saving;

use super::activity::{Activity, Busy};
use super::pool::Pool;
use super::storage::Claim;
use base::Result;
use futures::lock::Mutex;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::sync::Arc;
use workbench::intake::Source;
use workbench::project::{History, Kind, Project};

/// The open project as it was last read or written. `None` if the storage has lost it.
type Stored = Option<Project>;

/// What every page works on.
#[derive(Clone, Copy)]
pub struct Workspace {
    /// The project as it stands. It is changed only through the methods here.
    pub project: RwSignal<Project>,
    /// The steps that Undo and Redo move along.
    pub history: RwSignal<History>,
    /// Where the project is stored. Its id is empty until the last project has been looked for.
    pub claim: RwSignal<Claim>,
    /// Whether what is stored is the project as it stands.
    pub saving: RwSignal<Saving>,
    /// Whether the browser has promised not to clear its storage.
    pub is_persistent: RwSignal<bool>,
    /// Rises when another project is opened, so that the page starts afresh.
    pub generation: RwSignal<u32>,
    /// Fires when the list of stored projects may have changed for another reason than a save.
    pub relisted: Trigger,
    /// Something that went wrong with the project as a whole, which the user must hear of.
    pub alert: RwSignal<Option<String>>,
    /// Something that was done, and that the page alone would not show.
    pub note: RwSignal<Option<Note>>,
    /// Its lock puts saves and changes of project in a queue.
    stored: StoredValue<Arc<Mutex<Stored>>>,
    /// The histories of the projects that this tab has had open before, the latest last.
    earlier_histories: StoredValue<Vec<(Claim, History)>>,
    busy: Busy,
    root: StoredValue<Owner>,
}

/// A project with nothing in it.
pub fn blank() -> Project {
    Project { name: "Untitled project".into(), ..Project::default() }
}

impl Workspace {
    /// Makes the workspace, and starts to open the last project in it.
    pub fn provide() -> Self {
        let workspace = Self {
            project: RwSignal::new(blank()),
            history: RwSignal::default(),
            claim: RwSignal::default(),
            saving: RwSignal::new(Saving::Done),
            is_persistent: RwSignal::default(),
            generation: RwSignal::default(),
            relisted: Trigger::new(),
            alert: RwSignal::default(),
            note: RwSignal::default(),
            stored: StoredValue::new(Arc::new(Mutex::new(Some(blank())))),
            earlier_histories: StoredValue::default(),
            busy: Busy::get(),
            root: StoredValue::new(Owner::new()),
        };
        provide_context(workspace);
        workspace.attempt(workspace.reopen());
        workspace.watch_storage();
        workspace.remember_open_project();
        workspace
    }

    /// The one that the shell has provided.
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
        self.edit(|project| _ = project.open_files(kind, sources, &[]));
    }
}
