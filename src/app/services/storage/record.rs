//! What is stored about a project, and what a tab knows of that.

use base::Result;
use serde::{Deserialize, Serialize};
use workbench::job::AssetId;

/// How the link of a lesson's project starts, before the lesson's title.
pub const LESSON_PREFIX: &str = "Lesson: ";

/// A project in the database. The first release wrote the fields that have no default.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// Its key.
    pub id: String,
    /// The project's name, for lists.
    pub name: String,
    /// In milliseconds since 1970, as are the other times.
    pub saved_at: f64,
    /// Rises with each edit that is saved, but not with a fit, which any tab would arrive at.
    pub revision: u32,
    /// The revision from which a tab last saved it again, after the storage had lost it. 0 if none has.
    #[serde(default)]
    pub rescued_from: u32,
    /// What tells the link, the lesson or the example that it came from. Empty if it came from none.
    #[serde(default)]
    pub link: String,
    /// When it was last downloaded.
    #[serde(default)]
    pub downloaded_at: Option<f64>,
    /// When it was put in the bin, if it is there.
    #[serde(default)]
    pub deleted_at: Option<f64>,
    /// The version of the saved format.
    pub(super) format: u32,
    /// The project in that format.
    pub(super) json: String,
    /// The ids of its assets.
    pub(super) assets: Vec<String>,
}

/// A tab's hold on a record.
#[derive(Clone, Default, PartialEq)]
pub struct Claim {
    /// The record's key.
    pub id: String,
    /// The revision that the tab last read or wrote, and 0 until the project is first stored.
    pub revision: u32,
    /// As in the record.
    pub rescued_from: u32,
    /// As in the record.
    pub link: String,
    /// As in the record.
    pub downloaded_at: Option<f64>,
}

impl Claim {
    /// The claim to a record that is yet to be written.
    pub fn fresh(link: String) -> Result<Self> {
        Ok(Self { id: AssetId::fresh()?.as_str().into(), link, ..Self::default() })
    }
}

impl Record {
    /// The claim of a tab that has just read or written this.
    pub fn claim(&self) -> Claim {
        // The first release knew a lesson's project by its name alone.
        let is_early_lesson = self.format == 1 && self.name.starts_with(LESSON_PREFIX);
        let link = if is_early_lesson { &self.name } else { &self.link };
        Claim {
            id: self.id.clone(),
            revision: self.revision,
            rescued_from: self.rescued_from,
            link: link.clone(),
            downloaded_at: self.downloaded_at,
        }
    }

    /// Whether it is in the bin.
    pub fn is_deleted(&self) -> bool {
        self.deleted_at.is_some()
    }
}
