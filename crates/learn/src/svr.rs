//! Support vector regression with an RBF kernel, by sequential minimal optimisation (Fan, Chen & Lin 2005).

use crate::predict::Predict;
use crate::scale::Scaler;
use base::random::{Seed, shuffled};
use base::simd::decay;
use base::stats::{pick, variance};
use ndarray::{ArrayView2, Axis};
use serde::{Deserialize, Serialize};
use std::hint::black_box;
use wide::f32x8;

/// The work grows with the square of the rows, so a larger table is sampled.
pub const SVR_ROWS: usize = 10_000;
const CACHE_BYTES: usize = 48 << 20;
const TOLERANCE: f32 = 1e-3;
const LANES: usize = 8;

/// One input of 32 rows: as many as stay in registers while their distances add up.
type Block = [f32x8; 4];
const BLOCK: usize = 4 * LANES;

/// The settings of ε-insensitive support vector regression (Vapnik 1995).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SvrSettings {
    /// The largest weight of one row. The larger it is, the closer the fit.
    pub c: f64,
    /// In standard deviations of the target.
    pub epsilon: f64,
    /// Multiplies scikit-learn's γ = 1 / (inputs × variance).
    pub gamma: f64,
}

impl Default for SvrSettings {
    fn default() -> Self {
        Self { c: 1.0, epsilon: 0.1, gamma: 1.0 }
    }
}

/// A weighted sum of kernels about the support vectors.
#[derive(Clone, Debug)]
pub struct Svr {
    /// They also multiply by √γ, so that the kernel is exp(−distance²).
    pub scalers: Vec<Scaler>,
    /// Its `undo` turns that sum into the target's unit.
    pub target: Scaler,
    /// The scaled support vectors, end to end.
    pub vectors: Vec<f32>,
    /// One for each support vector, between −C and C.
    pub weights: Vec<f32>,
    /// What the sum starts from, as a z-score of the target.
    pub bias: f32,
}

fn lanes(count: usize, filler: f32, value: impl Fn(usize) -> f32) -> Vec<f32x8> {
    let lane = |block: usize| {
        f32x8::from_array(std::array::from_fn(|k| block * LANES + k).map(|i| if i < count { value(i) } else { filler }))
    };
    (0..count.next_multiple_of(BLOCK) / LANES).map(lane).collect()
}

/// Rows in blocks, each block input by input.
fn interleave(rows: &[f32], inputs: usize) -> Vec<Block> {
    let mut blocks = vec![[0.0; BLOCK]; (rows.len() / inputs).div_ceil(BLOCK) * inputs];
    for (row, values) in rows.chunks(inputs).enumerate() {
        blocks[row / BLOCK * inputs..].iter_mut().zip(values).for_each(|(block, &value)| block[row % BLOCK] = value);
    }
    blocks.into_iter().map(bytemuck::cast).collect()
}

/// The kernel between one row and all the rows of `blocks`.
#[inline(never)]
fn kernel(blocks: &[Block], row: &[f32], values: &mut [f32x8]) {
    for (block, values) in blocks.chunks_exact(row.len()).zip(values.as_chunks_mut().0) {
        let add = |sums: Block, (others, &own): (&Block, &f32)| {
            std::array::from_fn(|k| sums[k] + (others[k] - own) * (others[k] - own))
        };
        *values = decay(block.iter().zip(row).fold([f32x8::ZERO; 4], add));
    }
}

/// Kernel rows, of which the oldest make way when the cache is full.
struct Cache<'a> {
    rows: &'a [f32],
    inputs: usize,
    blocks: Vec<Block>,
    kept: Vec<Vec<f32x8>>,
    order: std::collections::VecDeque<usize>,
}

impl Cache<'_> {
    /// Makes sure that a row is kept, without dropping the row `in_use`.
    fn fetch(&mut self, row: usize, in_use: usize) {
        if !self.kept[row].is_empty() {
            return;
        }
        let mut values = Vec::new();
        if self.order.len() > (CACHE_BYTES / (4 * self.kept.len())).max(2) {
            let oldest = self.order.remove(usize::from(self.order[0] == in_use)).unwrap_or(row);
            values = std::mem::take(&mut self.kept[oldest]);
        }
        values.resize(self.kept.len().next_multiple_of(BLOCK) / LANES, f32x8::ZERO);
        kernel(&self.blocks, &self.rows[row * self.inputs..][..self.inputs], &mut values);
        self.kept[row] = values;
        self.order.push_back(row);
    }
}

/// The largest of the scores, and its row.
#[inline(always)]
fn largest(scores: impl Iterator<Item = f32x8>) -> (f32, usize) {
    let mut best = f32x8::splat(f32::NEG_INFINITY);
    let mut at = f32x8::ZERO;
    let mut block = f32x8::ZERO;
    let one = f32x8::splat(black_box(1.0));
    for score in scores {
        at = score.simd_gt(best).select(block, at);
        best = best.fast_max(score);
        block += one;
    }
    let best = best.to_array();
    let at = at.to_array();
    let lane = (1..LANES).fold(0, |top, lane| if best[lane] > best[top] { lane } else { top });
    (best[lane], at[lane] as usize * LANES + lane)
}

/// The row to pair with the one that gains most, whose kernel is given. Also the least that lowering any weight loses.
#[inline(never)]
fn partner(gain: f32, errors: &[f32x8], down: &[f32x8], kernel: &[f32x8]) -> (usize, f32) {
    let top = f32x8::splat(gain);
    let mut lowest = f32x8::splat(f32::INFINITY);
    let one = f32x8::splat(black_box(1.000_001));
    let (_, row) = largest(errors.iter().zip(down).zip(kernel).map(|((&error, &down), &k)| {
        lowest = lowest.fast_min(error + down);
        let slope = (top - error - down).fast_max(f32x8::ZERO);
        slope * slope / (one - k)
    }));
    (row, lowest.to_array().into_iter().fold(f32::INFINITY, |least, loss| if loss < least { loss } else { least }))
}

/// Moves `step` of weight from one row to another, given their kernels. Returns the largest gain left, and its row.
#[inline(never)]
fn shift(step: f32, to: &[f32x8], from: &[f32x8], errors: &mut [f32x8], up: &[f32x8]) -> (f32, usize) {
    largest(errors.iter_mut().zip(up).zip(to.iter().zip(from)).map(|((error, &up), (&to, &from))| {
        *error -= (to - from) * step;
        *error + up
    }))
}

fn cell(values: &mut [f32x8], row: usize) -> &mut f32 {
    &mut values[row / LANES].as_mut_array()[row % LANES]
}

/// What raising a weight gains besides its row's error. Lowering one is the mirror image of this.
fn offset_up(weight: f32, c: f32, epsilon: f32) -> f32 {
    if weight >= c {
        f32::NEG_INFINITY
    } else if weight < 0.0 {
        epsilon
    } else {
        -epsilon
    }
}

impl SvrSettings {
    /// Fits at most [`SVR_ROWS`] rows. The seed only chooses the sample of a larger table.
    pub fn fit(&self, x: ArrayView2<f64>, y: &[f64], standardise: bool, seed: Seed) -> Svr {
        if y.len() > SVR_ROWS {
            let sample = &shuffled(y.len(), &mut seed.rng())[..SVR_ROWS];
            return self.fit(x.select(Axis(0), sample).view(), &pick(y, sample), standardise, seed);
        }
        let mut scalers = Scaler::each(x, standardise);
        let target = Scaler::fit(y);
        let inputs = x.ncols();
        let scaled: Vec<f64> =
            x.iter().zip(scalers.iter().cycle()).map(|(&value, scaler)| scaler.apply(value)).collect();
        let width = (inputs as f64 * variance(&scaled).max(1e-300) / self.gamma).sqrt();
        scalers.iter_mut().for_each(|scaler| scaler.spread *= width);
        let rows = Scaler::rows(&scalers, x);
        let (weights, bias) = self.solve(&rows, inputs, &y.iter().map(|&y| target.apply(y) as f32).collect::<Vec<_>>());
        let support: Vec<usize> = (0..y.len()).filter(|&row| weights[row] != 0.0).collect();
        Svr {
            scalers,
            target,
            vectors: support.iter().flat_map(|row| &rows[row * inputs..][..inputs]).copied().collect(),
            weights: pick(&weights, &support),
            bias,
        }
    }

    /// Each row's weight β in −C to C, and the bias.
    ///
    /// `errors` is y − Σβk. Raising a weight gains its error plus `up`, and lowering one loses its error plus `down`.
    /// These offsets are ±ε by the side of zero that the weight moves on, and infinite at a bound.
    fn solve(&self, rows: &[f32], inputs: usize, y: &[f32]) -> (Vec<f32>, f32) {
        let count = y.len();
        let c = self.c as f32;
        let epsilon = self.epsilon as f32;
        let blocks = interleave(rows, inputs);
        let mut cache = Cache { rows, inputs, blocks, kept: vec![Vec::new(); count], order: Default::default() };
        let mut weights = vec![0f32; count];
        let mut errors = lanes(count, 0.0, |row| y[row]);
        let mut up = lanes(count, f32::NEG_INFINITY, |_| -epsilon);
        let mut down = lanes(count, f32::INFINITY, |_| epsilon);
        let (mut gain, mut i) = largest(errors.iter().zip(&up).map(|(&error, &up)| error + up));
        let mut loss = gain;
        for _ in 0..(100 * count).max(20_000) {
            cache.fetch(i, i);
            let j;
            (j, loss) = partner(gain, &errors, &down, &cache.kept[i]);
            if gain - loss < TOLERANCE || j >= count {
                break;
            }
            cache.fetch(j, i);
            let curvature = (2.0 - 2.0 * *cell(&mut cache.kept[i], j)).max(1e-6);
            // A step ends where either weight meets zero or a bound, since the gain changes there.
            let ends = [if weights[i] < 0.0 { 0.0 } else { c }, if weights[j] > 0.0 { 0.0 } else { -c }];
            let rooms = [ends[0] - weights[i], weights[j] - ends[1]];
            let step = ((gain - *cell(&mut errors, j) - *cell(&mut down, j)) / curvature).min(rooms[0]).min(rooms[1]);
            for (side, (row, change)) in [(i, step), (j, -step)].into_iter().enumerate() {
                let weight = if step == rooms[side] { ends[side] } else { weights[row] + change };
                weights[row] = weight;
                *cell(&mut up, row) = offset_up(weight, c, epsilon);
                *cell(&mut down, row) = -offset_up(-weight, c, epsilon);
            }
            (gain, i) = shift(step, &cache.kept[i], &cache.kept[j], &mut errors, &up);
        }
        (weights, (gain + loss) / 2.0)
    }
}

impl Svr {
    /// How many numbers the support vectors and their weights hold.
    pub fn parameters(&self) -> usize {
        self.vectors.len() + self.weights.len()
    }
}

impl Predict for Svr {
    fn predict(&self, x: ArrayView2<f64>) -> Vec<f64> {
        let blocks = interleave(&self.vectors, self.scalers.len());
        let weights = lanes(self.weights.len(), 0.0, |row| self.weights[row]);
        let mut values = weights.clone();
        let predict = |row: &[f32]| {
            kernel(&blocks, row, &mut values);
            let sum = values.iter().zip(&weights).fold(f32x8::ZERO, |sum, (&k, &weight)| sum + k * weight);
            self.target.undo((sum.reduce_add() + self.bias).into())
        };
        Scaler::rows(&self.scalers, x).chunks(self.scalers.len()).map(predict).collect()
    }
}
