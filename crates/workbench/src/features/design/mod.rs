//! Design values: every joint set's parameters for a stability program.

mod outcome;
mod saved;
mod settings;
pub(crate) mod show;
mod tables;

pub use settings::{Adopted, Input, SetInput};
