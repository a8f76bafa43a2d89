//! Scores a study's models, recommends one, and gives their prediction intervals.

use super::dataset::Dataset;
use super::fitted::{Entry, Study};
use super::folds::Folds;
use super::model_id::ModelId;
use crate::job::Context;
use base::stats::{finite, sd};
use base::text::count;
use base::{Result, error};
use learn::Learner;
use learn::metrics::{Metric, Pairs, mse};
use learn::validate::SplitResult;
use std::ops::Range;
use std::rc::Rc;

/// A fitted model, with its predictions set against the measurements.
pub struct Scored {
    /// Which model it is, and the handles to its fits.
    pub entry: Entry,
    /// One for each split.
    pub results: Rc<Vec<SplitResult>>,
    /// From the fit on all rows.
    pub training: Pairs,
    /// Pooled over the ranking's folds.
    pub held_out: Pairs,
    /// The mean squared error on held-out rows, by which models are ranked.
    pub mse: f64,
    /// Why it is never recommended. Empty for most.
    pub caveat: String,
}

/// A study's models, ranked on the same held-out rows.
pub struct Comparison {
    /// The rows that they were fitted to.
    pub data: Rc<Dataset>,
    /// The splits that they share.
    pub folds: Rc<Folds>,
    /// From the lowest held-out error to the highest.
    pub models: Vec<Scored>,
    /// The place in `models` of the simplest one within one standard error of the best.
    pub recommended: usize,
    /// The highest MSE that is within one standard error of the best.
    pub threshold: f64,
}

impl Scored {
    fn new(entry: &Entry, data: &Dataset, folds: &Folds, context: &Context) -> Result<Self> {
        let results = context.load(&entry.results)?;
        let training = pool(data, folds, &results, 0..1);
        let held_out = pool(data, folds, &results, folds.ranking.clone());
        let tested: usize = folds.ranking.clone().map(|index| folds.splits[index].test.len()).sum();
        let undefined = tested - held_out.rows.len();
        let mut caveats = vec![entry.candidate.caveat.clone()];
        if undefined > 0 {
            caveats.push(format!("Scored without {} where it has no value", count(undefined, "row")));
        }
        caveats.retain(|caveat| !caveat.is_empty());
        Ok(Self {
            entry: entry.clone(),
            mse: mse(&held_out.measured, &held_out.predicted).abs(),
            results,
            training,
            held_out,
            caveat: caveats.join(". "),
        })
    }

    /// What people call it.
    pub fn name(&self) -> String {
        self.entry.candidate.id.name()
    }
}

/// The measured and predicted values of these splits, without the rows that have no prediction.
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
    /// Ranks the models that are fitted so far, or recalls their ranking. Fails if there are none.
    pub fn of(study: &Study, context: &Context) -> Result<Rc<Self>> {
        let results: Vec<_> = study.entries.iter().map(|entry| &entry.results).collect();
        context.remember(&results, || Self::new(study, context))
    }

    fn new(study: &Study, context: &Context) -> Result<Self> {
        let data = context.load(&study.data)?;
        let folds = context.load(&study.folds)?;
        let score = |entry: &Entry| Scored::new(entry, &data, &folds, context);
        let mut models = study.entries.iter().map(score).collect::<Result<Vec<_>>>()?;
        models.sort_by(|a, b| a.mse.total_cmp(&b.mse));
        let best = models.iter().position(|model| model.caveat.is_empty()).or((!models.is_empty()).then_some(0));
        let best = best.ok_or_else(|| error!(NoResult, "No model has been fitted yet."))?;
        let mut comparison = Self { data, folds, models, recommended: best, threshold: 0.0 };
        comparison.threshold = comparison.models[best].mse + comparison.standard_error(&comparison.models[best]);
        comparison.recommended = comparison.simplest_within_threshold().unwrap_or(best);
        Ok(comparison)
    }

    /// Formulas come before learners, then fewer parameters. The models are in order of error, which settles ties.
    fn simplest_within_threshold(&self) -> Option<usize> {
        let close =
            self.models.iter().enumerate().filter(|(_, model)| model.caveat.is_empty() && model.mse <= self.threshold);
        let complexity = |model: &Scored| (!model.entry.candidate.is_formula(), model.results[0].parameters);
        close.min_by_key(|(_, model)| complexity(model)).map(|(index, _)| index)
    }

    /// Of the MSE: over the folds of one repeat, or over the rows of a single holdout.
    fn standard_error(&self, model: &Scored) -> f64 {
        match self.folds.ranking.len() {
            1 => {
                let squares: Vec<f64> = model.held_out.residuals().iter().map(|r| r * r).collect();
                sd(&squares) / (model.held_out.rows.len() as f64).sqrt()
            }
            _ => self.spread(model, Metric::Mse) / (self.folds.first_repeat.len() as f64).sqrt(),
        }
    }

    /// A model's measured and predicted values over these splits. Split 0 gives the training rows.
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

    /// The model with this id, or else the recommended one.
    pub fn chosen(&self, id: Option<&ModelId>) -> &Scored {
        self.models.iter().find(|model| Some(&model.entry.candidate.id) == id).unwrap_or(&self.models[self.recommended])
    }

    /// The same, but the mean or a published equation only if it is asked for or no model is fitted.
    pub fn chosen_fitted(&self, id: Option<&ModelId>) -> &Scored {
        let chosen = self.chosen(id);
        let serves = |model: &&Scored| Some(&model.entry.candidate.id) == id || model.entry.candidate.is_fitted();
        [chosen].into_iter().chain(&self.models).find(serves).unwrap_or(chosen)
    }
}
