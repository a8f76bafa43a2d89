//! Workbooks read as a spreadsheet program shows them, and scans read the same in every format.

use crate::common::*;
use crate::files::{xlsx, zipped};
use crate::surfaces::Points;
use base::{NoticeKind, Result};
use formats::Table;
use formats::mesh::Format;
use rock::roughness::surface::DirectionalZ2;
use rust_xlsxwriter::{Formula, Workbook, Worksheet};
use std::io::{Cursor, Read, Write};
use std::rc::Rc;
use workbench::features::profiles::ProfileSet;
use workbench::intake::{Answer, Sheet, Source};
use workbench::job::{AssetId, Context, Host};
use workbench::project::Kind;

/// A workbook as the page for shear tests reads it, from the named sheet if it asks.
fn read_sheet(bytes: impl Into<Vec<u8>>, name: Option<&str>) -> Result<Sheet> {
    let desk = Desk::default();
    let answers = name.map(|name| Answer::Sheet(name.into())).into_iter().collect();
    Kind::ShearTests.sheet(&Source { answers, ..desk.file("book", bytes) }, &desk)
}

fn read(bytes: impl Into<Vec<u8>>) -> Result<Sheet> {
    read_sheet(bytes, None)
}

/// Each row of data as its line and its cells: "2: A 1 40".
fn shown(table: &Table) -> Vec<String> {
    let cells = |row: usize| table.columns.iter().map(|column| column.label(row)).collect::<Vec<_>>().join(" ");
    table.lines.iter().enumerate().map(|(row, line)| format!("{line}: {}", cells(row))).collect()
}

#[track_caller]
fn assert_notice(table: &Table, kind: NoticeKind, part: &str) {
    let found = table.notices.iter().any(|notice| notice.kind == kind && notice.text.contains(part));
    assert!(found, "{:?} lacks {part:?}", table.notices);
}

fn saved(fill: impl FnOnce(&mut Workbook)) -> Vec<u8> {
    let mut workbook = Workbook::new();
    fill(&mut workbook);
    workbook.save_to_buffer().unwrap()
}

/// Adds a sheet with headings in row 1, and normal stresses of 1 to 5 in column A.
fn add_tests(workbook: &mut Workbook) -> &mut Worksheet {
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["Normal", "Shear"]).unwrap();
    sheet.write_column(1, 0, [1, 2, 3, 4, 5]).unwrap()
}

/// The same with shear stresses of 6 to 10 in column B.
fn add_whole_tests(workbook: &mut Workbook) -> &mut Worksheet {
    add_tests(workbook).write_column(1, 1, [6, 7, 8, 9, 10]).unwrap()
}

const WHOLE_TESTS: [&str; 5] = ["2: 1 6", "3: 2 7", "4: 3 8", "5: 4 9", "6: 5 10"];

/// A workbook with a text replaced wherever its XML has it.
fn replaced(bytes: &[u8], from: &str, to: &str) -> Vec<u8> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut parts = Vec::new();
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).unwrap();
        let mut text = String::new();
        part.read_to_string(&mut text).unwrap();
        parts.push((part.name().unwrap().to_string(), text));
    }
    assert!(parts.iter().any(|(_, text)| text.contains(from)), "no {from}");
    parts.iter_mut().for_each(|(_, text)| *text = text.replace(from, to));
    zipped(&parts.iter().map(|(name, text)| (name.as_str(), text.as_bytes())).collect::<Vec<_>>())
}

/// Specimen A is merged over rows 2 to 4, of which the first is hidden, and B over rows 5 and 6. Column C is hidden,
/// and so is a second sheet.
pub fn merged_and_hidden_xlsx() -> Vec<u8> {
    saved(|workbook| {
        let sheet = workbook.add_worksheet();
        sheet.write_row(0, 0, ["Specimen", "Normal", "Old", "Shear"]).unwrap();
        sheet.merge_range(1, 0, 3, 0, "A", &Default::default()).unwrap();
        sheet.merge_range(4, 0, 5, 0, "B", &Default::default()).unwrap();
        for row in 1..=5 {
            sheet.write_row(row, 1, [row, 99, row + 5]).unwrap();
        }
        sheet.set_row_hidden(1).unwrap().set_column_hidden(2).unwrap();
        add_whole_tests(workbook).set_hidden(true);
    })
}

/// An .ods with these tables, in which the style "hidden" hides a sheet.
fn ods(tables: &str) -> Vec<u8> {
    let style = r#"<style:style style:name="hidden"><style:table-properties table:display="false"/></style:style>"#;
    let content = format!("<office:document-content>{style}{tables}</office:document-content>");
    zipped(&[("content.xml", content.as_bytes())])
}

fn ods_row(attributes: &str, first_cells: &str, numbers: &[u32]) -> String {
    let cell = |number| format!(r#"<table:table-cell office:value-type="float" office:value="{number}"/>"#);
    let cells: String = numbers.iter().map(cell).collect();
    format!("<table:table-row {attributes}>{first_cells}{cells}</table:table-row>")
}

fn ods_text(attributes: &str, text: &str) -> String {
    let comment = "<office:annotation><text:p>Checked</text:p></office:annotation>";
    format!("<table:table-cell {attributes}>{comment}<text:p>{text}</text:p></table:table-cell>")
}

/// As [`merged_and_hidden_xlsx`], with a value left behind in a covered cell.
pub fn merged_and_hidden_ods() -> Vec<u8> {
    let covered = "<table:covered-table-cell><text:p>Stale</text:p></table:covered-table-cell>";
    let rows = [
        ods_row("", &["Specimen", "Normal", "Old", "Shear"].map(|name| ods_text("", name)).concat(), &[]),
        ods_row(r#"table:visibility="filter""#, &ods_text(r#"table:number-rows-spanned="3""#, "A"), &[1, 99, 6]),
        ods_row("", covered, &[2, 99, 7]),
        ods_row("", covered, &[3, 99, 8]),
        ods_row("", &ods_text(r#"table:number-rows-spanned="2""#, "<text:span>&#66;</text:span>"), &[4, 99, 9]),
        ods_row("", covered, &[5, 99, 10]),
        ods_row(
            r#"table:number-rows-repeated="1048570""#,
            r#"<table:table-cell table:number-columns-repeated="16384"/>"#,
            &[],
        ),
    ]
    .concat();
    let columns =
        r#"<table:table-column table:number-columns-repeated="2"/><table:table-column table:visibility="collapse"/>"#;
    ods(&format!(
        r#"<table:table table:name="Raw" table:style-name="hidden">{rows}</table:table><table:table table:name="Tests">{columns}{rows}</table:table>"#
    ))
}

/// A record of an .xls: its kind, some numbers of two bytes, and any further bytes.
fn record(kind: u16, words: &[u16], rest: &[u8]) -> Vec<u8> {
    let length = (2 * words.len() + rest.len()) as u16;
    [kind, length].iter().chain(words).flat_map(|word| word.to_le_bytes()).chain(rest.iter().copied()).collect()
}

fn xls_number(row: u16, column: u16, value: u16) -> Vec<u8> {
    record(0x203, &[row, column, 0], &f64::from(value).to_le_bytes())
}

fn xls_text(row: u16, column: u16, text: &str) -> Vec<u8> {
    record(0x204, &[row, column, 0, text.len() as u16], format!("\0{text}").as_bytes())
}

fn compound_file(stream: &str, content: &[u8]) -> Vec<u8> {
    let mut file = cfb::CompoundFile::create_with_version(cfb::Version::V3, Cursor::new(Vec::new())).unwrap();
    file.create_stream(stream).unwrap().write_all(content).unwrap();
    file.into_inner().into_inner()
}

/// An .xls with the same records in a visible sheet and in a hidden one.
fn xls(records: &[Vec<u8>]) -> Vec<u8> {
    let section = |kind, body: &[u8]| [&record(0x809, &[0x600, kind], &[]), body, &record(0xa, &[], &[])].concat();
    let listing = |start: u16| [record(0x85, &[start, 0, 0], b"\x01\0V"), record(0x85, &[start, 0, 1], b"\x01\0H")];
    let sheet_start = section(5, &listing(0).concat()).len() as u16;
    let stream = [section(5, &listing(sheet_start).concat()), section(0x10, &records.concat())];
    compound_file("Workbook", &stream.concat())
}

/// As [`merged_and_hidden_xlsx`].
pub fn merged_and_hidden_xls() -> Vec<u8> {
    let hidden_row = record(0x208, &[1, 0, 4, 255, 0, 0, 0x120, 15], &[]);
    let hidden_column = record(0x7d, &[2, 2, 2000, 15, 1, 0], &[]);
    let merges = record(0xe5, &[2, 1, 3, 0, 0, 4, 5, 0, 0], &[]);
    let mut records = vec![hidden_column, hidden_row, xls_text(1, 0, "A"), xls_text(4, 0, "B"), merges];
    records.extend((0..).zip(["Specimen", "Normal", "Old", "Shear"]).map(|(column, name)| xls_text(0, column, name)));
    for row in 1..=5 {
        records.extend([xls_number(row, 1, row), xls_number(row, 2, 99), xls_number(row, 3, row + 5)]);
    }
    xls(&records)
}

#[test]
fn merged_cells_fill_their_rows_and_what_is_hidden_is_left_out() {
    for bytes in [merged_and_hidden_xlsx(), merged_and_hidden_ods(), merged_and_hidden_xls()] {
        let table = &read(bytes).unwrap().table;
        assert_eq!(shown(table), ["3: A 2 7", "4: A 3 8", "5: B 4 9", "6: B 5 10"]);
        assert_eq!(table.columns.iter().map(|column| column.position).collect::<Vec<_>>(), [0, 1, 3]);
        assert_eq!(table.sheets.len(), 1);
        assert_notice(table, NoticeKind::LeftOut, "row 2.");
        assert_notice(table, NoticeKind::LeftOut, "column C.");
    }
}

#[test]
fn a_merge_across_columns_stays_in_its_first_and_makes_no_rows() {
    let bytes = saved(|workbook| {
        let sheet = add_whole_tests(workbook);
        sheet.write_row(0, 2, ["Rock", "Remark"]).unwrap();
        sheet.merge_range(1, 2, 900, 3, "Granite", &Default::default()).unwrap();
    });
    assert_eq!(shown(&read(bytes).unwrap().table), WHOLE_TESTS.map(|row| format!("{row} Granite ")));
}

#[test]
fn hidden_rows_are_found_in_any_spelling_and_listed_as_runs() {
    let bytes = saved(|workbook| {
        let sheet = add_whole_tests(workbook);
        for row in 2..=4 {
            sheet.set_row_hidden(row).unwrap();
        }
    });
    for spelling in [r#"hidden="1""#, "hidden='true'", r#"ht="0""#] {
        let table = &read(replaced(&bytes, r#"hidden="1""#, spelling)).unwrap().table;
        assert_eq!(shown(table), ["2: 1 6", "6: 5 10"]);
        assert_notice(table, NoticeKind::LeftOut, "row 3 to 5.");
    }
    assert_eq!(shown(&read(replaced(&bytes, r#"hidden="1""#, r#"hidden="false""#)).unwrap().table), WHOLE_TESTS);
}

#[test]
fn a_row_below_many_filtered_ones_is_no_stray() {
    let bytes = saved(|workbook| {
        let sheet = add_whole_tests(workbook);
        for row in 6..2000 {
            sheet.write_row(row, 0, [1, 2]).unwrap().set_row_hidden(row).unwrap();
        }
        sheet.write_row(2000, 0, [6, 11]).unwrap();
    });
    assert_eq!(read(bytes).unwrap().table.lines, [2, 3, 4, 5, 6, 2001]);
}

#[test]
fn data_on_a_hidden_sheet_alone_get_a_message() {
    let bytes = saved(|workbook| {
        workbook.add_worksheet().write(0, 0, "Notes").unwrap();
        add_whole_tests(workbook).set_very_hidden(true);
    });
    refused(read(bytes), &["Hidden sheets"]);
}

/// Adds tests whose shear stresses are formulas with these stored results.
fn add_formulas(workbook: &mut Workbook, results: [u32; 5]) {
    let formulas = results.map(|result| Formula::new("A2*2").set_result(result.to_string()));
    add_tests(workbook).write_column(1, 1, formulas).unwrap();
}

#[test]
fn formulas_that_were_never_calculated_are_named() {
    let zeros = saved(|workbook| add_formulas(workbook, [0; 5]));
    refused(read(zeros.clone()), &["every value of column B “Shear” is 0", "never calculated", "spreadsheet program"]);
    refused(read(replaced(&zeros, "<v>0</v></c></row>", "<v/></c></row>")), &["never calculated: B2, B3"]);

    let formula = r#"<table:table-cell table:formula="of:=2*3"/>"#;
    let rows = ods_row("", formula, &[1]).repeat(3);
    refused(read(ods(&format!(r#"<table:table table:name="T">{rows}</table:table>"#))), &["never calculated: A1, A2"]);

    let formula = record(6, &[0, 1, 0, 3, 0, 0, 0xffff, 0, 0, 0, 3], &[0x1e, 1, 0]);
    refused(read(xls(&[xls_number(0, 0, 1), formula])), &["never calculated: B1"]);
}

#[test]
fn a_calculated_zero_is_a_number() {
    let among_others = saved(|workbook| add_formulas(workbook, [6, 0, 8, 0, 10]));
    let table = &read(among_others).unwrap().table;
    assert_eq!(table.columns[1].values, [6.0, 0.0, 8.0, 0.0, 10.0]);
    assert_eq!(table.notices, []);

    let saved_by_excel = replaced(&saved(|workbook| add_formulas(workbook, [0; 5])), r#" fullCalcOnLoad="1""#, "");
    assert_eq!(read(saved_by_excel).unwrap().table.columns[1].values, [0.0; 5]);
}

#[test]
fn an_uncalculated_sheet_or_total_does_not_stop_good_rows() {
    let two_sheets = saved(|workbook| {
        add_formulas(workbook, [0; 5]);
        add_whole_tests(workbook);
    });
    refused(read_sheet(two_sheets.clone(), Some("Sheet1")), &["never calculated"]);
    assert_eq!(shown(&read_sheet(two_sheets, Some("Sheet2")).unwrap().table), WHOLE_TESTS);

    let with_total = saved(|workbook| {
        add_whole_tests(workbook).write(6, 1, Formula::new("SUM(B2:B6)")).unwrap();
    });
    let table = &read(with_total).unwrap().table;
    assert_eq!(shown(table), WHOLE_TESTS);
    assert_notice(table, NoticeKind::LeftOut, "never calculated were left out: B7.");
}

#[test]
fn stray_formats_are_ignored_and_stray_values_listed() {
    let bytes = saved(|workbook| {
        let sheet = add_whole_tests(workbook);
        sheet.write_blank(900_000, 16_000, &rust_xlsxwriter::Format::new().set_bold()).unwrap();
        sheet.write(1_048_575, 0, 1).unwrap().write(2, 16_383, 1).unwrap();
    });
    let table = &read(bytes).unwrap().table;
    assert_eq!(shown(table), WHOLE_TESTS);
    assert_notice(table, NoticeKind::LeftOut, "XFD3, A1048576.");
}

#[test]
fn the_limit_counts_the_cells_of_all_sheets_before_they_are_allocated() {
    let sheet = |rows: u32| {
        let cell = r#"<table:table-cell office:value="1" table:number-columns-repeated="16000"/>"#;
        let row = ods_row(&format!(r#"table:number-rows-repeated="{rows}""#), cell, &[]);
        format!(r#"<table:table table:name="S{rows}">{row}</table:table>"#)
    };
    refused(read(ods(&sheet(1_000_000))), &["8,000,000 cells"]);
    refused(read(ods(&(sheet(2) + &sheet(499)))), &["8,000,000 cells"]);
    refused(read(xls(&[xls_number(0, 0, 1), xls_number(65_535, 255, 1)])), &["4,000,000 cells", "stray"]);
}

#[test]
fn a_damaged_or_locked_workbook_is_named_in_plain_words() {
    let good = xlsx(&[("Tests", "a,b\n1,2")]);
    let message = |bytes: &[u8]| read(bytes).err().unwrap().text;
    let cut_short = message(&good[..good.len() / 2]);
    assert!(cut_short.contains("damaged, cut short"), "{cut_short}");
    for bytes in [replaced(&good, "</sheetData>", "<"), zipped(&[("a.txt", b"a")]), compound_file("Letter", b"a")] {
        assert_eq!(message(&bytes), cut_short);
    }
    assert_eq!(message(&xls(&[record(0xe5, &[2, 1, 3, 0, 0], &[])])), cut_short);
    refused(read(compound_file("EncryptedPackage", b"a")), &["password"]);
    refused(read(compound_file("Workbook", &record(0x2f, &[1], &[]))), &["password"]);
}

/// The points of a scan's file, in the format that its content shows.
fn points(bytes: impl AsRef<[u8]>) -> Result<Points> {
    Ok(Format::of("scan", bytes.as_ref()).expect("it was taken for a table").read(bytes.as_ref())?.points)
}

/// The first byte of the first coordinate, as a little-endian f32, is that of a line feed.
const CORNERS: [[f64; 3]; 3] = [[1.0 + 10.0 / 8_388_608.0, 0.0, -0.5], [2.0, 0.0, 0.25], [1.0, 3.0, 0.0]];

fn ply_header(encoding: &str) -> String {
    format!(
        "ply\nformat {encoding} 1.0\ncomment Scanné, before end_header\nobj_info CloudCompare\nelement vertex 3\n\
         property float x\nproperty float y\nproperty float z\nproperty float scalar_Roughness (0.05) [m]\n\
         element face 1\nproperty list uchar short vertex_indices\nproperty list uchar float texcoord\nend_header\n"
    )
}

#[test]
fn a_ply_reads_with_any_field_names_line_ends_and_unused_values() {
    let [a, b, c] = CORNERS.map(|[x, y, z]| format!("{x} {y} {z}"));
    let text = ply_header("ascii") + &format!("{a} nan\n{b} -nan(ind)\n{c} 1.#QNAN\n3 0 1 2 1 inf\n");
    let values = CORNERS.map(|[x, y, z]| [x as f32, y as f32, z as f32, f32::NAN]).concat();
    let little = [values.iter().flat_map(|value| value.to_le_bytes()).collect(), vec![3, 0, 0, 1, 0, 2, 0, 0]].concat();
    let big = [values.iter().flat_map(|value| value.to_be_bytes()).collect(), vec![3, 0, 0, 0, 1, 0, 2, 0]].concat();
    for end in ["\n", "\r\n", "\r"] {
        let binary = |encoding, body: &[u8]| [ply_header(encoding).replace('\n', end).as_bytes(), body].concat();
        for bytes in
            [text.replace('\n', end).into(), binary("binary_little_endian", &little), binary("binary_big_endian", &big)]
        {
            let mesh = Format::Ply.read(&bytes).unwrap();
            assert_eq!((mesh.points, mesh.triangles), (CORNERS.to_vec(), vec![[0, 1, 2]]));
        }
    }
}

#[test]
fn whole_coordinates_of_a_ply_keep_their_sign() {
    let header = "ply\nformat binary_big_endian 1.0\nelement vertex 1\nproperty char x\nproperty short y\nproperty uchar z\nend_header\n";
    assert_eq!(points([header.as_bytes(), &[0xff, 0xff, 0xfe, 0xff]].concat()).unwrap(), [[-1.0, -2.0, 255.0]]);
}

#[test]
fn a_faulty_ply_is_named_with_the_place() {
    let header = ply_header("ascii");
    refused(points(header.clone() + "0 0 0 0\n1 0 0\n0 1 0 0\n3 0 1 2 0\n"), &["vertex 2 of 3"]);
    refused(points(ply_header("binary_little_endian") + &"a".repeat(40)), &["cut short at vertex 3 of 3"]);
    refused(points(header.replace("float z", "real z")), &["property real z"]);
    refused(points(header.replace("float z", "float h") + "0 0 0 0"), &["have no z"]);
    refused(points(&header[..100]), &["cut short"]);
}

const GRID: &str =
    "ncols 3\nnrows 2\nxllcorner 10\nyllcorner 20\ncellsize 0.5\nNODATA_value -1\n0.1 0.2 0.3\n0.4 -1 0.6\n";

#[test]
fn an_esri_grid_starts_in_the_north_in_every_spelling() {
    let expected =
        [[10.25, 20.75, 0.1], [10.75, 20.75, 0.2], [11.25, 20.75, 0.3], [10.25, 20.25, 0.4], [11.25, 20.25, 0.6]];
    for text in [
        GRID.into(),
        GRID.to_uppercase().replace('\n', "\r\n"),
        format!("\u{feff}{}", GRID.replace(' ', "\t").replace('\n', "\r")),
        GRID.replace('.', ","),
        GRID.replace("corner 10", "center 10.25").replace("corner 20", "center 20.25"),
        GRID.replace("0.2 0.3\n", "\n0.2 0.3 "),
        GRID.replace("NODATA_value -1\n", "").replace("-1", "-9999"),
        GRID.replace("-1", "nan"),
        GRID.replace("value -1", "value -3.4028234663852886e+38").replace("-1", "-3.40282347e+38"),
    ] {
        assert_eq!(points(&text).unwrap(), expected, "{text}");
    }
    assert_eq!(points(GRID.replace("cellsize 0.5", "dx 2\ndy 4")).unwrap()[1], [13.0, 26.0, 0.2]);
    assert!(Format::of("cloud.asc", b"dx dy dz\n1 2 3\n").is_none());
}

#[test]
fn a_faulty_esri_grid_is_named() {
    refused(points(GRID.replace(" 0.6", "")), &["2 rows of 3 heights", "holds 5"]);
    refused(points(format!("{GRID} 0.7")), &["holds 7"]);
    refused(points(GRID.replace("0.6", "high")), &["Row 2, column 3", "high"]);
    refused(points(GRID.replace("cellsize 0.5", "")), &["cellsize"]);
    refused(points(GRID.replace("nrows 2", "nrows 2000000")), &["4,000,000 points"]);
}

/// A LAS or LAZ file to a ten-thousandth of a unit, with a record of its coordinate system if one is given.
pub fn las(points: &[[f64; 3]], point_format: u8, is_compressed: bool, system: Option<(u16, Vec<u8>)>) -> Vec<u8> {
    let mut header = las::Builder::from((1, if point_format < 6 { 2 } else { 4 }));
    header.point_format = las::point::Format { is_compressed, ..las::point::Format::new(point_format).unwrap() };
    let [x, y, z] = points[0].map(|first| las::Transform { scale: 1e-4, offset: first.floor() });
    header.transforms = las::Vector { x, y, z };
    let record =
        |(record_id, data)| las::Vlr { user_id: "LASF_Projection".into(), record_id, data, ..Default::default() };
    header.vlrs.extend(system.map(record));
    let gps_time = header.point_format.has_gps_time.then_some(0.0);
    let mut writer = las::Writer::new(Cursor::new(Vec::new()), header.into_header().unwrap()).unwrap();
    for &[x, y, z] in points {
        writer.write_point(las::Point { x, y, z, gps_time, ..Default::default() }).unwrap();
    }
    writer.into_inner().unwrap().into_inner()
}

/// Points in map coordinates, more than fit in one chunk of a LAZ file.
fn mapped_points() -> Points {
    let point = |i: u32| [5e5 + f64::from(i % 250) / 1e3, 5e6 + f64::from(i / 250) / 1e3, f64::from(i % 7) / 1e4];
    (0..60_000).map(point).collect()
}

#[test]
fn las_and_laz_keep_map_coordinates_and_are_refused_when_cut_short() {
    let given = mapped_points();
    for (point_format, is_compressed) in [(0, false), (1, true), (6, false), (6, true)] {
        let bytes = las(&given, point_format, is_compressed, None);
        assert!(
            points(&bytes).unwrap().as_flattened().iter().zip(given.as_flattened()).all(|(a, b)| (a - b).abs() < 1e-8)
        );
        assert_eq!(points(&bytes).unwrap().len(), given.len());
        refused(points(&bytes[..bytes.len() / 2]), &["damaged or cut short"]);
    }
}

#[test]
fn a_las_header_is_checked_before_any_point_is_read() {
    let mut bytes = las(&CORNERS, 0, true, None);
    let mut many_chunks = bytes.clone();
    bytes[107..111].copy_from_slice(&4_000_001u32.to_le_bytes());
    refused(points(bytes), &["4,000,000 points"]);

    let points_start = u32::from_le_bytes(*many_chunks[96..].first_chunk().unwrap()) as usize;
    let table = u64::from_le_bytes(*many_chunks[points_start..].first_chunk().unwrap()) as usize;
    many_chunks[table + 4..table + 8].fill(0xff);
    refused(points(many_chunks), &["damaged"]);
}

#[test]
fn a_las_states_its_unit_and_has_its_heights_in_it() {
    let with = |system| las(&[[1.0, 2.0, 3.048]], 0, false, system);
    let text = |text: &str| Some((2112, text.into()));
    let keys =
        |keys: [u16; 8]| Some((34735, [1, 1, 0, 2].into_iter().chain(keys).flat_map(u16::to_le_bytes).collect()));
    let unit = |bytes: &[u8]| Format::Las.stated_unit(bytes).map(|unit| unit.symbol);
    let degrees = r#"GEOGCS["NAD83",UNIT["degree",0.01745]]"#;
    let feet = format!(r#"COMPD_CS["a",PROJCS["b",{degrees},UNIT["foot",0.3048]],VERT_CS["c",UNIT["metre",1]]]"#);
    for bytes in [with(text(&feet)), with(keys([3076, 0, 1, 9003, 4099, 0, 1, 9001]))] {
        assert_eq!(unit(&bytes), Some("ft"));
        all_near(&points(bytes).unwrap()[0], &[1.0, 2.0, 10.0], 1e-4);
    }
    assert_eq!(unit(&with(keys([1024, 0, 1, 1, 3076, 0, 1, 9001]))), Some("m"));
    assert_eq!(unit(&with(None)), None);
    refused(points(with(text(degrees))), &["longitude"]);
    refused(points(with(keys([1024, 0, 1, 2, 2048, 0, 1, 4326]))), &["longitude"]);
}

/// A worker whose memory is as large as a test says, in MB.
struct Growing(std::cell::Cell<u64>);

impl Host for Growing {
    fn read(&self, _: &AssetId) -> Option<Vec<u8>> {
        None
    }

    fn write(&self, _: &AssetId, _: Vec<u8>) -> Result<()> {
        Ok(())
    }

    fn memory_bytes(&self) -> u64 {
        self.0.get() << 20
    }
}

#[test]
fn a_worker_is_oversized_only_by_memory_that_grew_for_nothing_it_remembers() {
    let host = Rc::new(Growing(2.into()));
    let context = Context::new(host.clone());
    let grow_to = |megabytes: u64, outcome: Result<()>| {
        let make = || {
            host.0.set(megabytes);
            outcome
        };
        drop(context.remember(&megabytes, make));
        context.is_oversized()
    };
    let refusal = || Err(base::error!(Limit, "Too large."));
    assert!(!grow_to(100, refusal()));
    assert!(!grow_to(105, Ok(())));
    assert!(grow_to(500, refusal()));
    assert!(!grow_to(900, Ok(())));
}

fn case(name: &str) -> Vec<u8> {
    shared(&format!("../cases/files/{name}"))
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_shared_workbooks_read_as_they_are_shown() {
    for name in ["study-merged-specimen.xlsx", "tests-merged.xlsx"] {
        let table = &read(case(name)).unwrap().table;
        let is_whole = |column: &formats::Column| (0..table.lines.len()).all(|row| !column.label(row).is_empty());
        assert!(table.lines.len() >= 9 && table.columns.iter().all(is_whole), "{name}");
    }
    let hidden_row = &read(case("tests-hidden-row.xlsx")).unwrap().table;
    assert_notice(hidden_row, NoticeKind::LeftOut, "Hidden rows");
    assert_eq!(read(case("tests-far-format.xlsx")).unwrap().table.lines.len(), 9);
    refused(read(case("tests-hidden-sheet.xlsx")), &["Sheet Corrected", "never calculated", "spreadsheet program"]);
    let desk = Desk::default();
    let profile = desk.file("profile.xlsx", case("profile-uncalculated.xlsx"));
    refused(ProfileSet::load(&[profile], &desk), &["every value of column B", "is 0", "never calculated"]);
    for name in ["stray-cells.xlsx", "stray-cell-no-dimension.xlsx"] {
        let table = &read_sheet(case(name), Some("S1")).unwrap().table;
        assert_eq!((table.lines.len(), table.columns.len()), (30, 4));
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn the_shared_scans_read_without_a_question() {
    let desk = Desk::default();
    let load = |name: &str| load_scan(&desk.file(name, case(name)), &desk).unwrap();
    for (name, points) in [("scan-field-name.ply", 3600), ("scan-nan-field.ply", 3600), ("scan-cr-header.ply", 400)] {
        assert_eq!(load(name).points(), points);
    }
    let rose = DirectionalZ2::of(&load("scan-esri-grid.asc")).unwrap();
    let roughest = (0..180).step_by(5).map(f64::from).max_by(|a, b| rose.jrc(*a).total_cmp(&rose.jrc(*b)));
    assert_eq!(roughest, Some(45.0));
}
