//! What lies over a chart's canvas. It changes with the pointer and the pick, and the chart is not drawn again.

use super::plot::Plot;
use base::stats::Span;
use document::chart::{Highlight, Spot};
use leptos::prelude::*;

/// Half the width of a ring, in layout pixels.
const RING_PX: f64 = 8.0;

/// The rings and strips that mark the picked row.
pub fn highlights(plot: Plot) -> AnyView {
    let mark = move |highlight: Highlight| {
        let (class, [across, down]) = match highlight {
            Highlight::Ring(pixel) => ("pick ring", pixel.map(|at| Span::new(at - RING_PX, at + RING_PX))),
            Highlight::Strip(extent) => ("pick", extent),
        };
        let zoom = plot.display.zoom();
        let [left, top, width, height] =
            [across.low, down.low, across.width(), down.width()].map(|length| format!("{:.1}px", length * zoom));
        view! { <span class=class style:left=left style:top=top style:width=width style:height=height></span> }
    };
    (move || plot.highlights_in_view().into_iter().map(mark).collect_view()).into_any()
}

/// The text on what the pointer or the keys are on, which a screen reader also speaks.
pub fn tip(plot: Plot) -> AnyView {
    let label = move |Spot { text, pixel, .. }: Spot| {
        let width = plot.canvas.get_untracked().map_or(1.0, |canvas| f64::from(canvas.client_width()));
        let [x, y] = pixel.map(|at| at * plot.display.zoom());
        let x = Span::new(0.0, width).clamp(x);
        // The further right it is, the more of it lies to the left, so it never leaves the chart.
        let shift = format!("translate({:.0}%, calc(-100% - 12px))", -100.0 * x / width);
        view! { <span class="tip" style:left=format!("{x:.0}px") style:top=format!("{y:.0}px") style:transform=shift>{text}</span> }
    };
    view! { <div aria-live="polite">{move || plot.spot().map(label)}</div> }.into_any()
}
