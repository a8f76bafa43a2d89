//! The working pattern of a drive, and how its duration is drawn.

use crate::tunnel::drive::Triangle;
use base::{Result, ensure};
use serde::{Deserialize, Serialize};

/// The working pattern and the draws of a forecast.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The likeliest share of the working hours that is spent boring.
    pub utilisation_percent: f64,
    /// The lowest utilisation, in percent. By default the likeliest.
    pub utilisation_low: Option<f64>,
    /// The highest utilisation, in percent. By default the likeliest.
    pub utilisation_high: Option<f64>,
    /// Working hours, whether boring or not.
    pub hours_per_day: f64,
    /// The length over which one residual holds. By default the spacing of the model's log.
    pub residual_length_m: Option<f64>,
    /// How many durations are simulated, from 100 to 100,000.
    pub draws: u32,
    /// The same seed gives the same forecast.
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
    /// Refuses the first setting that is out of range, and says what its range is.
    pub fn check(&self) -> Result<()> {
        let Triangle { low, likely, high } = self.utilisation();
        ensure!(
            1.0 < low && low <= likely && likely <= high && high <= 100.0,
            Invalid,
            "The utilisation is in percent, such as 35. It must lie above 1 and up to 100, and between its lowest and highest values."
        );
        ensure!(
            self.hours_per_day > 0.0 && self.hours_per_day <= 24.0,
            Invalid,
            "The working hours must lie above 0 and up to 24 a day."
        );
        ensure!(
            self.residual_length_m.is_none_or(|length| length > 0.0),
            Invalid,
            "The residual's length must be above 0."
        );
        ensure!(
            (100..=100_000).contains(&self.draws),
            Invalid,
            "The number of draws must lie between 100 and 100,000."
        );
        Ok(())
    }

    fn utilisation(&self) -> Triangle {
        let likely = self.utilisation_percent;
        Triangle { low: self.utilisation_low.unwrap_or(likely), likely, high: self.utilisation_high.unwrap_or(likely) }
    }

    /// Whether the utilisation varies from draw to draw.
    pub fn has_utilisation_range(&self) -> bool {
        self.utilisation().has_range()
    }

    /// Boring hours in a day, at the likeliest utilisation or at a quantile of its range.
    pub fn boring_per_day(&self, share: Option<f64>) -> f64 {
        self.hours_per_day * self.utilisation().at(share) / 100.0
    }
}
