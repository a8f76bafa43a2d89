//! How a model's error and elasticities change when its inputs are measured with noise.

use super::data::{MOST_PANELS, leading};
use super::shares::with_shares;
use crate::features::study::importance::{PDP_ROWS, Shuffling};
use crate::features::study::scene::Scene;
use base::stats::{finite, mean, pick};
use base::{Result, ensure};
use document::chart::Chart;
use document::{Document, ResultTable};
use learn::explain::{Sensitivity, noisy};
use learn::metrics::mse;

/// The RMSE and each input's share of the elasticity, as means over the draws at one level of noise.
fn summarise(draws: &[Sensitivity], y: &[f64], inputs: usize) -> (f64, Vec<f64>) {
    let rmse = mean(&finite(draws.iter().map(|draw| mse(y, &draw.predicted).sqrt())));
    let each: Vec<Vec<f64>> = draws.iter().map(Sensitivity::elasticity_shares).collect();
    let mean_share = |input: usize| mean(&each.iter().map(|shares| shares[input]).collect::<Vec<_>>());
    (rmse, (0..inputs).map(mean_share).collect())
}

/// Writes a table and a chart, without noise and at each of the `levels`, in percent.
pub fn show(scene: &Scene, levels: &[f64], document: &mut Document) -> Result<()> {
    ensure!(
        levels.iter().all(|level| (0.0..=50.0).contains(level)),
        Invalid,
        "A noise level must lie between 0 and 50 %."
    );
    let scored = scene.explained;
    let model = scene.model(scored)?;
    let x = scene.sample(PDP_ROWS);
    let y = pick(&scene.data.y, &scene.sample_rows(PDP_ROWS));
    let draws = if scored.entry.candidate.is_formula() { 200 } else { 10 };
    let levels = [&[0.0], levels].concat();
    let noise = Shuffling::of(scene, scored)?.noise;
    let at_level = |index: usize| {
        let level = levels[index];
        let mut rng = scene.seed(3).rng();
        let draw =
            |_| Sensitivity::at(&*model, noisy(x.view(), level / 100.0, &mut rng).view(), x.view()).without(&noise);
        let draws: Vec<Sensitivity> = (0..if level == 0.0 { 1 } else { draws }).map(draw).collect();
        Ok(summarise(&draws, &y, x.ncols()))
    };
    let (errors, shares): (Vec<f64>, Vec<Vec<f64>>) = scene.context.each(levels.len(), at_level)?.into_iter().unzip();

    let names: Vec<String> = levels.iter().map(|level| format!("{level} %")).collect();
    let table = ResultTable::new("Elasticity under noise", "Noise", &names)
        .number(scene.data.target.qualified("Training RMSE"), errors);
    let footnote = format!(
        "{} stays fixed while every input is multiplied by 1 + ε. Means of {draws} draws on {}.",
        scored.name(),
        scene.sampled(y.len())
    );
    document.table(with_shares(table, scene, &shares.iter().collect::<Vec<_>>()).footnote(footnote));

    let without_noise = &shares[0];
    let shown = leading(without_noise, MOST_PANELS);
    let inputs = pick(&scene.data.names(), &shown);
    let series: Vec<_> =
        names.iter().zip(&shares).map(|(name, shares)| (name.as_str(), pick(shares, &shown))).collect();
    document.chart(
        Chart::bars("Elasticity shares under noise", "Share (%)", &inputs, &series)
            .showing(shown.len(), without_noise.len()),
    );
    Ok(())
}
