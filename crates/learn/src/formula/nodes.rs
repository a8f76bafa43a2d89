//! A formula as a list of operations.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Function {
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
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// Operands are the indices of earlier nodes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Node {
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

/// An expression in some inputs and parameters, without values for the parameters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Formula {
    /// The last node is the result.
    pub(super) nodes: Vec<Node>,
    /// Their names, in the order in which they first appear.
    pub parameters: Vec<String>,
}

/// A formula with a value for each parameter, so that it can predict.
#[derive(Clone, Debug)]
pub struct Fitted {
    /// Its inputs are columns by their place.
    pub formula: Formula,
    /// In the order of [`Formula::parameters`].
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

    /// Whether the column at this place appears in it.
    pub fn uses_input(&self, input: usize) -> bool {
        self.nodes.contains(&Node::Input(input))
    }

    /// Parameters in which the formula is linear all at once, so that least squares can solve for them exactly.
    pub(super) fn linear_parameters(&self, free: &[usize]) -> Vec<usize> {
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
