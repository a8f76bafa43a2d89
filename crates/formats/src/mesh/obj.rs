//! Wavefront OBJ. It is read here because the crates for it round to f32, which ruins map coordinates.

use super::check_points;
use super::parts::{fan, three_numbers};
use base::{Mesh, Result, error};

/// The points and faces.
pub fn read(text: &str) -> Result<Mesh> {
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
