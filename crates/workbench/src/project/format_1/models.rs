//! Learners and fitted models as format 1 had them: in the layout that its kernels worked in.

use crate::features::study::equation_formula;
use crate::project::saved::damaged;
use crate::saved::{Form, Saveable};
use base::{Result, packed};
use learn::formula::{self, FitReport};
use learn::gam::Gam;
use learn::mlp::HiddenUnit;
use learn::svr::Svr;
use learn::{Linear, Scaler, tree};
use rock::roughness::equations::{self, EQUATIONS};
use serde::Deserialize;

/// The ids of the equations, in the order by which format 1 counted them.
const EQUATION_IDS: [&str; 18] = [
    "tatone-2010-z2-0.5mm",
    "tatone-2010-z2-1mm",
    "yu-1991-z2-0.5mm",
    "yu-1991-z2-1mm",
    "luo-2022-z2",
    "luo-2022-rp",
    "luo-2022-sf",
    "maerz-1990-rp",
    "bandis-1999-rp",
    "harrison-2001-sf",
    "tesfamariam-2007-sf",
    "abolfazli-2020-sdi",
    "tse-1979-z2",
    "yu-1991-z2-0.25mm",
    "jang-2014-z2",
    "tatone-2010-p-0.5mm",
    "tatone-2010-p-1mm",
    "straight-edge",
];

/// A published equation, and the place of its statistic among the inputs.
#[derive(Deserialize)]
pub struct Equation {
    index: usize,
    input: usize,
}

impl Equation {
    /// Which equation it is.
    pub fn published(&self) -> Result<&'static equations::Equation> {
        let id = EQUATION_IDS.get(self.index);
        EQUATIONS.iter().find(|equation| Some(&equation.id) == id).ok_or_else(|| damaged("an equation is unknown"))
    }

    /// The same as a formula.
    pub fn migrate(&self) -> Result<formula::Formula> {
        equation_formula(self.published()?, self.input.min(u16::MAX.into()))
    }
}

/// A compiled formula. Operands are the places of earlier nodes, and the last node is the whole.
#[derive(Deserialize)]
pub struct Formula {
    nodes: Vec<Node>,
    parameters: Vec<String>,
}

#[derive(Deserialize)]
enum Node {
    Number(f64),
    Input(u16),
    Parameter(u16),
    Apply(Function, usize),
    Combine(Operator, usize, usize),
    Power { base: usize, exponent: usize },
}

#[derive(Deserialize, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Function {
    #[strum(serialize = "-")]
    Negate,
    Exp,
    Ln,
    Log10,
    Sqrt,
    Abs,
    Sin,
    Cos,
    Tan,
    Atan,
    Tanh,
}

#[derive(Deserialize, strum::IntoStaticStr)]
enum Operator {
    #[strum(serialize = "+")]
    Add,
    #[strum(serialize = "-")]
    Subtract,
    #[strum(serialize = "*")]
    Multiply,
    #[strum(serialize = "/")]
    Divide,
}

impl Formula {
    /// By way of its text.
    pub fn migrate(self) -> Result<formula::Formula> {
        /// Far more than the 2,000 characters that could be typed come to.
        const LONGEST: usize = 200_000;
        let mut texts: Vec<String> = Vec::new();
        for node in &self.nodes {
            let text_of = |at: usize| {
                texts.get(at).filter(|text| text.len() < LONGEST).ok_or_else(|| damaged("a formula is broken"))
            };
            let text = match node {
                Node::Number(value) => value.to_string(),
                Node::Input(input) => format!("input_{}", u32::from(*input) + 1),
                Node::Parameter(parameter) => format!("p{}", u32::from(*parameter) + 1),
                Node::Apply(function, of) => format!("{}({})", <&str>::from(function), text_of(*of)?),
                // A long sum gets no brackets on its left, which would nest too deeply.
                Node::Combine(operator @ (Operator::Add | Operator::Subtract), left, right) => {
                    format!("{} {} ({})", text_of(*left)?, <&str>::from(operator), text_of(*right)?)
                }
                Node::Combine(operator, left, right) => {
                    format!("({}) {} ({})", text_of(*left)?, <&str>::from(operator), text_of(*right)?)
                }
                Node::Power { base, exponent } => format!("({})^({})", text_of(*base)?, text_of(*exponent)?),
            };
            texts.push(text);
        }
        formula::Formula::from_portable(&texts.pop().unwrap_or_default(), self.parameters)
    }
}

/// A compiled formula with its coefficients.
#[derive(Deserialize)]
pub struct Fitted {
    formula: Formula,
    coefficients: Vec<f64>,
}

/// A tree starts as leaf 0. Its k-th split moves the rows of a leaf that lie above a threshold to a new leaf k + 1.
#[derive(Deserialize)]
pub struct Trees {
    level: f64,
    /// How many leaves each tree has.
    #[serde(with = "packed")]
    leaves: Vec<u32>,
    /// The leaf, the input, and the bits of a 32-bit threshold.
    #[serde(with = "packed")]
    splits: Vec<[u32; 3]>,
    #[serde(with = "packed")]
    values: Vec<f32>,
}

/// Inputs were rounded to 32 bits before they met a threshold. This is where an input starts to round to above it.
fn exact_threshold(bits: u32) -> f64 {
    let threshold = f32::from_bits(bits);
    f64::from(threshold).midpoint(threshold.next_up().into())
}

/// One tree as its root, its lower branch and its upper branch.
fn nodes_of(splits: &[[u32; 3]], values: &[f32]) -> Option<Vec<tree::Node>> {
    // Each leaf's branch, as the nodes along its lower edge, each with the leaf that starts its upper branch.
    let mut edges = vec![Vec::new(); values.len()];
    for (&[leaf, input, bits], upper) in splits.iter().zip(1..) {
        let node = tree::Node::Split { input, threshold: exact_threshold(bits) };
        edges[..upper].get_mut(leaf as usize)?.push((node, upper));
    }
    let mut nodes = Vec::new();
    let mut waiting = vec![0];
    while let Some(leaf) = waiting.pop() {
        for &(node, upper) in &edges[leaf] {
            nodes.push(node);
            waiting.push(upper);
        }
        nodes.push(tree::Node::Leaf(values[leaf].into()));
    }
    Some(nodes)
}

impl Trees {
    fn migrate(&self) -> Option<tree::Trees> {
        let mut splits = &self.splits[..];
        let mut values = &self.values[..];
        let mut nodes = Vec::new();
        for &leaves in &self.leaves {
            let leaves = leaves as usize;
            nodes.extend(nodes_of(splits.split_off(..leaves.checked_sub(1)?)?, values.split_off(..leaves)?)?);
        }
        tree::Trees::from_nodes(self.level, nodes)
    }
}

/// How many hidden units lay side by side.
const LANES: usize = 20;

/// For each group of units: a row for each input, one of biases and one of outgoing weights. Last, the output's bias.
#[derive(Deserialize)]
pub struct Mlp {
    scalers: Form<Vec<Scaler>>,
    target: Form<Scaler>,
    #[serde(with = "packed")]
    weights: Vec<[f32; LANES]>,
}

impl Mlp {
    fn migrate(self) -> Result<learn::mlp::Mlp> {
        let inputs = self.scalers.len();
        let (output, groups) = self.weights.split_last().ok_or_else(|| damaged("a network is empty"))?;
        let unit = |group: &[[f32; LANES]], lane: usize| HiddenUnit {
            incoming: group[..inputs].iter().map(|row| row[lane]).collect(),
            bias: group[inputs][lane],
            outgoing: group[inputs + 1][lane],
        };
        let units: Vec<HiddenUnit> =
            groups.chunks_exact(inputs + 2).flat_map(|group| (0..LANES).map(move |lane| unit(group, lane))).collect();
        Ok(learn::mlp::Mlp::new(Vec::from_form(self.scalers)?, Scaler::from_form(self.target)?, &units, output[0]))
    }
}

/// A fitted model. Those that are given as a [`Form`] are saved today as they were then.
#[derive(Deserialize)]
pub enum Model {
    Linear(Form<Linear>),
    Equation(Equation),
    Formula(Fitted, Form<FitReport>),
    Trees(Trees),
    Svr(Form<Svr>),
    Mlp(Mlp),
    Gam(Form<Gam>),
}

impl Model {
    /// The model that predicts as this one did.
    pub fn migrate(self) -> Result<learn::Model> {
        Ok(match self {
            Self::Linear(form) => learn::Model::Linear(Linear::from_form(form)?),
            Self::Equation(equation) => {
                learn::Model::Fixed(formula::Fitted { formula: equation.migrate()?, coefficients: Vec::new() })
            }
            Self::Formula(Fitted { formula, coefficients }, report) => learn::Model::Formula(
                formula::Fitted { formula: formula.migrate()?, coefficients },
                FitReport::from_form(report)?,
            ),
            Self::Trees(trees) => learn::Model::Trees(trees.migrate().ok_or_else(|| damaged("a tree is incomplete"))?),
            Self::Svr(form) => learn::Model::Svr(Svr::from_form(form)?),
            Self::Mlp(mlp) => learn::Model::Mlp(mlp.migrate()?),
            Self::Gam(form) => learn::Model::Gam(Gam::from_form(form)?),
        })
    }
}
