//! A perceptron with one hidden layer of ReLU units, trained by Adam with an L2 penalty, as scikit-learn's is.

use super::{Predict, Scaler};
use crate::job::packed;
use crate::random::{Seed, uniform};
use ndarray::ArrayView2;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use std::array::from_fn;
use wide::f32x4;

const BATCH: usize = 200;
/// Training stops after this many epochs that do not lower the loss by the tolerance.
const PATIENCE: usize = 10;
const TOLERANCE: f32 = 1e-4;

/// Twenty hidden units: as many as stay in registers, and a whole part of the usual hundred.
type Units = [f32x4; 5];
const UNITS: usize = 20;
const ZERO: Units = [f32x4::ZERO; 5];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MlpSettings {
    pub hidden: usize,
    pub epochs: usize,
    pub l2: f64,
    pub learning_rate: f64,
    pub stop_early: bool,
}

impl Default for MlpSettings {
    fn default() -> Self {
        Self { hidden: 100, epochs: 200, l2: 1e-4, learning_rate: 1e-3, stop_early: true }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mlp {
    scalers: Vec<Scaler>,
    target: Scaler,
    /// For each group of units: their weights from each input, their biases, and their weights to the output.
    /// The output's bias is the first value of one last entry.
    #[serde(with = "packed")]
    weights: Vec<Units>,
}

#[inline(always)]
fn add_scaled(sum: Units, scale: f32, values: &Units) -> Units {
    let scale = f32x4::splat(scale);
    from_fn(|k| sum[k] + scale * values[k])
}

/// Runs a batch of rows forward, keeping each group's activations for the whole batch together.
#[inline(never)]
fn forward(weights: &[Units], rows: &[f32], inputs: usize, hidden: &mut [Units], outputs: &mut [f32x4]) {
    outputs.fill(f32x4::from_array([weights[weights.len() - 1][0].to_array()[0], 0.0, 0.0, 0.0]));
    for (group, hidden) in weights.chunks_exact(inputs + 2).zip(hidden.chunks_mut(outputs.len())) {
        let (incoming, bias, outgoing) = (&group[..inputs], group[inputs], &group[inputs + 1]);
        for ((row, hidden), output) in rows.chunks_exact(inputs).zip(hidden).zip(outputs.iter_mut()) {
            let sums = row.iter().zip(incoming).fold(bias, |sum, (&x, weights)| add_scaled(sum, x, weights));
            *hidden = from_fn(|k| sums[k].fast_max(f32x4::ZERO));
            *output += (0..5).fold(f32x4::ZERO, |sum, k| sum + hidden[k] * outgoing[k]);
        }
    }
}

/// The gradient of half the summed squared error. It overwrites `hidden`.
#[inline(never)]
fn backward(
    weights: &[Units],
    rows: &[f32],
    inputs: usize,
    hidden: &mut [Units],
    errors: &[f32],
    gradient: &mut [Units],
) {
    let groups = weights.chunks_exact(inputs + 2).zip(gradient.chunks_exact_mut(inputs + 2));
    for ((group, gradient), hidden) in groups.zip(hidden.chunks_mut(errors.len())) {
        let (mut by_bias, mut by_outgoing) = (ZERO, ZERO);
        for (hidden, &error) in hidden.iter_mut().zip(errors) {
            by_outgoing = add_scaled(by_outgoing, error, hidden);
            *hidden = from_fn(|k| hidden[k].simd_gt(f32x4::ZERO) & f32x4::splat(error));
            by_bias = from_fn(|k| by_bias[k] + hidden[k]);
        }
        // The weight to the output is common to all rows, so it multiplies each sum once.
        let through = |sum: Units| from_fn(|k| sum[k] * group[inputs + 1][k]);
        for (input, gradient) in gradient[..inputs].iter_mut().enumerate() {
            *gradient = through(
                rows.chunks_exact(inputs)
                    .zip(&*hidden)
                    .fold(ZERO, |sum, (row, delta)| add_scaled(sum, row[input], delta)),
            );
        }
        (gradient[inputs], gradient[inputs + 1]) = (through(by_bias), by_outgoing);
    }
    gradient[weights.len() - 1][0] = f32x4::from_array([errors.iter().sum(), 0.0, 0.0, 0.0]);
}

/// Values that decay toward zero would turn subnormal, which slows some processors a hundredfold.
fn flush(value: f32x4) -> f32x4 {
    value.abs().simd_gt(f32x4::splat(1e-15)) & value
}

impl MlpSettings {
    /// Glorot's uniform start. Units that only fill a group stay zero, and so never act.
    fn initial(&self, inputs: usize, seed: Seed) -> Vec<Units> {
        let mut rng = seed.rng();
        let mut weights = vec![ZERO; self.hidden.div_ceil(UNITS) * (inputs + 2) + 1];
        let values: &mut [[f32; UNITS]] = bytemuck::cast_slice_mut(&mut weights);
        for unit in 0..self.hidden {
            for entry in 0..inputs + 2 {
                let fan = self.hidden + if entry <= inputs { inputs } else { 1 };
                values[unit / UNITS * (inputs + 2) + entry][unit % UNITS] =
                    ((6.0 / fan as f64).sqrt() * (2.0 * uniform(&mut rng) - 1.0)) as f32;
            }
        }
        weights
    }

    pub fn fit(&self, x: ArrayView2<f64>, y: &[f64], standardise: bool, seed: Seed) -> Mlp {
        let (scalers, target, inputs) = (Scaler::each(x, standardise), Scaler::fit(y), x.ncols());
        let (all_rows, y): (_, Vec<f32>) =
            (Scaler::rows(&scalers, x), y.iter().map(|&y| target.apply(y) as f32).collect());
        let mut weights = self.initial(inputs, seed);
        let (mut gradient, mut mean, mut square) =
            (vec![ZERO; weights.len()], vec![ZERO; weights.len()], vec![ZERO; weights.len()]);
        let (mut hidden, mut outputs) = (vec![ZERO; self.hidden.div_ceil(UNITS) * BATCH], [f32x4::ZERO; BATCH]);
        let (mut rows, mut errors) = (Vec::new(), Vec::new());
        let (mut order, mut rng): (Vec<usize>, _) = ((0..y.len()).collect(), seed.child(0).rng());
        let (mut decays, mut best_loss, mut stale) = ([1f32; 2], f32::INFINITY, 0);
        for epoch in 0..self.epochs {
            // The order within a single batch changes nothing.
            let reorder = y.len() > BATCH;
            if reorder {
                order.shuffle(&mut rng);
            }
            let mut loss = 0.0;
            for batch in order.chunks(BATCH) {
                if reorder || epoch == 0 {
                    rows.clear();
                    batch.iter().for_each(|&row| rows.extend(all_rows[row * inputs..][..inputs].iter().copied()));
                }
                forward(&weights, &rows, inputs, &mut hidden, &mut outputs[..batch.len()]);
                errors.clear();
                errors.extend(batch.iter().zip(&outputs).map(|(&row, output)| output.reduce_add() - y[row]));
                backward(&weights, &rows, inputs, &mut hidden, &errors, &mut gradient);
                decays = [decays[0] * 0.9, decays[1] * 0.999].map(|decay| decay.max(1e-20));
                let rate = self.learning_rate as f32 * (1.0 - decays[1]).sqrt() / (1.0 - decays[0]);
                let (last, mut penalty) = (weights.len() - 1, f32x4::ZERO);
                for (entry, (((weights, gradient), mean), square)) in
                    weights.iter_mut().zip(&gradient).zip(&mut mean).zip(&mut square).enumerate()
                {
                    let l2 = if entry == last || entry % (inputs + 2) == inputs { 0.0 } else { self.l2 as f32 };
                    for k in 0..5 {
                        penalty += weights[k] * weights[k] * l2;
                        let slope = flush((gradient[k] + weights[k] * l2) * (1.0 / batch.len() as f32));
                        mean[k] = flush(mean[k] * 0.9 + slope * 0.1);
                        square[k] = square[k] * 0.999 + slope * slope * 0.001 + 1e-30;
                        weights[k] = flush(weights[k] - mean[k] * rate / (square[k].sqrt() + 1e-8));
                    }
                }
                loss += (errors.iter().map(|error| error * error).sum::<f32>() + penalty.reduce_add())
                    / (2 * y.len()) as f32;
            }
            stale = if loss > best_loss - TOLERANCE { stale + 1 } else { 0 };
            best_loss = best_loss.min(loss);
            if self.stop_early && stale > PATIENCE {
                break;
            }
        }
        Mlp { scalers, target, weights }
    }
}

impl Mlp {
    pub fn parameters(&self) -> usize {
        (self.weights.len() - 1) * UNITS + 1
    }
}

impl Predict for Mlp {
    fn predict(&self, x: ArrayView2<f64>) -> Vec<f64> {
        const ROWS: usize = 32;
        let inputs = self.scalers.len();
        let (mut hidden, mut outputs) = (vec![ZERO; self.weights.len() / (inputs + 2) * ROWS], [f32x4::ZERO; ROWS]);
        let mut predictions = Vec::with_capacity(x.nrows());
        for rows in Scaler::rows(&self.scalers, x).chunks(ROWS * inputs) {
            let outputs = &mut outputs[..rows.len() / inputs];
            forward(&self.weights, rows, inputs, &mut hidden, outputs);
            predictions.extend(outputs.iter().map(|output| self.target.undo(output.reduce_add().into())));
        }
        predictions
    }
}
