//! TBM penetration rate and the duration of a drive.

pub mod checks;
mod drive;
pub mod forecast;
mod models;
mod rate;

pub use drive::{Drive, Ground, Section};
pub use models::{INPUTS, MODELS, Published, TABLE_1, published_inputs};
pub use rate::RateModel;
