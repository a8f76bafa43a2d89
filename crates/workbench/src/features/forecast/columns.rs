//! A table of sections to a drive and the ground along it.

use crate::intake::{End, Limits, Role, Schema, Sheet, Source, Variable, limits};
use crate::job::{Context, Job};
use base::stats::{order, pick};
use base::text::{list, significant};
use base::{Notice, NoticeKind, Result, ensure, error};
use ndarray::Array2;
use rock::tunnel::checks::alpha_deg;
use rock::tunnel::{Drive, Ground, ModelInput, Section, Triangle};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// A planned drive.
pub static SCHEMA: Schema = Schema {
    key: "drive",
    roles: {
        use crate::intake::Role::*;
        &[Name, From, To, Bi, Ucs, Alpha, Dpw, Bts, Dip, DipDirection, Bearing, Rop, Input, Unused]
    },
    is_single: |role| matches!(role, Role::Name | Role::From | Role::To | Role::Rop),
    has_ranges: true,
    limits: Limits { rows: limits::SECTIONS, row: "section", ..Limits::TABLE },
    ..Schema::TABLE
};

/// Chainages that differ by less than this many metres meet.
const TOLERANCE_M: f64 = 1e-3;

/// A drive, with the table that it was read from.
pub struct DriveTable {
    /// Its sections.
    pub drive: Drive,
    /// How they were read.
    pub notices: Vec<Notice>,
    sheet: Rc<Sheet>,
    /// Each section's row in the table, from 0.
    rows: Vec<usize>,
}

/// The columns that give an input's likeliest, lowest and highest value.
fn columns_of(input: &Variable, sheet: &Sheet) -> [Option<usize>; 3] {
    [None, Some(End::Low), Some(End::High)].map(|end| input.column(sheet, end))
}

/// The sections in the order of the table.
fn read_sections(sheet: &Sheet, notices: &mut Vec<Notice>) -> Result<Vec<Section>> {
    let from = sheet.values(sheet.require(Role::From)?, notices)?;
    let to = sheet.values(sheet.require(Role::To)?, notices)?;
    let measured = sheet.optional(Role::Rop, notices)?;
    let names = sheet.labels(Role::Name, |row| format!("{}–{}", significant(from[row], 7), significant(to[row], 7)));
    let section = |(row, name): (usize, String)| Section {
        name,
        from_m: from[row],
        to_m: to[row],
        measured: measured.as_ref().map(|rates| rates[row]).filter(|rate| rate.is_finite()),
    };
    let sections: Vec<Section> = names.into_iter().enumerate().map(section).collect();
    let refuse = |is_wrong: fn(&Section) -> bool, fault: &str| {
        let wrong = sections.iter().zip(&sheet.table.lines).filter(|(section, _)| is_wrong(section));
        let lines: Vec<usize> = wrong.map(|(_, &line)| line).collect();
        if lines.is_empty() { Ok(()) } else { Err(error!(Invalid, "Row {}: {fault}", list(&lines, 10))) }
    };
    refuse(|section| section.length_m().is_nan(), "a chainage is missing. Every section needs a From and a To.")?;
    let reversed = "the chainages are reversed or equal. To must be greater than From. For a drive toward \
        falling chainage, count from its start.";
    refuse(|section| section.length_m() <= 0.0, reversed)?;
    refuse(
        |section| section.measured.is_some_and(|rate| rate <= 0.0),
        "the measured rate must be above 0. Leave it empty until the section is bored.",
    )?;
    Ok(sections)
}

/// α from dip and dip direction, NaN where the table or the page lacks one of the three angles.
fn alphas(sheet: &Sheet, bearing_deg: Option<f64>, notices: &mut Vec<Notice>) -> Result<Vec<f64>> {
    if let Some(rule) = bearing_deg.and_then(|bearing| Role::Bearing.impossible(bearing)) {
        return Err(error!(Invalid, "The tunnel's bearing {rule}."));
    }
    let mut column = |role| {
        let Some(at) = sheet.find(role) else { return Ok(vec![f64::NAN; sheet.rows()]) };
        let values = sheet.values(at, notices)?;
        sheet.check_possible(at, role, &values).map(|()| values)
    };
    let dips: Vec<f64> = column(Role::Dip)?;
    let directions: Vec<f64> = column(Role::DipDirection)?;
    let bearings: Vec<f64> = column(Role::Bearing)?;
    let bearing = |row: usize| if bearings[row].is_finite() { bearings[row] } else { bearing_deg.unwrap_or(f64::NAN) };
    Ok((0..sheet.rows()).map(|row| alpha_deg(dips[row], directions[row], bearing(row))).collect())
}

impl DriveTable {
    /// Reads the sections, which must not overlap. A gap between them needs the user's word.
    pub fn load(source: &Source, context: &Context) -> Result<Self> {
        let sheet = Sheet::load(&SCHEMA, source, context)?;
        let mut notices = sheet.table.notices.clone();
        let sections = read_sections(&sheet, &mut notices)?;
        let rows = order(&sections.iter().map(|section| section.from_m).collect::<Vec<_>>());
        let mut table = Self { drive: Drive { sections: pick(&sections, &rows) }, notices, sheet, rows };
        let overlaps = table.joins(|gap| gap < -TOLERANCE_M);
        ensure!(overlaps.is_empty(), Invalid, "{overlaps}, so the sections overlap. Correct their chainages.");
        let gaps = table.joins(|gap| gap > TOLERANCE_M);
        if !gaps.is_empty() {
            source.confirm(
                format!("{gaps}, so a stretch of the drive is missing. Add it, or confirm that it is not bored."),
                "It is not bored",
            )?;
            table.notices.push(Notice::note(
                NoticeKind::LeftOut,
                format!("{gaps}. What lies between is not bored, and takes no time here."),
            ));
        }
        Ok(table)
    }

    /// The number of a section's line in the file.
    fn line(&self, section: usize) -> usize {
        self.sheet.table.lines[self.rows[section]]
    }

    /// Describes the places where one section's end and the next one's start are wrongly far apart.
    fn joins(&self, is_wrong: fn(f64) -> bool) -> String {
        let describe = |(first, pair): (usize, &[Section])| {
            let end = pair[0].to_m;
            let start = pair[1].from_m;
            is_wrong(start - end).then(|| {
                let [end, start] = [end, start].map(|chainage| significant(chainage, 7));
                format!("Row {} ends at {end} m and row {} starts at {start} m", self.line(first), self.line(first + 1))
            })
        };
        list(&self.drive.sections.windows(2).enumerate().filter_map(describe).collect::<Vec<_>>(), 5)
    }

    /// Whether the table has a column for an input: its value, an end of its range, or for α the dip.
    pub fn gives(&self, input: &Variable) -> bool {
        columns_of(input, &self.sheet) != [None; 3]
            || (input.role == Role::Alpha && self.sheet.find(Role::Dip).is_some())
    }

    /// One input's lowest, likeliest and highest value on each section. `alphas` stand in where α is not given.
    fn ranges(&self, input: &Variable, alphas: &[f64], notices: &mut Vec<Notice>) -> Result<Vec<Triangle>> {
        let sheet = &self.sheet;
        if !self.gives(input) {
            return Err(sheet.missing(&input.name));
        }
        let [likely, low, high] = columns_of(input, sheet).map(|at| {
            let Some(at) = at else { return Ok(vec![f64::NAN; sheet.rows()]) };
            let values = input.read(sheet, at, notices)?;
            sheet.check_possible(at, input.role, &values).map(|()| values)
        });
        let [likely, low, high] = [likely?, low?, high?];
        let is_alpha = input.role == Role::Alpha;
        let hint = if is_alpha { " Give it, or the dip, the dip direction and the tunnel's bearing." } else { "" };
        let range_in_row = |&row: &usize| {
            let line = sheet.table.lines[row];
            let low = low[row];
            let high = high[row];
            let mut choices = [likely[row], low.midpoint(high)].into_iter().chain(is_alpha.then(|| alphas[row]));
            let likely = choices.find(|value| value.is_finite());
            let likely = likely.ok_or_else(|| error!(Missing, "Row {line}: {} is missing.{hint}", input.name))?;
            ensure!(
                !(low > likely || high < likely),
                Invalid,
                "Row {line}: the range of {} must run from its minimum, through its value, to its maximum.",
                input.name
            );
            Ok(Triangle { low: low.min(likely), likely, high: high.max(likely) })
        };
        self.rows.iter().map(range_in_row).collect()
    }

    /// A model's inputs on each section. Conversions, and columns that play no part, are added to `notices`.
    pub fn ground(&self, inputs: &[Variable], bearing_deg: Option<f64>, notices: &mut Vec<Notice>) -> Result<Ground> {
        let sheet = &self.sheet;
        let alphas = alphas(sheet, bearing_deg, notices)?;
        let columns = inputs.iter().map(|input| self.ranges(input, &alphas, notices)).collect::<Result<Vec<_>>>()?;
        let used: Vec<usize> = inputs.iter().flat_map(|input| columns_of(input, sheet)).flatten().collect();
        let is_unused = |at: &usize| sheet.roles[*at] == Role::Input && !used.contains(at);
        let unused: Vec<&str> = (0..sheet.roles.len()).filter(is_unused).map(|at| sheet.name(at)).collect();
        if !unused.is_empty() {
            notices.push(Notice::warning(
                NoticeKind::LeftOut,
                format!("These columns play no part in the forecast: {}.", list(&unused, 12)),
            ));
        }
        let values = Array2::from_shape_fn((self.rows.len(), inputs.len()), |(section, input)| columns[input][section]);
        let described = |input: &Variable| ModelInput {
            name: input.name.clone(),
            property: input.role.property(),
            range: input.range,
        };
        Ok(Ground::new(inputs.iter().map(described).collect(), values))
    }
}

/// A drive's headings and cells as text, for editing in place. Each column keeps its place in the file.
#[derive(Serialize, Deserialize)]
pub struct ReadCells(pub Source);

impl Job for ReadCells {
    const NAME: &str = "ReadCells";
    type Output = Vec<Vec<String>>;

    fn run(self, context: &Context) -> Result<Self::Output> {
        let table = &Sheet::load(&SCHEMA, &self.0, context)?.table;
        let width = table.columns.last().map_or(0, |column| column.position + 1);
        let mut rows = vec![vec![String::new(); width]; table.lines.len() + 1];
        for column in &table.columns {
            rows[0][column.position] = match column.heading.known_unit() {
                // The unit may have stood beside each number, or in a row of its own.
                Some(unit) => format!("{} ({})", column.heading.name, unit.symbol),
                None if column.heading.text.is_empty() => column.heading.name.clone(),
                None => column.heading.text.clone(),
            };
            for (row, cells) in rows[1..].iter_mut().enumerate() {
                cells[column.position] = column.label(row);
            }
        }
        Ok(rows)
    }
}
