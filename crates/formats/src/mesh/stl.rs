//! STL, as text or binary. It is read here because the crates for it round to f32, which ruins map coordinates.

use super::parts::{distinct, three_numbers};
use base::{Mesh, Result, ensure, error};

/// The count that ends the header of a binary STL.
fn promised_triangles(bytes: &[u8]) -> Option<u64> {
    Some(u32::from_le_bytes(*bytes.get(80..)?.first_chunk()?).into())
}

/// Whether the file is as long as a binary STL with its count of triangles would be.
pub fn fits_binary(bytes: &[u8]) -> bool {
    promised_triangles(bytes).is_some_and(|triangles| 84 + 50 * triangles == bytes.len() as u64)
}

/// Joins the corners that STL writes out again for every triangle.
fn weld(corners: impl Iterator<Item = Result<[f64; 3]>>) -> Result<Mesh> {
    let (points, numbers) = distinct(corners)?;
    let (triangles, rest) = numbers.as_chunks();
    ensure!(rest.is_empty(), Unreadable, "The last triangle is cut short. Export the scan again.");
    Ok(Mesh { points, triangles: triangles.to_vec(), single_precision: false })
}

/// The triangles of a binary STL.
pub fn read_binary(bytes: &[u8]) -> Result<Mesh> {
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

/// The triangles of an STL in text.
pub fn read_text(text: &str) -> Result<Mesh> {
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
