//! The Profiles page: the JRC of a set.

use super::results::Results;
use super::settings::Input;
use super::stack;
use super::with_study::study_model;
use crate::features::study::Chosen;
use crate::job::Context;
use crate::present::{given, mark_synthetic, with_statistics, yes_no};
use crate::topic::Topic;
use base::stats::Span;
use base::text::{count, fixed, list, significant};
use base::{NoticeKind, Result};
use document::chart::Chart;
use document::{Document, Figure, ResultTable};
use rock::roughness::equations::{self, EQUATIONS};
use rock::roughness::{Analysis, Preparation, Remark, SetJrc};

/// The remarks on one profile, with its warnings first.
fn remarks_on(analysis: &Analysis) -> String {
    let mut remarks: Vec<&Remark> = analysis.remarks.iter().collect();
    remarks.sort_by_key(|remark| !remark.kind.is_warning());
    remarks.iter().map(|remark| remark.text.as_str()).collect::<Vec<_>>().join("; ")
}

/// The set's JRC, and what it rests on. `noun` says what its profiles are.
pub fn answer(set: &SetJrc, noun: &str) -> Vec<Figure> {
    let Some(first) = set.counted.first() else {
        return vec![Figure::new("JRC", "–", format!("No {noun} with a plausible value counts"))];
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

/// A table with a row for each profile, and no values yet.
fn row_for_each(title: &str, analyses: &[Analysis]) -> ResultTable {
    ResultTable::new(title, "Profile", analyses.iter().map(|analysis| &analysis.name))
}

/// Adds how JRC is distributed, and how it runs through the set.
fn charts(results: &Results, set: &SetJrc, document: &mut Document) {
    document.chart(Chart::histogram("Distribution of JRC", "JRC", "Profiles", &results.jrcs()));
    let along: Vec<[f64; 2]> =
        results.jrcs().into_iter().zip(1..).map(|(jrc, number)| [f64::from(number), jrc]).collect();
    let level = [1.0, results.analyses.len() as f64].map(|x| [x, set.jrc()]).to_vec();
    let chart =
        Chart::new("JRC of each profile", "Profile number", "JRC").of_rows("Profile").dashes("Mean", None, level);
    document.chart(chart.named_dots("", 0, &along, |profile| results.analyses[profile].name.clone()));
}

/// What each profile's JRC rests on, and the remarks on it.
fn details_table(analyses: &[Analysis]) -> ResultTable {
    let each = |value: fn(&Analysis) -> f64| analyses.iter().map(value);
    row_for_each("Details of each profile", analyses)
        .text("Class", analyses.iter().map(|analysis| equations::class(analysis.headline_jrc())))
        .fixed("Lowest equation", 1, each(|a| a.range().low))
        .optional()
        .fixed("Highest equation", 1, each(|a| a.range().high))
        .optional()
        .text("Headline equation", analyses.iter().map(|analysis| EQUATIONS[analysis.headline].name()))
        .optional()
        .fixed("Measured length (mm)", 1, each(Analysis::measured_length_mm))
        .fixed("Windows", 0, each(|a| a.windows.len() as f64))
        .fixed("SD over windows", 1, each(Analysis::window_sd))
        .optional()
        .fixed("Spacing (mm)", 3, each(|a| a.profile.spacing_mm()))
        .fixed("Tilt (°)", 1, each(|a| a.tilt_deg))
        .optional()
        .fixed("Coverage (%)", 1, each(|a| 100.0 * a.profile.coverage()))
        .text("Notices", analyses.iter().map(remarks_on))
}

/// A column for each sound equation that applies to some profile.
fn equations_table(analyses: &[Analysis]) -> ResultTable {
    let mut table = row_for_each("Every profile by every equation", analyses);
    for (index, equation) in EQUATIONS.iter().enumerate() {
        let jrcs = || analyses.iter().map(|analysis| analysis.jrc[index]);
        if equation.fault.is_none() && jrcs().any(f64::is_finite) {
            table = table.fixed(equation.name(), 1, jrcs());
        }
    }
    table
}

/// The settings that the results depend on, for the record.
fn preparation_table(preparation: &Preparation) -> ResultTable {
    let facts = [
        ("Levelled by rotation", yes_no(preparation.level)),
        ("Cropped from (mm)", given(preparation.crop_from_mm, "The start")),
        ("Cropped to (mm)", given(preparation.crop_to_mm, "The end")),
        ("Window length (mm)", significant(preparation.window_mm, 6)),
        ("Spikes left out", yes_no(!preparation.keep_spikes)),
        ("Implausible JRC values counted", yes_no(preparation.count_implausible)),
    ];
    ResultTable::facts("Preparation of the profiles", &facts)
}

/// The set's JRC and each profile's, beside the prediction of a study's `model` if one is given.
pub fn show(input: &Input, model: Option<&Chosen>, context: &Context) -> Result<Document> {
    let results = input.results(context)?;
    let mut document = Document::default();
    let analyses = &results.analyses;
    let each = |value: fn(&Analysis) -> f64| analyses.iter().map(value);

    let set = input.set_jrc(&results);
    document.figures(answer(&set, "profile"));
    mark_synthetic(&mut document, &input.sources);
    document.notices(&results.notices);
    document.notices(&set.notices());
    document.notices(input.left_out_note(&results).as_slice());
    let mut table = row_for_each("Profile results", analyses).fixed("JRC", 1, results.jrcs());
    table = with_statistics(table, &analyses.iter().map(|analysis| analysis.statistics).collect::<Vec<_>>())
        .number("Rq (mm)", each(|a| a.statistics.rq_mm()));
    let predicted = match model {
        Some(model) => study_model(model, analyses, &mut document, context)?,
        None => None,
    };
    if let Some((heading, values)) = predicted {
        table = table.fixed(heading, 1, values);
    }
    let (measured, unmatched) = input.labels.of_profiles(&results);
    if !unmatched.is_empty() {
        document.warn(NoticeKind::Reading, format!("Measured JRC: no profile is named {}.", list(&unmatched, 8)));
    }
    if measured.iter().any(|value| value.is_finite()) {
        table = table.fixed("Measured JRC", 1, measured);
    }
    document.chart(stack::chart(analyses));
    document.table(
        table
            .number("Interval (mm)", each(|a| a.interval_mm))
            .footnote("The statistics are taken at the interval in the last column, on the levelled profile."),
    );
    if analyses.len() > 1 {
        document.heading(Topic::Spread);
        charts(&results, &set, &mut document);
    }

    document.heading(Topic::ProfileDetails);
    document.table(details_table(analyses));
    document.table(equations_table(analyses).folded());
    document.table(preparation_table(&input.preparation).folded());
    Ok(document)
}
