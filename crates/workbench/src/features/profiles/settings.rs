//! The open profiles, and what the user has said about them.

use super::labels::Labels;
use super::results::Results;
use crate::intake::Source;
use crate::job::Context;
use base::Result;
use rock::roughness::Preparation;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// All that the results of a set of profiles depend on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// The files, each with one profile or many.
    pub sources: Vec<Source>,
    /// How each profile is levelled, cropped and cut into windows.
    pub preparation: Preparation,
    /// The measured JRC that the user has given to profiles.
    pub labels: Labels,
}

/// How one profile is shown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    /// The profile's name. The first is shown if none has it.
    pub selected: String,
    /// Draws heights and lengths to the same scale.
    pub true_scale: bool,
    /// Real profiles to compare with by eye, in place of the generated ones.
    pub references: Option<Input>,
}

impl Input {
    /// Fails only if a file cannot be read, or no profile can be analysed.
    pub fn results(&self, context: &Context) -> Result<Rc<Results>> {
        Results::load(&self.sources, &self.preparation, context)
    }

    /// Whether any of the files is generated.
    pub fn is_synthetic(&self) -> bool {
        self.sources.iter().any(|source| source.synthetic)
    }
}
