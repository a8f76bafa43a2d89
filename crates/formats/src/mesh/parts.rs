//! Numbers, points and polygons, as the readers of several formats need them.

use super::check_points;
use base::{Result, error};
use std::collections::HashMap;

/// A number with either decimal mark. No number as C libraries spell it, such as `-nan(ind)` or `1.#QNAN`, is NaN.
pub fn number(word: &str) -> Option<f64> {
    let with_comma = || fast_float2::parse(word.replace(',', ".")).ok();
    let no_number = || (word.contains("nan(") || word.contains("1.#")).then_some(f64::NAN);
    fast_float2::parse(word).ok().or_else(with_comma).or_else(no_number)
}

/// The point that a line of text starts with.
pub fn three_numbers(line: usize, text: &str) -> Result<[f64; 3]> {
    let mut numbers = text.split_ascii_whitespace().map(number);
    match [(); 3].map(|()| numbers.next().flatten()) {
        [Some(x), Some(y), Some(z)] => Ok([x, y, z]),
        _ => Err(error!(Unreadable, "Line {line}: a point needs three numbers.")),
    }
}

/// A polygon as triangles that share its first corner.
pub fn fan(corners: &[u32]) -> impl Iterator<Item = [u32; 3]> {
    (2..corners.len()).map(|i| [corners[0], corners[i - 1], corners[i]])
}

/// Each point once, and the number that each of the given ones has among those.
pub fn distinct(given: impl Iterator<Item = Result<[f64; 3]>>) -> Result<(Vec<[f64; 3]>, Vec<u32>)> {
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
