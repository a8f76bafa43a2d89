//! What the user knows of a joint set, and what follows from that directly.

use super::joint::{jcs_from_rebound, residual_friction, tilt_test_jrc};
use super::rebound::Rebounds;
use crate::roughness::equations::PLAUSIBLE;
use base::stats::Span;
use base::text::significant;
use base::{Notice, Result, ensure, error};
use serde::{Deserialize, Serialize};

/// The length at which JCS counts as measured.
pub(super) const LABORATORY_M: f64 = 0.1;

const ON_THE_WALL: &str = "on the joint wall";

/// Where the JRC of a design comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum JrcSource {
    /// The value in [`Settings::jrc`]. Without one, the set's own measurements stand in.
    #[default]
    Typed,
    /// The mean of the measured profiles.
    Profiles,
    /// The sections of the scanned surfaces.
    Scan,
    /// The value that fits the direct shear tests.
    ShearTests,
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
    /// The standard deviation of JRC, in place of the measured or the assumed one.
    pub jrc_sd: Option<f64>,
    /// That of the equation which gives profiles their JRC.
    pub equation_sd: Option<f64>,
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
    /// The Schmidt rebounds r on the joint wall.
    pub wall: Rebounds,
    /// The Schmidt rebounds R on fresh rock.
    pub fresh: Rebounds,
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
    /// The design normal stress. It takes precedence over the cover.
    pub normal_mpa: Option<f64>,
    /// The depth of rock above the joint.
    pub cover_m: Option<f64>,
    /// The set's angle below the horizontal.
    pub dip_deg: Option<f64>,
    /// The way that it dips, clockwise from north.
    pub dip_direction_deg: Option<f64>,
    /// Where the stress range for equivalent c and φ starts. By default zero.
    pub range_from_mpa: Option<f64>,
    /// Where that range ends. By default the design stress.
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
            equation_sd: None,
            length_m: LABORATORY_M,
            jcs_mpa: None,
            jcs_sd_mpa: None,
            friction_deg: None,
            friction_sd_deg: None,
            wall: Rebounds::default(),
            fresh: Rebounds::default(),
            basic_friction_deg: None,
            unit_weight: None,
            tilt_deg: None,
            thickness_m: None,
            block_m: None,
            normal_mpa: None,
            cover_m: None,
            dip_deg: None,
            dip_direction_deg: None,
            range_from_mpa: None,
            range_to_mpa: None,
            seed: 1,
        }
    }
}

/// A value as it is, unless it is given and out of bounds.
pub(super) fn within(name: &str, value: Option<f64>, low: f64, high: f64) -> Result<Option<f64>> {
    match value {
        Some(value) if !(low..=high).contains(&value) => {
            Err(error!(Invalid, "{name} is {}, and must lie between {low} and {high}.", significant(value, 4)))
        }
        _ => Ok(value),
    }
}

impl Settings {
    /// Whether anything is known of the joint's roughness, its wall or its friction.
    pub fn is_described(&self) -> bool {
        let has_rebounds = !(self.wall.readings.is_empty() && self.fresh.readings.is_empty());
        has_rebounds || self.jrc.or(self.jcs_mpa).or(self.friction_deg).is_some()
    }

    /// As typed, or else from the rebound.
    pub fn jcs(&self) -> Result<Option<f64>> {
        let jcs = if self.jcs_mpa.is_some() { self.jcs_mpa } else { self.jcs_of_rebound()? };
        within("JCS", jcs, 0.1, 1000.0)
    }

    /// The JCS that the wall's rebound gives, if that and the unit weight are known.
    fn jcs_of_rebound(&self) -> Result<Option<f64>> {
        let Some(rebound) = self.wall.value(ON_THE_WALL)? else { return Ok(None) };
        Ok(self.checked_unit_weight()?.map(|weight| jcs_from_rebound(weight, rebound)))
    }

    /// In kN/m³.
    fn checked_unit_weight(&self) -> Result<Option<f64>> {
        within("The unit weight", self.unit_weight, 10.0, 50.0)
    }

    /// As typed, or else from the basic angle and the two rebounds.
    pub fn friction(&self) -> Result<Option<f64>> {
        let friction = if self.friction_deg.is_some() { self.friction_deg } else { self.friction_of_rebounds()? };
        within("The residual friction angle", friction, 1.0, 60.0)
    }

    fn friction_of_rebounds(&self) -> Result<Option<f64>> {
        let Some(basic) = self.basic_friction_deg else { return Ok(None) };
        let Some((wall, fresh)) = self.wall.value(ON_THE_WALL)?.zip(self.fresh.value("on fresh rock")?) else {
            return Ok(None);
        };
        ensure!(wall <= fresh, Invalid, "The rebound on the joint wall cannot be more than that on fresh rock.");
        Ok(Some(residual_friction(basic, wall, fresh)))
    }

    /// The dip and the dip direction, as far as they are given.
    pub fn orientation(&self) -> Result<[Option<f64>; 2]> {
        Ok([
            within("The dip", self.dip_deg, 0.0, 90.0)?,
            within("The dip direction", self.dip_direction_deg, 0.0, 360.0)?,
        ])
    }

    /// The design normal stress: as typed, or else γ h cos² ψ on a dry joint under a vertical cover.
    pub fn stress_mpa(&self) -> Result<Option<f64>> {
        if self.normal_mpa.is_some() {
            return within("The normal stress, in MPa,", self.normal_mpa, 1e-6, 1000.0);
        }
        let Some(cover_m) = within("The cover", self.cover_m, 0.01, 5000.0)? else { return Ok(None) };
        let [dip_deg, _] = self.orientation()?;
        let Some((weight, dip_deg)) = self.checked_unit_weight()?.zip(dip_deg) else { return Ok(None) };
        ensure!(dip_deg < 89.5, Invalid, "The cover puts no stress on an upright joint. Type the normal stress.");
        Ok(Some(weight * cover_m * dip_deg.to_radians().cos().powi(2) / 1000.0))
    }

    /// The range of normal stress for c and φ: by default from zero to the design stress.
    pub fn range_mpa(&self, stress_mpa: f64) -> Result<Span> {
        let range = Span::new(self.range_from_mpa.unwrap_or(0.0), self.range_to_mpa.unwrap_or(stress_mpa));
        ensure!(
            range.low >= 0.0 && range.width() > 0.0 && range.high <= 1000.0,
            Invalid,
            "The stress range must start at zero or above, end higher than it starts, and stay under 1,000 MPa."
        );
        Ok(range)
    }

    /// What design values still need beside a JRC, in words. Where a way to a value has been begun, it names the rest of that way.
    pub fn lacking(&self) -> Result<Vec<&'static str>> {
        let has_wall = !self.wall.readings.is_empty();
        let has_fresh = !self.fresh.readings.is_empty();
        let has_basic = self.basic_friction_deg.is_some();
        let lacks_jcs = self.jcs()?.is_none();
        let lacks_friction = self.friction()?.is_none();
        let lacks_stress = self.stress_mpa()?.is_none();
        let jcs_by_wall = lacks_jcs && has_wall;
        let friction_by_rebounds = lacks_friction && (has_fresh || has_basic);
        let stress_by_cover = lacks_stress && self.cover_m.is_some();
        let needs = [
            ("JCS", lacks_jcs && !has_wall),
            ("the residual friction angle", lacks_friction && !friction_by_rebounds),
            ("rebounds on the joint wall", friction_by_rebounds && !has_wall),
            (
                "the hammer's direction on the joint wall",
                (jcs_by_wall || friction_by_rebounds) && has_wall && self.wall.hammer.is_none(),
            ),
            ("rebounds on fresh rock", friction_by_rebounds && !has_fresh),
            ("the hammer's direction on fresh rock", friction_by_rebounds && has_fresh && self.fresh.hammer.is_none()),
            ("the basic friction angle", friction_by_rebounds && !has_basic),
            ("the unit weight", (jcs_by_wall || stress_by_cover) && self.unit_weight.is_none()),
            ("the dip", stress_by_cover && self.dip_deg.is_none()),
            ("the normal stress or the cover", lacks_stress && !stress_by_cover),
            ("the block size", self.block_m.is_none()),
        ];
        Ok(needs.into_iter().filter(|(_, is_lacking)| *is_lacking).map(|(what, _)| what).collect())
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
        let (jrc, origin) = match self.jrc_source {
            JrcSource::TiltTest => (self.jrc_of_tilt_test()?, "from the tilt test"),
            _ => (within("JRC", self.jrc, 0.0, 40.0)?, "as typed"),
        };
        jrc.map(|jrc| self.on_sample(jrc, origin.into())).transpose()
    }

    /// One JRC that was found on a sample of the length in the settings.
    pub fn on_sample(&self, jrc: f64, origin: String) -> Result<Measured> {
        within("The length of the sample", Some(self.length_m), 0.001, 100.0)?;
        Ok(Measured { jrc, sample: None, length_m: self.length_m, origin, notices: Vec::new() })
    }
}

/// A JRC, and the length that it was measured at.
#[derive(Clone, Debug)]
pub struct Measured {
    /// Before any correction for scale.
    pub jrc: f64,
    /// The profiles or the tests that it rests on.
    pub sample: Option<Sample>,
    /// L0, from which the scale correction starts.
    pub length_m: f64,
    /// A phrase for the reader, such as "from the tilt test".
    pub origin: String,
    /// What the reader should know about the measurement.
    pub notices: Vec<Notice>,
}

/// Some profiles of one set, or its shear tests.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    /// How many they are.
    pub count: usize,
    /// The standard deviation of their JRC.
    pub sd: f64,
    /// Whether they are tests, whose JRC needs no equation.
    pub is_of_tests: bool,
}
