//! A model's predictions for new rows, with the reasons to doubt each.

use crate::intake::{Role, Variable};
use learn::Predict;
use ndarray::{ArrayView1, ArrayView2};
use rock::roughness::equations::SCALE;

/// What is predicted for one row.
pub struct Prediction {
    /// NaN where there is none.
    pub value: f64,
    /// Why there is none, or why it cannot be trusted.
    pub flags: Vec<Flag>,
}

/// A reason to withhold or to doubt a prediction. Inputs are given by their place.
pub enum Flag {
    /// These inputs have no value.
    Missing(Vec<usize>),
    /// An input breaks this rule, which every rock keeps.
    Impossible(usize, &'static str),
    /// The model gives nothing that the target can be.
    Undefined,
    /// The JRC lies off Barton's scale.
    OffScale,
    /// An input has this value, outside the training data.
    Outside(usize, f64),
}

/// Why a row cannot be predicted, whatever the model.
fn refusal(row: ArrayView1<f64>, inputs: &[Variable]) -> Option<Flag> {
    let missing: Vec<usize> = (0..inputs.len()).filter(|&input| row[input].is_nan()).collect();
    if !missing.is_empty() {
        return Some(Flag::Missing(missing));
    }
    (0..inputs.len()).find_map(|input| Some(Flag::Impossible(input, inputs[input].role.impossible(row[input])?)))
}

/// A prediction for each row of `x`, whose columns are the `inputs`.
pub fn predict(model: &dyn Predict, x: ArrayView2<f64>, inputs: &[Variable], target: Role) -> Vec<Prediction> {
    let judge = |(row, value): (ArrayView1<f64>, f64)| {
        if let Some(refusal) = refusal(row, inputs) {
            return Prediction { value: f64::NAN, flags: vec![refusal] };
        }
        let outside = (0..inputs.len()).filter(|&input| !inputs[input].range.contains(row[input]));
        let outside = outside.map(|input| Flag::Outside(input, row[input]));
        if !value.is_finite() || target.impossible(value).is_some() {
            return Prediction { value: f64::NAN, flags: [Flag::Undefined].into_iter().chain(outside).collect() };
        }
        let off_scale = (target == Role::Jrc && !SCALE.contains(value)).then_some(Flag::OffScale);
        Prediction { value, flags: off_scale.into_iter().chain(outside).collect() }
    };
    x.rows().into_iter().zip(model.predict(x)).map(judge).collect()
}
