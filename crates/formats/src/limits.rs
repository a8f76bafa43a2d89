//! The sizes past which a file is not read, whatever it is for.

/// Of a table, also once it is unzipped.
pub const TABLE_MB: u64 = 100;
/// Of a mesh or a cloud of points.
pub const SCAN_POINTS: usize = 4_000_000;
/// The filled cells of a workbook, over all of its visible sheets.
pub const WORKBOOK_CELLS: usize = 8_000_000;
