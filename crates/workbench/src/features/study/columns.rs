//! The columns of a study's table, and of rows to predict.

use crate::intake::{Role, Schema};
use formats::Table;
use rock::tunnel::Published;
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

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
    ..Schema::TABLE
};

/// Rows to predict.
pub static ROWS: Schema = Schema {
    key: "rows",
    roles: {
        use crate::intake::Role::*;
        &[Input, Unused, Name, Bi, Ucs, Alpha, Dpw, Bts, Z2, Rp, Sf, Iave, Sdi, Sdh, Rave, Rmax]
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

/// The column to predict: the one marked as target, or else the rate, or else JRC.
pub(super) fn target_of(roles: &[Role]) -> Option<usize> {
    [Role::Target, Role::Rop, Role::Jrc].into_iter().find_map(|wanted| roles.iter().position(|role| *role == wanted))
}

/// Numbers that vary are inputs, and the last of them is the target if none is named. A preset takes only its own.
fn guess_roles(table: &Table, roles: &mut [Option<Role>]) {
    let named: Vec<Role> = roles.iter().map(|role| role.unwrap_or(Role::Unused)).collect();
    let is_plain =
        target_of(&named).is_none_or(|at| preset_of(named[at], |role| named.contains(&role)) == Preset::Plain);
    let numeric = table.columns.iter().filter(|column| column.is_numeric()).count();
    let mut guessed = Vec::new();
    let unnamed: Vec<_> = table.columns.iter().enumerate().filter(|(at, _)| roles[*at].is_none()).collect();
    for (at, column) in unnamed {
        let counts_rows = numeric > 2 && column.numbers_every_row();
        if column.is_numeric() && is_plain && !counts_rows {
            roles[at] = Some(Role::Input);
            guessed.push(at);
        } else if column.numbers() == 0 && !column.texts.is_empty() && !roles.contains(&Some(Role::Class)) {
            let kinds: HashSet<&str> = column.texts.iter().map(|(_, text)| text.as_str()).collect();
            roles[at] = (2..=7).contains(&kinds.len()).then_some(Role::Class);
        }
    }
    let last_input = (0..roles.len())
        .rev()
        .find(|&at| roles[at].is_some_and(is_input) && (guessed.contains(&at) || named[at] != Role::Input));
    if let Some(at) = last_input.filter(|_| target_of(&named).is_none()) {
        roles[at] = Some(Role::Target);
    }
}
