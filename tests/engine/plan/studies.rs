//! Tables to learn from.

use super::{scattered, table, with};
use crate::common::*;
use crate::files::log;
use workbench::features::study::{Dataset, Preset};
use workbench::intake::{Answer, Role};
use workbench::project::Kind;

/// A table of 30 rows, whose columns scatter between these ends.
fn scattered_table(header: &str, ends: &[(f64, f64)]) -> String {
    let cell = |row: usize, column: usize| {
        let (low, high) = ends[column];
        format!("{:.4}", low + (high - low) * scattered(row, column))
    };
    table(header, 30, |row| (0..ends.len()).map(|column| cell(row, column)).collect::<Vec<_>>().join(","))
}

/// The log with a further column.
pub fn log_with(heading: &str, cell: impl Fn(usize) -> String) -> String {
    let extended = |(index, line): (usize, &str)| match index {
        0 => format!("{line},{heading}\n"),
        _ => format!("{line},{}\n", cell(index)),
    };
    log().lines().enumerate().map(extended).collect()
}

#[test]
fn a_doubtful_name_counts_only_where_unit_and_values_agree() {
    let desk = Desk::default();
    let target =
        |header: &str, ends: &[(f64, f64)]| desk.dataset("t", scattered_table(header, ends)).unwrap().target.clone();
    assert_eq!(target("Density,PR,E (GPa)", &[(2.5, 2.9), (0.2, 0.3), (20.0, 40.0)]).label(), "E (GPa)");
    assert_eq!(target("PR,Thrust", &[(1.5, 3.0), (9e3, 12e3)]).label(), "ROP (m/h)");
    assert_eq!(target("PR (mm/min),Thrust", &[(20.0, 50.0), (9e3, 12e3)]).label(), "ROP (m/h)");
    assert_eq!(target("PR (mm/rev),Thrust", &[(5.0, 11.0), (9e3, 12e3)]).label(), "PR (mm/rev)");
    assert_eq!(target("penetration_mm_rev,Thrust", &[(5.0, 11.0), (9e3, 12e3)]).name, "penetration_mm_rev");
    let torque = |header: &str| {
        let text =
            table(header, 30, |i| format!("{},{},{}", 2e3 * scattered(i, 0), 2.0 + scattered(i, 1), 5000 + 2 * i));
        desk.roles(Kind::Study, &desk.file("t", text)).join("; ")
    };
    assert_eq!(torque("T-m,ROP,Chainage"), "T-m: Input; ROP: ROP; Chainage: Chainage");
    assert_eq!(torque("T-m,ROP,TM"), "T-m: Input; ROP: ROP; TM: Chainage");
    assert_eq!(torque("T-m,ROP,tunnellength [m]"), "T-m: Input; ROP: ROP; tunnellength [m]: Chainage");
}

#[test]
fn changing_one_column_changes_no_other() {
    let desk = Desk::default();
    let source = desk.file("t", log_with("Advance", |i| (7.0 * scattered(i, 0)).to_string()));
    let before = desk.roles(Kind::Study, &source);
    for position in 0..before.len() {
        for role in [Role::Unused, Role::Input, Role::Name] {
            let after = desk.roles(Kind::Study, &with(&source, [Answer::Role(position, role)]));
            let changed: Vec<usize> = (0..before.len()).filter(|&at| before[at] != after[at]).collect();
            assert!(changed.iter().all(|&at| at == position), "{after:?}");
        }
    }
    let data = |answers: &[Answer]| Dataset::load(&with(&source, answers.to_vec()), &desk).unwrap();
    assert_eq!(data(&[Answer::Role(5, Role::Unused)]).names(), ["BI", "UCS", "α", "DPW"]);
    assert_eq!(data(&[Answer::Role(2, Role::Target)]).names(), ["BI", "α", "DPW", "BTS"]);
    for there_and_back in [
        [Answer::Role(2, Role::Target), Answer::Role(6, Role::Target)],
        [Answer::Role(6, Role::Unused), Answer::Role(6, Role::Target)],
        [Answer::Role(5, Role::Unused), Answer::Role(5, Role::Input)],
    ] {
        let data = data(&there_and_back);
        assert_eq!((data.preset, data.inputs.len(), data.target.role), (Preset::Tbm, 5, Role::Rop));
    }
}

#[test]
fn of_two_columns_for_one_role_the_better_is_taken_or_the_user_is_asked() {
    let desk = Desk::default();
    let highest_ucs = |source: &_| Dataset::load(source, &desk).unwrap().inputs[1].range.high;
    let weaker = desk.file("t", log_with("Uniaxial compressive strength", |i| (60 + i).to_string()));
    near(highest_ucs(&weaker), 150.0, 1e-9);
    let notices = format!("{:?}", Dataset::load(&weaker, &desk).unwrap().notices);
    assert!(notices.contains("Columns not used: Uniaxial compressive strength"), "{notices}");
    let equal = desk.file("t", log_with("UCS field", |i| (60 + i).to_string()));
    near(highest_ucs(&desk.answer(Kind::Study, &equal, "could be UCS", "UCS field", None)), 74.0, 1e-9);
    near(highest_ucs(&desk.answer(Kind::Study, &equal, "could be UCS", "UCS (MPa)", None)), 150.0, 1e-9);
}

#[test]
fn numbered_headings_and_rows_of_types_are_no_data() {
    let desk = Desk::default();
    let dated =
        table("1,2,3,4", 30, |i| format!("2023-07-{:02},{},{},{}.0", i + 1, 1800 + i * i, 9000 + 7 * i, 280 + i % 9));
    assert_eq!(desk.dataset("t", dated).unwrap().rows(), 30);
    for types in ["c,c,c,c,c,c,c\nmeta,,,,,,class", "int64,float64,float64,float64,float64,float64,float64"] {
        let data = desk.dataset("t", log().replacen('\n', &format!("\n{types}\n"), 1)).unwrap();
        assert_eq!((data.preset, data.rows()), (Preset::Tbm, 14));
    }
    let data = desk.dataset("t", log() + "9000,30,inf,20,1,9,2\n").unwrap();
    assert!(format!("{:?}", data.notices).contains("row 16 (UCS)"));
}

#[test]
fn a_first_row_that_lacks_values_is_no_header() {
    let desk = Desk::default();
    let with_first = |first: &str| {
        let row = |i: usize| format!("S{},Granite,{},{},{}", i / 3, scattered(i, 0), scattered(i, 1), scattered(i, 2));
        desk.dataset("t", table(&format!("Specimen,Rock,Density,Vp,Strength\n{first}"), 18, row))
    };
    let data = with_first("S0,Granite,,,").unwrap();
    assert!(data.specimens.is_some() && format!("{:?}", data.notices).contains("row 2 (Density)"));
    for first in ["S0,Granite,n.d.,n.d.,0.5", "S0,Granite,n.d.,n.d.,n.d."] {
        refused(with_first(first), &["Row 2, column Density"]);
    }
}

#[test]
fn what_pandas_and_r_add_to_a_table_changes_nothing() {
    let desk = Desk::default();
    let indexed = table(",RQD,UCS,E", 20, |i| {
        format!("{},{}%,{},{}", 7 * i % 23, 40 + i, 90.0 + scattered(i, 0), scattered(i, 1))
    });
    let labels: Vec<String> = desk.dataset("t", indexed).unwrap().inputs.iter().map(|input| input.label()).collect();
    assert_eq!(labels, ["RQD (%)", "UCS (MPa)"]);
    let from_r = log().replace(" (", "..").replace([')', '/'], ".").replace('°', ".");
    assert_eq!(desk.dataset("t", from_r).unwrap().preset, Preset::Tbm);
}

#[test]
fn sparse_columns_are_named_and_can_be_left_out() {
    let desk = Desk::default();
    let sparse = |every: usize| {
        let row = |i: usize| {
            let [lime, cement] = [0, 1].map(|k| if i % every == k { i.to_string() } else { String::new() });
            format!("{},{lime},{cement},{}", scattered(i, 0), scattered(i, 1))
        };
        desk.file("t", table("Sand,Lime,Cement,Strength", 60, row))
    };
    let source =
        desk.answer(Kind::Study, &sparse(3), "Lime (40 rows), Cement (40 rows)", "Leave out Lime, Cement", None);
    let data = Dataset::load(&source, &desk).unwrap();
    assert_eq!((data.rows(), data.names()), (60, vec!["Sand".to_string()]));
}

#[test]
fn a_specimen_that_is_named_once_holds_for_the_rows_below() {
    let row = |i: usize| {
        let name = if i.is_multiple_of(6) { format!("1.{}", 10usize.pow(i as u32 / 6)) } else { String::new() };
        format!("{name},{},{}", scattered(i, 0), scattered(i, 1))
    };
    let data = Desk::default().dataset("t", table("Specimen,a,b", 18, row)).unwrap();
    assert_eq!(data.specimens.as_ref().unwrap().names, ["1.1", "1.10", "1.100"]);
}

#[test]
fn a_summary_row_is_known_by_its_values() {
    let desk = Desk::default();
    let body = table("Name,a,b", 20, |i| format!("S{i},{},{}", i + 1, 3 * (i % 5) + 2));
    let rows = |last: &str| desk.dataset("t", format!("{body}{last}\n")).map(|data| data.rows());
    for summary in [
        "Mean,10.5,8",
        "Total,210,160\nSD,5.92,4.35",
        "Max,20,14",
        "Sum,,160",
        "Mean value,10.5,8",
        ",210,160",
        "\n,10.5,8",
    ] {
        assert_eq!(rows(summary).unwrap(), 20, "{summary}");
    }
    for name in ["Max", "SD", "Sum", "#A"] {
        assert_eq!(rows(&format!("{name},21,5")).unwrap(), 21, "{name}");
    }
    let stale = desk.file("t", format!("{body}Average,12.5,9.1\n"));
    for (answer, rows) in [("It is data", 21), ("Leave it out", 20)] {
        assert_eq!(
            Dataset::load(&desk.answer(Kind::Study, &stale, "Row 22", answer, None), &desk).unwrap().rows(),
            rows
        );
    }
}
