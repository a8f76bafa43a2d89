//! The Profiles page: one profile drawn, by every equation, by fractals and by eye.

use super::fractals::fractals;
use super::settings::{Detail, Input};
use crate::job::Context;
use crate::present::Shown;
use crate::topic::Topic;
use base::Result;
use base::random::Seed;
use base::stats::{self, Span};
use base::text::{count, fixed, significant};
use document::chart::{Axis, Chart, Mark, Shape};
use document::{Document, ResultTable};
use rock::roughness::equations::{BARTON_JRC, EQUATIONS};
use rock::roughness::{Analysis, Statistic, synthetic};

/// Adds the profile as measured, with its spikes, and as prepared, with its windows.
fn drawings(analysis: &Analysis, measured: &[[f64; 2]], true_scale: bool, document: &mut Document) {
    let chart = |title: String| Chart::new(title, "x (mm)", "Height (mm)").true_scale(true_scale);
    let label = |name: &'static str, shown: bool| if shown { name } else { "" };
    let as_measured = chart(format!("{} as measured", analysis.name)).add("", Mark::Trace, None, measured.to_vec());
    document.chart(as_measured.dots(label("Spike", !analysis.spikes.is_empty()), 1, analysis.spikes.clone()));
    let heights = Span::of(analysis.profile.points().iter().map(|point| point[1]));
    let edges = analysis
        .windows
        .iter()
        .skip(1)
        .take(60)
        .flat_map(|window| [heights.low, heights.high, f64::NAN].map(|y| [window.start_mm, y]));
    let levelled = chart(format!("{} as prepared, turned by {}°", analysis.name, fixed(-analysis.tilt_deg, 1))).add(
        "",
        Mark::Trace,
        0,
        analysis.profile.outline(),
    );
    document.chart(levelled.dashes(label("Window edge", analysis.windows.len() > 1), None, edges.collect()));
}

/// Adds the JRC by every equation, and how it changes with the interval and along the profile.
fn by_equation(analysis: &Analysis, document: &mut Document) {
    document.heading(Topic::Equations);
    let footnote = "Each equation is applied at its own sampling interval. P is θ*max/(C+1). The constants \
        are quoted second-hand.";
    document.table(
        ResultTable::new(
            format!("Equations for {}", analysis.name),
            "Source",
            EQUATIONS.iter().map(|equation| equation.name()),
        )
        .formulas("Equation", EQUATIONS.iter().map(|equation| equation.text))
        .fixed("Value", 1, analysis.jrc)
        .text("Standing", (0..EQUATIONS.len()).map(|index| analysis.standing(index)))
        .footnote(footnote),
    );
    document.heading(Topic::Sampling);
    against_interval(analysis, document);
    if analysis.windows.len() > 1 {
        document.chart(window_chart(analysis));
    }
}

/// Adds the first two equations at intervals other than their own, if the profile is fine enough for any.
fn against_interval(analysis: &Analysis, document: &mut Document) {
    let spacing = analysis.profile.spacing_mm();
    let intervals =
        [0.05, 0.1, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0].into_iter().filter(|interval| *interval > 0.9 * spacing);
    let z2: Vec<[f64; 2]> = intervals
        .filter_map(|interval| Some([interval, analysis.statistics_at(interval)?.get(Statistic::Z2)]))
        .collect();
    let mut chart = Chart::new("JRC against sampling interval", Axis::log("Sampling interval (mm)"), "JRC");
    for (index, equation) in EQUATIONS.iter().enumerate().take(2) {
        let jrc = z2.iter().map(|&[interval, z2]| [interval, (equation.jrc)(z2)]).collect();
        chart = chart.line(&format!("Equation for {} mm", equation.interval_mm), index, jrc).dots(
            "",
            index,
            vec![[equation.interval_mm, analysis.jrc[index]]],
        );
    }
    if !z2.is_empty() {
        document.text(
            "Z2 falls as the points move apart, so an equation holds only at its own interval, marked by the dot.",
        );
        document.chart(chart);
    } else {
        document.text("The points are too far apart to show how JRC changes with the sampling interval.");
    }
}

/// The headline JRC of each window, at its middle.
fn window_chart(analysis: &Analysis) -> Chart {
    let points = analysis
        .windows
        .iter()
        .map(|window| [window.start_mm + window.profile.length_mm() / 2.0, window.jrc[analysis.headline]]);
    Chart::new("JRC of each window", "x (mm)", "JRC").dots("", 0, points.collect())
}

/// Up to ten profiles of known JRC, from smooth to rough.
fn references(detail: &Detail, context: &Context) -> Result<Vec<(f64, Vec<[f64; 2]>)>> {
    let Some(input) = &detail.references else {
        let generate = |(index, jrc): (usize, f64)| {
            (jrc, synthetic::profile(synthetic::z2_for(jrc), 0.85, &mut Seed(1977).child(index).rng()))
        };
        return Ok(BARTON_JRC.into_iter().enumerate().map(generate).collect());
    };
    let results = input.results(context)?;
    let (measured, _) = input.labels.of_profiles(&results);
    let jrcs: Vec<f64> = measured
        .into_iter()
        .zip(results.jrcs())
        .map(|(measured, own)| if measured.is_finite() { measured } else { own })
        .collect();
    let chosen = stats::pick(&stats::order(&jrcs), &stats::spread(jrcs.len(), 10));
    Ok(chosen.into_iter().map(|i| (jrcs[i], results.analyses[i].windows[0].profile.outline())).collect())
}

/// Adds the profile among the references, next to the one nearest in JRC.
fn by_eye(analysis: &Analysis, detail: &Detail, document: &mut Document, context: &Context) -> Result<()> {
    let references = references(detail, context)?;
    let jrc = analysis.headline_jrc();
    let distances: Vec<f64> = references.iter().map(|(reference_jrc, _)| (reference_jrc - jrc).abs()).collect();
    let nearest = stats::order(&distances)[0];
    let (nearest_jrc, _) = references[nearest];
    let kind = if detail.references.is_some() {
        "your own"
    } else {
        "generated to the JRC of Barton's ten, and are not his traces"
    };
    document.text(format!(
        "The references are {kind}. The nearest to {} by JRC is the one of {}.",
        analysis.name,
        fixed(nearest_jrc, 1)
    ));
    let mut rows: Vec<_> = references
        .into_iter()
        .enumerate()
        .map(|(i, (jrc, points))| (format!("JRC {}", fixed(jrc, 1)), (i == nearest).then_some(1), points))
        .collect();
    rows.insert(rows.len().min(nearest + 1), (analysis.name.clone(), Some(0), analysis.windows[0].profile.outline()));
    let mut chart = Chart::new("Among reference profiles, at true scale", "x (mm)", Axis::default())
        .shape(Shape::Tall)
        .true_scale(true);
    let mut floor = 0.0;
    for (name, colour, points) in rows {
        let heights = Span::of(points.iter().map(|point| point[1]));
        let level = floor - heights.high.max(2.0);
        floor = level + heights.low.min(-2.0) - 1.0;
        chart.y.marks.push((level, name));
        let legend = colour.map_or("", |colour| ["This profile", "Nearest reference"][colour]);
        chart = chart.line(legend, colour, points.into_iter().map(|[x, y]| [x, y + level]).collect());
    }
    document.chart(chart);
    Ok(())
}

/// The selected profile in full, and the names of all that can be selected.
pub fn show(input: &Input, detail: &Detail, context: &Context) -> Result<Shown> {
    let results = input.results(context)?;
    let mut document = Document::default();
    let index = results.analyses.iter().position(|analysis| analysis.name == detail.selected).unwrap_or(0);
    let analysis = &results.analyses[index];
    document.heading(Topic::OneProfile);
    let length = significant(analysis.profile.length_mm(), 4);
    document.text(format!(
        "{}: JRC {}, {length} mm long, {}.",
        analysis.name,
        fixed(analysis.headline_jrc(), 1),
        count(analysis.profile.points().len(), "point")
    ));
    drawings(analysis, &results.trace(index).points, detail.true_scale, &mut document);
    // These take long on a long profile, and do not change with how it is drawn.
    let measured = context.remember(&(input, index), || {
        let mut document = Document::default();
        by_equation(analysis, &mut document);
        document.heading(Topic::Fractals);
        let (labels, _) = input.labels.of_profiles(&results);
        fractals(analysis, &results, &labels, &mut document);
        Ok(document)
    })?;
    document.append(Document::clone(&measured));
    document.heading(Topic::References);
    // The references keep the settings that they were taken with, which no field shows.
    if let Err(error) = by_eye(analysis, detail, &mut document, context) {
        document.fail(error.within("Your references cannot be used, so go back to the generated ones"));
    }
    Ok(Shown { choices: results.analyses.iter().map(|analysis| analysis.name.clone()).collect(), ..document.into() })
}
