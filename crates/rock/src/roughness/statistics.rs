//! The statistics of a profile's steps.

use super::profile::{Profile, Step};
use base::stats::{self, Span};
use strum::{IntoStaticStr, VariantArray};

/// The eight statistics of the JRC paper, in the order of [`Statistics::values`].
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
pub enum Statistic {
    /// The root mean square of the slope.
    Z2,
    /// The true length over the projected length.
    Rp,
    /// The structure function: the mean square height difference, in mm².
    #[strum(serialize = "SF")]
    Sf,
    /// The mean inclination, in degrees.
    #[strum(serialize = "i_ave")]
    Iave,
    /// The standard deviation of the inclination, in degrees.
    #[strum(serialize = "SDi")]
    Sdi,
    /// The standard deviation of the size of the heights, in mm.
    #[strum(serialize = "SDh")]
    Sdh,
    /// The mean size of the heights over the length.
    Rave,
    /// The range of the heights over the length.
    Rmax,
}

impl Statistic {
    /// As equations write it.
    pub fn symbol(self) -> &'static str {
        self.into()
    }
}

/// The statistics of a profile at one sampling interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Statistics {
    /// Z2, Rp, SF in mm², i_ave and SDi in degrees, SDh in mm, Rave, Rmax, and Rq in mm.
    pub values: [f64; 9],
}

impl Statistics {
    /// Slope statistics grow as the interval shrinks, so compare them only at equal intervals.
    pub fn of(profile: &Profile, interval_mm: f64) -> Option<Self> {
        profile.at_interval(interval_mm, |steps| measure(steps, profile.length_mm())).map(|values| Self { values })
    }

    /// The value of one of the eight.
    pub fn get(&self, statistic: Statistic) -> f64 {
        self.values[statistic as usize]
    }

    /// The root mean square of the heights.
    pub fn rq_mm(&self) -> f64 {
        let [.., rq_mm] = self.values;
        rq_mm
    }
}

/// The length-weighted mean of a value of each step.
pub fn mean_along(steps: &[Step], value: impl Fn(&Step) -> f64) -> f64 {
    let mut sum = 0.0;
    let mut length = 0.0;
    for step in steps {
        sum += value(step) * step.weight;
        length += step.weight;
    }
    sum / length
}

/// The length-weighted trapezoid mean of a function of height.
fn mean_height(steps: &[Step], value: impl Fn(f64) -> f64) -> f64 {
    mean_along(steps, |step| (value(step.heights[0]) + value(step.heights[1])) / 2.0)
}

/// Root mean square of the slope.
pub fn z2(steps: &[Step]) -> f64 {
    mean_along(steps, |step| (step.dy / step.dx).powi(2)).sqrt()
}

fn measure(steps: &[Step], length_mm: f64) -> [f64; 9] {
    let rp = mean_along(steps, |step| (1.0 + (step.dy / step.dx).powi(2)).sqrt());
    let sf = mean_along(steps, |step| step.dy * step.dy);
    let mean_slope = mean_along(steps, |step| step.dy.abs() / step.dx);
    let sdi = mean_along(steps, |step| (step.dy / step.dx - mean_slope).powi(2)).sqrt().atan().to_degrees();
    let height = mean_height(steps, f64::abs);
    let sdh = mean_height(steps, |y| (y.abs() - height).powi(2)).sqrt();
    let relief = Span::of(steps.iter().flat_map(|step| step.heights)).width();
    let rq = mean_height(steps, |y| y * y).sqrt();
    [z2(steps), rp, sf, mean_slope.atan().to_degrees(), sdi, sdh, height / length_mm, relief / length_mm, rq]
}

/// The largest gap in mm under a straight edge laid on the profile, wherever it comes to rest.
pub fn largest_gap_mm(profile: &Profile) -> f64 {
    let mut hull: Vec<[f64; 2]> = Vec::new();
    for &point in profile.points() {
        while let [.., a, b] = hull[..]
            && (b[0] - a[0]) * (point[1] - a[1]) >= (b[1] - a[1]) * (point[0] - a[0])
        {
            hull.pop();
        }
        hull.push(point);
    }
    Span::of(profile.points().iter().map(|point| stats::interpolate(&hull, point[0]) - point[1])).high
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_worked_example() {
        let points = vec![[0.0, 0.0], [1.0, 1.0], [2.0, 0.0], [3.0, -1.0], [4.0, 0.0]];
        let profile = Profile::new(points, 1.0).unwrap();
        let expected = [1.0, 2f64.sqrt(), 1.0, 45.0, 54.7356, 0.5, 0.125, 0.5, 0.5f64.sqrt()];
        for (found, expected) in Statistics::of(&profile, 1.0).unwrap().values.into_iter().zip(expected) {
            assert!((found - expected).abs() < 1e-4, "{found} is not {expected}");
        }
        assert!((largest_gap_mm(&profile) - 4.0 / 3.0).abs() < 1e-12);
    }
}
