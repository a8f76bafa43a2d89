//! Bytes to tables, profiles and scans.

mod cell;
mod delimited;
mod heading;
mod inspect;
mod layout;
pub mod limits;
mod mesh;
pub mod profiles;
mod role;
pub mod scan;
mod sheet;
mod source;
mod table;
mod units;
mod workbook;

pub use cell::{DecimalMark, typed_number};
pub use heading::words;
pub use inspect::{Inspect, Inspection};
pub use role::{End, Role};
pub use sheet::{Preview, PreviewColumn, Sheet};
pub use source::{Answer, Origin, Question, Source};
pub use table::Table;
pub use units::Unit;

use crate::document::count;
use crate::job::Context;
use crate::{Result, ensure};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// What a page expects its file to hold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    Profiles,
    Scan,
    ShearTests,
    Study,
    /// Rows to predict.
    Rows,
    Drive,
}

impl Kind {
    /// Its name in a link.
    pub fn key(self) -> &'static str {
        ["profiles", "scan", "tests", "study", "rows", "drive"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["Profiles", "Scan", "Shear tests", "Study table", "Rows to predict", "Planned drive"][self as usize]
    }

    /// The roles that a column can take, in the order in which names are tried.
    pub fn roles(self) -> &'static [Role] {
        use Role::*;
        match self {
            Self::Profiles => &[X, Height, Y, Name, Specimen, Jrc, SlopeGain, Unused],
            Self::Scan => &[X, Y, Height, Unused],
            Self::ShearTests => &[NormalStress, ShearStress, Jcs, Ucs, Friction, Name, Specimen, Unused],
            Self::Study => &[
                Input, Target, Unused, Chainage, Specimen, Class, Name, Bi, Ucs, Alpha, Dpw, Bts, Rop, Z2, Rp, Sf,
                Iave, Sdi, Sdh, Rave, Rmax, Jrc, Interval,
            ],
            Self::Rows => &[Input, Unused, Name, Bi, Ucs, Alpha, Dpw, Bts, Z2, Rp, Sf, Iave, Sdi, Sdh, Rave, Rmax],
            Self::Drive => &[Name, From, To, Bi, Ucs, Alpha, Dpw, Bts, Dip, DipDirection, Bearing, Rop, Input, Unused],
        }
    }

    /// Whether at most one column can have this role.
    fn is_single(self, role: Role) -> bool {
        match (self, role) {
            (_, Role::Unused | Role::Input) | (Self::Profiles, Role::X | Role::Height) => false,
            (Self::Drive, role) => matches!(role, Role::Name | Role::From | Role::To | Role::Rop),
            _ => true,
        }
    }

    /// Refuses a file by its size alone, which the page can do before anything is read.
    pub fn check_size(self, bytes: u64) -> Result<()> {
        let (what, limit) =
            if self == Self::Scan { ("a scan", limits::SCAN_MB) } else { ("a table", limits::TABLE_MB) };
        ensure!(
            bytes <= limit * 1_000_000,
            "This file has {} MB, and the limit for {what} is {limit} MB.",
            bytes.div_ceil(1_000_000)
        );
        Ok(())
    }

    fn check_shape(self, rows: usize, columns: usize) -> Result<()> {
        let (most_rows, noun, most_columns) = match self {
            Self::Profiles => (limits::PROFILE_POINTS, "point", 2 * limits::PROFILES + 2),
            Self::Scan => (limits::SCAN_POINTS, "point", 20_000),
            Self::Drive => (limits::SECTIONS, "section", limits::COLUMNS),
            _ => (limits::STUDY_ROWS, "row", limits::COLUMNS),
        };
        ensure!(rows <= most_rows, "This file has more than the limit of {}.", count(most_rows, noun));
        let profiles = || {
            if self == Self::Profiles { format!(", or {}", count(limits::PROFILES, "profile")) } else { String::new() }
        };
        ensure!(
            columns <= most_columns,
            "This file has more than the limit of {}{}.",
            count(most_columns, "column"),
            profiles()
        );
        // A wide header over short rows would otherwise take far more memory than the file.
        ensure!(rows as u64 * columns as u64 <= 60_000_000, "This file has more than the limit of 60,000,000 cells.");
        Ok(())
    }

    /// Reads a table and gives its columns their roles.
    pub fn sheet(self, source: &Source, context: &Context) -> Result<Rc<Sheet>> {
        context.remember(&(self, source), || self.sheet_of(&context.bytes(&source.file.id)?, source))
    }

    fn sheet_of(self, bytes: &[u8], source: &Source) -> Result<Sheet> {
        let guess = match self {
            Self::Profiles => profiles::guess_roles,
            Self::Scan => scan::guess_roles,
            Self::ShearTests => crate::strength::guess_roles,
            Self::Study => crate::study::guess_roles,
            Self::Rows | Self::Drive => |table: &Table, roles: &mut [Option<Role>]| {
                for (column, role) in table.columns.iter().zip(roles) {
                    role.get_or_insert(if column.is_numeric() { Role::Input } else { Role::Unused });
                }
            },
        };
        Ok(Sheet::new(Table::read(bytes, source, self)?, source, self, guess))
    }
}

/// The units that a profile or a scan can be in.
pub fn length_units() -> impl Iterator<Item = String> {
    let units = Role::X.unit().into_iter().flat_map(Unit::alternatives);
    units.filter(|unit| unit.symbol != "km").map(|unit| unit.symbol.into())
}

/// Asks for the unit of a profile or scan whose size in mm is not plausible.
fn ask_length_unit(doubt: &str) -> crate::Error {
    Question::choice(
        format!("{doubt} Which unit is it in?"),
        length_units().map(|unit| (unit.clone(), Answer::LengthUnit(unit))),
    )
}
