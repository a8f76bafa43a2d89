//! Tables of direct shear tests.

use super::{peak, table};
use crate::common::*;
use workbench::features::strength::columns::ShearTests;
use workbench::project::Kind;

const STRESSES: [f64; 4] = [0.5, 1.0, 2.0, 4.0];

fn read(text: String) -> ShearTests {
    let desk = Desk::default();
    ShearTests::read(&Kind::ShearTests.sheet(&desk.file("t.csv", text), &desk).unwrap()).unwrap()
}

#[track_caller]
fn gives_jrc_10(text: String, friction_deg: f64) {
    let jrcs = read(text)
        .tests
        .iter()
        .map(|test| test.back_analyse(Some(100.0), Some(friction_deg)).joint.jrc)
        .collect::<Vec<_>>();
    all_near(&jrcs, &[10.0; 4], 1e-6);
}

fn four(header: &str, row: impl Fn(usize, f64, f64) -> String) -> String {
    table(header, 4, |test| row(test + 1, STRESSES[test], peak(STRESSES[test])))
}

#[test]
fn the_peak_is_found_under_any_heading() {
    gives_jrc_10(four("Normal (kPa),Peak shear (kPa)", |_, n, s| format!("{},{}", 1e3 * n, 1e3 * s)), 30.0);
    gives_jrc_10(four("All stresses in kPa\nNormal stress,τmax", |_, n, s| format!("{},{}", 1e3 * n, 1e3 * s)), 30.0);
    let both = "Peak,,Residual,\nNormal stress,Shear stress,Normal stress,Shear stress";
    gives_jrc_10(four(both, |_, n, s| format!("{n},{s},{},{}", 1.05 * n, 0.6 * n)), 30.0);
    for header in [
        "Test,Normal stress,Shear stress,\n,,Residual,Peak\n,MPa,MPa,MPa",
        "Test,Normal stress,Shear stress (MPa),\nTest,Normal stress,Residual,Peak",
        ",,Residual,Peak\nTest,Normal stress,Shear stress,Shear stress",
        "Test,Normal stress,Shear stress,Peak shear stress",
    ] {
        gives_jrc_10(four(header, |k, n, s| format!("{k},{n},{},{s}", 0.6 * n)), 30.0);
    }
}

#[test]
fn a_stress_without_a_unit_beside_one_in_kilopascals_is_asked_about() {
    let desk = Desk::default();
    let source =
        desk.file("t.csv", four("Normal stress (kPa),Shear stress", |_, n, s| format!("{},{}", 10.0 * n, 10.0 * s)));
    let source = desk.answer(Kind::ShearTests, &source, "Normal stress is in kPa", "kPa", None);
    let tests = ShearTests::read(&Kind::ShearTests.sheet(&source, &desk).unwrap()).unwrap().tests;
    near(tests[0].shear_mpa, peak(0.5) / 100.0, 1e-12);
}

#[test]
fn a_bare_phi_is_the_residual_angle_unless_it_is_the_tests_own() {
    gives_jrc_10(four("sigma_n_MPa,tau_peak_MPa,phi_deg", |_, n, s| format!("{n},{s},30")), 35.0);
    let secant = |normal: f64, shear: f64| (shear / normal).atan().to_degrees();
    let weak = read(four("sigma_n,tau,phi", |_, n, s| format!("{n},{},{:.1}", 0.7 * s, secant(n, 0.7 * s))));
    assert!(weak.tests.iter().all(|test| test.friction_deg.is_none()));
}

#[test]
fn whole_curves_give_their_peaks() {
    const SHARES: [f64; 9] = [0.05, 0.5, 0.9, 1.0, 0.9, 0.8, 0.75, 0.7, 0.7];
    let curves = |header: &str, row: &dyn Fn(usize, usize, f64, f64) -> String| {
        four(header, |k, n, s| (0..9).map(|i| row(k, i, n, SHARES[i] * s)).collect::<Vec<_>>().join("\n"))
    };
    let with_displacement = "Test,Shear displacement (mm),Normal stress,Shear stress";
    gives_jrc_10(curves(with_displacement, &|k, i, n, s| format!("T{k},{i},{n},{s}")), 30.0);
    gives_jrc_10(curves(with_displacement, &|k, i, n, s| format!("A,{},{n},{s}", 9 * k + i)), 30.0);
    gives_jrc_10(curves("Normal stress,Shear stress", &|_, _, n, s| format!("{n},{s}")), 30.0);
    let repeats = table("Specimen,Normal stress,Shear stress", 8, |i| format!("A,1,{}", 1.1 + 0.02 * i as f64));
    assert_eq!(read(repeats).tests.len(), 8);
}

#[test]
fn the_rock_of_a_specimen_that_is_named_once_holds_for_all_its_tests() {
    let row = |k, n, s| if k == 1 { format!("A,{n},{s},100,30") } else { format!(",{n},{s},,") };
    gives_jrc_10(four("Specimen,Normal stress,Shear stress,JCS,φr", row), 20.0);
}
