//! Looks for the deepest valley of a formula's error, with no help from the user.
//!
//! The parameters that enter linearly are never guessed: least squares solves for them at each trial of the others,
//! which are called curved here.

use super::evaluate::Objective;
use super::guess::Guesser;
use super::polish::{Finish, polish};
use super::settings::Settings;
use crate::optimise::Member;
use base::linalg::{gram, invert, least_squares};
use base::random::{Rng, Seed, below, uniform};
use base::stats::{self, Span};
use base::{Result, ensure};
use ndarray::ArrayView2;
use std::collections::HashSet;

/// How many new values one part of the formula is tried at, before the best of them is polished.
const TRIALS_PER_HOP: usize = 24;

/// The state of one search: the error to lower, the bounds, and a stream of guesses.
pub struct Searcher<'a> {
    pub objective: Objective<'a>,
    pub bounds: Vec<Span>,
    starts: Vec<Option<f64>>,
    linear: Vec<usize>,
    /// In the order of the formula.
    curved: Vec<usize>,
    guesser: Guesser,
    rng: Rng,
}

impl<'a> Searcher<'a> {
    /// Sorts the free parameters into linear and curved.
    pub fn new(settings: &'a Settings, x: ArrayView2<f64>, y: &'a [f64], seed: Seed) -> Result<Self> {
        let bounds = settings.bounds()?;
        let free: Vec<usize> = (0..bounds.len()).filter(|&parameter| bounds[parameter].width() > 0.0).collect();
        let linear = settings.formula.linear_parameters(&free);
        Ok(Self {
            objective: Objective::new(&settings.formula, x, y),
            starts: (0..bounds.len()).map(|parameter| settings.limit(parameter).start).collect(),
            curved: free.into_iter().filter(|parameter| !linear.contains(parameter)).collect(),
            guesser: Guesser::new(&settings.formula, x),
            rng: seed.rng(),
            bounds,
            linear,
        })
    }

    /// A trial with the linear parameters at their best for its curved ones.
    fn solved(&mut self, mut position: Vec<f64>) -> Member {
        for &parameter in &self.linear {
            position[parameter] = 0.0;
        }
        let columns = self.objective.jacobian(&position, &self.linear);
        let rest = self.objective.residuals(&position);
        let values = least_squares(&columns, &rest).unwrap_or_else(|| vec![0.0; columns.len()]);
        for (&parameter, value) in self.linear.iter().zip(values) {
            position[parameter] = self.bounds[parameter].clamp(value);
        }
        Member { cost: self.objective.mse(&position), position }
    }

    /// Gives some parameters new values: from between the user's bounds half the time, where there are both.
    fn redraw(&mut self, position: &mut [f64], parameters: &[usize]) {
        for parameter in self.guesser.inside_out(parameters) {
            let bound = self.bounds[parameter];
            position[parameter] = match bound.width() < f64::MAX && uniform(&mut self.rng) < 0.5 {
                true => bound.at(uniform(&mut self.rng)),
                false => bound.clamp(self.guesser.guess(parameter, position, &mut self.rng)),
            };
        }
    }

    /// One of the first trials. Plain values come first, then a half with every pattern of signs on the first four
    /// curved parameters, then guesses. Every fourth takes the user's starting values.
    fn trial(&mut self, attempt: usize) -> Member {
        let mut position: Vec<f64> = self.bounds.iter().map(|bound| bound.clamp(1.0)).collect();
        let mut undecided = Vec::new();
        for (rank, &parameter) in self.curved.iter().enumerate() {
            let plain = match attempt {
                0..4 => Some([1e-3, 1.0, 0.1, -0.1][attempt]),
                4..20 => Some(if (attempt - 4) >> (rank % 4) & 1 == 1 { -0.5 } else { 0.5 }),
                _ => None,
            };
            match self.starts[parameter].filter(|_| attempt.is_multiple_of(4)).or(plain) {
                Some(value) => position[parameter] = self.bounds[parameter].clamp(value),
                None => undecided.push(parameter),
            }
        }
        self.redraw(&mut position, &undecided);
        self.solved(position)
    }

    /// The first trials, from the best to the worst. The user's starting values, if any, come before all.
    pub fn scout(&mut self, trials: usize) -> Result<Vec<Member>> {
        let trials = if self.curved.is_empty() { 1 } else { trials };
        let mut scouts: Vec<Member> = (0..trials).map(|attempt| self.trial(attempt)).collect();
        let given = self.starts.iter().zip(&self.bounds).map(|(start, bound)| Some(bound.clamp((*start)?)));
        if let Some(position) = given.collect::<Option<Vec<f64>>>()
            && !self.curved.is_empty()
        {
            scouts[0] = Member { cost: self.objective.mse(&position), position };
        }
        let kept_first = usize::from(self.starts.iter().any(Option::is_some));
        scouts[kept_first..].sort_by(|a, b| a.cost.total_cmp(&b.cost));
        scouts.retain(|scout| scout.cost.is_finite());
        ensure!(
            !scouts.is_empty(),
            NoResult,
            "The formula has no value on some rows, whatever its parameters. Look for a logarithm, root or power of zero or less, or a division by zero."
        );
        Ok(scouts)
    }

    /// A box about a scout, wide enough for each parameter to change sign and to move the prediction by twice the
    /// target's spread, even where the others make up for it.
    pub fn box_about(&mut self, scout: &Member) -> Vec<Span> {
        let all: Vec<usize> = (0..scout.position.len()).collect();
        let spread = stats::sd(self.objective.y);
        let covariance = invert(&gram(&self.objective.jacobian(&scout.position, &all)), 1e-4);
        let rows = self.objective.y.len() as f64;
        let side = |(parameter, bound): (usize, &Span)| {
            let step = covariance.as_ref().map(|inverse| spread * (inverse[(parameter, parameter)] * rows).sqrt());
            let value = scout.position[parameter];
            let step = step.filter(|step| *step > 0.0 && *step < 1e12).unwrap_or(1.0);
            let reach = 2.0 * value.abs().max(step);
            Span::new(bound.clamp(value - reach), bound.clamp(value + reach))
        };
        self.bounds.iter().enumerate().map(side).collect()
    }

    /// The best scouts often share a valley. So this takes the best of each pattern of signs among the curved
    /// parameters, then some from down the list.
    pub fn varied(&self, scouts: &[Member], count: usize) -> Vec<Member> {
        let signs = |scout: &Member| self.curved.iter().map(|&own| scout.position[own] < 0.0).collect::<Vec<_>>();
        let mut patterns = HashSet::new();
        let distinct = scouts.iter().filter(|scout| patterns.insert(signs(scout))).take(count.min(8));
        let further = (1..count.saturating_sub(4)).filter_map(|rank| scouts.get(rank.max(rank.pow(3) / 16)));
        distinct.chain(further).cloned().collect()
    }

    /// Polishes a start, and makes it the best if it ends clearly lower. Returns whether it did.
    pub fn challenge(&mut self, best: &mut Member, start: Member, finish: Finish) -> bool {
        let polished = polish(&mut self.objective, start.position, &self.bounds, finish);
        let is_deeper = polished.cost < best.cost * (1.0 - 1e-4);
        if polished.cost < best.cost * (1.0 - 1e-10) {
            *best = polished;
        }
        is_deeper
    }

    /// Tries the best fit with one part of it started afresh, such as one peak among several, until that has failed
    /// `patience` times in a row for each curved parameter. A fit that is wrong in one part is seldom found whole.
    pub fn hop(&mut self, best: &mut Member, patience: usize) {
        let count = self.curved.len();
        let patience = patience * count.min(8);
        let mut failures = 0;
        for _ in 0..4 * patience {
            if failures == patience {
                break;
            }
            let width = 1 + below(count.min(4), &mut self.rng);
            let first = below(count - width + 1, &mut self.rng);
            let part = self.curved[first..first + width].to_vec();
            let mut fresh = || {
                let mut position = best.position.clone();
                self.redraw(&mut position, &part);
                self.solved(position)
            };
            let trials = (0..TRIALS_PER_HOP).map(|_| fresh()).filter(|trial| trial.cost.is_finite());
            let start = trials.min_by(|a, b| a.cost.total_cmp(&b.cost));
            let has_gained = start.is_some_and(|start| self.challenge(best, start, Finish::ROUGH));
            failures = if has_gained { 0 } else { failures + 1 };
        }
    }
}
