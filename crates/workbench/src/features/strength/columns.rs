//! A table of direct shear tests.

use crate::intake::{Evidence, Planned, Role, Schema, Sheet, holder};
use base::stats::pick;
use base::text::{count, list};
use base::units::Dimension;
use base::{Notice, NoticeKind, Result, ensure};
use formats::{Column, Table};
use rock::strength::ShearTest;
use rock::strength::curves::{self, Reading};

/// A table of direct shear tests.
pub static SCHEMA: Schema = Schema {
    key: "tests",
    roles: {
        use crate::intake::Role::*;
        &[NormalStress, ShearStress, Displacement, Jcs, Ucs, Friction, Name, Specimen, Unused]
    },
    guess: guess_roles,
    is_marked_by: |_, plan| holder(plan, Role::NormalStress).and(holder(plan, Role::ShearStress)).is_some(),
    ..Schema::TABLE
};

/// What a table of direct shear tests holds.
pub struct ShearTests {
    /// The rows that have both stresses, or the peaks of the curves, in MPa.
    pub tests: Vec<ShearTest>,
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

/// The rows that are tests: the peak of each curve in a table of whole curves, and otherwise all of `rows`.
fn peak_rows(rows: Vec<usize>, readings: &[Reading], notices: &mut Vec<Notice>) -> Vec<usize> {
    let Some(peaks) = curves::peaks(readings) else { return rows };
    let text = format!(
        "The table holds whole curves. Of its {}, the peak of each of {} is used.",
        count(rows.len(), "reading"),
        count(peaks.len(), "curve")
    );
    notices.push(Notice::note(NoticeKind::Reading, text));
    pick(&rows, &peaks)
}

impl ShearTests {
    /// Fails unless some row has both a normal and a shear stress.
    pub fn read(sheet: &Sheet) -> Result<Self> {
        let mut notices = sheet.notices(|at| sheet.role(at) != Role::Unused);
        let normal_at = stress_column(sheet, Role::NormalStress)?;
        let shear_at = stress_column(sheet, Role::ShearStress)?;
        let normal = sheet.values(normal_at, &mut notices)?;
        let shear = sheet.values(shear_at, &mut notices)?;
        let displacement = sheet.optional(Role::Displacement, &mut notices)?;
        let jcs = sheet.optional(Role::Jcs, &mut notices)?;
        let ucs = sheet.optional(Role::Ucs, &mut notices)?;
        let friction = sheet.optional(Role::Friction, &mut notices)?;
        let specimens = sheet.labels(Role::Specimen, |_| String::new());
        let names = sheet.labels(Role::Name, |_| String::new());
        let rows = sheet.complete_rows(&[(normal_at, &normal), (shear_at, &shear)], &mut notices);
        ensure!(!rows.is_empty(), Missing, "No row has both a normal and a shear stress.");

        let starts = test_starts(&names, &specimens);
        let reading = |&row: &usize| Reading {
            test: starts[row],
            displacement_mm: displacement.as_ref().map_or(f64::NAN, |values| values[row]),
            normal_mpa: normal[row],
            shear_mpa: shear[row],
        };
        let readings: Vec<Reading> = rows.iter().map(reading).collect();
        let rows = peak_rows(rows, &readings, &mut notices);
        let are_peaks = rows.len() < readings.len();
        let merged = sheet.merged_rows(Role::Specimen);
        let test = |(&row, number): (&usize, usize)| {
            // A curve, or a specimen whose cells were merged, has its name and its rock on its first row.
            let first = if are_peaks { starts[row] } else { row };
            let rows = [row, first, merged.as_ref().map_or(row, |merged| merged[row])];
            let cell = |column: &Option<Vec<f64>>| {
                column.as_ref().and_then(|values| rows.iter().map(|&row| values[row]).find(|value| value.is_finite()))
            };
            let specimen = Some(specimens[first].clone()).filter(|name| !name.is_empty());
            let name = Some(names[first].clone()).filter(|name| !name.is_empty()).or_else(|| specimen.clone());
            ShearTest {
                name: name.unwrap_or_else(|| if are_peaks { number } else { row + 1 }.to_string()),
                specimen,
                normal_mpa: normal[row],
                shear_mpa: shear[row],
                jcs_mpa: cell(&jcs),
                ucs_mpa: cell(&ucs),
                friction_deg: cell(&friction),
            }
        };
        let are_named = sheet.find(Role::Name).is_some_and(|at| sheet.plan[at].evidence > Evidence::DoubtfulName);
        Ok(Self { tests: rows.iter().zip(1..).map(test).collect(), are_named, notices })
    }
}

/// For each row, the first of the run of rows that bear its names. A blank name continues the one above.
fn test_starts(names: &[String], specimens: &[String]) -> Vec<usize> {
    // A name on every reading numbers the readings, not the tests.
    let numbers_rows = names.len() > 2 && names.array_windows().all(|[a, b]| a != b);
    let mut starts = vec![0; names.len()];
    for row in 1..names.len() {
        let start = starts[row - 1];
        let goes_on = |labels: &[String]| labels[row].is_empty() || labels[row] == labels[start];
        starts[row] = if (numbers_rows || goes_on(names)) && goes_on(specimens) { start } else { row };
    }
    starts
}
