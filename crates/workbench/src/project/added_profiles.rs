//! Adding profiles to those that are open, which keep their labels.

use super::examples::Example;
use super::kind::Kind;
use super::state::Project;
use crate::features::profiles;
use crate::intake::Source;
use crate::job::{Context, Job, Lane};
use base::Result;
use serde::{Deserialize, Serialize};

impl Project {
    /// Adds profiles to those that are open. They take the place only of the example's, if those have no labels.
    pub fn add_profiles(&mut self, file: Source) {
        let open = &mut self.joints.profiles;
        if open.labels.trim().is_empty() && open.sources.iter().all(|source| Example::Profiles.is(source)) {
            self.set_sources(Kind::Profiles, vec![file]);
        } else {
            open.sources.push(file);
        }
    }
}

/// The labels of the open profiles, written so that they still hold beside more profiles.
///
/// Values alone must be one for each profile, so they are given their profiles' names. Other labels stay as typed.
#[derive(Serialize, Deserialize)]
pub struct LabelsBeside {
    /// The profiles that are open, with their labels.
    pub open: profiles::Input,
    /// The file that joins them.
    pub added: Source,
}

/// A line with a name and a value for each profile that has a label.
fn named_labels(input: &profiles::Input, context: &Context) -> Result<String> {
    let results = input.results(context)?;
    let (values, _) = input.measured(&results)?;
    let labelled = results.analyses.iter().zip(values).filter(|(_, value)| value.is_finite());
    Ok(labelled.map(|(analysis, value)| format!("{}\t{value}\n", analysis.name)).collect())
}

impl Job for LabelsBeside {
    const NAME: &str = "LabelsBeside";
    type Output = String;

    fn lane(&self) -> Lane {
        Lane::Files
    }

    fn run(self, context: &Context) -> Result<String> {
        let Self { open, added } = self;
        let mut together = open.clone();
        together.sources.push(added);
        if open.labels.trim().is_empty() || named_labels(&together, context).is_ok() {
            return Ok(open.labels);
        }
        Ok(named_labels(&open, context).unwrap_or(open.labels))
    }
}
