//! Whole studies: their folds, scores, recommendation and intervals.

use crate::common::*;
use base::random::{Seed, shuffled};
use base::stats::{mean, pick};
use learn::metrics::Metric;
use learn::tuning::Tuning;
use learn::{Model, Predict, columns, matrix};
use workbench::features::study::{
    Comparison, Entry, Family, Folds, ModelId, Preset, Settings, TypedFormula, TypedRow, Validation, View,
};
use workbench::project::{Example, MakeExample, Part};

fn held_out(comparison: &Comparison, name: &str) -> f64 {
    assert_eq!(comparison.named(name).name(), name);
    comparison.named(name).held_out.score(Metric::R2)
}

fn untuned() -> Settings {
    Settings { tuning: Tuning::Off, ..Settings::default() }
}

#[test]
#[ignore = "needs ../shared/data"]
fn queens_gives_the_six_optima_for_every_seed() {
    let desk = Desk::default();
    let source = desk.file("queens.xlsx", shared("queens-tbm/queens.xlsx"));
    for seed in 0..10 {
        let (study, comparison) = desk.study(&source, Settings { seed, ..formulas_only() });
        let training =
            ["M1", "M2", "M3", "M4", "M5", "M6"].map(|name| comparison.named(name).training.score(Metric::R2));
        all_near(&training, &[0.62042, 0.62946, 0.65789, 0.66742, 0.67008, 0.68613], 1e-5);
        all_near(&["M1", "M3", "M6"].map(|name| held_out(&comparison, name)), &[0.563, 0.626, 0.636], 1e-3);
        let Model::Formula(m6, report) = &study.model(&comparison.named("M6").entry, &desk).unwrap().top else {
            panic!()
        };
        all_near(&m6.coefficients, &[0.7314, 0.0384, -0.0040, 0.1866, 0.0987, -0.0091, 0.0136], 6e-5);
        near(report.convergence.last().unwrap()[1], 0.040367, 1e-5);
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn queens_recommends_a_formula_and_exposes_the_trees() {
    let desk = Desk::default();
    let (study, comparison) =
        desk.study(&desk.file("queens.csv", shared("queens-tbm/queens.csv")), Settings::default());
    assert!(study.notices.is_empty(), "{:?}", study.notices);
    comparison
        .models
        .iter()
        .for_each(|m| println!("{} {:.3} {:.3}", m.name(), m.held_out.score(Metric::R2), m.training.score(Metric::R2)));
    assert!(["M3", "M6"].contains(&comparison.chosen(None).name().as_str()));
    assert!(comparison.chosen(None).held_out.score(Metric::R2) >= 0.6);
    assert!(
        comparison.named("Random forest").training.score(Metric::R2) > held_out(&comparison, "Random forest") + 0.4
    );
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_stack_keeps_up_with_its_best_base_and_intervals_cover_on_concrete() {
    let desk = Desk::default();
    let source = desk.file("concrete.xls", shared("concrete/concrete.xls"));
    let (_, comparison) = desk.study(&source, Settings::default());
    let best = Family::BASES.map(|family| held_out(&comparison, family.name())).into_iter().fold(0.0, f64::max);
    println!("stack {} against {best}", held_out(&comparison, Family::Stack.name()));
    assert!(held_out(&comparison, Family::Stack.name()) > best - 0.005);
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
        let covered = measured.iter().zip(predicted).filter(|(m, p)| (*m - p).abs() <= model.held_out.margin()).count()
            as f64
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
            scores.entry(model.name()).or_default().push(model.held_out.score(Metric::R2));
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
    assert!((22..=23).contains(&comparison.folds.splits[1].test.len()));
    assert!(comparison.chosen(None).caveat.is_empty());
    assert!(matches!(study.model(study.entry(&Family::Stack.id()).unwrap(), &desk).unwrap().top, Model::Trees(_)));
    let predict = |model: &ModelId, z2: f64| {
        let row = TypedRow(vec![("Z2".into(), z2)]);
        desk.local.now(Part::of_study(&study, Some(model), View::Predict(None, row))).map(|shown| format!("{shown:?}"))
    };
    let misprint = study.entries.iter().find(|entry| entry.candidate.is_misprint()).unwrap();
    refused(predict(&misprint.candidate.id, 0.2), &["gives no predictions", "As printed only"]);
    let in_z2 = |entry: &&Entry| entry.candidate.id.equation().is_some_and(|equation| equation.text.contains("Z2"));
    let sound = &study.entries.iter().filter(in_z2).find(|entry| !entry.candidate.is_misprint()).unwrap().candidate.id;
    assert_eq!([0.2, 0.9].map(|z2| predict(sound, z2).unwrap().contains("JRC is outside 0–20")), [false, true]);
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

#[test]
fn a_table_pasted_twice_scores_no_better() {
    let once = friedman(80, 1);
    let twice: Vec<Vec<f64>> = once.iter().map(|column| column.repeat(2)).collect();
    let [once, twice] = [once, twice].map(|columns| {
        let desk = Desk::default();
        held_out(&desk.study(&desk.table(&table_of(&columns)), untuned()).1, "Level-wise boosting")
    });
    assert!(twice < once + 0.15 && twice < 0.8, "{twice} against {once}");
    let columns: Vec<Vec<f64>> = friedman(20, 1).iter().map(|column| column.repeat(2)).collect();
    for (specimens, is_flattered) in [(5, false), (3, true)] {
        let table = table_of(&columns).text("Specimen", (0..40).map(|row| format!("J{}", row % specimens)));
        let data = Desk::default().dataset("t.csv", table.to_csv().unwrap()).unwrap();
        assert_eq!(format!("{:?}", data.notices).contains("flatters"), is_flattered);
    }
}

#[test]
fn a_holdout_takes_every_row_one_time_in_five() {
    let data = Desk::default().dataset("t.csv", table_of(&friedman(16, 1)).to_csv().unwrap()).unwrap();
    let mut shares = [0.0; 16];
    for seed in 0..500 {
        let folds = Folds::new(&data, &Settings { validation: Validation::Holdout, seed, ..Settings::default() });
        folds.unwrap().splits[1].test.iter().for_each(|&row| shares[row] += 1.0 / 500.0);
    }
    all_near(&shares, &[0.2; 16], 0.06);
}

#[test]
fn few_held_out_rows_are_counted_as_few() {
    let desk = Desk::default();
    let source = desk.table(&table_of(&friedman(20, 1)));
    let holdout = desk.study(&source, Settings { validation: Validation::Holdout, ..formulas_only() }).1;
    assert_eq!(holdout.models[0].held_out.coverage_percent(), 80);
    let repeated = desk.study(&source, Settings { repeats: 10, ..formulas_only() }).1;
    let [plain, adjusted] = [Metric::R2, Metric::AdjustedR2].map(|metric| repeated.models[0].held_out.score(metric));
    near(1.0 - adjusted, (1.0 - plain) * 19.0 / 14.0, 1e-12);
}

#[test]
fn a_column_that_is_no_input_does_not_become_a_parameter() {
    let desk = Desk::default();
    let source =
        desk.table(&table_of(&friedman(20, 1)[..1]).number("x3", [7.0; 20]).number("y", friedman(20, 2).remove(5)));
    let formulas = vec![TypedFormula { number: 1, text: "a*var0 + b*x3".into(), limits: Vec::new() }];
    let settings = Settings { formulas, ..formulas_only() };
    assert!(desk.study(&source, settings).0.failures[0].cause.contains("column x3 is not an input"));
}
