//! Finds the tests in a table that has every reading of each, with their peaks and residuals.

use base::stats::{Span, mean};
use std::ops::Range;

/// A curve has at least this many readings.
const FEWEST_READINGS: usize = 5;
/// From one reading of a stage to the next, the normal stress changes by less than this share.
const STAGE_STEP: f64 = 0.15;

/// The two halves of a residual stretch differ by less than this share.
const SETTLED: f64 = 0.05;

/// One reading of a direct shear test.
#[derive(Clone, Copy)]
pub struct Reading {
    /// The same number for the rows that bear one name.
    pub test: usize,
    /// The shear displacement, or NaN where the table has none.
    pub displacement_mm: f64,
    /// The normal stress σn.
    pub normal_mpa: f64,
    /// The shear stress τ.
    pub shear_mpa: f64,
}

/// The runs of readings that belong to one test, at one normal stress, with no return of the displacement.
fn stages(readings: &[Reading]) -> Vec<Range<usize>> {
    let mut stages: Vec<Range<usize>> = Vec::new();
    let mut farthest_mm: f64 = 0.0;
    for (index, reading) in readings.iter().enumerate() {
        let continues = |before: Reading| {
            let is_level = (reading.normal_mpa - before.normal_mpa).abs() <= STAGE_STEP * before.normal_mpa.abs();
            let has_returned = reading.displacement_mm.abs() < 0.3 * farthest_mm && farthest_mm > 0.5;
            reading.test == before.test && is_level && !has_returned
        };
        match stages.last_mut() {
            Some(stage) if continues(readings[index - 1]) => stage.end += 1,
            _ => {
                stages.push(index..index + 1);
                farthest_mm = 0.0;
            }
        }
        farthest_mm = farthest_mm.max(reading.displacement_mm.abs());
    }
    stages
}

/// Whether a reading stands far above a stretch that is level before and after it. A real peak has a rising flank.
fn is_spike(readings: &[Reading], at: usize) -> bool {
    let Some([earlier, before, own, after]) = at.checked_sub(2).and_then(|start| readings[start..].first_chunk())
    else {
        return false;
    };
    let around = Span::of([earlier, before, after].map(|reading| reading.shear_mpa));
    own.shear_mpa > 1.25 * around.high && around.width() < 0.1 * around.high
}

/// The index of the highest shear stress, spikes aside.
fn peak(readings: &[Reading]) -> usize {
    let sound = (0..readings.len()).filter(|&at| !is_spike(readings, at));
    sound.max_by(|&a, &b| readings[a].shear_mpa.total_cmp(&readings[b].shear_mpa)).unwrap_or(0)
}

/// Whether a stage is a curve, and no run of like tests: it is displaced steadily, or is loaded from the start.
fn is_curve(stage: &[Reading]) -> bool {
    let advances = |[before, next]: &[Reading; 2]| next.displacement_mm.abs() > before.displacement_mm.abs();
    let is_displaced = 10 * stage.array_windows().filter(|pair| advances(pair)).count() >= 8 * (stage.len() - 1);
    let is_loaded = stage[0].shear_mpa < 0.25 * stage[peak(stage)].shear_mpa;
    stage.len() >= FEWEST_READINGS && (is_displaced || is_loaded)
}

/// The readings of one test.
pub struct Curve {
    /// Their places among all readings.
    pub readings: Range<usize>,
    /// The place of the highest.
    pub peak: usize,
    /// Whether a lone reading is higher still.
    pub has_spike: bool,
    /// The shear stress that it settles at. `None` if it ends at its peak, or is still falling.
    pub residual_mpa: Option<f64>,
}

/// The mean shear stress over the last fifth of the displacement, or of the readings where that is not known.
fn residual_mpa(curve: &[Reading]) -> Option<f64> {
    let along = |at: usize| {
        let displacement = (curve[at].displacement_mm - curve[0].displacement_mm).abs();
        if displacement.is_finite() { displacement } else { at as f64 }
    };
    let farthest = (0..curve.len()).max_by(|&a, &b| along(a).total_cmp(&along(b)))?;
    // Readings after the farthest are of unloading.
    let start = (0..farthest).rfind(|&at| along(at) < 0.8 * along(farthest))? + 1;
    let tail: Vec<f64> = curve[start.min(farthest - 1)..=farthest].iter().map(|reading| reading.shear_mpa).collect();
    let (earlier, later) = tail.split_at(tail.len() / 2);
    let has_settled = (mean(earlier) - mean(later)).abs() < SETTLED * mean(&tail);
    (peak(curve) < start && has_settled).then(|| mean(&tail))
}

/// The curves among the readings. `None` unless most of the readings lie on curves.
pub fn curves(readings: &[Reading]) -> Option<Vec<Curve>> {
    let curves: Vec<Range<usize>> =
        stages(readings).into_iter().filter(|stage| is_curve(&readings[stage.clone()])).collect();
    let on_curves: usize = curves.iter().map(Range::len).sum();
    let curve = |places: Range<usize>| {
        let own = &readings[places.clone()];
        let highest = peak(own);
        let has_spike = own.iter().any(|reading| reading.shear_mpa > own[highest].shear_mpa);
        Curve { peak: places.start + highest, has_spike, residual_mpa: residual_mpa(own), readings: places }
    };
    (2 * on_curves > readings.len()).then(|| curves.into_iter().map(curve).collect())
}
