//! Keeps the open project stored, whatever the browser and other tabs do to the storage meanwhile.

use super::{Stored, Workspace};
use crate::services::storage::{self, Change, Claim, Saved, Standing, persistence};
use base::{Error, Result};
use leptos::task::spawn_local;
use leptos::{ev, prelude::*};
use std::time::Duration;

/// How often a tab that is in view looks whether its project is still stored. No event tells of that.
const CHECK_INTERVAL: Duration = Duration::from_secs(3);

const CLEARED: &str = "The browser's storage was cleared while this tab was open. The open project has been saved \
    again from this tab. The others are gone, unless you have downloaded them or have them open in other tabs.";
const SAVED_AFTER_DELETION: &str = "Another tab had deleted this project. It is saved again now.";

/// Whether what is stored is the project as it stands.
#[derive(Clone, PartialEq)]
pub enum Saving {
    /// It is.
    Done,
    /// It is about to be.
    Underway,
    /// The browser refused. A lack of room has the kind `Limit`.
    Failed(Error),
    /// Another tab has deleted the project, and this one has not changed it since.
    Deleted,
}

impl Workspace {
    /// Saves the project, after any save or change of project that is under way.
    pub(super) fn save(self) {
        if self.saving.get_untracked() == Saving::Done {
            self.saving.set(Saving::Underway);
        }
        let hold = self.busy.hold();
        let stored = self.stored.get_value();
        spawn_local(async move {
            let outcome = self.write(&mut *stored.lock().await).await;
            self.saving.set(outcome.map_or_else(Saving::Failed, |()| Saving::Done));
            drop(hold);
        });
    }

    /// Saves the project, though it has not changed.
    pub async fn save_again(self) -> Result<()> {
        *self.stored.get_value().lock().await = None;
        self.save();
        Ok(())
    }

    /// Saves until what is stored is the project as it stands.
    pub(super) async fn write(self, stored: &mut Stored) -> Result<()> {
        while self.project.with_untracked(|project| Some(project) != stored.as_ref()) {
            let project = self.project.get_untracked();
            let is_fit_alone = stored.as_ref().is_some_and(|stored| stored.without_fits() == project.without_fits());
            let change = if is_fit_alone { Change::Fit } else { Change::Edit };
            let Saved { standing, claim } = storage::save(&self.claim.get_untracked(), &project, change).await?;
            match claim {
                Some(claim) => {
                    self.claim.set(claim);
                    self.tell_of(standing);
                    *stored = Some(project);
                }
                // A fit is no work of the user's, and not worth a copy of the project.
                None if is_fit_alone => *stored = Some(project),
                None => {
                    self.become_copy()?;
                    *stored = None;
                }
            }
        }
        Ok(())
    }

    /// Says so if a save found its record gone.
    fn tell_of(self, standing: Standing) {
        match standing {
            Standing::Cleared => self.alert.set(Some(CLEARED.into())),
            Standing::Deleted => self.alert.set(Some(SAVED_AFTER_DELETION.into())),
            Standing::Unchanged | Standing::Overtaken | Standing::Overwritten => {}
        }
    }

    /// Leaves the record to the other tab that has changed it, and goes on under a new one.
    fn become_copy(self) -> Result<()> {
        let link = self.claim.get_untracked().link;
        self.claim.set(Claim::fresh(link)?);
        self.history.write().amend(&mut self.project.write(), &|project| project.name += " (copy)");
        let name = self.project.with_untracked(|project| project.name.clone());
        let text = format!("Another tab has changed this project. Both versions are kept: this tab's is now “{name}”.");
        self.alert.set(Some(text));
        Ok(())
    }

    /// What has become of the open project's record. If it is lost, the project no longer counts as stored.
    pub(super) async fn review(self, stored: &mut Stored) -> Standing {
        let claim = self.claim.get_untracked();
        if claim.revision == 0 {
            return Standing::Unchanged;
        }
        // Storage that cannot be read is treated as lost, so that the save says what is wrong with it.
        let standing = storage::standing(&claim).await.unwrap_or(Standing::Cleared);
        if matches!(standing, Standing::Cleared | Standing::Overwritten) {
            *stored = None;
        }
        standing
    }

    /// Looks whether the project is still stored, and saves it again if the browser has lost it.
    async fn check(self) {
        let stored = self.stored.get_value();
        let mut stored = stored.lock().await;
        if self.has_unsaved_work() {
            return;
        }
        let saving = match self.review(&mut stored).await {
            Standing::Unchanged | Standing::Overtaken => Saving::Done,
            Standing::Deleted => Saving::Deleted,
            Standing::Cleared | Standing::Overwritten => return self.save(),
        };
        if !self.has_unsaved_work() && self.saving.get_untracked() != saving {
            self.saving.set(saving);
        }
    }

    /// Whether closing the tab now would lose an edit.
    pub(super) fn has_unsaved_work(self) -> bool {
        matches!(self.saving.get_untracked(), Saving::Underway | Saving::Failed(_))
    }

    /// Starts to look after the storage, for as long as the tab is open.
    pub(super) fn watch_storage(self) {
        let check_if_in_view = move || {
            if !document().hidden() {
                spawn_local(self.check());
            }
        };
        set_interval(check_if_in_view, CHECK_INTERVAL);
        window_event_listener(ev::focus, move |_| {
            check_if_in_view();
            self.relisted.notify();
        });
        window_event_listener(ev::beforeunload, move |event| {
            if self.has_unsaved_work() {
                event.prevent_default();
            }
        });
        self.ask_for_persistence();
    }

    /// Asks the browser to keep its storage, once there is something in it. Some browsers put the question to the user.
    fn ask_for_persistence(self) {
        let is_stored = Memo::new(move |_| self.claim.read().revision > 0);
        Effect::new(move || {
            let is_worth_asking = is_stored.get();
            spawn_local(async move {
                let is_granted = persistence::is_granted().await || (is_worth_asking && persistence::request().await);
                self.is_persistent.set(is_granted);
            });
        });
    }

    /// Records that the project with this id has just been downloaded.
    pub async fn mark_downloaded(self, id: String) -> Result<()> {
        let stored = self.stored.get_value();
        let _turn = stored.lock().await;
        let now = Some(js_sys::Date::now());
        if self.claim.read_untracked().id == id {
            self.claim.write().downloaded_at = now;
        }
        // Storage that is full or blocked has its own message.
        storage::update(&id, &|record| record.downloaded_at = now).await.ok();
        self.relisted.notify();
        Ok(())
    }
}
