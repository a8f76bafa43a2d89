//! A table's columns as they are read, for the user to see and change.

use super::role::Role;
use base::text::list;
use serde::{Deserialize, Serialize};

/// How a file was read, without its data.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    /// How many rows of data it has, headings aside.
    pub rows: usize,
    /// The names of a workbook's sheets.
    pub sheets: Vec<String>,
    /// In the order of the file.
    pub columns: Vec<PreviewColumn>,
    /// The unit that the lengths are read in, for profiles or a scan that state none.
    pub length_unit: Option<String>,
}

/// One column, with the role and the unit that the user can change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PreviewColumn {
    /// Its place in the file, from 0, by which an answer refers to it.
    pub position: usize,
    /// As the file has it, or the name that a column without one is given.
    pub heading: String,
    /// What it is taken to stand for.
    pub role: Role,
    /// The unit that the values are read in.
    pub unit: String,
    /// The units that could take its place. Empty if the role has no unit.
    pub units: Vec<String>,
    /// The start of its first four cells, with semicolons between them.
    pub first_cells: String,
}

impl Preview {
    /// "UCS in MPa, DPW in m": the units that the columns are read in.
    pub fn units(&self) -> String {
        let mut stated: Vec<String> = Vec::new();
        for column in self.columns.iter().filter(|column| !column.units.is_empty()) {
            let text = format!("{} in {}", column.role.label(), column.unit);
            if !stated.contains(&text) {
                stated.push(text);
            }
        }
        if let Some(unit) = &self.length_unit
            && self.columns.is_empty()
        {
            stated.push(format!("lengths in {unit}"));
        }
        list(&stated, 12)
    }
}
