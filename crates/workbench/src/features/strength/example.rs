//! Synthetic shear tests, and the rock that goes with them.

use super::settings::{RockValue, Work};
use crate::present::rounded;
use base::random::{Rng, normal};
use document::ResultTable;
use rock::strength::Joint;

/// The joint that the example's shear tests are drawn from.
const EXAMPLE_JOINT: Joint = Joint { jrc: 11.0, jcs_mpa: 90.0, friction_deg: 29.0 };

/// Each setting that the example fills in, with the example's value.
pub const EXAMPLE_ROCK: [(RockValue, f64); 4] = [
    (RockValue::Jrc, EXAMPLE_JOINT.jrc),
    (RockValue::JrcSpread, 1.5),
    (RockValue::Jcs, EXAMPLE_JOINT.jcs_mpa),
    (RockValue::Friction, EXAMPLE_JOINT.friction_deg),
];

/// Fills in the rock that goes with the example's shear tests, unless the user has described one.
pub fn lend_rock(work: &mut Work) {
    let settings = &mut work.settings;
    if settings.jcs() != Ok(None) || settings.friction() != Ok(None) || settings.jrc.is_some() {
        return;
    }
    for (which, value) in EXAMPLE_ROCK {
        let place = which.place(settings);
        if place.is_none() {
            *place = Some(value);
            work.lent.push(which);
        }
    }
}

/// Takes back what was lent, so that it never stands beside real tests.
pub fn forget_rock(work: &mut Work) {
    for which in work.lent.drain(..) {
        *which.place(&mut work.settings) = None;
    }
}

/// Six tests of that joint, with scatter.
pub fn shear_tests(rng: &mut Rng) -> ResultTable {
    let stresses = [0.25, 0.5, 1.0, 1.5, 2.0, 3.0];
    let peaks = stresses.map(|stress| {
        let jrc = EXAMPLE_JOINT.jrc + 0.9 * normal(rng);
        rounded(Joint { jrc, ..EXAMPLE_JOINT }.peak_mpa(stress), 3)
    });
    ResultTable::new("", "Test", (1..=6).map(|test| format!("S{test:02}")))
        .number("Normal stress (MPa)", stresses)
        .number("Shear stress (MPa)", peaks)
}
