//! The forecast: the rate on each section of a planned drive, and its duration.

mod charts;
pub mod columns;
pub(crate) mod example;
mod input;
mod model;
mod saved;
mod settings;
pub(crate) mod show;
pub(crate) mod sliders;
mod tables;

pub use columns::{DriveTable, MEASURED_RATE, ReadCells};
pub use input::Input;
pub use model::{RateStudy, is_of_the_rate, rate_model};
pub use settings::{ModelChoice, Rock, Settings, Work};
