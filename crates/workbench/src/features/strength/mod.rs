//! Shear strength: a joint set's envelope, the values read from it, and its direct shear tests.

pub(crate) mod basis;
pub mod columns;
pub(crate) mod envelope;
pub mod example;
mod input;
mod saved;
mod settings;
mod shear_tests;
pub(crate) mod show;
mod tested;
mod unit;

pub use input::{Assessment, Input, LabelsFromTests, ListTests};
pub use settings::{RockValue, TestKey, Tests, Work};
pub use tested::ListedTest;
pub use unit::StressUnit;
