//! Profiles: roughness statistics and JRC from traces.

pub mod columns;
pub(crate) mod detail;
pub(crate) mod example;
mod fractals;
mod results;
mod roles;
mod saved;
mod settings;
pub(crate) mod show;
pub(crate) mod with_study;

pub use results::{ProfileSet, Results};
pub use settings::{Detail, Input};
