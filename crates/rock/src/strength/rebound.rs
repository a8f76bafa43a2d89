//! Readings of an L-type Schmidt hammer, brought to one value for a hammer that points down.

use base::stats::{interpolate, mean, sorted};
use base::text::significant;
use base::{Result, ensure};
use serde::{Deserialize, Serialize};

/// The way in which the hammer pointed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Hammer {
    /// As the JCS equation has it.
    Down,
    /// At 45° below the horizontal.
    SlantingDown,
    /// At an upright face.
    Horizontal,
    /// At 45° above the horizontal.
    SlantingUp,
    /// At a roof.
    Up,
}

impl Hammer {
    /// Readings, each with what is added to it (Barton & Choubey 1977).
    fn corrections(self) -> &'static [[f64; 2]] {
        match self {
            Self::Down => &[[1.0, 0.0], [100.0, 0.0]],
            Self::SlantingDown => &[[10.0, -0.8], [20.0, -0.9], [30.0, -0.8], [40.0, -0.7], [50.0, -0.6], [60.0, -0.4]],
            Self::Horizontal => &[[10.0, -3.2], [20.0, -3.4], [30.0, -3.1], [40.0, -2.7], [50.0, -2.2], [60.0, -1.7]],
            Self::SlantingUp => &[[20.0, -6.9], [30.0, -6.2], [40.0, -5.3], [50.0, -4.3], [60.0, -3.3]],
            Self::Up => &[[20.0, -8.8], [30.0, -7.8], [40.0, -6.6], [50.0, -5.3], [60.0, -4.0]],
        }
    }

    /// A reading as a hammer that points down would give it. Beyond the table, its nearest row holds.
    pub(super) fn corrected(self, reading: f64) -> f64 {
        let table = self.corrections();
        reading + interpolate(table, reading.clamp(table[0][0], table[table.len() - 1][0]))
    }
}

/// The readings on one kind of surface.
///
/// ```
/// use rock::strength::{Hammer, Rebounds};
///
/// let readings = vec![38.0, 42.0, 40.0, 36.0, 44.0, 35.0, 41.0, 39.0, 43.0, 37.0];
/// let wall = Rebounds { readings, hammer: Some(Hammer::Horizontal) };
/// assert_eq!(wall.upper_mean(), 42.0);
/// assert!((wall.value("on the wall").unwrap().unwrap() - 39.4).abs() < 1e-9);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rebounds {
    /// In any order.
    pub readings: Vec<f64>,
    /// It has no default.
    pub hammer: Option<Hammer>,
}

impl Rebounds {
    /// The mean of the highest half, to which the middle one of an odd number belongs. Low readings come from loose grains.
    pub fn upper_mean(&self) -> f64 {
        mean(&sorted(&self.readings)[self.readings.len() / 2..])
    }

    /// That mean for a hammer that points down, once there are readings and a direction. `place` is for an error.
    pub fn value(&self, place: &str) -> Result<Option<f64>> {
        for &reading in &self.readings {
            let shown = significant(reading, 4);
            ensure!(
                (1.0..=100.0).contains(&reading),
                Invalid,
                "A rebound {place} is {shown}, and must lie between 1 and 100."
            );
        }
        let Some(hammer) = self.hammer.filter(|_| !self.readings.is_empty()) else { return Ok(None) };
        let least = hammer.corrections()[0][0];
        ensure!(
            self.upper_mean() >= least,
            Invalid,
            "The rebounds {place} are under {least}, where no correction is known for the hammer's direction. Type JCS instead."
        );
        Ok(Some(hammer.corrected(self.upper_mean())))
    }
}
