//! The saved forms of the design values.

use super::settings::Adopted;
use crate::saved::saved_settings;
use rock::strength::Factors;

saved_settings! {
    Adopted as SavedAdopted {
        cohesion_mpa: Option<f64>,
        friction_deg: Option<f64>,
        jrc: Option<f64>,
        jcs_mpa: Option<f64>,
        residual_deg: Option<f64>,
        reason: String,
    }
}

saved_settings! { Factors as SavedFactors { friction: f64, cohesion: Option<f64> } }
