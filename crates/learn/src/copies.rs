//! Tells copies of a row from rows that are alike by chance.
//!
//! A copy of a held-out row among the training rows would give its answer away, so copies are held out together. But
//! in a table of grades many independent rows agree. Holding those out together would hide each answer in turn from
//! the models that are asked for it, and score them far too low.

use base::stats::{median, sd};
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// Targets this share of their standard deviation apart are alike, so that their last digits decide nothing.
const ALIKE: f64 = 0.01;
/// Continuous targets are often alike by chance, but seldom much closer than that, and hardly ever the same.
const CLOSENESSES: [f64; 3] = [ALIKE, 1e-3, 1e-9];
/// Rows that agree are copies where they are this many times more common than chance is likely to make them,
const BEYOND_LIKELY_CHANCE: f64 = 20.0;
/// or this many times more common than it could make them even if the inputs fixed the target.
const BEYOND_ANY_CHANCE: f64 = 2.5;
/// A table was pasted in several times if this share of its different rows come a multiple of that many times.
const NEARLY_ALL: f64 = 0.9;
/// This many different rows do not come twice in the same order by chance.
const SHORTEST_PASTE: usize = 12;

/// The target in whole steps from its median, which tiny noise leaves as they are.
pub fn coarse(y: &[f64]) -> Vec<f64> {
    in_steps(y, ALIKE)
}

fn in_steps(y: &[f64], closeness: f64) -> Vec<f64> {
    let middle = median(y);
    let step = closeness * sd(y);
    y.iter().map(|value| ((value - middle) / step).round() + 0.0).collect()
}

/// The rows that repeat others.
pub struct Repeats {
    /// For each row, the first that it is a copy of, or itself.
    pub copy_of: Vec<u32>,
    /// How many rows are the same as another, and yet are taken as independent.
    pub by_chance: usize,
}

/// `columns` are all that describe a row but its target. Of the kinds of evidence, the one that shows most copies
/// decides, so the order of the rows counts only where it tells more than their values do.
pub fn find(columns: &[Vec<f64>], y: &[f64]) -> Repeats {
    let groups = agreeing(columns, y, ALIKE);
    if groups.len() == y.len() {
        return Repeats { copy_of: (0..y.len() as u32).collect(), by_chance: 0 };
    }
    let originals = |copy_of: &Vec<u32>| copy_of.iter().zip(0..).filter(|(first, row)| *first == row).count();
    let copy_of = CLOSENESSES
        .into_iter()
        .filter_map(|closeness| beyond_chance(columns, y, closeness))
        .chain(pasted_whole(&groups, y.len()))
        .chain([pasted_in_part(&groups, y.len())])
        .min_by_key(originals)
        .unwrap_or_default();
    let further_originals =
        |group: &Vec<usize>| group.iter().filter(|&&row| copy_of[row] as usize == row).skip(1).count();
    let by_chance = agreeing(columns, y, CLOSENESSES[2]).iter().map(further_originals).sum();
    Repeats { copy_of, by_chance }
}

/// For each row, the first of its group.
fn firsts<'a>(groups: impl Iterator<Item = &'a [usize]>, rows: usize) -> Vec<u32> {
    let mut firsts = vec![0; rows];
    for group in groups {
        let first = group.iter().copied().min().unwrap_or_default();
        for &row in group {
            firsts[row] = first as u32;
        }
    }
    firsts
}

/// Takes all rows that agree this closely for copies, if there are far too many of them for chance.
fn beyond_chance(columns: &[Vec<f64>], y: &[f64], closeness: f64) -> Option<Vec<u32>> {
    let groups = agreeing(columns, y, closeness);
    let observed: f64 = groups.iter().map(|group| pairs(group.len())).sum();
    let with_target: Vec<Vec<f64>> = columns.iter().cloned().chain([in_steps(y, closeness)]).collect();
    let likely: f64 = pairs_by_chance(&with_target).iter().sum();
    let most = same_inputs_by_chance(columns, observed);
    let are_copies = observed > BEYOND_LIKELY_CHANCE * likely || observed > BEYOND_ANY_CHANCE * most;
    are_copies.then(|| firsts(groups.iter().map(Vec::as_slice), y.len()))
}

/// How many pairs of rows would have the same inputs by chance: the largest of three estimates, of which each is too
/// low on some tables. `with_same_target` is how many pairs agree in their target too.
fn same_inputs_by_chance(columns: &[Vec<f64>], with_same_target: f64) -> f64 {
    let all = pairs(columns[0].len());
    let odds = |values: &Vec<f64>| equal_pairs(values.iter().map(|&value| fingerprint(0, value))) / all;
    let if_independent = all * columns.iter().map(odds).product::<f64>();
    let with_other_targets = equal_pairs(row_fingerprints(columns).into_iter()) - with_same_target;
    pairs_by_chance(columns).into_iter().fold(if_independent.max(with_other_targets), f64::max)
}

/// Where rows agree by chance, a table that was pasted in twice still shows: nearly every row comes an even number of
/// times. So too for more pastes.
fn pasted_whole(groups: &[Vec<usize>], rows: usize) -> Option<Vec<u32>> {
    let divides_nearly_all = |times: &usize| {
        let divided = groups.iter().filter(|group| group.len() % times == 0).count();
        divided as f64 >= NEARLY_ALL * groups.len() as f64
    };
    let times = (2..=2 * rows / groups.len()).rev().find(divides_nearly_all)?;
    Some(firsts(groups.iter().flat_map(|group| group.chunks(times)), rows))
}

/// Takes a stretch of rows for a copy if it repeats an earlier stretch, row for row.
fn pasted_in_part(groups: &[Vec<usize>], rows: usize) -> Vec<u32> {
    let kinds = firsts(groups.iter().map(Vec::as_slice), rows);
    let mut copy_of: Vec<u32> = (0..rows as u32).collect();
    let mut first_seen: HashMap<&[u32], usize> = HashMap::new();
    let mut start = 0;
    while let Some(opening) = kinds.get(start..start + SHORTEST_PASTE) {
        let earlier = *first_seen.entry(opening).or_insert(start);
        if earlier == start {
            start += 1;
            continue;
        }
        let length = kinds[start..].iter().zip(&kinds[earlier..]).take_while(|(a, b)| a == b).count();
        // Sorting also makes stretches that repeat, but of few different rows.
        let different: HashSet<_> = kinds[start..start + length].iter().collect();
        if different.len() >= SHORTEST_PASTE {
            for offset in 0..length {
                copy_of[start + offset] = copy_of[earlier + offset];
            }
        }
        start += length;
    }
    copy_of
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

/// The rows in groups that have the same columns and targets within a share of their standard deviation.
fn agreeing(columns: &[Vec<f64>], y: &[f64], closeness: f64) -> Vec<Vec<usize>> {
    let prints = row_fingerprints(columns);
    let tolerance = closeness * sd(y);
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

/// How many pairs of these fingerprints are the same.
fn equal_pairs(prints: impl Iterator<Item = u64>) -> f64 {
    let mut counts: HashMap<u64, usize> = HashMap::new();
    for print in prints {
        *counts.entry(print).or_default() += 1;
    }
    counts.into_values().map(pairs).sum()
}

/// How many pairs of rows would agree in every column by chance, as judged from each column: from the near misses,
/// which differ in it alone, and the odds that two of its values agree. Unlike a product of such odds, that holds
/// where the other columns depend on one another.
fn pairs_by_chance(columns: &[Vec<f64>]) -> Vec<f64> {
    let prints = row_fingerprints(columns);
    let identical = equal_pairs(prints.iter().copied());
    let from_near_misses = |(column, values): (usize, &Vec<f64>)| {
        let own = || values.iter().map(move |&value| fingerprint(column, value));
        let near_misses = equal_pairs(prints.iter().zip(own()).map(|(all, own)| all.wrapping_sub(own))) - identical;
        let same = equal_pairs(own());
        near_misses * same / (pairs(values.len()) - same).max(1.0)
    };
    columns.iter().enumerate().map(from_near_misses).collect()
}
