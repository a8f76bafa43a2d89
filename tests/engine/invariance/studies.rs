//! A study's scores and explanations under tiny noise, shifts, scales and chance repeats.

use super::in_any_order;
use crate::common::*;
use base::random::{Rng, Seed, below, normal, uniform};
use base::stats::sd;
use learn::explain::Sensitivity;
use learn::metrics::Metric;
use learn::tree::{BoostSettings, ForestSettings};
use learn::{Predict, columns, matrix};
use proptest::prelude::*;
use strum::IntoEnumIterator;
use workbench::features::study::{Family, Settings, TypedFormula, View};
use workbench::project::Part;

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
    let formulas = vec![TypedFormula { number: 1, text: "a + b*var0 + c*var1".into(), limits: Vec::new() }];
    let (study, comparison) = desk.study(&desk.table(&table_of(columns)), Settings { formulas, ..Settings::default() });
    assert!(study.failures.is_empty());
    study.entries.iter().map(|entry| comparison.chosen(Some(&entry.candidate.id)).held_out.score(Metric::R2)).collect()
}

fn copies(columns: &Columns) -> usize {
    let data = Desk::default().dataset("t.csv", table_of(columns).to_csv().unwrap()).unwrap();
    data.rows() - data.originals().len()
}

fn rows_of(table: &Columns) -> Vec<Vec<f64>> {
    columns(matrix(table).t())
}

/// The copies that are found once some rows are added again and all are shuffled.
fn copies_in_any_order(table: &Columns, again: usize, rng: &mut Rng) -> usize {
    let rows = rows_of(table);
    copies(&columns(matrix(&in_any_order(&[&rows[..], &rows[..again]].concat(), rng)).t()))
}

/// Grades from 1 to 5, and a continuous score that follows them loosely.
fn scored_grades(rows: usize, inputs: usize, rng: &mut Rng) -> Columns {
    let mut columns: Columns = (0..inputs).map(|_| (0..rows).map(|_| (1 + below(5, rng)) as f64).collect()).collect();
    let score = |row: usize| columns.iter().map(|grades| 0.6 * grades[row]).sum::<f64>() + 2.0 * normal(rng);
    columns.push((0..rows).map(score).collect());
    columns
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

    #[test]
    fn grades_that_are_pasted_again_in_part_are_copies(seed: u64, rows in 60..1500usize) {
        let rng = &mut Seed(seed).rng();
        let table = grades(rows, rng);
        prop_assert_eq!(copies_in_any_order(&table, rows - 1, rng), rows - 1);
        let half_again = table.iter().map(|column| [column, &column[..rows / 2]].concat()).collect();
        // Chance may add a row or two at the end of the stretch.
        near(copies(&half_again) as f64, (rows / 2) as f64, 2.0);
    }

    #[test]
    fn copies_are_found_in_any_order_where_chance_makes_few(seed: u64) {
        let rng = &mut Seed(seed).rng();
        for (rows, inputs, again) in [(200, 3, 50), (300, 5, 10)] {
            let found = copies_in_any_order(&scored_grades(rows, inputs, rng), again, rng);
            prop_assert!((again..=again + 4).contains(&found), "{found} for {again}");
        }
        let mut whole_scores = scored_grades(300, 6, rng);
        whole_scores[6].iter_mut().for_each(|score| *score = score.round());
        prop_assert!(copies(&whole_scores) <= 4);
        prop_assert!((150..160).contains(&copies_in_any_order(&whole_scores, 150, rng)));
    }

    #[test]
    fn sorted_or_related_grades_are_no_copies(seed: u64, rows in 200..1500usize, sorted_by in 1..5usize) {
        let rng = &mut Seed(seed).rng();
        let mut sorted = rows_of(&grades(rows, rng));
        sorted.sort_by(|a, b| a[..sorted_by].partial_cmp(&b[..sorted_by]).unwrap());
        prop_assert_eq!(copies(&columns(matrix(&sorted).t())), 0);
        let quality: Vec<f64> = (0..rows).map(|_| normal(rng)).collect();
        let related = (0..5).map(|_| quality.iter().map(|own| (own + 0.4 * normal(rng)).round()).collect()).collect();
        prop_assert_eq!(copies(&related), 0);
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
fn trees_give_no_elasticity_to_noise_that_lies_far_from_zero() {
    for seed in 0..6 {
        let rng = &mut Seed(seed).rng();
        let row = |_| {
            let (flag, grade) = (below(2, rng) as f64, [10.0, 20.0, 50.0][below(3, rng)]);
            vec![flag, grade, 100.0 + 3.0 * normal(rng), 10.0 + 3.0 * flag + 0.05 * grade + 0.7 * normal(rng)]
        };
        let table = table_of(&columns(matrix(&(0..400).map(row).collect::<Vec<_>>()).t()));
        let (desk, trees) = (Desk::default(), [Family::Forest, Family::LevelWise]);
        let left_out = Family::iter().filter(|family| !trees.contains(family)).collect();
        let (study, _) = desk.study(&desk.table(&table), Settings { left_out, ..Settings::default() });
        for family in trees {
            let shown = desk.show(Some(Part::of_study(&study, Some(&family.id()), View::Importance))).unwrap();
            all_near(&column(&shown, "Variable importance", "Elasticity (%)"), &[51.0, 49.0, 0.0], 10.0);
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn queens_keeps_its_scores_under_tiny_noise_and_in_other_units() {
    let data = Desk::default().dataset("queens.csv", shared("queens-tbm/queens.csv")).unwrap();
    let own: Columns = [columns(data.x()), vec![data.y.clone()]].concat();
    let expected = scores(&own);
    let rescaled = own.iter().map(|column| column.iter().map(|value| 0.3048 * value + 1000.0).collect()).collect();
    all_near(&scores(&rescaled), &expected, 0.03);
    for seed in 0..3 {
        all_near(&scores(&with_noise(own.clone(), &mut Seed(seed).rng())), &expected, 0.03);
    }
}
