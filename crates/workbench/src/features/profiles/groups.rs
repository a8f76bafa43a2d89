//! Which rows of a table belong to one profile: those under one name, or those of one block.

use crate::intake::{Role, Sheet};
use base::stats::Span;
use std::collections::HashMap;
use std::ops::Range;

/// A block with fewer rows is part of its neighbour, or a run of shuffled ones.
const FEWEST_ROWS: usize = 10;

/// The rows of one profile.
pub(super) struct Group {
    /// Empty where the table gives none.
    pub name: String,
    pub specimen: Option<String>,
    pub rows: Vec<usize>,
}

/// The rows of each profile. `x` holds the positions, if the table has any.
pub(super) fn group_rows(sheet: &Sheet, x: Option<&[f64]>) -> Vec<Group> {
    let specimens = sheet.find(Role::Specimen).map(|_| sheet.labels(Role::Specimen, |_| String::new()));
    let named = sheet.find(Role::Name).and_then(|_| by_name(sheet, specimens.as_deref()));
    let mut groups = named.unwrap_or_else(|| by_block(sheet, x));
    for group in &mut groups {
        group.specimen = specimens.as_ref().map(|all| all[group.rows[0]].clone()).filter(|name| !name.is_empty());
    }
    groups
}

/// The rows of a long table by name and specimen. A blank name continues the one above. `None` where a name on
/// every row labels points, not profiles.
fn by_name(sheet: &Sheet, specimens: Option<&[String]>) -> Option<Vec<Group>> {
    let mut groups: Vec<Group> = Vec::new();
    let mut known = HashMap::new();
    let mut current = 0;
    let mut specimen = "";
    for (row, name) in sheet.labels(Role::Name, |_| String::new()).into_iter().enumerate() {
        specimen = specimens.map(|all| all[row].as_str()).filter(|own| !own.is_empty()).unwrap_or(specimen);
        if !name.is_empty() || groups.is_empty() {
            current = *known.entry((name.clone(), specimen)).or_insert(groups.len());
            if current == groups.len() {
                groups.push(Group { name, specimen: None, rows: Vec::new() });
            }
        }
        groups[current].rows.push(row);
    }
    (2 * groups.len() <= sheet.rows()).then_some(groups)
}

/// The rows at which x goes back to cover the same stretch again.
fn restarts(x: &[f64]) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut covered = Span::of([x[0]]);
    for row in 1..x.len() {
        if (x[row] - x[row - 1]).abs() > 0.5 * covered.width() && row - starts.last().unwrap_or(&0) >= FEWEST_ROWS {
            let ahead = Span::of(x[row..].iter().copied().take(FEWEST_ROWS));
            let overlaps = ahead.low < covered.high && ahead.high > covered.low;
            // One mistyped position jumps too, and then the rows go on where they were.
            let goes_on = x.len() - row >= FEWEST_ROWS && (x[row + 1] - x[row]).abs() < (x[row + 1] - x[row - 1]).abs();
            let was_stray = (x[row] - x[row - 2]).abs() < 0.5 * covered.width();
            if overlaps && goes_on && !was_stray {
                starts.push(row);
                covered = Span::of([x[row]]);
            }
        }
        covered = covered.including(x[row]);
    }
    starts
}

/// Whether x runs one way over nearly all of a block.
fn is_in_order(x: &[f64]) -> bool {
    let rising = x.array_windows().filter(|[before, next]| next >= before).count();
    let falling = x.array_windows().filter(|[before, next]| next <= before).count();
    10 * rising.max(falling) >= 9 * (rising + falling).min(x.len() - 1)
}

/// The profiles that stand one under another, or else all rows as one.
fn by_block(sheet: &Sheet, x: Option<&[f64]>) -> Vec<Group> {
    let table = &sheet.table;
    let mut starts: Vec<usize> = match x {
        Some(x) if is_in_order(x) => restarts(x),
        Some(_) => Vec::new(),
        None => table.titles.iter().map(|&(row, _)| row).filter(|row| (1..sheet.rows()).contains(row)).collect(),
    };
    starts.insert(0, 0);
    starts.push(sheet.rows());
    starts.dedup();
    let blocks: Vec<Range<usize>> = starts.array_windows().map(|&[start, end]| start..end).collect();
    let titles_of = |block: &Range<usize>| -> Vec<&str> {
        let first = table.titles.partition_point(|(row, _)| *row < block.start);
        let above = table.titles[first..].iter().take_while(|(row, _)| *row == block.start);
        above.map(|(_, title)| title.as_str()).filter(|title| !title.is_empty()).collect()
    };
    let group = |(index, block): (usize, &Range<usize>)| {
        let others = blocks.get(if index == 1 { 0 } else { 1 }).map(titles_of).unwrap_or_default();
        let own = titles_of(block);
        // The first block also has the titles of the whole file above it.
        let own = if index == 0 { &own[own.len().saturating_sub(others.len())..] } else { &own[..] };
        let name = own.iter().find(|title| !others.contains(title)).map(|title| title.replace(", ", " "));
        Group { name: name.unwrap_or_default(), specimen: None, rows: block.clone().collect() }
    };
    blocks.iter().enumerate().map(group).collect()
}
