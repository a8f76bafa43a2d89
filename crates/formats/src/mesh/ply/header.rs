//! The header of a PLY file, which lists its elements and their properties.

use crate::delimited::decode;
use base::{Result, error};
use memchr::memmem;

/// How the values after the header are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Text,
    LittleEndian,
    BigEndian,
}

/// The type of a number. Whole numbers have their size in bytes.
#[derive(Clone, Copy, PartialEq)]
pub enum Type {
    Signed(usize),
    Unsigned(usize),
    Float,
    Double,
}

impl Type {
    /// The type with an old name, such as `uchar`, or a new one, such as `uint8`.
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "char" | "int8" => Self::Signed(1),
            "short" | "int16" => Self::Signed(2),
            "int" | "int32" => Self::Signed(4),
            "int64" => Self::Signed(8),
            "uchar" | "uint8" => Self::Unsigned(1),
            "ushort" | "uint16" => Self::Unsigned(2),
            "uint" | "uint32" => Self::Unsigned(4),
            "uint64" => Self::Unsigned(8),
            "float" | "float32" => Self::Float,
            "double" | "float64" => Self::Double,
            _ => return None,
        })
    }

    /// Its bytes in a binary file.
    pub fn size(self) -> usize {
        match self {
            Self::Signed(size) | Self::Unsigned(size) => size,
            Self::Float => 4,
            Self::Double => 8,
        }
    }
}

/// What a property is used for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// A point's x, y or z, as 0, 1 or 2.
    Coordinate(usize),
    /// The points of a face.
    Corners,
    Unused,
}

/// One value, or one list of values, in each entry of an element.
pub struct Property {
    pub purpose: Purpose,
    pub value_type: Type,
    /// The type of the count that starts a list. `None` for a single value.
    pub count_type: Option<Type>,
}

/// A kind of entry, such as `vertex` or `face`.
pub struct Element {
    pub name: String,
    pub count: u64,
    pub properties: Vec<Property>,
}

/// What a header declares.
pub struct Header {
    pub encoding: Encoding,
    /// In the order in which their entries follow.
    pub elements: Vec<Element>,
}

impl Header {
    /// The header, and the bytes after it.
    pub fn read(bytes: &[u8]) -> Result<(Self, &[u8])> {
        let (text, body) = split(bytes).ok_or_else(|| {
            error!(Unreadable, "This PLY is cut short: its header has no “end_header”. Export or copy the scan again.")
        })?;
        let mut header = Self { encoding: Encoding::Text, elements: Vec::new() };
        for line in decode(text).split(['\r', '\n']) {
            header.declare(&line.to_ascii_lowercase()).ok_or_else(|| {
                error!(
                    Unreadable,
                    "This PLY's header has a line that cannot be read: “{line:.80}”. Export the scan again."
                )
            })?;
        }
        Ok((header, body))
    }

    /// Adds what a line declares, and passes over comments. `None` for a faulty declaration.
    fn declare(&mut self, line: &str) -> Option<()> {
        let words: Vec<&str> = line.split_ascii_whitespace().collect();
        match words[..] {
            ["format", "ascii", ..] => self.encoding = Encoding::Text,
            ["format", "binary_little_endian", ..] => self.encoding = Encoding::LittleEndian,
            ["format", "binary_big_endian", ..] => self.encoding = Encoding::BigEndian,
            ["element", name, count] => {
                self.elements.push(Element { name: name.into(), count: count.parse().ok()?, properties: Vec::new() });
            }
            ["property", "list", count_type, value_type, ref name @ ..] => {
                let purpose = if matches!(name, ["vertex_indices" | "vertex_index"]) {
                    Purpose::Corners
                } else {
                    Purpose::Unused
                };
                self.add_property(purpose, value_type, Some(Type::named(count_type)?))?;
            }
            // A name may hold any characters, and even spaces.
            ["property", value_type, ref name @ ..] => {
                let axis = ["x", "y", "z"].iter().position(|axis| name == [*axis]);
                self.add_property(axis.map_or(Purpose::Unused, Purpose::Coordinate), value_type, None)?;
            }
            ["format" | "element" | "property", ..] => return None,
            _ => {}
        }
        Some(())
    }

    /// Adds a property to the latest element.
    fn add_property(&mut self, purpose: Purpose, value_type: &str, count_type: Option<Type>) -> Option<()> {
        let property = Property { purpose, value_type: Type::named(value_type)?, count_type };
        self.elements.last_mut()?.properties.push(property);
        Some(())
    }
}

/// The bytes before the line `end_header`, and those after it.
fn split(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    const END: &[u8] = b"end_header";
    let is_break = |byte: &u8| matches!(byte, b'\r' | b'\n');
    let starts_line = |at: &usize| bytes[..*at].iter().rfind(|byte| **byte != b' ').is_some_and(is_break);
    let (header, rest) = bytes.split_at(memmem::find_iter(bytes, END).find(starts_line)?);
    let line_end = rest.iter().position(is_break).unwrap_or(rest.len());
    // Where lines end with CR alone, a byte that looks like LF is the first of the binary values.
    let has_two_breaks = rest[line_end..].starts_with(b"\r\n") && !header.ends_with(b"\r");
    let body = rest.get(line_end + 1 + usize::from(has_two_breaks)..).unwrap_or_default();
    Some((header, body))
}
