//! A levelled profile, and its measured points at a chosen sampling interval.

use super::spacing::{self, FINE_SHARE, SPACING_TOLERANCE};
use base::stats::{Span, lerp, mean};
use std::ops::Range;

/// Points in mm with x increasing, cut into runs at its gaps.
#[derive(Clone, Debug)]
pub struct Profile {
    points: Vec<[f64; 2]>,
    runs: Vec<Range<usize>>,
    spacing_mm: f64,
    /// The spacing in the fifth of the length where the points are closest.
    finest_mm: f64,
    even: bool,
    slope_gain: f64,
}

/// The rise between two points of a profile.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The distance along the profile, in mm.
    pub dx: f64,
    /// The change of height in mm, multiplied by the slope gain.
    pub dy: f64,
    /// The length of profile that it stands for. That is dx, unless steps overlap.
    pub weight: f64,
    /// The heights at its two ends.
    pub heights: [f64; 2],
}

impl Profile {
    /// `None` unless there are two or more points and x increases.
    pub fn new(points: Vec<[f64; 2]>, slope_gain: f64) -> Option<Self> {
        let steps = spacing::steps(&points);
        if steps.is_empty() || !steps.iter().all(|dx| *dx > 0.0) {
            return None;
        }
        let after_gaps = (1..points.len()).filter(|&point| spacing::is_gap(&steps, point - 1));
        let edges: Vec<usize> = [0].into_iter().chain(after_gaps).chain([points.len()]).collect();
        let runs: Vec<Range<usize>> = edges.windows(2).map(|pair| pair[0]..pair[1]).collect();
        let measured: Vec<f64> = runs.iter().flat_map(|run| &steps[run.start..run.end - 1]).copied().collect();
        let even = spacing::is_even(&measured);
        let over = |share: f64| if even { mean(&measured) } else { spacing::over_share_of_length(&measured, share) };
        Some(Self { points, runs, spacing_mm: over(0.5), finest_mm: over(FINE_SHARE), even, slope_gain })
    }

    /// Each is x and the height, in mm.
    pub fn points(&self) -> &[[f64; 2]] {
        &self.points
    }

    /// The stretches of points between the gaps.
    pub fn runs(&self) -> impl Iterator<Item = &[[f64; 2]]> {
        self.runs.iter().map(|run| &self.points[run.clone()])
    }

    /// The points with a NaN at each gap, for drawing.
    pub fn outline(&self) -> Vec<[f64; 2]> {
        self.runs().collect::<Vec<_>>().join(&[f64::NAN; 2])
    }

    /// From the first point to the last along x, gaps included.
    pub fn length_mm(&self) -> f64 {
        self.points[self.points.len() - 1][0] - self.points[0][0]
    }

    /// The length that each point stands for: half of the step on either side, unless that is a gap.
    pub fn point_lengths(&self) -> Vec<f64> {
        let reach =
            |run: &[[f64; 2]], at: usize| (run[(at + 1).min(run.len() - 1)][0] - run[at.saturating_sub(1)][0]) / 2.0;
        self.runs().flat_map(|run| (0..run.len()).map(move |at| reach(run, at))).collect()
    }

    /// Where it varies, the spacing that half of the length is at least as fine as.
    pub fn spacing_mm(&self) -> f64 {
        self.spacing_mm
    }

    /// The spacing that decides which equations apply.
    pub fn spacing_for_equation_mm(&self) -> f64 {
        spacing::for_equation(self.spacing_mm, self.finest_mm)
    }

    /// As a stretch of a longer profile, whose finest part counts for this one too.
    pub(super) fn within(self, whole: &Self) -> Self {
        Self { finest_mm: self.finest_mm.min(whole.finest_mm), ..self }
    }

    /// Whether the points are evenly spaced, gaps apart.
    pub fn is_even(&self) -> bool {
        self.even
    }

    /// What slopes are multiplied by, to undo the smoothing of an interpolated section. Otherwise 1.
    pub fn slope_gain(&self) -> f64 {
        self.slope_gain
    }

    /// The share of the length that is not gap.
    pub fn coverage(&self) -> f64 {
        self.runs().map(|run| run[run.len() - 1][0] - run[0][0]).sum::<f64>() / self.length_mm()
    }

    /// Whether the points are close enough together to say anything at this interval.
    pub fn resolves(&self, interval_mm: f64) -> bool {
        spacing::resolves(self.spacing_for_equation_mm(), interval_mm)
    }

    fn step(&self, a: [f64; 2], b: [f64; 2]) -> Step {
        let dx = b[0] - a[0];
        Step { dx, dy: (b[1] - a[1]) * self.slope_gain, weight: dx, heights: [a[1], b[1]] }
    }

    /// The steps between every `stride`-th point, none of them across a gap.
    fn strided(&self, stride: usize, offset: usize) -> Vec<Step> {
        let mut steps = Vec::with_capacity(self.points.len() / stride);
        for run in self.runs() {
            steps.extend((offset + stride..run.len()).step_by(stride).map(|i| self.step(run[i - stride], run[i])));
        }
        steps
    }

    /// From every point, steps to the measured points on either side of one interval on, scaled to the interval.
    fn paired(&self, interval_mm: f64) -> Vec<Step> {
        let mut steps = Vec::with_capacity(2 * self.points.len());
        let mut fine = Scaling::default();
        let mut all = Scaling::default();
        for run in self.runs() {
            for start in 0..run.len() - 1 {
                let length = run[start + 1][0] - run[start][0];
                for (end, share) in partners(&run[start..], interval_mm) {
                    let step = Step { weight: share * length, ..self.step(run[start], end) };
                    if let Some((farther, _)) = partners(&run[start..], 2.0 * step.dx).next() {
                        let longer = self.step(run[start], farther);
                        all.add(step, longer);
                        if spacing::resolves(length, interval_mm) {
                            fine.add(step, longer);
                        }
                    }
                    steps.push(step);
                }
            }
        }
        // Rock scales differently at longer lags, so the part that is fine enough for the interval has most of the say.
        // It may be short, and the whole steadies it.
        let say = if fine.weight > 0.5 * FINE_SHARE * all.weight { 2.0 / 3.0 } else { 0.0 };
        let hurst = lerp(all.hurst(), fine.hurst(), say);
        let scaled = |step: Step| Step { dx: interval_mm, dy: step.dy * (interval_mm / step.dx).powf(hurst), ..step };
        steps.into_iter().map(scaled).collect()
    }

    /// `measure` of the steps at a sampling interval, or `None` where the data are too coarse or too short for it.
    ///
    /// Interpolating heights smooths them, so only measured points are used. Evenly spaced ones are thinned: every
    /// k-th, averaged over the k offsets, with the result interpolated between whole k.
    pub fn at_interval<const N: usize>(
        &self,
        interval_mm: f64,
        measure: impl Fn(&[Step]) -> [f64; N],
    ) -> Option<[f64; N]> {
        if !self.resolves(interval_mm) || interval_mm * 3.0 > self.length_mm() {
            return None;
        }
        let measure = |steps: Vec<Step>| (!steps.is_empty()).then(|| measure(&steps));
        if !self.even || !spacing::resolves(self.spacing_mm, interval_mm) {
            return measure(self.paired(interval_mm));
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
        let fine = thinned(ratio as usize)?;
        let coarse = thinned(ratio as usize + 1)?;
        // The statistics follow power laws of the interval, so they are interpolated on logarithms.
        let share = (ratio / ratio.floor()).ln() / (ratio.ceil() / ratio.floor()).ln();
        let between = |a: f64, b: f64| if a > 0.0 && b > 0.0 { a * (b / a).powf(share) } else { lerp(a, b, share) };
        Some(std::array::from_fn(|i| between(fine[i], coarse[i])))
    }
}

/// The points just short of a lag from the first and just past it, each with a share that grows as it comes nearer.
/// There are none where the run ends too soon.
fn partners(run: &[[f64; 2]], lag_mm: f64) -> impl Iterator<Item = ([f64; 2], f64)> {
    let ratio = |point: [f64; 2]| (point[0] - run[0][0]) / lag_mm;
    let reached = run.partition_point(|&point| ratio(point) < 1.0);
    let short = run[reached - 1];
    let shares = match run.get(reached) {
        // A far shorter step would need much scaling, which magnifies its noise.
        Some(&long) if ratio(short) < 0.55 => [(short, 0.0), (long, 1.0)],
        Some(&long) => {
            let share = ratio(long).ln() / (ratio(long) / ratio(short)).ln();
            [(short, share), (long, 1.0 - share)]
        }
        None => [(short, f64::from(ratio(short) > 1.0 - SPACING_TOLERANCE)), (short, 0.0)],
    };
    shares.into_iter().filter(|(_, share)| *share > 1e-9)
}

/// How height differences grow with the lag, from pairs of a shorter and a longer step that start at one point.
#[derive(Default)]
struct Scaling {
    weight: f64,
    short_slopes: f64,
    long_slopes: f64,
    ln_ratios: f64,
}

impl Scaling {
    fn add(&mut self, short: Step, long: Step) {
        self.weight += short.weight;
        self.short_slopes += short.weight * (short.dy / short.dx).powi(2);
        self.long_slopes += short.weight * (long.dy / long.dx).powi(2);
        self.ln_ratios += short.weight * (long.dx / short.dx).ln();
    }

    /// The H in dy ∝ dx^H. It is 1 for a smooth line, and is taken so where the steps cannot show it.
    fn hurst(&self) -> f64 {
        let hurst = 1.0 + (self.long_slopes / self.short_slopes).ln() / (2.0 * self.ln_ratios / self.weight);
        if hurst.is_finite() { Span::new(0.0, 1.0).clamp(hurst) } else { 1.0 }
    }
}

pub(super) fn column_means<const N: usize>(rows: &[[f64; N]]) -> [f64; N] {
    std::array::from_fn(|i| rows.iter().map(|row| row[i]).sum::<f64>() / rows.len() as f64)
}
