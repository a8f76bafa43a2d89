//! The duration of a drive and its uncertainty, by Monte Carlo.
//!
//! The model's error, each input's range and the utilisation take one value for the whole drive in each draw. Only the
//! residual varies along it, per fixed length of chainage, so the band does not depend on how the drive is cut.

use super::drive::triangular;
use super::{Drive, Ground, RateModel};
use crate::random::{Seed, normal, shuffled, uniform};
use crate::stats::{Span, linspace, mean, quantile, sorted, variance};
use crate::{Result, ensure};
use rand::RngExt;
use serde::{Deserialize, Serialize};

/// The model is evaluated for this many combinations of its error and the ranges. The draws cycle through them.
const SCENARIOS: usize = 400;
const MOST_CELLS: usize = 1000;
const STATIONS: usize = 24;
/// In a draw, a rate is kept above this share of its best estimate.
const SLOWEST: f64 = 0.05;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub utilisation_percent: f64,
    pub utilisation_low: Option<f64>,
    pub utilisation_high: Option<f64>,
    pub hours_per_day: f64,
    /// The length over which one residual holds. By default the spacing of the model's log.
    pub residual_length_m: Option<f64>,
    pub draws: u32,
    pub seed: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            utilisation_percent: 35.0,
            utilisation_low: None,
            utilisation_high: None,
            hours_per_day: 20.0,
            residual_length_m: None,
            draws: 10_000,
            seed: 1,
        }
    }
}

impl Settings {
    pub fn check(&self) -> Result<()> {
        let [low, likely, high] = self.utilisation();
        ensure!(
            1.0 < low && low <= likely && likely <= high && high <= 100.0,
            "The utilisation is in percent, such as 35. It must lie above 1 and up to 100, and between its lowest and highest values."
        );
        ensure!(
            self.hours_per_day > 0.0 && self.hours_per_day <= 24.0,
            "The working hours must lie above 0 and up to 24 a day."
        );
        ensure!(self.residual_length_m.is_none_or(|length| length > 0.0), "The residual's length must be above 0.");
        ensure!((100..=100_000).contains(&self.draws), "The number of draws must lie between 100 and 100,000.");
        Ok(())
    }

    fn utilisation(&self) -> [f64; 3] {
        let likely = self.utilisation_percent;
        [self.utilisation_low.unwrap_or(likely), likely, self.utilisation_high.unwrap_or(likely)]
    }

    pub fn has_utilisation_range(&self) -> bool {
        self.utilisation()[0] < self.utilisation()[2]
    }

    /// Boring hours in a day, at the likeliest utilisation or at a quantile of its range.
    pub fn boring_per_day(&self, share: Option<f64>) -> f64 {
        let [low, likely, high] = self.utilisation();
        self.hours_per_day * share.map_or(likely, |share| triangular(low, likely, high, share)) / 100.0
    }
}

pub struct Forecast {
    /// Each section's best-estimate rate in m/h, and the 90 % interval of the rate over one residual length.
    pub rates: Vec<f64>,
    pub intervals: Vec<Span>,
    pub hours: Vec<f64>,
    /// What the measured sections multiply the model by. 1 without recalibration.
    pub site_factor: f64,
    /// The draws of the duration, sorted.
    pub days: Vec<f64>,
    /// Chainage, and the P10, P50 and P90 of the day on which it is reached.
    pub progress: Vec<(f64, [f64; 3])>,
    /// For each source of uncertainty alone, the days from P10 to P90.
    pub drivers: Vec<(String, f64)>,
    /// Each section's share of the variance of the boring hours, in percent.
    pub section_shares: Vec<f64>,
    /// Sections whose rate was not positive in some draw.
    pub stalls: Vec<usize>,
}

pub fn percentiles(sorted: &[f64]) -> [f64; 3] {
    [0.1, 0.5, 0.9].map(|share| quantile(sorted, share))
}

pub struct Simulation<'a> {
    pub drive: &'a Drive,
    pub ground: &'a Ground,
    pub model: &'a RateModel,
    pub settings: &'a Settings,
    /// Takes the bored sections as measured, and scales the rest to them.
    pub recalibrate: bool,
}

/// A stretch that lies in one section and one cell of the residual.
struct Piece {
    section: usize,
    cell: usize,
    share: f64,
}

impl Simulation<'_> {
    fn measured(&self, section: usize) -> Option<f64> {
        self.drive.sections[section].measured.filter(|_| self.recalibrate)
    }

    /// Hours on each section at these rates, and the site factor. `error` multiplies the factor, for its own scatter.
    fn hours(&self, rates: &[f64], error: f64) -> (Vec<f64>, f64) {
        let length = |section: usize| self.drive.sections[section].length_m();
        let bored = (0..rates.len()).filter_map(|i| Some((length(i) / rates[i], length(i) / self.measured(i)?)));
        let (expected, taken) = bored.fold((0.0, 0.0), |sum, hours| (sum.0 + hours.0, sum.1 + hours.1));
        let factor = if taken > 0.0 { error * expected / taken } else { 1.0 };
        ((0..rates.len()).map(|i| length(i) / self.measured(i).unwrap_or(factor * rates[i])).collect(), factor)
    }

    fn pieces(&self, cell_m: f64) -> Vec<Piece> {
        let start = self.drive.sections[0].from_m;
        let mut pieces = Vec::new();
        for (index, section) in self.drive.sections.iter().enumerate() {
            let (from, to) = ((section.from_m - start) / cell_m, (section.to_m - start) / cell_m);
            let share = |cell: usize| (to.min(cell as f64 + 1.0) - from.max(cell as f64)) / (to - from);
            pieces.extend((from as usize..to.ceil() as usize).map(|cell| Piece {
                section: index,
                cell,
                share: share(cell),
            }));
        }
        pieces
    }

    /// Every section's best-estimate rate must be positive.
    pub fn run(&self) -> Forecast {
        let (sections, model, settings) = (&self.drive.sections, self.model, self.settings);
        let (seed, inputs) = (Seed::from(settings.seed), model.inputs.len());
        let best = model.best.predict(self.ground.likely.view());
        let (hours, site_factor) = self.hours(&best, 1.0);
        let extent = Span::new(sections[0].from_m, sections[sections.len() - 1].to_m);
        let residual_m = settings.residual_length_m.unwrap_or(model.spacing_m);
        let cell_m = residual_m.max(extent.width() / MOST_CELLS as f64);
        let bored_m: f64 =
            (0..sections.len()).filter(|&i| self.measured(i).is_some()).map(|i| sections[i].length_m()).sum();
        let factor_sd = if bored_m > 0.0 { model.residual_sd / (bored_m / residual_m).max(1.0).sqrt() } else { 0.0 };

        let mut stalled = vec![false; sections.len()];
        let mut scenario = |alternative: Option<usize>, quantiles: &[Option<f64>], error: f64| {
            let chosen = alternative.and_then(|index| model.alternatives.get(index % model.alternatives.len().max(1)));
            let (predictor, shift) = chosen.map_or((&model.best, 1.0), |(predictor, shift)| (predictor, shift.exp()));
            let mut rates = predictor.predict(self.ground.at(quantiles).view());
            for ((rate, best), stalled) in rates.iter_mut().zip(&best).zip(&mut stalled) {
                *stalled |= rate.is_nan() || *rate <= 0.0;
                *rate = (*rate * shift).max(SLOWEST * best);
            }
            self.hours(&rates, error).0
        };
        // A Latin hypercube: each input takes every quantile once.
        let strata: Vec<Vec<usize>> =
            (0..inputs).map(|input| shuffled(SCENARIOS, &mut seed.child(1).child(input).rng())).collect();
        let mut rng = seed.child(2).rng();
        let scores: Vec<[f64; 2]> = (0..SCENARIOS / 2)
            .map(|_| [normal(&mut rng), normal(&mut rng)])
            .flat_map(|pair| [pair, pair.map(|z| -z)])
            .collect();
        let quantiles = |s: usize| {
            (0..inputs)
                .map(|i| self.ground.has_range(i).then(|| (strata[i][s] as f64 + 0.5) / SCENARIOS as f64))
                .collect::<Vec<_>>()
        };
        let scenarios: Vec<Vec<f64>> =
            (0..SCENARIOS).map(|s| scenario(Some(s), &quantiles(s), (factor_sd * scores[s][0]).exp())).collect();

        let per_day = settings.boring_per_day(None);
        let width = |totals: Vec<f64>| Some(percentiles(&sorted(&totals))).map_or(0.0, |p| (p[2] - p[0]) / per_day);
        let mut total =
            |alternative, quantiles: &[Option<f64>], error| scenario(alternative, quantiles, error).iter().sum::<f64>();
        let (mut drivers, likely) = (Vec::new(), vec![None; inputs]);
        if !model.alternatives.is_empty() {
            drivers.push((
                "Model error".into(),
                width((0..model.alternatives.len()).map(|index| total(Some(index), &likely, 1.0)).collect()),
            ));
        }
        if bored_m > 0.0 {
            drivers.push((
                "Site factor".into(),
                width(scores.iter().step_by(3).map(|z| total(None, &likely, (factor_sd * z[0]).exp())).collect()),
            ));
        }
        for input in (0..inputs).filter(|&input| self.ground.has_range(input)) {
            let only = |share: f64| (0..inputs).map(|other| (other == input).then_some(share)).collect::<Vec<_>>();
            let totals = linspace(0.0, 1.0, 11).into_iter().map(|share| total(None, &only(share), 1.0)).collect();
            drivers.push((format!("Range of {}", model.inputs[input].name), width(totals)));
        }
        if settings.has_utilisation_range() {
            let [slow, fast] = [0.1, 0.9].map(|share| hours.iter().sum::<f64>() / settings.boring_per_day(Some(share)));
            drivers.push(("Utilisation".into(), slow - fast));
        }

        let cell_sd = model.residual_sd * (residual_m / cell_m).sqrt();
        let (pieces, cells) = (self.pieces(cell_m), (extent.width() / cell_m).ceil() as usize + 1);
        // For each cell, the hours that the residual acts on, and those that were measured.
        let by_cell = |hours: &Vec<f64>| {
            let mut sums = vec![[0.0; 2]; cells];
            pieces.iter().for_each(|piece| {
                sums[piece.cell][usize::from(self.measured(piece.section).is_some())] +=
                    piece.share * hours[piece.section]
            });
            sums
        };
        let central = by_cell(&hours);
        // From P10 to P90 is 2.563 standard deviations.
        drivers.push((
            "Scatter along the drive".into(),
            2.563 * cell_sd * central.iter().map(|cell| cell[0] * cell[0]).sum::<f64>().sqrt() / per_day,
        ));
        drivers.sort_by(|a, b| b.1.total_cmp(&a.1));
        // Scatter in the rate lengthens the mean time. A site factor, being a ratio of times, has that in it already.
        let mean_log = if bored_m > 0.0 { 0.0 } else { model.residual_sd.powi(2) / 2.0 } - cell_sd.powi(2) / 2.0;
        let stride = cells.div_ceil(STATIONS);
        let mut reached = self.draw(&scenarios.iter().map(by_cell).collect::<Vec<_>>(), mean_log, cell_sd, stride);
        let chainage = |station: usize| (extent.low + (station * stride) as f64 * cell_m).min(extent.high);
        reached.iter_mut().for_each(|days| days.sort_unstable_by(f64::total_cmp));

        let totals: Vec<f64> = scenarios.iter().map(|hours| hours.iter().sum()).collect();
        let (mut shares, mean_total) = (vec![0.0; sections.len()], mean(&totals));
        let varies = variance(&totals) > 1e-12 * mean_total * mean_total;
        for (hours, total) in scenarios.iter().zip(&totals).filter(|_| varies) {
            shares
                .iter_mut()
                .zip(hours)
                .for_each(|(share, hours)| *share += hours * (total - mean_total) / SCENARIOS as f64);
        }
        for piece in pieces.iter().filter(|piece| self.measured(piece.section).is_none()) {
            shares[piece.section] += cell_sd * cell_sd * piece.share * hours[piece.section] * central[piece.cell][0];
        }
        let scatter: Vec<f64> = scores.iter().map(|z| (model.residual_sd * z[1]).exp()).collect();
        let interval = |i: usize| match self.measured(i) {
            Some(_) => Span::new(f64::NAN, f64::NAN),
            None => {
                let rates = sorted(
                    &scenarios
                        .iter()
                        .zip(&scatter)
                        .map(|(hours, scatter)| scatter * sections[i].length_m() / hours[i])
                        .collect::<Vec<_>>(),
                );
                Span::new(quantile(&rates, 0.05), quantile(&rates, 0.95))
            }
        };
        Forecast {
            rates: sections.iter().zip(&hours).map(|(section, hours)| section.length_m() / hours).collect(),
            intervals: (0..sections.len()).map(interval).collect(),
            progress: [(extent.low, [0.0; 3])]
                .into_iter()
                .chain(reached.iter().zip(1..).map(|(days, station)| (chainage(station), percentiles(days))))
                .collect(),
            days: reached.pop().unwrap_or_default(),
            section_shares: crate::stats::shares(&shares),
            stalls: (0..sections.len()).filter(|&i| stalled[i]).collect(),
            hours,
            site_factor,
            drivers,
        }
    }

    /// The day on which each `stride`-th cell is finished, in each draw.
    fn draw(&self, scenarios: &[Vec<[f64; 2]>], mean_log: f64, sd_log: f64, stride: usize) -> Vec<Vec<f64>> {
        let mut rng = Seed::from(self.settings.seed).child(3).rng();
        // Drawing from a table spares an exponential per cell and draw. Its mirrored halves keep it centred.
        let factors: Vec<f64> =
            (0..2048).map(|_| normal(&mut rng)).flat_map(|z| [z, -z]).map(|z| (mean_log + sd_log * z).exp()).collect();
        let mut reached = vec![Vec::new(); scenarios[0].len().div_ceil(stride)];
        for cells in scenarios.iter().cycle().take(self.settings.draws as usize) {
            let (per_day, mut hours) = (self.settings.boring_per_day(Some(uniform(&mut rng))), 0.0);
            for (cells, days) in cells.chunks(stride).zip(&mut reached) {
                hours += cells
                    .iter()
                    .map(|[open, bored]| bored + open * factors[rng.random::<u32>() as usize % 4096])
                    .sum::<f64>();
                days.push(hours / per_day);
            }
        }
        reached
    }
}
