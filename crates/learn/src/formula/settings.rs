//! A formula to fit, with what the user says about its parameters and how hard to search.

use super::nodes::Formula;
use base::stats::Span;
use base::{Result, ensure};
use serde::{Deserialize, Serialize};

/// What the user says about one parameter. Equal bounds fix it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Limit {
    /// The parameter, as the formula spells it.
    pub name: String,
    /// A value for the search to try.
    pub start: Option<f64>,
    /// The least value allowed, if there is one.
    pub low: Option<f64>,
    /// The greatest value allowed, if there is one.
    pub high: Option<f64>,
}

/// How much work each stage of a formula's fit may do.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effort {
    /// How many trial positions the first, wide search takes.
    pub scouts: usize,
    /// How many of those are refined by Levenberg-Marquardt.
    pub polishes: usize,
    /// The most generations of differential evolution.
    pub generations: usize,
    /// How often each curved parameter may be started afresh in vain.
    pub hops: usize,
}

impl Effort {
    /// For a formula that nothing is known about.
    pub const THOROUGH: Self = Self { scouts: 1500, polishes: 24, generations: 1000, hops: 6 };
    /// For M1 to M6, whose error has one valley or nearly so.
    pub const LIGHT: Self = Self { scouts: 40, polishes: 4, generations: 1000, hops: 0 };
}

/// All that the fit of a formula needs besides the rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// Its parameters are what is fitted.
    pub formula: Formula,
    /// Matched to the parameters by name. A parameter with none is free.
    pub limits: Vec<Limit>,
    /// How hard to search.
    pub effort: Effort,
}

impl Settings {
    pub(super) fn limit(&self, parameter: usize) -> Limit {
        self.limits.iter().find(|limit| limit.name == self.formula.parameters[parameter]).cloned().unwrap_or_default()
    }

    pub(super) fn bounds(&self) -> Result<Vec<Span>> {
        let bound = |limit: Limit| {
            let span = Span::new(limit.low.unwrap_or(f64::MIN), limit.high.unwrap_or(f64::MAX));
            ensure!(span.low <= span.high, Invalid, "The lower bound of {} is above its upper bound.", limit.name);
            Ok(span)
        };
        (0..self.formula.parameters.len()).map(|parameter| bound(self.limit(parameter))).collect()
    }
}
