//! A scanned joint: cleaned, levelled, and measured by direction.
//!
//! Every step works in the scan's own plane and weights by area, so no result depends on how the scan lies in its
//! file, on the order of its points, or on where they are dense.

mod clean;
mod facets;
mod interleaved;
mod layers;
mod lean;
mod map;
mod pairs;
mod plane;
mod rose;
mod sections;
mod strays;

pub use facets::Spacing;
pub use rose::DirectionalZ2;
pub use sections::Cut;

use super::grasselli::{self, Directional};
use crate::chart::Field;
use crate::document::{Notice, significant};
use crate::import::scan::{self, Mesh, Scan};
use crate::import::{Preview, Source};
use crate::job::Context;
use crate::stats::{self, Span};
use crate::{Result, ensure};
use clean::Cleaned;
use facets::Facet;
use lean::Lean;
use nalgebra::{Rotation3, Vector3};
use plane::Plane;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

pub const DIRECTION_STEP_DEG: usize = 5;
/// Past this dip, a scan's x and y say little about where a point is on its face.
const STEEP_DEG: f64 = 25.0;

pub struct Surface {
    /// Each point's foot on the best-fit plane, in mm from the centroid, and its height above that plane.
    mesh: Mesh,
    lean: Lean,
    is_cloud: bool,
    /// Where each point is on the map, which lies in the plane of the whole scan however it is cropped.
    plan: Vec<[f32; 2]>,
    /// From the file's axes to the levelled ones.
    rotation: Rotation3<f64>,
    pub spacing: Spacing,
    pub left_out: LeftOut,
    pub preview: Preview,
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

/// A rectangle on the map, in mm. An end that is not given is the scan's own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Crop {
    pub x_from: Option<f64>,
    pub x_to: Option<f64>,
    pub y_from: Option<f64>,
    pub y_to: Option<f64>,
}

/// Which points of a scan are measured.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    pub crop: Crop,
    /// Puts back dropouts, strays and unused vertices.
    pub keep_strays: bool,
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
        Some(areas[index] / usual).filter(|ratio| !ABOUT_USUAL.contains(*ratio)).unwrap_or(1.0)
    })
}

/// The smallest difference that the file's numbers can show along one axis.
fn resolution(mesh: &Mesh, axis: usize) -> f64 {
    let sample: Vec<f64> = stats::spread(mesh.points.len(), 5000).into_iter().map(|i| mesh.points[i][axis]).collect();
    Span::of(stats::sorted(&sample).windows(2).map(|pair| pair[1] - pair[0]).filter(|step| *step > 0.0)).low
}

impl Surface {
    /// The whole scan, without its strays.
    pub fn load(source: &Source, context: &Context) -> Result<Rc<Self>> {
        Self::load_selection(source, &Selection::default(), context)
    }

    pub fn load_selection(source: &Source, selection: &Selection, context: &Context) -> Result<Rc<Self>> {
        let whole = context.remember(&(source, selection.keep_strays), || {
            context.progress(0.05);
            let scan = scan::read(source, context)?;
            context.progress(0.4);
            Self::new(scan, selection.keep_strays)
        })?;
        if selection.crop == Crop::default() {
            return Ok(whole);
        }
        context.remember(&(source, selection), || whole.cropped(&selection.crop))
    }

    pub fn new(Scan { mesh, preview, mut notices }: Scan, keep_strays: bool) -> Result<Self> {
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
            notices.push(Notice::Note("The face is steep, so the map starts at its corner, and its directions lie in its own plane, after the smallest rotation to level.".into()));
        }
        let spacing = Spacing::of(&mesh);
        // Finer points are measured at the equations' interval, where rounding matters less.
        if precision > 0.1 * spacing.along_mm.max(spacing.across_mm.min(0.5)) {
            notices.push(Notice::Warning(format!(
                "The file's precision is about {} mm, too coarse for points {} mm apart. Rounding adds roughness. Export it with more digits, or about a nearer origin.",
                significant(precision, 2),
                significant(spacing.along_mm, 2)
            )));
        }
        Ok(Self { mesh, lean, is_cloud, plan, rotation: plane.rotation, spacing, left_out, preview, notices })
    }

    fn cropped(&self, crop: &Crop) -> Result<Self> {
        let span = |from: Option<f64>, to: Option<f64>| Span::new(from.unwrap_or(f64::MIN), to.unwrap_or(f64::MAX));
        let (x, y) = (span(crop.x_from, crop.x_to), span(crop.y_from, crop.y_to));
        let is_inside = |at: [f64; 2]| x.contains(at[0]) && y.contains(at[1]);
        let is_outside: Vec<bool> = self.plan.iter().map(|at| !is_inside(at.map(f64::from))).collect();
        let mut mesh = self.mesh.clone();
        mesh.take(&is_outside);
        ensure!(mesh.triangles.len() >= 8, "The crop leaves too little of the surface. Widen it.");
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
            preview: Preview::default(),
            notices: self.notices.clone(),
            mesh,
        })
    }

    pub fn points(&self) -> usize {
        self.mesh.points.len()
    }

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
        (normal.z.min(1.0).acos().to_degrees(), normal.x.atan2(normal.y).to_degrees().rem_euclid(360.0))
    }

    /// Grasselli's roughness every [`DIRECTION_STEP_DEG`] degrees, anticlockwise from +x.
    pub fn directional(&self, context: &Context) -> Vec<Directional> {
        let (mut gradients, mut areas) = (Vec::with_capacity(self.facets()), Vec::with_capacity(self.facets()));
        let mut add = |facet: Facet, share: f64| {
            let normal = Facet(facet.0.map(|corner| self.lean.restore(corner))).normal();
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
            context.progress(index as f64 / half as f64);
            let (sin, cos) = ((index * DIRECTION_STEP_DEG) as f32).to_radians().sin_cos();
            slopes.iter_mut().zip(&gradients).for_each(|(slope, [x, y])| *slope = x * cos + y * sin);
            [all[index], all[index + half]] = grasselli::both_ways(&slopes, &areas, 64);
        }
        all
    }

    /// Heights above the plane on a grid of about `cells` cells, with NaN in the holes.
    pub fn height_map(&self, cells: usize) -> Field {
        let grid = map::Grid::over(&self.plan, cells);
        let mut values = vec![f32::NAN; grid.cells()];
        grid.visit_heights(&self.mesh, &self.plan, |cell, height| values[cell] = height as f32);
        Field { label: "Height (mm)".into(), x: grid.x, y: grid.y, columns: grid.columns, values, relief: true }
    }
}
