//! Least squares from a given start, by Levenberg-Marquardt.

use super::evaluate::Objective;
use crate::optimise::Member;
use base::linalg::{dot, qr_factor};
use base::stats::{self, Span};
use levenberg_marquardt::{LeastSquaresProblem, LevenbergMarquardt};
use nalgebra::{DMatrix, DVector, Dyn, Owned};
use std::cell::RefCell;

/// How far a polish goes.
#[derive(Clone, Copy)]
pub struct Finish {
    tolerance: f64,
    /// Evaluations for each parameter.
    patience: usize,
}

impl Finish {
    /// Enough to tell how deep a valley is.
    pub const ROUGH: Self = Self { tolerance: 1e-6, patience: 12 };
    /// To nearly the last digit, for the result.
    pub const FINE: Self = Self { tolerance: 1e-13, patience: 60 };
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
        for (&parameter, &value) in self.free.iter().zip(values) {
            self.position[parameter] = value;
        }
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
        Some(qr_factor(columns).remove_column(0))
    }
}

/// Least squares from a start. A parameter that leaves its bounds is held at the bound, and the rest are fitted again.
pub fn polish(objective: &mut Objective, start: Vec<f64>, bounds: &[Span], finish: Finish) -> Member {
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
        let solver = LevenbergMarquardt::new().with_ftol(finish.tolerance).with_xtol(finish.tolerance);
        let (Polish { position: solved, .. }, _) = solver.with_patience(finish.patience).minimize(problem);
        let overshoot = |i: usize| (solved[i] - bounds[i].clamp(solved[i])).abs() / (solved[i] - position[i]).abs();
        let first_out = free
            .iter()
            .copied()
            .filter(|&i| !bounds[i].contains(solved[i]))
            .max_by(|&a, &b| overshoot(a).total_cmp(&overshoot(b)));
        position = solved.iter().zip(bounds).map(|(value, bound)| bound.clamp(*value)).collect();
        let Some(held) = first_out else { break };
        free.retain(|&i| i != held);
    }
    let [start, end] = [start, position].map(|position| {
        let residuals = objective.residuals(&position);
        Member { cost: dot(&residuals, &residuals) / residuals.len() as f64, position }
    });
    if end.cost <= start.cost { end } else { start }
}
