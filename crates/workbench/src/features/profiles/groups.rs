//! Which rows of a table belong to one profile: those under one name, or those of one block.

use crate::intake::{Role, Sheet};
use base::stats::{Span, pick};
use base::text::stem;
use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

/// A block with fewer rows is part of its neighbour, or a run of shuffled ones.
const FEWEST_ROWS: usize = 10;

/// The rows of one profile.
#[derive(Default)]
pub(super) struct Group {
    /// Empty where the table gives none.
    pub name: String,
    pub specimen: Option<String>,
    pub set: Option<String>,
    pub rows: Vec<usize>,
}

/// The rows of each profile. `x` holds the positions, if the table has any.
pub(super) fn group_rows(sheet: &Sheet, x: Option<&[f64]>) -> Vec<Group> {
    let specimens = sheet.find(Role::Specimen).map(|_| sheet.labels(Role::Specimen, |_| String::new()));
    let sets = sheet.sets();
    let named = sheet
        .find(Role::Name)
        .or(sheet.find(Role::Set))
        .and_then(|_| by_name(sheet, specimens.as_deref(), sets.as_deref()));
    // Shuffled rows jump too, and start nothing.
    let is_in_order = sheet.find(Role::X).is_some_and(|at| sheet.table.columns[at].runs_one_way());
    let mut groups = match (named, x) {
        (Some(named), Some(x)) if is_in_order => named.into_iter().flat_map(|group| divided(group, sheet, x)).collect(),
        (Some(named), _) => named,
        (None, _) => by_block(sheet, x, is_in_order),
    };
    for group in &mut groups {
        group.specimen = specimens.as_ref().map(|all| all[group.rows[0]].clone()).filter(|name| !name.is_empty());
        group.set = sets.as_ref().map(|all| all[group.rows[0]].to_string());
    }
    groups
}

/// The rows of a long table by name, specimen and set. A blank name continues the one above. `None` where a name on
/// every row labels points, not profiles.
fn by_name(sheet: &Sheet, specimens: Option<&[String]>, sets: Option<&[Rc<str>]>) -> Option<Vec<Group>> {
    let mut groups: Vec<Group> = Vec::new();
    let mut known = HashMap::new();
    let mut current = 0;
    let mut specimen = "";
    let mut above = None;
    for (row, name) in sheet.labels(Role::Name, |_| String::new()).into_iter().enumerate() {
        specimen = specimens.map(|all| all[row].as_str()).filter(|own| !own.is_empty()).unwrap_or(specimen);
        let set = sets.map(|all| &all[row]);
        let goes_on = above.is_some_and(|(its_specimen, its_set)| {
            its_set == set && (name.is_empty() || (its_specimen == specimen && name == groups[current].name))
        });
        if !goes_on {
            above = Some((specimen, set));
            current = *known.entry((name.clone(), specimen, set)).or_insert(groups.len());
            if current == groups.len() {
                groups.push(Group { name, ..Group::default() });
            }
        }
        groups[current].rows.push(row);
    }
    (2 * groups.len() <= sheet.rows()).then_some(groups)
}

/// Whether x goes back at a row to cover the same stretch again. One mistyped position does not.
fn starts_again(x: &[f64], row: usize, covered: Span) -> bool {
    let is_far = |one: usize, other: usize| (x[one] - x[other]).abs() > 0.5 * covered.width();
    let Some(ahead) = x.get(row..row + FEWEST_ROWS).filter(|_| is_far(row, row - 1)) else { return false };
    let ahead = Span::of(ahead.iter().copied());
    let overlaps = ahead.low < covered.high && ahead.high > covered.low;
    overlaps && is_far(row, row - 2) && is_far(row + 1, row - 1)
}

/// The places in a run of positions at which it starts again.
fn restarts(x: &[f64]) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut covered = Span::of([x[0]]);
    for row in 1..x.len() {
        if row - starts.last().unwrap_or(&0) >= FEWEST_ROWS && starts_again(x, row, covered) {
            starts.push(row);
            covered = Span::of([x[row]]);
        }
        covered = covered.including(x[row]);
    }
    starts
}

/// The runs of `count` places between some starts.
fn runs(mut starts: Vec<usize>, count: usize) -> Vec<Range<usize>> {
    starts.extend([0, count]);
    starts.sort_unstable();
    starts.dedup();
    starts.array_windows().map(|&[start, end]| start..end).collect()
}

/// Divides the rows under one name where x starts again. A further column such as "Side" then names the parts.
fn divided(group: Group, sheet: &Sheet, x: &[f64]) -> Vec<Group> {
    let parts = runs(restarts(&pick(x, &group.rows)), group.rows.len());
    if parts.len() == 1 {
        return vec![group];
    }
    let label = |at: usize, place: usize| sheet.table.columns[at].label(group.rows[place]);
    let names_parts = |&at: &usize| {
        let is_steady = parts.iter().all(|part| label(at, part.start) == label(at, part.end - 1));
        is_steady && label(at, parts[0].start) != label(at, parts[1].start)
    };
    let naming = sheet.all(Role::Unused).into_iter().find(names_parts);
    let part = |(part, number): (&Range<usize>, usize)| Group {
        name: format!("{} {}", group.name, naming.map_or(number.to_string(), |at| label(at, part.start)))
            .trim_start()
            .into(),
        rows: group.rows[part.clone()].to_vec(),
        ..Group::default()
    };
    parts.iter().zip(1..).map(part).collect()
}

/// The profiles that stand one under another, or else all rows as one. `x` is `None` for heights alone.
fn by_block(sheet: &Sheet, x: Option<&[f64]>, is_in_order: bool) -> Vec<Group> {
    let table = &sheet.table;
    let titles_at = |start: usize| -> Vec<&str> {
        let first = table.titles.partition_point(|(row, _)| *row < start);
        let above = table.titles[first..].iter().take_while(|(row, _)| *row == start);
        above.map(|(_, title)| title.as_str()).filter(|title| !title.is_empty()).collect()
    };
    // Beside positions, a remark starts no profile unless it is one of a series with a title at the top.
    let top: Vec<String> = titles_at(0).into_iter().map(stem).collect();
    let starts_block = |(_, title): &&(usize, String)| x.is_none() || (!title.is_empty() && top.contains(&stem(title)));
    let mut starts: Vec<usize> = table.titles.iter().filter(starts_block).map(|&(row, _)| row).collect();
    starts.extend(x.filter(|_| is_in_order).map(restarts).unwrap_or_default());
    let blocks = runs(starts, sheet.rows());
    let group = |(index, block): (usize, &Range<usize>)| {
        let others = blocks.get(usize::from(index != 1)).map(|other| titles_at(other.start)).unwrap_or_default();
        let own = titles_at(block.start);
        // The first block also has the titles of the whole file above it.
        let own = if index == 0 { &own[own.len().saturating_sub(others.len())..] } else { &own[..] };
        let name = own.iter().find(|title| !others.contains(title)).map(|title| title.replace(", ", " "));
        Group { name: name.unwrap_or_default(), rows: block.clone().collect(), ..Group::default() }
    };
    blocks.iter().enumerate().map(group).collect()
}
