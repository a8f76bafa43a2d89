//! Stanford PLY, as text or binary.
//!
//! It is read here because the crates for it refuse what CloudCompare writes: any name for a field, and `nan` in one.

mod header;

use super::check_points;
use super::parts::{fan, number};
use crate::delimited::decode;
use base::{Mesh, Result, ensure, error};
use header::{Element, Encoding, Header, Purpose, Type};
use std::str::SplitAsciiWhitespace;

/// The points, and the faces if there are any.
pub fn read(bytes: &[u8]) -> Result<Mesh> {
    let (header, body) = Header::read(bytes)?;
    for element in &header.elements {
        ensure!(
            element.count <= body.len() as u64,
            Unreadable,
            "This PLY promises {} {} entries, more than it can hold. It is damaged or cut short.",
            element.count,
            element.name
        );
    }
    let vertices = header.elements.iter().find(|element| element.name == "vertex");
    let vertices = vertices.ok_or_else(|| error!(Unreadable, "This PLY has no points. Export the scan again."))?;
    check_points(vertices.count as usize)?;
    let coordinate_types = coordinate_types(vertices)?;
    if header.encoding == Encoding::Text {
        // Text keeps every digit that it was written with, whatever type it declares.
        let text = decode(body);
        let lines = text.split(['\r', '\n']).filter(|line| !line.trim_ascii().is_empty());
        return read_elements(&header, Text { lines, words: "".split_ascii_whitespace() });
    }
    let mesh = read_elements(&header, Binary { bytes: body, encoding: header.encoding })?;
    Ok(Mesh { single_precision: coordinate_types.contains(&Type::Float), ..mesh })
}

/// The types of x, y and z. Fails where the points lack one of them.
fn coordinate_types(vertices: &Element) -> Result<Vec<Type>> {
    let type_of = |(axis, name)| {
        let property = vertices.properties.iter().find(|property| property.purpose == Purpose::Coordinate(axis));
        let missing = || error!(Unreadable, "The points of this PLY have no {name}. Export the scan with x, y and z.");
        property.map(|property| property.value_type).ok_or_else(missing)
    };
    ["x", "y", "z"].into_iter().enumerate().map(type_of).collect()
}

/// Reads every entry that the header promises.
fn read_elements(header: &Header, mut values: impl Values) -> Result<Mesh> {
    let mut mesh = Mesh::default();
    let mut corners = Vec::new();
    for element in header.elements.iter().filter(|element| !element.properties.is_empty()) {
        for entry in 1..=element.count {
            corners.clear();
            let point = read_entry(element, &mut values, &mut corners).ok_or_else(|| {
                error!(
                    Unreadable,
                    "This PLY is damaged or cut short at {} {entry} of {}. Export or copy the scan again.",
                    element.name,
                    element.count
                )
            })?;
            match element.name.as_str() {
                "vertex" => mesh.points.push(point),
                "face" => mesh.triangles.extend(fan(&corners)),
                _ => {}
            }
        }
        check_points(mesh.points.len())?;
    }
    Ok(mesh)
}

/// Returns an entry's coordinates, and adds its corners if it is a face. `None` where a value is faulty or absent.
fn read_entry(element: &Element, values: &mut impl Values, corners: &mut Vec<u32>) -> Option<[f64; 3]> {
    let whole = |value: f64| (value >= 0.0 && value.fract() == 0.0).then_some(value as u32);
    let mut point = [f64::NAN; 3];
    values.start_entry()?;
    for property in &element.properties {
        let count = match property.count_type {
            Some(count_type) => whole(values.number(count_type)?)?,
            None => 1,
        };
        for _ in 0..count {
            match property.purpose {
                Purpose::Coordinate(axis) => point[axis] = values.number(property.value_type)?,
                Purpose::Corners => corners.push(whole(values.number(property.value_type)?)?),
                Purpose::Unused => values.skip(property.value_type)?,
            }
        }
    }
    Some(point)
}

/// The values after the header, one at a time. Each step gives `None` where they run out.
trait Values {
    /// Moves to the start of the next entry.
    fn start_entry(&mut self) -> Option<()>;
    /// The next value.
    fn number(&mut self, of_type: Type) -> Option<f64>;
    /// Passes over the next value, whatever it holds.
    fn skip(&mut self, of_type: Type) -> Option<()>;
}

/// Values as words, with a line for each entry.
struct Text<'a, Lines> {
    lines: Lines,
    words: SplitAsciiWhitespace<'a>,
}

impl<'a, Lines: Iterator<Item = &'a str>> Values for Text<'a, Lines> {
    fn start_entry(&mut self) -> Option<()> {
        self.words = self.lines.next()?.split_ascii_whitespace();
        Some(())
    }

    fn number(&mut self, _: Type) -> Option<f64> {
        number(self.words.next()?)
    }

    fn skip(&mut self, _: Type) -> Option<()> {
        self.words.next().map(drop)
    }
}

/// Values as bytes, with nothing between them.
struct Binary<'a> {
    bytes: &'a [u8],
    encoding: Encoding,
}

impl Values for Binary<'_> {
    fn start_entry(&mut self) -> Option<()> {
        Some(())
    }

    fn number(&mut self, of_type: Type) -> Option<f64> {
        let bytes = self.bytes.split_off(..of_type.size())?;
        let append = |bits: u64, byte: &u8| bits << 8 | u64::from(*byte);
        let bits = match self.encoding {
            Encoding::BigEndian => bytes.iter().fold(0, append),
            _ => bytes.iter().rfold(0, append),
        };
        Some(match of_type {
            Type::Float => f32::from_bits(bits as u32).into(),
            Type::Double => f64::from_bits(bits),
            Type::Unsigned(_) => bits as f64,
            Type::Signed(size) => {
                // Shifting up and back down carries the sign into the spare bits.
                let spare = 64 - 8 * size;
                ((bits << spare) as i64 >> spare) as f64
            }
        })
    }

    fn skip(&mut self, of_type: Type) -> Option<()> {
        self.bytes.split_off(..of_type.size()).map(drop)
    }
}
