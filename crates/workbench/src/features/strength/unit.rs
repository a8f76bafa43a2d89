//! The unit that normal and shear stresses are shown in. JCS is always in MPa.

use base::text::significant;
use serde::{Deserialize, Serialize};

/// A unit of stress.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum StressUnit {
    /// As the engine has them.
    #[default]
    Megapascal,
    /// As slope stability programs mostly take them.
    Kilopascal,
}

impl StressUnit {
    /// "kPa".
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Megapascal => "MPa",
            Self::Kilopascal => "kPa",
        }
    }

    /// How many of it make one MPa.
    pub fn per_mpa(self) -> f64 {
        match self {
            Self::Megapascal => 1.0,
            Self::Kilopascal => 1000.0,
        }
    }

    /// A stress in this unit.
    pub fn of(self, mpa: f64) -> f64 {
        mpa * self.per_mpa()
    }

    /// The same without the rounding error of the conversion, so that a field shows what was typed in it.
    pub fn typed(self, mpa: f64) -> f64 {
        format!("{:.14e}", self.of(mpa)).parse().unwrap_or(f64::NAN)
    }

    /// A pair of normal and shear stress in this unit.
    pub fn point(self, mpa: [f64; 2]) -> [f64; 2] {
        mpa.map(|stress| self.of(stress))
    }

    /// "229 kPa".
    pub fn text(self, mpa: f64) -> String {
        format!("{} {}", significant(self.of(mpa), 3), self.symbol())
    }

    /// "c (kPa)".
    pub fn heading(self, quantity: &str) -> String {
        format!("{quantity} ({})", self.symbol())
    }

    /// The decimals that suit some cohesions: three significant digits of the largest.
    pub fn decimals_for(self, mpa: impl IntoIterator<Item = f64>) -> usize {
        match self.of(mpa.into_iter().fold(0.0, f64::max)) {
            ..0.1 => 4,
            ..1.0 => 3,
            ..10.0 => 2,
            ..100.0 => 1,
            _ => 0,
        }
    }
}
