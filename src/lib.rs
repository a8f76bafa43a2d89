//! Rockbench's engine. It has no browser dependency, so its tests and profiles run natively.

pub mod benchmark;
pub mod chart;
pub mod document;
mod error;
pub mod examples;
pub mod explain;
pub mod explore;
pub mod import;
pub mod job;
pub mod learn;
pub mod linalg;
pub mod optimise;
pub mod pages;
pub mod project;
pub mod random;
pub mod roughness;
mod simd;
pub mod stats;
pub mod strength;
pub mod study;
pub mod tunnel;

pub use error::{Error, Result};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");
