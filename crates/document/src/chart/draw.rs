//! Draws a chart on any plotters backend: canvas on screen, SVG in exports.

use super::axis::{X, Y};
use super::data::{Chart, Field, Mark, Series, Shape};
use super::dots::merge;
use super::palette::Theme;
use base::stats::{Span, lerp, linspace};
use base::text::{fixed, significant};
use base::{Result, error};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const FONT_PX: f64 = 12.5;
/// The mean width of a character. Backends measure text differently, and the layout must not.
const CHARACTER_PX: f64 = 7.0;

/// Where the data went, in layout pixels.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pixels: [Span; 2],
    ranges: [Span; 2],
    log: [bool; 2],
    polar: bool,
}

impl Frame {
    /// The pixel along one axis for a value in drawing units, which are logarithms on a log axis.
    fn place(&self, axis: usize, drawn: f64) -> f64 {
        self.pixels[axis].at((drawn - self.ranges[axis].low) / self.ranges[axis].width())
    }

    /// Where a point of the data is drawn, counted from the top left corner.
    pub fn pixel(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let point = if self.polar { [y * x.to_radians().cos(), y * x.to_radians().sin()] } else { [x, y] };
        [X, Y].map(|axis| self.place(axis, if self.log[axis] { point[axis].log10() } else { point[axis] }))
    }

    /// The data under a pixel, on linear axes.
    pub fn point(&self, pixel: [f64; 2]) -> [f64; 2] {
        [X, Y].map(|axis| self.ranges[axis].at((pixel[axis] - self.pixels[axis].low) / self.pixels[axis].width()))
    }

    /// Widens one range until a unit is as long on both axes.
    fn equalise(&mut self) {
        let lengths = self.pixels.map(|span| span.width().abs());
        let per_pixel = (self.ranges[X].width() / lengths[X]).max(self.ranges[Y].width() / lengths[Y]);
        for (range, length) in self.ranges.iter_mut().zip(lengths) {
            let middle = range.at(0.5);
            let half = per_pixel * length / 2.0;
            *range = Span::new(middle - half, middle + half);
        }
    }
}

/// Draws in layout pixels, each `scale` device pixels wide.
struct Pen<B: DrawingBackend> {
    area: DrawingArea<B, Shift>,
    scale: f64,
    font_size: f64,
    theme: Theme,
}

fn drawn<T, E: std::fmt::Display>(outcome: Result<T, E>) -> Result<T> {
    outcome.map_err(|cause| error!(Platform, "The chart could not be drawn: {cause}"))
}

impl<B: DrawingBackend> Pen<B> {
    fn at(&self, pixel: [f64; 2]) -> (i32, i32) {
        let [x, y] = pixel.map(|v| (v * self.scale).round().clamp(-1e6, 1e6) as i32);
        (x, y)
    }

    fn path(&self, pixels: &[[f64; 2]], colour: RGBAColor, width: f64) -> Result<()> {
        let points: Vec<_> = pixels.iter().map(|&pixel| self.at(pixel)).collect();
        let stroke = (width * self.scale).round().max(1.0) as u32;
        drawn(self.area.draw(&PathElement::new(points, colour.stroke_width(stroke))))
    }

    fn dashes(&self, pixels: &[[f64; 2]], colour: RGBAColor) -> Result<()> {
        let mut travelled = 0.0;
        for &[from, to] in pixels.array_windows() {
            let length = (to[X] - from[X]).hypot(to[Y] - from[Y]).min(1e4);
            let along = |at: f64| [X, Y].map(|axis| lerp(from[axis], to[axis], (at / length).clamp(0.0, 1.0)));
            let mut start = -(travelled % 10.0);
            while start < length {
                if start + 6.0 > 0.0 {
                    self.path(&[along(start), along(start + 6.0)], colour, 1.5)?;
                }
                start += 10.0;
            }
            travelled += length;
        }
        Ok(())
    }

    fn rectangle(&self, a: [f64; 2], b: [f64; 2], colour: RGBAColor) -> Result<()> {
        let corner = |pick: fn(f64, f64) -> f64| self.at([pick(a[X], b[X]), pick(a[Y], b[Y])]);
        drawn(self.area.draw(&Rectangle::new([corner(f64::min), corner(f64::max)], colour.filled())))
    }

    fn dot(&self, pixel: [f64; 2], radius: f64, colour: RGBAColor) -> Result<()> {
        drawn(self.area.draw(&Circle::new(self.at(pixel), (radius * self.scale).round() as i32, colour.filled())))
    }

    fn text(&self, text: &str, pixel: [f64; 2], anchor: HPos, colour: RGBColor, turn: FontTransform) -> Result<()> {
        let font = FontDesc::new(FontFamily::SansSerif, self.font_size, FontStyle::Normal);
        let style = font.transform(turn).color(&colour).pos(Pos::new(anchor, VPos::Center));
        let printable: String = text.chars().filter(|c| !c.is_control()).collect();
        drawn(self.area.draw_text(&printable, &style, self.at(pixel)))
    }

    fn label(&self, text: &str, pixel: [f64; 2], anchor: HPos) -> Result<()> {
        self.text(text, pixel, anchor, self.theme.ink(), FontTransform::None)
    }
}

fn width_of(text: &str) -> f64 {
    text.chars().count() as f64 * CHARACTER_PX
}

fn shorten(text: &str, room: f64) -> String {
    let most = (room / CHARACTER_PX).max(2.0) as usize;
    if text.chars().count() <= most { text.into() } else { text.chars().take(most - 1).chain(['…']).collect() }
}

/// Draws the chart over the whole backend. A download is `titled`, since it leaves its caption behind.
pub fn draw<B: DrawingBackend>(chart: &Chart, backend: B, scale: f64, theme: Theme, titled: bool) -> Result<Frame> {
    paint(Pen { area: backend.into_drawing_area(), scale, font_size: FONT_PX * scale, theme }, chart, titled)
}

/// Draws the title, legend, axes and data, and returns where the data went.
fn paint<B: DrawingBackend>(pen: Pen<B>, chart: &Chart, titled: bool) -> Result<Frame> {
    let (width, height) = pen.area.dim_in_pixel();
    let [width, height] = [width, height].map(|size| f64::from(size) / pen.scale);
    drawn(pen.area.fill(&pen.theme.paper()))?;
    if titled {
        pen.label(&shorten(&chart.title, width), [width / 2.0, 12.0], HPos::Center)?;
    }
    let top = legend(&pen, chart, width, if titled { 24.0 } else { 0.0 })?;
    let frame = match chart.shape {
        Shape::Polar => polar_grid(&pen, chart, [width, height], top)?,
        _ => axes(&pen, chart, [width, height], top)?,
    };
    if let Some(field) = &chart.field {
        cells(&pen, &frame, field)?;
    }
    for series in &chart.series {
        marks(&pen, &frame, series, if chart.shape == Shape::Small { 2.0 } else { 3.0 })?;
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
    paint(Pen { area, scale: SCALE.into(), font_size, theme: Theme::Light }, chart, titled)?;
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
    for series in chart.series.iter().filter(|series| !series.name.is_empty()) {
        let name = shorten(&series.name, width - 44.0);
        let room = width_of(&name) + 38.0;
        if x > 8.0 && x + room > width {
            x = 8.0;
            y += 18.0;
        }
        let colour = colour_of(pen, series);
        match series.mark {
            Mark::Line | Mark::Hair => pen.path(&[[x, y], [x + 16.0, y]], colour, 2.0)?,
            Mark::Dashes => pen.dashes(&[[x, y], [x + 16.0, y]], colour)?,
            Mark::Dots => pen.dot([x + 8.0, y], 4.0, colour)?,
            _ => pen.rectangle([x + 2.0, y - 5.0], [x + 16.0, y + 5.0], colour)?,
        }
        pen.label(&name, [x + 21.0, y], HPos::Left)?;
        x += room;
    }
    Ok(if x > 8.0 { y + 14.0 } else { top + 8.0 })
}

/// Draws the grid, ticks and labels below `top`, and returns the frame that they leave for the data.
fn axes<B: DrawingBackend>(pen: &Pen<B>, chart: &Chart, [width, height]: [f64; 2], top: f64) -> Result<Frame> {
    let ranges = [chart.x.range(chart.extent(X)), chart.y.range(chart.extent(Y))];
    let bottom = height - if chart.x.label.is_empty() { 24.0 } else { 42.0 };
    let y_ticks = |range: Span| chart.y.ticks(range, ((bottom - top) / 32.0) as usize);
    let widest = y_ticks(ranges[Y]).iter().map(|(_, text)| width_of(text)).fold(24.0, f64::max).min(0.4 * width);
    let left = widest + if chart.y.label.is_empty() { 12.0 } else { 30.0 };
    let right = (width - 16.0).max(left + 1.0);
    let downward = !chart.y.categories.is_empty();
    let pixels = [Span::new(left, right), if downward { Span::new(top, bottom) } else { Span::new(bottom, top) }];
    let mut frame = Frame { pixels, ranges, log: [chart.x.log, chart.y.log], polar: false };
    if chart.true_scale {
        frame.equalise();
    }
    let grid = pen.theme.grid().into();
    let x_ticks = chart.x.ticks(frame.ranges[X], ((right - left) / 56.0) as usize);
    let room = (right - left) / chart.x.categories.len().max(1) as f64;
    for (at, text) in x_ticks {
        let x = frame.place(X, at);
        pen.path(&[[x, top], [x, bottom]], grid, 1.0)?;
        pen.label(&shorten(&text, room), [x, bottom + 12.0], HPos::Center)?;
    }
    for (at, text) in y_ticks(frame.ranges[Y]) {
        let y = frame.place(Y, at);
        pen.path(&[[left, y], [right, y]], grid, 1.0)?;
        pen.label(&shorten(&text, widest.max(42.0)), [left - 6.0, y], HPos::Right)?;
    }
    pen.path(&[[left, top], [left, bottom], [right, bottom]], pen.theme.series(None).into(), 1.0)?;
    pen.label(&shorten(&chart.x.label, width - left / 2.0), [(left + right) / 2.0, height - 11.0], HPos::Center)?;
    let y_label = shorten(&chart.y.label, height - 10.0);
    pen.text(&y_label, [10.0, (top + bottom) / 2.0], HPos::Center, pen.theme.ink(), FontTransform::Rotate270)?;
    Ok(frame)
}

/// Draws the spokes and rings below `top`, and returns the frame for the data.
fn polar_grid<B: DrawingBackend>(pen: &Pen<B>, chart: &Chart, [width, height]: [f64; 2], top: f64) -> Result<Frame> {
    let radius = chart.y.clone().from_zero().range(chart.extent(Y)).high;
    let pixels = [Span::new(40.0, width - 40.0), Span::new(height - 44.0, top + 18.0)];
    let mut frame = Frame { pixels, ranges: [Span::new(-radius, radius); 2], log: [false; 2], polar: true };
    frame.equalise();
    let grid = pen.theme.grid().into();
    for angle in (0..12).map(|i| f64::from(i) * 30.0) {
        pen.path(&[frame.pixel([angle, 0.0]), frame.pixel([angle, radius])], grid, 1.0)?;
        pen.label(&format!("{angle}°"), frame.pixel([angle, 1.11 * radius]), HPos::Center)?;
    }
    for (at, text) in chart.y.ticks(Span::new(0.0, radius), 6) {
        let ring: Vec<_> = linspace(0.0, 360.0, 73).into_iter().map(|angle| frame.pixel([angle, at])).collect();
        pen.path(&ring, grid, 1.0)?;
        pen.label(&text, frame.pixel([75.0, at]), HPos::Center)?;
    }
    pen.label(&chart.y.label, [width / 2.0, height - 9.0], HPos::Center)?;
    Ok(frame)
}

/// Draws a field. Cells on the diverging scale also show their value where there is room.
fn cells<B: DrawingBackend>(pen: &Pen<B>, frame: &Frame, field: &Field) -> Result<()> {
    let scale = field.scale();
    let half_width = field.x.width() / field.columns as f64 / 2.0;
    let half_height = field.y.width() / field.rows() as f64 / 2.0;
    let values = field.values.iter().map(|&value| f64::from(value));
    for (index, value) in values.enumerate().filter(|(_, value)| value.is_finite()) {
        let [x, y] = field.centre(index);
        let lower_left = frame.pixel([x - half_width, y - half_height]);
        let upper_right = frame.pixel([x + half_width, y + half_height]);
        let colour = field.colour((value - scale.low) / scale.width(), field.light(index));
        pen.rectangle(lower_left, upper_right, colour.into())?;
        if !field.relief && upper_right[X] - lower_left[X] > 33.0 {
            pen.text(&fixed(value, 2), frame.pixel([x, y]), HPos::Center, Theme::Light.ink(), FontTransform::None)?;
        }
    }
    Ok(())
}

fn colour_of<B: DrawingBackend>(pen: &Pen<B>, series: &Series) -> RGBAColor {
    pen.theme.series(series.colour).mix(match series.mark {
        Mark::Band => 0.2,
        Mark::Hair => 0.3,
        Mark::Dots => 0.72,
        _ => 1.0,
    })
}

/// Draws one series, leaving out the points that are not finite.
fn marks<B: DrawingBackend>(pen: &Pen<B>, frame: &Frame, series: &Series, dot_radius: f64) -> Result<()> {
    let colour = colour_of(pen, series);
    let pixels: Vec<[f64; 2]> = series.points.iter().map(|&point| frame.pixel(point)).collect();
    let missing = |[x, y]: &[f64; 2]| !(x.is_finite() && y.is_finite());
    let mut runs = pixels.split(missing).filter(|run| !run.is_empty());
    let mut points = series.points.iter().enumerate().filter(|(_, point)| !missing(point));
    match &series.mark {
        Mark::Line => runs.try_for_each(|run| pen.path(run, colour, if pixels.len() > 400 { 1.0 } else { 1.8 })),
        Mark::Hair => runs.try_for_each(|run| pen.path(run, colour, 1.0)),
        Mark::Dashes => runs.try_for_each(|run| pen.dashes(run, colour)),
        Mark::Dots => runs.flatten().try_for_each(|&pixel| pen.dot(pixel, dot_radius, colour)),
        Mark::Band => {
            let outline: Vec<_> = runs.flatten().map(|&pixel| pen.at(pixel)).collect();
            drawn(pen.area.draw(&Polygon::new(outline, colour.filled())))
        }
        Mark::Columns(width) => points.try_for_each(|(_, &[x, y])| {
            pen.rectangle(frame.pixel([x - 0.47 * width, 0.0]), frame.pixel([x + 0.47 * width, y]), colour)
        }),
        Mark::Bars { thickness, starts } => points.try_for_each(|(i, &[x, y])| {
            pen.rectangle(
                frame.pixel([starts[i], y - 0.47 * thickness]),
                frame.pixel([x, y + 0.47 * thickness]),
                colour,
            )
        }),
    }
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
