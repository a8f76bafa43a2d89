//! A synthetic scan.

use crate::present::rounded;
use base::random::Rng;
use document::ResultTable;
use rock::roughness::synthetic;

/// A dipping joint that is rougher along y, with one hole.
pub fn scan(rng: &mut Rng) -> ResultTable {
    const SIDE: usize = 201;
    let heights = synthetic::surface(SIDE, 0.5, synthetic::z2_for(13.0), 1.5, rng);
    let point = |(index, z): (usize, f64)| {
        let column = (index % SIDE) as f64;
        let row = (index / SIDE) as f64;
        [0.5 * column, 0.5 * row, rounded(z + 0.03 * column, 3)]
    };
    let is_outside_hole = |&[x, y, _]: &[f64; 3]| (x - 70.0).hypot(y - 30.0) > 5.0;
    let points: Vec<[f64; 3]> = heights.into_iter().enumerate().map(point).filter(is_outside_hole).collect();
    let along = |axis: usize| points.iter().map(move |point| point[axis]);
    ResultTable::empty("").number("x (mm)", along(0)).number("y (mm)", along(1)).number("z (mm)", along(2))
}
