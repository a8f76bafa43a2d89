//! Excel's old .xls. Calamine reads the cells and merges, and the file's records say what is hidden or uncalculated.

use super::stored::{Allowance, Stored, Value, too_many_cells};
use super::{damaged, has_password, is_visible_worksheet};
use crate::limits::WORKBOOK_CELLS;
use base::Result;
use calamine::{Reader, Xls, XlsError, XlsOptions};
use std::io::{Cursor, Read};

/// Calamine holds each sheet of this format as the whole rectangle about its cells, and hands over a copy of that.
const MOST_CELLS: usize = WORKBOOK_CELLS / 2;

// The kinds of record that are used, by their names in Microsoft's specification, MS-XLS.
const FORMULA: u16 = 0x0006;
const EOF: u16 = 0x000a;
const FILE_PASS: u16 = 0x002f;
const WRITE_ACCESS: u16 = 0x005c;
const COL_INFO: u16 = 0x007d;
const BOUND_SHEET: u16 = 0x0085;
const MERGE_CELLS: u16 = 0x00e5;
const RECALC_ID: u16 = 0x01c1;
const ROW: u16 = 0x0208;
const BOF: u16 = 0x0809;

/// The stored result of a formula that gives empty text. xlwt, which does not calculate, stores it for every formula.
const EMPTY_RESULT: [u8; 8] = [3, 0, 0, 0, 0, 0, 0xff, 0xff];

/// The visible worksheets.
pub fn read(bytes: &[u8], allowance: &mut Allowance) -> Result<Vec<Stored>> {
    let stream = workbook_stream(bytes)?;
    if records(&stream).any(|record| record.kind == FILE_PASS) {
        return Err(has_password());
    }
    let was_calculated = records(&stream).any(|record| record.is_from_spreadsheet_program());
    let sheet_streams = sheet_streams(&stream);
    // Calamine panics at such a record.
    if let Some(record) = sheet_streams.iter().copied().flat_map(records).find(Record::lacks_its_merges) {
        return Err(damaged(record));
    }
    let mut workbook = open(bytes)?;
    let listed = workbook.sheets_metadata().to_vec();
    let mut sheets = Vec::new();
    for (listed, own_stream) in listed.iter().zip(sheet_streams).filter(|(listed, _)| is_visible_worksheet(listed)) {
        let mut sheet = Stored::named(&listed.name);
        sheet.merges = workbook.merge_cells_by_sheet_name(&listed.name).map_err(damaged)?;
        let range = workbook.worksheet_range(&listed.name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, data) in range.used_cells() {
            sheet.add((top + row as u32, left + column as u32), Value::of(data.clone()), allowance)?;
        }
        read_hidden(own_stream, &mut sheet);
        if !was_calculated {
            mark_uncalculated(own_stream, &mut sheet, allowance)?;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

/// The stream of the file that holds the workbook's records.
fn workbook_stream(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(damaged)?;
    // An .xlsx with a password is wrapped in a file of the old kind.
    if file.is_stream("EncryptedPackage") {
        return Err(has_password());
    }
    let name = if file.is_stream("Workbook") { "Workbook" } else { "Book" };
    let mut stream = Vec::new();
    file.open_stream(name).map_err(damaged)?.take(bytes.len() as u64).read_to_end(&mut stream).map_err(damaged)?;
    Ok(stream)
}

/// The stream from the start of each sheet on, in the order in which the workbook lists them.
fn sheet_streams(stream: &[u8]) -> Vec<&[u8]> {
    let listings = records(stream).filter(|record| record.kind == BOUND_SHEET);
    let starts = listings.map(|listing| listing.word(0) | listing.word(2) << 16);
    starts.map(|start| stream.get(start as usize..).unwrap_or_default()).collect()
}

/// Has calamine read every sheet, within the limit.
fn open(bytes: &[u8]) -> Result<Xls<Cursor<&[u8]>>> {
    let mut options = XlsOptions::default();
    options.max_cells = MOST_CELLS;
    Xls::new_with_options(Cursor::new(bytes), options).map_err(|cause| match cause {
        XlsError::CellLimitExceeded { .. } => too_many_cells(MOST_CELLS),
        _ => damaged(cause),
    })
}

/// Adds the rows and columns that a sheet's records mark as hidden.
fn read_hidden(stream: &[u8], sheet: &mut Stored) {
    for record in records(stream) {
        match record.kind {
            ROW if record.word(12) & 0x20 != 0 => sheet.hidden_rows.push(record.word(0)..=record.word(0)),
            COL_INFO if record.word(8) & 1 != 0 => sheet.hidden_columns.push(record.word(0)..=record.word(2)),
            _ => {}
        }
    }
}

/// Adds a sheet's formulas as uncalculated, if none of them has a result.
fn mark_uncalculated(stream: &[u8], sheet: &mut Stored, allowance: &mut Allowance) -> Result<()> {
    let formulas = || records(stream).filter(|record| record.kind == FORMULA);
    if formulas().all(|formula| formula.data.get(6..14) == Some(&EMPTY_RESULT)) {
        for formula in formulas() {
            sheet.add((formula.word(0), formula.word(2)), Some(Value::Uncalculated), allowance)?;
        }
    }
    Ok(())
}

/// One of the records that a stream is made of.
struct Record<'a> {
    kind: u16,
    data: &'a [u8],
}

impl Record<'_> {
    /// The number of two bytes at an offset, or 0 past the record's end.
    fn word(&self, offset: usize) -> u32 {
        let bytes = self.data.get(offset..).and_then(<[u8]>::first_chunk);
        bytes.map_or(0, |bytes| u16::from_le_bytes(*bytes).into())
    }

    /// Whether it promises more merged blocks than it holds.
    fn lacks_its_merges(&self) -> bool {
        self.kind == MERGE_CELLS && self.data.len() < 2 + 8 * self.word(0) as usize
    }

    /// Whether it shows that Excel or LibreOffice Calc saved the file, and so calculated it.
    fn is_from_spreadsheet_program(&self) -> bool {
        self.kind == RECALC_ID || (self.kind == WRITE_ACCESS && self.data.get(3..7) == Some(b"Calc"))
    }
}

/// The records from the start of a stream to the end of the workbook's or the sheet's section.
fn records(mut stream: &[u8]) -> impl Iterator<Item = Record<'_>> {
    // A chart in a sheet is a section within the sheet's.
    let mut open_sections = 0;
    std::iter::from_fn(move || {
        let (kind, rest) = stream.split_first_chunk()?;
        let (length, rest) = rest.split_first_chunk()?;
        let (data, rest) = rest.split_at_checked(u16::from_le_bytes(*length).into())?;
        stream = rest;
        Some(Record { kind: u16::from_le_bytes(*kind), data })
    })
    .take_while(move |record| {
        match record.kind {
            BOF => open_sections += 1,
            EOF => open_sections -= 1,
            _ => {}
        }
        record.kind != EOF || open_sections > 0
    })
}
