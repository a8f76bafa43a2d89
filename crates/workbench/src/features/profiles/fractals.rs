//! The fractal dimension of one profile by three methods, and the JRC that follows from it.

use super::results::Results;
use base::stats::{self, Line};
use base::text::{count, fixed};
use document::chart::{Axis, Chart, Shape, curve};
use document::{Document, ResultTable};
use rock::roughness::fractal::{self, Fractal};
use rock::roughness::{Analysis, Profile};

/// A way to measure the dimension, with the labels of its plot's axes.
#[derive(Clone, Copy)]
struct Method {
    name: &'static str,
    measure: fn(&Profile) -> Option<Fractal>,
    x_label: &'static str,
    y_label: &'static str,
}

const METHODS: [Method; 3] = [
    Method { name: "Compass", measure: fractal::compass, x_label: "Span (mm)", y_label: "Length (mm)" },
    Method { name: "Box counting", measure: fractal::box_counting, x_label: "Box size (mm)", y_label: "Boxes" },
    Method { name: "Variogram", measure: fractal::variogram, x_label: "Lag (mm)", y_label: "Semivariance (mm²)" },
];

/// JRC = a (D − 1) + b, through the user's labelled profiles.
#[derive(Clone, Copy)]
struct Fit {
    line: Line,
    r_squared: f64,
}

/// A value of the profile, averaged over its windows.
fn over_windows(analysis: &Analysis, value: impl Fn(&Profile) -> Option<f64>) -> f64 {
    stats::mean(&analysis.windows.iter().filter_map(|window| value(&window.profile)).collect::<Vec<_>>())
}

impl Method {
    /// The mean D over a profile's windows.
    fn dimension(self, analysis: &Analysis) -> f64 {
        over_windows(analysis, |profile| Some((self.measure)(profile)?.dimension))
    }

    /// The line through those of the labelled profiles that have a D.
    fn fit(self, labelled: &[(&Analysis, f64)]) -> Fit {
        let (excess, jrc): (Vec<f64>, Vec<f64>) = labelled
            .iter()
            .map(|(analysis, jrc)| (self.dimension(analysis) - 1.0, *jrc))
            .filter(|(excess, _)| excess.is_finite())
            .unzip();
        Fit { line: Line::fit(&excess, &jrc), r_squared: stats::correlation(&excess, &jrc).powi(2) }
    }

    /// The log-log plot of the first window, if the method can measure it.
    fn chart(self, analysis: &Analysis) -> Option<Chart> {
        let Fractal { points, line, dimension } = (self.measure)(&analysis.windows[0].profile)?;
        let ends = [points[0][0], points[points.len() - 1][0]];
        let fitted = curve(&ends, |size| 10f64.powf(line.at(size.log10())));
        let part = if analysis.windows.len() > 1 { ", first window" } else { "" };
        let title = format!("{}{part}: D = {}", self.name, fixed(dimension, 4));
        let chart = Chart::new(title, Axis::log(self.x_label), Axis::log(self.y_label)).shape(Shape::Small);
        Some(chart.line("", None, fitted).dots("", 0, points))
    }
}

/// Each method's D, with the JRC by its published relation.
fn dimension_table(analysis: &Analysis, dimensions: [f64; 3]) -> ResultTable {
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
    ResultTable::new(format!("Fractal dimension of {}", analysis.name), "Method", METHODS.map(|method| method.name))
        .fixed("D", 4, dimensions)
        .fixed("Fractal JRC", 1, [lee.unwrap_or(f64::NAN), f64::NAN, stigsson])
        .text("Relation", relations)
}

/// Adds the table and the plots. With three or more `labels` of measured JRC, the table gains the user's own fits.
pub(super) fn fractals(analysis: &Analysis, results: &Results, labels: &[f64], document: &mut Document) {
    let dimensions = METHODS.map(|method| method.dimension(analysis));
    let mut table = dimension_table(analysis, dimensions);
    let labelled: Vec<(&Analysis, f64)> =
        results.analyses.iter().zip(labels.iter().copied()).filter(|(_, jrc)| jrc.is_finite()).collect();
    if labelled.len() >= 3 {
        let fits = METHODS.map(|method| method.fit(&labelled));
        table = table
            .number("Your a", fits.map(|fit| fit.line.slope))
            .number("Your b", fits.map(|fit| fit.line.intercept))
            .fixed("Training R²", 3, fits.map(|fit| fit.r_squared))
            .fixed("JRC by your fit", 1, [0, 1, 2].map(|k| fits[k].line.at(dimensions[k] - 1.0)))
            .footnote(format!("JRC = a (D − 1) + b is fitted to your {}.", count(labelled.len(), "labelled profile")));
    }
    document.table(table);
    for chart in METHODS.into_iter().filter_map(|method| method.chart(analysis)) {
        document.chart(chart);
    }
}
