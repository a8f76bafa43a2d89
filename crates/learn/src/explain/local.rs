//! Why one row got its prediction: LIME and Shapley values.

use crate::predict::Predict;
use crate::scale::Scaler;
use base::linalg::{dot, least_squares};
use base::random::{Rng, normal, shuffled};
use base::stats::{mean, order, pick, spread};
use ndarray::{Array2, ArrayView2, Axis};

/// The line that stands in for a model near one row.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Lime {
    /// The local change in the prediction per standard deviation of each input.
    pub slopes: Vec<f64>,
    /// Each slope times how far the row lies from that input's mean.
    pub contributions: Vec<f64>,
    /// How much of the model's weighted variation near the row the line explains.
    pub r2: f64,
}

/// Fits a line to the model on points scattered about a row, weighted by their closeness (Ribeiro et al. 2016).
///
/// Points where a formula has no value are left out. `None` if too few remain.
pub fn lime(model: &dyn Predict, row: &[f64], scalers: &[Scaler], samples: usize, rng: &mut Rng) -> Option<Lime> {
    let inputs = row.len();
    let offsets = Array2::from_shape_simple_fn((samples, inputs), || normal(rng));
    let scattered = Array2::from_shape_fn(offsets.dim(), |(sample, input)| {
        row[input] + offsets[(sample, input)] * scalers[input].spread
    });
    let predicted = model.predict(scattered.view());
    let width_squared = 0.75 * 0.75 * inputs as f64;
    let mut columns = vec![Vec::new(); inputs + 1];
    let mut y = Vec::new();
    for (offset, value) in offsets.rows().into_iter().zip(predicted).filter(|(_, value)| value.is_finite()) {
        let root_weight = (-offset.dot(&offset) / (4.0 * width_squared)).exp();
        columns
            .iter_mut()
            .zip(offset.iter().chain([&1.0]))
            .for_each(|(column, offset)| column.push(root_weight * offset));
        y.push(root_weight * value);
    }
    let mut slopes = least_squares(&columns, &y).filter(|_| y.len() > 2 * inputs)?;
    let ones = &columns[inputs];
    let level = dot(ones, &y) / dot(ones, ones);
    let misfit = |i: usize| y[i] - columns.iter().zip(&slopes).map(|(column, slope)| column[i] * slope).sum::<f64>();
    let unexplained: f64 = (0..y.len()).map(|i| misfit(i).powi(2)).sum();
    let total: f64 = (0..y.len()).map(|i| (y[i] - level * ones[i]).powi(2)).sum();
    let r2 = 1.0 - unexplained / total;
    slopes.truncate(inputs);
    Some(Lime { contributions: (0..inputs).map(|k| slopes[k] * scalers[k].apply(row[k])).collect(), slopes, r2 })
}

/// Shapley values (Shapley 1953; Lundberg & Lee 2017), with absent inputs taken from a background of real rows.
pub struct Shapley<'a> {
    model: &'a dyn Predict,
    background: Array2<f64>,
    /// The mean prediction over the background. The values sum to a prediction less this.
    pub baseline: f64,
}

impl<'a> Shapley<'a> {
    /// With more inputs than this, orders are sampled, where otherwise every coalition is enumerated.
    pub const EXACT_INPUTS: usize = 8;
    const SAMPLED_ORDERS: usize = 24;

    /// The background is spread evenly over the range of the predictions.
    pub fn new(model: &'a dyn Predict, x: ArrayView2<f64>, background_rows: usize) -> Self {
        let predicted = model.predict(x);
        let ranked: Vec<usize> = order(&predicted).into_iter().filter(|&row| predicted[row].is_finite()).collect();
        let rows = pick(&ranked, &spread(ranked.len(), background_rows));
        Self { model, background: x.select(Axis(0), &rows), baseline: mean(&pick(&predicted, &rows)) }
    }

    /// The mean prediction for each coalition, in which `has(coalition, input)` takes the row's own value.
    fn worth(&self, row: &[f64], coalitions: usize, has: impl Fn(usize, usize) -> bool) -> Vec<f64> {
        let size = self.background.nrows().max(1);
        let value = |(i, input): (usize, usize)| {
            if has(i / size, input) { row[input] } else { *self.background.get((i % size, input)).unwrap_or(&f64::NAN) }
        };
        self.model
            .predict(Array2::from_shape_fn((coalitions * size, row.len()), value).view())
            .chunks(size)
            .map(mean)
            .collect()
    }

    /// Each input's part in the prediction for a row, in the target's unit.
    pub fn values(&self, row: &[f64], rng: &mut Rng) -> Vec<f64> {
        if row.len() <= Self::EXACT_INPUTS { self.exact(row) } else { self.sampled(row, rng) }
    }

    /// The values from every coalition, each of which is a number with one bit for each input.
    fn exact(&self, row: &[f64]) -> Vec<f64> {
        let inputs = row.len();
        let worth = self.worth(row, 1 << inputs, |coalition, input| coalition >> input & 1 == 1);
        // 1 / (n × C(n − 1, size))
        let weight = |size: u32| {
            (0..size).map(|k| f64::from(k + 1) / (inputs as f64 - 1.0 - f64::from(k))).product::<f64>() / inputs as f64
        };
        let without = |input: usize| (0..worth.len()).filter(move |coalition| coalition >> input & 1 == 0);
        let value =
            |input: usize| without(input).map(|c| weight(c.count_ones()) * (worth[c | 1 << input] - worth[c])).sum();
        (0..inputs).map(value).collect()
    }

    /// The values as means over random orders in which the inputs join.
    fn sampled(&self, row: &[f64], rng: &mut Rng) -> Vec<f64> {
        let inputs = row.len();
        let mut values = vec![0.0; inputs];
        let mut places = Vec::new();
        let orders = (Self::SAMPLED_ORDERS * 10 / inputs).clamp(2, Self::SAMPLED_ORDERS) / 2 * 2;
        for sample in 0..orders {
            // Each order is followed by its reverse, which cancels much of the sampling error.
            places = if sample % 2 == 0 {
                shuffled(inputs, rng)
            } else {
                places.iter().map(|place| inputs - 1 - place).collect()
            };
            let worth = self.worth(row, inputs + 1, |joined, input| places[input] < joined);
            values
                .iter_mut()
                .zip(&places)
                .for_each(|(value, &place)| *value += (worth[place + 1] - worth[place]) / orders as f64);
        }
        values
    }
}
