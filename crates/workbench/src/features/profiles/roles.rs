//! What each column of a table of profiles holds, judged by its heading and its values.

use crate::intake::Role;
use base::stats;
use base::text::words;
use formats::{Column, Table};

/// Whether a column runs one way, as positions do and heights do not.
fn runs_evenly(values: &[f64]) -> bool {
    let values = stats::finite(values.iter().copied());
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

/// Settles the roles that the headings leave open or get wrong.
pub(super) fn guess_roles(table: &Table, roles: &mut [Option<Role>]) {
    let columns = &table.columns;
    for (column, role) in columns.iter().zip(roles.iter_mut()) {
        *role = own_role(column, *role, columns.len());
    }
    settle_y_and_z(columns, roles);
    choose_name(columns, roles);
    let open = open_columns(columns, roles);
    assign_x_and_heights(columns, &open, roles);
}

/// Of two columns headed y and z, leaves only one as the heights.
fn settle_y_and_z(columns: &[Column], roles: &mut [Option<Role>]) {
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
}

/// Where no column names the profiles, the specimen does, or else the first column of text.
fn choose_name(columns: &[Column], roles: &mut [Option<Role>]) {
    let text = (0..columns.len()).find(|&at| roles[at].is_none() && !columns[at].is_numeric());
    let name = roles.iter().position(|role| *role == Some(Role::Specimen)).or(text);
    if let Some(at) = name.filter(|_| !roles.contains(&Some(Role::Name))) {
        roles[at] = Some(Role::Name);
    }
}

/// Whether a column could be the x of these heights. Tilted heights also run one way, but span far less than their x.
fn is_position(column: &Column, heights: &Column) -> bool {
    let least_ratio = if runs_evenly(&column.values) { 0.3 } else { 4.0 };
    column.span().width() > least_ratio * heights.span().width()
}

/// The columns of numbers that have no role yet and may hold x or heights. Row counters and constants are left out.
fn open_columns(columns: &[Column], roles: &[Option<Role>]) -> Vec<usize> {
    let [has_x, has_name, has_height] = [Role::X, Role::Name, Role::Height].map(|role| roles.contains(&Some(role)));
    if has_x && has_name && has_height {
        return Vec::new();
    }
    let mut open: Vec<usize> =
        (0..columns.len()).filter(|&at| roles[at].is_none() && columns[at].is_numeric()).collect();
    let width = |at: usize| columns[at].span().width();

    let leads_another_x = open.len() == 3
        && is_position(&columns[open[1]], &columns[open[2]])
        && width(open[1]) > 4.0 * width(open[2])
        && width(open[1]) > 0.2 * width(open[0]);
    let is_counter = |at: usize| columns[at].counts_rows() && (has_x || (leads_another_x && at == 0));
    let is_spare_constant = |at: usize| width(at) == 0.0 && (has_height || columns.len() > 2);
    open.retain(|&at| !is_counter(at) && !is_spare_constant(at));
    open
}

/// Makes the open columns heights. Where x is lacking, it is the first of them, or the first of each pair.
fn assign_x_and_heights(columns: &[Column], open: &[usize], roles: &mut [Option<Role>]) {
    let width = |at: usize| columns[at].span().width();
    let is_x_of = |at: usize, heights: usize| is_position(&columns[at], &columns[heights]);
    let has_x = roles.contains(&Some(Role::X));
    let first_heights = open.get(1).copied().or(roles.iter().position(|role| *role == Some(Role::Height)));
    let needs_x = !has_x && open.first().zip(first_heights).is_some_and(|(&at, heights)| is_x_of(at, heights));
    let is_pair =
        |pair: &[usize]| is_x_of(pair[0], pair[1]) && width(pair[0]) > width(pair[1]).max(0.2 * width(open[0]));
    let paired = needs_x && open.len() >= 4 && open.len().is_multiple_of(2) && open.chunks(2).all(is_pair);
    for (rank, &at) in open.iter().enumerate() {
        let is_x = needs_x && (rank == 0 || (paired && rank % 2 == 0));
        roles[at] = Some(if is_x { Role::X } else { Role::Height });
    }
}
