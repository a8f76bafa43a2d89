//! The saved forms of a scan.

use super::settings::{Sections, Work};
use crate::intake::Source;
use crate::saved::saved_settings;
use rock::roughness::surface::Crop;

saved_settings! {
    Work as SavedWork {
        source: Option<Source>,
        crop: Crop,
        keep_strays: bool,
        count_implausible: bool,
        sections: Sections,
    }
}

saved_settings! {
    Crop as SavedCrop {
        x_from: Option<f64>,
        x_to: Option<f64>,
        y_from: Option<f64>,
        y_to: Option<f64>,
    }
}

saved_settings! {
    Sections as SavedSections {
        direction_deg: f64,
        count: u32,
        line: [Option<f64>; 4],
        offset_mm: Option<f64>,
    }
}
