//! Rows to predict are read as the study's own were.

use super::{reply, scattered, table, with};
use crate::common::*;
use base::Result;
use document::ResultTable;
use strum::IntoEnumIterator;
use workbench::features::study::{Family, Settings, Study, TypedRow, View};
use workbench::intake::{Answer, Source};
use workbench::project::{Kind, Part};

/// A study of the exact relation y = a + 2 b, with the two inputs under these headings.
fn study(desk: &Desk, headings: &str, answers: &[Answer]) -> Study {
    let row = |i: usize| {
        let [a, b] = [0, 1].map(|column| 4.0 + 8.0 * scattered(i, column));
        format!("{a},{b},{}", a + 2.0 * b)
    };
    let source = with(&desk.file("t.csv", table(&format!("{headings},y"), 30, row)), answers.to_vec());
    let left_out = Family::iter().filter(|family| *family != Family::Linear).collect();
    desk.study(&source, Settings { left_out, ..Settings::default() }).0
}

fn predictions(desk: &Desk, study: &Study, rows: &Source) -> Result<ResultTable> {
    let document =
        desk.show(Some(Part::of_study(study, None, View::Predict(Some(rows.clone()), TypedRow::default()))))?;
    Ok(document.tables().next().unwrap().clone())
}

fn predicted(desk: &Desk, study: &Study, rows: &Source) -> f64 {
    predictions(desk, study, rows).unwrap().columns[1].numbers().unwrap()[0]
}

#[test]
fn another_unit_is_converted_or_asked_about() {
    let desk = Desk::default();
    let study = study(&desk, "Age (day),Thrust (kN)", &[]);
    let rows = |text: &str| desk.file("rows.csv", text);
    near(predicted(&desk, &study, &rows("Thrust (MN),Age (weeks)\n0.005,1\n")), 17.0, 1e-6);
    near(predicted(&desk, &study, &rows("age,thrust\n7,5\n")), 17.0, 1e-6);
    for (text, words, label, typed) in [
        ("Age (fortnights),Thrust\n0.5,5\n", "cannot be converted to the study's day", "Factor to day", Some(14.0)),
        ("Age,Thrust\n7,5000\n", "Thrust has no unit", "N", None),
        ("Age,Thrust,Thrust\n7,9,5\n", "could be Thrust", "Thrust, column 3", None),
    ] {
        let source = rows(text);
        let problem = predictions(&desk, &study, &source).unwrap_err();
        near(predicted(&desk, &study, &reply(problem, Kind::Rows, &source, words, label, typed)), 17.0, 1e-6);
    }
    let other_name = with(&rows("Days,Thrust\n7,5\n"), [Answer::Gives(0, "Age".into())]);
    near(predicted(&desk, &study, &other_name), 17.0, 1e-6);
}

#[test]
fn a_unit_that_was_set_for_the_study_holds_for_the_same_column() {
    let desk = Desk::default();
    let study = study(&desk, "DPW,Thrust", &[Answer::Unit(0, "ft".into()), Answer::Unit(1, "MN".into())]);
    near(predicted(&desk, &study, &desk.file("rows.csv", "DPW,Thrust\n7,5\n")), 17.0, 1e-6);
    near(predicted(&desk, &study, &desk.file("rows.csv", "DPW (in),Thrust (kN)\n84,5000\n")), 17.0, 1e-6);
    refused(predictions(&desk, &study, &desk.file("rows.csv", "Joint spacing,Thrust\n7,5\n")), &["was in ft"]);
}

#[test]
fn one_column_never_gives_two_inputs() {
    let desk = Desk::default();
    let study = study(&desk, "BTS (MPa),Tensile strength (MPa)", &[]);
    near(predicted(&desk, &study, &desk.file("rows.csv", "Tensile strength (MPa),BTS (MPa)\n5,7\n")), 17.0, 1e-6);
    refused(
        predictions(&desk, &study, &desk.file("rows.csv", "Tensile strength (MPa)\n5\n")),
        &["No column gives BTS"],
    );
}

#[test]
fn predictions_keep_the_users_columns_and_rows_and_name_the_model() {
    let desk = Desk::default();
    let study = study(&desk, "a,b", &[]);
    let rows = desk.file("rows.csv", "Chainage,Ring,a,b,Rock\n12+340,007,7,5,gneiss\n\n12+360,008,5,5,schist\n");
    let csv = String::from_utf8(predictions(&desk, &study, &rows).unwrap().to_csv().unwrap()).unwrap();
    let lines: Vec<&str> = csv.lines().collect();
    assert!(lines[0].ends_with("Flags,Model,Chainage,Ring,Rock,a,b"), "{csv}");
    assert!(lines[1].starts_with("2,") && lines[1].ends_with("Linear regression,12+340,007,gneiss,7,5"), "{csv}");
    assert!(lines[2].starts_with("4,"), "{csv}");
}
