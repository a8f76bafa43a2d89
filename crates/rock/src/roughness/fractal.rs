//! Fractal dimension of a profile by compass, box counting and variogram.

use super::profile::Profile;
use super::statistics::mean_along;
use base::stats::{Line, Span, interpolate};

/// The points of a log-log plot, and the dimension that their slope gives.
#[derive(Clone, Debug)]
pub struct Fractal {
    /// Each scale in mm and the measure at it, before logarithms are taken.
    pub points: Vec<[f64; 2]>,
    /// Fitted to the base-10 logarithms.
    pub line: Line,
    /// 1 for a smooth line, and nearer 2 the rougher it is.
    pub dimension: f64,
}

impl Fractal {
    /// `None` with fewer than three scales.
    fn fit(points: Vec<[f64; 2]>, dimension: fn(f64) -> f64) -> Option<Self> {
        let [x, y] = [0, 1].map(|k| points.iter().map(|point| point[k].log10()).collect::<Vec<_>>());
        let line = Line::fit(&x, &y);
        (points.len() >= 3 && line.slope.is_finite()).then(|| Self { points, line, dimension: dimension(line.slope) })
    }
}

/// The spans that the relation of Lee et al. holds for.
const COMPASS_SPANS_MM: [f64; 5] = [2.0, 4.0, 6.0, 8.0, 10.0];

/// A measure summed over the runs. Each is taken from both of its ends, so that its direction does not matter.
fn over_runs(profile: &Profile, measure: impl Fn(&[[f64; 2]]) -> f64) -> f64 {
    let mirrored = |run: &[[f64; 2]]| run.iter().rev().map(|&[x, y]| [-x, y]).collect::<Vec<_>>();
    profile.runs().map(|run| measure(run).midpoint(measure(&mirrored(run)))).sum()
}

/// The length of a run as walked with a compass, with the last part-step.
fn walk(run: &[[f64; 2]], span: f64) -> f64 {
    let mut at = run[0];
    let mut from = run[0];
    let mut next = 1;
    let mut walked = 0.0;
    let distance = |a: [f64; 2], b: [f64; 2]| ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2)).sqrt();
    while let Some(&to) = run.get(next) {
        if distance(at, to) < span {
            from = to;
            next += 1;
            continue;
        }
        // Where the circle about `at` cuts the segment.
        let d = [to[0] - from[0], to[1] - from[1]];
        let f = [from[0] - at[0], from[1] - at[1]];
        let a = d[0] * d[0] + d[1] * d[1];
        let b = f[0] * d[0] + f[1] * d[1];
        let c = f[0] * f[0] + f[1] * f[1] - span * span;
        let share = ((b * b - a * c).sqrt() - b) / a;
        at = [from[0] + share * d[0], from[1] + share * d[1]];
        from = at;
        walked += span;
    }
    walked + distance(at, run[run.len() - 1])
}

/// Length against span. `None` where the spans are finer than the points or too long for the profile.
pub fn compass(profile: &Profile) -> Option<Fractal> {
    let relief = Span::of(profile.points().iter().map(|point| point[1])).width();
    let suits = profile.resolves(COMPASS_SPANS_MM[0]) && profile.length_mm() >= 30.0 && relief < profile.length_mm();
    if !suits {
        return None;
    }
    let length = |span: f64| [span, over_runs(profile, |run| walk(run, span))];
    Fractal::fit(COMPASS_SPANS_MM.map(length).to_vec(), |slope| 1.0 - slope)
}

/// Doubling sizes from `smallest` up to a share of the profile's length.
fn scales(profile: &Profile, smallest: f64, share: f64) -> impl Iterator<Item = f64> {
    let largest = share * profile.length_mm();
    (0..12).map(move |k| smallest * 2f64.powi(k)).take_while(move |size| *size <= largest)
}

/// The boxes that a run crosses, averaged over how high the grid lies: a column holds 1 + relief/size boxes.
fn boxes_crossed(run: &[[f64; 2]], size: f64) -> f64 {
    let mut left = run[0][0];
    let end = run[run.len() - 1][0];
    let mut count = 0.0;
    while left < end {
        let right = (left + size).min(end);
        let inside = &run[run.partition_point(|p| p[0] < left)..run.partition_point(|p| p[0] < right)];
        let heights = inside.iter().map(|point| point[1]).chain([interpolate(run, left), interpolate(run, right)]);
        count += (right - left + Span::of(heights).width()) / size;
        left = right;
    }
    count
}

/// Boxes crossed against box size.
pub fn box_counting(profile: &Profile) -> Option<Fractal> {
    let boxes = |size: f64| [size, over_runs(profile, |run| boxes_crossed(run, size))];
    Fractal::fit(scales(profile, 2.0 * profile.spacing_mm(), 0.25).map(boxes).collect(), |slope| -slope)
}

/// The mean square height difference at a lag.
fn mean_square_rise(profile: &Profile, lag_mm: f64) -> Option<f64> {
    profile.at_interval(lag_mm, |steps| [mean_along(steps, |step| step.dy * step.dy)]).map(|[value]| value)
}

/// Half the mean square height difference against lag, at lags short enough to be free of the levelling.
pub fn variogram(profile: &Profile) -> Option<Fractal> {
    let point = |lag: f64| Some([lag, mean_square_rise(profile, lag)? / 2.0]);
    let points = scales(profile, profile.spacing_mm(), 0.05).take(6).filter_map(point).collect();
    Fractal::fit(points, |slope| 2.0 - slope / 2.0)
}

/// Lee et al. 1990, from the compass dimension. `None` past the dimension that it holds to.
pub fn lee_jrc(dimension: f64) -> Option<f64> {
    let u = (dimension - 1.0) / 0.015;
    (dimension <= 1.0167).then_some(-0.87804 + 37.7844 * u - 16.9304 * u * u)
}

/// Stigsson & Mas Ivars 2019, from the variogram's Hurst exponent and the spread of height differences 1 mm apart.
pub fn stigsson_jrc(profile: &Profile, dimension: f64) -> Option<f64> {
    Some(-4.3 + 54.6 * mean_square_rise(profile, 1.0)?.sqrt() + 4.3 * (2.0 - dimension))
}
