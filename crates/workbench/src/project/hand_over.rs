//! Jobs that turn one page's results into another page's input.

use crate::features::profiles::with_study::study_table;
use crate::features::study::Dataset;
use crate::features::{profiles, surfaces};
use crate::intake::Source;
use crate::job::{Context, Job, Lane};
use base::Result;
use base::text::count;
use serde::{Deserialize, Serialize};

/// Writes results as a file that another page can open.
#[derive(Serialize, Deserialize)]
pub enum HandOver {
    /// The sections cut from a scan, for the Profiles page.
    SectionsAsProfiles(Box<surfaces::Input>),
    /// The statistics of the profiles that have a measured JRC in these named sets, as a table to learn from.
    ProfilesAsStudy(Vec<(String, profiles::Input)>),
}

impl Job for HandOver {
    const NAME: &str = "HandOver";
    type Output = Source;

    fn lane(&self) -> Lane {
        Lane::Files
    }

    fn run(self, context: &Context) -> Result<Source> {
        match self {
            Self::SectionsAsProfiles(input) => {
                let table = profiles::columns::table(&input.measure(context)?.traces);
                let scan = &input.scan.source;
                Source::of_table(&format!("Sections of {}", scan.name), &table, scan.synthetic, context)
            }
            Self::ProfilesAsStudy(sets) => {
                let table = study_table(&sets, context)?;
                let is_synthetic = sets.iter().any(|(_, input)| input.is_synthetic() && !input.labels.0.is_empty());
                let name = count(table.rows(), "labelled profile");
                let source = Source::of_table(&name, &table, is_synthetic, context)?;
                Dataset::load(&source, context)?;
                Ok(source)
            }
        }
    }
}
