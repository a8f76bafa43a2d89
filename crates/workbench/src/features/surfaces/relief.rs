//! A scan as the 3D view draws it: a regular mesh of heights, and the slope of each of its squares.

use base::packed;
use base::stats::{Span, quantile, sorted, spread};
use rock::roughness::Surface;
use rock::roughness::surface::HeightMap;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// A mesh has this many nodes for each point of the scan, so that it shows single facets.
const NODES_PER_POINT: usize = 4;
/// The fewest and the most nodes of a mesh.
const NODES: Span = Span::new(65_000.0, 1_000_000.0);
/// The most nodes along a side. WebGL2 promises textures of 2,048.
const LONGEST_SIDE: f64 = 2000.0;
/// The most points that are marked as left out.
const MOST_MARKED: usize = 1000;
/// The steepest slope that a square can hold, as a multiple of the scan's steep slope.
const SLOPE_HEADROOM: f64 = 3.0;

/// The shape of a scan. Nodes and squares are counted row by row from the lowest y.
#[derive(Serialize, Deserialize)]
pub struct Relief {
    /// What the nodes cover in x and in y, in mm on the map.
    pub extent: [Span; 2],
    /// The lowest and the highest node, in mm above the best-fit plane.
    pub height_span: Span,
    /// How many nodes lie along x and along y.
    pub nodes: [usize; 2],
    /// Each node's height. One in a hole has that of the nearest rock, so that a coarse mesh does not sag at the rim.
    #[serde(with = "packed")]
    pub heights: Vec<f32>,
    /// For each square between four nodes: its slopes along x and y as shares of [`Self::slope_limit`], from −127 to
    /// 127; then 127 for rock or 0 for a hole; then a spare byte.
    #[serde(with = "packed")]
    pub squares: Vec<[i8; 4]>,
    /// The slope that only one square in twenty exceeds.
    pub steep_slope: f64,
    /// Where points were left out. One beyond the map is placed at its edge.
    pub left_out: Vec<[f64; 2]>,
}

impl Relief {
    /// Samples a surface on a regular mesh.
    pub fn of(surface: &Surface) -> Self {
        let HeightMap { x, y, columns, mut heights } = surface.height_map(node_count(surface));
        let rows = heights.len() / columns;
        let spacing = [x.width() / columns as f64, y.width() / rows as f64];
        let slopes = slopes(&heights, columns, spacing);
        let steep_slope = steep_slope(&slopes);
        fill_holes(&mut heights, columns);

        // A node lies in the middle of its cell of the map.
        let inset = |span: Span, step: f64| Span::new(span.low + step / 2.0, span.high - step / 2.0);
        let extent = [inset(x, spacing[0]), inset(y, spacing[1])];
        Self {
            extent,
            height_span: Span::of(heights.iter().map(|&height| height.into())),
            nodes: [columns, rows],
            heights,
            squares: slopes.into_iter().map(|slope| packed_square(slope, SLOPE_HEADROOM * steep_slope)).collect(),
            steep_slope,
            left_out: marks(surface, extent),
        }
    }

    /// The slope that 127 stands for in [`Self::squares`].
    pub fn slope_limit(&self) -> f64 {
        SLOPE_HEADROOM * self.steep_slope
    }

    /// The longer side of the map, in mm.
    pub fn size_mm(&self) -> f64 {
        self.extent[0].width().max(self.extent[1].width())
    }

    /// The middle of the map.
    pub fn middle(&self) -> [f64; 2] {
        self.extent.map(|span| span.at(0.5))
    }

    /// A place in units in which the nodes are whole numbers.
    fn in_nodes(&self, place: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| {
            let span = self.extent[axis];
            (place[axis] - span.low) / span.width() * (self.nodes[axis] - 1) as f64
        })
    }

    /// The height of the node nearest to a place, which may lie in a hole or off the map.
    pub fn height_near(&self, place: [f64; 2]) -> f64 {
        let at = self.in_nodes(place);
        let [column, row] = [0, 1].map(|axis| (at[axis].round() as usize).min(self.nodes[axis] - 1));
        self.heights[row * self.nodes[0] + column].into()
    }

    /// The height of the rock at a place, or `None` in a hole or off the map.
    pub fn height_at(&self, place: [f64; 2]) -> Option<f64> {
        if !(self.extent[0].contains(place[0]) && self.extent[1].contains(place[1])) {
            return None;
        }
        let at = self.in_nodes(place);
        let [column, row] = [0, 1].map(|axis| (at[axis] as usize).min(self.nodes[axis] - 2));
        let [_, _, rock, _] = self.squares[row * (self.nodes[0] - 1) + column];
        (rock > 0).then(|| self.height_near(place))
    }
}

/// About how many nodes a surface's mesh gets.
fn node_count(surface: &Surface) -> usize {
    let [width, depth] = surface.extent().map(Span::width);
    let elongation = (width / depth).max(depth / width);
    let wanted = NODES.clamp((NODES_PER_POINT * surface.points()) as f64);
    let allowed = LONGEST_SIDE.powi(2) / elongation;
    wanted.min(allowed).max(LONGEST_SIDE) as usize
}

/// The slopes along x and y of each square between four nodes. They are NaN if a corner lies in a hole.
fn slopes(heights: &[f32], columns: usize, spacing: [f64; 2]) -> Vec<[f32; 2]> {
    let [step_x, step_y] = spacing.map(|step| step as f32);
    let rows = || heights.chunks(columns);
    let mut slopes = Vec::with_capacity(heights.len());
    for (lower, upper) in rows().zip(rows().skip(1)) {
        for (lower, upper) in lower.windows(2).zip(upper.windows(2)) {
            let rise_x = (lower[1] - lower[0] + upper[1] - upper[0]) / 2.0;
            let rise_y = (upper[0] - lower[0] + upper[1] - lower[1]) / 2.0;
            slopes.push([rise_x / step_x, rise_y / step_y]);
        }
    }
    slopes
}

/// The slope that one square in twenty exceeds, judged from a sample. A plane gets that of 1°.
fn steep_slope(slopes: &[[f32; 2]]) -> f64 {
    let least = 1f64.to_radians().tan();
    let sample = spread(slopes.len(), 20_000).into_iter().map(|index| slopes[index]);
    let steepness: Vec<f64> = sample.map(|[x, y]| f64::from(x.hypot(y))).filter(|slope| slope.is_finite()).collect();
    if steepness.is_empty() { least } else { quantile(&sorted(&steepness), 0.95).max(least) }
}

/// One entry of [`Relief::squares`]. A slope beyond the limit is cut to it, and keeps its direction.
fn packed_square([x, y]: [f32; 2], limit: f64) -> [i8; 4] {
    if x.is_nan() {
        return [0; 4];
    }
    let scale = f32::from(i8::MAX) / (limit as f32).max(x.abs()).max(y.abs());
    [(x * scale).round() as i8, (y * scale).round() as i8, i8::MAX, 0]
}

/// Gives each node in a hole the height of the nearest rock, working inward from the rims.
fn fill_holes(heights: &mut [f32], columns: usize) {
    let mut known: VecDeque<usize> = (0..heights.len()).filter(|&node| !heights[node].is_nan()).collect();
    if known.is_empty() {
        heights.fill(0.0);
    }
    while let Some(node) = known.pop_front() {
        let column = node % columns;
        let left = (column > 0).then(|| node - 1);
        let right = (column + 1 < columns).then_some(node + 1);
        let below = node.checked_sub(columns);
        let above = Some(node + columns).filter(|&above| above < heights.len());
        for neighbour in [left, right, below, above].into_iter().flatten() {
            if heights[neighbour].is_nan() {
                heights[neighbour] = heights[node];
                known.push_back(neighbour);
            }
        }
    }
}

/// The places of the points that were left out, thinned evenly if they are many.
fn marks(surface: &Surface, extent: [Span; 2]) -> Vec<[f64; 2]> {
    let places = left_out_places(surface, extent);
    spread(places.len(), MOST_MARKED).into_iter().map(|index| places[index]).collect()
}

/// Where each point that was left out lies on a map. One beyond the map is placed at its edge.
pub(super) fn left_out_places(surface: &Surface, extent: [Span; 2]) -> Vec<[f64; 2]> {
    let left_out = surface.left_out.strays.iter().chain(&surface.left_out.unused);
    left_out.map(|&[x, y, _]| [extent[0].clamp(x), extent[1].clamp(y)]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use base::Mesh;

    /// Ridges along y, with flanks of slope 0.2, on a 1 mm grid. There is a hole about (30, 20).
    fn ridges(columns: usize, rows: usize) -> Relief {
        let point = |index: usize| {
            let x = (index % columns) as f64;
            let y = (index / columns) as f64;
            [x, y, 0.2 * (x % 10.0 - 5.0).abs()]
        };
        let is_rock = |&[x, y, _]: &[f64; 3]| (x - 30.0).hypot(y - 20.0) > 4.0;
        let points = (0..columns * rows).map(point).filter(is_rock).collect();
        Relief::of(&Surface::new(Mesh { points, ..Mesh::default() }, true).unwrap())
    }

    #[test]
    fn squares_hold_the_slopes_of_the_flanks() {
        let relief = ridges(61, 41);
        let slopes_at = |place: [f64; 2]| {
            let [column, row] = relief.in_nodes(place).map(|at| at as usize);
            let [x, y, ..] = relief.squares[row * (relief.nodes[0] - 1) + column];
            [x, y].map(|share| f64::from(share) / 127.0 * relief.slope_limit())
        };
        for (x, expected) in [(12.5, -0.2), (17.5, 0.2)] {
            let [along_x, along_y] = slopes_at([x, 10.0]);
            assert!((along_x - expected).abs() < 0.01, "{along_x} at {x}");
            assert!(along_y.abs() < 0.01, "{along_y} at {x}");
        }
    }

    #[test]
    fn a_hole_is_open_and_its_nodes_have_heights() {
        let relief = ridges(61, 41);
        assert_eq!(relief.height_at([30.0, 20.0]), None);
        assert_eq!(relief.height_at([-1.0, 20.0]), None);
        assert!(relief.heights.iter().all(|height| height.is_finite()));
        let crest = relief.height_at([10.0, 20.0]).unwrap();
        let trough = relief.height_at([15.0, 20.0]).unwrap();
        assert!((crest - trough - 1.0).abs() < 0.05);
    }

    #[test]
    fn a_long_strip_fits_a_texture() {
        let [columns, rows] = ridges(5001, 11).nodes;
        assert!((1900..=2048).contains(&columns), "{columns}");
        assert!(rows >= 2);
    }
}
