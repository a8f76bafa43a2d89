//! Colours. Series use the Okabe-Ito set, which colour-blind readers can tell apart.

use super::Field;
use crate::stats::{Span, lerp};
use plotters::style::RGBColor;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Theme {
    Light,
    Dark,
}

const fn rgb(hex: u32) -> RGBColor {
    RGBColor((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

impl Theme {
    fn either(self, light: u32, dark: u32) -> RGBColor {
        rgb(if self == Self::Light { light } else { dark })
    }

    pub(super) fn paper(self) -> RGBColor {
        self.either(0xffffff, 0x1c2227)
    }

    pub(super) fn ink(self) -> RGBColor {
        self.either(0x222b32, 0xdfe5e9)
    }

    pub(super) fn grid(self) -> RGBColor {
        self.either(0xe6e9eb, 0x313a42)
    }

    pub(super) fn series(self, index: Option<usize>) -> RGBColor {
        const LIGHT: [u32; 7] = [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000];
        const DARK: [u32; 7] = [0x56b4e9, 0xf0853c, 0x2cc49a, 0xdd93bc, 0xf0e442, 0x3d86d8, 0xffffff];
        index.map_or(self.either(0x76818a, 0x97a3ad), |i| self.either(LIGHT[i % 7], DARK[i % 7]))
    }
}

fn ramp(stops: &[u32], share: f64, light: f64) -> RGBColor {
    let at = Span::new(0.0, 1.0).clamp(share) * (stops.len() - 1) as f64;
    let below = (at as usize).min(stops.len() - 2);
    let (a, b) = (rgb(stops[below]), rgb(stops[below + 1]));
    let mix = |a: u8, b: u8| (lerp(a.into(), b.into(), at - below as f64) * light) as u8;
    RGBColor(mix(a.0, b.0), mix(a.1, b.1), mix(a.2, b.2))
}

impl Field {
    /// The values at the two ends of the colour scale.
    pub(super) fn scale(&self) -> Span {
        if self.relief { Span::of(self.values.iter().map(|&v| v.into())) } else { Span::new(-1.0, 1.0) }
    }

    pub(super) fn colour(&self, share: f64, light: f64) -> RGBColor {
        const VIRIDIS: [u32; 5] = [0x46327e, 0x365c8d, 0x1fa187, 0x73d056, 0xfde725];
        const DIVERGING: [u32; 3] = [0xe8935a, 0xf7f7f7, 0x5fa8d8];
        ramp(if self.relief { &VIRIDIS } else { &DIVERGING }, share, light)
    }

    /// How brightly a cell is lit from the upper left.
    pub(super) fn light(&self, index: usize) -> f64 {
        let other =
            self.values.get(index + self.columns - 1).filter(|_| self.relief && !index.is_multiple_of(self.columns));
        let slope =
            other.map_or(0.0, |other| f64::from(self.values[index] - other) * self.columns as f64 / self.x.width());
        if self.relief && slope.is_finite() { 0.9 + 0.3 * (2.0 * slope).tanh() } else { 1.0 }
    }
}
