//! Shear strength: the envelope, its design values, and direct shear tests.

pub mod columns;
mod envelope;
pub mod example;
mod input;
mod saved;
mod settings;
mod shear_tests;
pub(crate) mod show;

pub use input::{Input, LabelsFromTests};
pub use settings::{RockValue, Work};
