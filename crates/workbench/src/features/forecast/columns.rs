//! A table of sections to a drive and the ground along it.

use crate::intake::{
    Binding, Claim, End, Evidence, Limits, Planned, Role, Schema, Sheet, Source, Variable, Wanted, holder, limits,
    numbers_are_inputs,
};
use crate::job::{Context, Job};
use base::stats::{order, pick};
use base::text::{list, significant};
use base::{Choice, Error, Notice, NoticeKind, Result, ensure, error};
use formats::Table;
use ndarray::Array2;
use rock::tunnel::checks::alpha_deg;
use rock::tunnel::{Drive, Ground, ModelInput, Section, Triangle};
use serde::{Deserialize, Serialize};

/// A planned drive.
pub static SCHEMA: Schema = Schema {
    key: "drive",
    roles: {
        use crate::intake::Role::*;
        &[Name, From, To, Bi, Ucs, Alpha, Dpw, Bts, Dip, DipDirection, Bearing, Rop, Input, Unused]
    },
    guess: guess_roles,
    is_marked_by,
    has_ranges: true,
    limits: Limits { rows: limits::SECTIONS, row: "section", ..Limits::TABLE },
    ..Schema::TABLE
};

/// The heading of the column in which rates are entered as sections are bored.
pub const MEASURED_RATE: &str = "Measured ROP (m/h)";

/// Chainages that differ by less than this many metres meet.
const TOLERANCE_M: f64 = 1e-3;

/// A drive, with the table that it was read from.
pub struct DriveTable {
    /// Its sections.
    pub drive: Drive,
    /// How they were read.
    pub notices: Vec<Notice>,
    sheet: Sheet,
    /// Each section's row in the table, from 0.
    rows: Vec<usize>,
}

/// Sections with ground.
fn is_marked_by(_: &Table, plan: &[Planned]) -> bool {
    let has_ground = plan.iter().any(|planned| planned.role.property().is_some());
    holder(plan, Role::From).and(holder(plan, Role::To)).is_some() && has_ground
}

/// Any column of numbers may be a model's input. A rate counts as measured only if its heading or the user says so.
fn guess_roles(table: &Table, plan: &mut [Planned]) {
    numbers_are_inputs(table, plan);
    let Some(at) = holder(plan, Role::Rop).filter(|&at| plan[at].doubt.is_none()) else { return };
    let column = &table.columns[at];
    let name = &column.heading.name;
    if !column.is_empty() && !Claim::among(name, &[Role::Rop]).is_some_and(|claim| claim.is_qualified) {
        plan[at].ask(format!(
            "Does column {name} hold rates that were measured? Their sections then count as bored, and the forecast \
             is recalibrated on them."
        ));
    }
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
    refuse(|section| section.length_m() == 0.0, "From and To are equal, so the section has no length.")?;
    let falling = sections.iter().filter(|section| section.to_m < section.from_m).count();
    let is_reversed: fn(&Section) -> bool = if 2 * falling > sections.len() {
        |section| section.to_m > section.from_m
    } else {
        |section| section.to_m < section.from_m
    };
    refuse(is_reversed, "the chainages are reversed. All sections must run one way, each from From to To.")?;
    refuse(
        |section| section.measured.is_some_and(|rate| rate <= 0.0),
        "the measured rate must be above 0. Leave it empty until the section is bored.",
    )?;
    Ok(sections)
}

/// Asks for the unit of chainages that state none, if in metres the whole drive would be shorter than a TBM.
fn check_length(sheet: &Sheet, sections: &[Section]) -> Result<()> {
    let columns = [sheet.require(Role::From)?, sheet.require(Role::To)?];
    let wanted = Wanted::of_role(Role::From);
    let length_m: f64 = sections.iter().map(Section::length_m).sum();
    if length_m < 20.0 && columns.iter().all(|&at| sheet.unit(at, &wanted).evidence == Evidence::None) {
        let doubt = format!("The chainages have no unit, and the drive would be {} m long.", significant(length_m, 3));
        return Err(sheet.ask_unit(&doubt, &columns, &wanted));
    }
    Ok(())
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

/// Where one section ends and the next starts.
struct Join {
    /// The numbers of their rows in the file.
    lines: [usize; 2],
    end_m: f64,
    start_m: f64,
}

impl Join {
    /// What identifies a gap here, whichever rows its sections come to stand in.
    fn subject(&self) -> String {
        format!("the gap from {} to {} m", significant(self.end_m, 9), significant(self.start_m, 9))
    }
}

impl std::fmt::Display for Join {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let [before, after] = self.lines;
        let [end, start] = [self.end_m, self.start_m].map(|chainage| significant(chainage, 7));
        write!(formatter, "Row {before} ends at {end} m and row {after} starts at {start} m")
    }
}

impl DriveTable {
    /// Reads the sections, which must not overlap. A gap between them needs the user's word.
    pub fn load(source: &Source, context: &Context) -> Result<Self> {
        let sheet = Sheet::load(&SCHEMA, source, context)?;
        let mut notices = Vec::new();
        let sections = read_sections(&sheet, &mut notices)?;
        check_length(&sheet, &sections)?;
        let way = (sections[0].to_m - sections[0].from_m).signum();
        let rows = order(&sections.iter().map(|section| way * section.from_m).collect::<Vec<_>>());
        let mut table = Self { drive: Drive { sections: pick(&sections, &rows) }, notices, sheet, rows };
        let overlaps = table.joins(|gap| way * gap < -TOLERANCE_M);
        ensure!(
            overlaps.is_empty(),
            Invalid,
            "{}, so the sections overlap. Correct their chainages.",
            list(&overlaps, 5)
        );
        let gaps = table.joins(|gap| way * gap > TOLERANCE_M);
        let open: Vec<&Join> = gaps.iter().filter(|gap| !source.has_confirmed(&gap.subject())).take(5).collect();
        if !open.is_empty() {
            let text = format!(
                "{}, so a stretch of the drive is missing. Add it, or confirm that it is not bored.",
                list(&open, 5)
            );
            let confirm = Choice::Confirm(open.iter().map(|gap| gap.subject()).collect());
            return Err(Error::question(text, [("It is not bored".into(), confirm)]));
        }
        if !gaps.is_empty() {
            let text = format!("{}. What lies between is not bored, and takes no time here.", list(&gaps, 5));
            table.notices.push(Notice::note(NoticeKind::LeftOut, text));
        }
        Ok(table)
    }

    /// The places where one section's end and the next one's start are wrongly far apart.
    fn joins(&self, is_wrong: impl Fn(f64) -> bool) -> Vec<Join> {
        let line = |section: usize| self.sheet.table.lines[self.rows[section]];
        let join = |(first, [before, after]): (usize, &[Section; 2])| Join {
            lines: [line(first), line(first + 1)],
            end_m: before.to_m,
            start_m: after.from_m,
        };
        let joins = self.drive.sections.array_windows().enumerate().map(join);
        joins.filter(|join| is_wrong(join.start_m - join.end_m)).collect()
    }

    /// Whether the table has a column for an input: its value, an end of its range, or for α the dip.
    pub fn gives(&self, input: &Variable) -> bool {
        Binding::new(std::slice::from_ref(input), &self.sheet).has(0) || self.gives_by_dip(input)
    }

    fn gives_by_dip(&self, input: &Variable) -> bool {
        input.role == Role::Alpha && self.sheet.find(Role::Dip).is_some()
    }

    /// One input's lowest, likeliest and highest value on each section. `alphas` stand in where α is not given.
    fn ranges(
        &self,
        binding: &Binding,
        (place, input): (usize, &Variable),
        alphas: &[f64],
        notices: &mut Vec<Notice>,
    ) -> Result<Vec<Triangle>> {
        let sheet = &self.sheet;
        if !(binding.has(place) || self.gives_by_dip(input)) {
            return Err(sheet.missing(&input.name));
        }
        let [likely, low, high] = [None, Some(End::Low), Some(End::High)].map(|end| {
            let Some((at, values)) = binding.read(place, end, notices)? else {
                return Ok(vec![f64::NAN; sheet.rows()]);
            };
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
        let binding = Binding::new(inputs, sheet);
        let ranges = |input| self.ranges(&binding, input, &alphas, notices);
        let columns = inputs.iter().enumerate().map(ranges).collect::<Result<Vec<_>>>()?;
        let is_ground = |role: Role| matches!(role, Role::Input | Role::Unused) || role.property().is_some();
        notices.extend(sheet.notices(|at| binding.given_by(at).is_some() || !is_ground(sheet.role(at))));
        let values = Array2::from_shape_fn((self.rows.len(), inputs.len()), |(section, input)| columns[input][section]);
        let described = |input: &Variable| ModelInput {
            name: input.name.clone(),
            property: input.role.property(),
            range: input.range,
        };
        Ok(Ground::new(inputs.iter().map(described).collect(), values))
    }
}

/// A drive's headings and cells as text, for editing in place. Each column keeps its place in the file, and one
/// for measured rates is added if there is none.
#[derive(Serialize, Deserialize)]
pub struct ReadCells(pub Source);

impl Job for ReadCells {
    const NAME: &str = "ReadCells";
    type Output = Vec<Vec<String>>;

    fn run(self, context: &Context) -> Result<Self::Output> {
        let sheet = Sheet::load(&SCHEMA, &self.0, context)?;
        let table = &sheet.table;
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
        if sheet.find(Role::Rop).is_none() && !rows[0].iter().any(|heading| heading == MEASURED_RATE) {
            rows.iter_mut().for_each(|cells| cells.push(String::new()));
            rows[0][width] = MEASURED_RATE.into();
        }
        Ok(rows)
    }
}
