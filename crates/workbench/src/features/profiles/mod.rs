//! Profiles: roughness statistics and JRC from traces.

pub mod columns;
pub(crate) mod detail;
pub(crate) mod doubt;
pub(crate) mod example;
mod fractals;
mod groups;
pub mod labels;
mod listing;
mod results;
mod roles;
mod saved;
mod settings;
mod shape;
pub(crate) mod show;
mod stack;
pub(crate) mod with_study;

pub use labels::{Labels, Listed};
pub use listing::ListProfiles;
pub use results::{ProfileKey, ProfileSet, Results, file_keys};
pub use settings::{Detail, Input};
