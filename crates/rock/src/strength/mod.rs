//! Shear strength of unfilled joints by Barton and Bandis. Degrees and MPa throughout.

pub mod curves;
mod design;
mod joint;
mod rebound;
mod settings;
mod shear_tests;
mod spreads;
mod values;

pub use design::Design;
pub use joint::{Joint, MohrCoulomb, jcs_from_rebound, residual_friction, tilt_test_jrc};
pub use rebound::{Hammer, Rebounds};
pub use settings::{JrcSource, Measured, Sample, Settings};
pub use shear_tests::{BackAnalysis, Flag, ShearTest, fit_jrc, fit_line};
pub use spreads::{Basis, Spread, Spreads};
pub use values::{DesignValues, Factors};
