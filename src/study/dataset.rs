//! The rows of a study, read from a table.

use super::Variable;
use crate::document::{Notice, count, list, significant};
use crate::import::{Kind, Role, Sheet, Source, Table};
use crate::job::{Context, packed};
use crate::learn::{Linear, Predict, matrix};
use crate::stats::{Span, median, pick};
use crate::{Result, ensure, error, roughness, tunnel};
use ndarray::ArrayView2;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::rc::Rc;

pub const FEWEST_ROWS: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Preset {
    Jrc,
    Tbm,
    Plain,
}

/// A name for each row, out of a few.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Labels {
    pub column: String,
    pub names: Vec<String>,
    #[serde(with = "packed")]
    pub of_row: Vec<u32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Dataset {
    pub preset: Preset,
    pub inputs: Vec<Variable>,
    pub target: Variable,
    /// Row by row.
    #[serde(with = "packed")]
    values: Vec<f64>,
    #[serde(with = "packed")]
    pub y: Vec<f64>,
    /// Each row's number in the file.
    #[serde(with = "packed")]
    pub lines: Vec<u32>,
    /// Empty where the table has none.
    #[serde(with = "packed")]
    pub chainage_m: Vec<f64>,
    /// Only where some rows share one.
    pub specimens: Option<Labels>,
    /// For each row, the first that it is a copy of. Empty where no row is a copy.
    #[serde(with = "packed")]
    pub copy_of: Vec<u32>,
    pub classes: Option<Labels>,
    /// The names of the table's other columns.
    pub unused: Vec<String>,
    /// The sampling interval of roughness statistics, where the table gives it.
    pub interval_mm: Option<f64>,
    pub notices: Vec<Notice>,
}

fn is_input(role: Role) -> bool {
    !matches!(role, Role::Unused | Role::Target | Role::Chainage | Role::Interval) && !role.is_label()
}

fn preset_of(target: Role, has: impl Fn(Role) -> bool) -> Preset {
    match target {
        Role::Rop if tunnel::INPUTS.into_iter().all(&has) => Preset::Tbm,
        Role::Jrc if roughness::statistics::ROLES.into_iter().any(&has) => Preset::Jrc,
        _ => Preset::Plain,
    }
}

fn target_of(roles: &[Role]) -> Option<usize> {
    [Role::Target, Role::Rop, Role::Jrc].into_iter().find_map(|wanted| roles.iter().position(|role| *role == wanted))
}

/// Numbers that vary are inputs, and the last of them is the target if none is named. A preset takes only its own.
pub(crate) fn guess_roles(table: &Table, roles: &mut [Option<Role>]) {
    let named: Vec<Role> = roles.iter().map(|role| role.unwrap_or(Role::Unused)).collect();
    let is_plain =
        target_of(&named).is_none_or(|at| preset_of(named[at], |role| named.contains(&role)) == Preset::Plain);
    let numeric = table.columns.iter().filter(|column| column.is_numeric()).count();
    let mut guessed = Vec::new();
    for (at, column) in table.columns.iter().enumerate().filter(|(at, _)| roles[*at].is_none()).collect::<Vec<_>>() {
        let counts_rows =
            numeric > 2 && column.counts_rows() && column.span().width() + 1.0 == column.values.len() as f64;
        if column.is_numeric() && is_plain && !counts_rows {
            roles[at] = Some(Role::Input);
            guessed.push(at);
        } else if column.numbers() == 0 && !column.texts.is_empty() && !roles.contains(&Some(Role::Class)) {
            let kinds: std::collections::HashSet<&str> = column.texts.iter().map(|cell| cell.1.as_str()).collect();
            roles[at] = (2..=7).contains(&kinds.len()).then_some(Role::Class);
        }
    }
    let last_input = (0..roles.len())
        .rev()
        .find(|&at| roles[at].is_some_and(is_input) && (guessed.contains(&at) || named[at] != Role::Input));
    if let Some(at) = last_input.filter(|_| target_of(&named).is_none()) {
        roles[at] = Some(Role::Target);
    }
}

impl Labels {
    /// Rows without a name each stand alone, unless they may share the `blank` one.
    fn read(sheet: &Sheet, role: Role, rows: &[usize], blank: Option<&str>) -> Option<Self> {
        let column = sheet.name(sheet.find(role)?).into();
        let all =
            sheet.labels(role, |row| blank.map_or_else(|| format!("row {}", sheet.table.lines[row]), String::from));
        let (mut names, mut known) = (Vec::new(), HashMap::new());
        let mut number = |row: usize| {
            *known.entry(&all[row]).or_insert_with(|| (names.len() as u32, names.push(all[row].clone())).0)
        };
        let of_row = rows.iter().map(|&row| number(row)).collect();
        (names.len() < rows.len()).then_some(Self { column, names, of_row })
    }
}

/// Refuses values that M1 to M6 cannot take the logarithm of, unless the user has agreed to leave their rows out.
fn keep_positive(
    sheet: &Sheet,
    columns: &[(usize, Vec<f64>)],
    rows: &mut Vec<usize>,
    notices: &mut Vec<Notice>,
) -> Result<()> {
    let fault = |row: usize| {
        let (at, values) = columns.iter().find(|(at, values)| {
            let (role, value) = (sheet.roles[*at], values[row]);
            role.impossible(value).is_some() || (role == Role::Alpha && value == 0.0)
        })?;
        Some(format!("{}: {} is {}", sheet.place(row, *at), sheet.roles[*at].label(), significant(values[row], 4)))
    };
    let faults: Vec<String> = rows.iter().filter_map(|&row| fault(row)).collect();
    if !faults.is_empty() {
        let problem = format!(
            "{}. The rate formulas take logarithms and powers, so each value must be above 0, and α at most 90°. Correct the file, or leave out such rows.",
            list(&faults, 5)
        );
        sheet.source.confirm(problem, &format!("Leave out {}", count(faults.len(), "row")))?;
        notices.push(Notice::Warning(format!("{} left out. {}.", count(faults.len(), "row"), list(&faults, 200))));
        rows.retain(|&row| fault(row).is_none());
    }
    Ok(())
}

fn variable(sheet: &Sheet, at: usize, values: &[f64]) -> Variable {
    let (role, heading) = (sheet.roles[at], &sheet.table.columns[at].heading);
    let named = Variable::of_role(role, Span::of(values.iter().copied()), median(values));
    if !matches!(role, Role::Input | Role::Target) {
        return named;
    }
    let twins = |same: &dyn Fn(usize) -> bool| (0..sheet.roles.len()).filter(|&other| same(other)).count() > 1;
    let name = match () {
        _ if !twins(&|other| sheet.name(other) == heading.name) => heading.name.clone(),
        _ if !twins(&|other| sheet.table.columns[other].heading.text == heading.text) => heading.text.clone(),
        _ => format!("{} {}", heading.name, at + 1),
    };
    Variable { unit: if name == heading.text { String::new() } else { heading.unit.clone() }, name, ..named }
}

impl Dataset {
    pub fn load(source: &Source, context: &Context) -> Result<Rc<Self>> {
        context.remember(source, || Self::read(&*Kind::Study.sheet(source, context)?))
    }

    fn read(sheet: &Sheet) -> Result<Self> {
        let mut notices = sheet.table.notices.clone();
        let target = target_of(&sheet.roles).ok_or_else(|| sheet.missing("a target to predict"))?;
        let mut inputs: Vec<usize> =
            (0..sheet.roles.len()).filter(|&at| at != target && is_input(sheet.roles[at])).collect();
        let preset = preset_of(sheet.roles[target], |role| sheet.find(role).is_some());
        // A preset's inputs come in the paper's order, whatever the file's.
        let order = [&tunnel::INPUTS[..], &roughness::statistics::ROLES].concat();
        inputs.sort_by_key(|&at| {
            order.iter().position(|role| *role == sheet.roles[at] && preset != Preset::Plain).unwrap_or(order.len())
        });
        let wanted = inputs.iter().copied().chain([target]).chain(sheet.find(Role::Chainage));
        let mut columns = wanted.map(|at| Ok((at, sheet.values(at, &mut notices)?))).collect::<Result<Vec<_>>>()?;
        let mut rows = sheet
            .complete_rows(&columns.iter().map(|(at, values)| (*at, &values[..])).collect::<Vec<_>>(), &mut notices);
        if preset == Preset::Tbm {
            keep_positive(sheet, &columns, &mut rows, &mut notices)?;
        }
        let gaps = notices
            .iter()
            .filter(|notice| matches!(notice, Notice::Warning(_)))
            .map(|notice| notice.text().chars().take(200).collect::<String>());
        ensure!(
            rows.len() >= FEWEST_ROWS,
            "A study needs at least {FEWEST_ROWS} complete rows, and this table has {}. {}",
            rows.len(),
            gaps.collect::<String>()
        );
        columns.iter_mut().for_each(|(_, values)| *values = pick(values, &rows));
        let chainage_m = columns.drain(inputs.len() + 1..).next().map(|column| column.1).unwrap_or_default();
        let y = columns.pop().ok_or_else(|| error!("The table has no target."))?.1;
        let target = variable(sheet, target, &y);
        ensure!(
            target.range.width() > 0.0,
            "The target, {}, is {} on every row, so there is nothing to predict.",
            target.name,
            significant(y[0], 5)
        );
        let (columns, constant): (Vec<_>, Vec<_>) =
            columns.into_iter().partition(|(_, values)| values.iter().any(|value| *value != values[0]));
        ensure!(
            !columns.is_empty(),
            "The table has no input that varies beside the target, {}. A study needs at least one.",
            target.name
        );
        let inputs: Vec<Variable> = columns.iter().map(|(at, values)| variable(sheet, *at, values)).collect();
        let is_unused = |&at: &usize| {
            let (role, column) = (sheet.roles[at], &sheet.table.columns[at]);
            !column.heading.text.is_empty() && (role == Role::Unused || role.is_label() && column.is_numeric())
        };
        let unused: Vec<usize> =
            (0..sheet.roles.len()).filter(is_unused).chain(constant.iter().map(|column| column.0)).collect();
        let described = |&at: &usize| match sheet.roles[at] {
            Role::Unused => sheet.name(at).into(),
            role if role.is_label() => format!("{} (read as {})", sheet.name(at), role.label()),
            _ => format!("{} (constant)", sheet.name(at)),
        };
        if !unused.is_empty() {
            let described: Vec<String> = unused.iter().map(described).collect();
            notices.push(Notice::Note(format!("Not used as inputs: {}.", list(&described, 12))));
        }
        let lacking: Vec<&str> = tunnel::INPUTS
            .into_iter()
            .filter(|role| !inputs.iter().any(|input| input.role == *role))
            .map(Role::label)
            .collect();
        if target.role == Role::Rop && !lacking.is_empty() {
            notices.push(Notice::Note(format!("M1 to M6 are left out, since they also need {}.", list(&lacking, 5))));
        }
        let intervals = Span::of(sheet.optional(Role::Interval, &mut notices)?.unwrap_or_default());
        if intervals.high > 1.2 * intervals.low {
            notices.push(Notice::Warning(
                "The rows have different sampling intervals, so their statistics are not comparable.".into(),
            ));
        }
        let mut data = Self {
            preset: preset_of(target.role, |role| inputs.iter().any(|input| input.role == role)),
            values: (0..y.len()).flat_map(|row| columns.iter().map(move |(_, values)| values[row])).collect(),
            lines: rows.iter().map(|&row| sheet.table.lines[row] as u32).collect(),
            specimens: Labels::read(sheet, Role::Specimen, &rows, None),
            copy_of: Vec::new(),
            unused: unused.into_iter().map(|at| sheet.name(at).into()).collect(),
            classes: Labels::read(sheet, Role::Class, &rows, Some("Not given")),
            interval_mm: (intervals.high <= 1.2 * intervals.low).then(|| intervals.at(0.5)),
            inputs,
            target,
            y,
            chainage_m,
            notices,
        };
        data.find_copies();
        data.notices.extend(data.leakage().map(Notice::Warning));
        Ok(data)
    }

    pub fn rows(&self) -> usize {
        self.y.len()
    }

    /// The rows that are no copy of an earlier one.
    pub fn originals(&self) -> Vec<usize> {
        (0..self.rows()).filter(|&row| self.copy_of.get(row).is_none_or(|&first| first as usize == row)).collect()
    }

    pub fn x(&self) -> ArrayView2<'_, f64> {
        ArrayView2::from_shape((self.rows(), self.inputs.len()), &self.values)
            .unwrap_or_else(|_| ArrayView2::from(&[[0.0; 0]; 0]))
    }

    pub fn column(&self, input: usize) -> Vec<f64> {
        self.x().column(input).to_vec()
    }

    pub fn names(&self) -> Vec<String> {
        self.inputs.iter().map(|input| input.name.clone()).collect()
    }

    pub fn input(&self, role: Role) -> Option<usize> {
        self.inputs.iter().position(|input| input.role == role)
    }

    /// A table of very few distinct rows repeats them by design, and is left as it is.
    fn find_copies(&mut self) {
        let mut columns = crate::learn::columns(self.x());
        columns.extend((!self.chainage_m.is_empty()).then(|| self.chainage_m.clone()));
        let super::copies::Repeats { copy_of, by_chance } = super::copies::find(&columns, &self.y);
        let originals = copy_of.iter().zip(0..).filter(|(first, row)| *first == row).count();
        if (FEWEST_ROWS..self.rows()).contains(&originals) {
            let copies = format!("Copies of other rows: {}.", count(self.rows() - originals, "row"));
            let crosses = |labels: &Labels| {
                labels.names.len() >= 3
                    && labels.of_row.iter().zip(&copy_of).any(|(own, &first)| *own != labels.of_row[first as usize])
            };
            self.notices.push(match self.specimens.as_ref().is_some_and(crosses) {
                true => Notice::Warning(format!("{copies} Some are under another specimen than their original, which flatters the held-out scores. Remove those.")),
                false => Notice::Note(format!("{copies} They are kept, and held out together with their originals.")),
            });
            self.copy_of = copy_of;
        }
        if by_chance > 0 {
            self.notices.push(Notice::Note(format!(
                "Taken as independent, since chance can explain it: {} with the same values as another. If any was entered twice, remove it, or it flatters the held-out scores.",
                count(by_chance, "row")
            )));
        }
    }

    /// Looks for a target that is a sum, product or quotient of inputs, which learners would only approximate.
    fn leakage(&self) -> Option<String> {
        let rows = crate::stats::spread(self.rows(), 2000);
        let exact = |transform: fn(f64) -> f64| {
            let read = |values: &[f64]| {
                Some(pick(values, &rows).into_iter().map(transform).collect::<Vec<_>>())
                    .filter(|v| v.iter().all(|v| v.is_finite()))
            };
            let y = read(&self.y)?;
            let (names, columns): (Vec<_>, Vec<_>) =
                (0..self.inputs.len()).filter_map(|i| Some((&self.inputs[i].name, read(&self.column(i))?))).unzip();
            let x = Some(matrix(&columns)).filter(|x| x.ncols() > 0 && x.nrows() > 3 * x.ncols())?;
            let fit =
                Linear::fit(x.view(), &y).ok().filter(|fit| super::metrics::r2(&y, &fit.predict(x.view())) > 0.998)?;
            let matters =
                |i: &usize| (fit.slopes[*i] * crate::stats::sd(&columns[*i])).abs() > 0.05 * crate::stats::sd(&y);
            Some(list(&(0..names.len()).filter(matters).map(|i| names[i]).collect::<Vec<_>>(), 6))
        };
        let culprits = exact(|value| value).or_else(|| exact(f64::ln))?;
        Some(format!(
            "Likely leakage: {} follows almost exactly from {culprits}. If it was computed from them, the scores say nothing. Set such a column to Not used.",
            self.target.name
        ))
    }
}
