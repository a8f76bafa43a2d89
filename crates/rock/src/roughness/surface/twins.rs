//! Finds two layers in a cloud from its twins: pairs of points that happen to lie at nearly one place.
//!
//! The rock hardly differs between twins, however rough it is. On one pass they differ by noise, of which small values
//! are the most common. On two passes many differ by the gap between the passes, and few by half of it.

use super::strays::{Edge, edges};
use base::Mesh;
use base::stats::{Span, quantile, sorted};

/// About how many of the closest twins are compared. More would bring in more of the rock's own slope.
const ENOUGH_TWINS: usize = 400;
/// The share of the twins that must differ by the gap. Where two passes overlap, a half or more do.
const LEAST_SHARE: f64 = 0.25;

/// Whether many twins differ by one height that lies within `sought`. `close` holds the very short edges of the cloud.
pub fn show_a_gap(cloud: &Mesh, close: &[Edge], sought: Span) -> bool {
    let twins = closest_twins(close, cloud.points.len());
    let rises = sorted(&twins.iter().map(|edge| edge.rise.abs()).collect::<Vec<_>>());
    let is_a_peak = |gap: f64| {
        let within = |span: Span| rises.iter().filter(|rise| span.contains(*rise / gap)).count() as f64;
        let at_gap = within(Span::new(0.75, 1.25));
        let halfway = within(Span::new(0.25, 0.75));
        // Counts scatter by their square root.
        at_gap - halfway > 4.0 * (at_gap + halfway).sqrt() && at_gap > LEAST_SHARE * rises.len() as f64
    };
    let gaps = [0.5, 0.6, 0.7, 0.8, 0.9].into_iter().map(|share| quantile(&rises, share));
    // Rounded heights also differ by one value or by none, but on average by no more than the rock does.
    let are_steep = || mean_slope(twins.iter().copied()) > 1.5 * mean_slope(edges(cloud));
    gaps.filter(|gap| sought.contains(*gap)).any(is_a_peak) && are_steep()
}

/// The total rise of some edges over their total length.
fn mean_slope(edges: impl Iterator<Item = Edge>) -> f64 {
    let mut rise = 0.0;
    let mut length = 0.0;
    for edge in edges {
        rise += edge.rise.abs();
        length += edge.length;
    }
    rise / length
}

/// The shortest of the edges whose ends have no other close neighbour, as they would in a finely scanned patch.
fn closest_twins(close: &[Edge], points: usize) -> Vec<Edge> {
    // An inner edge comes once in each direction.
    let mut twins: Vec<Edge> = close.iter().copied().filter(|edge| edge.from < edge.to).collect();
    let mut neighbours = vec![0u32; points];
    for edge in &twins {
        neighbours[edge.from] += 1;
        neighbours[edge.to] += 1;
    }
    twins.retain(|edge| neighbours[edge.from] == 1 && neighbours[edge.to] == 1);
    let lengths = sorted(&twins.iter().map(|edge| edge.length).collect::<Vec<_>>());
    // Those of about one length stay or go together. Levelling shortens the steep ones, which would be picked out.
    let longest = lengths.get(ENOUGH_TWINS).map_or(f64::INFINITY, |length| 1.3 * length);
    twins.retain(|edge| edge.length < longest);
    twins
}
