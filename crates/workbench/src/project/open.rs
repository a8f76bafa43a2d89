//! The one way in and out for files, stored projects and links.

use super::format_1::Migrate;
use super::saved::damaged;
use super::state::Project;
use crate::intake::Source;
use crate::job::{AssetId, Runner, assets_in};
use crate::saved::{Json, Saveable};
use base::{Result, ensure};
use serde::{Deserialize, Serialize};

/// The version of the saved format, in files, in the browser's storage and in links alike.
pub const FORMAT: u32 = 2;

/// A project as some version of Rockbench saved it.
#[derive(Serialize, Deserialize)]
pub struct SavedProject {
    /// The version of its format.
    pub format: u32,
    /// Its settings, and the ids of its assets.
    pub json: String,
    /// Those assets, whose contents the runner must have.
    pub assets: Vec<AssetId>,
}

/// Refuses a format that this build does not know.
pub(super) fn check_format(format: u32) -> Result<()> {
    ensure!(
        format <= FORMAT,
        NewerFormat,
        "This project was saved by a newer Rockbench, in format {format}, and this one reads up to format {FORMAT}. Update Rockbench to open it."
    );
    Ok(())
}

impl SavedProject {
    /// A project in the current format.
    pub fn of<J: Json>(project: &Project) -> Result<Self> {
        let (json, assets) = assets_in(|| J::write(&project.to_form()));
        Ok(Self { format: FORMAT, json: json?, assets })
    }

    /// The project, migrated if its format is an older one. What was saved is not changed.
    pub async fn open<J: Json>(self, runner: &impl Runner) -> Result<Project> {
        self.open_beside::<J>(Vec::new(), runner).await
    }

    /// The same for the settings of a link, which may speak of the profiles that come beside them.
    pub async fn open_beside<J: Json>(self, linked_profiles: Vec<Source>, runner: &impl Runner) -> Result<Project> {
        check_format(self.format)?;
        match self.format {
            FORMAT => Project::from_json::<J>(&self.json, &self.assets),
            1 => {
                let (json, assets) =
                    runner.run(Migrate { json: self.json, assets: self.assets, linked_profiles }).await?;
                Project::from_json::<J>(&json, &assets)
            }
            unknown => Err(damaged(format!("there is no format {unknown}"))),
        }
    }
}
