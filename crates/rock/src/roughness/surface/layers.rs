//! Refuses a scan that holds more than one surface: two passes, both walls of a joint, or a closed solid.

use super::map::Grid;
use super::strays::{Cliffs, Edge, edges};
use super::{interleaved, twins};
use base::stats::Span;
use base::{Error, Mesh, Result, ensure, error};

const REMEDY: &str = "as two passes or both walls of a joint do. Their differences would be taken for roughness. Save each layer as a file of its own, and open one.";

/// Layers that are closer than this share of the spacing add little roughness.
const LEAST_GAP: f64 = 0.1;
/// However fine the scan, a gap under this adds little roughness at the equations' intervals. The most sensitive tests
/// pass over it, since an instrument's own pattern may be as large.
const FAINTEST_GAP_MM: f64 = 0.025;

/// For a mesh with its own facets, which then lie above one another.
pub fn check_mesh(mesh: &Mesh) -> Result<()> {
    let plan: Vec<[f32; 2]> = mesh.points.iter().map(|&[x, y, _]| [x as f32, y as f32]).collect();
    let grid = Grid::over(&plan, 10_000);
    let mut heights = vec![Span::EMPTY; grid.cells()];
    grid.visit_heights(mesh, &plan, |cell, height| heights[cell] = heights[cell].including(height));
    let covered = heights.iter().filter(|span| span.width() >= 0.0).count();
    let doubled = heights.iter().filter(|span| span.width() > 1e-3).count();
    ensure!(
        doubled * 10 <= covered,
        Invalid,
        "This mesh has two layers above one another, as two passes, both walls of a joint or a closed solid do. Cut it down to one face of the joint first."
    );
    Ok(())
}

/// For a triangulated cloud, whose facets then zigzag between the layers. `stacked` points share their place in plan
/// with another, and `resolution` is the smallest difference in height that the file can show.
pub fn check_cloud(mesh: &Mesh, cliffs: Cliffs, stacked: usize, resolution: f64) -> Result<()> {
    let points = mesh.points.len();
    let mut steep = 0;
    let mut close = Vec::new();
    let mut revisits = Revisits::default();
    for edge in edges(mesh) {
        steep += usize::from(cliffs.is_sheer(edge));
        if edge.length < 0.3 * cliffs.spacing {
            close.push(edge);
        }
        revisits.add(edge, points);
    }
    let all = 3 * mesh.triangles.len();
    let upright = close.iter().filter(|&&edge| is_upright(edge, cliffs)).count();
    // Each edge has come twice, and stands for two points.
    ensure!(
        10 * (stacked + upright / 2) < points,
        Invalid,
        "The points lie in two layers at the same places, {REMEDY}"
    );
    // Rounding also puts heights on levels, one step of the file's last digit apart.
    let least_gap = (LEAST_GAP * cliffs.spacing).max(1.5 * resolution);
    let least_faint_gap = least_gap.max(FAINTEST_GAP_MM);
    // Levelling can push neighbours of one noisy pass together, but only if they differ by more than the spacing.
    let between_twins = Span::new(least_faint_gap, cliffs.spacing);
    let is_covered_twice = revisits.disagree(all)
        || twins::show_a_gap(mesh, &close, between_twins)
        || interleaved::has_two_layers(&mesh.points, least_gap, least_faint_gap);
    ensure!(!is_covered_twice, Invalid, "The file covers the same ground twice, in two layers, {REMEDY}");
    if 5 * steep > all { Err(too_many_strays()) } else { Ok(()) }
}

/// The refusal of a scan that is too broken up to clean.
pub fn too_many_strays() -> Error {
    error!(
        Invalid,
        "Many points lie far above or below their neighbours. They may be two layers, {REMEDY} Otherwise check that x, y and z are the right columns, in one unit."
    )
}

/// Whether a very short edge joins two heights.
fn is_upright(edge: Edge, cliffs: Cliffs) -> bool {
    let rise = edge.rise.abs();
    rise > cliffs.slope * edge.length && rise > LEAST_GAP * cliffs.spacing
}

/// Edges between points that are far apart in the file. Where the file is shuffled, the later point is as often
/// below the earlier one as above it. Where it holds one pass after another, it is mostly on one side.
/// This shows passes that are too close for their heights alone to tell them from noise.
#[derive(Default)]
struct Revisits {
    count: usize,
    net_rise: f64,
    total_rise: f64,
}

impl Revisits {
    fn add(&mut self, edge: Edge, points: usize) {
        if edge.from.abs_diff(edge.to) > points / 4 {
            self.count += 1;
            self.net_rise += if edge.to > edge.from { edge.rise } else { -edge.rise };
            self.total_rise += edge.rise.abs();
        }
    }

    /// Whether many edges are revisits, and the later points lie mostly on one side.
    fn disagree(&self, edges: usize) -> bool {
        self.count > (edges / 10).max(1000) && self.net_rise.abs() > 0.4 * self.total_rise
    }
}
