//! Brings a project of format 1 to the current format. Nothing is fitted again.

mod labels;
mod models;
mod project;

pub use project::Migrate;
