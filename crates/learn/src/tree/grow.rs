//! Grows one regression tree.

use super::bins::{BINS, Binned};
use super::predict::{MOST_LEAVES, Split};
use super::split::{self, Histogram, Scorer, Tally};
use base::random::{Rng, below};
use std::ops::Range;
use wide::i32x4;

#[derive(Clone, Copy)]
pub struct Rules {
    pub depth: usize,
    pub leaves: Option<usize>,
    pub leaf_rows: usize,
    pub inputs_per_split: usize,
    pub l1: f64,
    pub l2: f64,
    pub least_gain: f64,
}

/// A node that has not been split yet.
struct Leaf {
    number: usize,
    rows: Range<usize>,
    depth: usize,
    total: Tally,
}

/// The best split of a leaf on one input.
#[derive(Clone, Copy, Default)]
struct Choice {
    score: f32,
    input: usize,
    /// The last bin that goes left.
    bin: u8,
}

/// A leaf with the split that it would take.
struct Candidate {
    leaf: Leaf,
    gain: f64,
    input: usize,
    bin: u8,
    histogram: Option<Histogram>,
}

/// Holds the buffers that one tree after another is grown in.
pub struct Grower<'a> {
    binned: &'a Binned,
    rules: Rules,
    /// Nodes of at most this many rows are searched without a histogram.
    few_rows: usize,
    /// Fixed-point units per unit of residual.
    scale: f64,
    tallies: Vec<Tally>,
    /// Each node's rows lie together.
    rows: Vec<u32>,
    spare_rows: Vec<u32>,
    spare_histograms: Vec<Histogram>,
    gathered: Vec<[i32x4; 3]>,
    inputs: Vec<usize>,
    drawn: Vec<[bool; 4]>,
    candidates: Vec<Candidate>,
    finished: Vec<Leaf>,
    /// The latest tree.
    pub splits: Vec<Split>,
    pub values: Vec<f32>,
}

impl<'a> Grower<'a> {
    pub fn new(binned: &'a Binned, rules: Rules) -> Self {
        let mean_width = binned.widths.iter().sum::<usize>() / binned.widths.len();
        Self {
            binned,
            rules,
            few_rows: (3 * mean_width).isqrt(),
            scale: 1.0,
            tallies: Vec::new(),
            rows: Vec::new(),
            spare_rows: vec![0; binned.codes[0].len()],
            spare_histograms: Vec::new(),
            gathered: Vec::new(),
            inputs: (0..binned.inputs()).collect(),
            drawn: vec![[true; 4]; binned.codes.len()],
            candidates: Vec::new(),
            finished: Vec::new(),
            splits: Vec::new(),
            values: Vec::new(),
        }
    }

    /// Grows a tree that fits the residuals, with its leaves multiplied by `rate`. Rows of no weight are left out.
    pub fn grow(&mut self, residuals: &[f64], weights: &[u32], rate: f64, rng: &mut Rng) {
        let total = self.quantise(residuals, weights);
        let root = Leaf { number: 0, rows: 0..self.rows.len(), depth: 0, total };
        let histogram = self.wants_histogram(&root).then(|| self.histogram(&root));
        self.finished.clear();
        self.splits.clear();
        self.examine(root, histogram, rng);
        let mut leaves = 1;
        while let Some(candidate) = self.next() {
            if leaves >= self.rules.leaves.unwrap_or(MOST_LEAVES).min(MOST_LEAVES) {
                self.finish(candidate.leaf, candidate.histogram);
                continue;
            }
            leaves += 1;
            let [left, right] = self.partition(&candidate);
            let (small, large) = if left.rows.len() <= right.rows.len() { (left, right) } else { (right, left) };
            let mut of_small = None;
            let mut of_large = candidate.histogram;
            let is_last = self.rules.leaves == Some(leaves);
            if let Some(whole) = of_large.as_mut().filter(|_| !is_last && self.wants_histogram(&large)) {
                split::subtract(whole, of_small.insert(self.histogram(&small)), self.binned);
            }
            for (leaf, histogram) in [(large, of_large), (small, of_small)] {
                if is_last { self.finish(leaf, histogram) } else { self.examine(leaf, histogram, rng) }
            }
        }
        self.values.resize(leaves, 0.0);
        for leaf in &self.finished {
            let sum: f64 = self.rows[leaf.rows.clone()]
                .iter()
                .map(|&row| f64::from(weights[row as usize]) * residuals[row as usize])
                .sum();
            let step =
                rate * split::shrink(sum, self.rules.l1) / (f64::from(split::weight(leaf.total)) + self.rules.l2);
            self.values[leaf.number] = step as f32;
        }
    }

    /// The rows and the value of each leaf of the latest tree.
    pub fn leaves(&self) -> impl Iterator<Item = (&[u32], f64)> {
        self.finished.iter().map(|leaf| (&self.rows[leaf.rows.clone()], self.values[leaf.number].into()))
    }

    /// Puts the residuals in fixed point, as finely as lets any sum of them fit 31 bits, and returns their total.
    fn quantise(&mut self, residuals: &[f64], weights: &[u32]) -> Tally {
        let weighted = || residuals.iter().zip(weights).map(|(residual, &weight)| residual * f64::from(weight));
        self.scale = 2e9 / weighted().map(f64::abs).sum::<f64>().max(1e-290);
        self.tallies.clear();
        self.tallies.extend(residuals.iter().zip(weights).map(|(residual, &weight)| {
            // Rounding before weighting keeps equal residuals exactly equal.
            split::tally(weight, ((residual * self.scale) as i32).wrapping_mul(weight as i32))
        }));
        self.rows.resize(weights.len(), 0);
        let mut kept = 0;
        for (row, &weight) in weights.iter().enumerate() {
            self.rows[kept] = row as u32;
            kept += usize::from(weight > 0);
        }
        self.rows.truncate(kept);
        self.tallies.iter().sum()
    }

    fn can_split(&self, leaf: &Leaf) -> bool {
        leaf.depth < self.rules.depth
            && leaf.rows.len() > 1
            && split::weight(leaf.total) as usize >= 2 * self.rules.leaf_rows
    }

    fn wants_histogram(&self, leaf: &Leaf) -> bool {
        self.can_split(leaf) && leaf.rows.len() > self.few_rows
    }

    fn histogram(&mut self, leaf: &Leaf) -> Histogram {
        let mut histogram =
            self.spare_histograms.pop().unwrap_or_else(|| vec![[[0; 4]; BINS]; self.binned.codes.len()]);
        split::fill(&mut histogram, self.binned, &self.rows[leaf.rows.clone()], &self.tallies);
        histogram
    }

    /// The candidate that gains most where leaves are limited. Otherwise the latest, so that few histograms are held.
    fn next(&mut self) -> Option<Candidate> {
        if self.rules.leaves.is_none() {
            return self.candidates.pop();
        }
        let best =
            (0..self.candidates.len()).max_by(|&a, &b| self.candidates[a].gain.total_cmp(&self.candidates[b].gain))?;
        Some(self.candidates.swap_remove(best))
    }

    fn finish(&mut self, leaf: Leaf, histogram: Option<Histogram>) {
        self.spare_histograms.extend(histogram);
        self.finished.push(leaf);
    }

    fn draw_inputs(&mut self, rng: &mut Rng) {
        if self.rules.inputs_per_split < self.inputs.len() {
            self.drawn.fill([false; 4]);
            for i in 0..self.rules.inputs_per_split {
                let other = i + below(self.inputs.len() - i, rng);
                self.inputs.swap(i, other);
                self.drawn[self.inputs[i] / 4][self.inputs[i] % 4] = true;
            }
        }
    }

    /// Makes a leaf a candidate if it has a split worth making, and finishes it if not.
    fn examine(&mut self, leaf: Leaf, mut histogram: Option<Histogram>, rng: &mut Rng) {
        if !self.can_split(&leaf) {
            return self.finish(leaf, histogram);
        }
        if !self.wants_histogram(&leaf) {
            self.spare_histograms.extend(histogram.take());
        }
        self.draw_inputs(rng);
        let scorer = Scorer::new(leaf.total, self.rules.leaf_rows, self.rules.l1 * self.scale, self.rules.l2);
        // Like scikit-learn, it looks past the drawn inputs where none of them can split the node.
        let mut of_drawn = Choice::default();
        let mut of_any = Choice::default();
        for (group, codes) in self.binned.codes.iter().enumerate() {
            let best = match &histogram {
                Some(histogram) => scorer.scan(&histogram[group][..self.binned.widths[group] - 1]),
                None => {
                    self.gathered.clear();
                    self.gathered.extend(self.rows[leaf.rows.clone()].iter().map(|&row| {
                        let tally = self.tallies[row as usize];
                        [
                            i32x4::from_array(codes[row as usize].map(i32::from)),
                            i32x4::splat(split::weight(tally)),
                            i32x4::splat(split::residual(tally)),
                        ]
                    }));
                    scorer.compare(&self.gathered)
                }
            };
            let scores = best.scores.to_array();
            let bins = best.bins.to_array();
            for lane in 0..4 {
                let found = Choice { score: scores[lane], input: 4 * group + lane, bin: bins[lane] as u8 };
                of_any = if found.score > of_any.score { found } else { of_any };
                of_drawn = if self.drawn[group][lane] & (found.score > of_drawn.score) { found } else { of_drawn };
            }
        }
        let Choice { score, input, bin } = if of_drawn.score > 0.0 { of_drawn } else { of_any };
        let gain = scorer.gain(score) / self.scale / self.scale;
        if score > 0.0 && gain > self.rules.least_gain {
            self.candidates.push(Candidate { leaf, gain, input, bin, histogram });
        } else {
            self.finish(leaf, histogram);
        }
    }

    /// Moves the candidate's rows to their sides, keeping their order, and writes the split into the tree.
    fn partition(&mut self, Candidate { leaf, input, bin, .. }: &Candidate) -> [Leaf; 2] {
        let codes = &self.binned.codes[input / 4][..self.tallies.len()];
        let lane = input % 4;
        let rows = &mut self.rows[leaf.rows.clone()];
        let spare = &mut self.spare_rows[..leaf.rows.len()];
        let mut lefts = 0;
        let mut left_total = 0;
        let mut nearest_right = u8::MAX;
        // Without a branch, which would be a coin toss for the processor.
        for at in 0..rows.len() {
            let row = rows[at];
            let code = codes[row as usize][lane];
            let is_left = code <= *bin;
            rows[lefts] = row;
            spare[at - lefts] = row;
            lefts += usize::from(is_left);
            left_total += self.tallies[row as usize] & -i64::from(is_left);
            nearest_right = nearest_right.min(code.wrapping_sub(*bin).wrapping_sub(1));
        }
        let rights = rows.len() - lefts;
        rows[lefts..].copy_from_slice(&spare[..rights]);
        let threshold = self.binned.threshold(*input, *bin, bin + 1 + nearest_right);
        self.splits.push(Split { leaf: leaf.number as u32, input: *input as u32, threshold });
        let middle = leaf.rows.start + lefts;
        let depth = leaf.depth + 1;
        [
            Leaf { number: leaf.number, rows: leaf.rows.start..middle, depth, total: left_total },
            Leaf { number: self.splits.len(), rows: middle..leaf.rows.end, depth, total: leaf.total - left_total },
        ]
    }
}
