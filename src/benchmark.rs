//! The job with which the benchmark times single methods in the site's own worker.

use crate::document::ResultTable;
use crate::explain::{lime, partial_dependence};
use crate::explore::mixture::{self, Points};
use crate::import::Source;
use crate::job::{Context, Job, packed};
use crate::learn::formula::{self, Effort, Objective, search_bounds};
use crate::learn::stack::{Combiner, Stacked};
use crate::learn::{Learner, Model, Predict, Scaler, matrix};
use crate::optimise::{Algorithm, Search};
use crate::random::Seed;
use crate::stats::Span;
use crate::study::folds::Folds;
use crate::study::{Dataset, Family, Settings};
use crate::{Result, error, tunnel};
use ndarray::ArrayView2;
use serde::{Deserialize, Serialize};
use std::hint::black_box;

#[derive(Serialize, Deserialize)]
enum Work {
    /// Gives nothing.
    Fit(Learner),
    /// Gives the predictions for the unseen rows.
    Predict(Learner),
    /// Gives the BIC of one to six classes.
    Mixture,
    /// On an even stack of the five base learners. LIME gives its slopes, and PDP each input's range.
    Lime,
    Pdp,
    /// DE's whole budget on one of M1 to M6. Gives the MSE, then the ends of the box.
    Evolve(usize),
    /// Gives each row's outer fold in a default study, and then its inner fold within each split, or −1.
    Folds,
}

/// The work as JSON and how often to do it, then the inputs, the target and the unseen rows, each row by row.
#[derive(Serialize, Deserialize)]
pub struct Measure {
    work: String,
    repeats: usize,
    #[serde(with = "packed")]
    x: Vec<f64>,
    #[serde(with = "packed")]
    y: Vec<f64>,
    #[serde(with = "packed")]
    unseen: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
pub struct Values(#[serde(with = "packed")] Vec<f64>);

fn fold_numbers(source: &Source, context: &Context) -> Result<Vec<f64>> {
    let data = Dataset::load(source, context)?;
    let folds = Folds::new(&data, &Settings::default())?;
    let mut numbers = vec![vec![-1.0; data.rows()]; 1 + folds.splits.len()];
    for (index, split) in folds.splits.iter().enumerate() {
        split.test.iter().for_each(|&row| numbers[0][row] = index as f64 - 1.0);
        for (fold, inner) in folds.inner(&data, index).iter().enumerate() {
            inner.test.iter().for_each(|&position| numbers[1 + index][split.train[position]] = fold as f64);
        }
    }
    Ok(numbers.concat())
}

impl Measure {
    fn rows<'a>(&self, values: &'a [f64]) -> Result<ArrayView2<'a, f64>> {
        let inputs = self.x.len() / self.y.len();
        ArrayView2::from_shape((values.len() / inputs, inputs), values).map_err(|cause| error!("{cause}"))
    }

    fn once(&self, work: &Work, context: &Context) -> Result<Vec<f64>> {
        let (x, y, seed) = (self.rows(&self.x)?, &self.y, Seed(1));
        let fit = |learner: &Learner| learner.fit(x, y, true, seed);
        let stack = || {
            let bases = Family::BASES
                .iter()
                .filter_map(|family| family.learner(false))
                .map(|learner| fit(&learner))
                .collect::<Result<_>>()?;
            Ok(Stacked { top: Combiner::Weights.fit(matrix(&[y; 5]).view(), y, seed), bases })
        };
        let key = (y.len(), y[0]);
        Ok(match work {
            Work::Fit(learner) => black_box(fit(learner)).map(|_| Vec::new())?,
            Work::Predict(learner) => {
                // A copy has to prepare itself for prediction again, so that this is timed too.
                Model::clone(&*context.remember(&(key, learner), || fit(learner))?).predict(self.rows(&self.unseen)?)
            }
            Work::Mixture => {
                let points = Points::new(x);
                (1..=6)
                    .filter_map(|classes| mixture::Settings::default().fit(&points, classes, seed))
                    .map(|fit| fit.bic())
                    .collect()
            }
            Work::Lime => lime(
                &*context.remember(&key, stack)?,
                &x.row(0).to_vec(),
                &Scaler::each(x, true),
                5000,
                &mut seed.rng(),
            )
            .map(|lime| lime.slopes)
            .unwrap_or_default(),
            Work::Pdp => {
                let stack = context.remember(&key, stack)?;
                (0..x.ncols())
                    .map(|input| partial_dependence(&*stack, x, input, Span::of(x.column(input).to_vec())).importance())
                    .collect()
            }
            Work::Evolve(model) => {
                let settings = formula::Settings {
                    formula: tunnel::MODELS[*model].fitted()?.formula,
                    limits: Vec::new(),
                    effort: Effort::LIGHT,
                };
                let (bounds, mut objective) =
                    (search_bounds(&settings, x, y, seed)?, Objective::new(&settings.formula, x, y));
                let mut search = Search::new(Algorithm::De, bounds.clone(), 1000, seed, |p: &[f64]| objective.mse(p));
                search.run(0.0);
                [search.best().cost].into_iter().chain(bounds.iter().flat_map(|span| [span.low, span.high])).collect()
            }
            Work::Folds => fold_numbers(
                &Source::of_table(
                    "",
                    &ResultTable::empty("").number("x", x.column(0).to_vec()).number("y", y.clone()),
                    true,
                    context,
                )?,
                context,
            )?,
        })
    }
}

impl Job for Measure {
    type Output = Values;

    fn run(self, context: &Context) -> Result<Values> {
        let work = serde_json::from_str(&self.work).map_err(|cause| error!("{cause}"))?;
        (0..self.repeats).try_fold(Vec::new(), |_, _| self.once(&work, context)).map(Values)
    }
}
