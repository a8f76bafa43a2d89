//! Tables of profiles and scans.

use super::{height, scattered, table, with};
use crate::common::*;
use rock::roughness::Preparation;
use rock::roughness::surface::DirectionalZ2;
use workbench::features::profiles::Results;
use workbench::intake::{Answer, Role, Source};
use workbench::project::{Inspect, Kind, ReadAlike};

const POINTS: usize = 201;

fn x(index: usize) -> f64 {
    0.5 * index as f64
}

fn rows(header: &str, row: impl Fn(usize) -> String) -> String {
    table(header, POINTS, row)
}

#[track_caller]
fn read(desk: &Desk, sources: &[Source]) -> (String, Vec<f64>) {
    assert_eq!(desk.inspect(Kind::Profiles, &sources[0]).problem, None);
    let results = Results::load(sources, &Preparation::default(), desk).unwrap();
    (results.analyses.iter().map(|analysis| analysis.name.as_str()).collect::<Vec<_>>().join("|"), results.jrcs())
}

/// The JRC of the first few generated profiles, each from a clean file.
fn clean(desk: &Desk, profiles: usize) -> Vec<f64> {
    let file = |profile: usize| desk.file("p.csv", rows("x,y", |i| format!("{},{}", x(i), height(profile, i))));
    (0..profiles).map(|profile| read(desk, &[file(profile)]).1[0]).collect()
}

#[test]
fn what_stands_beside_the_coordinates_is_no_profile() {
    let desk = Desk::default();
    let h = |i| height(0, i);
    let noise = |i| scattered(i, 1);
    for (text, unused) in [
        (rows("X;Y;valid\n[mm];[mm];[1/0]", |i| format!("{};{};{}", x(i), h(i), u8::from(i % 40 > 0))), "valid"),
        (rows("X,Y,Z,Intensity", |i| format!("{},71,{},{}", x(i), h(i), noise(i))), "Intensity"),
        (rows("x,z,Batch", |i| format!("{},{},{}", x(i), h(i), height(3, i))), "Batch"),
        (rows("x,A,ok", |i| format!("{},{},{}", x(i), h(i), i % 2)), "ok"),
        (rows("t (s),Pos,A", |i| format!("{},{},{}", 0.01 * i as f64, x(i), h(i))), "t (s)"),
        (rows("x,A,R,G,B", |i| format!("{},{},{},{},{}", x(i), h(i), i % 256, 7 * i % 256, 11 * i % 256)), "R, G, B"),
        (rows("x,z,Rock", |i| format!("{},{},{}", x(i), h(i), ["gneiss", "schist"][i / 101])), "Rock"),
        (rows("", |i| format!("{} {} {}", 25.0 + 0.6 * x(i), 71.0 + 0.8 * x(i), h(i))), ""),
        (rows("", |i| format!("25 {} {} {}", x(i), h(i), noise(i))), "Column 4"),
        (rows("", |i| format!("{},{},{}", i + 1, x(i), h(i))), "Column 1"),
        (rows(",0,1", |i| format!("{i},{},{}", x(i), h(i))), "Column 1"),
        (rows("distance,elevation,x,y", |i| format!("{},{},{},{}", x(i), h(i), 0.8 * x(i), 0.6 * x(i))), "x, y"),
        (rows("X,Y,Depth", |i| format!("{},{},{}", x(i), 10.0 + 1e-7 * noise(i), h(i))), ""),
        (rows("Position,Distance", |i| format!("{},{}", x(i), 50.0 + h(i))), ""),
        (rows("North,East,Elevation", |i| format!("{},{},{}", 0.6 * x(i), 0.8 * x(i), h(i))), ""),
    ] {
        let source = desk.file("p.csv", text);
        all_near(&read(&desk, std::slice::from_ref(&source)).1, &clean(&desk, 1), 1e-6);
        let notices = format!("{:?}", Results::load(&[source], &Preparation::default(), &desk).unwrap().notices);
        assert_eq!(notices.contains(&format!("Columns not used: {unused}")), !unused.is_empty(), "{notices}");
    }
    let source = desk.file("p.csv", rows("x,Wall,Batch", |i| format!("{},{},{}", x(i), h(i), noise(i))));
    assert_eq!(read(&desk, &[desk.answer(Kind::Profiles, &source, "Batch jump", "Leave it out", None)]).0, "Wall");
}

#[test]
fn profiles_may_lie_in_rows_or_in_blocks() {
    let desk = Desk::default();
    let across = |first: &str, value: &dyn Fn(usize) -> f64| {
        format!("{first}{}\n", (0..POINTS).map(|i| format!(",{}", value(i))).collect::<String>())
    };
    let [a, b] = [("A", 0), ("B", 1)].map(|(name, profile)| across(name, &|i| height(profile, i)));
    let block = |top: &str, profile: usize| rows(top, |i| format!("{},{}", x(i), height(profile, i)));
    let pair = |i| format!("{},{},{}", x(i), height(0, i), height(1, i));
    let sided =
        |top: &str, side: &str, profile: usize| rows(top, |i| format!("S1,{side},{},{}", x(i), height(profile, i)));
    let spaced = |top: &str, profile: usize| block(top, profile).replace(',', " ");
    for (text, names) in [
        (across("x (mm)", &x) + &a + &b, "A|B"),
        (format!("Joint 7\n{}{a}{b}", across("", &x)), "A|B"),
        (block("Upper wall\nx,y", 0) + "\n" + &block("Lower wall\nx,y", 1), "Upper wall|Lower wall"),
        (block("Site 4\nProfile,1\nx,y\nmm,mm", 0) + &block("Profile,2\nx,y\nmm,mm", 1), "Profile 1|Profile 2"),
        (spaced("# P01", 0) + "\n" + &spaced("# P02", 1), "P01|P02"),
        (spaced("Trace 1", 0) + &spaced("Trace 2", 1), "Trace 1|Trace 2"),
        (block("", 0) + &block("", 1), "p 1|p 2"),
        (rows("x (mm),North,South", |i| format!("{},{},{}", x(i), height(0, i), height(1, i))), "North|South"),
        (rows("x,0°,45°", pair), "0°|45°"),
        (rows("x (mm),Line at 10 cm,After 2 MPa", pair), "Line at 10 cm|After 2 MPa"),
        (rows("x,Red sandstone,Normal", pair), "Red sandstone|Normal"),
        (rows("x,J1 (dip),J1 (strike)", pair), "J1 (dip)|J1 (strike)"),
        (rows("x,Height,Height 2", pair), "p 1|Height 2"),
        (
            rows("x1,y1,z1,x2,y2,z2", |i| {
                format!("{0},{1},{2},{0},{1},{3}", 0.6 * x(i), 0.8 * x(i), height(0, i), height(1, i))
            }),
            "z1|z2",
        ),
        (sided("Specimen,Side,x,z", "upper", 0) + &sided("", "lower", 1), "S1 upper|S1 lower"),
        (rows("Trace,x,y", |i| format!("a,{0},{1}\nb,{0},{2}", x(i), height(0, i), height(1, i))), "a|b"),
    ] {
        let (found, jrcs) = read(&desk, &[desk.file("p.csv", text)]);
        assert_eq!(found, names);
        all_near(&jrcs, &clean(&desk, 2), 1e-6);
    }
    let pins = (1..=POINTS).map(|pin| format!(",h{pin}")).collect::<String>();
    let heights = |top: &str, profile: usize| rows(top, |i| height(profile, i).to_string());
    for (text, names) in [
        (format!("{a}{b}"), "A|B"),
        (format!("Profile{pins},JRC\n{},12\n{},7\n", a.trim_end(), b.trim_end()), "A|B"),
        (heights("Comb A", 0) + "\n" + &heights("Comb B", 1), "Comb A|Comb B"),
        (rows("1,2", |i| format!("{},{}", height(0, i), height(1, i))), "1|2"),
        (rows(",A,B", |i| format!("{i},{},{}\n", height(0, i), height(1, i))), "A|B"),
    ] {
        let source = desk.answer(Kind::Profiles, &desk.file("p.csv", text), "pin spacing", "Spacing (mm)", Some(0.5));
        let (found, jrcs) = read(&desk, &[source]);
        assert_eq!(found, names);
        all_near(&jrcs, &clean(&desk, 2), 1e-6);
    }
}

#[test]
fn a_rough_or_tilted_comb_is_not_taken_for_x() {
    let desk = Desk::default();
    for first in [|i: usize| 9.0 * (0.03 * i as f64).sin(), |i: usize| 0.2 * i as f64 + height(0, i) / 2.0] {
        let text = rows("J1,J2,J3", |i| format!("{},{},{}", first(i), height(0, i) / 3.0, height(1, i)));
        let source = desk.answer(Kind::Profiles, &desk.file("p.csv", text), "pin spacing", "Spacing (mm)", Some(1.0));
        assert_eq!(read(&desk, &[source]).0, "J1|J2|J3");
    }
}

#[test]
fn units_of_profiles_are_taken_where_stated_and_asked_where_in_doubt() {
    let desk = Desk::default();
    let scaled = |header: &str, of_x: f64, of_height: f64| {
        desk.file("p.csv", rows(header, |i| format!("{},{}", of_x * x(i), of_height * height(0, i))))
    };
    let answered = |source: Source, words, label, typed| desk.answer(Kind::Profiles, &source, words, label, typed);
    for source in [
        scaled("x, height (µm)", 1.0, 1e3),
        scaled("# Units: m\nx,y", 1e-3, 1e-3),
        scaled("# Coordinates of the section that the joint lies in\nx,y", 1.0, 1.0),
        scaled("# x unit: mm; z unit: um\nx,z", 1.0, 1e3),
        answered(scaled("", 1.0, 1e3), "Which unit", "µm", None),
        answered(scaled("x (mm),z", 1.0, 1e-3), "JRC of -10", "m", None),
        answered(scaled("x (mm),z (mm)", 1.0, 10.0), "may not be in mm", "0.1 mm", None),
        answered(scaled("x (mm),z (1/10 mm)", 1.0, 10.0), "1/10 mm is not a known unit", "0.1 mm", None),
        answered(scaled("x (mm),z (px)", 1.0, 8.0), "px is not a known unit", "Factor to mm", Some(0.125)),
        answered(scaled("x,z (cm)", 0.1, 0.1), "the heights are in cm", "cm", None),
    ] {
        all_near(&read(&desk, &[source]).1, &clean(&desk, 1), 1e-6);
    }
}

#[test]
fn files_name_the_profiles_that_their_headings_do_not_tell_apart() {
    let desk = Desk::default();
    let file = |name: &str, header: &str| desk.file(name, rows(header, |i| format!("{},{}", x(i), height(0, i))));
    for header in ["Distance,Depth", "x,Reading"] {
        assert_eq!(read(&desk, &["BH1.csv", "BH2.csv"].map(|name| file(name, header))).0, "BH1|BH2");
    }
    let swapped = desk.file("c.csv", rows("y,x", |i| format!("{},{}", height(0, i), x(i))));
    let sources = vec![file("a.csv", "x,A"), swapped, file("b.csv", "x,B")];
    assert_eq!(desk.local.now(ReadAlike { kind: Kind::Profiles, sources, like: 0 }).unwrap(), [0, 2]);
}

#[test]
fn an_answer_goes_only_to_the_files_that_its_question_names() {
    let desk = Desk::default();
    let file = |name: &str, unit_mm: f64| {
        desk.file(name, rows("x,y", |i| format!("{},{}", x(i) / unit_mm, height(0, i) / unit_mm)))
    };
    let sources = vec![file("a.csv", 1e3), file("b.csv", 10.0), file("c.csv", 1e3)];
    let found = desk.local.now(Inspect { kind: Kind::Profiles, sources, needs: Vec::new(), shown: 0 }).unwrap();
    assert_eq!(found.asking, [0, 2]);
    assert!(found.problem.unwrap().text.starts_with("a.csv, c.csv: "));
}

#[test]
fn the_layout_can_be_set_by_hand() {
    let desk = Desk::default();
    let text = rows("0.5,7.25\n9,9", |i| format!("{},{}", x(i), height(0, i)));
    let source = with(&desk.file("p.csv", text), [Answer::HeaderRow(1), Answer::FirstRow(3)]);
    assert_eq!(read(&desk, &[source]), ("7.25".into(), clean(&desk, 1)));
    let long = rows("k,x,y", |i| format!("1.1,{0},{1}\n1.10,{0},{2}", x(i), height(0, i), height(1, i)));
    assert_eq!(read(&desk, &[with(&desk.file("p.csv", long), [Answer::Role(0, Role::Name)])]).0, "1.1|1.10");
}

/// A matrix of 41 by 31 heights, 0.5 mm apart, in units of `unit_mm`.
fn matrix(top: &str, unit_mm: f64) -> String {
    let cell = |i: usize, j: usize| ((height(0, i) + 0.5 * height(1, j)) / unit_mm).to_string();
    table(top, 31, |j| (0..41).map(|i| cell(i, j)).collect::<Vec<_>>().join("\t"))
}

#[test]
fn the_unit_of_a_scans_heights_is_read_from_its_titles_or_asked() {
    let desk = Desk::default();
    let jrc = |source: &Source| {
        assert_eq!(desk.inspect(Kind::Scan, source).problem, None);
        DirectionalZ2::of(&load_scan(source, &desk).unwrap()).unwrap().jrc(0.0)
    };
    let spaced =
        |text: String| desk.answer(Kind::Scan, &desk.file("s.txt", text), "How far", "Spacing (mm)", Some(0.5));
    let expected = jrc(&spaced(matrix("", 1.0)));
    let cloud = |header: &str, unit_mm: f64| {
        let z = |k: usize| (height(0, k % 41) + 0.5 * height(1, k / 41)) / unit_mm;
        desk.file("s.csv", table(header, 41 * 31, |k| format!("{},{},{}", x(k % 41), x(k / 41), z(k))))
    };
    let numbered = matrix(&(0..41).map(|i| format!("\t{i}")).collect::<String>(), 1.0);
    let numbered: String = numbered
        .lines()
        .zip(0..)
        .map(|(line, j)| match j {
            0 => format!("{line}\n"),
            _ => format!("{}\t{line}\n", j - 1),
        })
        .collect();
    for source in [
        desk.file("s.txt", matrix("# Width: 20.5 mm\n# Height: 15.5 mm\n# Value units: m", 1e3)),
        desk.answer(Kind::Scan, &spaced(matrix("", 1e3)), "JRC of -10", "m", None),
        spaced(numbered),
        cloud("x,y,z (µm)", 1e-3),
        desk.file(
            "s.txt",
            table("", 41 * 31, |k| {
                format!("{} {} {}\t{}", k + 1001, x(k % 41), x(k / 41), height(0, k % 41) + 0.5 * height(1, k / 41))
            }),
        ),
        spaced(matrix(
            &format!("# Width: 20.5 mm\n# Height: 17.5 mm{}", format!("\nNaN{}", "\tNaN".repeat(40)).repeat(4)),
            1.0,
        )),
        desk.answer(Kind::Scan, &cloud("x,y,z", 1e3), "JRC of -10", "m", None),
        desk.answer(Kind::Scan, &cloud("x,y,z", 1e-3), "another unit", "µm", None),
    ] {
        near(jrc(&source), expected, 1e-3);
    }
}

#[test]
fn a_file_of_another_page_is_offered_to_that_page() {
    let desk = Desk::default();
    let profiles = rows("x (mm),A (mm)", |i| format!("{},{}", x(i), height(0, i)));
    let scan = table("x,y,z", 900, |k| format!("{},{},{}", x(k % 30), x(k / 30), height(0, k)));
    let drive = "From,To,BI,UCS,α,DPW,BTS\n0,500,30,140,45,0.8,9.5\n";
    for (kind, text, page) in [
        (Kind::Profiles, crate::files::log(), "Study"),
        (Kind::Drive, crate::files::log(), "Study"),
        (Kind::Profiles, scan, "Surfaces"),
        (Kind::Study, "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n".into(), "Surfaces"),
        (Kind::Scan, profiles.clone(), "Profiles"),
        (Kind::Study, profiles, "Profiles"),
        (Kind::Study, drive.into(), "Forecast"),
        (Kind::Profiles, "Normal stress,Shear stress\n1,1.2\n2,2.1\n4,3.9\n".into(), "Strength"),
    ] {
        refused(desk.inspect(kind, &desk.file("f.txt", text)).problem.map_or(Ok(()), Err), &[&format!("{page} page")]);
    }
    let kept = desk.answer(Kind::Drive, &desk.file("f.csv", crate::files::log()), "Study page", "Read it here", None);
    assert!(desk.inspect(Kind::Drive, &kept).problem.unwrap().text.contains("No column gives From"));
}

#[test]
fn a_scan_with_a_bad_cell_is_told_of_that_and_not_of_another_page() {
    let desk = Desk::default();
    let row = |i: usize| format!("{},{},{:.3}", i % 40, i / 40, (i as f64).sin());
    let text = table("x (mm),y (mm),z (mm)", 1600, row).replacen("\n0,", "\nabout 0,", 1);
    let inspect = Inspect { kind: Kind::Scan, sources: vec![desk.file("s.csv", text)], needs: Vec::new(), shown: 0 };
    assert!(desk.local.now(inspect).unwrap().problem.unwrap().text.contains("'about 0' is not a number"));
}
