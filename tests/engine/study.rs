//! Whole studies: their folds, scores, recommendation and intervals.

use crate::common::*;
use rockbench::examples::{Example, MakeExample};
use rockbench::learn::{Model, Predict, columns, matrix};
use rockbench::random::{Seed, shuffled};
use rockbench::stats::{mean, pick};
use rockbench::study::folds::Folds;
use rockbench::study::metrics::Metric;
use rockbench::study::{Comparison, Family, Preset, STACK, Settings, Tuning, Validation};

fn held_out(comparison: &Comparison, name: &str) -> f64 {
    assert_eq!(comparison.chosen(name).name(), name);
    comparison.chosen(name).held_out.score(Metric::R2)
}

fn untuned() -> Settings {
    Settings { tuning: Tuning::Off, ..Settings::default() }
}

#[test]
fn queens_gives_the_six_optima_for_every_seed() {
    let desk = Desk::default();
    let source = desk.file("queens.xlsx", shared!("queens-tbm/queens.xlsx"));
    for seed in 0..10 {
        let (study, comparison) = desk.study(&source, Settings { seed, ..formulas_only() });
        let training =
            ["M1", "M2", "M3", "M4", "M5", "M6"].map(|name| comparison.chosen(name).training.score(Metric::R2));
        all_near(&training, &[0.62042, 0.62946, 0.65789, 0.66742, 0.67008, 0.68613], 1e-5);
        all_near(&["M1", "M3", "M6"].map(|name| held_out(&comparison, name)), &[0.563, 0.626, 0.636], 1e-3);
        let Model::Formula(m6, report) = &study.model(study.entry("M6").unwrap(), &desk).unwrap().top else { panic!() };
        all_near(&m6.coefficients, &[0.7314, 0.0384, -0.0040, 0.1866, 0.0987, -0.0091, 0.0136], 6e-5);
        near(report.convergence.last().unwrap()[1], 0.040367, 1e-5);
    }
}

#[test]
fn queens_recommends_a_formula_and_exposes_the_trees() {
    let desk = Desk::default();
    let (study, comparison) =
        desk.study(&desk.file("queens.csv", shared!("queens-tbm/queens.csv")), Settings::default());
    assert!(study.notices.is_empty(), "{:?}", study.notices);
    comparison
        .models
        .iter()
        .for_each(|m| println!("{} {:.3} {:.3}", m.name(), m.held_out.score(Metric::R2), m.training.score(Metric::R2)));
    assert!(["M3", "M6"].contains(&comparison.chosen("").name()));
    assert!(comparison.chosen("").held_out.score(Metric::R2) >= 0.6);
    assert!(
        comparison.chosen("Random forest").training.score(Metric::R2) > held_out(&comparison, "Random forest") + 0.4
    );
}

#[test]
fn the_stack_keeps_up_with_its_best_base_and_intervals_cover_on_concrete() {
    let desk = Desk::default();
    let source = desk.file("concrete.xls", shared!("concrete/concrete.xls"));
    let (_, comparison) = desk.study(&source, Settings::default());
    let best = Family::BASES.map(|family| held_out(&comparison, family.name())).into_iter().fold(0.0, f64::max);
    println!("stack {} against {best}", held_out(&comparison, STACK));
    assert!(held_out(&comparison, STACK) > best - 0.005);
    let all = [columns(comparison.data.x()), vec![comparison.data.y.clone()]].concat();
    let order = shuffled(1030, &mut Seed(1).rng());
    let [inside, outside] =
        [&order[..630], &order[630..]].map(|rows| all.iter().map(|column| pick(column, rows)).collect::<Vec<_>>());
    intervals_cover(&inside, &outside);
}

fn intervals_cover(inside: &[Vec<f64>], outside: &[Vec<f64>]) {
    let desk = Desk::default();
    let (study, comparison) = desk.study(&desk.table(&table_of(inside)), untuned());
    let (measured, x) = outside.split_last().unwrap();
    for model in &comparison.models {
        let predicted = study.model(&model.entry, &desk).unwrap().predict(matrix(x).view());
        let covered = measured.iter().zip(predicted).filter(|(m, p)| (*m - p).abs() <= model.margin()).count() as f64
            / measured.len() as f64;
        println!("{} covers {covered}", model.name());
        near(covered, 0.9, 0.05);
    }
}

#[test]
fn intervals_cover_generated_rows() {
    intervals_cover(&friedman(500, 1), &friedman(3000, 2));
}

#[test]
fn a_shuffled_target_cannot_be_predicted() {
    let mut scores = std::collections::BTreeMap::<String, Vec<f64>>::new();
    for seed in 0..10 {
        let (desk, mut columns) = (Desk::default(), friedman(60, 1));
        columns[5] = pick(&columns[5], &shuffled(60, &mut Seed(seed).rng()));
        for model in &desk.study(&desk.table(&table_of(&columns)), Settings::default()).1.models {
            scores.entry(model.name().into()).or_default().push(model.held_out.score(Metric::R2));
        }
    }
    assert_eq!(scores.len(), 10);
    assert!(scores.values().all(|scores| mean(scores) < 0.05), "{scores:?}");
}

#[test]
fn a_specimen_is_never_on_both_sides_of_a_ranking_fold() {
    let table = table_of(&friedman(61, 1))
        .text("Specimen", (0..61).map(|row| format!("J{}", row / 9)))
        .number("Chainage", (0..61).map(f64::from));
    let data = Desk::default().dataset("t.csv", table.to_csv().unwrap()).unwrap();
    for validation in
        [Validation::Automatic, Validation::Holdout, Validation::Shuffled, Validation::Groups, Validation::Blocks]
    {
        let folds = Folds::new(&data, &Settings { validation, repeats: 2, ..Settings::default() }).unwrap();
        let apart = |a: &[usize], b: &[usize]| {
            !a.is_empty() && !b.is_empty() && a.iter().all(|a| b.iter().all(|b| a / 9 != b / 9))
        };
        for index in folds.ranking.clone() {
            let outer = &folds.splits[index];
            assert!(apart(&outer.train, &outer.test), "{validation:?}");
            assert!(
                folds
                    .inner(&data, index)
                    .iter()
                    .all(|inner| apart(&pick(&outer.train, &inner.train), &pick(&outer.train, &inner.test)))
            );
        }
    }
}

#[test]
fn the_jrc_example_ranks_the_twelve_equations_and_takes_paper_settings() {
    let desk = Desk::default();
    let source = desk.local.now(MakeExample(Example::JrcTable)).unwrap();
    let (study, comparison) = desk.study(&source, Settings { paper: true, ..Settings::default() });
    assert_eq!((study.preset, study.rows, comparison.models.len()), (Preset::Jrc, 112, 22));
    assert_eq!(comparison.folds.splits[1].test.len(), 23);
    assert!(comparison.chosen("").caveat.is_empty());
    assert!(matches!(study.model(study.entry(STACK).unwrap(), &desk).unwrap().top, Model::Trees(_)));
}

#[test]
fn a_target_computed_from_its_inputs_is_called_leakage() {
    let mut columns = friedman(50, 1);
    let notices = |columns: &[Vec<f64>]| {
        format!("{:?}", Desk::default().dataset("t.csv", table_of(columns).to_csv().unwrap()).unwrap().notices)
    };
    assert!(!notices(&columns).contains("leakage"));
    columns[5] = (0..50).map(|row| columns[1][row] / columns[3][row]).collect();
    assert!(notices(&columns).contains("follows almost exactly from var1, var3"));
}
