//! Charts as data, and their drawing for any plotters backend.

mod axis;
mod dots;
mod draw;
mod palette;
mod thin;

pub use axis::Axis;
pub use draw::{Frame, draw, svg};
pub use palette::Theme;

use crate::document::{ResultTable, significant};
use crate::stats::{self, Span};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chart {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
    pub field: Option<Field>,
    pub shape: Shape,
    /// One unit is as long on both axes.
    pub true_scale: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Normal,
    /// Takes a whole row.
    Wide,
    /// Takes a whole row, and is high enough for many traces above one another.
    Tall,
    /// One of many small panels.
    Small,
    /// x is degrees anticlockwise from the right, and y is the radius.
    Polar,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Series {
    /// An empty name stays out of the legend.
    pub name: String,
    pub mark: Mark,
    /// An index into the palette, or `None` for neutral grey.
    pub colour: Option<usize>,
    /// A NaN point breaks a line.
    pub points: Vec<[f64; 2]>,
    /// It only helps the eye, and so is in neither the data table nor the hover text.
    pub is_guide: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Mark {
    Line,
    Dashes,
    /// A faint line, one of many.
    Hair,
    Dots,
    /// A filled outline: out along one edge and back along the other.
    Band,
    /// Upright bars of this width.
    Columns(f64),
    /// Level bars of this thickness, each from its start to its point.
    Bars {
        thickness: f64,
        starts: Vec<f64>,
    },
}

/// Values on a grid, drawn as coloured cells. NaN is a hole.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Field {
    pub label: String,
    pub x: Span,
    pub y: Span,
    pub columns: usize,
    /// Row by row, from the lowest y.
    pub values: Vec<f32>,
    /// Relief is shaded. Otherwise the values lie in −1 to 1 and take a diverging scale.
    pub relief: bool,
}

impl Field {
    pub fn rows(&self) -> usize {
        self.values.len() / self.columns.max(1)
    }

    fn at(&self, [x, y]: [f64; 2]) -> Option<f64> {
        let cell = |span: Span, v: f64, cells: usize| {
            span.contains(v).then(|| (((v - span.low) / span.width() * cells as f64) as usize).min(cells - 1))
        };
        self.values
            .get(cell(self.y, y, self.rows())? * self.columns + cell(self.x, x, self.columns)?)
            .map(|&v| v.into())
    }

    fn centre(&self, index: usize) -> [f64; 2] {
        let middle = |cell: usize, cells: usize| (cell as f64 + 0.5) / cells as f64;
        [self.x.at(middle(index % self.columns, self.columns)), self.y.at(middle(index / self.columns, self.rows()))]
    }
}

/// Pairs two columns into points.
pub fn zip(x: &[f64], y: &[f64]) -> Vec<[f64; 2]> {
    x.iter().zip(y).map(|(&x, &y)| [x, y]).collect()
}

/// The points of a function over the given x.
pub fn curve(x: &[f64], y: impl Fn(f64) -> f64) -> Vec<[f64; 2]> {
    x.iter().map(|&x| [x, y(x)]).collect()
}

impl Chart {
    pub fn new(title: impl Into<String>, x: impl Into<Axis>, y: impl Into<Axis>) -> Self {
        let (title, x, y) = (title.into(), x.into(), y.into());
        Self { title, x, y, series: Vec::new(), field: None, shape: Shape::Normal, true_scale: false }
    }

    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    pub fn true_scale(self, true_scale: bool) -> Self {
        Self { true_scale, ..self }
    }

    pub fn field(self, field: Field) -> Self {
        Self { field: Some(field), ..self }
    }

    /// Adds a series, thinned to what a screen can show.
    pub fn add(mut self, name: &str, mark: Mark, colour: impl Into<Option<usize>>, points: Vec<[f64; 2]>) -> Self {
        let points = match mark {
            Mark::Line | Mark::Dashes | Mark::Hair | Mark::Band => thin::line(points),
            Mark::Dots => thin::scatter(points),
            Mark::Columns(_) | Mark::Bars { .. } => points,
        };
        self.series.push(Series { name: name.into(), mark, colour: colour.into(), points, is_guide: false });
        self
    }

    pub fn guide(self, mark: Mark, colour: impl Into<Option<usize>>, points: Vec<[f64; 2]>) -> Self {
        let mut chart = self.add("", mark, colour, points);
        chart.series.last_mut().into_iter().for_each(|series| series.is_guide = true);
        chart
    }

    fn data(&self) -> impl Iterator<Item = &Series> {
        self.series.iter().filter(|series| !series.is_guide)
    }

    pub fn line(self, name: &str, colour: impl Into<Option<usize>>, points: Vec<[f64; 2]>) -> Self {
        self.add(name, Mark::Line, colour, points)
    }

    pub fn dashes(self, name: &str, colour: impl Into<Option<usize>>, points: Vec<[f64; 2]>) -> Self {
        self.add(name, Mark::Dashes, colour, points)
    }

    pub fn dots(self, name: &str, colour: impl Into<Option<usize>>, points: Vec<[f64; 2]>) -> Self {
        self.add(name, Mark::Dots, colour, points)
    }

    pub fn band(self, name: &str, colour: usize, mut edge: Vec<[f64; 2]>, other_edge: Vec<[f64; 2]>) -> Self {
        edge.extend(other_edge.into_iter().rev());
        self.add(name, Mark::Band, colour, edge)
    }

    /// The line on which predicted equals measured.
    pub fn diagonal(self, values: &[f64]) -> Self {
        let Span { low, high } = Span::of(values.iter().copied());
        self.guide(Mark::Dashes, None, vec![[low, low], [high, high]])
    }

    pub fn histogram(title: impl Into<String>, label: &str, counted: &str, values: &[f64]) -> Self {
        let span = Span::of(values.iter().copied());
        let bins = ((values.len() as f64).sqrt().ceil() as usize).clamp(3, 40);
        let width = if span.width() > 0.0 { span.width() / bins as f64 } else { 1.0 };
        let mut counts = vec![0.0; bins];
        for value in values.iter().filter(|v| v.is_finite()) {
            counts[(((value - span.low) / width) as usize).min(bins - 1)] += 1.0;
        }
        let points = counts.iter().enumerate().map(|(i, &n)| [span.low + (i as f64 + 0.5) * width, n]).collect();
        Self::new(title, label, Axis::from(counted).from_zero()).add("", Mark::Columns(width), 0, points)
    }

    /// Level bars from zero, one group per name and one bar in it per series.
    pub fn bars(title: impl Into<String>, label: &str, names: &[String], series: &[(&str, Vec<f64>)]) -> Self {
        let thickness = 0.76 / series.len() as f64;
        let chart = Self::new(title, Axis::from(label).from_zero(), Axis::categories(names));
        series.iter().enumerate().fold(chart, |chart, (k, (name, values))| {
            let shift = (k as f64 + 0.5) * thickness - 0.38;
            let points = values.iter().enumerate().map(|(i, &value)| [value, i as f64 + shift]).collect();
            chart.add(name, Mark::Bars { thickness, starts: vec![0.0; values.len()] }, k, points)
        })
    }

    /// The height in CSS pixels that suits a drawing of this width.
    pub fn height(&self, width: u32) -> u32 {
        let legend = 18 * (self.series.iter().filter(|series| !series.name.is_empty()).count() as u32 / 4);
        legend
            + match (self.shape, self.y.categories.len() as u32) {
                (Shape::Small, _) => 200,
                (Shape::Tall, _) => width.clamp(320, 640),
                (Shape::Polar, _) => width.clamp(300, 440),
                (_, 0) if self.field.is_some() => (width * 2 / 3).clamp(280, 460),
                (_, 0) => 320,
                (_, rows) => {
                    80 + rows
                        * (14
                            + 7 * self.series.iter().filter(|series| !series.name.is_empty()).count().clamp(1, 4)
                                as u32)
                }
            }
    }

    /// The drawn values, for readers who cannot see the drawing and for download.
    pub fn table(&self) -> ResultTable {
        let mut rows: Vec<(&str, [f64; 2], f64)> = Vec::new();
        for series in self.data() {
            let name = if series.name.is_empty() { &self.title } else { &series.name };
            rows.extend(series.points.iter().filter(|p| p[1].is_finite()).map(|&p| (name.as_str(), p, f64::NAN)));
        }
        if let Some(field) = &self.field {
            rows.extend(
                field.values.iter().enumerate().map(|(i, &v)| (field.label.as_str(), field.centre(i), v.into())),
            );
        }
        let mut table =
            ResultTable::new(format!("Data of the chart: {}", self.title), "Series", rows.iter().map(|r| r.0));
        for (k, axis) in [&self.x, &self.y].into_iter().enumerate() {
            let values = rows.iter().map(|row| row.1[k]);
            table = match axis.categories.is_empty() {
                true => table.number(&axis.label, values),
                false => table.text("Name", values.map(|value| axis.describe(value))),
            };
        }
        match &self.field {
            Some(field) => table.number(&field.label, rows.iter().map(|row| row.2)),
            None => table,
        }
    }

    /// Describes what is drawn nearest to a pixel.
    pub fn hover(&self, frame: &Frame, pixel: [f64; 2]) -> Option<String> {
        let place = |[x, y]: [f64; 2]| format!("{}, {}", self.x.describe(x), self.y.describe(y));
        if let Some(field) = &self.field {
            let point = frame.point(pixel);
            let value = field.at(point).filter(|value| value.is_finite())?;
            return Some(format!("{}: {} at {}", field.label, significant(value, 4), place(point)));
        }
        let distance = |point: [f64; 2]| {
            let [x, y] = frame.pixel(point);
            (x - pixel[0]).hypot(y - pixel[1])
        };
        let points = self.data().flat_map(|series| series.points.iter().map(move |&point| (series, point)));
        let near = points.map(|(series, point)| (distance(point), series, point)).filter(|found| found.0 < 60.0);
        let (_, series, point) = near.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(if series.name.is_empty() { place(point) } else { format!("{}: {}", series.name, place(point)) })
    }

    /// What the data cover along one axis: 0 for x, 1 for y.
    fn extent(&self, k: usize) -> Vec<f64> {
        let mut values = Vec::new();
        for series in &self.series {
            values.extend(series.points.iter().filter(|p| p[0].is_finite() && p[1].is_finite()).map(|p| p[k]));
            match (&series.mark, k) {
                (Mark::Columns(width), 0) => {
                    values.extend(series.points.iter().flat_map(|p| [p[0] - width / 2.0, p[0] + width / 2.0]));
                }
                (Mark::Bars { starts, .. }, 0) => values.extend(starts),
                _ => {}
            }
        }
        values.extend(self.field.iter().map(|field| [field.x, field.y][k]).flat_map(|span| [span.low, span.high]));
        stats::finite(values)
    }
}
