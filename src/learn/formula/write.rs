//! A fitted formula as text, for a reader or for a spreadsheet.

use super::parse::FUNCTIONS;
use super::{Fitted, Function, Node, Operator};
use crate::document::significant;

const SUM: u8 = 0;
const PRODUCT: u8 = 1;
const POWER: u8 = 2;
const ATOM: u8 = 3;

/// A name as a formula must have it: in quotation marks, unless it is one plain word.
pub fn typable(name: &str) -> String {
    let is_plain = name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if is_plain { name.into() } else { format!("\"{name}\"") }
}

impl Fitted {
    pub fn text(&self, inputs: &[String]) -> String {
        let names: Vec<String> = inputs.iter().map(|name| typable(name)).collect();
        let text = self.write(&names, |value| significant(value, 5), str::to_string, " × ");
        let signed = |(k, part): (usize, &str)| {
            if k % 2 == 0 { part.replace('-', "−").replace("e−", "e-") } else { part.into() }
        };
        text.split('"').enumerate().map(signed).collect::<Vec<_>>().join("\"")
    }

    /// With the inputs in cells A2, B2 and so on, and every digit of the coefficients.
    pub fn spreadsheet(&self, inputs: usize) -> String {
        let cells: Vec<String> = (0..inputs)
            .map(|input| format!("{}2", rust_xlsxwriter::utility::column_number_to_name(input as u16)))
            .collect();
        format!("={}", self.write(&cells, |value| significant(value, 15), str::to_uppercase, "*").replace(' ', ""))
    }

    fn write(
        &self,
        inputs: &[String],
        number: fn(f64) -> String,
        function_name: fn(&str) -> String,
        times: &str,
    ) -> String {
        // Each node's text, and how tightly it binds.
        let mut parts: Vec<(String, u8)> = Vec::new();
        for node in &self.formula.nodes {
            let operand = |index: usize, needed: u8, leads: bool| {
                let (text, binding) = &parts[index];
                if *binding < needed || (!leads && text.starts_with('-')) { format!("({text})") } else { text.clone() }
            };
            let part = match *node {
                Node::Number(value) => (number(value), ATOM),
                Node::Parameter(index) => (number(self.coefficients[index]), ATOM),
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
