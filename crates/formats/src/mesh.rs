//! STL, PLY and OBJ to points and triangles.
//!
//! STL and OBJ are read here because the crates for them round to f32, which ruins map coordinates.

use crate::delimited::decode;
use crate::limits::SCAN_POINTS;
use base::text::count;
use base::{Mesh, Result, ensure, error};
use ply_rs_bw::parser::{Parser, Reader};
use ply_rs_bw::ply::{ElementDef, Encoding, Property, PropertyAccess, PropertyAccessResult, PropertyType, ScalarType};
use std::collections::HashMap;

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
}

/// Refuses a scan of more than [`SCAN_POINTS`] points.
pub fn check_points(points: usize) -> Result<()> {
    ensure!(points <= SCAN_POINTS, Limit, "This scan has more than the limit of {}.", count(SCAN_POINTS, "point"));
    Ok(())
}

/// The count that ends the header of a binary STL.
fn promised_triangles(bytes: &[u8]) -> Option<u64> {
    Some(u32::from_le_bytes(*bytes.get(80..)?.first_chunk()?).into())
}

impl Format {
    /// The format that a file's first bytes show, or else the ending of its name. `None` for a table.
    pub fn of(name: &str, bytes: &[u8]) -> Option<Self> {
        let start = decode(&bytes[..bytes.len().min(2048)]).trim_start().to_ascii_lowercase();
        let ending = name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
        let fits_binary = promised_triangles(bytes).is_some_and(|triangles| 84 + 50 * triangles == bytes.len() as u64);
        if bytes.starts_with(b"ply") {
            Some(Self::Ply)
        } else if fits_binary {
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

    /// The file's points and triangles. Where it has faces, points that coincide are joined.
    pub fn read(self, bytes: &[u8]) -> Result<Mesh> {
        let mesh = match self {
            Self::BinaryStl => binary_stl(bytes),
            Self::TextStl => text_stl(&decode(bytes)),
            Self::Ply => ply(bytes),
            Self::Obj => obj(&decode(bytes)),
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

/// Each point once, and the number that each of the given ones has among those.
fn distinct(given: impl Iterator<Item = Result<[f64; 3]>>) -> Result<(Vec<[f64; 3]>, Vec<u32>)> {
    let mut points = Vec::new();
    let mut known = HashMap::new();
    let mut numbers = Vec::new();
    for point in given {
        let point = point?;
        let number = *known.entry(point.map(f64::to_bits)).or_insert_with(|| {
            points.push(point);
            points.len() as u32 - 1
        });
        numbers.push(number);
        check_points(points.len())?;
    }
    Ok((points, numbers))
}

/// Joins the corners that STL writes out again for every triangle.
fn weld(corners: impl Iterator<Item = Result<[f64; 3]>>) -> Result<Mesh> {
    let (points, numbers) = distinct(corners)?;
    let (triangles, rest) = numbers.as_chunks();
    ensure!(rest.is_empty(), Unreadable, "The last triangle is cut short. Export the scan again.");
    Ok(Mesh { points, triangles: triangles.to_vec(), single_precision: false })
}

fn binary_stl(bytes: &[u8]) -> Result<Mesh> {
    let promised =
        promised_triangles(bytes).ok_or_else(|| error!(Unreadable, "This file is too short to be an STL."))?;
    let (records, _) = bytes[84..].as_chunks::<50>();
    ensure!(
        promised <= records.len() as u64,
        Unreadable,
        "This STL promises {promised} triangles and holds {}. It is damaged or cut short.",
        records.len()
    );
    // A record holds a normal, three corners and two spare bytes.
    let corners = records[..promised as usize].iter().flat_map(|record| {
        let (corners, _) = record[12..48].as_chunks::<12>();
        corners
    });
    let point = |corner: &[u8; 12]| {
        let (coordinates, _) = corner.as_chunks();
        Ok(std::array::from_fn(|axis| f32::from_le_bytes(coordinates[axis]).into()))
    };
    Ok(Mesh { single_precision: true, ..weld(corners.map(point))? })
}

fn three_numbers(line: usize, text: &str) -> Result<[f64; 3]> {
    let mut numbers = text.split_ascii_whitespace().map(|word| fast_float2::parse(word).ok());
    match [(); 3].map(|()| numbers.next().flatten()) {
        [Some(x), Some(y), Some(z)] => Ok([x, y, z]),
        _ => Err(error!(Unreadable, "Line {line}: a point needs three numbers.")),
    }
}

fn text_stl(text: &str) -> Result<Mesh> {
    let is_keyword = |line: &str, word: &str| {
        line.trim_start().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    let mut after_the_points = text.lines().rev().take_while(|line| !is_keyword(line, "vertex"));
    ensure!(
        after_the_points.any(|line| is_keyword(line, "endsolid") || is_keyword(line, "end solid")),
        Unreadable,
        "This STL is cut short: it stops without its closing line, “endsolid”. Export or copy the scan again."
    );
    let corner = |(index, line): (usize, &str)| {
        is_keyword(line, "vertex").then(|| three_numbers(index + 1, &line.trim_start()["vertex".len()..]))
    };
    weld(text.lines().enumerate().filter_map(corner))
}

/// A polygon as triangles that share its first corner.
fn fan(corners: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    (2..corners.len()).map(|i| [corners[0], corners[i - 1], corners[i]])
}

fn obj(text: &str) -> Result<Mesh> {
    let mut mesh = Mesh::default();
    for (index, line) in text.lines().enumerate() {
        match line.trim_start().split_once([' ', '\t']) {
            Some(("v", rest)) => mesh.points.push(three_numbers(index + 1, rest)?),
            Some(("f", rest)) => {
                // Points count from 1, or backward from the latest.
                let corner = |word: &str| match word.split('/').next()?.parse::<i32>().ok()? {
                    back @ ..0 => u32::try_from(mesh.points.len() as i64 + i64::from(back)).ok(),
                    forward => u32::try_from(forward - 1).ok(),
                };
                let corners: Option<Vec<u32>> = rest.split_ascii_whitespace().map(corner).collect();
                let corners = corners
                    .ok_or_else(|| error!(Unreadable, "Line {}: a face needs the numbers of its points.", index + 1))?;
                mesh.triangles.extend(fan(&corners));
            }
            _ => {}
        }
        check_points(mesh.points.len())?;
    }
    Ok(mesh)
}

/// Any element of a PLY file: a point fills `position`, and a face `corners`.
struct Element {
    position: [f64; 3],
    corners: Vec<u32>,
}

impl PropertyAccess for Element {
    fn new() -> Self {
        Self { position: [f64::NAN; 3], corners: Vec::new() }
    }

    fn set_property(&mut self, name: &str, property: Property) -> PropertyAccessResult {
        let axis = ["x", "y", "z"].iter().position(|axis| *axis == name);
        let is_face = name.starts_with("vertex_ind");
        match (axis, property) {
            (Some(k), Property::Float(value)) => self.position[k] = value.into(),
            (Some(k), Property::Double(value)) => self.position[k] = value,
            (Some(k), Property::Int(value)) => self.position[k] = value.into(),
            (Some(k), Property::Short(value)) => self.position[k] = value.into(),
            (_, Property::ListInt(list)) if is_face => self.corners = list.into_iter().map(|i| i as u32).collect(),
            (_, Property::ListUInt(list)) if is_face => self.corners = list,
            (_, Property::ListUShort(list)) if is_face => self.corners = list.into_iter().map(u32::from).collect(),
            (_, Property::ListShort(list)) if is_face => self.corners = list.into_iter().map(|i| i as u32).collect(),
            _ => return PropertyAccessResult::Ignored,
        }
        PropertyAccessResult::Set
    }
}

/// Checks that the points have x, y and z, and returns whether any of those is stored as f32.
///
/// Text keeps every digit that it was written with, whatever type it declares, so it is set to be read as f64.
fn prepare_coordinates(vertices: &mut ElementDef, encoding: Encoding) -> Result<bool> {
    let mut single_precision = false;
    for axis in ["x", "y", "z"] {
        let missing = || error!(Unreadable, "The points of this PLY have no {axis}.");
        let property = vertices.properties.get_mut(axis).ok_or_else(missing)?;
        if property.data_type == PropertyType::Scalar(ScalarType::Float) {
            match encoding {
                Encoding::Ascii => property.data_type = PropertyType::Scalar(ScalarType::Double),
                _ => single_precision = true,
            }
        }
    }
    Ok(single_precision)
}

fn ply(bytes: &[u8]) -> Result<Mesh> {
    let damaged = |cause| error!(Unreadable, "This PLY file could not be read: {cause}");
    let parser = Parser::<Element>::new();
    let mut reader = Reader::new(bytes);
    let mut header = parser.read_header(&mut reader).map_err(damaged)?;
    let mut mesh = Mesh::default();
    for (name, mut element) in std::mem::take(&mut header.elements) {
        ensure!(
            element.count <= bytes.len(),
            Unreadable,
            "This PLY promises {} {name} entries, more than it can hold. It is damaged or cut short.",
            element.count
        );
        let is_vertex = name == "vertex";
        if is_vertex {
            check_points(element.count)?;
            mesh.single_precision |= prepare_coordinates(&mut element, header.encoding)?;
        }
        // In batches, so that the parser's own list stays small.
        let mut left = element.count;
        while left > 0 {
            element.count = left.min(1 << 16);
            left -= element.count;
            for item in parser.read_payload_for_element(&mut reader, &element, &header).map_err(damaged)? {
                if is_vertex {
                    mesh.points.push(item.position);
                }
                mesh.triangles.extend(fan(&item.corners));
            }
        }
    }
    Ok(mesh)
}
