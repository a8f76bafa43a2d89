//! Points of a scan that are no part of the rock: dropouts, strays, and vertices that no face uses.
//!
//! A cliff is an edge far steeper than the scan's usual slopes. Cliffs and holes cut the scan into pieces. Rock on
//! both sides of a real step makes large pieces, a ledge has cliffs both up and down, and the tip of a steep asperity
//! has flanks that climb to it. A stray is any other piece that stands higher above its surroundings, or deeper below
//! them, than it is wide. So is a small piece that lies apart from the rest, and a vertex that lies far from those
//! that its faces join it to.

use super::facets;
use super::facets::plan_distance;
use super::groups::Groups;
use crate::roughness::spikes::SHORTEST_RUN_MM;
use base::Mesh;
use base::stats::{Span, median, quantile, sorted};
use std::collections::{HashMap, HashSet};

/// An edge of a facet, from one point to another.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub length: f64,
    pub rise: f64,
}

/// The edges of every facet, so an inner edge comes twice.
pub fn edges(mesh: &Mesh) -> impl Iterator<Item = Edge> {
    // One flat count runs far faster than a loop within a loop of iterators.
    let corners = mesh.triangles.as_flattened();
    (0..corners.len()).map(|index| {
        let from = corners[index];
        let to = corners[if index % 3 == 2 { index - 2 } else { index + 1 }];
        let start = mesh.points[from as usize];
        let end = mesh.points[to as usize];
        Edge { from: from as usize, to: to as usize, length: plan_distance(start, end), rise: end[2] - start[2] }
    })
}

/// What counts as a cliff on one scan.
#[derive(Clone, Copy)]
pub struct Cliffs {
    /// The usual distance from a point to its nearest neighbours.
    pub spacing: f64,
    /// The least slope of a cliff.
    pub slope: f64,
}

impl Cliffs {
    /// The least slope of a cliff, from the smoothest scan to the roughest.
    const SLOPES: Span = Span::new(1.0, 4.0);

    /// Judged from a sample of the facets.
    pub fn of(mesh: &Mesh) -> Self {
        let facets = facets::sample(mesh);
        let shortest: Vec<f64> = facets.iter().map(|facet| facet.side_span().low).collect();
        let steepest = |&facets::Facet([a, b, c]): &facets::Facet| {
            Span::of([(a, b), (b, c), (c, a)].map(|(p, q)| (q[2] - p[2]).abs() / plan_distance(p, q))).high
        };
        // Each facet counts by its steepest edge, because the edges that run along ridges are level on any joint.
        let slopes: Vec<f64> = facets.iter().map(steepest).collect();
        // For normal slopes this is eight standard deviations, and a lower quartile holds even where many are cliffs.
        let slope = Self::SLOPES.clamp(11.0 * quantile(&sorted(&slopes), 0.25));
        Self { spacing: quantile(&sorted(&shortest), 0.75), slope }
    }

    /// An edge's length, but no less than that over which a slope is more than noise.
    fn run(self, edge: Edge) -> f64 {
        Span::of([edge.length, self.spacing, SHORTEST_RUN_MM]).high
    }

    /// The rise of the lowest cliff.
    pub fn least_rise(self) -> f64 {
        self.slope * self.spacing.max(SHORTEST_RUN_MM)
    }

    fn steepness(self, edge: Edge) -> f64 {
        edge.rise / self.run(edge)
    }

    /// Whether an edge is a cliff.
    pub fn include(self, edge: Edge) -> bool {
        self.steepness(edge).abs() > self.slope
    }

    /// Whether an edge would be a cliff even on the roughest scan.
    pub fn is_sheer(self, edge: Edge) -> bool {
        self.steepness(edge).abs() > Self::SLOPES.high
    }

    /// The pieces that cliffs and holes cut the scan into.
    fn pieces(self, mesh: &Mesh) -> Groups {
        // In a line scan only the neighbours along the line are near enough to show that a point has jumped.
        let mut nearest = vec![f32::INFINITY; mesh.points.len()];
        for edge in edges(mesh) {
            let length = self.run(edge) as f32;
            for end in [edge.from, edge.to] {
                nearest[end] = if length < nearest[end] { length } else { nearest[end] };
            }
        }
        let mut is_anchored = vec![false; mesh.points.len()];
        for edge in edges(mesh).filter(|&edge| !self.include(edge)) {
            for end in [edge.from, edge.to] {
                is_anchored[end] |= edge.length as f32 <= 4.0 * nearest[end];
            }
        }
        let joins = edges(mesh).filter(|&edge| !self.include(edge) && is_anchored[edge.from] && is_anchored[edge.to]);
        Groups::joined(mesh.points.len(), joins.map(|edge| [edge.from, edge.to]))
    }

    /// For each point of a piece that is not tiny, the steepest that the ground falls and rises from it within such pieces.
    fn flanks(self, mesh: &Mesh, pieces: &Groups) -> Vec<[f32; 2]> {
        const TINY: u32 = 16;
        let mut flanks = vec![[0.0; 2]; mesh.points.len()];
        for edge in edges(mesh).filter(|edge| pieces.size(edge.from) > TINY && pieces.size(edge.to) > TINY) {
            let steepness = self.steepness(edge).abs() as f32;
            let (lower, upper) = if edge.rise > 0.0 { (edge.from, edge.to) } else { (edge.to, edge.from) };
            for (point, way) in [(upper, 0), (lower, 1)] {
                flanks[point][way] = if steepness > flanks[point][way] { steepness } else { flanks[point][way] };
            }
        }
        flanks
    }

    /// Marks the points of the stray pieces. Where strays lie together, more may show once these are gone.
    pub fn strays(self, mesh: &Mesh) -> Vec<bool> {
        let points = mesh.points.len();
        let pieces = self.pieces(mesh);
        if pieces.size(0) as usize == points {
            return vec![false; points];
        }
        let flanks = self.flanks(mesh, &pieces);
        let borders: Vec<Edge> = edges(mesh).filter(|edge| pieces.of[edge.from] != pieces.of[edge.to]).collect();
        let mut shores: HashMap<u32, Shore> = HashMap::new();
        for &edge in borders.iter().filter(|&&edge| self.include(edge)) {
            let steepness = self.steepness(edge);
            for (own, other, rise) in [(edge.to, edge.from, steepness), (edge.from, edge.to, -steepness)] {
                let shore = shores.entry(pieces.of[own]).or_default();
                shore.net_rise += rise;
                shore.flanks += f64::from(flanks[other][usize::from(rise < 0.0)]);
            }
        }
        let in_pieces = pieces.of.iter().enumerate().map(|(point, &first)| [point, first as usize]);
        let islands = Groups::joined(points, in_pieces.chain(borders.iter().map(|edge| [edge.from, edge.to])));
        let is_stray = |point: usize| {
            let size = pieces.size(point);
            let lies_apart = (islands.size(point) as usize) < (points / 100).max(3);
            let is_minor = (2 * size as usize) < points;
            lies_apart || (is_minor && shores.get(&pieces.of[point]).is_some_and(|shore| shore.stands_off(size)))
        };
        (0..points).map(is_stray).collect()
    }
}

/// Sums over the cliffs about a piece.
#[derive(Default)]
struct Shore {
    /// Of their slopes up to the piece.
    net_rise: f64,
    /// Of the slopes at which the ground goes on the same way beyond them.
    flanks: f64,
}

impl Shore {
    /// Whether a piece of so many points is higher than it is wide, and no flanks climb to it.
    fn stands_off(&self, points: u32) -> bool {
        /// A square piece has four sides, each point on a side has two edges outward, and each edge comes twice.
        const EDGES_PER_WIDTH: f64 = 16.0;
        // In spacings. A lone point has no width, so any cliff is enough to cut it off.
        let width = f64::from(points - 1).sqrt();
        // If the piece is as high as it is wide, each edge about it has a slope equal to that width.
        let rise_of_a_cube = EDGES_PER_WIDTH * width * width;
        self.net_rise.abs() > rise_of_a_cube && self.net_rise.abs() > 2.0 * self.flanks
    }
}

/// Marks the points that no triangle uses.
pub fn unused(mesh: &Mesh) -> Vec<bool> {
    let mut is_unused = vec![true; mesh.points.len()];
    mesh.triangles.as_flattened().iter().for_each(|&corner| is_unused[corner as usize] = false);
    is_unused
}

/// Marks the vertices of a levelled mesh that lie far outside the ring of their neighbours, in plan. Their edges are
/// too long to be cliffs, and their facets lie across the rock.
pub fn displaced(mesh: &Mesh) -> Vec<bool> {
    /// In radii of the ring. A vertex on the outline of a mesh is up to about two from its centre.
    const FARTHEST: f64 = 3.0;
    /// No vertex of the rock has facets that are mostly this many times as long as they are wide.
    const NEEDLE: f64 = 20.0;
    let sizes: Vec<f64> = facets::sample(mesh).iter().map(|facet| facet.side_span().high).collect();
    let usual_size = median(&sizes);
    let mut is_displaced = vec![false; mesh.points.len()];
    for (vertex, sides) in rings(mesh, FARTHEST * usual_size) {
        // Medians, because a neighbour may be displaced too.
        let ring = sides.as_flattened();
        let centre = [0, 1, 2].map(|axis| median(&ring.iter().map(|point| point[axis]).collect::<Vec<_>>()));
        let radius_about = |place| median(&ring.iter().map(|&point| plan_distance(point, place)).collect::<Vec<_>>());
        let point = mesh.points[vertex];
        let is_outside = plan_distance(point, centre) > FARTHEST * radius_about(centre).max(usual_size);
        // Vertices that all fell to one place are read as one, which has many small rings and may lie amid them.
        let side = median(&sides.iter().map(|&[a, b]| plan_distance(a, b)).collect::<Vec<_>>());
        is_displaced[vertex] = is_outside || radius_about(point) > NEEDLE * side.max(usual_size);
    }
    is_displaced
}

/// For each vertex with an edge longer than `length`, the far side of each of its facets.
fn rings(mesh: &Mesh, length: f64) -> HashMap<usize, Vec<[[f64; 3]; 2]>> {
    let mut has_long_edge = vec![false; mesh.points.len()];
    for edge in edges(mesh).filter(|edge| edge.length > length) {
        has_long_edge[edge.from] = true;
        has_long_edge[edge.to] = true;
    }
    let mut rings: HashMap<usize, Vec<_>> = HashMap::new();
    for &[a, b, c] in &mesh.triangles {
        for (corner, side) in [(a, [b, c]), (b, [c, a]), (c, [a, b])] {
            if has_long_edge[corner as usize] {
                rings.entry(corner as usize).or_default().push(side.map(|end| mesh.points[end as usize]));
            }
        }
    }
    rings
}

/// Marks the heights of exactly zero in a file, if they are what an instrument wrote where it saw nothing: far more
/// points have that height than have any other, and the rock does not run into them. Such a patch may lie within the
/// rock's own heights, so that cliffs go only part of the way round it.
pub fn zero_filled(mesh: &Mesh) -> Vec<bool> {
    let points = &mesh.points;
    let is_zero: Vec<bool> = points.iter().map(|point| point[2] == 0.0).collect();
    let zeros = is_zero.iter().filter(|is_zero| **is_zero).count();
    let others = points.len() - zeros;
    let are_common = zeros >= 10 && zeros < 2 * others && {
        let heights: HashSet<u64> = points.iter().map(|point| point[2].to_bits()).collect();
        heights.len() > 100 && zeros > 20 * others.div_ceil(heights.len())
    };
    if are_common && !joins_the_rest(mesh, &is_zero) { is_zero } else { vec![false; points.len()] }
}

/// Whether the heights change about as little from the marked points to the rest as they do among the rest.
fn joins_the_rest(mesh: &Mesh, is_marked: &[bool]) -> bool {
    let mut joined = mesh.clone();
    if joined.triangles.is_empty() {
        joined.triangles = facets::triangulate(&joined.points);
    }
    let usual_rise = |marked_ends: usize| {
        let is_chosen =
            |edge: &Edge| usize::from(is_marked[edge.from]) + usize::from(is_marked[edge.to]) == marked_ends;
        let rises: Vec<f64> = edges(&joined).filter(is_chosen).map(|edge| edge.rise.abs()).collect();
        quantile(&sorted(&rises), 0.75)
    };
    usual_rise(1) <= 2.0 * usual_rise(0)
}
