//! The scores of a study's models, and what to make of them.

use super::data::row_names;
use crate::features::study::candidates::Failure;

use crate::features::study::compare::{Comparison, Scored};
use crate::features::study::model_id::Family;
use crate::features::study::scene::Scene;
use crate::intake::Role;
use crate::present::{mark_synthetic, yes_no};
use crate::topic::Topic;
use base::NoticeKind;
use base::text::{count, fixed, list, significant};
use document::chart::{Chart, Shape, zip};
use document::{Document, Figure, ResultTable};
use learn::metrics::{Metric, Pairs};
use rock::roughness::{Statistic, equations};

/// A training R² this far above the held-out one has not held.
const OVERFIT: f64 = 0.25;

/// How far the training R² lies above the held-out one.
fn r2_gap(model: &Scored) -> f64 {
    model.training.score(Metric::R2) - model.held_out.score(Metric::R2)
}

/// The main scores of every model, the best first.
pub(super) fn table(comparison: &Comparison) -> ResultTable {
    let Comparison { models, folds, .. } = comparison;
    let target = &comparison.data.target;
    let table = ResultTable::new("Model comparison", "Model", models.iter().map(Scored::name))
        .highlight(comparison.recommended)
        .fixed("Held-out R²", 3, models.iter().map(|model| model.held_out.score(Metric::R2)))
        .number(target.qualified("Held-out RMSE"), models.iter().map(|model| model.mse.sqrt()))
        .fixed("Training R²", 3, models.iter().map(|model| model.training.score(Metric::R2)));
    let footnote = format!(
        "Held-out scores are pooled over {}. Scaling, tuning and stacking see only each fold's training rows.",
        folds.description
    );
    if folds.shuffled.is_empty() {
        return table.footnote(footnote);
    }
    let shuffled = models.iter().map(|model| comparison.pooled(model, folds.shuffled.clone()).score(Metric::R2));
    let caution =
        " Shuffled folds train a model on its test rows' neighbours, which flatters it, so they do not count.";
    table.fixed("Shuffled-fold R²", 3, shuffled).footnote(footnote + caution)
}

/// A remark for each model, which is empty for some.
pub(super) fn remarks(comparison: &Comparison) -> impl Iterator<Item = &str> {
    comparison.models.iter().enumerate().map(|(index, model)| match () {
        _ if index == comparison.recommended => "Recommended",
        _ if !model.caveat.is_empty() => &model.caveat,
        _ if model.mse <= comparison.threshold => "Within one standard error of the best",
        _ if r2_gap(model) > OVERFIT && model.training.score(Metric::R2) > OVERFIT => {
            "Its training score does not hold"
        }
        _ => "",
    })
}

/// Writes the recommended model and its scores, then the study's notices.
pub(super) fn answer(scene: &Scene, document: &mut Document) {
    let Scene { study, comparison, .. } = scene;
    let best = &comparison.models[comparison.recommended];
    let target = &study.target;
    let label = if study.waiting.is_empty() { "Recommended model" } else { "Best so far" };
    document.figures([
        Figure::new(label, best.name(), "The simplest that is as good as the best, within one standard error"),
        Figure::new(
            "Held-out R²",
            fixed(best.held_out.score(Metric::R2), 3),
            format!("Over {}", comparison.folds.description),
        ),
        Figure::new(
            "Held-out RMSE",
            format!("{} {}", significant(best.mse.sqrt(), 3), target.unit),
            format!("{} from {}, {}", target.name, count(study.inputs.len(), "input"), count(study.rows, "row")),
        ),
    ]);
    mark_synthetic(document, [&study.source]);
    document.notices(&scene.data.notices);
    document.notices(&study.notices);
    document.notices(&study.failures.iter().map(Failure::notice).collect::<Vec<_>>());
}

/// Writes a notice if the scores are too good, too poor, or good only on the training rows.
pub(super) fn doubts(scene: &Scene, document: &mut Document) {
    let Scene { study, comparison, .. } = scene;
    if comparison.models[0].held_out.score(Metric::R2) > 0.995
        && !scene.data.notices.iter().any(|notice| notice.kind == NoticeKind::Leakage)
    {
        let text = "A held-out score this near perfect suggests leakage. Check that the target was not computed from \
             an input.";
        document.warn(NoticeKind::Leakage, text);
    }
    if !comparison.has_skill() && study.waiting.is_empty() {
        document.warn(NoticeKind::Doubtful, "No model predicts held-out rows clearly better than the mean does.");
    }
    let overfitted: Vec<&Scored> = comparison
        .models
        .iter()
        .filter(|model| r2_gap(model) > OVERFIT && !model.entry.candidate.is_formula())
        .collect();
    if let Some(worst) = overfitted.iter().max_by(|a, b| r2_gap(a).total_cmp(&r2_gap(b))) {
        let [training, held_out] = [&worst.training, &worst.held_out].map(|pairs| fixed(pairs.score(Metric::R2), 2));
        let names = list(&overfitted.iter().map(|model| model.name()).collect::<Vec<_>>(), 8);
        let text = format!(
            "Training scores do not hold on unseen rows for {names}. {} has R² {training} on its training rows \
             and {held_out} held out.",
            worst.name()
        );
        document.note(NoticeKind::Basis, text);
    }
}

/// A published equation, placed among those that use the same statistic.
struct RankedEquation<'a> {
    role: Role,
    /// 0 for the best.
    rank: usize,
    model: &'a Scored,
}

/// The JRC paper's Figures 7 and 8: the equations in each statistic, beside the stack.
pub(super) fn by_statistic(scene: &Scene, document: &mut Document) {
    let comparison = scene.comparison;
    let mut rows = Vec::new();
    let learner = comparison.chosen_fitted(Some(&Family::Stack.id()));
    document.heading(Topic::ByStatistic);
    for statistic in [Statistic::Z2, Statistic::Rp, Statistic::Sdi, Statistic::Sf] {
        let role = Role::from(statistic);
        let uses = |model: &&Scored| {
            let equation = model.entry.candidate.id.equation();
            equation.is_some_and(|equation| equation.input == equations::Input::Statistic(statistic))
        };
        let models: Vec<&Scored> = comparison.models.iter().filter(uses).collect();
        rows.extend(models.iter().enumerate().map(|(rank, model)| RankedEquation { role, rank, model }));
        let chart = Chart::new(format!("Equations in {}", role.label()), "Measured JRC", "Predicted JRC")
            .shape(Shape::Small)
            .of_rows("Row")
            .diagonal(&scene.data.y);
        let add = |chart: Chart, (k, model): (usize, &&Scored)| {
            let Pairs { rows, measured, predicted, .. } = &model.held_out;
            chart.named_dots(&model.name(), k, &zip(measured, predicted), row_names(scene.data, rows))
        };
        if !models.is_empty() {
            document.chart([&learner].into_iter().chain(&models).enumerate().fold(chart, add));
        }
    }
    document.table(
        ResultTable::new("Equations ranked within each statistic", "Equation", rows.iter().map(|row| row.model.name()))
            .text("Statistic", rows.iter().map(|row| row.role.label()))
            .fixed("Rank", 0, rows.iter().map(|row| row.rank as f64 + 1.0))
            .fixed("RMSE", 2, rows.iter().map(|row| row.model.mse.sqrt()))
            .fixed("Bias", 2, rows.iter().map(|row| row.model.held_out.score(Metric::Bias)))
            .text("Remark", rows.iter().map(|row| &row.model.caveat))
            .folded()
            .footnote(format!(
                "On the same held-out rows, {} has an RMSE of {}. A positive bias is under-prediction.",
                learner.name(),
                fixed(learner.mse.sqrt(), 2)
            )),
    );
}

/// Writes every metric of every model: held out, with its spread over the folds, and on the training rows.
pub fn all_metrics(scene: &Scene, document: &mut Document) {
    let comparison = scene.comparison;
    let models = &comparison.models;
    let mut held_out = table(comparison);
    let mut training = ResultTable::new("Scores on the training rows", "Model", models.iter().map(Scored::name))
        .highlight(comparison.recommended);
    for metric in Metric::ALL {
        if ![Metric::R2, Metric::Rmse].contains(&metric) {
            held_out = held_out.number(metric.name(), models.iter().map(|model| model.held_out.score(metric)));
            if metric != Metric::Mae {
                held_out = held_out.optional();
            }
        }
        if comparison.folds.ranking.len() > 1 {
            held_out = held_out
                .number(format!("SD of {}", metric.name()), models.iter().map(|model| comparison.spread(model, metric)))
                .optional();
        }
        let on_training = |metric: Metric| models.iter().map(|model| model.training.score(metric)).collect::<Vec<_>>();
        let scale = if metric == Metric::Bias { Metric::Rmse } else { metric };
        training = training.number_like(metric.name(), &on_training(scale), on_training(metric));
        if [Metric::Mse, Metric::Nse, Metric::Precision, Metric::Cv].contains(&metric) {
            training = training.optional();
        }
    }
    mark_synthetic(document, [&scene.study.source]);
    held_out.footnote += " The further metrics are held-out too, each with its standard deviation over the folds. A \
         dash means undefined.";
    document.table(held_out.text("Remark", remarks(comparison)));
    document.heading(Topic::TrainingScores);
    document.table(training);
}

/// Writes the settings that the study was fitted with.
pub(super) fn settings(scene: &Scene, document: &mut Document) {
    let comparison = scene.comparison;
    let settings = &scene.study.settings;
    let facts = [
        ("Validation", comparison.folds.description.clone()),
        ("Tuning", format!("{:?}", settings.tuning)),
        ("Combiner", settings.combiner.map_or("Chosen on inner folds", |combiner| combiner.name()).into()),
        ("Paper settings", yes_no(settings.paper)),
        ("Inputs standardised", yes_no(settings.standardise)),
        ("GOSS", yes_no(settings.goss)),
        ("Seed", settings.seed.to_string()),
        ("Fitted by", format!("Rockbench {}", scene.study.version)),
    ];
    document.heading(Topic::StudyDetails);
    document.table(ResultTable::facts("Settings of the study", &facts));
}
