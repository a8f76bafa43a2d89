//! The Study pages.

pub(super) mod classes;
mod comparison;
mod data;
pub(super) mod explore;
mod formulas;
mod importance;
mod local;
mod model;
mod predict;
mod race;

pub use classes::MixtureSettings;
pub use explore::ExploreSettings;
pub use race::RaceSettings;

use crate::Result;
use crate::document::Document;
use crate::import::Source;
use crate::job::Context;
use crate::learn::stack::Stacked;
use crate::random::Seed;
use crate::study::{Comparison, Dataset, Scored, Study, Variable};
use ndarray::{Array2, Axis};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// A study, and the model that the user has picked from it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chosen {
    pub study: Study,
    /// Empty for the recommended one.
    pub model: String,
}

/// Values that the user has typed, by the name of the input. The others are at their median.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TypedRow(pub Vec<(String, f64)>);

impl TypedRow {
    pub fn get(&self, input: &str) -> Option<f64> {
        self.0.iter().find(|typed| typed.0 == input).map(|typed| typed.1)
    }

    pub fn set(&mut self, input: &str, value: Option<f64>) {
        self.0.retain(|typed| typed.0 != input);
        self.0.extend(value.map(|value| (input.into(), value)));
    }

    fn values(&self, inputs: &[Variable]) -> Vec<f64> {
        inputs.iter().map(|input| self.get(&input.name).unwrap_or(input.median)).collect()
    }

    fn is_used(&self, inputs: &[Variable]) -> bool {
        inputs.iter().any(|input| self.get(&input.name).is_some())
    }
}

/// The row that a local explanation is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    /// By its number in the file. The first row by default.
    Line(Option<u32>),
    Typed(TypedRow),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum View {
    Ranking,
    AllMetrics,
    Formulas,
    Data,
    Model,
    LearningCurve,
    Importance,
    AcrossModels,
    /// At these levels, in percent.
    Noise(Vec<f64>),
    OneRow(Subject),
    LimeSummary,
    ShapleySummary,
    Standardising,
    Race(RaceSettings),
    Predict(Option<Source>, TypedRow),
}

/// What every view works from.
struct Scene<'a> {
    study: &'a Study,
    comparison: &'a Comparison,
    data: &'a Dataset,
    /// The chosen model, or else the recommended one.
    chosen: &'a Scored,
    /// The same, but with the best fitted model in place of the mean or a published equation.
    explained: &'a Scored,
    context: &'a Context,
}

impl Scene<'_> {
    fn model(&self, scored: &Scored) -> Result<Rc<Stacked>> {
        self.study.model(&scored.entry, self.context)
    }

    fn seed(&self, step: usize) -> Seed {
        Seed::from(self.study.settings.seed).child(3).child(step)
    }

    /// Rows spread over the table: at most `most` at up to eight inputs, and fewer where there are more inputs.
    fn sample(&self, most: usize) -> (Vec<usize>, Array2<f64>) {
        let rows = crate::stats::spread(self.data.rows(), (8 * most / self.data.inputs.len()).clamp(12, most.max(12)));
        let x = self.data.x().select(Axis(0), &rows);
        (rows, x)
    }

    /// "all 151 rows" or "200 of the 1,030 rows".
    fn sampled(&self, rows: usize) -> String {
        let all = crate::document::count(self.data.rows(), "row");
        if rows == self.data.rows() { format!("all {all}") } else { format!("{rows} of the {all}") }
    }
}

pub(super) fn show(chosen: &Chosen, view: &View, context: &Context) -> Result<Document> {
    let (study, mut document) = (&chosen.study, Document::default());
    if study.entries.is_empty() {
        document.notices(if *view == View::Ranking { &study.notices } else { &[] });
        return Ok(document);
    }
    let comparison = Comparison::of(study, context)?;
    let (data, explained) = (&comparison.data, comparison.chosen_fitted(&chosen.model));
    let scene =
        &Scene { study, comparison: &comparison, data, chosen: comparison.chosen(&chosen.model), explained, context };
    let out = &mut document;
    match view {
        View::Ranking => comparison::ranking(scene, out),
        View::AllMetrics => comparison::all_metrics(scene, out),
        View::Formulas => formulas::show(scene, out)?,
        View::Data => data::show(data, out),
        View::Model => model::show(scene, out)?,
        View::LearningCurve => model::learning_curve(scene, out)?,
        View::Importance => importance::show(scene, out)?,
        View::AcrossModels => importance::across_models(scene, out)?,
        View::Noise(levels) => importance::noise(scene, levels, out)?,
        View::Standardising => importance::standardising(scene, out)?,
        View::OneRow(subject) => local::one_row(scene, subject, out)?,
        View::LimeSummary => local::lime_summary(scene, out)?,
        View::ShapleySummary => local::shapley_summary(scene, out)?,
        View::Race(settings) => race::show(scene, settings, out)?,
        View::Predict(source, row) => predict::show(scene, source.as_ref(), row, out)?,
    }
    Ok(document)
}
