//! A scan in any accepted form to points in mm.

use super::matrix::{self, is_matrix};
use crate::intake::{
    Evidence, Limits, Planned, Preview, Role, Schema, Sheet, Source, Wanted, ask_length_unit, holder, limits,
    read_table,
};
use crate::job::Context;
use base::stats::{Span, correlation, quantile, sorted};
use base::text::{count, list, significant};
use base::units::Unit;
use base::{Mesh, Notice, NoticeKind, Result, ensure};
use formats::mesh::Format;
use formats::{Column, Table};
use std::rc::Rc;

/// A scan as a table of points or a matrix of heights.
pub static SCHEMA: Schema = Schema {
    key: "scan",
    roles: &[Role::X, Role::Y, Role::Height, Role::Unused],
    guess: guess_roles,
    is_marked_by,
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

/// Columns x, y and z whose points spread over an area, and no names that would make them sections.
fn is_marked_by(table: &Table, plan: &[Planned]) -> bool {
    let is_bare = !table.has_header() && table.columns.len() == 3;
    let named = [Role::X, Role::Y, Role::Height].map(|role| holder(plan, role));
    let [Some(x), Some(y), Some(_)] = (if is_bare { [Some(0), Some(1), Some(2)] } else { named }) else { return false };
    let [x, y] = [x, y].map(|at| &table.columns[at]);
    let widths = Span::of([x, y].map(|column| column.span().width()));
    let is_area = widths.low > 0.15 * widths.high && correlation(&x.values, &y.values).abs() < 0.9;
    let is_name = |column: &Column| Role::recognise(&column.heading.name, &[Role::Name, Role::Specimen]).is_some();
    // Without headings, x beside two profiles would look the same but for running from end to end just once.
    let is_one_line = is_bare && (x.values.is_sorted_by(|a, b| a < b) || !x.runs_one_way() && !y.runs_one_way());
    is_area && !is_one_line && !table.columns.iter().any(|column| is_name(column) && !column.counts_rows())
}

/// The first columns of numbers stand in for whichever of x, y and z is not named.
fn guess_roles(table: &Table, plan: &mut [Planned]) {
    let columns = &table.columns;
    let is_open = |&at: &usize| {
        let counts_rows = columns.len() > 3 && columns[at].counts_on();
        plan[at].is_free() && columns[at].is_numeric() && !counts_rows
    };
    let mut open: Vec<usize> = (0..plan.len()).filter(is_open).collect();
    let mut lacking: Vec<Role> = [Role::X, Role::Y, Role::Height].into();
    lacking.retain(|&role| holder(plan, role).is_none());
    // Here a lone E or N is a coordinate, however the points are ordered.
    lacking.retain(|&role| {
        let named = open.iter().position(|&at| Role::recognise(&columns[at].heading.name, &[role]).is_some());
        named.map(|rank| plan[open.remove(rank)].settle(role, Evidence::DoubtfulName)).is_none()
    });
    for (&at, &role) in open.iter().zip(&lacking) {
        plan[at].guess(role);
    }
    if table.has_header() && !lacking.is_empty() && open.len() > lacking.len() {
        let names: Vec<&str> = open[..lacking.len()].iter().map(|&at| columns[at].heading.name.as_str()).collect();
        let roles: Vec<&str> = lacking.iter().map(|role| role.label()).collect();
        plan[open[0]].ask(format!("No heading names {}. Take them from {}?", list(&roles, 3), list(&names, 3)));
    }
}

/// The plan for a scan that is a table. Its cells are not remembered, since they can be very many.
pub fn sheet(bytes: &[u8], source: &Source) -> Result<Sheet> {
    Ok(Sheet::new(&SCHEMA, Rc::new(read_table(bytes, &source.answers, &SCHEMA)?), source))
}

/// The plan as the user sees it: with columns for a cloud of points, and without for a matrix.
pub fn preview(sheet: &Sheet) -> Preview {
    if is_matrix(&sheet.table) { matrix::preview(sheet) } else { sheet.preview(&[]) }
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
    let mut is_bare_axis = [true; 3];
    let mut holes_are_expected = false;
    let format = Format::of(&source.name, &bytes);
    let stated_unit = format.and_then(|format| format.stated_unit(&bytes));
    if let Some(format) = format {
        scan.mesh = format.read(&bytes)?;
    } else {
        let sheet = sheet(&bytes, source)?;
        drop(bytes);
        scan.preview = self::preview(&sheet);
        if is_matrix(&sheet.table) {
            scan.notices.clone_from(&sheet.table.notices);
            (scan.mesh.points, is_bare_axis) = matrix::points(&sheet, &mut scan.notices)?;
            holes_are_expected = true;
        } else {
            scan.notices = sheet.notices(|at| sheet.role(at) != Role::Unused);
            scan.mesh.points = cloud_points(&sheet, &mut scan.notices)?;
            let is_bare = |role: Role| {
                sheet.find(role).is_some_and(|at| sheet.unit(at, &Wanted::of_role(role)).evidence == Evidence::None)
            };
            is_bare_axis = [Role::X, Role::Y, Role::Height].map(is_bare);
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
    if is_bare_axis[0] {
        // A LAS file is as likely in metres as in mm.
        let is_mm_by_default = format != Some(Format::Las);
        to_mm(&mut scan, source.length_unit().or(stated_unit), is_mm_by_default, is_bare_axis)?;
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

/// Scales the axes that state no unit: by the unit given for all, or as mm unless the size speaks against that.
fn to_mm(scan: &mut Points, given: Option<&Unit>, is_mm_by_default: bool, is_bare_axis: [bool; 3]) -> Result<()> {
    let spans = [0, 1, 2].map(|axis| span_of_most(&scan.mesh.points, axis));
    let size = Span::of(spans.map(Span::width)).high;
    let on_a_map = spans.iter().any(|span| span.low.abs() > 1e5);
    let (factor, note) = match given {
        Some(unit) => {
            scan.preview.length_unit = Some(unit.symbol.into());
            (1e3 * unit.size, format!("Lengths were read in {}.", unit.symbol))
        }
        None if on_a_map && size < 8.0 => {
            let lengths = scan.preview.columns.iter_mut().filter(|column| column.unit == "mm");
            for unit in lengths.map(|column| &mut column.unit).chain(&mut scan.preview.length_unit) {
                *unit = "m".into();
            }
            (1e3, "These are map coordinates, and were read in metres.".into())
        }
        None if on_a_map || !is_mm_by_default || !(8.0..=20_000.0).contains(&size) => {
            let doubt = format!("The file gives no unit, and the scan is {} units across.", significant(size, 3));
            return Err(ask_length_unit(&doubt, |_| true));
        }
        None => (1.0, "The file gives no unit, so lengths were read in mm.".into()),
    };
    let factors = is_bare_axis.map(|is_bare| if is_bare { factor } else { 1.0 });
    for point in &mut scan.mesh.points {
        *point = std::array::from_fn(|axis| point[axis] * factors[axis]);
    }
    scan.notices.push(Notice::note(NoticeKind::Basis, note));
    Ok(())
}
