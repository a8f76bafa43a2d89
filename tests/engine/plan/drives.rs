//! Tables of a drive's sections.

use crate::common::*;
use workbench::features::forecast::{DriveTable, ReadCells};
use workbench::intake::Source;
use workbench::project::{Kind, Project};

const HEADER: &str = "Section,From,To,BI,UCS,α,DPW,BTS";
const ROCKS: [&str; 3] = ["30,140,45,0.8,9.5", "50,190,20,1.6,10", "35,150,60,0.2,9"];

fn drive(header: &str, sections: [&str; 3], rest: [&str; 3]) -> String {
    format!("{header}\n{}", (0..3).map(|k| format!("{},{}{}\n", sections[k], ROCKS[k], rest[k])).collect::<String>())
}

fn measured(desk: &Desk, source: &Source) -> Vec<Option<f64>> {
    DriveTable::load(source, desk).unwrap().drive.sections.iter().map(|section| section.measured).collect()
}

#[test]
fn a_section_may_have_any_name() {
    let desk = Desk::default();
    for name in ["SD", "Max", "Sum", "#A", "01", "1.10"] {
        let last = format!("{name},800,1000");
        let first = format!("{name},0,500");
        for (sections, row) in [(["A,0,500", "B,500,800", &last], 3), ([&first, "B,500,800", "C,800,1000"], 1)] {
            let text = drive(HEADER, sections, [""; 3]) + "Total,0,1000,,,,,\n";
            let cells = desk.local.now(ReadCells(desk.file("d.csv", text))).unwrap();
            assert_eq!((cells.len(), cells[row][0].as_str()), (4, name));
        }
    }
}

#[test]
fn a_planned_rate_is_not_taken_as_measured() {
    let desk = Desk::default();
    let file = |headings: &str, rest| {
        desk.file("d.csv", drive(&format!("{HEADER},{headings}"), ["A,0,500", "B,500,800", "C,800,1000"], rest))
    };
    assert_eq!(measured(&desk, &file("ROP,Measured ROP", [",2,1.5", ",2,", ",2,"])), [Some(1.5), None, None]);
    assert_eq!(measured(&desk, &file("ROP,Measured ROP", [",2,", ",2,", ",2,"])), [None; 3]);
    let bare = file("ROP", [",2", ",2", ",2"]);
    for (answer, rate) in [("Yes, use it", Some(2.0)), ("Leave it out", None)] {
        assert_eq!(measured(&desk, &desk.answer(Kind::Drive, &bare, "were measured", answer, None)), [rate; 3]);
    }
}

#[test]
fn chainages_in_kilometres_are_asked_about() {
    let desk = Desk::default();
    let source = desk.file("d.csv", drive(HEADER, ["A,12.000,12.500", "B,12.500,12.800", "C,12.800,13.000"], [""; 3]));
    let source = desk.answer(Kind::Drive, &source, "1 m long", "km", None);
    near(DriveTable::load(&source, &desk).unwrap().drive.length_m(), 1000.0, 1e-6);
}

#[test]
fn confirming_one_gap_does_not_confirm_the_next() {
    let desk = Desk::default();
    let small = desk.file("d.csv", drive(HEADER, ["A,0,500", "B,520,800", "C,800,1000"], [""; 3]));
    let confirmed = desk.answer(Kind::Drive, &small, "starts at 520 m", "It is not bored", None);
    near(DriveTable::load(&confirmed, &desk).unwrap().drive.length_m(), 980.0, 1e-9);
    let large = desk.file("d.csv", drive(HEADER, ["A,0,500", "B,520,800", "C,1700,1900"], [""; 3]));
    let text = DriveTable::load(&Source { file: large.file, ..confirmed }, &desk).err().unwrap().text;
    assert!(text.contains("starts at 1700 m") && !text.contains("520"), "{text}");
}

#[test]
fn a_drive_toward_falling_chainage_takes_as_long_as_its_mirror_image() {
    let desk = Desk::default();
    let forecast = |sections| {
        let mut project = Project::default();
        project.set_sources(Kind::Drive, vec![desk.file("d.csv", drive(HEADER, sections, [""; 3]))]);
        desk.show(project.forecast_part())
    };
    let rising = forecast(["A,0,500", "B,500,800", "C,800,1000"]).unwrap();
    let falling = forecast(["A,7000,6500", "B,6500,6200", "C,6200,6000"]).unwrap();
    let hours = |document| column(document, "Forecast by section", "Boring hours");
    all_near(&hours(&falling), &hours(&rising), 1e-9);
    assert_eq!(format!("{:?}", falling.blocks[0]), format!("{:?}", rising.blocks[0]));
    refused(forecast(["A,7000,6500", "B,6200,6500", "C,6200,6000"]), &["Row 3", "reversed"]);
}
