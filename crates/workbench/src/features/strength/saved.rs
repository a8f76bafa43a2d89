//! The saved forms of a joint's strength.

use super::settings::{RockValue, Work};
use crate::intake::Source;
use crate::saved::{saved_enum, saved_settings};
use rock::strength::{JrcSource, Settings};

saved_settings! {
    Work as SavedWork {
        source: Option<Source>,
        settings: Settings,
        lent: Vec<RockValue>,
    }
}

saved_enum! { RockValue as SavedRockValue { Jrc, JrcSpread, Jcs, Friction } }

saved_enum! { JrcSource as SavedJrcSource { Typed, Profiles, Scan, TiltTest } }

saved_settings! {
    Settings as SavedSettings {
        jrc_source: JrcSource,
        jrc: Option<f64>,
        jrc_sd: Option<f64>,
        length_m: f64,
        jcs_mpa: Option<f64>,
        jcs_sd_mpa: Option<f64>,
        friction_deg: Option<f64>,
        friction_sd_deg: Option<f64>,
        wall_rebound: Option<f64>,
        fresh_rebound: Option<f64>,
        basic_friction_deg: Option<f64>,
        unit_weight: Option<f64>,
        tilt_deg: Option<f64>,
        thickness_m: Option<f64>,
        block_m: Option<f64>,
        normal_mpa: f64,
        range_from_mpa: Option<f64>,
        range_to_mpa: Option<f64>,
        seed: u32,
    }
}
