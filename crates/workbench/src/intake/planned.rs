//! What the plan says of one column.

use super::names::{End, Evidence};
use super::role::Role;

/// The plan for one column.
#[derive(Clone, Debug)]
pub struct Planned {
    /// What it stands for.
    pub role: Role,
    /// The end of a range that it gives, as "UCS min" does.
    pub end: Option<End>,
    /// What the role rests on.
    pub evidence: Evidence,
    /// The role that its heading speaks of, even where another column holds it.
    pub named: Option<Role>,
    /// The input of a model that the user has said that it gives.
    pub gives: Option<String>,
    /// What must be asked before its values are used.
    pub doubt: Option<Doubt>,
}

/// A role that the evidence does not settle.
#[derive(Clone, Debug)]
pub struct Doubt {
    /// The question.
    pub text: String,
    /// The other columns that could as well have the role.
    pub rivals: Vec<usize>,
}

impl Planned {
    pub(super) const FREE: Self =
        Self { role: Role::Unused, end: None, evidence: Evidence::None, named: None, gives: None, doubt: None };

    /// Whether nothing has given it a role yet.
    pub fn is_free(&self) -> bool {
        self.evidence == Evidence::None
    }

    /// Gives it a role for what its values show.
    pub fn guess(&mut self, role: Role) {
        self.settle(role, Evidence::Values);
    }

    /// Gives it a role, in place of any other.
    pub fn settle(&mut self, role: Role, evidence: Evidence) {
        *self = Self { role, evidence, named: self.named, ..Self::FREE };
    }

    /// Takes back what its heading said.
    pub fn free(&mut self) {
        *self = Self::FREE;
    }

    /// Has the user confirm its role before it is used.
    pub fn ask(&mut self, text: String) {
        self.ask_among(text, Vec::new());
    }

    /// Has the user choose between it and other columns for its role.
    pub fn ask_among(&mut self, text: String, rivals: Vec<usize>) {
        self.doubt = Some(Doubt { text, rivals });
    }
}

/// The first column with this role.
pub fn holder(plan: &[Planned], role: Role) -> Option<usize> {
    plan.iter().position(|planned| planned.role == role)
}
