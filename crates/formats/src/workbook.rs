//! Workbooks to rows of cells, through calamine.

use crate::cell::Cell;
use crate::limits::TABLE_MB;
use base::{Error, Notice, Result, ensure, error};
use calamine::{Data, Range, Reader};
use std::io::{Cursor, Read};

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// Whether the file starts as a zip archive or an old Excel file does.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    error!(
        Unreadable,
        "This is not a workbook that can be read ({cause}). Save it again as .xlsx or CSV, without a password."
    )
}

/// Refuses an archive that unzips to more than the limit, without keeping what it unzips to.
fn check_unzipped_size(bytes: &[u8]) -> Result<()> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = TABLE_MB * 1_000_000;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        // The stated size refuses at once, and the count catches a size that lies.
        let size = match part.size() {
            stated if stated > room => stated,
            _ => std::io::copy(&mut part.take(room + 1), &mut std::io::sink()).map_err(damaged)?,
        };
        ensure!(
            size <= room,
            Limit,
            "This workbook unzips to more than the limit of {TABLE_MB} MB. Save the part that you need."
        );
        room -= size;
    }
    Ok(())
}

/// One worksheet, read whole.
pub struct Sheet {
    pub name: String,
    /// What the user should know about its reading.
    pub notices: Vec<Notice>,
    range: Range<Data>,
}

/// The sheets that hold data, by name. Notes and empty sheets are passed over.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>> {
    if bytes.starts_with(ZIP) {
        check_unzipped_size(bytes)?;
    }
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(bytes)).map_err(damaged)?;
    let mut found = Vec::new();
    let listed = workbook.sheets_metadata().to_vec();
    for sheet in listed.into_iter().filter(|sheet| sheet.typ == calamine::SheetType::WorkSheet) {
        if let calamine::Sheets::Xlsx(xlsx) = &mut workbook {
            // A sheet is held as the whole rectangle about its cells, however few they are.
            let extent = xlsx.worksheet_cells_reader(&sheet.name).map_err(damaged)?.dimensions();
            let (last_row, last_column) = extent.end;
            ensure!(
                extent.len() <= 30_000_000,
                Limit,
                "Sheet {} reaches to row {} and column {}, more than the limit of 30,000,000 cells. Delete the stray cells far from the table.",
                sheet.name,
                u64::from(last_row) + 1,
                u64::from(last_column) + 1
            );
        }
        let range = workbook.worksheet_range(&sheet.name).map_err(damaged)?;
        let numbers = range.rows().take(1000).flatten().filter(|data| cell(data).is_number()).count();
        found.push((numbers, Sheet { name: sheet.name, notices: Vec::new(), range }));
    }
    let most = found.iter().map(|&(numbers, _)| numbers).max().unwrap_or(0);
    let enough = most.clamp(1, 4);
    Ok(found.into_iter().filter(|&(numbers, _)| numbers >= enough).map(|(_, sheet)| sheet).collect())
}

fn cell(data: &Data) -> Cell<'_> {
    match data {
        Data::Int(value) => Cell::Number(*value as f64),
        Data::Float(value) => Cell::Number(*value),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => Cell::Text(text.into()),
        Data::Bool(value) => Cell::Text(if *value { "TRUE" } else { "FALSE" }.into()),
        // A date's serial number is no measurement.
        Data::DateTime(date) => {
            let (year, month, day, hour, minute, ..) = date.to_ymd_hms_milli();
            Cell::Text(format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}").into())
        }
        Data::Error(_) => Cell::Text("#N/A".into()),
        Data::Empty => Cell::Text("".into()),
    }
}

impl Sheet {
    /// Calls `visit` with each row's number, from 1, and its cells, until it returns false.
    pub fn rows(&self, visit: &mut dyn FnMut(usize, &[Cell]) -> Result<bool>) -> Result<()> {
        let first = self.range.start().map_or(0, |(row, _)| row as usize) + 1;
        for (index, row) in self.range.rows().enumerate() {
            let cells: Vec<Cell> = row.iter().map(cell).collect();
            if !visit(first + index, &cells)? {
                break;
            }
        }
        Ok(())
    }
}
