//! The six formulas of the TBM paper, with its coefficients for the Queens Water Tunnel No. 3.

use super::property::Property;
use base::Result;
use learn::formula::{Fitted, Formula};

/// One of the TBM paper's formulas for the penetration rate in m/h.
pub struct Published {
    /// What a saved project knows it by. It never changes.
    pub id: &'static str,
    /// As the paper calls it, such as "M6".
    pub name: &'static str,
    /// The formula as it would be typed, with parameters `p1`, `p2` and so on.
    pub text: &'static str,
    /// The paper's Table 3.
    pub coefficients: &'static [f64],
    /// Its Table 4, in m/h, on the rows that it was fitted to.
    pub rmse: f64,
}

/// M1 to M6, in that order.
pub static MODELS: [Published; 6] = [
    Published {
        id: "m1",
        name: "M1",
        text: "p1 + p2*BI + p3*UCS + p4*α + p5*DPW + p6*BTS",
        coefficients: &[1.4138, 0.0308, -0.0035, 0.0054, -0.2161, 0.0069],
        rmse: 0.21996,
    },
    Published {
        id: "m2",
        name: "M2",
        text: "exp(p1 + p2*BI + p3*UCS + p4*α + p5*DPW + p6*BTS)",
        coefficients: &[0.4078, 0.0146, -0.0019, 0.0026, -0.1098, 0.0076],
        rmse: 0.21725,
    },
    Published {
        id: "m3",
        name: "M3",
        text: "p1 * BI^p2 * UCS^p3 * α^p4 * DPW^p5 * BTS^p6",
        coefficients: &[0.6491, 0.5483, -0.2934, 0.0987, -0.0703, 0.1337],
        rmse: 0.20912,
    },
    Published {
        id: "m4",
        name: "M4",
        text: "p1 + p2*BI + p3*UCS + p4*ln(α) + p5*DPW^p6 + p7*BTS",
        coefficients: &[1.0570, 0.0291, -0.0037, 0.1908, -0.3390, 0.6150, 0.0186],
        rmse: 0.20586,
    },
    Published {
        id: "m5",
        name: "M5",
        text: "p1 + p2*BI + p3*UCS + p4*α^p5 + p6*DPW^p7 + p8*BTS",
        coefficients: &[2.5870, 0.0286, -0.0038, -1.7221, -0.2017, -0.3441, 0.6108, 0.0219],
        rmse: 0.20505,
    },
    Published {
        id: "m6",
        name: "M6",
        text: "p1 + p2*BI + p3*UCS + p4*ln(α) + p5*DPW + p6*BI*DPW + p7*BTS",
        coefficients: &[0.7297, 0.0384, -0.0040, 0.1875, 0.0948, -0.0090, 0.0138],
        rmse: 0.19999,
    },
];

/// M6, which has the lowest error on stretches of the Queens tunnel that it was not fitted to.
pub static PREFERRED: &Published = &MODELS[5];

impl Published {
    /// The properties that the six formulas take.
    pub const INPUTS: &[Property] = &[Property::Bi, Property::Ucs, Property::Alpha, Property::Dpw, Property::Bts];

    /// "Published M6".
    pub fn title(&self) -> String {
        format!("Published {}", self.name)
    }

    /// The formula over a table whose columns hold these properties, in any order and among others.
    pub fn formula(&self, columns: impl IntoIterator<Item = Option<Property>>) -> Result<Formula> {
        let names: Vec<String> = columns.into_iter().map(|column| column.map_or("", Property::symbol).into()).collect();
        Formula::parse(self.text, &names)
    }

    /// With the paper's coefficients, over the columns [`Self::INPUTS`].
    pub fn fitted(&self) -> Result<Fitted> {
        let formula = self.formula(Self::INPUTS.iter().copied().map(Some))?;
        Ok(Fitted { formula, coefficients: self.coefficients.to_vec() })
    }
}
