//! STL, PLY and OBJ to points and triangles.
//!
//! STL and OBJ are read here because the crates for them round to f32, which ruins map coordinates.

use super::delimited::decode;
use super::limits::SCAN_POINTS;
use crate::document::count;
use crate::{Result, ensure, error};
use ply_rs_bw::parser::{Parser, Reader};
use ply_rs_bw::ply::{Property, PropertyAccess, PropertyAccessResult, PropertyType, ScalarType};
use std::collections::HashMap;

#[derive(Clone, Default)]
pub struct Mesh {
    pub points: Vec<[f64; 3]>,
    /// Empty for a cloud of points.
    pub triangles: Vec<[u32; 3]>,
    /// The file holds its coordinates as f32.
    pub single_precision: bool,
}

impl Mesh {
    /// Removes the marked points, with the triangles that use them, and returns those points.
    pub fn take(&mut self, is_marked: &[bool]) -> Vec<[f64; 3]> {
        if !is_marked.contains(&true) {
            return Vec::new();
        }
        let (mut kept, mut taken, mut renumbered) = (Vec::new(), Vec::new(), Vec::new());
        for (&point, &is_marked) in self.points.iter().zip(is_marked) {
            renumbered.push(kept.len() as u32);
            if is_marked { taken.push(point) } else { kept.push(point) }
        }
        self.points = kept;
        self.triangles.retain(|triangle| !triangle.iter().any(|&corner| is_marked[corner as usize]));
        self.triangles.iter_mut().flatten().for_each(|corner| *corner = renumbered[*corner as usize]);
        taken
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    BinaryStl,
    TextStl,
    Ply,
    Obj,
}

pub fn check_points(points: usize) -> Result<()> {
    ensure!(points <= SCAN_POINTS, "This scan has more than the limit of {}.", count(SCAN_POINTS, "point"));
    Ok(())
}

fn promised_triangles(bytes: &[u8]) -> Option<u64> {
    Some(u32::from_le_bytes(*bytes.get(80..)?.first_chunk()?).into())
}

impl Format {
    /// `None` for a table.
    pub fn of(name: &str, bytes: &[u8]) -> Option<Self> {
        let start = decode(&bytes[..bytes.len().min(2048)]).trim_start().to_ascii_lowercase();
        let ending = name.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
        let fits_binary = promised_triangles(bytes).is_some_and(|triangles| 84 + 50 * triangles == bytes.len() as u64);
        match () {
            _ if bytes.starts_with(b"ply") => Some(Self::Ply),
            _ if fits_binary => Some(Self::BinaryStl),
            _ if start.starts_with("solid") && start.contains("vertex") => Some(Self::TextStl),
            _ if ending == "stl" => Some(Self::BinaryStl),
            _ if ending == "obj" || start.lines().any(|line| line.starts_with("v ")) => Some(Self::Obj),
            _ => None,
        }
    }

    pub fn read(self, bytes: &[u8]) -> Result<Mesh> {
        let mesh = match self {
            Self::BinaryStl => binary_stl(bytes),
            Self::TextStl => text_stl(&decode(bytes)),
            Self::Ply => ply(bytes),
            Self::Obj => obj(&decode(bytes)),
        }?;
        let missing = mesh.triangles.iter().flatten().find(|&&corner| corner as usize >= mesh.points.len());
        ensure!(missing.is_none(), "A face refers to a point that the file does not have. Export the scan again.");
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
    let (mut points, mut known, mut numbers) = (Vec::new(), HashMap::new(), Vec::new());
    for point in given {
        let point = point?;
        numbers.push(*known.entry(point.map(f64::to_bits)).or_insert_with(|| {
            points.push(point);
            points.len() as u32 - 1
        }));
        check_points(points.len())?;
    }
    Ok((points, numbers))
}

/// Joins the corners that STL writes out again for every triangle.
fn weld(corners: impl Iterator<Item = Result<[f64; 3]>>) -> Result<Mesh> {
    let (points, numbers) = distinct(corners)?;
    let (triangles, rest) = numbers.as_chunks();
    ensure!(rest.is_empty(), "The last triangle is cut short. Export the scan again.");
    Ok(Mesh { points, triangles: triangles.to_vec(), single_precision: false })
}

fn binary_stl(bytes: &[u8]) -> Result<Mesh> {
    let promised = promised_triangles(bytes).ok_or_else(|| error!("This file is too short to be an STL."))?;
    let records = bytes[84..].as_chunks::<50>().0;
    ensure!(
        promised <= records.len() as u64,
        "This STL promises {promised} triangles and holds {}. It is damaged or cut short.",
        records.len()
    );
    let corners = records[..promised as usize].iter().flat_map(|record| record[12..48].as_chunks::<12>().0);
    let point = |corner: &[u8; 12]| Ok(std::array::from_fn(|k| f32::from_le_bytes(corner.as_chunks().0[k]).into()));
    Ok(Mesh { single_precision: true, ..weld(corners.map(point))? })
}

fn three_numbers(line: usize, text: &str) -> Result<[f64; 3]> {
    let mut numbers = text.split_ascii_whitespace().map(|word| fast_float2::parse(word).ok());
    match [(); 3].map(|()| numbers.next().flatten()) {
        [Some(x), Some(y), Some(z)] => Ok([x, y, z]),
        _ => Err(error!("Line {line}: a point needs three numbers.")),
    }
}

fn text_stl(text: &str) -> Result<Mesh> {
    let is_keyword = |line: &str, word: &str| {
        line.trim_start().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
    };
    let mut after_the_points = text.lines().rev().take_while(|line| !is_keyword(line, "vertex"));
    ensure!(
        after_the_points.any(|line| is_keyword(line, "endsolid") || is_keyword(line, "end solid")),
        "This STL is cut short: it stops without its closing line, “endsolid”. Export or copy the scan again."
    );
    let corner = |(index, line): (usize, &str)| {
        is_keyword(line, "vertex").then(|| three_numbers(index + 1, &line.trim_start()["vertex".len()..]))
    };
    weld(text.lines().enumerate().filter_map(corner))
}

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
                mesh.triangles
                    .extend(fan(&corners
                        .ok_or_else(|| error!("Line {}: a face needs the numbers of its points.", index + 1))?));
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

fn ply(bytes: &[u8]) -> Result<Mesh> {
    let damaged = |cause| error!("This PLY file could not be read: {cause}");
    let (parser, mut reader) = (Parser::<Element>::new(), Reader::new(bytes));
    let mut header = parser.read_header(&mut reader).map_err(damaged)?;
    let mut mesh = Mesh::default();
    for (name, mut element) in std::mem::take(&mut header.elements) {
        ensure!(
            element.count <= bytes.len(),
            "This PLY promises {} {name} entries, more than it can hold. It is damaged or cut short.",
            element.count
        );
        if name == "vertex" {
            check_points(element.count)?;
            for axis in ["x", "y", "z"] {
                let property =
                    element.properties.get_mut(axis).ok_or_else(|| error!("The points of this PLY have no {axis}."))?;
                if property.data_type == PropertyType::Scalar(ScalarType::Float) {
                    match header.encoding {
                        // Text keeps every digit that it was written with, whatever type it declares.
                        ply_rs_bw::ply::Encoding::Ascii => {
                            property.data_type = PropertyType::Scalar(ScalarType::Double)
                        }
                        _ => mesh.single_precision = true,
                    }
                }
            }
        }
        // In batches, so that the parser's own list stays small.
        let mut left = element.count;
        while left > 0 {
            element.count = left.min(1 << 16);
            left -= element.count;
            for item in parser.read_payload_for_element(&mut reader, &element, &header).map_err(damaged)? {
                mesh.points.extend((name == "vertex").then_some(item.position));
                mesh.triangles.extend(fan(&item.corners));
            }
        }
    }
    Ok(mesh)
}
