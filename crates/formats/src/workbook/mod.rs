//! Workbooks to rows of cells, as a spreadsheet program shows them.
//!
//! The reader of each format gives a sheet as it is [`Stored`], which is only its filled cells and never the rectangle
//! about them. [`Sheet`] then applies its merges, and leaves out what is hidden or stray.

mod archive;
mod formulas;
mod ods;
mod sheet;
mod stored;
mod strays;
mod xls;
mod xlsb;
mod xlsx;
mod xml;

pub use sheet::Sheet;

use archive::Archive;
use base::{Error, Result, ensure, error};
use stored::{Allowance, Stored};

const ZIP: &[u8] = b"PK\x03\x04";
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
/// A sheet with fewer numbers holds notes, unless no other sheet has more.
const FEWEST_NUMBERS: usize = 4;

/// Whether the file starts as a zip archive or an old Excel file does.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

/// The visible sheets that hold data. Notes and empty sheets are passed over.
pub fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>> {
    let allowance = &mut Allowance::default();
    let mut sheets = Vec::new();
    for stored in visible_sheets(bytes, allowance)? {
        sheets.push(Sheet::of(stored, allowance)?);
    }
    let most = sheets.iter().map(Sheet::numbers).max().unwrap_or(0);
    ensure!(
        most > 0,
        Unreadable,
        "This workbook has no sheet with numbers in it. Hidden sheets, rows and columns are not read, so unhide any that hold the data."
    );
    sheets.retain(|sheet| sheet.numbers() >= most.min(FEWEST_NUMBERS));
    Ok(sheets)
}

/// The worksheets that are not hidden, through the reader of the file's format.
fn visible_sheets(bytes: &[u8], allowance: &mut Allowance) -> Result<Vec<Stored>> {
    if bytes.starts_with(COMPOUND_FILE) {
        return xls::read(bytes, allowance);
    }
    let archive = Archive::unzip(bytes)?;
    if archive.part("content.xml").is_some() {
        ods::read(&archive, allowance)
    } else if archive.part("xl/workbook.bin").is_some() {
        xlsb::read(bytes, allowance)
    } else {
        xlsx::read(bytes, archive, allowance)
    }
}

/// Whether calamine lists a sheet as one of cells that the user can see.
fn is_visible_worksheet(sheet: &calamine::Sheet) -> bool {
    sheet.typ == calamine::SheetType::WorkSheet && sheet.visible == calamine::SheetVisible::Visible
}

/// Stands in for a library's error, whose words would not help the user.
fn damaged<Cause>(_: Cause) -> Error {
    error!(
        Unreadable,
        "This is not a workbook that can be read: it is damaged, cut short or another kind of file. Open it in a spreadsheet program, and save it again as .xlsx or CSV."
    )
}

/// The refusal of an encrypted workbook.
fn has_password() -> Error {
    error!(Unreadable, "This workbook is protected by a password. Save a copy without one, and open that.")
}
