//! Finds formulas that were never calculated.
//!
//! A program that writes a workbook without calculating it stores no result (openpyxl), or 0 for each (XlsxWriter).

use super::stored::{Entry, Value, column_name, rows};
use base::text::list;
use base::{Error, Notice, NoticeKind, Result, error};
use std::collections::BTreeSet;

const REMEDY: &str = "Open the file in a spreadsheet program, let it calculate, and save it.";
/// The most rows of totals and means that are expected above and below a table.
const MOST_SUMMARY_ROWS: usize = 6;

/// Fails where the table depends on formulas without results. Those in a row of totals become empty, with a warning.
///
/// `has_results` says whether any formula of the sheet has a result other than 0. If so, its zeros are results too.
pub fn check(sheet: &str, entries: &mut [Entry], has_results: bool, notices: &mut Vec<Notice>) -> Result<()> {
    if has_results {
        notices.extend(warn_of_zero_columns(entries));
        for entry in entries.iter_mut().filter(|entry| entry.value == Value::DoubtfulZero) {
            entry.value = Value::Number(0.0);
        }
    }
    if !entries.iter().any(lacks_result) {
        return Ok(());
    }
    if !only_summaries_lack_results(entries) {
        return Err(refusal(sheet, entries));
    }
    let text = format!("Formulas that were never calculated were left out: {}. {REMEDY}", lacking_cells(entries));
    notices.push(Notice::warning(NoticeKind::LeftOut, text));
    for entry in entries.iter_mut().filter(|entry| lacks_result(entry)) {
        entry.value = Value::Uncalculated;
    }
    Ok(())
}

/// Whether a cell is a formula whose stored value, if it has one, is not known to be its result.
fn lacks_result(entry: &Entry) -> bool {
    matches!(entry.value, Value::Uncalculated | Value::DoubtfulZero)
}

/// The names of the first few such cells.
fn lacking_cells(entries: &[Entry]) -> String {
    let names: Vec<String> = entries.iter().filter(|entry| lacks_result(entry)).map(Entry::name).collect();
    list(&names, 5)
}

/// Whether the formulas without results are all in a few rows above or below the rows of numbers.
fn only_summaries_lack_results(entries: &[Entry]) -> bool {
    let rows_with = |wanted: fn(&Entry) -> bool| -> Vec<u32> {
        rows(entries).filter(|row| row.iter().any(wanted)).map(|row| row[0].row).collect()
    };
    let data = rows_with(|entry| !lacks_result(entry) && entry.value.cell().is_number());
    let lacking = rows_with(lacks_result);
    let is_outside = |row: &u32| *row < data[0] || *row > data[data.len() - 1];
    lacking.len() <= MOST_SUMMARY_ROWS && lacking.len() < data.len() && lacking.iter().all(is_outside)
}

/// The columns in which every number is a formula stored as 0.
fn zero_columns(entries: &[Entry]) -> Vec<u32> {
    let zeros = entries.iter().filter(|entry| entry.value == Value::DoubtfulZero);
    let mut columns: BTreeSet<u32> = zeros.map(|entry| entry.column).collect();
    for entry in entries.iter().filter(|entry| matches!(entry.value, Value::Number(_))) {
        columns.remove(&entry.column);
    }
    columns.into_iter().collect()
}

/// A column's letter, with the text above its first formula if there is any: B “Height”.
fn column_label(entries: &[Entry], column: u32) -> String {
    let cells = entries.iter().filter(|entry| entry.column == column);
    match cells.take_while(|entry| !lacks_result(entry)).last().map(|entry| &entry.value) {
        Some(Value::Text(heading)) => format!("{} “{heading:.60}”", column_name(column)),
        _ => column_name(column),
    }
}

/// Warns of a column of formulas that are all 0 beside others that have results, since it may have been missed.
fn warn_of_zero_columns(entries: &[Entry]) -> Option<Notice> {
    let columns: Vec<String> = zero_columns(entries).into_iter().map(column_name).collect();
    let text = format!(
        "Every formula in column {} is stored as 0, and may never have been calculated. {REMEDY}",
        list(&columns, 20)
    );
    (!columns.is_empty()).then(|| Notice::warning(NoticeKind::Doubtful, text))
}

/// Names a column that is all 0, or else the cells that have no result.
fn refusal(sheet: &str, entries: &[Entry]) -> Error {
    match zero_columns(entries).first() {
        Some(&column) => error!(
            Unreadable,
            "Sheet {sheet}: every value of column {} is 0, because its formulas were never calculated. {REMEDY}",
            column_label(entries, column)
        ),
        None => error!(
            Unreadable,
            "Sheet {sheet} has formulas that were never calculated: {}. {REMEDY}",
            lacking_cells(entries)
        ),
    }
}
