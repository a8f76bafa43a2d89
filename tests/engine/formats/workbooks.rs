//! Workbooks read as a spreadsheet program shows them.

use super::case;
use crate::common::*;
use crate::files::{xlsx, zipped};
use base::{NoticeKind, Result};
use formats::Table;
use rust_xlsxwriter::{Formula, Workbook, Worksheet};
use std::io::{Cursor, Read, Write};
use workbench::features::profiles::ProfileSet;
use workbench::intake::{Answer, Sheet, Source};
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
