//! A fitted formula as text, for a reader or for a spreadsheet.

use super::nodes::{Fitted, Formula, Function, Node, Operator};
use super::parse::{FUNCTIONS, portable_names};
use crate::predict::Predict;
use base::stats;
use base::text::significant;
use ndarray::{ArrayView2, Axis};

const ALL_DIGITS: usize = 17;

const SUM: u8 = 0;
const PRODUCT: u8 = 1;
const POWER: u8 = 2;
const ATOM: u8 = 3;

/// A name as a formula must have it: in quotation marks, unless it is one plain word.
pub fn typable(name: &str) -> String {
    let is_plain = name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if is_plain { name.into() } else { format!("\"{name}\"") }
}

/// The shortest text that gives the same number back.
fn exact(value: f64) -> String {
    if value == 0.0 || (1e-5..1e15).contains(&value.abs()) { value.to_string() } else { format!("{value:e}") }
}

impl Fitted {
    /// The fewest digits, from five, at which the coefficients give the same values on these rows: within a thousandth
    /// of the values' spread, and a ten-thousandth of their size. Terms that nearly cancel need many.
    pub fn digits_needed(&self, x: ArrayView2<f64>) -> usize {
        let x = x.select(Axis(0), &stats::spread(x.nrows(), 2000));
        let exact = self.predict(x.view());
        let tolerance = (1e-3 * stats::sd(&exact)).min(1e-4 * stats::rms(&exact));
        let suffice = |&digits: &usize| {
            let rounded = |&value: &f64| significant(value, digits).parse().unwrap_or(value);
            let printed =
                Self { formula: self.formula.clone(), coefficients: self.coefficients.iter().map(rounded).collect() };
            printed.predict(x.view()).iter().zip(&exact).all(|(printed, exact)| (printed - exact).abs() <= tolerance)
        };
        (5..ALL_DIGITS).find(suffice).unwrap_or(ALL_DIGITS)
    }

    /// With the coefficients to this many digits. A number that was typed keeps all of its own.
    pub fn text(&self, inputs: &[String], digits: usize) -> String {
        self.formula.readable(inputs, &self.rounded(digits))
    }

    /// For a spreadsheet that has the inputs in these cells, with every digit of the coefficients.
    pub fn spreadsheet(&self, cells: &[String]) -> String {
        let written = self.formula.write(cells, &self.rounded(ALL_DIGITS), str::to_uppercase, "*");
        format!("={}", written.replace(' ', ""))
    }

    fn rounded(&self, digits: usize) -> Vec<String> {
        self.coefficients.iter().map(|&value| significant(value, digits)).collect()
    }
}

impl Formula {
    /// With its parameters by their names.
    pub fn text(&self, inputs: &[String]) -> String {
        self.readable(inputs, &self.parameters)
    }

    fn readable(&self, inputs: &[String], parameters: &[String]) -> String {
        let names: Vec<String> = inputs.iter().map(|name| typable(name)).collect();
        let text = self.write(&names, parameters, str::to_string, " × ");
        let signed = |(k, part): (usize, &str)| {
            if k % 2 == 0 { part.replace('-', "−").replace("e−", "e-") } else { part.into() }
        };
        text.split('"').enumerate().map(signed).collect::<Vec<_>>().join("\"")
    }

    /// As text that [`Formula::from_portable`] reads back as the same formula: the inputs are `input_1` and so on, and
    /// the parameters `p1` and so on, whatever they are called.
    pub fn to_portable(&self) -> String {
        let last_input =
            self.nodes.iter().filter_map(|node| if let Node::Input(input) = node { Some(*input) } else { None }).max();
        let parameters: Vec<String> = (1..=self.parameters.len()).map(|number| format!("p{number}")).collect();
        self.write(&portable_names(last_input.map_or(0, |last| last + 1)), &parameters, str::to_string, " * ")
    }

    fn write(
        &self,
        inputs: &[String],
        parameters: &[String],
        function_name: fn(&str) -> String,
        times: &str,
    ) -> String {
        // Each node's text, and how tightly it binds.
        let mut parts: Vec<(String, u8)> = Vec::new();
        for node in &self.nodes {
            let operand = |index: usize, needed: u8, leads: bool| {
                let (text, binding) = &parts[index];
                if *binding < needed || (!leads && text.starts_with('-')) { format!("({text})") } else { text.clone() }
            };
            let part = match *node {
                Node::Number(value) => (exact(value), ATOM),
                Node::Parameter(index) => (parameters[index].clone(), ATOM),
                Node::Input(index) => (inputs[index].clone(), ATOM),
                // A spreadsheet reads -x^2 as (-x)^2, so a negated power keeps its brackets.
                Node::Apply(Function::Negate, a) => (format!("-{}", operand(a, ATOM, false)), PRODUCT),
                Node::Apply(function, a) => {
                    let name = FUNCTIONS.iter().find(|known| known.1 == function).map_or("", |known| known.0);
                    (format!("{}({})", function_name(name), parts[a].0), ATOM)
                }
                Node::Combine(operator @ (Operator::Add | Operator::Subtract), a, b) => {
                    let right = operand(b, PRODUCT, true);
                    let (flipped, right) = right.strip_prefix('-').map_or((false, right.as_str()), |rest| (true, rest));
                    let sign = if (operator == Operator::Add) == flipped { '-' } else { '+' };
                    (format!("{} {sign} {right}", parts[a].0), SUM)
                }
                Node::Combine(operator, a, b) => {
                    let sign = if operator == Operator::Multiply { times } else { " / " };
                    (format!("{}{sign}{}", operand(a, PRODUCT, true), operand(b, POWER, false)), PRODUCT)
                }
                Node::Power { base, exponent, .. } => {
                    (format!("{}^{}", operand(base, ATOM, false), operand(exponent, ATOM, false)), POWER)
                }
            };
            parts.push(part);
        }
        parts.pop().map(|part| part.0).unwrap_or_default()
    }
}
