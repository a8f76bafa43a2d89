//! The open scan, and what the user has said about it.

use crate::intake::Source;
use base::stats::Span;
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

impl Sections {
    /// The start of a drawn line that has no end yet.
    pub fn lone_start(&self) -> Option<[f64; 2]> {
        match self.line {
            [Some(x), Some(y), None, None] => Some([x, y]),
            _ => None,
        }
    }

    /// Draws the line from one place on the map, and to another if that is known.
    pub fn draw(&mut self, from: [f64; 2], to: Option<[f64; 2]>) {
        let [from_x, from_y] = from.map(as_drawn);
        let [to_x, to_y] = to.map_or([None; 2], |to| to.map(as_drawn));
        self.line = [from_x, from_y, to_x, to_y];
    }
}

impl Work {
    /// Crops the scan to the rectangle between two opposite corners on the map.
    pub fn crop_between(&mut self, one: [f64; 2], other: [f64; 2]) {
        let [x, y] = [0, 1].map(|axis| Span::of([one[axis], other[axis]]));
        let [x_from, x_to, y_from, y_to] = [x.low, x.high, y.low, y.high].map(as_drawn);
        self.crop = Crop { x_from, x_to, y_from, y_to };
    }
}

/// A coordinate that was pointed at, as its field shows it: to 0.1 mm.
fn as_drawn(mm: f64) -> Option<f64> {
    Some((mm * 10.0).round() / 10.0)
}

impl Default for Sections {
    fn default() -> Self {
        Self { direction_deg: 0.0, count: 12, line: [None; 4], offset_mm: None }
    }
}
