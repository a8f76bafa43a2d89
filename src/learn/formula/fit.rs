//! Fits a formula with no help from the user.
//!
//! Scouts try parameters over many orders of magnitude, solving exactly for those that enter linearly. The best scout
//! sizes the box that differential evolution searches. Levenberg-Marquardt then polishes DE's best and the best scouts.

use super::{Fitted, Formula, Objective};
use crate::linalg::{dot, gram, invert, least_squares, triangle};
use crate::optimise::{Algorithm, Member, Search, Stop};
use crate::random::{Rng, Seed, below, uniform};
use crate::stats::{self, Span};
use crate::{Result, ensure};
use levenberg_marquardt::{LeastSquaresProblem, LevenbergMarquardt};
use nalgebra::{DMatrix, DVector, Dyn, Owned};
use ndarray::{ArrayView2, Axis};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;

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
}

impl Effort {
    /// For a formula that nothing is known about.
    pub const THOROUGH: Self = Self { scouts: 1500, polishes: 24, generations: 1000 };
    /// For M1 to M6, whose error has one valley or nearly so.
    pub const LIGHT: Self = Self { scouts: 40, polishes: 4, generations: 1000 };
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
}

impl Settings {
    fn limit(&self, parameter: usize) -> Limit {
        self.limits.iter().find(|limit| limit.name == self.formula.parameters[parameter]).cloned().unwrap_or_default()
    }

    fn bounds(&self) -> Result<Vec<Span>> {
        let bound = |limit: Limit| {
            let span = Span::new(limit.low.unwrap_or(f64::MIN), limit.high.unwrap_or(f64::MAX));
            ensure!(span.low <= span.high, "The lower bound of {} is above its upper bound.", limit.name);
            Ok(span)
        };
        (0..self.formula.parameters.len()).map(|parameter| bound(self.limit(parameter))).collect()
    }

    /// Trial parameters, the best first. The user's starting values, if any, come before all.
    fn scout(&self, objective: &mut Objective, x: ArrayView2<f64>, rng: &mut Rng) -> Result<Vec<Member>> {
        let bounds = self.bounds()?;
        let free: Vec<usize> = (0..bounds.len()).filter(|&i| bounds[i].width() > 0.0).collect();
        let linear = self.formula.linear_parameters(&free);
        let starts: Vec<Option<f64>> = (0..bounds.len()).map(|parameter| self.limit(parameter).start).collect();
        let inputs: Vec<usize> = (0..x.ncols()).filter(|&input| self.formula.uses_input(input)).collect();
        let mut scouts = Vec::new();
        for attempt in 0..if linear == free { 1 } else { self.effort.scouts } {
            // Plain values come first, then a half with every pattern of signs on the first four curved parameters.
            let plain = |i: usize| {
                let rank = (0..i).filter(|other| !linear.contains(other)).count();
                let half =
                    (4..20).contains(&attempt).then(|| if (attempt - 4) >> (rank % 4) & 1 == 1 { -0.5 } else { 0.5 });
                half.or([1e-3, 1.0, 0.1, -0.1].get(attempt).copied())
            };
            let mut draw = |i: usize| match (plain(i), starts[i]) {
                (_, Some(start)) if attempt % 4 == 0 => start,
                _ if bounds[i].width() < f64::MAX && attempt % 2 == 0 => bounds[i].at(uniform(rng)),
                (Some(plain), _) => plain,
                _ => guess(x, &inputs, rng),
            };
            let mut position: Vec<f64> = (0..bounds.len()).map(|i| bounds[i].clamp(draw(i))).collect();
            if attempt > 0 || linear == free || starts.contains(&None) {
                linear.iter().for_each(|&i| position[i] = 0.0);
                let solved = least_squares(&objective.jacobian(&position, &linear), &objective.residuals(&position));
                linear.iter().zip(solved.unwrap_or_default()).for_each(|(&i, value)| position[i] = value);
                linear.iter().for_each(|&i| position[i] = bounds[i].clamp(position[i]));
            }
            scouts.extend(
                Some(Member { cost: objective.mse(&position), position }).filter(|scout| scout.cost.is_finite()),
            );
        }
        ensure!(
            !scouts.is_empty(),
            "The formula has no value on some rows, whatever its parameters. Look for a logarithm, root or power of zero or less, or a division by zero."
        );
        let given = usize::from(starts.iter().any(Option::is_some));
        scouts[given..].sort_by(|a, b| a.cost.total_cmp(&b.cost));
        Ok(scouts)
    }

    /// A box about a scout, wide enough for each parameter to change sign and to move the prediction by twice the
    /// target's spread, even where the others make up for it.
    fn box_about(&self, scout: &Member, objective: &mut Objective) -> Result<Vec<Span>> {
        let all: Vec<usize> = (0..scout.position.len()).collect();
        let (spread, columns) = (stats::sd(objective.y), objective.jacobian(&scout.position, &all));
        let covariance = invert(&gram(&columns), 1e-4);
        let side = |(i, bound): (usize, Span)| {
            let step = covariance.as_ref().map(|inverse| spread * (inverse[(i, i)] * columns[i].len() as f64).sqrt());
            let reach =
                2.0 * scout.position[i].abs().max(step.filter(|step| *step > 0.0 && *step < 1e12).unwrap_or(1.0));
            Span::new(bound.clamp(scout.position[i] - reach), bound.clamp(scout.position[i] + reach))
        };
        Ok(self.bounds()?.into_iter().enumerate().map(side).collect())
    }

    /// Least squares alone, from a fit to similar rows. For the bootstrap.
    pub fn refit(&self, from: &Fitted, x: ArrayView2<f64>, y: &[f64]) -> Result<Fitted> {
        let polished = polish(&mut Objective::new(&self.formula, x, y), from.coefficients.clone(), &self.bounds()?);
        Ok(Fitted { formula: self.formula.clone(), coefficients: polished.position })
    }

    pub fn fit(&self, x: ArrayView2<f64>, y: &[f64], seed: Seed) -> Result<(Fitted, FitReport)> {
        let (bounds, count) = (self.bounds()?, self.formula.parameters.len());
        ensure!(y.len() > count, "It has {count} parameters, so it needs more than {count} rows to fit.");
        let rows = stats::spread(y.len(), SEARCH_ROWS);
        let (some_x, some_y) = (x.select(Axis(0), &rows), stats::pick(y, &rows));
        let mut objective = Objective::new(&self.formula, some_x.view(), &some_y);
        let scouts = self.scout(&mut objective, some_x.view(), &mut seed.rng())?;
        let (mut best, mut stop, mut convergence) = (scouts[0].clone(), Stop::Converged, Vec::new());
        if count > 0 {
            let box_ = self.box_about(&scouts[0], &mut objective)?;
            let mut search =
                Search::new(Algorithm::De, box_, self.effort.generations, seed.child(0), |p: &[f64]| objective.mse(p));
            (stop, convergence) = search.run(1e-4);
            let (evolved, linear) =
                (search.best().clone(), self.formula.linear_parameters(&(0..count).collect::<Vec<_>>()));
            for start in [&evolved].into_iter().chain(varied(&scouts, &linear, self.effort.polishes)) {
                let polished = polish(&mut objective, start.position.clone(), &bounds);
                if polished.cost < best.cost * (1.0 - 1e-10) {
                    best = polished;
                }
            }
        }
        let mut whole = Objective::new(&self.formula, x, y);
        let best = polish(&mut whole, best.position, &bounds);
        ensure!(
            best.cost.is_finite(),
            "The formula has no value on some rows. Look for a logarithm, root or power of zero or less."
        );
        let inside = |i: usize| bounds[i].low < best.position[i] && best.position[i] < bounds[i].high;
        let free: Vec<usize> = (0..count).filter(|&i| inside(i)).collect();
        let on_bound = (0..count).map(|i| !inside(i) && bounds[i].width() > 0.0).collect();
        let fitted = Fitted { formula: self.formula.clone(), coefficients: best.position };
        let report = FitReport { standard_errors: fitted.standard_errors(x, y, &free), on_bound, convergence, stop };
        Ok((fitted, report))
    }
}

impl Fitted {
    /// The square roots of the diagonal of s²(JᵀJ)⁻¹ over the `free` parameters, and NaN for the others.
    pub fn standard_errors(&self, x: ArrayView2<f64>, y: &[f64], free: &[usize]) -> Vec<f64> {
        let mut objective = Objective::new(&self.formula, x, y);
        let covariance = invert(&gram(&objective.jacobian(&self.coefficients, free)), 0.0);
        let variance = objective.mse(&self.coefficients) * y.len() as f64 / (y.len() as f64 - free.len() as f64);
        let error =
            |i: usize| Some((variance * covariance.as_ref()?.diagonal()[free.iter().position(|&j| j == i)?]).sqrt());
        (0..self.coefficients.len()).map(|i| error(i).unwrap_or(f64::NAN)).collect()
    }
}

/// The best scouts often share a valley. So take the best of each pattern of signs among the parameters that are not
/// `linear`, then some from down the list.
fn varied<'a>(scouts: &'a [Member], linear: &[usize], count: usize) -> impl Iterator<Item = &'a Member> {
    let signs = |scout: &Member| {
        scout.position.iter().enumerate().map(|(i, value)| *value < 0.0 && !linear.contains(&i)).collect::<Vec<_>>()
    };
    let mut patterns = std::collections::HashSet::new();
    let distinct = scouts.iter().filter(move |scout| patterns.insert(signs(scout)));
    distinct
        .take(count.min(8))
        .chain((1..count.saturating_sub(4)).filter_map(|rank| scouts.get(rank.max(rank.pow(3) / 16))))
}

/// The box that the fit would search, for racing other optimisers in it.
pub fn search_bounds(settings: &Settings, x: ArrayView2<f64>, y: &[f64], seed: Seed) -> Result<Vec<Span>> {
    let mut objective = Objective::new(&settings.formula, x, y);
    let scouts = settings.scout(&mut objective, x, &mut seed.rng())?;
    settings.box_about(&scouts[0], &mut objective)
}

/// A value that a parameter might have: an exponent, a position along an input, a rate per unit of one, or any size.
fn guess(x: ArrayView2<f64>, inputs: &[usize], rng: &mut Rng) -> f64 {
    let sample = match inputs.len() {
        0 => 1.0,
        count => x[(below(x.nrows(), rng), inputs[below(count, rng)])],
    };
    let sign = if uniform(rng) < 0.25 { -1.0 } else { 1.0 };
    let size = |decades: f64, rng: &mut Rng| 10f64.powf(decades * (2.0 * uniform(rng) - 1.0));
    let value = match below(6, rng) {
        0 => 4.0 * uniform(rng) - 2.0,
        1 => sample,
        2 => sign * sample.abs() * size(1.5, rng),
        3 => sign * size(1.0, rng) / sample.abs(),
        4 => sign * size(1.0, rng) / sample.abs().powi(1 + below(3, rng) as i32),
        _ => sign * size(4.0, rng),
    };
    if value.is_finite() { value } else { 1.0 }
}

/// A least-squares problem, rotated so that its residuals lie along the first axis and its Jacobian in the first few.
/// Levenberg-Marquardt takes the same steps on it, with one row more than there are parameters.
struct Polish<'a, 'b> {
    objective: RefCell<&'a mut Objective<'b>>,
    position: Vec<f64>,
    free: &'a [usize],
    /// Predicted less measured, at `position`.
    misfits: Vec<f64>,
}

impl LeastSquaresProblem<f64, Dyn, Dyn> for Polish<'_, '_> {
    type ResidualStorage = Owned<f64, Dyn>;
    type JacobianStorage = Owned<f64, Dyn, Dyn>;
    type ParameterStorage = Owned<f64, Dyn>;

    fn set_params(&mut self, values: &DVector<f64>) {
        self.free.iter().zip(values).for_each(|(&i, &value)| self.position[i] = value);
        self.misfits = self.objective.get_mut().residuals(&self.position);
        // A step into where the formula has no value must look bad, so that a shorter one is tried.
        self.misfits.iter_mut().for_each(|r| *r = if r.abs() < 1e100 { -*r } else { 1e100 });
    }

    fn params(&self) -> DVector<f64> {
        stats::pick(&self.position, self.free).into()
    }

    fn residuals(&self) -> Option<DVector<f64>> {
        let length = dot(&self.misfits, &self.misfits).sqrt();
        Some(DVector::from_fn(self.free.len() + 1, |row, _| if row == 0 { length } else { 0.0 }))
    }

    fn jacobian(&self) -> Option<DMatrix<f64>> {
        let mut columns = self.objective.borrow_mut().jacobian(&self.position, self.free);
        columns.insert(0, self.misfits.clone());
        Some(triangle(columns).remove_column(0))
    }
}

/// Least squares from a start. A parameter that leaves its bounds is held at the bound, and the rest are fitted again.
fn polish(objective: &mut Objective, start: Vec<f64>, bounds: &[Span]) -> Member {
    let mut free: Vec<usize> = (0..bounds.len()).filter(|&i| bounds[i].width() > 0.0).collect();
    let mut position = start.clone();
    while !free.is_empty() {
        let mut problem = Polish {
            objective: RefCell::new(&mut *objective),
            position: position.clone(),
            free: &free,
            misfits: Vec::new(),
        };
        problem.set_params(&problem.params());
        let solved =
            LevenbergMarquardt::new().with_ftol(1e-13).with_xtol(1e-13).with_patience(60).minimize(problem).0.position;
        let overshoot = |i: usize| (solved[i] - bounds[i].clamp(solved[i])).abs() / (solved[i] - position[i]).abs();
        let first_out = free
            .iter()
            .copied()
            .filter(|&i| !bounds[i].contains(solved[i]))
            .max_by(|&a, &b| overshoot(a).total_cmp(&overshoot(b)));
        position = solved.iter().zip(bounds).map(|(value, bound)| bound.clamp(*value)).collect();
        free.retain(|&i| first_out.is_some_and(|out| out != i));
    }
    let [start, end] = [start, position].map(|position| {
        let residuals = objective.residuals(&position);
        Member { cost: dot(&residuals, &residuals) / residuals.len() as f64, position }
    });
    if end.cost <= start.cost { end } else { start }
}
