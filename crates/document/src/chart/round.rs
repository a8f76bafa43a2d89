//! Lays out and draws the spokes and rings of a polar chart, or of a stereonet.

use super::axis::Y;
use super::clip;
use super::data::Chart;
use super::frame::{Frame, Projection};
use super::names::shorten;
use super::pen::Pen;
use super::view::View;
use base::Result;
use base::stats::{Span, linspace};
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

/// The frame of a disc of some radius, below `top`.
fn disc(chart: &Chart, view: View, [width, height]: [f64; 2], top: f64, radius: f64, projection: Projection) -> Frame {
    let pixels = [Span::new(32.0, width - 32.0), Span::new(height - 44.0, top + 18.0)];
    let window = [Span::new(0.0, width), Span::new(top - 4.0, height - 20.0)];
    let mut frame = Frame { pixels, ranges: [Span::new(-radius, radius); 2], window, log: [false; 2], projection };
    frame.equalise();
    frame.ranges = chart.ranges_in(view, frame.ranges);
    frame
}

/// The points of a ring.
fn ring(at: f64) -> Vec<[f64; 2]> {
    linspace(0.0, 360.0, 73).into_iter().map(|angle| [angle, at]).collect()
}

/// Draws what is in view of a line through some points of the data.
fn stroke<B: DrawingBackend>(pen: &Pen<B>, frame: &Frame, points: Vec<[f64; 2]>, colour: RGBColor) -> Result<()> {
    let pixels: Vec<_> = points.into_iter().map(|point| frame.pixel(point)).collect();
    clip::line(&pixels, frame.window).split(clip::is_break).try_for_each(|run| pen.path(run, colour.into(), 1.0))
}

/// Writes a text at a pixel, if that is in view.
fn write<B: DrawingBackend>(pen: &Pen<B>, frame: &Frame, text: &str, pixel: [f64; 2]) -> Result<()> {
    if frame.shows(pixel) { pen.label(text, pixel, HPos::Center) } else { Ok(()) }
}

/// Draws the grid of a polar chart below `top`, and returns the frame for the data.
pub fn polar<B: DrawingBackend>(pen: &Pen<B>, chart: &Chart, view: View, size: [f64; 2], top: f64) -> Result<Frame> {
    let radius = chart.y.clone().from_zero().range(chart.extent(Y)).high;
    let frame = disc(chart, view, size, top, radius, Projection::Polar);
    for angle in (0..12).map(|i| f64::from(i) * 30.0) {
        stroke(pen, &frame, vec![[angle, 0.0], [angle, radius]], pen.theme.grid())?;
        write(pen, &frame, &format!("{angle}°"), frame.pixel([angle, 1.11 * radius]))?;
    }
    for (at, text) in chart.y.ticks(Span::new(0.0, radius), 6) {
        stroke(pen, &frame, ring(at), pen.theme.grid())?;
        write(pen, &frame, &text, frame.pixel([75.0, at]))?;
    }
    let [width, height] = size;
    pen.label(&chart.y.label, [width / 2.0, height - 9.0], HPos::Center)?;
    Ok(frame)
}

/// The same for a stereonet, with a ring for each 30° of dip and each pole's name above it.
pub fn stereonet<B: DrawingBackend>(
    pen: &Pen<B>,
    chart: &Chart,
    view: View,
    size: [f64; 2],
    top: f64,
) -> Result<Frame> {
    let frame = disc(chart, view, size, top, 1.0, Projection::Pole);
    // A pole points away from the dip direction.
    for (direction, quarter) in [(180.0, "N"), (270.0, "E"), (0.0, "S"), (90.0, "W")] {
        stroke(pen, &frame, vec![[direction, 0.0], [direction, 90.0]], pen.theme.grid())?;
        write(pen, &frame, quarter, frame.pixel([direction, 104.0]))?;
    }
    for (dip, colour) in [(30.0, pen.theme.grid()), (60.0, pen.theme.grid()), (90.0, pen.theme.series(None))] {
        stroke(pen, &frame, ring(dip), colour)?;
    }
    for pole in chart.datums() {
        let [x, y] = frame.pixel(pole.point);
        write(pen, &frame, &shorten(pole.name, 84.0), [x, y - 14.0])?;
    }
    let [width, height] = size;
    pen.label("Equal area, lower hemisphere", [width / 2.0, height - 9.0], HPos::Center)?;
    Ok(frame)
}
