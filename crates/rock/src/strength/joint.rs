//! The Barton-Bandis criterion and the index tests that feed it.

use base::stats::{Line, Span, interpolate, linspace};
use std::f64::consts::LN_10;

/// The largest total friction angle that the criterion allows.
pub const CAP_DEG: f64 = 70.0;

/// An unfilled joint, as the criterion of Barton & Choubey 1977 describes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    /// The joint roughness coefficient, from 0 for a plane to about 20.
    pub jrc: f64,
    /// The compressive strength of the joint wall.
    pub jcs_mpa: f64,
    /// The residual friction angle φr.
    pub friction_deg: f64,
}

/// A straight envelope, τ = c + σn tan φ.
#[derive(Clone, Copy, Debug)]
pub struct MohrCoulomb {
    /// c, the shear strength at no normal stress.
    pub cohesion_mpa: f64,
    /// φ, the inclination of the line.
    pub friction_deg: f64,
}

fn tan(degrees: f64) -> f64 {
    degrees.to_radians().tan()
}

/// The roughness part of the friction angle, given log10(JCS/σn). It is gone once the stress passes JCS.
pub(super) fn roughness_deg(joint: &Joint, decades: f64) -> f64 {
    let uncapped = if joint.jrc == 0.0 { 0.0 } else { joint.jrc * decades.max(0.0) };
    uncapped.min(CAP_DEG - joint.friction_deg)
}

impl Joint {
    fn roughness_deg(&self, normal_mpa: f64) -> f64 {
        roughness_deg(self, (self.jcs_mpa / normal_mpa).log10())
    }

    /// Whether the total friction angle is held at its limit of 70° at this stress.
    pub fn is_capped(&self, normal_mpa: f64) -> bool {
        self.roughness_deg(normal_mpa) >= CAP_DEG - self.friction_deg
    }

    /// The peak shear strength, σn tan(φr + JRC log10(JCS/σn)) (Barton & Choubey 1977).
    pub fn peak_mpa(&self, normal_mpa: f64) -> f64 {
        normal_mpa * tan(self.friction_deg + self.roughness_deg(normal_mpa))
    }

    /// The instantaneous cohesion and friction angle: the line that touches the envelope at this stress.
    pub fn tangent(&self, normal_mpa: f64) -> MohrCoulomb {
        let secant = tan(self.friction_deg + self.roughness_deg(normal_mpa));
        let is_straight = self.is_capped(normal_mpa) || normal_mpa > self.jcs_mpa;
        let slope = secant - if is_straight { 0.0 } else { self.jrc.to_radians() / LN_10 * (1.0 + secant * secant) };
        MohrCoulomb { cohesion_mpa: normal_mpa * (secant - slope), friction_deg: slope.atan().to_degrees() }
    }

    /// From the lengths at which JRC and JCS were measured to the block size (Barton & Bandis 1982). Never upward.
    pub fn scaled(&self, jrc_length_m: f64, jcs_length_m: f64, block_m: f64) -> Self {
        let factor = |length: f64, exponent: f64| (block_m / length).max(1.0).powf(-exponent * self.jrc);
        Self { jrc: self.jrc * factor(jrc_length_m, 0.02), jcs_mpa: self.jcs_mpa * factor(jcs_length_m, 0.03), ..*self }
    }

    /// The shear displacement at which a joint of this length reaches its peak (Barton & Bandis 1982).
    pub fn peak_displacement_mm(&self, length_m: f64) -> f64 {
        1000.0 * length_m / 500.0 * (self.jrc / length_m).powf(0.33)
    }

    /// Shear stress at a displacement, given as a multiple of the peak displacement (Barton 1982).
    pub fn mobilised_mpa(&self, normal_mpa: f64, displacement: f64) -> f64 {
        let i = self.roughness_deg(normal_mpa);
        let angles = [
            (0.0, -self.friction_deg),
            (0.3, 0.0),
            (0.6, 0.75 * i),
            (1.0, i),
            (2.0, 0.85 * i),
            (4.0, 0.7 * i),
            (10.0, 0.5 * i),
            (100.0, 0.0),
        ];
        normal_mpa * tan(self.friction_deg + interpolate(&angles.map(Into::into), displacement))
    }

    /// The JRC at which a joint with this one's JCS and φr would have the measured strength.
    pub fn back_calculate(&self, normal_mpa: f64, shear_mpa: f64) -> f64 {
        ((shear_mpa / normal_mpa).atan().to_degrees() - self.friction_deg) / (self.jcs_mpa / normal_mpa).log10()
    }
}

impl MohrCoulomb {
    /// The shear strength at a normal stress.
    pub fn at(self, normal_mpa: f64) -> f64 {
        self.cohesion_mpa + normal_mpa * tan(self.friction_deg)
    }

    /// The least-squares line through an envelope over a range of normal stress.
    pub fn equivalent(range_mpa: Span, envelope: impl Fn(f64) -> f64) -> Self {
        let normal = linspace(range_mpa.low, range_mpa.high, 101);
        let line = Line::fit(&normal, &normal.iter().map(|&stress| envelope(stress)).collect::<Vec<_>>());
        Self { cohesion_mpa: line.intercept, friction_deg: line.slope.atan().to_degrees() }
    }
}

/// JCS in MPa from an L-type Schmidt hammer pointing down, with the unit weight in kN/m³ (Miller 1965).
pub fn jcs_from_rebound(unit_weight: f64, rebound: f64) -> f64 {
    10f64.powf(0.00088 * unit_weight * rebound + 1.01)
}

/// φr in degrees, from the basic angle and the Schmidt rebounds (Barton & Choubey 1977).
pub fn residual_friction(basic_deg: f64, wall_rebound: f64, fresh_rebound: f64) -> f64 {
    basic_deg - 20.0 + 20.0 * wall_rebound / fresh_rebound
}

/// JRC from the angle at which an upper block of this thickness slides (Barton & Choubey 1977).
pub fn tilt_test_jrc(tilt_deg: f64, friction_deg: f64, jcs_mpa: f64, unit_weight: f64, thickness_m: f64) -> f64 {
    let stress_mpa = unit_weight * thickness_m * tilt_deg.to_radians().cos().powi(2) / 1000.0;
    (tilt_deg - friction_deg) / (jcs_mpa / stress_mpa).log10()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn near(found: f64, expected: f64) {
        assert!((found / expected - 1.0).abs() < 1e-3, "{found} is not {expected}");
    }

    const JOINT: Joint = Joint { jrc: 16.9, jcs_mpa: 96.0, friction_deg: 29.0 };

    #[test]
    fn peak_and_tangent() {
        for (normal, peak, friction, cohesion) in [(0.71989, 1.538, 54.91, 0.513), (5.7591, 6.779, 41.07, 1.760)] {
            near(JOINT.peak_mpa(normal), peak);
            near(JOINT.tangent(normal).friction_deg, friction);
            near(JOINT.tangent(normal).cohesion_mpa, cohesion);
            near(JOINT.back_calculate(normal, peak), 16.9);
        }
    }

    #[test]
    fn the_envelope_is_straight_below_the_cap_and_past_jcs() {
        for (normal, friction) in [(0.01, 70.0), (200.0, 29.0)] {
            near(JOINT.tangent(normal).friction_deg, friction);
            assert_eq!(JOINT.tangent(normal).cohesion_mpa, 0.0);
        }
        assert_eq!(JOINT.peak_mpa(0.0), 0.0);
    }

    #[test]
    fn scale_and_index_tests() {
        let small = Joint { jrc: 10.0, jcs_mpa: 100.0, friction_deg: 30.0 };
        let block = small.scaled(0.1, 0.1, 1.0);
        near(block.jrc, 6.3096);
        near(block.jcs_mpa, 50.119);
        near(block.peak_displacement_mm(1.0), 3.673);
        assert_eq!(small.scaled(0.1, 0.1, 0.05), small);
        near(jcs_from_rebound(26.0, 40.0), 84.18);
        near(tilt_test_jrc(60.0, 28.0, 100.0, 26.0, 0.02), 5.437);
        near(residual_friction(32.0, 30.0, 40.0), 27.0);
    }

    #[test]
    fn the_mobilised_curve_runs_from_zero_through_the_peak_to_residual() {
        assert_eq!(JOINT.mobilised_mpa(2.0, 0.0), 0.0);
        near(JOINT.mobilised_mpa(2.0, 1.0), JOINT.peak_mpa(2.0));
        near(JOINT.mobilised_mpa(2.0, 100.0), 2.0 * tan(29.0));
    }
}
