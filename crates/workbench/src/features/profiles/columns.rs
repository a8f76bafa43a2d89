//! A table in any of the layouts that profiles come in, to one trace each.

use super::groups::{Group, group_rows};
use super::roles::guess_roles;
use crate::intake::{Evidence, Limits, Planned, Role, Schema, Sheet, Source, Wanted, ask_length_unit, holder, limits};
use crate::job::Context;
use base::stats::Span;
use base::text::{count, list, significant};
use base::{Notice, NoticeKind, Result, Trace, ensure};
use document::ResultTable;
use formats::Table;
use rock::roughness::level;
use std::ops::RangeInclusive;

/// A profile of another length is more likely in another unit.
pub(super) const USUAL_LENGTH_MM: RangeInclusive<f64> = 12.0..=30_000.0;

/// A table of profiles.
pub static SCHEMA: Schema = Schema {
    key: "profiles",
    roles: &[
        Role::X,
        Role::Height,
        Role::Y,
        Role::Name,
        Role::Specimen,
        Role::Set,
        Role::Jrc,
        Role::SlopeGain,
        Role::Unused,
    ],
    repeated: &[Role::X, Role::Y, Role::Height, Role::Unused],
    guess: guess_roles,
    is_marked_by,
    is_geometry: true,
    may_be_turned: true,
    limits: Limits {
        rows: limits::PROFILE_POINTS,
        row: "point",
        columns: 2 * limits::PROFILES + 2,
        items: Some((limits::PROFILES, "profile")),
        ..Limits::TABLE
    },
    ..Schema::TABLE
};

/// A position in a stated unit of length that runs one way, beside lengths alone.
fn is_marked_by(table: &Table, plan: &[Planned]) -> bool {
    let is_in_mm = |at: usize| table.columns[at].heading.known_unit() == Role::X.unit();
    let is_length = |at: usize| is_in_mm(at) || plan[at].named.is_some() || !table.columns[at].is_numeric();
    holder(plan, Role::X).is_some_and(|x| is_in_mm(x) && table.columns[x].runs_one_way())
        && (0..plan.len()).all(is_length)
}

/// Traces as a long table that reads back as the same traces.
pub fn table(traces: &[Trace]) -> ResultTable {
    let points = || traces.iter().flat_map(|trace| trace.points.iter().map(move |point| (trace, point)));
    let mut table = ResultTable::new("Profiles", "Profile", points().map(|(trace, _)| &trace.name));
    if traces.iter().any(|trace| trace.set.is_some()) {
        table = table.text(Role::Set.label(), points().map(|(trace, _)| trace.set.as_deref().unwrap_or_default()));
    }
    table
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
        (false, ..) if heading.has_unit() && heading.known_unit().is_none() => heading.text.clone(),
        (false, ..) => heading.name.trim_end_matches(" y").trim_end_matches("_y").into(),
        (true, false, _) if count > 1 || sheet.table.is_turned => heading.group.clone(),
        (true, _, 1) => sheet.source.stem().into(),
        (true, ..) => format!("{} {}", sheet.source.stem(), rank + 1),
    }
}

/// "3, 10 to 40".
fn stretches(lines: &[usize]) -> String {
    let describe = |run: &[usize]| {
        if run.len() == 1 { run[0].to_string() } else { format!("{} to {}", run[0], run[run.len() - 1]) }
    };
    list(&lines.chunk_by(|a, b| a + 1 == *b).map(describe).collect::<Vec<_>>(), 20)
}

/// Fails if no column holds heights.
fn require_heights(sheet: &Sheet) -> Result<()> {
    let last_with_text = sheet.table.columns.iter().rposition(|column| !column.texts.is_empty());
    if let (None, Some(at)) = (sheet.find(Role::Height), last_with_text) {
        // Heights that are written in some way that is no number are the likely cause.
        sheet.numbers(at)?;
    }
    sheet.require(Role::Height)?;
    Ok(())
}

/// The x of each row in a table of heights alone, from the pin spacing.
fn pin_positions(sheet: &Sheet, source: &Source) -> Result<Vec<f64>> {
    let spacing = source.spacing_mm("These are heights without positions. What is the pin spacing, in mm?")?;
    Ok(sheet.row_places().into_iter().map(|place| place * spacing).collect())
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
    let heights = sheet.all(Role::Height);
    let labels = sheet.optional(Role::Jrc, notices)?;
    let gains = sheet.optional(Role::SlopeGain, notices)?;
    let groups = group_rows(sheet, positions.first().map(|_| xs[0].as_slice()));
    let ys = sheet.all(Role::Y).into_iter().map(|at| sheet.values(at, notices)).collect::<Result<Vec<_>>>()?;
    // Where only the first block has no title, the heading is its title.
    let is_titled_by_heading = groups.iter().skip(1).all(|group| !group.name.is_empty());
    let mut traces = Vec::new();
    let mut left_out = Vec::new();
    for (rank, &at) in heights.iter().enumerate() {
        let y = sheet.values(at, notices)?;
        // Pairs are matched in order, whichever of the two comes first. Otherwise x is the nearest one to the left.
        let nearest_left = positions.partition_point(|&x| x < at).saturating_sub(1);
        let x = if xs.len() == heights.len() { &xs[rank] } else { &xs[nearest_left] };
        let across = ys.get(rank).or(ys.first()).map(Vec::as_slice);
        for (Group { name: group, specimen, set, rows }, number) in groups.iter().zip(1..) {
            let name = match (group.is_empty(), groups.len(), heights.len()) {
                (true, 1, _) | (false, 1, 2..) => column_name(sheet, &heights, rank),
                (true, ..) if is_titled_by_heading => column_name(sheet, &heights, rank),
                (true, ..) => format!("{} {number}", column_name(sheet, &heights, rank)),
                (false, _, 1) => group.clone(),
                (false, ..) => format!("{group} {}", sheet.name(at)),
            };
            let half_given = rows.iter().filter(|&&row| x[row].is_nan() != y[row].is_nan());
            let lines: Vec<usize> = half_given.map(|&row| sheet.table.lines[row]).collect();
            if !lines.is_empty() {
                left_out.push(format!("{name} (row {})", stretches(&lines)));
            }
            traces.push(Trace {
                name,
                specimen: specimen.clone(),
                set: set.clone(),
                measured_jrc: first_number(labels.as_deref(), rows),
                slope_gain: first_number(gains.as_deref(), rows),
                points: complete_points(x, &y, across, rows),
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

/// Asks for the unit of x if the profiles would have an unlikely length in it, unless the user has given it.
fn check_length(sheet: &Sheet, x: usize, traces: &[Trace]) -> Result<()> {
    let wanted = Wanted::of_role(Role::X);
    let unit = sheet.unit(x, &wanted);
    let extent = |trace: &Trace, axis: usize| Span::of(trace.points.iter().map(|point| point[axis])).width();
    // A profile may stand on end, if all its coordinates are in one unit.
    let length = Span::of(traces.iter().flat_map(|trace| [extent(trace, 0), extent(trace, 1)])).high;
    let shown = significant(length, 3);
    match unit.evidence {
        Evidence::None if length > 0.0 && !USUAL_LENGTH_MM.contains(&length) => {
            let doubt = format!("The file gives no unit, and in mm the profile would be {shown} mm long.");
            Err(ask_length_unit(&doubt, |unit_mm| USUAL_LENGTH_MM.contains(&(length * unit_mm))))
        }
        Evidence::ExactName if length > 0.0 && !(0.5..=5e6).contains(&length) => {
            let doubt = format!("With {} in {}, the profile would be {shown} mm long.", sheet.name(x), unit.symbol);
            Err(sheet.ask_unit(&doubt, &sheet.all(Role::X), &wanted))
        }
        _ => Ok(()),
    }
}

/// The traces of one file in mm, and what was converted or left out on the way.
pub fn read(source: &Source, context: &Context) -> Result<(Vec<Trace>, Vec<Notice>)> {
    let sheet = Sheet::load(&SCHEMA, source, context)?;
    let mut notices = sheet.notices(|at| sheet.role(at) != Role::Unused);
    require_heights(&sheet)?;
    let positions = sheet.all(Role::X);
    let mut xs = positions.iter().map(|&at| sheet.values(at, &mut notices)).collect::<Result<Vec<_>>>()?;
    if xs.is_empty() {
        xs.push(pin_positions(&sheet, source)?);
    }
    let traces = traces(&sheet, &positions, &xs, &mut notices)?;
    if let Some(&x) = positions.first() {
        check_length(&sheet, x, &traces)?;
    }
    Ok((traces, notices))
}
