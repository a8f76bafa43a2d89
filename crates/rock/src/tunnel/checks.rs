//! Independent estimates of the rate, and α from the joints' orientation.

use super::drive::{Drive, Ground};
use super::property::Property;
use base::stats::{Span, root};
use base::{Result, ensure};
use serde::{Deserialize, Serialize};

/// The rate in m/h by Yagiz 2008, in rock that has these properties.
pub fn yagiz(rock: impl Fn(Property) -> f64) -> f64 {
    use self::Property::*;
    1.093 + 0.029 * rock(Bi) - 0.003 * rock(Ucs) + 0.437 * rock(Alpha).log10() - 0.219 * rock(Dpw)
}

/// A drive by one method.
pub struct CrossCheck {
    /// The method's name.
    pub method: String,
    /// On each section, in m/h.
    pub rates: Vec<f64>,
    /// Of boring, in all. NaN if a rate is not positive.
    pub hours: f64,
}

impl CrossCheck {
    /// Of a method that gives these rates.
    pub fn new(method: &str, drive: &Drive, rates: Vec<f64>) -> Self {
        Self { method: method.into(), hours: drive.hours_at(&rates).iter().sum(), rates }
    }

    /// By Yagiz 2008.
    pub fn by_yagiz(drive: &Drive, ground: &Ground) -> Self {
        let rate = |section| yagiz(|property| ground.property(section, property));
        Self::new("Yagiz 2008", drive, (0..drive.sections.len()).map(rate).collect())
    }

    /// By the CSM model, once the machine is described.
    pub fn by_csm(drive: &Drive, ground: &Ground, machine: &Machine) -> Option<Self> {
        let rate =
            |section| machine.rate(ground.property(section, Property::Ucs), ground.property(section, Property::Bts));
        Some(Self::new("CSM", drive, (0..drive.sections.len()).map(rate).collect::<Option<_>>()?))
    }
}

/// The angle between a level tunnel and a plane, in degrees.
pub fn alpha_deg(dip: f64, dip_direction: f64, bearing: f64) -> f64 {
    (dip.to_radians().sin() * (dip_direction - bearing).to_radians().cos()).abs().asin().to_degrees()
}

/// What the CSM model needs to know of the machine. It is not applied until all of it is given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Machine {
    /// How many discs share the thrust.
    pub cutters: Option<f64>,
    /// On all the discs together.
    pub thrust_kn: Option<f64>,
    /// Revolutions of the cutterhead per minute.
    pub rpm: Option<f64>,
    /// Of one cutter ring: 432 for a 17-inch disc.
    pub disc_diameter_mm: Option<f64>,
    /// The width of a ring where it meets the rock.
    pub tip_width_mm: Option<f64>,
    /// The distance between neighbouring cuts.
    pub spacing_mm: Option<f64>,
}

/// A disc cutter in intact rock, by the Colorado School of Mines model (Rostami 1997) with ψ = 0.
pub struct Cutter {
    /// R, half the diameter of the ring.
    pub radius_mm: f64,
    /// w, the width of the ring where it meets the rock.
    pub tip_width_mm: f64,
    /// S, the distance between neighbouring cuts.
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
    /// Refuses a value that is given and is not above zero.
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
            ensure!(value.is_none_or(|value| value > 0.0), Invalid, "The machine's {name} must be above 0.");
        }
        Ok(())
    }

    /// The rate in m/h, once the machine is described. NaN where a disc would go in by over a quarter of its radius.
    pub fn rate(&self, ucs_mpa: f64, bts_mpa: f64) -> Option<f64> {
        let cutter = Cutter {
            radius_mm: self.disc_diameter_mm? / 2.0,
            tip_width_mm: self.tip_width_mm?,
            spacing_mm: self.spacing_mm?,
        };
        let thrust = self.thrust_kn? / self.cutters?;
        let rpm = self.rpm?;
        let excess = |penetration: f64| {
            let [normal, _] = cutter.forces_kn(ucs_mpa, bts_mpa, penetration);
            normal - thrust
        };
        let deepest = cutter.radius_mm / 4.0;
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
