//! Reads a study's rows from a table, and says what it leaves out.

use super::checks::{find_copies, leakage};
use super::columns::{Preset, SCHEMA, is_input, preset_of, target_of};
use super::dataset::{Dataset, Labels};
use super::usable::{Column, usable_rows};
use crate::intake::{ReadFrom, Role, Sheet, Source, Variable, Wanted};
use crate::job::Context;
use base::stats::{Span, median, pick};
use base::text::{list, significant};
use base::{Notice, NoticeKind, Result, ensure, error};
use rock::tunnel::Published;
use std::collections::HashMap;
use std::rc::Rc;

/// The columns that a study uses, on the rows that it can use.
struct Numbers {
    /// By their place in the table.
    rows: Vec<usize>,
    inputs: Vec<Column>,
    target: Column,
    chainage_m: Vec<f64>,
}

impl Dataset {
    /// Reads a table, or recalls it. Fails if it has too few complete rows, or no target or input that varies.
    pub fn load(source: &Source, context: &Context) -> Result<Rc<Self>> {
        context.remember(source, || Self::read(&Sheet::load(&SCHEMA, source, context)?))
    }

    fn read(sheet: &Sheet) -> Result<Self> {
        let mut notices = sheet.notices(|at| sheet.role(at) != Role::Unused);
        let Numbers { rows, inputs, target, chainage_m } = read_numbers(sheet, &mut notices)?;
        let y = target.values;
        let target = variable(sheet, target.at, &y);
        ensure!(
            target.range.width() > 0.0,
            Invalid,
            "The target, {}, is {} on every row, so there is nothing to predict.",
            target.name,
            significant(y[0], 5)
        );
        let (columns, constant): (Vec<_>, Vec<_>) = inputs.into_iter().partition(Column::varies);
        ensure!(
            !columns.is_empty(),
            Missing,
            "The table has no input that varies beside the target, {}. A study needs at least one.",
            target.name
        );
        let inputs: Vec<Variable> = columns.iter().map(|column| variable(sheet, column.at, &column.values)).collect();
        let unused = unused_columns(sheet, &constant, &mut notices);
        notices.extend(lacking_for_rate_formulas(&inputs, &target));
        let interval_mm = sampling_interval(sheet, &mut notices)?;
        let mut data = Self {
            preset: preset_of(target.role, |role| inputs.iter().any(|input| input.role == role)),
            values: (0..y.len()).flat_map(|row| columns.iter().map(move |column| column.values[row])).collect(),
            lines: rows.iter().map(|&row| sheet.table.lines[row] as u32).collect(),
            specimens: Labels::read(sheet, Role::Specimen, &rows, None),
            copy_of: Vec::new(),
            unused,
            classes: Labels::read(sheet, Role::Class, &rows, Some("Not given")),
            interval_mm,
            inputs,
            target,
            y,
            chainage_m,
            notices,
        };
        find_copies(&mut data);
        data.notices.extend(leakage(&data));
        Ok(data)
    }
}

/// The inputs, the target and the chainage, without the rows that lack one of them.
fn read_numbers(sheet: &Sheet, notices: &mut Vec<Notice>) -> Result<Numbers> {
    let target = target_of(&sheet.plan).ok_or_else(|| sheet.missing("a target to predict"))?;
    let preset = preset_of(sheet.role(target), |role| sheet.find(role).is_some());
    let inputs = input_places(sheet, target, preset);
    let mut columns = Vec::new();
    for at in inputs.iter().copied().chain([target]).chain(sheet.find(Role::Chainage)) {
        columns.push(Column { at, values: sheet.values(at, notices)? });
    }
    let rows = usable_rows(sheet, &columns, preset, notices)?;
    for column in &mut columns {
        column.values = pick(&column.values, &rows);
    }
    let mut others = columns.split_off(inputs.len()).into_iter();
    let target = others.next().ok_or_else(|| error!(Missing, "The table has no target."))?;
    let chainage_m = others.next().map(|column| column.values).unwrap_or_default();
    Ok(Numbers { rows, inputs: columns, target, chainage_m })
}

/// Where the inputs are in the table. A preset's come in the paper's order, whatever the file's.
fn input_places(sheet: &Sheet, target: usize, preset: Preset) -> Vec<usize> {
    let mut inputs: Vec<usize> = (0..sheet.plan.len()).filter(|&at| at != target && is_input(sheet.role(at))).collect();
    if preset != Preset::Plain {
        let order: Vec<Role> = Role::properties().chain(Role::statistics()).collect();
        inputs.sort_by_key(|&at| order.iter().position(|role| *role == sheet.role(at)).unwrap_or(order.len()));
    }
    inputs
}

/// A column as a variable, under a name that no other column has.
fn variable(sheet: &Sheet, at: usize, values: &[f64]) -> Variable {
    let role = sheet.role(at);
    let heading = &sheet.table.columns[at].heading;
    let unit = sheet.unit(at, &Wanted::of_role(role));
    let origin = Some(ReadFrom { heading: heading.text.clone(), unit: unit.symbol.clone(), factor: unit.factor });
    let named = Variable { origin, ..Variable::of_role(role, Span::of(values.iter().copied()), median(values)) };
    if !matches!(role, Role::Input | Role::Target) {
        return named;
    }
    let twins = |same: &dyn Fn(usize) -> bool| (0..sheet.plan.len()).filter(|&other| same(other)).count() > 1;
    if !twins(&|other| sheet.name(other) == heading.name) {
        Variable { name: heading.name.clone(), unit: unit.symbol, ..named }
    } else if !twins(&|other| sheet.table.columns[other].heading.text == heading.text) {
        // The whole heading states the unit already.
        Variable { name: heading.text.clone(), unit: String::new(), ..named }
    } else {
        Variable { name: format!("{} {}", heading.name, at + 1), unit: unit.symbol, ..named }
    }
}

/// The names of the columns that might have been inputs and are not. It adds a notice of why.
fn unused_columns(sheet: &Sheet, constant: &[Column], notices: &mut Vec<Notice>) -> Vec<String> {
    let is_unused = |&at: &usize| {
        let role = sheet.role(at);
        let column = &sheet.table.columns[at];
        !column.heading.text.is_empty() && (role == Role::Unused || role.is_label() && column.is_numeric())
    };
    let unused: Vec<usize> =
        (0..sheet.plan.len()).filter(is_unused).chain(constant.iter().map(|column| column.at)).collect();
    let described = |&at: &usize| match sheet.role(at) {
        Role::Unused => None,
        role if role.is_label() => Some(format!("{} (read as {})", sheet.name(at), role.label())),
        _ => Some(format!("{} (constant)", sheet.name(at))),
    };
    let described: Vec<String> = unused.iter().filter_map(described).collect();
    if !described.is_empty() {
        notices.push(Notice::note(NoticeKind::LeftOut, format!("Not used as inputs: {}.", list(&described, 12))));
    }
    unused.into_iter().map(|at| sheet.name(at).into()).collect()
}

/// A notice of the inputs that M1 to M6 need, if the target is a rate and the table lacks some.
fn lacking_for_rate_formulas(inputs: &[Variable], target: &Variable) -> Option<Notice> {
    let lacking: Vec<&str> = Published::INPUTS
        .iter()
        .map(|&property| Role::from(property))
        .filter(|role| !inputs.iter().any(|input| input.role == *role))
        .map(Role::label)
        .collect();
    if target.role != Role::Rop || lacking.is_empty() {
        return None;
    }
    let text = format!("M1 to M6 are left out, since they also need {}.", list(&lacking, 5));
    Some(Notice::note(NoticeKind::LeftOut, text))
}

/// The sampling interval in mm, if the rows agree on it to within 20 %. It adds a warning if they disagree.
fn sampling_interval(sheet: &Sheet, notices: &mut Vec<Notice>) -> Result<Option<f64>> {
    let intervals = Span::of(sheet.optional(Role::Interval, notices)?.unwrap_or_default());
    if intervals.high > 1.2 * intervals.low {
        notices.push(Notice::warning(
            NoticeKind::Doubtful,
            "The rows have different sampling intervals, so their statistics are not comparable.",
        ));
    }
    Ok((intervals.high <= 1.2 * intervals.low).then(|| intervals.at(0.5)))
}

impl Labels {
    /// Rows without a name each stand alone, unless they may share the `blank` one.
    fn read(sheet: &Sheet, role: Role, rows: &[usize], blank: Option<&str>) -> Option<Self> {
        let column = sheet.name(sheet.find(role)?).into();
        let all =
            sheet.labels(role, |row| blank.map_or_else(|| format!("row {}", sheet.table.lines[row]), String::from));
        let mut names = Vec::new();
        let mut known = HashMap::new();
        let mut number = |row: usize| {
            *known.entry(&all[row]).or_insert_with(|| {
                names.push(all[row].clone());
                names.len() as u32 - 1
            })
        };
        let of_row = rows.iter().map(|&row| number(row)).collect();
        (names.len() < rows.len()).then_some(Self { column, names, of_row })
    }
}
