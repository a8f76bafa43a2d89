//! TBM penetration rate and the duration of a drive.

pub mod checks;
mod drive;
pub mod forecast;
mod models;
mod property;
mod rate;

pub use drive::{Drive, Ground, GroundFlag, ModelInput, Section, Triangle};
pub use models::{MODELS, PREFERRED, Published};
pub use property::{Property, QUEENS_ROP, Summary};
pub use rate::RateModel;
