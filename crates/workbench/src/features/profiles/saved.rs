//! The saved forms of the profiles.

use super::settings::{Detail, Input};
use crate::intake::Source;
use crate::saved::saved_settings;
use rock::roughness::Preparation;

saved_settings! {
    Input as SavedInput {
        sources: Vec<Source>,
        preparation: Preparation,
        labels: String,
    }
}

saved_settings! {
    Preparation as SavedPreparation {
        level: bool,
        crop_from_mm: Option<f64>,
        crop_to_mm: Option<f64>,
        window_mm: f64,
        keep_spikes: bool,
        count_implausible: bool,
        interval_mm: Option<f64>,
    }
}

saved_settings! {
    Detail as SavedDetail {
        selected: String,
        true_scale: bool,
        references: Option<Input>,
    }
}
