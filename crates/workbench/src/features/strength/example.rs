//! Synthetic shear tests, and the rock that goes with them.

use crate::present::rounded;
use base::random::{Rng, normal};
use document::ResultTable;
use rock::strength::{Joint, Settings};

/// The joint that the example's shear tests are drawn from.
const EXAMPLE_JOINT: Joint = Joint { jrc: 11.0, jcs_mpa: 90.0, friction_deg: 29.0 };

/// Each setting that the example fills in, with the example's value.
fn fields(settings: &mut Settings) -> [(&mut Option<f64>, f64); 4] {
    let Joint { jrc, jcs_mpa, friction_deg } = EXAMPLE_JOINT;
    [
        (&mut settings.jrc, jrc),
        (&mut settings.jrc_sd, 1.5),
        (&mut settings.jcs_mpa, jcs_mpa),
        (&mut settings.friction_deg, friction_deg),
    ]
}

/// Fills in the rock that goes with the example's shear tests, unless the user has described one.
pub fn lend_rock(settings: &mut Settings) {
    if settings.jcs() == Ok(None) && settings.friction() == Ok(None) && settings.jrc.is_none() {
        for (field, value) in fields(settings) {
            *field = Some(value);
        }
    }
}

/// Takes that rock back, so that it never stands beside real tests.
pub fn forget_rock(settings: &mut Settings) {
    for (field, value) in fields(settings) {
        if *field == Some(value) {
            *field = None;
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
    ResultTable::new("", "Test", (1..=6).map(|test| format!("S{test:02}")))
        .number("Normal stress (MPa)", stresses)
        .number("Shear stress (MPa)", peaks)
}
