//! The six formulas of the TBM paper, with its coefficients for the Queens Water Tunnel No. 3.

use crate::Result;
use crate::import::Role;
use crate::learn::formula::{Fitted, Formula};
use crate::stats::Span;
use crate::study::Variable;

pub const INPUTS: [Role; 5] = [Role::Bi, Role::Ucs, Role::Alpha, Role::Dpw, Role::Bts];

/// The paper's Table 1: minimum, maximum, mean and standard deviation of [`INPUTS`] and of ROP.
pub const TABLE_1: [[f64; 4]; 6] = [
    [24.867, 57.964, 34.600, 8.457],
    [118.276, 199.655, 150.054, 22.189],
    [2.0, 89.0, 44.715, 23.279],
    [0.05, 2.0, 1.021, 0.645],
    [6.724, 11.435, 9.550, 0.870],
    [1.268, 3.072, 2.044, 0.360],
];

pub struct Published {
    pub name: &'static str,
    pub text: &'static str,
    /// The paper's Table 3.
    pub coefficients: &'static [f64],
    /// Its Table 4, in m/h, on the rows that it was fitted to.
    pub rmse: f64,
}

pub const MODELS: [Published; 6] = [
    Published {
        name: "M1",
        text: "p1 + p2*BI + p3*UCS + p4*α + p5*DPW + p6*BTS",
        coefficients: &[1.4138, 0.0308, -0.0035, 0.0054, -0.2161, 0.0069],
        rmse: 0.21996,
    },
    Published {
        name: "M2",
        text: "exp(p1 + p2*BI + p3*UCS + p4*α + p5*DPW + p6*BTS)",
        coefficients: &[0.4078, 0.0146, -0.0019, 0.0026, -0.1098, 0.0076],
        rmse: 0.21725,
    },
    Published {
        name: "M3",
        text: "p1 * BI^p2 * UCS^p3 * α^p4 * DPW^p5 * BTS^p6",
        coefficients: &[0.6491, 0.5483, -0.2934, 0.0987, -0.0703, 0.1337],
        rmse: 0.20912,
    },
    Published {
        name: "M4",
        text: "p1 + p2*BI + p3*UCS + p4*ln(α) + p5*DPW^p6 + p7*BTS",
        coefficients: &[1.0570, 0.0291, -0.0037, 0.1908, -0.3390, 0.6150, 0.0186],
        rmse: 0.20586,
    },
    Published {
        name: "M5",
        text: "p1 + p2*BI + p3*UCS + p4*α^p5 + p6*DPW^p7 + p8*BTS",
        coefficients: &[2.5870, 0.0286, -0.0038, -1.7221, -0.2017, -0.3441, 0.6108, 0.0219],
        rmse: 0.20505,
    },
    Published {
        name: "M6",
        text: "p1 + p2*BI + p3*UCS + p4*ln(α) + p5*DPW + p6*BI*DPW + p7*BTS",
        coefficients: &[0.7297, 0.0384, -0.0040, 0.1875, 0.0948, -0.0090, 0.0138],
        rmse: 0.19999,
    },
];

/// The inputs over the ranges that the published coefficients were calibrated on.
pub fn published_inputs() -> Vec<Variable> {
    INPUTS
        .into_iter()
        .zip(TABLE_1)
        .map(|(role, [low, high, mean, _])| Variable::of_role(role, Span::new(low, high), mean))
        .collect()
}

impl Published {
    /// "Published M6".
    pub fn title(&self) -> String {
        format!("Published {}", self.name)
    }

    pub fn fitted(&self) -> Result<Fitted> {
        Ok(Fitted {
            formula: Formula::parse(self.text, &published_inputs())?,
            coefficients: self.coefficients.to_vec(),
        })
    }
}
