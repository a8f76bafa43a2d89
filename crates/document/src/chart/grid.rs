//! Lays out and draws a chart's axes.

use super::axis::{Axis, X, Y};
use super::data::Chart;
use super::frame::{Frame, Projection};
use super::names::{shorten, shorten_all, width_of};
use super::pen::Pen;
use super::view::View;
use base::Result;
use base::stats::Span;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

/// The least room for each tick along x, and along y.
const TICK_PX: [f64; 2] = [56.0, 32.0];

/// The room above the data for the names of the stretches.
const STRIP_PX: f64 = 24.0;

/// The ticks of an axis over a range that is drawn so many pixels long.
fn ticks(chart: &Chart, axis: usize, range: Span, length: f64) -> Vec<(f64, String)> {
    [&chart.x, &chart.y][axis].ticks(range, (length / TICK_PX[axis]) as usize)
}

/// The texts of some ticks, fitted to their room.
fn fitted(ticks: &[(f64, String)], room: f64) -> Vec<String> {
    shorten_all(&ticks.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>(), room)
}

/// The room that an axis's title takes beside its ticks.
fn title_room(axis: &Axis) -> f64 {
    if axis.label.is_empty() && axis.panels.is_empty() { 0.0 } else { 18.0 }
}

/// The frame that the ticks and titles leave for the data below `top`.
fn lay_out(chart: &Chart, view: View, [width, height]: [f64; 2], top: f64) -> Frame {
    let whole = [chart.x.range(chart.extent(X)), chart.y.range(chart.extent(Y))];
    let bottom = (height - 24.0 - title_room(&chart.x)).max(top + 1.0);
    let frame_for = |ticked: Span| {
        let widths = ticks(chart, Y, ticked, bottom - top).into_iter().map(|(_, text)| width_of(&text));
        let left = widths.fold(24.0, f64::max).min(0.4 * width) + 12.0 + title_room(&chart.y);
        let notes = chart.y.notes.iter().map(|note| width_of(note)).fold(0.0, f64::max);
        let right = (width - 16.0 - notes).max(left + 1.0);
        let upright = if chart.y.categories.is_empty() { Span::new(bottom, top) } else { Span::new(top, bottom) };
        let pixels = [Span::new(left, right), upright];
        let window = [Span::new(left - 0.1, right + 0.1), Span::new(top - 0.1, bottom + 0.1)];
        let mut frame =
            Frame { pixels, ranges: whole, window, log: [chart.x.log, chart.y.log], projection: Projection::Flat };
        if chart.true_scale {
            frame.equalise();
        }
        frame.ranges = chart.ranges_in(view, frame.ranges);
        frame
    };
    let frame = frame_for(whole[Y]);
    // A closer view has ticks with more digits, which need more room.
    if view == View::WHOLE { frame } else { frame_for(frame.ranges[Y]) }
}

/// Draws the grid, ticks and titles below `top`, and returns the frame that they leave for the data.
pub fn axes<B: DrawingBackend>(pen: &Pen<B>, chart: &Chart, view: View, size: [f64; 2], top: f64) -> Result<Frame> {
    let top = if chart.stretches.is_empty() { top } else { top + STRIP_PX };
    let frame = lay_out(chart, view, size, top);
    strip(pen, chart, &frame)?;
    let [Span { low: left, high: right }, Span { high: bottom, .. }] = frame.window;
    if let Some(category) = chart.y.highlighted {
        let [_, strip] = frame.strip_of(category);
        pen.rectangle([0.0, strip.low], [right, strip.high], pen.theme.series(Some(2)).mix(0.16))?;
    }
    x_ticks(pen, chart, &frame)?;
    y_ticks(pen, chart, &frame)?;
    pen.path(&[[left, top], [left, bottom], [right, bottom]], pen.theme.series(None).into(), 1.0)?;
    let [width, height] = size;
    for (x, title) in titles(&chart.x, X, &frame, width - left / 2.0) {
        pen.label(&title, [x, height - 11.0], HPos::Center)?;
    }
    for (y, title) in titles(&chart.y, Y, &frame, height - 10.0) {
        pen.text(&title, [10.0, y], HPos::Center, pen.theme.ink(), FontTransform::Rotate270)?;
    }
    Ok(frame)
}

/// Draws the stretches as a strip above the data, each with its name if that fits.
fn strip<B: DrawingBackend>(pen: &Pen<B>, chart: &Chart, frame: &Frame) -> Result<()> {
    let [across, Span { low: top, .. }] = frame.window;
    let down = Span::new(top - STRIP_PX, top - 4.0);
    for (stretch, shade) in chart.stretches.iter().zip([0.18, 0.34].into_iter().cycle()) {
        let seen = Span::of([stretch.x.low, stretch.x.high].map(|end| across.clamp(frame.place(X, end))));
        if seen.width() > 0.0 {
            pen.rectangle([seen.low, down.low], [seen.high, down.high], pen.theme.series(None).mix(shade))?;
        }
        if width_of(&stretch.name) + 4.0 < seen.width() {
            pen.label(&stretch.name, [seen.at(0.5), down.at(0.5)], HPos::Center)?;
        }
    }
    Ok(())
}

/// The title of an axis, or those of its panels in view, each with the pixel of its middle.
fn titles(axis: &Axis, along: usize, frame: &Frame, room: f64) -> Vec<(f64, String)> {
    if axis.panels.is_empty() {
        return vec![(frame.middle()[along], shorten(&axis.label, room))];
    }
    let range = frame.ranges[along];
    let labels: Vec<&str> = axis.panels.iter().map(|panel| panel.label.as_str()).collect();
    let panel_px = frame.window[along].width() / range.width().max(1.0);
    let placed = |(title, index): (String, u32)| {
        let seen = Span::new(range.clamp(index.into()), range.clamp((index + 1).into()));
        (seen.width() > 0.45 * range.width().min(1.0)).then(|| (frame.place(along, seen.at(0.5)), title))
    };
    shorten_all(&labels, panel_px).into_iter().zip(0..).filter_map(placed).collect()
}

/// Draws the upright lines of the grid. A number that would run into the one before it is left out.
fn x_ticks<B: DrawingBackend>(pen: &Pen<B>, chart: &Chart, frame: &Frame) -> Result<()> {
    let [across, Span { low: top, high: bottom }] = frame.window;
    let ticks = ticks(chart, X, frame.ranges[X], across.width());
    let is_named = !chart.x.categories.is_empty();
    let room = if is_named { across.width() / frame.ranges[X].width().max(1.0) - 6.0 } else { across.width() };
    let mut free_from = 0.0;
    for ((at, _), text) in ticks.iter().zip(fitted(&ticks, room)) {
        let x = frame.place(X, *at);
        pen.path(&[[x, top], [x, bottom]], pen.theme.grid().into(), 1.0)?;
        let half = width_of(&text) / 2.0;
        if is_named || x - half >= free_from {
            pen.label(&text, [x, bottom + 12.0], HPos::Center)?;
            free_from = x + half + 6.0;
        }
    }
    Ok(())
}

/// Draws the level lines of the grid, with their labels.
fn y_ticks<B: DrawingBackend>(pen: &Pen<B>, chart: &Chart, frame: &Frame) -> Result<()> {
    let [Span { low: left, high: right }, down] = frame.window;
    let ticks = ticks(chart, Y, frame.ranges[Y], down.width());
    let room = (left - 11.0 - title_room(&chart.y)).max(42.0);
    for ((at, _), text) in ticks.iter().zip(fitted(&ticks, room)) {
        let y = frame.place(Y, *at);
        pen.path(&[[left, y], [right, y]], pen.theme.grid().into(), 1.0)?;
        pen.label(&text, [left - 6.0, y], HPos::Right)?;
    }
    for (note, category) in chart.y.notes.iter().zip(0..) {
        pen.label(note, [right + 8.0, frame.place(Y, f64::from(category))], HPos::Left)?;
    }
    Ok(())
}
