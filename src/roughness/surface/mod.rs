//! A scanned joint: levelled, triangulated, and measured by direction.

mod pairs;
mod sections;
mod triangulate;

pub use pairs::DirectionalZ2;
pub use sections::Cut;

use super::grasselli::{self, Directional};
use crate::chart::Field;
use crate::document::{Notice, significant};
use crate::import::scan::{self, Mesh, Scan};
use crate::import::{Preview, Source};
use crate::job::Context;
use crate::stats::{self, Span};
use crate::{Result, ensure};
use nalgebra::{Matrix3, Rotation3, Vector3};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

pub const DIRECTION_STEP_DEG: usize = 5;

pub struct Surface {
    /// In mm about the centroid, with the best-fit plane horizontal.
    mesh: Mesh,
    /// Where each point is on the map: the file's x and y where the scan lies about level, else the plane's.
    plan: Vec<[f32; 2]>,
    /// From the file's axes to the levelled ones.
    rotation: Rotation3<f64>,
    pub spacing_mm: f64,
    pub preview: Preview,
    pub notices: Vec<Notice>,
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

/// Turns the points about their centroid, by the smallest rotation that makes their plane horizontal.
fn level(points: &mut [[f64; 3]]) -> Result<Rotation3<f64>> {
    // Summing offsets from one point keeps the digits of map coordinates.
    let origin = Vector3::from(points[0]);
    let centroid =
        origin + points.iter().map(|&point| Vector3::from(point) - origin).sum::<Vector3<f64>>() / points.len() as f64;
    let scatter: Matrix3<f64> =
        points.iter().map(|&point| Vector3::from(point) - centroid).map(|v| v * v.transpose()).sum();
    let axes = scatter.symmetric_eigen();
    let spreads = stats::sorted(axes.eigenvalues.as_slice());
    ensure!(
        spreads[1] > 1e-7 * spreads[2],
        "The points lie along a line, not over a surface. Open a single trace on the Profiles page; for a scan, check that the file keeps enough digits."
    );
    let normal = axes.eigenvectors.column(axes.eigenvalues.imin()).into_owned();
    let rotation =
        Rotation3::rotation_between(&(normal * normal.z.signum()), &Vector3::z()).unwrap_or_else(Rotation3::identity);
    points.iter_mut().for_each(|point| *point = (rotation * (Vector3::from(*point) - centroid)).into());
    Ok(rotation)
}

/// The smallest difference that the file's numbers can show along one axis.
fn resolution(mesh: &Mesh, axis: usize) -> f64 {
    let values = stats::sorted(
        &stats::spread(mesh.points.len(), 5000).into_iter().map(|i| mesh.points[i][axis]).collect::<Vec<_>>(),
    );
    Span::of(values.windows(2).map(|pair| pair[1] - pair[0]).filter(|step| *step > 0.0)).low
}

impl Surface {
    pub fn load(source: &Source, context: &Context) -> Result<Rc<Self>> {
        context.remember(source, || {
            context.progress(0.05);
            let scan = scan::read(source, context)?;
            context.progress(0.4);
            Self::new(scan)
        })
    }

    pub fn load_cropped(source: &Source, crop: &Crop, context: &Context) -> Result<Rc<Self>> {
        let whole = Self::load(source, context)?;
        if *crop == Crop::default() { Ok(whole) } else { context.remember(&(source, crop), || whole.cropped(crop)) }
    }

    fn new(Scan { mut mesh, preview, mut notices }: Scan) -> Result<Self> {
        let spans = [0, 1, 2].map(|k| Span::of(mesh.points.iter().map(|point| point[k])));
        let farthest = Span::of(spans.iter().flat_map(|span| [span.low.abs(), span.high.abs()])).high;
        let origin = spans.map(|span| if farthest > 1e5 { span.low } else { 0.0 });
        let mut plan: Vec<[f32; 2]> =
            mesh.points.iter().map(|point| [0, 1].map(|k| (point[k] - origin[k]) as f32)).collect();
        let resolutions = [0, 1, 2].map(|axis| resolution(&mesh, axis));
        let rotation = level(&mut mesh.points)?;
        let normal = rotation.inverse() * Vector3::z();
        if normal.z < 25f64.to_radians().cos() {
            let corner = [0, 1].map(|k| Span::of(mesh.points.iter().map(|point| point[k])).low);
            plan = mesh.points.iter().map(|point| [0, 1].map(|k| (point[k] - corner[k]) as f32)).collect();
            notices.push(Notice::Note("The face is steep, so the map and its directions lie in its own plane, after the smallest rotation to level.".into()));
        }
        let spacing_mm = triangulate::complete(&mut mesh, &plan)?;
        let rounding = if mesh.single_precision { farthest * f64::from(f32::EPSILON) } else { 0.0 };
        let coarsest = resolutions[normal.iamax()].max(rounding);
        if coarsest > 0.1 * spacing_mm {
            notices.push(Notice::Warning(format!(
                "The file's precision is about {} mm, too coarse for points {} mm apart. Rounding adds roughness. Export it with more digits, or about a nearer origin.",
                significant(coarsest, 2),
                significant(spacing_mm, 2)
            )));
        }
        Ok(Self { mesh, plan, rotation, spacing_mm, preview, notices })
    }

    fn cropped(&self, crop: &Crop) -> Result<Self> {
        let span = |from: Option<f64>, to: Option<f64>| Span::new(from.unwrap_or(f64::MIN), to.unwrap_or(f64::MAX));
        let (x, y) = (span(crop.x_from, crop.x_to), span(crop.y_from, crop.y_to));
        let keep: Vec<bool> = self.plan.iter().map(|at| x.contains(at[0].into()) && y.contains(at[1].into())).collect();
        let mut mesh =
            Mesh { points: self.mesh.points.clone(), triangles: self.mesh.triangles.clone(), single_precision: false };
        mesh.retain(&keep);
        ensure!(mesh.triangles.len() >= 8, "The crop leaves too little of the surface. Widen it.");
        let rotation = level(&mut mesh.points)? * self.rotation;
        let plan = self.plan.iter().zip(&keep).filter(|(_, kept)| **kept).map(|(at, _)| *at).collect();
        Ok(Self {
            mesh,
            plan,
            rotation,
            spacing_mm: self.spacing_mm,
            preview: Preview::default(),
            notices: self.notices.clone(),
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
        [0, 1].map(|k| Span::of(self.plan.iter().map(|at| at[k].into())))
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
        for triangle in &self.mesh.triangles {
            let normal = triangulate::normal(&self.mesh.points, triangle);
            gradients.push([(-normal.x / normal.z) as f32, (-normal.y / normal.z) as f32]);
            areas.push(normal.norm() as f32);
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

    /// A triangle's corners on the map, and in the levelled frame.
    fn corners(&self, triangle: &[u32; 3]) -> [([f64; 2], [f64; 3]); 3] {
        triangle.map(|corner| (self.plan[corner as usize].map(f64::from), self.mesh.points[corner as usize]))
    }

    /// Heights above the plane on a grid of about `cells` cells, with NaN in the holes.
    pub fn height_map(&self, cells: usize) -> Field {
        let [x, y] = self.extent();
        let size = (x.width() * y.width() / cells as f64).sqrt();
        let [columns, rows] = [x, y].map(|span| ((span.width() / size) as usize).clamp(2, cells / 2));
        let mut values = vec![f32::NAN; columns * rows];
        for triangle in &self.mesh.triangles {
            let corners = self.corners(triangle);
            // In units in which the centres of the cells are whole numbers.
            let [a, b, c] = corners.map(|(at, _)| {
                [(at[0] - x.low) / x.width() * columns as f64 - 0.5, (at[1] - y.low) / y.width() * rows as f64 - 0.5]
            });
            let covered = |k: usize, count: usize| {
                let Span { low, high } = Span::of([a[k], b[k], c[k]]);
                low.ceil() as usize..((high + 1.0) as usize).min(count)
            };
            for row in covered(1, rows) {
                for column in covered(0, columns) {
                    let side = |p: [f64; 2], q: [f64; 2]| {
                        (p[0] - column as f64) * (q[1] - row as f64) - (q[0] - column as f64) * (p[1] - row as f64)
                    };
                    let weights = [side(b, c), side(c, a), side(a, b)];
                    let weights = weights.map(|weight| weight / weights.iter().sum::<f64>());
                    if weights.iter().all(|weight| *weight >= -1e-9) {
                        values[row * columns + column] =
                            (0..3).map(|k| weights[k] * corners[k].1[2]).sum::<f64>() as f32;
                    }
                }
            }
        }
        Field { label: "Height (mm)".into(), x, y, columns, values, relief: true }
    }
}
