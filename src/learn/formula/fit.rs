//! Fits a formula by least squares.
//!
//! A first search tries each parameter at many values. Its best result sets the bounds for differential evolution.
//! Levenberg-Marquardt then polishes the best of both, and a typed formula is tried again with each part started afresh.

use super::polish::{Finish, polish};
use super::search::Searcher;
use super::uncertainty::Uncertainty;
use super::{Fitted, Formula, Objective};
use crate::optimise::{Algorithm, Member, Search, Stop};
use crate::random::Seed;
use crate::stats::{self, Span};
use crate::{Result, ensure};
use ndarray::{ArrayView2, Axis};
use serde::{Deserialize, Serialize};

/// The search sees at most this many rows. The last polish sees them all.
const SEARCH_ROWS: usize = 400;

/// What the user says about one parameter. Equal bounds fix it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Limit {
    pub name: String,
    pub start: Option<f64>,
    pub low: Option<f64>,
    pub high: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effort {
    pub scouts: usize,
    pub polishes: usize,
    pub generations: usize,
    /// How often each curved parameter may be started afresh in vain.
    #[serde(default)]
    pub hops: usize,
}

impl Effort {
    /// For a formula that nothing is known about.
    pub const THOROUGH: Self = Self { scouts: 1500, polishes: 24, generations: 1000, hops: 6 };
    /// For M1 to M6, whose error has one valley or nearly so.
    pub const LIGHT: Self = Self { scouts: 40, polishes: 4, generations: 1000, hops: 0 };
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub formula: Formula,
    pub limits: Vec<Limit>,
    pub effort: Effort,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FitReport {
    /// NaN for a parameter that is fixed, on a bound, or not determined by the data.
    pub standard_errors: Vec<f64>,
    pub on_bound: Vec<bool>,
    /// DE's best MSE against evaluations.
    pub convergence: Vec<[f64; 2]>,
    pub stop: Stop,
    /// The error was still falling when the last polish ended.
    #[serde(default)]
    pub is_unsettled: bool,
    /// The parameters that the data cannot tell apart.
    #[serde(default)]
    pub undetermined: Vec<usize>,
}

impl Settings {
    pub(super) fn limit(&self, parameter: usize) -> Limit {
        self.limits.iter().find(|limit| limit.name == self.formula.parameters[parameter]).cloned().unwrap_or_default()
    }

    pub(super) fn bounds(&self) -> Result<Vec<Span>> {
        let bound = |limit: Limit| {
            let span = Span::new(limit.low.unwrap_or(f64::MIN), limit.high.unwrap_or(f64::MAX));
            ensure!(span.low <= span.high, "The lower bound of {} is above its upper bound.", limit.name);
            Ok(span)
        };
        (0..self.formula.parameters.len()).map(|parameter| bound(self.limit(parameter))).collect()
    }

    /// Least squares alone, from a fit to similar rows. For the bootstrap.
    pub fn refit(&self, from: &Fitted, x: ArrayView2<f64>, y: &[f64]) -> Result<Fitted> {
        let mut objective = Objective::new(&self.formula, x, y);
        let polished = polish(&mut objective, from.coefficients.clone(), &self.bounds()?, Finish::FINE);
        Ok(Fitted { formula: self.formula.clone(), coefficients: polished.position })
    }

    /// The best parameters on a sample of the rows. Also why differential evolution stopped, and its progress.
    fn search(&self, x: ArrayView2<f64>, y: &[f64], seed: Seed) -> Result<(Member, Stop, Vec<[f64; 2]>)> {
        let rows = stats::spread(y.len(), SEARCH_ROWS);
        let (x, y) = (x.select(Axis(0), &rows), stats::pick(y, &rows));
        let mut searcher = Searcher::new(self, x.view(), &y, seed)?;
        let scouts = searcher.scout(self.effort.scouts)?;
        let mut best = scouts[0].clone();
        if best.position.is_empty() {
            return Ok((best, Stop::Converged, Vec::new()));
        }
        let bounds = searcher.box_about(&best);
        let cost = |position: &[f64]| searcher.objective.mse(position);
        let mut evolution = Search::new(Algorithm::De, bounds, self.effort.generations, seed.child(0), cost);
        let (stop, convergence) = evolution.run(1e-4);
        let evolved = evolution.best().clone();
        // Where hops follow, there are many starts, and the last polish finishes the best of them.
        let finish = if self.effort.hops > 0 { Finish::ROUGH } else { Finish::FINE };
        for start in [evolved].into_iter().chain(searcher.varied(&scouts, self.effort.polishes)) {
            searcher.challenge(&mut best, start, finish);
        }
        searcher.hop(&mut best, self.effort.hops);
        Ok((best, stop, convergence))
    }

    pub fn fit(&self, x: ArrayView2<f64>, y: &[f64], seed: Seed) -> Result<(Fitted, FitReport)> {
        let (bounds, count) = (self.bounds()?, self.formula.parameters.len());
        ensure!(y.len() > count, "It has {count} parameters, so it needs more than {count} rows to fit.");
        let (found, stop, convergence) = self.search(x, y, seed)?;
        let (best, is_falling) = settle(&mut Objective::new(&self.formula, x, y), found.position, &bounds);
        ensure!(
            best.cost.is_finite(),
            "The formula has no value on some rows. Look for a logarithm, root or power of zero or less."
        );
        let inside = |i: usize| bounds[i].low < best.position[i] && best.position[i] < bounds[i].high;
        let free: Vec<usize> = (0..count).filter(|&i| inside(i)).collect();
        let on_bound = (0..count).map(|i| !inside(i) && bounds[i].width() > 0.0).collect();
        // An error that is quadratic in the parameters has no valley to run off along. It falls only by rounding.
        let is_unsettled = is_falling && self.formula.linear_parameters(&free) != free;
        let fitted = Fitted { formula: self.formula.clone(), coefficients: best.position };
        let Uncertainty { standard_errors, undetermined } = fitted.uncertainty(x, y, &free);
        Ok((fitted, FitReport { standard_errors, on_bound, convergence, stop, is_unsettled, undetermined }))
    }
}

/// Polishes again for as long as that still lowers the error. Also says whether that never ended.
fn settle(objective: &mut Objective, start: Vec<f64>, bounds: &[Span]) -> (Member, bool) {
    const MOST_POLISHES: usize = 4;
    let mut best = polish(objective, start, bounds, Finish::FINE);
    for _ in 1..MOST_POLISHES {
        let before = best.cost;
        best = polish(objective, best.position, bounds, Finish::FINE);
        // Near a perfect fit, the error is rounding and may fall by any share.
        if best.cost >= before - 1e-7 * before - 1e-20 * stats::variance(objective.y) {
            return (best, false);
        }
    }
    (best, true)
}

/// The box that the fit would search, for racing other optimisers in it.
pub fn search_bounds(settings: &Settings, x: ArrayView2<f64>, y: &[f64], seed: Seed) -> Result<Vec<Span>> {
    let mut searcher = Searcher::new(settings, x, y, seed)?;
    let scouts = searcher.scout(settings.effort.scouts)?;
    Ok(searcher.box_about(&scouts[0]))
}
