//! The plane of a scan, and the frame in which it is level.

use base::stats::{self, quantile, sorted};
use base::{Result, ensure};
use nalgebra::{Matrix3, Rotation3, Vector3};

/// A rigid motion: to the centroid, then by the smallest rotation that makes the plane horizontal.
#[derive(Clone, Copy)]
pub struct Plane {
    pub centroid: Vector3<f64>,
    pub rotation: Rotation3<f64>,
    /// The variance across the scan's narrow way, over that along its long way.
    breadth: f64,
}

impl Plane {
    /// The least-squares plane of points that each stand for a weight, such as an area.
    pub fn fit(points: &[[f64; 3]], weight: impl Fn(usize) -> f64) -> Self {
        // Summing offsets from one point keeps the digits of map coordinates.
        let origin = Vector3::from(points[0]);
        let weighted = || points.iter().enumerate().map(|(index, &point)| (Vector3::from(point), weight(index)));
        let total: f64 = weighted().map(|(_, weight)| weight).sum();
        let offset: Vector3<f64> = weighted().map(|(point, weight)| (point - origin) * weight).sum();
        let centroid = origin + offset / total;
        let scatter: Matrix3<f64> =
            weighted().map(|(point, weight)| (point - centroid) * (point - centroid).transpose() * weight).sum();
        let axes = scatter.symmetric_eigen();
        let spreads = sorted(axes.eigenvalues.as_slice());
        let normal = axes.eigenvectors.column(axes.eigenvalues.imin()).into_owned();
        let upward = normal * normal.z.signum();
        let rotation = Rotation3::rotation_between(&upward, &Vector3::z()).unwrap_or_else(Rotation3::identity);
        Self { centroid, rotation, breadth: spreads[1] / spreads[2] }
    }

    /// A plane that stray points cannot turn: it is fitted again and again without the points far from the rest.
    pub fn fit_to_most(points: &[[f64; 3]]) -> Result<Self> {
        ensure!(points.len() >= 9, Invalid, "Too few points of this scan make a surface.");
        let sample = stats::pick(points, &stats::spread(points.len(), 20_000));
        let mut plane = Self::fit(&sample, |_| 1.0);
        for _ in 0..6 {
            let levelled: Vec<[f64; 3]> = sample.iter().map(|&point| plane.level(point)).collect();
            let distances: Vec<f64> = levelled.iter().map(|&point| Vector3::from(point).norm()).collect();
            let heights: Vec<f64> = levelled.iter().map(|point| point[2].abs()).collect();
            let farthest = 3.0 * quantile(&sorted(&distances), 0.9);
            let highest = 5.0 * quantile(&sorted(&heights), 0.8) + 1e-3 * farthest;
            plane = Self::fit(&sample, |index| f64::from(distances[index] <= farthest && heights[index] <= highest));
        }
        ensure!(
            plane.breadth > 1e-7,
            Invalid,
            "The points lie along a line, not over a surface. Open a single trace on the Profiles page; for a scan, check that the file keeps enough digits."
        );
        Ok(plane)
    }

    /// The plane's normal in the file's frame.
    pub fn normal(&self) -> Vector3<f64> {
        self.rotation.inverse() * Vector3::z()
    }

    /// A point in the levelled frame.
    pub fn level(&self, point: [f64; 3]) -> [f64; 3] {
        (self.rotation * (Vector3::from(point) - self.centroid)).into()
    }
}
