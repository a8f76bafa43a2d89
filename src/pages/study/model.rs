//! One model's evidence: predictions, residuals, tuning, the stack's weights and its learning curve.

use super::Scene;
use super::data::along_chainage;
use crate::Result;
use crate::chart::{Chart, Mark, Shape, zip};
use crate::document::{Document, ResultTable, count};
use crate::learn::Predict;
use crate::learn::stack::Stacked;
use crate::random::shuffled;
use crate::stats::{Span, finite, mean, pick};
use crate::study::fit::{Rows, seed_of_split};
use crate::study::metrics::{Metric, mse};
use crate::study::{Family, Scored};

pub fn show(scene: &Scene, document: &mut Document) -> Result<()> {
    let (model, data) = (scene.chosen, scene.data);
    let (name, target, held_out) = (model.name(), &data.target, &model.held_out);
    let [measured, predicted, residual] =
        ["Measured", "Predicted", "Measured less predicted"].map(|heading| target.qualified(heading));
    for (colour, rows, pairs) in [(0, "held-out", held_out), (1, "training", &model.training)] {
        let title = format!("{name} on {rows} rows, R² {}", crate::document::fixed(pairs.score(Metric::R2), 3));
        document.chart(Chart::new(title, &measured, &predicted).diagonal(&data.y).dots(
            "",
            colour,
            zip(&pairs.measured, &pairs.predicted),
        ));
    }
    let ends = Span::of(held_out.predicted.iter().copied());
    let residuals = Chart::new("Held-out residuals", &predicted, &residual).guide(
        Mark::Dashes,
        None,
        vec![[ends.low, 0.0], [ends.high, 0.0]],
    );
    document.chart(residuals.dots("", 0, zip(&held_out.predicted, &held_out.residuals())));
    document.chart(Chart::histogram(
        "Distribution of the held-out residuals",
        &residual,
        "Rows",
        &held_out.residuals(),
    ));
    if !data.chainage_m.is_empty() {
        let once = scene.comparison.pooled(model, scene.comparison.folds.first_repeat.clone());
        document.chart(
            Chart::new(format!("{name} along the tunnel"), "Chainage (m)", target.label())
                .shape(Shape::Wide)
                .dots("Measured", None, zip(&data.chainage_m, &data.y))
                .line("Training", 1, along_chainage(data, &model.training.rows, &model.training.predicted))
                .line("Held-out", 0, along_chainage(data, &once.rows, &once.predicted)),
        );
    }
    let stack = scene.comparison.models.iter().find(|model| model.entry.candidate.learner().is_none());
    if let Some(stack) = stack {
        let base = |family: Family| scene.comparison.chosen(family.name());
        let chosen = stack.results[0].trials.iter().find(|trial| trial.chosen).map_or("", |trial| &trial.settings);
        let errors: Vec<String> = stack.results[0]
            .trials
            .iter()
            .map(|trial| format!("{} {}", trial.settings, crate::document::significant(trial.rmse, 4)))
            .collect();
        document.table(
            ResultTable::new("Weights of the stack", "Base learner", Family::BASES.map(Family::name))
                .fixed("Weight", 3, stack.results[0].weights.clone())
                .fixed("Its held-out R²", 4, Family::BASES.map(|family| base(family).held_out.score(Metric::R2)))
                .footnote(format!(
                    "Combiner in use: {chosen}. RMSE of each combiner on the inner folds: {}.",
                    errors.join(", ")
                )),
        );
    }
    let tuned = scene.comparison.models.iter().filter(|model| model.results[0].tuned.is_some());
    let trials: Vec<_> =
        tuned.flat_map(|model| model.results[0].trials.iter().map(move |trial| (model.name(), trial))).collect();
    if !trials.is_empty() {
        document.table(
            ResultTable::new("Tuning trials", "Learner", trials.iter().map(|trial| trial.0))
                .text("Settings", trials.iter().map(|trial| &trial.1.settings))
                .number(target.qualified("Inner RMSE"), trials.iter().map(|trial| trial.1.rmse))
                .text("Chosen", trials.iter().map(|trial| if trial.1.chosen { "Yes" } else { "" }))
                .footnote("For the fit on all rows. Each fold tunes again on its own rows. Among settings within 1 % of the best MSE, the smaller model is taken.")
                .folded(),
        );
    }
    Ok(())
}

/// Fits a model again on other rows, with the settings that one split of the first repeat chose for it.
pub fn refit(scene: &Scene, model: &Scored, split: usize, rows: &Rows, standardise: bool) -> Result<Stacked> {
    let (seed, result) = (seed_of_split(&scene.study.settings, split), &model.results[split]);
    let Some(learner) = result.tuned.as_ref().or(model.entry.candidate.learner()) else {
        let bases = Family::BASES
            .iter()
            .map(|family| Ok(refit(scene, scene.comparison.chosen(family.name()), split, rows, standardise)?.top));
        // The combiner stays as that split fitted it, since fitting it again would take five more fits of every base.
        let top = scene.study.fold_model(&model.entry, split - 1, scene.context)?.top;
        return Ok(Stacked { top, bases: bases.collect::<Result<_>>()? });
    };
    Ok(Stacked { top: learner.in_a_fold().fit(rows.x.view(), &rows.y, standardise, seed)?, bases: Vec::new() })
}

pub fn learning_curve(scene: &Scene, document: &mut Document) -> Result<()> {
    const SHARES: [f64; 5] = [0.2, 0.35, 0.5, 0.75, 1.0];
    let (model, data, folds) = (scene.explained, scene.data, &scene.comparison.folds);
    let splits: Vec<usize> = folds.first_repeat.clone().take(if data.rows() > 2500 { 1 } else { 5 }).collect();
    let score = |item: usize| {
        let (share, index) = (SHARES[item / splits.len()], splits[item % splits.len()]);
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
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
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
