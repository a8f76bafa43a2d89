//! Small pieces of SVG, for the floor, the marks and the rose.

use super::camera::{Pixel, angle_deg, moved};
use base::stats::Span;
use leptos::prelude::*;
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;

/// The outline of an SVG path.
#[derive(Default)]
pub struct Outline(String);

impl Outline {
    /// Adds a line through some pixels. It breaks where one is missing.
    pub fn broken_line(&mut self, pixels: &[Option<Pixel>]) {
        let mut is_pen_down = false;
        for pixel in pixels {
            if let Some([x, y]) = pixel {
                let command = if is_pen_down { 'L' } else { 'M' };
                self.0 += &format!("{command}{x:.1} {y:.1}");
            }
            is_pen_down = pixel.is_some();
        }
    }

    /// Adds a line through some pixels.
    pub fn line(&mut self, pixels: &[Pixel]) {
        self.broken_line(&pixels.iter().copied().map(Some).collect::<Vec<_>>());
    }

    /// Adds a closed line through some pixels.
    pub fn polygon(&mut self, pixels: &[Pixel]) {
        self.line(pixels);
        self.0.push('Z');
    }

    /// Adds a circle, as two half turns.
    pub fn circle(&mut self, [x, y]: Pixel, radius: f64) {
        let half_turn = |across: f64| format!("a{radius:.1} {radius:.1} 0 0 0 {across:.1} 0");
        self.0 += &format!("M{:.1} {y:.1}{}{}", x - radius, half_turn(2.0 * radius), half_turn(-2.0 * radius));
    }

    /// Adds an arrow whose head is a triangle with sides of this length.
    pub fn arrow(&mut self, tail: Pixel, tip: Pixel, head: f64) {
        let backward = angle_deg(tip, tail);
        self.line(&[tail, moved(tip, head / 2.0, backward)]);
        self.polygon(&[tip, moved(tip, head, backward - 24.0), moved(tip, head, backward + 24.0)]);
    }

    /// The path, which the stylesheet knows by its class.
    pub fn path(self, class: &'static str) -> AnyView {
        view! { <path class=class d=self.0></path> }.into_any()
    }

    /// The same over a wider path of a contrasting colour, so that it shows on any rock.
    pub fn haloed(self, class: &'static str) -> AnyView {
        view! { <g class=class>{Self(self.0.clone()).path("halo")} {self.path("core")}</g> }.into_any()
    }
}

/// Text that is centred on a pixel.
pub fn label(class: &'static str, [x, y]: Pixel, text: String) -> AnyView {
    view! { <text class=class x=format!("{x:.1}") y=format!("{y:.1}")>{text}</text> }.into_any()
}

/// Up to `most` round values at equal steps within a span.
pub fn round_values(span: Span, most: usize) -> Vec<f64> {
    let values = RangedCoordf64::from(span.low..span.high).key_points(most);
    let exact_zero = |value: f64| if value.abs() < 1e-9 * span.width() { 0.0 } else { value };
    values.into_iter().map(exact_zero).collect()
}
