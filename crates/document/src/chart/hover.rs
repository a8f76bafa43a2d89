//! What lies under the pointer.

use super::data::Chart;
use super::draw::Frame;
use base::text::significant;

/// A point further than this from the pointer is not described.
const REACH_PX: f64 = 60.0;

impl Chart {
    /// Describes what is drawn nearest to a pixel.
    pub fn hover(&self, frame: &Frame, pixel: [f64; 2]) -> Option<String> {
        let place = |[x, y]: [f64; 2]| format!("{}, {}", self.x.describe(x), self.y.describe(y));
        if let Some(field) = &self.field {
            let point = frame.point(pixel);
            let value = field.at(point).filter(|value| value.is_finite())?;
            return Some(format!("{}: {} at {}", field.label, significant(value, 4), place(point)));
        }
        let [pointer_x, pointer_y] = pixel;
        let distance = |point: [f64; 2]| {
            let [x, y] = frame.pixel(point);
            (x - pointer_x).hypot(y - pointer_y)
        };
        let points = self.data().flat_map(|series| series.points.iter().map(move |&point| (series, point)));
        let near = points
            .map(|(series, point)| (distance(point), series, point))
            .filter(|&(distance, ..)| distance < REACH_PX);
        let (_, series, point) = near.min_by(|(a, ..), (b, ..)| a.total_cmp(b))?;
        Some(if series.name.is_empty() { place(point) } else { format!("{}: {}", series.name, place(point)) })
    }
}
