//! From what is known of a joint to its best-estimate and characteristic envelopes.

use super::joint::{Joint, roughness_deg};
use super::settings::{LABORATORY_M, Measured, Settings, within};
use super::spreads::Spreads;
use crate::roughness::equations::SCALE;
use base::random::{Rng, Seed, normal, student};
use base::stats::{Span, lerp};
use base::text::fixed;
use base::{Notice, NoticeKind, Result};
use std::cell::RefCell;
use std::collections::BTreeMap;

/// The fractiles are found at this many normal stresses to a factor of ten. Between them the angle is all but linear.
const STEPS_PER_DECADE: f64 = 8.0;

/// A joint's best estimate, and the draws that give its characteristic strength.
pub struct Design {
    /// Before any correction for scale.
    pub laboratory: Joint,
    /// At the block size where one is given.
    pub joint: Joint,
    /// The length that `joint` stands for: the block size, or the measured length if that is greater.
    pub length_m: f64,
    /// What the draws are made with.
    pub spreads: Spreads,
    /// Those of the measurement, and any about a JRC outside 0–20.
    pub notices: Vec<Notice>,
    /// Each with the logarithm of its JCS, which every stress needs.
    draws: Vec<(Joint, f64)>,
    /// The fractiles that have been worked out so far, by their step.
    angles: RefCell<BTreeMap<i32, [f64; 2]>>,
    /// The same joint with a little less roughness, at the block size.
    smoother: Joint,
}

impl Spreads {
    /// One joint that the set may hold, about the best estimate.
    fn draw(&self, best: Joint, rng: &mut Rng) -> Joint {
        let jrc_shift = match self.of_profiles {
            // Where one more joint will lie, given how little a few profiles say of their mean and their spread.
            Some((count, equation)) => {
                student(count - 1, rng) * self.jrc.sd * (1.0 + 1.0 / count as f64).sqrt() + equation.sd * normal(rng)
            }
            None => self.jrc.sd * normal(rng),
        };
        let log_sd = (self.jcs_mpa.sd / best.jcs_mpa).powi(2).ln_1p().sqrt();
        Joint {
            // Student's t has tails in which scaling would leave a very rough joint no strength at all.
            jrc: (best.jrc + jrc_shift).clamp(0.0, SCALE.high.max(best.jrc)),
            jcs_mpa: best.jcs_mpa * (log_sd * normal(rng) - log_sd * log_sd / 2.0).exp(),
            friction_deg: Span::new(0.0, 65.0).clamp(best.friction_deg + self.friction_deg.sd * normal(rng)),
        }
    }
}

impl Design {
    /// How many joints are drawn.
    pub const DRAWS: usize = 8000;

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
        let spreads = Spreads::of(settings, measured.sample, jcs_mpa)?;
        let scale = |joint: Joint| block_m.map_or(joint, |block| joint.scaled(measured.length_m, LABORATORY_M, block));
        let mut rng = Seed::from(settings.seed).rng();
        let draws = (0..Self::DRAWS).map(|_| scale(spreads.draw(laboratory, &mut rng)));
        Ok(Some(Self {
            laboratory,
            joint: scale(laboratory),
            length_m: block_m.unwrap_or(0.0).max(measured.length_m),
            spreads,
            notices,
            draws: draws.map(|joint| (joint, joint.jcs_mpa.log10())).collect(),
            angles: RefCell::default(),
            smoother: scale(Joint { jrc: 0.99 * laboratory.jrc, ..laboratory }),
        }))
    }

    /// The 5 and 95 % fractiles of the total friction angle, at a whole number of steps from JCS.
    fn angles_at(&self, step: i32) -> [f64; 2] {
        *self.angles.borrow_mut().entry(step).or_insert_with(|| {
            let log_stress = self.laboratory.jcs_mpa.log10() + f64::from(step) / STEPS_PER_DECADE;
            let angle =
                |(joint, log_jcs): &(Joint, f64)| joint.friction_deg + roughness_deg(joint, log_jcs - log_stress);
            let mut angles: Vec<f64> = self.draws.iter().map(angle).collect();
            [0.05, 0.95]
                .map(|share| *angles.select_nth_unstable_by((share * Self::DRAWS as f64) as usize, f64::total_cmp).1)
        })
    }

    /// The same fractiles of the peak strength, which rises with that angle.
    fn fractiles_mpa(&self, normal_mpa: f64) -> [f64; 2] {
        let steps = (STEPS_PER_DECADE * (normal_mpa / self.laboratory.jcs_mpa).log10()).clamp(-200.0, 200.0);
        let [below, above] = [0, 1].map(|next| self.angles_at(steps.floor() as i32 + next));
        [0, 1].map(|end| normal_mpa * lerp(below[end], above[end], steps - steps.floor()).to_radians().tan())
    }

    /// The 5 % fractile of the peak strength. Scaling can put the best estimate lower still, and then that holds.
    pub fn characteristic_mpa(&self, normal_mpa: f64) -> f64 {
        self.fractiles_mpa(normal_mpa)[0].min(self.joint.peak_mpa(normal_mpa))
    }

    /// The 95 % fractile, or the best estimate if that is higher.
    pub fn upper_mpa(&self, normal_mpa: f64) -> f64 {
        self.fractiles_mpa(normal_mpa)[1].max(self.joint.peak_mpa(normal_mpa))
    }

    /// Whether the published scaling has passed the point from which a rougher joint comes out weaker.
    pub fn is_past_turning_point(&self, normal_mpa: f64) -> bool {
        self.smoother.peak_mpa(normal_mpa) > self.joint.peak_mpa(normal_mpa)
    }
}
