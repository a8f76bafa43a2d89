//! Chooses a learner's settings on inner folds, by grid search or by TPE.

use crate::mlp::MlpSettings;
use crate::model::Learner;
use crate::svr::SvrSettings;
use crate::tree::{BoostSettings, ForestSettings};
use base::Result;
use base::random::{Rng, Seed, below, normal, uniform};
use base::stats::{Span, order};
use base::text::significant;
use serde::{Deserialize, Serialize};

/// How a learner's settings are chosen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tuning {
    /// A short grid, and less of it on larger tables.
    Automatic,
    /// The settings are used as given.
    Off,
    /// Three values of each of two settings.
    Grid,
    /// Twenty trials of the tree-structured Parzen estimator (Bergstra et al. 2011).
    Tpe,
}

/// Past this many rows, automatic tuning covers SVR alone.
pub const SMALL_ROWS: usize = 400;
/// Past this many rows, automatic tuning covers nothing, and there are 3 inner folds.
pub const LARGE_ROWS: usize = 2500;
const TPE_TRIALS: usize = 20;
const TPE_RANDOM_TRIALS: usize = 7;
/// Settings whose error is within this share of the best tie with it.
const TIE: f64 = 0.01;

/// One choice of settings that was tried.
#[derive(Clone, Debug)]
pub struct Trial {
    /// For the reader, such as "depth 4, learning rate 0.1".
    pub settings: String,
    /// On the inner folds.
    pub rmse: f64,
    /// Whether the final fit uses it.
    pub chosen: bool,
}

/// A setting that can be tuned. Its grid runs from the smallest model to the largest, and TPE searches the same span.
struct Knob {
    name: &'static str,
    grid: [f64; 3],
    whole: bool,
}

struct Space {
    knobs: [Knob; 2],
    /// The few settings that automatic tuning tries.
    short: &'static [[f64; 2]],
}

fn space(learner: &Learner) -> Option<Space> {
    let whole = |name, grid| Knob { name, grid, whole: true };
    let real = |name, grid| Knob { name, grid, whole: false };
    let (knobs, short): (_, &[_]) = match learner {
        Learner::Forest(_) => {
            ([whole("depth", [4.0, 10.0, 16.0]), whole("rows per leaf", [8.0, 3.0, 1.0])], &[[10.0, 3.0], [10.0, 1.0]])
        }
        Learner::Boost(BoostSettings { leaves: None, .. }) => {
            ([whole("depth", [2.0, 4.0, 7.0]), real("learning rate", [0.03, 0.1, 0.3])], &[[2.0, 0.1], [7.0, 0.3]])
        }
        Learner::Boost(_) => (
            [whole("leaves", [4.0, 12.0, 31.0]), real("learning rate", [0.01, 0.03, 0.1])],
            &[[4.0, 0.03], [31.0, 0.1]],
        ),
        Learner::Svr(_) => (
            [real("C", [1.0, 10.0, 100.0]), real("γ factor", [0.1, 0.3, 1.0])],
            &[[1.0, 0.1], [1.0, 1.0], [10.0, 0.1], [10.0, 1.0]],
        ),
        Learner::Mlp(_) => {
            ([real("L2", [3.0, 0.1, 1e-4]), real("learning rate", [1e-3, 3e-3, 1e-2])], &[[3.0, 1e-2], [1e-4, 1e-3]])
        }
        _ => return None,
    };
    Some(Space { knobs, short })
}

fn with(learner: &Learner, [a, b]: [f64; 2]) -> Learner {
    match *learner {
        Learner::Forest(settings) => {
            Learner::Forest(ForestSettings { depth: a as usize, leaf_rows: b as usize, ..settings })
        }
        Learner::Boost(settings @ BoostSettings { leaves: None, .. }) => {
            Learner::Boost(BoostSettings { depth: a as usize, learning_rate: b, ..settings })
        }
        Learner::Boost(settings) => {
            Learner::Boost(BoostSettings { leaves: Some(a as usize), learning_rate: b, ..settings })
        }
        Learner::Svr(settings) => Learner::Svr(SvrSettings { c: a, gamma: b, ..settings }),
        Learner::Mlp(settings) => Learner::Mlp(MlpSettings { l2: a, learning_rate: b, ..settings }),
        ref other => other.clone(),
    }
}

impl Knob {
    /// The value at a share of the way from the smallest model to the largest, on a logarithmic scale.
    fn value(&self, share: f64) -> f64 {
        let value = self.grid[0] * (self.grid[2] / self.grid[0]).powf(share);
        if self.whole { value.round() } else { value }
    }

    fn share(&self, value: f64) -> f64 {
        (value / self.grid[0]).ln() / (self.grid[2] / self.grid[0]).ln()
    }
}

impl Space {
    fn shares(&self, values: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|k| self.knobs[k].share(values[k]))
    }

    /// The tree-structured Parzen estimator (Bergstra et al. 2011): of points drawn near the best trials, the one
    /// that is likeliest under them relative to the rest.
    fn propose(&self, tried: &[[f64; 2]], errors: &[f64], rng: &mut Rng) -> [f64; 2] {
        const WIDTH: f64 = 0.15;
        let ranked: Vec<[f64; 2]> = order(errors).into_iter().map(|trial| self.shares(tried[trial])).collect();
        let (good, rest) = ranked.split_at(ranked.len().div_ceil(4));
        let density = |centres: &[[f64; 2]], at: [f64; 2]| {
            let bump = |centre: &[f64; 2]| {
                (-((centre[0] - at[0]).powi(2) + (centre[1] - at[1]).powi(2)) / (2.0 * WIDTH * WIDTH)).exp()
            };
            // The one stands for a uniform prior.
            (1.0 + centres.iter().map(bump).sum::<f64>() / (std::f64::consts::TAU * WIDTH * WIDTH))
                / (1 + centres.len()) as f64
        };
        let mut best = [uniform(rng), uniform(rng)];
        let mut best_ratio = 0.0;
        let candidates = if tried.len() < TPE_RANDOM_TRIALS { 0 } else { 24 };
        for _ in 0..candidates {
            let at = good[below(good.len(), rng)].map(|share| Span::new(0.0, 1.0).clamp(share + WIDTH * normal(rng)));
            let ratio = density(good, at) / density(rest, at);
            if ratio > best_ratio {
                best = at;
                best_ratio = ratio;
            }
        }
        [0, 1].map(|k| self.knobs[k].value(best[k]))
    }
}

/// The chosen settings, with what `validate` gave for them.
pub struct Tuned<T> {
    /// The smallest model whose MSE is within 1 % of the best.
    pub learner: Learner,
    /// What `validate` gave for it besides the MSE.
    pub validated: T,
    /// In the order in which they were tried.
    pub trials: Vec<Trial>,
}

/// `None` where there is nothing to tune. `validate` gives a learner's inner MSE, and whatever goes with it.
pub fn tune<T>(
    learner: &Learner,
    tuning: Tuning,
    rows: usize,
    seed: Seed,
    mut validate: impl FnMut(&Learner) -> Result<(f64, T)>,
) -> Result<Option<Tuned<T>>> {
    let Some(space) = space(learner) else { return Ok(None) };
    let most_rows = if matches!(learner, Learner::Svr(_)) { LARGE_ROWS } else { SMALL_ROWS };
    let planned: Vec<[f64; 2]> = match tuning {
        Tuning::Automatic if rows <= most_rows => space.short.to_vec(),
        Tuning::Automatic | Tuning::Off => return Ok(None),
        Tuning::Grid => space.knobs[0].grid.into_iter().flat_map(|a| space.knobs[1].grid.map(|b| [a, b])).collect(),
        Tuning::Tpe => Vec::new(),
    };
    let mut tried = Vec::new();
    let mut errors = Vec::new();
    let mut results = Vec::new();
    let mut rng = seed.rng();
    let trials = if planned.is_empty() { TPE_TRIALS } else { planned.len() };
    for trial in 0..trials {
        let values = planned.get(trial).copied().unwrap_or_else(|| space.propose(&tried, &errors, &mut rng));
        let (error, result) = validate(&with(learner, values))?;
        tried.push(values);
        errors.push(if error.is_finite() { error } else { f64::MAX });
        results.push(result);
    }
    let least = Span::of(errors.iter().copied()).low;
    let size = |trial: usize| space.shares(tried[trial]).iter().sum::<f64>();
    let chosen = (0..tried.len())
        .filter(|&trial| errors[trial] <= least * (1.0 + TIE))
        .min_by(|&a, &b| size(a).total_cmp(&size(b)))
        .unwrap_or(0);
    let trial = |index: usize| {
        let settings =
            [0, 1].map(|k| format!("{} {}", space.knobs[k].name, significant(tried[index][k], 3))).join(", ");
        Trial { settings, rmse: errors[index].sqrt(), chosen: index == chosen }
    };
    Ok(Some(Tuned {
        learner: with(learner, tried[chosen]),
        trials: (0..tried.len()).map(trial).collect(),
        validated: results.swap_remove(chosen),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tuned(tuning: Tuning, error: fn(f64, f64) -> f64) -> SvrSettings {
        let validate = |learner: &Learner| match learner {
            Learner::Svr(svr) => Ok((error(svr.c, svr.gamma), *svr)),
            _ => unreachable!(),
        };
        tune(&Learner::Svr(SvrSettings::default()), tuning, 100, Seed(3), validate).unwrap().unwrap().validated
    }

    #[test]
    fn searches_find_a_planted_optimum() {
        let bowl = |c: f64, gamma: f64| 0.01 + (c / 10.0).ln().powi(2) + (gamma / 0.3).ln().powi(2);
        assert_eq!((tuned(Tuning::Grid, bowl).c, tuned(Tuning::Grid, bowl).gamma), (10.0, 0.3));
        let found = tuned(Tuning::Tpe, bowl);
        assert!(bowl(found.c, found.gamma) < 0.2, "{found:?}");
    }

    #[test]
    fn a_tie_goes_to_the_smaller_model() {
        assert_eq!(tuned(Tuning::Grid, |c, _| 1.0 - 1e-5 * c).c, 1.0);
    }
}
