//! An input or the target of a study.

use super::role::{End, Role};
use super::sheet::Sheet;
use base::stats::Span;
use base::text::{significant, words};
use base::units::Unit;
use base::{Notice, Result};
use learn::formula::Named;
use rock::tunnel::{Property, Published};
use serde::{Deserialize, Serialize};

/// What a fitted model keeps of a column, to find it in another table and to warn of values outside its range.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Variable {
    /// Without its unit.
    pub name: String,
    /// [`Role::Input`] or [`Role::Target`] for a quantity that Rockbench does not know.
    pub role: Role,
    /// The symbol of the unit that its values are in, or empty.
    pub unit: String,
    /// Over the rows that the models were fitted to.
    pub range: Span,
    /// Over the same rows. For the inputs of M1 to M6 it is the paper's mean.
    pub median: f64,
}

impl Variable {
    /// With the role's own label and unit.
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

    /// The column of another table that gives this variable, or one end of its range.
    pub fn column(&self, sheet: &Sheet, end: Option<End>) -> Option<usize> {
        let candidates = || (0..sheet.roles.len()).filter(|&at| sheet.roles[at] != Role::Unused);
        let has_end = |&at: &usize| {
            let (own_end, _) = End::split(sheet.name(at));
            own_end == end
        };
        let is_named = |&at: &usize| {
            let names = [sheet.name(at), &sheet.table.columns[at].heading.text];
            end.is_none() && names.contains(&self.name.as_str())
        };
        let by_role = candidates().filter(has_end).find(|&at| sheet.roles[at] == self.role && self.role != Role::Input);
        let loosely = |&at: &usize| {
            let (own_end, bare_name) = End::split(sheet.name(at));
            (own_end == end && self.goes_by(&bare_name)) || (end.is_none() && self.goes_by(sheet.name(at)))
        };
        by_role.or_else(|| candidates().find(is_named)).or_else(|| candidates().find(loosely))
    }

    /// The values of each variable in another table.
    pub fn read_all(variables: &[Self], sheet: &Sheet, notices: &mut Vec<Notice>) -> Result<Vec<Vec<f64>>> {
        let read = |variable: &Self| {
            let at = variable.column(sheet, None).ok_or_else(|| sheet.missing(&variable.name))?;
            variable.read(sheet, at, notices)
        };
        variables.iter().map(read).collect()
    }

    /// That column's values, in this variable's unit.
    pub fn read(&self, sheet: &Sheet, at: usize, notices: &mut Vec<Notice>) -> Result<Vec<f64>> {
        sheet.values_in(at, Unit::parse(&self.unit), notices)
    }

    /// "UCS 250 is outside 118.3 to 199.7", for a value outside the range.
    pub fn outside(&self, value: f64) -> String {
        let [value_text, low, high] = [value, self.range.low, self.range.high].map(|v| significant(v, 6));
        format!("{} {value_text} is outside {low} to {high}", self.name)
    }
}

impl Named for Variable {
    fn name(&self) -> &str {
        &self.name
    }

    fn goes_by(&self, name: &str) -> bool {
        words(name).concat() == words(&self.name).concat() || Role::recognise(name, &[self.role]).is_some()
    }
}

/// The inputs of M1 to M6, with the ranges that the paper calibrated them on.
pub fn published_inputs() -> Vec<Variable> {
    let variable = |&property: &Property| {
        let queens = property.at_queens();
        Variable::of_role(property.into(), queens.range, queens.mean)
    };
    Published::INPUTS.iter().map(variable).collect()
}
