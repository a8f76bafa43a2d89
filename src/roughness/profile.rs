//! A levelled profile, and its measured points at a chosen sampling interval.

use crate::stats::{interpolate, lerp, median};
use std::ops::Range;

/// Spacing within this share of an interval counts as that interval.
pub const SPACING_TOLERANCE: f64 = 0.1;

/// Points in mm with x increasing, cut into runs at its gaps.
#[derive(Clone, Debug)]
pub struct Profile {
    points: Vec<[f64; 2]>,
    runs: Vec<Range<usize>>,
    spacing_mm: f64,
    even: bool,
    slope_gain: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub dx: f64,
    pub dy: f64,
    /// The heights at its two ends.
    pub heights: [f64; 2],
}

impl Profile {
    /// `None` unless there are two or more points and x increases.
    pub fn new(points: Vec<[f64; 2]>, slope_gain: f64) -> Option<Self> {
        let steps: Vec<f64> = points.windows(2).map(|pair| pair[1][0] - pair[0][0]).collect();
        if steps.is_empty() || !steps.iter().all(|dx| *dx > 0.0) {
            return None;
        }
        let usual = median(&steps);
        // Levelling an evenly sampled profile moves its points a little, most on steep steps.
        let even = steps.iter().filter(|dx| (*dx / usual - 1.0).abs() < 0.25).count() * 5 >= steps.len() * 4;
        let gap = usual * if even { 1.75 } else { 6.0 };
        let mut edges = vec![0];
        edges.extend((1..points.len()).filter(|&i| steps[i - 1] > gap).chain([points.len()]));
        let runs = edges.windows(2).map(|pair| pair[0]..pair[1]).collect();
        let spacing_mm = crate::stats::mean(&steps.into_iter().filter(|dx| *dx <= gap).collect::<Vec<_>>());
        Some(Self { points, runs, spacing_mm, even, slope_gain })
    }

    pub fn points(&self) -> &[[f64; 2]] {
        &self.points
    }

    pub fn runs(&self) -> impl Iterator<Item = &[[f64; 2]]> {
        self.runs.iter().map(|run| &self.points[run.clone()])
    }

    /// The points with a NaN at each gap, for drawing.
    pub fn outline(&self) -> Vec<[f64; 2]> {
        self.runs().collect::<Vec<_>>().join(&[f64::NAN; 2])
    }

    pub fn length_mm(&self) -> f64 {
        self.points[self.points.len() - 1][0] - self.points[0][0]
    }

    pub fn spacing_mm(&self) -> f64 {
        self.spacing_mm
    }

    pub fn is_even(&self) -> bool {
        self.even
    }

    pub fn slope_gain(&self) -> f64 {
        self.slope_gain
    }

    /// The share of the length that is not gap.
    pub fn coverage(&self) -> f64 {
        self.runs().map(|run| run[run.len() - 1][0] - run[0][0]).sum::<f64>() / self.length_mm()
    }

    /// Whether the points are close enough together to say anything at this interval.
    pub fn resolves(&self, interval_mm: f64) -> bool {
        self.spacing_mm <= interval_mm * (1.0 + SPACING_TOLERANCE)
    }

    fn step(&self, a: [f64; 2], b: [f64; 2]) -> Step {
        Step { dx: b[0] - a[0], dy: (b[1] - a[1]) * self.slope_gain, heights: [a[1], b[1]] }
    }

    /// The steps between every `stride`-th point, none of them across a gap.
    fn strided(&self, stride: usize, offset: usize) -> Vec<Step> {
        let mut steps = Vec::with_capacity(self.points.len() / stride);
        for run in self.runs() {
            steps.extend((offset + stride..run.len()).step_by(stride).map(|i| self.step(run[i - stride], run[i])));
        }
        steps
    }

    fn interpolated(&self, interval_mm: f64) -> Vec<Step> {
        let mut steps = Vec::new();
        for run in self.runs() {
            let at = |i: usize| run[0][0] + i as f64 * interval_mm;
            let grid: Vec<_> =
                (0..).map(at).take_while(|x| *x <= run[run.len() - 1][0]).map(|x| [x, interpolate(run, x)]).collect();
            steps.extend(grid.windows(2).map(|pair| self.step(pair[0], pair[1])));
        }
        steps
    }

    /// `measure` of the steps at a sampling interval, or `None` where the data are too coarse or too short for it.
    ///
    /// Interpolating heights smooths them, so evenly spaced points are only ever thinned: every k-th, averaged over
    /// the k offsets, with the result interpolated between whole k.
    pub fn at_interval<const N: usize>(
        &self,
        interval_mm: f64,
        measure: impl Fn(&[Step]) -> [f64; N],
    ) -> Option<[f64; N]> {
        if !self.resolves(interval_mm) || interval_mm * 3.0 > self.length_mm() {
            return None;
        }
        let measure = |steps: Vec<Step>| (!steps.is_empty()).then(|| measure(&steps));
        if !self.even {
            return measure(self.interpolated(interval_mm));
        }
        let thinned = |stride: usize| {
            let each: Vec<_> = (0..stride).filter_map(|offset| measure(self.strided(stride, offset))).collect();
            (!each.is_empty()).then(|| column_means(&each))
        };
        if self.spacing_mm >= interval_mm * (1.0 - SPACING_TOLERANCE) {
            return thinned(1);
        }
        let ratio = interval_mm / self.spacing_mm;
        if (ratio / ratio.round() - 1.0).abs() < 0.005 {
            return thinned(ratio.round() as usize);
        }
        let (fine, coarse) = (thinned(ratio as usize)?, thinned(ratio as usize + 1)?);
        // The statistics follow power laws of the interval, so they are interpolated on logarithms.
        let share = (ratio / ratio.floor()).ln() / (ratio.ceil() / ratio.floor()).ln();
        let between = |a: f64, b: f64| if a > 0.0 && b > 0.0 { a * (b / a).powf(share) } else { lerp(a, b, share) };
        Some(std::array::from_fn(|i| between(fine[i], coarse[i])))
    }
}

pub(super) fn column_means<const N: usize>(rows: &[[f64; N]]) -> [f64; N] {
    std::array::from_fn(|i| rows.iter().map(|row| row[i]).sum::<f64>() / rows.len() as f64)
}
