//! The properties of the ground that the rate models take, and their values in the tunnel that the paper studied.

use base::stats::Span;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// A property of the ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr, VariantArray)]
pub enum Property {
    /// Brittleness, as the punch test's peak slope index, in kN/mm.
    #[strum(serialize = "BI")]
    Bi,
    /// Uniaxial compressive strength, in MPa.
    #[strum(serialize = "UCS")]
    Ucs,
    /// The angle from the tunnel's axis to the planes of weakness, in degrees.
    #[strum(serialize = "α")]
    Alpha,
    /// The distance between planes of weakness, in m.
    #[strum(serialize = "DPW")]
    Dpw,
    /// Brazilian tensile strength, in MPa.
    #[strum(serialize = "BTS")]
    Bts,
}

/// One column of the TBM paper's Table 1, which is of the Queens Water Tunnel No. 3.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    /// From the lowest value to the highest.
    pub range: Span,
    /// Over the paper's 151 rows.
    pub mean: f64,
    /// The standard deviation over those rows.
    pub sd: f64,
}

/// The penetration rate at Queens, in m/h.
pub const QUEENS_ROP: Summary = Summary { range: Span::new(1.268, 3.072), mean: 2.044, sd: 0.360 };

impl Property {
    /// As formulas write it.
    pub fn symbol(self) -> &'static str {
        self.into()
    }

    /// Its values at Queens, which the published coefficients were calibrated on.
    pub fn at_queens(self) -> Summary {
        match self {
            Self::Bi => Summary { range: Span::new(24.867, 57.964), mean: 34.600, sd: 8.457 },
            Self::Ucs => Summary { range: Span::new(118.276, 199.655), mean: 150.054, sd: 22.189 },
            Self::Alpha => Summary { range: Span::new(2.0, 89.0), mean: 44.715, sd: 23.279 },
            Self::Dpw => Summary { range: Span::new(0.05, 2.0), mean: 1.021, sd: 0.645 },
            Self::Bts => Summary { range: Span::new(6.724, 11.435), mean: 9.550, sd: 0.870 },
        }
    }
}
