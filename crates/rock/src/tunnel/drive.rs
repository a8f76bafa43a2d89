//! A planned drive: its sections, and the ground in them.

use super::property::Property;
use base::stats::Span;
use ndarray::Array2;

/// A stretch of the drive in which the ground is taken as uniform.
#[derive(Clone, Debug)]
pub struct Section {
    /// What the user calls it.
    pub name: String,
    /// The chainage at which it starts.
    pub from_m: f64,
    /// The chainage at which it ends. It is the lesser where the drive goes toward falling chainage.
    pub to_m: f64,
    /// The rate that was achieved in m/h, once it has been bored.
    pub measured: Option<f64>,
}

impl Section {
    /// From its start to its end.
    pub fn length_m(&self) -> f64 {
        (self.to_m - self.from_m).abs()
    }

    /// The hours of boring at a rate in m/h. NaN unless the rate is positive.
    pub fn hours_at(&self, rate: f64) -> f64 {
        if rate > 0.0 && rate.is_finite() { self.length_m() / rate } else { f64::NAN }
    }
}

/// The sections of a drive.
pub struct Drive {
    /// In the order in which they are bored, all one way and with no overlap.
    pub sections: Vec<Section>,
}

impl Drive {
    /// The length that is bored.
    pub fn length_m(&self) -> f64 {
        self.sections.iter().map(Section::length_m).sum()
    }

    /// The hours of boring on each section, at a rate for each.
    pub fn hours_at(&self, rates: &[f64]) -> Vec<f64> {
        self.sections.iter().zip(rates).map(|(section, &rate)| section.hours_at(rate)).collect()
    }
}

/// A triangular distribution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle {
    /// The lowest value.
    pub low: f64,
    /// The likeliest value.
    pub likely: f64,
    /// The highest value.
    pub high: f64,
}

impl Triangle {
    /// Whether it is more than one value.
    pub fn has_range(self) -> bool {
        self.low < self.high
    }

    /// The value with this share of the distribution below it. With no share, the likeliest value.
    pub fn at(self, share: Option<f64>) -> f64 {
        let Self { low, likely, high } = self;
        let Some(share) = share else { return likely };
        match share * (high - low) < likely - low {
            true => low + (share * (high - low) * (likely - low)).sqrt(),
            false => high - ((1.0 - share) * (high - low) * (high - likely)).sqrt(),
        }
    }
}

/// One input of a rate model.
#[derive(Clone, Debug)]
pub struct ModelInput {
    /// What the user calls it.
    pub name: String,
    /// `None` for a column of the user's own.
    pub property: Option<Property>,
    /// The values that the model was calibrated on.
    pub range: Span,
}

/// What the reader should know about the ground of a section.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GroundFlag {
    /// α is below the smallest of the calibration, where its logarithm runs away, and is evaluated at that.
    AlphaRaised {
        /// The α that was given, in degrees.
        from: f64,
        /// The α that is used.
        to: f64,
    },
    /// A value lies outside the model's calibration.
    Outside {
        /// The input's place among those of the model.
        input: usize,
        /// The value.
        value: f64,
    },
}

/// A model's inputs on each section.
pub struct Ground {
    /// The columns.
    pub inputs: Vec<ModelInput>,
    /// A row for each section.
    pub values: Array2<Triangle>,
    /// For each section.
    pub flags: Vec<Vec<GroundFlag>>,
}

impl Ground {
    /// Holds the values against the model's calibration.
    pub fn new(inputs: Vec<ModelInput>, mut values: Array2<Triangle>) -> Self {
        let mut flags = vec![Vec::new(); values.nrows()];
        for ((section, input), value) in values.indexed_iter_mut() {
            let ModelInput { property, range, .. } = inputs[input];
            if property == Some(Property::Alpha) && value.low < range.low {
                flags[section].push(GroundFlag::AlphaRaised { from: value.low, to: range.low });
                *value =
                    Triangle { low: range.low, likely: value.likely.max(range.low), high: value.high.max(range.low) };
            }
            let outside = [value.likely, value.low, value.high].into_iter().find(|value| !range.contains(*value));
            flags[section].extend(outside.map(|value| GroundFlag::Outside { input, value }));
        }
        Self { inputs, values, flags }
    }

    /// Whether an input has a range on any section.
    pub fn has_range(&self, input: usize) -> bool {
        self.values.column(input).iter().any(|value| value.has_range())
    }

    /// Each input at its likeliest value.
    pub fn likely(&self) -> Array2<f64> {
        self.values.map(|value| value.likely)
    }

    /// Each input at one quantile of its range, on every section. `None` leaves it at its likeliest value.
    pub fn at(&self, quantiles: &[Option<f64>]) -> Array2<f64> {
        Array2::from_shape_fn(self.values.dim(), |(section, input)| self.values[(section, input)].at(quantiles[input]))
    }

    /// The likeliest value of a property on a section. NaN if it is not among the inputs.
    pub fn property(&self, section: usize, property: Property) -> f64 {
        let input = self.inputs.iter().position(|input| input.property == Some(property));
        input.map_or(f64::NAN, |input| self.values[(section, input)].likely)
    }
}
