//! Two passes that lie closer than the rock is rough are refused in any order, and one noisy pass is not.

use super::in_any_order;
use super::scans::{gridded, mean_jrc, posed, scattered, surface, waves};
use crate::common::*;
use crate::surfaces::Points;
use base::random::{Rng, Seed, normal};

/// Moves a place of the first pass to one of the second.
type Shift = fn(f64, f64) -> [f64; 2];

const SHIFTS: [Shift; 5] = [
    |x, y| [x + 0.25, y + 0.25],
    |x, y| [x + 0.25, y],
    |x, y| [x + 0.1, y + 0.2],
    |x, y| [x + 0.1, y],
    |x, y| [0.995 * x - 0.1 * y, 0.1 * x + 0.995 * y],
];

/// A joint with a JRC of about 15, much of it from waves only a few spacings long.
fn rough(rng: &mut Rng) -> impl Fn(f64, f64) -> f64 + use<> {
    let [long, short] = [waves(rng), waves(rng)];
    move |x, y| long(x, y) + short(2.0 * x, 2.0 * y) / 2.0
}

#[test]
fn close_passes_on_rough_rock_are_refused_unless_they_agree() {
    let rng = &mut Seed(1).rng();
    let rock = rough(rng);
    let grid = gridded(80, 0.5, &rock);
    let shifted = |shift: Shift| grid.iter().map(|&[x, y, _]| shift(x, y)).map(|[x, y]| [x, y, rock(x, y)]).collect();
    let mut scans: Vec<[Points; 2]> = SHIFTS.map(|shift| [grid.clone(), shifted(shift)]).into();
    scans.push([scattered(40.0, &rock, rng), scattered(40.0, &rock, rng)]);
    for [first, second] in scans {
        let mut with_gap = |gap: f64| {
            let raised = second.iter().map(|&[x, y, z]| [x, y, z + gap]);
            in_any_order(&posed(&first.iter().copied().chain(raised).collect(), 30.0, 20.0, rng), rng)
        };
        refused(surface(with_gap(0.1)), &["two layers"]);
        refused(surface(with_gap(0.15)), &["two layers"]);
        near(mean_jrc(with_gap(0.0)), mean_jrc(grid.clone()), 0.7);
    }
}

#[test]
fn one_pass_reads_however_noisy_or_rounded_it_is() {
    let rng = &mut Seed(1).rng();
    let rock = rough(rng);
    let lines: Points =
        gridded(400, 0.1, |_, _| 0.0).into_iter().step_by(10).map(|[x, y, _]| [x, y, rock(x, y)]).collect();
    for pass in [gridded(80, 0.5, &rock), gridded(100, 0.1, &rock), scattered(40.0, &rock, rng), lines] {
        for size in [0.01, 0.05, 0.1] {
            let noisy: Points = pass.iter().map(|&[x, y, z]| [x, y, z + size * normal(rng)]).collect();
            let rounded: Points = pass.iter().map(|&[x, y, z]| [x, y, size * (z / size).round()]).collect();
            for points in [posed(&noisy, 30.0, 20.0, rng), posed(&rounded, 30.0, 20.0, rng), rounded] {
                assert_eq!(surface(in_any_order(&points, rng)).err().map(|error| error.to_string()), None, "{size} mm");
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn geomint_with_a_close_second_pass_is_refused() {
    let first = numbers(&shared("geomint-joint/surface.xyz"), 0);
    let both = first.iter().flat_map(|row| [[row[0], row[1], row[2]], [row[0] + 0.25, row[1] + 0.25, row[2] + 0.15]]);
    refused(surface(in_any_order(&both.collect::<Points>(), &mut Seed(1).rng())), &["two layers"]);
}
