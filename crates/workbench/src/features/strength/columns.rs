//! A table of direct shear tests.

use crate::intake::{Role, Schema, Sheet};
use base::{Notice, Result, ensure};
use formats::Table;
use rock::strength::ShearTest;

/// A table of direct shear tests.
pub static SCHEMA: Schema = Schema {
    key: "tests",
    roles: &[
        Role::NormalStress,
        Role::ShearStress,
        Role::Jcs,
        Role::Ucs,
        Role::Friction,
        Role::Name,
        Role::Specimen,
        Role::Unused,
    ],
    guess: guess_roles,
    ..Schema::TABLE
};

/// What a table of direct shear tests holds.
pub struct ShearTests {
    /// The rows that have both stresses, in MPa.
    pub tests: Vec<ShearTest>,
    /// What was converted or left out.
    pub notices: Vec<Notice>,
}

/// Two unnamed columns of numbers are normal and shear stress.
fn guess_roles(table: &Table, roles: &mut [Option<Role>]) {
    if !table.has_header && roles.len() == 2 && roles.iter().all(Option::is_none) {
        roles.copy_from_slice(&[Some(Role::NormalStress), Some(Role::ShearStress)]);
    }
}

impl ShearTests {
    /// Fails unless some row has both a normal and a shear stress.
    pub fn read(sheet: &Sheet) -> Result<Self> {
        let mut notices = sheet.table.notices.clone();
        let normal_at = sheet.require(Role::NormalStress)?;
        let shear_at = sheet.require(Role::ShearStress)?;
        let normal = sheet.values(normal_at, &mut notices)?;
        let shear = sheet.values(shear_at, &mut notices)?;
        let jcs = sheet.optional(Role::Jcs, &mut notices)?;
        let ucs = sheet.optional(Role::Ucs, &mut notices)?;
        let friction = sheet.optional(Role::Friction, &mut notices)?;
        let numbered = sheet.labels(Role::Specimen, |row| (row + 1).to_string());
        let names = sheet.labels(Role::Name, |row| numbered[row].clone());
        let specimens = sheet.labels(Role::Specimen, |row| names[row].clone());
        let test = |row: usize| {
            let cell =
                |column: &Option<Vec<f64>>| column.as_ref().map(|values| values[row]).filter(|value| value.is_finite());
            ShearTest {
                name: names[row].clone(),
                specimen: specimens[row].clone(),
                normal_mpa: normal[row],
                shear_mpa: shear[row],
                jcs_mpa: cell(&jcs),
                ucs_mpa: cell(&ucs),
                friction_deg: cell(&friction),
            }
        };
        let rows = sheet.complete_rows(&[(normal_at, &normal), (shear_at, &shear)], &mut notices);
        ensure!(!rows.is_empty(), Missing, "No row has both a normal and a shear stress.");
        Ok(Self { tests: rows.into_iter().map(test).collect(), notices })
    }
}
