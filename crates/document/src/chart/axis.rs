//! An axis: its label, its range and its ticks.

use base::stats::Span;
use base::text::significant;
use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use serde::{Deserialize, Serialize};

/// The place of x in a point, or in any other pair with an entry for each axis.
pub(super) const X: usize = 0;
/// The place of y in such a pair.
pub(super) const Y: usize = 1;

/// How one direction of a chart is scaled and labelled. Its range follows from the data.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Axis {
    /// The quantity and its unit. An empty label takes no room.
    pub label: String,
    /// Whether equal ratios take equal lengths.
    pub log: bool,
    /// Whether the range reaches to zero even where the data do not.
    pub zero: bool,
    /// Names for the positions 0, 1, 2 and so on. On the y axis they run downward.
    pub categories: Vec<String>,
    /// On the y axis, a few words for each category, which stand at its other end.
    pub notes: Vec<String>,
    /// Named places to show instead of ticks.
    pub marks: Vec<(f64, String)>,
    /// The category that is shaded, on the y axis.
    pub highlighted: Option<usize>,
    /// Scales side by side, each one unit long, in place of a single one.
    pub panels: Vec<Panel>,
}

/// One of several scales that share an axis.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Panel {
    /// The quantity and its unit.
    pub label: String,
    /// The values at its two ends.
    pub range: Span,
}

impl Panel {
    /// The part of the axis that the panel at an index takes, short of the gaps to its neighbours.
    pub(super) fn room(index: usize) -> Span {
        Span::new(index as f64 + 0.03, index as f64 + 0.97)
    }

    /// Where on the axis a value lies, if this is the panel at `index`.
    pub(super) fn place(&self, index: usize, value: f64) -> f64 {
        Self::room(index).at((value - self.range.low) / self.range.width())
    }

    /// The value at a place on the axis, if this is the panel at `index`.
    fn value(&self, index: usize, place: f64) -> f64 {
        let room = Self::room(index);
        let value = self.range.at((place - room.low) / room.width());
        // Going to the axis and back leaves a rounding error, which would show where the value is zero.
        if value.abs() < 1e-12 * self.range.width() { 0.0 } else { value }
    }

    /// The ticks of the panel at `index`, within what is `seen` of the axis.
    fn ticks(&self, index: usize, seen: Span, most: usize) -> Vec<(f64, String)> {
        let [low, high] = [seen.low, seen.high].map(|end| Self::room(index).clamp(end));
        if low >= high {
            return Vec::new();
        }
        let values = Span::new(self.value(index, low), self.value(index, high));
        let ticks = Axis::default().ticks(values, (most as f64 * (high - low) / seen.width()) as usize);
        ticks.into_iter().map(|(value, text)| (self.place(index, value), text)).collect()
    }
}

impl<T: AsRef<str>> From<T> for Axis {
    fn from(label: T) -> Self {
        Self { label: label.as_ref().into(), ..Self::default() }
    }
}

impl Axis {
    /// A logarithmic axis, for values above zero.
    pub fn log(label: &str) -> Self {
        Self { log: true, ..label.into() }
    }

    /// An unlabelled axis with these names at 0, 1, 2 and so on.
    pub fn categories(names: &[String]) -> Self {
        Self { categories: names.to_vec(), ..Self::default() }
    }

    /// Makes the range include zero, as bars need.
    pub fn from_zero(self) -> Self {
        Self { zero: true, ..self }
    }

    /// The name of the category at a place, if there is one.
    pub(super) fn category(&self, place: f64) -> Option<&String> {
        self.categories.get((place + 0.5) as usize)
    }

    /// The value of the data for one in drawing units.
    pub(super) fn value_of(&self, drawn: f64) -> f64 {
        if self.log { 10f64.powf(drawn) } else { drawn }
    }

    /// The label and the value at a place, which are those of its panel if the axis has panels.
    pub(super) fn reading(&self, place: f64) -> (&str, f64) {
        let index = place as usize;
        self.panels.get(index).map_or((&self.label, place), |panel| (&panel.label, panel.value(index, place)))
    }

    /// The category at a place, or else a text such as "Chainage 412 m". The closer the range `seen`, the more digits.
    pub(super) fn describe(&self, place: f64, seen: Span) -> String {
        if let Some(name) = self.category(place) {
            return name.clone();
        }
        let (label, value) = self.reading(place);
        let closeness = if self.log { 0.0 } else { (place.abs() / seen.width()).log10().ceil() };
        let number = significant(value, 3 + (closeness as usize).min(9));
        match label.strip_suffix(')').and_then(|label| label.rsplit_once(" (")) {
            Some((quantity, "°")) => format!("{quantity} {number}°"),
            Some((quantity, unit)) => format!("{quantity} {number} {unit}"),
            None => format!("{label} {number}"),
        }
    }

    /// The range to show, in drawing units: logarithms on a log axis.
    pub(super) fn range(&self, values: Vec<f64>) -> Span {
        if !self.categories.is_empty() {
            return Span::new(-0.5, self.categories.len() as f64 - 0.5);
        }
        if !self.panels.is_empty() {
            return Span::new(0.0, self.panels.len() as f64);
        }
        let drawn = values.into_iter().map(|v| if self.log { v.log10() } else { v });
        // Larger values would overflow the arithmetic of ticks.
        let span = Span::of(drawn.filter(|v| v.abs() < 1e100).chain(self.zero.then_some(0.0)));
        if span.low.is_nan() {
            return Span::new(0.0, 1.0);
        }
        let size = span.low.abs().max(span.high.abs());
        let margin = if span.width() > (1e-9 * size).max(1e-100) { 0.04 * span.width() } else { (0.1 * size).max(0.5) };
        let low = if self.zero && span.low == 0.0 { 0.0 } else { span.low - margin };
        Span::new(low, span.high + margin)
    }

    /// Positions in drawing units, with their labels.
    pub(super) fn ticks(&self, range: Span, most: usize) -> Vec<(f64, String)> {
        if !self.categories.is_empty() {
            let places = (0..self.categories.len()).filter(|&place| range.contains(place as f64));
            return places.map(|place| (place as f64, self.categories[place].clone())).collect();
        }
        if !self.marks.is_empty() {
            return self.marks.iter().filter(|(place, _)| range.contains(*place)).cloned().collect();
        }
        if !self.panels.is_empty() {
            return self.panels.iter().enumerate().flat_map(|(index, panel)| panel.ticks(index, range, most)).collect();
        }
        let round = |low: f64, high: f64| -> Vec<f64> {
            // plotters takes a range narrower than 2e-16 for a point, and a permeability in m² is that small.
            let scale = if high - low < 1e-9 { 10f64.powf((high - low).log10().floor()) } else { 1.0 };
            RangedCoordf64::from(low / scale..high / scale)
                .key_points(most.max(3))
                .into_iter()
                .map(|v| v * scale)
                .collect()
        };
        if !self.log {
            let tidy = |v: f64| if v.abs() < 1e-9 * range.width() { 0.0 } else { v };
            return round(range.low, range.high).into_iter().map(|v| (v, label(tidy(v)))).collect();
        }
        let decades = range.low.floor() as i32..=range.high.ceil() as i32;
        let values: Vec<f64> = match range.width() {
            ..0.8 => round(10f64.powf(range.low), 10f64.powf(range.high)),
            ..2.5 => decades.flat_map(|d| [1.0, 2.0, 5.0].map(|m| m * 10f64.powi(d))).collect(),
            width => decades.step_by(width as usize / most.max(3) + 1).map(|d| 10f64.powi(d)).collect(),
        };
        values.into_iter().map(|v| (v.log10(), label(v))).filter(|&(at, _)| range.contains(at)).collect()
    }
}

/// The text of a tick, without trailing zeros.
fn label(value: f64) -> String {
    match significant(value, 9).split_once('e') {
        Some((digits, exponent)) => format!("{}e{exponent}", digits.trim_end_matches('0').trim_end_matches('.')),
        None => significant(value, 9),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiny_values_get_round_ticks() {
        let ticks = Axis::default().ticks(Span::new(0.9e-18, 4.1e-18), 5);
        assert_eq!(ticks.into_iter().map(|(_, text)| text).collect::<Vec<_>>(), ["1e-18", "2e-18", "3e-18", "4e-18"]);
    }
}
