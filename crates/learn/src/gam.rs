//! A generalised additive model: one penalised cubic spline per input, smoothed by generalised cross-validation.

use crate::predict::{Predict, columns};
use base::linalg::invert;
use base::stats::{Span, mean, quantile, sorted, variance};
use base::{Result, ensure, error};
use nalgebra::{DMatrix, DVector};
use ndarray::{ArrayView1, ArrayView2};

/// The most inputs that a GAM takes.
pub const GAM_INPUTS: usize = 60;

/// B-splines on 0 to 1 across an input's range, with knots at its quantiles.
#[derive(Clone, Debug)]
pub struct Basis {
    /// Of the training values, in the input's own unit.
    pub range: Span,
    /// With each end four times.
    pub knots: Vec<f64>,
}

/// A sum of one smooth curve for each input (Hastie & Tibshirani 1986).
#[derive(Clone, Debug)]
pub struct Gam {
    /// The splines of each input.
    pub bases: Vec<Basis>,
    /// The mean of the target, which the curves add to.
    pub level: f64,
    /// One for each spline, input after input.
    pub coefficients: Vec<f64>,
}

impl Basis {
    fn new(values: &[f64], segments: usize) -> Self {
        let mut distinct = sorted(values);
        distinct.dedup();
        let range = Span::of(distinct.iter().copied());
        let segments = segments.min(distinct.len() / 2).max(1);
        let inner =
            (1..segments).map(|i| (quantile(&distinct, i as f64 / segments as f64) - range.low) / range.width());
        Self { range, knots: [0.0; 4].into_iter().chain(inner).chain([1.0; 4]).collect() }
    }

    fn len(&self) -> usize {
        self.knots.len() - 4
    }

    /// Where each coefficient acts. Coefficients on a line over these give that line.
    fn site(&self, index: usize) -> f64 {
        mean(&self.knots[index + 1..index + 4])
    }

    /// The first spline that is not zero at a value, and the four from it. They go on straight beyond the range.
    fn at(&self, value: f64) -> (usize, [f64; 4]) {
        let t = if self.range.width() > 0.0 { (value - self.range.low) / self.range.width() } else { 0.0 };
        if t <= 0.0 {
            return (0, [1.0 - t / self.site(1), t / self.site(1), 0.0, 0.0]);
        }
        if t >= 1.0 {
            let beyond = (t - 1.0) / (1.0 - self.site(self.len() - 2));
            return (self.len() - 4, [0.0, 0.0, -beyond, 1.0 + beyond]);
        }
        let span = self.knots.partition_point(|knot| *knot <= t).max(4) - 1;
        let mut values = [1.0, 0.0, 0.0, 0.0];
        for degree in 1..4 {
            let mut carried = 0.0;
            for (k, value) in values.iter_mut().enumerate().take(degree) {
                let left = t - self.knots[span + 1 + k - degree];
                let right = self.knots[span + 1 + k] - t;
                let share = *value / (left + right);
                *value = carried + right * share;
                carried = left * share;
            }
            values[degree] = carried;
        }
        (span - 3, values)
    }

    /// Adds the squared changes of slope between neighbouring coefficients, so that a straight line costs nothing.
    fn penalise(&self, penalty: &mut DMatrix<f64>, offset: usize) {
        for i in 0..self.len() - 2 {
            let before = self.site(i + 1) - self.site(i);
            let after = self.site(i + 2) - self.site(i + 1);
            let row = DVector::from_vec(vec![1.0 / before, -1.0 / before - 1.0 / after, 1.0 / after])
                * (before * after).sqrt();
            let mut block = penalty.view_mut((offset + i, offset + i), (3, 3));
            block += &row * row.transpose();
        }
    }
}

/// For each basis, the place of its first coefficient.
fn offsets(bases: &[Basis]) -> impl Iterator<Item = usize> {
    bases.iter().scan(0, |next, basis| {
        let offset = *next;
        *next += basis.len();
        Some(offset)
    })
}

/// The columns and values of one row of the design matrix.
fn design<'a>(bases: &'a [Basis], row: ArrayView1<'a, f64>) -> impl Iterator<Item = (usize, f64)> + 'a {
    bases.iter().zip(offsets(bases)).zip(row).flat_map(|((basis, offset), &value)| {
        let (first, values) = basis.at(value);
        (offset + first..).zip(values)
    })
}

impl Gam {
    /// Tries seven strengths of smoothing, and keeps the best by generalised cross-validation.
    pub fn fit(x: ArrayView2<f64>, y: &[f64]) -> Result<Self> {
        ensure!(x.ncols() <= GAM_INPUTS, Limit, "It takes at most {GAM_INPUTS} inputs.");
        let segments = (y.len() / 15).clamp(2, 10).min(160 / x.ncols());
        let bases: Vec<Basis> = columns(x).iter().map(|column| Basis::new(column, segments)).collect();
        let size = bases.iter().map(Basis::len).sum();
        let level = mean(y);
        let rows = y.len() as f64;
        let mut gram = DMatrix::zeros(size, size);
        let mut penalty = DMatrix::zeros(size, size);
        let mut moments = DVector::zeros(size);
        let mut entries = Vec::new();
        for (row, y) in x.rows().into_iter().zip(y) {
            entries.clear();
            entries.extend(design(&bases, row));
            for (k, &(i, a)) in entries.iter().enumerate() {
                moments[i] += a * (y - level);
                let column = &mut gram.as_mut_slice()[i * size..][..size];
                entries[..=k].iter().for_each(|&(j, b)| column[j] += a * b);
            }
        }
        gram.fill_lower_triangle_with_upper_triangle();
        for (basis, offset) in bases.iter().zip(offsets(&bases)) {
            basis.penalise(&mut penalty, offset);
        }
        let candidate = |exponent: i32| {
            // Every spline can carry the constant, and the trace of ridge settles which does.
            let inverse =
                invert(&(&gram + &penalty * 10f64.powi(exponent) + DMatrix::identity(size, size) * 1e-5), 0.0)?;
            let coefficients = &inverse * &moments;
            let error =
                rows * variance(y) - 2.0 * coefficients.dot(&moments) + coefficients.dot(&(&gram * &coefficients));
            // Counting each degree of freedom 1.4 times curbs GCV's habit of undersmoothing (Kim & Gu 2004).
            let left = rows - 1.4 * inverse.dot(&gram);
            Some((if left > 0.0 { error / (left * left) } else { f64::INFINITY }, coefficients))
        };
        let best = (-2..=4).rev().filter_map(candidate).min_by(|a, b| a.0.total_cmp(&b.0));
        let (_, coefficients) =
            best.ok_or_else(|| error!(NoResult, "The splines have no solution on these inputs."))?;
        Ok(Self { bases, level, coefficients: coefficients.as_slice().to_vec() })
    }

    /// How many spline coefficients were fitted.
    pub fn parameters(&self) -> usize {
        self.coefficients.len()
    }
}

impl Predict for Gam {
    fn predict(&self, x: ArrayView2<f64>) -> Vec<f64> {
        x.rows()
            .into_iter()
            .map(|row| {
                self.level + design(&self.bases, row).map(|(i, value)| value * self.coefficients[i]).sum::<f64>()
            })
            .collect()
    }
}
