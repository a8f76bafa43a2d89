//! The rows that a study can use, and the questions where many cannot be.

use super::columns::FEWEST_ROWS;
use super::columns::{Preset, is_input};

use crate::intake::{Role, Sheet};
use base::text::{count, list, significant};
use base::{Choice, Error, Notice, NoticeKind, Result, ensure};
use std::cmp::Reverse;

/// The numbers in one column of the table.
pub(super) struct Column {
    /// Its place in the table.
    pub at: usize,
    pub values: Vec<f64>,
}

impl Column {
    pub fn varies(&self) -> bool {
        self.values.iter().any(|value| *value != self.values[0])
    }
}

/// The rows that have a usable value in every column. Fails if they are too few.
pub(super) fn usable_rows(
    sheet: &Sheet,
    columns: &[Column],
    preset: Preset,
    notices: &mut Vec<Notice>,
) -> Result<Vec<usize>> {
    let needed: Vec<_> = columns.iter().map(|column| (column.at, &column.values[..])).collect();
    let mut rows = sheet.complete_rows(&needed, notices);
    check_sparse_inputs(sheet, columns, rows.len())?;
    if preset == Preset::Tbm {
        keep_positive(sheet, columns, &mut rows, notices)?;
    }
    let with_gaps: Vec<String> =
        columns.iter().filter(|column| gaps(column) > 0).map(|column| lack(sheet, column)).collect();
    let cause =
        if with_gaps.is_empty() { String::new() } else { format!(" Values are missing in {}.", list(&with_gaps, 6)) };
    ensure!(
        rows.len() >= FEWEST_ROWS,
        Missing,
        "A study needs at least {FEWEST_ROWS} complete rows, and this table has {}.{cause}",
        rows.len()
    );
    Ok(rows)
}

fn gaps(column: &Column) -> usize {
    column.values.iter().filter(|value| value.is_nan()).count()
}

/// "Lime (20 rows)": a column, and how many of its values are missing.
fn lack(sheet: &Sheet, column: &Column) -> String {
    format!("{} ({})", sheet.name(column.at), count(gaps(column), "row"))
}

/// Offers to leave out the inputs whose gaps cost most of the rows.
fn check_sparse_inputs(sheet: &Sheet, columns: &[Column], complete: usize) -> Result<()> {
    let can_go = |column: &&Column| is_input(sheet.role(column.at)) && !sheet.role(column.at).is_target();
    let (mut inputs, needed): (Vec<&Column>, Vec<&Column>) = columns.iter().partition(can_go);
    let rows_with = |inputs: &[&Column]| {
        (0..sheet.rows()).filter(|&row| inputs.iter().chain(&needed).all(|column| !column.values[row].is_nan())).count()
    };
    let enough = FEWEST_ROWS.max(rows_with(&[]).div_ceil(2));
    if complete >= enough {
        return Ok(());
    }
    inputs.sort_by_key(|column| Reverse(gaps(column)));
    let counts: Vec<usize> = (0..inputs.len()).collect();
    let fewest = counts.partition_point(|&dropped| rows_with(&inputs[dropped..]) < enough);
    let very_sparse = inputs.iter().filter(|column| 3 * gaps(column) > sheet.rows()).count();
    let dropped = fewest.max(very_sparse.min(inputs.len().saturating_sub(1)));
    let (sparse, kept) = inputs.split_at(dropped);
    let names: Vec<&str> = sparse.iter().map(|column| sheet.name(column.at)).collect();
    let subject = format!("the rows that lack {}", names.join(", "));
    if kept.is_empty() || (complete >= FEWEST_ROWS && sheet.source.has_confirmed(&subject)) {
        return Ok(());
    }
    let text = format!(
        "Values are missing in {}, which leaves {} of {} complete. Without {}, {} are.",
        list(&sparse.iter().map(|column| lack(sheet, column)).collect::<Vec<_>>(), 6),
        complete,
        count(sheet.rows(), "row"),
        if sparse.len() == 1 { "that column" } else { "those columns" },
        rows_with(kept)
    );
    let positions = sparse.iter().map(|column| sheet.table.columns[column.at].position).collect();
    let mut choices =
        vec![(format!("Leave out {}", list(&names, 3)), Choice::Role(positions, Role::Unused.label().into()))];
    if complete >= FEWEST_ROWS {
        choices.push((format!("Use the {}", count(complete, "complete row")), Choice::Confirm(vec![subject])));
    }
    Err(Error::question(text, choices))
}

/// Refuses values that M1 to M6 cannot take the logarithm of, unless the user has agreed to leave their rows out.
fn keep_positive(sheet: &Sheet, columns: &[Column], rows: &mut Vec<usize>, notices: &mut Vec<Notice>) -> Result<()> {
    let fault = |row: usize| {
        let Column { at, values } = columns.iter().find(|column| {
            let role = sheet.role(column.at);
            let value = column.values[row];
            role.impossible(value).is_some() || (role == Role::Alpha && value == 0.0)
        })?;
        Some(format!("{}: {} is {}", sheet.place(row, *at), sheet.role(*at).label(), significant(values[row], 4)))
    };
    let faults: Vec<String> = rows.iter().filter_map(|&row| fault(row)).collect();
    if faults.is_empty() {
        return Ok(());
    }
    let how_many = count(faults.len(), "row");
    let subject = format!("{how_many} left out ({})", list(&faults, 3));
    if !sheet.source.has_confirmed(&subject) {
        let text = format!(
            "{}. The rate formulas take logarithms and powers, so each value must be above 0, and α at most 90°. \
             Correct the file, or leave out such rows.",
            list(&faults, 5)
        );
        return Err(Error::question(text, [(format!("Leave out {how_many}"), Choice::Confirm(vec![subject]))]));
    }
    notices.push(Notice::warning(NoticeKind::LeftOut, format!("{how_many} left out. {}.", list(&faults, 200))));
    rows.retain(|&row| fault(row).is_none());
    Ok(())
}
