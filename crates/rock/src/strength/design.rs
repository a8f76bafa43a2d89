//! From what the user knows of a joint to its best-estimate and characteristic envelopes.

use super::joint::{Joint, jcs_from_rebound, residual_friction, tilt_test_jrc};
use crate::roughness::equations::{PLAUSIBLE, SCALE};
use base::random::{Seed, normal};
use base::stats::{Span, quantile, sorted};
use base::text::{fixed, significant};
use base::{Notice, NoticeKind, Result, ensure, error};
use serde::{Deserialize, Serialize};

const DRAWS: usize = 4000;
/// The length at which JCS counts as measured.
const LABORATORY_M: f64 = 0.1;

/// Where the JRC of a design comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum JrcSource {
    /// The value in [`Settings::jrc`].
    #[default]
    Typed,
    /// The mean of the measured profiles.
    Profiles,
    /// A scanned surface.
    Scan,
    /// The angle at which a block slides.
    TiltTest,
}

/// What the user knows of a joint. Nothing that describes the rock has a default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// Which of the ways to a JRC is used.
    pub jrc_source: JrcSource,
    /// A typed value, from 0 to 40.
    pub jrc: Option<f64>,
    /// The standard deviation of JRC, used where the measurements give none.
    pub jrc_sd: Option<f64>,
    /// The length at which a typed or tilt-test JRC was measured.
    pub length_m: f64,
    /// The wall's compressive strength. It takes precedence over the rebound.
    pub jcs_mpa: Option<f64>,
    /// The standard deviation of JCS, which is drawn as lognormal.
    pub jcs_sd_mpa: Option<f64>,
    /// The residual friction angle φr. It takes precedence over the basic angle.
    pub friction_deg: Option<f64>,
    /// The standard deviation of φr.
    pub friction_sd_deg: Option<f64>,
    /// The Schmidt rebound r on the joint wall.
    pub wall_rebound: Option<f64>,
    /// The Schmidt rebound R on fresh rock.
    pub fresh_rebound: Option<f64>,
    /// φb, the friction angle of flat, unweathered surfaces.
    pub basic_friction_deg: Option<f64>,
    /// Of the rock, in kN/m³.
    pub unit_weight: Option<f64>,
    /// The angle at which the upper block of a tilt test slides.
    pub tilt_deg: Option<f64>,
    /// Of the upper block of a tilt test.
    pub thickness_m: Option<f64>,
    /// The block size in the field, to which JRC and JCS are scaled.
    pub block_m: Option<f64>,
    /// The design normal stress.
    pub normal_mpa: f64,
    /// Where the stress range for equivalent c and φ starts. By default zero.
    pub range_from_mpa: Option<f64>,
    /// Where that range ends. By default twice the design stress.
    pub range_to_mpa: Option<f64>,
    /// The same seed gives the same characteristic envelope.
    pub seed: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            jrc_source: JrcSource::Typed,
            jrc: None,
            jrc_sd: None,
            length_m: LABORATORY_M,
            jcs_mpa: None,
            jcs_sd_mpa: None,
            friction_deg: None,
            friction_sd_deg: None,
            wall_rebound: None,
            fresh_rebound: None,
            basic_friction_deg: None,
            unit_weight: None,
            tilt_deg: None,
            thickness_m: None,
            block_m: None,
            normal_mpa: 1.0,
            range_from_mpa: None,
            range_to_mpa: None,
            seed: 1,
        }
    }
}

fn within(name: &str, value: Option<f64>, low: f64, high: f64) -> Result<Option<f64>> {
    match value {
        Some(value) if !(low..=high).contains(&value) => {
            Err(error!(Invalid, "{name} is {}, and must lie between {low} and {high}.", significant(value, 4)))
        }
        _ => Ok(value),
    }
}

impl Settings {
    /// As typed, or else from the rebound.
    pub fn jcs(&self) -> Result<Option<f64>> {
        let jcs = if self.jcs_mpa.is_some() { self.jcs_mpa } else { self.jcs_of_rebound()? };
        within("JCS", jcs, 0.1, 1000.0)
    }

    /// The JCS that the wall's rebound gives, if that and the unit weight are known.
    fn jcs_of_rebound(&self) -> Result<Option<f64>> {
        let Some(rebound) = within("The wall rebound", self.wall_rebound, 1.0, 100.0)? else { return Ok(None) };
        Ok(self.checked_unit_weight()?.map(|weight| jcs_from_rebound(weight, rebound)))
    }

    /// In kN/m³.
    fn checked_unit_weight(&self) -> Result<Option<f64>> {
        within("The unit weight", self.unit_weight, 10.0, 50.0)
    }

    /// As typed, or else from the basic angle and the two rebounds.
    pub fn friction(&self) -> Result<Option<f64>> {
        let from_rebounds = match (self.friction_deg, self.basic_friction_deg, self.wall_rebound, self.fresh_rebound) {
            (None, Some(basic), Some(wall), Some(fresh)) => {
                within("The wall rebound", Some(wall), 1.0, 100.0)?;
                ensure!(
                    wall <= fresh,
                    Invalid,
                    "The rebound on the joint wall cannot be more than that on fresh rock."
                );
                Some(residual_friction(basic, wall, fresh))
            }
            _ => None,
        };
        within("The residual friction angle", self.friction_deg.or(from_rebounds), 1.0, 60.0)
    }

    /// The range of normal stress for equivalent c and φ: by default from zero to twice the design stress.
    pub fn range_mpa(&self) -> Result<Span> {
        within("The normal stress", Some(self.normal_mpa), 1e-6, 1000.0)?;
        let range = Span::new(self.range_from_mpa.unwrap_or(0.0), self.range_to_mpa.unwrap_or(2.0 * self.normal_mpa));
        ensure!(
            range.low >= 0.0 && range.width() > 0.0,
            Invalid,
            "The stress range must start at zero or above, and end higher than it starts."
        );
        Ok(range)
    }

    /// The JRC that the tilt test gives, if all that it needs is known.
    fn jrc_of_tilt_test(&self) -> Result<Option<f64>> {
        let thickness = within("The block thickness", self.thickness_m, 0.001, 10.0)?;
        let tilt = within("The tilt angle", self.tilt_deg, 1.0, 89.0)?;
        let inputs = (tilt, self.friction()?, self.jcs()?, self.checked_unit_weight()?, thickness);
        let (Some(tilt), Some(friction), Some(jcs), Some(weight), Some(thickness)) = inputs else { return Ok(None) };
        let jrc = tilt_test_jrc(tilt, friction, jcs, weight, thickness);
        within("The tilt test's JRC", Some(jrc), 0.0, PLAUSIBLE.high)
    }

    /// The JRC that the settings give by themselves, if they are complete. A setting that is not used is not checked.
    pub fn own_jrc(&self) -> Result<Option<Measured>> {
        within("The measured length", Some(self.length_m), 0.001, 100.0)?;
        let (jrc, origin) = match self.jrc_source {
            JrcSource::TiltTest => (self.jrc_of_tilt_test()?, "from the tilt test"),
            _ => (within("JRC", self.jrc, 0.0, 40.0)?, "as typed"),
        };
        Ok(jrc.map(|jrc| Measured {
            jrc,
            spread: None,
            length_m: self.length_m,
            origin: origin.into(),
            notices: Vec::new(),
        }))
    }
}

/// A JRC, and the length that it was measured at.
#[derive(Clone, Debug)]
pub struct Measured {
    /// Before any correction for scale.
    pub jrc: f64,
    /// The standard deviation, where several values were measured.
    pub spread: Option<f64>,
    /// L0, from which the scale correction starts.
    pub length_m: f64,
    /// A phrase for the reader, such as "from the tilt test".
    pub origin: String,
    /// What the reader should know about the measurement.
    pub notices: Vec<Notice>,
}

/// A joint's best estimate, and the draws that give its characteristic strength.
pub struct Design {
    /// Before any correction for scale.
    pub laboratory: Joint,
    /// At the block size where one is given.
    pub joint: Joint,
    /// The length that `joint` stands for: the block size, or the measured length if that is greater.
    pub length_m: f64,
    /// The standard deviations of JRC, JCS and φr.
    pub spreads: [f64; 3],
    /// Empty where nothing has a spread.
    draws: Vec<Joint>,
    /// Those of the measurement, and any about a JRC outside 0–20.
    pub notices: Vec<Notice>,
}

impl Design {
    /// `None` until JCS and φr are known.
    pub fn new(measured: &Measured, settings: &Settings) -> Result<Option<Self>> {
        let Some((jcs_mpa, friction_deg)) = settings.jcs()?.zip(settings.friction()?) else { return Ok(None) };
        let block_m = within("The block size", settings.block_m, 0.001, 1000.0)?;
        let jrc = measured.jrc;
        let mut notices = measured.notices.clone();
        if !SCALE.contains(jrc) {
            let treatment = if jrc < 0.0 { "It is taken as 0, a planar joint" } else { "It is used as it is" };
            notices.push(Notice::warning(
                NoticeKind::OutOfRange,
                format!("JRC {} is outside 0–20, the range of the criterion. {treatment}.", fixed(jrc, 1)),
            ));
        }
        let laboratory = Joint { jrc: jrc.max(0.0), jcs_mpa, friction_deg };
        let jrc_sd = match measured.spread {
            None => within("The spread of JRC", settings.jrc_sd, 0.0, 20.0)?,
            measured => measured,
        };
        let jrc_sd = jrc_sd.unwrap_or(0.0);
        let jcs_sd = within("The spread of JCS", settings.jcs_sd_mpa, 0.0, jcs_mpa)?.unwrap_or(0.0);
        let friction_sd = within("The spread of φr", settings.friction_sd_deg, 0.0, 15.0)?.unwrap_or(0.0);
        let spreads = [jrc_sd, jcs_sd, friction_sd];
        let scale = |joint: Joint| block_m.map_or(joint, |block| joint.scaled(measured.length_m, LABORATORY_M, block));
        let log_sd = (jcs_sd / jcs_mpa).powi(2).ln_1p().sqrt();
        let mut rng = Seed::from(settings.seed).rng();
        let mut draw = || Joint {
            jrc: (jrc + jrc_sd * normal(&mut rng)).max(0.0),
            jcs_mpa: jcs_mpa * (log_sd * normal(&mut rng) - log_sd * log_sd / 2.0).exp(),
            friction_deg: Span::new(0.0, 65.0).clamp(friction_deg + friction_sd * normal(&mut rng)),
        };
        let count = if spreads == [0.0; 3] { 0 } else { DRAWS };
        let draws = (0..count).map(|_| scale(draw())).collect();
        let length_m = block_m.unwrap_or(0.0).max(measured.length_m);
        Ok(Some(Self { laboratory, joint: scale(laboratory), length_m, spreads, draws, notices }))
    }

    /// Whether JRC, JCS or φr varies, so that there is a characteristic value.
    pub fn has_spread(&self) -> bool {
        !self.draws.is_empty()
    }

    /// The 5 % and 95 % fractiles of the peak strength. The lower is the characteristic value. NaN with no spread.
    pub fn band_mpa(&self, normal_mpa: f64) -> Span {
        let peaks = sorted(&self.draws.iter().map(|joint| joint.peak_mpa(normal_mpa)).collect::<Vec<_>>());
        // Scale correction takes more from a rougher joint, so the best estimate can lie at the edge of the draws.
        let best = if self.has_spread() { self.joint.peak_mpa(normal_mpa) } else { f64::NAN };
        Span::new(quantile(&peaks, 0.05).min(best), quantile(&peaks, 0.95).max(best))
    }
}
