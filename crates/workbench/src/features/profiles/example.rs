//! Synthetic profiles.

use crate::present::rounded;
use base::Trace;
use base::random::{Rng, normal};
use document::ResultTable;
use rock::roughness::synthetic;

/// The joint sets of a road cut: each one's name, the letter of its profiles, their number and their mean JRC.
pub const SETS: [(&str, char, usize, f64); 3] = [("J1", 'S', 12, 11.0), ("J2", 'T', 8, 15.0), ("Bedding", 'B', 6, 6.0)];

/// Tilted traces of those sets, finer than any equation needs.
pub fn profiles(rng: &mut Rng) -> ResultTable {
    const HURST: f64 = 0.8;
    let trace = |(set, name, jrc): (&str, String, f64)| {
        // A step of 0.5 mm is four of these steps.
        let gain = 0.5 * synthetic::z2_for(jrc + 2.0 * normal(rng)) / 4f64.powf(HURST);
        let (sin, cos) = (3.0 * normal(rng)).to_radians().sin_cos();
        let place = |(i, y): (usize, f64)| {
            [0.125 * i as f64 * cos - gain * y * sin, 0.125 * i as f64 * sin + gain * y * cos].map(|v| rounded(v, 4))
        };
        Trace {
            name,
            set: Some(set.into()),
            points: synthetic::brownian(801, HURST, rng).into_iter().enumerate().map(place).collect(),
            ..Trace::default()
        }
    };
    let wanted = SETS.into_iter().flat_map(|(set, letter, count, jrc)| {
        (1..=count).map(move |number| (set, format!("{letter}{number:02}"), jrc))
    });
    super::columns::table(&wanted.map(trace).collect::<Vec<_>>())
}
