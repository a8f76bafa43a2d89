//! The strokes that every chart is made of.

use super::axis::{X, Y};
use super::palette::Theme;
use base::stats::lerp;
use base::{Result, error};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

/// Draws in layout pixels, each `scale` device pixels wide.
pub struct Pen<B: DrawingBackend> {
    pub area: DrawingArea<B, Shift>,
    pub scale: f64,
    pub font_size: f64,
    pub theme: Theme,
}

/// The outcome of a step of drawing, with the product's own kind of error.
pub fn drawn<T, E: std::fmt::Display>(outcome: Result<T, E>) -> Result<T> {
    outcome.map_err(|cause| error!(Platform, "The chart could not be drawn: {cause}"))
}

impl<B: DrawingBackend> Pen<B> {
    /// The device pixel of a layout pixel.
    pub fn at(&self, pixel: [f64; 2]) -> (i32, i32) {
        let [x, y] = pixel.map(|v| (v * self.scale).round().clamp(-1e6, 1e6) as i32);
        (x, y)
    }

    /// Draws a solid line. Fewer than two pixels draw nothing.
    pub fn path(&self, pixels: &[[f64; 2]], colour: RGBAColor, width: f64) -> Result<()> {
        if pixels.len() < 2 {
            return Ok(());
        }
        let points: Vec<_> = pixels.iter().map(|&pixel| self.at(pixel)).collect();
        let stroke = (width * self.scale).round().max(1.0) as u32;
        drawn(self.area.draw(&PathElement::new(points, colour.stroke_width(stroke))))
    }

    /// Draws a dashed line.
    pub fn dashes(&self, pixels: &[[f64; 2]], colour: RGBAColor) -> Result<()> {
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

    /// Fills the rectangle between two opposite corners.
    pub fn rectangle(&self, a: [f64; 2], b: [f64; 2], colour: RGBAColor) -> Result<()> {
        let corner = |pick: fn(f64, f64) -> f64| self.at([pick(a[X], b[X]), pick(a[Y], b[Y])]);
        drawn(self.area.draw(&Rectangle::new([corner(f64::min), corner(f64::max)], colour.filled())))
    }

    /// Fills a disc.
    pub fn dot(&self, pixel: [f64; 2], radius: f64, colour: RGBAColor) -> Result<()> {
        drawn(self.area.draw(&Circle::new(self.at(pixel), (radius * self.scale).round() as i32, colour.filled())))
    }

    /// Writes a text, centred in height on the pixel.
    pub fn text(&self, text: &str, pixel: [f64; 2], anchor: HPos, colour: RGBColor, turn: FontTransform) -> Result<()> {
        let font = FontDesc::new(FontFamily::SansSerif, self.font_size, FontStyle::Normal);
        let style = font.transform(turn).color(&colour).pos(Pos::new(anchor, VPos::Center));
        let printable: String = text.chars().filter(|c| !c.is_control()).collect();
        drawn(self.area.draw_text(&printable, &style, self.at(pixel)))
    }

    /// Writes a level text in ink.
    pub fn label(&self, text: &str, pixel: [f64; 2], anchor: HPos) -> Result<()> {
        self.text(text, pixel, anchor, self.theme.ink(), FontTransform::None)
    }
}
