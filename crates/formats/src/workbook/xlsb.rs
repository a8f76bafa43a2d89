//! Excel's binary .xlsb. Calamine streams its cells and merges, and does not say which rows are hidden.

use super::stored::{Allowance, Stored, Value};
use super::{damaged, is_visible_worksheet};
use base::Result;
use calamine::{Reader, Xlsb};
use std::io::Cursor;

/// The visible worksheets.
pub fn read(bytes: &[u8], allowance: &mut Allowance) -> Result<Vec<Stored>> {
    let mut workbook = Xlsb::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut sheets = Vec::new();
    let listed = workbook.sheets_metadata().to_vec();
    for listed in listed.into_iter().filter(is_visible_worksheet) {
        let mut sheet = Stored::named(&listed.name);
        sheet.merges = workbook.merge_cells_by_sheet_name(&listed.name).map_err(damaged)?;
        let mut cells = workbook.worksheet_cells_reader(&listed.name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            sheet.add(cell.get_position(), Value::of_borrowed(cell.get_value()), allowance)?;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}
