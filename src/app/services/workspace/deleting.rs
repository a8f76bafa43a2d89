//! Deleting projects, into the bin and out of it.

use super::{Saving, Workspace, blank};
use crate::services::storage::{Record, bin};
use base::text::list;
use base::{ErrorKind, Result};
use leptos::prelude::*;

impl Workspace {
    /// Puts a project in the bin. If there is no room even for that, it offers to delete the project for good.
    pub async fn delete(self, record: Record) -> Result<()> {
        if self.claim.read_untracked().id == record.id {
            self.create(blank()).await?;
        }
        match bin::put(&record.id).await {
            Err(error) if error.kind == ErrorKind::Limit => {
                self.erase(&[record], "The storage is too full for the bin. ").await?
            }
            outcome => outcome?,
        }
        self.relisted.notify();
        Ok(())
    }

    /// Takes a project out of the bin.
    pub async fn restore(self, record: Record) -> Result<()> {
        bin::restore(&record.id).await?;
        self.relisted.notify();
        Ok(())
    }

    /// Deletes projects for good if the user confirms it, and tries a save that has failed again.
    pub async fn erase(self, records: &[Record], reason: &str) -> Result<()> {
        let names: Vec<String> = records.iter().map(|record| format!("“{}”", record.name)).collect();
        let question = format!("{reason}Delete {} for good? This cannot be undone.", list(&names, 5));
        if !window().confirm_with_message(&question).unwrap_or(false) {
            return Ok(());
        }
        bin::erase(records).await?;
        self.relisted.notify();
        if matches!(self.saving.get_untracked(), Saving::Failed(_)) {
            self.save();
        }
        Ok(())
    }
}
