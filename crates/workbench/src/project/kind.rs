//! The kinds of file that a project holds.

use crate::features::strength::columns::ShearTests;
use crate::features::{forecast, profiles, strength, study, surfaces};
use crate::intake::{Preview, Schema, Sheet, Source, Variable, distinct_sets};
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

    /// Whether such a file belongs to a joint set.
    pub fn is_of_a_set(self) -> bool {
        self.is_shared() || self == Self::Scan
    }

    /// Whether a joint set can hold several such files, and share one with other sets.
    pub fn is_shared(self) -> bool {
        matches!(self, Self::Profiles | Self::ShearTests)
    }

    /// The joint sets that each of some files names.
    pub fn set_names(self, sources: &[Source], context: &Context) -> Result<Vec<Vec<String>>> {
        let of_tests = |source: &Source| {
            distinct_sets(ShearTests::read(&self.sheet(source, context)?)?.sets.iter().flat_map(Option::as_deref))
        };
        match self {
            Self::Profiles => profiles::ProfileSet::set_names(sources, context),
            Self::ShearTests => sources.iter().map(of_tests).collect(),
            _ => Ok(Vec::new()),
        }
    }

    /// How a file is read, if it can be. `inputs` are those of the model that it is for.
    pub fn preview(self, source: &Source, inputs: &[Variable], context: &Context) -> Option<Preview> {
        match self {
            Self::Scan => surfaces::Scan::of(source).preview(context).ok(),
            _ => self.sheet(source, context).ok().map(|sheet| sheet.preview(inputs)),
        }
    }
}
