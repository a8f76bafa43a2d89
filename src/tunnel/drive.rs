//! A planned drive: its sections, and the ground in them.

use super::checks::alpha_deg;
use crate::document::{Notice, list, significant};
use crate::import::{End, Role, Sheet};
use crate::learn::matrix;
use crate::study::Variable;
use crate::{Result, ensure, error};
use ndarray::Array2;

#[derive(Clone, Debug)]
pub struct Section {
    pub name: String,
    /// Its row in the table, from 0.
    pub row: usize,
    pub from_m: f64,
    pub to_m: f64,
    /// The rate that was achieved, once it has been bored.
    pub measured: Option<f64>,
}

impl Section {
    pub fn length_m(&self) -> f64 {
        self.to_m - self.from_m
    }
}

pub struct Drive {
    /// In order of chainage, with no overlap.
    pub sections: Vec<Section>,
    pub notices: Vec<Notice>,
}

/// A model's inputs on each section: the likeliest values, and the ends of their ranges.
#[derive(Clone)]
pub struct Ground {
    pub likely: Array2<f64>,
    pub low: Array2<f64>,
    pub high: Array2<f64>,
    /// What the reader should know about each section.
    pub flags: Vec<Vec<String>>,
}

/// The columns that give an input's likeliest, lowest and highest value.
fn columns_of(input: &Variable, sheet: &Sheet) -> [Option<usize>; 3] {
    [None, Some(End::Low), Some(End::High)].map(|end| input.column(sheet, end))
}

impl Drive {
    pub fn read(sheet: &Sheet) -> Result<Self> {
        let mut notices = sheet.table.notices.clone();
        let (from, to) = (
            sheet.values(sheet.require(Role::From)?, &mut notices)?,
            sheet.values(sheet.require(Role::To)?, &mut notices)?,
        );
        let (measured, lines) = (sheet.optional(Role::Rop, &mut notices)?, &sheet.table.lines);
        let names =
            sheet.labels(Role::Name, |row| format!("{}–{}", significant(from[row], 7), significant(to[row], 7)));
        let section = |(row, name): (usize, String)| Section {
            name,
            row,
            from_m: from[row],
            to_m: to[row],
            measured: measured.as_ref().map(|rates| rates[row]).filter(|rate| rate.is_finite()),
        };
        let mut sections: Vec<Section> = names.into_iter().enumerate().map(section).collect();
        let refuse = |is_wrong: fn(&Section) -> bool, fault: &str| {
            let rows: Vec<usize> =
                sections.iter().filter(|section| is_wrong(section)).map(|section| lines[section.row]).collect();
            if rows.is_empty() { Ok(()) } else { Err(error!("Row {}: {fault}", list(&rows, 10))) }
        };
        refuse(|section| section.length_m().is_nan(), "a chainage is missing. Every section needs a From and a To.")?;
        refuse(
            |section| section.length_m() <= 0.0,
            "the chainages are reversed or equal. To must be greater than From. For a drive toward falling chainage, count from its start.",
        )?;
        refuse(
            |section| section.measured.is_some_and(|rate| rate <= 0.0),
            "the measured rate must be above 0. Leave it empty until the section is bored.",
        )?;
        sections.sort_by(|a, b| a.from_m.total_cmp(&b.from_m));
        let joins = |is_wrong: fn(f64) -> bool| {
            let describe = |pair: &[Section]| {
                let [a, b] = [pair[0].to_m, pair[1].from_m].map(|chainage| significant(chainage, 7));
                format!("Row {} ends at {a} m and row {} starts at {b} m", lines[pair[0].row], lines[pair[1].row])
            };
            list(
                &sections
                    .windows(2)
                    .filter(|pair| is_wrong(pair[1].from_m - pair[0].to_m))
                    .map(describe)
                    .collect::<Vec<_>>(),
                5,
            )
        };
        let (overlaps, gaps) = (joins(|gap| gap < -1e-3), joins(|gap| gap > 1e-3));
        ensure!(overlaps.is_empty(), "{overlaps}, so the sections overlap. Correct their chainages.");
        if !gaps.is_empty() {
            sheet.source.confirm(
                format!("{gaps}, so a stretch of the drive is missing. Add it, or confirm that it is not bored."),
                "It is not bored",
            )?;
            notices.push(Notice::Note(format!("{gaps}. What lies between is not bored, and takes no time here.")));
        }
        Ok(Self { sections, notices })
    }

    pub fn length_m(&self) -> f64 {
        self.sections.iter().map(Section::length_m).sum()
    }

    /// Whether a drive's table has a column for an input: its value, an end of its range, or for α the dip.
    pub fn gives(sheet: &Sheet, input: &Variable) -> bool {
        columns_of(input, sheet) != [None; 3] || (input.role == Role::Alpha && sheet.find(Role::Dip).is_some())
    }

    /// α from dip and dip direction, NaN where the table or the page lacks one of the three angles.
    fn alphas(sheet: &Sheet, bearing_deg: Option<f64>, notices: &mut Vec<Notice>) -> Result<Vec<f64>> {
        if let Some(rule) = bearing_deg.and_then(|bearing| Role::Bearing.impossible(bearing)) {
            return Err(error!("The tunnel's bearing {rule}."));
        }
        let mut column = |role| {
            let Some(at) = sheet.find(role) else { return Ok(vec![f64::NAN; sheet.rows()]) };
            let values = sheet.values(at, notices)?;
            sheet.check_possible(at, role, &values).map(|()| values)
        };
        let (dips, directions, bearings): (Vec<f64>, Vec<f64>, Vec<f64>) =
            (column(Role::Dip)?, column(Role::DipDirection)?, column(Role::Bearing)?);
        let bearing =
            |row: usize| Some(bearings[row]).filter(|bearing| bearing.is_finite()).or(bearing_deg).unwrap_or(f64::NAN);
        Ok((0..sheet.rows()).map(|row| alpha_deg(dips[row], directions[row], bearing(row))).collect())
    }

    pub fn ground(
        &self,
        sheet: &Sheet,
        inputs: &[Variable],
        bearing_deg: Option<f64>,
        notices: &mut Vec<Notice>,
    ) -> Result<Ground> {
        let mut flags = vec![Vec::new(); self.sections.len()];
        let mut columns = [(); 3].map(|()| vec![Vec::new(); inputs.len()]);
        let alphas = Self::alphas(sheet, bearing_deg, notices)?;
        for (index, input) in inputs.iter().enumerate() {
            if !Self::gives(sheet, input) {
                return Err(sheet.missing(&input.name));
            }
            let is_alpha = input.role == Role::Alpha;
            let read = |at: Option<usize>| {
                let Some(at) = at else { return Ok(vec![f64::NAN; sheet.rows()]) };
                let values = input.read(sheet, at, notices)?;
                sheet.check_possible(at, input.role, &values).map(|()| values)
            };
            let given = columns_of(input, sheet).into_iter().map(read).collect::<Result<Vec<_>>>()?;
            for (section, flags) in self.sections.iter().zip(&mut flags) {
                let ([likely, low, high], line) =
                    ([0, 1, 2].map(|k| given[k][section.row]), sheet.table.lines[section.row]);
                let choices = [likely, low.midpoint(high), if is_alpha { alphas[section.row] } else { f64::NAN }];
                let hint =
                    if is_alpha { " Give it, or the dip, the dip direction and the tunnel's bearing." } else { "" };
                let likely = choices
                    .into_iter()
                    .find(|value| value.is_finite())
                    .ok_or_else(|| error!("Row {line}: {} is missing.{hint}", input.name))?;
                ensure!(
                    !(low > likely || high < likely),
                    "Row {line}: the range of {} must run from its minimum, through its value, to its maximum.",
                    input.name
                );
                let mut values = [likely, low.min(likely), high.max(likely)];
                if is_alpha && values[1] < input.range.low {
                    flags.push(format!(
                        "α {:.1}° is evaluated at {}°, the smallest of the calibration",
                        values[1],
                        significant(input.range.low, 3)
                    ));
                    values = values.map(|value| value.max(input.range.low));
                }
                flags.extend(values.iter().find_map(|&value| input.outside(value)));
                columns.iter_mut().zip(values).for_each(|(columns, value)| columns[index].push(value));
            }
        }
        let used: Vec<usize> = inputs.iter().flat_map(|input| columns_of(input, sheet)).flatten().collect();
        let unused: Vec<&str> = (0..sheet.roles.len())
            .filter(|at| sheet.roles[*at] == Role::Input && !used.contains(at))
            .map(|at| sheet.name(at))
            .collect();
        notices.extend(
            (!unused.is_empty()).then(|| {
                Notice::Warning(format!("These columns play no part in the forecast: {}.", list(&unused, 12)))
            }),
        );
        let [likely, low, high] = columns.map(|columns| matrix(&columns));
        Ok(Ground { likely, low, high, flags })
    }
}

/// A quantile of the triangular distribution.
pub(super) fn triangular(low: f64, likely: f64, high: f64, share: f64) -> f64 {
    match share * (high - low) < likely - low {
        true => low + (share * (high - low) * (likely - low)).sqrt(),
        false => high - ((1.0 - share) * (high - low) * (high - likely)).sqrt(),
    }
}

impl Ground {
    pub fn has_range(&self, input: usize) -> bool {
        self.low.column(input) != self.high.column(input)
    }

    /// Each input at one quantile of its range, on every section. `None` leaves it at its likeliest value.
    pub fn at(&self, quantiles: &[Option<f64>]) -> Array2<f64> {
        Array2::from_shape_fn(self.likely.dim(), |at| match quantiles[at.1] {
            Some(share) => triangular(self.low[at], self.likely[at], self.high[at], share),
            None => self.likely[at],
        })
    }
}
