//! A table whose columns have roles and units.

use super::limits;
use super::preview::{Preview, PreviewColumn};
use super::role::{End, Role};
use super::schema::Schema;
use super::source::{Answer, Source};
use crate::job::Context;
use base::text::{count, list, significant};
use base::units::{Dimension, Unit};
use base::{Choice, Error, Notice, NoticeKind, Result, error};
use formats::{Column, Reading, Table};
use std::rc::Rc;

/// A table read by a schema. Its methods take a column as `at`, an index into the table's columns.
pub struct Sheet {
    /// The cells, in the file's own units.
    pub table: Table,
    /// One for each column.
    pub roles: Vec<Role>,
    /// The file, and the answers that it was read with.
    pub source: Source,
    schema: &'static Schema,
}

/// A file's cells, read as the user has said and within a schema's limits.
pub fn read_table(bytes: &[u8], answers: &[Answer], schema: &Schema) -> Result<Table> {
    schema.limits.check_size(bytes.len() as u64)?;
    let latest = || answers.iter().rev();
    let reading = Reading {
        sheet: latest().find_map(|answer| if let Answer::Sheet(name) = answer { Some(name.as_str()) } else { None }),
        decimal: latest().find_map(|answer| if let Answer::Decimal(mark) = answer { Some(*mark) } else { None }),
        is_typed: answers.contains(&Answer::Typed),
        may_be_grid: schema.may_be_grid,
        check_shape: &|rows, columns| schema.limits.check_shape(rows, columns),
        holds_names: |name| Role::recognise(name, &[Role::Name, Role::Specimen]).is_some(),
        holds_positions: |heading| Role::of_heading(heading, &[Role::X]).is_some(),
    };
    Table::read(bytes, reading)
}

/// The role that the user has given each column.
fn chosen_roles(table: &Table, answers: &[Answer], schema: &Schema) -> Vec<Option<Role>> {
    let mut roles = vec![None; table.columns.len()];
    for answer in answers {
        let Answer::Role(position, role) = *answer else { continue };
        let Some(at) = table.columns.iter().position(|column| column.position == position) else { continue };
        if (schema.is_single)(role) {
            roles.iter_mut().filter(|held| **held == Some(role)).for_each(|held| *held = None);
        }
        roles[at] = Some(role);
    }
    roles
}

/// The role that a column's heading speaks of.
fn named_role(column: &Column, schema: &Schema) -> Option<Role> {
    let heading = &column.heading;
    let (name, known) = match End::split(&heading.name) {
        // Only a property of the ground has a range, so "Dip min" is not the dip.
        (Some(_), bare) if schema.has_ranges => (bare, Role::properties().collect()),
        _ => (heading.name.clone(), schema.roles.to_vec()),
    };
    // In "Peak slope index (PSI)" the brackets hold the name, and in "UCS (psi)" the unit.
    let in_brackets = || Role::recognise(&heading.unit, &known).filter(|_| heading.known_unit().is_none());
    let role = Role::recognise(&name, &known).or_else(in_brackets)?;
    // Where any column can be the target, fractions under "Label" or "Index" are measurements.
    let is_vague =
        schema.roles.contains(&Role::Target) && ["label", "index"].iter().any(|vague| name.eq_ignore_ascii_case(vague));
    let is_measured = role == Role::Name && is_vague && column.values.iter().any(|value| value.fract().abs() > 0.0);
    (!is_measured).then_some(role)
}

impl Sheet {
    /// Reads a file, and remembers it for the next job.
    pub fn load(schema: &'static Schema, source: &Source, context: &Context) -> Result<Rc<Self>> {
        context.remember(&(schema.key, source), || Self::read(schema, &context.bytes(&source.file.id)?, source))
    }

    /// Gives each column the role that the user chose, or else the one that its heading or the schema's guess gives it.
    pub fn read(schema: &'static Schema, bytes: &[u8], source: &Source) -> Result<Self> {
        let table = read_table(bytes, &source.answers, schema)?;
        let mut roles = chosen_roles(&table, &source.answers, schema);
        for (at, column) in table.columns.iter().enumerate() {
            let is_free = |role: &Role| !((schema.is_single)(*role) && roles.contains(&Some(*role)));
            roles[at] = roles[at].or(named_role(column, schema).filter(is_free));
        }
        (schema.guess)(&table, &mut roles);
        let roles = roles.into_iter().map(|role| role.unwrap_or(Role::Unused)).collect();
        Ok(Self { table, roles, source: source.clone(), schema })
    }

    /// How many rows of data it has, headings aside.
    pub fn rows(&self) -> usize {
        self.table.lines.len()
    }

    /// The first column with this role.
    pub fn find(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|held| *held == role)
    }

    /// The first column with this role, or an error that lists the columns.
    pub fn require(&self, role: Role) -> Result<usize> {
        self.find(role).ok_or_else(|| self.missing(role.label()))
    }

    /// The error for a quantity that no column gives.
    pub fn missing(&self, name: &str) -> Error {
        let headings: Vec<&str> = self.table.columns.iter().map(|column| column.heading.name.as_str()).collect();
        error!(
            Missing,
            "No column gives {name}. The columns are: {}. Add it, or give a column that role under Columns.",
            list(&headings, 12)
        )
    }

    /// A column's heading without its unit.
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
        let label = |row| {
            let given = column.map(|column| column.label(row)).filter(|label| !label.is_empty());
            given.unwrap_or_else(|| fallback(row))
        };
        (0..self.rows()).map(label).collect()
    }

    /// The first unit that the heading of a coordinate gives.
    fn headed_length_unit(&self) -> Option<&'static Unit> {
        let columns = self.table.columns.iter().zip(&self.roles);
        let mut lengths = columns.filter(|(_, role)| matches!(role, Role::X | Role::Y | Role::Height));
        lengths.find_map(|(column, _)| column.heading.known_unit())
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
        let is_geometry = self.schema.is_geometry && wanted.dimension == Dimension::Length;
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

    /// As [`Self::values`], in the unit `wanted`. With `None` the numbers stay as they are.
    pub fn values_in(&self, at: usize, wanted: Option<&'static Unit>, notices: &mut Vec<Notice>) -> Result<Vec<f64>> {
        self.check_numbers(at)?;
        let column = &self.table.columns[at];
        let Some(wanted) = wanted else { return Ok(column.values.clone()) };
        let unit = match self.stated_unit(at, wanted) {
            Some(unit) => unit,
            None => self.default_unit(at, wanted)?,
        };
        if unit != wanted {
            let notice = self.conversion_note(at, unit, wanted);
            if !notices.contains(&notice) {
                notices.push(notice);
            }
        }
        notices.extend(self.unlikely_size_warning(at, unit, wanted));
        Ok(column.values.iter().map(|value| value * (unit.size / wanted.size)).collect())
    }

    /// Refuses a column that has text in it, or a number too large to be a measurement.
    fn check_numbers(&self, at: usize) -> Result<()> {
        let column = &self.table.columns[at];
        if let Some((row, text)) = column.texts.first() {
            return Err(self.not_a_number(*row, at, text));
        }
        if let Some(row) = column.values.iter().position(|value| value.abs() > 1e15) {
            return Err(error!(
                Invalid,
                "{}: {:e} is too large to be a measurement. Correct the cell or leave it empty.",
                self.place(row, at),
                column.values[row]
            ));
        }
        Ok(())
    }

    /// The error for a cell of text, with the remedy that suits it.
    fn not_a_number(&self, row: usize, at: usize, text: &str) -> Error {
        let text: String = text.chars().take(40).collect();
        let place = self.place(row, at);
        if let Ok(value) = text.replace(',', ".").parse::<f64>()
            && text.contains(',')
        {
            return error!(Invalid, "{place}: '{text}' can be read in two ways. Type {value} or {:.0}.", value * 1e3);
        }
        let is_range = self.schema.has_ranges && text.trim_start_matches('-').contains(['-', '–']);
        let remedy = if is_range {
            format!("Give a range as two columns, “{0} min” and “{0} max”", self.name(at))
        } else {
            "Correct the cell or leave it empty".into()
        };
        error!(Invalid, "{place}: '{text}' is not a number. {remedy}.")
    }

    /// The note that a column was converted. All coordinates give the same one.
    fn conversion_note(&self, at: usize, unit: &Unit, wanted: &Unit) -> Notice {
        let subject = if self.schema.is_geometry { "Lengths were" } else { &format!("{} was", self.name(at)) };
        Notice::note(NoticeKind::Reading, format!("{subject} converted from {} to {}.", unit.symbol, wanted.symbol))
    }

    /// A warning if a column's middle value, read in `unit`, is not plausible for its role.
    fn unlikely_size_warning(&self, at: usize, unit: &Unit, wanted: &Unit) -> Option<Notice> {
        let role = self.roles[at];
        let plausible = role.plausible()?;
        if role.unit() != Some(wanted) {
            return None;
        }
        let middle = self.table.columns[at].middle() * unit.size / wanted.size;
        if !middle.is_finite() || plausible.contains(middle) {
            return None;
        }
        let name = self.name(at);
        let label = role.label();
        let middle = significant(middle, 4);
        let text = format!(
            "Column {name} is about {middle} {}, which is not a likely {label}. Check that it is in {}.",
            wanted.symbol, unit.symbol
        );
        Some(Notice::warning(NoticeKind::OutOfRange, text))
    }

    /// Refuses the first of a column's values that no rock or tunnel can have in this role.
    pub fn check_possible(&self, at: usize, role: Role, values: &[f64]) -> Result<()> {
        for (row, &value) in values.iter().enumerate() {
            if let Some(rule) = role.impossible(value) {
                let place = self.place(row, at);
                return Err(error!(Invalid, "{place}: {} is {}, and {rule}.", role.label(), significant(value, 6)));
            }
        }
        Ok(())
    }

    /// The role's own unit, unless the heading or the values speak against it.
    fn default_unit(&self, at: usize, wanted: &'static Unit) -> Result<&'static Unit> {
        let column = &self.table.columns[at];
        let heading = &column.heading;
        let role = self.roles[at];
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
        let choice = |unit: &Unit| (unit.symbol.into(), Choice::Unit(column.position, unit.symbol.into()));
        Err(Error::question(text, wanted.alternatives().map(choice)))
    }

    /// The rows that have a value in all of `columns`. The others are listed in a notice.
    pub fn complete_rows(&self, columns: &[(usize, &[f64])], notices: &mut Vec<Notice>) -> Vec<usize> {
        let mut kept = Vec::new();
        let mut left_out = Vec::new();
        for row in 0..self.rows() {
            match columns.iter().find(|(_, values)| values[row].is_nan()) {
                Some(&(at, _)) => left_out.push(format!("row {} ({})", self.table.lines[row], self.name(at))),
                None => kept.push(row),
            }
        }
        if !left_out.is_empty() {
            notices.push(Notice::warning(
                NoticeKind::LeftOut,
                format!("{} left out for a missing value: {}.", count(left_out.len(), "row"), list(&left_out, 200)),
            ));
        }
        kept
    }

    /// The columns with their roles, units and first cells, for the user to check.
    pub fn preview(&self) -> Preview {
        let shown = self.table.columns.len().min(limits::COLUMNS);
        let columns = (0..shown).map(|at| self.preview_column(at)).collect();
        let is_bare = self.schema.is_geometry && self.headed_length_unit().is_none();
        let length_unit = is_bare.then(|| self.source.length_unit().map_or("mm", |unit| unit.symbol).into());
        Preview { rows: self.rows(), sheets: self.table.sheets.clone(), columns, length_unit }
    }

    /// One column of the preview.
    fn preview_column(&self, at: usize) -> PreviewColumn {
        let column = &self.table.columns[at];
        let role = self.roles[at];
        let heading = if column.heading.text.is_empty() { self.name(at) } else { &column.heading.text };
        let first: Vec<String> =
            (0..self.rows().min(4)).map(|row| column.label(row).chars().take(24).collect()).collect();
        let unit = role.unit().map(|wanted| self.stated_unit(at, wanted).unwrap_or(wanted));
        PreviewColumn {
            position: column.position,
            heading: heading.into(),
            role,
            unit: unit.map_or(column.heading.unit.clone(), |unit| unit.symbol.into()),
            units: unit.iter().flat_map(|unit| unit.alternatives()).map(|unit| unit.symbol.into()).collect(),
            first_cells: first.join("; "),
        }
    }
}
