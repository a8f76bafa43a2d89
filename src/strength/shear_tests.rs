//! Direct shear tests: reading them, and back-calculating JRC.

use super::Joint;
use super::joint::CAP_DEG;
use crate::document::Notice;
use crate::import::{Role, Sheet, Table};
use crate::roughness::equations::{PLAUSIBLE, SCALE};
use crate::stats::{Span, linspace, minimise, order};
use crate::{Result, ensure};

#[derive(Clone, Debug)]
pub struct ShearTest {
    pub name: String,
    /// The name that its JRC labels a profile by.
    pub specimen: String,
    pub normal_mpa: f64,
    pub shear_mpa: f64,
    /// From the table's own columns.
    pub jcs_mpa: Option<f64>,
    pub ucs_mpa: Option<f64>,
    pub friction_deg: Option<f64>,
}

pub struct ShearTests {
    pub tests: Vec<ShearTest>,
    pub notices: Vec<Notice>,
}

/// Two unnamed columns of numbers are normal and shear stress.
pub(crate) fn guess_roles(table: &Table, roles: &mut [Option<Role>]) {
    if !table.has_header && roles.len() == 2 && roles.iter().all(Option::is_none) {
        roles.copy_from_slice(&[Some(Role::NormalStress), Some(Role::ShearStress)]);
    }
}

impl ShearTests {
    pub fn read(sheet: &Sheet) -> Result<Self> {
        let mut notices = sheet.table.notices.clone();
        let (normal_at, shear_at) = (sheet.require(Role::NormalStress)?, sheet.require(Role::ShearStress)?);
        let (normal, shear) = (sheet.values(normal_at, &mut notices)?, sheet.values(shear_at, &mut notices)?);
        let [jcs, ucs, friction] =
            [Role::Jcs, Role::Ucs, Role::Friction].map(|role| sheet.optional(role, &mut notices));
        let (jcs, ucs, friction) = (jcs?, ucs?, friction?);
        let numbered = sheet.labels(Role::Specimen, |row| (row + 1).to_string());
        let names = sheet.labels(Role::Name, |row| numbered[row].clone());
        let specimens = sheet.labels(Role::Specimen, |row| names[row].clone());
        let test = |row: usize| {
            let cell =
                |column: &Option<Vec<f64>>| column.as_ref().map(|values| values[row]).filter(|value| value.is_finite());
            ShearTest {
                name: names[row].clone(),
                specimen: specimens[row].clone(),
                normal_mpa: normal[row],
                shear_mpa: shear[row],
                jcs_mpa: cell(&jcs),
                ucs_mpa: cell(&ucs),
                friction_deg: cell(&friction),
            }
        };
        let rows = sheet.complete_rows(&[(normal_at, &normal), (shear_at, &shear)], &mut notices);
        ensure!(!rows.is_empty(), "No row has both a normal and a shear stress.");
        Ok(Self { tests: rows.into_iter().map(test).collect(), notices })
    }
}

/// Why a test's JRC is missing or doubtful.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flag {
    RockNotGiven,
    ImpossibleRock,
    StressNotPositive,
    AboveJcs,
    AboveCap,
    NearJcs,
    BelowScale,
    AboveScale,
}

impl Flag {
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

#[derive(Clone, Debug)]
pub struct BackAnalysis {
    /// With the back-calculated JRC, or NaN where there is none.
    pub joint: Joint,
    /// A flagged test stays out of the fit.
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

impl ShearTests {
    /// The one JRC from 0 to 20 that fits the unflagged tests best in shear stress, each with its own JCS and φr, and
    /// its RMSE.
    pub fn fit(&self, analyses: &[BackAnalysis]) -> Option<(f64, f64)> {
        let sound: Vec<_> = self.tests.iter().zip(analyses).filter(|(_, analysis)| analysis.flag.is_none()).collect();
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
        let nearest = grid[order(&grid.iter().map(|&jrc| mse(jrc)).collect::<Vec<_>>())[0]];
        let jrc = minimise(Span::new(SCALE.clamp(nearest - grid[1]), SCALE.clamp(nearest + grid[1])), 30, mse);
        Some((jrc, mse(jrc).sqrt()))
    }
}
