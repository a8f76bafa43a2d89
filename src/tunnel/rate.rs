//! A model of the penetration rate, with what is known of its error.

use super::{Published, TABLE_1, published_inputs};
use crate::Result;
use crate::job::Context;
use crate::learn::{Model, Predict};
use crate::random::{Seed, bootstrap};
use crate::stats::{Span, finite, mean, pick, rms};
use crate::study::fit::Rows;
use crate::study::{Comparison, Scored, Study, Variable};
use std::rc::Rc;

/// The mean spacing of the Queens log, and the default for a table without chainage.
const USUAL_SPACING_M: f64 = 50.0;

/// The biases of fewer folds than this say nothing of their spread.
const FEWEST_FOLDS: usize = 3;

pub struct RateModel {
    pub inputs: Vec<Variable>,
    pub best: Rc<dyn Predict>,
    /// What the truth might be instead, for the whole drive: a model, and a shift of ln ROP. Empty where unknown.
    pub alternatives: Vec<(Rc<dyn Predict>, f64)>,
    /// The scatter of ln ROP about the model, from one length of `spacing_m` to the next.
    pub residual_sd: f64,
    pub spacing_m: f64,
}

impl RateModel {
    pub fn published(model: &Published) -> Result<Self> {
        let residual_sd = model.rmse / TABLE_1[5][2];
        Ok(Self {
            inputs: published_inputs(),
            best: Rc::new(model.fitted()?),
            alternatives: Vec::new(),
            residual_sd,
            spacing_m: USUAL_SPACING_M,
        })
    }

    /// A formula's error comes from bootstrap refits, and a learner's from the bias of each held-out fold.
    pub fn of_study(study: &Study, comparison: &Comparison, scored: &Scored, context: &Context) -> Result<Self> {
        let (data, best) = (&comparison.data, study.model(&scored.entry, context)?);
        let originals = data.originals();
        let log_residuals = |split: usize| {
            let pairs = comparison.pooled(scored, split..split + 1);
            finite(pairs.measured.iter().zip(&pairs.predicted).map(|(measured, predicted)| (measured / predicted).ln()))
        };
        let mut folds: Vec<Vec<f64>> =
            comparison.folds.ranking.clone().map(log_residuals).filter(|fold| !fold.is_empty()).collect();
        let mut alternatives: Vec<(Rc<dyn Predict>, f64)> = Vec::new();
        if let Some(learner) = scored.entry.candidate.learner().filter(|learner| learner.is_formula()) {
            // Least squares fits the mean rate, which lies a little above the mean of its logarithm.
            let (shift, seed) = (mean(&log_residuals(0)), Seed::from(study.settings.seed).child(2));
            // Copies of a row add no evidence, and would narrow the error.
            for refit in 0..(1_000_000 / data.rows()).clamp(20, 400) {
                let rows = Rows::of(
                    data.x(),
                    &data.y,
                    &pick(&originals, &bootstrap(originals.len(), &mut seed.child(refit).rng())),
                );
                let model: Rc<dyn Predict> = match (scored.entry.candidate.formula(), &best.top) {
                    (Some(settings), Model::Formula(fitted, _)) => {
                        Rc::new(settings.refit(fitted, rows.x.view(), &rows.y)?)
                    }
                    _ => Rc::new(learner.fit(rows.x.view(), &rows.y, true, seed)?),
                };
                alternatives.push((model, shift));
            }
        } else if folds.len() >= FEWEST_FOLDS {
            for fold in &mut folds {
                let bias = mean(fold);
                fold.iter_mut().for_each(|residual| *residual -= bias);
                alternatives.push((best.clone(), bias));
            }
        }
        let spacing_m = Span::of(data.chainage_m.iter().copied()).width() / (originals.len() - 1) as f64;
        let spacing_m = if spacing_m > 0.0 { spacing_m } else { USUAL_SPACING_M };
        Ok(Self { inputs: study.inputs.clone(), best, alternatives, residual_sd: rms(&folds.concat()), spacing_m })
    }
}
