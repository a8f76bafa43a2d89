//! A table in any of the layouts that profiles come in, to one trace each.

use super::table::Column;
use super::{Kind, Role, Sheet, Source, Table, ask_length_unit, words};
use crate::document::{Notice, ResultTable, list, significant};
use crate::job::Context;
use crate::stats::Span;
use crate::{Result, ensure};
use std::collections::HashMap;

/// A profile as the file gives it: in mm, in file order.
#[derive(Clone, Debug, Default)]
pub struct Trace {
    pub name: String,
    /// The specimen that it was taken from, where several share one.
    pub specimen: Option<String>,
    pub measured_jrc: Option<f64>,
    /// Restores the slopes that interpolation took from a section of a scan.
    pub slope_gain: Option<f64>,
    pub points: Vec<[f64; 2]>,
}

/// Traces as a long table that reads back as the same traces.
pub fn table(traces: &[Trace]) -> ResultTable {
    let points = || traces.iter().flat_map(|trace| trace.points.iter().map(move |point| (trace, point)));
    ResultTable::new("Profiles", "Profile", points().map(|(trace, _)| &trace.name))
        .text("Specimen", points().map(|(trace, _)| trace.specimen.as_deref().unwrap_or_default()))
        .number("x (mm)", points().map(|(_, point)| point[0]))
        .number("y (mm)", points().map(|(_, point)| point[1]))
        .number(Role::SlopeGain.label(), points().map(|(trace, _)| trace.slope_gain.unwrap_or(1.0)))
}

/// Whether a column runs one way, as positions do and heights do not.
fn runs_evenly(values: &[f64]) -> bool {
    let values = crate::stats::finite(values.iter().copied());
    let travel: f64 = values.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum();
    values.len() > 2 && travel > 0.0 && (values[values.len() - 1] - values[0]).abs() > 0.98 * travel
}

/// The role that a heading such as "x1", "P2 x" or "y_3" and the column's own values suggest.
fn own_role(column: &Column, named: Option<Role>, columns: usize) -> Option<Role> {
    let axis = |wanted: &[&str]| {
        words(&column.heading.name)
            .iter()
            .any(|word| wanted.contains(&word.trim_end_matches(|c: char| c.is_ascii_digit())))
    };
    let repeats = column.values.windows(2).filter(|pair| pair[0] == pair[1]).count() * 2 > column.values.len();
    match named {
        Some(Role::Name) if column.counts_rows() => Some(Role::Unused),
        // A numeric column headed "Profile" holds heights, unless its values repeat as labels do.
        Some(Role::Name | Role::Specimen) if column.is_numeric() && !repeats && columns <= 2 => None,
        None if column.numbers() == 0 && column.texts.is_empty() => Some(Role::Unused),
        None if axis(&["x"]) && runs_evenly(&column.values) => Some(Role::X),
        None if axis(&["y", "z"]) => Some(Role::Height),
        named => named,
    }
}

pub(super) fn guess_roles(table: &Table, roles: &mut [Option<Role>]) {
    let columns = &table.columns;
    columns.iter().zip(roles.iter_mut()).for_each(|(column, role)| *role = own_role(column, *role, columns.len()));
    let named = |name: &str| {
        columns
            .iter()
            .position(|column| column.heading.name.eq_ignore_ascii_case(name))
            .filter(|&at| roles[at] == Some(Role::Height))
    };
    if let Some((y, z)) = named("y").zip(named("z")) {
        // A section in space: y is its second coordinate on the map, unless z is the one that stays put.
        let (at, role) = if columns[z].span().width() == 0.0 { (z, Role::Unused) } else { (y, Role::Y) };
        roles[at] = Some(role);
    }
    let text = (0..columns.len()).find(|&at| roles[at].is_none() && !columns[at].is_numeric());
    let name = roles.iter().position(|role| *role == Some(Role::Specimen)).or(text);
    if let Some(at) = name.filter(|_| !roles.contains(&Some(Role::Name))) {
        roles[at] = Some(Role::Name);
    }
    let [has_x, has_name, has_height] = [Role::X, Role::Name, Role::Height].map(|role| roles.contains(&Some(role)));
    let mut open: Vec<usize> =
        (0..columns.len()).filter(|&at| roles[at].is_none() && columns[at].is_numeric()).collect();
    let width = |at: usize| columns[at].span().width();
    // Tilted heights also run one way, but they span far less than their x.
    let is_position = |at: usize, heights: usize| {
        if runs_evenly(&columns[at].values) {
            width(at) > 0.3 * width(heights)
        } else {
            width(at) > 4.0 * width(heights)
        }
    };
    let leads_another_x = open.len() == 3
        && is_position(open[1], open[2])
        && width(open[1]) > 4.0 * width(open[2])
        && width(open[1]) > 0.2 * width(open[0]);
    let is_spare = |at: usize| {
        (columns[at].counts_rows() && (has_x || leads_another_x && at == 0))
            || (width(at) == 0.0 && (has_height || columns.len() > 2))
    };
    open.retain(|&at| !(is_spare(at) || has_x && has_name && has_height));
    let first_heights = open.get(1).copied().or(roles.iter().position(|role| *role == Some(Role::Height)));
    let needs_x = !has_x && open.first().zip(first_heights).is_some_and(|(&at, heights)| is_position(at, heights));
    let is_pair =
        |pair: &[usize]| is_position(pair[0], pair[1]) && width(pair[0]) > width(pair[1]).max(0.2 * width(open[0]));
    let paired = needs_x && open.len() >= 4 && open.len().is_multiple_of(2) && open.chunks(2).all(is_pair);
    for (rank, &at) in open.iter().enumerate() {
        roles[at] = Some(if needs_x && (rank == 0 || (paired && rank % 2 == 0)) { Role::X } else { Role::Height });
    }
}

/// The distance along the straight line that best fits a section's points on the map.
fn along_line(points: Vec<[f64; 2]>, across: impl Iterator<Item = f64>) -> Vec<[f64; 2]> {
    let mut plan: Vec<[f64; 2]> = points.iter().zip(across).map(|(point, y)| [point[0], y]).collect();
    crate::roughness::level(&mut plan);
    plan.iter().zip(points).map(|(at, point)| [at[0], point[1]]).collect()
}

/// The name of the profile in a column of heights: its own, the title over it, or the file's.
fn column_name(sheet: &Sheet, heights: &[usize], rank: usize) -> String {
    let heading_of = |rank: usize| &sheet.table.columns[heights[rank]].heading;
    let is_generic = |rank: usize| Role::recognise(&heading_of(rank).name, &[Role::Height, Role::Name]).is_some();
    // After G, an H is a name and not a height.
    let (heading, count) = (heading_of(rank), heights.len());
    let generic = heading.text.is_empty() || is_generic(rank) && is_generic(0);
    match (generic, heading.group.is_empty(), count) {
        (false, ..) => heading.name.trim_end_matches(" y").trim_end_matches("_y").into(),
        (true, false, 2..) => heading.group.clone(),
        (true, _, 1) => sheet.source.stem().into(),
        (true, ..) => format!("{} {}", sheet.source.stem(), rank + 1),
    }
}

/// The rows of each profile in a long table, or all rows as one. A blank name continues the one above.
fn group_rows(sheet: &Sheet) -> Vec<(String, Vec<usize>)> {
    if sheet.find(Role::Name).is_none() {
        return vec![(String::new(), (0..sheet.rows()).collect())];
    }
    let mut groups: Vec<(String, Vec<usize>)> = Vec::new();
    let (mut known, mut current) = (HashMap::new(), 0);
    let specimens = sheet.labels(Role::Specimen, |_| String::new());
    for (row, name) in sheet.labels(Role::Name, |_| String::new()).into_iter().enumerate() {
        if !name.is_empty() || groups.is_empty() {
            current = *known.entry((name.clone(), &specimens[row])).or_insert_with(|| {
                groups.push((name, Vec::new()));
                groups.len() - 1
            });
        }
        groups[current].1.push(row);
    }
    // A name on every row labels points, not profiles.
    if groups.len() * 2 > sheet.rows() { vec![(String::new(), (0..sheet.rows()).collect())] } else { groups }
}

/// "3, 10 to 40".
fn stretches(lines: &[usize]) -> String {
    let describe = |run: &[usize]| {
        if run.len() == 1 { run[0].to_string() } else { format!("{} to {}", run[0], run[run.len() - 1]) }
    };
    list(&lines.chunk_by(|a, b| a + 1 == *b).map(describe).collect::<Vec<_>>(), 20)
}

pub fn read(source: &Source, context: &Context) -> Result<(Vec<Trace>, Vec<Notice>)> {
    let sheet = Kind::Profiles.sheet(source, context)?;
    let mut notices = sheet.table.notices.clone();
    if let (None, Some(text)) =
        (sheet.find(Role::Height), sheet.table.columns.iter().rposition(|column| !column.texts.is_empty()))
    {
        // Heights that are written in some way that is no number are the likely cause.
        sheet.values(text, &mut notices)?;
    }
    sheet.require(Role::Height)?;
    let with_role = |role| (0..sheet.roles.len()).filter(|&at| sheet.roles[at] == role).collect::<Vec<_>>();
    let (heights, positions) = (with_role(Role::Height), with_role(Role::X));
    let mut xs = positions.iter().map(|&at| sheet.values(at, &mut notices)).collect::<Result<Vec<_>>>()?;
    if xs.is_empty() {
        let is_in_rows = Role::of_heading(&sheet.table.columns[0].label(0), &[Role::X]).is_some();
        ensure!(!is_in_rows, "x runs along the first row. Transpose the table, so that each profile is a column.");
        let spacing = source.spacing_mm("These are heights without positions. What is the pin spacing, in mm?")?;
        xs.push(sheet.table.lines.iter().map(|&line| (line - sheet.table.lines[0]) as f64 * spacing).collect());
    }
    let (labels, gains) = (sheet.optional(Role::Jrc, &mut notices)?, sheet.optional(Role::SlopeGain, &mut notices)?);
    let first = |values: &Option<Vec<f64>>, rows: &[usize]| {
        values.as_ref().and_then(|values| rows.iter().map(|&row| values[row]).find(|value| value.is_finite()))
    };
    let specimens = sheet.find(Role::Specimen).map(|at| &sheet.table.columns[at]);
    let (groups, across) = (group_rows(&sheet), sheet.optional(Role::Y, &mut notices)?);
    let (mut traces, mut left_out) = (Vec::new(), Vec::new());
    for (rank, &at) in heights.iter().enumerate() {
        let y = sheet.values(at, &mut notices)?;
        // Pairs are matched in order, whichever of the two comes first. Otherwise x is the nearest one to the left.
        let x = &xs
            [if xs.len() == heights.len() { rank } else { positions.partition_point(|&x| x < at).saturating_sub(1) }];
        for (group, rows) in &groups {
            let name = match (group.is_empty() || (groups.len() == 1 && heights.len() > 1), heights.len()) {
                (true, _) => column_name(&sheet, &heights, rank),
                (false, 1) => group.clone(),
                (false, _) => format!("{group} {}", sheet.name(at)),
            };
            let whole = || {
                rows.iter()
                    .copied()
                    .filter(|&row| (x[row] + y[row] + across.as_ref().map_or(0.0, |across| across[row])).is_finite())
            };
            let halves = rows.iter().filter(|&&row| x[row].is_nan() != y[row].is_nan());
            let lines: Vec<usize> = halves.map(|&row| sheet.table.lines[row]).collect();
            left_out.extend((!lines.is_empty()).then(|| format!("{name} (row {})", stretches(&lines))));
            let points = whole().map(|row| [x[row], y[row]]).collect();
            traces.push(Trace {
                name,
                specimen: specimens.map(|column| column.label(rows[0])).filter(|label| !label.is_empty()),
                measured_jrc: first(&labels, rows),
                slope_gain: first(&gains, rows),
                points: match &across {
                    Some(across) => along_line(points, whole().map(|row| across[row])),
                    None => points,
                },
            });
        }
        ensure!(
            traces.len() <= super::limits::PROFILES,
            "This file has more than the limit of {}.",
            crate::document::count(super::limits::PROFILES, "profile")
        );
    }
    notices.extend(
        (!left_out.is_empty()).then(|| Notice::Note(format!("Left out for a missing value: {}.", list(&left_out, 20)))),
    );
    let unused: Vec<&str> = with_role(Role::Unused)
        .into_iter()
        .filter(|&at| sheet.table.columns[at].numbers() > 0)
        .map(|at| sheet.name(at))
        .collect();
    notices.extend((!unused.is_empty()).then(|| Notice::Note(format!("Not read as profiles: {}.", list(&unused, 8)))));
    let stated =
        positions.first().is_none_or(|&at| Role::X.unit().is_some_and(|mm| sheet.stated_unit(at, mm).is_some()));
    let length = Span::of(
        traces.iter().flat_map(|trace| [0, 1].map(|k| Span::of(trace.points.iter().map(|point| point[k])).width())),
    )
    .high;
    if !stated && length > 0.0 && !(12.0..=30_000.0).contains(&length) {
        return Err(ask_length_unit(&format!(
            "The file gives no unit, and in mm the profile would be {} mm long.",
            significant(length, 3)
        )));
    }
    Ok((traces, notices))
}
