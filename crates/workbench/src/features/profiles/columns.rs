//! A table in any of the layouts that profiles come in, to one trace each.

use super::roles::guess_roles;
use crate::intake::{Limits, Role, Schema, Sheet, Source, ask_length_unit, limits};
use crate::job::Context;
use base::stats::Span;
use base::text::{count, list, significant};
use base::{Notice, NoticeKind, Result, Trace, ensure};
use document::ResultTable;
use rock::roughness::level;
use std::collections::HashMap;

/// A table of profiles.
pub static SCHEMA: Schema = Schema {
    key: "profiles",
    roles: &[Role::X, Role::Height, Role::Y, Role::Name, Role::Specimen, Role::Jrc, Role::SlopeGain, Role::Unused],
    is_single: |role| !matches!(role, Role::X | Role::Height | Role::Unused | Role::Input),
    guess: guess_roles,
    is_geometry: true,
    limits: Limits {
        rows: limits::PROFILE_POINTS,
        row: "point",
        columns: 2 * limits::PROFILES + 2,
        items: Some((limits::PROFILES, "profile")),
        ..Limits::TABLE
    },
    ..Schema::TABLE
};

/// Traces as a long table that reads back as the same traces.
pub fn table(traces: &[Trace]) -> ResultTable {
    let points = || traces.iter().flat_map(|trace| trace.points.iter().map(move |point| (trace, point)));
    ResultTable::new("Profiles", "Profile", points().map(|(trace, _)| &trace.name))
        .text("Specimen", points().map(|(trace, _)| trace.specimen.as_deref().unwrap_or_default()))
        .number("x (mm)", points().map(|(_, point)| point[0]))
        .number("y (mm)", points().map(|(_, point)| point[1]))
        .number(Role::SlopeGain.label(), points().map(|(trace, _)| trace.slope_gain.unwrap_or(1.0)))
}

/// The distance along the straight line that best fits a section's points on the map.
fn along_line(points: Vec<[f64; 2]>, across: impl Iterator<Item = f64>) -> Vec<[f64; 2]> {
    let mut plan: Vec<[f64; 2]> = points.iter().zip(across).map(|(point, y)| [point[0], y]).collect();
    level(&mut plan);
    plan.iter().zip(points).map(|(at, point)| [at[0], point[1]]).collect()
}

/// The name of the profile in a column of heights: its own, the title over it, or the file's.
fn column_name(sheet: &Sheet, heights: &[usize], rank: usize) -> String {
    let heading_of = |rank: usize| &sheet.table.columns[heights[rank]].heading;
    let is_generic = |rank: usize| Role::recognise(&heading_of(rank).name, &[Role::Height, Role::Name]).is_some();
    // After G, an H is a name and not a height.
    let heading = heading_of(rank);
    let count = heights.len();
    let generic = heading.text.is_empty() || is_generic(rank) && is_generic(0);
    match (generic, heading.group.is_empty(), count) {
        (false, ..) => heading.name.trim_end_matches(" y").trim_end_matches("_y").into(),
        (true, false, 2..) => heading.group.clone(),
        (true, _, 1) => sheet.source.stem().into(),
        (true, ..) => format!("{} {}", sheet.source.stem(), rank + 1),
    }
}

/// The rows that bear one name.
struct Group {
    name: String,
    rows: Vec<usize>,
}

/// The rows of each profile in a long table, or all rows as one. A blank name continues the one above.
fn group_rows(sheet: &Sheet) -> Vec<Group> {
    let all_as_one = || vec![Group { name: String::new(), rows: (0..sheet.rows()).collect() }];
    if sheet.find(Role::Name).is_none() {
        return all_as_one();
    }
    let mut groups: Vec<Group> = Vec::new();
    let mut known = HashMap::new();
    let mut current = 0;
    let specimens = sheet.labels(Role::Specimen, |_| String::new());
    for (row, name) in sheet.labels(Role::Name, |_| String::new()).into_iter().enumerate() {
        if !name.is_empty() || groups.is_empty() {
            current = *known.entry((name.clone(), &specimens[row])).or_insert(groups.len());
            if current == groups.len() {
                groups.push(Group { name, rows: Vec::new() });
            }
        }
        groups[current].rows.push(row);
    }
    // A name on every row labels points, not profiles.
    if groups.len() * 2 > sheet.rows() { all_as_one() } else { groups }
}

/// "3, 10 to 40".
fn stretches(lines: &[usize]) -> String {
    let describe = |run: &[usize]| {
        if run.len() == 1 { run[0].to_string() } else { format!("{} to {}", run[0], run[run.len() - 1]) }
    };
    list(&lines.chunk_by(|a, b| a + 1 == *b).map(describe).collect::<Vec<_>>(), 20)
}

/// The places of the columns that have a role, from left to right.
fn with_role(sheet: &Sheet, role: Role) -> Vec<usize> {
    (0..sheet.roles.len()).filter(|&at| sheet.roles[at] == role).collect()
}

/// Fails if no column holds heights.
fn require_heights(sheet: &Sheet, notices: &mut Vec<Notice>) -> Result<()> {
    let last_with_text = sheet.table.columns.iter().rposition(|column| !column.texts.is_empty());
    if let (None, Some(at)) = (sheet.find(Role::Height), last_with_text) {
        // Heights that are written in some way that is no number are the likely cause.
        sheet.values(at, notices)?;
    }
    sheet.require(Role::Height)?;
    Ok(())
}

/// The x of each row in a table of heights alone, from the pin spacing.
fn pin_positions(sheet: &Sheet, source: &Source) -> Result<Vec<f64>> {
    let is_in_rows = Role::of_heading(&sheet.table.columns[0].label(0), &[Role::X]).is_some();
    ensure!(!is_in_rows, Invalid, "x runs along the first row. Transpose the table, so that each profile is a column.");
    let spacing = source.spacing_mm("These are heights without positions. What is the pin spacing, in mm?")?;
    let lines = &sheet.table.lines;
    Ok(lines.iter().map(|&line| (line - lines[0]) as f64 * spacing).collect())
}

/// The first number that a column has in these rows.
fn first_number(column: Option<&[f64]>, rows: &[usize]) -> Option<f64> {
    let values = column?;
    rows.iter().map(|&row| values[row]).find(|value| value.is_finite())
}

/// The points of the rows that have every coordinate. `across` is the second coordinate on the map, if there is one.
fn complete_points(x: &[f64], y: &[f64], across: Option<&[f64]>, rows: &[usize]) -> Vec<[f64; 2]> {
    let is_complete = |&row: &usize| (x[row] + y[row] + across.map_or(0.0, |across| across[row])).is_finite();
    let complete = || rows.iter().copied().filter(is_complete);
    let points = complete().map(|row| [x[row], y[row]]).collect();
    match across {
        Some(across) => along_line(points, complete().map(|row| across[row])),
        None => points,
    }
}

/// A trace for each group of rows in each column of heights. `xs` holds the values of the `positions` columns.
fn traces(sheet: &Sheet, positions: &[usize], xs: &[Vec<f64>], notices: &mut Vec<Notice>) -> Result<Vec<Trace>> {
    let heights = with_role(sheet, Role::Height);
    let labels = sheet.optional(Role::Jrc, notices)?;
    let gains = sheet.optional(Role::SlopeGain, notices)?;
    let specimens = sheet.find(Role::Specimen).map(|at| &sheet.table.columns[at]);
    let groups = group_rows(sheet);
    let across = sheet.optional(Role::Y, notices)?;
    let mut traces = Vec::new();
    let mut left_out = Vec::new();
    for (rank, &at) in heights.iter().enumerate() {
        let y = sheet.values(at, notices)?;
        // Pairs are matched in order, whichever of the two comes first. Otherwise x is the nearest one to the left.
        let nearest_left = positions.partition_point(|&x| x < at).saturating_sub(1);
        let x = if xs.len() == heights.len() { &xs[rank] } else { &xs[nearest_left] };
        for Group { name: group, rows } in &groups {
            let is_named_by_column = group.is_empty() || (groups.len() == 1 && heights.len() > 1);
            let name = match (is_named_by_column, heights.len()) {
                (true, _) => column_name(sheet, &heights, rank),
                (false, 1) => group.clone(),
                (false, _) => format!("{group} {}", sheet.name(at)),
            };
            let half_given = rows.iter().filter(|&&row| x[row].is_nan() != y[row].is_nan());
            let lines: Vec<usize> = half_given.map(|&row| sheet.table.lines[row]).collect();
            if !lines.is_empty() {
                left_out.push(format!("{name} (row {})", stretches(&lines)));
            }
            traces.push(Trace {
                name,
                specimen: specimens.map(|column| column.label(rows[0])).filter(|label| !label.is_empty()),
                measured_jrc: first_number(labels.as_deref(), rows),
                slope_gain: first_number(gains.as_deref(), rows),
                points: complete_points(x, &y, across.as_deref(), rows),
            });
        }
        ensure!(
            traces.len() <= limits::PROFILES,
            Limit,
            "This file has more than the limit of {}.",
            count(limits::PROFILES, "profile")
        );
    }
    if !left_out.is_empty() {
        let text = format!("Left out for a missing value: {}.", list(&left_out, 20));
        notices.push(Notice::note(NoticeKind::LeftOut, text));
    }
    Ok(traces)
}

/// A note that names the columns of numbers that play no part, if there are any.
fn unused_columns(sheet: &Sheet) -> Option<Notice> {
    let with_numbers = with_role(sheet, Role::Unused).into_iter().filter(|&at| sheet.table.columns[at].numbers() > 0);
    let names: Vec<&str> = with_numbers.map(|at| sheet.name(at)).collect();
    if names.is_empty() {
        return None;
    }
    Some(Notice::note(NoticeKind::LeftOut, format!("Not read as profiles: {}.", list(&names, 8))))
}

/// Asks for the unit if the file states none, and in mm the profiles would have an unlikely length.
fn check_unit(sheet: &Sheet, positions: &[usize], traces: &[Trace]) -> Result<()> {
    let states_unit = |&at: &usize| Role::X.unit().is_some_and(|mm| sheet.stated_unit(at, mm).is_some());
    let is_known = positions.first().is_none_or(states_unit);
    let extents = |trace: &Trace| [0, 1].map(|axis| Span::of(trace.points.iter().map(|point| point[axis])).width());
    let length = Span::of(traces.iter().flat_map(extents)).high;
    if !is_known && length > 0.0 && !(12.0..=30_000.0).contains(&length) {
        let length = significant(length, 3);
        let doubt = format!("The file gives no unit, and in mm the profile would be {length} mm long.");
        return Err(ask_length_unit(&doubt));
    }
    Ok(())
}

/// The traces of one file in mm, and what was converted or left out on the way.
pub fn read(source: &Source, context: &Context) -> Result<(Vec<Trace>, Vec<Notice>)> {
    let sheet = Sheet::load(&SCHEMA, source, context)?;
    let mut notices = sheet.table.notices.clone();
    require_heights(&sheet, &mut notices)?;
    let positions = with_role(&sheet, Role::X);
    let mut xs = positions.iter().map(|&at| sheet.values(at, &mut notices)).collect::<Result<Vec<_>>>()?;
    if xs.is_empty() {
        xs.push(pin_positions(&sheet, source)?);
    }
    let traces = traces(&sheet, &positions, &xs, &mut notices)?;
    notices.extend(unused_columns(&sheet));
    check_unit(&sheet, &positions, &traces)?;
    Ok((traces, notices))
}
