//! What the values of a column look like, as far as that tells positions and heights from other things.

use base::stats::{finite, mean, median, sd};
use formats::Column;

/// Steps within this share of the usual one are even.
const EVEN_WITHIN: f64 = 0.05;
/// In pure noise the mean step is 1.13 standard deviations. Along a profile it is a small share of one.
const NOISY_STEP: f64 = 0.85;

/// How a column's values follow one another.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shape {
    /// It holds text, or nothing.
    NoNumbers,
    Constant,
    /// Whole numbers that differ by 1 at most.
    Flag,
    /// 1, 2, 3 or 0, 1, 2.
    Counter,
    /// Nine steps in ten have one size.
    Even,
    /// Nine steps in ten go one way.
    OneWay,
    /// Each value is as far from the one before as from any other.
    Noise,
    /// It goes up and down by degrees, as heights do.
    Smooth,
}

impl Shape {
    pub fn of(column: &Column) -> Self {
        let steps = column.steps();
        let usual = median(&steps);
        let even = steps.iter().filter(|step| (*step / usual - 1.0).abs() < EVEN_WITHIN).count();
        let mean_step = mean(&steps.iter().map(|step| step.abs()).collect::<Vec<_>>());
        match () {
            _ if !column.is_numeric() => Self::NoNumbers,
            _ if steps.is_empty() => Self::Constant,
            _ if column.counts_rows() => Self::Counter,
            _ if column.is_whole() && column.span().width() <= 1.0 => Self::Flag,
            _ if 2 * steps.len() >= column.numbers() && 10 * even >= 9 * steps.len() => Self::Even,
            _ if column.runs_one_way() => Self::OneWay,
            _ if mean_step > NOISY_STEP * sd(&finite(column.values.iter().copied())) => Self::Noise,
            _ => Self::Smooth,
        }
    }

    /// Whether it steps as only a position, a time or a count does.
    pub fn is_regular(self) -> bool {
        matches!(self, Self::Counter | Self::Even)
    }

    /// Whether it runs one way, evenly or not.
    pub fn advances(self) -> bool {
        self.is_regular() || self == Self::OneWay
    }
}
