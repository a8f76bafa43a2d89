//! Asks about a file that reads, but gives no profile a JRC that rock can have.

use super::columns::{self, SCHEMA};
use super::results::Results;
use crate::intake::{Evidence, Role, Sheet, Source, Wanted};
use crate::job::Context;
use base::stats::Span;
use base::text::fixed;
use base::{Choice, ErrorKind, Result, Trace};
use rock::roughness::equations::PLAUSIBLE;
use rock::roughness::{Analysis, Preparation};

fn is_plausible(analysis: &Analysis) -> bool {
    PLAUSIBLE.contains(analysis.headline_jrc())
}

/// For each of this many files, whether it has a profile with a plausible JRC.
pub fn sound_files(results: &Results, files: usize) -> Vec<bool> {
    let mut is_sound = vec![false; files];
    for (index, analysis) in results.analyses.iter().enumerate() {
        is_sound[results.file(index)] |= is_plausible(analysis);
    }
    is_sound
}

/// Why the unit of a trace's heights is in doubt. `None` if its fault lies elsewhere.
fn symptom(trace: &Trace, analysis: &Result<Analysis>) -> Option<String> {
    let [length, height] = [0, 1].map(|axis| Span::of(trace.points.iter().map(|point| point[axis])).width());
    match analysis {
        Ok(_) if height == 0.0 => Some(format!("Every height of {} is {}.", trace.name, trace.points[0][1])),
        Ok(analysis) => Some(format!("{} would have a JRC of {}.", trace.name, fixed(analysis.headline_jrc(), 1))),
        Err(_) => (height > length && length > 0.0).then(|| format!("{} would be higher than it is long.", trace.name)),
    }
}

/// Reads one file, and asks for the unit of its heights if no profile in it is plausible.
pub fn check(source: &Source, context: &Context) -> Result<()> {
    let (traces, _) = columns::read(source, context)?;
    let mut first_symptom = None;
    for trace in &traces {
        let analysis = Analysis::of(trace, &Preparation::default());
        if analysis.as_ref().is_ok_and(is_plausible) {
            return Ok(());
        }
        first_symptom = first_symptom.or_else(|| symptom(trace, &analysis));
    }
    let sheet = Sheet::load(&SCHEMA, source, context)?;
    let heights = sheet.all(Role::Height);
    let wanted = Wanted::of_role(Role::Height);
    let unit = sheet.unit(heights[0], &wanted);
    let Some(symptom) = first_symptom.filter(|_| unit.evidence != Evidence::Choice) else { return Ok(()) };
    let doubt = format!("{symptom} No joint is like that, so the heights may not be in {}.", unit.symbol);
    let mut question = sheet.ask_unit(&doubt, &heights, &wanted);
    if let (None, ErrorKind::Ambiguous(choices)) = (sheet.find(Role::X), &mut question.kind) {
        choices.push(("Spacing (mm)".into(), Choice::Spacing));
    }
    Err(question)
}
