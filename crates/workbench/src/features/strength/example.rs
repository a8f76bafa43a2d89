//! Synthetic shear tests, and the rock that goes with the examples.

use super::settings::{RockValue, Work};
use crate::present::rounded;
use base::random::{Rng, normal};
use document::ResultTable;
use rock::strength::{Hammer, Joint, JrcSource, Rebounds};

/// The joint that the example's shear tests are drawn from.
const EXAMPLE_JOINT: Joint = Joint { jrc: 11.0, jcs_mpa: 90.0, friction_deg: 29.0 };

/// Each setting that the example fills in, with the example's value.
pub const EXAMPLE_ROCK: [(RockValue, f64); 4] = [
    (RockValue::Jrc, EXAMPLE_JOINT.jrc),
    (RockValue::JrcSpread, 1.5),
    (RockValue::Jcs, EXAMPLE_JOINT.jcs_mpa),
    (RockValue::Friction, EXAMPLE_JOINT.friction_deg),
];

/// The rock of one set of the synthetic road cut.
struct CutSet {
    dip_deg: f64,
    dip_direction_deg: f64,
    block_m: f64,
    /// With a horizontal hammer.
    wall: [f64; 10],
}

/// In the order of the sets of the example's profiles. The first is the joint of the shear tests.
const ROAD_CUT: [CutSet; 3] = [
    CutSet {
        dip_deg: 52.0,
        dip_direction_deg: 245.0,
        block_m: 1.5,
        wall: [40.0, 44.0, 42.0, 38.0, 46.0, 37.0, 43.0, 41.0, 44.0, 39.0],
    },
    CutSet {
        dip_deg: 64.0,
        dip_direction_deg: 335.0,
        block_m: 0.8,
        wall: [47.0, 43.0, 49.0, 41.0, 45.0, 48.0, 39.0, 46.0, 44.0, 42.0],
    },
    CutSet {
        dip_deg: 28.0,
        dip_direction_deg: 130.0,
        block_m: 3.0,
        wall: [33.0, 29.0, 36.0, 27.0, 34.0, 31.0, 38.0, 25.0, 32.0, 30.0],
    },
];
/// With the hammer pointing down.
const FRESH_REBOUNDS: [f64; 6] = [51.0, 49.0, 53.0, 48.0, 52.0, 50.0];

/// Fills in those of some values that are empty.
fn lend(work: &mut Work, values: &[(RockValue, f64)]) {
    for &(which, value) in values {
        if let Some(place) = which.place(&mut work.settings).filter(|place| place.is_none()) {
            *place = Some(value);
            work.lent.push(which);
        }
    }
}

/// Fills in the rock that goes with the example's shear tests, unless one is described.
pub fn lend_rock(work: &mut Work) {
    if !work.settings.is_described() {
        lend(work, &EXAMPLE_ROCK);
        lend(work, &[(RockValue::NormalStress, 1.0), (RockValue::BlockSize, 0.5)]);
    }
}

/// Fills in the rock of the road cut's set at a place, unless the user has described one.
pub fn lend_road_cut(work: &mut Work, place: usize) {
    forget_rock(work);
    if work.settings.is_described() {
        return;
    }
    let CutSet { dip_deg, dip_direction_deg, block_m, wall } = ROAD_CUT[place];
    lend(
        work,
        &[(RockValue::Dip, dip_deg), (RockValue::DipDirection, dip_direction_deg), (RockValue::BlockSize, block_m)],
    );
    lend(work, &[(RockValue::Cover, 25.0), (RockValue::UnitWeight, 26.0), (RockValue::BasicFriction, 33.0)]);
    work.settings.wall = Rebounds { readings: wall.into(), hammer: Some(Hammer::Horizontal) };
    work.settings.fresh = Rebounds { readings: FRESH_REBOUNDS.into(), hammer: Some(Hammer::Down) };
    work.settings.jrc_source = JrcSource::Profiles;
    work.lent.extend([RockValue::WallRebounds, RockValue::FreshRebounds]);
}

/// Takes back what was lent, so that it never stands beside real measurements.
pub fn forget_rock(work: &mut Work) {
    let settings = &mut work.settings;
    for which in work.lent.drain(..) {
        match which {
            RockValue::WallRebounds => settings.wall = Rebounds::default(),
            RockValue::FreshRebounds => settings.fresh = Rebounds::default(),
            _ => which.place(settings).into_iter().for_each(|place| *place = None),
        }
    }
}

/// Six tests of that joint, with scatter.
pub fn shear_tests(rng: &mut Rng) -> ResultTable {
    let stresses = [0.25, 0.5, 1.0, 1.5, 2.0, 3.0];
    let peaks = stresses.map(|stress| {
        let jrc = EXAMPLE_JOINT.jrc + 0.9 * normal(rng);
        rounded(Joint { jrc, ..EXAMPLE_JOINT }.peak_mpa(stress), 3)
    });
    let residuals =
        stresses.map(|stress| rounded(stress * (EXAMPLE_JOINT.friction_deg + 2.0 + normal(rng)).to_radians().tan(), 3));
    ResultTable::new("", "Test", (1..=6).map(|test| format!("S{test:02}")))
        .number("Normal stress (MPa)", stresses)
        .number("Shear stress (MPa)", peaks)
        .number("Residual stress (MPa)", residuals)
}
