//! Profiles to JRC.

use crate::common::*;
use base::random::{Seed, shuffled};
use base::stats::{self, mean};
use base::{Result, Trace};
use rock::roughness::equations::STRAIGHT_EDGE;
use rock::roughness::{Analysis, Preparation, Profile, RemarkKind, Statistic, Statistics, fractal, synthetic};
use workbench::features::profiles::Results;

pub fn analyse(points: Vec<[f64; 2]>) -> Result<Analysis> {
    Analysis::of(&Trace { points, ..Trace::default() }, &Preparation::default())
}

pub fn turned(points: &[[f64; 2]], degrees: f64) -> Vec<[f64; 2]> {
    let (sin, cos) = degrees.to_radians().sin_cos();
    points.iter().map(|[x, y]| [x * cos - y * sin, x * sin + y * cos]).collect()
}

#[test]
#[ignore = "needs ../shared/data"]
fn geomint_gives_the_numpy_values_however_it_is_turned() {
    let desk = Desk::default();
    let source = desk.file("profiles.csv", shared("geomint-joint/profiles.csv"));
    let results = Results::load(&[source], &Preparation::default(), &desk).unwrap();
    let expected = numbers(&shared("geomint-joint/expected-profiles.csv"), 1);
    assert_eq!(results.analyses.len(), 12);
    for (trace, expected) in results.set.traces.iter().zip(expected) {
        for degrees in [0.0, 20.0, -20.0] {
            let analysis = analyse(turned(&trace.points, degrees)).unwrap();
            analysis
                .statistics
                .values
                .iter()
                .zip(&expected[2..10])
                .for_each(|(found, expected)| near(found / expected, 1.0, 1e-3));
            near(analysis.headline_jrc(), expected[10], 0.005);
        }
    }
    near(mean(&results.analyses.iter().map(|analysis| analysis.jrc[STRAIGHT_EDGE]).collect::<Vec<_>>()), 9.0, 1.0);
}

fn sine(spacing: f64, length: f64) -> Vec<[f64; 2]> {
    (0..=(length / spacing).round() as usize)
        .map(|i| i as f64 * spacing)
        .map(|x| [x, 0.4 * (std::f64::consts::TAU * x / 5.0).cos()])
        .collect()
}

#[test]
fn a_sine_has_its_closed_form_z2_at_every_interval() {
    for (spacing, interval) in [(0.5, 0.5), (0.1, 0.5), (0.13, 0.5), (0.3, 0.5), (0.05, 1.0)] {
        let z2 =
            Statistics::of(&Profile::new(sine(spacing, 100.0), 1.0).unwrap(), interval).unwrap().get(Statistic::Z2);
        near(z2 / (0.4 * 2f64.sqrt() * (std::f64::consts::PI * interval / 5.0).sin() / interval), 1.0, 0.005);
    }
}

#[test]
fn the_headline_follows_the_spacing_and_a_long_profile_is_windowed() {
    assert_eq!(
        [0.25, 0.54, 0.8, 2.0].map(|spacing| analyse(sine(spacing, 100.0)).unwrap().headline),
        [0, 0, 1, STRAIGHT_EDGE]
    );
    assert!(analyse(sine(0.8, 100.0)).unwrap().standing(0).contains("needs points 0.5 mm apart"));
    near(analyse(sine(2.5, 100.0)).unwrap().headline_jrc(), 400.0 * 0.8 / 100.0, 1e-6);
    let long = analyse(sine(0.5, 400.0)).unwrap();
    assert_eq!(long.windows.len(), 4);
    near(long.measured_length_mm(), 100.0, 0.01);
    assert!(analyse(sine(0.5, 30.0)).unwrap().warning().is_some_and(|remark| remark.kind == RemarkKind::Short));
}

#[test]
fn disorder_gaps_overhangs_and_spikes() {
    let clean = synthetic::profile(0.3, 0.8, &mut Seed(1).rng());
    let jrc = analyse(clean.clone()).unwrap().headline_jrc();
    let changed = |change: &dyn Fn(&mut Vec<[f64; 2]>)| {
        let mut points = turned(&clean, 15.0);
        change(&mut points);
        analyse(points)
    };
    let check = |change: &dyn Fn(&mut Vec<[f64; 2]>), tolerance: f64, note: &str| {
        let analysis = changed(change).unwrap();
        near(analysis.headline_jrc(), jrc, tolerance);
        assert!(analysis.remarks.iter().any(|remark| remark.text.contains(note)), "{:?}", analysis.remarks);
    };
    check(&|points| points.reverse(), 1e-9, "reversed");
    check(&|points| *points = stats::pick(points, &shuffled(201, &mut Seed(2).rng())), 1e-9, "sorted");
    check(&|points| points.swap(20, 150), 1e-9, "sorted");
    check(&|points| points.insert(50, points[50]), 1e-3, "twice");
    check(&|points| points.insert(51, [points[50][0] - 0.1, points[50][1] + 0.2]), 0.01, "overhang");
    check(&|points| drop(points.drain(100..110)), 0.5, "94.5 %");
    refused(
        changed(&|points| {
            drop(
                points.splice(
                    100..100,
                    points[88..99].iter().rev().map(|p| [p[0] - 0.3, p[1] + 2.0]).collect::<Vec<_>>(),
                ),
            )
        }),
        &["doubles back", "mm from its start"],
    );
    refused(
        changed(&|points| points.extend(points.iter().map(|p| [p[0], p[1] + 5.0]).collect::<Vec<_>>())),
        &["several profiles"],
    );
    let mut spiked = Trace { points: clean.clone(), ..Trace::default() };
    spiked.points[80][1] += 5.0;
    let [kept, removed] = [true, false]
        .map(|keep_spikes| Analysis::of(&spiked, &Preparation { keep_spikes, ..Preparation::default() }).unwrap());
    assert!(kept.spikes.len() == 1 && kept.headline_jrc() > jrc + 5.0);
    near(removed.headline_jrc(), jrc, 0.2);
}

#[test]
fn fractal_methods_recover_known_dimensions() {
    for hurst in [0.5, 0.7, 0.85] {
        let points = synthetic::brownian(4000, hurst, &mut Seed(3).rng())
            .into_iter()
            .enumerate()
            .map(|(i, y)| [0.1 * i as f64, 0.02 * y])
            .collect();
        near(2.0 - fractal::variogram(&Profile::new(points, 1.0).unwrap()).unwrap().dimension, hurst, 0.05);
    }
    let line = Profile::new((0..201).map(|i| [0.5 * f64::from(i), 0.1 * f64::from(i)]).collect(), 1.0).unwrap();
    all_near(
        &[fractal::compass(&line), fractal::box_counting(&line)].map(|fit| fit.unwrap().dimension),
        &[1.0, 1.0],
        1e-9,
    );
    let rough = Profile::new(synthetic::profile(0.35, 0.8, &mut Seed(1).rng()), 1.0).unwrap();
    near(fractal::compass(&rough).unwrap().dimension, 1.012, 0.008);
    near(fractal::lee_jrc(1.015).unwrap(), 19.97596, 1e-6);
    assert_eq!(fractal::lee_jrc(1.02), None);
}

#[test]
fn a_rare_warning_is_not_crowded_out_by_common_ones() {
    let flagged = |k: usize| {
        let mut points = sine(0.5, if k == 7 { 30.0 } else { 100.0 });
        points[10 + 3 * k][1] += if k == 7 { 0.0 } else { 9.0 };
        Analysis {
            name: format!("P{k}"),
            ..Analysis::of(
                &Trace { points, ..Trace::default() },
                &Preparation { keep_spikes: true, ..Preparation::default() },
            )
            .unwrap()
        }
    };
    let warnings = format!("{:?}", Analysis::notices(&(0..8).map(flagged).collect::<Vec<_>>()));
    assert!(
        warnings.contains("P7: much shorter") && warnings.contains("Likewise P1, P2, P3, P4 and 2 more."),
        "{warnings}"
    );
}
