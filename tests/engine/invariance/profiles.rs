//! A profile's JRC under turns, reversal, units, spacings and spikes, and a set's on every page.

use super::in_any_order;
use crate::common::*;
use crate::profiles::{analyse, turned};
use base::Trace;
use base::random::{Rng, Seed, below, normal, uniform};
use base::stats::mean;
use document::{Block, ResultTable};
use proptest::prelude::*;
use proptest::sample::select;
use rock::roughness::synthetic;
use rock::strength::JrcSource;
use workbench::features::profiles::Results;
use workbench::features::profiles::columns::table;
use workbench::project::{Example, HandOver, Kind, MakeExample, Part, Project};

/// 100 mm at 0.05 mm: waves of 2 to 60 mm, whose Z2 does not depend on which points are kept.
fn fine(z2: f64, rng: &mut Rng) -> Vec<[f64; 2]> {
    let waves: Vec<(f64, f64)> = (0..20).map(|k| (3.0 * 0.84f64.powi(k), 7.0 * uniform(rng))).collect();
    let height =
        |x: f64| waves.iter().map(|(rate, phase)| (rate * x + phase).sin() / rate).sum::<f64>() * z2 / 10f64.sqrt();
    (0..=2000).map(|i| 0.05 * f64::from(i)).map(|x| [x, height(x)]).collect()
}

fn jrc(points: Vec<[f64; 2]>) -> f64 {
    analyse(points).unwrap().headline_jrc()
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn spacing_turn_direction_and_unit_change_nothing(seed: u64, z2 in 0.08..0.35f64, pattern in 0..3usize, degrees in -70.0..70.0f64, is_reversed: bool, unit in select(vec![("mm", 1.0), ("m", 1e3), ("in", 25.4)])) {
        let rng = &mut Seed(seed).rng();
        let all = fine(z2, rng);
        let (switch, strides) = (200 + below(1600, rng), [1 + below(10, rng), 1 + below(10, rng)]);
        let mut stride = |at: usize| match pattern {
            0 => strides[usize::from(at > switch)],
            1 => 1 + at / 220,
            _ => 1 + below(9, rng),
        };
        let rows = std::iter::successors(Some(0), |&at| Some(at + stride(at))).take_while(|at| *at < all.len());
        let mut points = turned(&rows.map(|at| all[at]).collect::<Vec<_>>(), degrees);
        if is_reversed {
            points.reverse();
        }
        let column = |axis: usize| points.iter().map(move |point| point[axis] / unit.1);
        let file = ResultTable::empty("").number(format!("x ({})", unit.0), column(0)).number(format!("y ({})", unit.0), column(1));
        let desk = Desk::default();
        let found = &Results::load(&[desk.table(&file)], &Default::default(), &desk).unwrap().analyses[0];
        near(found.headline_jrc(), jrc(all), 0.3);
        near(found.profile.coverage(), 1.0, 1e-9);
    }

    #[test]
    fn spikes_of_any_size_are_left_out_at_any_tilt(seed: u64, degrees in -30.0..30.0f64, size in 0.7..3.0f64, width in 1..3usize, place in select(vec![0usize, 1, 37, 100, 199])) {
        let rng = &mut Seed(seed).rng();
        let clean = turned(&synthetic::profile(0.2, 0.8, rng), degrees);
        let jump = 10f64.powf(size + f64::from(place % 199 == 0)).copysign(normal(rng));
        let mut spoilt = clean.clone();
        spoilt[place..place + width].iter_mut().for_each(|point| point[1] += jump);
        let found = analyse(spoilt).unwrap();
        // An end point that a spike cuts off from the rest goes with it.
        prop_assert!((width..=width + usize::from(place == 1)).contains(&found.spikes.len()));
        near(found.headline_jrc(), jrc(clean), 0.6);
    }
}

#[test]
fn a_profile_that_is_mostly_at_one_millimetre_keeps_the_equation_of_its_fine_part() {
    for seed in 0..12 {
        let one = fine(0.2, &mut Seed(seed).rng());
        // The long one is cut into windows, and its last has no fine part.
        let mirrored = one.iter().rev().skip(1).map(|&[x, y]| [200.0 - x, y]);
        let long: Vec<[f64; 2]> = one.iter().copied().chain(mirrored).collect();
        for (all, fine_mm, tolerance) in [(&one, 45.0, 0.4), (&one, 25.0, 0.7), (&long, 60.0, 0.7)] {
            let is_kept = |&row: &usize| row % if all[row][0] < fine_mm { 5 } else { 20 } == 0;
            let mixed = analyse((0..all.len()).filter(is_kept).map(|row| all[row]).collect()).unwrap();
            assert_eq!(mixed.interval_mm, 0.5);
            assert_eq!(mixed.window_jrcs().len(), mixed.windows.len());
            near(mixed.headline_jrc(), jrc(all.clone()), tolerance);
        }
        assert_eq!(analyse(one.into_iter().step_by(20).collect()).unwrap().interval_mm, 1.0);
    }
}

#[test]
fn a_step_and_a_steep_asperity_stay_and_a_spike_is_found_in_shuffled_rows() {
    let rng = &mut Seed(1).rng();
    let clean = synthetic::profile(0.15, 0.8, rng);
    let with = |rise: fn(f64) -> f64| clean.iter().map(|&[x, y]| [x, y + rise(x - 50.0)]).collect::<Vec<_>>();
    assert!(analyse(with(|x| if x > 0.0 { 3.0 } else { 0.0 })).unwrap().spikes.is_empty());
    assert!(analyse(with(|x| (3.0 - 2.5 * x.abs()).max(0.0))).unwrap().spikes.is_empty());
    near(jrc(in_any_order(&with(|x| if x == 0.0 { 9.0 } else { 0.0 }), rng)), jrc(clean.clone()), 0.2);
}

#[test]
fn a_narrow_spike_is_left_out_however_many_points_it_has_and_a_ledge_stays() {
    let clean = fine(0.2, &mut Seed(1).rng());
    let raised = |width: usize| {
        let mut points = clean.clone();
        points[700..700 + width].iter_mut().for_each(|point| point[1] += 3.0);
        analyse(points).unwrap()
    };
    for width in [4, 10, 18] {
        assert_eq!(raised(width).spikes.len(), width);
        near(raised(width).headline_jrc(), jrc(clean.clone()), 0.3);
    }
    assert!(raised(60).spikes.is_empty() && raised(1301).spikes.is_empty());
    let tooth = clean.iter().map(|&[x, y]| [x, y + (2.0 - 5.0 * (x - 50.0).abs()).max(0.0)]).collect();
    assert!(analyse(tooth).unwrap().spikes.is_empty());
}

#[test]
fn a_profile_may_have_as_many_points_as_the_limit() {
    let wave =
        |count: u32| (0..count).map(|i| 200.0 * f64::from(i) / f64::from(count)).map(|x| [x, 0.3 * x.sin()]).collect();
    near(jrc(wave(2_000_000)), jrc(wave(400)), 0.05);
}

/// The JRC that the Profiles page and the Strength page show for the open profiles.
fn on_both_pages(desk: &Desk, project: &mut Project, label: &str) -> [f64; 2] {
    let strength = &mut project.joints.strength.settings;
    (strength.jrc_source, strength.jcs_mpa, strength.friction_deg) = (JrcSource::Profiles, Some(100.0), Some(30.0));
    let used = desk.show(project.strength_part()).unwrap();
    [
        figure(&desk.show(project.profiles_part()).unwrap(), label).parse().unwrap(),
        column(&used, "Joint parameters", "Laboratory")[0],
    ]
}

#[test]
fn a_set_has_one_jrc_of_its_plausible_and_comparable_profiles() {
    let (desk, mut project) = (Desk::default(), Project::default());
    let wave = |name: &str, length: f64, spacing: f64, amplitude: f64| {
        let points = (0..=(length / spacing) as u32).map(|i| f64::from(i) * spacing).map(|x| [x, amplitude * x.sin()]);
        Trace { name: name.into(), points: points.collect(), ..Trace::default() }
    };
    let traces = [
        wave("short", 100.0, 0.5, 0.45),
        wave("long", 300.0, 0.5, 0.2),
        wave("absurd", 100.0, 0.5, 3.0),
        wave("comb", 100.0, 2.0, 0.3),
    ];
    let each: Vec<f64> = traces.iter().map(|trace| jrc(trace.points.clone())).collect();
    project.set_sources(Kind::Profiles, vec![desk.table(&table(&traces))]);
    all_near(&on_both_pages(&desk, &mut project, "Mean JRC of 2 profiles"), &[mean(&each[..2]); 2], 0.05);
    project.joints.profiles.preparation.count_implausible = true;
    all_near(&on_both_pages(&desk, &mut project, "Mean JRC of 3 profiles"), &[mean(&each[..3]); 2], 0.05);
    project.set_sources(Kind::Profiles, vec![desk.table(&table(&traces[2..3]))]);
    assert_eq!(figure(&desk.show(project.profiles_part()).unwrap(), "JRC"), "–");
    refused(desk.show(project.strength_part()), &["no JRC", "absurd"]);
}

#[test]
fn the_sections_of_a_scan_have_one_jrc_on_all_three_pages() {
    let (desk, mut project) = (Desk::default(), Project::default());
    project.set_sources(Kind::Scan, vec![desk.local.now(MakeExample(Example::Scan)).unwrap()]);
    project.joints.surface.sections.direction_deg = 30.0;
    let sections = desk.show(project.sections().map(Part::Sections)).unwrap();
    let Some(Block::Figures(figures)) = sections.opening().first() else {
        panic!("the sections do not start with figures")
    };
    assert!(figures[0].detail.starts_with("Toward 30°, as Profiles and Strength use it"));
    let on_surfaces = figure(&sections, "Mean JRC of 12 sections");
    let sent = desk.local.now(HandOver::SectionsAsProfiles(project.sections().unwrap().into())).unwrap();
    project.set_sources(Kind::Profiles, vec![sent]);
    let [on_profiles, on_strength] = on_both_pages(&desk, &mut project, "Mean JRC of 12 profiles");
    project.joints.strength.settings.jrc_source = JrcSource::Scan;
    let from_scan = desk.show(project.strength_part()).unwrap();
    near(column(&from_scan, "Joint parameters", "Laboratory")[0], on_strength, 1e-9);
    all_near(&[on_surfaces.parse().unwrap(), on_profiles], &[on_strength; 2], 0.05);
}
