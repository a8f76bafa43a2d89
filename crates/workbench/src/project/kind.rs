//! The kinds of file that a project holds.

use crate::features::{forecast, profiles, strength, study, surfaces};
use crate::intake::{Preview, Schema, Sheet, Source, Variable};
use crate::job::Context;
use base::Result;
use serde::{Deserialize, Serialize};

use strum::{EnumIter, EnumMessage, IntoEnumIterator};

/// What a page expects its file to hold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, EnumIter, EnumMessage)]
pub enum Kind {
    /// Traces of a joint.
    #[strum(message = "Profiles")]
    Profiles,
    /// Points or a mesh of a joint.
    #[strum(message = "Scan")]
    Scan,
    /// Normal and shear stresses.
    #[strum(message = "Shear tests")]
    ShearTests,
    /// A table to learn from.
    #[strum(message = "Study table")]
    Study,
    /// New rows for a study's models.
    #[strum(message = "Rows to predict")]
    Rows,
    /// The sections of a tunnel.
    #[strum(message = "Planned drive")]
    Drive,
}

impl Kind {
    /// What its feature expects of the table.
    pub fn schema(self) -> &'static Schema {
        match self {
            Self::Profiles => &profiles::columns::SCHEMA,
            Self::Scan => &surfaces::columns::SCHEMA,
            Self::ShearTests => &strength::columns::SCHEMA,
            Self::Study => &study::columns::SCHEMA,
            Self::Rows => &study::columns::ROWS,
            Self::Drive => &forecast::columns::SCHEMA,
        }
    }

    /// Its name in a link.
    pub fn key(self) -> &'static str {
        self.schema().key
    }

    /// The kind with this name in a link.
    pub fn of_key(key: &str) -> Option<Self> {
        Self::iter().find(|kind| kind.key() == key)
    }

    /// What people call it.
    pub fn name(self) -> &'static str {
        self.get_message().unwrap_or_default()
    }

    /// Reads a table and gives its columns their roles.
    pub fn sheet(self, source: &Source, context: &Context) -> Result<Sheet> {
        Sheet::load(self.schema(), source, context)
    }

    /// How a file is read, if it can be. `inputs` are those of the model that it is for.
    pub fn preview(self, source: &Source, inputs: &[Variable], context: &Context) -> Option<Preview> {
        match self {
            Self::Scan => surfaces::Scan::of(source).preview(context).ok(),
            _ => self.sheet(source, context).ok().map(|sheet| sheet.preview(inputs)),
        }
    }
}
