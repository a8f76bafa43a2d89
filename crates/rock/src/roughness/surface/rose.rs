//! Z2 by direction, from height differences between measured points, with no interpolation to smooth them.
//!
//! Few pairs lie exactly one interval apart in a given direction. So the variogram is fitted first, and scales every
//! pair to the interval. Z2² is then fitted as a smooth function of the direction. Each zone of like spacing
//! is fitted by itself, and counts by its area. Sheer steps are measured apart, and added.

use super::pairs::{self, Offset, SPARSEST, Zone};
use super::scanned::Surface;
use super::steps::Steps;
use crate::roughness::equations::{self, EQUATIONS, STRAIGHT_EDGE};
use crate::roughness::spacing::resolves;
use base::linalg::{dot, weighted_least_squares};
use base::stats::Span;
use std::f64::consts::PI;

const FEWEST_PAIRS: usize = 500;
const TERMS: usize = 5;

/// The root mean square slope of a surface at one sampling interval, as a function of direction.
pub struct DirectionalZ2 {
    /// The index of the equation that the interval belongs to.
    pub equation: usize,
    /// The Hurst exponent near the interval. Rock has 0.5 to 1, and noise 0.
    pub hurst: f64,
    /// Of Z2² between the steps, by [`harmonics`].
    coefficients: [f64; TERMS],
    pub(super) steps: Steps,
}

/// The terms of a series that repeats every half turn. They can follow an ellipse, and what a grid's axes add to it.
fn harmonics(direction_rad: f64) -> [f64; TERMS] {
    let (sin_2, cos_2) = (2.0 * direction_rad).sin_cos();
    let (sin_4, cos_4) = (4.0 * direction_rad).sin_cos();
    [1.0, cos_2, sin_2, cos_4, sin_4]
}

fn ln_lag(offset: &Offset, interval_mm: f64) -> f64 {
    (offset.lag_mm / interval_mm).ln()
}

/// The power of the lag that the mean square slope follows: 2 H − 2, for a Hurst exponent H.
///
/// Each zone and each direction has a level of its own, so that neither is taken for an effect of the lag. The fit
/// matches the means themselves (a log-link model, by reweighted least squares). Fitting their logarithms would make
/// it depend on how the pairs fall into cells.
fn variogram_power(zones: &[Zone], interval_mm: f64) -> Option<f64> {
    let mut design = Vec::new();
    let mut slopes = Vec::new();
    let mut areas = Vec::new();
    for (index, zone) in zones.iter().enumerate() {
        let total: f64 = zone.offsets.iter().map(|offset| offset.weight).sum();
        for offset in &zone.offsets {
            let mut terms = vec![ln_lag(offset, interval_mm)];
            terms.extend(&harmonics(offset.direction_rad)[1..]);
            terms.extend((0..zones.len()).map(|other| f64::from(other == index)));
            design.push(terms);
            slopes.push(offset.mean_square_slope.max(1e-24));
            areas.push(zone.area * offset.weight / total);
        }
    }
    let overall = dot(&slopes, &areas) / areas.iter().sum::<f64>();
    let mut fitted = vec![overall; slopes.len()];
    let mut power = 0.0;
    for _ in 0..8 {
        // The bound keeps one step from overshooting in a small zone that is far rougher than the rest.
        let target = |(slope, fitted): (&f64, &f64)| fitted.ln() + (slope / fitted - 1.0).min(50.0);
        let targets: Vec<f64> = slopes.iter().zip(&fitted).map(target).collect();
        let weights: Vec<f64> = areas.iter().zip(&fitted).map(|(area, fitted)| area * fitted).collect();
        let coefficients = weighted_least_squares(&design, &targets, &weights)?;
        fitted = design.iter().map(|terms| dot(terms, &coefficients).exp().min(100.0 * overall)).collect();
        power = coefficients[0];
    }
    Some(Span::new(-2.0, 0.0).clamp(power))
}

/// Weights that favour the lags which need little scaling, but leave a say to directions that have only long ones.
fn weights(zone: &Zone, interval_mm: f64) -> Vec<f64> {
    const SECTORS: usize = 36;
    let by_lag = |offset: &Offset| offset.weight / (1.0 + (4.0 * ln_lag(offset, interval_mm)).powi(2));
    let sector = |offset: &Offset| (offset.direction_rad / PI * SECTORS as f64).round() as usize % SECTORS;
    let mut crowding = [0.0; SECTORS];
    for offset in &zone.offsets {
        for (shift, share) in [0.25, 0.5, 0.75, 1.0, 0.75, 0.5, 0.25].into_iter().enumerate() {
            crowding[(sector(offset) + shift + SECTORS - 3) % SECTORS] += share * by_lag(offset);
        }
    }
    zone.offsets.iter().map(|offset| by_lag(offset) / crowding[sector(offset)].sqrt()).collect()
}

/// The harmonics of Z2² in one zone.
fn fit_harmonics(zone: &Zone, interval_mm: f64, power: f64) -> Option<Vec<f64>> {
    let at_interval = |offset: &Offset| offset.mean_square_slope * (interval_mm / offset.lag_mm).powf(power);
    let mut design: Vec<Vec<f64>> = zone.offsets.iter().map(|offset| harmonics(offset.direction_rad).into()).collect();
    let mut targets: Vec<f64> = zone.offsets.iter().map(at_interval).collect();
    let mut weights = weights(zone, interval_mm);
    // A slight pull toward a circle settles the terms that a zone of few directions cannot show.
    let pull = 1e-3 * weights.iter().sum::<f64>();
    for term in 1..TERMS {
        design.push((0..TERMS).map(|other| f64::from(other == term)).collect());
        targets.push(0.0);
        weights.push(pull);
    }
    weighted_least_squares(&design, &targets, &weights)
}

impl DirectionalZ2 {
    /// `None` where the points are too far apart for an equation in Z2, or too few.
    pub fn of(surface: &Surface) -> Option<Self> {
        let equation = equations::headline(surface.spacing.for_equation_mm());
        let interval_mm = EQUATIONS[equation].interval_mm;
        if equation == STRAIGHT_EDGE || !resolves(surface.spacing.across_mm, SPARSEST * interval_mm) {
            return None;
        }
        let steps = Steps::of(&surface.mesh, interval_mm);
        let mut zones = pairs::by_zone(&surface.mesh, interval_mm, &steps);
        zones.retain(|zone| zone.offsets.iter().map(|offset| offset.pairs).sum::<usize>() >= FEWEST_PAIRS);
        let power = variogram_power(&zones, interval_mm)?;
        let area: f64 = zones.iter().map(|zone| zone.area).sum();
        let mut coefficients = [0.0; TERMS];
        for zone in &zones {
            let own = fit_harmonics(zone, interval_mm, power)?;
            for (sum, own) in coefficients.iter_mut().zip(own) {
                *sum += own * zone.area / area;
            }
        }
        Some(Self { equation, hurst: 1.0 + power / 2.0, coefficients, steps })
    }

    /// The lag that every pair was scaled to.
    pub fn interval_mm(&self) -> f64 {
        EQUATIONS[self.equation].interval_mm
    }

    /// The direction runs anticlockwise from +x.
    pub fn z2(&self, direction_deg: f64) -> f64 {
        let direction_rad = direction_deg.to_radians();
        let between_steps = dot(&harmonics(direction_rad), &self.coefficients).max(0.0);
        (between_steps + self.steps.mean_square_slope(direction_rad)).sqrt()
    }

    /// From Z2 in that direction, by the equation for the interval.
    pub fn jrc(&self, direction_deg: f64) -> f64 {
        (EQUATIONS[self.equation].jrc)(self.z2(direction_deg))
    }
}
