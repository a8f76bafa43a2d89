//! What a forecast is asked with.

use super::model::RateStudy;
use super::settings::Settings;
use crate::intake::Source;
use serde::{Deserialize, Serialize};

/// All that a forecast depends on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// The table of sections.
    pub source: Source,
    /// The choice of model, the working time and the draws.
    pub settings: Settings,
    /// The studies that the model may come from.
    pub studies: Vec<RateStudy>,
}
