//! The overview of a study: its recommended model, and all models in order.

use super::comparison::{self, remarks};
use super::model::against_measured;
use crate::features::study::columns::Preset;
use crate::features::study::compare::{Comparison, Scored};
use crate::features::study::scene::Scene;
use crate::topic::Topic;
use document::Document;
use document::chart::{Chart, Mark, Shape};
use learn::metrics::Metric;

/// The ranking's chart has this many of the best models.
const MOST_RANKED: usize = 12;

/// The names of some models, and the place of the recommended one among them.
fn names(comparison: &Comparison, models: &[&Scored]) -> (Vec<String>, Option<usize>) {
    let recommended = &comparison.models[comparison.recommended].entry.candidate.id;
    let place = models.iter().position(|model| model.entry.candidate.id == *recommended);
    (models.iter().map(|model| model.name()).collect(), place)
}

/// The held-out error of the best models and of the recommended one, each with its spread over the folds.
fn ranking_chart(comparison: &Comparison) -> Chart {
    let mut models: Vec<&Scored> = comparison.models.iter().take(MOST_RANKED).collect();
    if comparison.recommended >= MOST_RANKED {
        models[MOST_RANKED - 1] = &comparison.models[comparison.recommended];
    }
    let (names, recommended) = names(comparison, &models);
    let whisker = |(model, place): (&&Scored, u32)| {
        let spread = comparison.spread(model, Metric::Rmse);
        [(model.mse.sqrt() - spread).max(0.0), model.mse.sqrt() + spread, f64::NAN].map(|end| [end, place.into()])
    };
    let has_spread = comparison.folds.ranking.len() > 1;
    let whiskers = models.iter().zip(0..).filter(|_| has_spread).flat_map(whisker).collect();
    let title = if has_spread { "Ranking by error, ± its SD over the folds" } else { "Ranking by error" };
    let errors = models.iter().map(|model| model.mse.sqrt()).collect();
    Chart::bars(title, &comparison.data.target.qualified("Held-out RMSE"), &names, &[("", errors)])
        .showing(models.len(), comparison.models.len())
        .guide(Mark::Line, 6, whiskers)
        .of_rows("Model")
        .highlight(recommended)
}

/// Each model's R² on the rows that it has not seen, and on those that it has.
fn overfitting_chart(comparison: &Comparison) -> Option<Chart> {
    let shown: Vec<&Scored> =
        comparison.models.iter().filter(|model| model.held_out.score(Metric::R2) > -1.0).collect();
    let (names, recommended) = names(comparison, &shown);
    let series = [
        ("Held-out", shown.iter().map(|model| model.held_out.score(Metric::R2)).collect()),
        ("Training", shown.iter().map(|model| model.training.score(Metric::R2)).collect()),
    ];
    let chart = Chart::bars("Held-out against training scores", "R²", &names, &series).shape(Shape::Wide);
    (!shown.is_empty()).then(|| chart.of_rows("Model").highlight(recommended))
}

/// Writes the recommendation, its charts, the table of models, and then the evidence.
pub fn show(scene: &Scene, document: &mut Document) {
    let comparison = scene.comparison;
    let is_finished = scene.study.waiting.is_empty();
    comparison::answer(scene, document);
    comparison::doubts(scene, document);
    if is_finished {
        document.chart(ranking_chart(comparison));
        document.chart(against_measured(scene.data, &comparison.models[comparison.recommended]));
    }
    document.table(comparison::table(comparison).text("Remark", remarks(comparison)));
    if let Some(chart) = overfitting_chart(comparison).filter(|_| is_finished) {
        document.heading(Topic::Overfitting);
        document.chart(chart);
        if scene.study.preset == Preset::Jrc {
            comparison::by_statistic(scene, document);
        }
    }
    comparison::settings(scene, document);
}
