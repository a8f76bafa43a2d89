//! What the user can say about how to read a file.

use super::role::Role;
use super::schema::Schema;
use base::{Choice, DecimalMark};
use formats::Said;
use serde::{Deserialize, Serialize};
use std::mem::discriminant;

/// One part of the plan, as the user has set it. Columns are counted by their place in the file, from 0, and rows go
/// by their numbers there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// The name of the workbook's sheet to read.
    Sheet(String),
    /// Whether a point or a comma comes before the decimals.
    Decimal(DecimalMark),
    /// The row that names the columns, or 0 for none.
    HeaderRow(usize),
    /// The first row of data.
    FirstRow(usize),
    /// Whether each row of the file is read as a column.
    Turned(bool),
    /// A row, and whether it is data.
    IsData(usize, bool),
    /// A column, and what it stands for.
    Role(usize, Role),
    /// A column, and the name of the model's input that it gives.
    Gives(usize, String),
    /// A column, and the symbol of the unit that it is in.
    Unit(usize, String),
    /// A column, and what its values are multiplied by to be in the unit that is wanted.
    Factor(usize, f64),
    /// The unit of every length in a profile or scan that does not state its own.
    LengthUnit(String),
    /// The distance between heights that come without positions.
    SpacingMm(f64),
    /// The cells were typed on the page.
    Typed,
    /// What these words identify is meant as it is: one gap in a drive, for instance.
    Confirmed(String),
    /// The same for all that this very file raises. Format 1 did not record what was confirmed.
    Proceed,
}

impl Answer {
    /// The answer that a column stands for the role with this label, or else gives the input with this name.
    pub fn of_role(column: usize, name: &str, schema: &Schema) -> Self {
        let role = schema.roles.iter().find(|role| role.label() == name);
        role.map_or_else(|| Self::Gives(column, name.into()), |&role| Self::Role(column, role))
    }

    /// The answers that a choice amounts to. `typed` is the number that a spacing or a factor needs.
    pub fn of_choice(choice: &Choice, typed: Option<f64>, schema: &Schema) -> Vec<Self> {
        match choice {
            Choice::Sheet(name) => vec![Self::Sheet(name.clone())],
            Choice::Decimal(mark) => vec![Self::Decimal(*mark)],
            Choice::IsData(row, is_data) => vec![Self::IsData(*row, *is_data)],
            Choice::Role(columns, name) => columns.iter().map(|&column| Self::of_role(column, name, schema)).collect(),
            Choice::Unit(columns, symbol) => columns.iter().map(|&column| Self::Unit(column, symbol.clone())).collect(),
            Choice::Factor(columns) => {
                columns.iter().filter_map(|&column| Some(Self::Factor(column, typed?))).collect()
            }
            Choice::LengthUnit(symbol) => vec![Self::LengthUnit(symbol.clone())],
            Choice::Spacing => typed.map(Self::SpacingMm).into_iter().collect(),
            Choice::Confirm(subjects) => subjects.iter().cloned().map(Self::Confirmed).collect(),
            Choice::Elsewhere(_) => Vec::new(),
        }
    }

    /// The column that it is about, if it is about one.
    pub fn column(&self) -> Option<usize> {
        match *self {
            Self::Role(column, _) | Self::Gives(column, _) | Self::Unit(column, _) | Self::Factor(column, _) => {
                Some(column)
            }
            _ => None,
        }
    }

    /// The same answer about the column at another place.
    pub fn moved_to(mut self, place: usize) -> Self {
        if let Self::Role(column, _) | Self::Gives(column, _) | Self::Unit(column, _) | Self::Factor(column, _) =
            &mut self
        {
            *column = place;
        }
        self
    }

    /// Whether it is about the same thing as an earlier answer, which then no longer counts.
    pub fn overrides(&self, earlier: &Self) -> bool {
        match (self, earlier) {
            (Self::Role(..) | Self::Gives(..), Self::Role(..) | Self::Gives(..))
            | (Self::Unit(..) | Self::Factor(..), Self::Unit(..) | Self::Factor(..)) => {
                self.column() == earlier.column()
            }
            (Self::IsData(row, _), Self::IsData(other, _)) => row == other,
            (Self::Confirmed(_), _) => self == earlier,
            _ => discriminant(self) == discriminant(earlier),
        }
    }

    /// Whether it still holds once the file's cells have been written out again, with the same columns.
    pub fn outlasts_editing(&self) -> bool {
        self.column().is_some() || matches!(self, Self::Confirmed(_))
    }
}

/// What the answers say about a table's layout.
pub(super) fn said(answers: &[Answer]) -> Said {
    let mut said = Said::default();
    for answer in answers {
        match *answer {
            Answer::Sheet(ref name) => said.sheet = Some(name.clone()),
            Answer::Decimal(mark) => said.decimal = Some(mark),
            Answer::HeaderRow(row) => said.header_line = Some(row),
            Answer::FirstRow(row) => said.first_line = Some(row),
            Answer::Turned(is_turned) => said.is_turned = Some(is_turned),
            Answer::IsData(row, is_data) => said.is_data.push((row, is_data)),
            Answer::Role(column, role) if role.is_label() => said.names.push(column),
            Answer::Typed => said.is_typed = true,
            _ => {}
        }
    }
    said
}
