//! The charts of the Forecast page.

use crate::topic::Topic;
use base::stats::{Span, order, pick};
use document::Document;
use document::chart::{Axis, Chart, Shape, Stretch};
use rock::tunnel::forecast::{Forecast, percentiles};
use rock::tunnel::{Drive, Section};

// The places of the percentiles in a triple of days.
const P10: usize = 0;
const P50: usize = 1;
const P90: usize = 2;

/// A value that holds over each section, as a line along the drive.
fn steps(sections: &[Section], value: impl Fn(usize) -> f64) -> Vec<[f64; 2]> {
    sections
        .iter()
        .enumerate()
        .flat_map(|(i, section)| [[section.from_m, value(i)], [section.to_m, value(i)]])
        .collect()
}

/// Makes a chart against chainage name the section under the pointer, and share its picks with the tables.
fn by_section(chart: Chart, sections: &[Section]) -> Chart {
    let stretch =
        |section: &Section| Stretch { name: section.name.clone(), x: Span::of([section.from_m, section.to_m]) };
    chart.of_rows("Section").stretches(sections.iter().map(stretch).collect())
}

/// The rate along the drive, with its interval where one is known.
fn rate_chart(sections: &[Section], forecast: &Forecast, before: Option<&Forecast>) -> Chart {
    let edge = |end: fn(&Span) -> f64| {
        steps(sections, |i| {
            let bound = end(&forecast.intervals[i]);
            if bound.is_finite() { bound } else { forecast.rates[i] }
        })
    };
    let mut chart = Chart::new("Rate along the drive", "Chainage (m)", "ROP (m/h)");
    chart = chart.band("90 % interval", 0, edge(|span| span.low), edge(|span| span.high));
    if let Some(before) = before {
        chart = chart.dashes("Before recalibration", 1, steps(sections, |i| before.rates[i]));
    }
    chart.line("Best estimate", 0, steps(sections, |i| forecast.rates[i]))
}

/// The working days that it takes to reach each chainage.
fn time_chart(forecast: &Forecast, before: Option<&Forecast>) -> Chart {
    let line = |forecast: &Forecast, percentile: usize| {
        forecast.progress.iter().map(|(chainage, days)| [*chainage, days[percentile]]).collect::<Vec<_>>()
    };
    let mut chart = Chart::new("Time against chainage", "Chainage (m)", Axis::from("Working days").from_zero());
    chart = chart.band("P10 to P90", 0, line(forecast, P10), line(forecast, P90));
    if let Some(before) = before {
        chart = chart.dashes("P50 before recalibration", 1, line(before, P50));
    }
    chart.line("P50", 0, line(forecast, P50))
}

/// The durations of all draws, with their percentiles marked.
fn duration_chart(forecast: &Forecast) -> Chart {
    let mut chart = Chart::histogram("Distribution of the duration", "Working days", "Draws", &forecast.days);
    let top = Span::of(chart.series[0].points.iter().map(|point| point[1])).high;
    let [p10, p50, p90] = percentiles(&forecast.days);
    for (name, colour, days) in [("P10", 2, p10), ("P50", 6, p50), ("P90", 1, p90)] {
        chart = chart.dashes(name, colour, vec![[days, 0.0], [days, top]]);
    }
    chart
}

/// How wide the band would be from each source of uncertainty alone.
fn drivers_chart(forecast: &Forecast) -> Chart {
    let (names, widths): (Vec<String>, Vec<f64>) = forecast.drivers.iter().cloned().unzip();
    Chart::bars("What drives the uncertainty", "Days from P10 to P90, each source alone", &names, &[("", widths)])
        .of_rows("Source")
}

/// The eight sections with the largest share of the variance.
fn shares_chart(sections: &[Section], forecast: &Forecast) -> Chart {
    let worst: Vec<usize> = order(&forecast.section_shares).into_iter().rev().take(8).collect();
    let names: Vec<String> = worst.iter().map(|&i| sections[i].name.clone()).collect();
    let shares = pick(&forecast.section_shares, &worst);
    Chart::bars(
        "Sections that add most uncertainty",
        "Share of the variance of boring hours (%)",
        &names,
        &[("", shares)],
    )
    .of_rows("Section")
}

/// The main chart. `before` is the forecast without recalibration, if some rates are measured.
pub(super) fn programme(drive: &Drive, forecast: &Forecast, before: Option<&Forecast>) -> Chart {
    by_section(time_chart(forecast, before), &drive.sections).shape(Shape::Wide)
}

/// Adds the charts of the rate and of the uncertainty, each under its heading.
pub(super) fn evidence(drive: &Drive, forecast: &Forecast, before: Option<&Forecast>, document: &mut Document) {
    document.heading(Topic::Rate);
    document.chart(by_section(rate_chart(&drive.sections, forecast, before), &drive.sections).shape(Shape::Wide));
    document.heading(Topic::Uncertainty);
    document.chart(duration_chart(forecast));
    document.chart(drivers_chart(forecast));
    document.chart(shares_chart(&drive.sections, forecast).shape(Shape::Wide));
}
