//! Asks about a scan whose heights are likely in another unit than its positions.

use super::columns;
use super::matrix::is_matrix;
use super::measure::Scan;
use crate::intake::{Evidence, Preview, Role, Sheet, Source, Wanted, length_units};
use crate::job::Context;
use base::stats::{Span, mean};
use base::text::fixed;
use base::{Choice, Error, ErrorKind, Result};
use formats::mesh::Format;
use rock::roughness::equations::PLAUSIBLE;
use rock::roughness::surface::DirectionalZ2;

/// What the user confirms when a matrix's heights are right as they are.
const AS_THEY_ARE: &str = "the heights as they are";

/// The plan of a scan that is a table, read again. `None` for a mesh.
fn sheet(source: &Source, context: &Context) -> Option<Sheet> {
    let bytes = context.bytes(&source.file.id).ok().filter(|bytes| Format::of(&source.name, bytes).is_none())?;
    columns::sheet(&bytes, source).ok()
}

/// The question for the unit of the heights, unless the user has answered it.
fn question(symptom: &str, sheet: &Sheet) -> Option<Error> {
    let doubt = format!("{symptom} No joint is like that, so the heights may be in another unit than x and y.");
    if is_matrix(&sheet.table) {
        let mut choices: Vec<_> = length_units().map(|unit| (unit.clone(), Choice::LengthUnit(unit))).collect();
        choices.push(("Use the values as they are".into(), Choice::Confirm(vec![AS_THEY_ARE.into()])));
        let question = Error::question(format!("{doubt} Which unit are they in?"), choices);
        return (!sheet.source.has_confirmed(AS_THEY_ARE)).then_some(question);
    }
    let at = sheet.find(Role::Height)?;
    let wanted = Wanted::of_role(Role::Height);
    (sheet.unit(at, &wanted).evidence != Evidence::Choice).then(|| sheet.ask_unit(&doubt, &[at], &wanted))
}

/// Whether a cloud's heights span far more than its positions do.
fn is_spire(sheet: &Sheet) -> bool {
    let width = |role: Role| sheet.optional(role, &mut Vec::new()).ok()?.map(|values| Span::of(values).width());
    let [Some(x), Some(y), Some(z)] = [Role::X, Role::Y, Role::Height].map(width) else { return false };
    z > 10.0 * x.max(y)
}

/// The scan's JRC, if another unit is its likely cause. A step or a broken face can reach twice the plausible.
fn implausible_jrc(source: &Source, context: &Context) -> Result<Option<f64>> {
    let rose = Scan::of(source).derived(context, DirectionalZ2::of)?;
    let all_round = |rose: &DirectionalZ2| mean(&Vec::from_iter((0..180).map(|degrees| rose.jrc(degrees.into()))));
    let explicable = Span::new(PLAUSIBLE.low, 2.0 * PLAUSIBLE.high);
    Ok(Option::as_ref(&rose).map(all_round).filter(|jrc| jrc.is_finite() && !explicable.contains(*jrc)))
}

/// Reads a scan, and asks for the unit of its heights if they make no surface that a joint can have.
pub fn check(source: &Source, context: &Context) -> Result<()> {
    let problem = match implausible_jrc(source, context) {
        Ok(None) => None,
        Ok(Some(jrc)) => {
            let symptom = format!("The scan would have a JRC of {}.", fixed(jrc, 1));
            sheet(source, context).and_then(|sheet| question(&symptom, &sheet))
        }
        Err(error) if error.kind == ErrorKind::Limit => Some(error),
        Err(error) => {
            let spire = sheet(source, context).filter(is_spire);
            spire.and_then(|sheet| question("The scan is far higher than it is wide.", &sheet)).or(Some(error))
        }
    };
    problem.map_or(Ok(()), Err)
}

/// The plan of a scan that has a problem, and so may have no surface to take it from.
pub fn preview(source: &Source, context: &Context) -> Option<Preview> {
    Some(columns::preview(&sheet(source, context)?))
}
