//! Design values against worked checks, and against sites whose truth is known.

use crate::common::*;
use base::random::{Seed, normal};
use base::stats::{mean, sd};
use rock::strength::{Design, Hammer, Joint, JrcSource, Measured, Rebounds, Sample, Settings};
use workbench::features::strength::StressUnit;
use workbench::project::{Kind, Project};

fn rock(block_m: Option<f64>) -> Settings {
    Settings { jcs_mpa: Some(100.0), friction_deg: Some(30.0), normal_mpa: Some(0.5), block_m, ..Settings::default() }
}

fn of_profiles(jrcs: &[f64]) -> Measured {
    let sample = Some(Sample { count: jrcs.len(), sd: sd(jrcs) });
    Measured { jrc: mean(jrcs), sample, length_m: 0.1, origin: String::new(), notices: Vec::new() }
}

fn design(measured: &Measured, settings: &Settings) -> Design {
    Design::new(measured, settings).unwrap().unwrap()
}

fn with_typed_jrc(block_m: Option<f64>) -> Project {
    let mut project = Project::default();
    project.joints.strength.settings = Settings { jrc: Some(10.0), ..rock(block_m) };
    project
}

#[test]
fn rebounds_and_cover_give_the_worked_checks() {
    let readings = vec![38.0, 42.0, 40.0, 36.0, 44.0, 35.0, 41.0, 39.0, 43.0, 37.0];
    let mut settings = Settings {
        wall: Rebounds { readings, hammer: None },
        unit_weight: Some(26.0),
        cover_m: Some(15.0),
        dip_deg: Some(40.0),
        ..Settings::default()
    };
    assert_eq!(settings.jcs().unwrap(), None, "the hammer's direction has no default");
    settings.wall.hammer = Some(Hammer::Horizontal);
    near(settings.jcs().unwrap().unwrap(), 81.6, 0.05);
    near(settings.stress_mpa().unwrap().unwrap(), 0.229, 0.0005);
}

#[test]
fn a_list_of_readings_is_read_however_it_is_parted() {
    for text in ["38 42.5 40", "38, 42.5, 40,", "38;42,5;40", "38\t42,5\n40", "38,42.5,40"] {
        assert_eq!(formats::typed_numbers(text), Some(vec![38.0, 42.5, 40.0]), "{text}");
    }
    assert_eq!(formats::typed_numbers("38 4o"), None);
}

#[test]
fn the_fractiles_are_within_two_percent_of_the_worked_checks_on_any_seed() {
    for seed in 1..=10 {
        for (block_m, best, characteristic) in [(None, 0.664, 0.492), (Some(1.0), 0.460, 0.396)] {
            let settings = Settings { jrc: Some(10.0), seed, ..rock(block_m) };
            let design = design(&settings.own_jrc().unwrap().unwrap(), &settings);
            near(design.joint.peak_mpa(0.5), best, 0.0005);
            near(design.characteristic_mpa(0.5) / characteristic, 1.0, 0.02);
        }
        let design = design(&of_profiles(&[8.0, 9.0, 11.0, 12.0]), &Settings { seed, ..rock(Some(1.0)) });
        near(design.characteristic_mpa(0.5) / 0.374, 1.0, 0.02);
    }
}

#[test]
fn about_one_true_strength_in_twenty_falls_below_the_characteristic_one() {
    const SITES: usize = 120;
    const JOINTS: usize = 200;
    for (profiles, block_m) in [(3, 1.0), (5, 0.1), (20, 2.0)] {
        let rng = &mut Seed(profiles).rng();
        let mut below = 0;
        for site in 0..SITES {
            let true_mean = 6.0 + (site % 9) as f64;
            let true_sd = 1.0 + (site % 3) as f64;
            let error_of_equation = 1.5 * normal(rng);
            let jrcs: Vec<f64> = (0..profiles).map(|_| true_mean + true_sd * normal(rng) + error_of_equation).collect();
            let characteristic = design(&of_profiles(&jrcs), &rock(Some(block_m))).characteristic_mpa(0.5);
            let is_below = |_: &usize| {
                let jrc = (true_mean + true_sd * normal(rng)).max(0.0);
                let jcs_mpa = 97.0 * (0.246 * normal(rng)).exp();
                let joint = Joint { jrc, jcs_mpa, friction_deg: 30.0 + 2.0 * normal(rng) };
                joint.scaled(0.1, 0.1, block_m).peak_mpa(0.5) < characteristic
            };
            below += (0..JOINTS).filter(is_below).count();
        }
        let share = below as f64 / (SITES * JOINTS) as f64;
        assert!((0.02..0.062).contains(&share), "{share} with {profiles} profiles");
    }
}

#[test]
fn a_set_has_no_c_or_phi_until_it_has_a_block_size() {
    let desk = Desk::default();
    let shown = desk.show(with_typed_jrc(None).design_part()).unwrap();
    assert!(column(&shown, "Design values", "φ (°)")[0].is_nan());
    assert_eq!(shown.tables().next().unwrap().columns.last().unwrap().shown(0), "Needs the block size");
}

#[test]
fn a_factor_divides_c_and_tan_phi_and_the_unit_changes_nothing_else() {
    let desk = Desk::default();
    let line = |project: &Project, cohesion: &str| {
        let shown = desk.show(project.design_part()).unwrap();
        [column(&shown, "Design values", cohesion)[0], column(&shown, "Design values", "φ (°)")[0].to_radians().tan()]
    };
    let mut project = with_typed_jrc(Some(1.0));
    let [cohesion, slope] = line(&project, "c (MPa)");
    near((cohesion + 0.5 * slope) / 0.396, 1.0, 0.03);
    project.factors.friction = 1.25;
    project.stress_unit = StressUnit::Kilopascal;
    all_near(&line(&project, "c (kPa)"), &[1e3 * cohesion / 1.25, slope / 1.25], 1e-9);
}

#[test]
fn an_adopted_value_needs_a_reason() {
    let desk = Desk::default();
    let friction = |project: &Project| column(&desk.show(project.design_part()).unwrap(), "Design values", "φ (°)")[0];
    let mut project = with_typed_jrc(Some(1.0));
    project.joints.adopted.friction_deg = Some(33.0);
    assert!(friction(&project).is_nan());
    project.joints.adopted.reason = "Back-analysis of the 2019 slide".into();
    assert_eq!(friction(&project), 33.0);
}

#[test]
#[ignore = "needs ../shared/data"]
fn only_the_first_stage_of_the_geomint_joint_is_fitted() {
    let desk = Desk::default();
    let text = String::from_utf8(shared("geomint-joint/shear-tests.csv")).unwrap();
    let fitted = |project: &Project| project.joints.strength_input().assess(&desk).unwrap().measured.unwrap().jrc;
    let mut project = Project::default();
    project.joints.strength.settings =
        Settings { jrc_source: JrcSource::ShearTests, jcs_mpa: Some(120.0), ..rock(None) };
    project.set_sources(Kind::ShearTests, vec![desk.file("stages.csv", text.clone())]);
    near(fitted(&project), 18.81, 0.01);
    project.set_sources(Kind::ShearTests, vec![desk.file("tests.csv", text.replacen("stage", "Test", 1))]);
    assert!(fitted(&project) < 13.0);
    project.joints.strength.tests.are_stages = true;
    near(fitted(&project), 18.81, 0.01);
}
