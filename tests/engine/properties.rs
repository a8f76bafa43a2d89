//! Seeded property tests. `PROPTEST_CASES=1000000 PROPTEST_RNG_SEED=7` turns them into a fuzzing run.

use crate::common::*;
use crate::profiles::{analyse, turned};
use base::random::Seed;
use document::{Block, ResultTable, chart};
use learn::formula::{Fitted, Formula};
use learn::{Predict, matrix};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use rock::roughness::synthetic;
use strum::IntoEnumIterator;
use workbench::features::profiles::Results;
use workbench::intake::{Answer, published_inputs};
use workbench::project::{Inspect, Kind, Project, Section};

const PIECES: [&str; 32] = [
    ",",
    ";",
    "\t",
    " ",
    "\n",
    "\r",
    "\"",
    "#",
    "-",
    "0",
    ".",
    "e308",
    "1e-320",
    "NaN",
    "x",
    "y",
    "(m)",
    "[",
    "µ",
    "\u{feff}",
    "\0",
    "+340",
    "9999999999",
    "Name",
    ",,,,,,,,,,,,,,,",
    "\n\n",
    "f ",
    "-1",
    "ROP",
    "JRC",
    "'",
    " min",
];

/// Cuts, insertions, repeats and changed bytes.
type Edits = Vec<(u8, Index, &'static str, u8)>;

fn edits() -> impl Strategy<Value = Edits> {
    prop::collection::vec((0..5u8, any::<Index>(), select(&PIECES[..]), any::<u8>()), 0..8)
}

fn edited(mut bytes: Vec<u8>, edits: Edits) -> Vec<u8> {
    for (kind, at, piece, byte) in edits {
        let at = at.index(bytes.len() + 1);
        let stretch = at..bytes.len().min(at + usize::from(byte) % if kind == 1 { 256 } else { 6 });
        let new = match kind {
            0 => vec![byte],
            1 => Vec::new(),
            2 => bytes[stretch.clone()].repeat(3),
            _ => piece.into(),
        };
        bytes.splice(stretch, new);
    }
    bytes
}

fn samples() -> Vec<(Kind, String)> {
    let wave = |i: usize| (i as f64 * 0.7).sin();
    let lines = |header: &str, count: usize, line: &dyn Fn(usize) -> String| {
        format!("{header}\n") + &(0..count).map(|i| line(i) + "\n").collect::<String>()
    };
    let point = |i: usize| format!("{} {} {:.2}", 3 * (i % 4), 3 * (i / 4), wave(i));
    let corners = |i: usize| [i + i / 3, i + i / 3 + 1, i + i / 3 + 4];
    let ply = "ply\nformat ascii 1.0\nelement vertex 16\nproperty float x\nproperty float y\nproperty float z\nelement face 9\nproperty list uchar int vertex_indices\nend_header";
    vec![
        (Kind::Profiles, lines("x (mm),A,B", 30, &|i| format!("{},{:.2},{:.2}", i as f64 / 2.0, wave(i), wave(2 * i)))),
        (Kind::Profiles, lines("Profile;x;y;JRC", 30, &|i| format!("P{};{i};{:.2};5", i / 15, wave(i)))),
        (Kind::Profiles, lines("mm", 20, &|i| format!("{:.1}", wave(i)))),
        (
            Kind::Study,
            lines("Chainage,BI,UCS,α,DPW,BTS,ROP", 14, &|i| {
                format!("{i}0,3{},1{}0,{},0.{},9.{i},{:.2}", i % 4, i % 7, i + 5, 1 + i % 3, 2.0 + wave(i))
            }),
        ),
        (
            Kind::Study,
            lines("Specimen\tZ2\tb\tJRC", 14, &|i| format!("S{}\t0.{}\t{:.2}\t{}", i % 4, 10 + i, wave(i), i % 9)),
        ),
        (Kind::ShearTests, lines("Test,σn (kPa),τ (kPa),JCS", 4, &|i| format!("{i},{}00,{}50,90", i + 1, i + 1))),
        (
            Kind::Drive,
            lines("From,To,BI,UCS,α,DPW,BTS,BI max,ROP", 3, &|i| {
                format!("{i}00,{}00,30,140,45,0.8,9.5,35,{}", i + 1, ["2", "", ""][i])
            }),
        ),
        (Kind::Scan, lines("x y z", 16, &point)),
        (
            Kind::Scan,
            lines("ncols 4\nnrows 4\nxllcorner 0\nyllcorner 0\ncellsize 3", 16, &|i| format!("{:.2}", wave(i))),
        ),
        (Kind::Scan, lines("", 5, &|j| (0..14).map(|i| format!("{:.1}", wave(i * j))).collect::<Vec<_>>().join(","))),
        (
            Kind::Scan,
            lines("", 16, &|i| format!("v {}", point(i)))
                + &lines("", 9, &|i| format!("f {}", corners(i).map(|c| (c + 1).to_string()).join(" "))),
        ),
        (
            Kind::Scan,
            lines("solid s", 9, &|i| corners(i).map(|c| format!("vertex {}", point(c))).join("\n")) + "endsolid",
        ),
        (
            Kind::Scan,
            lines(ply, 16, &point)
                + &lines("", 9, &|i| format!("3 {}", corners(i).map(|c| c.to_string()).join(" ")))[1..],
        ),
    ]
}

fn binary_samples() -> Vec<(Kind, Vec<u8>)> {
    use crate::{files, formats, surfaces};
    let corner = |i: u32| [3 * (i % 4), 3 * (i / 4), i % 3].map(f64::from);
    let corners: Vec<[f64; 3]> = (0..9).flat_map(|i| [0, 1, 4].map(|k| corner(i + i / 3 + k))).collect();
    vec![
        (Kind::Scan, surfaces::binary_stl(&corners)),
        (Kind::Scan, surfaces::ply(&corners, true)),
        (Kind::Study, files::xlsx(&[("Log", &files::log())])),
        (Kind::Study, files::ods(&files::log())),
        (Kind::Scan, formats::scans::las(&corners, 0, false, None)),
        (Kind::Scan, formats::scans::las(&corners, 0, true, None)),
        (Kind::ShearTests, formats::workbooks::merged_and_hidden_xlsx()),
        (Kind::ShearTests, formats::workbooks::merged_and_hidden_ods()),
        (Kind::ShearTests, formats::workbooks::merged_and_hidden_xls()),
    ]
}

/// Damages one member of a workbook inside its archive, where the checksum does not catch it first.
fn edited_within(bytes: Vec<u8>, member: Index, edits: Edits) -> Vec<u8> {
    let Ok(mut archive) = zip::ZipArchive::new(std::io::Cursor::new(&bytes)) else { return edited(bytes, edits) };
    let count = archive.len();
    let read = |index: usize| {
        let (mut file, mut content) = (archive.by_index(index).unwrap(), Vec::new());
        std::io::Read::read_to_end(&mut file, &mut content).unwrap();
        (file.name().unwrap().to_string(), content)
    };
    let mut members: Vec<(String, Vec<u8>)> = (0..count).map(read).collect();
    let (_, content) = member.get_mut(&mut members);
    *content = edited(content.clone(), edits);
    crate::files::zipped(&members.iter().map(|(name, content)| (&name[..], &content[..])).collect::<Vec<_>>())
}

/// Opens the bytes, and if they read, computes and draws all that their page shows before any model is fitted.
fn open(kind: Kind, bytes: Vec<u8>, answered: bool) {
    let (desk, mut project) = (Desk::default(), Project::default());
    let mut source = desk.file("file", bytes);
    source.answers.extend(
        [Answer::SpacingMm(1.0), Answer::Proceed, Answer::LengthUnit("mm".into())].into_iter().filter(|_| answered),
    );
    if desk
        .local
        .now(Inspect { kind, sources: vec![source.clone()], needs: project.needs(kind), shown: 0 })
        .unwrap()
        .problem
        .is_none()
    {
        project.set_sources(kind, vec![source]);
        (project.forecast.settings.simulation.draws, project.joints.strength.settings.friction_deg) =
            (100, (kind == Kind::ShearTests).then_some(30.0));
        for shown in
            Section::iter().flat_map(|section| section.parts(&project)).filter_map(|part| desk.local.now(part).ok())
        {
            for block in &shown.document.blocks {
                if let Block::Charts(charts) = block {
                    assert!(
                        charts
                            .iter()
                            .filter(|chart| chart.field.is_none())
                            .all(|chart| chart::svg(chart, 400, true).is_ok())
                    );
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(config(256))]

    #[test]
    fn no_damaged_file_makes_a_page_panic(sample in select(samples()), edits in edits(), answered: bool) {
        open(sample.0, edited(sample.1.into(), edits), answered);
    }

    #[test]
    fn no_damaged_binary_file_makes_a_page_panic(sample in select(binary_samples()), member: Index, edits in edits()) {
        open(sample.0, edited_within(sample.1, member, edits), true);
    }

    #[test]
    fn no_bytes_make_a_reader_panic(kind in select(Kind::iter().collect::<Vec<_>>()), start in select(vec!["", "PK\x03\x04", "ply\n", "solid ", "LASF", "ncols 3 "]), bytes: Vec<u8>) {
        open(kind, [start.as_bytes(), &bytes].concat(), true);
    }

    #[test]
    fn no_text_makes_the_formula_parser_panic(edits in edits(), noise in "[-+*/^()\\[\\]a-e0-9. \"=α]{0,12}") {
        let text = edited(format!("a + b*ln(alpha) - (c*DPW)^-d / \"UCS\"{noise}").into(), edits);
        if let Ok(formula) = Formula::parse(&String::from_utf8_lossy(&text), &published_inputs()) {
            let (fitted, x) = (Fitted { coefficients: vec![0.5; formula.parameters.len()], formula }, matrix(&[[1.5]; 5]));
            // What is written reads back as the same function.
            let names: Vec<String> = published_inputs().into_iter().map(|input| input.name).collect();
            let again = Fitted { formula: Formula::parse(&fitted.text(&names, 5), &published_inputs()).unwrap(), coefficients: Vec::new() };
            let [first, second] = [&fitted, &again].map(|model| model.predict(x.view())[0]);
            prop_assert!(!first.is_finite() || !second.is_finite() || (first - second).abs() <= 1e-2 * (1.0 + first.abs()), "{} gives {second}, not {first}", fitted.text(&names, 5));
        }
    }

    #[test]
    fn a_damaged_project_is_refused_or_opens_unchanged(edits in edits()) {
        let desk = Desk::default();
        let mut project = Project { name: "P".into(), ..Project::default() };
        project.set_sources(Kind::Drive, vec![desk.file("drive", "From,To\n0,1\n")]);
        let opened = crate::project::unpack(&desk, edited(crate::project::pack(&desk, project.clone()), edits));
        prop_assert!(opened.is_err() || opened == Ok(project));
    }

    #[test]
    fn an_exported_table_reads_back_the_same(rows in prop::collection::vec(("[=+@<a-c][a-c,;\" µ>]{0,6}z", -1e12..1e12f64, -1.0..1.0f64), 1..20)) {
        let table = ResultTable::new("", "Name", rows.iter().map(|row| &row.0)).number("a", rows.iter().map(|row| row.1)).fixed("b", 1, rows.iter().map(|row| row.2));
        let desk = Desk::default();
        let read = &Kind::Rows.sheet(&desk.table(&table), &desk).unwrap().table.columns;
        prop_assert_eq!((0..rows.len()).map(|row| (read[0].label(row), read[1].values[row], read[2].values[row])).collect::<Vec<_>>(), rows);
    }

    #[test]
    fn statistics_ignore_offset_unit_and_rotation(seed: u64, z2 in 0.05..0.5f64, degrees in -60.0..60.0f64, offset in -1e5..1e5f64, unit in select(vec![("m", 1e3), ("in", 25.4), ("µm", 1e-3)])) {
        let points = synthetic::profile(z2, 0.8, &mut Seed(seed).rng());
        let moved = turned(&points, degrees);
        let column = |k: usize| moved.iter().map(move |point| (point[k] + offset) / unit.1);
        let desk = Desk::default();
        let source = desk.table(&ResultTable::empty("").number(format!("x ({})", unit.0), column(0)).number(format!("y ({})", unit.0), column(1)));
        let found = Results::load(&[source], &Default::default(), &desk).unwrap().analyses[0].statistics.values;
        all_near(&found, &analyse(points).unwrap().statistics.values, 1e-6);
        prop_assert!(1.0 <= found[1] && found[1] <= found[0].hypot(1.0) && found[3].to_radians().tan() <= found[0]);
    }
}
