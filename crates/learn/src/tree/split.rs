//! Finds a node's best split, four inputs at a time.
//!
//! A row's weight and its residual in fixed point share one 64-bit word, so a histogram takes one addition per
//! value, and subtracting one histogram from another is exact.

use super::bins::{BINS, Binned};
use bytemuck::cast;
use wide::{f32x4, i32x4};

/// A weight in the low half and a weighted residual in the high half, or a sum of such.
pub type Tally = i64;

pub fn tally(weight: u32, residual: i32) -> Tally {
    i64::from(residual) << 32 | i64::from(weight)
}

pub fn weight(tally: Tally) -> i32 {
    tally as i32
}

pub fn residual(tally: Tally) -> i32 {
    (tally >> 32) as i32
}

/// For each group of four inputs, a tally per bin and input.
pub type Histogram = Vec<[[Tally; 4]; BINS]>;

pub fn fill(histogram: &mut Histogram, binned: &Binned, rows: &[u32], tallies: &[Tally]) {
    for ((bins, codes), &width) in histogram.iter_mut().zip(&binned.codes).zip(&binned.widths) {
        bins[..width].fill([0; 4]);
        let codes = &codes[..tallies.len()];
        for &row in rows {
            let codes = &codes[row as usize];
            let tally = tallies[row as usize];
            (0..4).for_each(|lane| bins[usize::from(codes[lane])][lane] += tally);
        }
    }
}

pub fn subtract(whole: &mut Histogram, part: &Histogram, binned: &Binned) {
    for ((whole, part), &width) in whole.iter_mut().zip(part).zip(&binned.widths) {
        whole[..width].as_flattened_mut().iter_mut().zip(part.as_flattened()).for_each(|(whole, part)| *whole -= part);
    }
}

/// Scores splits of one node. Residuals are in fixed-point units.
pub struct Scorer {
    weight: f32x4,
    residual: f32x4,
    least_weight: f32x4,
    l2: f32x4,
    l1: f32,
    /// The step that both sides would share.
    pooled: f32x4,
}

/// The best score of each of four inputs, and the last bin on its left.
pub struct Best {
    pub scores: f32x4,
    pub bins: i32x4,
}

impl Best {
    const NONE: Self = Self { scores: f32x4::ZERO, bins: i32x4::ZERO };

    #[inline(always)]
    fn consider(&mut self, scores: f32x4, bins: i32x4) {
        self.bins = cast::<_, i32x4>(scores.simd_gt(self.scores)).select(bins, self.bins);
        self.scores = self.scores.fast_max(scores);
    }
}

pub fn shrink(sum: f64, l1: f64) -> f64 {
    (sum.abs() - l1).max(0.0).copysign(sum)
}

impl Scorer {
    pub fn new(total: Tally, least_weight: usize, l1: f64, l2: f64) -> Self {
        let weight = weight(total) as f32;
        let residual = residual(total) as f32;
        let l2 = l2 as f32;
        let [weight, residual, least_weight, l2, pooled] =
            [weight, residual, least_weight as f32, l2, residual / (weight + 2.0 * l2)].map(f32x4::splat);
        Self { weight, residual, least_weight, l2, l1: l1 as f32, pooled }
    }

    /// Ranks splits as their gain does.
    #[inline(always)]
    fn score(&self, left_weight: i32x4, left_residual: i32x4) -> f32x4 {
        let left = f32x4::from_i32x4(left_weight);
        let sum = f32x4::from_i32x4(left_residual);
        let right = self.weight - left;
        let a = left + self.l2;
        let b = right + self.l2;
        let numerator = if self.l1 > 0.0 {
            let [l, r] = [sum, self.residual - sum].map(|sum| (sum.abs() - self.l1).fast_max(f32x4::ZERO));
            l * l * b + r * r * a
        } else {
            // Centred, so that f32 keeps its digits in a node whose mean is far from zero.
            let excess = sum - a * self.pooled;
            excess * excess
        };
        left.fast_min(right).simd_ge(self.least_weight) & (numerator / (a * b))
    }

    /// The fall in penalised squared error that a score stands for.
    pub fn gain(&self, score: f32) -> f64 {
        let [weight, sum, l2] = [self.weight, self.residual, self.l2].map(|lanes| f64::from(lanes.to_array()[0]));
        let unsplit = shrink(sum, self.l1.into()).powi(2) / (weight + l2);
        let split = if self.l1 > 0.0 {
            score.into()
        } else {
            f64::from(score) * (weight + 2.0 * l2) + sum * sum / (weight + 2.0 * l2)
        };
        // Less the rounding of f32, which would otherwise split a node whose rows are all alike.
        split - unsplit * (1.0 + 1e-12)
    }

    /// Walks one group's bins from the left.
    pub fn scan(&self, bins: &[[Tally; 4]]) -> Best {
        let mut best = Best::NONE;
        let mut sums = [i32x4::ZERO; 2];
        let mut bin = i32x4::ZERO;
        for tallies in bins {
            let [low, high]: [i32x4; 2] = cast(*tallies);
            sums = [sums[0] + low, sums[1] + high];
            let even = sums[0].interleave_low(sums[1]);
            let odd = sums[0].interleave_high(sums[1]);
            best.consider(self.score(even.interleave_low(odd), even.interleave_high(odd)), bin);
            bin += i32x4::ONE;
        }
        best
    }

    /// Tries each row's own bin as the split. For a few rows, that is less work than walking every bin.
    pub fn compare(&self, rows: &[[i32x4; 3]]) -> Best {
        let mut best = Best::NONE;
        for [split, ..] in rows {
            let mut weight = i32x4::ZERO;
            let mut residual = i32x4::ZERO;
            let beyond = *split + i32x4::ONE;
            for [bins, own_weight, own_residual] in rows {
                let left = beyond.simd_gt(*bins);
                weight += left & *own_weight;
                residual += left & *own_residual;
            }
            best.consider(self.score(weight, residual), *split);
        }
        best
    }
}
