//! Forests (Breiman 2001) and gradient boosting (Chen & Guestrin 2016; Ke et al. 2017).

use super::bins::Binned;
use super::grow::{Grower, Rules};
use super::predict::Trees;
use crate::predict::Predict;
use base::random::{Rng, Seed, below, uniform};
use base::stats::{self, mean};
use ndarray::ArrayView2;
use serde::{Deserialize, Serialize};

/// The settings of a forest, which averages trees that are grown independently.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ForestSettings {
    /// How many are averaged.
    pub trees: usize,
    /// The most splits from the root to a leaf.
    pub depth: usize,
    /// The fewest rows in a leaf.
    pub leaf_rows: usize,
    /// The share of the inputs that each split draws. With all of them, this is bagging.
    pub input_share: f64,
    /// Grows each tree on rows drawn with replacement.
    pub bootstrap: bool,
}

impl ForestSettings {
    /// A random forest (Breiman 2001).
    pub const FOREST: Self = Self { trees: 100, depth: 10, leaf_rows: 1, input_share: 0.6, bootstrap: true };
    /// Bagged trees (Breiman 1996).
    pub const BAGGING: Self = Self { input_share: 1.0, ..Self::FOREST };

    /// Grows the trees, with their leaves scaled so that their sum is their mean.
    pub fn fit(&self, x: ArrayView2<f64>, y: &[f64], seed: Seed) -> Trees {
        let inputs_per_split = ((self.input_share * x.ncols() as f64).round() as usize).clamp(1, x.ncols());
        let rules = Rules {
            depth: self.depth,
            leaves: None,
            leaf_rows: self.leaf_rows,
            inputs_per_split,
            l1: 0.0,
            l2: 0.0,
            least_gain: 0.0,
        };
        let binned = Binned::new(x, 1);
        let mut trees = Trees::new(mean(y));
        let mut rng = seed.rng();
        let mut grower = Grower::new(&binned, rules);
        let residuals: Vec<f64> = y.iter().map(|y| y - trees.level).collect();
        let mut weights = vec![1; y.len()];
        for _ in 0..self.trees {
            if self.bootstrap {
                weights.fill(0);
                (0..y.len()).for_each(|_| weights[below(y.len(), &mut rng)] += 1);
            }
            grower.grow(&residuals, &weights, 1.0 / self.trees as f64, &mut rng);
            trees.push(&grower.splits, &grower.values);
        }
        trees
    }
}

/// The settings of a booster, in which each tree fits what the earlier ones left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoostSettings {
    /// How many are grown, one after another.
    pub trees: usize,
    /// The share of each tree's step that is taken.
    pub learning_rate: f64,
    /// The most splits from the root to a leaf.
    pub depth: usize,
    /// With a limit, the leaf that gains most is split first. Without, every level is filled.
    pub leaves: Option<usize>,
    /// By default LightGBM's 20, or fewer on a small table, where 20 would leave nothing to split.
    pub leaf_rows: Option<usize>,
    /// The fewest rows in a bin. LightGBM's 3 steadies the fit to a small table.
    pub bin_rows: usize,
    /// Taken off the size of a leaf's summed residual, in standard deviations of the target.
    pub l1: f64,
    /// XGBoost's λ, which is added to a leaf's number of rows.
    pub l2: f64,
    /// XGBoost's γ, in units of the target's variance.
    pub least_gain: f64,
    /// Gradient-based one-side sampling.
    pub goss: bool,
}

impl BoostSettings {
    /// XGBoost's style and defaults, at the JRC paper's size.
    pub const LEVEL_WISE: Self = Self {
        trees: 100,
        learning_rate: 0.3,
        depth: 7,
        leaves: None,
        leaf_rows: Some(1),
        bin_rows: 1,
        l1: 0.0,
        l2: 1.0,
        least_gain: 0.0,
        goss: false,
    };
    /// LightGBM's style and defaults, at the JRC paper's size.
    pub const LEAF_WISE: Self = Self {
        trees: 200,
        learning_rate: 0.1,
        depth: 30,
        leaves: Some(31),
        leaf_rows: None,
        bin_rows: 3,
        l2: 0.0,
        ..Self::LEVEL_WISE
    };

    /// Under squared error the second derivative is 1 per row, so a second-order step is a penalised mean.
    pub fn fit(&self, x: ArrayView2<f64>, y: &[f64], seed: Seed) -> Trees {
        let variance = stats::variance(y);
        let rules = Rules {
            depth: self.depth,
            leaves: self.leaves,
            leaf_rows: self.leaf_rows.unwrap_or((y.len() / 15).clamp(2, 20)),
            inputs_per_split: x.ncols(),
            l1: self.l1 * variance.sqrt(),
            l2: self.l2,
            // XGBoost's floor of 1e-6 on the gain, made free of the target's unit.
            least_gain: self.least_gain.max(1e-6) * variance,
        };
        let binned = Binned::new(x, self.bin_rows);
        let mut trees = Trees::new(mean(y));
        let mut rng = seed.rng();
        let mut grower = Grower::new(&binned, rules);
        let mut residuals: Vec<f64> = y.iter().map(|y| y - trees.level).collect();
        let mut weights = vec![1; y.len()];
        for tree in 0..self.trees {
            // As in LightGBM, sampling starts once the residuals differ enough to rank.
            let sampled = self.goss && tree as f64 >= 1.0 / self.learning_rate;
            if sampled {
                one_side_sample(&residuals, &mut weights, &mut rng);
            }
            grower.grow(&residuals, &weights, self.learning_rate, &mut rng);
            trees.push(&grower.splits, &grower.values);
            if sampled {
                let mut latest = Trees::new(0.0);
                latest.push(&grower.splits, &grower.values);
                residuals.iter_mut().zip(latest.predict(x)).for_each(|(residual, step)| *residual -= step);
            } else {
                grower.leaves().for_each(|(rows, step)| rows.iter().for_each(|&row| residuals[row as usize] -= step));
            }
        }
        trees
    }
}

/// Keeps the fifth of the rows with the largest residuals, and one in eight of the rest at eight times the weight.
fn one_side_sample(residuals: &[f64], weights: &mut [u32], rng: &mut Rng) {
    let mut sizes: Vec<f64> = residuals.iter().map(|residual| residual.abs()).collect();
    let (_, &mut large, _) = sizes.select_nth_unstable_by(residuals.len() * 4 / 5, f64::total_cmp);
    for (weight, residual) in weights.iter_mut().zip(residuals) {
        *weight = if residual.abs() >= large { 1 } else { 8 * u32::from(uniform(rng) < 0.125) };
    }
}
