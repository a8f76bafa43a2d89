//! The plan by which a file is read, as the user sees it and changes it.

use super::binding::Binding;
use super::limits;
use super::names::{End, Evidence};
use super::role::Role;
use super::sheet::Sheet;
use super::variable::Variable;
use super::wanted::Wanted;
use base::DecimalMark;
use base::text::list;
use base::units::UNITS;
use serde::{Deserialize, Serialize};

/// How many rows of data stand under the plan.
const FIRST_ROWS: usize = 5;

/// How a file is read, with the start of its data.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    /// How many rows of data it has, headings aside.
    pub rows: usize,
    /// Where its table lies. `None` for a mesh.
    pub layout: Option<PreviewLayout>,
    /// In the order of the file. Empty for a mesh or a matrix of heights.
    pub columns: Vec<PreviewColumn>,
    /// The names of the roles and inputs that a column can be given.
    pub roles: Vec<String>,
    /// The unit that the lengths are read in, for profiles or a scan that state none.
    pub length_unit: Option<String>,
    /// The distance between heights that come without positions, once the user has given it.
    pub spacing_mm: Option<f64>,
}

/// Where a table lies in its file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PreviewLayout {
    /// The sheet that is read.
    pub sheet: Option<String>,
    /// The names of a workbook's sheets that hold data.
    pub sheets: Vec<String>,
    /// The numbers and the text of the first rows, among which the header and the start of the data are chosen.
    pub top: Vec<(usize, String)>,
    /// The row that names the columns.
    pub header_line: Option<usize>,
    /// The numbers of the first rows of data.
    pub lines: Vec<usize>,
    /// The decimal mark, where the cells leave it open.
    pub decimal: Option<DecimalMark>,
    /// Whether rows are read as columns, for a kind of file in which they can be.
    pub is_turned: Option<bool>,
}

/// One column, with the role and the unit that the user can change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PreviewColumn {
    /// Its place in the file, from 0, by which an answer refers to it.
    pub position: usize,
    /// As the file has it, or the name that a column without one is given.
    pub heading: String,
    /// The same without its unit.
    pub name: String,
    /// The name of the role or the input that it is taken for.
    pub role: String,
    /// The unit that the values are read in. Empty for none.
    pub unit: String,
    /// The units that could take its place. Empty if the role has no unit.
    pub units: Vec<String>,
    /// What the role and the unit rest on, in words.
    pub basis: String,
    /// Whether the user must confirm the role or the unit.
    pub is_in_doubt: bool,
    /// The start of its first cells.
    pub cells: Vec<String>,
}

impl Preview {
    /// "x in mm; A, B as Height in mm": every column that is used, with its role and unit.
    pub fn summary(&self) -> String {
        let used: Vec<&PreviewColumn> =
            self.columns.iter().filter(|column| column.role != Role::Unused.label()).collect();
        let describe = |alike: &[&PreviewColumn]| {
            let PreviewColumn { name, role, unit, .. } = alike[0];
            let names: Vec<&String> = alike.iter().map(|column| &column.name).collect();
            let is_plain = alike.len() == 1 && role.to_lowercase().starts_with(&name.to_lowercase());
            let what = if is_plain { role.clone() } else { format!("{} as {role}", list(&names, 3)) };
            if unit.is_empty() || role == Role::Input.label() { what } else { format!("{what} in {unit}") }
        };
        let are_alike = |a: &&PreviewColumn, b: &&PreviewColumn| {
            a.role == b.role && (a.unit == b.unit || a.role == Role::Input.label())
        };
        let mut phrases: Vec<String> = used.chunk_by(are_alike).map(describe).collect();
        if phrases.len() > 12 {
            phrases.splice(11.., ["and more".into()]);
        }
        phrases.extend(self.length_unit.iter().filter(|_| used.is_empty()).map(|unit| format!("lengths in {unit}")));
        phrases.join("; ")
    }
}

/// The start of a long cell.
fn shortened(text: String) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

fn role_basis(evidence: Evidence) -> &'static str {
    match evidence {
        Evidence::None => "No role found",
        Evidence::Values => "Guessed from its values",
        Evidence::DoubtfulName => "Likely, by its name and values",
        Evidence::Alias => "Sure, by a known name",
        Evidence::ExactName => "Sure, by its name",
        Evidence::Choice => "Your choice",
    }
}

fn unit_basis(evidence: Evidence) -> &'static str {
    match evidence {
        Evidence::Choice => "unit chosen",
        Evidence::ExactName => "unit stated",
        Evidence::None => "unit assumed",
        _ => "unit given elsewhere",
    }
}

impl Sheet {
    /// The plan without its columns, as it is for a matrix of heights.
    pub fn preview_of_layout(&self) -> Preview {
        let table = &self.table;
        let layout = PreviewLayout {
            sheet: table.sheet.clone(),
            sheets: table.sheets.clone(),
            top: table.top.clone(),
            header_line: table.header_line,
            lines: table.lines.iter().copied().take(FIRST_ROWS).collect(),
            decimal: table.decimal,
            is_turned: self.schema.may_be_turned.then_some(table.is_turned),
        };
        Preview { rows: self.rows(), layout: Some(layout), ..Preview::default() }
    }

    /// The whole plan. `inputs` are those of the model that the table is for, if it is for one.
    pub fn preview(&self, inputs: &[Variable]) -> Preview {
        let binding = Binding::new(inputs, self);
        let shown = self.plan.len().min(limits::COLUMNS);
        let is_bare = |&at: &usize| {
            let is_length = matches!(self.role(at), Role::X | Role::Y | Role::Height);
            is_length && self.table.columns[at].heading.unit.is_empty() && self.shared_unit(self.role(at)).is_none()
        };
        let has_bare_lengths = self.schema.is_geometry && (0..shown).any(|at| is_bare(&at));
        Preview {
            columns: (0..shown).map(|at| self.preview_column(at, &binding, !inputs.is_empty())).collect(),
            roles: self.role_names(inputs),
            length_unit: has_bare_lengths.then(|| self.source.length_unit().map_or("mm", |unit| unit.symbol).into()),
            spacing_mm: self.source.given_spacing_mm().filter(|_| self.find(Role::X).is_none()),
            ..self.preview_of_layout()
        }
    }

    /// The schema's roles, and in place of "Input" the inputs of the model that the table is for.
    fn role_names(&self, inputs: &[Variable]) -> Vec<String> {
        let roles = self.schema.roles.iter().filter(|&&role| role != Role::Input || inputs.is_empty());
        let mut names: Vec<String> = roles.map(|role| role.label().into()).collect();
        let ends: &[Option<End>] =
            if self.schema.has_ranges { &[None, Some(End::Low), Some(End::High)] } else { &[None] };
        for name in inputs.iter().flat_map(|input| ends.iter().map(|&end| End::name(end, &input.name))) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// One column of the plan.
    fn preview_column(&self, at: usize, binding: &Binding, is_for_model: bool) -> PreviewColumn {
        let column = &self.table.columns[at];
        let planned = &self.plan[at];
        let mut evidence = planned.evidence;
        let (role, wanted) = match binding.given_by(at) {
            Some((input, end)) => {
                if evidence <= Evidence::Values {
                    evidence = Evidence::ExactName;
                }
                (End::name(end, &input.name), Wanted::of_variable(input))
            }
            None if is_for_model && (planned.role == Role::Input || planned.end.is_some()) => {
                (Role::Unused.label().into(), Wanted::of_role(Role::Unused))
            }
            None => (planned.role.label().into(), Wanted::of_role(planned.role)),
        };
        let unit = self.unit(at, &wanted);
        let is_used = role != Role::Unused.label();
        let mut units: Vec<String> = match wanted.symbol {
            "" if is_used && !is_for_model && matches!(planned.role, Role::Input | Role::Target) => {
                [""].into_iter().chain(UNITS.iter().map(|unit| unit.symbol)).map(String::from).collect()
            }
            "" => Vec::new(),
            _ => wanted.alternatives(),
        };
        if !units.is_empty() && !units.contains(&unit.symbol) {
            units.insert(0, unit.symbol.clone());
        }
        let is_in_doubt = is_used && (planned.doubt.is_some() || unit.doubt.is_some());
        let basis = match planned.named {
            _ if is_in_doubt => "To be confirmed".into(),
            Some(named) if planned.is_free() && !is_used => format!("Another column is {}", named.label()),
            _ if is_used && !unit.symbol.is_empty() => {
                format!("{}; {}", role_basis(evidence), unit_basis(unit.evidence))
            }
            _ => role_basis(evidence).into(),
        };
        PreviewColumn {
            position: column.position,
            heading: self.heading(at),
            name: column.heading.name.clone(),
            role,
            unit: unit.symbol,
            units,
            basis,
            is_in_doubt,
            cells: (0..self.rows().min(FIRST_ROWS)).map(|row| shortened(column.label(row))).collect(),
        }
    }
}
