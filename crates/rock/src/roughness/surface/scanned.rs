//! A scan, cleaned and levelled, and what is measured on it directly.

use super::clean::Cleaned;
use super::facets::{Facet, Spacing, resolution};
use super::lean::Lean;
use super::plane::Plane;
use super::{facets, map};
use crate::roughness::grasselli::{self, Directional};
use base::stats::{self, Span};
use base::text::significant;
use base::{Mesh, Notice, NoticeKind, Result, ensure};
use nalgebra::{Rotation3, Vector3};
use serde::{Deserialize, Serialize};

/// The angle between the directions in which roughness is measured.
pub const DIRECTION_STEP_DEG: usize = 5;
/// Past this dip, a scan's x and y say little about where a point is on its face.
const STEEP_DEG: f64 = 25.0;

/// A scan as facets over its best-fit plane, from which every measure of its roughness is taken.
pub struct Surface {
    /// Each point's foot on the best-fit plane, in mm from the centroid, and its height above that plane.
    pub(super) mesh: Mesh,
    pub(super) lean: Lean,
    is_cloud: bool,
    /// Where each point is on the map, which lies in the plane of the whole scan however it is cropped.
    pub(super) plan: Vec<[f32; 2]>,
    /// From the file's axes to the levelled ones.
    rotation: Rotation3<f64>,
    /// How far apart its points are, which decides the JRC equation.
    pub spacing: Spacing,
    /// What cleaning removed.
    pub left_out: LeftOut,
    /// What the user should know about how it was read.
    pub notices: Vec<Notice>,
}

/// Points that are no part of the rock, as x and y on the map and height above the plane, in mm.
#[derive(Clone, Debug, Default)]
pub struct LeftOut {
    /// Dropouts and stray points.
    pub strays: Vec<[f64; 3]>,
    /// Vertices that no face of the file uses.
    pub unused: Vec<[f64; 3]>,
}

/// Heights above the plane on a grid of cells.
pub struct HeightMap {
    /// What the cells cover from left to right, in mm.
    pub x: Span,
    /// What they cover from bottom to top.
    pub y: Span,
    /// How many cells a row has.
    pub columns: usize,
    /// In mm, row by row from the lowest y, with NaN in the holes.
    pub heights: Vec<f32>,
}

/// A rectangle on the map, in mm. An end that is not given is the scan's own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Crop {
    /// The left edge.
    pub x_from: Option<f64>,
    /// The right edge.
    pub x_to: Option<f64>,
    /// The bottom edge.
    pub y_from: Option<f64>,
    /// The top edge.
    pub y_to: Option<f64>,
}

/// The plane that fits the facets best. Points count alike where they stand for about the usual area, as in the
/// method's own definition. Elsewhere they count by their area, so that a dense patch has no more say than the rest.
fn plane_by_area(mesh: &Mesh) -> Plane {
    const ABOUT_USUAL: Span = Span::new(0.3, 3.0);
    let mut areas = vec![0.0; mesh.points.len()];
    for (triangle, facet) in mesh.triangles.iter().zip(facets::facets(mesh)) {
        let area = facet.normal().norm();
        triangle.iter().for_each(|&corner| areas[corner as usize] += area);
    }
    let usual = stats::median(&areas.iter().copied().filter(|area| *area > 0.0).collect::<Vec<_>>());
    Plane::fit(&mesh.points, |index| {
        let ratio = areas[index] / usual;
        if ABOUT_USUAL.contains(ratio) { 1.0 } else { ratio }
    })
}

/// A warning if the file's numbers are too coarse for the spacing of its points.
fn rounding_warning(precision: f64, spacing: Spacing) -> Option<Notice> {
    // Finer points are measured at the equations' interval, where rounding matters less.
    let is_coarse = precision > 0.1 * spacing.along_mm.max(spacing.across_mm.min(0.5));
    is_coarse.then(|| {
        let text = format!(
            "The file's precision is about {} mm, too coarse for points {} mm apart. Rounding adds roughness. Export it with more digits, or about a nearer origin.",
            significant(precision, 2),
            significant(spacing.along_mm, 2)
        );
Notice::warning(NoticeKind::Doubtful, text)
})
}

impl Surface {
    /// From points in mm, with or without facets. Dropouts, strays and unused vertices are left out unless they are kept.
    pub fn new(mesh: Mesh, keep_strays: bool) -> Result<Self> {
        let mut notices = Vec::new();
        let Cleaned { mut mesh, strays, unused, is_cloud, scanner_axis } =
            if keep_strays { Cleaned::whole(mesh) } else { Cleaned::without_strays(mesh) }?;
        let plane = plane_by_area(&mesh);
        let normal = plane.normal();
        let farthest = Span::of(mesh.points.as_flattened().iter().map(|value| value.abs())).high;
        let rounding = if mesh.single_precision { farthest * f64::from(f32::EPSILON) } else { 0.0 };
        let precision = resolution(&mesh, normal.iamax()).max(rounding);
        let lean = Lean::of(scanner_axis, &plane);
        mesh.points = lean.project(&mesh.points, &plane);

        // The map keeps the file's x and y at its centre, unless they are of no use there.
        let is_steep = normal.z < STEEP_DEG.to_radians().cos();
        let shift = [0, 1].map(|axis| match is_steep || farthest > 1e5 {
            true => -Span::of(mesh.points.iter().map(|point| point[axis])).low,
            false => plane.centroid[axis],
        });
        let plan = mesh.points.iter().map(|point| [0, 1].map(|axis| (point[axis] + shift[axis]) as f32)).collect();
        let on_map = |points: Vec<[f64; 3]>| {
            lean.project(&points, &plane).into_iter().map(|[x, y, z]| [x + shift[0], y + shift[1], z]).collect()
        };
        let left_out = LeftOut { strays: on_map(strays), unused: on_map(unused) };

        if is_steep {
            notices.push(Notice::note(NoticeKind::Reading, "The face is steep, so the map starts at its corner, and its directions lie in its own plane, after the smallest rotation to level."));
        }
        let spacing = Spacing::of(&mesh);
        notices.extend(rounding_warning(precision, spacing));
        Ok(Self { mesh, lean, is_cloud, plan, rotation: plane.rotation, spacing, left_out, notices })
    }

    /// The part inside a rectangle, levelled on its own.
    pub fn cropped(&self, crop: &Crop) -> Result<Self> {
        let span = |from: Option<f64>, to: Option<f64>| Span::new(from.unwrap_or(f64::MIN), to.unwrap_or(f64::MAX));
        let x = span(crop.x_from, crop.x_to);
        let y = span(crop.y_from, crop.y_to);
        let is_inside = |at: [f64; 2]| x.contains(at[0]) && y.contains(at[1]);
        let is_outside: Vec<bool> = self.plan.iter().map(|at| !is_inside(at.map(f64::from))).collect();
        let mut mesh = self.mesh.clone();
        mesh.take(&is_outside);
        ensure!(mesh.triangles.len() >= 8, Invalid, "The crop leaves too little of the surface. Widen it.");
        mesh.points.iter_mut().for_each(|point| *point = self.lean.restore(*point));
        let plane = plane_by_area(&mesh);
        let lean = Lean::of(Some(self.lean.restore([0.0, 0.0, 1.0]).into()), &plane);
        mesh.points = lean.project(&mesh.points, &plane);
        let inside = |points: &[[f64; 3]]| points.iter().copied().filter(|&[x, y, _]| is_inside([x, y])).collect();
        Ok(Self {
            lean,
            is_cloud: self.is_cloud,
            plan: self.plan.iter().copied().filter(|at| is_inside(at.map(f64::from))).collect(),
            rotation: plane.rotation * self.rotation,
            spacing: Spacing::of(&mesh),
            left_out: LeftOut { strays: inside(&self.left_out.strays), unused: inside(&self.left_out.unused) },
            notices: self.notices.clone(),
            mesh,
        })
    }

    /// How many points are left after cleaning.
    pub fn points(&self) -> usize {
        self.mesh.points.len()
    }

    /// How many triangles join them.
    pub fn facets(&self) -> usize {
        self.mesh.triangles.len()
    }

    /// What the map covers in x and in y.
    pub fn extent(&self) -> [Span; 2] {
        map::extent(&self.plan)
    }

    /// Dip, and dip direction clockwise from +y, in degrees.
    pub fn orientation(&self) -> (f64, f64) {
        let normal = self.rotation.inverse() * Vector3::z();
        let normal = normal * normal.z.signum();
        let dip = normal.z.min(1.0).acos().to_degrees();
        let dip_direction = normal.x.atan2(normal.y).to_degrees().rem_euclid(360.0);
        (dip, dip_direction)
    }

    /// Grasselli's roughness every [`DIRECTION_STEP_DEG`] degrees, anticlockwise from +x.
    pub fn directional(&self, progress: impl Fn(f64)) -> Vec<Directional> {
        let mut gradients = Vec::with_capacity(self.facets());
        let mut areas = Vec::with_capacity(self.facets());
        let mut add = |facet: Facet, share: f64| {
            let [a, b, c] = facet.0;
            let normal = Facet([self.lean.restore(a), self.lean.restore(b), self.lean.restore(c)]).normal();
            gradients.push([(-normal.x / normal.z) as f32, (-normal.y / normal.z) as f32]);
            areas.push((share * normal.norm()) as f32);
        };
        match self.is_cloud {
            true => facets::visit_both_diagonals(&self.mesh, add),
            false => facets::facets(&self.mesh).for_each(|facet| add(facet, 1.0)),
        }
        let half = 180 / DIRECTION_STEP_DEG;
        let mut all = vec![Directional::default(); 2 * half];
        let mut slopes = vec![0.0; areas.len()];
        for index in 0..half {
            progress(index as f64 / half as f64);
            let (sin, cos) = ((index * DIRECTION_STEP_DEG) as f32).to_radians().sin_cos();
            slopes.iter_mut().zip(&gradients).for_each(|(slope, [x, y])| *slope = x * cos + y * sin);
            [all[index], all[index + half]] = grasselli::both_ways(&slopes, &areas, 64);
        }
        all
    }

    /// Heights above the plane on a grid of about `cells` cells, with NaN in the holes.
    pub fn height_map(&self, cells: usize) -> HeightMap {
        let grid = map::Grid::over(&self.plan, cells);
        let mut values = vec![f32::NAN; grid.cells()];
        grid.visit_heights(&self.mesh, &self.plan, |cell, height| values[cell] = height as f32);
        HeightMap { x: grid.x, y: grid.y, columns: grid.columns, heights: values }
    }
}
