//! The duration of a drive and its uncertainty, by Monte Carlo.
//!
//! The model's error, each input's range and the utilisation take one value for the whole drive in each draw. Only the
//! residual varies along it, per fixed length of chainage, so the band does not depend on how the drive is cut.

mod outcome;
mod settings;
mod simulation;

pub use outcome::{Forecast, percentiles};
pub use settings::Settings;
pub use simulation::Simulation;
