//! Fits one model on some splits. Scaling, tuning and stacking see only the split's training rows.

use super::folds::{Folds, Split};
use super::metrics::mse;
use super::tuning::{Trial, tune};
use super::{Candidate, Dataset, Entry, Method, Settings};
use crate::job::{Asset, Context, Job, Lane, packed};
use crate::learn::stack::{self, Combiner};
use crate::learn::{Learner, Model, Predict, matrix};
use crate::random::Seed;
use crate::stats::pick;
use crate::{Result, error};
use ndarray::{Array2, ArrayView2, Axis};
use serde::{Deserialize, Serialize};

/// What one model gave on one split.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SplitResult {
    /// On the held-out rows, or for the first split on all the rows that it was trained on.
    #[serde(with = "packed")]
    pub predicted: Vec<f64>,
    /// On the training rows, each by a model that did not see it. Only a base learner has these.
    #[serde(with = "packed")]
    pub out_of_fold: Vec<f64>,
    pub trials: Vec<Trial>,
    /// The settings that tuning chose.
    pub tuned: Option<Learner>,
    /// The stack's weights, whichever combiner it uses.
    pub weights: Vec<f64>,
    pub parameters: usize,
}

/// Training rows and their target.
pub struct Rows {
    pub x: Array2<f64>,
    pub y: Vec<f64>,
}

impl Rows {
    pub fn of(x: ArrayView2<f64>, y: &[f64], rows: &[usize]) -> Self {
        Self {
            x: Array2::from_shape_fn((rows.len(), x.ncols()), |(row, input)| x[(rows[row], input)]),
            y: pick(y, rows),
        }
    }

    /// The MSE over the folds, and each row's prediction by the model that did not see it.
    pub fn cross_validate(&self, folds: &[Split], fit: impl Fn(&Self) -> Result<Model>) -> Result<(f64, Vec<f64>)> {
        let mut predicted = vec![f64::NAN; self.y.len()];
        for fold in folds {
            let model = fit(&Self::of(self.x.view(), &self.y, &fold.train))?;
            fold.test
                .iter()
                .zip(model.predict(self.x.select(Axis(0), &fold.test).view()))
                .for_each(|(&row, value)| predicted[row] = value);
        }
        Ok((mse(&self.y, &predicted), predicted))
    }
}

#[derive(Serialize, Deserialize)]
pub struct FitSplits {
    pub data: Asset<Dataset>,
    pub folds: Asset<Folds>,
    pub settings: Settings,
    pub method: Method,
    pub splits: Vec<usize>,
    /// The results of the stack's base learners.
    pub bases: Vec<Asset<Vec<SplitResult>>>,
}

/// Results, with the models of the splits that keep theirs.
pub type Batch = Vec<(SplitResult, Option<Model>)>;

pub fn seed_of_split(settings: &Settings, split: usize) -> Seed {
    Seed::from(settings.seed).child(1).child(split).child(1)
}

impl FitSplits {
    fn single(
        &self,
        learner: &Learner,
        is_base: bool,
        train: &Rows,
        inner: &dyn Fn() -> Vec<Split>,
        seed: Seed,
        all_rows: usize,
    ) -> Result<(SplitResult, Model)> {
        let fit = |learner: &Learner, rows: &Rows| learner.fit(rows.x.view(), &rows.y, self.settings.standardise, seed);
        let validate = |learner: &Learner| train.cross_validate(&inner(), |rows| fit(learner, rows));
        let mut result = SplitResult::default();
        match tune(learner, self.settings.tuning, all_rows, seed, validate)? {
            Some(tuned) => {
                (result.tuned, result.out_of_fold, result.trials) = (Some(tuned.learner), tuned.validated, tuned.trials)
            }
            None if is_base => result.out_of_fold = validate(learner)?.1,
            None => {}
        }
        let model = fit(result.tuned.as_ref().unwrap_or(learner), train)?;
        Ok((result, model))
    }

    fn stack(&self, train: &Rows, inner: &[Split], seed: Seed) -> Result<(SplitResult, Model)> {
        let error = |combiner: Combiner| {
            Ok(train.cross_validate(inner, |rows| Ok(combiner.fit(rows.x.view(), &rows.y, seed)))?.0)
        };
        let errors = Combiner::ALL.into_iter().map(error).collect::<Result<Vec<f64>>>()?;
        // The booster is by far the larger model, so it must win clearly.
        let chosen = self.settings.combiner.unwrap_or(if errors[1] < 0.95 * errors[0] {
            Combiner::Booster
        } else {
            Combiner::Weights
        });
        let trial = |(combiner, error): (Combiner, f64)| Trial {
            settings: combiner.name().into(),
            rmse: error.sqrt(),
            chosen: combiner == chosen,
        };
        let (trials, weights) =
            (Combiner::ALL.into_iter().zip(errors).map(trial).collect(), stack::weights(train.x.view(), &train.y));
        Ok((SplitResult { trials, weights, ..SplitResult::default() }, chosen.fit(train.x.view(), &train.y, seed)))
    }

    fn split(&self, index: usize, context: &Context) -> Result<(SplitResult, Option<Model>)> {
        let (data, folds) = (context.load(&self.data)?, context.load(&self.folds)?);
        let (split, seed) = (&folds.splits[index], seed_of_split(&self.settings, index));
        let inner = || folds.inner(&data, index);
        let (mut result, model, shown) = match &self.method {
            Method::Single { learner, is_base } => {
                let learner = if index == 0 { learner.clone() } else { learner.in_a_fold() };
                let train = Rows::of(data.x(), &data.y, &split.train);
                let (result, model) = self.single(&learner, *is_base, &train, &inner, seed, data.rows())?;
                (result, model, if index == 0 { train.x } else { data.x().select(Axis(0), &split.test) })
            }
            Method::Stack => {
                let bases = self.bases.iter().map(|base| context.load(base)).collect::<Result<Vec<_>>>()?;
                let across = |part: fn(&SplitResult) -> &Vec<f64>| {
                    matrix(&bases.iter().map(|base| part(&base[index])).collect::<Vec<_>>())
                };
                let train = Rows { x: across(|base| &base.out_of_fold), y: pick(&data.y, &split.train) };
                let (mut result, model) = self.stack(&train, &inner(), seed)?;
                result.parameters = bases.iter().map(|base| base[index].parameters).sum();
                (result, model, across(|base| &base.predicted))
            }
        };
        result.predicted = model.predict(shown.view());
        result.parameters += model.parameters();
        Ok((result, (index < folds.first_repeat.end).then_some(model)))
    }
}

impl Job for FitSplits {
    type Output = Asset<Batch>;

    fn lane(&self) -> Lane {
        Lane::Bulk
    }

    fn run(self, context: &Context) -> Result<Self::Output> {
        context.store(&self.splits.iter().map(|&index| self.split(index, context)).collect::<Result<Batch>>()?)
    }
}

/// Joins one model's batches, in the order of the splits.
#[derive(Serialize, Deserialize)]
pub struct Collect {
    pub candidate: Candidate,
    pub batches: Vec<Asset<Batch>>,
}

impl Job for Collect {
    type Output = Entry;

    fn run(self, context: &Context) -> Result<Entry> {
        let batches = self.batches.iter().map(|batch| context.read(batch)).collect::<Result<Vec<Batch>>>()?;
        let (results, models): (Vec<_>, Vec<_>) = batches.into_iter().flatten().unzip();
        let mut models = models.into_iter().flatten();
        let model = context.store(&models.next().ok_or_else(|| error!("No model was fitted."))?)?;
        Ok(Entry {
            candidate: self.candidate,
            results: context.store(&results)?,
            model,
            fold_models: context.store(&models.collect())?,
        })
    }
}
