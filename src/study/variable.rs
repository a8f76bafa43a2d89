//! An input or the target of a study.

use crate::Result;
use crate::document::{Notice, significant};
use crate::import::{End, Role, Sheet, Unit, words};
use crate::stats::Span;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variable {
    pub name: String,
    pub role: Role,
    pub unit: String,
    /// Over the rows that the models were fitted to.
    pub range: Span,
    pub median: f64,
}

impl Variable {
    pub fn of_role(role: Role, range: Span, median: f64) -> Self {
        Self { name: role.label().into(), role, unit: role.symbol().into(), range, median }
    }

    /// "UCS (MPa)".
    pub fn label(&self) -> String {
        self.qualified(&self.name)
    }

    /// Some other heading, with this variable's unit.
    pub fn qualified(&self, heading: &str) -> String {
        if self.unit.is_empty() { heading.into() } else { format!("{heading} ({})", self.unit) }
    }

    pub fn goes_by(&self, name: &str) -> bool {
        words(name).concat() == words(&self.name).concat() || Role::recognise(name, &[self.role]).is_some()
    }

    /// The column of another table that gives this variable, or one end of its range.
    pub fn column(&self, sheet: &Sheet, end: Option<End>) -> Option<usize> {
        (0..sheet.roles.len()).find(|&at| {
            let heading = &sheet.table.columns[at].heading;
            let (found_end, name) = End::split(&heading.name);
            let named = |name: &str| sheet.roles[at] != Role::Unused && self.goes_by(name);
            let by_role = sheet.roles[at] == self.role && self.role != Role::Input;
            (end.is_none() && (named(&heading.name) || named(&heading.text)))
                || (found_end == end && (by_role || named(&name)))
        })
    }

    /// That column's values, in this variable's unit.
    pub fn read(&self, sheet: &Sheet, at: usize, notices: &mut Vec<Notice>) -> Result<Vec<f64>> {
        sheet.values_in(at, Unit::parse(&self.unit), notices)
    }

    /// "UCS 250 is outside 118.3 to 199.7", for a value outside the range.
    pub fn outside(&self, value: f64) -> Option<String> {
        let [value_text, low, high] = [value, self.range.low, self.range.high].map(|v| significant(v, 6));
        (!self.range.contains(value)).then(|| format!("{} {value_text} is outside {low} to {high}", self.name))
    }
}
