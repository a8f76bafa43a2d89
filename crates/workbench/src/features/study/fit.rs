//! Fits one model on some splits. Scaling, tuning and stacking see only the split's training rows.

use super::candidates::{Candidate, Method};
use super::dataset::Dataset;
use super::fitted::Entry;
use super::folds::Folds;
use super::settings::Settings;
use crate::job::{Asset, Context, Job, Lane};
use crate::saved::Form;
use base::random::Seed;
use base::stats::pick;
use base::{Result, error};
use learn::validate::{Rows, SplitResult, Training};
use learn::{Model, Predict, matrix};
use ndarray::Axis;
use serde::{Deserialize, Serialize};

/// The job that fits one model on some of a study's splits.
#[derive(Serialize, Deserialize)]
pub struct FitSplits {
    /// All the study's rows, of which each split takes its own.
    pub data: Asset<Dataset>,
    /// All the study's splits.
    pub folds: Asset<Folds>,
    /// As they take effect.
    pub settings: Settings,
    /// What is fitted.
    pub method: Method,
    /// The ones to fit, by their place in [`Folds::splits`].
    pub splits: Vec<usize>,
    /// The results of the stack's base learners.
    pub bases: Vec<Asset<Vec<SplitResult>>>,
}

/// Results, with the models of the splits that keep theirs.
pub type Batch = Vec<(SplitResult, Option<Model>)>;

/// The seed that every model is fitted with on this split.
pub fn seed_of_split(settings: &Settings, split: usize) -> Seed {
    Seed::from(settings.seed).child(1).child(split).child(1)
}

impl FitSplits {
    /// The result on one split, with the model if the split keeps it.
    fn split(&self, index: usize, context: &Context) -> Result<(SplitResult, Option<Model>)> {
        let data = context.load(&self.data)?;
        let folds = context.load(&self.folds)?;
        let split = &folds.splits[index];
        let inner_folds = &|| folds.inner(&data, index);
        let Settings { tuning, standardise, combiner, .. } = self.settings;
        let seed = seed_of_split(&self.settings, index);
        let table_rows = data.rows();
        let (mut result, model, to_predict) = match &self.method {
            Method::Single { learner, is_base } => {
                let learner = if index == 0 { learner.clone() } else { learner.in_a_fold() };
                let train = Rows::of(data.x(), &data.y, &split.train);
                let training = Training { rows: &train, inner_folds, table_rows, tuning, standardise, seed };
                let (result, model) = training.single(&learner, *is_base)?;
                let to_predict = if index == 0 { train.x } else { data.x().select(Axis(0), &split.test) };
                (result, model, to_predict)
            }
            Method::Stack => {
                let bases = self.bases.iter().map(|base| context.load(base)).collect::<Result<Vec<_>>>()?;
                let across = |part: fn(&SplitResult) -> &Vec<f64>| {
                    matrix(&bases.iter().map(|base| part(&base[index])).collect::<Vec<_>>())
                };
                let train = Rows { x: across(|base| &base.out_of_fold), y: pick(&data.y, &split.train) };
                let training = Training { rows: &train, inner_folds, table_rows, tuning, standardise, seed };
                let (mut result, model) = training.stack(combiner)?;
                result.parameters = bases.iter().map(|base| base[index].parameters).sum();
                (result, model, across(|base| &base.predicted))
            }
        };
        result.predicted = model.predict(to_predict.view());
        result.parameters += model.parameters();
        Ok((result, (index < folds.first_repeat.end).then_some(model)))
    }
}

impl Job for FitSplits {
    const NAME: &str = "FitSplits";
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
    /// The model that the batches belong to.
    pub candidate: Candidate,
    /// What its [`FitSplits`] jobs returned.
    pub batches: Vec<Asset<Batch>>,
}

impl Job for Collect {
    const NAME: &str = "Collect";
    type Output = Entry;

    fn run(self, context: &Context) -> Result<Entry> {
        // The models stay in their saved form, which is all that is needed to store them again.
        let batches =
            self.batches.iter().map(|batch| context.read_form(&batch.id)).collect::<Result<Vec<Form<Batch>>>>()?;
        let (results, models): (Vec<_>, Vec<_>) = batches.into_iter().flatten().unzip();
        let mut models = models.into_iter().flatten();
        let on_all_rows = models.next().ok_or_else(|| error!(NoResult, "No model was fitted."))?;
        Ok(Entry {
            candidate: self.candidate,
            results: context.store_form(&results)?,
            model: context.store_form(&on_all_rows)?,
            fold_models: context.store_form(&models.collect())?,
        })
    }
}
