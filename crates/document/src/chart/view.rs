//! The part of a chart that is in view.

use super::axis::{X, Y};
use base::stats::Span;

/// No view is a smaller share of the whole than this.
const NARROWEST: f64 = 1e-5;

/// The part of a chart that is in view. It never reaches beyond the whole.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// Its width as a share of the whole, which is the same along both axes.
    size: f64,
    /// Its low end on each axis, as a share of the whole.
    start: [f64; 2],
}

impl View {
    /// All of the chart.
    pub const WHOLE: Self = Self { size: 1.0, start: [0.0; 2] };

    /// Magnified by a factor. The place `about`, in shares of this view, stays where it is.
    pub fn zoomed(self, factor: f64, about: [f64; 2]) -> Self {
        let size = Span::new(NARROWEST, 1.0).clamp(self.size / factor);
        if size > 0.999 {
            return Self::WHOLE;
        }
        Self::within_whole(size, [X, Y].map(|axis| self.start[axis] + about[axis] * (self.size - size)))
    }

    /// Moved toward higher values, by shares of this view.
    pub fn moved(self, by: [f64; 2]) -> Self {
        Self::within_whole(self.size, [X, Y].map(|axis| self.start[axis] + by[axis] * self.size))
    }

    /// The nearest view that lies inside the whole.
    fn within_whole(size: f64, start: [f64; 2]) -> Self {
        Self { size, start: start.map(|start| Span::new(0.0, 1.0 - size).clamp(start)) }
    }

    /// What is in view of an axis's whole range.
    pub(super) fn part(self, axis: usize, whole: Span) -> Span {
        Span::new(whole.at(self.start[axis]), whole.at(self.start[axis] + self.size))
    }
}
