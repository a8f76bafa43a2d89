//! Gives a levelled scan facets that bridge no hole and have an area.

use crate::import::scan::Mesh;
use crate::stats::{Span, median, quantile, sorted, spread};
use crate::{Result, ensure};
use nalgebra::Vector3;

/// Twice the facet's area, along its normal.
pub fn normal(points: &[[f64; 3]], triangle: &[u32; 3]) -> Vector3<f64> {
    let [a, b, c] = triangle.map(|corner| Vector3::from(points[corner as usize]));
    (b - a).cross(&(c - a))
}

/// The square of the facet's longest edge, seen from above.
fn longest_squared(points: &[[f64; 3]], triangle: &[u32; 3]) -> f64 {
    let [a, b, c] = triangle.map(|corner| points[corner as usize]);
    crate::stats::Span::of([(a, b), (b, c), (c, a)].map(|(p, q)| (p[0] - q[0]).powi(2) + (p[1] - q[1]).powi(2))).high
}

/// Triangulates a cloud, or cleans a mesh's own facets. Returns the spacing of the points in mm.
pub fn complete(mesh: &mut Mesh, plan: &[[f32; 2]]) -> Result<f64> {
    let Mesh { points, triangles, .. } = mesh;
    if triangles.is_empty() {
        // A grid's squares can be cut along either diagonal. Cutting on the map keeps the heights out of that choice.
        let flat: Vec<_> = plan.iter().map(|at| delaunator::Point { x: at[0].into(), y: at[1].into() }).collect();
        *triangles = delaunator::triangulate(&flat)
            .triangles
            .as_chunks::<3>()
            .0
            .iter()
            .map(|corners| corners.map(|i| i as u32))
            .collect();
        let edges = sorted(
            &spread(triangles.len(), 20_000)
                .into_iter()
                .map(|i| longest_squared(points, &triangles[i]).sqrt())
                .collect::<Vec<_>>(),
        );
        // On a grid, one missing point already makes an edge 1.4 times the diagonal. Scattered points vary far more.
        let usual = quantile(&edges, 0.5);
        let longest = usual * if quantile(&edges, 0.85) < 1.1 * usual { 1.3 } else { 3.0 };
        triangles.retain(|triangle| {
            let edge = longest_squared(points, triangle);
            edge <= longest * longest && normal(points, triangle).z.abs() > 0.02 * edge
        });
    }
    triangles.retain(|triangle| normal(points, triangle).z.abs() > 1e-6 * longest_squared(points, triangle));
    ensure!(
        triangles.len() >= 8,
        "The points do not make a surface. Check that x, y and z are the right columns, and that the file keeps enough digits."
    );
    let covered: f64 = triangles.iter().map(|triangle| normal(points, triangle).z.abs() / 2.0).sum();
    let [x, y] = [0, 1].map(|k| Span::of(points.iter().map(|point| point[k])).width());
    ensure!(
        covered < 1.3 * x * y,
        "This mesh has more than one face, as a closed solid does. Cut it down to the joint's face first."
    );
    let sizes: Vec<f64> =
        spread(triangles.len(), 20_000).into_iter().map(|i| normal(points, &triangles[i]).z.abs().sqrt()).collect();
    Ok(median(&sizes))
}
