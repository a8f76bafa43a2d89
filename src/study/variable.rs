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
        let candidates = || (0..sheet.roles.len()).filter(|&at| sheet.roles[at] != Role::Unused);
        let has_end = |at: &usize| End::split(sheet.name(*at)).0 == end;
        let is_named = |at: &usize| {
            end.is_none() && [sheet.name(*at), &sheet.table.columns[*at].heading.text].contains(&self.name.as_str())
        };
        let by_role = candidates().filter(has_end).find(|&at| sheet.roles[at] == self.role && self.role != Role::Input);
        let loosely = |at: &usize| {
            (has_end(at) && self.goes_by(&End::split(sheet.name(*at)).1))
                || (end.is_none() && self.goes_by(sheet.name(*at)))
        };
        by_role.or_else(|| candidates().find(is_named)).or_else(|| candidates().find(loosely))
    }

    /// The values of each variable in another table.
    pub fn read_all(variables: &[Self], sheet: &Sheet, notices: &mut Vec<Notice>) -> Result<Vec<Vec<f64>>> {
        variables
            .iter()
            .map(|variable| {
                variable.read(
                    sheet,
                    variable.column(sheet, None).ok_or_else(|| sheet.missing(&variable.name))?,
                    notices,
                )
            })
            .collect()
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
