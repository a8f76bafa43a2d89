//! The units that a heading may name.

use crate::text::fold;
use Dimension::{Angle, Area, Length, Speed, Stiffness, Stress};

/// What a unit measures. Only units of one dimension convert into one another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dimension {
    /// Sized in m.
    Length,
    /// Sized in m².
    Area,
    /// Sized in MPa. Strengths and moduli have it too.
    Stress,
    /// Sized in degrees.
    Angle,
    /// Sized in m/h, as a rate of penetration is.
    Speed,
    /// Force per displacement, sized in kN/mm.
    Stiffness,
}

/// One entry of [`UNITS`], with the factor that converts from it.
#[derive(Debug, PartialEq)]
pub struct Unit {
    /// How Rockbench writes it, whichever spelling the file had.
    pub symbol: &'static str,
    /// What it measures, which fixes the unit of `size`.
    pub dimension: Dimension,
    /// In m, m², MPa, degrees, m/h or kN/mm.
    pub size: f64,
    /// In lower case and without spaces.
    spellings: &'static [&'static str],
}

const fn unit(symbol: &'static str, dimension: Dimension, size: f64, spellings: &'static [&'static str]) -> Unit {
    Unit { symbol, dimension, size, spellings }
}

/// Every unit that is recognised, grouped by dimension.
pub const UNITS: &[Unit] = &[
    unit("mm", Length, 1e-3, &["mm", "millimetres", "millimeters", "millimetre", "millimeter"]),
    unit("m", Length, 1.0, &["m", "metres", "meters", "metre", "meter"]),
    unit("cm", Length, 1e-2, &["cm", "centimetres", "centimeters"]),
    unit("µm", Length, 1e-6, &["μm", "um", "micron", "microns", "micrometres", "micrometers"]),
    unit("km", Length, 1e3, &["km"]),
    unit("in", Length, 0.0254, &["in", "inch", "inches"]),
    unit("ft", Length, 0.3048, &["ft", "feet", "foot"]),
    unit("mm²", Area, 1e-6, &["mm2", "mm^2"]),
    unit("cm²", Area, 1e-4, &["cm2", "cm^2"]),
    unit("m²", Area, 1.0, &["m2", "m^2"]),
    unit("MPa", Stress, 1.0, &["mpa", "n/mm2", "n/mm^2", "mn/m2"]),
    unit("kPa", Stress, 1e-3, &["kpa", "kn/m2", "kn/m^2"]),
    unit("Pa", Stress, 1e-6, &["pa", "n/m2"]),
    unit("GPa", Stress, 1e3, &["gpa"]),
    unit("psi", Stress, 0.006_894_757_293, &["psi"]),
    unit("ksi", Stress, 6.894_757_293, &["ksi"]),
    unit("bar", Stress, 0.1, &["bar"]),
    unit("kgf/cm²", Stress, 0.098_066_5, &["kgf/cm2", "kg/cm2"]),
    unit("°", Angle, 1.0, &["°", "deg", "degree", "degrees", "o"]),
    unit("rad", Angle, 180.0 / std::f64::consts::PI, &["rad", "radian", "radians"]),
    unit("m/h", Speed, 1.0, &["m/h", "m/hr", "m/hour", "mh-1", "mh−1"]),
    unit("mm/min", Speed, 0.06, &["mm/min"]),
    unit("cm/min", Speed, 0.6, &["cm/min"]),
    unit("m/min", Speed, 60.0, &["m/min"]),
    unit("mm/s", Speed, 3.6, &["mm/s"]),
    unit("ft/h", Speed, 0.3048, &["ft/h", "ft/hr"]),
    unit("in/min", Speed, 1.524, &["in/min"]),
    unit("kN/mm", Stiffness, 1.0, &["kn/mm", "mn/m"]),
    unit("N/mm", Stiffness, 1e-3, &["n/mm", "kn/m"]),
    unit("lbf/in", Stiffness, 1.751_268e-4, &["lbf/in", "lb/in"]),
];

impl Unit {
    /// The unit with this spelling, whatever its case and spaces.
    pub fn parse(text: &str) -> Option<&'static Self> {
        let text: String = fold(text).split_whitespace().collect();
        UNITS.iter().find(|unit| unit.spellings.contains(&text.as_str()))
    }

    /// The units that measure the same thing as this one, itself included.
    pub fn alternatives(&self) -> impl Iterator<Item = &'static Self> + use<> {
        let dimension = self.dimension;
        UNITS.iter().filter(move |unit| unit.dimension == dimension)
    }
}
