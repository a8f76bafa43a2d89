//! From a view to the function that shows it.

use super::{comparison, data, formulas, importance, local, model, noise, predict, race, ranking, standardising};
use crate::features::study::compare::Comparison;
use crate::features::study::scene::Scene;
use crate::features::study::view::{Chosen, View};
use crate::job::Context;
use crate::topic::Topic;
use base::Result;
use document::{Block, Document};

/// One view of a study, as far as it is fitted.
pub fn show(chosen: &Chosen, view: &View, context: &Context) -> Result<Document> {
    let study = &chosen.study;
    let mut document = Document::default();
    if study.entries.is_empty() {
        document.notices(if *view == View::Ranking { &study.notices } else { &[] });
        return Ok(document);
    }
    let comparison = Comparison::of(study, context)?;
    let data = &comparison.data;
    let scene = &Scene {
        study,
        comparison: &comparison,
        data,
        chosen: comparison.chosen(chosen.model.as_ref()),
        explained: comparison.chosen_fitted(chosen.model.as_ref()),
        context,
    };
    let out = &mut document;
    match view {
        View::Ranking => ranking::show(scene, out),
        View::AllMetrics => comparison::all_metrics(scene, out),
        View::Formulas => formulas::show(scene, out)?,
        View::Data => data::show(data, out),
        View::Model => model::show(scene, out)?,
        View::LearningCurve => model::learning_curve(scene, out)?,
        View::Importance => importance::show(scene, out)?,
        View::AcrossModels => importance::across_models(scene, out)?,
        View::Noise(levels) => noise::show(scene, levels, out)?,
        View::Standardising => standardising::show(scene, out)?,
        View::OneRow(subject) => local::one_row(scene, subject, out)?,
        View::LimeSummary => local::lime_summary(scene, out)?,
        View::ShapleySummary => local::shapley_summary(scene, out)?,
        View::Race(settings) => race::show(scene, settings, out)?,
        View::Predict(source, row) => predict::show(scene, source.as_ref(), row, out)?,
    }
    if let Some(topic) = opening_topic(view).filter(|_| !document.blocks.is_empty()) {
        document.blocks.insert(0, Block::Heading(topic.into()));
    }
    Ok(document)
}

/// The heading that a view starts with, where it follows another in the report.
fn opening_topic(view: &View) -> Option<Topic> {
    Some(match view {
        View::Data => Topic::Data,
        View::Model => Topic::OneModel,
        View::LearningCurve => Topic::LearningCurve,
        View::AcrossModels => Topic::AllModels,
        View::Noise(_) => Topic::Noise,
        View::Standardising => Topic::Standardising,
        View::OneRow(_) => Topic::OneRow,
        View::LimeSummary => Topic::AllRows,
        _ => return None,
    })
}
