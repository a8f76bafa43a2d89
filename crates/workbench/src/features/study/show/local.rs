//! Explanations of single rows, and their summaries over many.

use super::data::{MOST_PANELS, leading};
use crate::features::study::dataset::Dataset;
use crate::features::study::scene::Scene;
use crate::features::study::view::Subject;
use base::random::uniform;
use base::stats::{self, mean, order, pick, sd, shares};
use base::text::{fixed, significant};
use base::{Result, error};
use document::chart::{Axis, Chart, Mark};
use document::{Document, ResultTable};
use learn::explain::{Lime, Shapley, lime};
use learn::{Predict, Scaler};
use ndarray::ArrayView2;

const LIME_REPEATS: usize = 5;

/// How many rows stand in for an input that is left out. A formula is quick, and can afford more.
fn background_rows(scene: &Scene) -> usize {
    if scene.explained.entry.candidate.is_formula() { 100 } else { 16 }
}

/// The `usual` number of samples, or more where the inputs are many.
fn lime_samples(scene: &Scene, usual: usize) -> usize {
    usual.max(6 * scene.data.inputs.len())
}

/// The footnote's sentence on how the Shapley values were found.
fn shapley_method(scene: &Scene) -> String {
    let how = if scene.data.inputs.len() <= Shapley::EXACT_INPUTS {
        "exact over all subsets of the inputs"
    } else {
        "from sampled orders of the inputs"
    };
    format!("Shapley values are {how}, against a background of up to {} rows.", background_rows(scene))
}

/// Each input's Shapley value as a step from the baseline towards the prediction, the largest first.
fn waterfall(scene: &Scene, values: &[f64], baseline: f64) -> Chart {
    let ranked = order(&values.iter().map(|value| -value.abs()).collect::<Vec<_>>());
    let (shown, rest) = ranked.split_at(ranked.len().min(MOST_PANELS));
    let mut steps: Vec<(String, f64)> = shown.iter().map(|&i| (scene.data.inputs[i].name.clone(), values[i])).collect();
    if !rest.is_empty() {
        steps.push(("The others".into(), pick(values, rest).iter().sum()));
    }
    let (labels, steps): (Vec<String>, Vec<f64>) = steps.into_iter().unzip();
    let mut ends = Vec::new();
    let mut reached = baseline;
    for step in &steps {
        reached += step;
        ends.push(reached);
    }
    let mut chart =
        Chart::new("From the baseline to the prediction", scene.data.target.label(), Axis::categories(&labels));
    let (lowering, raising): (Vec<usize>, Vec<usize>) = (0..steps.len()).partition(|&k| steps[k] < 0.0);
    for (colour, (name, own)) in [("Raises", raising), ("Lowers", lowering)].into_iter().enumerate() {
        let starts = own.iter().map(|&k| ends[k] - steps[k]).collect();
        let points = own.iter().map(|&k| [ends[k], k as f64]).collect();
        chart = chart.add(name, Mark::Bars { thickness: 0.7, starts }, colour, points);
    }
    chart.dashes("Baseline", None, vec![[baseline, -0.45], [baseline, steps.len() as f64 - 0.55]])
}

/// What a row is called, and its inputs. Fails if the study has no such row.
fn find_row(data: &Dataset, subject: &Subject) -> Result<(String, Vec<f64>)> {
    match subject {
        Subject::Typed(typed) => Ok(("the typed row".to_string(), typed.values(&data.inputs))),
        Subject::Line(line) => {
            let first = data.lines[0];
            let last = data.lines[data.rows() - 1];
            let line = line.unwrap_or(first);
            let missing = |_| error!(Missing, "Row {line} is not in the study, whose rows run from {first} to {last}.");
            let at = data.lines.binary_search(&line).map_err(missing)?;
            Ok((format!("row {line}"), data.x().row(at).to_vec()))
        }
    }
}

/// How well LIME's planes fit the model on average, as it is printed.
fn mean_local_r2(limes: &[Lime]) -> String {
    fixed(mean(&limes.iter().map(|lime| lime.r2).collect::<Vec<_>>()), 3)
}

/// Writes LIME's and Shapley's explanations of the prediction for one row.
pub fn one_row(scene: &Scene, subject: &Subject, document: &mut Document) -> Result<()> {
    let data = scene.data;
    let model = scene.model(scene.explained)?;
    let (name, row) = find_row(data, subject)?;
    let scalers = Scaler::each(data.x(), true);
    let mut rng = scene.seed(4).rng();
    let repeats: Vec<Lime> =
        (0..LIME_REPEATS).filter_map(|_| lime(&*model, &row, &scalers, lime_samples(scene, 1000), &mut rng)).collect();
    let over_repeats = |value: fn(&Lime) -> &Vec<f64>, summary: fn(&[f64]) -> f64| {
        (0..row.len())
            .map(|i| summary(&repeats.iter().map(|lime| value(lime)[i]).collect::<Vec<_>>()))
            .collect::<Vec<_>>()
    };
    let shapley = Shapley::new(&*model, scene.sample(2000).view(), background_rows(scene));
    let values = shapley.values(&row, &mut rng);
    let contributions = over_repeats(|lime| &lime.contributions, mean);
    let predicted = model.predict(ndarray::aview1(&row).insert_axis(ndarray::Axis(0)))[0];
    let local_r2 = mean_local_r2(&repeats);
    let [predicted, baseline] = [predicted, shapley.baseline].map(|value| significant(value, 4));
    document.text(format!(
        "{} predicts {predicted} for {name}, against a baseline of {baseline}. LIME's local R² is {local_r2}.",
        scene.explained.name()
    ));
    let shown = leading(&contributions, MOST_PANELS);
    document.chart(
        Chart::bars(
            "LIME contributions",
            &data.target.qualified("Contribution"),
            &pick(&data.names(), &shown),
            &[("", pick(&contributions, &shown))],
        )
        .showing(shown.len(), row.len())
        .of_rows("Input"),
    );
    document.chart(waterfall(scene, &values, shapley.baseline));
    let footnote = format!(
        "LIME is repeated {LIME_REPEATS} times. A contribution is the slope times the row's distance from the \
         mean. {}",
        shapley_method(scene)
    );
    document.table(
        ResultTable::new(format!("Explanation of {name}"), "Input", data.names())
            .mixed("Value", row.clone())
            .number("LIME slope per SD", over_repeats(|lime| &lime.slopes, mean))
            .number("LIME contribution", contributions.clone())
            .number_like("SD over repeats", &contributions, over_repeats(|lime| &lime.contributions, sd))
            .number("Shapley value", values)
            .footnote(footnote),
    );
    Ok(())
}

/// Each input's mean absolute value over the rows.
fn mean_sizes(rows: &[Vec<f64>], inputs: usize) -> Vec<f64> {
    (0..inputs).map(|i| mean(&stats::finite(rows.iter().map(|row| row[i].abs())))).collect()
}

/// Writes how much each input contributes by LIME, over a sample of rows.
pub fn lime_summary(scene: &Scene, document: &mut Document) -> Result<()> {
    let data = scene.data;
    let model = scene.model(scene.explained)?;
    let x = scene.sample(112);
    let scalers = Scaler::each(data.x(), true);
    let samples = lime_samples(scene, 300);
    let explain = |row| Ok(lime(&*model, &x.row(row).to_vec(), &scalers, samples, &mut scene.seed(5).child(row).rng()));
    let limes: Vec<Lime> = scene.context.each(x.nrows(), explain)?.into_iter().flatten().collect();
    let contributions: Vec<Vec<f64>> = limes.iter().map(|lime| lime.contributions.clone()).collect();
    let sizes = mean_sizes(&contributions, x.ncols());
    let mut firsts = vec![0.0; x.ncols()];
    for row in &contributions {
        let strongest = leading(row, 1)[0];
        firsts[strongest] += 1.0;
    }
    document.table(
        ResultTable::new("LIME summed over rows", "Input", data.names())
            .fixed("Share (%)", 1, shares(&sizes))
            .number("Mean size of contribution", sizes)
            .fixed("Rows where it leads (%)", 1, shares(&firsts))
            .footnote(format!(
                "Over {}, with a mean local R² of {}.",
                scene.sampled(limes.len()),
                mean_local_r2(&limes)
            )),
    );
    Ok(())
}

/// A band of dots for each `shown` input, one for each row of `x`, scattered so that they do not hide each other.
fn swarm(scene: &Scene, x: ArrayView2<f64>, values: &[Vec<f64>], shown: &[usize]) -> Chart {
    let data = scene.data;
    let mut rng = scene.seed(6).rng();
    let mut low = Vec::new();
    let mut high = Vec::new();
    for (rank, &input) in shown.iter().enumerate() {
        for (row, values) in values.iter().enumerate() {
            let side = if x[(row, input)] > data.inputs[input].median { &mut high } else { &mut low };
            let jitter = 0.6 * (uniform(&mut rng) - 0.5);
            side.push([values[input], rank as f64 + jitter]);
        }
    }
    let names = pick(&data.names(), shown);
    Chart::new("Shapley values of each row", data.target.qualified("Shapley value"), Axis::categories(&names))
        .showing(shown.len(), x.ncols())
        .of_rows("Input")
        .dots("Input at or below its median", 0, low)
        .dots("Above it", 1, high)
}

/// Writes the Shapley values of a sample of rows, and their mean sizes.
pub fn shapley_summary(scene: &Scene, document: &mut Document) -> Result<()> {
    let data = scene.data;
    let model = scene.model(scene.explained)?;
    let most = if data.rows() <= 160 { 160 } else { 60 };
    let rows = scene.sample_rows(most);
    let x = scene.sample(most);
    let shapley = Shapley::new(&*model, scene.sample(2000).view(), background_rows(scene));
    let explain = |row| Ok(shapley.values(&x.row(row).to_vec(), &mut scene.seed(6).child(row).rng()));
    let values = scene.context.each(rows.len(), explain)?;
    let sizes = mean_sizes(&values, x.ncols());
    let shown: Vec<usize> = order(&sizes).into_iter().rev().take(MOST_PANELS).collect();
    let names = pick(&data.names(), &shown);
    let label = data.target.qualified("Shapley value");
    document.chart(swarm(scene, x.view(), &values, &shown));
    document.chart(
        Chart::bars("Mean size of the Shapley values", &label, &names, &[("", pick(&sizes, &shown))])
            .showing(shown.len(), sizes.len())
            .of_rows("Input"),
    );
    let mut table = ResultTable::new("Shapley values by row", "Row", pick(&data.lines, &rows))
        .number("Predicted", model.predict(x.view()));
    for (input, name) in data.names().into_iter().enumerate() {
        table = table.number(name, values.iter().map(|row| row[input]));
    }
    let baseline = significant(shapley.baseline, 4);
    let footnote = format!("For {}. The baseline is {baseline}. {}", scene.sampled(rows.len()), shapley_method(scene));
    document.table(table.footnote(footnote).folded());
    Ok(())
}
