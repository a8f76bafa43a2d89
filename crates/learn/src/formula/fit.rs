//! Fits a formula by least squares.
//!
//! A first search tries each parameter at many values. Its best result sets the bounds for differential evolution.
//! Levenberg-Marquardt then polishes the best of both, and a typed formula is tried again with each part started afresh.

use super::evaluate::Objective;
use super::nodes::Fitted;
use super::polish::{Finish, polish};
use super::search::Searcher;
use super::settings::Settings;
use super::uncertainty::Uncertainty;
use crate::optimise::{Algorithm, Member, Search, Stop};
use base::random::Seed;
use base::stats::{self, Span};
use base::{Result, ensure};
use ndarray::{ArrayView2, Axis};

/// The search sees at most this many rows. The last polish sees them all.
const SEARCH_ROWS: usize = 400;

/// How far a fitted formula can be trusted, and how its search went.
#[derive(Clone, Debug)]
pub struct FitReport {
    /// NaN for a parameter that is fixed, on a bound, or not determined by the data.
    pub standard_errors: Vec<f64>,
    /// For each parameter, whether it was free to move and ended on one of its bounds.
    pub on_bound: Vec<bool>,
    /// DE's best MSE against evaluations.
    pub convergence: Vec<[f64; 2]>,
    /// Why differential evolution ended.
    pub stop: Stop,
    /// The error was still falling when the last polish ended.
    pub is_unsettled: bool,
    /// The parameters that the data cannot tell apart.
    pub undetermined: Vec<usize>,
}

impl Settings {
    /// Least squares alone, from a fit to similar rows. For the bootstrap.
    pub fn refit(&self, from: &Fitted, x: ArrayView2<f64>, y: &[f64]) -> Result<Fitted> {
        let mut objective = Objective::new(&self.formula, x, y);
        let polished = polish(&mut objective, from.coefficients.clone(), &self.bounds()?, Finish::FINE);
        Ok(Fitted { formula: self.formula.clone(), coefficients: polished.position })
    }

    /// The best parameters on a sample of the rows. Also why differential evolution stopped, and its progress.
    fn search(&self, x: ArrayView2<f64>, y: &[f64], seed: Seed) -> Result<(Member, Stop, Vec<[f64; 2]>)> {
        let rows = stats::spread(y.len(), SEARCH_ROWS);
        let x = x.select(Axis(0), &rows);
        let y = stats::pick(y, &rows);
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

    /// The parameters of least squared error within their bounds. It needs more rows than parameters.
    pub fn fit(&self, x: ArrayView2<f64>, y: &[f64], seed: Seed) -> Result<(Fitted, FitReport)> {
        let bounds = self.bounds()?;
        let count = self.formula.parameters.len();
        ensure!(y.len() > count, Invalid, "It has {count} parameters, so it needs more than {count} rows to fit.");
        let (found, stop, convergence) = self.search(x, y, seed)?;
        let (best, is_falling) = settle(&mut Objective::new(&self.formula, x, y), found.position, &bounds);
        ensure!(
            best.cost.is_finite(),
            NoResult,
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
