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
    SectionsAsProfiles(surfaces::Input),
    /// The statistics of the profiles that have a measured JRC, as a table to learn from.
    ProfilesAsStudy(profiles::Input),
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
            Self::ProfilesAsStudy(input) => {
                let table = study_table(&input, context)?;
                let name = count(table.rows(), "labelled profile");
                let source = Source::of_table(&name, &table, input.is_synthetic(), context)?;
                Dataset::load(&source, context)?;
                Ok(source)
            }
        }
    }
}
