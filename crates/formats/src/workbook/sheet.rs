//! A worksheet as the user sees it: merges applied, and hidden rows and columns left out.

use super::stored::{Allowance, Entry, Run, Stored, Value, column_name, row_name, rows, too_many_cells};
use super::{formulas, strays};
use crate::cell::Cell;
use base::text::list;
use base::{Error, Notice, NoticeKind, Result};
use calamine::Dimensions;
use std::collections::BTreeSet;

/// The most cells that are handed over from one sheet, with the empty ones that fill out its rows.
const MOST_HANDED_OVER: usize = 30_000_000;
/// How many numbers are enough to tell a sheet of data from one of notes.
const NUMBERS_COUNTED: usize = 100;

/// One visible worksheet.
pub struct Sheet {
    pub name: String,
    /// What the user should know about its reading.
    pub notices: Vec<Notice>,
    /// The visible cells, by row and then by column.
    entries: Vec<Entry>,
    /// The first column that holds anything, visible or not. Rows are handed over from there.
    first_column: u32,
    /// Why its rows cannot be read. The other sheets may still be.
    fault: Option<Error>,
}

impl Sheet {
    /// What a spreadsheet program shows of a stored sheet.
    pub(super) fn of(stored: Stored, allowance: &mut Allowance) -> Result<Self> {
        let Stored { name, mut entries, merges, hidden_rows, hidden_columns, has_results } = stored;
        let hidden_rows = Hidden::new(hidden_rows);
        let hidden_columns = Hidden::new(hidden_columns);
        put_in_order(&mut entries);
        let first_column = entries.iter().map(|entry| entry.column).min().unwrap_or(0);
        apply_merges(&mut entries, &merges, &hidden_columns, allowance)?;

        // Strays go first, since a long run of hidden rows is no gap in the table.
        let mut notices = Vec::from_iter(strays::remove(&mut entries));
        let rows_left_out = hidden_rows.remove_from(&mut entries, |entry| entry.row);
        notices.extend(hidden_notice("row", &rows_left_out, row_name));
        let columns_left_out = hidden_columns.remove_from(&mut entries, |entry| entry.column);
        notices.extend(hidden_notice("column", &columns_left_out, column_name));
        let fault = formulas::check(&name, &mut entries, has_results, &mut notices).err();
        Ok(Self { name, notices, entries, first_column, fault })
    }

    /// How many of its cells hold a number or may do so once calculated, up to [`NUMBERS_COUNTED`].
    pub(super) fn numbers(&self) -> usize {
        let is_number = |entry: &&Entry| entry.value == Value::Uncalculated || entry.value.cell().is_number();
        self.entries.iter().filter(is_number).take(NUMBERS_COUNTED).count()
    }

    /// Calls `visit` with each row's number, from 1, and its cells, until it returns false.
    ///
    /// Empty and hidden rows are passed over, and the others are equally wide. Fails if formulas were never calculated.
    pub fn rows(&self, visit: &mut dyn FnMut(usize, &[Cell]) -> Result<bool>) -> Result<()> {
        if let Some(fault) = &self.fault {
            return Err(fault.clone());
        }
        let position = |entry: &Entry| (entry.column - self.first_column) as usize;
        let width = self.entries.iter().map(position).max().unwrap_or(0).saturating_add(1);
        if rows(&self.entries).count().saturating_mul(width) > MOST_HANDED_OVER {
            return Err(too_many_cells(MOST_HANDED_OVER));
        }
        let mut cells = Vec::new();
        for row in rows(&self.entries) {
            cells.clear();
            cells.resize(width, Cell::Text("".into()));
            for entry in row {
                cells[position(entry)] = entry.value.cell();
            }
            if !visit((row[0].row as usize).saturating_add(1), &cells)? {
                break;
            }
        }
        Ok(())
    }
}

/// Sorts cells by row and then by column. The sort is quick where long stretches are in order already.
fn put_in_order(entries: &mut [Entry]) {
    if !entries.is_sorted_by_key(Entry::place) {
        entries.sort_by_key(Entry::place);
    }
}

/// Gives each merged block's value to the rows that it covers, in its first visible column, and empties the rest.
///
/// A row with no cell of its own stays empty: it only makes the row above it taller.
fn apply_merges(
    entries: &mut Vec<Entry>,
    merges: &[Dimensions],
    hidden_columns: &Hidden,
    allowance: &mut Allowance,
) -> Result<()> {
    if merges.is_empty() {
        return Ok(());
    }
    let index_of = |place: (u32, u32)| entries.partition_point(|entry| entry.place() < place);
    let mut is_covered = vec![false; entries.len()];
    let mut copies = Vec::new();
    for merge in merges {
        let (top, left) = merge.start;
        let (bottom, right) = merge.end;
        let corner = entries.get(index_of(merge.start)).filter(|entry| entry.place() == merge.start);
        let column = hidden_columns.first_visible(left).min(right).max(left);
        let mut row_start = index_of((top, 0));
        while let Some(&Entry { row, .. }) = entries.get(row_start).filter(|entry| entry.row <= bottom) {
            let covered = index_of((row, left))..entries.partition_point(|entry| entry.place() <= (row, right));
            allowance.spend(covered.len().max(corner.map_or(1, |corner| corner.value.size())))?;
            covered.for_each(|index| is_covered[index] = true);
            copies.extend(corner.map(|corner| Entry { row, column, value: corner.value.clone() }));
            row_start = entries.partition_point(|entry| entry.row <= row);
        }
    }
    let mut is_covered = is_covered.into_iter();
    entries.retain(|_| is_covered.next() == Some(false));
    entries.append(&mut copies);
    put_in_order(entries);
    Ok(())
}

/// The hidden rows or the hidden columns of a sheet, as runs in order that do not touch.
struct Hidden(Vec<Run>);

impl Hidden {
    /// Takes runs in any order, and joins those that touch.
    fn new(mut given: Vec<Run>) -> Self {
        given.sort_unstable_by_key(|run| *run.start());
        let mut runs: Vec<Run> = Vec::new();
        for run in given.into_iter().filter(|run| !run.is_empty()) {
            match runs.last_mut() {
                Some(last) if *run.start() <= last.end().saturating_add(1) => {
                    *last = *last.start()..=*last.end().max(run.end());
                }
                _ => runs.push(run),
            }
        }
        Self(runs)
    }

    /// The run that a row or column lies in, if it is hidden.
    fn run_at(&self, place: u32) -> Option<&Run> {
        let next = self.0.partition_point(|run| *run.end() < place);
        self.0.get(next).filter(|run| run.contains(&place))
    }

    /// The first row or column from this one on that is not hidden.
    fn first_visible(&self, place: u32) -> u32 {
        self.run_at(place).map_or(place, |run| run.end().saturating_add(1))
    }

    /// Removes the hidden cells, and returns the rows or columns that had any.
    fn remove_from(&self, entries: &mut Vec<Entry>, place_of: fn(&Entry) -> u32) -> Vec<u32> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let removed = entries.extract_if(.., |entry| self.run_at(place_of(entry)).is_some());
        let places: BTreeSet<u32> = removed.map(|entry| place_of(&entry)).collect();
        places.into_iter().collect()
    }
}

/// Lists hidden rows or columns, such as "row 4, 7 to 12". `None` where there are none.
fn hidden_notice(noun: &str, places: &[u32], name: fn(u32) -> String) -> Option<Notice> {
    let describe = |run: &[u32]| match *run {
        [first, _, .., last] => format!("{} to {}", name(first), name(last)),
        _ => run.iter().copied().map(name).collect::<Vec<_>>().join(", "),
    };
    let runs: Vec<String> = places.chunk_by(|a, b| a + 1 == *b).map(describe).collect();
    let text = format!("Hidden {noun}s were left out: {noun} {}.", list(&runs, 20));
    (!runs.is_empty()).then(|| Notice::note(NoticeKind::LeftOut, text))
}
