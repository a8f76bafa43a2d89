//! Draws a chart on any plotters backend: canvas on screen, SVG in exports.

use super::data::{Chart, Mark, Shape};
use super::dots::merge;
use super::frame::Frame;
use super::grid;
use super::marks::{self, colour_of};
use super::names::{shorten, shorten_all, width_of};
use super::palette::Theme;
use super::pen::{Pen, drawn};
use super::round;
use super::view::View;
use base::Result;
use base::stats::{Span, linspace};
use base::text::significant;
use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

const FONT_PX: f64 = 12.5;

/// Draws the chart over the whole backend. A download is `titled`, since it leaves its caption behind.
pub fn draw<B: DrawingBackend>(
    chart: &Chart,
    view: View,
    backend: B,
    scale: f64,
    theme: Theme,
    titled: bool,
) -> Result<Frame> {
    paint(Pen { area: backend.into_drawing_area(), scale, font_size: FONT_PX * scale, theme }, chart, view, titled)
}

/// Draws the title, legend, axes and data, and returns where the data went.
fn paint<B: DrawingBackend>(pen: Pen<B>, chart: &Chart, view: View, titled: bool) -> Result<Frame> {
    let (width, height) = pen.area.dim_in_pixel();
    let [width, height] = [width, height].map(|size| f64::from(size) / pen.scale);
    drawn(pen.area.fill(&pen.theme.paper()))?;
    if titled {
        pen.label(&shorten(&chart.title, width), [width / 2.0, 12.0], HPos::Center)?;
    }
    let top = legend(&pen, chart, width, if titled { 24.0 } else { 0.0 })?;
    let frame = match chart.shape {
        Shape::Polar => round::polar(&pen, chart, view, [width, height], top)?,
        Shape::Stereonet => round::stereonet(&pen, chart, view, [width, height], top)?,
        _ => grid::axes(&pen, chart, view, [width, height], top)?,
    };
    if let Some(field) = &chart.field {
        marks::cells(&pen, &frame, field)?;
    }
    let dot_radius = match chart.shape {
        Shape::Stereonet => 5.5,
        _ if chart.shape == Shape::Small || !chart.x.panels.is_empty() => 2.0,
        _ => 3.0,
    };
    for series in &chart.series {
        marks::series(&pen, &frame, series, dot_radius)?;
    }
    drawn(pen.area.present())?;
    Ok(frame)
}

/// The chart as an SVG document that is `width` CSS pixels wide.
pub fn svg(chart: &Chart, width: u32, titled: bool) -> Result<String> {
    // plotters rounds to whole units, so a finer grid keeps curves smooth.
    const SCALE: u32 = 4;
    let height = chart.height(width) + if titled { 24 } else { 0 };
    let mut text = String::new();
    let area = SVGBackend::with_string(&mut text, (width * SCALE, height * SCALE)).into_drawing_area();
    // The SVG backend divides font sizes by 1.24.
    let font_size = 1.24 * FONT_PX * f64::from(SCALE);
    paint(Pen { area, scale: SCALE.into(), font_size, theme: Theme::Light }, chart, View::WHOLE, titled)?;
    let size = |scale: u32| format!("width=\"{}\" height=\"{}\"", width * scale, height * scale);
    Ok(merge(&text).replacen(&size(SCALE), &size(1), 1))
}

/// Draws the legend in rows from `top`, and returns where it ends.
fn legend<B: DrawingBackend>(pen: &Pen<B>, chart: &Chart, width: f64, top: f64) -> Result<f64> {
    let mut x = 8.0;
    let mut y = top + 10.0;
    if let Some(field) = &chart.field {
        let Span { low, high } = field.scale();
        let start = format!("{}  {}", field.label, significant(low, 3));
        x += width_of(&start);
        pen.label(&start, [x - 4.0, y], HPos::Right)?;
        for share in linspace(0.0, 1.0, 20) {
            pen.rectangle([x, y - 5.0], [x + 4.0, y + 5.0], field.colour(share, 1.0).into())?;
            x += 4.0;
        }
        pen.label(&significant(high, 3), [x + 4.0, y], HPos::Left)?;
        x += 60.0;
    }
    let named = || chart.series.iter().filter(|series| !series.name.is_empty());
    let names: Vec<&str> = named().map(|series| series.name.as_str()).collect();
    for (series, name) in named().zip(shorten_all(&names, width - 44.0)) {
        let room = width_of(&name) + 38.0;
        if x > 8.0 && x + room > width {
            x = 8.0;
            y += 18.0;
        }
        let colour = colour_of(pen, series);
        match series.mark {
            Mark::Line | Mark::Trace | Mark::Hair => pen.path(&[[x, y], [x + 16.0, y]], colour, 2.0)?,
            Mark::Dashes => pen.dashes(&[[x, y], [x + 16.0, y]], colour)?,
            Mark::Dots => pen.dot([x + 8.0, y], 4.0, colour)?,
            _ => pen.rectangle([x + 2.0, y - 5.0], [x + 16.0, y + 5.0], colour)?,
        }
        pen.label(&name, [x + 21.0, y], HPos::Left)?;
        x += room;
    }
    Ok(if x > 8.0 { y + 14.0 } else { top + 8.0 })
}

#[cfg(test)]
mod tests {
    use super::{Chart, svg};

    #[test]
    fn many_dots_become_one_path_and_few_stay_circles() {
        let points = |count: u32| (0..count).map(|i| [f64::from(i), f64::from(i % 7)]).collect();
        let text = svg(&Chart::new("", "x", "y").dots("", 0, points(900)).dots("", 1, points(20)), 400, false).unwrap();
        assert_eq!(["<path", "h0", "<circle"].map(|part| text.matches(part).count()), [1, 900, 20]);
    }
}
