//! Cuts lines and outlines to a window, by Sutherland and Hodgman's method: one edge of the window at a time.

use super::axis::{X, Y};
use base::stats::{Span, lerp};

/// A point that breaks a line.
const BREAK: [f64; 2] = [f64::NAN; 2];

/// Whether a point cannot be drawn, and so breaks a line.
pub fn is_break([x, y]: &[f64; 2]) -> bool {
    !(x.is_finite() && y.is_finite())
}

/// The parts of a line inside the window, with a break wherever it leaves.
pub fn line(pixels: &[[f64; 2]], window: [Span; 2]) -> Vec<[f64; 2]> {
    cut(pixels.to_vec(), window, false)
}

/// The part of a closed outline inside the window.
pub fn outline(pixels: &[[f64; 2]], window: [Span; 2]) -> Vec<[f64; 2]> {
    cut(pixels.iter().copied().filter(|pixel| !is_break(pixel)).collect(), window, true)
}

/// Cuts at each of the four edges.
fn cut(mut pixels: Vec<[f64; 2]>, window: [Span; 2], is_closed: bool) -> Vec<[f64; 2]> {
    for axis in [X, Y] {
        for (edge, inward) in [(window[axis].low, 1.0), (window[axis].high, -1.0)] {
            pixels = cut_at_edge(&pixels, axis, edge, inward, is_closed);
        }
    }
    pixels
}

/// Keeps what lies on one side of an edge: above it if `inward` is 1, and below it if −1.
fn cut_at_edge(pixels: &[[f64; 2]], axis: usize, edge: f64, inward: f64, is_closed: bool) -> Vec<[f64; 2]> {
    let depth = |pixel: [f64; 2]| inward * (pixel[axis] - edge);
    let mut kept = Vec::new();
    let mut from = pixels.last().copied().filter(|_| is_closed).unwrap_or(BREAK);
    for &to in pixels {
        let is_inside = depth(to) >= 0.0;
        if is_inside != (depth(from) >= 0.0) && !is_break(&from) && !is_break(&to) {
            let share = depth(from) / (depth(from) - depth(to));
            kept.push([X, Y].map(|axis| lerp(from[axis], to[axis], share)));
        }
        if is_inside {
            kept.push(to);
        } else if !is_closed && !kept.last().is_none_or(is_break) {
            kept.push(BREAK);
        }
        from = to;
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    const WINDOW: [Span; 2] = [Span::new(0.0, 10.0); 2];

    #[test]
    fn a_line_keeps_its_slope_and_breaks_where_it_leaves() {
        let cut = line(&[[-10.0, 0.0], [10.0, 4.0], [10.0, 16.0], [4.0, 4.0]], WINDOW);
        let runs: Vec<_> = cut.split(is_break).collect();
        assert_eq!(runs, [&[[0.0, 2.0], [10.0, 4.0], [10.0, 10.0]][..], &[[7.0, 10.0], [4.0, 4.0]]]);
    }

    #[test]
    fn an_outline_around_the_window_fills_it() {
        let cut = outline(&[[-10.0, -10.0], [30.0, -10.0], [30.0, 30.0], [-10.0, 30.0]], WINDOW);
        assert!([[0.0, 0.0], [10.0, 0.0], [10.0, 10.0], [0.0, 10.0]].iter().all(|corner| cut.contains(corner)));
    }
}
