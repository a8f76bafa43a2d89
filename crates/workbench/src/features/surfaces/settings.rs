//! The open scan, and what the user has said about it.

use crate::intake::Source;
use rock::roughness::surface::Crop;
use serde::{Deserialize, Serialize};

/// A joint set's scan.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// The file.
    pub source: Option<Source>,
    /// The part of the map that counts.
    pub crop: Crop,
    /// Puts back dropouts, strays and unused vertices.
    pub keep_strays: bool,
    /// The user has confirmed that a JRC below −5 or above 30 is meant.
    pub count_implausible: bool,
    /// Where profiles are cut.
    pub sections: Sections,
}

/// Where profiles are cut through a scan.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sections {
    /// Anticlockwise from +x. A drawn line takes its place.
    pub direction_deg: f64,
    /// How many sections, from 1 to 200.
    pub count: u32,
    /// A drawn line's start x and y, then its end's. It counts once all four are given.
    pub line: [Option<f64>; 4],
    /// Repeats a drawn line to its left at this distance.
    pub offset_mm: Option<f64>,
}

impl Default for Sections {
    fn default() -> Self {
        Self { direction_deg: 0.0, count: 12, line: [None; 4], offset_mm: None }
    }
}
