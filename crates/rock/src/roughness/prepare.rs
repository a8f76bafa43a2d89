//! From points as measured to points that run level and left to right.

use super::remark::{Remark, RemarkKind};
use super::spacing::{self, steps};
use base::stats::{Span, median};
use base::text::{count, list, significant};
use base::{Result, ensure};

/// Turns the points about their centroid until their least-squares line is level, and returns the angle in degrees.
///
/// Turning again and again by the fitted slope converges on the principal axis, which this finds in one step.
/// Subtracting the line instead would stretch every slope.
pub fn level(points: &mut [[f64; 2]]) -> f64 {
    level_weighted(points, &vec![1.0; points.len()])
}

/// The same for points that stand for unequal lengths.
pub fn level_weighted(points: &mut [[f64; 2]], weights: &[f64]) -> f64 {
    let [cx, cy] = centroid(points, weights);
    let mut xx = 0.0;
    let mut xy = 0.0;
    let mut yy = 0.0;
    for (point, weight) in points.iter().zip(weights) {
        let x = point[0] - cx;
        let y = point[1] - cy;
        xx += weight * x * x;
        xy += weight * x * y;
        yy += weight * y * y;
    }
    let tilt = 0.5 * f64::atan2(2.0 * xy, xx - yy);
    let (sin, cos) = tilt.sin_cos();
    for point in points.iter_mut() {
        let x = point[0] - cx;
        let y = point[1] - cy;
        *point = [x * cos + y * sin, y * cos - x * sin];
    }
    start_at_zero(points, weights);
    tilt.to_degrees()
}

fn centroid(points: &[[f64; 2]], weights: &[f64]) -> [f64; 2] {
    let total: f64 = weights.iter().sum();
    [0, 1].map(|axis| points.iter().zip(weights).map(|(point, weight)| point[axis] * weight).sum::<f64>() / total)
}

/// Moves the points so that x starts at zero and the mean height is zero.
pub fn start_at_zero(points: &mut [[f64; 2]], weights: &[f64]) {
    let origin = [Span::of(points.iter().map(|point| point[0])).low, centroid(points, weights)[1]];
    points.iter_mut().for_each(|point| *point = [point[0] - origin[0], point[1] - origin[1]]);
}

/// Puts levelled points in order along x, and says what it had to do.
pub fn order(points: &mut Vec<[f64; 2]>, remarks: &mut Vec<Remark>) -> Result<()> {
    let dx = steps(points);
    let advance = dx.iter().sum::<f64>();
    let travel = dx.iter().map(|dx| dx.abs()).sum::<f64>();
    if advance < -0.5 * travel {
        points.reverse();
        remarks.push(RemarkKind::Reversed.saying("x was falling, so the points were reversed"));
    }
    if !points.is_sorted_by(|a, b| a[0] <= b[0]) {
        let mut sorted = points.clone();
        sorted.sort_by(|a, b| a[0].total_cmp(&b[0]));
        let gaps = steps(&sorted);
        let is_clear = |(index, gap): (usize, &f64)| *gap > 0.5 * spacing::about(&gaps, index).low;
        let path =
            |points: &[[f64; 2]]| points.windows(2).map(|p| (p[1][0] - p[0][0]).hypot(p[1][1] - p[0][1])).sum::<f64>();
        // An overhang sorts into a zigzag, longer than its path. Misplaced rows sort into a shorter one.
        let misplaced = gaps.iter().enumerate().all(is_clear) && path(&sorted) < path(points);
        let leaps = dx.iter().filter(|dx| dx.abs() > 0.5 * sorted[sorted.len() - 1][0]).count();
        ensure!(
            misplaced || leaps == 0 || leaps * 10 > dx.len() || path(&sorted) < 1.2 * sorted[sorted.len() - 1][0],
            Invalid,
            "x runs along the profile more than once. If these are several profiles, add a column that names them."
        );
        if misplaced || (advance.abs() < 0.5 * travel && path(&sorted) < path(points)) {
            *points = sorted;
            remarks
                .push(RemarkKind::Sorted.saying("the rows were out of order, so they were sorted along the profile"));
        }
    }
    drop_backward(points, remarks)
}

/// Leaves out repeated x and small overhangs, whose slopes would be infinite.
fn drop_backward(points: &mut Vec<[f64; 2]>, remarks: &mut Vec<Remark>) -> Result<()> {
    let length = Span::of(points.iter().map(|point| point[0])).width();
    let sizes: Vec<f64> = steps(points).into_iter().map(f64::abs).collect();
    let forward: Vec<f64> = sizes.iter().copied().filter(|dx| *dx > 1e-3 * length / points.len() as f64).collect();
    ensure!(!forward.is_empty(), Invalid, "x does not change, so this is not a profile.");
    let usual = median(&forward);
    // Where the spacing is finer than usual, so is the step that counts as none.
    let stands_still = |advance: f64, step: usize| {
        advance < 0.1 * usual && advance < (0.1 * spacing::about(&sizes, step).low).max(1e-3 * usual)
    };
    let mut kept: Vec<[f64; 2]> = Vec::with_capacity(points.len());
    let mut places = Vec::new();
    for (index, &point) in points.iter().enumerate() {
        match kept.last() {
            Some(&[reached, height]) if stands_still(point[0] - reached, index - 1) => {
                let depth = reached - point[0];
                ensure!(
                    depth <= (2.0 * usual).max(0.01 * length),
                    Invalid,
                    "The profile doubles back by more than {} mm at {} mm from its start. Trace it again without the overhang.",
                    significant(depth, 2),
                    significant(reached, 4)
                );
                // A row given twice changes nothing.
                if point != [reached, height] {
                    places.push(significant(reached, 4));
                }
            }
            _ => kept.push(point),
        }
    }
    remarks.extend(remark_on_dropped(places, kept.len(), points.len())?);
    *points = kept;
    Ok(())
}

/// What to say of the points that were left out at these `places`. An error if they are over a fifth of those given.
fn remark_on_dropped(mut places: Vec<String>, kept: usize, given: usize) -> Result<Option<Remark>> {
    let dropped = places.len();
    places.dedup();
    ensure!(
        dropped * 5 <= given,
        Invalid,
        "x repeats or runs backward at {}, first at {} mm. Check that x has enough digits, and that each profile has its own name or column.",
        count(dropped, "point"),
        places[0]
    );
    if dropped > 0 {
        return Ok(Some(RemarkKind::Overhang.saying(format!(
            "{} with a repeated x or under an overhang left out, at {} mm",
            count(dropped, "point"),
            list(&places, 4)
        ))));
    }
    Ok((kept < given).then(|| RemarkKind::Repeated.saying("rows that were given twice were used once")))
}
