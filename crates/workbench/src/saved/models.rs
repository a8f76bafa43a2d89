//! The saved forms of fitted models: plain numbers, apart from the layout that the kernels predict in.

use super::form::{Form, Saveable, saved_enum, saved_struct};
use base::stats::Span;
use base::{Result, ensure, error, packed};
use learn::formula::{FitReport, Fitted, Formula};
use learn::gam::{Basis, Gam};
use learn::mlp::{HiddenUnit, Mlp};
use learn::optimise::Stop;
use learn::svr::Svr;
use learn::tree::{Node, Trees};
use learn::{Linear, Model, Scaler};
use serde::{Deserialize, Serialize};

saved_enum! {
    Model as SavedModel {
        Linear(linear: Linear),
        Fixed(formula: Fitted),
        Formula(formula: Fitted, report: FitReport),
        Trees(trees: Trees),
        Svr(svr: Svr),
        Mlp(mlp: Mlp),
        Gam(gam: Gam),
    }
}

saved_struct! {
    Linear as SavedLinear {
        intercept: f64,
        slopes: Vec<f64>,
    }
}

saved_struct! {
    Fitted as SavedFitted {
        formula: Formula,
        coefficients: Vec<f64>,
    }
}

saved_enum! { Stop as SavedStop { Converged, BudgetSpent } }

saved_struct! {
    FitReport as SavedFitReport {
        standard_errors: Vec<f64>,
        on_bound: Vec<bool>,
        convergence: Vec<[f64; 2]>,
        stop: Stop,
        #[serde(default)]
        is_unsettled: bool,
        #[serde(default)]
        undetermined: Vec<usize>,
    }
}

saved_struct! {
    Scaler as SavedScaler {
        centre: f64,
        spread: f64,
    }
}

saved_struct! {
    Svr as SavedSvr {
        scalers: Vec<Scaler>,
        target: Scaler,
        #[serde(with = "base::packed")]
        vectors: Vec<f32>,
        #[serde(with = "base::packed")]
        weights: Vec<f32>,
        bias: f32,
    }
}

saved_struct! {
    Basis as SavedBasis {
        range: Span,
        knots: Vec<f64>,
    }
}

saved_struct! {
    Gam as SavedGam {
        bases: Vec<Basis>,
        level: f64,
        coefficients: Vec<f64>,
    }
}

saved_struct! {
    HiddenUnit as SavedHiddenUnit {
        #[serde(with = "base::packed")]
        incoming: Vec<f32>,
        bias: f32,
        outgoing: f32,
    }
}

/// A network with one hidden layer, unit by unit.
#[derive(Serialize, Deserialize)]
pub struct SavedMlp {
    scalers: Form<Vec<Scaler>>,
    target: Form<Scaler>,
    units: Form<Vec<HiddenUnit>>,
    output_bias: f32,
}

impl Saveable for Mlp {
    type Form = SavedMlp;

    fn to_form(&self) -> Self::Form {
        let (units, output_bias) = self.units();
        SavedMlp { scalers: self.scalers.to_form(), target: self.target.to_form(), units: units.to_form(), output_bias }
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        let scalers = Vec::<Scaler>::from_form(form.scalers)?;
        let units = Vec::<HiddenUnit>::from_form(form.units)?;
        ensure!(
            units.iter().all(|unit| unit.incoming.len() == scalers.len()),
            Unreadable,
            "A saved network lacks some of its weights."
        );
        Ok(Self::new(scalers, Scaler::from_form(form.target)?, &units, form.output_bias))
    }
}

/// Marks a node that tests no input.
const LEAF: u32 = u32::MAX;

/// The nodes of one tree after another: each root, then its lower branch, then its upper branch.
#[derive(Serialize, Deserialize)]
pub struct SavedTrees {
    /// What the trees' values are added to.
    level: f64,
    /// The input that each node tests, or [`LEAF`].
    #[serde(with = "packed")]
    inputs: Vec<u32>,
    /// Each node's threshold, or a leaf's value.
    #[serde(with = "packed")]
    values: Vec<f64>,
}

impl Saveable for Trees {
    type Form = SavedTrees;

    fn to_form(&self) -> Self::Form {
        let plain = |node| match node {
            Node::Split { input, threshold } => (input, threshold),
            Node::Leaf(value) => (LEAF, value),
        };
        let (inputs, values) = self.to_nodes().into_iter().map(plain).unzip();
        SavedTrees { level: self.level, inputs, values }
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        let node =
            |(input, value)| if input == LEAF { Node::Leaf(value) } else { Node::Split { input, threshold: value } };
        let nodes = form.inputs.into_iter().zip(form.values).map(node);
        Self::from_nodes(form.level, nodes).ok_or_else(|| error!(Unreadable, "A saved tree is incomplete."))
    }
}
