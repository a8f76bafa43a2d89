//! Finds the walls of a levelled scan: bands of facets that each span a jump in height.

use super::facets::{Facet, bits};
use super::groups::Groups;
use super::strays::Cliffs;
use base::Mesh;
use base::stats::{Span, median};
use std::collections::{BTreeMap, HashMap};

/// A band of fewer facets, about twenty spacings long, is a part of the rock's roughness.
pub const FEWEST_FACETS: usize = 40;

/// A band of facets that share corners, most of them steeper than 45°.
pub struct Wall {
    pub facets: Vec<Facet>,
    /// The share of its points that lie neither at its foot nor at its top.
    pub share_part_way: f64,
}

impl Wall {
    /// The rise of its usual facet.
    pub fn height(&self) -> f64 {
        median(&self.facets.iter().map(|&facet| heights(facet).width()).collect::<Vec<_>>())
    }

    /// Whether it is too narrow for more than a few points to lie on it. Otherwise it is a flank.
    pub fn is_sheer(&self) -> bool {
        self.share_part_way < 0.1
    }
}

/// From the lowest corner of a facet to the highest.
fn heights(Facet([a, b, c]): Facet) -> Span {
    Span::of([a[2], b[2], c[2]])
}

/// A facet's rise over its length in plan.
fn steepness(facet: Facet) -> f64 {
    heights(facet).width() / facet.side_span().high
}

/// Whether a facet rises by as much as a cliff does. It may be far longer than one, where few points lie by a wall.
pub fn is_jump(facet: Facet, cliffs: Cliffs) -> bool {
    heights(facet).width() > cliffs.least_rise() && steepness(facet) > cliffs.slope / 4.0
}

/// The walls of a scan. It has none if a quarter of its facets are jumps, which are then its own roughness.
pub fn find(mesh: &Mesh, cliffs: Cliffs) -> Vec<Wall> {
    let facet = |triangle: [u32; 3]| Facet::of(&mesh.points, triangle);
    let jumps: Vec<[u32; 3]> =
        mesh.triangles.iter().copied().filter(|&triangle| is_jump(facet(triangle), cliffs)).collect();
    if jumps.len() < FEWEST_FACETS || 4 * jumps.len() > mesh.triangles.len() {
        return Vec::new();
    }
    let links = jumps.iter().flat_map(|&[a, b, c]| [[a, b], [b, c]]).map(|link| link.map(|end| end as usize));
    let groups = Groups::joined(mesh.points.len(), links);
    let mut bands: BTreeMap<u32, Vec<Facet>> = BTreeMap::new();
    for triangle in jumps {
        bands.entry(groups.of[triangle[0] as usize]).or_default().push(facet(triangle));
    }
    let is_wall = |band: &Vec<Facet>| {
        band.len() >= FEWEST_FACETS && median(&band.iter().copied().map(steepness).collect::<Vec<_>>()) > 1.0
    };
    let wall = |facets: Vec<Facet>| Wall { share_part_way: share_part_way(&facets), facets };
    bands.into_values().filter(is_wall).map(wall).collect()
}

/// The share of a band's points from which it goes both up and down, each way by a fifth of its height there.
fn share_part_way(band: &[Facet]) -> f64 {
    let mut reaches: HashMap<[u64; 3], Span> = HashMap::new();
    for &facet in band {
        let Span { low, high } = heights(facet);
        for corner in facet.0 {
            let reach = reaches.entry(bits(&corner)).or_insert(Span::EMPTY);
            *reach = reach.including(low - corner[2]).including(high - corner[2]);
        }
    }
    let part_way = reaches.values().filter(|reach| reach.high.min(-reach.low) > 0.2 * reach.width()).count();
    part_way as f64 / reaches.len() as f64
}
