//! From a scan as the file gives it to the rock alone, with its facets.

use super::facets::{Facet, bits, resolution};
use super::lean::{Lean, scanner_axis};
use super::plane::Plane;
use super::strays::{self, Cliffs};
use super::{edge_on, facets, layers};
use base::{Mesh, Result, ensure};
use nalgebra::Vector3;
use std::collections::HashSet;

/// Everything here is in the file's frame.
pub struct Cleaned {
    pub mesh: Mesh,
    /// Dropouts and stray points.
    pub strays: Vec<[f64; 3]>,
    /// Vertices that no face of the file uses.
    pub unused: Vec<[f64; 3]>,
    /// Whether the facets are ours, and not the file's.
    pub is_cloud: bool,
    pub scanner_axis: Option<Vector3<f64>>,
}

impl Cleaned {
    /// Leaves out what is not rock, and refuses a scan of two layers.
    pub fn without_strays(mut mesh: Mesh) -> Result<Self> {
        let is_cloud = mesh.triangles.is_empty();
        let unused = if is_cloud { Vec::new() } else { mesh.take(&strays::unused(&mesh)) };
        let mut strays = mesh.take(&strays::zero_filled(&mesh));
        let filled = strays.len();
        let points = mesh.points.len();
        let grid_axis = scanner_axis(&mesh.points, &Plane::fit_to_most(&mesh.points)?);
        let mut scanner_axis = grid_axis;
        let mut repeated = Vec::new();
        for _ in 0..3 {
            let Taken { strays: found, repeats, axis } = take_strays(&mut mesh, is_cloud, grid_axis)?;
            scanner_axis = axis;
            repeated.extend(repeats);
            strays.extend(&found);
            if 10 * (strays.len() - filled) > points.max(100) {
                return Err(layers::too_many_strays());
            }
            // Many strays hide others, and disturb the facets between the points that stay.
            if 200 * found.len() < points {
                break;
            }
        }
        check_enough(&mesh)?;
        // A stray that the file gives many times counts each time.
        let places: HashSet<[u64; 3]> = strays.iter().map(bits).collect();
        strays.extend(repeated.iter().filter(|point| places.contains(&bits(point))));
        Ok(Self { mesh, strays, unused, is_cloud, scanner_axis })
    }

    /// Keeps every point. If the file's faces leave some out, the points are joined afresh.
    pub fn whole(mut mesh: Mesh) -> Result<Self> {
        let is_cloud = strays::unused(&mesh).contains(&true);
        let plane = Plane::fit_to_most(&mesh.points)?;
        let (mut level, scanner_axis) = levelled(&mesh, &plane, is_cloud, scanner_axis(&mesh.points, &plane));
        keep_sound_facets(&mut level, is_cloud)?;
        mesh.triangles = level.triangles;
        Ok(Self { mesh, strays: Vec::new(), unused: Vec::new(), is_cloud, scanner_axis })
    }
}

/// Refuses a mesh of fewer than eight facets.
fn check_enough(mesh: &Mesh) -> Result<()> {
    ensure!(
        mesh.triangles.len() >= 8,
        Invalid,
        "The points do not make a surface. Check that x, y and z are the right columns, and that the file keeps enough digits."
    );
    Ok(())
}

/// A copy with facets, and with each point as its foot on the plane and its height above it. Also the direction that
/// it is seen along: that of its grid, or else that of its walls, if it has either.
fn levelled(
    mesh: &Mesh,
    plane: &Plane,
    is_cloud: bool,
    grid_axis: Option<Vector3<f64>>,
) -> (Mesh, Option<Vector3<f64>>) {
    let seen_along = |axis: Option<Vector3<f64>>| {
        let points = Lean::of(axis, plane).project(&mesh.points, plane);
        let triangles = if is_cloud { facets::triangulate(&points) } else { mesh.triangles.clone() };
        Mesh { points, triangles, ..*mesh }
    };
    let level = seen_along(grid_axis);
    if grid_axis.is_none()
        && let Some(lean) = edge_on::lean(&level)
    {
        let wall_axis = Some(lean.axis(plane));
        return (seen_along(wall_axis), wall_axis);
    }
    (level, grid_axis)
}

/// Drops the facets that have no area in plan, and those of a cloud that bridge a hole.
fn keep_sound_facets(level: &mut Mesh, is_cloud: bool) -> Result<()> {
    level.triangles.retain(|&triangle| Facet::of(&level.points, triangle).has_area());
    if is_cloud {
        facets::open_holes(level);
    }
    check_enough(level)
}

/// What one round of cleaning removes.
struct Taken {
    strays: Vec<[f64; 3]>,
    /// Points of a cloud that are another point given again.
    repeats: Vec<[f64; 3]>,
    /// The direction that the points were seen along.
    axis: Option<Vector3<f64>>,
}

/// Gives the mesh its facets, then removes its strays and repeats.
fn take_strays(mesh: &mut Mesh, is_cloud: bool, grid_axis: Option<Vector3<f64>>) -> Result<Taken> {
    let plane = Plane::fit_to_most(&mesh.points)?;
    let (mut level, axis) = levelled(mesh, &plane, is_cloud, grid_axis);
    mesh.triangles = Vec::new();
    let mut taken = Taken { strays: Vec::new(), repeats: Vec::new(), axis };
    let mut stacked = 0;
    if is_cloud {
        let is_passed_over = strays::unused(&level);
        let is_repeat = repeats(&mesh.points, &is_passed_over);
        stacked = is_passed_over.iter().zip(&is_repeat).filter(|(passed, repeat)| **passed && !**repeat).count();
        taken.repeats = mesh.take(&is_repeat);
        level.take(&is_repeat);
    } else {
        let is_displaced = strays::displaced(&level);
        taken.strays = mesh.take(&is_displaced);
        level.take(&is_displaced);
    }
    keep_sound_facets(&mut level, is_cloud)?;
    let cliffs = Cliffs::of(&level);
    if is_cloud {
        layers::check_cloud(&level, cliffs, stacked, resolution(mesh, plane.normal().iamax()))?;
    }
    for _ in 0..12 {
        let is_stray = cliffs.strays(&level);
        if level.take(&is_stray).is_empty() {
            break;
        }
        taken.strays.extend(mesh.take(&is_stray));
        check_enough(&level)?;
    }
    if !is_cloud {
        layers::check_mesh(&level)?;
    }
    mesh.triangles = level.triangles;
    Ok(taken)
}

/// Of the points that triangulation passed over, marks those that are another point given again.
fn repeats(points: &[[f64; 3]], is_passed_over: &[bool]) -> Vec<bool> {
    if !is_passed_over.contains(&true) {
        return is_passed_over.to_vec();
    }
    let marked = || points.iter().map(bits).zip(is_passed_over.iter().copied());
    let mut used: HashSet<[u64; 3]> = marked().filter(|(_, passed)| !passed).map(|(bits, _)| bits).collect();
    marked().map(|(bits, passed)| passed && !used.insert(bits)).collect()
}
