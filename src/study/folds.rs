//! Which rows are held out when. All models share these splits.

use super::{Dataset, Settings, Validation};
use crate::job::packed;
use crate::random::{Seed, below, shuffled};
use crate::stats::{mean, order, pick};
use crate::{Result, ensure};
use serde::{Deserialize, Serialize};
use std::ops::Range;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "HeldOut", into = "HeldOut")]
pub struct Split {
    pub train: Vec<usize>,
    pub test: Vec<usize>,
}

/// A split as it is stored.
#[derive(Serialize, Deserialize)]
struct HeldOut {
    rows: usize,
    #[serde(with = "packed")]
    test: Vec<u32>,
}

impl From<Split> for HeldOut {
    fn from(Split { train, test }: Split) -> Self {
        Self { rows: train.len() + test.len(), test: test.into_iter().map(|row| row as u32).collect() }
    }
}

impl From<HeldOut> for Split {
    fn from(HeldOut { rows, test }: HeldOut) -> Self {
        Self::holding_out(test.into_iter().map(|row| row as usize).collect(), rows)
    }
}

/// They are stored with a study, so that its predictions keep their rows however a later version draws folds.
#[derive(Serialize, Deserialize)]
pub struct Folds {
    /// Never `Automatic`.
    pub validation: Validation,
    /// The first trains on all rows and holds out none.
    pub splits: Vec<Split>,
    /// The splits that rank the models, and the first repeat of them.
    pub ranking: Range<usize>,
    pub first_repeat: Range<usize>,
    /// Rows shuffled with no regard to chainage or specimen, for comparison. Empty where that is the ranking.
    pub shuffled: Range<usize>,
    pub description: String,
    seed: Seed,
}

/// The specimen of each row, where there are enough of them to hold some out, and some out of the rest.
fn specimens(data: &Dataset) -> Option<&[u32]> {
    data.specimens.as_ref().filter(|labels| labels.names.len() >= 3).map(|labels| &labels.of_row[..])
}

/// Where no specimen holds them together, copies of a row must still stay on its side.
fn copies(data: &Dataset) -> Option<&[u32]> {
    Some(&data.copy_of[..]).filter(|copy_of| !copy_of.is_empty())
}

/// Positions in `rows`, gathered into the units that must stay on one side of a split.
fn units(rows: &[usize], specimens: Option<&[u32]>) -> Vec<Vec<usize>> {
    let unit_of = |position: usize| specimens.map_or(position, |of_row| of_row[rows[position]] as usize);
    let mut positions: Vec<usize> = (0..rows.len()).collect();
    positions.sort_by_key(|&position| unit_of(position));
    positions.chunk_by(|&a, &b| unit_of(a) == unit_of(b)).map(<[usize]>::to_vec).collect()
}

fn sorted_by_mean(units: Vec<Vec<usize>>, rows: &[usize], values: &[f64]) -> Vec<Vec<usize>> {
    let means: Vec<f64> = units.iter().map(|unit| mean(&pick(values, &pick(rows, unit)))).collect();
    pick(&units, &order(&means))
}

impl Split {
    fn holding_out(mut test: Vec<usize>, count: usize) -> Self {
        test.sort_unstable();
        Self { train: (0..count).filter(|position| test.binary_search(position).is_err()).collect(), test }
    }
}

/// Splits `rows` in `folds` ways, as positions in `rows`. There are fewer folds where there are too few specimens.
pub fn divide(data: &Dataset, rows: &[usize], validation: Validation, folds: usize, seed: Seed) -> Vec<Split> {
    divide_units(data, rows, units(rows, specimens(data).or(copies(data))), validation, folds, seed)
}

fn divide_units(
    data: &Dataset,
    rows: &[usize],
    units: Vec<Vec<usize>>,
    validation: Validation,
    folds: usize,
    seed: Seed,
) -> Vec<Split> {
    if units.len() < 2 {
        return divide_units(data, rows, self::units(rows, None), validation, folds, seed);
    }
    let (mut rng, folds) = (seed.rng(), folds.min(units.len()));
    let mut tests: Vec<Vec<usize>> = vec![Vec::new(); folds];
    match validation {
        Validation::Holdout => {
            let strata = sorted_by_mean(units, rows, &super::copies::coarse(&data.y));
            // A last stratum of fewer than five may give nothing, or the largest target would be held out too often.
            let pick =
                |five: &[Vec<usize>]| five.get(below(strata.len().min(5), &mut rng)).cloned().unwrap_or_default();
            tests = vec![strata.chunks(5).flat_map(pick).collect()];
        }
        Validation::Blocks => {
            let (mut fold, mut rows_left, mut units_left) = (0, rows.len(), units.len());
            for unit in sorted_by_mean(units, rows, &data.chainage_m) {
                let is_full = tests[fold].len() * (folds - fold - 1) >= rows_left || units_left < folds - fold;
                fold += usize::from(is_full && !tests[fold].is_empty());
                (rows_left, units_left) = (rows_left - unit.len(), units_left - 1);
                tests[fold].extend(unit);
            }
        }
        _ => {
            let mut units = pick(&units, &shuffled(units.len(), &mut rng));
            units.sort_by_key(|unit| std::cmp::Reverse(unit.len()));
            for unit in units {
                tests.iter_mut().min_by_key(|test| test.len()).into_iter().for_each(|smallest| smallest.extend(&unit));
            }
        }
    }
    tests.into_iter().map(|test| Split::holding_out(test, rows.len())).collect()
}

impl Folds {
    pub fn new(data: &Dataset, settings: &Settings) -> Result<Self> {
        let (has_chainage, grouped) = (!data.chainage_m.is_empty(), specimens(data).is_some());
        let interleaved = specimens(data).filter(|_| has_chainage).is_some_and(|of_row| {
            let mut along = pick(of_row, &order(&data.chainage_m));
            along.dedup();
            along.len() > data.specimens.as_ref().map_or(0, |labels| labels.names.len())
        });
        ensure!(
            !(interleaved && settings.validation == Validation::Blocks),
            "The specimens recur along the chainage, so blocks would split them. Set that column to Not used, or choose folds by group."
        );
        let validation = match settings.validation {
            Validation::Automatic if has_chainage && !interleaved => Validation::Blocks,
            Validation::Automatic | Validation::Shuffled if grouped => Validation::Groups,
            Validation::Automatic => Validation::Shuffled,
            chosen => chosen,
        };
        ensure!(
            validation != Validation::Blocks || has_chainage,
            "Blocks need a chainage. Give a column that role under Columns, or choose another validation."
        );
        ensure!(
            validation != Validation::Groups || grouped,
            "Folds by group need a column with three or more groups. Give one the role Specimen under Columns, or choose another validation."
        );
        let (all, seed, folds): (Vec<usize>, _, _) =
            ((0..data.rows()).collect(), Seed::from(settings.seed).child(0), settings.folds as usize);
        let repeats = if validation == Validation::Blocks { 1 } else { settings.repeats as usize };
        let mut splits = vec![Split { train: all.clone(), test: Vec::new() }];
        (0..repeats).for_each(|repeat| splits.extend(divide(data, &all, validation, folds, seed.child(repeat))));
        let ranking = 1..splits.len();
        if matches!(validation, Validation::Blocks | Validation::Groups) {
            splits.extend(divide_units(
                data,
                &all,
                units(&all, copies(data)),
                Validation::Shuffled,
                folds,
                seed.child(repeats),
            ));
        }
        let each = ranking.len() / repeats;
        let description = match validation {
            Validation::Holdout => "a stratified 80/20 holdout".into(),
            Validation::Blocks => format!("{each} blocks of chainage"),
            Validation::Groups => {
                format!("{each} folds by {}", data.specimens.as_ref().map_or("group", |labels| &labels.column))
            }
            _ => format!("{each} shuffled folds"),
        } + &if repeats > 1 { format!(", repeated {repeats} times") } else { String::new() };
        Ok(Self {
            validation,
            first_repeat: 1..1 + each,
            shuffled: ranking.end..splits.len(),
            ranking,
            splits,
            description,
            seed: seed.child(repeats + 1),
        })
    }

    /// The folds inside one split's training rows, for tuning and stacking. They keep to the same kind of split.
    pub fn inner(&self, data: &Dataset, split: usize) -> Vec<Split> {
        let seed = self.seed.child(split);
        let (rows, folds) = (&self.splits[split].train, if data.rows() > super::tuning::LARGE_ROWS { 3 } else { 5 });
        match self.validation {
            _ if self.shuffled.contains(&split) => {
                divide_units(data, rows, units(rows, copies(data)), Validation::Shuffled, folds, seed)
            }
            Validation::Holdout => divide(data, rows, Validation::Shuffled, folds, seed),
            validation => divide(data, rows, validation, folds, seed),
        }
    }
}
