//! The five optimisers raced on one formula: the TBM paper's Table 5 and Figure 3.

use crate::features::study::compare::Scored;
use crate::features::study::scene::Scene;
use crate::features::study::view::RaceSettings;
use crate::present::{Shown, mark_synthetic};
use base::stats::{self, Span, median, order};
use base::text::{count, significant};
use base::{Result, ensure};
use document::chart::{Axis, Chart};
use document::{Document, ResultTable};
use learn::formula::{self, Fitted, Objective, search_bounds};
use learn::metrics::{self, Metric};
use learn::optimise::{Algorithm, Search};
use learn::validate::Rows;
use learn::{Model, Predict};
use serde::{Deserialize, Serialize};

/// The curves have this many points, at geometrically spaced evaluations.
const STAGES: usize = 60;

/// One optimiser on one seed.
#[derive(Default, Serialize, Deserialize)]
struct Run {
    /// The best cost at each stage so far.
    costs: Vec<f64>,
    /// The parameters with the lowest cost at the end.
    best: Vec<f64>,
    /// Where the population stands at the end.
    members: Vec<Vec<f64>>,
}

/// `seeds` has a run of each algorithm for every seed, and `stages` the evaluations at each stage.
fn convergence(name: &str, stages: &[f64], seeds: &[[Run; 5]]) -> Chart {
    let chart = Chart::new(
        format!("Convergence on {name}, median over seeds"),
        Axis::log("Evaluations"),
        Axis::log("Best training MSE"),
    );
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
    let names = &settings.formula.parameters;
    let last = bounds.len() - 1;
    // The second and third parameters, or the last two where there are fewer.
    let a = 1.min(last.saturating_sub(1));
    let b = 2.min(last);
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

/// The chosen formula, or else the one with the lowest training error, among those that have parameters.
fn formula_to_race<'a>(scene: &Scene<'a>, settings: &RaceSettings) -> Option<(&'a Scored, &'a formula::Settings)> {
    let formulas = scene.comparison.models.iter().filter_map(|model| {
        Some((model, model.entry.candidate.formula().filter(|f| !f.formula.parameters.is_empty())?))
    });
    let rank = |model: &Scored| {
        if Some(&model.entry.candidate.id) == settings.formula.as_ref() {
            -1.0
        } else {
            model.training.score(Metric::Mse)
        }
    };
    formulas.min_by(|(a, _), (b, _)| rank(a).total_cmp(&rank(b)))
}

/// What every optimiser is given.
struct Race<'a> {
    scene: &'a Scene<'a>,
    settings: &'a RaceSettings,
    /// What people call the formula.
    name: String,
    formula: &'a formula::Settings,
    rows: Rows,
    /// The search box.
    bounds: Vec<Span>,
}

impl Race<'_> {
    /// The evaluations in one generation of DE.
    fn population_size(&self) -> usize {
        10 * self.bounds.len()
    }

    /// The evaluations that have been spent at each stage.
    fn stages(&self) -> Vec<f64> {
        let size = self.population_size() as f64;
        let generations = f64::from(self.settings.generations);
        (0..=STAGES).map(|stage| (size * generations.powf(stage as f64 / STAGES as f64)).round()).collect()
    }

    /// A run of each algorithm for each of these seeds. A long race shows its curves as they grow.
    fn run(&self, seeds: &[usize]) -> Result<Vec<[Run; 5]>> {
        let Self { scene, settings, formula, rows, bounds, .. } = self;
        let stages = self.stages();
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
        let mut searches: Vec<_> = seeds.iter().flat_map(|&seed| Algorithm::ALL.map(|one| start(one, seed))).collect();
        let mut runs: Vec<[Run; 5]> = seeds.iter().map(|_| Default::default()).collect();
        let mut shown_at = 0.0;
        for &evaluations in &stages {
            for (search, run) in searches.iter_mut().zip(runs.as_flattened_mut()) {
                search.advance_to(evaluations as usize);
                run.costs.push(search.best().cost);
            }
            let done = evaluations / stages[STAGES];
            if done > shown_at + 0.1 && done < 1.0 && settings.generations > 200 && !seeds.is_empty() {
                let mut live = Document::default();
                live.chart(convergence(&self.name, &stages, &runs));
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
    }

    /// Each algorithm's scores on its median seed, and its range over the seeds. `optimum` is the polished fit's MSE.
    fn table(&self, seeds: &[[Run; 5]], optimum: f64) -> ResultTable {
        let Self { scene, settings, formula, rows, bounds, .. } = self;
        let costs: [Vec<f64>; 5] = std::array::from_fn(|k| seeds.iter().map(|runs| runs[k].costs[STAGES]).collect());
        let median_fit = |k: usize| {
            let median_seed = order(&costs[k])[seeds.len() / 2];
            Fitted { formula: formula.formula.clone(), coefficients: seeds[median_seed][k].best.clone() }
        };
        let predicted: Vec<Vec<f64>> = (0..costs.len()).map(|k| median_fit(k).predict(rows.x.view())).collect();
        let mut table = ResultTable::new("Optimiser race", "Algorithm", Algorithm::ALL.map(Algorithm::name));
        for metric in [Metric::Mse, Metric::Rmse, Metric::Mae, Metric::R2, Metric::Nse] {
            let scores = predicted.iter().map(|predicted| metric.of(&rows.y, predicted, bounds.len()));
            table = table.number(metric.name(), scores);
        }
        let spans = costs.map(Span::of);
        let footnote = format!(
            "Training scores of the median of {} on {}, each after {} and without a polish. The study's polished \
             fit to all rows has an MSE of {} on the same rows.",
            count(settings.seeds as usize, "seed"),
            scene.sampled(rows.y.len()),
            count(self.population_size() * settings.generations as usize, "evaluation"),
            significant(optimum, 5)
        );
        table
            .number("Best seed's MSE", spans.map(|span| span.low))
            .number("Worst seed's MSE", spans.map(|span| span.high))
            .footnote(footnote)
    }
}

/// Runs the race, and writes its curves, its scores and where DE's population ended.
pub fn show(scene: &Scene, settings: &RaceSettings, document: &mut Document) -> Result<()> {
    ensure!((1..=30).contains(&settings.seeds), Invalid, "The number of seeds must lie between 1 and 30.");
    ensure!(
        (1..=10_000).contains(&settings.generations),
        Invalid,
        "The number of generations must lie between 1 and 10,000."
    );
    let Some((scored, formula)) = formula_to_race(scene, settings) else {
        document
            .text("The race needs a formula with parameters. Type one of your own, or open a tunnel log for M1 to M6.");
        return Ok(());
    };
    let rows = Rows::of(scene.data.x(), &scene.data.y, &stats::spread(scene.data.rows(), 400));
    let bounds = search_bounds(formula, rows.x.view(), &rows.y, scene.seed(7))?;
    let race = Race { scene, settings, name: scored.name(), formula, rows, bounds };
    let seeds = scene.context.shared(settings.seeds as usize, |seeds| race.run(seeds))?;
    let model = scene.model(scored)?;
    let optimum = metrics::mse(&race.rows.y, &model.predict(race.rows.x.view()));
    document.chart(convergence(&race.name, &race.stages(), &seeds));

    if let Model::Formula(fitted, _) = &model.top {
        let [de, ..] = &seeds[0];
        document.chart(population(formula, &race.bounds, &de.members, &fitted.coefficients, settings.generations));
    }
    mark_synthetic(document, [&scene.study.source]);
    document.table(race.table(&seeds, optimum));
    Ok(())
}
