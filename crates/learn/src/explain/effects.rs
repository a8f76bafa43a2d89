//! An input's effect over the whole table: partial dependence, accumulated local effects and permutation.

use crate::predict::Predict;
use base::random::{Rng, shuffled};
use base::stats::{Span, finite, interpolate, linspace, mean, sd, sorted};
use ndarray::ArrayView2;

const STEPS: usize = 20;
/// A rise in error of fewer standard errors than this may be chance.
const CLEAR_RISE: f64 = 3.0;
/// A rise below this share of the leading input's is slight.
const SLIGHT_RISE: f64 = 0.05;

/// How the prediction changes with one input.
pub struct Effect {
    /// Values of the input, each with the effect there in the target's unit.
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
///
/// Partial dependence is from Friedman 2001, and the curves of single rows are from Goldstein et al. 2015.
pub fn partial_dependence(model: &dyn Predict, x: ArrayView2<f64>, input: usize, range: Span) -> Effect {
    let grid = linspace(range.low, range.high, STEPS);
    let rows = x.nrows();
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

/// The rise in each row's squared error once one input is replaced by values shuffled from `pool`.
///
/// The pool is the whole column, since a held-out block of chainage may hardly vary by itself.
pub fn permutation_rises(
    model: &dyn Predict,
    x: ArrayView2<f64>,
    y: &[f64],
    input: usize,
    pool: &[f64],
    rng: &mut Rng,
) -> Vec<f64> {
    const REPEATS: usize = 3;
    let unshuffled = model.predict(x);
    let mut rises = vec![0.0; y.len()];
    for _ in 0..REPEATS {
        let order = shuffled(pool.len(), rng);
        let predicted = predict_with(model, x, input, |row| pool[order[row]]);
        for (row, rise) in rises.iter_mut().enumerate() {
            *rise += ((y[row] - predicted[row]).powi(2) - (y[row] - unshuffled[row]).powi(2)) / REPEATS as f64;
        }
    }
    rises
}

/// The inputs that cannot be told from noise, given each one's [`permutation_rises`] on held-out rows.
pub fn noise_inputs(rises: &[Vec<f64>]) -> Vec<usize> {
    let leading = Span::of(rises.iter().map(|own| mean(own))).high;
    let is_noise = |own: &[f64]| {
        let standard_error = sd(own) / (own.len() as f64).sqrt();
        mean(own) < CLEAR_RISE * standard_error && mean(own) < SLIGHT_RISE * leading
    };
    (0..rises.len()).filter(|&input| is_noise(&rises[input])).collect()
}
