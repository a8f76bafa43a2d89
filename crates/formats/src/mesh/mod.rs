//! The files of scans that are not tables, to points and triangles.

mod esri;
mod las;
mod obj;
mod parts;
mod ply;
mod stl;

use crate::delimited::decode;
use crate::limits::SCAN_POINTS;
use base::text::count;
use base::units::Unit;
use base::{Mesh, Result, ensure};
use parts::distinct;

/// The kinds of file that hold a scan and are not tables.
#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    /// A header of 84 bytes, then 50 bytes for each triangle, with coordinates as f32.
    BinaryStl,
    /// Triangles as `vertex` lines between `solid` and `endsolid`.
    TextStl,
    /// Stanford polygons, as text or binary, with or without faces.
    Ply,
    /// Wavefront text, of which only the `v` and `f` lines are read.
    Obj,
    /// A grid of heights as text, under a header that gives its size and spacing.
    EsriGrid,
    /// A laser scanner's cloud of points, plain (LAS) or compressed (LAZ).
    Las,
}

/// Refuses a scan of more than [`SCAN_POINTS`] points.
pub fn check_points(points: usize) -> Result<()> {
    ensure!(points <= SCAN_POINTS, Limit, "This scan has more than the limit of {}.", count(SCAN_POINTS, "point"));
    Ok(())
}

impl Format {
    /// The format that a file's first bytes show, or else the ending of its name. `None` for a table.
    pub fn of(name: &str, bytes: &[u8]) -> Option<Self> {
        let start = decode(&bytes[..bytes.len().min(2048)]).trim_start().to_ascii_lowercase();
        let ending = name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
        if bytes.starts_with(b"ply") {
            Some(Self::Ply)
        } else if bytes.starts_with(b"LASF") {
            Some(Self::Las)
        } else if esri::is_header(&start) {
            Some(Self::EsriGrid)
        } else if stl::fits_binary(bytes) {
            Some(Self::BinaryStl)
        } else if start.starts_with("solid") && start.contains("vertex") {
            Some(Self::TextStl)
        } else if ending == "stl" {
            Some(Self::BinaryStl)
        } else if ending == "obj" || start.lines().any(|line| line.starts_with("v ")) {
            Some(Self::Obj)
        } else {
            None
        }
    }

    /// The unit of the points that [`Self::read`] gives, if the file states one. Only LAS has a place for it.
    pub fn stated_unit(self, bytes: &[u8]) -> Option<&'static Unit> {
        if self == Self::Las { las::stated_unit(bytes) } else { None }
    }

    /// The file's points and triangles. Where it has faces, points that coincide are joined.
    pub fn read(self, bytes: &[u8]) -> Result<Mesh> {
        let mesh = match self {
            Self::BinaryStl => stl::read_binary(bytes),
            Self::TextStl => stl::read_text(&decode(bytes)),
            Self::Ply => ply::read(bytes),
            Self::Obj => obj::read(&decode(bytes)),
            Self::EsriGrid => esri::read(&decode(bytes)),
            Self::Las => las::read(bytes),
        }?;
        let missing = mesh.triangles.iter().flatten().find(|&&corner| corner as usize >= mesh.points.len());
        ensure!(
            missing.is_none(),
            Unreadable,
            "A face refers to a point that the file does not have. Export the scan again."
        );
        if mesh.triangles.is_empty() || matches!(self, Self::BinaryStl | Self::TextStl) {
            return Ok(mesh);
        }
        // A point that is written again for each face, or along a seam, would cut the surface into pieces.
        let (points, numbers) = distinct(mesh.points.iter().copied().map(Ok))?;
        let triangles = mesh.triangles.iter().map(|triangle| triangle.map(|corner| numbers[corner as usize])).collect();
        Ok(Mesh { points, triangles, ..mesh })
    }
}
