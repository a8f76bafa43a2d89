//! Finds two layers in a levelled cloud from its heights alone, whatever the order of its points.
//!
//! Each small patch is fitted with two parallel curved sheets. Rock and noise fill the space between the sheets, and
//! a step puts the sheets side by side. Only two layers leave a clear gap, with neighbours on both sides of it.
//!
//! A gap that is no larger than the roughness within a patch is not clear. But where each pass is a grid, the places of
//! the points tell which pass each belongs to. Rock and noise know nothing of that, so a far smaller gap shows.

use super::facets::plan_distance;
use base::linalg::{dot, weighted_least_squares};
use base::stats::{Span, mean, order, pick, rms};

const PATCH_POINTS: usize = 32;
/// Bounds the work on a large scan.
const MOST_PATCHES: usize = 512;
/// The least gap, over the scatter about the sheets. Rock and noise give 3 to 4.
const CLEAR_GAP: f64 = 6.0;
/// The same for sheets that are told apart by their places. Rock and noise give about 0.3.
const GRID_GAP: f64 = 1.6;
/// The least [`mixing`] of two layers. Scattered passes give about 0.45, and two grids 1.
const WELL_MIXED: f64 = 0.4;

type Patch = Vec<[f64; 3]>;

/// Whether 3 % of the patches hold two layers with a clear gap of over `least_gap`, or 10 % hold two grids that are over
/// `least_grid_gap` apart. More are asked for there, since rounded heights alternate like two grids on some slopes.
pub fn has_two_layers(points: &[[f64; 3]], least_gap: f64, least_grid_gap: f64) -> bool {
    let patches = patches(&mut points.to_vec(), MOST_PATCHES);
    let has_clear_gap = |patch: &Patch| {
        Sheets::by_height(patch).is_some_and(|sheets| {
            sheets.gap > least_gap.max(CLEAR_GAP * sheets.scatter) && mixing(patch, &sheets.is_upper) > WELL_MIXED
        })
    };
    let has_two_grids = |patch: &Patch| {
        Sheets::fit(patch, passes(patch))
            .is_some_and(|sheets| sheets.gap.abs() > least_grid_gap.max(GRID_GAP * sheets.scatter))
    };
    let holds_for = |percent: usize, test: &dyn Fn(&Patch) -> bool| {
        let layered = patches.iter().filter(|patch| test(patch)).count();
        layered >= 4 && 100 * layered >= percent * patches.len()
    };
    holds_for(3, &has_clear_gap) || holds_for(10, &has_two_grids)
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

/// The pass that each point would belong to, if the patch were two grids laid over one another.
///
/// Starting from one point, the nearest of the rest is joined on again and again. It belongs to the other pass than
/// the point that it joins, unless the step between them is one of the grid's own.
fn passes(patch: &Patch) -> Vec<bool> {
    let mut is_second = vec![false; patch.len()];
    // Each point that is still to be joined, with the nearest that has been.
    let mut links: Vec<[usize; 2]> = (1..patch.len()).map(|point| [point, 0]).collect();
    let length = |[point, joined]: [usize; 2]| plan_distance(patch[point], patch[joined]);
    while let Some(shortest) = (0..links.len()).min_by(|&a, &b| length(links[a]).total_cmp(&length(links[b]))) {
        let [point, joined] = links.swap_remove(shortest);
        is_second[point] = is_second[joined] == is_grid_step(patch, patch[joined], patch[point]);
        for link in &mut links {
            if length([link[0], point]) < length(*link) {
                link[1] = point;
            }
        }
    }
    is_second
}

/// Whether a step is far longer than that to the nearest neighbour, and leads to a further point if it is taken again, on or back.
fn is_grid_step(patch: &Patch, from: [f64; 3], to: [f64; 3]) -> bool {
    let distances = |place: [f64; 3]| patch.iter().map(move |&point| plan_distance(point, place));
    let nearest = Span::of(distances(to).filter(|distance| *distance > 0.0)).low;
    let goes_on = |a: [f64; 3], b: [f64; 3]| {
        let beyond = [0, 1, 2].map(|axis| 2.0 * b[axis] - a[axis]);
        distances(beyond).any(|distance| distance < 0.3 * nearest)
    };
    plan_distance(from, to) > 1.7 * nearest && (goes_on(from, to) || goes_on(to, from))
}

/// Two parallel quadratic surfaces through a patch, with each point on one of them.
struct Sheets {
    is_upper: Vec<bool>,
    /// The coefficients of the surface midway between them.
    midway: Vec<f64>,
    gap: f64,
    /// The root mean square distance of the points from their sheets.
    scatter: f64,
}

/// The terms of a quadratic surface at a point.
fn quadratic(&[x, y, _]: &[f64; 3]) -> Vec<f64> {
    vec![1.0, x, y, x * x, x * y, y * y]
}

/// The coefficients of some terms that fit the heights of a patch best.
fn fit_heights(patch: &Patch, design: &[Vec<f64>]) -> Option<Vec<f64>> {
    let heights: Vec<f64> = patch.iter().map(|point| point[2]).collect();
    weighted_least_squares(design, &heights, &[1.0; PATCH_POINTS])
}

impl Sheets {
    /// With each point on the sheet that it is given.
    fn fit(patch: &Patch, is_upper: Vec<bool>) -> Option<Self> {
        let with_side = |(point, &is_upper)| [quadratic(point), vec![f64::from(is_upper) - 0.5]].concat();
        let design: Vec<Vec<f64>> = patch.iter().zip(&is_upper).map(with_side).collect();
        let mut midway = fit_heights(patch, &design)?;
        let misfits: Vec<f64> = design.iter().zip(patch).map(|(terms, point)| point[2] - dot(terms, &midway)).collect();
        let gap = midway.pop()?;
        Some(Self { is_upper, midway, gap, scatter: rms(&misfits) })
    }

    /// Starts from one surface, then sorts the points to its two sides and fits again, three times.
    fn by_height(patch: &Patch) -> Option<Self> {
        let about = |midway: &[f64]| {
            Self::fit(patch, patch.iter().map(|point| point[2] > dot(&quadratic(point), midway)).collect())
        };
        let single = fit_heights(patch, &patch.iter().map(quadratic).collect::<Vec<_>>())?;
        (0..2).try_fold(about(&single)?, |sheets, _| about(&sheets.midway))
    }
}
