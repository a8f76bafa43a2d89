//! Exploring a table and explaining a model.

use crate::common::*;
use base::random::{Seed, normal};
use base::stats::{mean, shares, variance};
use learn::explain::{Sensitivity, Shapley, ale, lime, partial_dependence, permutation_rises};
use learn::explore::mixture::{self, Covariance, Points};
use learn::explore::{grey, variance_inflation};
use learn::tree::ForestSettings;
use learn::{Linear, Predict, Scaler, columns, matrix};

#[test]
#[ignore = "needs ../shared/data"]
#[expect(clippy::approx_constant, reason = "3.14 is a share in the paper")]
fn queens_meets_the_papers_tables() {
    let desk = Desk::default();
    let (study, comparison) = desk.study(&desk.file("queens.csv", shared("queens-tbm/queens.csv")), formulas_only());
    let (data, x) = (&comparison.data, comparison.data.x());
    all_near(
        &grey(&columns(x), &data.y, 0.5).iter().map(|g| g.grade).collect::<Vec<_>>(),
        &[0.73047, 0.70700, 0.71197, 0.60914, 0.70055],
        1e-5,
    );
    let model = |name: &str| study.model(&comparison.named(name).entry, &desk).unwrap();
    for (name, table_7) in [
        ("M1", [49.63, 24.83, 11.33, 11.07, 3.14]),
        ("M2", [46.36, 26.10, 10.64, 10.27, 6.63]),
        ("M3", [47.92, 25.63, 8.63, 6.14, 11.67]),
        ("M4", [46.53, 26.31, 9.01, 9.75, 8.40]),
        ("M6", [46.24, 28.48, 8.84, 10.24, 6.20]),
    ] {
        all_near(&Sensitivity::of(&*model(name), x).elasticity_shares(), &table_7, 0.3);
    }
    for (name, table_6) in [
        ("M1", [45.69, 12.73, 21.22, 18.90, 1.46]),
        ("M2", [46.12, 13.07, 19.44, 18.32, 3.05]),
        ("M3", [37.20, 11.42, 25.49, 20.63, 5.25]),
        ("M6", [38.85, 13.21, 28.52, 16.82, 2.60]),
    ] {
        let ranges: Vec<f64> =
            (0..5).map(|i| partial_dependence(&*model(name), x, i, data.inputs[i].range).importance()).collect();
        all_near(&shares(&ranges), &table_6, 0.5);
    }
    let dpw = ale(&*model("M1"), x, 3);
    assert!(dpw.curve.len() <= 7);
    near(dpw.importance(), 0.2161 * 1.95, 0.005);
}

#[test]
fn mixtures_match_scikit_learn_from_the_same_start() {
    let reference = reference();
    let (x, rows) = (rows_from_json(&reference["x"]), from_json::<Vec<Vec<f64>>>(&reference["x"]));
    for (name, covariance) in [
        ("full", Covariance::Full),
        ("tied", Covariance::Tied),
        ("diag", Covariance::Diagonal),
        ("spherical", Covariance::Spherical),
    ] {
        let fit = mixture::Settings { covariance, floor: 1e-6, ..Default::default() }
            .fit_from(&Points::new(x.view()), &rows[..3])
            .unwrap();
        all_near(&[fit.log_likelihood, fit.bic()], &from_json::<Vec<f64>>(&reference["mixtures"][name]), 1e-6);
    }
}

#[test]
fn three_planted_classes_are_found_despite_collinearity_and_duplicates() {
    let rng = &mut Seed(1).rng();
    let [a, b] = [[-1.2, 0.0, 1.2], [0.7, -1.4, 0.7]]
        .map(|centres| (0..150).map(|row| centres[row % 3] + 0.25 * normal(rng)).collect::<Vec<_>>());
    let twice: Vec<f64> = a.iter().map(|a| 2.0 * a).collect();
    assert!(variance_inflation(&[a.clone(), b.clone(), twice.clone()])[0] > 1e6);
    let points = Points::new(matrix(&[a, b, twice].map(|column| [&column[..], &column[..15]].concat())).view());
    let fits: Vec<_> =
        (1..=6).map(|classes| mixture::Settings::default().fit(&points, classes, Seed(1)).unwrap()).collect();
    assert_eq!(mixture::choose(&fits), Some(2));
    assert!(
        fits[2]
            .memberships(&points)
            .iter()
            .all(|shares| (0..150).all(|row| (shares[row] - shares[row % 3]).abs() < 0.05))
    );
}

#[test]
fn explainers_recover_a_linear_model() {
    let (columns, model) = (friedman(200, 1), Linear { intercept: 1.0, slopes: vec![3.0, -2.0, 0.0] });
    let (x, rng) = (matrix(&columns[..3]), &mut Seed(1).rng());
    let (scalers, row) = (Scaler::each(x.view(), true), x.row(7).to_vec());
    let local = lime(&model, &row, &scalers, 500, rng).unwrap();
    all_near(&[0, 1, 2].map(|k| local.slopes[k] / scalers[k].spread), &model.slopes, 1e-6);
    near(local.r2, 1.0, 1e-9);
    let curve = ale(&model, x.view(), 1).curve;
    near((curve[5][1] - curve[2][1]) / (curve[5][0] - curve[2][0]), -2.0, 1e-9);
    all_near(&Shapley::new(&model, x.view(), 200).values(&row, rng), &local.contributions, 1e-6);
    let shuffled_mse = mean(&permutation_rises(&model, x.view(), &model.predict(x.view()), 0, &columns[0], rng));
    near(shuffled_mse / (2.0 * 9.0 * variance(&columns[0])), 1.0, 0.25);
}

#[test]
fn shapley_values_of_a_forest_add_up_and_its_elasticities_are_not_zero() {
    let columns = [friedman(150, 1), friedman(150, 2)].concat();
    for inputs in [5, 11] {
        let x = matrix(&columns[..inputs]);
        let forest = ForestSettings::FOREST.fit(x.view(), &columns[11], Seed(1));
        let shapley = Shapley::new(&forest, x.view(), 16);
        near(
            shapley.values(&x.row(3).to_vec(), &mut Seed(1).rng()).iter().sum(),
            forest.predict(x.view())[3] - shapley.baseline,
            1e-9,
        );
        assert!(Sensitivity::of(&forest, x.view()).elasticity_shares().iter().all(|share| *share > 0.5));
    }
}
