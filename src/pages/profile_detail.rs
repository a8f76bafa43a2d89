//! The Profiles page: one profile drawn, by every equation, by fractals and by eye.

use super::Shown;
use super::profiles::{Detail, Input};
use crate::Result;
use crate::chart::{Axis, Chart, Shape, curve};
use crate::document::{Document, ResultTable, count, fixed, significant};
use crate::import::Role;
use crate::job::Context;
use crate::random::Seed;
use crate::roughness::equations::{BARTON_JRC, EQUATIONS};
use crate::roughness::fractal::{self, Fractal};
use crate::roughness::{Analysis, Profile, Results, synthetic};
use crate::stats::{self, Line, Span};

type Method = fn(&Profile) -> Option<Fractal>;

/// Each fractal method, with the labels of its plot's axes.
const METHODS: [(&str, Method, &str, &str); 3] = [
    ("Compass", fractal::compass, "Span (mm)", "Length (mm)"),
    ("Box counting", fractal::box_counting, "Box size (mm)", "Boxes"),
    ("Variogram", fractal::variogram, "Lag (mm)", "Semivariance (mm²)"),
];

fn drawings(analysis: &Analysis, measured: &[[f64; 2]], true_scale: bool, document: &mut Document) {
    let chart = |title: String| Chart::new(title, "x (mm)", "Height (mm)").true_scale(true_scale);
    let label = |name: &'static str, shown: bool| if shown { name } else { "" };
    let as_measured = chart(format!("{} as measured", analysis.name)).line("", None, measured.to_vec());
    document.chart(as_measured.dots(label("Spike", !analysis.spikes.is_empty()), 1, analysis.spikes.clone()));
    let heights = Span::of(analysis.profile.points().iter().map(|point| point[1]));
    let edges = analysis
        .windows
        .iter()
        .skip(1)
        .take(60)
        .flat_map(|window| [heights.low, heights.high, f64::NAN].map(|y| [window.start_mm, y]));
    let levelled = chart(format!("{} as prepared, turned by {}°", analysis.name, fixed(-analysis.tilt_deg, 2))).line(
        "",
        0,
        analysis.profile.outline(),
    );
    document.chart(levelled.dashes(label("Window edge", analysis.windows.len() > 1), None, edges.collect()));
}

fn by_equation(analysis: &Analysis, document: &mut Document) {
    document.table(
        ResultTable::new(format!("Equations for {}", analysis.name), "Source", EQUATIONS.iter().map(|equation| equation.name()))
            .text("Equation", EQUATIONS.iter().map(|equation| equation.text))
            .fixed("Value", 2, analysis.jrc)
            .text("Standing", (0..EQUATIONS.len()).map(|index| analysis.standing(index)))
            .footnote("Each equation is applied at its own sampling interval. P is θ*max/(C+1). The constants are quoted second-hand."),
    );
    let spacing = analysis.profile.spacing_mm();
    let intervals =
        [0.05, 0.1, 0.25, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0].into_iter().filter(|interval| *interval > 0.9 * spacing);
    let z2: Vec<[f64; 2]> =
        intervals.filter_map(|interval| Some([interval, analysis.statistics_at(interval)?.get(Role::Z2)])).collect();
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
    }
    if analysis.windows.len() > 1 {
        let points = analysis
            .windows
            .iter()
            .map(|window| [window.start_mm + window.profile.length_mm() / 2.0, window.jrc[analysis.headline]]);
        document.chart(Chart::new("JRC of each window", "x (mm)", "JRC").dots("", 0, points.collect()));
    }
}

/// A value of the profile, averaged over its windows.
fn over_windows(analysis: &Analysis, value: impl Fn(&Profile) -> Option<f64>) -> f64 {
    stats::mean(&analysis.windows.iter().filter_map(|window| value(&window.profile)).collect::<Vec<_>>())
}

fn fractals(analysis: &Analysis, results: &Results, labels: &[f64], document: &mut Document) {
    let dimension =
        |analysis: &Analysis, method: Method| over_windows(analysis, |profile| Some(method(profile)?.dimension));
    let dimensions = METHODS.map(|method| dimension(analysis, method.1));
    let lee = fractal::lee_jrc(dimensions[0]);
    let stigsson =
        over_windows(analysis, |profile| fractal::stigsson_jrc(profile, fractal::variogram(profile)?.dimension));
    let relations = [
        if lee.is_some() { "Lee et al. 1990" } else { "Lee et al. 1990 needs spans of 2 to 10 mm and D up to 1.0167" },
        "No published relation",
        if stigsson.is_finite() {
            "Stigsson & Mas Ivars 2019"
        } else {
            "Stigsson & Mas Ivars 2019 needs points 1 mm apart"
        },
    ];
    let mut table =
        ResultTable::new(format!("Fractal dimension of {}", analysis.name), "Method", METHODS.map(|method| method.0))
            .fixed("D", 4, dimensions)
            .fixed("Fractal JRC", 2, [lee.unwrap_or(f64::NAN), f64::NAN, stigsson])
            .text("Relation", relations);
    let labelled: Vec<(&Analysis, f64)> =
        results.analyses.iter().zip(labels.iter().copied()).filter(|(_, jrc)| jrc.is_finite()).collect();
    if labelled.len() >= 3 {
        let fit = |method: Method| {
            let (excess, jrc): (Vec<f64>, Vec<f64>) = labelled
                .iter()
                .map(|(analysis, jrc)| (dimension(analysis, method) - 1.0, *jrc))
                .filter(|pair| pair.0.is_finite())
                .unzip();
            (Line::fit(&excess, &jrc), stats::correlation(&excess, &jrc).powi(2))
        };
        let fits = METHODS.map(|method| fit(method.1));
        table = table
            .number("Your a", fits.map(|fit| fit.0.slope))
            .number("Your b", fits.map(|fit| fit.0.intercept))
            .fixed("Training R²", 3, fits.map(|fit| fit.1))
            .fixed("JRC by your fit", 2, [0, 1, 2].map(|k| fits[k].0.at(dimensions[k] - 1.0)))
            .footnote(format!("JRC = a (D − 1) + b is fitted to your {}.", count(labelled.len(), "labelled profile")));
    }
    document.table(table);
    for (name, method, x, y) in METHODS {
        if let Some(Fractal { points, line, dimension }) = method(&analysis.windows[0].profile) {
            let fitted = curve(&[points[0][0], points[points.len() - 1][0]], |size| 10f64.powf(line.at(size.log10())));
            let title = format!(
                "{name}{}: D = {}",
                if analysis.windows.len() > 1 { ", first window" } else { "" },
                fixed(dimension, 4)
            );
            document.chart(
                Chart::new(title, Axis::log(x), Axis::log(y))
                    .shape(Shape::Small)
                    .line("", None, fitted)
                    .dots("", 0, points),
            );
        }
    }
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
    let jrcs: Vec<f64> = input
        .measured(&results)?
        .0
        .into_iter()
        .zip(results.jrcs())
        .map(|(measured, own)| if measured.is_finite() { measured } else { own })
        .collect();
    let chosen = stats::pick(&stats::order(&jrcs), &stats::spread(jrcs.len(), 10));
    Ok(chosen.into_iter().map(|i| (jrcs[i], results.analyses[i].windows[0].profile.outline())).collect())
}

fn by_eye(analysis: &Analysis, detail: &Detail, document: &mut Document, context: &Context) -> Result<()> {
    let (references, jrc) = (references(detail, context)?, analysis.headline_jrc());
    let nearest = stats::order(&references.iter().map(|reference| (reference.0 - jrc).abs()).collect::<Vec<_>>())[0];
    let kind = if detail.references.is_some() {
        "your own"
    } else {
        "generated to the JRC of Barton's ten, and are not his traces"
    };
    document.text(format!(
        "The references are {kind}. The nearest to {} by JRC is the one of {}.",
        analysis.name,
        fixed(references[nearest].0, 1)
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

pub(super) fn show(input: &Input, detail: &Detail, context: &Context) -> Result<Shown> {
    let (results, mut document) = (input.results(context)?, Document::default());
    let index = results.analyses.iter().position(|analysis| analysis.name == detail.selected).unwrap_or(0);
    let analysis = &results.analyses[index];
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
        document.heading("Fractal dimension");
        fractals(analysis, &results, &input.measured(&results).unwrap_or_default().0, &mut document);
        Ok(document)
    })?;
    document.append(Document::clone(&measured));
    document.heading("Visual comparison");
    by_eye(analysis, detail, &mut document, context)?;
    Ok(Shown { document, choices: results.analyses.iter().map(|analysis| analysis.name.clone()).collect() })
}
