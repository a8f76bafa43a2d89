//! What the design values of a site depend on.

use crate::features::strength::{self, StressUnit};
use base::{Result, ensure};
use rock::strength::Factors;
use serde::{Deserialize, Serialize};

/// Values that the engineer has put in place of a set's calculated ones. No factor is applied to them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Adopted {
    /// The design c.
    pub cohesion_mpa: Option<f64>,
    /// The design φ.
    pub friction_deg: Option<f64>,
    /// JRC at the block size.
    pub jrc: Option<f64>,
    /// JCS at the block size.
    pub jcs_mpa: Option<f64>,
    /// φr.
    pub residual_deg: Option<f64>,
    /// Why. Without it nothing is adopted.
    pub reason: String,
}

impl Adopted {
    /// Each value with its name and the most that it can be.
    fn values(&self) -> [(&'static str, Option<f64>, f64); 5] {
        [
            ("c", self.cohesion_mpa, 100.0),
            ("φ", self.friction_deg, 70.0),
            ("JRCn", self.jrc, 20.0),
            ("JCSn", self.jcs_mpa, 1000.0),
            ("φr", self.residual_deg, 60.0),
        ]
    }

    /// The names of the values that are given.
    pub(super) fn names(&self) -> Vec<&'static str> {
        self.values().into_iter().filter(|(_, value, _)| value.is_some()).map(|(name, ..)| name).collect()
    }

    /// Refuses a value that no joint has.
    pub(super) fn check(&self) -> Result<()> {
        for (name, value, most) in self.values() {
            let unit = if matches!(name, "c" | "JCSn") { " MPa" } else { "" };
            ensure!(
                value.is_none_or(|value| (0.0..=most).contains(&value)),
                Invalid,
                "The adopted {name} must lie between 0 and {most}{unit}."
            );
        }
        Ok(())
    }
}

/// One joint set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SetInput {
    /// No other set has it.
    pub name: String,
    /// Its roughness, its rock and its stresses.
    pub strength: strength::Input,
    /// What stands in place of the values that those give.
    pub adopted: Adopted,
}

/// A whole site.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// In the project's order.
    pub sets: Vec<SetInput>,
    /// The place of the one that the headline is about.
    pub chosen: usize,
    /// On the characteristic c and φ of every set.
    pub factors: Factors,
    /// Of normal and shear stresses.
    pub unit: StressUnit,
}
