//! Formulas over a table's columns, with coefficients to fit.

mod evaluate;
mod fit;
mod guess;
mod names;
mod parse;
mod polish;
mod search;
mod uncertainty;
mod write;

pub use evaluate::Objective;
pub use fit::{Effort, FitReport, Limit, Settings, search_bounds};
pub use names::{Columns, NearMiss, Typed};
pub use write::typable;

use super::Predict;
use evaluate::Evaluator;
use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Function {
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// Operands are the indices of earlier nodes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Node {
    Number(f64),
    Input(usize),
    Parameter(usize),
    Apply(Function, usize),
    Combine(Operator, usize, usize),
    /// `log` is ln(base), a node of its own so that it is taken once where the base is data.
    Power {
        base: usize,
        exponent: usize,
        log: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Formula {
    /// The last node is the result.
    nodes: Vec<Node>,
    pub parameters: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fitted {
    pub formula: Formula,
    pub coefficients: Vec<f64>,
}

impl Formula {
    /// b0 + b1 × the first input + …, with these coefficients.
    pub fn linear(slopes: &[f64], intercept: f64) -> Fitted {
        let mut nodes = vec![Node::Parameter(0)];
        for input in 0..slopes.len() {
            let sum = nodes.len() - 1;
            let product = Node::Combine(Operator::Multiply, sum + 1, sum + 2);
            nodes.extend([
                Node::Parameter(input + 1),
                Node::Input(input),
                product,
                Node::Combine(Operator::Add, sum, sum + 3),
            ]);
        }
        let parameters = (0..=slopes.len()).map(|index| format!("b{index}")).collect();
        Fitted { formula: Self { nodes, parameters }, coefficients: [&[intercept], slopes].concat() }
    }

    pub fn uses_input(&self, input: usize) -> bool {
        self.nodes.contains(&Node::Input(input))
    }

    /// Parameters in which the formula is linear all at once, so that least squares can solve for them exactly.
    fn linear_parameters(&self, free: &[usize]) -> Vec<usize> {
        let mut linear = Vec::new();
        for &candidate in free {
            linear.push(candidate);
            let mut degrees: Vec<u8> = Vec::with_capacity(self.nodes.len());
            for node in &self.nodes {
                let degree = match *node {
                    Node::Number(_) | Node::Input(_) => 0,
                    Node::Parameter(index) => u8::from(linear.contains(&index)),
                    Node::Apply(Function::Negate, a) => degrees[a],
                    Node::Apply(_, a) => 2 * degrees[a],
                    Node::Combine(Operator::Add | Operator::Subtract, a, b) => degrees[a].max(degrees[b]),
                    Node::Combine(Operator::Multiply, a, b) => degrees[a] + degrees[b],
                    Node::Combine(Operator::Divide, a, b) => degrees[a] + 2 * degrees[b],
                    Node::Power { base, exponent, .. } => 2 * (degrees[base] + degrees[exponent]),
                };
                degrees.push(degree.min(2));
            }
            if degrees.last() == Some(&2) {
                linear.pop();
            }
        }
        linear
    }
}

impl Predict for Fitted {
    fn predict(&self, x: ArrayView2<f64>) -> Vec<f64> {
        Evaluator::new(&self.formula, x).values(&self.coefficients)
    }

    fn jacobian(&self, x: ArrayView2<f64>) -> Option<Array2<f64>> {
        let wanted: Vec<Node> = (0..x.ncols()).map(Node::Input).collect();
        let columns = Evaluator::new(&self.formula, x).derivatives(&self.coefficients, &wanted);
        Some(Array2::from_shape_fn(x.dim(), |(row, input)| columns[input][row]))
    }
}
