//! The steps from a drive and a rate model to a forecast.

use super::outcome::{Forecast, percentiles};
use super::settings::Settings;
use crate::tunnel::drive::{Drive, Ground};
use crate::tunnel::rate::RateModel;
use base::random::{Seed, normal, shuffled, uniform};
use base::stats::{self, Span, linspace, mean, quantile, sorted, variance};
use rand::RngExt;

/// The model is evaluated for this many combinations of its error and the ranges. The draws cycle through them.
const SCENARIOS: usize = 400;
/// On a drive of more residual lengths than this, neighbouring ones are merged.
const MOST_CELLS: usize = 1000;
/// Progress is given at up to this many chainages after the start.
const STATIONS: usize = 24;
/// In a draw, a rate is kept above this share of its best estimate.
const SLOWEST: f64 = 0.05;
/// From P10 to P90 of a normal distribution, in standard deviations.
const P10_TO_P90: f64 = 2.563;
/// The size of the table that the residual's factors are drawn from.
const FACTORS: usize = 4096;

/// All that a forecast is made from.
pub struct Simulation<'a> {
    /// It must have at least one section.
    pub drive: &'a Drive,
    /// The model's inputs on each of those sections.
    pub ground: &'a Ground,
    /// The penetration rate, and what is known of its error.
    pub model: &'a RateModel,
    /// They should have passed [`Settings::check`].
    pub settings: &'a Settings,
    /// Takes the bored sections as measured, and scales the rest to them.
    pub recalibrate: bool,
}

/// The drive cut into cells of equal length, in each of which one residual holds.
struct Cells {
    /// The chainage at which the drive starts.
    start_m: f64,
    /// The chainage at which it ends, which may be the lesser.
    end_m: f64,
    length_m: f64,
    count: usize,
    /// The standard deviation of ln ROP from one cell to the next.
    sd: f64,
    pieces: Vec<Piece>,
}

/// A stretch that lies in one section and one cell.
struct Piece {
    section: usize,
    cell: usize,
    /// Of the section's length.
    share: f64,
}

/// The boring hours in one cell.
#[derive(Clone, Copy, Default)]
struct CellHours {
    /// Still to be bored, so the residual acts on them.
    open: f64,
    measured: f64,
}

/// The standard normal scores of one scenario.
#[derive(Clone, Copy)]
struct Scores {
    site_factor: f64,
    residual: f64,
}

/// Evaluates the model away from its best estimate, and notes the sections on which the machine stalls.
struct Variations<'a> {
    simulation: &'a Simulation<'a>,
    best_rates: &'a [f64],
    /// The standard deviation of the site factor's logarithm.
    factor_sd: f64,
    stalled: Vec<bool>,
}

impl Variations<'_> {
    /// The hours on each section by one of the model's alternatives, with the inputs at these quantiles of their ranges
    /// and the site factor `score` standard deviations from its estimate. `None` stands for the best estimate.
    fn hours(&mut self, alternative: Option<usize>, quantiles: &[Option<f64>], score: Option<f64>) -> Vec<f64> {
        let Simulation { model, ground, .. } = self.simulation;
        let chosen = alternative.and_then(|index| model.alternatives.get(index % model.alternatives.len().max(1)));
        let (predictor, shift) = match chosen {
            Some((predictor, log_shift)) => (predictor, log_shift.exp()),
            None => (&model.best, 1.0),
        };
        let mut rates = predictor.predict(ground.at(quantiles).view());
        for ((rate, best), stalled) in rates.iter_mut().zip(self.best_rates).zip(&mut self.stalled) {
            *stalled |= rate.is_nan() || *rate <= 0.0;
            *rate = (*rate * shift).max(SLOWEST * best);
        }
        let error = score.map_or(1.0, |score| (self.factor_sd * score).exp());
        let (hours, _) = self.simulation.hours(&rates, error);
        hours
    }

    /// The same, summed over the drive.
    fn total_hours(&mut self, alternative: Option<usize>, quantiles: &[Option<f64>], score: Option<f64>) -> f64 {
        self.hours(alternative, quantiles, score).iter().sum()
    }

    /// The sections whose rate has not been positive in some variation.
    fn stalls(&self) -> Vec<usize> {
        (0..self.stalled.len()).filter(|&section| self.stalled[section]).collect()
    }
}

impl Simulation<'_> {
    /// The best estimate of the drive, and the spread about it. Every section's best-estimate rate must be positive.
    pub fn run(&self) -> Forecast {
        let sections = &self.drive.sections;
        let best_rates = self.model.best.predict(self.ground.likely().view());
        let (hours, site_factor) = self.hours(&best_rates, 1.0);
        let cells = self.cells();
        let scores = self.scores();
        let mut variations = Variations {
            simulation: self,
            best_rates: &best_rates,
            factor_sd: self.factor_sd(),
            stalled: vec![false; sections.len()],
        };
        let scenarios = self.scenarios(&mut variations, &scores);
        let drivers = self.drivers(&mut variations, &scores, &cells, &hours);
        let mut reached = self.draw(&scenarios, &cells);
        let progress = cells.progress(&reached);
        Forecast {
            rates: sections.iter().zip(&hours).map(|(section, hours)| section.length_m() / hours).collect(),
            intervals: self.intervals(&scenarios, &scores),
            section_shares: self.shares(&scenarios, &cells, &hours),
            days: reached.pop().unwrap_or_default(),
            stalls: variations.stalls(),
            progress,
            hours,
            site_factor,
            drivers,
        }
    }

    /// A section's achieved rate in m/h, if it has one and the forecast is recalibrated.
    fn measured(&self, section: usize) -> Option<f64> {
        self.drive.sections[section].measured.filter(|_| self.recalibrate)
    }

    /// The length that counts as measured.
    fn bored_m(&self) -> f64 {
        let sections = &self.drive.sections;
        (0..sections.len()).filter(|&i| self.measured(i).is_some()).map(|i| sections[i].length_m()).sum()
    }

    /// The length over which one residual holds.
    fn residual_m(&self) -> f64 {
        self.settings.residual_length_m.unwrap_or(self.model.spacing_m)
    }

    /// The standard deviation of the site factor's logarithm, which falls as more is bored. Zero if nothing is.
    fn factor_sd(&self) -> f64 {
        let bored_m = self.bored_m();
        if bored_m > 0.0 { self.model.residual_sd / (bored_m / self.residual_m()).max(1.0).sqrt() } else { 0.0 }
    }

    /// Hours on each section at these rates, and the site factor. `error` multiplies the factor, for its own scatter.
    fn hours(&self, rates: &[f64], error: f64) -> (Vec<f64>, f64) {
        let length = |section: usize| self.drive.sections[section].length_m();
        let mut expected = 0.0;
        let mut taken = 0.0;
        for (section, rate) in rates.iter().enumerate() {
            if let Some(measured) = self.measured(section) {
                expected += length(section) / rate;
                taken += length(section) / measured;
            }
        }
        let factor = if taken > 0.0 { error * expected / taken } else { 1.0 };
        let hours = (0..rates.len()).map(|i| length(i) / self.measured(i).unwrap_or(factor * rates[i])).collect();
        (hours, factor)
    }

    /// The cells of the residual, and how the sections lie in them.
    fn cells(&self) -> Cells {
        let sections = &self.drive.sections;
        let start_m = sections[0].from_m;
        let end_m = sections[sections.len() - 1].to_m;
        let extent_m = (end_m - start_m).abs();
        let length_m = self.residual_m().max(extent_m / MOST_CELLS as f64);
        let mut pieces = Vec::new();
        for (index, section) in sections.iter().enumerate() {
            let from = (section.from_m - start_m).abs() / length_m;
            let to = (section.to_m - start_m).abs() / length_m;
            for cell in from as usize..to.ceil() as usize {
                let share = (to.min(cell as f64 + 1.0) - from.max(cell as f64)) / (to - from);
                pieces.push(Piece { section: index, cell, share });
            }
        }
        let count = (extent_m / length_m).ceil() as usize + 1;
        let sd = self.model.residual_sd * (self.residual_m() / length_m).sqrt();
        Cells { start_m, end_m, length_m, count, sd, pieces }
    }

    /// The hours in each cell, from those on each section.
    fn by_cell(&self, cells: &Cells, hours: &[f64]) -> Vec<CellHours> {
        let mut sums = vec![CellHours::default(); cells.count];
        for piece in &cells.pieces {
            let own = piece.share * hours[piece.section];
            match self.measured(piece.section) {
                Some(_) => sums[piece.cell].measured += own,
                None => sums[piece.cell].open += own,
            }
        }
        sums
    }

    /// The scores of each scenario. They come in mirrored pairs, which keeps them centred.
    fn scores(&self) -> Vec<Scores> {
        let mut rng = Seed::from(self.settings.seed).child(2).rng();
        let mut scores = Vec::with_capacity(SCENARIOS);
        for _ in 0..SCENARIOS / 2 {
            let site_factor = normal(&mut rng);
            let residual = normal(&mut rng);
            scores.push(Scores { site_factor, residual });
            scores.push(Scores { site_factor: -site_factor, residual: -residual });
        }
        scores
    }

    /// For each scenario, the hours on each section before the residual acts.
    fn scenarios(&self, variations: &mut Variations, scores: &[Scores]) -> Vec<Vec<f64>> {
        let seed = Seed::from(self.settings.seed).child(1);
        let inputs = self.ground.inputs.len();
        // A Latin hypercube: each input takes every quantile once.
        let strata: Vec<Vec<usize>> =
            (0..inputs).map(|input| shuffled(SCENARIOS, &mut seed.child(input).rng())).collect();
        let hours = |scenario: usize| {
            let share = |input: usize| (strata[input][scenario] as f64 + 0.5) / SCENARIOS as f64;
            let quantiles: Vec<_> =
                (0..inputs).map(|input| self.ground.has_range(input).then(|| share(input))).collect();
            variations.hours(Some(scenario), &quantiles, Some(scores[scenario].site_factor))
        };
        (0..SCENARIOS).map(hours).collect()
    }

    /// Each source of uncertainty with the days from P10 to P90 that it causes alone, the largest first.
    fn drivers(
        &self,
        variations: &mut Variations,
        scores: &[Scores],
        cells: &Cells,
        hours: &[f64],
    ) -> Vec<(String, f64)> {
        let inputs = self.ground.inputs.len();
        let likely = vec![None; inputs];
        let per_day = self.settings.boring_per_day(None);
        let width_days = |totals: Vec<f64>| {
            let [p10, _, p90] = percentiles(&sorted(&totals));
            (p90 - p10) / per_day
        };
        let mut drivers = Vec::new();
        if !self.model.alternatives.is_empty() {
            let total = |alternative| variations.total_hours(Some(alternative), &likely, None);
            let totals = (0..self.model.alternatives.len()).map(total).collect();
            drivers.push(("Model error".into(), width_days(totals)));
        }
        if self.bored_m() > 0.0 {
            let total = |scores: &Scores| variations.total_hours(None, &likely, Some(scores.site_factor));
            let totals = scores.iter().step_by(3).map(total).collect();
            drivers.push(("Site factor".into(), width_days(totals)));
        }
        for input in (0..inputs).filter(|&input| self.ground.has_range(input)) {
            let total = |share: f64| {
                let mut quantiles = likely.clone();
                quantiles[input] = Some(share);
                variations.total_hours(None, &quantiles, None)
            };
            let totals = linspace(0.0, 1.0, 11).into_iter().map(total).collect();
            drivers.push((format!("Range of {}", self.ground.inputs[input].name), width_days(totals)));
        }
        if self.settings.has_utilisation_range() {
            let days = |share: f64| hours.iter().sum::<f64>() / self.settings.boring_per_day(Some(share));
            drivers.push(("Utilisation".into(), days(0.1) - days(0.9)));
        }
        let squares: f64 = self.by_cell(cells, hours).iter().map(|cell| cell.open * cell.open).sum();
        drivers.push(("Scatter along the drive".into(), P10_TO_P90 * cells.sd * squares.sqrt() / per_day));
        drivers.sort_by(|(_, a), (_, b)| b.total_cmp(a));
        drivers
    }

    /// For each station, the day on which each draw reaches it, sorted.
    fn draw(&self, scenarios: &[Vec<f64>], cells: &Cells) -> Vec<Vec<f64>> {
        let scenarios: Vec<Vec<CellHours>> = scenarios.iter().map(|hours| self.by_cell(cells, hours)).collect();
        // Scatter in the rate lengthens the mean time. A site factor, being a ratio of times, has that in it already.
        let lengthening = if self.bored_m() > 0.0 { 0.0 } else { self.model.residual_sd.powi(2) / 2.0 };
        let mean_log = lengthening - cells.sd.powi(2) / 2.0;
        let mut rng = Seed::from(self.settings.seed).child(3).rng();
        // Drawing from a table spares an exponential per cell and draw. Its mirrored halves keep it centred.
        let scores = (0..FACTORS / 2).map(|_| normal(&mut rng)).flat_map(|z| [z, -z]);
        let factors: Vec<f64> = scores.map(|z| (mean_log + cells.sd * z).exp()).collect();
        let stride = cells.per_station();
        let mut reached = vec![Vec::new(); cells.count.div_ceil(stride)];
        for scenario in scenarios.iter().cycle().take(self.settings.draws as usize) {
            let per_day = self.settings.boring_per_day(Some(uniform(&mut rng)));
            let mut hours = 0.0;
            for (stretch, days) in scenario.chunks(stride).zip(&mut reached) {
                let drawn =
                    |cell: &CellHours| cell.measured + cell.open * factors[rng.random::<u32>() as usize % FACTORS];
                hours += stretch.iter().map(drawn).sum::<f64>();
                days.push(hours / per_day);
            }
        }
        reached.iter_mut().for_each(|days| days.sort_unstable_by(f64::total_cmp));
        reached
    }

    /// Each section's share of the variance of the boring hours, in percent: its covariance with the total.
    fn shares(&self, scenarios: &[Vec<f64>], cells: &Cells, hours: &[f64]) -> Vec<f64> {
        let totals: Vec<f64> = scenarios.iter().map(|hours| hours.iter().sum()).collect();
        let mean_total = mean(&totals);
        let mut covariances = vec![0.0; self.drive.sections.len()];
        if variance(&totals) > 1e-12 * mean_total * mean_total {
            for (scenario, total) in scenarios.iter().zip(&totals) {
                for (covariance, hours) in covariances.iter_mut().zip(scenario) {
                    *covariance += hours * (total - mean_total) / SCENARIOS as f64;
                }
            }
        }
        let central = self.by_cell(cells, hours);
        for piece in cells.pieces.iter().filter(|piece| self.measured(piece.section).is_none()) {
            covariances[piece.section] +=
                cells.sd * cells.sd * piece.share * hours[piece.section] * central[piece.cell].open;
        }
        stats::shares(&covariances)
    }

    /// For each section, the 90 % interval of its rate over one residual length. NaN where it is measured.
    fn intervals(&self, scenarios: &[Vec<f64>], scores: &[Scores]) -> Vec<Span> {
        let scatter: Vec<f64> = scores.iter().map(|scores| (self.model.residual_sd * scores.residual).exp()).collect();
        let interval = |section: usize| {
            if self.measured(section).is_some() {
                return Span::new(f64::NAN, f64::NAN);
            }
            let length_m = self.drive.sections[section].length_m();
            let rates = scenarios.iter().zip(&scatter).map(|(hours, scatter)| scatter * length_m / hours[section]);
            let rates = sorted(&rates.collect::<Vec<_>>());
            Span::new(quantile(&rates, 0.05), quantile(&rates, 0.95))
        };
        (0..self.drive.sections.len()).map(interval).collect()
    }
}

impl Cells {
    /// How many cells lie between one station and the next.
    fn per_station(&self) -> usize {
        self.count.div_ceil(STATIONS)
    }

    /// The chainage of the start and of each station, with the P10, P50 and P90 of the days on which it is `reached`.
    fn progress(&self, reached: &[Vec<f64>]) -> Vec<(f64, [f64; 3])> {
        let mut progress = vec![(self.start_m, [0.0; 3])];
        let extent_m = self.end_m - self.start_m;
        for (days, station) in reached.iter().zip(1..) {
            let bored_m = ((station * self.per_station()) as f64 * self.length_m).min(extent_m.abs());
            progress.push((self.start_m + bored_m.copysign(extent_m), percentiles(days)));
        }
        progress
    }
}
