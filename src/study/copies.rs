//! Tells copies of a row from rows that are alike by chance.
//!
//! A copy of a held-out row among the training rows would give its answer away, so copies are held out together. But
//! in a table of grades many independent rows agree. Holding those out together would hide each answer in turn from
//! the models that are asked for it, and score them far too low.

use crate::stats::{median, sd};
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// Targets this share of their standard deviation apart are alike, so that their last digits decide nothing.
const ALIKE: f64 = 0.01;
/// Alike rows are copies where they are this many times more common than chance would make them.
const BEYOND_CHANCE: f64 = 20.0;

/// The target in whole steps from its median, which tiny noise leaves as they are.
pub fn coarse(y: &[f64]) -> Vec<f64> {
    let (middle, step) = (median(y), ALIKE * sd(y));
    y.iter().map(|value| ((value - middle) / step).round() + 0.0).collect()
}

/// For each row, the first that it is a copy of, or itself. `columns` are all that describe a row but its target.
pub fn originals(columns: &[Vec<f64>], y: &[f64]) -> Vec<u32> {
    let groups = alike(columns, y);
    let mut originals: Vec<u32> = (0..y.len() as u32).collect();
    if groups.len() == y.len() {
        return originals;
    }
    let all_columns: Vec<Vec<f64>> = columns.iter().cloned().chain([coarse(y)]).collect();
    let observed: f64 = groups.iter().map(|group| pairs(group.len())).sum();
    // Where rows agree by chance, a table that was pasted in twice still shows: every row comes an even number of times.
    let together = match observed > BEYOND_CHANCE * pairs_by_chance(&all_columns) {
        true => y.len(),
        false => groups.iter().map(Vec::len).fold(0, common_divisor),
    };
    for copies in groups.iter().flat_map(|group| group.chunks(together)) {
        let first = copies.iter().copied().min().unwrap_or_default();
        copies.iter().for_each(|&row| originals[row] = first as u32);
    }
    originals
}

fn common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { common_divisor(b, a % b) }
}

fn pairs(rows: usize) -> f64 {
    rows as f64 * (rows as f64 - 1.0) / 2.0
}

/// A number for one cell. The sum over some cells stands for them all, so a column is left out by subtracting its own.
fn fingerprint(column: usize, value: f64) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one((column as u64, (value + 0.0).to_bits()))
}

fn row_fingerprints(columns: &[Vec<f64>]) -> Vec<u64> {
    let cells = |row: usize| columns.iter().enumerate().map(move |(column, values)| fingerprint(column, values[row]));
    (0..columns[0].len()).map(|row| cells(row).fold(0, u64::wrapping_add)).collect()
}

/// The rows in groups that have the same columns and alike targets.
fn alike(columns: &[Vec<f64>], y: &[f64]) -> Vec<Vec<usize>> {
    let (prints, tolerance) = (row_fingerprints(columns), ALIKE * sd(y));
    let mut rows: Vec<usize> = (0..y.len()).collect();
    rows.sort_by(|&a, &b| prints[a].cmp(&prints[b]).then(y[a].total_cmp(&y[b])));
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for row in rows {
        match groups.last_mut() {
            Some(group) if prints[group[0]] == prints[row] && y[row] - y[group[0]] <= tolerance => group.push(row),
            _ => groups.push(vec![row]),
        }
    }
    groups
}

fn equal_pairs(prints: impl Iterator<Item = u64>) -> f64 {
    let mut counts: HashMap<u64, usize> = HashMap::new();
    prints.for_each(|print| *counts.entry(print).or_default() += 1);
    counts.into_values().map(pairs).sum()
}

/// How many pairs of rows would agree in every column by chance. It is judged from the near misses, which differ in
/// one column alone, and the odds that two values of that column agree. Unlike a product of such odds, that holds
/// where the columns depend on one another.
fn pairs_by_chance(columns: &[Vec<f64>]) -> f64 {
    let prints = row_fingerprints(columns);
    let agreeing = equal_pairs(prints.iter().copied());
    let from_near_misses = |(column, values): (usize, &Vec<f64>)| {
        let own = || values.iter().map(move |&value| fingerprint(column, value));
        let near_misses = equal_pairs(prints.iter().zip(own()).map(|(all, own)| all.wrapping_sub(own))) - agreeing;
        let same = equal_pairs(own());
        near_misses * same / (pairs(values.len()) - same).max(1.0)
    };
    columns.iter().enumerate().map(from_near_misses).sum()
}
