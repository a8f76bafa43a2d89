//! The five optimisers raced on one formula: the TBM paper's Table 5 and Figure 3.

use super::Scene;
use crate::chart::{Axis, Chart, Shape};
use crate::document::{Document, ResultTable, count};
use crate::learn::Predict;
use crate::learn::formula::{self, Fitted, Objective, search_bounds};
use crate::optimise::{Algorithm, Member, Search};
use crate::pages::{Shown, mark_synthetic};
use crate::stats::{Span, median, order};
use crate::study::fit::Rows;
use crate::study::metrics::Metric;
use crate::{Result, ensure};
use serde::{Deserialize, Serialize};

/// The curves have this many points, at geometrically spaced evaluations.
const STAGES: usize = 60;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RaceSettings {
    /// By default, the formula with the lowest training error.
    pub formula: String,
    pub seeds: u32,
    /// Every optimiser gets the evaluations of this many generations of DE.
    pub generations: u32,
}

impl Default for RaceSettings {
    fn default() -> Self {
        Self { formula: String::new(), seeds: 5, generations: 1000 }
    }
}

fn convergence(name: &str, curves: &[Vec<[f64; 2]>]) -> Chart {
    let chart = Chart::new(
        format!("Convergence on {name}, median over seeds"),
        Axis::log("Evaluations"),
        Axis::log("Best training MSE"),
    )
    .shape(Shape::Wide);
    Algorithm::ALL
        .into_iter()
        .zip(curves)
        .fold(chart, |chart, (algorithm, curve)| chart.line(algorithm.name(), algorithm as usize, curve.clone()))
}

/// Where DE's members stand in two of the parameters.
fn population(
    settings: &formula::Settings,
    bounds: &[Span],
    members: &[Member],
    optimum: &[f64],
    generations: u32,
) -> Chart {
    let (names, last) = (&settings.formula.parameters, bounds.len() - 1);
    let [a, b] = [1.min(last.saturating_sub(1)), 2.min(last)];
    let corners = vec![
        [bounds[a].low, bounds[b].low],
        [bounds[a].high, bounds[b].low],
        [bounds[a].high, bounds[b].high],
        [bounds[a].low, bounds[b].high],
        [bounds[a].low, bounds[b].low],
    ];
    Chart::new(format!("DE's population after {}", count(generations as usize, "generation")), &names[a], &names[b])
        .dashes("Search box", None, corners)
        .dots("Members", 0, members.iter().map(|member| [member.position[a], member.position[b]]).collect())
        .dots("Least-squares optimum", 1, vec![[optimum[a], optimum[b]]])
}

pub fn show(scene: &Scene, settings: &RaceSettings, document: &mut Document) -> Result<()> {
    ensure!((1..=30).contains(&settings.seeds), "The number of seeds must lie between 1 and 30.");
    ensure!((1..=10_000).contains(&settings.generations), "The number of generations must lie between 1 and 10,000.");
    let formulas = scene.comparison.models.iter().filter_map(|model| {
        Some((model, model.entry.candidate.formula().filter(|f| !f.formula.parameters.is_empty())?))
    });
    let rank = |model: &crate::study::Scored| {
        if model.name() == settings.formula { -1.0 } else { model.training.score(Metric::Mse) }
    };
    let Some((scored, formula)) = formulas.min_by(|a, b| rank(a.0).total_cmp(&rank(b.0))) else {
        document.text("The race needs a formula with parameters. Type one above, or open a tunnel log for M1 to M6.");
        return Ok(());
    };
    let rows = Rows::of(scene.data.x(), &scene.data.y, &crate::stats::spread(scene.data.rows(), 400));
    let bounds = search_bounds(formula, rows.x.view(), &rows.y, scene.seed(7))?;
    let start = |algorithm: Algorithm, seed: usize| {
        let mut objective = Objective::new(&formula.formula, rows.x.view(), &rows.y);
        Search::new(
            algorithm,
            bounds.clone(),
            settings.generations as usize,
            scene.seed(8).child(seed),
            move |p: &[f64]| objective.mse(p),
        )
    };
    let mut searches = Algorithm::ALL
        .map(|algorithm| (0..settings.seeds as usize).map(|seed| start(algorithm, seed)).collect::<Vec<_>>());
    let (size, mut curves, mut shown_at) = (10.0 * bounds.len() as f64, vec![Vec::new(); 5], 0.0);
    for stage in 0..=STAGES {
        let evaluations = size * f64::from(settings.generations).powf(stage as f64 / STAGES as f64);
        for (searches, curve) in searches.iter_mut().zip(&mut curves) {
            searches.iter_mut().for_each(|search| search.advance_to(evaluations.round() as usize));
            curve.push([
                evaluations.round(),
                median(&searches.iter().map(|search| search.best().cost).collect::<Vec<_>>()),
            ]);
        }
        let done = evaluations / (size * f64::from(settings.generations));
        if done > shown_at + 0.1 && stage < STAGES && settings.generations > 200 {
            let mut live = Document::default();
            live.chart(convergence(scored.name(), &curves));
            scene.context.interim(&Shown::from(live))?;
            scene.context.progress(done);
            shown_at = done;
        }
    }
    let costs =
        searches.each_ref().map(|searches| searches.iter().map(|search| search.best().cost).collect::<Vec<_>>());
    let middle = |k: usize| Fitted {
        formula: formula.formula.clone(),
        coefficients: searches[k][order(&costs[k])[costs[k].len() / 2]].best().position.clone(),
    };
    let predicted: Vec<Vec<f64>> = (0..5).map(|k| middle(k).predict(rows.x.view())).collect();
    let table = [Metric::Mse, Metric::Rmse, Metric::Mae, Metric::R2, Metric::Nse].into_iter().fold(
        ResultTable::new("Optimiser race", "Algorithm", Algorithm::ALL.map(Algorithm::name)),
        |table, metric| {
            table.number(metric.name(), predicted.iter().map(|predicted| metric.of(&rows.y, predicted, bounds.len())))
        },
    );
    let spans = costs.map(Span::of);
    let model = scene.model(scored)?;
    let optimum = crate::study::metrics::mse(&rows.y, &model.predict(rows.x.view()));
    document.chart(convergence(scored.name(), &curves));
    mark_synthetic(document, [&scene.study.source]);
    document.table(table.number("Best seed's MSE", spans.map(|span| span.low)).number("Worst seed's MSE", spans.map(|span| span.high)).footnote(format!(
        "Training scores of the median of {} on {}, each after {} and without a polish. The study's polished fit has an MSE of {}.",
        count(settings.seeds as usize, "seed"),
        scene.sampled(rows.y.len()),
        count(size as usize * settings.generations as usize, "evaluation"),
        crate::document::significant(optimum, 5)
    )));
    if let crate::learn::Model::Formula(fitted, _) = &model.top {
        document.chart(population(
            formula,
            &bounds,
            searches[0][0].members(),
            &fitted.coefficients,
            settings.generations,
        ));
    }
    Ok(())
}
