//! A table whose columns have roles and units.

use super::answer::{Answer, said};

use super::names::Evidence;
use super::plan::plan;
use super::planned::{Planned, holder};
use super::role::Role;
use super::schema::Schema;
use super::source::Source;
use super::wanted::{ColumnUnit, Wanted};
use crate::job::Context;
use base::text::{count, fold, list, significant};
use base::{Choice, Error, Notice, NoticeKind, Result, error};
use formats::{Reading, Table};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// A table read by a schema. Its methods take a column as `at`, an index into the table's columns.
pub struct Sheet {
    /// The cells, in the file's own units.
    pub table: Rc<Table>,
    /// One for each column.
    pub plan: Vec<Planned>,
    /// The file, and the answers that it was read with.
    pub source: Source,
    pub(super) schema: &'static Schema,
}

/// A file's cells, read as the user has said and within a schema's limits.
pub fn read_table(bytes: &[u8], answers: &[Answer], schema: &Schema) -> Result<Table> {
    schema.limits.check_size(bytes.len() as u64)?;
    let reading = Reading {
        said: &said(answers),
        may_be_grid: schema.may_be_grid,
        may_be_turned: schema.may_be_turned,
        check_shape: &|rows, columns| schema.limits.check_shape(rows, columns),
        holds_names: |heading| Role::recognise(&heading.name, &[Role::Name, Role::Specimen, Role::Set]).is_some(),
        holds_positions: |heading| {
            Role::of_heading(heading, &[Role::X]).is_some() && !heading.eq_ignore_ascii_case("e")
        },
    };
    Table::read(bytes, reading)
}

impl Sheet {
    /// Reads a file. Its cells are remembered for the next job, also through a change of role or unit.
    pub fn load(schema: &'static Schema, source: &Source, context: &Context) -> Result<Self> {
        let read = || read_table(&context.bytes(&source.file.id)?, &source.answers, schema);
        let table = context.remember(&(schema.key, &source.file, said(&source.answers)), read)?;
        let key = (schema.key, &source.file, &source.answers);
        let plan = context.remember_small(&key, || Ok(plan(&table, &source.answers, schema)))?;
        Ok(Self { plan: plan.to_vec(), table, source: source.clone(), schema })
    }

    /// Plans how a table is read.
    pub fn new(schema: &'static Schema, table: Rc<Table>, source: &Source) -> Self {
        Self { plan: plan(&table, &source.answers, schema), table, source: source.clone(), schema }
    }

    /// How many rows of data it has, headings aside.
    pub fn rows(&self) -> usize {
        self.table.lines.len()
    }

    /// Each row's place from 0, where an empty row is a missing one unless one stands between all rows.
    pub fn row_places(&self) -> Vec<f64> {
        let lines = &self.table.lines;
        let lines_per_row = lines.array_windows().map(|[above, line]| line - above).min().unwrap_or(1);
        lines.iter().map(|&line| (line - lines[0]) as f64 / lines_per_row as f64).collect()
    }

    /// What a column stands for.
    pub fn role(&self, at: usize) -> Role {
        self.plan[at].role
    }

    /// The first column with this role.
    pub fn find(&self, role: Role) -> Option<usize> {
        holder(&self.plan, role)
    }

    /// The columns with this role, from left to right.
    pub fn all(&self, role: Role) -> Vec<usize> {
        (0..self.plan.len()).filter(|&at| self.role(at) == role).collect()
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

    /// A column's whole heading, with what tells it from another of the same.
    pub fn heading(&self, at: usize) -> String {
        let column = &self.table.columns[at];
        let heading = &column.heading;
        let twins = || self.table.columns.iter().filter(|other| other.heading.text == heading.text);
        if heading.text.is_empty() {
            heading.name.clone()
        } else if twins().count() == 1 {
            heading.text.clone()
        } else if twins().filter(|other| other.heading.group == heading.group).count() == 1 {
            format!("{} {}", heading.group, heading.text).trim().into()
        } else {
            format!("{}, column {}", heading.text, column.position + 1)
        }
    }

    /// "Row 14, column UCS".
    pub fn place(&self, row: usize, at: usize) -> String {
        format!("Row {}, column {}", self.table.lines[row], self.name(at))
    }

    /// Each row's name from the column with this role, or `fallback` where there is none.
    pub fn labels(&self, role: Role, fallback: impl Fn(usize) -> String) -> Vec<String> {
        let column = self.find(role).map(|at| &self.table.columns[at]);
        let firsts = self.merged_rows(role);
        let label = |row: usize| {
            let given = column.map(|column| column.label(firsts.as_ref().map_or(row, |firsts| firsts[row])));
            given.filter(|label| !label.is_empty()).unwrap_or_else(|| fallback(row))
        };
        (0..self.rows()).map(label).collect()
    }

    /// Each row's joint set, if a column names any. A blank cell continues the one above.
    pub fn sets(&self) -> Option<Vec<Rc<str>>> {
        let column = &self.table.columns[self.find(Role::Set)?];
        let first = (0..self.rows()).map(|row| column.label(row)).find(|name| !name.is_empty())?;
        // Whatever its capitals and spaces, a name stands for the set as it was first written.
        let mut known = HashMap::from([(fold(&first), Rc::<str>::from(first.as_str()))]);
        let mut current = known[&fold(&first)].clone();
        let mut set_of = |name: String| {
            if !name.is_empty() && *name != *current {
                current = known.entry(fold(&name)).or_insert_with(|| name.as_str().into()).clone();
            }
            current.clone()
        };
        Some((0..self.rows()).map(|row| set_of(column.label(row))).collect())
    }

    /// For each row, the first of its specimen, where that is named only once as merged cells leave it in CSV.
    pub fn merged_rows(&self, role: Role) -> Option<Vec<usize>> {
        let column = &self.table.columns[self.find(role).filter(|_| role == Role::Specimen)?];
        let mut names = HashSet::new();
        let mut firsts = Vec::with_capacity(self.rows());
        for row in 0..self.rows() {
            let label = column.label(row);
            if label.is_empty() {
                firsts.push(*firsts.last()?);
            } else {
                names.insert(label).then_some(())?;
                firsts.push(row);
            }
        }
        (3 * names.len() <= 2 * self.rows()).then_some(firsts)
    }

    /// The notices on the table's layout, and a note that names the columns that are not used.
    pub fn notices(&self, is_used: impl Fn(usize) -> bool) -> Vec<Notice> {
        let mut notices = self.table.notices.clone();
        if self.merged_rows(Role::Specimen).is_some() {
            notices.push(Notice::note(NoticeKind::Reading, "A row that names no specimen belongs to the one above."));
        }
        let unused = (0..self.plan.len()).filter(|&at| !is_used(at) && !self.table.columns[at].is_empty());
        let names: Vec<String> = unused.take(1000).map(|at| self.heading(at)).collect();
        if !names.is_empty() {
            notices.push(Notice::note(NoticeKind::LeftOut, format!("Columns not used: {}.", list(&names, 30))));
        }
        notices
    }

    /// Asks about a column whose role is in doubt.
    pub fn check_role(&self, at: usize) -> Result<()> {
        let planned = &self.plan[at];
        let Some(doubt) = &planned.doubt else { return Ok(()) };
        let choose = |at: usize, role: Role| Choice::Role(vec![self.table.columns[at].position], role.label().into());
        let choices = match doubt.rivals.as_slice() {
            [] => vec![
                ("Yes, use it".into(), choose(at, planned.role)),
                ("Leave it out".into(), choose(at, Role::Unused)),
            ],
            rivals => {
                let open = rivals.iter().filter(|&&rival| self.plan[rival].evidence != Evidence::Choice);
                [&at].into_iter().chain(open).map(|&at| (self.heading(at), choose(at, planned.role))).collect()
            }
        };
        if choices.len() > 1 { Err(Error::question(&doubt.text, choices)) } else { Ok(()) }
    }

    /// A column's numbers in its role's unit, with NaN for gaps. Conversions are added to `notices`.
    pub fn values(&self, at: usize, notices: &mut Vec<Notice>) -> Result<Vec<f64>> {
        self.check_role(at)?;
        self.values_as(at, &Wanted::of_role(self.role(at)), notices)
    }

    /// The values of the column with this role, if there is one.
    pub fn optional(&self, role: Role, notices: &mut Vec<Notice>) -> Result<Option<Vec<f64>>> {
        self.find(role).map(|at| self.values(at, notices)).transpose()
    }

    /// A column's numbers in the unit that is wanted. Asks where its own unit is in doubt.
    pub(super) fn values_as(&self, at: usize, wanted: &Wanted, notices: &mut Vec<Notice>) -> Result<Vec<f64>> {
        let numbers = self.numbers(at)?;
        let unit = self.unit(at, wanted);
        if let Some(doubt) = &unit.doubt {
            // Profiles side by side raise the same doubt, which is asked about once.
            let raises_it = |&other: &usize| self.unit(other, wanted).doubt.is_some();
            let is_profile = self.role(at) == Role::Height;
            let columns =
                if is_profile { self.all(Role::Height).into_iter().filter(raises_it).collect() } else { vec![at] };
            return Err(self.ask_unit(doubt, &columns, wanted));
        }
        let conversion = (unit.factor != 1.0).then(|| self.conversion_note(at, &unit, wanted));
        notices.extend(conversion.filter(|notice| !notices.contains(notice)));
        if unit.evidence == Evidence::Choice {
            let unlikely = self.unlikely_size(at, &unit, wanted);
            notices.extend(unlikely.map(|text| Notice::warning(NoticeKind::OutOfRange, text)));
        }
        Ok(numbers.iter().map(|value| value * unit.factor).collect())
    }

    /// A column's numbers as the file has them. Refuses text, and a number too large to be a measurement.
    pub fn numbers(&self, at: usize) -> Result<&[f64]> {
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
        Ok(&column.values)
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

    /// The note that a column was converted. All heights give the same one.
    fn conversion_note(&self, at: usize, unit: &ColumnUnit, wanted: &Wanted) -> Notice {
        let subject = match self.role(at) {
            Role::Height => "Heights were",
            Role::X | Role::Y => "Positions were",
            _ => &format!("{} was", self.name(at)),
        };
        let how = match wanted.symbol {
            "" => format!("multiplied by {}", significant(unit.factor, 6)),
            symbol => format!("converted from {} to {symbol}", unit.symbol),
        };
        Notice::note(NoticeKind::Reading, format!("{subject} {how}."))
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
}
