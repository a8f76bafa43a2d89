//! Measures how much each input matters to a model over the whole table.

use super::compare::Scored;
use super::scene::Scene;
use base::Result;
use base::stats::{mean, pick, shares, spread};
use learn::explain::{Effect, Sensitivity, ale, noise_inputs, partial_dependence, permutation_rises};
use learn::validate::Rows;
use learn::{Predict, columns};

/// The names of the four measures, in the order of [`Importance::shares`].
pub const METHODS: [&str; 4] = ["Elasticity", "PDP", "ALE", "Permutation"];

/// The most rows that partial dependence averages over.
pub const PDP_ROWS: usize = 160;
/// The most rows at which slopes and local effects are taken.
pub const LOCAL_ROWS: usize = 600;

/// What each input does to one model's predictions.
pub struct Importance {
    /// The model's slopes at a sample of rows.
    pub sensitivity: Sensitivity,
    /// The partial dependence on each input.
    pub pdp: Vec<Effect>,
    /// The accumulated local effect of each input.
    pub ale: Vec<Effect>,
    /// The same question, asked of held-out rows.
    pub shuffling: Shuffling,
}

impl Importance {
    /// Takes all four measures, with partial dependence over at most `pdp_rows` rows.
    pub fn of(scene: &Scene, scored: &Scored, pdp_rows: usize) -> Result<Self> {
        let model = &*scene.model(scored)?;
        let few = scene.sample(pdp_rows);
        let many = scene.sample(LOCAL_ROWS);
        let inputs = &scene.data.inputs;
        let shuffling = Shuffling::of(scene, scored)?;
        Ok(Self {
            sensitivity: Sensitivity::of(model, many.view()).without(&shuffling.noise),
            pdp: (0..inputs.len()).map(|i| partial_dependence(model, few.view(), i, inputs[i].range)).collect(),
            ale: (0..inputs.len()).map(|i| ale(model, many.view(), i)).collect(),
            shuffling,
        })
    }

    /// Each input's share in percent, by each of [`METHODS`].
    pub fn shares(&self) -> [Vec<f64>; 4] {
        [
            self.sensitivity.elasticity_shares(),
            effect_shares(&self.pdp),
            effect_shares(&self.ale),
            positive_shares(&self.shuffling.rises),
        ]
    }
}

fn effect_shares(effects: &[Effect]) -> Vec<f64> {
    shares(&effects.iter().map(Effect::importance).collect::<Vec<_>>())
}

/// The rise in each held-out row's squared error when each input is shuffled, given the model of each fold.
pub fn permutation<M: Predict>(
    scene: &Scene,
    mut model_of: impl FnMut(usize, &Rows) -> Result<M>,
) -> Result<Vec<Vec<f64>>> {
    let data = scene.data;
    let folds = &scene.comparison.folds;
    let pools = columns(scene.sample(2000).view());
    let mut rises = vec![Vec::new(); data.inputs.len()];
    let mut rng = scene.seed(2).rng();
    for split in folds.first_repeat.clone() {
        let test = &folds.splits[split].test;
        let taken = spread(test.len(), pools[0].len().min(400));
        let rows = Rows::of(data.x(), &data.y, &pick(test, &taken));
        let model = model_of(split, &rows)?;
        for (input, own) in rises.iter_mut().enumerate() {
            own.extend(permutation_rises(&model, rows.x.view(), &rows.y, input, &pools[input], &mut rng));
        }
    }
    Ok(rises)
}

/// What shuffling each input does to a model on held-out rows.
pub struct Shuffling {
    /// The rise in MSE.
    pub rises: Vec<f64>,
    /// The inputs that get no slope. A formula has none, since its derivatives are those of what is printed.
    pub noise: Vec<usize>,
}

impl Shuffling {
    /// Uses each fold's own model, which has not seen the rows that are shuffled.
    pub fn of(scene: &Scene, scored: &Scored) -> Result<Self> {
        let rises = permutation(scene, |split, _| scene.study.fold_model(&scored.entry, split - 1, scene.context))?;
        let noise = if scored.entry.candidate.is_formula() { Vec::new() } else { noise_inputs(&rises) };
        Ok(Self { rises: means(&rises), noise })
    }
}

/// Each input's rise in MSE, from its rises on single rows.
pub fn means(rises: &[Vec<f64>]) -> Vec<f64> {
    rises.iter().map(|own| mean(own)).collect()
}

/// Each input's share of the rises, in percent. A fall counts as 0.
pub fn positive_shares(rises: &[f64]) -> Vec<f64> {
    shares(&rises.iter().map(|rise| rise.max(0.0)).collect::<Vec<_>>())
}
