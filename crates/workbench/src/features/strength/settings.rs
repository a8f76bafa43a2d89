//! What the user has said about a joint set's strength.

use crate::intake::Source;
use rock::strength::Settings;
use serde::{Deserialize, Serialize};

/// A joint set's strength.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// Its direct shear tests.
    pub tests: Tests,
    /// The rock, the scale and the stresses.
    pub settings: Settings,
    /// The values that an example filled in, and that the user has not typed since.
    pub lent: Vec<RockValue>,
}

/// The direct shear tests of one set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tests {
    /// Their tables.
    pub sources: Vec<Source>,
    /// The tests of a table are stages on one specimen, in the order of its rows.
    pub are_stages: bool,
    /// The tests that the user has ticked in or out.
    pub ticks: Vec<(TestKey, bool)>,
}

/// What a test is known by, also in a newer copy of its table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestKey {
    /// The place of its table among the set's.
    pub file: usize,
    /// Its name there, or its normal stress if it has none.
    pub name: String,
    /// How many of the set's tests in that table have had this name, itself included.
    pub repeat: usize,
}

impl Tests {
    /// What the user has said of a test, if anything.
    pub fn tick(&self, key: &TestKey) -> Option<bool> {
        self.ticks.iter().find(|(other, _)| other == key).map(|&(_, is_in)| is_in)
    }

    /// Changes to other tables. The ticks in one pass to the table that `follows` it.
    pub fn keep_through(&mut self, sources: Vec<Source>, follows: impl Fn(&Source, &Source) -> bool) {
        let earlier = std::mem::replace(&mut self.sources, sources);
        self.ticks.retain_mut(|(key, _)| {
            let place = earlier.get(key.file).and_then(|old| self.sources.iter().position(|new| follows(old, new)));
            place.map(|place| key.file = place).is_some()
        });
    }

    /// Ticks a test in or out, or with `None` leaves that to the rules.
    pub fn set_tick(&mut self, key: &TestKey, is_in: Option<bool>) {
        self.ticks.retain(|(other, _)| other != key);
        self.ticks.extend(is_in.map(|is_in| (key.clone(), is_in)));
    }
}

/// A setting that an example can fill in.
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
    /// That of sawn rock.
    BasicFriction,
    /// Of the rock.
    UnitWeight,
    /// In the field.
    BlockSize,
    /// The typed one.
    NormalStress,
    /// Above the joint.
    Cover,
    /// Of the set.
    Dip,
    /// Of the set.
    DipDirection,
    /// The list on the joint wall, with its hammer.
    WallRebounds,
    /// The same on fresh rock.
    FreshRebounds,
}

impl RockValue {
    /// Its place in the settings, if it is one number.
    pub fn place(self, settings: &mut Settings) -> Option<&mut Option<f64>> {
        Some(match self {
            Self::Jrc => &mut settings.jrc,
            Self::JrcSpread => &mut settings.jrc_sd,
            Self::Jcs => &mut settings.jcs_mpa,
            Self::Friction => &mut settings.friction_deg,
            Self::BasicFriction => &mut settings.basic_friction_deg,
            Self::UnitWeight => &mut settings.unit_weight,
            Self::BlockSize => &mut settings.block_m,
            Self::NormalStress => &mut settings.normal_mpa,
            Self::Cover => &mut settings.cover_m,
            Self::Dip => &mut settings.dip_deg,
            Self::DipDirection => &mut settings.dip_direction_deg,
            Self::WallRebounds | Self::FreshRebounds => return None,
        })
    }

    /// The number that the settings hold for it.
    pub fn of(self, settings: &Settings) -> Option<f64> {
        *self.place(&mut settings.clone())?
    }
}

impl Work {
    /// Makes a value the user's own, even if it equals the example's.
    pub fn claim(&mut self, which: RockValue) {
        self.lent.retain(|lent| *lent != which);
    }

    /// Sets a number as the user's own.
    pub fn set_own(&mut self, which: RockValue, value: Option<f64>) {
        if let Some(place) = which.place(&mut self.settings) {
            *place = value;
        }
        self.claim(which);
    }
}
