//! Ordinary files read like clean ones, and the rest get a message that names the cause.

use crate::common::*;
use base::DecimalMark;
use rock::roughness::Preparation;
use std::io::Write;
use workbench::features::profiles::{ProfileSet, Results};
use workbench::features::study::{Dataset, Preset};
use workbench::intake::{Answer, Role, Source};
use workbench::project::Kind;

const HEADER: &str = "Chainage (m),BI (kN/mm),UCS (MPa),α (°),DPW (m),BTS (MPa),ROP (m/h)";

fn rows() -> Vec<[f64; 7]> {
    let row = |i: u32| {
        [
            1000 + 250 * i,
            300 + 17 * (i % 5),
            1500 - 31 * (i % 7),
            100 + 55 * i,
            2 + 3 * (i % 4),
            90 + i % 3,
            18 + i * i % 9,
        ]
        .map(f64::from)
    };
    (0..14).map(row).map(|row| std::array::from_fn(|k| if k == 0 { row[0] } else { row[k] / 10.0 })).collect()
}

fn log_with(header: &str, cell: impl Fn(usize, f64) -> String, separator: &str) -> String {
    let line = |row: &[f64; 7]| (0..7).map(|k| cell(k, row[k])).collect::<Vec<_>>().join(separator) + "\n";
    format!("{}\n{}", header.replace(',', separator), rows().iter().map(line).collect::<String>())
}

fn plain(_: usize, value: f64) -> String {
    value.to_string()
}

pub fn log() -> String {
    log_with(HEADER, plain, ",")
}

#[track_caller]
fn same(bytes: impl Into<Vec<u8>>) -> String {
    let data = Desk::default().dataset("log", bytes).unwrap();
    assert_eq!(data.preset, Preset::Tbm);
    let found: Vec<f64> = (0..data.rows())
        .flat_map(|row| [&[data.chainage_m[row]], &data.x().row(row).to_vec()[..], &[data.y[row]]].concat())
        .collect();
    all_near(&found, rows().as_flattened(), 1e-6);
    data.notices.iter().map(|notice| notice.text.as_str()).collect()
}

pub fn answered(source: &Source, answer: Answer) -> Source {
    Source { answers: vec![answer], ..source.clone() }
}

pub fn xlsx(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for (name, text) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        for (line, row) in text.lines().zip(1..) {
            for (cell, column) in line.split(',').zip(1..) {
                match cell.parse::<f64>() {
                    Ok(value) => sheet.write_number(row, column, value).unwrap(),
                    Err(_) => sheet.write_string(row, column, cell).unwrap(),
                };
            }
        }
    }
    workbook.save_to_buffer().unwrap()
}

pub fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, content) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn ods(text: &str) -> Vec<u8> {
    let cell = |cell: &str| match cell.parse::<f64>() {
        Ok(_) => format!(r#"<table:table-cell office:value-type="float" office:value="{cell}"/>"#),
        Err(_) => format!(r#"<table:table-cell office:value-type="string"><text:p>{cell}</text:p></table:table-cell>"#),
    };
    let rows: String = text
        .lines()
        .map(|line| format!("<table:table-row>{}</table:table-row>", line.split(',').map(cell).collect::<String>()))
        .collect();
    let content = format!(
        r#"<office:document-content><office:body><office:spreadsheet><table:table table:name="Log">{rows}</table:table></office:spreadsheet></office:body></office:document-content>"#
    );
    zipped(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content.as_bytes()),
    ])
}

#[test]
fn separators_and_workbooks() {
    for separator in [",", ";", "\t", " ", "   ", ", ", "|"] {
        assert_eq!(same(log_with(HEADER, plain, separator)), "");
    }
    same(xlsx(&[("Notes", "Logged in 2026"), ("Log", &log())]));
    same(ods(&log()));
    let desk = Desk::default();
    let two = desk.file("two.xlsx", xlsx(&[("East", &log()), ("West", &(log() + "9000,30,150,20,1,9,2"))]));
    refused(Dataset::load(&two, &desk), &["several sheets"]);
    assert_eq!(Dataset::load(&answered(&two, Answer::Sheet("West".into())), &desk).unwrap().rows(), 15);
}

#[test]
fn spellings_of_numbers() {
    let grouped = |k: usize, value: f64| {
        if k == 0 { format!("{},{:03}", value as u32 / 1000, value as u32 % 1000) } else { format!("{value:.1}") }
    };
    same(log_with(HEADER, |_, value| value.to_string().replace('.', ","), ";"));
    same(log_with(HEADER, |_, value| value.to_string().replace('.', ","), " "));
    same(log_with(HEADER, |k, value| format!("\"{}\"", grouped(k, value)), ","));
    same(log_with(HEADER, |k, value| grouped(k, value).replace('.', "!").replace(',', ".").replace('!', ","), ";"));
    same(log_with(HEADER, |_, value| format!("{value:E}").replace('-', "−"), ","));
    same(log_with(HEADER, |k, value| if k == 0 { grouped(k, value).replace(',', "+") } else { plain(k, value) }, ","));
    let desk = Desk::default();
    let either = desk.file("t.csv", "a;b\n1,234;5\n2,500;6\n");
    refused(Kind::Rows.sheet(&either, &desk), &["Row 2, column a", "'1,234'", "two ways"]);
    for (mark, value) in [(DecimalMark::Comma, 1.234), (DecimalMark::Point, 1234.0)] {
        assert_eq!(
            Kind::Rows.sheet(&answered(&either, Answer::Decimal(mark)), &desk).unwrap().table.columns[0].values[0],
            value
        );
    }
}

#[test]
fn encodings_and_line_ends() {
    same(format!("\u{feff}{}", log().replace('\n', "\r\n")));
    same(log().replace('\n', "\r"));
    same(format!("\u{feff}{}", log()).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    same(format!("\u{feff}{}", log()).encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    let windows = log_with(
        &HEADER.replace('α', "Alpha").replace("DPW (m)", "DPW (µm)"),
        |k, value| plain(k, if k == 4 { value * 1e6 } else { value }),
        ";",
    );
    assert!(same(windows.chars().map(|c| c as u8).collect::<Vec<_>>()).contains("from µm to m"));
}

#[test]
fn titles_units_rows_and_empty_space() {
    assert!(!same(log().replacen('\n', "\n-,-,-,-,-,-,-\n", 1)).contains("left out"));
    assert!(same(format!("Drive 2, east\nExported,2026-01-05\n# by hand\n\n{}", log())).contains("row 1, 2, 3"));
    same(log_with("Chainage,BI,UCS,α,DPW,BTS,ROP\nm,kN/mm,MPa,deg,m,MPa,m/h", plain, ","));
    same(log_with("# Chainage,BI,UCS,α,DPW,BTS,ROP", plain, " "));
    same(log().lines().map(|line| format!(",{line},,\n,,,\n")).collect::<String>());
    assert!(same(log() + "Mean,32,140,45,0.6,9.1,2.1\nSource: site diary\n").contains("row 16, 17"));
    let bare = Desk::default().dataset("t", log().split_once('\n').unwrap().1).unwrap();
    assert_eq!((bare.rows(), bare.target.name.as_str()), (14, "Column 7"));
}

#[test]
fn missing_cells_are_listed_and_bad_ones_refused() {
    for gap in ["", "-9999", "NaN", "n/a", "-", "#DIV/0!"] {
        assert!(same(log() + &format!("9000,30,{gap},20,1,9,2\n")).contains("row 16 (UCS)"));
    }
    let read = |text: String| Desk::default().dataset("t", text);
    refused(read(log() + "\n9000,30,n.a.,20,1,9,2\n"), &["Row 17, column UCS", "'n.a.' is not a number"]);
    refused(read(log().replacen("150", "ca. 150", 1)), &["Row 2, column UCS"]);
    refused(read(log() + "9000,30,150,0,1,9,2\n"), &["Row 16, column α", "is 0"]);
    refused(read(log() + "9000,30,150,5,20,1,9,2\n"), &["Row 16", "8 cells"]);
    refused(read(log().replacen("1250", "\"1250", 1)), &["Row 3", "quotation mark"]);
    refused(read(log().lines().take(6).collect::<Vec<_>>().join("\n")), &["at least 12", "has 5"]);
    refused(
        read(log_with(HEADER, |k, value| plain(k, if k == 6 { 2.0 } else { value }), ",")),
        &["ROP, is 2 on every row"],
    );
    refused(read(String::new()), &["empty"]);
    refused(read("Dear colleague,\nthe log follows.\n".into()), &["not a table"]);
    refused(Desk::default().dataset("t.png", (0..=255).collect::<Vec<u8>>()), &["not a table"]);
}

#[test]
fn names_and_units_of_columns() {
    same(log_with("station,PSI (kN/mm),ucs,Alpha angle,dpw,BTS [MPa],Measured ROP", plain, ","));
    same(log_with("CHAINAGE,Peak slope (BI),UCS [MPa],ALFA,DPW,bts,rop_m_per_h", plain, ","));
    same(log_with(
        "From (km),BI,UCS (intact),α,DPW,BTS,ROP (measured)",
        |k, value| if k == 0 { format!("{}+{:03}", value as u32 / 1000, value as u32 % 1000) } else { plain(k, value) },
        ",",
    ));
    refused(Desk::default().dataset("t", log().replace("BTS (MPa)", "BTS (ksf)")), &["ksf is not a known unit"]);
    let factors = [1.0 / 0.3048, 1.0, 145.037_737_7, 1.0, 100.0, 1000.0, 1.0 / 0.06];
    let said = same(log_with(
        "Chainage (ft),BI,UCS (psi),α,DPW (cm),BTS (kPa),ROP (mm/min)",
        |k, value| plain(k, value * factors[k]),
        ",",
    ));
    assert!(["ft to m", "psi to MPa", "cm to m", "kPa to MPa", "mm/min to m/h"].iter().all(|part| said.contains(part)));
    let desk = Desk::default();
    let kilopascals = desk.file(
        "t",
        log_with(
            &HEADER.replace("UCS (MPa)", "UCS"),
            |k, value| plain(k, if k == 2 { value * 1e3 } else { value }),
            ",",
        ),
    );
    refused(Dataset::load(&kilopascals, &desk), &["UCS has no unit", "Which unit"]);
    near(
        Dataset::load(&answered(&kilopascals, Answer::Unit(2, "kPa".into())), &desk).unwrap().inputs[1].range.high,
        150.0,
        1e-9,
    );
    assert_eq!(desk.dataset("t", log().replace("m/h", "mm/rev")).unwrap().target.label(), "ROP (mm/rev)");
    assert_eq!(
        Dataset::load(&answered(&desk.file("t", log()), Answer::Role(2, Role::Target)), &desk).unwrap().target.name,
        "UCS"
    );
    for (name, role) in [("Z₂", Role::Z2), ("i_ave", Role::Iave), ("iave (°)", Role::Iave), ("SD_h", Role::Sdh)] {
        assert_eq!(Role::of_heading(name, Kind::Study.schema().roles), Some(role));
    }
}

#[test]
fn text_row_numbers_and_constants_are_not_inputs() {
    let table = table_of(&friedman(20, 1)[..2]).number("#", (1..=20).map(f64::from)).number("g", [9.81; 20]);
    let table = table
        .text("Rock", (0..20).map(|row| ["gneiss", "schist"][row % 2]))
        .number("result", friedman(20, 1)[5].clone());
    let data = Desk::default().dataset("t", table.to_csv().unwrap()).unwrap();
    assert_eq!((data.names(), data.target.name.as_str()), (vec!["var0".to_string(), "var1".into()], "result"));
    assert_eq!(data.classes.as_ref().unwrap().names, ["gneiss", "schist"]);
}

fn height(profile: usize, i: usize) -> f64 {
    ((i * (profile + 2)) as f64 * 0.21).sin() / 2.0
}

fn lines(header: &str, line: impl Fn(usize, f64) -> String) -> String {
    format!("{header}\n{}", (0..60).map(|i| line(i, 0.5 * i as f64) + "\n").collect::<String>())
}

#[test]
fn every_layout_of_profiles() {
    let desk = Desk::default();
    let one = |profile: usize| lines("x,y", |i, x| format!("{x},{}", height(profile, i)));
    let read = |sources: &[Source]| {
        let results = Results::load(sources, &Preparation::default(), &desk).unwrap();
        (results.analyses.iter().map(|analysis| analysis.name.clone()).collect::<Vec<_>>().join("|"), results.jrcs())
    };
    let (names, expected) = read(&[desk.file("A.csv", one(0)), desk.file("B.csv", one(1))]);
    assert_eq!(names, "A|B");
    let pairs = |i, x| format!("{x},{},{x},{}", height(0, i), height(1, i));
    for (text, expected_names) in [
        (lines("x (mm),A,B", |i, x| format!("{x},{},{}", height(0, i), height(1, i))), "A|B"),
        (lines("x (cm),A,B", |i, x| format!("{},{},{}", x / 10.0, height(0, i) / 10.0, height(1, i) / 10.0)), "A|B"),
        (lines("x,1,2", |i, x| format!("{x},{},{}", height(0, i), height(1, i))), "1|2"),
        (lines("A,,B,\nx,y,x,y", pairs), "A|B"),
        (lines("A x,A y,B x,B y", pairs), "A|B"),
        (lines("", pairs), "set 1|set 2"),
        (lines(",x,A,B", |i, x| format!("{i},{x},{},{}", height(0, i), height(1, i))), "A|B"),
        (lines("x\tA\tB", |i, x| format!("\"{}\"\t{x}\t{}\t{}", i + 1, height(0, i), height(1, i))), "A|B"),
        (lines("x (mm), A, B", |i, x| format!("{:.3}, {}, {}", x + 10.0, height(0, i), height(1, i))), "A|B"),
        (
            lines("Name,X,Y,Z", |i, x| format!("A,{x},7,{}\nB,{},{},{}", height(0, i), 0.6 * x, 0.8 * x, height(1, i))),
            "A|B",
        ),
        (
            lines("Profile,x,z", |i, x| format!("A,{x},{}\nB,{},{}", height(0, i), x + 5000.0, height(1, i) - 800.0)),
            "A|B",
        ),
    ] {
        let (names, jrcs) = read(&[desk.file("set.csv", text)]);
        assert_eq!(names, expected_names);
        all_near(&jrcs, &expected, 1e-6);
    }
    let comb = desk.file("comb.txt", lines("Height", |i, _| height(0, i).to_string().replace('.', ",")));
    refused(ProfileSet::load(std::slice::from_ref(&comb), &desk), &["pin spacing"]);
    near(read(&[answered(&comb, Answer::SpacingMm(0.5))]).1[0], expected[0], 1e-6);
    for (header, pins) in [("A,B", false), ("Pin,A,B", true)] {
        let combs = desk.file(
            "combs.csv",
            lines(header, |i, _| {
                format!("{}{},{}", if pins { format!("{},", i + 1) } else { String::new() }, height(0, i), height(1, i))
            }),
        );
        refused(ProfileSet::load(std::slice::from_ref(&combs), &desk), &["pin spacing"]);
        all_near(&read(&[answered(&combs, Answer::SpacingMm(0.5))]).1, &expected, 1e-6);
    }

    let metres = desk.file("m.csv", lines("x,y", |i, x| format!("{},{}", x / 1e3, height(0, i) / 1e3)));
    refused(ProfileSet::load(std::slice::from_ref(&metres), &desk), &["0.0295 mm long", "Which unit"]);
    near(read(&[answered(&metres, Answer::LengthUnit("m".into()))]).1[0], expected[0], 1e-6);
}

#[test]
fn limits_are_named() {
    let desk = Desk::default();
    let table = |rows: usize, columns: usize| {
        (0..rows).map(|row| [["1.5", "2.5", "3.5"][row % 3]].repeat(columns).join(",") + "\n").collect::<String>()
    };
    assert_eq!(Kind::Study.sheet(&desk.file("t", table(200_000, 2)), &desk).unwrap().rows(), 200_000);
    refused(desk.dataset("t", table(200_001, 2)), &["200,000 rows"]);
    assert_eq!(Kind::Study.sheet(&desk.file("t", table(3, 500)), &desk).unwrap().plan.len(), 500);
    refused(desk.dataset("t", table(3, 501)), &["500 columns"]);
    assert_eq!(
        ProfileSet::load(
            &[desk.file("t", format!("x (mm)\n{}", table(3, 5001)).replacen('\n', &(",P".repeat(5000) + "\n"), 1))],
            &desk
        )
        .unwrap()
        .traces
        .len(),
        5000
    );
    refused(ProfileSet::load(&[desk.file("t", table(3, 5002))], &desk), &["5,000 profiles"]);
    refused(Kind::Study.schema().limits.check_size(100_000_001), &["100 MB"]);
    refused(Kind::Scan.schema().limits.check_size(300_000_001), &["300 MB"]);
    refused(
        desk.dataset("bomb.xlsx", zipped(&[("xl/worksheets/sheet1.xml", &vec![b' '; 100_000_001])])),
        &["unzips", "100 MB"],
    );
}

#[test]
fn profiles_may_be_named_by_letters_and_have_missing_cells() {
    let (desk, names) = (Desk::default(), ["A", "B", "C", "D", "E", "F", "G", "H"]);
    let cell = |k: usize, i: usize| if k == 1 && (i == 7 || i > 180) { "n/a".into() } else { height(k, i).to_string() };
    let line = |i: usize| format!("{},{}\n", i as f64 / 2.0, [0, 1, 2, 3, 4, 5, 6, 7].map(|k| cell(k, i)).join(","));
    let text = format!("x,{}\n{}", names.join(","), (0..201).map(line).collect::<String>());
    let set = ProfileSet::load(&[desk.file("p.csv", text)], &desk).unwrap();
    assert_eq!(set.traces.iter().map(|trace| &trace.name).collect::<Vec<_>>(), names);
    assert!(format!("{:?}", set.notices).contains("B (row 9, 183 to 202)"), "{:?}", set.notices);
}

#[test]
fn a_measurement_is_not_taken_for_a_name() {
    let data = Desk::default().dataset("t.csv", log_with("Sample,Joint angle,Index,c,d,e,Label", plain, ",")).unwrap();
    assert_eq!((data.names().join(" "), &data.target.name[..]), ("Joint angle Index c d e".into(), "Label"));
    assert!(format!("{:?}", data.notices).contains("Sample (read as Specimen)"));
    let data = Desk::default().dataset("t.csv", log_with("a,b,c,d,e,Strength,Test no", plain, ",")).unwrap();
    assert_eq!(data.target.name, "Strength");
}

#[test]
fn a_stated_unit_that_gives_unlikely_values_is_asked_about() {
    let desk = Desk::default();
    let source = desk.file("t.csv", log().replace("UCS (MPa)", "UCS (kPa)"));
    refused(Dataset::load(&source, &desk), &["not a likely UCS", "Which unit"]);
    let notices = |unit: &str| {
        format!("{:?}", Dataset::load(&answered(&source, Answer::Unit(2, unit.into())), &desk).unwrap().notices)
    };
    assert!(notices("kPa").contains("not a likely UCS"));
    assert!(!notices("MPa").contains("likely"));
}

#[test]
fn rows_are_counted_through_empty_lines_and_line_breaks_in_cells() {
    let text = "\n\nName,a,b\n\"one\nof two\",1,2\n\n\nthree,3,4\nfour,5,6\n";
    for end in ["\n", "\r\n", "\r"] {
        let desk = Desk::default();
        assert_eq!(
            Kind::Rows.sheet(&desk.file("t.csv", text.replace('\n', end)), &desk).unwrap().table.lines,
            [4, 8, 9]
        );
    }
}
