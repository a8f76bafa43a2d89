//! Forecasts of a drive.

use crate::common::*;
use base::Result;
use base::random::{Seed, normal};
use document::{Block, Document, ResultTable};
use learn::{Predict, columns};
use rock::tunnel::forecast::{Forecast, Settings, Simulation, percentiles};
use rock::tunnel::{MODELS, RateModel};
use strum::IntoEnumIterator;
use workbench::features::forecast::{self, DriveTable, ModelChoice, RateStudy, rate_model};
use workbench::features::study::example::tunnel_log;
use workbench::features::study::{self, Comparison, Dataset, Family, ModelId, PlanStudy, Study, run};
use workbench::intake::{Answer, published_inputs};
use workbench::project::{Kind, Part, Project};

const DRIVE: &str =
    "From,To,BI,UCS,α,DPW,BTS\n0,500,30,140,45,0.8,9.5\n500,800,50,190,20,1.6,10\n800,1000,35,150,60,0.2,9\n";

fn simulate(desk: &Desk, drive: impl Into<Vec<u8>>, model: &RateModel, settings: &Settings) -> Forecast {
    let table = DriveTable::load(&desk.file("drive", drive), desk).unwrap();
    let ground = table.ground(&published_inputs(), None, &mut Vec::new()).unwrap();
    Simulation { drive: &table.drive, ground: &ground, model, settings, recalibrate: true }.run()
}

fn published() -> RateModel {
    RateModel::published(&MODELS[5]).unwrap()
}

fn page(drive: &str, study: Option<(&Desk, Study)>) -> Result<Document> {
    let own = Desk::default();
    let (desk, studies) =
        study.map_or((&own, Vec::new()), |(desk, study)| (desk, vec![RateStudy::Fitted(study.into())]));
    let settings = forecast::Settings { bearing_deg: Some(90.0), ..Default::default() };
    desk.local
        .now(Part::Forecast(forecast::Input { source: desk.file("drive", drive), settings, studies }))
        .map(|shown| shown.document)
}

#[test]
fn the_three_section_drive() {
    let forecast = simulate(&Desk::default(), DRIVE, &published(), &Settings::default());
    all_near(&forecast.rates, &[2.0264, 2.0211, 2.3215], 5e-5);
    let hours: f64 = forecast.hours.iter().sum();
    all_near(&[hours, hours / Settings::default().boring_per_day(None)], &[481.33, 68.76], 0.005);
    near(forecast.section_shares.iter().sum(), 100.0, 1e-9);
}

#[test]
fn cutting_the_sections_does_not_move_the_band() {
    let drive = |parts: u32, ranges: bool| {
        let cut = |row: &Vec<f64>| {
            let edge = |part: u32| row[0] + (row[1] - row[0]) * f64::from(part) / f64::from(parts);
            let spread = if ranges { 5.0 } else { 0.0 };
            (0..parts)
                .map(|part| {
                    format!(
                        "{},{},{},{},{},{},{},{},{}\n",
                        edge(part),
                        edge(part + 1),
                        row[2],
                        row[3],
                        row[4],
                        row[5],
                        row[6],
                        row[2] - spread,
                        row[2] + spread
                    )
                })
                .collect::<String>()
        };
        "From,To,BI,UCS,α,DPW,BTS,BI min,BI max\n".to_string()
            + &numbers(DRIVE.as_bytes(), 1).iter().map(cut).collect::<String>()
    };
    let band = |parts, ranges| {
        percentiles(&simulate(&Desk::default(), drive(parts, ranges), &published(), &Settings::default()).days)
    };
    for ranges in [false, true] {
        all_near(&band(10, ranges), &band(1, ranges), 0.001 * 68.76);
    }
    // Twenty residuals of 9.8 % each, from P10 to P90.
    near(band(1, false)[2] - band(1, false)[0], 2.563 * 0.0978 * 69.1 / 20f64.sqrt(), 0.15);
    assert!(band(1, true)[2] > band(1, false)[2] + 0.5);
}

/// A log or a drive over the given rows, one every 50 m.
fn rows_as_table(
    data: &Dataset,
    rows: std::ops::Range<usize>,
    edges: impl Fn(usize) -> [f64; 2],
    rates: Option<&[f64]>,
) -> Vec<u8> {
    let table = match rates {
        Some(rates) => ResultTable::empty("")
            .number("Chainage", rows.clone().map(|row| edges(row)[0]))
            .number("ROP", rates[rows.clone()].to_vec()),
        None => ResultTable::empty("")
            .number("From", rows.clone().map(|row| edges(row)[0]))
            .number("To", rows.clone().map(|row| edges(row)[1])),
    };
    data.names()
        .into_iter()
        .zip(columns(data.x()))
        .fold(table, |table, (name, values)| table.number(name, values[rows.clone()].to_vec()))
        .to_csv()
        .unwrap()
}

#[test]
fn p10_to_p90_holds_the_true_duration_four_times_in_five() {
    const TRIALS: usize = 300;
    let mut inside = 0;
    for trial in 0..TRIALS {
        let (desk, rng) = (Desk::default(), &mut Seed(trial as u64).rng());
        let ground = desk.dataset("all", tunnel_log(120, rng).unwrap().to_csv().unwrap()).unwrap();
        let rates: Vec<f64> =
            published().best.predict(ground.x()).into_iter().map(|rate| rate * (0.1 * normal(rng)).exp()).collect();
        let edges = |row: usize| [50.0 * row as f64, 50.0 * (row + 1) as f64];
        let mut plan = desk
            .local
            .now(PlanStudy {
                source: desk.file("log", rows_as_table(&ground, 0..80, edges, Some(&rates))),
                settings: formulas_only(),
            })
            .unwrap();
        plan.waiting.retain(|candidate| candidate.id.name() == "M6");
        let study = futures::executor::block_on(run(&desk.local, plan, |_| {})).unwrap();
        let comparison = Comparison::of(&study, &desk).unwrap();
        let model = rate_model(&study, &comparison, comparison.named("M6"), &desk).unwrap();
        let [p10, _, p90] = percentiles(
            &simulate(
                &desk,
                rows_as_table(&ground, 80..120, edges, None),
                &model,
                &Settings { draws: 2000, ..Settings::default() },
            )
            .days,
        );
        inside += usize::from((p10..=p90).contains(&(rates[80..].iter().map(|rate| 50.0 / rate).sum::<f64>() / 7.0)));
    }
    println!("{inside} of {TRIALS} inside");
    near(inside as f64 / TRIALS as f64, 0.8, 0.08);
}

/// The figures of `docs/validation.md`.
#[test]
#[ignore = "needs ../shared/data"]
fn the_first_three_fifths_of_queens_forecast_the_rest() {
    let desk = Desk::default();
    let data = desk.dataset("queens.csv", shared("queens-tbm/queens.csv")).unwrap();
    // Each row stands for an equal share of the stretch, since stations repeat.
    let (start, spacing) = (data.chainage_m[91], (data.chainage_m[150] - data.chainage_m[91]) / 59.0);
    let edges = |row: usize| [row, row + 1].map(|row| start + spacing * (row as f64 - 91.0));
    let (study, comparison) = desk.study(
        &desk.file("log", rows_as_table(&data, 0..91, |row| [data.chainage_m[row]; 2], Some(&data.y))),
        Default::default(),
    );
    let model = rate_model(&study, &comparison, comparison.chosen(None), &desk).unwrap();
    let forecast = simulate(&desk, rows_as_table(&data, 91..151, edges, None), &model, &Settings::default());
    let (hours, taken): (f64, f64) =
        (forecast.hours.iter().sum(), data.y[91..].iter().map(|rate| spacing / rate).sum());
    let covered =
        forecast.intervals.iter().zip(&data.y[91..]).filter(|(interval, rate)| interval.contains(**rate)).count();
    println!(
        "{}: {hours:.0} h against {taken:.0} h, band {:.0?} h, {covered} of 60 rates covered",
        comparison.chosen(None).name(),
        percentiles(&forecast.days).map(|days| 7.0 * days)
    );
    near(hours / taken, 1.0, 0.1);
}

#[test]
fn qualifiers_in_brackets_say_which_value_a_column_holds() {
    let drive = "From,To,BI,UCS (min),UCS (max),α,DPW,BTS,ROP (planned)\n0,500,30,130,150,45,0.8,9.5,3\n";
    near(simulate(&Desk::default(), drive, &published(), &Settings::default()).rates[0], 2.0264, 5e-5);
}

#[test]
fn measured_rates_scale_the_rest() {
    let drive = DRIVE.replace("BTS\n", "BTS,Measured ROP\n").replace("9.5\n", "9.5,1.62112\n");
    let forecast = simulate(&Desk::default(), drive, &published(), &Settings::default());
    all_near(&forecast.rates, &[1.62112, 0.8 * 2.0211, 0.8 * 2.3215], 1e-4);
    near(percentiles(&forecast.days)[1], 68.76 / 0.8, 0.3);
    near(forecast.section_shares[0], 0.0, 1e-6);
}

#[test]
fn faults_of_a_drive_name_their_rows() {
    refused(page(&DRIVE.replace("\n500,", "\n450,"), None), &["Row 2 ends at 500", "row 3 starts at 450", "overlap"]);
    refused(page(&DRIVE.replace("\n500,", "\n550,"), None), &["Row 2", "row 3", "missing"]);
    refused(page(&DRIVE.replace("800,1000", "1000,800"), None), &["Row 4", "reversed"]);
    refused(page(&DRIVE.replace("800,1000", "800,"), None), &["Row 4", "missing"]);
    refused(page(&DRIVE.replace(",190,", ",,"), None), &["Row 3: UCS is missing"]);
    let stalled = page(&DRIVE.replace(",190,", ",900,"), None).unwrap();
    assert!(!stalled.blocks.iter().any(|block| matches!(block, Block::Figures(_))));
    let table = stalled.tables().next().unwrap();
    assert_eq!(table.columns[2].shown(1), "–");
    assert!(
        table.columns[8].shown(1).contains("not positive") && table.columns[8].shown(1).contains("UCS 900 is outside")
    );
}

#[test]
fn alpha_comes_from_dips_and_flat_bedding_takes_the_smallest() {
    let document =
        page("From,To,BI,UCS,Dip,Dip direction,DPW,BTS\n0,200,35,150,60,90,0.2,9\n200,400,35,150,0,90,0.2,9\n", None)
            .unwrap();
    let table = document.tables().next().unwrap();
    let flat = MODELS[5]
        .fitted()
        .unwrap()
        .predict(ndarray::arr2(&[[35.0, 150.0, published_inputs()[2].range.low, 0.2, 9.0]]).view())[0];
    all_near(table.columns[1].numbers().unwrap(), &[2.3215, flat], 5e-5);
    assert!(table.columns[8].shown(1).contains("evaluated at 2°"));
}

#[test]
fn a_synthetic_study_is_not_the_default_model() {
    let desk = Desk::default();
    let mut source = desk.table(&tunnel_log(60, &mut Seed(1).rng()).unwrap());
    for (synthetic, uses_published) in [(true, true), (false, false)] {
        source.synthetic = synthetic;
        let document = page(DRIVE, Some((&desk, desk.study(&source, formulas_only()).0))).unwrap();
        assert_eq!(format!("{document:?}").contains("Published M6"), uses_published);
    }
}

#[test]
fn only_inputs_have_ranges_and_a_typed_comma_is_never_guessed() {
    let drive = "From,To,BI,UCS,α,DPW,BTS,ROP min\n0,100,30,140,45,0.8,9.5,1.5\n";
    let shown = format!("{:?}", page(drive, None).unwrap());
    assert!(shown.contains("Columns not used: ROP min") && !shown.contains("Bored"));
    let desk = Desk::default();
    let typed = |rate: &str| {
        let source = desk.file("", format!("From\tTo\tMeasured ROP\n0\t10\t1,5\n10\t20\t1.85\n20\t30\t{rate}\n"));
        crate::files::answered(&source, Answer::Typed)
    };
    let sheet = |rate: &str| Kind::Drive.sheet(&typed(rate), &desk).unwrap();
    assert_eq!(sheet("1.620").table.columns[2].values, [1.5, 1.85, 1.62]);
    assert_eq!(sheet("1,620").table.columns[2].label(2), "1,620");
    refused(DriveTable::load(&typed("1,620"), &desk), &["Row 4, column Measured ROP", "Type 1.62 or 1620"]);
}

#[test]
fn a_holdout_says_that_it_cannot_give_a_learners_error() {
    use workbench::features::study::{Family, Settings, Validation};
    let desk = Desk::default();
    let source = desk.table(&tunnel_log(40, &mut Seed(1).rng()).unwrap());
    let left_out = Family::iter().filter(|family| *family != Family::Forest).collect::<Vec<_>>();
    for (validation, is_unknown) in [(Validation::Holdout, true), (Validation::Blocks, false)] {
        let study = RateStudy::Fitted(
            desk.study(&source, Settings { validation, left_out: left_out.clone(), ..Settings::default() }).0.into(),
        );
        let settings = forecast::Settings { model: ModelChoice::OfStudy(1, Family::Forest.id()), ..Default::default() };
        let input = forecast::Input { source: desk.file("d.csv", DRIVE), settings, studies: vec![study] };
        assert_eq!(format!("{:?}", desk.local.now(Part::Forecast(input)).unwrap()).contains("too narrow"), is_unknown);
    }
}

#[test]
fn a_study_is_the_automatic_model_only_with_skill_and_with_its_inputs() {
    let desk = Desk::default();
    let log = desk.dataset("log", tunnel_log(60, &mut Seed(1).rng()).unwrap().to_csv().unwrap()).unwrap();
    let edges = |row: usize| [50.0 * row as f64; 2];
    let noise: Vec<f64> = friedman(60, 2)[0].iter().map(|share| 1.0 + share).collect();
    let unskilled = desk.study(&desk.file("log", rows_as_table(&log, 0..60, edges, Some(&noise))), formulas_only()).0;
    let own_input = ResultTable::empty("").number("Wear", friedman(60, 2).remove(0)).number("ROP", noise);
    let linear_only = study::Settings {
        left_out: Family::iter().filter(|family| *family != Family::Linear).collect(),
        ..formulas_only()
    };
    let unsuited = desk.study(&desk.table(&own_input), linear_only).0;
    for (study, reason) in [(unskilled, "better than the mean"), (unsuited, "does not give Wear")] {
        let document = page(DRIVE, Some((&desk, study))).unwrap();
        assert_eq!(boring_hours(&document), "481.33");
        assert!(format!("{document:?}").contains(reason));
    }
}

#[test]
fn a_model_is_never_swapped_while_its_study_is_refitted_or_gone() {
    let (desk, mut project) = (Desk::default(), Project::default());
    project.set_sources(Kind::Drive, vec![desk.file("drive", DRIVE)]);
    project.set_sources(Kind::Study, vec![desk.table(&tunnel_log(60, &mut Seed(1).rng()).unwrap())]);
    project.study.settings = formulas_only();
    project.study.fitted = Some(desk.study(&project.sources(Kind::Study)[0], formulas_only()).0);
    let mut hours = |model: ModelChoice, seed: u32| {
        project.forecast.settings.model = model;
        project.study.settings.seed = seed;
        desk.show(project.forecast_part()).map(|document| boring_hours(&document))
    };
    let of_study = |id: &str| ModelChoice::OfStudy(1, ModelId(id.into()));
    assert_ne!(hours(of_study("m1"), 1).unwrap(), "481.33");
    refused(hours(of_study("m1"), 2), &["until the study"]);
    refused(hours(ModelChoice::Automatic, 2), &["until the study"]);
    refused(hours(of_study("forest"), 1), &["Random forest", "not in the study"]);
    assert_eq!(hours(ModelChoice::Published("m6".into()), 2).unwrap(), "481.33");
}

#[test]
fn impossible_ground_is_refused_with_its_place() {
    refused(page(&DRIVE.replace(",190,", ",-190,"), None), &["Row 3, column UCS", "must be above 0"]);
    refused(page(&DRIVE.replace(",1.6,", ",0,"), None), &["Row 3, column DPW", "must be above 0"]);
    refused(page(&DRIVE.replace(",60,", ",120,"), None), &["Row 4", "between 0 and 90"]);
    let dips = |dip: i32, toward: i32| {
        format!("From,To,BI,UCS,Dip,Dip direction,DPW,BTS\n0,200,35,150,{dip},{toward},0.2,9\n")
    };
    refused(page(&dips(270, 90), None), &["Row 2, column Dip:", "between 0 and 90"]);
    refused(page(&dips(60, 400), None), &["between 0 and 360"]);
    refused(page("From,To,BI,UCS,UCS min,α,DPW,BTS\n0,90,30,140,-5,45,0.8,9.5\n", None), &["column UCS min"]);
}
