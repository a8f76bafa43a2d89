//! Unrelated columns, the order of the columns and the names of the rows change no result, or raise a question.

use super::{height, peak, scattered};
use crate::common::*;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use rock::roughness::Preparation;
use rock::roughness::surface::DirectionalZ2;
use workbench::features::forecast::DriveTable;
use workbench::features::profiles::Results;
use workbench::features::strength::columns::ShearTests;
use workbench::features::study::Dataset;
use workbench::intake::{Binding, Source, published_inputs};
use workbench::project::{Inspect, Kind};

/// A heading, and the cell of each row.
type Column = (String, Vec<String>);

/// Among them are aliases that mean something else here.
const HEADINGS: [&str; 16] = [
    "Remark",
    "Operator",
    "Intensity",
    "Temperature (°C)",
    "PR",
    "T-m",
    "North",
    "SD",
    "Cost",
    "Torque (kNm)",
    "Date",
    "Batch",
    "Flag",
    "Level",
    "Trend",
    "Index",
];
const NAMES: [&str; 14] =
    ["SD", "Max", "Sum", "#A", "01", "1", "1.1", "1.10", "1A", "North", "min", "12+340", "5 m", "Mean"];

fn column(heading: &str, rows: usize, value: impl Fn(usize) -> f64) -> Column {
    (heading.into(), (0..rows).map(|row| value(row).to_string()).collect())
}

/// A clean table of a kind, whose rows or profiles have these four names.
fn clean(kind: Kind, names: &[&str]) -> Vec<Column> {
    let named =
        |heading: &str, rows: usize| (heading.into(), (0..rows).map(|row| names[4 * row / rows].into()).collect());
    let ground = |rows: usize| {
        let ranges = [("BI", 30.0), ("UCS (MPa)", 120.0), ("Alpha", 30.0), ("DPW", 0.8), ("BTS", 8.0)];
        let ground =
            |(k, (heading, low)): (usize, (&str, f64))| column(heading, rows, |i| low * (1.0 + scattered(i, k)));
        ranges.into_iter().enumerate().map(ground).collect::<Vec<_>>()
    };
    let mut columns = match kind {
        Kind::Profiles => vec![
            named("Profile", 404),
            column("x (mm)", 404, |k| 0.5 * (k % 101) as f64),
            column("Height", 404, |k| height(k / 101, k % 101)),
        ],
        Kind::Scan => vec![
            column("x", 900, |k| 0.5 * (k % 30) as f64),
            column("y", 900, |k| 0.5 * (k / 30) as f64),
            column("z", 900, |k| height(0, k % 30) + 0.3 * height(1, k / 30)),
        ],
        Kind::ShearTests => vec![
            named("Test", 4),
            column("Normal stress", 4, |k| 0.5 + k as f64),
            column("Shear stress", 4, |k| peak(0.5 + k as f64)),
        ],
        Kind::Study => vec![
            named("Specimen", 24),
            column("Chainage", 24, |k| 50.0 * k as f64),
            column("ROP", 24, |k| 1.5 + scattered(k, 9)),
        ],
        Kind::Rows => vec![named("Name", 4)],
        Kind::Drive => vec![
            named("Section", 4),
            column("From", 4, |k| 300.0 * k as f64),
            column("To", 4, |k| 300.0 * (k + 1) as f64),
        ],
    };
    if matches!(kind, Kind::Study | Kind::Rows | Kind::Drive) {
        columns.extend(ground(columns[0].1.len()));
    }
    columns
}

/// A column that has nothing to do with the others, with one of several sorts of content.
fn unrelated(heading: &str, sort: usize, rows: usize) -> Column {
    let cell = |row: usize| match sort {
        0 => format!("{:.4}", 0.1 + 0.3 * scattered(row, 20)),
        1 => format!("{:.0}", 1000.0 + 2000.0 * scattered(row, 21)),
        2 => ["wet", "dry", "damp"][3 * row / rows].into(),
        3 => u8::from(scattered(row, 22) > 0.2).to_string(),
        4 => format!("2026-03-{:02}", 1 + row % 28),
        5 if !row.is_multiple_of(7) => String::new(),
        _ => "7".into(),
    };
    (heading.into(), (0..rows).map(cell).collect())
}

fn file(desk: &Desk, columns: &[Column]) -> Source {
    let line = |cell: &dyn Fn(&Column) -> &str| columns.iter().map(cell).collect::<Vec<_>>().join(",") + "\n";
    let rows: String = (0..columns[0].1.len()).map(|row| line(&move |column| &column.1[row])).collect();
    desk.file("t.csv", line(&|column| &column.0) + &rows)
}

/// The numbers that a page works from.
fn numbers_of(kind: Kind, source: &Source, desk: &Desk) -> Vec<f64> {
    let inputs = published_inputs();
    match kind {
        Kind::Profiles => Results::load(std::slice::from_ref(source), &Preparation::default(), desk).unwrap().jrcs(),
        Kind::Scan => {
            let rose = DirectionalZ2::of(&load_scan(source, desk).unwrap()).unwrap();
            vec![rose.jrc(0.0), rose.jrc(90.0)]
        }
        Kind::ShearTests => {
            let tests = ShearTests::read(&kind.sheet(source, desk).unwrap()).unwrap().tests;
            tests.iter().map(|test| test.back_analyse(Some(100.0), Some(30.0)).joint.jrc).collect()
        }
        Kind::Study => {
            let data = Dataset::load(source, desk).unwrap();
            let specimens = data.specimens.iter().flat_map(|labels| &labels.of_row).map(|&number| f64::from(number));
            data.x().iter().chain(&data.y).chain(&data.chainage_m).copied().chain(specimens).collect()
        }
        Kind::Rows => {
            Binding::new(&inputs, &kind.sheet(source, desk).unwrap()).read_all(&mut Vec::new()).unwrap().concat()
        }
        Kind::Drive => {
            let table = DriveTable::load(source, desk).unwrap();
            let ground = table.ground(&inputs, None, &mut Vec::new()).unwrap().likely();
            let sections =
                table.drive.sections.iter().flat_map(|section| [section.length_m(), section.measured.unwrap_or(0.0)]);
            ground.into_iter().chain(sections).collect()
        }
    }
}

#[test]
fn other_columns_their_order_and_the_names_of_rows_change_nothing() {
    let kinds = select(vec![Kind::Profiles, Kind::Scan, Kind::ShearTests, Kind::Study, Kind::Rows, Kind::Drive]);
    let headings = subsequence(HEADINGS.to_vec(), 0..4);
    let names = subsequence(NAMES.to_vec(), 4).prop_shuffle();
    let places = Just((0..12).collect::<Vec<usize>>()).prop_shuffle();
    let read = std::cell::Cell::new(0);
    let asked = std::cell::Cell::new(0);
    proptest!(config(600), |(kind in kinds, headings in headings, sorts in [0..7usize, 0..7, 0..7], names in names, places in places)| {
        let desk = Desk::default();
        let expected = numbers_of(kind, &file(&desk, &clean(kind, &["A", "B", "C", "D"])), &desk);
        let mut columns = clean(kind, &names);
        let rows = columns[0].1.len();
        columns.extend(headings.iter().zip(sorts).map(|(heading, sort)| unrelated(heading, sort, rows)));
        let columns: Vec<Column> = places.iter().filter_map(|&place| columns.get(place).cloned()).collect();
        let source = file(&desk, &columns);
        let needs = vec![published_inputs()];
        match desk.local.now(Inspect { kind, sources: vec![source.clone()], needs, shown: 0 }).unwrap().problem {
            Some(problem) => {
                prop_assert!(problem.is_question(), "{problem}");
                asked.set(asked.get() + 1);
            }
            None => {
                all_near(&numbers_of(kind, &source, &desk), &expected, 1e-9);
                read.set(read.get() + 1);
            }
        }
    });
    assert!(read.get() > 10 * asked.get(), "{} were read and {} asked about", read.get(), asked.get());
}
