//! The profiles of a set, drawn one under another at one scale.

use base::stats::{Span, order, pick, spread};
use base::text::{count, fixed, significant};
use document::chart::{Axis, Chart, Mark, Shape};
use rock::roughness::Analysis;
use rock::roughness::equations::PLAUSIBLE;

/// A larger set is shown by this many of its profiles.
const MOST_DRAWN: usize = 12;

/// All profiles in their own order, or some from the smoothest to the roughest.
fn drawn(analyses: &[Analysis]) -> Vec<&Analysis> {
    if analyses.len() <= MOST_DRAWN {
        return analyses.iter().collect();
    }
    let by_jrc = order(&analyses.iter().map(Analysis::headline_jrc).collect::<Vec<_>>());
    let mut places = spread(by_jrc.len(), MOST_DRAWN);
    places[0] = 0;
    places[MOST_DRAWN - 1] = by_jrc.len() - 1;
    pick(&by_jrc, &places).into_iter().map(|at| &analyses[at]).collect()
}

/// The extent of a profile along x, and in height.
fn extent(analysis: &Analysis) -> [Span; 2] {
    [0, 1].map(|axis| Span::of(analysis.profile.points().iter().map(|point| point[axis])))
}

/// How far apart the rows are, in whole mm: enough for the highest profile that is plausible.
fn pitch_mm(drawn: &[&Analysis]) -> f64 {
    let plausible = drawn.iter().filter(|analysis| PLAUSIBLE.contains(analysis.headline_jrc()));
    plausible.map(|analysis| extent(analysis)[1].width().ceil()).fold(1.0, f64::max)
}

/// The chart, with each profile's name on its left and its JRC on its right.
pub(super) fn chart(analyses: &[Analysis]) -> Chart {
    let drawn = drawn(analyses);
    let pitch_mm = pitch_mm(&drawn);
    let which = match drawn.len() {
        all if all == analyses.len() => count(all, "profile"),
        some => format!("{some} of {}, from the smoothest to the roughest,", count(analyses.len(), "profile")),
    };
    let title = format!("{which} at one scale, in rows {} mm high", significant(pitch_mm, 3));
    let names: Vec<String> = drawn.iter().map(|analysis| analysis.name.clone()).collect();
    let notes = drawn.iter().map(|analysis| format!("JRC {}", fixed(analysis.headline_jrc(), 1))).collect();
    let mut chart =
        Chart::new(title, Axis::from("Length (mm)").from_zero(), Axis { notes, ..Axis::categories(&names) });
    let ends = drawn.iter().zip(0..).map(|(analysis, row)| [extent(analysis)[0].width(), f64::from(row)]).collect();
    chart = chart.add("", Mark::Bars { thickness: 0.0, starts: vec![0.0; drawn.len()] }, None, ends);
    for (analysis, row) in drawn.iter().zip(0..) {
        let [along, heights] = extent(analysis);
        // Rows run downward, and heights upward.
        let place =
            |[x, y]: [f64; 2]| [x - along.low, f64::from(row) - ((y - heights.at(0.5)) / pitch_mm).clamp(-0.5, 0.5)];
        let colour = if PLAUSIBLE.contains(analysis.headline_jrc()) { 0 } else { 1 };
        chart = chart.guide(Mark::Line, colour, analysis.profile.outline().into_iter().map(place).collect());
    }
    chart.shape(Shape::Wide).of_rows("Profile")
}
