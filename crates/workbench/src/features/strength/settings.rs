//! What the user has said about a joint's strength.

use crate::intake::Source;
use rock::strength::Settings;
use serde::{Deserialize, Serialize};

/// A joint set's strength.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// The table of direct shear tests.
    pub source: Option<Source>,
    /// The rock, the scale and the stresses.
    pub settings: Settings,
}
