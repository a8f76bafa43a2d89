//! Reduces long series to what a screen can show, keeping their extremes.

use super::axis::{X, Y};
use base::stats::Span;

/// No line is drawn through more points than this.
pub const MOST_DRAWN: usize = 3000;
/// A trace keeps this many points, for the views that are zoomed in on it.
pub const MOST_TRACED: usize = 50_000;

/// Keeps the lowest and highest point of each short stretch, and the breaks.
pub fn line(points: Vec<[f64; 2]>, most: usize) -> Vec<[f64; 2]> {
    if points.len() <= most {
        return points;
    }
    points.chunks(points.len().div_ceil(most / 2)).flat_map(extremes).collect()
}

/// The lowest point, the highest and the last break of a stretch, in their order.
fn extremes(stretch: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let mut lowest = 0;
    let mut highest = 0;
    let mut gap = None;
    for (i, &[_, y]) in stretch.iter().enumerate() {
        if y.is_nan() {
            gap = Some(i);
        }
        if y < stretch[lowest][Y] || stretch[lowest][Y].is_nan() {
            lowest = i;
        }
        if y > stretch[highest][Y] || stretch[highest][Y].is_nan() {
            highest = i;
        }
    }
    let mut kept: Vec<usize> = [lowest, highest].into_iter().chain(gap).collect();
    kept.sort_unstable();
    kept.into_iter().map(|i| stretch[i]).collect()
}

/// The places of the points to keep: one in each cell of a grid, so that outliers survive.
pub fn scatter(points: &[[f64; 2]]) -> Vec<usize> {
    const CELLS: usize = 64;
    let mut kept: Vec<usize> = (0..points.len()).collect();
    if points.len() <= MOST_DRAWN / 2 {
        return kept;
    }
    let [x_span, y_span] = [X, Y].map(|axis| Span::of(points.iter().map(|point| point[axis])));
    let cell = |value: f64, span: Span| (((value - span.low) / span.width() * CELLS as f64) as usize).min(CELLS - 1);
    let mut taken = vec![false; CELLS * CELLS];
    kept.retain(|&place| {
        let [x, y] = points[place];
        let index = cell(y, y_span) * CELLS + cell(x, x_span);
        let is_first = !taken[index];
        taken[index] = true;
        is_first
    });
    kept
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_spike_survives_in_a_million_points() {
        let points: Vec<_> = (0..1_000_000).map(|i| [f64::from(i), if i == 123_457 { 9.0 } else { 0.0 }]).collect();
        let scattered = base::stats::pick(&points, &super::scatter(&points));
        for thinned in [super::line(points, super::MOST_DRAWN), scattered] {
            assert!(thinned.len() <= super::MOST_DRAWN);
            assert!(thinned.contains(&[123_457.0, 9.0]));
        }
    }
}
