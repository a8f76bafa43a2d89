//! Small statistics that every method shares. Empty input gives NaN.

use crate::linalg::dot;
use serde::{Deserialize, Serialize};

/// The reciprocal of the golden ratio.
const GOLDEN: f64 = 0.618_033_988_749_895;

/// The sum divided by n. One NaN makes it NaN.
pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Variance about the mean, divided by n.
pub fn variance(values: &[f64]) -> f64 {
    let centre = mean(values);
    values.iter().map(|v| (v - centre).powi(2)).sum::<f64>() / values.len() as f64
}

/// Sample standard deviation, divided by n − 1.
pub fn sd(values: &[f64]) -> f64 {
    let n = values.len() as f64;
    (variance(values) * n / (n - 1.0)).sqrt()
}

/// The root mean square, about zero and not about the mean.
pub fn rms(values: &[f64]) -> f64 {
    (dot(values, values) / values.len() as f64).sqrt()
}

/// The values that are neither NaN nor infinite, in their order.
pub fn finite(values: impl IntoIterator<Item = f64>) -> Vec<f64> {
    values.into_iter().filter(|v| v.is_finite()).collect()
}

/// A copy that runs from the smallest value to the largest.
pub fn sorted(values: &[f64]) -> Vec<f64> {
    let mut values = values.to_vec();
    values.sort_unstable_by(f64::total_cmp);
    values
}

/// The positions of `values` from the smallest to the largest. Ties keep their order.
pub fn order(values: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[a].total_cmp(&values[b]));
    order
}

/// The values at these rows, in the order of `rows`, which may repeat.
pub fn pick<T: Clone>(values: &[T], rows: &[usize]) -> Vec<T> {
    rows.iter().map(|&row| values[row].clone()).collect()
}

/// Linearly interpolated quantile of values that are already sorted.
pub fn quantile(sorted: &[f64], share: f64) -> f64 {
    let Some(last) = sorted.len().checked_sub(1) else { return f64::NAN };
    let at = share * last as f64;
    let below = (at as usize).min(last);
    lerp(sorted[below], sorted[(below + 1).min(last)], at - below as f64)
}

/// The middle value, or halfway between the two middle ones.
pub fn median(values: &[f64]) -> f64 {
    if values.is_empty() {
        return f64::NAN;
    }
    let mut values = values.to_vec();
    let middle = values.len() / 2;
    let is_odd = values.len() % 2 == 1;
    let (lower, upper, _) = values.select_nth_unstable_by(middle, f64::total_cmp);
    if is_odd { *upper } else { upper.midpoint(Span::of(lower.iter().copied()).high) }
}

/// The least value that has half of the weight at or below it.
pub fn weighted_median(values: &[f64], weights: &[f64]) -> f64 {
    weighted_quantile(values, weights, 0.5)
}

/// The least value that has this share of the weight at or below it.
pub fn weighted_quantile(values: &[f64], weights: &[f64], share: f64) -> f64 {
    let mut left = share * weights.iter().sum::<f64>();
    for index in order(values) {
        left -= weights[index];
        if left <= 0.0 {
            return values[index];
        }
    }
    f64::NAN
}

/// Linear interpolation: `from` at a share of 0, and `to` at a share of 1.
pub fn lerp(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

/// The value at `x` of the polyline through `points`, which are sorted by x. Constant beyond the ends.
pub fn interpolate(points: &[[f64; 2]], x: f64) -> f64 {
    let after = points.partition_point(|&[point_x, _]| point_x <= x);
    match (after.checked_sub(1).map(|i| points[i]), points.get(after)) {
        (Some([x0, y0]), Some(&[x1, y1])) => lerp(y0, y1, (x - x0) / (x1 - x0)),
        (Some([_, end_y]), None) | (None, Some(&[_, end_y])) => end_y,
        (None, None) => f64::NAN,
    }
}

/// Evenly spaced values that include both ends. A count of 1 gives `from` alone.
pub fn linspace(from: f64, to: f64, count: usize) -> Vec<f64> {
    (0..count).map(|i| lerp(from, to, i as f64 / (count - 1).max(1) as f64)).collect()
}

/// At most `most` positions in `0..count`, one from each of as many equal stretches.
///
/// The place within a stretch moves on by the golden ratio, so that rows which repeat a pattern are all drawn from.
pub fn spread(count: usize, most: usize) -> Vec<usize> {
    let taken = count.min(most);
    let edge = |i: usize| (i as u64 * count as u64 / taken as u64) as usize;
    let place = |i: usize| {
        let share = (0.5 + i as f64 * GOLDEN).fract();
        let length = edge(i + 1) - edge(i);
        edge(i) + (share * length as f64) as usize
    };
    (0..taken).map(place).collect()
}

/// Each value as a percentage of their sum, or zeros where the sum is zero.
pub fn shares(values: &[f64]) -> Vec<f64> {
    let total: f64 = values.iter().sum();
    values.iter().map(|v| if total > 0.0 { 100.0 * v / total } else { 0.0 }).collect()
}

fn covariance(a: &[f64], b: &[f64]) -> f64 {
    let mean_a = mean(a);
    let mean_b = mean(b);
    a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)).sum::<f64>() / a.len() as f64
}

/// Pearson's r.
pub fn correlation(a: &[f64], b: &[f64]) -> f64 {
    covariance(a, b) / (variance(a) * variance(b)).sqrt()
}

/// A least-squares line.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// The change in y for one unit of x.
    pub slope: f64,
    /// y where x is zero.
    pub intercept: f64,
}

impl Line {
    /// Regresses y on x. The slope is not finite where x has no variance.
    pub fn fit(x: &[f64], y: &[f64]) -> Self {
        let slope = covariance(x, y) / variance(x);
        Self { slope, intercept: mean(y) - slope * mean(x) }
    }

    /// The fitted y for this x.
    pub fn at(self, x: f64) -> f64 {
        self.intercept + self.slope * x
    }
}

/// The smallest and largest of some values.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    /// The lower end, which is inside the span.
    pub low: f64,
    /// The upper end, which is inside the span.
    pub high: f64,
}

impl Span {
    /// Takes the ends as given, so a span may also run backward.
    pub const fn new(low: f64, high: f64) -> Self {
        Self { low, high }
    }

    /// Holds no value yet.
    pub const EMPTY: Self = Self::new(f64::INFINITY, f64::NEG_INFINITY);

    /// Widened to hold a value, unless that is NaN.
    pub fn including(self, value: f64) -> Self {
        // In WebAssembly, `f64::min` and `max` are calls into a library, and far slower than a comparison.
        let low = if value < self.low { value } else { self.low };
        let high = if value > self.high { value } else { self.high };
        Self::new(low, high)
    }

    /// Passes over NaN. Both ends are NaN when nothing is left.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let span = values.into_iter().fold(Self::EMPTY, Self::including);
        if span.low <= span.high { span } else { Self::new(f64::NAN, f64::NAN) }
    }

    /// `high` minus `low`, which is negative for a span that runs backward.
    pub fn width(self) -> f64 {
        self.high - self.low
    }

    /// Whether the value lies between the ends or on one. NaN never does.
    pub fn contains(self, value: f64) -> bool {
        (self.low..=self.high).contains(&value)
    }

    /// The value a share of the way from `low` (0) to `high` (1).
    pub fn at(self, share: f64) -> f64 {
        lerp(self.low, self.high, share)
    }

    /// The nearest value inside. Unlike `f64::clamp`, it does not panic on a NaN end.
    pub fn clamp(self, value: f64) -> f64 {
        if self.contains(value) { value } else { value.max(self.low).min(self.high) }
    }
}

/// The minimum of a function with one valley inside `span`, by golden section.
pub fn minimise(mut span: Span, steps: usize, cost: impl Fn(f64) -> f64) -> f64 {
    struct Probe {
        x: f64,
        cost: f64,
    }
    let probe = |x: f64| Probe { x, cost: cost(x) };
    let mut left = probe(span.at(1.0 - GOLDEN));
    let mut right = probe(span.at(GOLDEN));
    for _ in 0..steps {
        if left.cost <= right.cost {
            span.high = right.x;
            right = left;
            left = probe(span.at(1.0 - GOLDEN));
        } else {
            span.low = left.x;
            left = right;
            right = probe(span.at(GOLDEN));
        }
    }
    span.at(0.5)
}

/// Where a rising function crosses zero inside `span`, by bisection.
pub fn root(mut span: Span, rising: impl Fn(f64) -> f64) -> f64 {
    for _ in 0..50 {
        let middle = span.at(0.5);
        if rising(middle) < 0.0 { span.low = middle } else { span.high = middle }
    }
    span.at(0.5)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_follow_numpy() {
        assert_eq!(quantile(&[1.0, 2.0, 4.0, 8.0], 0.5), 3.0);
        assert_eq!(quantile(&[1.0, 2.0, 4.0, 8.0], 1.0), 8.0);
        assert!(quantile(&[], 0.5).is_nan());
        assert_eq!([median(&[2.0, 1.0]), median(&[9.0, 1.0, 2.0])], [1.5, 2.0]);
        assert_eq!(weighted_median(&[3.0, 1.0, 2.0], &[5.0, 1.0, 1.0]), 3.0);
    }

    #[test]
    fn a_spread_keeps_its_order_and_draws_from_alternating_rows() {
        let rows = spread(1200, 600);
        assert!(rows.is_sorted_by(|a, b| a < b) && rows[599] < 1200);
        assert!(rows.iter().filter(|&row| row % 2 == 0).count().abs_diff(300) < 5);
        assert_eq!(spread(3, 9), [0, 1, 2]);
    }

    #[test]
    fn a_span_passes_over_nan() {
        assert_eq!(Span::of([f64::NAN, 2.0, -1.0]), Span::new(-1.0, 2.0));
    }

    #[test]
    fn searches_find_closed_forms() {
        assert!((minimise(Span::new(0.0, 9.0), 40, |x| (x - 2.0).powi(2)) - 2.0).abs() < 1e-6);
        assert!((root(Span::new(0.0, 2.0), |x| x * x - 2.0) - 2f64.sqrt()).abs() < 1e-12);
    }
}
