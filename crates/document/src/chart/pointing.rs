//! What lies under the pointer, what the keyboard steps to, and where a picked row is drawn.

use super::axis::{X, Y};
use super::clip::is_break;
use super::data::{Chart, Series, Stretch};
use super::frame::Frame;
use crate::row::Row;
use base::stats::{Span, lerp};
use base::text::significant;

/// A point further than this from the pointer is not described.
const REACH_PX: f64 = 60.0;
/// A point of a named row is preferred to one of a curve, unless that is nearer by this much.
const PREFERENCE_PX: f64 = 12.0;
/// No more marks than this show one picked row.
const MOST_HIGHLIGHTS: usize = 40;

/// Something in a chart that can be pointed at.
#[derive(Clone, Debug)]
pub struct Spot {
    /// What it is, and its values.
    pub text: String,
    /// Where it is drawn.
    pub pixel: [f64; 2],
    /// What picking it picks. `None` for a cell of a field.
    pub row: Option<Row>,
}

/// How a picked row is marked, in layout pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Highlight {
    /// A ring about a point.
    Ring([f64; 2]),
    /// A strip over a category or a stretch: its extent from the left, and from the top.
    Strip([Span; 2]),
}

/// One point of one series.
#[derive(Clone, Copy)]
pub(super) struct Datum<'a> {
    pub series: &'a Series,
    pub point: [f64; 2],
    /// The row that it stands for, or else its category. Empty if it has neither.
    pub name: &'a str,
}

impl Chart {
    /// Every point that is drawn and is no guide.
    pub(super) fn datums(&self) -> impl Iterator<Item = Datum<'_>> {
        self.data().flat_map(move |series| {
            let drawn = series.points.iter().enumerate().filter(|(_, point)| !is_break(point));
            drawn.map(move |(index, &point)| {
                let name = series.names.get(index).or_else(|| self.y.category(point[Y]));
                Datum { series, point, name: name.map_or("", String::as_str) }
            })
        })
    }

    /// Whether rows of this kind are picked in the chart. A point without a name goes by its x.
    pub fn draws(&self, kind: &str) -> bool {
        self.field.is_none() && (kind == self.row_kind || kind == self.x.label)
    }

    /// What is drawn nearest to a pixel.
    pub fn spot_at(&self, frame: &Frame, pixel: [f64; 2]) -> Option<Spot> {
        if let Some(field) = &self.field {
            let point = frame.point(pixel);
            let value = field.at(point).filter(|value| value.is_finite() && frame.shows(pixel))?;
            let text = format!("{}: {} at {}", field.label, significant(value, 3), self.describe(frame, point));
            return Some(Spot { text, pixel, row: None });
        }
        let [x, y] = frame.point(pixel);
        if let Some(stretch) = self.stretches.iter().find(|stretch| stretch.x.contains(x) && frame.shows(pixel)) {
            return Some(self.spot_in_stretch(frame, stretch, x));
        }
        // A bar is pointed at anywhere along its length.
        let category = self.y.category(y).filter(|_| frame.shows(pixel));
        let distance = |datum: &Datum| {
            let at = frame.pixel(datum.point);
            let across = at[X] - pixel[X];
            let down = at[Y] - pixel[Y];
            match category {
                Some(name) if name == datum.name => Some(down.abs() + 0.02 * across.abs()),
                None if across.abs() < REACH_PX && frame.shows(at) => {
                    let preference = if datum.name.is_empty() { 0.0 } else { PREFERENCE_PX };
                    Some(across.hypot(down)).filter(|&far| far < REACH_PX).map(|far| far - preference)
                }
                _ => None,
            }
        };
        let near = self.datums().filter_map(|datum| Some((distance(&datum)?, datum)));
        let (_, nearest) = near.min_by(|(a, _), (b, _)| a.total_cmp(b))?;
        Some(self.spot_of(frame, nearest))
    }

    /// The points that the keyboard stops at. Where some stand for rows, the curves beside them are passed over.
    fn stopping_points(&self) -> impl Iterator<Item = Datum<'_>> {
        let has_names = self.datums().any(|datum| !datum.name.is_empty());
        self.datums().filter(move |datum| !has_names || !datum.name.is_empty())
    }

    /// One of the keyboard's stops, counted from 0. They are the stretches if there are any, and else the points.
    pub fn stop(&self, frame: &Frame, number: usize) -> Option<Spot> {
        if self.stretches.is_empty() {
            return self.stopping_points().nth(number).map(|datum| self.spot_of(frame, datum));
        }
        self.stretches.get(number).map(|stretch| self.spot_in_stretch(frame, stretch, stretch.x.at(0.5)))
    }

    /// The number of the first stop in view, or 0 if none is.
    pub fn first_stop_in(&self, frame: &Frame) -> usize {
        let first = match self.stretches.is_empty() {
            true => self.stopping_points().position(|datum| frame.shows(frame.pixel(datum.point))),
            false => self.stretches.iter().position(|stretch| stretch.x.contains(frame.ranges[X].low)),
        };
        first.unwrap_or(0)
    }

    /// The number of a row's first stop.
    pub fn stop_of(&self, row: &Row) -> Option<usize> {
        match self.stretches.is_empty() {
            true => self.stopping_points().position(self.stands_for(row)),
            false => self.stretch_of(row),
        }
    }

    /// The place of the stretch that is a row.
    fn stretch_of(&self, row: &Row) -> Option<usize> {
        self.stretches.iter().position(|stretch| row.kind == self.row_kind && stretch.name == row.name)
    }

    /// The test of whether a point stands for a row.
    fn stands_for(&self, row: &Row) -> impl Fn(Datum) -> bool {
        let is_named = row.kind == self.row_kind;
        let x = row.name.parse().ok().filter(|_| row.kind == self.x.label);
        move |datum| if datum.name.is_empty() { Some(datum.point[X]) == x } else { is_named && datum.name == row.name }
    }

    /// The marks for a picked row, whether or not they are in view.
    pub fn highlights(&self, frame: &Frame, row: &Row) -> Vec<Highlight> {
        if !self.draws(&row.kind) {
            return Vec::new();
        }
        if let Some(stretch) = self.stretch_of(row).map(|place| &self.stretches[place]) {
            let across = Span::new(frame.place(X, stretch.x.low), frame.place(X, stretch.x.high));
            return vec![Highlight::Strip([across, frame.window[Y]])];
        }
        if let Some(category) = self.y.categories.iter().position(|name| row.kind == self.row_kind && *name == row.name)
        {
            return vec![Highlight::Strip(frame.strip_of(category))];
        }
        let is_picked = self.stands_for(row);
        let picked = self.datums().filter(|&datum| is_picked(datum)).take(MOST_HIGHLIGHTS);
        picked.map(|datum| Highlight::Ring(frame.pixel(datum.point))).collect()
    }

    /// Both values of a point, each with its quantity.
    fn describe(&self, frame: &Frame, [x, y]: [f64; 2]) -> String {
        format!("{}, {}", self.x.describe(x, frame.ranges[X]), self.y.describe(y, frame.ranges[Y]))
    }

    /// A point, with its row and its series where they have names.
    fn spot_of(&self, frame: &Frame, Datum { series, point, name }: Datum) -> Spot {
        let mut text = self.describe(frame, point);
        if !series.name.is_empty() {
            text = format!("{}: {text}", series.name);
        }
        if !series.names.is_empty() {
            text = format!("{} {name} · {text}", self.row_kind);
        }
        let row = if name.is_empty() { Row::new(&self.x.label, point[X]) } else { Row::new(&self.row_kind, name) };
        Spot { text, pixel: frame.pixel(point), row: Some(row) }
    }

    /// The place of the uppermost series at an x within a stretch.
    fn spot_in_stretch(&self, frame: &Frame, stretch: &Stretch, x: f64) -> Spot {
        let series = self.data().last();
        let point = [x, series.and_then(|series| height_at(&series.points, x)).unwrap_or(f64::NAN)];
        let values = self.describe(frame, point);
        let series_name = series.map_or("", |series| &series.name);
        let text = format!("{} {} · {series_name}: {values}", self.row_kind, stretch.name);
        let [across, down] = frame.pixel(point);
        let pixel = [across, if down.is_finite() { down } else { frame.middle()[Y] }];
        Spot { text, pixel, row: Some(Row::new(&self.row_kind, &stretch.name)) }
    }
}

/// The y of a line where it first passes an x.
fn height_at(line: &[[f64; 2]], x: f64) -> Option<f64> {
    let [from, to] = line.array_windows().find(|[from, to]| (from[X] < x) != (to[X] < x))?;
    Some(lerp(from[Y], to[Y], (x - from[X]) / (to[X] - from[X])))
}

impl Frame {
    /// The pixels of a category of the y axis, across the whole view.
    pub(super) fn strip_of(&self, category: usize) -> [Span; 2] {
        let edges = [-0.5, 0.5].map(|shift| self.place(Y, category as f64 + shift));
        [self.window[X], Span::of(edges)]
    }
}

impl Highlight {
    /// The pixel in its middle.
    pub fn middle(self) -> [f64; 2] {
        match self {
            Self::Ring(pixel) => pixel,
            Self::Strip(extent) => extent.map(|span| span.at(0.5)),
        }
    }

    /// As much of it as is in view, if any is.
    pub fn within(self, frame: &Frame) -> Option<Self> {
        let Self::Strip(extent) = self else { return frame.shows(self.middle()).then_some(self) };
        let cut =
            |axis: usize| Span::of([extent[axis].low, extent[axis].high].map(|end| frame.window[axis].clamp(end)));
        (cut(X).width() > 0.0 && cut(Y).width() > 0.0).then(|| Self::Strip([cut(X), cut(Y)]))
    }
}
