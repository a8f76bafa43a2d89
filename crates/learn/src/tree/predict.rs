//! A sum of trees, which predicts 256 rows at a time with one bit for each.
//!
//! WebAssembly SIMD cannot gather, so rows cannot walk down a tree side by side. Instead, each threshold gets the set
//! of rows that lie above it, and a split then divides a leaf's set in two with an AND and an XOR.

use super::bins::ranked;
use crate::predict::Predict;
use ndarray::{ArrayView2, Axis};
use std::sync::OnceLock;
use wide::u16x16;

/// Row `r` of a block is bit `r / 16` of lane `r % 16`.
type RowSet = u16x16;
const LANES: usize = 16;
const BLOCK: usize = 16 * LANES;
/// A leaf's number must fit a lane.
pub(super) const MOST_LEAVES: usize = 1 << 16;

/// A tree starts as leaf 0. Its k-th split moves the rows of `leaf` that lie above the threshold to a new leaf k + 1.
#[derive(Clone, Copy, Debug)]
pub(super) struct Split {
    pub leaf: u32,
    pub input: u32,
    pub threshold: f64,
}

/// A constant plus a sum of regression trees: a fitted forest or booster.
#[derive(Clone, Debug, Default)]
pub struct Trees {
    /// What the trees add to.
    pub level: f64,
    /// How many leaves each tree has. Splits and values follow tree by tree.
    pub(super) leaves: Vec<u32>,
    pub(super) splits: Vec<Split>,
    pub(super) values: Vec<f32>,
    cuts: OnceLock<Cuts>,
}

/// The distinct thresholds, input by input and in rising order.
#[derive(Clone, Debug, Default)]
struct Cuts {
    thresholds: Vec<f64>,
    /// Each input that is split on, and how many thresholds it has.
    inputs: Vec<(usize, usize)>,
    /// The place of each split's threshold.
    of_split: Vec<u32>,
}

impl Cuts {
    fn of(splits: &[Split]) -> Self {
        let mut by_input = vec![Vec::new(); splits.iter().map(|split| split.input as usize + 1).max().unwrap_or(0)];
        for (split, index) in splits.iter().zip(0..) {
            by_input[split.input as usize].push((split.threshold, index));
        }
        let mut cuts = Self { of_split: vec![0; splits.len()], ..Self::default() };
        for (input, thresholds) in by_input.into_iter().enumerate().filter(|(_, own)| !own.is_empty()) {
            let keys = ranked(thresholds.into_iter());
            let start = cuts.thresholds.len();
            for run in keys.chunk_by(|a, b| a.0 == b.0) {
                run.iter().for_each(|&(_, split)| cuts.of_split[split as usize] = cuts.thresholds.len() as u32);
                cuts.thresholds.push(splits[run[0].1 as usize].threshold);
            }
            cuts.inputs.push((input, cuts.thresholds.len() - start));
        }
        cuts
    }

    /// For each threshold, the rows of a block that lie above it.
    #[inline(never)]
    fn above(&self, block: ArrayView2<f64>, sets: &mut [RowSet]) {
        sets.fill(RowSet::ZERO);
        let mut start = 0;
        for &(input, count) in &self.inputs {
            let thresholds = &self.thresholds[start..][..count];
            let sets = &mut sets[start..][..count];
            for (row, &value) in block.column(input).iter().enumerate() {
                let passed = thresholds.partition_point(|&threshold| threshold < value);
                if let Some(highest) = passed.checked_sub(1) {
                    sets[highest].as_mut_array()[row % LANES] |= 1 << (row / LANES);
                }
            }
            // A row that is above one threshold is above all the lower ones.
            let mut higher = RowSet::ZERO;
            for set in sets.iter_mut().rev() {
                higher |= *set;
                *set = higher;
            }
            start += count;
        }
    }
}

/// Adds one tree's values to a block's sums. `reached` has room for a set per leaf.
#[inline(never)]
fn add_tree(tree: (&[Split], &[u32], &[f32]), above: &[RowSet], reached: &mut [RowSet], sums: &mut [[f64; LANES]]) {
    let (splits, cuts, values) = tree;
    reached[0] = RowSet::MAX;
    for (new, (split, &cut)) in (1..).zip(splits.iter().zip(cuts)) {
        let moved = reached[split.leaf as usize] & above[cut as usize];
        reached[split.leaf as usize] ^= moved;
        reached[new] = moved;
    }
    // For each binary digit of a leaf's number, the rows whose leaf has it set. Merging pairs brings up the next.
    let mut digits = [RowSet::ZERO; 16];
    let mut count = 0;
    let mut sets = values.len();
    while sets > 1 {
        let mut digit = RowSet::ZERO;
        for pair in 0..sets / 2 {
            digit |= reached[2 * pair + 1];
            reached[pair] = reached[2 * pair] | reached[2 * pair + 1];
        }
        reached[sets / 2] = reached[sets - 1];
        digits[count] = digit;
        count += 1;
        sets = sets.div_ceil(2);
    }
    for (bit, sums) in (0u32..).zip(sums) {
        let leaves = digits[..count].iter().rev().fold(RowSet::ZERO, |n, &digit| n + n + (digit >> bit & RowSet::ONE));
        sums.iter_mut().zip(leaves.to_array()).for_each(|(sum, leaf)| *sum += f64::from(values[usize::from(leaf)]));
    }
}

impl Trees {
    pub(super) fn new(level: f64) -> Self {
        Self { level, ..Self::default() }
    }

    /// How many splits and leaves there are in all the trees.
    pub fn nodes(&self) -> usize {
        self.splits.len() + self.values.len()
    }

    pub(super) fn push(&mut self, splits: &[Split], values: &[f32]) {
        self.leaves.push(values.len() as u32);
        self.splits.extend(splits);
        self.values.extend(values);
        self.cuts.take();
    }
}

impl Predict for Trees {
    fn predict(&self, x: ArrayView2<f64>) -> Vec<f64> {
        let cuts = self.cuts.get_or_init(|| Cuts::of(&self.splits));
        let mut sums = vec![[self.level; LANES]; x.nrows().div_ceil(LANES)];
        let mut above = vec![RowSet::ZERO; cuts.thresholds.len()];
        let mut reached = vec![RowSet::ZERO; self.leaves.iter().max().map_or(0, |&most| most as usize)];
        for (block, sums) in x.axis_chunks_iter(Axis(0), BLOCK).zip(sums.chunks_mut(BLOCK / LANES)) {
            cuts.above(block, &mut above);
            let mut first = 0;
            for (tree, &leaves) in self.leaves.iter().enumerate() {
                let values = first..first + leaves as usize;
                let splits = first - tree..first - tree + leaves as usize - 1;
                first = values.end;
                let tree = (&self.splits[splits.clone()], &cuts.of_split[splits], &self.values[values]);
                add_tree(tree, &above, &mut reached, sums);
            }
        }
        let mut sums = sums.into_flattened();
        sums.truncate(x.nrows());
        sums
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use base::random::{Seed, below};

    #[test]
    fn sets_of_rows_reach_the_leaves_that_single_rows_do() {
        let rng = &mut Seed(1).rng();
        for rows in [0, 1, 17, 256, 700] {
            // Few distinct values, so that many lie exactly on a threshold.
            let x = ndarray::Array2::from_shape_simple_fn((rows, 4), || {
                [-2.0, -0.0, 0.0, 1.0, 3.0, f64::NAN][below(6, rng)]
            });
            let mut trees = Trees::new(0.5);
            let mut expected = vec![0.5; rows];
            for leaves in [1, 2, 3, 31, 300] {
                let split = |made: usize| Split {
                    leaf: below(made, rng) as u32,
                    input: [0, 2, 3][below(3, rng)],
                    threshold: below(7, rng) as f64 - 3.0,
                };
                let splits: Vec<Split> = (1..leaves).map(split).collect();
                trees.push(&splits, &(0..leaves).map(|leaf| leaf as f32).collect::<Vec<_>>());
                for (row, expected) in x.rows().into_iter().zip(&mut expected) {
                    let step = |leaf: u32, (new, split): (u32, &Split)| {
                        if split.leaf == leaf && row[split.input as usize] > split.threshold { new } else { leaf }
                    };
                    *expected += f64::from((1..).zip(&splits).fold(0, step));
                }
                assert_eq!(trees.predict(x.view()), expected);
                assert_eq!(Trees::from_nodes(0.5, trees.to_nodes()).unwrap().predict(x.view()), expected);
            }
        }
    }
}
