//! Finds two layers in a levelled cloud from its heights alone, whatever the order of its points.
//!
//! Each small patch is fitted with two parallel curved sheets. Rock and noise fill the space between the sheets, and
//! a step puts the sheets side by side. Only two layers leave a clear gap, with neighbours on both sides of it.

use super::facets::plan_distance;
use base::linalg::{dot, weighted_least_squares};
use base::stats::{Span, mean, order, pick, rms};

const PATCH_POINTS: usize = 32;
/// Bounds the work on a large scan.
const MOST_PATCHES: usize = 512;
/// The least gap, over the scatter about the sheets. Rock and noise give 3 to 4.
const CLEAR_GAP: f64 = 6.0;
/// The least [`mixing`] of two layers. Scattered passes give about 0.45, and two grids 1.
const WELL_MIXED: f64 = 0.4;

type Patch = Vec<[f64; 3]>;

/// Whether 3 % of the patches, and four at least, hold two layers that are more than `least_gap` apart.
pub fn has_two_layers(points: &[[f64; 3]], least_gap: f64) -> bool {
    let patches = patches(&mut points.to_vec(), MOST_PATCHES);
    let is_layered = |patch: &&Patch| {
        Sheets::fit(patch).is_some_and(|sheets| {
            sheets.gap > least_gap.max(CLEAR_GAP * sheets.scatter) && mixing(patch, &sheets.is_upper) > WELL_MIXED
        })
    };
    let layered = patches.iter().filter(is_layered).count();
    layered >= 4 && 100 * layered >= 3 * patches.len()
}

/// Up to `most` patches spread evenly among the points, by halving them again and again across their longer side.
fn patches(points: &mut [[f64; 3]], most: usize) -> Vec<Patch> {
    if points.len() < 2 * PATCH_POINTS {
        return central_patch(points).into_iter().collect();
    }
    let [width, depth] = [0, 1].map(|axis| Span::of(points.iter().map(|point| point[axis])).width());
    let axis = usize::from(depth > width);
    let middle = points.len() / 2;
    points.select_nth_unstable_by(middle, |a, b| a[axis].total_cmp(&b[axis]));
    let (first, second) = points.split_at_mut(middle);
    let mut found = patches(first, most / 2);
    if most > 1 {
        found.extend(patches(second, most / 2));
    }
    found
}

/// The points nearest to the centroid, measured from it. `None` if there are too few.
fn central_patch(points: &[[f64; 3]]) -> Option<Patch> {
    let centre = [0, 1, 2].map(|axis| mean(&points.iter().map(|point| point[axis]).collect::<Vec<_>>()));
    let distances: Vec<f64> = points.iter().map(|&point| plan_distance(point, centre)).collect();
    let nearest = pick(points, order(&distances).get(..PATCH_POINTS)?);
    Some(nearest.iter().map(|point| [0, 1, 2].map(|axis| point[axis] - centre[axis])).collect())
}

/// The share of the points that are clearly nearer to a point of the other sheet than to any of their own. Ridges and
/// rounded heights on one grid give none, since all neighbours are equally near there.
fn mixing(patch: &Patch, is_upper: &[bool]) -> f64 {
    let nearest = |own: usize, sheet: bool| {
        let others = (0..patch.len()).filter(|&other| other != own && is_upper[other] == sheet);
        Span::of(others.map(|other| plan_distance(patch[own], patch[other]))).low
    };
    let is_mixed = |&own: &usize| nearest(own, !is_upper[own]) < 0.9 * nearest(own, is_upper[own]);
    (0..patch.len()).filter(is_mixed).count() as f64 / patch.len() as f64
}

/// Two parallel quadratic surfaces through a patch, with each point on the nearer one.
struct Sheets {
    is_upper: Vec<bool>,
    gap: f64,
    /// The root mean square distance of the points from their sheets.
    scatter: f64,
}

impl Sheets {
    /// Starts from one surface, then sorts the points to its two sides and fits again, three times.
    fn fit(patch: &Patch) -> Option<Self> {
        let heights: Vec<f64> = patch.iter().map(|point| point[2]).collect();
        let solve = |design: &[Vec<f64>]| weighted_least_squares(design, &heights, &[1.0; PATCH_POINTS]);
        let quadratic: Vec<Vec<f64>> = patch.iter().map(|&[x, y, _]| vec![1.0, x, y, x * x, x * y, y * y]).collect();
        let mut midway = solve(&quadratic)?;
        let mut sheets = None;
        for _ in 0..3 {
            let is_upper: Vec<bool> =
                quadratic.iter().zip(&heights).map(|(terms, z)| *z > dot(terms, &midway)).collect();
            let with_side = |(terms, &is_upper): (&Vec<f64>, &bool)| [terms, &[f64::from(is_upper) - 0.5][..]].concat();
            let design: Vec<Vec<f64>> = quadratic.iter().zip(&is_upper).map(with_side).collect();
            midway = solve(&design)?;
            let misfits: Vec<f64> = design.iter().zip(&heights).map(|(terms, z)| z - dot(terms, &midway)).collect();
            let gap = midway.pop()?;
            sheets = Some(Self { is_upper, gap, scatter: rms(&misfits) });
        }
        sheets
    }
}
