//! What sheer steps add to Z2, from their heights and lengths.
//!
//! One step can outweigh all the rock, and few pairs of points span it, so their count would decide the result. But
//! that count is known. Of the pairs one interval d apart on an area A, a share d w / A spans a step that is w wide as
//! seen along them. With a height h, that adds h² w / (d A) to the mean square slope, however the points lie.

use super::facets::{self, Facet, bits, plan_distance};
use super::strays::Cliffs;
use super::walls::{self, Wall};
use base::Mesh;
use base::stats::{median, rms};
use nalgebra::{Vector2, Vector3};
use std::collections::{BTreeMap, BTreeSet};

/// The sheer steps of a scan, as they count at one sampling interval.
pub struct Steps {
    stretches: Vec<Stretch>,
    /// The interval times the scan's area in plan.
    interval_times_area: f64,
}

/// A straight part of a step, in plan. The high side of every one is on the same hand.
#[derive(Clone, Copy)]
struct Stretch {
    from: Vector2<f64>,
    to: Vector2<f64>,
    /// The root mean square along it.
    height: f64,
    /// How far the step may lie to either side.
    leeway: f64,
}

/// An edge from the foot of a wall to its top.
#[derive(Clone, Copy)]
struct Rung {
    foot: [f64; 3],
    top: [f64; 3],
}

impl Steps {
    /// Finds those that stand so far above the rock's own roughness that a pair's rise tells whether it spans one.
    pub fn of(mesh: &Mesh, interval_mm: f64) -> Self {
        let cliffs = Cliffs::of(mesh);
        let is_step = |wall: &&Wall| wall.is_sheer() && wall.height() > 1.5 * cliffs.slope * interval_mm;
        let walls = walls::find(mesh, cliffs);
        let ladders = walls.iter().filter(is_step).flat_map(ladders);
        let all: Vec<Stretch> = ladders.flat_map(|ladder| straightened(&ladder)).collect();
        // Pairs pass over a crack or a rib that is narrower than the interval, so those are left to the pairs.
        let is_narrow = |own: &Stretch| all.iter().any(|other| own.faces(other, interval_mm));
        let stretches = all.iter().copied().filter(|stretch| !is_narrow(stretch)).collect();
        let area: f64 = facets::facets(mesh).map(Facet::plan_area).sum();
        Self { stretches, interval_times_area: interval_mm * area }
    }

    /// What the steps add to Z2² in a direction.
    pub fn mean_square_slope(&self, direction_rad: f64) -> f64 {
        let direction = Vector2::new(direction_rad.cos(), direction_rad.sin());
        let added = |stretch: &Stretch| stretch.height.powi(2) * stretch.run().perp(&direction).abs();
        self.stretches.iter().map(added).sum::<f64>() / self.interval_times_area
    }

    /// A pair from this point that rises by more than this spans a step. Infinite where no step is within its reach.
    pub fn least_rise_across(&self, point: [f64; 3], reach_mm: f64) -> f64 {
        let near = self.stretches.iter().filter(|stretch| stretch.distance(place(point)) < reach_mm + stretch.leeway);
        near.map(|stretch| stretch.height / 2.0).fold(f64::INFINITY, f64::min)
    }

    /// Whether a pair of points spans a step.
    pub fn lie_between(&self, a: [f64; 3], b: [f64; 3]) -> bool {
        (b[2] - a[2]).abs() > self.least_rise_across(a, plan_distance(a, b))
    }
}

/// Where a point is in plan.
fn place(point: [f64; 3]) -> Vector2<f64> {
    Vector3::from(point).xy()
}

impl Rung {
    fn rise(self) -> f64 {
        self.top[2] - self.foot[2]
    }

    fn length(self) -> f64 {
        plan_distance(self.foot, self.top)
    }

    fn middle(self) -> Vector2<f64> {
        (place(self.foot) + place(self.top)) / 2.0
    }

    /// Equal for the two facets that share the rung.
    fn key(self) -> [[u64; 3]; 2] {
        [bits(&self.foot), bits(&self.top)]
    }

    /// The rungs by which a wall enters a facet and leaves it: going round anticlockwise, its greatest climb and drop.
    fn through(facet: Facet) -> [Self; 2] {
        let [a, b, c] = facet.0;
        let round = if facet.normal().z > 0.0 { [[a, b], [b, c], [c, a]] } else { [[a, c], [c, b], [b, a]] };
        let mut edges = round.map(|[foot, top]| Self { foot, top });
        edges.sort_by(|one, other| one.rise().total_cmp(&other.rise()));
        let [drop, _, climb] = edges;
        [climb, Self { foot: drop.top, top: drop.foot }]
    }
}

/// The rungs of a wall in their order along it. It has several ladders where it is broken.
fn ladders(wall: &Wall) -> Vec<Vec<Rung>> {
    let passages: Vec<[Rung; 2]> = wall.facets.iter().map(|&facet| Rung::through(facet)).collect();
    let mut onward: BTreeMap<_, Rung> = passages.iter().map(|[entry, exit]| (entry.key(), *exit)).collect();
    let exits: BTreeSet<_> = passages.iter().map(|[_, exit]| exit.key()).collect();
    // A ladder starts where no facet leads to it. What is left then are rings, which can start anywhere.
    let mut entries: Vec<Rung> = passages.iter().map(|[entry, _]| *entry).collect();
    entries.sort_by_key(|entry| exits.contains(&entry.key()));
    let follow = |entry: Rung| std::iter::successors(Some(entry), |rung| onward.remove(&rung.key())).collect();
    entries.into_iter().map(follow).filter(|ladder: &Vec<Rung>| ladder.len() > 1).collect()
}

/// A ladder as straight stretches, without the zigzag that the places of the points give it. It is split at the rung
/// that lies farthest off, until none is farther than it is long (Douglas and Peucker's method).
fn straightened(ladder: &[Rung]) -> Vec<Stretch> {
    let leeway = median(&ladder.iter().map(|rung| rung.length()).collect::<Vec<_>>());
    let mut stretches = Vec::new();
    let mut parts = vec![ladder];
    while let Some(part) = parts.pop() {
        let height = rms(&part.iter().map(|rung| rung.rise()).collect::<Vec<_>>());
        let stretch = Stretch { from: part[0].middle(), to: part[part.len() - 1].middle(), height, leeway };
        let off = |index: usize| stretch.distance(part[index].middle()) - part[index].length().max(leeway);
        match (1..part.len() - 1).max_by(|&a, &b| off(a).total_cmp(&off(b))) {
            Some(farthest) if off(farthest) > 0.0 => parts.extend([&part[..=farthest], &part[farthest..]]),
            // A ring about a point or two has shrunk to nothing.
            _ if stretch.from == stretch.to => {}
            _ => stretches.push(stretch),
        }
    }
    stretches
}

impl Stretch {
    fn run(&self) -> Vector2<f64> {
        self.to - self.from
    }

    /// From its nearest part to a place.
    fn distance(&self, place: Vector2<f64>) -> f64 {
        let offset = place - self.from;
        let share = offset.dot(&self.run()) / self.run().norm_squared().max(f64::MIN_POSITIVE);
        (offset - self.run() * share.clamp(0.0, 1.0)).norm()
    }

    /// Whether another stretch rises the other way, less than a distance from the middle of this one.
    fn faces(&self, other: &Self, within_mm: f64) -> bool {
        self.run().dot(&other.run()) < 0.0 && other.distance((self.from + self.to) / 2.0) < within_mm
    }
}
