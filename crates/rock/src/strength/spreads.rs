//! How much JRC, JCS and φr vary. A spread that was not measured is assumed, and is never zero.

use super::joint::jcs_from_rebound;
use super::settings::{Sample, Settings, within};
use base::Result;
use base::stats::{mean, sd};

/// Fewer values than this say nothing of a spread.
const FEWEST: usize = 3;
const ASSUMED_JRC_SD: f64 = 2.0;
/// The headline equations are out by 1.05 to 1.65 on two copies of Barton's ten profiles.
const ASSUMED_EQUATION_SD: f64 = 1.5;
const ASSUMED_JCS_VARIATION: f64 = 0.25;
/// Rebounds that happen to agree show no less than this.
const LEAST_JCS_VARIATION: f64 = 0.1;
const ASSUMED_FRICTION_SD_DEG: f64 = 2.0;

/// Where a spread comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    /// The user has given it.
    Typed,
    /// The set's own profiles or rebounds give it.
    Measured,
    /// It is the product's judgement.
    Assumed,
}

/// A standard deviation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    /// In the unit of its quantity.
    pub sd: f64,
    /// Where it comes from.
    pub basis: Basis,
}

impl Spread {
    fn first_of(typed: Option<f64>, measured: Option<f64>, assumed: f64) -> Self {
        match (typed, measured) {
            (Some(sd), _) => Self { sd, basis: Basis::Typed },
            (None, Some(sd)) => Self { sd, basis: Basis::Measured },
            (None, None) => Self { sd: assumed, basis: Basis::Assumed },
        }
    }
}

/// All that the characteristic strength draws on.
#[derive(Clone, Copy, Debug)]
pub struct Spreads {
    /// From one joint to the next.
    pub jrc: Spread,
    /// How many profiles that rests on, and the error of their equation. `None` for under three, or for none.
    pub of_profiles: Option<(usize, Spread)>,
    /// Of a lognormal about its mean.
    pub jcs_mpa: Spread,
    /// Of φr.
    pub friction_deg: Spread,
}

/// The coefficient of variation of the JCS that each rebound on the wall gives, if JCS comes from enough that differ.
fn variation_of_rebounds(settings: &Settings) -> Option<f64> {
    let (hammer, weight) = settings.wall.hammer.zip(settings.unit_weight).filter(|_| settings.jcs_mpa.is_none())?;
    let readings = &settings.wall.readings;
    let each: Vec<f64> = readings.iter().map(|&reading| jcs_from_rebound(weight, hammer.corrected(reading))).collect();
    (readings.len() >= FEWEST && readings.iter().any(|reading| *reading != readings[0]))
        .then(|| sd(&each) / mean(&each))
}

impl Spreads {
    /// Each as typed, or else as measured, or else as assumed. That of JCS is NaN while `jcs_mpa` is.
    pub fn of(settings: &Settings, sample: Option<Sample>, jcs_mpa: f64) -> Result<Self> {
        // Tests that scatter widely raise the spread, and a few that happen to agree do not lower it.
        let of_tests = sample.filter(|sample| sample.is_of_tests && sample.sd > ASSUMED_JRC_SD);
        let sample = sample.filter(|sample| !sample.is_of_tests && sample.count >= FEWEST);
        let jrc_sd = within("The spread of JRC", settings.jrc_sd, 0.0, 20.0)?;
        let equation_sd = within("The equation's error", settings.equation_sd.filter(|_| sample.is_some()), 0.0, 10.0)?;
        let jcs_sd = within("The spread of JCS", settings.jcs_sd_mpa, 0.0, jcs_mpa.min(1000.0))?;
        let friction_sd = within("The spread of φr", settings.friction_sd_deg, 0.0, 15.0)?;
        let of_rebounds = variation_of_rebounds(settings).map(|variation| variation.max(LEAST_JCS_VARIATION) * jcs_mpa);
        Ok(Self {
            jrc: Spread::first_of(jrc_sd, sample.or(of_tests).map(|sample| sample.sd), ASSUMED_JRC_SD),
            of_profiles: sample.map(|sample| (sample.count, Spread::first_of(equation_sd, None, ASSUMED_EQUATION_SD))),
            jcs_mpa: Spread::first_of(jcs_sd, of_rebounds, ASSUMED_JCS_VARIATION * jcs_mpa),
            friction_deg: Spread::first_of(friction_sd, None, ASSUMED_FRICTION_SD_DEG),
        })
    }
}
