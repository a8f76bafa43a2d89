//! The units that a heading may name.

use crate::text::fold;
use Dimension::*;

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
    /// Sized in kN.
    Force,
    /// Sized in kNm.
    Torque,
    /// Sized in kW.
    Power,
    /// Sized in hours.
    Time,
    /// Sized in t/m³.
    Density,
    /// Sized in m/s, as the speed of sound in rock is.
    WaveSpeed,
    /// Advance per turn of a cutterhead, sized in mm/rev.
    Penetration,
    /// Sized in percent.
    Share,
}

/// One entry of [`UNITS`], with the factor that converts from it.
#[derive(Debug, PartialEq)]
pub struct Unit {
    /// How Rockbench writes it, whichever spelling the file had.
    pub symbol: &'static str,
    /// What it measures, which fixes the unit of `size`.
    pub dimension: Dimension,
    /// In the unit that its dimension names.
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
    unit("nm", Length, 1e-9, &["nm", "nanometres", "nanometers"]),
    unit("0.1 mm", Length, 1e-4, &[]),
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
    unit("kN", Force, 1.0, &["kn"]),
    unit("MN", Force, 1e3, &["mn"]),
    unit("N", Force, 1e-3, &["n"]),
    unit("mN", Force, 1e-6, &[]),
    unit("tf", Force, 9.806_65, &["tf", "tonf"]),
    unit("lbf", Force, 4.448_221_615e-3, &["lbf"]),
    unit("kip", Force, 4.448_221_615, &["kip", "kips"]),
    unit("kNm", Torque, 1.0, &["knm", "kn.m", "kn·m", "kn-m", "kn*m"]),
    unit("MNm", Torque, 1e3, &["mnm", "mn.m", "mn·m", "mn-m", "mn*m"]),
    unit("Nm", Torque, 1e-3, &["n.m", "n·m", "n-m", "n*m"]),
    unit("kW", Power, 1.0, &["kw"]),
    unit("MW", Power, 1e3, &["mw"]),
    unit("s", Time, 1.0 / 3600.0, &["s", "sec", "seconds"]),
    unit("min", Time, 1.0 / 60.0, &["mins", "minutes"]),
    unit("h", Time, 1.0, &["h", "hr", "hrs", "hour", "hours"]),
    unit("day", Time, 24.0, &["d", "day", "days"]),
    unit("week", Time, 168.0, &["wk", "week", "weeks"]),
    unit("t/m³", Density, 1.0, &["t/m3", "t/m^3"]),
    unit("g/cm³", Density, 1.0, &["g/cm3", "g/cm^3", "g/cc"]),
    unit("kg/m³", Density, 1e-3, &["kg/m3", "kg/m^3"]),
    unit("m/s", WaveSpeed, 1.0, &["m/s"]),
    unit("km/s", WaveSpeed, 1e3, &["km/s"]),
    unit("mm/rev", Penetration, 1.0, &["mm/rev", "mm/rev.", "mm/r", "mm/rot", "mm/u", "mm/revolution"]),
    unit("in/rev", Penetration, 25.4, &["in/rev"]),
    unit("%", Share, 1.0, &["%", "percent", "pct"]),
    unit("fraction", Share, 100.0, &["fraction"]),
];

impl Unit {
    /// The unit with this symbol, or else with this spelling, whatever its case and spaces.
    pub fn parse(text: &str) -> Option<&'static Self> {
        let by_spelling = || {
            let text: String = fold(text).split_whitespace().collect();
            UNITS.iter().find(|unit| unit.spellings.contains(&text.as_str()))
        };
        UNITS.iter().find(|unit| unit.symbol == text).or_else(by_spelling)
    }

    /// The same where no brackets set the text apart. There "min", "N" or "day" is more likely part of a name.
    pub fn parse_bare(text: &str) -> Option<&'static Self> {
        let is_distinct = |unit: &&Self| {
            matches!(unit.dimension, Length | Area | Stress | Angle | Speed | Stiffness) || unit.symbol == "%"
        };
        Self::parse(text).filter(is_distinct).filter(|unit| !matches!(unit.symbol, "nm" | "0.1 mm"))
    }

    /// The units that measure the same thing as this one, itself included.
    pub fn alternatives(&self) -> impl Iterator<Item = &'static Self> + use<> {
        let dimension = self.dimension;
        UNITS.iter().filter(move |unit| unit.dimension == dimension)
    }
}
