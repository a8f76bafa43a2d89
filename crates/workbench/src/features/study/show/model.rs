//! One model's evidence: predictions, residuals, tuning, the stack's weights and its learning curve.

use super::data::{along_chainage, row_names};
use crate::features::study::compare::Scored;
use crate::features::study::dataset::Dataset;
use crate::features::study::fit::seed_of_split;
use crate::features::study::model_id::Family;
use crate::features::study::scene::Scene;
use crate::topic::Topic;
use base::Result;
use base::random::shuffled;
use base::stats::{Span, finite, mean, pick};
use base::text::{count, fixed, significant};
use document::chart::{Chart, Mark, Shape, zip};
use document::{Document, Figure, ResultTable};
use learn::Predict;
use learn::metrics::{Metric, Pairs, mse};
use learn::stack::Combiner;
use learn::stack::Stacked;
use learn::validate::Rows;

/// Writes the chosen model's predictions and residuals, then the stack's weights and every learner's tuning trials.
pub fn show(scene: &Scene, document: &mut Document) -> Result<()> {
    let model = scene.chosen;
    document.figures(figures(scene));
    document.chart(against_measured(scene.data, model));
    document.chart(scatter(scene.data, model, "training", 1, &model.training));
    document.heading(Topic::Residuals);
    residual_charts(scene, document);
    if !scene.data.chainage_m.is_empty() {
        document.heading(Topic::AlongTunnel);
        document.chart(along_the_tunnel(scene));
    }
    if let Some(stack) = scene.comparison.models.iter().find(|model| model.entry.candidate.learner().is_none()) {
        document.heading(Topic::Stack);
        document.table(stack_weights(scene, stack));
    }
    if let Some(table) = tuning_trials(scene) {
        document.heading(Topic::Tuning);
        document.table(table);
    }
    Ok(())
}

/// The chosen model, its place among all, and how far off its predictions are.
fn figures(scene: &Scene) -> [Figure; 3] {
    let model = scene.chosen;
    let models = &scene.comparison.models;
    let place = 1 + models.iter().filter(|other| other.mse < model.mse).count();
    let [held_out, training] = [&model.held_out, &model.training].map(|pairs| fixed(pairs.score(Metric::R2), 3));
    let margin = format!("± {} {}", significant(model.held_out.margin(), 3), scene.data.target.unit);
    [
        Figure::new("Model shown", model.name(), format!("Number {place} of {} by held-out error", models.len())),
        Figure::new("Its held-out R²", held_out, format!("Against {training} on the rows that it was fitted to")),
        Figure::new(
            "Its margin of error",
            margin,
            format!("Holds {} % of held-out rows", model.held_out.coverage_percent()),
        ),
    ]
}

/// A model's predictions against the measurements, on the rows of one kind.
fn scatter(data: &Dataset, model: &Scored, rows: &str, colour: usize, pairs: &Pairs) -> Chart {
    let [measured, predicted] = ["Measured", "Predicted"].map(|heading| data.target.qualified(heading));
    let title = format!("{} on {rows} rows, R² {}", model.name(), fixed(pairs.score(Metric::R2), 3));
    let chart = Chart::new(title, &measured, &predicted).of_rows("Row").diagonal(&data.y);
    chart.named_dots("", colour, &zip(&pairs.measured, &pairs.predicted), row_names(data, &pairs.rows))
}

/// The same on held-out rows.
pub(super) fn against_measured(data: &Dataset, model: &Scored) -> Chart {
    scatter(data, model, "held-out", 0, &model.held_out)
}

/// Writes the charts of the held-out residuals.
fn residual_charts(scene: &Scene, document: &mut Document) {
    let data = scene.data;
    let held_out = &scene.chosen.held_out;
    let [predicted, residual] = ["Predicted", "Measured less predicted"].map(|heading| data.target.qualified(heading));
    let ends = Span::of(held_out.predicted.iter().copied());
    let zero = vec![[ends.low, 0.0], [ends.high, 0.0]];
    let residuals = Chart::new("Held-out residuals", &predicted, &residual).guide(Mark::Dashes, None, zero);
    let points = zip(&held_out.predicted, &held_out.residuals());
    document.chart(residuals.of_rows("Row").named_dots("", 0, &points, row_names(data, &held_out.rows)));
    document.chart(Chart::histogram(
        "Distribution of the held-out residuals",
        &residual,
        "Rows",
        &held_out.residuals(),
    ));
}

/// The measurements and the chosen model's predictions, against chainage.
fn along_the_tunnel(scene: &Scene) -> Chart {
    let model = scene.chosen;
    let data = scene.data;
    let once = scene.comparison.pooled(model, scene.comparison.folds.first_repeat.clone());
    Chart::new(format!("{} along the tunnel", model.name()), "Chainage (m)", data.target.label())
        .shape(Shape::Wide)
        .of_rows("Row")
        .named_dots("Measured", None, &zip(&data.chainage_m, &data.y), |row| data.lines[row].to_string())
        .line("Training", 1, along_chainage(data, &model.training.rows, &model.training.predicted))
        .line("Held-out", 0, along_chainage(data, &once.rows, &once.predicted))
}

/// Each base learner's weight in the stack that is fitted on all rows, beside its own score.
fn stack_weights(scene: &Scene, stack: &Scored) -> ResultTable {
    let on_all_rows = &stack.results[0];
    let base = |family: Family| scene.comparison.chosen(Some(&family.id()));
    let chosen = on_all_rows.trials.iter().find(|trial| trial.chosen).map_or("", |trial| &trial.settings);
    let errors: Vec<String> =
        on_all_rows.trials.iter().map(|trial| format!("{} {}", trial.settings, significant(trial.rmse, 4))).collect();
    let weight = if chosen == Combiner::Weights.name() { "Weight" } else { "Weight, not in use" };
    ResultTable::new("Weights of the stack", "Base learner", Family::BASES.map(Family::name))
        .fixed(weight, 3, on_all_rows.weights.clone())
        .fixed("Its held-out R²", 3, Family::BASES.map(|family| base(family).held_out.score(Metric::R2)))
        .footnote(format!(
            "Combiner in use: {chosen}. RMSE of each combiner on the inner folds: {}.",
            errors.join(", ")
        ))
}

/// The settings that were tried for the fits on all rows. `None` if no learner was tuned.
fn tuning_trials(scene: &Scene) -> Option<ResultTable> {
    let tuned = scene.comparison.models.iter().filter(|model| model.results[0].tuned.is_some());
    let trials: Vec<_> =
        tuned.flat_map(|model| model.results[0].trials.iter().map(move |trial| (model.name(), trial))).collect();
    if trials.is_empty() {
        return None;
    }
    let footnote = "For the fit on all rows. Each fold tunes again on its own rows. Among settings within 1 % of the \
         best MSE, the smaller model is taken.";
    let table = ResultTable::new("Tuning trials", "Learner", trials.iter().map(|(learner, _)| learner))
        .text("Settings", trials.iter().map(|(_, trial)| &trial.settings))
        .number(scene.data.target.qualified("Inner RMSE"), trials.iter().map(|(_, trial)| trial.rmse))
        .text("Chosen", trials.iter().map(|(_, trial)| if trial.chosen { "Yes" } else { "" }));
    Some(table.footnote(footnote))
}

/// Fits a model again on other rows, with the settings that one split of the first repeat chose for it.
pub fn refit(scene: &Scene, model: &Scored, split: usize, rows: &Rows, standardise: bool) -> Result<Stacked> {
    let seed = seed_of_split(&scene.study.settings, split);
    let result = &model.results[split];
    let Some(learner) = result.tuned.as_ref().or(model.entry.candidate.learner()) else {
        let bases = Family::BASES
            .iter()
            .map(|family| Ok(refit(scene, scene.comparison.chosen(Some(&family.id())), split, rows, standardise)?.top));
        // The combiner stays as that split fitted it, since fitting it again would take five more fits of every base.
        let top = scene.study.fold_model(&model.entry, split - 1, scene.context)?.top;
        return Ok(Stacked { top, bases: bases.collect::<Result<_>>()? });
    };
    Ok(Stacked { top: learner.in_a_fold().fit(rows.x.view(), &rows.y, standardise, seed)?, bases: Vec::new() })
}

/// Writes the training and held-out RMSE of the model, fitted again on growing shares of each fold's training rows.
pub fn learning_curve(scene: &Scene, document: &mut Document) -> Result<()> {
    const SHARES: [f64; 5] = [0.2, 0.35, 0.5, 0.75, 1.0];
    let model = scene.explained;
    let data = scene.data;
    let folds = &scene.comparison.folds;
    let splits: Vec<usize> = folds.first_repeat.clone().take(if data.rows() > 2500 { 1 } else { 5 }).collect();
    let score = |item: usize| {
        let share = SHARES[item / splits.len()];
        let index = splits[item % splits.len()];
        let split = &folds.splits[index];
        let size = ((split.train.len().min(10_000) as f64 * share) as usize).max(3);
        let taken = &shuffled(split.train.len(), &mut scene.seed(1).rng())[..size.min(split.train.len())];
        let rows = Rows::of(data.x(), &data.y, &pick(&split.train, taken));
        // Too few rows for a formula's parameters leave a gap in the curve.
        let Ok(fitted) = refit(scene, model, index, &rows, scene.study.settings.standardise) else {
            return Ok([f64::NAN; 3]);
        };
        let error = |rows: &Rows| mse(&rows.y, &fitted.predict(rows.x.view()));
        Ok([size as f64, error(&rows), error(&Rows::of(data.x(), &data.y, &split.test))])
    };
    let mut training = Vec::new();
    let mut held_out = Vec::new();
    for scores in scene.context.each(SHARES.len() * splits.len(), score)?.chunks(splits.len()) {
        let [size, own, unseen] = [0, 1, 2].map(|k| mean(&finite(scores.iter().map(|score| score[k]))));
        training.push([size, own.sqrt()]);
        held_out.push([size, unseen.sqrt()]);
    }
    let title = format!("Learning curve of {}, over {}", model.name(), count(splits.len(), "fold"));
    document.chart(
        Chart::new(title, "Training rows", data.target.qualified("RMSE"))
            .line("Held-out", 0, held_out)
            .line("Training", 1, training),
    );
    Ok(())
}
