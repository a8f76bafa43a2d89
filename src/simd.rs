//! Exponentials for the hottest loops. They skip the special cases that make a general one several times slower.

use wide::{f32x8, f64x4};

/// exp(x) to a few units in the last place. Results below 1e-307 are zero.
#[inline(always)]
pub fn exp(x: f64x4) -> f64x4 {
    // Adding 1.5 × 2⁵² leaves the nearest whole number in the low bits, here with the exponent's bias.
    const ROUND: f64 = 6_755_399_441_055_744.0 + 1023.0;
    const LN_2: [f64; 2] = [6.931_471_803_691_238e-1, 1.908_214_929_270_587_7e-10];
    let bounded = x.fast_max(f64x4::splat(-709.0)).fast_min(f64x4::splat(709.9));
    let shifted = bounded * std::f64::consts::LOG2_E + ROUND;
    let r = bounded - (shifted - ROUND) * LN_2[0] - (shifted - ROUND) * LN_2[1];
    // The Padé approximant of order 6.
    let r2 = r * r;
    let (even, odd) = (((r2 + 840.0) * r2 + 75_600.0) * r2 + 665_280.0, r * ((r2 * 42.0 + 10_080.0) * r2 + 332_640.0));
    ((even + odd) / (even - odd) * f64x4::from_bits(shifted.to_bits() << 52)) | x.is_nan()
}

/// exp(−x) for x ≥ 0, to about 3e-7. It never gives a slow subnormal.
#[inline(always)]
pub fn decay(x: f32x8) -> f32x8 {
    // Adding 1.5 × 2²³ leaves the nearest whole number in the low bits.
    const ROUND: f32 = 12_582_912.0;
    let power = x.fast_min(f32x8::splat(60.0)) * -std::f32::consts::LOG2_E;
    let shifted = power + ROUND;
    let f = power - (shifted - ROUND);
    let two_to_f = ((((f * 1.326_472e-3 + 9.671_513e-3) * f + 5.550_733_6e-2) * f + 0.240_222_42) * f
        + std::f32::consts::LN_2)
        * f
        + 1.0;
    f32x8::from_bits(two_to_f.to_bits() + (shifted.to_bits() << 23))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_long_exponential_matches_the_standard_one() {
        let ours = |x: f64| exp(f64x4::splat(x)).to_array()[0];
        for x in (-7000..7000).map(|i| f64::from(i) * 0.1003) {
            assert!((ours(x) / x.exp() - 1.0).abs() < 1e-15, "at {x}");
        }
        assert_eq!([f64::NEG_INFINITY, 0.0, 800.0].map(ours), [0.0, 1.0, f64::INFINITY]);
        assert!(ours(f64::NAN).is_nan());
    }

    #[test]
    fn the_short_exponential_is_as_good_as_f32() {
        for x in (0..5000).map(|i| i as f32 * 0.01) {
            assert!((f64::from(decay(f32x8::splat(x)).to_array()[0]) - (-f64::from(x)).exp()).abs() < 3e-7, "at {x}");
        }
    }
}
