//! A model of the penetration rate, with what is known of its error.

use super::models::Published;
use super::property::QUEENS_ROP;
use base::Result;
use base::stats::{Span, finite, mean, rms};
use learn::Predict;
use learn::metrics::Pairs;
use std::rc::Rc;

/// The mean spacing of the Queens log, and the default for a table without chainage.
const USUAL_SPACING_M: f64 = 50.0;

/// The biases of fewer folds than this say nothing of their spread.
const FEWEST_FOLDS: usize = 3;

/// What a forecast needs of a model.
pub struct RateModel {
    /// The best estimate, in m/h.
    pub best: Rc<dyn Predict>,
    /// What the truth might be instead, for the whole drive: a model, and a shift of ln ROP. Empty where unknown.
    pub alternatives: Vec<(Rc<dyn Predict>, f64)>,
    /// The scatter of ln ROP about the model, from one length of `spacing_m` to the next.
    pub residual_sd: f64,
    /// The length over which one residual holds.
    pub spacing_m: f64,
}

/// The logarithms of measured over predicted, where both are positive.
fn log_residuals(pairs: &Pairs) -> Vec<f64> {
    finite(pairs.measured.iter().zip(&pairs.predicted).map(|(measured, predicted)| (measured / predicted).ln()))
}

/// The mean distance between the rows of a log.
fn spacing_m(chainages_m: &[f64]) -> f64 {
    let spacing = Span::of(chainages_m.iter().copied()).width() / (chainages_m.len() as f64 - 1.0);
    if spacing > 0.0 { spacing } else { USUAL_SPACING_M }
}

impl RateModel {
    /// With the paper's coefficients, whose error at another site is unknown.
    pub fn published(model: &Published) -> Result<Self> {
        Ok(Self {
            best: Rc::new(model.fitted()?),
            alternatives: Vec::new(),
            residual_sd: model.rmse / QUEENS_ROP.mean,
            spacing_m: USUAL_SPACING_M,
        })
    }

    /// A formula that was fitted to a log, whose error shows in its `refits` to bootstrap samples.
    pub fn with_refits(
        best: Rc<dyn Predict>,
        refits: Vec<Rc<dyn Predict>>,
        training: &Pairs,
        folds: &[Pairs],
        chainages_m: &[f64],
    ) -> Self {
        // Least squares fits the mean rate, which lies a little above the mean of its logarithm.
        let shift = mean(&log_residuals(training));
        Self {
            best,
            alternatives: refits.into_iter().map(|refit| (refit, shift)).collect(),
            residual_sd: rms(&folds.iter().flat_map(log_residuals).collect::<Vec<_>>()),
            spacing_m: spacing_m(chainages_m),
        }
    }

    /// A learner that was fitted to a log, whose error shows in the bias of each of its held-out `folds`.
    pub fn with_fold_biases(best: Rc<dyn Predict>, folds: &[Pairs], chainages_m: &[f64]) -> Self {
        let mut folds: Vec<Vec<f64>> = folds.iter().map(log_residuals).filter(|fold| !fold.is_empty()).collect();
        let mut alternatives = Vec::new();
        if folds.len() >= FEWEST_FOLDS {
            for fold in &mut folds {
                let bias = mean(fold);
                fold.iter_mut().for_each(|residual| *residual -= bias);
                alternatives.push((best.clone(), bias));
            }
        }
        Self { best, alternatives, residual_sd: rms(&folds.concat()), spacing_m: spacing_m(chainages_m) }
    }
}
