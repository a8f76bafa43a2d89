//! Which inputs matter to a model over the whole table.

use super::Scene;
use super::data::{MOST_PANELS, leading};
use super::model::refit;
use crate::chart::{Chart, Mark, Shape};
use crate::document::{Document, ResultTable, list, significant};
use crate::explain::{Effect, Sensitivity, ale, noise_inputs, noisy, partial_dependence, permutation_rises};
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
    shuffling: Shuffling,
}

const METHODS: [&str; 4] = ["Elasticity", "PDP", "ALE", "Permutation"];

const PDP_ROWS: usize = 160;
const LOCAL_ROWS: usize = 600;

impl Importance {
    fn of(scene: &Scene, scored: &Scored, pdp_rows: usize) -> Result<Self> {
        let model = &*scene.model(scored)?;
        let ((_, few), (_, many), inputs) = (scene.sample(pdp_rows), scene.sample(LOCAL_ROWS), &scene.data.inputs);
        let shuffling = Shuffling::of(scene, scored)?;
        Ok(Self {
            sensitivity: Sensitivity::of(model, many.view()).without(&shuffling.noise),
            pdp: (0..inputs.len()).map(|i| partial_dependence(model, few.view(), i, inputs[i].range)).collect(),
            ale: (0..inputs.len()).map(|i| ale(model, many.view(), i)).collect(),
            shuffling,
        })
    }

    /// By each of [`METHODS`].
    fn shares(&self) -> [Vec<f64>; 4] {
        let of = |effects: &[Effect]| shares(&effects.iter().map(Effect::importance).collect::<Vec<_>>());
        [self.sensitivity.elasticity_shares(), of(&self.pdp), of(&self.ale), positive_shares(&self.shuffling.rises)]
    }
}

/// The rise in each held-out row's squared error when each input is shuffled, given the model of each fold.
fn permutation<M: Predict>(
    scene: &Scene,
    mut model_of: impl FnMut(usize, &Rows) -> Result<M>,
) -> Result<Vec<Vec<f64>>> {
    let (data, folds) = (scene.data, &scene.comparison.folds);
    let (pools, mut rises) = (columns(scene.sample(2000).1.view()), vec![Vec::new(); data.inputs.len()]);
    let mut rng = scene.seed(2).rng();
    for split in folds.first_repeat.clone() {
        let test = &folds.splits[split].test;
        let rows = Rows::of(data.x(), &data.y, &pick(test, &spread(test.len(), pools[0].len().min(400))));
        let model = model_of(split, &rows)?;
        for (input, own) in rises.iter_mut().enumerate() {
            own.extend(permutation_rises(&model, rows.x.view(), &rows.y, input, &pools[input], &mut rng));
        }
    }
    Ok(rises)
}

/// What shuffling each input does to a model on held-out rows.
struct Shuffling {
    /// The rise in MSE.
    rises: Vec<f64>,
    /// The inputs that get no slope. A formula has none, since its derivatives are those of what is printed.
    noise: Vec<usize>,
}

impl Shuffling {
    fn of(scene: &Scene, scored: &Scored) -> Result<Self> {
        let rises = permutation(scene, |split, _| scene.study.fold_model(&scored.entry, split - 1, scene.context))?;
        let noise = if scored.entry.candidate.is_formula() { Vec::new() } else { noise_inputs(&rises) };
        Ok(Self { rises: means(&rises), noise })
    }
}

fn means(rises: &[Vec<f64>]) -> Vec<f64> {
    rises.iter().map(|own| mean(own)).collect()
}

fn positive_shares(rises: &[f64]) -> Vec<f64> {
    shares(&rises.iter().map(|rise| rise.max(0.0)).collect::<Vec<_>>())
}

/// Says so if inputs are collinear, and returns whether they are.
pub fn warn_of_collinearity(scene: &Scene, document: &mut Document) -> bool {
    let rows = spread(scene.data.rows(), (160_000 / scene.data.inputs.len()).max(10 * scene.data.inputs.len()));
    let inflation = variance_inflation(&columns(scene.data.x().select(ndarray::Axis(0), &rows).view()));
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
        document.chart(chart.guide(Mark::Hair, None, lines).guide(Mark::Hair, 6, rug).line(
            "",
            0,
            effect.curve.clone(),
        ));
    }
}

pub fn show(scene: &Scene, document: &mut Document) -> Result<()> {
    let (scored, data) = (scene.explained, scene.data);
    let importance = Importance::of(scene, scored, PDP_ROWS)?;
    let (standardised, (rows, _)) = (importance.sensitivity.standardised(sd(&data.y)), scene.sample(LOCAL_ROWS));
    let methods: Vec<(&str, Vec<f64>)> = METHODS.into_iter().zip(importance.shares()).collect();
    let top = leading(&methods[2].1, 1)[0];
    let (name, share) = (scored.name(), methods[2].1[top]);
    document.text(match share > 0.0 {
        true => format!(
            "{} matters most to {name} by ALE, with {} % of the effect.",
            data.inputs[top].name,
            significant(share, 2)
        ),
        false => format!("No input moves the predictions of {name}."),
    });
    mark_synthetic(document, [&scene.study.source]);
    let collinear = warn_of_collinearity(scene, document);
    if !importance.shuffling.noise.is_empty() {
        document.note(format!(
            "On held-out rows, the effect of {} cannot be told from noise, so it counts as 0 in the elasticities and the Jacobian.",
            list(&pick(&data.names(), &importance.shuffling.noise), 8)
        ));
    }
    let table =
        methods.iter().fold(ResultTable::new("Variable importance", "Input", data.names()), |table, (name, values)| {
            table.fixed(format!("{name} (%)"), 2, values.clone())
        });
    document.table(table.fixed("Standardised share (%)", 2, shares(&standardised)).number("Standardised sensitivity", standardised).fixed("Jacobian share (%)", 2, importance.sensitivity.jacobian_shares()).number("Rise in held-out MSE", importance.shuffling.rises.clone()).footnote(format!(
        "{}. Elasticity is the paper's Scenario I, and (∂y/∂x) σx/σy its Scenario II. Elasticity favours an input that lies far from zero for its spread. The Jacobian's shares depend on the inputs' units. They and ALE use {}, and PDP {}. Permutation is on held-out rows.",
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
    let shares = scene.context.each(models.len(), |index| {
        let scored = models[index];
        let pdp_rows = if scored.entry.candidate.is_formula() { PDP_ROWS } else { 40 };
        Ok(Importance::of(scene, scored, pdp_rows)?.shares())
    })?;
    let of_method = |(k, method): (usize, &'static str)| {
        models.iter().zip(&shares).map(move |(scored, shares)| (scored.name(), method, &shares[k]))
    };
    let rows: Vec<_> = METHODS.into_iter().enumerate().flat_map(of_method).collect();
    let table = ResultTable::new("Importance across models and methods", "Model", rows.iter().map(|row| row.0))
        .text("Method", rows.iter().map(|row| row.1));
    document.table(
        share_table(table, scene, &rows.iter().map(|row| row.2).collect::<Vec<_>>())
            .footnote("A learner's PDP here uses up to 40 rows. Permutation is on held-out rows."),
    );
    Ok(())
}

pub fn noise(scene: &Scene, levels: &[f64], document: &mut Document) -> Result<()> {
    ensure!(levels.iter().all(|level| (0.0..=50.0).contains(level)), "A noise level must lie between 0 and 50 %.");
    let (scored, (rows, x)) = (scene.explained, scene.sample(PDP_ROWS));
    let (model, y, draws) =
        (scene.model(scored)?, pick(&scene.data.y, &rows), if scored.entry.candidate.is_formula() { 200 } else { 10 });
    let levels = [&[0.0], levels].concat();
    let noise = Shuffling::of(scene, scored)?.noise;
    let study = |index: usize| {
        let (level, mut rng) = (levels[index], scene.seed(3).rng());
        let draw =
            |_| Sensitivity::at(&*model, noisy(x.view(), level / 100.0, &mut rng).view(), x.view()).without(&noise);
        let draws: Vec<Sensitivity> = (0..if level == 0.0 { 1 } else { draws }).map(draw).collect();
        let each: Vec<Vec<f64>> = draws.iter().map(Sensitivity::elasticity_shares).collect();
        let shares = (0..x.ncols())
            .map(|input| mean(&each.iter().map(|shares| shares[input]).collect::<Vec<_>>()))
            .collect::<Vec<_>>();
        Ok((mean(&crate::stats::finite(draws.iter().map(|draw| mse(&y, &draw.predicted).sqrt()))), shares))
    };
    let results: Vec<(f64, Vec<f64>)> = scene.context.each(levels.len(), study)?;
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
    const METRICS: [Metric; 4] = [Metric::R, Metric::R2, Metric::Rmse, Metric::Mae];
    let (data, folds) = (scene.data, &scene.comparison.folds);
    let cases: Vec<(&str, bool)> = [Family::Forest, Family::Bagging, Family::Svr, Family::Gam, Family::Mlp]
        .into_iter()
        .filter(|family| scene.study.entry(family.name()).is_some())
        .flat_map(|family| [(family.name(), false), (family.name(), true)])
        .collect();
    let rows = scene.context.each(cases.len(), |case| {
        let ((name, standardise), mut measured, mut predicted) = (cases[case], Vec::new(), Vec::new());
        let rises = permutation(scene, |split, test| {
            let train = &folds.splits[split].train;
            let train = Rows::of(data.x(), &data.y, &pick(train, &spread(train.len(), TRAINING_ROWS)));
            let model = refit(scene, scene.comparison.chosen(name), split, &train, standardise)?;
            measured.extend(&test.y);
            predicted.extend(model.predict(test.x.view()));
            Ok(model)
        })?;
        Ok((METRICS.map(|metric| metric.of(&measured, &predicted, data.inputs.len())), positive_shares(&means(&rises))))
    })?;
    if !cases.is_empty() {
        let table =
            ResultTable::new("Learners with standardising off and on", "Learner", cases.iter().map(|case| case.0))
                .text(
                    "Standardising",
                    cases.iter().map(|case| if case.1 { "On (Scenario II)" } else { "Off (Scenario I)" }),
                );
        let table = METRICS
            .iter()
            .enumerate()
            .fold(table, |table, (k, metric)| table.number(metric.name(), rows.iter().map(|row| row.0[k])));
        let limit = if data.rows() > TRAINING_ROWS {
            " Each fit uses up to 1,500 rows, and each score up to 400 of a fold."
        } else {
            ""
        };
        let once = if folds.first_repeat == folds.ranking { "" } else { " (the first repeat only)" };
        let footnote = format!(
            "Held-out scores and permutation shares, over {}{once}, with the settings that each fold chose. Trees and the GAM do not depend on the inputs' scale.{limit}",
            folds.description
        );
        document
            .table(share_table(table, scene, &rows.iter().map(|row| &row.1).collect::<Vec<_>>()).footnote(footnote));
    }
    Ok(())
}
