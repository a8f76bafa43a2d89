//! What the keys do on a chart that has the focus. Up and Down alone are left to scroll the page.

use super::plot::{Aim, Plot, ZOOM_STEP};
use document::chart::View;
use leptos::prelude::*;
use web_sys::KeyboardEvent;

/// Shown while the keyboard is on the chart.
pub const HELP: &str = "← → pick, + − zoom, Shift and arrows pan, 0 shows all";
/// How far one press pans.
const PAN_PX: f64 = 60.0;

/// Answers a key, and keeps it from the browser, if it is one of the chart's.
pub fn press(plot: Plot, event: &KeyboardEvent) {
    if event.ctrl_key() || event.meta_key() || event.alt_key() {
        return;
    }
    let pan = |rightward: f64, downward: f64| plot.carry([rightward * PAN_PX, downward * PAN_PX], [0.0; 2]);
    match (event.key().as_str(), event.shift_key()) {
        ("+" | "=", _) => plot.zoom_at_pick(ZOOM_STEP),
        ("-" | "_", _) => plot.zoom_at_pick(1.0 / ZOOM_STEP),
        ("0" | "Home", _) => plot.view.set(View::WHOLE),
        ("ArrowLeft", true) => pan(-1.0, 0.0),
        ("ArrowRight", true) => pan(1.0, 0.0),
        ("ArrowUp", true) => pan(0.0, -1.0),
        ("ArrowDown", true) => pan(0.0, 1.0),
        ("ArrowLeft", false) => step(plot, |stop| stop.saturating_sub(1)),
        ("ArrowRight", false) => step(plot, |stop| stop + 1),
        ("Escape", _) => {
            plot.aim.set(None);
            plot.choices.picked.set(None);
        }
        _ => return,
    }
    event.prevent_default();
}

/// Names and picks the `next` stop. The first press goes on from the picked row, or to the first stop in view.
fn step(plot: Plot, next: fn(usize) -> usize) {
    let Some(frame) = plot.frame.get_untracked() else { return };
    let chart = plot.chart.get_value();
    let current = match plot.aim.get_untracked() {
        Some(Aim::Stop(number)) => Some(number),
        _ => plot.choices.picked.get_untracked().and_then(|row| chart.stop_of(&row)),
    };
    let number = current.map_or_else(|| chart.first_stop_in(&frame), next);
    if let Some(spot) = chart.stop(&frame, number) {
        plot.aim.set(Some(Aim::Stop(number)));
        plot.choices.picked.set(spot.row);
    }
}
