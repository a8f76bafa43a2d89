//! The saved forms of a joint set's strength.

use super::settings::{RockValue, TestKey, Tests, Work};
use super::unit::StressUnit;
use crate::intake::Source;
use crate::saved::{saved_enum, saved_settings, saved_struct};
use rock::strength::{Hammer, JrcSource, Rebounds, Settings};

saved_settings! {
    Work as SavedWork {
        tests: Tests,
        settings: Settings,
        lent: Vec<RockValue>,
    }
}

saved_settings! { Tests as SavedTests { sources: Vec<Source>, are_stages: bool, ticks: Vec<(TestKey, bool)> } }

saved_struct! { TestKey as SavedTestKey { file: usize, name: String, repeat: usize } }

saved_enum! {
    RockValue as SavedRockValue {
        Jrc, JrcSpread, Jcs, Friction, BasicFriction, UnitWeight, BlockSize, NormalStress, Cover, Dip, DipDirection,
        WallRebounds, FreshRebounds,
    }
}

saved_enum! { JrcSource as SavedJrcSource { Typed, Profiles, Scan, ShearTests, TiltTest } }

saved_enum! { StressUnit as SavedStressUnit { Megapascal, Kilopascal } }

saved_enum! { Hammer as SavedHammer { Down, SlantingDown, Horizontal, SlantingUp, Up } }

saved_settings! { Rebounds as SavedRebounds { readings: Vec<f64>, hammer: Option<Hammer> } }

saved_settings! {
    Settings as SavedSettings {
        jrc_source: JrcSource,
        jrc: Option<f64>,
        jrc_sd: Option<f64>,
        equation_sd: Option<f64>,
        length_m: f64,
        jcs_mpa: Option<f64>,
        jcs_sd_mpa: Option<f64>,
        friction_deg: Option<f64>,
        friction_sd_deg: Option<f64>,
        wall: Rebounds,
        fresh: Rebounds,
        basic_friction_deg: Option<f64>,
        unit_weight: Option<f64>,
        tilt_deg: Option<f64>,
        thickness_m: Option<f64>,
        block_m: Option<f64>,
        normal_mpa: Option<f64>,
        cover_m: Option<f64>,
        dip_deg: Option<f64>,
        dip_direction_deg: Option<f64>,
        range_from_mpa: Option<f64>,
        range_to_mpa: Option<f64>,
        seed: u32,
    }
}
