//! Profiles as rows of a study: to predict, to classify, or to learn from.

use super::settings::Input;
use crate::features::study::show::classes::membership_table;
use crate::features::study::{Chosen, Comparison, Dataset};
use crate::intake::{Role, Variable};
use crate::job::Context;
use crate::present::with_statistics;
use base::stats::Span;
use base::text::{count, fixed};
use base::{NoticeKind, Result, ensure, error};
use document::{Document, ResultTable};
use learn::Predict;
use learn::explore::Classes;
use ndarray::ArrayView1;
use rock::roughness::{Analysis, Statistics};

/// The profiles' statistics at an interval, as the inputs of a JRC study. NaN where a profile is too coarse.
fn as_inputs(analyses: &[Analysis], inputs: &[Variable], interval_mm: f64) -> ndarray::Array2<f64> {
    let rows: Vec<Option<Statistics>> = analyses.iter().map(|analysis| analysis.statistics_at(interval_mm)).collect();
    let value = |row: usize, input: usize| Some(rows[row]?.get(inputs[input].role.statistic()?));
    ndarray::Array2::from_shape_fn((rows.len(), inputs.len()), |(row, input)| value(row, input).unwrap_or(f64::NAN))
}

/// The study's model on each profile, at the interval that it was trained on.
pub(super) fn study_model(
    chosen: &Chosen,
    analyses: &[Analysis],
    document: &mut Document,
    context: &Context,
) -> Result<Option<(String, Vec<f64>)>> {
    let study = &chosen.study;
    let comparison = Comparison::of(&chosen.study, context)?;
    let Some(interval) = study.settings.interval_mm else {
        document.note(
            NoticeKind::LeftOut,
            "The study's model is not applied here until the study is told its sampling interval.",
        );
        return Ok(None);
    };
    let scored = comparison.chosen_fitted(chosen.model.as_ref());
    let x = as_inputs(analyses, &study.inputs, interval);
    if !scored.entry.candidate.caveat.is_empty() {
        document.note(
            NoticeKind::LeftOut,
            format!("The study's model, {}, is not applied here. {}.", scored.name(), scored.entry.candidate.caveat),
        );
        return Ok(None);
    }
    let predicted = study.model(&scored.entry, context)?.predict(x.view());
    let is_complete = |row: ArrayView1<f64>| row.iter().all(|value| value.is_finite());
    let predicted =
        predicted.into_iter().zip(x.rows()).map(|(value, row)| if is_complete(row) { value } else { f64::NAN });
    let is_outside =
        |row: &ArrayView1<f64>| row.iter().zip(&study.inputs).any(|(&value, input)| !input.range.contains(value));
    let outside = x.rows().into_iter().filter(is_outside).count();
    let synthetic = if study.source.synthetic { ", synthetic" } else { "" };
    let basis = format!(
        "Study model: {} from {}, applied at {interval} mm, with a {} % interval of ± {}. \
         Outside its training data or too coarse for it: {}.",
        scored.name(),
        study.source.name,
        scored.held_out.coverage_percent(),
        fixed(scored.held_out.margin(), 1),
        count(outside, "profile")
    );
    document.note(NoticeKind::OutOfRange, basis);
    Ok(Some((format!("Study model ({}{synthetic})", scored.name()), predicted.collect())))
}

/// Whether a profile gives every one of a study's inputs.
pub fn gives_all(inputs: &[Variable]) -> bool {
    inputs.iter().all(|input| input.role.statistic().is_some())
}

/// The class of each profile among those of a table. `typed_interval` is the table's sampling, as the user gave it.
pub fn classes_table(
    input: &Input,
    data: &Dataset,
    classes: &Classes,
    typed_interval: Option<f64>,
    context: &Context,
) -> Result<ResultTable> {
    let known = data.interval_mm.or(typed_interval);
    let interval = known.unwrap_or(0.5);
    let results = input.results(context)?;
    let names = results.analyses.iter().map(|analysis| &analysis.name);
    let assignment = classes.assign(as_inputs(&results.analyses, &data.inputs, interval).view());
    let reason = if known.is_none() { ", since the table gives no interval" } else { "" };
    Ok(membership_table("Class of each open profile", names, &assignment)
        .footnote(format!("From their statistics at {interval} mm{reason}.")))
}

/// A profile with a measured JRC.
struct Labelled<'a> {
    set: &'a str,
    analysis: &'a Analysis,
    specimen: &'a str,
    jrc: f64,
}

/// The profiles of some named sets that have a measured JRC, as a table that a study can open.
pub fn study_table(sets: &[(String, Input)], context: &Context) -> Result<ResultTable> {
    let all = sets.iter().map(|(_, input)| input.results(context)).collect::<Result<Vec<_>>>()?;
    let mut rows = Vec::new();
    for ((set, input), results) in sets.iter().zip(&all) {
        let (labels, _) = input.labels.of_profiles(results);
        for (index, analysis) in results.analyses.iter().enumerate() {
            if labels[index].is_finite() && !input.left_out.contains(results.key(index)) {
                let specimen = results.trace(index).specimen.as_ref().unwrap_or(&analysis.name);
                rows.push(Labelled { set, analysis, specimen, jrc: labels[index] });
            }
        }
    }
    ensure!(!rows.is_empty(), Missing, "No profile has a measured JRC yet. Type or paste the values, then try again.");
    // The coarsest, which every profile can give.
    let interval = Span::of(rows.iter().map(|row| row.analysis.interval_mm)).high;
    let at_interval = |Labelled { analysis, .. }: &Labelled| {
        analysis
            .statistics_at(interval)
            .ok_or_else(|| error!(NoResult, "Profile {} cannot give statistics at {interval} mm.", analysis.name))
    };
    // Two sets may each have a specimen 1.
    let has_several = rows.iter().any(|row| row.set != rows[0].set);
    let in_set = |row: &Labelled, name: &str| if has_several { format!("{}/{name}", row.set) } else { name.into() };
    let table = ResultTable::new("", "Profile", rows.iter().map(|row| in_set(row, &row.analysis.name)))
        .text("Specimen", rows.iter().map(|row| in_set(row, row.specimen)));
    let table = with_statistics(table, &rows.iter().map(at_interval).collect::<Result<Vec<_>>>()?);
    Ok(table.number(Role::Interval.heading(), vec![interval; rows.len()]).number("JRC", rows.iter().map(|row| row.jrc)))
}
