//! A scan in any accepted form to points in mm.

use crate::intake::{Limits, Preview, Role, Schema, Sheet, Source, ask_length_unit, limits};
use crate::job::Context;
use base::stats::{Span, finite, mean, quantile, sorted};
use base::text::{count, significant};
use base::{Mesh, Notice, NoticeKind, Result, ensure};
use formats::mesh::{Format, check_points};
use formats::{Column, Table};

/// A scan as a table of points or a matrix of heights.
pub static SCHEMA: Schema = Schema {
    key: "scan",
    roles: &[Role::X, Role::Y, Role::Height, Role::Unused],
    guess: guess_roles,
    is_geometry: true,
    may_be_grid: true,
    limits: Limits {
        what: "a scan",
        megabytes: limits::SCAN_MB,
        rows: limits::SCAN_POINTS,
        row: "point",
        columns: 20_000,
        items: None,
    },
    ..Schema::TABLE
};

/// What a scan's file holds, in mm.
pub struct Points {
    /// The points, with their triangles if the file has any.
    pub mesh: Mesh,
    /// The columns and units as they were understood, for the user to correct.
    pub preview: Preview,
    /// What was assumed or left out.
    pub notices: Vec<Notice>,
}

/// A cloud has a few columns, of which x, y and z come first unless they are named. A grid has many, or else ones that
/// each follow the one before, as neighbouring lines of heights do and y, z and colours do not.
fn is_grid(table: &Table) -> bool {
    let named = table
        .columns
        .iter()
        .filter(|column| Role::recognise(&column.heading.name, &[Role::X, Role::Y, Role::Height]).is_some());
    let follows = |pair: &[Column]| {
        let [a, b] = [0, 1].map(|k| &pair[k].values[1..]);
        let gaps = finite(a.iter().zip(b).map(|(a, b)| (a - b).abs()));
        let [a, b] = [a, b].map(|values| Span::of(values.iter().copied()).width());
        mean(&gaps) < 0.2 * a.min(b)
    };
    named.count() < 3
        && (table.columns.len() > 12 || table.columns.len() > 4 && table.columns[1..].windows(2).all(follows))
}

/// The first columns of numbers stand in for whichever of x, y and z is not named.
fn guess_roles(table: &Table, roles: &mut [Option<Role>]) {
    // A lone E is an easting here, though among profiles it is a name.
    let easting = table.columns.iter().position(|column| column.heading.name.eq_ignore_ascii_case("e"));
    if let Some(at) = easting.filter(|&at| roles[at].is_none() && !roles.contains(&Some(Role::X))) {
        roles[at] = Some(Role::X);
    }
    for role in [Role::X, Role::Y, Role::Height] {
        let counts_rows = |column: &Column| table.columns.len() > 3 && column.numbers_every_row();
        let open = (0..roles.len())
            .find(|&at| roles[at].is_none() && table.columns[at].is_numeric() && !counts_rows(&table.columns[at]));
        if let Some(at) = open.filter(|_| !roles.contains(&Some(role))) {
            roles[at] = Some(role);
        }
    }
}

/// The columns of a scan that could not be used, so that the user can correct their roles.
pub fn preview_of_refused(source: &Source, context: &Context) -> Option<Preview> {
    let bytes = context
        .bytes(&source.file.id)
        .ok()
        .filter(|bytes| bytes.len() < 20_000_000 && Format::of(&source.name, bytes).is_none())?;
    Sheet::read(&SCHEMA, &bytes, source).ok().filter(|sheet| !is_grid(&sheet.table)).map(|sheet| sheet.preview())
}

/// Whether values step evenly, as the coordinates along the edge of a grid do.
fn is_axis(values: &[f64]) -> bool {
    let step = (values[values.len() - 1] - values[0]) / (values.len() - 1) as f64;
    step != 0.0 && values.windows(2).all(|pair| ((pair[1] - pair[0]) / step - 1.0).abs() < 0.05)
}

/// A matrix of heights, with or without x along its top and y down its side. Also says whether it had them.
fn grid_points(sheet: &Sheet) -> Result<(Vec<[f64; 3]>, bool)> {
    let columns =
        (0..sheet.roles.len()).map(|at| sheet.values_in(at, None, &mut Vec::new())).collect::<Result<Vec<_>>>()?;
    check_points((columns.len() - 1) * (sheet.rows() - 1))?;
    ensure!(sheet.rows() > 3, Invalid, "A matrix of heights needs more than three rows.");
    let top: Vec<f64> = match sheet.table.has_header {
        true => sheet.table.columns[1..].iter().map(|column| column.heading.text.parse().unwrap_or(f64::NAN)).collect(),
        false => columns[1..].iter().map(|column| column[0]).collect(),
    };
    let skip = usize::from(!sheet.table.has_header);
    let has_axes = is_axis(&top) && is_axis(&columns[0][skip..]);
    let mut points = Vec::new();
    if has_axes {
        for (column, x) in columns[1..].iter().zip(top) {
            points.extend(column.iter().zip(&columns[0]).skip(skip).map(|(&z, &y)| [x, y, z]));
        }
    } else {
        let spacing = sheet.source.spacing_mm("This is a matrix of heights. How far apart are its points, in mm?")?;
        let unit = sheet.source.length_unit().map_or(1.0, |unit| 1e3 * unit.size);
        for (i, column) in columns.iter().enumerate() {
            let y = |line: usize| (line - sheet.table.lines[0]) as f64 * spacing;
            points.extend(
                column.iter().zip(&sheet.table.lines).map(|(z, &line)| [i as f64 * spacing, y(line), z * unit]),
            );
        }
    }
    Ok((points, has_axes))
}

/// A point for each row of a table with columns of x, y and z.
fn cloud_points(sheet: &Sheet, notices: &mut Vec<Notice>) -> Result<Vec<[f64; 3]>> {
    let x = sheet.values(sheet.require(Role::X)?, notices)?;
    let y = sheet.values(sheet.require(Role::Y)?, notices)?;
    let z = sheet.values(sheet.require(Role::Height)?, notices)?;
    Ok(x.into_iter().zip(y).zip(z).map(|((x, y), z)| [x, y, z]).collect())
}

/// Reads a mesh, a cloud or a grid. Asks for the unit or the spacing where the file leaves it in doubt.
pub fn read(source: &Source, context: &Context) -> Result<Points> {
    let bytes = context.bytes(&source.file.id)?;
    SCHEMA.limits.check_size(bytes.len() as u64)?;
    ensure!(!bytes.is_empty(), Invalid, "This file is empty.");
    let length_unit = Some(source.length_unit().map_or("mm", |unit| unit.symbol).into());
    let preview = Preview { length_unit, ..Preview::default() };
    let mut scan = Points { mesh: Mesh::default(), preview, notices: Vec::new() };
    let mut in_mm = false;
    let mut holes_are_expected = false;
    if let Some(format) = Format::of(&source.name, &bytes) {
        scan.mesh = format.read(&bytes)?;
    } else {
        let sheet = Sheet::read(&SCHEMA, &bytes, source)?;
        drop(bytes);
        scan.notices.clone_from(&sheet.table.notices);
        if is_grid(&sheet.table) {
            let (points, has_axes) = grid_points(&sheet)?;
            scan.mesh.points = points;
            in_mm = !has_axes;
            holes_are_expected = true;
        } else {
            scan.mesh.points = cloud_points(&sheet, &mut scan.notices)?;
            in_mm = Role::X.unit().zip(sheet.find(Role::X)).is_some_and(|(mm, at)| sheet.stated_unit(at, mm).is_some());
            scan.preview = sheet.preview();
        }
    }
    let holes = drop_holes(&mut scan.mesh);
    if holes > 0 && !holes_are_expected {
        scan.notices.push(Notice::note(
            NoticeKind::LeftOut,
            format!("{} without a value left as holes.", count(holes, "point")),
        ));
    }
    ensure!(
        scan.mesh.points.len() >= 9,
        Invalid,
        "This scan has {}, too few for a surface.",
        count(scan.mesh.points.len(), "point")
    );
    if !in_mm {
        to_mm(&mut scan, source)?;
    }
    Ok(scan)
}

/// Removes points that lack a coordinate, and the triangles that use them. Returns how many points went.
fn drop_holes(mesh: &mut Mesh) -> usize {
    let is_hole: Vec<bool> = mesh.points.iter().map(|point| !point.iter().all(|v| v.abs() < 1e15)).collect();
    mesh.take(&is_hole).len()
}

/// What the points cover along one axis, without strays far from the rest or readings of nothing at the origin.
fn span_of_most(points: &[[f64; 3]], axis: usize) -> Span {
    let values = || points.iter().filter(|point| **point != [0.0; 3]).map(|point| point[axis]);
    let sample = sorted(&values().step_by(points.len() / 5000 + 1).collect::<Vec<_>>());
    let most = Span::new(quantile(&sample, 0.02), quantile(&sample, 0.98));
    let near = Span::new(most.at(-10.0), most.at(11.0));
    Span::of(values().filter(|value| near.contains(*value)))
}

/// Scales a scan that states no unit: by the user's answer, or as mm unless its size speaks against that.
fn to_mm(scan: &mut Points, source: &Source) -> Result<()> {
    let spans = [0, 1, 2].map(|axis| span_of_most(&scan.mesh.points, axis));
    let size = Span::of(spans.map(Span::width)).high;
    let on_a_map = spans.iter().any(|span| span.low.abs() > 1e5);
    let (factor, note) = match source.length_unit() {
        Some(unit) => (1e3 * unit.size, format!("Lengths were read in {}.", unit.symbol)),
        None if on_a_map && size < 8.0 => {
            let lengths = scan.preview.columns.iter_mut().filter(|column| !column.units.is_empty());
            for unit in lengths.map(|column| &mut column.unit).chain(&mut scan.preview.length_unit) {
                *unit = "m".into();
            }
            (1e3, "These are map coordinates, and were read in metres.".into())
        }
        None if on_a_map || !(8.0..=20_000.0).contains(&size) => {
            return Err(ask_length_unit(&format!(
                "The file gives no unit, and the scan is {} units across.",
                significant(size, 3)
            )));
        }
        None => (1.0, "The file gives no unit, so lengths were read in mm.".into()),
    };
    for value in scan.mesh.points.iter_mut().flatten() {
        *value *= factor;
    }
    scan.notices.push(Notice::note(NoticeKind::Basis, note));
    Ok(())
}
