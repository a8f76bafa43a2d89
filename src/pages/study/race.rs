//! The five optimisers raced on one formula: the TBM paper's Table 5 and Figure 3.

use super::Scene;
use crate::chart::{Axis, Chart, Shape};
use crate::document::{Document, ResultTable, count};
use crate::learn::Predict;
use crate::learn::formula::{self, Fitted, Objective, search_bounds};
use crate::optimise::{Algorithm, Search};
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

/// One optimiser on one seed.
#[derive(Default, Serialize, Deserialize)]
struct Run {
    /// The best cost at each stage so far.
    costs: Vec<f64>,
    best: Vec<f64>,
    members: Vec<Vec<f64>>,
}

/// `seeds` has a run of each algorithm for every seed, and `stages` the evaluations at each stage.
fn convergence(name: &str, stages: &[f64], seeds: &[[Run; 5]]) -> Chart {
    let chart = Chart::new(
        format!("Convergence on {name}, median over seeds"),
        Axis::log("Evaluations"),
        Axis::log("Best training MSE"),
    )
    .shape(Shape::Wide);
    let curve = |k: usize| {
        let middle = |stage: usize| median(&seeds.iter().map(|runs| runs[k].costs[stage]).collect::<Vec<_>>());
        (0..seeds[0][k].costs.len()).map(|stage| [stages[stage], middle(stage)]).collect()
    };
    Algorithm::ALL
        .into_iter()
        .enumerate()
        .fold(chart, |chart, (k, algorithm)| chart.line(algorithm.name(), k, curve(k)))
}

/// Where DE's members stand in two of the parameters.
fn population(
    settings: &formula::Settings,
    bounds: &[Span],
    members: &[Vec<f64>],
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
        .dots("Members", 0, members.iter().map(|member| [member[a], member[b]]).collect())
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
    let size = 10.0 * bounds.len() as f64;
    let evaluations =
        |stage: usize| (size * f64::from(settings.generations).powf(stage as f64 / STAGES as f64)).round();
    let stages: Vec<f64> = (0..=STAGES).map(evaluations).collect();
    let seeds = scene.context.shared(settings.seeds as usize, |seeds| {
        let mut searches: Vec<_> = seeds.iter().flat_map(|&seed| Algorithm::ALL.map(|one| start(one, seed))).collect();
        let (mut runs, mut shown_at): (Vec<[Run; 5]>, _) = (seeds.iter().map(|_| Default::default()).collect(), 0.0);
        for &evaluations in &stages {
            for (search, run) in searches.iter_mut().zip(runs.as_flattened_mut()) {
                search.advance_to(evaluations as usize);
                run.costs.push(search.best().cost);
            }
            let done = evaluations / stages[STAGES];
            if done > shown_at + 0.1 && done < 1.0 && settings.generations > 200 && !seeds.is_empty() {
                let mut live = Document::default();
                live.chart(convergence(scored.name(), &stages, &runs));
                scene.context.interim(&Shown::from(live))?;
                scene.context.progress(done);
                shown_at = done;
            }
        }
        for (search, run) in searches.iter().zip(runs.as_flattened_mut()) {
            run.best.clone_from(&search.best().position);
            run.members = search.members().iter().map(|member| member.position.clone()).collect();
        }
        Ok(runs)
    })?;
    let costs = [0, 1, 2, 3, 4].map(|k| seeds.iter().map(|runs| runs[k].costs[STAGES]).collect::<Vec<_>>());
    let middle = |k: usize| Fitted {
        formula: formula.formula.clone(),
        coefficients: seeds[order(&costs[k])[seeds.len() / 2]][k].best.clone(),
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
    document.chart(convergence(scored.name(), &stages, &seeds));
    mark_synthetic(document, [&scene.study.source]);
    document.table(table.number("Best seed's MSE", spans.map(|span| span.low)).number("Worst seed's MSE", spans.map(|span| span.high)).footnote(format!(
        "Training scores of the median of {} on {}, each after {} and without a polish. The study's polished fit to all rows has an MSE of {} on the same rows.",
        count(settings.seeds as usize, "seed"),
        scene.sampled(rows.y.len()),
        count(size as usize * settings.generations as usize, "evaluation"),
        crate::document::significant(optimum, 5)
    )));
    if let crate::learn::Model::Formula(fitted, _) = &model.top {
        document.chart(population(formula, &bounds, &seeds[0][0].members, &fitted.coefficients, settings.generations));
    }
    Ok(())
}
