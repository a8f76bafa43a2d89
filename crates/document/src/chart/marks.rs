//! Draws a chart's data, as far as they are in view.

use super::axis::{X, Y};
use super::clip::{self, is_break};
use super::data::{Field, Mark, Series};
use super::frame::Frame;
use super::palette::Theme;
use super::pen::{Pen, drawn};
use super::thin;
use base::Result;
use base::text::fixed;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

/// The points of a trace are marked once each has this much of the width.
const POINT_ROOM_PX: f64 = 7.0;

/// Two opposite corners of what is in view of a rectangle, if any of it is.
fn corners_in_view(frame: &Frame, a: [f64; 2], b: [f64; 2]) -> Option<[[f64; 2]; 2]> {
    let [across, down] = frame.window;
    let [from, to] = [a, b].map(|[x, y]| [across.clamp(x), down.clamp(y)]);
    (from[X] != to[X] && from[Y] != to[Y] || frame.shows(a)).then_some([from, to])
}

/// Draws a field. Cells on the diverging scale also show their value where there is room.
pub fn cells<B: DrawingBackend>(pen: &Pen<B>, frame: &Frame, field: &Field) -> Result<()> {
    let scale = field.scale();
    let half_width = field.x.width() / field.columns as f64 / 2.0;
    let half_height = field.y.width() / field.rows() as f64 / 2.0;
    let values = field.values.iter().map(|&value| f64::from(value));
    for (index, value) in values.enumerate().filter(|(_, value)| value.is_finite()) {
        let [x, y] = field.centre(index);
        let lower_left = frame.pixel([x - half_width, y - half_height]);
        let upper_right = frame.pixel([x + half_width, y + half_height]);
        let Some([from, to]) = corners_in_view(frame, lower_left, upper_right) else { continue };
        let colour = field.colour((value - scale.low) / scale.width(), field.light(index));
        pen.rectangle(from, to, colour.into())?;
        if !field.relief && to[X] - from[X] > 33.0 && (to[Y] - from[Y]).abs() > 12.0 {
            let middle = [X, Y].map(|axis| from[axis].midpoint(to[axis]));
            pen.text(&fixed(value, 2), middle, HPos::Center, Theme::Light.ink(), FontTransform::None)?;
        }
    }
    Ok(())
}

/// The colour of a series, as translucent as its mark is.
pub fn colour_of<B: DrawingBackend>(pen: &Pen<B>, series: &Series) -> RGBAColor {
    pen.theme.series(series.colour).mix(match series.mark {
        Mark::Band => 0.2,
        Mark::Hair => 0.3,
        Mark::Dots => 0.72,
        _ => 1.0,
    })
}

/// Draws one series, leaving out the points that are not finite.
pub fn series<B: DrawingBackend>(pen: &Pen<B>, frame: &Frame, series: &Series, dot_radius: f64) -> Result<()> {
    let colour = colour_of(pen, series);
    let pixels: Vec<[f64; 2]> = series.points.iter().map(|&point| frame.pixel(point)).collect();
    let in_view = || pixels.iter().filter(|&&pixel| frame.shows(pixel));
    let dots = |radius: f64| in_view().try_for_each(|&pixel| pen.dot(pixel, radius, colour));
    let line = || thin::line(clip::line(&pixels, frame.window), thin::MOST_DRAWN);
    let stroke = |width: f64| line().split(is_break).try_for_each(|run| pen.path(run, colour, width));
    let bar = |a: [f64; 2], b: [f64; 2]| match corners_in_view(frame, frame.pixel(a), frame.pixel(b)) {
        Some([from, to]) => pen.rectangle(from, to, colour),
        None => Ok(()),
    };
    let mut points = series.points.iter().enumerate().filter(|(_, point)| !is_break(point));
    match &series.mark {
        Mark::Line | Mark::Trace => {
            let count = in_view().count();
            stroke(if count > 400 { 1.0 } else { 1.8 })?;
            let has_room = count as f64 * POINT_ROOM_PX < frame.window[X].width();
            if matches!(series.mark, Mark::Trace) && has_room { dots(2.5) } else { Ok(()) }
        }
        Mark::Hair => stroke(1.0),
        Mark::Dashes => line().split(is_break).try_for_each(|run| pen.dashes(run, colour)),
        Mark::Dots => dots(dot_radius),
        Mark::Band => {
            let outline: Vec<_> = clip::outline(&pixels, frame.window).into_iter().map(|pixel| pen.at(pixel)).collect();
            drawn(pen.area.draw(&Polygon::new(outline, colour.filled())))
        }
        Mark::Columns(width) => points.try_for_each(|(_, &[x, y])| bar([x - 0.47 * width, 0.0], [x + 0.47 * width, y])),
        Mark::Bars { thickness, starts } => {
            points.try_for_each(|(i, &[x, y])| bar([starts[i], y - 0.47 * thickness], [x, y + 0.47 * thickness]))
        }
    }
}
