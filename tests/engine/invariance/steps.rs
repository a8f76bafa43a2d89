//! A sheer step counts in full, however the scan is sampled and however the step tilts its plane.

use super::in_any_order;
use super::scans::{gridded, posed, rose, scattered, surface, waves};
use crate::common::*;
use crate::surfaces::mean_section_jrc;
use base::random::Seed;
use base::stats::{mean, sd};

/// What is added to the rock's height at x and y, on a square of 60 mm.
type Relief = fn(f64, f64) -> f64;

/// JRC every 15° by its definition, from height differences over 0.5 mm at very many places.
fn true_rose(rock: impl Fn(f64, f64) -> f64, relief: Relief) -> Vec<f64> {
    let slopes = |height: &dyn Fn(f64, f64) -> f64, places: u32, [dx, dy]: [f64; 2]| -> Vec<f64> {
        // Steps of two irrational lengths cover the square evenly.
        let places =
            (0..places).map(|i| [0.754_877_666, 0.569_840_291].map(|step| 60.0 * (step * f64::from(i)).fract()));
        places.map(|[x, y]| (height(x + dx, y + dy) - height(x - dx, y - dy)) / 0.5).collect()
    };
    let jrc = |step: u32| {
        let (sin, cos) = (15.0 * f64::from(step)).to_radians().sin_cos();
        let half = [0.25 * cos, 0.25 * sin];
        let z2 = sd(&slopes(&rock, 1500, half)).hypot(sd(&slopes(&relief, 100_000, half)));
        51.85 * z2.powf(0.6) - 10.37
    };
    (0..12).map(jrc).collect()
}

#[test]
fn a_sheer_step_has_its_true_jrc_on_a_grid_and_in_a_scattered_cloud() {
    let reliefs: [Relief; 7] = [
        |x, _| 2.0 * f64::from(x > 30.2),
        |x, _| 5.0 * f64::from(x > 30.2),
        |x, y| 3.0 * f64::from(x + 0.6 * y > 45.1),
        |x, y| 3.0 * f64::from(x + 3.0 * (y / 4.0).sin() > 30.1),
        |x, _| 2.0 * f64::from((x - 30.0).abs() < 15.2),
        |x, y| 4.0 * f64::from(x > 30.2 && y > 25.2),
        // Seen square to its plane, this one overhangs.
        |x, _| 3.0 * f64::from(x > 30.2) - 0.15 * x,
    ];
    for (relief, seed) in reliefs.into_iter().zip(0..) {
        let rng = &mut Seed(seed).rng();
        let rock = waves(rng);
        let height = |x: f64, y: f64| rock(x, y) + relief(x, y);
        let expected = mean(&true_rose(&rock, relief));
        for points in [gridded(121, 0.5, height), scattered(60.0, height, rng)] {
            let moved = surface(in_any_order(&posed(&points, 40.0, 25.0, rng), rng)).unwrap();
            near(mean(&rose(&moved, 40.0)), expected, 0.7);
        }
    }
}

#[test]
fn a_sheer_step_counts_across_itself_and_not_along_itself() {
    let reliefs: [Relief; 2] = [|x, _| 2.0 * f64::from(x > 30.2), |x, _| 4.0 * f64::from(x > 30.2)];
    for (relief, seed) in reliefs.into_iter().zip(0..) {
        let rng = &mut Seed(seed).rng();
        let rock = waves(rng);
        let height = |x: f64, y: f64| rock(x, y) + relief(x, y);
        let expected = true_rose(&rock, relief);
        for points in [gridded(121, 0.5, height), scattered(60.0, height, rng)] {
            let scan = surface(points).unwrap();
            all_near(&rose(&scan, 0.0), &expected, 1.2);
            near(mean_section_jrc(&scan, 0.0), expected[0], 0.7);
            near(mean_section_jrc(&scan, 90.0), expected[6], 1.2);
        }
    }
}
