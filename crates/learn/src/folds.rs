//! Ways to divide rows into those that a model is trained on and those that it is scored on.

use crate::copies;
use base::random::{Rng, Seed, below, shuffled};
use base::stats::{mean, order, pick};

/// One division of some rows, as positions among them.
#[derive(Clone, Debug)]
pub struct Split {
    /// The rows to fit on.
    pub train: Vec<usize>,
    /// The rows that are held out, in rising order.
    pub test: Vec<usize>,
}

/// How rows are dealt into folds.
#[derive(Clone, Copy)]
pub enum Scheme<'a> {
    /// At random, into folds of nearly equal size.
    Shuffled,
    /// Into contiguous blocks along these positions, which are one for each row of the whole table.
    Blocks(&'a [f64]),
    /// One split, which holds out one of each five rows in order of this target.
    Holdout(&'a [f64]),
}

impl Split {
    /// The split of `count` rows that holds out these.
    pub fn holding_out(mut test: Vec<usize>, count: usize) -> Self {
        test.sort_unstable();
        Self { train: (0..count).filter(|position| test.binary_search(position).is_err()).collect(), test }
    }
}

/// Splits some `rows` of a table in `folds` ways, or in fewer where there are too few groups.
///
/// Rows with the same number in `groups`, which has one for each row of the table, stay on one side of every split.
pub fn divide(rows: &[usize], groups: Option<&[u32]>, scheme: Scheme, folds: usize, seed: Seed) -> Vec<Split> {
    let grouped = units(rows, groups);
    let units = if grouped.len() >= 2 { grouped } else { units(rows, None) };
    let folds = folds.min(units.len());
    let tests = match scheme {
        Scheme::Shuffled => at_random(units, folds, &mut seed.rng()),
        Scheme::Blocks(positions) => in_blocks(sorted_by_mean(units, rows, positions), folds),
        Scheme::Holdout(y) => vec![one_in_five(&sorted_by_mean(units, rows, &copies::coarse(y)), &mut seed.rng())],
    };
    tests.into_iter().map(|test| Split::holding_out(test, rows.len())).collect()
}

/// Positions in `rows`, gathered into the units that must stay on one side of a split.
fn units(rows: &[usize], groups: Option<&[u32]>) -> Vec<Vec<usize>> {
    let unit_of = |position: usize| groups.map_or(position, |of_row| of_row[rows[position]] as usize);
    let mut positions: Vec<usize> = (0..rows.len()).collect();
    positions.sort_by_key(|&position| unit_of(position));
    positions.chunk_by(|&a, &b| unit_of(a) == unit_of(b)).map(<[usize]>::to_vec).collect()
}

fn sorted_by_mean(units: Vec<Vec<usize>>, rows: &[usize], values: &[f64]) -> Vec<Vec<usize>> {
    let means: Vec<f64> = units.iter().map(|unit| mean(&pick(values, &pick(rows, unit)))).collect();
    pick(&units, &order(&means))
}

/// Each unit goes to the smallest fold so far, the largest units first.
fn at_random(units: Vec<Vec<usize>>, folds: usize, rng: &mut Rng) -> Vec<Vec<usize>> {
    let mut units = pick(&units, &shuffled(units.len(), rng));
    units.sort_by_key(|unit| std::cmp::Reverse(unit.len()));
    let mut tests: Vec<Vec<usize>> = vec![Vec::new(); folds];
    for unit in units {
        if let Some(smallest) = tests.iter_mut().min_by_key(|test| test.len()) {
            smallest.extend(unit);
        }
    }
    tests
}

/// A fold takes units in their order until it has its share of the rows that are left.
fn in_blocks(units: Vec<Vec<usize>>, folds: usize) -> Vec<Vec<usize>> {
    let mut tests: Vec<Vec<usize>> = vec![Vec::new(); folds];
    let mut rows_left: usize = units.iter().map(Vec::len).sum();
    let mut fold = 0;
    for (units_left, unit) in (1..=units.len()).rev().zip(units) {
        let is_full = tests[fold].len() * (folds - fold - 1) >= rows_left || units_left < folds - fold;
        if is_full && !tests[fold].is_empty() {
            fold += 1;
        }
        rows_left -= unit.len();
        tests[fold].extend(unit);
    }
    tests
}

/// One unit from each five in a row. A last few may give none, or the largest target would be held out too often.
fn one_in_five(units: &[Vec<usize>], rng: &mut Rng) -> Vec<usize> {
    let draw = |five: &[Vec<usize>]| five.get(below(units.len().min(5), rng)).cloned().unwrap_or_default();
    units.chunks(5).flat_map(draw).collect()
}
