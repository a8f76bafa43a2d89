//! The columns of a study's table, and of rows to predict.

use crate::intake::{Evidence, Planned, Role, Schema, holder};
use base::text::words;
use formats::{Column, Table};
use rock::tunnel::Published;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

/// A table with fewer complete rows is refused.
pub const FEWEST_ROWS: usize = 12;

/// A table to learn from.
pub static SCHEMA: Schema = Schema {
    key: "study",
    roles: {
        use crate::intake::Role::*;
        &[
            Input, Target, Unused, Chainage, Specimen, Class, Name, Bi, Ucs, Alpha, Dpw, Bts, Rop, Z2, Rp, Sf, Iave,
            Sdi, Sdh, Rave, Rmax, Jrc, Interval,
        ]
    },
    guess: guess_roles,
    is_marked_by,
    ..Schema::TABLE
};

/// Rows to predict.
pub static ROWS: Schema = Schema {
    key: "rows",
    roles: {
        use crate::intake::Role::*;
        &[Input, Unused, Name, Chainage, Bi, Ucs, Alpha, Dpw, Bts, Z2, Rp, Sf, Iave, Sdi, Sdh, Rave, Rmax]
    },
    ..Schema::TABLE
};

/// Which paper's published models a table can be compared with.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Preset {
    /// JRC from one or more roughness statistics.
    Jrc,
    /// The rate of penetration, with every input that M1 to M6 need.
    Tbm,
    /// Any other table, which has no published models.
    Plain,
}

/// Whether models learn from a column with this role.
pub(super) fn is_input(role: Role) -> bool {
    !matches!(role, Role::Unused | Role::Target | Role::Chainage | Role::Interval) && !role.is_label()
}

/// The preset that suits a target, given which roles the table `has`.
pub(super) fn preset_of(target: Role, has: impl Fn(Role) -> bool) -> Preset {
    match target {
        Role::Rop if Published::INPUTS.iter().all(|&property| has(property.into())) => Preset::Tbm,
        Role::Jrc if Role::statistics().any(&has) => Preset::Jrc,
        _ => Preset::Plain,
    }
}

/// The column to predict.
pub(super) fn target_of(plan: &[Planned]) -> Option<usize> {
    plan.iter().position(|planned| planned.role.is_target())
}

/// A rate or a JRC on enough rows, beside two or more of the things that it is known to depend on.
fn is_marked_by(table: &Table, plan: &[Planned]) -> bool {
    let is_known = |planned: &&Planned| planned.role.property().is_some() || planned.role.statistic().is_some();
    let has_rate_along_tunnel = holder(plan, Role::Rop).and(holder(plan, Role::Chainage)).is_some();
    let has_target = target_of(plan).is_some_and(|at| table.columns[at].numbers() >= FEWEST_ROWS);
    has_target && (plan.iter().filter(is_known).count() >= 2 || has_rate_along_tunnel)
}

/// A rate in mm per revolution is no ROP. It is the target, as it is, unless another column is.
fn settle_penetration(table: &Table, plan: &mut [Planned]) {
    for (at, column) in table.columns.iter().enumerate() {
        let words = words(&column.heading.text);
        let has_any = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
        let is_per_turn = has_any(&["mm", "in"]) && has_any(&["rev", "rot", "revolution", "r", "u"]);
        if is_per_turn && has_any(&["penetration", "pen", "pr", "rop", "p"]) {
            plan[at].free();
            let role = if target_of(plan).is_none() { Role::Target } else { Role::Unused };
            plan[at].settle(role, Evidence::DoubtfulName);
        }
    }
}

/// Whether a column only numbers the rows: 1, 2, 3, a "Ring no", or an index that a program wrote without a name.
fn numbers_rows(column: &Column, table: &Table) -> bool {
    let words = words(&column.heading.text);
    let is_index = table.has_header() && column.position == 0 && words.first().is_none_or(|word| word == "unnamed");
    let is_number = words.last().is_some_and(|word| ["no", "nr", "id"].contains(&word.as_str()));
    column.numbers_every_row() || (column.is_whole() && (is_index || is_number))
}

/// Numbers are inputs, and the last of them is the target if none is named. A preset takes only its own inputs.
fn guess_roles(table: &Table, plan: &mut [Planned]) {
    settle_penetration(table, plan);
    let target = target_of(plan).map(|at| plan[at].role);
    let is_plain = target.is_none_or(|target| preset_of(target, |role| holder(plan, role).is_some()) == Preset::Plain);
    let numeric = table.columns.iter().filter(|column| column.is_numeric()).count();
    for (at, column) in table.columns.iter().enumerate() {
        // A second chainage, name or target would give the answer away, or mean nothing.
        let is_second = plan[at].named.is_some_and(|named| !is_input(named) || Some(named) == target);
        if !plan[at].is_free() || is_second {
            continue;
        }
        if column.is_numeric() && is_plain && !(numeric > 2 && numbers_rows(column, table)) {
            plan[at].guess(Role::Input);
        } else if column.numbers() == 0 && holder(plan, Role::Class).is_none() {
            let kinds: HashSet<&str> = column.texts.iter().map(|(_, text)| text.as_str()).collect();
            if (2..=7).contains(&kinds.len()) {
                plan[at].guess(Role::Class);
            }
        }
    }
    if let Some(last) = plan.iter_mut().rfind(|planned| is_input(planned.role)).filter(|_| target.is_none()) {
        last.guess(Role::Target);
    }
}
