//! Changing to another project: a stored one, a new one, or the one that a link has opened before.

use super::{Stored, Workspace, blank};
use crate::services::assets;
use crate::services::browser::{BrowserJson, Kept};
use crate::services::pool::Pool;
use crate::services::storage::{self, Claim, LESSON_PREFIX, Record, Standing};
use base::{Result, ensure};
use leptos::{ev, prelude::*};
use workbench::project::{History, Project};

/// The project that this tab has open, for a reload. Empty for a new one that has nothing in it yet.
const OPEN_IN_TAB: Kept = Kept::ForTheTab("rockbench-project");
/// The project that was last in use in any tab, for a new tab or a restart.
const LAST_OPEN: Kept = Kept::ForGood("rockbench-last-project");
/// How many projects keep their history after the tab has left them.
const MOST_EARLIER_HISTORIES: usize = 5;

/// A project that is about to be the open one.
struct Next {
    project: Project,
    claim: Claim,
    stored: Stored,
}

impl Next {
    /// A stored project.
    async fn load(id: &str) -> Result<Self> {
        let (saved, claim) = storage::load(id).await?;
        assets::hold_in_memory(&saved.assets).await;
        let project = saved.open::<BrowserJson>(&Pool::silent()).await?;
        Ok(Self { stored: Some(project.clone()), project, claim })
    }

    /// A new project. A blank one counts as stored, so that it takes no room until something is put in it.
    fn new(project: Project, link: String) -> Result<Self> {
        Ok(Self { project, claim: Claim::fresh(link)?, stored: Some(blank()) })
    }
}

/// The projects that are not in the bin, the latest saved first. Blocked storage has none, and fails at the first save.
async fn live_records() -> Vec<Record> {
    let mut records = storage::list().await.unwrap_or_default();
    records.retain(|record| !record.is_deleted());
    records
}

/// A name that no record has: this one, or else this one with a number.
fn unused_name(name: &str, records: &[Record]) -> String {
    let numbered = (2..).map(|number| format!("{name} ({number})"));
    let mut candidates = std::iter::once(name.to_string()).chain(numbered);
    candidates.find(|candidate| records.iter().all(|record| record.name != *candidate)).unwrap_or_default()
}

impl Workspace {
    /// Opens this tab's project, or else the one that was last open anywhere, or else the latest saved.
    pub(super) async fn reopen(self) -> Result<()> {
        if OPEN_IN_TAB.get().is_some_and(|id| id.is_empty()) {
            return self.create(blank()).await;
        }
        let records = live_records().await;
        let remembered = |kept: Kept| kept.get().and_then(|id| records.iter().find(|record| record.id == id));
        let Some(record) = remembered(OPEN_IN_TAB).or(remembered(LAST_OPEN)).or(records.first()) else {
            return self.create(blank()).await;
        };
        let opened = self.open(&record.id).await;
        if opened.is_err() {
            self.create(blank()).await?;
        }
        opened.map_err(|error| error.within(&format!("{} could not be opened", record.name)))
    }

    /// Keeps note of the open project whenever it is opened, saved or returned to, once it is stored.
    pub(super) fn remember_open_project(self) {
        let remember = |claim: &Claim| {
            if claim.revision > 0 {
                OPEN_IN_TAB.set(&claim.id);
                LAST_OPEN.set(&claim.id);
            }
        };
        Effect::new(move || self.claim.with(remember));
        window_event_listener(ev::focus, move |_| self.claim.with_untracked(remember));
    }

    /// Changes to another project, unless that would lose work that could not be saved.
    async fn switch(self, next: Next) -> Result<()> {
        let stored = self.stored.get_value();
        let mut stored = stored.lock().await;
        self.review(&mut stored).await;
        if self.write(&mut stored).await.is_err() {
            let question = "The open project could not be saved in this browser, and will be lost unless you have downloaded it. Go on?";
            ensure!(window().confirm_with_message(question).unwrap_or(false), Platform, "The open project was kept.");
        }
        *stored = next.stored;
        self.swap_history(&next.claim);
        self.claim.set(next.claim);
        self.project.set(next.project);
        self.note.set(None);
        *self.generation.write() += 1;
        self.save();
        Ok(())
    }

    /// Puts the open project's history aside, and takes up the next one's if no other tab has edited that meanwhile.
    fn swap_history(self, next: &Claim) {
        let mut earlier = self.earlier_histories.write_value();
        let its_place = earlier.iter().position(|(claim, _)| claim.id == next.id && claim.revision == next.revision);
        let its_history = its_place.map_or_else(History::default, |at| earlier.remove(at).1);
        let mut left = std::mem::replace(&mut *self.history.write(), its_history);
        left.end_typing();
        earlier.push((self.claim.get_untracked(), left));
        if earlier.len() > MOST_EARLIER_HISTORIES {
            earlier.remove(0);
        }
    }

    /// Opens a stored project, unless it is the open one.
    pub async fn open(self, id: &str) -> Result<()> {
        if self.claim.read_untracked().id == id {
            return Ok(());
        }
        self.switch(Next::load(id).await?).await
    }

    /// Opens a new project.
    pub async fn create(self, project: Project) -> Result<()> {
        self.switch(Next::new(project, String::new())?).await
    }

    /// Opens a new and empty project, which a reload comes back to.
    pub async fn start_afresh(self) -> Result<()> {
        self.create(blank()).await?;
        OPEN_IN_TAB.set("");
        Ok(())
    }

    /// Opens the project with this id, or else the latest saved that is no lesson's, or else a new one.
    pub async fn return_to_work(self, id: &str) -> Result<()> {
        let mut records = live_records().await;
        records.retain(|record| !record.claim().link.starts_with(LESSON_PREFIX));
        match records.iter().find(|record| record.id == id).or(records.first()) {
            Some(record) => self.open(&record.id).await,
            None => self.create(blank()).await,
        }
    }

    /// Whether another tab has saved an edit of the open project, and this one has nothing to add.
    async fn is_behind(self) -> bool {
        let stored = self.stored.get_value();
        let standing = self.review(&mut *stored.lock().await).await;
        standing == Standing::Overtaken && !self.has_unsaved_work()
    }

    /// Opens a new project that a link, a lesson or an example has made, under a name of its own.
    pub async fn create_from(self, link: &str, project: Project) -> Result<()> {
        let name = unused_name(&project.name, &live_records().await);
        self.switch(Next::new(Project { name, ..project }, link.into())?).await
    }

    /// Opens the project that this link has made before, if there is one that still `suits`. Says whether there was.
    pub async fn return_to(self, link: &str, suits: &dyn Fn(&Project) -> bool) -> Result<bool> {
        let open = self.claim.get_untracked();
        let is_behind = open.link == link && self.is_behind().await;
        if open.link == link && !is_behind && self.project.with_untracked(suits) {
            return Ok(true);
        }
        let is_candidate = |record: &&Record| record.claim().link == link && (record.id != open.id || is_behind);
        for record in live_records().await.iter().filter(is_candidate) {
            if let Some(next) = Next::load(&record.id).await.ok().filter(|next| suits(&next.project)) {
                self.switch(next).await?;
                return Ok(true);
            }
        }
        Ok(false)
    }
}
