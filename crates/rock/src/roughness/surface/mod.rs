//! A scanned joint: cleaned, levelled, and measured by direction.
//!
//! Every step works in the scan's own plane and weights by area, so no result depends on how the scan lies in its
//! file, on the order of its points, or on where they are dense.

mod clean;
mod edge_on;
mod facets;
mod groups;
mod interleaved;
mod layers;
mod lean;
mod map;
mod pairs;
mod plane;
mod rose;
mod scanned;
mod sections;
mod steps;
mod strays;
mod twins;
mod walls;

pub use facets::Spacing;
pub use rose::DirectionalZ2;
pub use scanned::{Crop, DIRECTION_STEP_DEG, HeightMap, LeftOut, Surface};
pub use sections::Cut;
