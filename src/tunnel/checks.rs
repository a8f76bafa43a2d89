//! Independent estimates of the rate, and α from the joints' orientation.

use crate::stats::{Span, root};
use crate::{Result, ensure};
use serde::{Deserialize, Serialize};

/// Yagiz 2008, in m/h, from the inputs in the order of [`super::INPUTS`].
pub fn yagiz([bi, ucs, alpha, dpw, _]: [f64; 5]) -> f64 {
    1.093 + 0.029 * bi - 0.003 * ucs + 0.437 * alpha.log10() - 0.219 * dpw
}

/// The angle between a level tunnel and a plane, in degrees.
pub fn alpha_deg(dip: f64, dip_direction: f64, bearing: f64) -> f64 {
    (dip.to_radians().sin() * (dip_direction - bearing).to_radians().cos()).abs().asin().to_degrees()
}

/// What the CSM model needs to know of the machine. It is not applied until all of it is given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Machine {
    pub cutters: Option<f64>,
    pub thrust_kn: Option<f64>,
    pub rpm: Option<f64>,
    pub disc_diameter_mm: Option<f64>,
    pub tip_width_mm: Option<f64>,
    pub spacing_mm: Option<f64>,
}

/// A disc cutter in intact rock, by the Colorado School of Mines model (Rostami 1997) with ψ = 0.
pub struct Cutter {
    pub radius_mm: f64,
    pub tip_width_mm: f64,
    pub spacing_mm: f64,
}

impl Cutter {
    /// The normal and rolling force in kN.
    pub fn forces_kn(&self, ucs_mpa: f64, bts_mpa: f64, penetration_mm: f64) -> [f64; 2] {
        let arc = (1.0 - penetration_mm / self.radius_mm).acos();
        let pressure = 2.12
            * (ucs_mpa * ucs_mpa * bts_mpa * self.spacing_mm / (arc * (self.radius_mm * self.tip_width_mm).sqrt()))
                .cbrt();
        let total = pressure * arc * self.radius_mm * self.tip_width_mm / 1000.0;
        [total * (arc / 2.0).cos(), total * (arc / 2.0).sin()]
    }
}

impl Machine {
    pub fn check(&self) -> Result<()> {
        let values = [
            ("number of cutters", self.cutters),
            ("thrust", self.thrust_kn),
            ("rotation speed", self.rpm),
            ("disc diameter", self.disc_diameter_mm),
            ("tip width", self.tip_width_mm),
            ("cutter spacing", self.spacing_mm),
        ];
        for (name, value) in values {
            ensure!(value.is_none_or(|value| value > 0.0), "The machine's {name} must be above 0.");
        }
        Ok(())
    }

    /// `None` until the machine is described. NaN where the thrust would drive a disc in by over a quarter of its radius.
    pub fn rate(&self, ucs_mpa: f64, bts_mpa: f64) -> Option<f64> {
        let cutter = Cutter {
            radius_mm: self.disc_diameter_mm? / 2.0,
            tip_width_mm: self.tip_width_mm?,
            spacing_mm: self.spacing_mm?,
        };
        let (thrust, rpm) = (self.thrust_kn? / self.cutters?, self.rpm?);
        let (excess, deepest) =
            (|penetration: f64| cutter.forces_kn(ucs_mpa, bts_mpa, penetration)[0] - thrust, cutter.radius_mm / 4.0);
        Some(if excess(deepest) > 0.0 { 0.06 * rpm * root(Span::new(0.0, deepest), excess) } else { f64::NAN })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_csm_check_holds_both_ways() {
        let [normal, rolling] =
            Cutter { radius_mm: 216.0, tip_width_mm: 19.0, spacing_mm: 80.0 }.forces_kn(150.0, 9.5, 6.0);
        assert!((normal - 212.60).abs() < 0.01 && (rolling - 25.23).abs() < 0.01, "{normal}, {rolling}");
        let [cutters, thrust_kn, rpm, disc_diameter_mm, tip_width_mm, spacing_mm] =
            [50.0, 50.0 * normal, 8.0, 432.0, 19.0, 80.0].map(Some);
        let machine = Machine { cutters, thrust_kn, rpm, disc_diameter_mm, tip_width_mm, spacing_mm };
        assert!((machine.rate(150.0, 9.5).unwrap() - 0.06 * 6.0 * 8.0).abs() < 1e-9);
    }

    #[test]
    fn alpha_follows_the_bearing() {
        assert!((alpha_deg(60.0, 90.0, 90.0) - 60.0).abs() < 1e-9);
        assert!(alpha_deg(60.0, 90.0, 0.0) < 1e-9);
        assert_eq!(alpha_deg(0.0, 123.0, 45.0), 0.0);
    }
}
