//! The job that lists a set's profiles for the page's own tables.

use super::labels::Listed;
use super::settings::Input;
use crate::job::{Context, Job, Lane};
use base::Result;
use rock::roughness::Analysis;
use serde::{Deserialize, Serialize};

/// Lists the profiles that can be labelled, left out or moved.
#[derive(Serialize, Deserialize)]
pub struct ListProfiles(pub Input);

impl Job for ListProfiles {
    const NAME: &str = "ListProfiles";
    type Output = Vec<Listed>;

    fn lane(&self) -> Lane {
        Lane::Files
    }

    fn run(self, context: &Context) -> Result<Vec<Listed>> {
        let results = self.0.results(context)?;
        let listed = |(index, analysis): (usize, &Analysis)| Listed {
            key: results.key(index).clone(),
            name: analysis.name.clone(),
            jrc: analysis.headline_jrc(),
            in_file: results.trace(index).measured_jrc,
        };
        Ok(results.analyses.iter().enumerate().map(listed).collect())
    }
}
