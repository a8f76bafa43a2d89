//! The direction along which a scanner looked, where its points lie on a grid or on lines.
//!
//! That direction is seldom the normal of the joint. Levelling then shifts each point sideways by its height: rows
//! wander, and steep pairs of points leave the lag and direction of the others. Projecting along the scanner's own
//! direction puts the grid back. It is found from the points alone, so it turns with them.

use super::plane::Plane;
use base::stats::{self, median};
use nalgebra::Vector3;

const PATCHES: usize = 9;
const PATCH_POINTS: usize = 80;

/// How far a point lies from its foot on the plane, in x and y, for each unit of its height.
#[derive(Clone, Copy, Debug, Default)]
pub struct Lean(pub [f64; 2]);

/// The scanner's direction in the frame of the points, or `None` if they lie on no grid or lines.
///
/// A point and its two neighbours in a row are evenly spaced as the scanner sees them. So their bend, a + b − 2 p,
/// points straight at it.
pub fn scanner_axis(points: &[[f64; 3]], plane: &Plane) -> Option<Vector3<f64>> {
    let mut bends = Vec::new();
    for centre in stats::spread(points.len(), PATCHES) {
        let patch: Vec<Vector3<f64>> =
            nearest(points, centre).into_iter().map(|point| plane.level(point).into()).collect();
        bends.extend(patch.iter().filter_map(|&point| bend(point, &patch)));
    }
    let sizes: Vec<f64> = bends.iter().map(|(bend, _)| bend.z.abs()).collect();
    let least = median(&sizes);
    let clear = || bends.iter().filter(|(bend, _)| bend.z.abs() >= least);
    let [x, y] = [0, 1].map(|axis| median(&clear().map(|(bend, _)| bend[axis] / bend.z).collect::<Vec<_>>()));
    let misfit = |(bend, step): &(Vector3<f64>, f64)| (bend.x - x * bend.z).hypot(bend.y - y * bend.z) / step;
    let fitting = bends.iter().filter(|bend| misfit(bend) < 0.1).count();
    let is_regular = 2 * fitting > bends.len() && x.hypot(y) < 1.5;
    is_regular.then(|| plane.rotation.inverse() * Vector3::new(x, y, 1.0))
}

/// The points nearest to one of them.
fn nearest(points: &[[f64; 3]], centre: usize) -> Vec<[f64; 3]> {
    let centre = Vector3::from(points[centre]);
    let mut found: Vec<(f64, [f64; 3])> = Vec::new();
    let by_distance = |(a, _): &(f64, [f64; 3]), (b, _): &(f64, [f64; 3])| a.total_cmp(b);
    let mut farthest = f64::INFINITY;
    for &point in points {
        let distance = (Vector3::from(point) - centre).norm_squared();
        if distance < farthest {
            found.push((distance, point));
            if found.len() == 4 * PATCH_POINTS {
                let (_, &mut (cut_off, _), _) = found.select_nth_unstable_by(PATCH_POINTS, by_distance);
                farthest = cut_off;
                found.truncate(PATCH_POINTS);
            }
        }
    }
    found.sort_by(by_distance);
    found.into_iter().take(PATCH_POINTS).map(|(_, point)| point).collect()
}

/// The bend at a point, between its nearest neighbour and the point most nearly opposite. Also that neighbour's distance.
fn bend(point: Vector3<f64>, patch: &[Vector3<f64>]) -> Option<(Vector3<f64>, f64)> {
    let shortest = |from: Vector3<f64>| {
        let others = patch.iter().filter(|other| **other != point).map(|other| other - from);
        others.min_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared()))
    };
    let step = shortest(point)?;
    Some((shortest(point - step)?, step.norm()))
}

impl Lean {
    /// From the scanner's direction in the file's frame. Without one, points are projected along the normal.
    pub fn of(axis: Option<Vector3<f64>>, plane: &Plane) -> Self {
        let levelled = axis.map_or(Vector3::z(), |axis| plane.rotation * axis);
        Self([levelled.x / levelled.z, levelled.y / levelled.z])
    }

    /// The scanner's direction in the file's frame.
    pub fn axis(self, plane: &Plane) -> Vector3<f64> {
        plane.rotation.inverse() * Vector3::from(self.restore([0.0, 0.0, 1.0]))
    }

    /// Each point's foot on the levelled plane, and its height.
    pub fn project(self, points: &[[f64; 3]], plane: &Plane) -> Vec<[f64; 3]> {
        self.feet(points.iter().map(|&point| plane.level(point)))
    }

    /// The same, of points that are already levelled.
    pub fn feet(self, levelled: impl Iterator<Item = [f64; 3]>) -> Vec<[f64; 3]> {
        let Self([lean_x, lean_y]) = self;
        levelled.map(|[x, y, z]| [x - lean_x * z, y - lean_y * z, z]).collect()
    }

    /// The levelled point that has this foot and height.
    pub fn restore(self, [x, y, z]: [f64; 3]) -> [f64; 3] {
        let Self([lean_x, lean_y]) = self;
        [x + lean_x * z, y + lean_y * z, z]
    }
}
