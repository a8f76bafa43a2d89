//! The learners with standardising off and on: the TBM paper's Tables 8 and 9, on held-out rows.

use super::model::refit;
use super::shares::with_shares;
use crate::features::study::importance::{means, permutation, positive_shares};
use crate::features::study::model_id::Family;
use crate::features::study::scene::Scene;
use base::Result;
use base::stats::{pick, spread};
use document::{Document, ResultTable};
use learn::Predict;
use learn::metrics::Metric;
use learn::validate::Rows;

const TRAINING_ROWS: usize = 1500;
const METRICS: [Metric; 4] = [Metric::R, Metric::R2, Metric::Rmse, Metric::Mae];

/// A learner, fitted again on each fold: its score by each of [`METRICS`], and each input's permutation share.
fn score(scene: &Scene, family: Family, standardise: bool) -> Result<([f64; 4], Vec<f64>)> {
    let data = scene.data;
    let folds = &scene.comparison.folds;
    let mut measured = Vec::new();
    let mut predicted = Vec::new();
    let rises = permutation(scene, |split, test| {
        let train = &folds.splits[split].train;
        let train = Rows::of(data.x(), &data.y, &pick(train, &spread(train.len(), TRAINING_ROWS)));
        let model = refit(scene, scene.comparison.chosen(Some(&family.id())), split, &train, standardise)?;
        measured.extend(&test.y);
        predicted.extend(model.predict(test.x.view()));
        Ok(model)
    })?;
    let scores = METRICS.map(|metric| metric.of(&measured, &predicted, data.inputs.len()));
    Ok((scores, positive_shares(&means(&rises))))
}

fn footnote(scene: &Scene) -> String {
    let folds = &scene.comparison.folds;
    let limit = if scene.data.rows() > TRAINING_ROWS {
        " Each fit uses up to 1,500 rows, and each score up to 400 of a fold."
    } else {
        ""
    };
    let once = if folds.first_repeat == folds.ranking { "" } else { " (the first repeat only)" };
    format!(
        "Held-out scores and permutation shares, over {}{once}, with the settings that each fold chose. Trees \
         and the GAM do not depend on the inputs' scale.{limit}",
        folds.description
    )
}

/// Writes the table, if the study has any of the learners that the paper compares.
pub fn show(scene: &Scene, document: &mut Document) -> Result<()> {
    let cases: Vec<(Family, bool)> = [Family::Forest, Family::Bagging, Family::Svr, Family::Gam, Family::Mlp]
        .into_iter()
        .filter(|family| scene.study.entry(&family.id()).is_some())
        .flat_map(|family| [(family, false), (family, true)])
        .collect();
    let results = scene.context.each(cases.len(), |case| {
        let (family, standardise) = cases[case];
        score(scene, family, standardise)
    })?;
    if cases.is_empty() {
        return Ok(());
    }
    let learners = cases.iter().map(|(family, _)| family.name());
    let scenarios = cases.iter().map(|&(_, on)| if on { "On" } else { "Off" });
    let mut table = ResultTable::new("Learners with standardising off and on", "Learner", learners)
        .text("Standardising", scenarios);
    for (k, metric) in METRICS.iter().enumerate() {
        table = table.number(metric.name(), results.iter().map(|(scores, _)| scores[k]));
    }
    let shares: Vec<_> = results.iter().map(|(_, shares)| shares).collect();
    document.table(with_shares(table, scene, &shares).footnote(footnote(scene)));
    Ok(())
}
