//! Synthetic profiles.

use crate::present::rounded;
use base::Trace;
use base::random::{Rng, normal};
use document::ResultTable;
use rock::roughness::synthetic;

/// Twelve tilted traces of one joint, finer than any equation needs.
pub fn profiles(rng: &mut Rng) -> ResultTable {
    const HURST: f64 = 0.8;
    let trace = |index: usize| {
        // A step of 0.5 mm is four of these steps.
        let gain = 0.5 * synthetic::z2_for(11.0 + 2.0 * normal(rng)) / 4f64.powf(HURST);
        let (sin, cos) = (3.0 * normal(rng)).to_radians().sin_cos();
        let place = |(i, y): (usize, f64)| {
            [0.125 * i as f64 * cos - gain * y * sin, 0.125 * i as f64 * sin + gain * y * cos].map(|v| rounded(v, 4))
        };
        Trace {
            name: format!("S{:02}", index + 1),
            points: synthetic::brownian(801, HURST, rng).into_iter().enumerate().map(place).collect(),
            ..Trace::default()
        }
    };
    super::columns::table(&(0..12).map(trace).collect::<Vec<_>>())
}
