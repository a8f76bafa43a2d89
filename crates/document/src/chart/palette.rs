//! Colours. Series use the Okabe-Ito set, which colour-blind readers can tell apart.

use super::data::Field;
use base::stats::{Span, lerp};
use plotters::style::RGBColor;

/// The set of colours that a chart is drawn in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Theme {
    /// Dark ink on white, which every SVG uses.
    Light,
    /// Pale ink on near-black.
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

    /// The palette's colour at an index, which wraps round, or grey for `None`.
    pub(super) fn series(self, index: Option<usize>) -> RGBColor {
        const LIGHT: [u32; 7] = [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000];
        const DARK: [u32; 7] = [0x56b4e9, 0xf0853c, 0x2cc49a, 0xdd93bc, 0xf0e442, 0x3d86d8, 0xffffff];
        index.map_or(self.either(0x76818a, 0x97a3ad), |i| self.either(LIGHT[i % 7], DARK[i % 7]))
    }
}

/// The colour a share of the way along the stops, with its brightness multiplied by `light`.
fn ramp(stops: &[u32], share: f64, light: f64) -> RGBColor {
    let at = Span::new(0.0, 1.0).clamp(share) * (stops.len() - 1) as f64;
    let below = (at as usize).min(stops.len() - 2);
    let RGBColor(red, green, blue) = rgb(stops[below]);
    let RGBColor(next_red, next_green, next_blue) = rgb(stops[below + 1]);
    let mix = |a: u8, b: u8| (lerp(a.into(), b.into(), at - below as f64) * light) as u8;
    RGBColor(mix(red, next_red), mix(green, next_green), mix(blue, next_blue))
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
        if !self.relief {
            return 1.0;
        }
        let is_first_column = index.is_multiple_of(self.columns);
        let slope = match self.values.get(index + self.columns - 1) {
            Some(upper_left) if !is_first_column => {
                f64::from(self.values[index] - upper_left) * self.columns as f64 / self.x.width()
            }
            _ => 0.0,
        };
        if slope.is_finite() { 0.9 + 0.3 * (2.0 * slope).tanh() } else { 1.0 }
    }
}
