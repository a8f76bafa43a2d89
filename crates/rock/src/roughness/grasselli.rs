//! Grasselli's directional roughness, for the facets of a surface or the segments of a profile.

use super::profile::Step;
use base::simd;
use base::stats::{Span, minimise};
use wide::{f32x4, f64x4};

/// The fit of A = A0 (1 − θ/θ*max)^C to the area steeper than θ, in one direction (Tatone & Grasselli 2010).
#[derive(Clone, Copy, Debug, Default)]
pub struct Directional {
    /// The share of the area that faces the shear.
    pub a0: f64,
    /// The steepest apparent dip, in degrees.
    pub theta_max: f64,
    /// The exponent C. The larger it is, the less of the area is steep.
    pub c: f64,
}

impl Directional {
    /// θ*max/(C + 1), in degrees.
    pub fn roughness(&self) -> f64 {
        self.theta_max / (self.c + 1.0)
    }
}

/// The roughness along a direction and against it, from each facet's slope along it and its true area.
///
/// The area steeper than θ is taken at `4 * quads` even steps from 0 to θ*max.
pub fn both_ways(slopes: &[f32], areas: &[f32], quads: usize) -> [Directional; 2] {
    let thresholds = 4 * quads;
    let steepest = slopes
        .iter()
        .fold([0f32; 2], |[up, down], &s| [if s > up { s } else { up }, if -s > down { -s } else { down }]);
    let steepest = steepest.map(f32::atan);
    let per_radian = steepest.map(|angle| f32x4::splat(thresholds as f32 / angle));
    // Climbing facets, falling facets, and one bin for those that are level.
    let mut bins = vec![0f64; 2 * thresholds + 1];
    let mut count = |slopes: f32x4, areas: &[f32]| {
        let angle = slopes.abs().atan();
        let climbs = slopes.simd_gt(f32x4::ZERO);
        let bin = (angle * climbs.select(per_radian[0], per_radian[1])).fast_min(f32x4::splat(thresholds as f32 - 0.5));
        let bin = bin + climbs.select(f32x4::ZERO, f32x4::splat(thresholds as f32));
        let bin = angle.simd_gt(f32x4::splat(1e-6)).select(bin, f32x4::splat(2.0 * thresholds as f32));
        for (bin, area) in bin.fast_trunc_int().to_array().into_iter().zip(areas) {
            bins[bin as usize] += f64::from(*area);
        }
    };
    let (whole, rest) = slopes.as_chunks::<4>();
    whole.iter().zip(areas.chunks(4)).for_each(|(slopes, areas)| count(f32x4::from_array(*slopes), areas));
    count(f32x4::from_array(std::array::from_fn(|i| rest.get(i).copied().unwrap_or(0.0))), &areas[4 * whole.len()..]);
    let total: f64 = bins.iter().sum();
    [0, 1].map(|way| fit(&bins[way * thresholds..][..thresholds], total, f64::from(steepest[way]).to_degrees()))
}

/// Fits C in A/A0 = (1 − θ/θ*max)^C by least squares on the values.
fn fit(bins: &[f64], total: f64, theta_max: f64) -> Directional {
    let facing: f64 = bins.iter().sum();
    if facing <= 0.0 {
        return Directional::default();
    }
    let mut left = facing;
    let mut steeper = |area: f64| {
        let share = left / facing;
        left -= area;
        share
    };
    let observed: Vec<(f64x4, f64x4)> = (bins.as_chunks::<4>().0.iter().enumerate())
        .map(|(i, areas)| {
            let angle = f64x4::from_array([0.0, 1.0, 2.0, 3.0]) + 4.0 * i as f64;
            ((1.0 - angle / bins.len() as f64).ln(), f64x4::from_array(areas.map(&mut steeper)))
        })
        .collect();
    // The search runs over 1/(C + 1), which is what the roughness needs and lies between 0 and 1.
    let error = |share: f64| {
        let misfits = observed.iter().map(|(log, area)| simd::exp(*log * (1.0 / share - 1.0)) - *area);
        misfits.fold(f64x4::ZERO, |sum, misfit| sum + misfit * misfit).reduce_add()
    };
    Directional { a0: facing / total, theta_max, c: 1.0 / minimise(Span::new(0.004, 1.0), 17, error) - 1.0 }
}

/// A profile's θ*max/(C + 1), averaged over both directions.
pub fn of_profile(steps: &[Step]) -> f64 {
    let slopes: Vec<f32> = steps.iter().map(|step| (step.dy / step.dx) as f32).collect();
    let length = |(step, slope): (&Step, &f32)| step.weight as f32 * (1.0 + slope * slope).sqrt();
    let lengths: Vec<f32> = steps.iter().zip(&slopes).map(length).collect();
    both_ways(&slopes, &lengths, 16).iter().map(Directional::roughness).sum::<f64>() / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_saw_tooth_gives_its_angle_and_a_plane_zero() {
        let slope = 20f32.to_radians().tan();
        for way in both_ways(&[slope, -slope].repeat(9), &[1.0; 18], 16) {
            assert!((way.a0 - 0.5).abs() < 1e-9 && way.c < 1e-3 && (way.roughness() - 20.0).abs() < 0.01, "{way:?}");
        }
        assert_eq!(both_ways(&[0.0; 7], &[1.0; 7], 16)[0].roughness(), 0.0);
    }
}
