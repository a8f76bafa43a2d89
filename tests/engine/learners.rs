//! The learners against the Python libraries, whose values `bench/reference.py` writes.

use crate::common::*;
use base::random::Seed;
use base::stats::sd;
use learn::folds::Split;
use learn::metrics::r2;
use learn::stack::weights;
use learn::svr::SvrSettings;
use learn::tree::{BoostSettings, ForestSettings};
use learn::validate::Rows;
use learn::{Learner, Predict, matrix};
use strum::IntoEnumIterator;
use workbench::features::study::Family;

#[test]
fn deterministic_fits_match_python() {
    let reference = reference();
    let (x, unseen, y) =
        (rows_from_json(&reference["x"]), rows_from_json(&reference["unseen"]), from_json::<Vec<f64>>(&reference["y"]));
    let level = BoostSettings { trees: 20, depth: 3, ..BoostSettings::LEVEL_WISE };
    for (name, learner, rows, tolerance) in [
        (
            "tree",
            Learner::Forest(ForestSettings { trees: 1, depth: 4, leaf_rows: 5, input_share: 1.0, bootstrap: false }),
            &unseen,
            1e-5,
        ),
        ("svr", Learner::Svr(SvrSettings { c: 3.0, ..SvrSettings::default() }), &unseen, 5e-3),
        ("level_wise", Learner::Boost(level), &x, 1e-4),
        (
            "level_wise_penalised",
            Learner::Boost(BoostSettings { l2: 5.0, l1: 1.0, least_gain: 0.5, ..level }),
            &x,
            1e-4,
        ),
        (
            "leaf_wise",
            Learner::Boost(BoostSettings {
                trees: 20,
                leaves: Some(6),
                leaf_rows: Some(8),
                bin_rows: 1,
                ..BoostSettings::LEAF_WISE
            }),
            &x,
            1e-4,
        ),
    ] {
        println!("{name}");
        let predicted = learner.fit(x.view(), &y, true, Seed(0)).unwrap().predict(rows.view());
        all_near(&predicted, &from_json::<Vec<f64>>(&reference["predictions"][name]), tolerance);
    }
}

fn held_out_r2(learner: &Learner, rows: &Rows) -> f64 {
    let fold = |row: &usize| (((*row as u64 * 2_654_435_761) % (1 << 32)) >> 16) % 5;
    let split = |k| (0..rows.y.len()).partition(|row| fold(row) != k);
    let folds: Vec<Split> = (0..5).map(split).map(|(train, test)| Split { train, test }).collect();
    r2(&rows.y, &rows.cross_validate(&folds, |rows| learner.fit(rows.x.view(), &rows.y, true, Seed(1))).unwrap().1)
}

#[test]
#[ignore = "needs ../shared/data"]
fn each_learner_keeps_up_with_its_python_peer_on_concrete() {
    let data = Desk::default().dataset("concrete.xls", shared("concrete/concrete.xls")).unwrap();
    assert_eq!(data.x().dim(), (1030, 8));
    let peers: std::collections::BTreeMap<String, f64> = from_json(&reference()["concrete_r2"]);
    for (name, peer) in peers {
        let learner = Family::iter().find(|family| family.name() == name).unwrap().learner(false).unwrap();
        let ours = held_out_r2(&learner, &Rows { x: data.x().to_owned(), y: data.y.clone() });
        println!("{name}: {ours:.4} against {peer:.4}");
        assert!(ours > peer - 0.015);
    }
}

fn rows(columns: &[Vec<f64>]) -> Rows {
    Rows { x: matrix(&columns[..5]), y: columns[5].clone() }
}

#[test]
fn the_unit_of_a_column_does_not_matter() {
    let columns = friedman(200, 1);
    let mut scaled = columns.clone();
    scaled[0].iter_mut().for_each(|value| *value *= 6894.757);
    scaled[5].iter_mut().for_each(|value| *value *= 1e-4);
    for family in Family::iter() {
        let Some(learner) = family.learner(false) else { continue };
        let tolerance = if matches!(family, Family::Svr | Family::Gam | Family::Linear) { 1e-6 } else { 0.01 };
        let score = held_out_r2(&learner, &rows(&columns));
        println!("{family:?} {score}");
        assert!(score > 0.6);
        near(held_out_r2(&learner, &rows(&scaled)), score, tolerance);
    }
}

#[test]
fn boosters_learn_from_thirty_rows_and_with_goss() {
    let few = rows(&friedman(30, 2));
    for settings in [BoostSettings::LEVEL_WISE, BoostSettings::LEAF_WISE] {
        assert!(sd(&settings.fit(few.x.view(), &few.y, Seed(0)).predict(few.x.view())) > 0.7 * sd(&few.y));
    }
    let [plain, sampled] =
        [false, true].map(|goss| held_out_r2(&Family::LeafWise.learner(goss).unwrap(), &rows(&friedman(1500, 3))));
    assert!(sampled != plain && sampled > plain - 0.03, "{sampled} against {plain}");
}

#[test]
fn a_gam_recovers_additive_curves_and_goes_on_straight() {
    let columns = friedman(400, 4);
    let y: Vec<f64> = (0..400).map(|row| (6.0 * columns[0][row]).sin() + 2.0 * columns[1][row]).collect();
    let model = Learner::Gam.fit(matrix(&columns[..2]).view(), &y, true, Seed(0)).unwrap();
    all_near(
        &model.predict(ndarray::array![[0.25, 0.5], [0.6, 3.0]].view()),
        &[1.5f64.sin() + 1.0, 3.6f64.sin() + 6.0],
        0.03,
    );
}

#[test]
fn stack_weights_favour_the_base_that_is_right() {
    let columns = friedman(200, 5);
    let off =
        |k: usize, size: f64| (0..200).map(|row| columns[5][row] + size * (columns[k][row] - 0.5)).collect::<Vec<_>>();
    // Independent errors of sizes 1 and 2 are best weighted 4 to 1. The third repeats the first one's error, tenfold.
    all_near(&weights(matrix(&[off(0, 1.0), off(1, 2.0), off(0, 10.0)]).view(), &columns[5]), &[0.8, 0.2, 0.0], 0.05);
}
