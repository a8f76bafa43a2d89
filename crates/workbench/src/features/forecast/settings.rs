//! The open drive, and what the user has said about it.

use crate::features::study::ModelId;
use crate::intake::Source;
use rock::tunnel::checks::Machine;
use rock::tunnel::{Property, forecast};
use serde::{Deserialize, Serialize};

/// A project's forecast.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// The table of sections.
    pub source: Option<Source>,
    /// How its duration is worked out.
    pub settings: Settings,
    /// The sliders.
    pub rock: Rock,
}

/// How a drive's duration is worked out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// What gives the rate.
    pub model: ModelChoice,
    /// Of the tunnel, for α from dips.
    pub bearing_deg: Option<f64>,
    /// The utilisation and the draws.
    pub simulation: forecast::Settings,
    /// For the CSM cross-check.
    pub machine: Machine,
}

/// The model that the user has asked for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum ModelChoice {
    /// The recommended model of the newest study that can serve, and else the published M6.
    #[default]
    Automatic,
    /// The paper's coefficients for the formula with this id.
    Published(String),
    /// A model of the study with this id.
    OfStudy(u32, ModelId),
}

/// One rock, given by the properties that the user has set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rock(pub Vec<(Property, f64)>);

impl Rock {
    /// A property that has not been set is at its published mean.
    pub fn get(&self, property: Property) -> f64 {
        self.0.iter().find(|(own, _)| *own == property).map_or(property.at_queens().mean, |&(_, value)| value)
    }

    /// Gives a property its value.
    pub fn set(&mut self, property: Property, value: f64) {
        self.0.retain(|(own, _)| *own != property);
        self.0.push((property, value));
    }
}
