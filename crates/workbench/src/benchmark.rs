//! The job with which the benchmark times single methods in the site's own worker.

use crate::features::study::{Dataset, Family, Folds, Settings};
use crate::intake::Source;
use crate::job::{Context, Job};
use base::random::Seed;
use base::stats::Span;
use base::{Result, error, packed};
use document::ResultTable;
use learn::explain::{lime, partial_dependence};
use learn::explore::mixture::{self, Points};
use learn::formula::{self, Effort, Objective, search_bounds};
use learn::optimise::{Algorithm, Search};
use learn::stack::{Combiner, Stacked};
use learn::{Learner, Model, Predict, Scaler, matrix};
use ndarray::ArrayView2;
use rock::tunnel::MODELS;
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

/// The numbers from the last repeat, by which the benchmark checks the work.
#[derive(Serialize, Deserialize)]
pub struct Values(#[serde(with = "packed")] Vec<f64>);

/// What [`Work::Folds`] gives.
fn fold_numbers(source: &Source, context: &Context) -> Result<Vec<f64>> {
    let data = Dataset::load(source, context)?;
    let folds = Folds::new(&data, &Settings::default())?;
    let mut numbers = vec![vec![-1.0; data.rows()]; 1 + folds.splits.len()];
    for (index, split) in folds.splits.iter().enumerate() {
        for &row in &split.test {
            numbers[0][row] = index as f64 - 1.0;
        }
        for (fold, inner) in folds.inner(&data, index).iter().enumerate() {
            for &position in &inner.test {
                numbers[1 + index][split.train[position]] = fold as f64;
            }
        }
    }
    Ok(numbers.concat())
}

/// The five base learners, with even weights.
fn even_stack(x: ArrayView2<f64>, y: &[f64], seed: Seed) -> Result<Stacked> {
    let learners = Family::BASES.iter().filter_map(|family| family.learner(false));
    let bases = learners.map(|learner| learner.fit(x, y, true, seed)).collect::<Result<_>>()?;
    let top = Combiner::Weights.fit(matrix(&[y; 5]).view(), y, seed);
    Ok(Stacked { top, bases })
}

/// What [`Work::Evolve`] gives.
fn evolve(model: usize, x: ArrayView2<f64>, y: &[f64], seed: Seed) -> Result<Vec<f64>> {
    let formula = MODELS[model].fitted()?.formula;
    let settings = formula::Settings { formula, limits: Vec::new(), effort: Effort::LIGHT };
    let bounds = search_bounds(&settings, x, y, seed)?;
    let mut objective = Objective::new(&settings.formula, x, y);
    let mut search = Search::new(Algorithm::De, bounds.clone(), 1000, seed, |p: &[f64]| objective.mse(p));
    search.run(0.0);
    let ends = bounds.iter().flat_map(|span| [span.low, span.high]);
    Ok([search.best().cost].into_iter().chain(ends).collect())
}

impl Measure {
    fn rows<'a>(&self, values: &'a [f64]) -> Result<ArrayView2<'a, f64>> {
        let inputs = self.x.len() / self.y.len();
        ArrayView2::from_shape((values.len() / inputs, inputs), values).map_err(|cause| error!(Invalid, "{cause}"))
    }

    fn once(&self, work: &Work, context: &Context) -> Result<Vec<f64>> {
        let x = self.rows(&self.x)?;
        let y = &self.y;
        let seed = Seed(1);
        let fit = |learner: &Learner| learner.fit(x, y, true, seed);
        let stack = || even_stack(x, y, seed);
        let key = (y.len(), y[0]);
        Ok(match work {
            Work::Fit(learner) => black_box(fit(learner)).map(|_| Vec::new())?,
            Work::Predict(learner) => {
                let model = context.remember(&(key, learner), || fit(learner))?;
                // A copy has to prepare itself for prediction again, so that this is timed too.
                Model::clone(&model).predict(self.rows(&self.unseen)?)
            }
            Work::Mixture => {
                let points = Points::new(x);
                (1..=6)
                    .filter_map(|classes| mixture::Settings::default().fit(&points, classes, seed))
                    .map(|fit| fit.bic())
                    .collect()
            }
            Work::Lime => {
                let stack = context.remember(&key, stack)?;
                let explained = lime(&*stack, &x.row(0).to_vec(), &Scaler::each(x, true), 5000, &mut seed.rng());
                explained.map(|lime| lime.slopes).unwrap_or_default()
            }
            Work::Pdp => {
                let stack = context.remember(&key, stack)?;
                let range = |input| Span::of(x.column(input).to_vec());
                (0..x.ncols()).map(|input| partial_dependence(&*stack, x, input, range(input)).importance()).collect()
            }
            Work::Evolve(model) => evolve(*model, x, y, seed)?,
            Work::Folds => {
                let table = ResultTable::empty("").number("x", x.column(0).to_vec()).number("y", y.clone());
                let source = Source::of_table("", &table, true, context)?;
                fold_numbers(&source, context)?
            }
        })
    }
}

impl Job for Measure {
    const NAME: &str = "Measure";
    type Output = Values;

    fn run(self, context: &Context) -> Result<Values> {
        let work = serde_json::from_str(&self.work).map_err(|cause| error!(Invalid, "{cause}"))?;
        let mut values = Vec::new();
        for _ in 0..self.repeats {
            values = self.once(&work, context)?;
        }
        Ok(Values(values))
    }
}
