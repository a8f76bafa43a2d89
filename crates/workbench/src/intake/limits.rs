//! The sizes past which input is refused.

pub use formats::limits::{SCAN_POINTS, TABLE_MB};

/// The largest file of a scan, in millions of bytes.
pub const SCAN_MB: u64 = 300;
/// The most rows of an ordinary table.
pub const STUDY_ROWS: usize = 200_000;
/// The most columns of an ordinary table, and of any preview.
pub const COLUMNS: usize = 500;
/// The most profiles that are open at once, over all files.
pub const PROFILES: usize = 5000;
/// The most points that those profiles have together.
pub const PROFILE_POINTS: usize = 2_000_000;

/// The most sections of a tunnel drive.
pub const SECTIONS: usize = 10_000;
/// Joint sets in one file.
pub const JOINT_SETS: usize = 100;
