//! Which Rockbench this is.

/// The version of Rockbench, which reports and studies record.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
