//! The Profiles page: the JRC of a set.

use super::study::Chosen;
use super::{given, mark_synthetic, yes_no};
use crate::chart::Chart;
use crate::document::{Document, Figure, ResultTable, count, fixed, significant};
use crate::import::{Kind, Source, Table};
use crate::job::{AssetId, Context};
use crate::learn::{Predict, matrix};
use crate::roughness::equations::{self, EQUATIONS};
use crate::roughness::{Analysis, Preparation, Results, SetJrc, statistics};
use crate::stats::{Span, mean};
use crate::study::{Comparison, Variable};
use crate::{Result, ensure};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::rc::Rc;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Input {
    pub sources: Vec<Source>,
    pub preparation: Preparation,
    /// Measured JRC as the user typed or pasted it: a name and a value on each line, or values alone in order.
    pub labels: String,
}

/// How one profile is shown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Detail {
    pub selected: String,
    pub true_scale: bool,
    /// Real profiles to compare with by eye, in place of the generated ones.
    pub references: Option<Input>,
}

impl Input {
    pub fn results(&self, context: &Context) -> Result<Rc<Results>> {
        Results::load(&self.sources, &self.preparation, context)
    }

    pub fn is_synthetic(&self) -> bool {
        self.sources.iter().any(|source| source.synthetic)
    }

    /// Each profile's measured JRC, or NaN. Also the names among the labels that match no profile.
    pub fn measured(&self, results: &Results) -> Result<(Vec<f64>, Vec<String>)> {
        let profiles = results.analyses.len();
        let mut values: Vec<f64> = (0..profiles).map(|i| results.trace(i).measured_jrc.unwrap_or(f64::NAN)).collect();
        if self.labels.trim().is_empty() {
            return Ok((values, Vec::new()));
        }
        let source = Source::new("", AssetId::from("").into());
        let table =
            Table::read(self.labels.as_bytes(), &source, Kind::Rows).map_err(|error| error.within("Measured JRC"))?;
        let (names, labels) = (&table.columns[0], &table.columns[table.columns.len() - 1]);
        ensure!(
            labels.texts.is_empty(),
            "Measured JRC, line {}: '{}' is not a number.",
            table.lines[labels.texts[0].0],
            labels.texts[0].1
        );
        if table.columns.len() == 1 {
            ensure!(
                labels.values.len() == profiles,
                "Measured JRC has {} for {}. Give one for each, or put each after its profile's name.",
                count(labels.values.len(), "value"),
                count(profiles, "profile")
            );
            return Ok((labels.values.clone(), Vec::new()));
        }
        let mut by_name: HashMap<String, (Vec<f64>, bool)> = HashMap::new();
        labels
            .values
            .iter()
            .enumerate()
            .filter(|(_, value)| value.is_finite())
            .for_each(|(row, &value)| by_name.entry(names.label(row).to_lowercase()).or_default().0.push(value));
        for (index, value) in values.iter_mut().enumerate() {
            let trace = results.trace(index);
            let key = [Some(&trace.name), trace.specimen.as_ref()]
                .into_iter()
                .flatten()
                .map(|name| name.to_lowercase())
                .find(|name| by_name.contains_key(name));
            if let Some((labels, used)) = key.and_then(|key| by_name.get_mut(&key)) {
                (*value, *used) = (mean(labels), true);
            }
        }
        let mut unmatched: Vec<String> =
            by_name.into_iter().filter(|(_, (_, used))| !used).map(|(name, _)| name).collect();
        unmatched.sort();
        Ok((values, unmatched))
    }
}

/// The profiles' statistics at an interval, as the inputs of a JRC study. NaN where a profile is too coarse.
pub(super) fn as_inputs(analyses: &[Analysis], inputs: &[Variable], interval_mm: f64) -> ndarray::Array2<f64> {
    let rows: Vec<_> = analyses.iter().map(|analysis| analysis.statistics_at(interval_mm)).collect();
    matrix(
        &inputs
            .iter()
            .map(|input| rows.iter().map(|row| row.map_or(f64::NAN, |row| row.get(input.role))).collect::<Vec<_>>())
            .collect::<Vec<_>>(),
    )
}

/// The set's JRC, and what it rests on. `noun` says what its profiles are.
pub(super) fn answer(set: &SetJrc, noun: &str) -> Vec<Figure> {
    let Some(first) = set.counted.first() else {
        return vec![Figure::new("JRC", "–", format!("No {noun} has a plausible value"))];
    };
    let source = match set.counted.iter().all(|analysis| analysis.headline == first.headline) {
        true => EQUATIONS[first.headline].name(),
        false => format!("By the equation that suits each {noun}'s spacing"),
    };
    let is_single = set.counted.len() == 1;
    let label = if is_single { "JRC".into() } else { format!("Mean JRC of {}", count(set.counted.len(), noun)) };
    let mut figures = vec![Figure::new(label, fixed(set.jrc(), 1), source)];
    if let Some(spread) = set.spread() {
        let values = set.values();
        let Span { low, high } = Span::of(values.iter().copied());
        let over = count(values.len(), if is_single { "window" } else { noun });
        let detail = format!("Standard deviation over {over}, which run from {} to {}", fixed(low, 1), fixed(high, 1));
        figures.push(Figure::new("Spread", format!("± {}", fixed(spread, 1)), detail));
    }
    let length = significant(set.mean_of(Analysis::measured_length_mm), 3);
    let [low, high] = [set.mean_of(|a| a.range().low), set.mean_of(|a| a.range().high)].map(|end| fixed(end, 1));
    figures.extend([
        Figure::new("Class", equations::class(set.jrc()), format!("Measured over {length} mm")),
        Figure::new("Range over equations", format!("{low} to {high}"), "Those that apply at this spacing"),
    ]);
    figures
}

/// The study's model on each profile, at the interval that it was trained on.
fn study_model(
    chosen: &Chosen,
    analyses: &[Analysis],
    document: &mut Document,
    context: &Context,
) -> Result<Option<(String, Vec<f64>)>> {
    let (study, comparison) = (&chosen.study, Comparison::of(&chosen.study, context)?);
    let Some(interval) = study.settings.interval_mm else {
        document.note("The study's model is not applied here until the study is told its sampling interval.");
        return Ok(None);
    };
    let (scored, x) = (comparison.chosen_fitted(&chosen.model), as_inputs(analyses, &study.inputs, interval));
    if !scored.entry.candidate.caveat.is_empty() {
        document.note(format!(
            "The study's model, {}, is not applied here. {}.",
            scored.name(),
            scored.entry.candidate.caveat
        ));
        return Ok(None);
    }
    let predicted = study.model(&scored.entry, context)?.predict(x.view());
    let predicted = predicted
        .into_iter()
        .zip(x.rows())
        .map(|(value, row)| if row.iter().all(|v| v.is_finite()) { value } else { f64::NAN });
    let outside = x
        .rows()
        .into_iter()
        .filter(|row| row.iter().zip(&study.inputs).any(|(&value, input)| !input.range.contains(value)))
        .count();
    let synthetic = if study.source.synthetic { ", synthetic" } else { "" };
    document.note(format!(
        "Study model: {} from {}, applied at {interval} mm, with a {} % interval of ± {}. Outside its training data or too coarse for it: {}.",
        scored.name(),
        study.source.name,
        scored.coverage_percent(), fixed(scored.margin(), 1),
        count(outside, "profile")
    ));
    Ok(Some((format!("Study model ({}{synthetic})", scored.name()), predicted.collect())))
}

pub(super) fn show(input: &Input, model: Option<&Chosen>, context: &Context) -> Result<Document> {
    let (results, mut document) = (input.results(context)?, Document::default());
    let analyses = &results.analyses;
    let each = |value: fn(&Analysis) -> f64| analyses.iter().map(value);
    let names = || analyses.iter().map(|analysis| &analysis.name);
    let set = SetJrc::of(analyses, input.preparation.count_implausible);
    document.figures(answer(&set, "profile"));
    mark_synthetic(&mut document, &input.sources);
    document.notices(&results.notices);
    let mut table = ResultTable::new("Profile results", "Profile", names()).fixed("JRC", 2, results.jrcs());
    table = statistics::columns(table, &analyses.iter().map(|analysis| analysis.statistics).collect::<Vec<_>>())
        .number("Rq (mm)", each(|a| a.statistics.rq_mm()));
    if let Some((heading, values)) =
        model.map(|model| study_model(model, analyses, &mut document, context)).transpose()?.flatten()
    {
        table = table.fixed(heading, 2, values);
    }
    match input.measured(&results) {
        Ok((measured, unmatched)) => {
            if !unmatched.is_empty() {
                document.warn(format!("Measured JRC: no profile is named {}.", crate::document::list(&unmatched, 8)));
            }
            if measured.iter().any(|value| value.is_finite()) {
                table = table.fixed("Measured JRC", 2, measured);
            }
        }
        Err(error) => document.notices(&[crate::document::Notice::Error(error.to_string())]),
    }
    document.table(
        table
            .number("Interval (mm)", each(|a| a.interval_mm))
            .footnote("The statistics are taken at the interval in the last column, on the levelled profile."),
    );
    if analyses.len() > 1 {
        document.chart(Chart::histogram("Distribution of JRC", "JRC", "Profiles", &results.jrcs()));
        let along = results.jrcs().into_iter().zip(1..).map(|(jrc, number)| [f64::from(number), jrc]).collect();
        let level = [1.0, analyses.len() as f64].map(|x| [x, set.jrc()]).to_vec();
        document.chart(
            Chart::new("JRC of each profile", "Profile number", "JRC").dashes("Mean", None, level).dots("", 0, along),
        );
    }
    document.table(
        ResultTable::new("Details of each profile", "Profile", names())
            .text("Class", analyses.iter().map(|analysis| equations::class(analysis.headline_jrc())))
            .fixed("Lowest equation", 2, each(|a| a.range().low))
            .fixed("Highest equation", 2, each(|a| a.range().high))
            .text("Headline equation", analyses.iter().map(|analysis| EQUATIONS[analysis.headline].name()))
            .fixed("Measured length (mm)", 1, each(Analysis::measured_length_mm))
            .fixed("Windows", 0, each(|a| a.windows.len() as f64))
            .fixed("SD over windows", 2, each(Analysis::window_sd))
            .fixed("Spacing (mm)", 3, each(|a| a.profile.spacing_mm()))
            .fixed("Tilt (°)", 2, each(|a| a.tilt_deg))
            .fixed("Coverage (%)", 1, each(|a| 100.0 * a.profile.coverage()))
            .text("Notices", analyses.iter().map(|analysis| [&analysis.flags[..], &analysis.notes].concat().join("; ")))
            .folded(),
    );
    let applied = (0..EQUATIONS.len())
        .filter(|&i| EQUATIONS[i].fault.is_none() && analyses.iter().any(|analysis| analysis.jrc[i].is_finite()));
    let by_equation = ResultTable::new("Every profile by every equation", "Profile", names());
    document.table(
        applied
            .fold(by_equation, |table, i| {
                table.fixed(EQUATIONS[i].name(), 2, analyses.iter().map(|analysis| analysis.jrc[i]))
            })
            .folded(),
    );
    let preparation = &input.preparation;
    let facts = [
        ("Levelled by rotation", yes_no(preparation.level)),
        ("Cropped from (mm)", given(preparation.crop_from_mm, "The start")),
        ("Cropped to (mm)", given(preparation.crop_to_mm, "The end")),
        ("Window length (mm)", significant(preparation.window_mm, 6)),
        ("Spikes left out", yes_no(!preparation.keep_spikes)),
        ("Implausible JRC values counted", yes_no(preparation.count_implausible)),
    ];
    document.table(ResultTable::facts("Preparation of the profiles", &facts).folded());
    Ok(document)
}
