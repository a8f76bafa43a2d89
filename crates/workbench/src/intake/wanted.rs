//! The unit that a column is wanted in, and the one that it is read in.

use super::names::Evidence;
use super::role::Role;
use super::variable::Variable;
use base::stats::Span;
use base::text::fold;
use base::units::Unit;

/// What a column's values are wanted as.
pub struct Wanted<'a> {
    pub(super) role: Role,
    pub(super) name: &'a str,
    /// The unit, which need not be a known one. Empty for none.
    pub(super) symbol: &'a str,
    /// Where the column's middle value must lie to be taken without a question.
    pub(super) plausible: Option<Span>,
    /// The input of a study that it is to give.
    pub(super) variable: Option<&'a Variable>,
}

/// The unit that a column is read in.
pub struct ColumnUnit {
    /// Empty for none.
    pub symbol: String,
    /// What turns its values into the unit that is wanted.
    pub factor: f64,
    /// Where the unit comes from: the user, the heading, another place that states it, or the default.
    pub evidence: Evidence,
    /// Why the values cannot be used as they are.
    pub doubt: Option<String>,
}

impl<'a> Wanted<'a> {
    /// In a role's own unit.
    pub fn of_role(role: Role) -> Self {
        Self { role, name: role.label(), symbol: role.symbol(), plausible: role.plausible(), variable: None }
    }

    /// In the unit that a model was fitted in.
    pub fn of_variable(variable: &'a Variable) -> Self {
        let Variable { role, name, unit, .. } = variable;
        Self { role: *role, name, symbol: unit, plausible: role.plausible(), variable: Some(variable) }
    }

    /// The factor from a unit to this one, if they measure the same thing.
    pub(super) fn factor_from(&self, symbol: &str) -> Option<f64> {
        let is_same = fold(symbol).split_whitespace().eq(fold(self.symbol).split_whitespace());
        let Some((unit, wanted)) = Unit::parse(symbol).zip(Unit::parse(self.symbol)) else {
            return is_same.then_some(1.0);
        };
        (unit.dimension == wanted.dimension).then(|| unit.size / wanted.size)
    }

    /// Whether any unit will do, as for an input that a study is yet to learn from.
    pub(super) fn takes_any_unit(&self) -> bool {
        self.variable.is_none() && matches!(self.role, Role::Input | Role::Target | Role::Unused)
    }

    /// The symbols of the units that it can be converted from.
    pub(super) fn alternatives(&self) -> Vec<String> {
        match Unit::parse(self.symbol) {
            Some(unit) => unit.alternatives().map(|unit| unit.symbol.into()).collect(),
            None => vec![self.symbol.into()],
        }
    }
}
