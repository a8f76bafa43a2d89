//! Finds the few cells that lie far from a sheet's table, such as a digit typed in the last row by accident.

use super::stored::Entry;
use base::text::list;
use base::{Notice, NoticeKind};

/// A stray cell lies at least this many rows below the table, or this many columns to its right.
const FAR_ROWS: u32 = 1000;
const FAR_COLUMNS: u32 = 20;
/// The last column that a spreadsheet has, counted from 0.
const LAST_COLUMN: u32 = 16_383;

/// Removes the stray cells, and lists them.
pub fn remove(entries: &mut Vec<Entry>) -> Option<Notice> {
    // More than a few cells, and more than one in a hundred, are a part of the table.
    let most_strays = (entries.len() / 100).max(5).min(entries.len() / 4);
    let rows_upward = entries.iter().rev().map(|entry| (entry.row, 1));
    let last_row = end_of_table(rows_upward, FAR_ROWS, most_strays);

    let mut cells_by_column = vec![0; LAST_COLUMN as usize + 1];
    for entry in entries.iter() {
        cells_by_column[entry.column.min(LAST_COLUMN) as usize] += 1;
    }
    let filled_columns = (0..LAST_COLUMN + 1).zip(cells_by_column).filter(|&(_, cells)| cells > 0);
    let last_column = end_of_table(filled_columns.rev(), FAR_COLUMNS, most_strays);

    let strays = entries.extract_if(.., |entry| entry.row > last_row || entry.column > last_column);
    let names: Vec<String> = strays.map(|entry| entry.name()).collect();
    let text = format!("Cells far from the table were left out: {}.", list(&names, 20));
    (!names.is_empty()).then(|| Notice::note(NoticeKind::LeftOut, text))
}

/// The row or column past which every cell is a stray, given the places and their counts of cells from the last back.
fn end_of_table(places: impl Iterator<Item = (u32, usize)>, far: u32, most_strays: usize) -> u32 {
    let mut end = u32::MAX;
    let mut later_place = None;
    let mut cells_beyond = 0;
    for (place, cells) in places {
        if later_place.is_some_and(|later| later - place >= far) {
            end = place;
        }
        later_place = Some(place);
        cells_beyond += cells;
        if cells_beyond > most_strays {
            break;
        }
    }
    end
}
