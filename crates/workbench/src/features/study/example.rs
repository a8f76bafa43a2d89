//! A synthetic table for each paper.

use crate::intake::published_inputs;
use crate::present::{rounded, with_statistics};
use base::random::{Rng, normal, uniform};
use base::stats::{Span, lerp};
use base::{Result, Trace};
use document::ResultTable;
use learn::{Predict, Scaler, matrix};
use rock::roughness::equations::EQUATIONS;
use rock::roughness::{Analysis, Preparation, Statistic, synthetic};
use rock::tunnel::{PREFERRED, Property, Published};

/// 112 profiles over the paper's ranges. Their JRC rises with slope, a little with amplitude, and scatters by 1.4.
pub fn jrc_table(rng: &mut Rng) -> Result<ResultTable> {
    let mut analyses = Vec::new();
    let mut labels = Vec::new();
    for index in 0..112 {
        let centre = [0.12, 0.23, 0.23, 0.43][index % 4];
        let z2 = Span::new(0.075, 0.675).clamp(centre * (0.19 * normal(rng)).exp());
        let points = synthetic::profile(z2, lerp(0.72, 0.93, uniform(rng)), rng);
        let trace = Trace { name: format!("J{:03}", index + 1), points, ..Trace::default() };
        let analysis = Analysis::of(&trace, &Preparation::default())?;
        let waviness = analysis.statistics.get(Statistic::Rmax) / z2;
        let trend = (EQUATIONS[0].jrc)(z2) * (0.8 + 1.2 * waviness);
        let jrc = 24.0 * (trend / 24.0).tanh() + 1.4 * normal(rng);
        labels.push(rounded(Span::new(0.4, 20.0).clamp(jrc), 1));
        analyses.push(analysis);
    }
    let table = ResultTable::new("", "Profile", analyses.iter().map(|analysis| &analysis.name));
    let statistics: Vec<_> = analyses.iter().map(|analysis| analysis.statistics).collect();
    Ok(with_statistics(table, &statistics).number("Interval (mm)", [0.5; 112]).number("JRC", labels))
}

/// Standard normal values along a log, each correlated with the one before.
fn wander(rows: usize, memory: f64, rng: &mut Rng) -> Vec<f64> {
    let mut value = normal(rng);
    let mut values = Vec::new();
    for _ in 0..rows {
        value = memory * value + (1.0 - memory * memory).sqrt() * normal(rng);
        values.push(value);
    }
    let scaler = Scaler::fit(&values);
    values.into_iter().map(|value| scaler.apply(value)).collect()
}

/// Ground with the means, spreads and ranges of the paper's Table 1, in which brittleness goes with strength.
pub(crate) fn ground(rows: usize, rng: &mut Rng) -> Vec<Vec<f64>> {
    // Each property's memory along the tunnel, its correlation with BI, and its decimals.
    let habit = |property: Property| match property {
        Property::Bi => (0.85, 0.0, 1),
        Property::Ucs => (0.8, 0.68, 1),
        Property::Alpha => (0.2, 0.0, 0),
        Property::Dpw => (0.3, 0.0, 2),
        Property::Bts => (0.8, 0.2, 1),
    };
    let mut brittleness = vec![0.0; rows];
    let mut columns = Vec::new();
    for &property in Published::INPUTS {
        let (memory, share, decimals): (f64, f64, i32) = habit(property);
        let own = wander(rows, memory, rng);
        let scores: Vec<f64> =
            own.iter().zip(&brittleness).map(|(own, bi)| share * bi + (1.0 - share * share).sqrt() * own).collect();
        let has_long_tail = matches!(property, Property::Bi | Property::Ucs);
        let skewed = |z: f64| if has_long_tail { (0.45 * z - 0.101).exp_m1() / 0.474 } else { 1.08 * z };
        let queens = property.at_queens();
        let steps = 10f64.powi(decimals);
        let range = Span::new((queens.range.low * steps).ceil() / steps, (queens.range.high * steps).floor() / steps);
        let value = |&z: &f64| range.clamp(rounded(queens.mean + queens.sd * skewed(z), decimals));
        columns.push(scores.iter().map(value).collect());
        if property == Property::Bi {
            brittleness = scores;
        }
    }
    columns
}

/// Adds the columns of [`ground`].
pub(crate) fn with_ground(table: ResultTable, ground: Vec<Vec<f64>>) -> ResultTable {
    published_inputs().iter().zip(ground).fold(table, |table, (input, values)| table.number(input.label(), values))
}

/// A log whose rate is the published M6 with that model's scatter.
pub fn tunnel_log(rows: usize, rng: &mut Rng) -> Result<ResultTable> {
    let ground = ground(rows, rng);
    let model = PREFERRED;
    let rates: Vec<f64> = model
        .fitted()?
        .predict(matrix(&ground).view())
        .into_iter()
        .map(|rate| rounded(rate + model.rmse * normal(rng), 2))
        .collect();
    let table = ResultTable::empty("").number("Chainage (m)", (0..rows).map(|row| 50.0 * row as f64));
    Ok(with_ground(table, ground).number("ROP (m/h)", rates))
}
