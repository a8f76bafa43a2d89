//! Scores a study's models, recommends one, and gives their prediction intervals.

use super::fit::SplitResult;
use super::folds::Folds;
use super::metrics::{Metric, adjusted, mse};
use super::{Dataset, Entry, Study};
use crate::job::Context;
use crate::learn::Learner;
use crate::stats::{finite, sd, sorted};
use crate::{Result, error};
use std::ops::Range;
use std::rc::Rc;

/// Measured and predicted values, on the rows where the model has a value.
#[derive(Clone, Debug, Default)]
pub struct Pairs {
    pub rows: Vec<usize>,
    pub measured: Vec<f64>,
    pub predicted: Vec<f64>,
    inputs: usize,
}

impl Pairs {
    pub fn score(&self, metric: Metric) -> f64 {
        if metric != Metric::AdjustedR2 {
            return metric.of(&self.measured, &self.predicted, self.inputs);
        }
        // A row that each repeat holds out again is still one row.
        let mut rows = self.rows.clone();
        rows.sort_unstable();
        rows.dedup();
        adjusted(self.score(Metric::R2), rows.len(), self.inputs)
    }

    pub fn residuals(&self) -> Vec<f64> {
        self.measured.iter().zip(&self.predicted).map(|(measured, predicted)| measured - predicted).collect()
    }
}

pub struct Scored {
    pub entry: Entry,
    pub results: Rc<Vec<SplitResult>>,
    pub training: Pairs,
    /// Pooled over the ranking's folds.
    pub held_out: Pairs,
    pub mse: f64,
    /// Why it is never recommended. Empty for most.
    pub caveat: String,
}

pub struct Comparison {
    pub data: Rc<Dataset>,
    pub folds: Rc<Folds>,
    /// From the lowest held-out error to the highest.
    pub models: Vec<Scored>,
    pub recommended: usize,
    /// The highest MSE that is within one standard error of the best.
    pub threshold: f64,
}

impl Scored {
    pub fn name(&self) -> &str {
        &self.entry.candidate.name
    }

    /// How many new rows in a hundred the interval holds: 90, unless there are too few held-out errors to reach that.
    pub fn coverage_percent(&self) -> usize {
        (100 * self.held_out.rows.len() / (self.held_out.rows.len() + 1)).min(90)
    }

    /// Half the width of the interval: the conformal quantile of the held-out errors.
    pub fn margin(&self) -> f64 {
        let errors = sorted(&self.held_out.residuals().iter().map(|residual| residual.abs()).collect::<Vec<_>>());
        let rank = (0.9 * (errors.len() + 1) as f64).ceil() as usize;
        errors.get(rank - 1).or(errors.last()).copied().unwrap_or(f64::NAN)
    }
}

fn pool(data: &Dataset, folds: &Folds, results: &[SplitResult], splits: Range<usize>) -> Pairs {
    let mut pairs = Pairs { inputs: data.inputs.len(), ..Pairs::default() };
    for index in splits {
        let rows = if index == 0 { &folds.splits[0].train } else { &folds.splits[index].test };
        for (&row, &predicted) in
            rows.iter().zip(&results[index].predicted).filter(|(_, predicted)| predicted.is_finite())
        {
            pairs.rows.push(row);
            pairs.measured.push(data.y[row]);
            pairs.predicted.push(predicted);
        }
    }
    pairs
}

impl Comparison {
    pub fn of(study: &Study, context: &Context) -> Result<Rc<Self>> {
        context.remember(&study.entries.iter().map(|entry| &entry.results).collect::<Vec<_>>(), || {
            Self::new(study, context)
        })
    }

    fn new(study: &Study, context: &Context) -> Result<Self> {
        let (data, folds) = (context.load(&study.data)?, context.load(&study.folds)?);
        let score =
            |entry: &Entry| {
                let results = context.load(&entry.results)?;
                let (training, held_out) =
                    (pool(&data, &folds, &results, 0..1), pool(&data, &folds, &results, folds.ranking.clone()));
                let undefined = folds.ranking.clone().map(|index| folds.splits[index].test.len()).sum::<usize>()
                    - held_out.rows.len();
                let mut caveats = vec![entry.candidate.caveat.clone()];
                caveats.extend((undefined > 0).then(|| {
                    format!("Scored without {} where it has no value", crate::document::count(undefined, "row"))
                }));
                caveats.retain(|caveat| !caveat.is_empty());
                Ok(Scored {
                    entry: entry.clone(),
                    mse: mse(&held_out.measured, &held_out.predicted).abs(),
                    results,
                    training,
                    held_out,
                    caveat: caveats.join(". "),
                })
            };
        let mut models = study.entries.iter().map(score).collect::<Result<Vec<_>>>()?;
        models.sort_by(|a, b| a.mse.total_cmp(&b.mse));
        let best = models.iter().position(|model| model.caveat.is_empty()).or((!models.is_empty()).then_some(0));
        let best = best.ok_or_else(|| error!("No model has been fitted yet."))?;
        let mut comparison = Self { data, folds, models, recommended: best, threshold: 0.0 };
        comparison.threshold = comparison.models[best].mse + comparison.standard_error(&comparison.models[best]);
        // Formulas before learners, then fewer parameters. The models are in order of error, which settles ties.
        let simplicity = |&index: &usize| {
            (!comparison.models[index].entry.candidate.is_formula(), comparison.models[index].results[0].parameters)
        };
        let is_close = |&index: &usize| {
            comparison.models[index].caveat.is_empty() && comparison.models[index].mse <= comparison.threshold
        };
        comparison.recommended = (0..comparison.models.len()).filter(is_close).min_by_key(simplicity).unwrap_or(best);
        Ok(comparison)
    }

    /// Of the MSE: over the folds of one repeat, or over the rows of a single holdout.
    fn standard_error(&self, model: &Scored) -> f64 {
        match self.folds.ranking.len() {
            1 => {
                sd(&model.held_out.residuals().iter().map(|r| r * r).collect::<Vec<_>>())
                    / (model.held_out.rows.len() as f64).sqrt()
            }
            _ => self.spread(model, Metric::Mse) / (self.folds.first_repeat.len() as f64).sqrt(),
        }
    }

    pub fn pooled(&self, model: &Scored, splits: Range<usize>) -> Pairs {
        pool(&self.data, &self.folds, &model.results, splits)
    }

    /// The standard deviation of a metric over the ranking's folds.
    pub fn spread(&self, model: &Scored, metric: Metric) -> f64 {
        sd(&finite(self.folds.ranking.clone().map(|index| self.pooled(model, index..index + 1).score(metric))))
    }

    /// Whether the recommended model predicts held-out rows clearly better than the mean does.
    pub fn has_skill(&self) -> bool {
        let is_mean = |model: &&Scored| model.entry.candidate.learner() == Some(&Learner::Mean);
        let beats_the_mean = self.models.iter().filter(is_mean).all(|mean| mean.mse > self.threshold);
        beats_the_mean && self.models[self.recommended].held_out.score(Metric::R2) > 0.0
    }

    /// The model of this name, or else the recommended one.
    pub fn chosen(&self, name: &str) -> &Scored {
        self.models.iter().find(|model| model.name() == name).unwrap_or(&self.models[self.recommended])
    }

    /// The same, but never the mean or a published equation while there is a fitted model.
    pub fn chosen_fitted(&self, name: &str) -> &Scored {
        let mut choices = [self.chosen(name)].into_iter().chain(&self.models);
        choices.find(|model| model.name() == name || model.entry.candidate.is_fitted()).unwrap_or(self.chosen(name))
    }
}
