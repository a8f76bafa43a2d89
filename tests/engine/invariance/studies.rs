//! A study's scores and explanations under tiny noise, shifts, scales and chance repeats.

use super::in_any_order;
use crate::common::*;
use proptest::prelude::*;
use rockbench::explain::Sensitivity;
use rockbench::learn::{BoostSettings, ForestSettings, Predict, columns, matrix};
use rockbench::random::{Rng, Seed, below, normal, uniform};
use rockbench::stats::sd;
use rockbench::study::metrics::Metric;
use rockbench::study::{Settings, TypedFormula};

type Columns = Vec<Vec<f64>>;

/// Three grades, and a class that follows them loosely.
fn grades(rows: usize, rng: &mut Rng) -> Columns {
    let mut columns: Columns =
        [5, 4, 3].map(|levels| (0..rows).map(|_| (1 + below(levels, rng)) as f64).collect()).into();
    let class = |row: usize| (0.5 * columns[0][row] + 0.4 * columns[1][row] + 0.7 * normal(rng)).round();
    columns.push((0..rows).map(class).collect());
    columns
}

/// Every model's held-out R² in the default study, in the order of their names.
fn scores(columns: &Columns) -> Vec<f64> {
    let desk = Desk::default();
    let formulas = vec![TypedFormula { text: "a + b*var0 + c*var1".into(), limits: Vec::new() }];
    let (study, comparison) = desk.study(&desk.table(&table_of(columns)), Settings { formulas, ..Settings::default() });
    assert!(study.failures.is_empty());
    study.entries.iter().map(|entry| comparison.chosen(&entry.candidate.name).held_out.score(Metric::R2)).collect()
}

fn copies(columns: &Columns) -> usize {
    let data = Desk::default().dataset("t.csv", table_of(columns).to_csv().unwrap()).unwrap();
    data.rows() - data.originals().len()
}

fn with_noise(mut columns: Columns, rng: &mut Rng) -> Columns {
    let target = columns.last_mut().unwrap();
    let size = 1e-4 * sd(target);
    target.iter_mut().for_each(|value| *value += size * normal(rng));
    columns
}

fn table(kind: usize, rng: &mut Rng) -> Columns {
    match kind {
        0 => grades(500, rng),
        1 => friedman(200, below(1000, rng) as u64),
        _ => friedman(150, below(1000, rng) as u64).iter().map(|column| column.repeat(2)).collect(),
    }
}

proptest! {
    #![proptest_config(config(3))]

    #[test]
    fn tiny_noise_on_the_target_changes_no_score(seed: u64) {
        for kind in 0..3 {
            let rng = &mut Seed(seed).rng();
            let columns = table(kind, rng);
            all_near(&scores(&with_noise(columns.clone(), rng)), &scores(&columns), 0.03);
        }
    }

    #[test]
    fn a_shift_or_scale_of_any_column_changes_no_score(seed: u64) {
        for kind in 0..2 {
            let rng = &mut Seed(seed).rng();
            let columns = table(kind, rng);
            let moved = |column: &Vec<f64>| {
                let (scale, shift) = (10f64.powf(8.0 * uniform(rng) - 4.0), [0.0, 6.5e6, -300.0][below(3, rng)]);
                column.iter().map(|value| (value + shift) * scale).collect()
            };
            all_near(&scores(&columns.iter().map(moved).collect()), &scores(&columns), 0.03);
        }
    }
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn rows_that_agree_by_chance_are_no_copies_and_real_ones_are(seed: u64, rows in 60..1500usize) {
        let rng = &mut Seed(seed).rng();
        let independent = grades(rows, rng);
        prop_assert_eq!(copies(&independent), 0);
        let once: Vec<Vec<f64>> = columns(matrix(&independent).t());
        let twice = columns(matrix(&in_any_order(&[once.clone(), once].concat(), rng)).t());
        prop_assert_eq!(copies(&with_noise(twice, rng)), rows);
        let some_again = friedman(rows, seed).iter().map(|column| [column, &column[..7]].concat()).collect();
        prop_assert_eq!(copies(&some_again), 7);
    }
}

#[test]
fn trees_give_an_input_of_few_values_its_elasticity() {
    let (rng, mut columns) = (&mut Seed(1).rng(), friedman(300, 1));
    columns[0] = (0..300).map(|_| (1 + below(5, rng)) as f64).collect();
    let y: Vec<f64> = columns[0].iter().map(|class| 40.0 - 6.0 * class + normal(rng)).collect();
    let x = matrix(&columns[..4]);
    let models: [&dyn Predict; 2] =
        [&ForestSettings::FOREST.fit(x.view(), &y, Seed(1)), &BoostSettings::LEVEL_WISE.fit(x.view(), &y, Seed(1))];
    for model in models {
        let found = Sensitivity::of(model, x.view());
        near(found.jacobian.column(0).mean().unwrap(), -6.0, 0.5);
        assert!(found.elasticity_shares()[0] > 70.0, "{:?}", found.elasticity_shares());
    }
}

#[test]
fn queens_keeps_its_scores_under_tiny_noise_and_in_other_units() {
    let data = Desk::default().dataset("queens.csv", shared!("queens-tbm/queens.csv")).unwrap();
    let own: Columns = [columns(data.x()), vec![data.y.clone()]].concat();
    let expected = scores(&own);
    let rescaled = own.iter().map(|column| column.iter().map(|value| 0.3048 * value + 1000.0).collect()).collect();
    all_near(&scores(&rescaled), &expected, 0.03);
    for seed in 0..3 {
        all_near(&scores(&with_noise(own.clone(), &mut Seed(seed).rng())), &expected, 0.03);
    }
}
