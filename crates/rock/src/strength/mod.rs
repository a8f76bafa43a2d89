//! Shear strength of unfilled joints by Barton and Bandis. Degrees and MPa throughout.

pub mod curves;
mod design;
mod joint;
mod shear_tests;

pub use design::{Design, JrcSource, Measured, Settings};
pub use joint::{Joint, MohrCoulomb, jcs_from_rebound, residual_friction, tilt_test_jrc};
pub use shear_tests::{BackAnalysis, Flag, ShearTest, fit_jrc};
