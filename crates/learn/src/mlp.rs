//! A perceptron with one hidden layer of ReLU units, trained by Adam with an L2 penalty, as scikit-learn's is.

use crate::predict::Predict;
use crate::scale::Scaler;
use base::random::{Seed, uniform};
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

/// The size of a perceptron (Rumelhart et al. 1986), and its training by Adam (Kingma & Ba 2015).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MlpSettings {
    /// How many ReLU units there are.
    pub hidden: usize,
    /// The most passes over the rows.
    pub epochs: usize,
    /// The penalty on squared weights. Biases bear none.
    pub l2: f64,
    /// Adam's step size.
    pub learning_rate: f64,
    /// Stops once the training loss has not fallen for over ten epochs.
    pub stop_early: bool,
}

impl Default for MlpSettings {
    fn default() -> Self {
        Self { hidden: 100, epochs: 200, l2: 1e-4, learning_rate: 1e-3, stop_early: true }
    }
}

/// A trained network.
#[derive(Clone, Debug)]
pub struct Mlp {
    /// From each input to what the network takes.
    pub scalers: Vec<Scaler>,
    /// Its `undo` turns the network's output into the target's unit.
    pub target: Scaler,
    /// For each group of units: their weights from each input, their biases, and their weights to the output.
    /// The output's bias is the first value of one last entry.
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
        let incoming = &group[..inputs];
        let bias = group[inputs];
        let outgoing = &group[inputs + 1];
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
        let mut by_bias = ZERO;
        let mut by_outgoing = ZERO;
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
        gradient[inputs] = through(by_bias);
        gradient[inputs + 1] = by_outgoing;
    }
    gradient[weights.len() - 1][0] = f32x4::from_array([errors.iter().sum(), 0.0, 0.0, 0.0]);
}

/// Values that decay toward zero would turn subnormal, which slows some processors a hundredfold.
fn flush(value: f32x4) -> f32x4 {
    value.abs().simd_gt(f32x4::splat(1e-15)) & value
}

/// The state of Adam (Kingma & Ba 2015), laid out as the weights are.
struct Adam {
    learning_rate: f32,
    l2: f32,
    inputs: usize,
    /// The running means of the gradient, and of its square.
    mean: Vec<Units>,
    square: Vec<Units>,
    /// The share of each running mean that is still its start at zero.
    mean_decay: f32,
    square_decay: f32,
}

impl Adam {
    fn new(settings: &MlpSettings, inputs: usize, entries: usize) -> Self {
        Self {
            learning_rate: settings.learning_rate as f32,
            l2: settings.l2 as f32,
            inputs,
            mean: vec![ZERO; entries],
            square: vec![ZERO; entries],
            mean_decay: 1.0,
            square_decay: 1.0,
        }
    }

    /// Moves the weights against the gradient of a batch of `rows`. Returns their L2 penalty before the move.
    #[inline(always)]
    fn step(&mut self, weights: &mut [Units], gradient: &[Units], rows: usize) -> f32 {
        self.mean_decay = (self.mean_decay * 0.9).max(1e-20);
        self.square_decay = (self.square_decay * 0.999).max(1e-20);
        let rate = self.learning_rate * (1.0 - self.square_decay).sqrt() / (1.0 - self.mean_decay);
        let last = weights.len() - 1;
        let mut penalty = f32x4::ZERO;
        let entries = weights.iter_mut().zip(gradient).zip(&mut self.mean).zip(&mut self.square);
        for (entry, (((weights, gradient), mean), square)) in entries.enumerate() {
            let is_bias = entry == last || entry % (self.inputs + 2) == self.inputs;
            let l2 = if is_bias { 0.0 } else { self.l2 };
            for k in 0..5 {
                penalty += weights[k] * weights[k] * l2;
                let slope = flush((gradient[k] + weights[k] * l2) * (1.0 / rows as f32));
                mean[k] = flush(mean[k] * 0.9 + slope * 0.1);
                square[k] = square[k] * 0.999 + slope * slope * 0.001 + 1e-30;
                weights[k] = flush(weights[k] - mean[k] * rate / (square[k].sqrt() + 1e-8));
            }
        }
        penalty.reduce_add()
    }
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

    /// Trains on batches of 200 rows. The target is always standardised, and the inputs if `standardise` is set.
    pub fn fit(&self, x: ArrayView2<f64>, y: &[f64], standardise: bool, seed: Seed) -> Mlp {
        let scalers = Scaler::each(x, standardise);
        let target = Scaler::fit(y);
        let inputs = x.ncols();
        let all_rows = Scaler::rows(&scalers, x);
        let y: Vec<f32> = y.iter().map(|&y| target.apply(y) as f32).collect();
        let mut weights = self.initial(inputs, seed);
        let mut gradient = vec![ZERO; weights.len()];
        let mut adam = Adam::new(self, inputs, weights.len());
        let mut hidden = vec![ZERO; self.hidden.div_ceil(UNITS) * BATCH];
        let mut outputs = [f32x4::ZERO; BATCH];
        let mut rows = Vec::new();
        let mut errors = Vec::new();
        let mut order: Vec<usize> = (0..y.len()).collect();
        let mut rng = seed.child(0).rng();
        let mut best_loss = f32::INFINITY;
        let mut stale = 0;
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
                let penalty = adam.step(&mut weights, &gradient, batch.len());
                let squares: f32 = errors.iter().map(|error| error * error).sum();
                loss += (squares + penalty) / (2 * y.len()) as f32;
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

/// One hidden unit as a textbook has it: it adds `outgoing` × max(0, `bias` + Σ `incoming` x) to the output.
#[derive(Clone, Debug)]
pub struct HiddenUnit {
    /// A weight for each scaled input.
    pub incoming: Vec<f32>,
    /// What its sum starts from.
    pub bias: f32,
    /// Its weight in the output.
    pub outgoing: f32,
}

impl Mlp {
    /// A network from its parts. Each unit must have a weight for each scaler.
    pub fn new(scalers: Vec<Scaler>, target: Scaler, units: &[HiddenUnit], output_bias: f32) -> Self {
        let entries = scalers.len() + 2;
        let mut weights = vec![ZERO; units.len().div_ceil(UNITS) * entries + 1];
        let values: &mut [[f32; UNITS]] = bytemuck::cast_slice_mut(&mut weights);
        for (index, unit) in units.iter().enumerate() {
            let own = unit.incoming.iter().chain([&unit.bias, &unit.outgoing]);
            let group = &mut values[index / UNITS * entries..][..entries];
            group.iter_mut().zip(own).for_each(|(entry, &value)| entry[index % UNITS] = value);
        }
        values[values.len() - 1][0] = output_bias;
        Self { scalers, target, weights }
    }

    /// The hidden units, and the bias of the output.
    pub fn units(&self) -> (Vec<HiddenUnit>, f32) {
        let inputs = self.scalers.len();
        let values: &[[f32; UNITS]] = bytemuck::cast_slice(&self.weights);
        let unit = |group: &[[f32; UNITS]], lane: usize| HiddenUnit {
            incoming: group[..inputs].iter().map(|entry| entry[lane]).collect(),
            bias: group[inputs][lane],
            outgoing: group[inputs + 1][lane],
        };
        let units = values.chunks_exact(inputs + 2).flat_map(|group| (0..UNITS).map(move |lane| unit(group, lane)));
        (units.collect(), values[values.len() - 1][0])
    }

    /// How many weights and biases it holds, counting units in whole groups of twenty.
    pub fn parameters(&self) -> usize {
        (self.weights.len() - 1) * UNITS + 1
    }
}

impl Predict for Mlp {
    fn predict(&self, x: ArrayView2<f64>) -> Vec<f64> {
        const ROWS: usize = 32;
        let inputs = self.scalers.len();
        let mut hidden = vec![ZERO; self.weights.len() / (inputs + 2) * ROWS];
        let mut outputs = [f32x4::ZERO; ROWS];
        let mut predictions = Vec::with_capacity(x.nrows());
        for rows in Scaler::rows(&self.scalers, x).chunks(ROWS * inputs) {
            let outputs = &mut outputs[..rows.len() / inputs];
            forward(&self.weights, rows, inputs, &mut hidden, outputs);
            predictions.extend(outputs.iter().map(|output| self.target.undo(output.reduce_add().into())));
        }
        predictions
    }
}
