//! Inputs as bin numbers. An input with few enough distinct values has one bin for each, so its splits are exact.

use base::stats;
use ndarray::ArrayView2;

pub const BINS: usize = 256;

pub struct Binned {
    /// For each group of four inputs, each row's four bins.
    pub codes: Vec<Vec<[u8; 4]>>,
    /// For each group, the most bins that any of its inputs has.
    pub widths: Vec<usize>,
    /// For each input and bin, the smallest and largest value in it.
    edges: Vec<Vec<[f64; 2]>>,
}

/// A whole number that sorts as the value does.
fn sortable(value: f64) -> u64 {
    let bits = (value + 0.0).to_bits();
    if bits >> 63 == 1 { !bits } else { bits | 1 << 63 }
}

/// Each value's key for sorting, and its place among those given, from the smallest value to the largest.
pub fn ranked(values: impl Iterator<Item = (f64, u32)>) -> Vec<(u64, u32)> {
    let mut keys: Vec<(u64, u32)> = values.map(|(value, place)| (sortable(value), place)).collect();
    keys.sort_unstable_by_key(|key| key.0);
    keys
}

impl Binned {
    /// A bin is not closed until it has `least_rows`.
    pub fn new(x: ArrayView2<f64>, least_rows: usize) -> Self {
        let rows = x.nrows();
        let groups = x.ncols().div_ceil(4);
        let mut binned = Self { codes: vec![vec![[0; 4]; rows]; groups], widths: vec![1; groups], edges: Vec::new() };
        for (input, column) in x.columns().into_iter().enumerate() {
            let keys = ranked(column.iter().copied().zip(0..));
            let runs = || keys.chunk_by(|a, b| a.0 == b.0);
            let mut edges: Vec<[f64; 2]> = Vec::new();
            let mut runs_left = runs().count();
            let mut rows_left = rows;
            let mut room = 0usize;
            let mut opened_at = rows;
            for run in runs() {
                let value = column[run[0].1 as usize];
                let bins_left = BINS - edges.len();
                match edges.last_mut() {
                    Some(edge)
                        if bins_left == 0
                            || opened_at - rows_left < least_rows
                            || (runs_left > bins_left && 2 * room > run.len()) =>
                    {
                        edge[1] = value
                    }
                    _ => {
                        room = rows_left.div_ceil(bins_left);
                        opened_at = rows_left;
                        edges.push([value; 2]);
                    }
                }
                run.iter()
                    .for_each(|&(_, row)| binned.codes[input / 4][row as usize][input % 4] = (edges.len() - 1) as u8);
                runs_left -= 1;
                rows_left -= run.len();
                room = room.saturating_sub(run.len());
            }
            binned.widths[input / 4] = binned.widths[input / 4].max(edges.len());
            binned.edges.push(edges);
        }
        binned
    }

    pub fn inputs(&self) -> usize {
        self.edges.len()
    }

    /// Halfway between the last bin that goes left and the first that goes right. It is a hair above, so that
    /// an unseen value just there goes left whatever its unit makes of its last digit.
    pub fn threshold(&self, input: usize, left: u8, right: u8) -> f64 {
        let [_, below] = self.edges[input][usize::from(left)];
        let [above, _] = self.edges[input][usize::from(right)];
        let middle = stats::lerp(below, above, 0.500_001);
        if middle < above { middle } else { below }
    }
}
