//! Trial values for a parameter, from how it stands in the formula and from the data's own range.
//!
//! In `exp(-(x - m)^2 / w^2)`, m is subtracted from the data, so it is tried at places among them. w divides a
//! distance from m, so it is tried at the sizes that this distance has.

use super::evaluate::Evaluator;
use super::nodes::{Formula, Node, Operator};
use base::random::{Rng, below, uniform};
use base::stats::{self, Span};
use ndarray::{Array2, ArrayView2, Axis};

/// How many rows the guesses are drawn from.
const ROWS: usize = 48;

/// Where a parameter first meets the data.
struct Meeting {
    /// The node at which they meet.
    node: usize,
    operator: Operator,
    /// The operand that holds the parameter, and the one that holds the data.
    own: Formula,
    other: Formula,
}

pub struct Guesser {
    meetings: Vec<Option<Meeting>>,
    rows: Array2<f64>,
    /// The inputs that the formula uses.
    inputs: Vec<usize>,
}

impl Node {
    fn operands(self) -> Vec<usize> {
        match self {
            Self::Number(_) | Self::Input(_) | Self::Parameter(_) => Vec::new(),
            Self::Apply(_, operand) => vec![operand],
            Self::Combine(_, a, b) | Self::Power { base: a, exponent: b, .. } => vec![a, b],
        }
    }
}

impl Formula {
    /// For each node, whether it is one of the marked nodes or is computed from one.
    fn depends_on(&self, is_marked: impl Fn(Node) -> bool) -> Vec<bool> {
        let mut depends: Vec<bool> = Vec::new();
        for &node in &self.nodes {
            depends.push(is_marked(node) || node.operands().into_iter().any(|operand| depends[operand]));
        }
        depends
    }

    /// The part of the formula that one node computes.
    fn up_to(&self, node: usize) -> Self {
        Self { nodes: self.nodes[..=node].to_vec(), parameters: Vec::new() }
    }

    /// `None` for an exponent, which is of no size in particular.
    fn meeting(&self, parameter: usize) -> Option<Meeting> {
        let has_data = self.depends_on(|node| matches!(node, Node::Input(_)));
        let has_parameter = self.depends_on(|node| node == Node::Parameter(parameter));
        let node = (0..self.nodes.len()).find(|&node| has_data[node] && has_parameter[node])?;
        let Node::Combine(operator, a, b) = self.nodes[node] else { return None };
        let (own, other) = if has_data[a] { (b, a) } else { (a, b) };
        Some(Meeting { node, operator, own: self.up_to(own), other: self.up_to(other) })
    }
}

/// A factor that is evenly spread over these powers of ten.
fn decades(from: f64, to: f64, rng: &mut Rng) -> f64 {
    10f64.powf(Span::new(from, to).at(uniform(rng)))
}

fn sign(share_negative: f64, rng: &mut Rng) -> f64 {
    if uniform(rng) < share_negative { -1.0 } else { 1.0 }
}

impl Guesser {
    pub fn new(formula: &Formula, x: ArrayView2<f64>) -> Self {
        Self {
            meetings: (0..formula.parameters.len()).map(|parameter| formula.meeting(parameter)).collect(),
            rows: x.select(Axis(0), &stats::spread(x.nrows(), ROWS)),
            inputs: (0..x.ncols()).filter(|&input| formula.uses_input(input)).collect(),
        }
    }

    /// Parameters from the innermost outward, since the size of an outer one depends on the values of the inner.
    pub fn inside_out(&self, parameters: &[usize]) -> Vec<usize> {
        let mut ordered = parameters.to_vec();
        ordered.sort_by_key(|&parameter| self.meetings[parameter].as_ref().map_or(0, |meeting| meeting.node));
        ordered
    }

    /// A value for one parameter, given those of the others.
    pub fn guess(&self, parameter: usize, position: &[f64], rng: &mut Rng) -> f64 {
        let value = match &self.meetings[parameter] {
            Some(meeting) if uniform(rng) < 0.75 => self.fitting(meeting, parameter, position, rng),
            None if uniform(rng) < 0.5 => sign(0.4, rng) * decades(-0.7, 0.7, rng),
            _ => self.blind(rng),
        };
        if value.is_finite() { value } else { 1.0 }
    }

    /// A value at which the parameter's operand is of a size to matter against the data's.
    fn fitting(&self, meeting: &Meeting, parameter: usize, position: &[f64], rng: &mut Rng) -> f64 {
        let data = Evaluator::new(&meeting.other, self.rows.view()).values(position);
        let one = data[below(data.len(), rng)];
        let range = Span::of(data);
        let size = if uniform(rng) < 0.7 { one.abs() } else { range.width() };
        let wanted = match meeting.operator {
            Operator::Add | Operator::Subtract => {
                let outside = decades(-1.5, 1.0, rng);
                let place = match below(6, rng) {
                    0 => range.at(-outside),
                    1 => range.at(1.0 + outside),
                    _ => range.at(uniform(rng)),
                };
                if meeting.operator == Operator::Add { -place } else { place }
            }
            Operator::Multiply => sign(0.3, rng) * decades(-0.7, 2.0, rng) / size,
            Operator::Divide => sign(0.2, rng) * decades(-2.0, 0.7, rng) * size,
        };
        // The operand is mostly a multiple of a power of the parameter, as 2*w^2 is. Two values then give its inverse.
        let mut own = Evaluator::new(&meeting.own, self.rows.row(0).insert_axis(Axis(0)));
        let [at_one, at_two] = [1.0, 2.0].map(|value| {
            let mut position = position.to_vec();
            position[parameter] = value;
            own.values(&position)[0]
        });
        let magnitude = (wanted / at_one).abs().powf(1.0 / (at_two / at_one).log2());
        // A product takes either sign, so a minus in front of it is left to mean what its writer meant.
        let is_sum = matches!(meeting.operator, Operator::Add | Operator::Subtract);
        magnitude.copysign(if is_sum { wanted / at_one } else { wanted })
    }

    /// Any value that a parameter might have: an exponent, a place along an input, a rate per unit of one, or any size.
    fn blind(&self, rng: &mut Rng) -> f64 {
        let sample = match self.inputs.len() {
            0 => 1.0,
            count => self.rows[(below(self.rows.nrows(), rng), self.inputs[below(count, rng)])],
        };
        let sign = sign(0.25, rng);
        match below(6, rng) {
            0 => 4.0 * uniform(rng) - 2.0,
            1 => sample,
            2 => sign * sample.abs() * decades(-1.5, 1.5, rng),
            3 => sign * decades(-1.0, 1.0, rng) / sample.abs(),
            4 => sign * decades(-1.0, 1.0, rng) / sample.abs().powi(1 + below(3, rng) as i32),
            _ => sign * decades(-4.0, 4.0, rng),
        }
    }
}
