//! Which inputs matter to a model over the whole table.

use super::data::MOST_PANELS;
use super::shares::with_shares;
use crate::features::study::compare::Scored;
use crate::features::study::importance::{Importance, LOCAL_ROWS, METHODS, PDP_ROWS};
use crate::features::study::scene::Scene;
use crate::present::mark_synthetic;
use crate::topic::Topic;
use base::stats::{Span, pick, sd, shares, spread};
use base::text::{fixed, list};
use base::{NoticeKind, Result};
use document::chart::{Axis, Chart, Mark, Shape};
use document::{Document, Figure, ResultTable};
use learn::columns;
use learn::explain::{Consensus, Effect, Sensitivity};
use learn::explore::{COLLINEAR, variance_inflation};
use ndarray::Array1;

/// Writes each input's share by four methods, the curves of the leading inputs, and the matrices of slopes.
pub fn show(scene: &Scene, document: &mut Document) -> Result<()> {
    let importance = Importance::of(scene, scene.explained, PDP_ROWS)?;
    let consensus = Consensus::of(&importance.shares());
    document.figures(figures(scene, &consensus));
    mark_synthetic(document, [&scene.study.source]);
    warn_of_collinearity(scene, document);
    if !importance.shuffling.noise.is_empty() {
        let text = format!(
            "On held-out rows, the effect of {} cannot be told from noise, so it counts as 0 in the elasticities \
             and the Jacobian.",
            list(&pick(&scene.data.names(), &importance.shuffling.noise), 8)
        );
        document.note(NoticeKind::Basis, text);
    }
    let shown = &consensus.ranking[..consensus.ranking.len().min(MOST_PANELS)];
    document.chart(importance_chart(scene, &importance, &consensus, shown));
    document.table(importance_table(scene, &importance, &consensus));
    ale_section(scene, &importance, shown, document);
    pdp_section(scene, &importance, shown, document);
    slope_tables(scene, &importance.sensitivity, document);
    Ok(())
}

/// The inputs that matter most, and how far the methods agree on the order.
fn figures(scene: &Scene, consensus: &Consensus) -> Vec<Figure> {
    let model = scene.explained.name();
    let Consensus { shares, ranking, agreeing, agreement } = consensus;
    if shares[ranking[0]] <= 0.0 {
        return vec![Figure::new("Matters most", "–", format!("No input moves the predictions of {model}"))];
    }
    let placed = |(label, &input): (&str, &usize)| {
        let detail = format!("{} % of the effect in {model}, as the mean of the methods", fixed(shares[input], 0));
        Figure::new(label, &scene.data.inputs[input].name, detail)
    };
    let mut figures: Vec<Figure> = ["Matters most", "Then"].into_iter().zip(ranking).map(placed).collect();
    let verdict = match agreement {
        0.8.. => "Closely",
        0.5.. => "In part",
        _ => "Poorly",
    };
    if ranking.len() > 1 && agreement.is_finite() {
        let first = &scene.data.inputs[ranking[0]].name;
        let detail = format!(
            "{agreeing} of {} put {first} first. Mean rank correlation {}",
            METHODS.len(),
            fixed(*agreement, 2)
        );
        figures.push(Figure::new("The methods agree", verdict, detail));
    }
    figures
}

/// Says so if inputs are collinear.
fn warn_of_collinearity(scene: &Scene, document: &mut Document) {
    let data = scene.data;
    let rows = spread(data.rows(), (160_000 / data.inputs.len()).max(10 * data.inputs.len()));
    let inflation = variance_inflation(&columns(data.x().select(ndarray::Axis(0), &rows).view()));
    let names: Vec<&str> = data
        .inputs
        .iter()
        .zip(inflation)
        .filter(|(_, factor)| *factor > COLLINEAR)
        .map(|(input, _)| input.name.as_str())
        .collect();
    if !names.is_empty() {
        let text = format!(
            "{} are collinear. PDP, LIME, Shapley values and permutation move one input at a time, and so ask \
             the model about rows that cannot exist. ALE stays near the data, so rely on it first.",
            list(&names, 8)
        );
        document.warn(NoticeKind::Collinear, text);
    }
}

/// A row for each input, from the one that matters most, and a column for each measure.
fn importance_table(scene: &Scene, importance: &Importance, consensus: &Consensus) -> ResultTable {
    let ranked = |values: &[f64]| pick(values, &consensus.ranking);
    let mut table = ResultTable::new("Variable importance", "Input", pick(&scene.data.names(), &consensus.ranking))
        .fixed("Mean share (%)", 1, ranked(&consensus.shares))
        .highlight(0);
    for (method, shares) in METHODS.into_iter().zip(importance.shares()) {
        table = table.fixed(format!("{method} (%)"), 1, ranked(&shares));
    }
    let standardised = ranked(&importance.sensitivity.standardised(sd(&scene.data.y)));
    let footnote = format!(
        "Each method divides the effect in {} among the inputs. Elasticity favours an input that lies far from zero \
         for its spread. Elasticity and ALE use {}. PDP uses {}. Permutation is on held-out rows.",
        scene.explained.name(),
        scene.sampled(scene.sample_rows(LOCAL_ROWS).len()),
        scene.sampled(importance.pdp[0].individual.len())
    );
    table
        .fixed("Standardised share (%)", 1, shares(&standardised))
        .optional()
        .number("Standardised sensitivity", standardised)
        .optional()
        .fixed("Jacobian share (%)", 1, ranked(&importance.sensitivity.jacobian_shares()))
        .optional()
        .number("Rise in held-out MSE", ranked(&importance.shuffling.rises))
        .optional()
        .footnote(footnote)
}

/// The mean shares of the `shown` inputs as bars, with a dot for each method.
fn importance_chart(scene: &Scene, importance: &Importance, consensus: &Consensus, shown: &[usize]) -> Chart {
    let inputs = Axis::categories(&pick(&scene.data.names(), shown));
    let placed = |shares: &[f64], shift: f64| {
        shown.iter().zip(0..).map(|(&input, place)| [shares[input], f64::from(place) + shift]).collect()
    };
    let bars = Mark::Bars { thickness: 0.7, starts: vec![0.0; shown.len()] };
    let mut chart = Chart::new(
        "The inputs in order of importance",
        Axis::from("Share of the effect (%)").from_zero(),
        inputs,
    )
    .add("Mean of the methods", bars, 5, placed(&consensus.shares, 0.0));
    let styles = [(1, -0.21), (2, -0.07), (6, 0.07), (3, 0.21)];
    for ((method, shares), (colour, shift)) in METHODS.into_iter().zip(importance.shares()).zip(styles) {
        chart = chart.dots(method, colour, placed(&shares, shift));
    }
    chart.showing(shown.len(), consensus.ranking.len()).of_rows("Input")
}

fn pdp_section(scene: &Scene, importance: &Importance, shown: &[usize], document: &mut Document) {
    document.heading(Topic::PartialDependence);
    document.text(
        "PDP is the mean prediction as one input moves. Grey lines are single rows (ICE), and the ticks show where the \
         data lie.",
    );
    effect_charts(scene, &importance.pdp, "PDP", shown, document);
}

fn ale_section(scene: &Scene, importance: &Importance, shown: &[usize], document: &mut Document) {
    document.heading(Topic::LocalEffects);
    document
        .text("ALE is the effect of small moves from where the rows really are. The ticks show where the data lie.");
    effect_charts(scene, &importance.ale, "ALE", shown, document);
}

/// Writes a small chart of the effect of each `shown` input, with ticks where the data lie.
fn effect_charts(scene: &Scene, effects: &[Effect], method: &str, shown: &[usize], document: &mut Document) {
    let x = scene.sample(PDP_ROWS);
    for &input in shown {
        let effect = &effects[input];
        let variable = &scene.data.inputs[input];
        let lines = pick(&effect.individual, &spread(effect.individual.len(), 25)).join(&[f64::NAN; 2]);
        let heights = Span::of(lines.iter().chain(&effect.curve).map(|&[_, height]| height));
        let rug = x
            .column(input)
            .iter()
            .flat_map(|&value| [[value, heights.at(-0.1)], [value, heights.at(-0.04)], [f64::NAN; 2]])
            .collect::<Vec<_>>();
        let y = scene.data.target.qualified(if lines.is_empty() { "Effect" } else { &scene.data.target.name });
        let chart = Chart::new(format!("{method} of {}", variable.name), variable.label(), y).shape(Shape::Small);
        let chart = chart.guide(Mark::Hair, None, lines).guide(Mark::Hair, 6, rug);
        document.chart(chart.line("", 0, effect.curve.clone()));
    }
}

/// Writes the slopes at each sampled row: as they are, as elasticities and standardised.
fn slope_tables(scene: &Scene, sensitivity: &Sensitivity, document: &mut Document) {
    let data = scene.data;
    let lines = pick(&data.lines, &scene.sample_rows(LOCAL_ROWS));
    let scale: Array1<f64> = columns(data.x()).iter().map(|column| sd(column) / sd(&data.y)).collect();
    let standardised = &sensitivity.jacobian * &scale;
    document.heading(Topic::Slopes);
    document.text("The slope of the prediction along each input, at each row: as it is, as an elasticity, and in standard deviations.");
    let by_row = |caption: &str| ResultTable::new(caption, "Row", &lines);
    for (mut table, matrix) in [
        (by_row("Jacobian matrix"), &sensitivity.jacobian),
        (by_row("Elasticity matrix").folded(), &sensitivity.elasticity),
        (by_row("Standardised Jacobian matrix").folded(), &standardised),
    ] {
        for (name, values) in data.names().into_iter().zip(columns(matrix.view())) {
            table = table.number(name, values);
        }
        document.table(table);
    }
}

/// Writes the shares of every fitted model by every method, in one table.
pub fn across_models(scene: &Scene, document: &mut Document) -> Result<()> {
    let models: Vec<&Scored> = scene
        .study
        .entries
        .iter()
        .filter(|entry| entry.candidate.is_fitted())
        .map(|entry| scene.comparison.chosen(Some(&entry.candidate.id)))
        .collect();
    let shares = scene.context.each(models.len(), |index| {
        let scored = models[index];
        let pdp_rows = if scored.entry.candidate.is_formula() { PDP_ROWS } else { 40 };
        Ok(Importance::of(scene, scored, pdp_rows)?.shares())
    })?;
    let mut names = Vec::new();
    let mut methods = Vec::new();
    let mut rows = Vec::new();
    for (k, method) in METHODS.into_iter().enumerate() {
        for (scored, by_method) in models.iter().zip(&shares) {
            names.push(scored.name());
            methods.push(method);
            rows.push(&by_method[k]);
        }
    }
    let table = ResultTable::new("Importance across models and methods", "Model", names).text("Method", methods);
    let footnote = "A learner's PDP here uses up to 40 rows. Permutation is on held-out rows. An input whose effect \
        there cannot be told from noise has an elasticity of 0.";
    document.table(with_shares(table, scene, &rows).footnote(footnote));
    Ok(())
}
