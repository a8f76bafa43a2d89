//! The project, its saved format, its jobs, and a folder for each feature. It has no browser dependency.
//!
//! Each module uses only those before it: `saved`, `job`, `intake`, `topic`, `present`, `features`, `project`, `benchmark`,
//! `registry`.

#![warn(missing_docs)]

pub mod benchmark;
pub mod features;
pub mod intake;
pub mod job;
pub mod present;
pub mod project;
pub mod registry;
pub mod saved;
pub mod topic;
mod version;

pub use version::VERSION;
