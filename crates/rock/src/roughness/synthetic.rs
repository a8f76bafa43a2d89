//! Seeded self-affine profiles and surfaces, for examples, reference profiles and tests.

use super::equations::EQUATIONS;
use super::profile::Profile;
use super::{prepare, statistics};
use base::random::{Rng, normal, uniform};
use base::stats::{self, Span, root};
use std::f64::consts::TAU;

/// Fractional Brownian motion with unit steps, exact by Hosking's recursion.
pub fn brownian(count: usize, hurst: f64, rng: &mut Rng) -> Vec<f64> {
    let power = |k: f64| k.abs().powf(2.0 * hurst);
    let covariance: Vec<f64> =
        (0..count).map(|k| k as f64).map(|k| (power(k + 1.0) + power(k - 1.0)) / 2.0 - power(k)).collect();
    let mut weights: Vec<f64> = Vec::new();
    let mut variance: f64 = 1.0;
    let mut steps: Vec<f64> = Vec::new();
    let mut heights = vec![0.0];
    for n in 1..count {
        let expected: f64 = weights.iter().zip(steps.iter().rev()).map(|(w, step)| w * step).sum();
        steps.push(expected + variance.sqrt() * normal(rng));
        heights.push(heights[n - 1] + steps[n - 1]);
        let explained: f64 = weights.iter().zip(covariance[1..n].iter().rev()).map(|(w, c)| w * c).sum();
        let partial = (covariance[n] - explained) / variance;
        weights =
            weights.iter().zip(weights.iter().rev()).map(|(w, back)| w - partial * back).chain([partial]).collect();
        variance *= 1.0 - partial * partial;
    }
    heights
}

/// The Z2 at 0.5 mm for which the headline equation gives this JRC.
pub fn z2_for(jrc: f64) -> f64 {
    root(Span::new(0.0, 2.0), |z2| (EQUATIONS[0].jrc)(z2) - jrc)
}

/// A level profile, 100 mm long with points 0.5 mm apart, that has this Z2.
pub fn profile(z2: f64, hurst: f64, rng: &mut Rng) -> Vec<[f64; 2]> {
    let mut points: Vec<[f64; 2]> =
        brownian(201, hurst, rng).into_iter().enumerate().map(|(i, y)| [0.5 * i as f64, 1e-6 * y]).collect();
    prepare::level(&mut points);
    let own =
        Profile::new(points.clone(), 1.0).and_then(|profile| profile.at_interval(0.5, |steps| [statistics::z2(steps)]));
    let gain = own.map_or(1.0, |[own]| z2 / own);
    points.iter().enumerate().map(|(i, point)| [0.5 * i as f64, gain * point[1]]).collect()
}

/// Heights on a square grid, row by row: a sum of plane waves whose amplitudes follow a power law.
///
/// `z2` is the slope from point to point along y. Along x it is about `1 / stretch` times that.
pub fn surface(side: usize, spacing_mm: f64, z2: f64, stretch: f64, rng: &mut Rng) -> Vec<f64> {
    const HURST: f64 = 0.75;
    const BANDS: usize = 40;
    const DIRECTIONS: usize = 24;
    let mut heights = vec![0.0; side * side];
    for band in 0..BANDS {
        // Wavelengths run from the whole side down to one spacing, in equal ratios.
        let wavelength = (side as f64).powf(1.0 - (band as f64 + 0.5) / BANDS as f64);
        let turn = uniform(rng);
        for direction in 0..DIRECTIONS {
            let (sin, cos) = ((direction as f64 + turn) / DIRECTIONS as f64 * TAU / 2.0).sin_cos();
            let phase = TAU * uniform(rng);
            let along_x: Vec<_> =
                (0..side).map(|i| (TAU * cos / stretch * i as f64 / wavelength + phase).sin_cos()).collect();
            for (j, row) in heights.chunks_mut(side).enumerate() {
                let (sin_y, cos_y) = (TAU * sin * j as f64 / wavelength).sin_cos();
                let amplitude = wavelength.powf(HURST);
                row.iter_mut()
                    .zip(&along_x)
                    .for_each(|(z, (sin_x, cos_x))| *z += amplitude * (sin_x * cos_y + cos_x * sin_y));
            }
        }
    }
    let rises: Vec<f64> = heights.iter().zip(&heights[side..]).map(|(a, b)| b - a).collect();
    let gain = z2 * spacing_mm / stats::rms(&rises);
    heights.into_iter().map(|z| z * gain).collect()
}
