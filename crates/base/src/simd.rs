//! Exponentials for the hottest loops. They skip the special cases that make a general one several times slower.
//!
//! Chromium builds a vector constant anew at every use, in four instructions. So the constants are hidden from the
//! compiler, which then reads them from memory, and that is a quarter quicker.

use bytemuck::cast;
use std::hint::black_box;
use wide::{f32x4, f32x8, f64x2, f64x4};

macro_rules! constants {
    ($vector:ident: $($name:ident = $value:expr),* $(,)?) => {
        static CONSTANTS: &[$vector; [$(stringify!($name)),*].len()] = &[$($vector::splat($value)),*];
        let [$($name),*] = *black_box(CONSTANTS);
    };
}

/// exp(x) to a few units in the last place. Results below 1e-307 are zero.
#[inline(always)]
pub fn exp(x: f64x4) -> f64x4 {
    constants!(f64x2:
        least = -709.0, most = 709.9, log2_e = std::f64::consts::LOG2_E,
        // Adding 1.5 × 2⁵² leaves the nearest whole number in the low bits, here with the exponent's bias.
        round = 6_755_399_441_055_744.0 + 1023.0,
        ln2_high = 6.931_471_803_691_238e-1, ln2_low = 1.908_214_929_270_587_7e-10,
        // The Padé approximant of order 6.
        c5 = 42.0, c4 = 840.0, c3 = 10_080.0, c2 = 75_600.0, c1 = 332_640.0, c0 = 665_280.0,
    );
    let halves: [f64x2; 2] = cast(x);
    cast::<[f64x2; 2], _>(std::array::from_fn(|k| {
        let bounded = halves[k].fast_max(least).fast_min(most);
        let shifted = bounded * log2_e + round;
        let r = bounded - (shifted - round) * ln2_high - (shifted - round) * ln2_low;
        let r2 = r * r;
        let even = ((r2 + c4) * r2 + c2) * r2 + c0;
        let odd = r * ((r2 * c5 + c3) * r2 + c1);
        ((even + odd) / (even - odd) * f64x2::from_bits(shifted.to_bits() << 52)) | halves[k].is_nan()
    }))
}

/// exp(−x) for x ≥ 0, to about 3e-7. It never gives a slow subnormal.
#[inline(always)]
pub fn decay(x: [f32x8; 4]) -> [f32x8; 4] {
    constants!(f32x4:
        most = 60.0, log2_e = -std::f32::consts::LOG2_E,
        // Adding 1.5 × 2²³ leaves the nearest whole number in the low bits.
        round = 12_582_912.0,
        c5 = 1.326_472e-3, c4 = 9.671_513e-3, c3 = 5.550_733_6e-2, c2 = 0.240_222_42, c1 = std::f32::consts::LN_2, c0 = 1.0,
    );
    let halves: [f32x4; 8] = cast(x);
    cast::<[f32x4; 8], _>(std::array::from_fn(|k| {
        let power = halves[k].fast_min(most) * log2_e;
        let shifted = power + round;
        let f = power - (shifted - round);
        let two_to_f = ((((f * c5 + c4) * f + c3) * f + c2) * f + c1) * f + c0;
        f32x4::from_bits(two_to_f.to_bits() + (shifted.to_bits() << 23))
    }))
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
            let ours = decay([f32x8::splat(x); 4])[0].to_array()[0];
            assert!((f64::from(ours) - (-f64::from(x)).exp()).abs() < 3e-7, "at {x}");
        }
    }
}
