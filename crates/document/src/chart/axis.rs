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
    /// Named places to show instead of ticks.
    pub marks: Vec<(f64, String)>,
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

    /// The name of the category at a value, or else the value to five digits.
    pub(super) fn describe(&self, value: f64) -> String {
        self.categories.get(value.round() as usize).cloned().unwrap_or_else(|| significant(value, 5))
    }

    /// The range to show, in drawing units: logarithms on a log axis.
    pub(super) fn range(&self, values: Vec<f64>) -> Span {
        if !self.categories.is_empty() {
            return Span::new(-0.5, self.categories.len() as f64 - 0.5);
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
            return self.categories.iter().enumerate().map(|(i, name)| (i as f64, name.clone())).collect();
        }
        if !self.marks.is_empty() {
            return self.marks.clone();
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
