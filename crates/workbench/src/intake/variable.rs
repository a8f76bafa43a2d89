//! An input or the target of a study.

use super::role::Role;
use base::stats::Span;
use base::text::{significant, words};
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
    /// The column that it was read from, if that is known.
    pub origin: Option<ReadFrom>,
}

/// How a study's column was read, so that the same column of another table is read alike.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReadFrom {
    /// As the file had it.
    pub heading: String,
    /// The unit that the file's values were in.
    pub unit: String,
    /// What they were multiplied by.
    pub factor: f64,
}

impl Variable {
    /// With the role's own label and unit.
    pub fn of_role(role: Role, range: Span, median: f64) -> Self {
        Self { name: role.label().into(), role, unit: role.symbol().into(), range, median, origin: None }
    }

    /// "UCS (MPa)".
    pub fn label(&self) -> String {
        self.qualified(&self.name)
    }

    /// Some other heading, with this variable's unit.
    pub fn qualified(&self, heading: &str) -> String {
        if self.unit.is_empty() { heading.into() } else { format!("{heading} ({})", self.unit) }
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
