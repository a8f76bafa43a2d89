//! Explanations of single rows, and their summaries over many.

use super::data::{MOST_PANELS, leading};
use super::{Scene, Subject};
use crate::chart::{Axis, Chart, Mark};
use crate::document::{Document, ResultTable, fixed, significant};
use crate::explain::{Lime, Shapley, lime};
use crate::learn::{Predict, Scaler};
use crate::random::uniform;
use crate::stats::{mean, order, pick, sd, shares};
use crate::{Result, error};

const LIME_REPEATS: usize = 5;

fn background_rows(scene: &Scene) -> usize {
    if scene.explained.entry.candidate.is_formula() { 100 } else { 16 }
}

fn lime_samples(scene: &Scene, usual: usize) -> usize {
    usual.max(6 * scene.data.inputs.len())
}

fn shapley_method(scene: &Scene) -> String {
    let how = if scene.data.inputs.len() <= Shapley::EXACT_INPUTS {
        "exact over all coalitions"
    } else {
        "from sampled orders of the inputs"
    };
    format!("Shapley values are {how}, against a background of up to {} rows.", background_rows(scene))
}

fn waterfall(scene: &Scene, row: &[f64], values: &[f64], baseline: f64) -> Chart {
    let ranked = order(&values.iter().map(|value| -value.abs()).collect::<Vec<_>>());
    let (shown, rest) = ranked.split_at(ranked.len().min(MOST_PANELS));
    let mut steps: Vec<(String, f64)> = shown
        .iter()
        .map(|&i| (format!("{} = {}", scene.data.inputs[i].name, significant(row[i], 4)), values[i]))
        .collect();
    steps.extend((!rest.is_empty()).then(|| ("The others".into(), pick(values, rest).iter().sum())));
    let ends: Vec<f64> = steps.iter().scan(baseline, |reached, step| Some((*reached += step.1, *reached).1)).collect();
    let chart = Chart::new(
        "From the baseline to the prediction",
        scene.data.target.label(),
        Axis::categories(&steps.iter().map(|step| step.0.clone()).collect::<Vec<_>>()),
    );
    let side = |chart: Chart, (colour, name): (usize, &str)| {
        let own = || (0..steps.len()).filter(|&k| (steps[k].1 < 0.0) == (colour == 1));
        chart.add(
            name,
            Mark::Bars { thickness: 0.7, starts: own().map(|k| ends[k] - steps[k].1).collect() },
            colour,
            own().map(|k| [ends[k], k as f64]).collect(),
        )
    };
    ["Raises", "Lowers"].into_iter().enumerate().fold(chart, side).dashes(
        "Baseline",
        None,
        vec![[baseline, -0.45], [baseline, steps.len() as f64 - 0.55]],
    )
}

pub fn one_row(scene: &Scene, subject: &Subject, document: &mut Document) -> Result<()> {
    let (data, model) = (scene.data, scene.model(scene.explained)?);
    let (name, row) = match subject {
        Subject::Typed(typed) => ("the typed row".to_string(), typed.values(&data.inputs)),
        Subject::Line(line) => {
            let (line, last) = (line.unwrap_or(data.lines[0]), data.lines[data.rows() - 1]);
            let at = data.lines.binary_search(&line).map_err(|_| {
                error!("Row {line} is not in the study, whose rows run from {} to {last}.", data.lines[0])
            })?;
            (format!("row {line}"), data.x().row(at).to_vec())
        }
    };
    let (scalers, mut rng) = (Scaler::each(data.x(), true), scene.seed(4).rng());
    let repeats: Vec<Lime> =
        (0..LIME_REPEATS).filter_map(|_| lime(&*model, &row, &scalers, lime_samples(scene, 1000), &mut rng)).collect();
    let over_repeats = |value: fn(&Lime) -> &Vec<f64>, summary: fn(&[f64]) -> f64| {
        (0..row.len())
            .map(|i| summary(&repeats.iter().map(|lime| value(lime)[i]).collect::<Vec<_>>()))
            .collect::<Vec<_>>()
    };
    let shapley = Shapley::new(&*model, scene.sample(2000).1.view(), background_rows(scene));
    let (values, contributions) = (shapley.values(&row, &mut rng), over_repeats(|lime| &lime.contributions, mean));
    let predicted = model.predict(ndarray::aview1(&row).insert_axis(ndarray::Axis(0)))[0];
    let local_r2 = fixed(mean(&repeats.iter().map(|lime| lime.r2).collect::<Vec<_>>()), 3);
    let [predicted, baseline] = [predicted, shapley.baseline].map(|value| significant(value, 5));
    document.text(format!(
        "{} predicts {predicted} for {name}, against a baseline of {baseline}. LIME's local R² is {local_r2}.",
        scene.explained.name()
    ));
    let shown = leading(&contributions, MOST_PANELS);
    document.chart(Chart::bars(
        "LIME contributions",
        &data.target.qualified("Contribution"),
        &pick(&data.names(), &shown),
        &[("", pick(&contributions, &shown))],
    ));
    document.chart(waterfall(scene, &row, &values, shapley.baseline));
    document.table(
        ResultTable::new(format!("Explanation of {name}"), "Input", data.names())
            .number("Value", row.clone())
            .number("LIME slope per SD", over_repeats(|lime| &lime.slopes, mean))
            .number("LIME contribution", contributions)
            .number("SD over repeats", over_repeats(|lime| &lime.contributions, sd))
            .number("Shapley value", values)
            .footnote(format!("LIME is repeated {LIME_REPEATS} times. A contribution is the slope times the row's distance from the mean. {}", shapley_method(scene))),
    );
    Ok(())
}

fn mean_sizes(rows: &[Vec<f64>], inputs: usize) -> Vec<f64> {
    (0..inputs).map(|i| mean(&crate::stats::finite(rows.iter().map(|row| row[i].abs())))).collect()
}

pub fn lime_summary(scene: &Scene, document: &mut Document) -> Result<()> {
    let (data, model, (_, x)) = (scene.data, scene.model(scene.explained)?, scene.sample(112));
    let (scalers, samples) = (Scaler::each(data.x(), true), lime_samples(scene, 300));
    let explain = |row| Ok(lime(&*model, &x.row(row).to_vec(), &scalers, samples, &mut scene.seed(5).child(row).rng()));
    let limes: Vec<Lime> = scene.context.each(x.nrows(), explain)?.into_iter().flatten().collect();
    let contributions: Vec<Vec<f64>> = limes.iter().map(|lime| lime.contributions.clone()).collect();
    let (sizes, mut firsts) = (mean_sizes(&contributions, x.ncols()), vec![0.0; x.ncols()]);
    contributions.iter().for_each(|row| firsts[leading(row, 1)[0]] += 1.0);
    document.table(
        ResultTable::new("LIME summed over rows", "Input", data.names())
            .fixed("Share (%)", 2, shares(&sizes))
            .number("Mean size of contribution", sizes)
            .fixed("Rows where it leads (%)", 1, shares(&firsts))
            .footnote(format!(
                "Over {}, with a mean local R² of {}.",
                scene.sampled(limes.len()),
                fixed(mean(&limes.iter().map(|lime| lime.r2).collect::<Vec<_>>()), 3)
            )),
    );
    Ok(())
}

pub fn shapley_summary(scene: &Scene, document: &mut Document) -> Result<()> {
    let (data, model, (rows, x)) =
        (scene.data, scene.model(scene.explained)?, scene.sample(if scene.data.rows() <= 160 { 160 } else { 60 }));
    let (shapley, mut rng) =
        (Shapley::new(&*model, scene.sample(2000).1.view(), background_rows(scene)), scene.seed(6).rng());
    let explain = |row| Ok(shapley.values(&x.row(row).to_vec(), &mut scene.seed(6).child(row).rng()));
    let values = scene.context.each(rows.len(), explain)?;
    let sizes = mean_sizes(&values, x.ncols());
    let shown: Vec<usize> = order(&sizes).into_iter().rev().take(MOST_PANELS).collect();
    let (names, mut sides) = (pick(&data.names(), &shown), [Vec::new(), Vec::new()]);
    for (rank, &input) in shown.iter().enumerate() {
        for (row, values) in values.iter().enumerate() {
            sides[usize::from(x[(row, input)] > data.inputs[input].median)]
                .push([values[input], rank as f64 + 0.6 * (uniform(&mut rng) - 0.5)]);
        }
    }
    let ([low, high], label) = (sides, data.target.qualified("Shapley value"));
    document.chart(
        Chart::new("Shapley values of each row", &label, Axis::categories(&names))
            .dots("Input at or below its median", 0, low)
            .dots("Above it", 1, high),
    );
    document.chart(Chart::bars("Mean size of the Shapley values", &label, &names, &[("", pick(&sizes, &shown))]));
    let table = ResultTable::new("Shapley values by row", "Row", pick(&data.lines, &rows))
        .number("Predicted", model.predict(x.view()));
    let table = data
        .names()
        .into_iter()
        .enumerate()
        .fold(table, |table, (i, name)| table.number(name, values.iter().map(|row| row[i])));
    document.table(
        table
            .footnote(format!(
                "For {}. The baseline is {}. {}",
                scene.sampled(rows.len()),
                significant(shapley.baseline, 6),
                shapley_method(scene)
            ))
            .folded(),
    );
    Ok(())
}
