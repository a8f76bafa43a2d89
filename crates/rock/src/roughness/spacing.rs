//! How far apart a profile's points are. The spacing may change along a profile, so a step is judged by its neighbours.

use base::stats::{Span, mean, median, weighted_quantile};

/// Spacing within this share of an interval counts as that interval.
pub const SPACING_TOLERANCE: f64 = 0.1;
/// The share of a profile's length, or of a scan's area, that is enough to show how the rest scales to a finer interval.
pub const FINE_SHARE: f64 = 0.2;
/// How many steps on each side of one show the spacing there.
const NEIGHBOURS: usize = 8;

/// Whether points this far apart can say anything at an interval.
pub fn resolves(spacing_mm: f64, interval_mm: f64) -> bool {
    spacing_mm <= interval_mm * (1.0 + SPACING_TOLERANCE)
}

/// The spacing that chooses the JRC equation, from the usual one and that of the finest [`FINE_SHARE`].
///
/// The equations for 0.5 and 1 mm can differ by 1 on the same rock. So the first is kept while that share is fine
/// enough for it, and the rest is fine enough for the second.
pub fn for_equation(usual_mm: f64, finest_mm: f64) -> f64 {
    let suits_only_1_mm = resolves(usual_mm, 1.0) && !resolves(usual_mm, 0.5);
    if suits_only_1_mm && resolves(finest_mm, 0.5) { 0.5 } else { usual_mm }
}

/// The differences in x from each point to the next.
pub fn steps(points: &[[f64; 2]]) -> Vec<f64> {
    points.windows(2).map(|pair| pair[1][0] - pair[0][0]).collect()
}

/// The steps just before one, and those just after it.
fn sides(steps: &[f64], index: usize) -> impl Iterator<Item = &[f64]> + Clone {
    let before = &steps[index.saturating_sub(NEIGHBOURS)..index];
    let after = &steps[index + 1..steps.len().min(index + 1 + NEIGHBOURS)];
    [before, after].into_iter().filter(|side| !side.is_empty())
}

/// The usual step on the finer side of one step, and on its coarser side.
pub fn about(steps: &[f64], index: usize) -> Span {
    Span::of(sides(steps, index).map(median))
}

fn share_near_their_median(steps: &[f64], tolerance: f64) -> f64 {
    let usual = median(steps);
    steps.iter().filter(|dx| (*dx / usual - 1.0).abs() < tolerance).count() as f64 / steps.len() as f64
}

/// Whether a step is far longer than those on both sides of it. One no longer than the headline equation's interval
/// is never a gap, since its slope is as good as any that the equation uses.
pub fn is_gap(steps: &[f64], index: usize) -> bool {
    if resolves(steps[index], 0.5) {
        return false;
    }
    let ratio = steps[index] / about(steps, index).high;
    let is_steady = || sides(steps, index).all(|side| share_near_their_median(side, 0.25) >= 0.75);
    ratio > 6.0 || (ratio > 1.75 && is_steady())
}

/// Whether the steps are of one length, but for the little that levelling moves points, most on steep slopes.
pub fn is_even(steps: &[f64]) -> bool {
    let Span { low, high } = Span::of(steps.iter().copied());
    high < 2.0 * low && share_near_their_median(steps, 0.12) >= 0.9
}

/// The spacing that a share of the length is at least as fine as.
pub fn over_share_of_length(steps: &[f64], share: f64) -> f64 {
    let lengths: Vec<f64> = steps.chunks(NEIGHBOURS).map(|stretch| stretch.iter().sum()).collect();
    let spacings: Vec<f64> = steps.chunks(NEIGHBOURS).map(mean).collect();
    weighted_quantile(&spacings, &lengths, share)
}
