//! Which inputs matter to a model over the whole table.

use super::Scene;
use super::data::{MOST_PANELS, leading};
use super::model::refit;
use crate::chart::{Chart, Mark, Shape};
use crate::document::{Document, ResultTable, list, significant};
use crate::explain::{Effect, Sensitivity, ale, noisy, partial_dependence, permutation_mse};
use crate::explore::{COLLINEAR, variance_inflation};
use crate::learn::{Predict, columns};
use crate::pages::mark_synthetic;
use crate::stats::{Span, mean, pick, sd, shares, spread};
use crate::study::fit::Rows;
use crate::study::metrics::{Metric, mse};
use crate::study::{Family, Scored};
use crate::{Result, ensure};

struct Importance {
    sensitivity: Sensitivity,
    pdp: Vec<Effect>,
    ale: Vec<Effect>,
}

const PDP_ROWS: usize = 160;
const LOCAL_ROWS: usize = 600;

impl Importance {
    fn of(scene: &Scene, model: &dyn Predict, pdp_rows: usize) -> Self {
        let ((_, few), (_, many), inputs) = (scene.sample(pdp_rows), scene.sample(LOCAL_ROWS), &scene.data.inputs);
        Self {
            sensitivity: Sensitivity::of(model, many.view()),
            pdp: (0..inputs.len()).map(|i| partial_dependence(model, few.view(), i, inputs[i].range)).collect(),
            ale: (0..inputs.len()).map(|i| ale(model, many.view(), i)).collect(),
        }
    }

    fn shares(&self) -> [(&'static str, Vec<f64>); 3] {
        let of = |effects: &[Effect]| shares(&effects.iter().map(Effect::importance).collect::<Vec<_>>());
        [("Elasticity", self.sensitivity.elasticity_shares()), ("PDP", of(&self.pdp)), ("ALE", of(&self.ale))]
    }
}

/// The rise in held-out MSE when each input is shuffled, given the model of each fold.
fn permutation<M: Predict>(scene: &Scene, mut model_of: impl FnMut(usize, &Rows) -> Result<M>) -> Result<Vec<f64>> {
    const REPEATS: usize = 3;
    let (data, folds) = (scene.data, &scene.comparison.folds);
    let (pools, mut rises) = (columns(scene.sample(2000).1.view()), vec![0.0; data.inputs.len()]);
    let mut rng = scene.seed(2).rng();
    for split in folds.first_repeat.clone() {
        let test = &folds.splits[split].test;
        let rows = Rows::of(data.x(), &data.y, &pick(test, &spread(test.len(), pools[0].len().min(400))));
        let model = model_of(split, &rows)?;
        let base = mse(&rows.y, &model.predict(rows.x.view()));
        for (input, rise) in rises.iter_mut().enumerate() {
            let shuffled: f64 = (0..REPEATS)
                .map(|_| permutation_mse(&model, rows.x.view(), &rows.y, input, &pools[input], &mut rng))
                .sum();
            *rise += (shuffled / REPEATS as f64 - base) / folds.first_repeat.len() as f64;
        }
    }
    Ok(rises)
}

fn positive_shares(rises: &[f64]) -> Vec<f64> {
    shares(&rises.iter().map(|rise| rise.max(0.0)).collect::<Vec<_>>())
}

/// Says so if inputs are collinear, and returns whether they are.
pub fn warn_of_collinearity(scene: &Scene, document: &mut Document) -> bool {
    let inflation = variance_inflation(&columns(scene.sample(20_000).1.view()));
    let names: Vec<&str> = scene
        .data
        .inputs
        .iter()
        .zip(inflation)
        .filter(|(_, factor)| *factor > COLLINEAR)
        .map(|(input, _)| input.name.as_str())
        .collect();
    if !names.is_empty() {
        document.warn(format!(
            "{} are collinear. PDP, LIME, Shapley values and permutation move one input at a time, and so ask the model about rows that cannot exist. ALE stays near the data, so rely on it first.",
            list(&names, 8)
        ));
    }
    !names.is_empty()
}

fn effect_charts(scene: &Scene, effects: &[Effect], method: &str, shown: &[usize], document: &mut Document) {
    let (_, x) = scene.sample(PDP_ROWS);
    for &input in shown {
        let (effect, variable) = (&effects[input], &scene.data.inputs[input]);
        let lines = pick(&effect.individual, &spread(effect.individual.len(), 25)).join(&[f64::NAN; 2]);
        let heights = Span::of(lines.iter().chain(&effect.curve).map(|point| point[1]));
        let rug = x
            .column(input)
            .iter()
            .flat_map(|&value| [[value, heights.at(-0.1)], [value, heights.at(-0.04)], [f64::NAN; 2]])
            .collect::<Vec<_>>();
        let y = scene.data.target.qualified(if lines.is_empty() { "Effect" } else { &scene.data.target.name });
        let chart = Chart::new(format!("{method} of {}", variable.name), variable.label(), y).shape(Shape::Small);
        document.chart(chart.add("", Mark::Hair, None, lines).add("", Mark::Hair, 6, rug).line(
            "",
            0,
            effect.curve.clone(),
        ));
    }
}

pub fn show(scene: &Scene, document: &mut Document) -> Result<()> {
    let (scored, data) = (scene.explained, scene.data);
    let importance = Importance::of(scene, &*scene.model(scored)?, PDP_ROWS);
    let rises = permutation(scene, |split, _| scene.study.fold_model(&scored.entry, split - 1, scene.context))?;
    let (standardised, (rows, _)) = (importance.sensitivity.standardised(sd(&data.y)), scene.sample(LOCAL_ROWS));
    let mut methods = importance.shares().to_vec();
    methods.push(("Permutation", positive_shares(&rises)));
    let top = leading(&methods[2].1, 1)[0];
    document.text(format!(
        "{} matters most to {} by ALE, with {} % of the effect.",
        data.inputs[top].name,
        scored.name(),
        significant(methods[2].1[top], 2)
    ));
    mark_synthetic(document, [&scene.study.source]);
    let collinear = warn_of_collinearity(scene, document);
    let table =
        methods.iter().fold(ResultTable::new("Variable importance", "Input", data.names()), |table, (name, values)| {
            table.fixed(format!("{name} (%)"), 2, values.clone())
        });
    document.table(table.fixed("Standardised share (%)", 2, shares(&standardised)).number("Standardised sensitivity", standardised).number("Rise in held-out MSE", rises).footnote(format!(
        "{}. Elasticity is the paper's Scenario I, and (∂y/∂x) σx/σy its Scenario II. They and ALE use {}, and PDP {}. Permutation is on held-out rows.",
        scored.name(),
        scene.sampled(rows.len()),
        scene.sampled(importance.pdp[0].individual.len())
    )));
    let shown = leading(&methods[2].1, MOST_PANELS);
    let series: Vec<_> = methods.iter().map(|(name, values)| (*name, pick(values, &shown))).collect();
    document.chart(
        Chart::bars("Importance by four methods", "Share (%)", &pick(&data.names(), &shown), &series)
            .shape(Shape::Wide),
    );
    let mut sections = [
        (
            "PDP",
            "Partial dependence",
            "The mean prediction as one input moves. Grey lines are single rows (ICE), and the ticks show where the data lie.",
            &importance.pdp,
        ),
        (
            "ALE",
            "Accumulated local effects",
            "The effect of small moves from where the rows really are. The ticks show where the data lie.",
            &importance.ale,
        ),
    ];
    sections.rotate_left(usize::from(collinear));
    for (method, heading, text, effects) in sections {
        document.heading(heading);
        document.text(text);
        effect_charts(scene, effects, method, &shown, document);
    }
    let (jacobian, scale) = (
        &importance.sensitivity.jacobian,
        columns(data.x()).iter().map(|column| sd(column) / sd(&data.y)).collect::<ndarray::Array1<f64>>(),
    );
    for (caption, matrix) in [
        ("Jacobian matrix", jacobian),
        ("Elasticity matrix", &importance.sensitivity.elasticity),
        ("Standardised Jacobian matrix", &(jacobian * &scale)),
    ] {
        let table = ResultTable::new(caption, "Row", pick(&data.lines, &rows));
        document.table(
            data.names()
                .into_iter()
                .zip(columns(matrix.view()))
                .fold(table, |table, (name, values)| table.number(name, values))
                .folded(),
        );
    }
    Ok(())
}

/// A table with a column of shares for each input.
fn share_table(table: ResultTable, scene: &Scene, rows: &[&Vec<f64>]) -> ResultTable {
    scene
        .data
        .names()
        .into_iter()
        .enumerate()
        .fold(table, |table, (input, name)| table.fixed(format!("{name} (%)"), 2, rows.iter().map(|row| row[input])))
}

pub fn across_models(scene: &Scene, document: &mut Document) -> Result<()> {
    let models: Vec<&Scored> = scene
        .study
        .entries
        .iter()
        .filter(|entry| entry.candidate.is_fitted())
        .map(|entry| scene.comparison.chosen(&entry.candidate.name))
        .collect();
    let mut rows = Vec::new();
    for (index, scored) in models.iter().enumerate() {
        scene.context.progress(index as f64 / models.len() as f64);
        let importance = Importance::of(
            scene,
            &*scene.model(scored)?,
            if scored.entry.candidate.is_formula() { PDP_ROWS } else { 40 },
        );
        rows.extend(
            importance
                .shares()
                .into_iter()
                .enumerate()
                .map(|(rank, (method, shares))| (rank, method, scored.name(), shares)),
        );
    }
    rows.sort_by_key(|row| row.0);
    let table = ResultTable::new("Importance across models and methods", "Model", rows.iter().map(|row| row.2))
        .text("Method", rows.iter().map(|row| row.1));
    document.table(
        share_table(table, scene, &rows.iter().map(|row| &row.3).collect::<Vec<_>>())
            .footnote("A learner's PDP here uses up to 40 rows."),
    );
    Ok(())
}

pub fn noise(scene: &Scene, levels: &[f64], document: &mut Document) -> Result<()> {
    ensure!(levels.iter().all(|level| (0.0..=50.0).contains(level)), "A noise level must lie between 0 and 50 %.");
    let (scored, (rows, x)) = (scene.explained, scene.sample(PDP_ROWS));
    let (model, y, draws) =
        (scene.model(scored)?, pick(&scene.data.y, &rows), if scored.entry.candidate.is_formula() { 200 } else { 10 });
    let levels = [&[0.0], levels].concat();
    let study = |&level: &f64| {
        let mut rng = scene.seed(3).rng();
        let draw = |_| Sensitivity::of(&*model, noisy(x.view(), level / 100.0, &mut rng).view());
        let draws: Vec<Sensitivity> = (0..if level == 0.0 { 1 } else { draws }).map(draw).collect();
        let each: Vec<Vec<f64>> = draws.iter().map(Sensitivity::elasticity_shares).collect();
        let shares = (0..x.ncols())
            .map(|input| mean(&each.iter().map(|shares| shares[input]).collect::<Vec<_>>()))
            .collect::<Vec<_>>();
        (mean(&crate::stats::finite(draws.iter().map(|draw| mse(&y, &draw.predicted).sqrt()))), shares)
    };
    let results: Vec<(f64, Vec<f64>)> = levels.iter().map(study).collect();
    let names: Vec<String> = levels.iter().map(|level| format!("{level} %")).collect();
    let table = ResultTable::new("Elasticity under noise", "Noise", &names)
        .number(scene.data.target.qualified("Training RMSE"), results.iter().map(|result| result.0));
    let footnote = format!(
        "{} stays fixed while every input is multiplied by 1 + ε. Means of {draws} draws on {}.",
        scored.name(),
        scene.sampled(rows.len())
    );
    document.table(
        share_table(table, scene, &results.iter().map(|result| &result.1).collect::<Vec<_>>()).footnote(footnote),
    );
    let shown = leading(&results[0].1, MOST_PANELS);
    let series: Vec<_> =
        names.iter().zip(&results).map(|(name, result)| (name.as_str(), pick(&result.1, &shown))).collect();
    document.chart(Chart::bars(
        "Elasticity shares under noise",
        "Share (%)",
        &pick(&scene.data.names(), &shown),
        &series,
    ));
    Ok(())
}

/// The TBM paper's Tables 8 and 9, on held-out rows.
pub fn standardising(scene: &Scene, document: &mut Document) -> Result<()> {
    const TRAINING_ROWS: usize = 1500;
    let (data, folds, mut rows) = (scene.data, &scene.comparison.folds, Vec::new());
    let families = [Family::Forest, Family::Bagging, Family::Svr, Family::Gam, Family::Mlp];
    for (step, family) in
        families.into_iter().enumerate().filter(|(_, family)| scene.study.entry(family.name()).is_some())
    {
        scene.context.progress(step as f64 / families.len() as f64);
        for standardise in [false, true] {
            let (mut measured, mut predicted) = (Vec::new(), Vec::new());
            let rises = permutation(scene, |split, test| {
                let train = &folds.splits[split].train;
                let train = Rows::of(data.x(), &data.y, &pick(train, &spread(train.len(), TRAINING_ROWS)));
                let model = refit(scene, scene.comparison.chosen(family.name()), split, &train, standardise)?;
                measured.extend(&test.y);
                predicted.extend(model.predict(test.x.view()));
                Ok(model)
            })?;
            let scores = [Metric::R, Metric::R2, Metric::Rmse, Metric::Mae]
                .map(|metric| (metric, metric.of(&measured, &predicted, data.inputs.len())));
            rows.push((
                family.name(),
                if standardise { "On (Scenario II)" } else { "Off (Scenario I)" },
                scores,
                positive_shares(&rises),
            ));
        }
    }
    if let Some(first) = rows.first() {
        let table = ResultTable::new("Learners with standardising off and on", "Learner", rows.iter().map(|row| row.0))
            .text("Standardising", rows.iter().map(|row| row.1));
        let table = first
            .2
            .iter()
            .enumerate()
            .fold(table, |table, (k, (metric, _))| table.number(metric.name(), rows.iter().map(|row| row.2[k].1)));
        let limit = if data.rows() > TRAINING_ROWS { " Each fit uses up to 1,500 rows." } else { "" };
        let footnote = format!(
            "Held-out scores and permutation shares, over {}. Trees and the GAM do not depend on the inputs' scale.{limit}",
            folds.description
        );
        document
            .table(share_table(table, scene, &rows.iter().map(|row| &row.3).collect::<Vec<_>>()).footnote(footnote));
    }
    Ok(())
}
