//! Where a chart's data go in its drawing.

use super::axis::{X, Y};
use super::data::{Chart, Mark, Shape};
use super::view::View;
use base::stats::Span;

/// Where the data went, in layout pixels.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// The pixels of the low and the high end of each range.
    pub(super) pixels: [Span; 2],
    /// What is in view along each axis, in drawing units.
    pub(super) ranges: [Span; 2],
    /// The pixels outside which no data are drawn, from the left and from the top.
    pub(super) window: [Span; 2],
    pub(super) log: [bool; 2],
    pub(super) projection: Projection,
}

/// How a point of the data comes to lie in the plane.
#[derive(Clone, Copy, Debug)]
pub(super) enum Projection {
    /// As it is.
    Flat,
    /// From degrees anticlockwise from the right, and a radius.
    Polar,
    /// From the dip direction and the dip of a plane to its pole, in a circle of radius 1 with north up.
    Pole,
}

impl Projection {
    fn apply(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let (sin, cos) = match self {
            Self::Flat => return [x, y],
            Self::Polar | Self::Pole => x.to_radians().sin_cos(),
        };
        if matches!(self, Self::Polar) {
            return [y * cos, y * sin];
        }
        let radius = std::f64::consts::SQRT_2 * (y / 2.0).to_radians().sin();
        [-radius * sin, -radius * cos]
    }
}

impl Frame {
    /// The pixel along one axis for a value in drawing units, which are logarithms on a log axis.
    pub(super) fn place(&self, axis: usize, drawn: f64) -> f64 {
        self.pixels[axis].at((drawn - self.ranges[axis].low) / self.ranges[axis].width())
    }

    /// Where a point of the data is drawn, counted from the top left corner.
    pub fn pixel(&self, point: [f64; 2]) -> [f64; 2] {
        let [x, y] = self.projection.apply(point);
        let along = |axis: usize, value: f64| self.place(axis, if self.log[axis] { value.log10() } else { value });
        [along(X, x), along(Y, y)]
    }

    /// How far a pixel lies along each axis in view: 0 at its low end, and 1 at its high end.
    pub fn shares(&self, pixel: [f64; 2]) -> [f64; 2] {
        [X, Y].map(|axis| (pixel[axis] - self.pixels[axis].low) / self.pixels[axis].width())
    }

    /// The data under a pixel, on linear axes.
    pub fn point(&self, pixel: [f64; 2]) -> [f64; 2] {
        let shares = self.shares(pixel);
        [X, Y].map(|axis| self.ranges[axis].at(shares[axis]))
    }

    /// Whether data at this pixel are in view.
    pub fn shows(&self, [x, y]: [f64; 2]) -> bool {
        self.window[X].contains(x) && self.window[Y].contains(y)
    }

    /// The pixel in the middle of the view.
    pub fn middle(&self) -> [f64; 2] {
        self.pixels.map(|span| span.at(0.5))
    }

    /// Widens one range until a unit is as long on both axes.
    pub(super) fn equalise(&mut self) {
        let lengths = self.pixels.map(|span| span.width().abs());
        let per_pixel = (self.ranges[X].width() / lengths[X]).max(self.ranges[Y].width() / lengths[Y]);
        for (range, length) in self.ranges.iter_mut().zip(lengths) {
            let middle = range.at(0.5);
            let half = per_pixel * length / 2.0;
            *range = Span::new(middle - half, middle + half);
        }
    }
}

impl Chart {
    /// Whether zooming narrows x alone. So it does for bars, and for a line, which would soon leave the view.
    fn zooms_along_x(&self) -> bool {
        let runs_along_x = |mark: &Mark| matches!(mark, Mark::Line | Mark::Trace | Mark::Band | Mark::Columns(_));
        let is_plane = self.true_scale || self.field.is_some() || matches!(self.shape, Shape::Polar | Shape::Stereonet);
        let leads_with_line = self.data().next().is_some_and(|series| runs_along_x(&series.mark));
        !is_plane && (leads_with_line || !self.y.categories.is_empty())
    }

    /// What a view shows of the `whole` ranges. Where x zooms alone, y fits what is left in view.
    pub(super) fn ranges_in(&self, view: View, whole: [Span; 2]) -> [Span; 2] {
        if view == View::WHOLE {
            return whole;
        }
        let x = view.part(X, whole[X]);
        if !self.zooms_along_x() {
            return [x, view.part(Y, whole[Y])];
        }
        let heights = self.heights_over(Span::new(self.x.value_of(x.low), self.x.value_of(x.high)));
        let mut y_axis = self.y.clone();
        y_axis.zero &= self.series.iter().any(|series| matches!(series.mark, Mark::Columns(_)));
        [x, if heights.is_empty() { whole[Y] } else { y_axis.range(heights) }]
    }

    /// The y of the points that are drawn over a stretch of x, and of those that a line runs on to.
    fn heights_over(&self, stretch: Span) -> Vec<f64> {
        let mut heights = Vec::new();
        for series in &self.series {
            let inside = series.points.iter().filter(|point| stretch.contains(point[X]));
            heights.extend(inside.map(|point| point[Y]));
            if matches!(series.mark, Mark::Dots) {
                continue;
            }
            for [from, to] in series.points.array_windows() {
                let crosses = |end: f64| (from[X] < end) != (to[X] < end);
                if crosses(stretch.low) || crosses(stretch.high) {
                    heights.extend([from[Y], to[Y]]);
                }
            }
        }
        heights
    }
}
