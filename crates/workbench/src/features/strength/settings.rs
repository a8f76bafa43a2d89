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
    /// The values that the example filled in, and that the user has not typed since.
    pub lent: Vec<RockValue>,
}

/// A setting that the example can fill in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RockValue {
    /// The typed JRC.
    Jrc,
    /// Its standard deviation.
    JrcSpread,
    /// The wall's strength.
    Jcs,
    /// The residual friction angle.
    Friction,
}

impl RockValue {
    /// Its place in the settings.
    pub fn place(self, settings: &mut Settings) -> &mut Option<f64> {
        match self {
            Self::Jrc => &mut settings.jrc,
            Self::JrcSpread => &mut settings.jrc_sd,
            Self::Jcs => &mut settings.jcs_mpa,
            Self::Friction => &mut settings.friction_deg,
        }
    }

    /// What the settings hold for it.
    pub fn of(self, settings: &Settings) -> Option<f64> {
        *self.place(&mut settings.clone())
    }
}

impl Work {
    /// Sets a value as the user's own, even if it equals the example's.
    pub fn set_own(&mut self, which: RockValue, value: Option<f64>) {
        *which.place(&mut self.settings) = value;
        self.lent.retain(|lent| *lent != which);
    }
}
