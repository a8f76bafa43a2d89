//! A table whose columns have roles and units, and the preview in which the user changes them.

use super::Kind;
use super::role::{End, Role};
use super::source::{Answer, Question, Source};
use super::table::{Column, Table};
use super::units::{Dimension, Unit};
use crate::document::{Notice, count, list, significant};
use crate::{Result, error};
use serde::{Deserialize, Serialize};

pub struct Sheet {
    pub table: Table,
    pub roles: Vec<Role>,
    pub source: Source,
    kind: Kind,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preview {
    pub rows: usize,
    pub sheets: Vec<String>,
    pub columns: Vec<PreviewColumn>,
    /// The unit that the lengths are read in, for profiles or a scan that state none.
    pub length_unit: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PreviewColumn {
    pub position: usize,
    pub heading: String,
    pub role: Role,
    /// The unit that the values are read in, and those that could take its place.
    pub unit: String,
    pub units: Vec<String>,
    pub first_cells: String,
}

impl Preview {
    /// "UCS in MPa, DPW in m": the units that the columns are read in.
    pub fn units(&self) -> String {
        let mut stated: Vec<String> = Vec::new();
        for column in self.columns.iter().filter(|column| !column.units.is_empty()) {
            stated.extend(
                Some(format!("{} in {}", column.role.label(), column.unit)).filter(|text| !stated.contains(text)),
            );
        }
        stated.extend(
            self.length_unit.iter().filter(|_| self.columns.is_empty()).map(|unit| format!("lengths in {unit}")),
        );
        list(&stated, 12)
    }
}

impl Sheet {
    /// Gives each column the role that the user chose, or else the one that `guess` gives it.
    pub fn new(table: Table, source: &Source, kind: Kind, guess: fn(&Table, &mut [Option<Role>])) -> Self {
        let mut roles: Vec<Option<Role>> = vec![None; table.columns.len()];
        for answer in &source.answers {
            let Answer::Role(position, role) = *answer else { continue };
            let Some(at) = table.columns.iter().position(|column| column.position == position) else { continue };
            if kind.is_single(role) {
                roles.iter_mut().filter(|held| **held == Some(role)).for_each(|held| *held = None);
            }
            roles[at] = Some(role);
        }
        for (at, column) in table.columns.iter().enumerate() {
            let (end, bare) = End::split(&column.heading.name);
            let is_range = kind == Kind::Drive && end.is_some();
            // Only a model's inputs have ranges, so "Dip min" is not the dip.
            let (name, known) =
                if is_range { (&bare, &crate::tunnel::INPUTS[..]) } else { (&column.heading.name, kind.roles()) };
            // Fractions under "Label" or "Index" are measurements, though under "Test no" they are names.
            let is_vague = ["label", "index"].iter().any(|vague| name.eq_ignore_ascii_case(vague));
            let is_measured =
                || is_vague && kind == Kind::Study && column.values.iter().any(|value| value.fract().abs() > 0.0);
            let free = |role: &Role| {
                !(kind.is_single(*role) && roles.contains(&Some(*role)) || *role == Role::Name && is_measured())
            };
            // In "Peak slope index (PSI)" the brackets hold the name, and in "UCS (psi)" the unit.
            let role = Role::recognise(name, known).or_else(|| {
                Role::recognise(&column.heading.unit, known).filter(|_| column.heading.known_unit().is_none())
            });
            roles[at] = roles[at].or(role.filter(free));
        }
        guess(&table, &mut roles);
        Self {
            table,
            roles: roles.into_iter().map(|role| role.unwrap_or(Role::Unused)).collect(),
            source: source.clone(),
            kind,
        }
    }

    pub fn rows(&self) -> usize {
        self.table.lines.len()
    }

    pub fn find(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|held| *held == role)
    }

    pub fn require(&self, role: Role) -> Result<usize> {
        self.find(role).ok_or_else(|| self.missing(role.label()))
    }

    pub fn missing(&self, name: &str) -> crate::Error {
        let headings: Vec<&str> = self.table.columns.iter().map(|column| column.heading.name.as_str()).collect();
        error!(
            "No column gives {name}. The columns are: {}. Add it, or give a column that role under Columns.",
            list(&headings, 12)
        )
    }

    pub fn name(&self, at: usize) -> &str {
        &self.table.columns[at].heading.name
    }

    /// "Row 14, column UCS".
    pub fn place(&self, row: usize, at: usize) -> String {
        format!("Row {}, column {}", self.table.lines[row], self.name(at))
    }

    /// Each row's name from the column with this role, or `fallback` where there is none.
    pub fn labels(&self, role: Role, fallback: impl Fn(usize) -> String) -> Vec<String> {
        let column = self.find(role).map(|at| &self.table.columns[at]);
        (0..self.rows())
            .map(|row| column.map(|c| c.label(row)).filter(|label| !label.is_empty()).unwrap_or_else(|| fallback(row)))
            .collect()
    }

    /// The first unit that the heading of a coordinate gives.
    fn headed_length_unit(&self) -> Option<&'static Unit> {
        let lengths = self
            .table
            .columns
            .iter()
            .zip(&self.roles)
            .filter(|(_, role)| matches!(role, Role::X | Role::Y | Role::Height));
        lengths.filter_map(|(column, _)| column.heading.known_unit()).next()
    }

    /// The unit that the user or the file gives a column, if it suits `wanted`.
    pub fn stated_unit(&self, at: usize, wanted: &Unit) -> Option<&'static Unit> {
        let column = &self.table.columns[at];
        let suits = |unit: &&Unit| unit.dimension == wanted.dimension;
        let chosen = self.source.answer(|answer| match answer {
            Answer::Unit(position, symbol) if *position == column.position => Unit::parse(symbol),
            _ => None,
        });
        let shared = || self.headed_length_unit().or(self.source.length_unit());
        let is_geometry = matches!(self.kind, Kind::Profiles | Kind::Scan) && wanted.dimension == Dimension::Length;
        chosen
            .filter(suits)
            .or_else(|| column.heading.known_unit().filter(suits))
            .or_else(|| is_geometry.then(shared).flatten().filter(suits))
    }

    /// A column's numbers in its role's unit, with NaN for gaps. Conversions are added to `notices`.
    pub fn values(&self, at: usize, notices: &mut Vec<Notice>) -> Result<Vec<f64>> {
        self.values_in(at, self.roles[at].unit(), notices)
    }

    /// The values of the column with this role, if there is one.
    pub fn optional(&self, role: Role, notices: &mut Vec<Notice>) -> Result<Option<Vec<f64>>> {
        self.find(role).map(|at| self.values(at, notices)).transpose()
    }

    pub fn values_in(&self, at: usize, wanted: Option<&'static Unit>, notices: &mut Vec<Notice>) -> Result<Vec<f64>> {
        let column = &self.table.columns[at];
        if let Some((row, text)) = column.texts.first() {
            let text: String = text.chars().take(40).collect();
            if let Ok(value) = text.replace(',', ".").parse::<f64>()
                && text.contains(',')
            {
                let place = self.place(*row, at);
                return Err(error!("{place}: '{text}' can be read in two ways. Type {value} or {:.0}.", value * 1e3));
            }
            let is_range = self.kind == Kind::Drive && text.trim_start_matches('-').contains(['-', '–']);
            let remedy = if is_range {
                format!("Give a range as two columns, “{0} min” and “{0} max”", self.name(at))
            } else {
                "Correct the cell or leave it empty".into()
            };
            return Err(error!("{}: '{text}' is not a number. {remedy}.", self.place(*row, at)));
        }
        if let Some(row) = column.values.iter().position(|value| value.abs() > 1e15) {
            return Err(error!(
                "{}: {:e} is too large to be a measurement. Correct the cell or leave it empty.",
                self.place(row, at),
                column.values[row]
            ));
        }
        let Some(wanted) = wanted else { return Ok(column.values.clone()) };
        let unit = match self.stated_unit(at, wanted) {
            Some(unit) => unit,
            None => self.default_unit(at, wanted)?,
        };
        if unit != wanted {
            let name = if matches!(self.kind, Kind::Profiles | Kind::Scan) {
                "Lengths were"
            } else {
                &format!("{} was", self.name(at))
            };
            let notice = Notice::Note(format!("{name} converted from {} to {}.", unit.symbol, wanted.symbol));
            if !notices.contains(&notice) {
                notices.push(notice);
            }
        }
        let (role, middle) = (self.roles[at], || column.middle() * unit.size / wanted.size);
        if role
            .plausible()
            .is_some_and(|span| role.unit() == Some(wanted) && middle().is_finite() && !span.contains(middle()))
        {
            let [name, label, middle] = [self.name(at), role.label(), &significant(middle(), 4)];
            notices.push(Notice::Warning(format!(
                "Column {name} is about {middle} {}, which is not a likely {label}. Check that it is in {}.",
                wanted.symbol, unit.symbol
            )));
        }
        Ok(column.values.iter().map(|value| value * (unit.size / wanted.size)).collect())
    }

    /// Refuses the first of a column's values that no rock or tunnel can have in this role.
    pub fn check_possible(&self, at: usize, role: Role, values: &[f64]) -> Result<()> {
        match values.iter().enumerate().find_map(|(row, &value)| Some((row, value, role.impossible(value)?))) {
            Some((row, value, rule)) => {
                Err(error!("{}: {} is {}, and {rule}.", self.place(row, at), role.label(), significant(value, 6)))
            }
            None => Ok(()),
        }
    }

    /// The role's own unit, unless the heading or the values speak against it.
    fn default_unit(&self, at: usize, wanted: &'static Unit) -> Result<&'static Unit> {
        let (column @ Column { heading, position, .. }, role) = (&self.table.columns[at], self.roles[at]);
        let middle = || column.middle();
        // Brackets may also hold another name for the column, as in "P1 (upper wall)" or "Peak slope (BI)".
        let is_remark = role == Role::Height
            || matches!(heading.unit.as_str(), "" | "-")
            || Role::recognise(&heading.unit, &[role]).is_some();
        let is_foreign = heading.known_unit().is_some() || !is_remark;
        let text = match role.plausible() {
            _ if is_foreign => format!(
                "Column {}: {} is not a known unit of {}. Which unit is it in?",
                heading.name,
                heading.unit,
                role.label()
            ),
            Some(span) if middle().is_finite() && !span.contains(middle()) => {
                format!(
                    "Column {} has no unit, and {} {} is not a likely {}. Which unit is it in?",
                    heading.name,
                    significant(middle(), 4),
                    wanted.symbol,
                    role.label()
                )
            }
            _ => return Ok(wanted),
        };
        Err(Question::choice(
            text,
            wanted.alternatives().map(|unit| (unit.symbol.into(), Answer::Unit(*position, unit.symbol.into()))),
        ))
    }

    /// The rows that have a value in all of `columns`. The others are listed in a notice.
    pub fn complete_rows(&self, columns: &[(usize, &[f64])], notices: &mut Vec<Notice>) -> Vec<usize> {
        let (mut kept, mut left_out) = (Vec::new(), Vec::new());
        for row in 0..self.rows() {
            match columns.iter().find(|column| column.1[row].is_nan()) {
                Some(column) => left_out.push(format!("row {} ({})", self.table.lines[row], self.name(column.0))),
                None => kept.push(row),
            }
        }
        if !left_out.is_empty() {
            notices.push(Notice::Warning(format!(
                "{} left out for a missing value: {}.",
                count(left_out.len(), "row"),
                list(&left_out, 200)
            )));
        }
        kept
    }

    pub fn preview(&self) -> Preview {
        let column = |(at, (column, &role)): (usize, (&Column, &Role))| {
            let first: Vec<String> =
                (0..self.rows().min(4)).map(|row| column.label(row).chars().take(24).collect()).collect();
            let unit = role.unit().map(|wanted| self.stated_unit(at, wanted).unwrap_or(wanted));
            PreviewColumn {
                position: column.position,
                heading: if column.heading.text.is_empty() {
                    self.name(at).into()
                } else {
                    column.heading.text.clone()
                },
                role,
                unit: unit.map_or(column.heading.unit.clone(), |unit| unit.symbol.into()),
                units: unit.iter().flat_map(|unit| unit.alternatives()).map(|unit| unit.symbol.into()).collect(),
                first_cells: first.join("; "),
            }
        };
        let columns =
            self.table.columns.iter().zip(&self.roles).enumerate().take(super::limits::COLUMNS).map(column).collect();
        let is_bare = matches!(self.kind, Kind::Profiles | Kind::Scan) && self.headed_length_unit().is_none();
        let length_unit = is_bare.then(|| self.source.length_unit().map_or("mm", |unit| unit.symbol).into());
        Preview { rows: self.rows(), sheets: self.table.sheets.clone(), columns, length_unit }
    }
}
