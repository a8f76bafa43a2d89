//! Surfaces: roughness in every direction from a scan, and sections through it.

pub mod columns;
pub(crate) mod doubt;
pub(crate) mod example;
mod matrix;
mod measure;
mod picture;
mod relief;
mod saved;
mod settings;
pub(crate) mod show;

pub use measure::{Input, Measured, Scan};
pub use picture::{Petal, Picture, PlaceSections, PreparePicture};
pub use relief::Relief;
pub use settings::{Sections, Work};
