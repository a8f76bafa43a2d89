//! Fits one model on one split. Scaling, tuning and stacking see only the split's training rows.

use crate::folds::Split;
use crate::metrics::mse;
use crate::model::{Learner, Model};
use crate::predict::Predict;
use crate::stack::{self, Combiner};
use crate::tuning::{Trial, Tuning, tune};
use base::Result;
use base::random::Seed;
use base::stats::pick;
use ndarray::{Array2, ArrayView2, Axis};

/// What one model gave on one split.
#[derive(Clone, Debug, Default)]
pub struct SplitResult {
    /// On the held-out rows, or for the first split on all the rows that it was trained on.
    pub predicted: Vec<f64>,
    /// On the training rows, each by a model that did not see it. Only a base learner has these.
    pub out_of_fold: Vec<f64>,
    /// What tuning, or the choice of a combiner, tried.
    pub trials: Vec<Trial>,
    /// The settings that tuning chose.
    pub tuned: Option<Learner>,
    /// The stack's weights, whichever combiner it uses.
    pub weights: Vec<f64>,
    /// How many numbers were fitted.
    pub parameters: usize,
}

/// Training rows and their target.
pub struct Rows {
    /// A row for each case, and a column for each input.
    pub x: Array2<f64>,
    /// The target of each row.
    pub y: Vec<f64>,
}

impl Rows {
    /// A copy of these rows of a table, in the order given.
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

/// The training rows of one split, and how to fit them.
pub struct Training<'a> {
    /// The rows.
    pub rows: &'a Rows,
    /// Makes the folds within those rows, for tuning and stacking.
    pub inner_folds: &'a dyn Fn() -> Vec<Split>,
    /// The size of the whole table, by which automatic tuning is the same in every split.
    pub table_rows: usize,
    /// How a learner's settings are chosen.
    pub tuning: Tuning,
    /// Whether SVR and the MLP get standardised inputs.
    pub standardise: bool,
    /// Of every random step.
    pub seed: Seed,
}

impl Training<'_> {
    /// Tunes a learner and fits it. A base of the stack also gets its out-of-fold predictions.
    pub fn single(&self, learner: &Learner, is_base: bool) -> Result<(SplitResult, Model)> {
        let fit = |learner: &Learner, rows: &Rows| learner.fit(rows.x.view(), &rows.y, self.standardise, self.seed);
        let validate = |learner: &Learner| self.rows.cross_validate(&(self.inner_folds)(), |rows| fit(learner, rows));
        let mut result = SplitResult::default();
        match tune(learner, self.tuning, self.table_rows, self.seed, validate)? {
            Some(tuned) => {
                result.tuned = Some(tuned.learner);
                result.out_of_fold = tuned.validated;
                result.trials = tuned.trials;
            }
            None if is_base => result.out_of_fold = validate(learner)?.1,
            None => {}
        }
        let model = fit(result.tuned.as_ref().unwrap_or(learner), self.rows)?;
        Ok((result, model))
    }

    /// Fits a stack's combiner to rows of its bases' predictions: the given one, or the better on the inner folds.
    pub fn stack(&self, combiner: Option<Combiner>) -> Result<(SplitResult, Model)> {
        let inner = (self.inner_folds)();
        let fit = |combiner: Combiner, rows: &Rows| combiner.fit(rows.x.view(), &rows.y, self.seed);
        let error = |combiner| self.rows.cross_validate(&inner, |rows| Ok(fit(combiner, rows))).map(|(mse, _)| mse);
        let of_weights = error(Combiner::Weights)?;
        let of_booster = error(Combiner::Booster)?;
        // The booster is by far the larger model, so it must win clearly.
        let better = if of_booster < 0.95 * of_weights { Combiner::Booster } else { Combiner::Weights };
        let chosen = combiner.unwrap_or(better);
        let trial = |(combiner, mse): (Combiner, f64)| Trial {
            settings: combiner.name().into(),
            rmse: mse.sqrt(),
            chosen: combiner == chosen,
        };
        let trials = [(Combiner::Weights, of_weights), (Combiner::Booster, of_booster)].map(trial).into();
        let weights = stack::weights(self.rows.x.view(), &self.rows.y);
        Ok((SplitResult { trials, weights, ..SplitResult::default() }, fit(chosen, self.rows)))
    }
}
