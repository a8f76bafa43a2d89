//! Asks about a file that reads, but gives no profile a JRC that rock can have.

use super::columns::{self, SCHEMA, USUAL_LENGTH_MM};
use super::results::Results;
use crate::intake::{Evidence, Role, Sheet, Source, Wanted};
use crate::job::Context;
use base::stats::Span;
use base::text::fixed;
use base::units::Unit;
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

/// Why the unit of a trace's heights is in doubt, and whether they are too large. `None` if its fault lies elsewhere.
fn symptom(trace: &Trace, analysis: &Result<Analysis>) -> Option<(String, bool)> {
    let [length, height] = [0, 1].map(|axis| Span::of(trace.points.iter().map(|point| point[axis])).width());
    let name = &trace.name;
    match analysis.as_ref().map(Analysis::headline_jrc) {
        // A few mm of any surface give no JRC to judge a unit by.
        _ if length < *USUAL_LENGTH_MM.start() => None,
        Ok(_) if height == 0.0 => Some((format!("Every height of {name} is {}.", trace.points[0][1]), false)),
        Ok(jrc) => Some((format!("{name} would have a JRC of {}.", fixed(jrc, 1)), jrc > 0.0)),
        Err(_) => (height > length).then(|| (format!("{name} would be higher than it is long."), true)),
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
    let Some((symptom, is_too_rough)) = first_symptom.filter(|_| unit.evidence != Evidence::Choice) else {
        return Ok(());
    };
    let doubt = format!("{symptom} No joint is like that, so the heights may not be in {}.", unit.symbol);
    let mut question = sheet.ask_unit(&doubt, &heights, &wanted);
    if let ErrorKind::Ambiguous(choices) = &mut question.kind {
        // Only a unit that could mend it is offered, so files with opposite faults are asked about apart.
        let could_mend = |symbol: &str| {
            let ratio = Unit::parse(symbol).map_or(1.0, |other| 1e3 * other.size / unit.factor);
            (ratio - 1.0).abs() < 1e-9 || (ratio < 1.0) == is_too_rough
        };
        choices.retain(|(_, choice)| if let Choice::Unit(_, symbol) = choice { could_mend(symbol) } else { true });
        if sheet.find(Role::X).is_none() {
            choices.push(("Spacing (mm)".into(), Choice::Spacing));
        }
    }
    Err(question)
}
