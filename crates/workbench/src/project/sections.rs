//! The sections that a report can have.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumMessage};

/// A section of the report, in the order in which they stand.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, EnumIter, EnumMessage)]
pub enum Section {
    /// The JRC of the traces.
    #[strum(message = "Profiles")]
    Profiles,
    /// The scan and its sections.
    #[strum(message = "Surface")]
    Surface,
    /// The envelope and the tests.
    #[strum(message = "Shear strength")]
    Strength,
    /// What to type into a stability program, for every set.
    #[strum(message = "Design values")]
    Design,
    /// The ranking, the chosen model and the data.
    #[strum(message = "Study")]
    Study,
    /// Every score of every model.
    #[strum(message = "All metrics")]
    Metrics,
    /// Grey grades, distributions and classes.
    #[strum(message = "Exploration")]
    Exploration,
    /// Which inputs matter.
    #[strum(message = "Explanation")]
    Explanation,
    /// Five optimisers on one formula.
    #[strum(message = "Optimiser race")]
    Race,
    /// New rows.
    #[strum(message = "Predictions")]
    Predictions,
    /// The drive's duration.
    #[strum(message = "Forecast")]
    Forecast,
}

impl Section {
    /// Its heading.
    pub fn title(self) -> &'static str {
        self.get_message().unwrap_or_default()
    }
}
