//! What a feature expects of its table. Each feature has one in its `columns.rs`.

use super::limits;
use super::planned::Planned;
use super::role::Role;
use base::text::count;
use base::{Result, ensure};
use formats::Table;

/// The columns that a table can have, and how they are told apart.
#[derive(Clone, Copy)]
pub struct Schema {
    /// Its name in a link, which no other schema has.
    pub key: &'static str,
    /// The roles that a column can take, in the order in which names are tried.
    pub roles: &'static [Role],
    /// Those among them that many columns can have.
    pub repeated: &'static [Role],
    /// Judges by their values the columns whose headings say nothing, or say it wrongly.
    pub guess: fn(&Table, &mut [Planned]),
    /// Whether these roles, given by the headings alone, plainly mark a table of its kind.
    pub is_marked_by: fn(&Table, &[Planned]) -> bool,
    /// Its columns are coordinates, whose unit of length may be given for all at once.
    pub is_geometry: bool,
    /// It may be a matrix of heights, with no headings.
    pub may_be_grid: bool,
    /// Its series of values may run along the rows.
    pub may_be_turned: bool,
    /// A property of the ground may come as a range, in columns such as "UCS min" and "UCS max".
    pub has_ranges: bool,
    /// The size past which it is refused.
    pub limits: Limits,
}

/// The largest file of one kind.
#[derive(Clone, Copy)]
pub struct Limits {
    /// "a table".
    pub what: &'static str,
    /// Of the file.
    pub megabytes: u64,
    /// The most rows.
    pub rows: usize,
    /// What a row is called.
    pub row: &'static str,
    /// The most columns.
    pub columns: usize,
    /// The number and the name of the things that those columns can hold, where they come several columns to one.
    pub items: Option<(usize, &'static str)>,
}

impl Schema {
    /// An ordinary table, in which every column of numbers is an input. Other schemas say how they differ from it.
    pub const TABLE: Self = Self {
        key: "table",
        roles: &[Role::Input, Role::Unused],
        repeated: &[Role::Input, Role::Unused],
        guess: numbers_are_inputs,
        is_marked_by: |_, _| false,
        is_geometry: false,
        may_be_grid: false,
        may_be_turned: false,
        has_ranges: false,
        limits: Limits::TABLE,
    };

    /// Whether two columns cannot have these roles at once. A study has one target, whatever it is called.
    pub(super) fn are_rivals(&self, one: Role, other: Role) -> bool {
        let are_targets = one.is_target() && other.is_target();
        are_targets || (one == other && !self.repeated.contains(&one))
    }
}

/// Makes every column of numbers that has no role yet an input.
pub fn numbers_are_inputs(table: &Table, plan: &mut [Planned]) {
    for (column, planned) in table.columns.iter().zip(plan) {
        if planned.is_free() && column.is_numeric() {
            planned.guess(Role::Input);
        }
    }
}

impl Limits {
    /// Those of an ordinary table.
    pub const TABLE: Self = Self {
        what: "a table",
        megabytes: limits::TABLE_MB,
        rows: limits::STUDY_ROWS,
        row: "row",
        columns: limits::COLUMNS,
        items: None,
    };

    /// Refuses a file by its size alone, which the page can do before anything is read.
    pub fn check_size(&self, bytes: u64) -> Result<()> {
        let Self { what, megabytes, .. } = self;
        let size = bytes.div_ceil(1_000_000);
        ensure!(size <= *megabytes, Limit, "This file has {size} MB, and the limit for {what} is {megabytes} MB.");
        Ok(())
    }

    pub(super) fn check_shape(&self, rows: usize, columns: usize) -> Result<()> {
        const TOO_LARGE: &str = "This file has more than the limit of";
        ensure!(rows <= self.rows, Limit, "{TOO_LARGE} {}.", count(self.rows, self.row));
        let items = || self.items.map_or(String::new(), |(most, item)| format!(", or {}", count(most, item)));
        ensure!(columns <= self.columns, Limit, "{TOO_LARGE} {}{}.", count(self.columns, "column"), items());
        // A wide header over short rows would otherwise take far more memory than the file.
        ensure!(rows as u64 * columns as u64 <= 60_000_000, Limit, "{TOO_LARGE} 60,000,000 cells.");
        Ok(())
    }
}
