//! Design values against worked checks, and against sites whose truth is known.

use crate::common::*;
use base::random::{Seed, normal};
use base::stats::{mean, sd};
use rock::strength::{Design, Hammer, Joint, JrcSource, Measured, Rebounds, Sample, Settings};
use workbench::features::design::Adopted;
use workbench::features::strength::{Assessment, StressUnit};
use workbench::project::{Kind, Project};

fn rock(block_m: Option<f64>) -> Settings {
    Settings { jcs_mpa: Some(100.0), friction_deg: Some(30.0), normal_mpa: Some(0.5), block_m, ..Settings::default() }
}

fn of_profiles(jrcs: &[f64]) -> Measured {
    let sample = Some(Sample { count: jrcs.len(), sd: sd(jrcs), is_of_tests: false });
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
        assert!((0.02..0.05).contains(&share), "{share} with {profiles} profiles");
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

/// A set whose JRC comes from a table of tests, and all that is said of its strength.
fn from_tests(text: &str) -> Assessment {
    let desk = Desk::default();
    let mut project = Project::default();
    project.joints.strength.settings = Settings { jrc_source: JrcSource::ShearTests, ..rock(Some(0.1)) };
    project.set_sources(Kind::ShearTests, vec![desk.file("t.csv", text)]);
    project.joints.strength_input().assess(&desk).unwrap()
}

#[test]
fn tests_that_give_the_jrc_bring_their_scatter_and_get_their_own_strength_back() {
    let of_other_rock = from_tests("Normal stress,Shear stress,JCS,φr\n0.5,0.45,30,24\n").design.unwrap();
    near(of_other_rock.joint.peak_mpa(0.5), 0.45, 1e-4);
    let scattered = from_tests("Normal stress,Shear stress\n0.5,0.33\n0.5,0.4\n0.5,0.66\n0.5,1.1\n0.5,1.2\n");
    assert!(scattered.design.unwrap().characteristic_mpa(0.5) < 0.36);
    let mostly_weak =
        from_tests("Normal stress,Shear stress\n0.5,0.66\n0.5,0.27\n0.5,0.26\n0.5,0.28\n").design.unwrap();
    assert!(mostly_weak.spreads.jrc.sd > 5.0);
    assert!(mostly_weak.notices.iter().any(|notice| notice.text.contains("below the characteristic")));
}

#[test]
fn tests_are_told_from_stages_readings_and_spikes() {
    let origin = |text: &str| from_tests(text).measured.unwrap().origin;
    let peaks = "Test,Normal stress,Shear stress,Shear displacement (mm)\nA,0.5,0.6,0.5\nB,0.5,0.5,0.6\nC,0.5,0.9,0.8\nD,0.5,0.55,0.9\nE,0.5,0.45,1.1\n";
    assert_eq!(origin(peaks), "fitted to 5 shear tests");
    assert_eq!(
        origin("Borehole,Normal stress,Shear stress\nB1,0.5,0.9\nB1,0.5,0.45\nB2,1,1\n"),
        "fitted to 3 shear tests"
    );
    let stages = "Specimen,Stage,Normal stress,Shear stress\nA,1st,0.5,0.6\nA,2nd,1,1\nB,1a,0.5,0.6\nB,2a,1,1\n";
    assert_eq!(origin(stages), "fitted to 2 shear tests");
    let shears = [0.0, 0.3, 0.6, 0.55, 0.5, 0.5, 1.1, 0.5, 0.5];
    let rows: String = shears.iter().zip(0..).map(|(shear, mm)| format!("{mm},0.5,{shear}\n")).collect();
    let curve = from_tests(&format!("Shear displacement (mm),Normal stress,Shear stress\n{rows}"));
    near(curve.design.unwrap().joint.peak_mpa(0.5), 0.6, 1e-4);
}

#[test]
fn what_is_adopted_for_one_model_reaches_the_other() {
    let desk = Desk::default();
    let mut project = with_typed_jrc(Some(1.0));
    project.joints.adopted =
        Adopted { jrc: Some(0.0), residual_deg: Some(22.0), reason: "Clay".into(), ..Adopted::default() };
    let shown = desk.show(project.design_part()).unwrap();
    near(
        column(&shown, "Design values", "Secant φ (°)")[0].to_radians().tan(),
        22f64.to_radians().tan() * 0.396 / 0.460,
        0.005,
    );
    project.joints.adopted =
        Adopted { cohesion_mpa: Some(0.0), friction_deg: Some(25.0), reason: "Slide".into(), ..Adopted::default() };
    let shown = desk.show(project.design_part()).unwrap();
    near(column(&shown, "For Barton-Bandis", "Divide strength by")[0], 0.460 / (0.5 * 25f64.to_radians().tan()), 0.005);
}
