//! Reduces long series to what a screen can show, keeping their extremes.

use crate::stats::Span;

const MOST_POINTS: usize = 3000;

/// Keeps the lowest and highest point of each short stretch, and the breaks.
pub fn line(points: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    if points.len() <= MOST_POINTS {
        return points;
    }
    let extremes = |stretch: &[[f64; 2]]| {
        let (mut lowest, mut highest, mut gap) = (0, 0, None);
        for (i, point) in stretch.iter().enumerate() {
            if point[1].is_nan() {
                gap = Some(i);
            }
            if point[1] < stretch[lowest][1] || stretch[lowest][1].is_nan() {
                lowest = i;
            }
            if point[1] > stretch[highest][1] || stretch[highest][1].is_nan() {
                highest = i;
            }
        }
        let mut kept: Vec<usize> = [lowest, highest].into_iter().chain(gap).collect();
        kept.sort_unstable();
        kept.into_iter().map(|i| stretch[i]).collect::<Vec<_>>()
    };
    points.chunks(points.len().div_ceil(MOST_POINTS / 2)).flat_map(extremes).collect()
}

/// Keeps one point in each cell of a grid, so that outliers survive.
pub fn scatter(mut points: Vec<[f64; 2]>) -> Vec<[f64; 2]> {
    const CELLS: usize = 64;
    if points.len() <= MOST_POINTS / 2 {
        return points;
    }
    let spans = [0, 1].map(|k| Span::of(points.iter().map(|point| point[k])));
    let mut taken = vec![false; CELLS * CELLS];
    points.retain(|point| {
        let [x, y] =
            [0, 1].map(|k| (((point[k] - spans[k].low) / spans[k].width() * CELLS as f64) as usize).min(CELLS - 1));
        !std::mem::replace(&mut taken[y * CELLS + x], true)
    });
    points
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_spike_survives_in_a_million_points() {
        let points: Vec<_> = (0..1_000_000).map(|i| [f64::from(i), if i == 123_457 { 9.0 } else { 0.0 }]).collect();
        for thinned in [super::line(points.clone()), super::scatter(points)] {
            assert!(thinned.len() <= super::MOST_POINTS);
            assert!(thinned.contains(&[123_457.0, 9.0]));
        }
    }
}
