//! One tree engine, and the forests and boosters made of it.

mod bins;
mod ensembles;
mod grow;
mod nodes;
mod predict;
mod split;

pub use ensembles::{BoostSettings, ForestSettings};
pub use nodes::Node;
pub use predict::Trees;
