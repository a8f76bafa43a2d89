//! One set's design values, or what keeps it from having any. No set's outcome depends on another's.

use super::settings::SetInput;
use crate::features::strength::basis::{spreads_in_words, stress_origin};
use crate::features::strength::envelope::{caveats, in_words, traced};
use crate::features::strength::{self, StressUnit};
use crate::job::Context;
use base::stats::Span;
use base::{Notice, Result};
use rock::strength::{DesignValues, Factors, Joint, MohrCoulomb};
use std::rc::Rc;

/// What is kept of a set's assessment, without its thousands of draws.
#[derive(Default)]
pub(super) struct Summary {
    /// Before scaling. NaN stands for what is not known yet.
    pub laboratory: [f64; 3],
    /// Where its JRC comes from.
    pub origin: String,
    /// `None` until it lacks nothing.
    pub complete: Option<Complete>,
    /// The characteristic envelope in MPa, at the block size if that is given. Empty without one.
    pub envelope: Vec<[f64; 2]>,
    pub lacking: Vec<&'static str>,
    pub notices: Vec<Notice>,
}

/// The values of a set that lacks nothing.
pub(super) struct Complete {
    /// At the block size.
    pub field: Joint,
    pub stress_mpa: f64,
    pub range_mpa: Span,
    pub characteristic: DesignValues,
    /// Where the stress comes from, and the spreads, in words.
    pub stress_origin: String,
    pub spreads: String,
}

impl Summary {
    fn of(input: &strength::Input, context: &Context) -> Result<Self> {
        let assessment = input.assess(context)?;
        let settings = &input.settings;
        let jrc = assessment.measured.as_ref().map(|measured| measured.jrc);
        let mut summary = Self {
            laboratory: [jrc, settings.jcs()?, settings.friction()?].map(|value| value.unwrap_or(f64::NAN)),
            origin: assessment.measured.map(|measured| measured.origin).unwrap_or_default(),
            lacking: assessment.lacking,
            ..Self::default()
        };
        let Some(design) = &assessment.design else { return Ok(summary) };
        let highest =
            assessment.stresses.map_or(design.laboratory.jcs_mpa / 100.0, |(stress, range)| range.high.max(stress));
        summary.envelope = traced(highest, StressUnit::Megapascal, |stress| design.characteristic_mpa(stress));
        summary.notices = caveats(design, assessment.stresses);
        summary.complete =
            assessment.values.zip(assessment.stresses).map(|(characteristic, (stress_mpa, range_mpa))| Complete {
                field: design.joint,
                stress_mpa,
                range_mpa,
                characteristic,
                stress_origin: stress_origin(settings),
                spreads: spreads_in_words(design),
            });
        Ok(summary)
    }
}

/// What goes into a stability program.
#[derive(Clone, Copy)]
pub(super) struct Final {
    /// For Barton-Bandis.
    pub joint: Joint,
    /// For Mohr-Coulomb.
    pub line: MohrCoulomb,
    /// NaN where c or φ is adopted, since it would not go with them.
    pub secant_deg: f64,
    /// The joint's strength over the line's, at the design stress.
    pub divisor: f64,
}

/// A set, and all that the Design page says of it.
pub(super) struct Outcome<'a> {
    pub set: &'a SetInput,
    pub summary: Rc<Summary>,
    /// `None` while it lacks something or has a fault.
    pub values: Option<Final>,
    /// Why it has no values, or what is special about them. Empty for nothing.
    pub remark: String,
}

impl<'a> Outcome<'a> {
    /// A fault in a set is its own remark, and costs no other set its values.
    pub fn of(set: &'a SetInput, factors: Factors, context: &Context) -> Self {
        let summary = context.remember_small(&set.strength, || Summary::of(&set.strength, context));
        let summary = match summary.and_then(|summary| set.adopted.check().map(|()| summary)) {
            Ok(summary) => summary,
            Err(fault) => {
                let summary = Rc::new(Summary { laboratory: [f64::NAN; 3], ..Summary::default() });
                return Self { set, summary, values: None, remark: fault.text };
            }
        };
        let adopted = in_words(&set.adopted.names());
        let lacks_reason = !adopted.is_empty() && set.adopted.reason.trim().is_empty();
        let remark = match () {
            _ if summary.complete.is_none() => format!("Needs {}", in_words(&summary.lacking)),
            _ if lacks_reason => format!("Needs a reason for the adopted {adopted}"),
            _ if adopted.is_empty() => String::new(),
            _ => format!("Adopted {adopted}: {}", set.adopted.reason.trim()),
        };
        let values = summary.complete.as_ref().filter(|_| !lacks_reason).map(|complete| set.finish(complete, factors));
        Self { set, summary, values, remark }
    }
}

impl SetInput {
    /// The calculated values with their factors, or the adopted ones in their place.
    fn finish(&self, complete: &Complete, factors: Factors) -> Final {
        let adopted = &self.adopted;
        let Complete { field, stress_mpa, characteristic, .. } = *complete;
        let joint = Joint {
            jrc: adopted.jrc.unwrap_or(field.jrc),
            jcs_mpa: adopted.jcs_mpa.unwrap_or(field.jcs_mpa),
            friction_deg: adopted.residual_deg.unwrap_or(field.friction_deg),
        };
        // The straight lines follow an adopted joint, with the margin that they had.
        let weakening = field.peak_mpa(stress_mpa) / joint.peak_mpa(stress_mpa);
        let DesignValues { line, secant_deg } =
            characteristic.factored(factors).factored(Factors { friction: weakening, cohesion: None });
        let line = MohrCoulomb {
            cohesion_mpa: adopted.cohesion_mpa.unwrap_or(line.cohesion_mpa),
            friction_deg: adopted.friction_deg.unwrap_or(line.friction_deg),
        };
        let (secant_deg, design_mpa) = match adopted.cohesion_mpa.or(adopted.friction_deg) {
            Some(_) => (f64::NAN, line.at(stress_mpa)),
            None => (secant_deg, stress_mpa * secant_deg.to_radians().tan()),
        };
        Final { joint, line, secant_deg, divisor: joint.peak_mpa(stress_mpa) / design_mpa }
    }
}
