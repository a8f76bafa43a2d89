//! What the Study pages show.

pub mod classes;
mod comparison;
mod data;
mod dispatch;
pub mod explore;
mod formulas;
mod importance;
mod local;
mod model;
mod noise;
mod predict;
mod race;
mod ranking;
mod shares;
mod standardising;

pub use dispatch::show;
