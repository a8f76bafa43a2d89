//! The straight lines that a stability program takes, with their partial factors.

use super::design::Design;
use super::joint::MohrCoulomb;
use super::settings::within;
use base::Result;
use base::stats::Span;
use serde::{Deserialize, Serialize};

/// What characteristic values are divided by.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Factors {
    /// On tan φ.
    pub friction: f64,
    /// On c. By default the same.
    pub cohesion: Option<f64>,
}

impl Default for Factors {
    fn default() -> Self {
        Self { friction: 1.0, cohesion: None }
    }
}

/// Two ways to put a straight line in place of an envelope.
#[derive(Clone, Copy, Debug)]
pub struct DesignValues {
    /// The least-squares line over the range of stress.
    pub line: MohrCoulomb,
    /// The line from the origin to the envelope at the design stress, whose c is 0.
    pub secant_deg: f64,
}

impl DesignValues {
    /// Those of the characteristic envelope.
    pub fn characteristic(design: &Design, stress_mpa: f64, range_mpa: Span) -> Self {
        let line = MohrCoulomb::equivalent(range_mpa, |stress| design.characteristic_mpa(stress));
        Self {
            // A straight envelope leaves a rounding error for c, which may be negative.
            line: MohrCoulomb { cohesion_mpa: if line.cohesion_mpa > 1e-9 { line.cohesion_mpa } else { 0.0 }, ..line },
            secant_deg: (design.characteristic_mpa(stress_mpa) / stress_mpa).atan().to_degrees(),
        }
    }

    /// The same with c and each tan φ divided by its factor.
    pub fn factored(self, factors: Factors) -> Self {
        let reduced = |degrees: f64| (degrees.to_radians().tan() / factors.friction).atan().to_degrees();
        let cohesion_mpa = self.line.cohesion_mpa / factors.on_cohesion();
        Self {
            line: MohrCoulomb { cohesion_mpa, friction_deg: reduced(self.line.friction_deg) },
            secant_deg: reduced(self.secant_deg),
        }
    }
}

impl Factors {
    /// The one on c.
    pub fn on_cohesion(self) -> f64 {
        self.cohesion.unwrap_or(self.friction)
    }

    /// Refuses a factor that would raise a strength, or that no code has.
    pub fn check(self) -> Result<()> {
        within("The partial factor on tan φ", Some(self.friction), 1.0, 5.0)?;
        within("The partial factor on c", self.cohesion, 1.0, 5.0).map(drop)
    }
}
