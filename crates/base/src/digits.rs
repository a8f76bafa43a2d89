//! How many digits the numbers of a column are shown with.

use crate::stats::Span;
use crate::text::fixed;
use serde::{Deserialize, Serialize};

/// A column that would need more decimals than this is written with exponents.
const MOST_DECIMALS: i32 = 8;

/// How many digits of a value are shown, alike down a column. Exports keep them all.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Digits {
    /// This many digits after the decimal point.
    Fixed(usize),
    /// One whole digit, this many decimals and an exponent.
    Exponent(usize),
}

impl Digits {
    /// For values of one quantity. The largest gets four significant digits, and half of them at least three.
    /// Values that differ little get the digits that tell them apart, up to seven.
    pub fn for_quantity(values: &[f64]) -> Self {
        let largest = Span::of(sizes(values)).high;
        if largest.is_nan() {
            return Self::Fixed(0);
        }
        let mut decimals = decimals_for(largest, 4);
        let finest = decimals_for(largest, 7);
        let width = Span::of(values.iter().copied().filter(|value| value.is_finite())).width();
        if width > 1e-7 * largest {
            decimals = decimals.max(decimals_for(width, 2).min(finest));
        }
        let count = sizes(values).count();
        let count_with_three_digits = |decimals: i32| {
            let least = 10f64.powi(2 - decimals);
            sizes(values).filter(|&size| size >= least).count()
        };
        while decimals < finest.max(4) && 2 * count_with_three_digits(decimals) < count {
            decimals += 1;
        }
        Self::trimmed(values, decimals, 3)
    }

    /// For values of different quantities. The smallest still gets three significant digits.
    pub fn for_mixture(values: &[f64]) -> Self {
        let smallest = Span::of(sizes(values)).low;
        if smallest.is_nan() { Self::Fixed(0) } else { Self::trimmed(values, decimals_for(smallest, 3), 3) }
    }

    /// For a value that is uncertain by a margin, which gets two significant digits.
    pub fn for_margin(value: f64, margin: f64) -> Self {
        match decimals_for(margin.max(1e-6 * value.abs()), 2) {
            decimals @ ..=MOST_DECIMALS => Self::Fixed(decimals.max(0) as usize),
            _ => Self::Exponent(2),
        }
    }

    /// For the user's own numbers, which keep the decimals that they were given with.
    pub fn for_given(values: &[f64]) -> Self {
        let Span { low, high } = Span::of(sizes(values));
        if high.is_nan() {
            return Self::Fixed(0);
        }
        let decimals = decimals_for(high, 12).min(MOST_DECIMALS).max(decimals_for(low, 3));
        Self::trimmed(values, decimals, 6)
    }

    /// At most `decimals`, without those that are zero all down the column.
    fn trimmed(values: &[f64], decimals: i32, with_exponent: usize) -> Self {
        let decimals = decimals.max(0);
        let last_place = 10f64.powi(-decimals);
        let is_enough = |fewer: &i32| {
            let scale = 10f64.powi(*fewer);
            sizes(values).all(|size| (size - (size * scale).round() / scale).abs() <= last_place / 2.0)
        };
        let fewest = (0..decimals.min(MOST_DECIMALS + 1)).find(is_enough).unwrap_or(decimals);
        if fewest > MOST_DECIMALS { Self::Exponent(with_exponent) } else { Self::Fixed(fewest as usize) }
    }

    /// The value as a table shows it, or a dash if it is not finite.
    pub fn format(self, value: f64) -> String {
        match self {
            Self::Exponent(decimals) if value.is_finite() => format!("{value:.decimals$e}"),
            Self::Fixed(decimals) | Self::Exponent(decimals) => fixed(value, decimals),
        }
    }
}

/// The absolute values of those that are finite and not zero.
fn sizes(values: &[f64]) -> impl Iterator<Item = f64> {
    values.iter().filter(|value| value.is_normal()).map(|value| value.abs())
}

/// The decimals that give a size so many significant digits. Negative for a large size.
fn decimals_for(size: f64, significant: i32) -> i32 {
    significant - 1 - size.log10().floor() as i32
}

#[cfg(test)]
mod tests {
    use super::Digits;

    fn shown(choose: fn(&[f64]) -> Digits, values: &[f64]) -> String {
        values.iter().map(|&value| choose(values).format(value)).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn a_column_has_equal_decimals_and_no_more_than_it_needs() {
        assert_eq!(shown(Digits::for_quantity, &[2.5, 10.34567, f64::NAN]), "2.50 10.35 –");
        assert_eq!(shown(Digits::for_quantity, &[500.0, 300.0, 0.0]), "500 300 0");
        assert_eq!(shown(Digits::for_quantity, &[0.1834, 0.2017, 4821.3]), "0.183 0.202 4821.300");
        assert_eq!(shown(Digits::for_quantity, &[1.000_21, 1.000_43]), "1.00021 1.00043");
        assert_eq!(shown(Digits::for_quantity, &[1.5e-18, 2e-17]), "1.500e-18 2.000e-17");
        assert_eq!(shown(Digits::for_mixture, &[140.0, 35.0, 0.003_456]), "140.00000 35.00000 0.00346");
        assert_eq!(shown(Digits::for_given, &[5_412_345.125, 7.0]), "5412345.125 7.000");
    }
}
