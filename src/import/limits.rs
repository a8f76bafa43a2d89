//! The sizes past which input is refused.

pub const TABLE_MB: u64 = 100;
pub const SCAN_MB: u64 = 300;
pub const STUDY_ROWS: usize = 200_000;
pub const COLUMNS: usize = 500;
pub const PROFILES: usize = 5000;
pub const PROFILE_POINTS: usize = 2_000_000;
pub const SCAN_POINTS: usize = 4_000_000;
pub const SECTIONS: usize = 10_000;
