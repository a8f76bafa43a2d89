//! Z2 by direction from height differences between measured points, with no interpolation to smooth them.

use super::Surface;
use crate::linalg::least_squares;
use crate::roughness::equations::{self, EQUATIONS, STRAIGHT_EDGE};
use crate::stats::{Span, interpolate};

const DIRECTIONS: usize = 12;
const LAGS: usize = 14;
const FEWEST_PAIRS: f64 = 30.0;
/// Bounds the work on a fine scan, by starting pairs from only some of its points.
const MOST_COMPARISONS: f64 = 2.5e7;

pub struct DirectionalZ2 {
    /// The index of the equation that the interval belongs to.
    pub equation: usize,
    /// Degrees and ln Z2², over more than a half turn so that it can be interpolated across the ends.
    curve: Vec<[f64; 2]>,
}

/// Sums over the pairs of one direction and lag.
#[derive(Clone, Copy, Default)]
struct Bin {
    pairs: f64,
    angle: f64,
    lag_squared: f64,
    slope_squared: f64,
}

impl DirectionalZ2 {
    /// `None` where the points are too far apart for an equation in Z2, or too few.
    pub fn of(surface: &Surface) -> Option<Self> {
        let equation = Some(equations::headline(surface.spacing_mm)).filter(|index| *index != STRAIGHT_EDGE)?;
        let interval = EQUATIONS[equation].interval_mm;
        let bins = bin_pairs(surface, Span::new(0.6 * interval, (1.4 * interval).max(3.08 * surface.spacing_mm)));
        let filled: Vec<(usize, &Bin)> = bins
            .iter()
            .enumerate()
            .filter(|(_, bin)| bin.pairs >= FEWEST_PAIRS)
            .map(|(i, bin)| (i / LAGS, bin))
            .collect();
        let mut directions: Vec<usize> = filled.iter().map(|bin| bin.0).collect();
        directions.dedup();
        // ln slope² is a level per direction plus one curve in ln lag, the variogram's, which is zero at the interval.
        let mut columns = vec![Vec::new(); directions.len() + 2];
        let offset = |bin: &Bin| ((bin.lag_squared / bin.pairs).sqrt() / interval).ln();
        let log = |bin: &Bin| (bin.slope_squared / bin.pairs).max(1e-24).ln();
        let mut logs = Vec::new();
        for &(direction, bin) in &filled {
            let (u, weight) = (offset(bin), bin.pairs.sqrt());
            let own = directions.iter().map(|other| f64::from(*other == direction));
            columns
                .iter_mut()
                .zip([u, u * u].into_iter().chain(own))
                .for_each(|(column, value)| column.push(weight * value));
            logs.push(weight * log(bin));
        }
        let curve = least_squares(&columns, &logs).filter(|_| directions.len() >= 4)?;
        // Each direction's level then comes from its lags nearest the interval, so that a measured one stands as it is.
        let level = |bins: &[(usize, &Bin)]| {
            let (mut sums, mut total) = ([0.0; 2], 0.0);
            for (_, bin) in bins {
                let (u, weight) = (offset(bin), bin.pairs * (-12.0 * offset(bin).powi(2)).exp());
                sums[0] += weight * bin.angle / bin.pairs;
                sums[1] += weight * (log(bin) - curve[0] * u - curve[1] * u * u);
                total += weight;
            }
            sums.map(|sum| sum / total)
        };
        let levels: Vec<[f64; 2]> = filled.chunk_by(|a, b| a.0 == b.0).map(level).collect();
        let turn = |shift: f64| levels.iter().map(move |[angle, level]| [angle + shift, *level]);
        Some(Self { equation, curve: [-180.0, 0.0, 180.0].into_iter().flat_map(turn).collect() })
    }

    pub fn interval_mm(&self) -> f64 {
        EQUATIONS[self.equation].interval_mm
    }

    pub fn z2(&self, direction_deg: f64) -> f64 {
        (interpolate(&self.curve, direction_deg.rem_euclid(180.0)) / 2.0).exp()
    }

    pub fn jrc(&self, direction_deg: f64) -> f64 {
        (EQUATIONS[self.equation].jrc)(self.z2(direction_deg))
    }
}

/// Pairs are chosen and binned by their place on the map. After levelling, a steep step has moved sideways, and
/// would fall out of its bin for being steep.
fn bin_pairs(surface: &Surface, lags: Span) -> Vec<Bin> {
    let (shortest, longest, width) = (lags.low as f32, lags.high as f32, 180.0 / DIRECTIONS as f32);
    // Points are sorted into strips as high as the longest lag, and along each strip by x.
    let mut points: Vec<(i32, [f32; 2], u32)> =
        surface.plan.iter().zip(0..).map(|(at, index)| ((at[1] / longest).floor() as i32, *at, index)).collect();
    points.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1[0].total_cmp(&b.1[0])));
    let comparisons = 6.0 * (lags.high / surface.spacing_mm).powi(2);
    let starts = crate::stats::spread(points.len(), ((MOST_COMPARISONS / comparisons) as usize).clamp(500, 120_000));
    let mut bins = vec![Bin::default(); DIRECTIONS * LAGS];
    for (strip, from, start) in starts.into_iter().map(|i| points[i]) {
        for strip in strip.saturating_sub(1)..=strip.saturating_add(1) {
            let first = points.partition_point(|(at, point, _)| (*at, point[0]) < (strip, from[0] - longest));
            for (_, to, end) in
                points[first..].iter().take_while(|(at, point, _)| *at == strip && point[0] <= from[0] + longest)
            {
                let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
                let lag = (dx * dx + dy * dy).sqrt();
                // Half a turn, from half a bin below the x axis, holds each pair once.
                if dy < -0.131_652 * dx || !(shortest..longest).contains(&lag) {
                    continue;
                }
                let angle = dy.atan2(dx).to_degrees();
                let direction = ((angle / width + 0.5) as usize).min(DIRECTIONS - 1);
                let bin = &mut bins[direction * LAGS
                    + (((lag - shortest) / (longest - shortest) * LAGS as f32) as usize).min(LAGS - 1)];
                let [dx, dy, dz] =
                    [0, 1, 2].map(|k| surface.mesh.points[*end as usize][k] - surface.mesh.points[start as usize][k]);
                bin.pairs += 1.0;
                bin.angle += f64::from(angle);
                bin.lag_squared += dx * dx + dy * dy;
                bin.slope_squared += dz * dz / (dx * dx + dy * dy);
            }
        }
    }
    bins
}
