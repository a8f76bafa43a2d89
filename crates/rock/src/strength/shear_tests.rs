//! Direct shear tests, and the JRC that they show.

use super::joint::{CAP_DEG, Joint, MohrCoulomb};
use crate::roughness::equations::{PLAUSIBLE, SCALE};
use base::linalg::dot;
use base::stats::{Line, Span, linspace, minimise, order};

/// The peak of one direct shear test, at one normal stress.
#[derive(Clone, Debug, Default)]
pub struct ShearTest {
    /// What tables and charts call it.
    pub name: String,
    /// The specimen that was sheared, where the table names it.
    pub specimen: Option<String>,
    /// Which shearing of its specimen it is, from 1. Only the first meets a fresh surface.
    pub stage: usize,
    /// The normal stress σn.
    pub normal_mpa: f64,
    /// The peak shear stress τ.
    pub shear_mpa: f64,
    /// The shear stress that is left after a long displacement, where that is known.
    pub residual_mpa: Option<f64>,
    /// The shear stress against the displacement in mm. Empty unless the table has every reading.
    pub curve: Vec<[f64; 2]>,
    /// The joint wall's compressive strength, where the table gives it.
    pub jcs_mpa: Option<f64>,
    /// The intact rock's compressive strength, where the table gives it.
    pub ucs_mpa: Option<f64>,
    /// The residual friction angle φr, where the table gives it.
    pub friction_deg: Option<f64>,
}

/// Why a test's JRC is missing or doubtful.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flag {
    /// Neither the table nor the page gives JCS, or neither gives φr.
    RockNotGiven,
    /// JCS is not above 0, or φr is not between 0 and 70°.
    ImpossibleRock,
    /// σn or τ is zero or less.
    StressNotPositive,
    /// σn is at or above JCS, so log(JCS / σn) is not positive.
    AboveJcs,
    /// arctan(τ / σn) is above the criterion's cap of 70°.
    AboveCap,
    /// σn is above half of JCS, where a small error in τ moves JRC far.
    NearJcs,
    /// JRC is below 0.
    BelowScale,
    /// JRC is above 20.
    AboveScale,
}

impl Flag {
    /// The remark that stands beside the test in a table.
    pub fn text(self) -> &'static str {
        match self {
            Self::RockNotGiven => "Needs JCS and the residual friction angle",
            Self::ImpossibleRock => "No JRC: JCS must be above 0, and the friction angle between 0 and 70°",
            Self::StressNotPositive => "No JRC: a stress is not positive",
            Self::AboveJcs => "No JRC: the normal stress is at or above JCS",
            Self::AboveCap => "Outside the criterion: steeper than 70°",
            Self::NearJcs => "Ill-conditioned: the normal stress is near JCS",
            Self::BelowScale => "Outside 0–20: weaker than residual friction",
            Self::AboveScale => "Outside 0–20",
        }
    }
}

/// Barton's criterion solved for the JRC of one test (Barton & Choubey 1977).
#[derive(Clone, Debug)]
pub struct BackAnalysis {
    /// With the back-calculated JRC, or NaN where there is none.
    pub joint: Joint,
    /// A flagged test stays out of the fit, unless the user ticks it in.
    pub flag: Option<Flag>,
}

impl BackAnalysis {
    /// Whether its JRC can stand as a profile's measured one, which may lie a little outside 0–20.
    pub fn can_label(&self) -> bool {
        matches!(self.flag, None | Some(Flag::BelowScale | Flag::AboveScale)) && PLAUSIBLE.contains(self.joint.jrc)
    }
}

impl ShearTest {
    /// The table's JCS and φr come first, then the page's. UCS stands in for JCS only where there is neither.
    pub fn back_analyse(&self, jcs_mpa: Option<f64>, friction_deg: Option<f64>) -> BackAnalysis {
        let jcs_mpa = self.jcs_mpa.or(jcs_mpa).or(self.ucs_mpa).unwrap_or(f64::NAN);
        let friction_deg = self.friction_deg.or(friction_deg).unwrap_or(f64::NAN);
        let joint = Joint { jrc: f64::NAN, jcs_mpa, friction_deg };
        let undefined = match () {
            _ if jcs_mpa.is_nan() || friction_deg.is_nan() => Some(Flag::RockNotGiven),
            _ if jcs_mpa <= 0.0 || friction_deg <= 0.0 || friction_deg >= CAP_DEG => Some(Flag::ImpossibleRock),
            _ if self.normal_mpa <= 0.0 || self.shear_mpa <= 0.0 => Some(Flag::StressNotPositive),
            _ if self.normal_mpa >= jcs_mpa => Some(Flag::AboveJcs),
            _ => None,
        };
        if undefined.is_some() {
            return BackAnalysis { joint, flag: undefined };
        }
        let jrc = joint.back_calculate(self.normal_mpa, self.shear_mpa);
        let flag = match () {
            _ if (self.shear_mpa / self.normal_mpa).atan().to_degrees() > CAP_DEG => Some(Flag::AboveCap),
            _ if self.normal_mpa > 0.5 * jcs_mpa => Some(Flag::NearJcs),
            _ if jrc < SCALE.low => Some(Flag::BelowScale),
            _ if jrc > SCALE.high => Some(Flag::AboveScale),
            _ => None,
        };
        BackAnalysis { joint: Joint { jrc, ..joint }, flag }
    }
}

/// The least-squares line through pairs of normal and shear stress, and through the origin where c would be negative.
///
/// `None` unless they are at two stresses or more, and rise with them.
pub fn fit_line(points: &[[f64; 2]]) -> Option<MohrCoulomb> {
    let (normal, shear): (Vec<f64>, Vec<f64>) = points.iter().map(|&[normal, shear]| (normal, shear)).unzip();
    let stresses = Span::of(normal.iter().copied());
    let mut line = Line::fit(&normal, &shear);
    if line.intercept < 0.0 {
        line = Line { slope: dot(&normal, &shear) / dot(&normal, &normal), intercept: 0.0 };
    }
    let is_determined = stresses.width() > 0.1 * stresses.high && line.slope > 0.0;
    is_determined.then(|| MohrCoulomb { cohesion_mpa: line.intercept, friction_deg: line.slope.atan().to_degrees() })
}

/// The one JRC from 0 to 20 that fits some tests best in shear stress, each with its own JCS and φr, and its RMSE.
pub fn fit_jrc(sound: &[(&ShearTest, &BackAnalysis)]) -> Option<(f64, f64)> {
    if sound.is_empty() {
        return None;
    }
    let mse = |jrc: f64| {
        let misfit = |(test, analysis): &(&ShearTest, &BackAnalysis)| {
            Joint { jrc, ..analysis.joint }.peak_mpa(test.normal_mpa) - test.shear_mpa
        };
        sound.iter().map(|pair| misfit(pair).powi(2)).sum::<f64>() / sound.len() as f64
    };
    // The cap of 70° makes the error flat in places, so its valley is found on a grid first.
    let grid = linspace(SCALE.low, SCALE.high, 81);
    let errors: Vec<f64> = grid.iter().map(|&jrc| mse(jrc)).collect();
    let nearest = grid[order(&errors)[0]];
    let step = grid[1] - grid[0];
    let valley = Span::new(SCALE.clamp(nearest - step), SCALE.clamp(nearest + step));
    let jrc = minimise(valley, 30, mse);
    Some((jrc, mse(jrc).sqrt()))
}
