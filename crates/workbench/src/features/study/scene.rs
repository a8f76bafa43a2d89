//! What every view of a study works from.

use super::compare::{Comparison, Scored};
use super::dataset::Dataset;
use super::fitted::Study;
use crate::job::Context;
use base::random::Seed;
use base::text::count;
use base::{Result, stats};
use learn::stack::Stacked;
use ndarray::{Array2, Axis};
use std::rc::Rc;

/// What every view works from.
pub struct Scene<'a> {
    /// The fit, whole or so far.
    pub study: &'a Study,
    /// Its models, ranked.
    pub comparison: &'a Comparison,
    /// The rows that they were fitted to.
    pub data: &'a Dataset,
    /// The chosen model, or else the recommended one.
    pub chosen: &'a Scored,
    /// The same, but with the best fitted model in place of the mean or a published equation.
    pub explained: &'a Scored,
    /// Loads the models, and shares out slow work.
    pub context: &'a Context,
}

impl Scene<'_> {
    /// The model as fitted on all rows.
    pub fn model(&self, scored: &Scored) -> Result<Rc<Stacked>> {
        self.study.model(&scored.entry, self.context)
    }

    /// The seed of one kind of random draw. Each kind has a `step` of its own.
    pub fn seed(&self, step: usize) -> Seed {
        Seed::from(self.study.settings.seed).child(3).child(step)
    }

    /// Rows spread over the table: at most `most` at up to eight inputs, and fewer where there are more inputs.
    pub fn sample_rows(&self, most: usize) -> Vec<usize> {
        stats::spread(self.data.rows(), (8 * most / self.data.inputs.len()).clamp(12, most.max(12)))
    }

    /// The inputs of [`Self::sample_rows`].
    pub fn sample(&self, most: usize) -> Array2<f64> {
        self.data.x().select(Axis(0), &self.sample_rows(most))
    }

    /// "all 151 rows" or "200 of the 1,030 rows".
    pub fn sampled(&self, rows: usize) -> String {
        let all = count(self.data.rows(), "row");
        if rows == self.data.rows() { format!("all {all}") } else { format!("{rows} of the {all}") }
    }
}
