//! A formula's values and analytic derivatives over many rows at once.

use super::nodes::{Fitted, Formula, Function, Node, Operator};
use crate::predict::Predict;
use base::linalg::{dot, gram, moments};
use base::simd::exp;
use nalgebra::{DMatrix, DVector};
use ndarray::{Array2, ArrayView2};
use wide::f64x4;

/// Rows are worked through this many lanes at a time, so that the working values stay in the cache.
const BLOCK: usize = 64;

#[derive(Clone, Copy, Default)]
struct Uses {
    data: bool,
    parameters: bool,
}

/// A formula bound to rows. What depends on the data alone is computed once.
pub(super) struct Evaluator<'a> {
    nodes: &'a [Node],
    uses: Vec<Uses>,
    rows: usize,
    /// Per node: one value where it does not use the data, a whole column where it uses only the data, else a block.
    values: Vec<Vec<f64x4>>,
}

/// Applies `f` lane by lane. An operand of one value stands for all rows.
#[inline(always)]
fn zip_into(out: &mut [f64x4], a: &[f64x4], b: &[f64x4], f: impl Fn(f64x4, f64x4) -> f64x4) {
    match (a, b) {
        (&[a], b) if b.len() > 1 => out.iter_mut().zip(b).for_each(|(out, &b)| *out = f(a, b)),
        (a, &[b]) => out.iter_mut().zip(a).for_each(|(out, &a)| *out = f(a, b)),
        (a, b) => out.iter_mut().zip(a).zip(b).for_each(|((out, &a), &b)| *out = f(a, b)),
    }
}

/// Passes a node's adjoint on to one of its operands.
#[inline(always)]
fn pass(operand: &mut [f64x4], adjoint: &[f64x4], slope: impl Fn(usize) -> f64x4) {
    for (lane, (operand, &adjoint)) in operand.iter_mut().zip(adjoint).enumerate() {
        // Zero times an infinite slope is zero here: the term does not reach the result.
        *operand += adjoint.simd_eq(f64x4::ZERO).select(f64x4::ZERO, adjoint * slope(lane));
    }
}

/// wide's logarithm is NaN at zero, where 0^p needs −∞.
fn ln(x: f64x4) -> f64x4 {
    x.simd_eq(f64x4::ZERO).select(f64x4::splat(f64::NEG_INFINITY), x.ln())
}

fn power(base: f64x4, exponent: f64x4) -> f64x4 {
    let base = base.to_array();
    let exponent = exponent.to_array();
    f64x4::from_array(std::array::from_fn(|lane| base[lane].powf(exponent[lane])))
}

impl Function {
    fn value(self, x: f64x4) -> f64x4 {
        match self {
            Self::Negate => -x,
            Self::Exp => exp(x),
            Self::Ln => ln(x),
            Self::Log10 => ln(x) * std::f64::consts::LOG10_E,
            Self::Sqrt => x.sqrt(),
            Self::Abs => x.abs(),
            Self::Sin => x.sin(),
            Self::Cos => x.cos(),
            Self::Tan => x.tan(),
            Self::Atan => x.atan(),
            Self::Tanh => x.tanh(),
        }
    }

    fn slope(self, x: f64x4, value: f64x4) -> f64x4 {
        match self {
            Self::Negate => -f64x4::ONE,
            Self::Exp => value,
            Self::Ln => 1.0 / x,
            Self::Log10 => std::f64::consts::LOG10_E / x,
            Self::Sqrt => 0.5 / value,
            Self::Abs => f64x4::ONE.copysign(x),
            Self::Sin => x.cos(),
            Self::Cos => -x.sin(),
            Self::Tan => 1.0 + value * value,
            Self::Atan => 1.0 / (1.0 + x * x),
            Self::Tanh => 1.0 - value * value,
        }
    }
}

/// A column in lanes, filled out with its last value.
fn lanes(rows: usize, value: impl Fn(usize) -> f64) -> Vec<f64x4> {
    (0..rows.div_ceil(4))
        .map(|lane| f64x4::from_array(std::array::from_fn(|k| value((4 * lane + k).min(rows - 1)))))
        .collect()
}

impl<'a> Evaluator<'a> {
    pub fn new(formula: &'a Formula, x: ArrayView2<f64>) -> Self {
        let mut this = Self { nodes: &formula.nodes, uses: Vec::new(), rows: x.nrows(), values: Vec::new() };
        let width = this.rows.div_ceil(4);
        for (index, node) in formula.nodes.iter().enumerate() {
            let both = |a: usize, b: usize| Uses {
                data: this.uses[a].data || this.uses[b].data,
                parameters: this.uses[a].parameters || this.uses[b].parameters,
            };
            let uses = match *node {
                Node::Number(_) => Uses::default(),
                Node::Input(_) => Uses { data: true, parameters: false },
                Node::Parameter(_) => Uses { data: false, parameters: true },
                Node::Apply(_, a) => this.uses[a],
                Node::Combine(_, a, b) | Node::Power { base: a, exponent: b, .. } => both(a, b),
            };
            this.uses.push(uses);
            this.values.push(match (*node, uses) {
                (Node::Number(value), _) => vec![f64x4::splat(value)],
                (Node::Input(input), _) => lanes(this.rows, |row| x[(row, input)]),
                (_, Uses { data: false, .. }) => vec![f64x4::ZERO],
                (_, Uses { parameters, .. }) => vec![f64x4::ZERO; if parameters { BLOCK.min(width) } else { width }],
            });
            if !uses.parameters {
                this.compute(index, &[], 0, width);
            }
        }
        this
    }

    /// A node's values for the lanes `start..start + width`.
    fn view(uses: Uses, values: &[f64x4], start: usize, width: usize) -> &[f64x4] {
        match uses {
            Uses { data: false, .. } => values,
            Uses { parameters: false, .. } => &values[start..start + width],
            _ => &values[..width],
        }
    }

    fn compute(&mut self, index: usize, parameters: &[f64], start: usize, width: usize) {
        let (earlier, rest) = self.values.split_at_mut(index);
        let out = &mut rest[0][..];
        let of = |node: usize| Self::view(self.uses[node], &earlier[node], start, width);
        match self.nodes[index] {
            Node::Number(_) | Node::Input(_) => {}
            Node::Parameter(parameter) => out[0] = f64x4::splat(parameters[parameter]),
            Node::Apply(function, a) => out.iter_mut().zip(of(a)).for_each(|(out, &a)| *out = function.value(a)),
            Node::Combine(Operator::Add, a, b) => zip_into(out, of(a), of(b), |a, b| a + b),
            Node::Combine(Operator::Subtract, a, b) => zip_into(out, of(a), of(b), |a, b| a - b),
            Node::Combine(Operator::Multiply, a, b) => zip_into(out, of(a), of(b), |a, b| a * b),
            Node::Combine(Operator::Divide, a, b) => zip_into(out, of(a), of(b), |a, b| a / b),
            Node::Power { base, exponent, log } => match self.nodes[exponent] {
                Node::Number(2.0) => zip_into(out, of(base), of(base), |a, b| a * b),
                _ if self.uses[exponent].parameters => {
                    zip_into(out, of(log), of(exponent), |log, exponent| exp(log * exponent))
                }
                // A fixed exponent may be whole, and then the base may be negative.
                _ => zip_into(out, of(base), of(exponent), power),
            },
        }
    }

    /// Computes every node block by block, and calls `visit` with each block's first lane and width.
    fn sweep(&mut self, parameters: &[f64], mut visit: impl FnMut(&Self, usize, usize)) {
        let lanes = self.rows.div_ceil(4);
        for start in (0..lanes).step_by(BLOCK) {
            let width = BLOCK.min(lanes - start);
            for index in 0..self.nodes.len() {
                if self.uses[index].parameters && (self.uses[index].data || start == 0) {
                    self.compute(index, parameters, start, width);
                }
            }
            visit(self, start, width);
        }
    }

    fn of(&self, node: usize, start: usize, width: usize) -> &[f64x4] {
        Self::view(self.uses[node], &self.values[node], start, width)
    }

    fn unpack(&self, lanes: &[f64x4]) -> Vec<f64> {
        bytemuck::cast_slice(lanes)[..self.rows].to_vec()
    }

    pub fn values(&mut self, parameters: &[f64]) -> Vec<f64> {
        let mut all = Vec::with_capacity(self.rows.div_ceil(4));
        self.sweep(parameters, |this, start, width| {
            all.extend(this.of(this.nodes.len() - 1, start, width).iter().cycle().take(width))
        });
        self.unpack(&all)
    }

    /// The derivative by each of the `wanted` inputs or parameters, as a column, by reverse accumulation.
    pub fn derivatives(&mut self, parameters: &[f64], wanted: &[Node]) -> Vec<Vec<f64>> {
        let mut columns = vec![vec![f64x4::ZERO; self.rows.div_ceil(4)]; wanted.len()];
        let targets: Vec<Option<usize>> =
            self.nodes.iter().map(|node| wanted.iter().position(|other| other == node)).collect();
        let by_data = matches!(wanted.first(), Some(Node::Input(_)));
        let matters: Vec<bool> =
            self.uses.iter().map(|uses| if by_data { uses.data } else { uses.parameters }).collect();
        // A node that does not lead to what is wanted has no room for an adjoint, and so is passed none.
        let room = |matters: bool| vec![f64x4::ZERO; if matters { BLOCK.min(self.rows.div_ceil(4)) } else { 0 }];
        let mut adjoints: Vec<Vec<f64x4>> = matters.iter().copied().map(room).collect();
        self.sweep(parameters, |this, start, width| {
            adjoints.iter_mut().for_each(|adjoint| adjoint.fill(f64x4::ZERO));
            adjoints[this.nodes.len() - 1].fill(f64x4::ONE);
            for index in (0..this.nodes.len()).rev().filter(|&index| matters[index]) {
                let (earlier, rest) = adjoints.split_at_mut(index);
                let adjoint = &rest[0][..width];
                match targets[index] {
                    Some(column) => {
                        columns[column][start..].iter_mut().zip(adjoint).for_each(|(sum, &adjoint)| *sum += adjoint)
                    }
                    None => this.pass_back(index, adjoint, earlier, start, width),
                }
            }
        });
        columns.iter().map(|column| self.unpack(column)).collect()
    }

    /// The chain rule at one node, for one block: adds its adjoint times its slope to the adjoint of each operand.
    #[inline(always)]
    fn pass_back(&self, index: usize, adjoint: &[f64x4], earlier: &mut [Vec<f64x4>], start: usize, width: usize) {
        let of = |node: usize| {
            let values = self.of(node, start, width);
            move |lane: usize| values[lane.min(values.len() - 1)]
        };
        let value = of(index);
        match self.nodes[index] {
            Node::Number(_) | Node::Input(_) | Node::Parameter(_) => {}
            Node::Apply(function, a) => {
                let x = of(a);
                pass(&mut earlier[a], adjoint, |lane| function.slope(x(lane), value(lane)))
            }
            Node::Combine(operator @ (Operator::Add | Operator::Subtract), a, b) => {
                let sign = f64x4::splat(if operator == Operator::Add { 1.0 } else { -1.0 });
                pass(&mut earlier[a], adjoint, |_| f64x4::ONE);
                pass(&mut earlier[b], adjoint, |_| sign);
            }
            Node::Combine(Operator::Multiply, a, b) => {
                pass(&mut earlier[a], adjoint, of(b));
                pass(&mut earlier[b], adjoint, of(a));
            }
            Node::Combine(Operator::Divide, a, b) => {
                let divisor = of(b);
                pass(&mut earlier[a], adjoint, |lane| 1.0 / divisor(lane));
                pass(&mut earlier[b], adjoint, |lane| -value(lane) / divisor(lane));
            }
            Node::Power { base, exponent, log } => {
                let x = of(base);
                let n = of(exponent);
                let log = of(log);
                pass(&mut earlier[base], adjoint, |lane| {
                    let x = x(lane);
                    let n = n(lane);
                    n * if x.simd_eq(f64x4::ZERO).any() { power(x, n - 1.0) } else { value(lane) / x }
                });
                pass(&mut earlier[exponent], adjoint, |lane| {
                    value(lane).simd_eq(f64x4::ZERO).select(f64x4::ZERO, value(lane) * log(lane))
                });
            }
        }
    }
}

/// The mean squared error of a formula on some rows, as a function of its parameters.
pub struct Objective<'a> {
    pub(super) evaluator: Evaluator<'a>,
    pub(super) y: &'a [f64],
    /// XᵀX, Xᵀy and yᵀy of a formula that is linear in all its parameters. Its error then needs no pass over the rows.
    quadratic: Option<(DMatrix<f64>, DVector<f64>, f64)>,
}

impl<'a> Objective<'a> {
    /// Binds a formula to rows and their target, and computes once what no parameter changes.
    pub fn new(formula: &'a Formula, x: ArrayView2<f64>, y: &'a [f64]) -> Self {
        let mut objective = Self { evaluator: Evaluator::new(formula, x), y, quadratic: None };
        let all: Vec<usize> = (0..formula.parameters.len()).collect();
        if formula.linear_parameters(&all) == all {
            let zeros = vec![0.0; all.len()];
            let columns = objective.jacobian(&zeros, &all);
            let rest = objective.residuals(&zeros);
            objective.quadratic = Some((gram(&columns), moments(&columns, &rest), dot(&rest, &rest)));
        }
        objective
    }

    /// Measured less predicted.
    pub(super) fn residuals(&mut self, parameters: &[f64]) -> Vec<f64> {
        self.evaluator.values(parameters).into_iter().zip(self.y).map(|(value, y)| y - value).collect()
    }

    pub(super) fn jacobian(&mut self, parameters: &[f64], wanted: &[usize]) -> Vec<Vec<f64>> {
        self.evaluator.derivatives(parameters, &wanted.iter().map(|&index| Node::Parameter(index)).collect::<Vec<_>>())
    }

    /// The error at these values of the parameters. Not finite if the formula has no value on some row.
    pub fn mse(&mut self, parameters: &[f64]) -> f64 {
        let y = self.y;
        if let Some((gram, moments, total)) = &self.quadratic {
            let rows = gram.as_slice().chunks(parameters.len().max(1));
            let change: f64 = rows
                .zip(moments)
                .zip(parameters)
                .map(|((row, moment), p)| p * (dot(row, parameters) - 2.0 * moment))
                .sum();
            // Near a perfect fit the terms cancel, and only the rows have the digits.
            if total + change > 1e-8 * total {
                return (total + change) / y.len() as f64;
            }
        }
        let mut sum = 0.0;
        self.evaluator.sweep(parameters, |this, start, width| {
            let values = this.of(this.nodes.len() - 1, start, width);
            let y = &y[4 * start..];
            let (whole, rest) = y[..y.len().min(4 * width)].as_chunks::<4>();
            let add = |sum: f64x4, y: &[f64; 4], value: f64x4| {
                sum + (f64x4::from_array(*y) - value) * (f64x4::from_array(*y) - value)
            };
            let squares = match values {
                &[value] => whole.iter().fold(f64x4::ZERO, |sum, y| add(sum, y, value)),
                _ => whole.iter().zip(values).fold(f64x4::ZERO, |sum, (y, &value)| add(sum, y, value)),
            };
            sum += squares.reduce_add();
            sum +=
                rest.iter().zip(values[values.len() - 1].to_array()).map(|(y, value)| (y - value).powi(2)).sum::<f64>();
        });
        sum / y.len() as f64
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
