//! An input's effect over the whole table: partial dependence, accumulated local effects and permutation.

use crate::learn::Predict;
use crate::random::{Rng, shuffled};
use crate::stats::{Span, finite, interpolate, linspace, mean, sorted};
use crate::study::metrics::mse;
use ndarray::ArrayView2;

const STEPS: usize = 20;

pub struct Effect {
    pub curve: Vec<[f64; 2]>,
    /// For partial dependence, each row's own curve (ICE).
    pub individual: Vec<Vec<[f64; 2]>>,
}

impl Effect {
    /// The curve's range.
    pub fn importance(&self) -> f64 {
        Span::of(self.curve.iter().map(|point| point[1])).width()
    }
}

/// The predictions once one input has another value on each row.
pub(super) fn predict_with(
    model: &dyn Predict,
    x: ArrayView2<f64>,
    input: usize,
    value: impl Fn(usize) -> f64,
) -> Vec<f64> {
    let mut x = x.to_owned();
    x.column_mut(input).iter_mut().enumerate().for_each(|(row, cell)| *cell = value(row));
    model.predict(x.view())
}

/// The mean prediction as one input runs over `range` and the others stay as they are.
pub fn partial_dependence(model: &dyn Predict, x: ArrayView2<f64>, input: usize, range: Span) -> Effect {
    let (grid, rows) = (linspace(range.low, range.high, STEPS), x.nrows());
    let all = ndarray::Array2::from_shape_fn((STEPS * rows, x.ncols()), |(row, k)| {
        if k == input { grid[row / rows] } else { x[(row % rows, k)] }
    });
    let predicted = model.predict(all.view());
    let steps = || grid.iter().zip(predicted.chunks(rows));
    Effect {
        curve: steps().map(|(&value, predicted)| [value, mean(&finite(predicted.iter().copied()))]).collect(),
        individual: (0..rows).map(|row| steps().map(|(&value, predicted)| [value, predicted[row]]).collect()).collect(),
    }
}

/// Accumulated local effects (Apley & Zhu 2020), on quantile bins with equal edges merged, centred on the rows.
pub fn ale(model: &dyn Predict, x: ArrayView2<f64>, input: usize) -> Effect {
    let values = x.column(input).to_vec();
    let ordered = sorted(&values);
    let mut edges: Vec<f64> = (0..=STEPS).map(|step| ordered[step * (ordered.len() - 1) / STEPS]).collect();
    edges.dedup();
    let bins: Vec<usize> =
        values.iter().map(|value| edges.partition_point(|edge| edge < value).max(1).min(edges.len() - 1)).collect();
    let [below, above] = [1, 0].map(|back| predict_with(model, x, input, |row| edges[bins[row].saturating_sub(back)]));
    let mut curve = vec![[edges[0], 0.0]];
    for (bin, &edge) in edges.iter().enumerate().skip(1) {
        let rise = mean(&finite((0..bins.len()).filter(|&row| bins[row] == bin).map(|row| above[row] - below[row])));
        curve.push([edge, curve[bin - 1][1] + if rise.is_finite() { rise } else { 0.0 }]);
    }
    let centre = mean(&values.iter().map(|&value| interpolate(&curve, value)).collect::<Vec<_>>());
    Effect {
        curve: curve.into_iter().map(|[value, effect]| [value, effect - centre]).collect(),
        individual: Vec::new(),
    }
}

/// The MSE on some rows once one input is replaced by values shuffled from `pool`.
///
/// The pool is the whole column, since a held-out block of chainage may hardly vary by itself.
pub fn permutation_mse(
    model: &dyn Predict,
    x: ArrayView2<f64>,
    y: &[f64],
    input: usize,
    pool: &[f64],
    rng: &mut Rng,
) -> f64 {
    let order = shuffled(pool.len(), rng);
    mse(y, &predict_with(model, x, input, |row| pool[order[row]]))
}
