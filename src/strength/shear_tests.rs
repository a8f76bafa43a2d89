//! Direct shear tests: reading them, and back-calculating JRC.

use super::Joint;
use super::joint::CAP_DEG;
use crate::document::Notice;
use crate::import::{Role, Sheet, Table};
use crate::roughness::equations::SCALE;
use crate::stats::{Span, minimise};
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

#[derive(Clone, Debug)]
pub struct BackAnalysis {
    /// With the back-calculated JRC, or NaN where there is none.
    pub joint: Joint,
    /// Why the JRC is missing or doubtful. Empty where it is sound.
    pub flag: &'static str,
    /// Whether the criterion describes this test, so that it can enter the fit.
    pub usable: bool,
}

impl ShearTest {
    /// The table's JCS and φr come first, then the page's. UCS stands in for JCS only where there is neither.
    pub fn back_analyse(&self, jcs_mpa: Option<f64>, friction_deg: Option<f64>) -> BackAnalysis {
        let (jcs_mpa, friction_deg) = (self.jcs_mpa.or(jcs_mpa).or(self.ucs_mpa), self.friction_deg.or(friction_deg));
        let joint = Joint {
            jrc: f64::NAN,
            jcs_mpa: jcs_mpa.unwrap_or(f64::NAN),
            friction_deg: friction_deg.unwrap_or(f64::NAN),
        };
        let undefined = match () {
            _ if jcs_mpa.is_none() || friction_deg.is_none() => "Needs JCS and the residual friction angle",
            _ if self.normal_mpa <= 0.0 || self.shear_mpa <= 0.0 => "No JRC: a stress is not positive",
            _ if self.normal_mpa >= joint.jcs_mpa => "No JRC: the normal stress is at or above JCS",
            _ => "",
        };
        if !undefined.is_empty() {
            return BackAnalysis { joint, flag: undefined, usable: false };
        }
        let jrc = joint.back_calculate(self.normal_mpa, self.shear_mpa);
        let (flag, usable) = match () {
            _ if (self.shear_mpa / self.normal_mpa).atan().to_degrees() > CAP_DEG => {
                ("Outside the criterion: steeper than 70°", false)
            }
            _ if self.normal_mpa > 0.5 * joint.jcs_mpa => ("Ill-conditioned: the normal stress is near JCS", true),
            _ if jrc < 0.0 => ("Outside 0–20: weaker than residual friction", true),
            _ if !SCALE.contains(jrc) => ("Outside 0–20", true),
            _ => ("", true),
        };
        BackAnalysis { joint: Joint { jrc, ..joint }, flag, usable }
    }
}

impl ShearTests {
    /// The one JRC that fits the usable tests best in shear stress, each with its own JCS and φr, and its RMSE.
    pub fn fit(&self, analyses: &[BackAnalysis]) -> Option<(f64, f64)> {
        let usable: Vec<_> = self.tests.iter().zip(analyses).filter(|(_, analysis)| analysis.usable).collect();
        let mse = |jrc: f64| {
            let misfit = |(test, analysis): &(&ShearTest, &BackAnalysis)| {
                Joint { jrc, ..analysis.joint }.peak_mpa(test.normal_mpa) - test.shear_mpa
            };
            usable.iter().map(|pair| misfit(pair).powi(2)).sum::<f64>() / usable.len() as f64
        };
        // The best JRC lies among the tests' own.
        let span = Span::of(usable.iter().map(|(_, analysis)| analysis.joint.jrc));
        (!usable.is_empty()).then(|| minimise(span, 40, mse)).map(|jrc| (jrc, mse(jrc).sqrt()))
    }
}
