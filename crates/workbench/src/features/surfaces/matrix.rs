//! A scan as a matrix of heights, with or without x along its top and y down its side.

use crate::intake::{Preview, Role, Sheet};
use base::stats::{Span, finite, mean};
use base::text::{significant, words};
use base::{Notice, NoticeKind, Result, ensure};
use formats::mesh::check_points;
use formats::{Column, Table, typed_length_mm};

/// A cloud has a few columns, of which x, y and z come first unless they are named. A matrix has many, or else ones
/// that each follow the one before, as neighbouring lines of heights do and y, z and colours do not.
pub(super) fn is_matrix(table: &Table) -> bool {
    let is_named =
        |column: &&Column| Role::recognise(&column.heading.name, &[Role::X, Role::Y, Role::Height]).is_some();
    let follows = |pair: &[Column]| {
        let [a, b] = [0, 1].map(|k| &pair[k].values[1..]);
        let gaps = finite(a.iter().zip(b).map(|(a, b)| (a - b).abs()));
        let [a, b] = [a, b].map(|values| Span::of(values.iter().copied()).width());
        mean(&gaps) < 0.2 * a.min(b)
    };
    let columns = &table.columns;
    columns.iter().filter(is_named).count() < 3
        && (columns.len() > 12
            || (columns.len() > 3 && titled_mm(table, "width").is_some() && !table.has_header())
            || columns.len() > 4 && columns[1..].windows(2).all(follows))
}

/// Whether values step evenly, as the coordinates along the edge of a matrix do.
fn is_axis(values: &[f64]) -> bool {
    let step = (values[values.len() - 1] - values[0]) / (values.len() - 1) as f64;
    step != 0.0 && values.windows(2).all(|pair| ((pair[1] - pair[0]) / step - 1.0).abs() < 0.05)
}

/// Whether an axis only numbers the rows or the columns.
fn is_count(axis: &[f64]) -> bool {
    (axis[0] == 0.0 || axis[0] == 1.0) && axis[1] == axis[0] + 1.0
}

/// The coordinates along the top and down the side, if the matrix has both.
fn axes(table: &Table) -> Option<(Vec<f64>, &[f64])> {
    let (side, heights) = table.columns.split_first().filter(|_| table.lines.len() > 3)?;
    let top: Vec<f64> = match table.has_header() {
        true => heights.iter().map(|column| column.heading.text.parse().unwrap_or(f64::NAN)).collect(),
        false => heights.iter().map(|column| column.values[0]).collect(),
    };
    let side = &side.values[usize::from(!table.has_header())..];
    (is_axis(&top) && is_axis(side)).then_some((top, side))
}

/// The length in mm that a title such as "Width: 20.5 mm" gives.
fn titled_mm(table: &Table, name: &str) -> Option<f64> {
    let has_unit = |value: &str| value.ends_with(char::is_alphabetic);
    let mut facts = table.titles.iter().filter_map(|(_, title)| title.split_once([':', '=']));
    let (_, value) = facts.find(|(key, value)| words(key) == [name] && has_unit(value))?;
    typed_length_mm(&value.replace(", ", " ")).filter(|length| *length > 0.0)
}

/// The spacing of the points: the user's, or else the one that the titled width and height agree on.
fn known_spacing_mm(sheet: &Sheet) -> Option<f64> {
    let table = &sheet.table;
    let titled = || {
        let columns = table.columns.len() - usize::from(axes(table).is_some());
        let across = titled_mm(table, "width")? / columns as f64;
        let down = titled_mm(table, "height").map_or(across, |height| height / table.lines.len() as f64);
        ((down / across - 1.0).abs() < 0.01).then_some(across)
    };
    sheet.source.given_spacing_mm().or_else(titled)
}

/// Whether its axes are coordinates. Without such, it needs a spacing.
fn has_coordinates(table: &Table) -> bool {
    axes(table).is_some_and(|(top, side)| !(is_count(&top) && is_count(side)))
}

/// The plan of a matrix: its layout, its spacing and its unit.
pub(super) fn preview(sheet: &Sheet) -> Preview {
    let unit = sheet.source.length_unit().or(sheet.titled_unit(Role::Height));
    Preview {
        length_unit: Some(unit.map_or("mm", |unit| unit.symbol).into()),
        spacing_mm: known_spacing_mm(sheet).filter(|_| !has_coordinates(&sheet.table)),
        ..sheet.preview_of_layout()
    }
}

/// Its points, and for each axis whether it is still in the file's own, unstated unit and not in mm.
pub(super) fn points(sheet: &Sheet, notices: &mut Vec<Notice>) -> Result<(Vec<[f64; 3]>, [bool; 3])> {
    let table = &sheet.table;
    let columns = (0..table.columns.len()).map(|at| sheet.numbers(at)).collect::<Result<Vec<_>>>()?;
    check_points((columns.len() - 1) * (sheet.rows() - 1))?;
    ensure!(sheet.rows() > 3, Invalid, "A matrix of heights needs more than three rows.");
    let to_mm = |role: Role| sheet.source.length_unit().or(sheet.titled_unit(role)).map(|unit| 1e3 * unit.size);
    let axes = axes(table);
    let first_column = usize::from(axes.is_some());
    let first_row = usize::from(axes.is_some() && !table.has_header());
    let heights = &columns[first_column..];
    let (xs, ys, is_bare_axis): (Vec<f64>, Vec<f64>, _) = match axes.filter(|_| has_coordinates(table)) {
        Some((top, side)) => {
            let scaled = |axis: &[f64]| axis.iter().map(|value| value * to_mm(Role::X).unwrap_or(1.0)).collect();
            (scaled(&top), scaled(side), [Role::X, Role::Y, Role::Height].map(|role| to_mm(role).is_none()))
        }
        None => {
            let ask = || sheet.source.spacing_mm("This is a matrix of heights. How far apart are its points, in mm?");
            let spacing = known_spacing_mm(sheet).map_or_else(ask, Ok)?;
            let unit = sheet.source.length_unit().or(sheet.titled_unit(Role::Height)).map_or("mm", |unit| unit.symbol);
            let text = format!("The matrix was read as heights in {unit}, {} mm apart.", significant(spacing, 4));
            notices.push(Notice::note(NoticeKind::Reading, text));
            let xs = (0..heights.len()).map(|column| column as f64 * spacing).collect();
            (xs, sheet.row_places()[first_row..].iter().map(|place| place * spacing).collect(), [false; 3])
        }
    };
    let factor = to_mm(Role::Height).unwrap_or(1.0);
    let mut points = Vec::new();
    for (column, x) in heights.iter().zip(xs) {
        points.extend(column[first_row..].iter().zip(&ys).map(|(z, &y)| [x, y, z * factor]));
    }
    Ok((points, is_bare_axis))
}
