//! A table of direct shear tests.

use crate::intake::{Evidence, Planned, Role, Schema, Sheet, holder};
use base::stats::pick;
use base::text::{count, fold, list};
use base::units::Dimension;
use base::{Notice, NoticeKind, Result, ensure};
use formats::heading::Heading;
use formats::{Column, Table};
use rock::strength::ShearTest;
use rock::strength::curves::{self, Curve, Reading};
use std::collections::HashMap;
use std::rc::Rc;

/// A table of direct shear tests.
pub static SCHEMA: Schema = Schema {
    key: "tests",
    roles: {
        use crate::intake::Role::*;
        &[NormalStress, ShearStress, Residual, Displacement, Jcs, Ucs, Friction, Name, Specimen, Stage, Set, Unused]
    },
    guess: guess_roles,
    is_marked_by: |_, plan| holder(plan, Role::NormalStress).and(holder(plan, Role::ShearStress)).is_some(),
    ..Schema::TABLE
};

/// What a table of direct shear tests holds.
pub struct ShearTests {
    /// The rows that have both stresses, or the peaks of the curves, in MPa.
    pub tests: Vec<ShearTest>,
    /// The joint set of each test, where the table names any.
    pub sets: Vec<Option<Rc<str>>>,
    /// Whether the table names the tests. If not, they are numbered.
    pub are_named: bool,
    /// What was converted or left out.
    pub notices: Vec<Notice>,
}

/// Two unnamed columns of numbers are normal and shear stress. A bare φ that is each test's own angle is not φr.
fn guess_roles(table: &Table, plan: &mut [Planned]) {
    if let (false, [normal, shear]) = (table.has_header(), &mut *plan) {
        normal.guess(Role::NormalStress);
        shear.guess(Role::ShearStress);
    }
    find_residual(table, plan);
    let columns = [Role::NormalStress, Role::ShearStress, Role::Friction].map(|role| holder(plan, role));
    let [Some(normal), Some(shear), Some(friction)] = columns else { return };
    let value = |at: usize, row: usize| table.columns[at].values[row];
    let is_secant = |&row: &usize| {
        let secant_deg = (value(shear, row) / value(normal, row)).atan().to_degrees();
        (secant_deg - value(friction, row)).abs() < 0.6
    };
    let rows = table.lines.len();
    if plan[friction].evidence == Evidence::DoubtfulName && 2 * (0..rows).filter(is_secant).count() > rows {
        plan[friction].guess(Role::Unused);
    }
}

/// Beside a peak shear stress, another shear stress is the residual one if a title over it says so.
fn find_residual(table: &Table, plan: &mut [Planned]) {
    if holder(plan, Role::Residual).is_some() {
        return;
    }
    let is_residual = |&at: &usize| {
        let Heading { group, name, .. } = &table.columns[at].heading;
        plan[at].role == Role::Unused && Role::recognise(&format!("{group} {name}"), &[Role::Residual]).is_some()
    };
    if let Some(at) = (0..plan.len()).filter(|&at| table.columns[at].is_numeric()).find(is_residual) {
        plan[at].settle(Role::Residual, Evidence::Alias);
    }
}

/// The column of a stress. Where the table has forces in its place, the error says so.
fn stress_column(sheet: &Sheet, role: Role) -> Result<usize> {
    let is_force =
        |column: &&Column| column.heading.known_unit().is_some_and(|unit| unit.dimension == Dimension::Force);
    let forces: Vec<&String> = sheet.table.columns.iter().filter(is_force).map(|column| &column.heading.text).collect();
    ensure!(
        sheet.find(role).is_some() || forces.is_empty(),
        Missing,
        "No column gives {}. The table has forces: {}. Divide them by the sheared area, and open it again.",
        role.label(),
        list(&forces, 4)
    );
    sheet.require(role)
}

/// One test of a table.
struct Found {
    /// Where it starts, and where its peak is.
    first_row: usize,
    peak_row: usize,
    residual_mpa: Option<f64>,
    curve: Vec<[f64; 2]>,
}

/// A test for each curve in a table of whole curves, and otherwise for each of `rows`, which have these `readings`.
fn find_tests(rows: &[usize], readings: &[Reading], notices: &mut Vec<Notice>) -> Vec<Found> {
    let Some(curves) = curves::curves(readings) else {
        return rows
            .iter()
            .map(|&row| Found { first_row: row, peak_row: row, residual_mpa: None, curve: Vec::new() })
            .collect();
    };
    let text = format!(
        "The table holds whole curves. Its {} give the peak and the residual of each of {}.",
        count(rows.len(), "reading"),
        count(curves.len(), "curve")
    );
    notices.push(Notice::note(NoticeKind::Reading, text));
    let spiked = curves.iter().filter(|curve| curve.has_spike).count();
    if spiked > 0 {
        let text = format!(
            "In {}, a lone reading stands far above the rest, and is not taken as the peak.",
            count(spiked, "curve")
        );
        notices.push(Notice::warning(NoticeKind::LeftOut, text));
    }
    let found = |Curve { readings: places, peak, residual_mpa, .. }| {
        let first_row = rows[places.start];
        let points = readings[places].iter().map(|reading| [reading.displacement_mm, reading.shear_mpa]);
        Found {
            first_row,
            peak_row: rows[peak],
            residual_mpa,
            curve: points.filter(|[along, _]| along.is_finite()).collect(),
        }
    };
    curves.into_iter().map(found).collect()
}

impl ShearTests {
    /// Fails unless some row has both a normal and a shear stress.
    pub fn read(sheet: &Sheet) -> Result<Self> {
        let mut notices = sheet.notices(|at| sheet.role(at) != Role::Unused);
        let normal_at = stress_column(sheet, Role::NormalStress)?;
        let shear_at = stress_column(sheet, Role::ShearStress)?;
        let normal = sheet.values(normal_at, &mut notices)?;
        let shear = sheet.values(shear_at, &mut notices)?;
        let residual = sheet.optional(Role::Residual, &mut notices)?;
        let displacement = sheet.optional(Role::Displacement, &mut notices)?;
        let jcs = sheet.optional(Role::Jcs, &mut notices)?;
        let ucs = sheet.optional(Role::Ucs, &mut notices)?;
        let friction = sheet.optional(Role::Friction, &mut notices)?;
        let specimens = sheet.labels(Role::Specimen, |_| String::new());
        let names = sheet.labels(Role::Name, |_| String::new());
        let sets = sheet.sets();
        let rows = sheet.complete_rows(&[(normal_at, &normal), (shear_at, &shear)], &mut notices);
        ensure!(!rows.is_empty(), Missing, "No row has both a normal and a shear stress.");

        let starts = test_starts(&names, &specimens, &shear);
        let reading = |&row: &usize| Reading {
            test: starts[row],
            displacement_mm: displacement.as_ref().map_or(f64::NAN, |values| values[row]),
            normal_mpa: normal[row],
            shear_mpa: shear[row],
        };
        let found = find_tests(&rows, &rows.iter().map(reading).collect::<Vec<_>>(), &mut notices);
        let are_curves = found.len() < rows.len();
        let first_rows: Vec<usize> = found.iter().map(|found| found.first_row).collect();
        let merged = sheet.merged_rows(Role::Specimen);
        let test = |(found, number): (Found, usize)| {
            let row = found.peak_row;
            // A curve, or a specimen whose cells were merged, has its name and its rock on its first row.
            let first = if are_curves { starts[row] } else { row };
            let rows = [row, first, merged.as_ref().map_or(row, |merged| merged[row])];
            let cell = |column: &Option<Vec<f64>>, rows: &[usize]| {
                column.as_ref().and_then(|values| rows.iter().map(|&row| values[row]).find(|value| value.is_finite()))
            };
            let specimen = Some(specimens[first].clone()).filter(|name| !name.is_empty());
            let name = Some(names[first].clone()).filter(|name| !name.is_empty()).or_else(|| specimen.clone());
            ShearTest {
                name: name.unwrap_or_else(|| if are_curves { number } else { row + 1 }.to_string()),
                specimen,
                stage: 1,
                normal_mpa: normal[row],
                shear_mpa: shear[row],
                residual_mpa: cell(&residual, &[row]).or(found.residual_mpa),
                curve: found.curve,
                jcs_mpa: cell(&jcs, &rows),
                ucs_mpa: cell(&ucs, &rows),
                friction_deg: cell(&friction, &rows),
            }
        };
        let set_of = |&row: &usize| sets.as_ref().map(|sets| sets[row].clone());
        let mut read = Self {
            tests: found.into_iter().zip(1..).map(test).collect(),
            sets: first_rows.iter().map(set_of).collect(),
            are_named: sheet.find(Role::Name).is_some_and(|at| sheet.plan[at].evidence > Evidence::DoubtfulName),
            notices,
        };
        // A borehole yields many specimens.
        let is_borehole = |at: usize| fold(&sheet.table.columns[at].heading.name).starts_with("borehole");
        let names_specimens = !sheet.find(Role::Specimen).is_some_and(is_borehole);
        read.number_stages(&pick(&sheet.labels(Role::Stage, |_| String::new()), &first_rows), names_specimens);
        Ok(read)
    }

    /// Gives each test its stage: the number in its `label`, or else its place among the tests on its specimen.
    ///
    /// Tests with no specimen share one if they share a name. Labels such as I, II, III count from their first.
    fn number_stages(&mut self, labels: &[String], names_specimens: bool) {
        let mut seen: HashMap<(Option<Rc<str>>, String), usize> = HashMap::new();
        let mut spellings: Vec<&String> = Vec::new();
        for ((test, set), label) in self.tests.iter_mut().zip(&self.sets).zip(labels) {
            let specimen = test.specimen.as_ref().unwrap_or(&test.name);
            let times = seen.entry((set.clone(), specimen.clone())).or_default();
            *times += 1;
            let digits = label.split(|c: char| !c.is_ascii_digit()).find(|run| !run.is_empty());
            let number = digits.unwrap_or_default().parse::<usize>();
            test.stage = match number {
                Ok(number) => number + usize::from(labels[0] == "0"),
                Err(_) if label.is_empty() => {
                    if names_specimens {
                        *times
                    } else {
                        1
                    }
                }
                Err(_) => {
                    spellings.extend((!spellings.contains(&label)).then_some(label));
                    spellings.iter().take_while(|other| **other != label).count() + 1
                }
            };
        }
    }
}

/// For each row, the first of the run of rows that bear its names. A blank name continues the one above.
fn test_starts(names: &[String], specimens: &[String], shear: &[f64]) -> Vec<usize> {
    // A name on every row numbers the readings, not the tests, if the first row is before the loading.
    let starts_unloaded = shear.iter().any(|later| *later > 4.0 * shear[0]);
    let numbers_rows = starts_unloaded && names.len() > 2 && names.array_windows().all(|[a, b]| a != b);
    let mut starts = vec![0; names.len()];
    for row in 1..names.len() {
        let start = starts[row - 1];
        let goes_on = |labels: &[String]| labels[row].is_empty() || labels[row] == labels[start];
        starts[row] = if (numbers_rows || goes_on(names)) && goes_on(specimens) { start } else { row };
    }
    starts
}
