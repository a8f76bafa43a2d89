//! What a simulation of a drive gives.

use base::stats::{Span, quantile};

/// The rates and the duration of a drive, with their uncertainty. Days are working days.
pub struct Forecast {
    /// Each section's best-estimate rate, in m/h.
    pub rates: Vec<f64>,
    /// The 90 % interval of each section's rate over one residual length. NaN where it is measured.
    pub intervals: Vec<Span>,
    /// Each section's best-estimate hours of boring.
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

/// The P10, P50 and P90 of values that are already sorted.
pub fn percentiles(sorted: &[f64]) -> [f64; 3] {
    [0.1, 0.5, 0.9].map(|share| quantile(sorted, share))
}
