//! What a chart holds, and how it is put together.

use super::axis::{Axis, X};
use super::thin;
use base::stats::{self, Span};
use serde::{Deserialize, Serialize};

/// What a chart shows, in the units of its data and apart from any size or theme.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Chart {
    /// The caption, which is drawn into the picture only in a download.
    pub title: String,
    /// The level axis, or the angle of a polar chart.
    pub x: Axis,
    /// The upright axis, or the radius of a polar chart.
    pub y: Axis,
    /// Drawn in this order, each over those before it.
    pub series: Vec<Series>,
    /// Coloured cells that lie under the series.
    pub field: Option<Field>,
    /// How much room it takes, and whether it is polar.
    pub shape: Shape,
    /// One unit is as long on both axes.
    pub true_scale: bool,
    /// What its named points, categories or stretches are. A table whose first heading is the same shares their picks.
    pub row_kind: String,
    /// Named parts of the x axis, such as the sections of a drive.
    pub stretches: Vec<Stretch>,
}

/// A named part of a linear x axis.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stretch {
    /// The name of its row in a table.
    pub name: String,
    /// From its lower x to its higher.
    pub x: Span,
}

/// The room that a chart takes on the page.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    /// Shares a row with another chart where there is room.
    Normal,
    /// Takes a whole row.
    Wide,
    /// Takes a whole row, and is high enough for many traces above one another.
    Tall,
    /// One of many small panels.
    Small,
    /// x is degrees anticlockwise from the right, and y is the radius.
    Polar,
    /// x is the dip direction of a plane and y its dip. Its pole is drawn, in equal area on the lower hemisphere.
    Stereonet,
}

/// Points that are drawn in one style and share an entry in the legend.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Series {
    /// An empty name stays out of the legend.
    pub name: String,
    /// How the points are drawn.
    pub mark: Mark,
    /// An index into the palette, or `None` for neutral grey.
    pub colour: Option<usize>,
    /// A NaN point breaks a line.
    #[serde(with = "base::packed")]
    pub points: Vec<[f64; 2]>,
    /// The row that each point stands for. Empty where the points are no rows.
    pub names: Vec<String>,
    /// It only helps the eye, and so is in neither the data table nor the hover text.
    pub is_guide: bool,
}

impl Series {
    /// A series of data whose points have no names.
    pub(super) fn new(name: &str, mark: Mark, colour: Option<usize>, points: Vec<[f64; 2]>) -> Self {
        Self { name: name.into(), mark, colour, points, names: Vec::new(), is_guide: false }
    }
}

/// The ways to draw a series.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Mark {
    /// A solid line through the points, in their order.
    Line,
    /// A solid line through measured points, which show once the view is close enough.
    Trace,
    /// A dashed line through the points, in their order.
    Dashes,
    /// A faint line, one of many.
    Hair,
    /// A translucent disc at each point.
    Dots,
    /// A filled outline: out along one edge and back along the other.
    Band,
    /// Upright bars of this width.
    Columns(f64),
    /// Level bars of this thickness, each from its start to its point.
    Bars {
        /// In units of the y axis, where categories are 1 apart.
        thickness: f64,
        /// The x at which each bar begins, one for each point.
        starts: Vec<f64>,
    },
}

/// Values on a grid, drawn as coloured cells. NaN is a hole.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Field {
    /// The quantity and its unit, shown beside the colour scale.
    pub label: String,
    /// From the left edge of the first column to the right edge of the last.
    pub x: Span,
    /// From the lower edge of the first row to the upper edge of the last.
    pub y: Span,
    /// How many values make one row.
    pub columns: usize,
    /// Row by row, from the lowest y.
    pub values: Vec<f32>,
    /// Relief is shaded. Otherwise the values lie in −1 to 1 and take a diverging scale.
    pub relief: bool,
}

impl Field {
    /// How many whole rows the values fill.
    pub fn rows(&self) -> usize {
        self.values.len() / self.columns.max(1)
    }

    /// The value of the cell under a point, or `None` outside the grid.
    pub(super) fn at(&self, [x, y]: [f64; 2]) -> Option<f64> {
        let cell = |span: Span, v: f64, cells: usize| {
            span.contains(v).then(|| (((v - span.low) / span.width() * cells as f64) as usize).min(cells - 1))
        };
        let row = cell(self.y, y, self.rows())?;
        let column = cell(self.x, x, self.columns)?;
        self.values.get(row * self.columns + column).map(|&value| value.into())
    }

    /// The middle of the cell at this index of `values`.
    pub(super) fn centre(&self, index: usize) -> [f64; 2] {
        let middle = |cell: usize, cells: usize| (cell as f64 + 0.5) / cells as f64;
        let column = index % self.columns;
        let row = index / self.columns;
        [self.x.at(middle(column, self.columns)), self.y.at(middle(row, self.rows()))]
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
    /// A chart of normal shape with nothing in it yet. A plain label makes a linear axis.
    pub fn new(title: impl Into<String>, x: impl Into<Axis>, y: impl Into<Axis>) -> Self {
        Self {
            title: title.into(),
            x: x.into(),
            y: y.into(),
            series: Vec::new(),
            field: None,
            shape: Shape::Normal,
            true_scale: false,
            row_kind: "Name".into(),
            stretches: Vec::new(),
        }
    }

    /// Sets the room that the chart takes, or makes it polar.
    pub fn shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// Sets whether one unit is as long on both axes.
    pub fn true_scale(self, true_scale: bool) -> Self {
        Self { true_scale, ..self }
    }

    /// Lays coloured cells under the series, replacing any earlier ones.
    pub fn field(self, field: Field) -> Self {
        Self { field: Some(field), ..self }
    }

    /// Adds a series, thinned to what a screen can show.
    pub fn add(mut self, name: &str, mark: Mark, colour: impl Into<Option<usize>>, points: Vec<[f64; 2]>) -> Self {
        let points = match mark {
            Mark::Line | Mark::Dashes | Mark::Hair | Mark::Band => thin::line(points, thin::MOST_DRAWN),
            Mark::Trace => thin::line(points, thin::MOST_TRACED),
            Mark::Dots => stats::pick(&points, &thin::scatter(&points)),
            Mark::Columns(_) | Mark::Bars { .. } => points,
        };
        self.series.push(Series::new(name, mark, colour.into(), points));
        self
    }

    /// Adds a series that only helps the eye, and stays out of the legend, the data table and the hover text.
    pub fn guide(self, mark: Mark, colour: impl Into<Option<usize>>, points: Vec<[f64; 2]>) -> Self {
        let mut chart = self.add("", mark, colour, points);
        if let Some(series) = chart.series.last_mut() {
            series.is_guide = true;
        }
        chart
    }

    /// The series that are not guides.
    pub(super) fn data(&self) -> impl Iterator<Item = &Series> {
        self.series.iter().filter(|series| !series.is_guide)
    }

    /// Adds a solid line. `colour` indexes the palette, and `None` is grey.
    pub fn line(self, name: &str, colour: impl Into<Option<usize>>, points: Vec<[f64; 2]>) -> Self {
        let mark = if points.len() == 1 { Mark::Dots } else { Mark::Line };
        self.add(name, mark, colour, points)
    }

    /// Says in the title that it has only `shown` of `all` things, if that is so.
    pub fn showing(mut self, shown: usize, all: usize) -> Self {
        if shown < all {
            self.title += &format!(" (the first {shown} of {all})");
        }
        self
    }

    /// Adds a dashed line. `colour` indexes the palette, and `None` is grey.
    pub fn dashes(self, name: &str, colour: impl Into<Option<usize>>, points: Vec<[f64; 2]>) -> Self {
        self.add(name, Mark::Dashes, colour, points)
    }

    /// Adds points that are not joined. `colour` indexes the palette, and `None` is grey.
    pub fn dots(self, name: &str, colour: impl Into<Option<usize>>, points: Vec<[f64; 2]>) -> Self {
        self.add(name, Mark::Dots, colour, points)
    }

    /// Adds a dot for each of some rows. `row_name` says what the point at a place in `points` is called.
    pub fn named_dots(
        mut self,
        name: &str,
        colour: impl Into<Option<usize>>,
        points: &[[f64; 2]],
        row_name: impl Fn(usize) -> String,
    ) -> Self {
        let kept = thin::scatter(points);
        let series = Series::new(name, Mark::Dots, colour.into(), stats::pick(points, &kept));
        self.series.push(Series { names: kept.into_iter().map(row_name).collect(), ..series });
        self
    }

    /// Says what the named points, categories or stretches are: the first heading of their table.
    pub fn of_rows(self, kind: &str) -> Self {
        Self { row_kind: kind.into(), ..self }
    }

    /// Names the parts of the x axis. Pointing anywhere in one then reads the last series there.
    pub fn stretches(self, stretches: Vec<Stretch>) -> Self {
        Self { stretches, ..self }
    }

    /// Shades the category at this place of the y axis, as the one to look at first.
    pub fn highlight(mut self, category: Option<usize>) -> Self {
        self.y.highlighted = category;
        self
    }

    /// Shades the area between two edges that run in the same direction.
    pub fn band(self, name: &str, colour: usize, mut edge: Vec<[f64; 2]>, other_edge: Vec<[f64; 2]>) -> Self {
        edge.extend(other_edge.into_iter().rev());
        self.add(name, Mark::Band, colour, edge)
    }

    /// The line on which predicted equals measured.
    pub fn diagonal(self, values: &[f64]) -> Self {
        let Span { low, high } = Span::of(values.iter().copied());
        self.guide(Mark::Dashes, None, vec![[low, low], [high, high]])
    }

    /// Counts the values in √n equal bins, at least 3 and at most 40. `label` names x, and `counted` names y.
    pub fn histogram(title: impl Into<String>, label: &str, counted: &str, values: &[f64]) -> Self {
        let span = Span::of(values.iter().copied());
        let bins = ((values.len() as f64).sqrt().ceil() as usize).clamp(3, 40);
        let width = if span.width() > 0.0 { span.width() / bins as f64 } else { 1.0 };
        let mut counts = vec![0.0; bins];
        for value in values.iter().filter(|v| v.is_finite()) {
            let bin = ((value - span.low) / width) as usize;
            counts[bin.min(bins - 1)] += 1.0;
        }
        let points = counts.iter().enumerate().map(|(i, &n)| [span.low + (i as f64 + 0.5) * width, n]).collect();
        Self::new(title, label, Axis::from(counted).from_zero()).add("", Mark::Columns(width), 0, points)
    }

    /// Level bars from zero, one group per name and one bar in it per series.
    pub fn bars(title: impl Into<String>, label: &str, names: &[String], series: &[(&str, Vec<f64>)]) -> Self {
        let thickness = 0.76 / series.len() as f64;
        let mut chart = Self::new(title, Axis::from(label).from_zero(), Axis::categories(names));
        for (k, (name, values)) in series.iter().enumerate() {
            let shift = (k as f64 + 0.5) * thickness - 0.38;
            let points = values.iter().enumerate().map(|(i, &value)| [value, i as f64 + shift]).collect();
            chart = chart.add(name, Mark::Bars { thickness, starts: vec![0.0; values.len()] }, k, points);
        }
        chart
    }

    /// The height in CSS pixels that suits a drawing of this width.
    pub fn height(&self, width: u32) -> u32 {
        let named = self.series.iter().filter(|series| !series.name.is_empty()).count() as u32;
        let legend = 18 * (named / 4);
        let bars = self.data().filter(|series| matches!(series.mark, Mark::Bars { .. })).count() as u32;
        let category_height = 14 + 7 * bars.clamp(1, 4);
        let plot = match (self.shape, self.y.categories.len() as u32) {
            (Shape::Small, _) => 180,
            (Shape::Tall, _) => width.clamp(320, if self.x.panels.is_empty() { 560 } else { 680 }),
            (Shape::Stereonet, _) => 320,
            (Shape::Polar, _) => width.clamp(300, 400),
            (Shape::Wide, 0) if self.field.is_some() => (width * 2 / 3).clamp(280, 400),
            (_, 0) => 320,
            (_, categories) if !self.y.notes.is_empty() => 50 + categories * (290 / categories).clamp(24, 110),
            (_, categories) if self.shape == Shape::Normal => (60 + categories * category_height).max(320),
            (_, categories) => 60 + categories * category_height,
        };
        legend + plot
    }

    /// The finite values that the drawing must cover along the axis `X` or `Y`.
    pub(super) fn extent(&self, axis: usize) -> Vec<f64> {
        let mut values = Vec::new();
        for series in &self.series {
            let drawn = series.points.iter().filter(|[x, y]| x.is_finite() && y.is_finite());
            values.extend(drawn.map(|point| point[axis]));
            match (&series.mark, axis) {
                (Mark::Columns(width), X) => {
                    values.extend(series.points.iter().flat_map(|[x, _]| [x - width / 2.0, x + width / 2.0]));
                }
                (Mark::Bars { starts, .. }, X) => values.extend(starts),
                _ => {}
            }
        }
        if let Some(field) = &self.field {
            let span = if axis == X { field.x } else { field.y };
            values.extend([span.low, span.high]);
        }
        stats::finite(values)
    }
}
