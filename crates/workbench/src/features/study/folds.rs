//! Which rows are held out when. All models share these splits.

use super::dataset::Dataset;
use super::settings::{Settings, Validation};
use base::random::Seed;
use base::stats::{order, pick};
use base::{Result, ensure};
use learn::folds::{Scheme, Split};
use learn::tuning::LARGE_ROWS;
use std::ops::Range;

/// A study's splits into training and held-out rows.
///
/// They are stored with a study, so that its predictions keep their rows however a later version draws folds.
pub struct Folds {
    /// Never `Automatic`.
    pub validation: Validation,
    /// The first trains on all rows and holds out none.
    pub splits: Vec<Split>,
    /// The splits that rank the models.
    pub ranking: Range<usize>,
    /// The part of `ranking` in which no row is held out twice.
    pub first_repeat: Range<usize>,
    /// Rows shuffled with no regard to chainage or specimen, for comparison. Empty where that is the ranking.
    pub shuffled: Range<usize>,
    /// The validation in words, such as "5 blocks of chainage".
    pub description: String,
    pub(super) seed: Seed,
}

/// The specimen of each row, where there are enough of them to hold some out, and some out of the rest.
fn specimens(data: &Dataset) -> Option<&[u32]> {
    data.specimens.as_ref().filter(|labels| labels.names.len() >= 3).map(|labels| &labels.of_row[..])
}

/// Where no specimen holds them together, copies of a row must still stay on its side.
fn copies(data: &Dataset) -> Option<&[u32]> {
    Some(&data.copy_of[..]).filter(|copy_of| !copy_of.is_empty())
}

/// Splits `rows` in the way that a validation asks, as positions in `rows`.
fn divide(data: &Dataset, rows: &[usize], validation: Validation, folds: usize, seed: Seed) -> Vec<Split> {
    let scheme = match validation {
        Validation::Holdout => Scheme::Holdout(&data.y),
        Validation::Blocks => Scheme::Blocks(&data.chainage_m),
        Validation::Automatic | Validation::Shuffled | Validation::Groups => Scheme::Shuffled,
    };
    learn::folds::divide(rows, specimens(data).or(copies(data)), scheme, folds, seed)
}

/// The same with no regard to chainage or specimen.
fn shuffle(data: &Dataset, rows: &[usize], folds: usize, seed: Seed) -> Vec<Split> {
    learn::folds::divide(rows, copies(data), Scheme::Shuffled, folds, seed)
}

/// Whether a specimen comes back further along the chainage, after another one.
fn specimens_recur(data: &Dataset) -> bool {
    specimens(data).is_some_and(|of_row| {
        let mut along = pick(of_row, &order(&data.chainage_m));
        along.dedup();
        along.len() > data.specimens.as_ref().map_or(0, |labels| labels.names.len())
    })
}

/// The validation that takes effect, which is never `Automatic`.
fn choose_validation(data: &Dataset, settings: &Settings) -> Result<Validation> {
    let has_chainage = !data.chainage_m.is_empty();
    let grouped = specimens(data).is_some();
    let interleaved = has_chainage && specimens_recur(data);
    ensure!(
        !(interleaved && settings.validation == Validation::Blocks),
        Invalid,
        "The specimens recur along the chainage, so blocks would split them. Set that column to Not used, or \
         choose folds by group."
    );
    let validation = match settings.validation {
        Validation::Automatic if has_chainage && !interleaved => Validation::Blocks,
        Validation::Automatic | Validation::Shuffled if grouped => Validation::Groups,
        Validation::Automatic => Validation::Shuffled,
        chosen => chosen,
    };
    ensure!(
        validation != Validation::Blocks || has_chainage,
        Missing,
        "Blocks need a chainage. Give a column that role under Columns, or choose another validation."
    );
    ensure!(
        validation != Validation::Groups || grouped,
        Missing,
        "Folds by group need a column with three or more groups. Give one the role Specimen under Columns, or \
         choose another validation."
    );
    Ok(validation)
}

/// The validation in words, with `folds` splits to each repeat.
fn describe(data: &Dataset, validation: Validation, folds: usize, repeats: usize) -> String {
    let once = match validation {
        Validation::Holdout => "a stratified 80/20 holdout".into(),
        Validation::Blocks => format!("{folds} blocks of chainage"),
        Validation::Groups => {
            format!("{folds} folds by {}", data.specimens.as_ref().map_or("group", |labels| &labels.column))
        }
        _ => format!("{folds} shuffled folds"),
    };
    if repeats > 1 { format!("{once}, repeated {repeats} times") } else { once }
}

impl Folds {
    /// Draws the splits. Fails if the table lacks the column that the validation needs.
    pub fn new(data: &Dataset, settings: &Settings) -> Result<Self> {
        let validation = choose_validation(data, settings)?;
        let all: Vec<usize> = (0..data.rows()).collect();
        let seed = Seed::from(settings.seed).child(0);
        let folds = settings.folds as usize;
        let repeats = if validation == Validation::Blocks { 1 } else { settings.repeats as usize };
        let mut splits = vec![Split { train: all.clone(), test: Vec::new() }];
        for repeat in 0..repeats {
            splits.extend(divide(data, &all, validation, folds, seed.child(repeat)));
        }
        let ranking = 1..splits.len();
        if matches!(validation, Validation::Blocks | Validation::Groups) {
            splits.extend(shuffle(data, &all, folds, seed.child(repeats)));
        }
        let each = ranking.len() / repeats;
        let description = describe(data, validation, each, repeats);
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
        let rows = &self.splits[split].train;
        let folds = if data.rows() > LARGE_ROWS { 3 } else { 5 };
        match self.validation {
            _ if self.shuffled.contains(&split) => shuffle(data, rows, folds, seed),
            Validation::Holdout => divide(data, rows, Validation::Shuffled, folds, seed),
            validation => divide(data, rows, validation, folds, seed),
        }
    }
}
