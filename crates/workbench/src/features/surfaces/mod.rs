//! Surfaces: roughness in every direction from a scan, and sections through it.

pub mod columns;
pub(crate) mod example;
mod measure;
mod saved;
mod settings;
pub(crate) mod show;

pub use measure::{Input, Measured, Scan};
pub use settings::{Sections, Work};
