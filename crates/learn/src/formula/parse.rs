//! Text to a formula, with errors that point at their place.

use super::nodes::{Formula, Function, Node, Operator};
use base::text::{list, words};
use base::{Error, Result, ensure, error};
use std::ops::Range;

const MOST_CHARACTERS: usize = 2000;
const MOST_LEVELS: usize = 50;
const MOST_PARAMETERS: usize = 30;

pub(super) const FUNCTIONS: [(&str, Function); 12] = [
    ("exp", Function::Exp),
    ("ln", Function::Ln),
    ("log10", Function::Log10),
    ("sqrt", Function::Sqrt),
    ("abs", Function::Abs),
    ("sin", Function::Sin),
    ("cos", Function::Cos),
    ("tan", Function::Tan),
    ("atan", Function::Atan),
    ("tanh", Function::Tanh),
    ("arctan", Function::Atan),
    ("lg", Function::Log10),
];

/// A column that a formula can name.
pub trait Named {
    /// Its exact name.
    fn name(&self) -> &str;

    /// Whether another spelling means it too.
    fn goes_by(&self, name: &str) -> bool {
        words(name).concat() == words(self.name()).concat()
    }
}

impl Named for String {
    fn name(&self) -> &str {
        self
    }
}

/// The names by which [`Formula::to_portable`] knows the inputs: by their place, and never like a parameter's.
pub(super) fn portable_names(inputs: usize) -> Vec<String> {
    (1..=inputs).map(|input| format!("input_{input}")).collect()
}

struct Parser<'a, N> {
    most_levels: usize,
    text: &'a [char],
    at: usize,
    depth: usize,
    inputs: &'a [N],
    formula: Formula,
    mentions: Vec<Mention>,
}

/// A parameter or a constant, and the characters that name it.
pub(super) struct Mention {
    pub name: String,
    pub place: Range<usize>,
}

impl Formula {
    /// An input's exact name is that input. Otherwise one letter with optional digits, such as `a` or `p3`, is a
    /// parameter. A longer name is the one input that goes by it, or is refused: it never becomes a parameter.
    pub fn parse(text: &str, inputs: &[impl Named]) -> Result<Self> {
        let (formula, _) = parse_right_side(&text.chars().collect::<Vec<_>>(), 0, inputs)?;
        Ok(formula)
    }

    /// Reads what [`Formula::to_portable`] wrote, and gives the parameters their names again.
    pub fn from_portable(text: &str, parameters: Vec<String>) -> Result<Self> {
        let numbers = text
            .split("input_")
            .skip(1)
            .filter_map(|rest| rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok());
        let inputs = portable_names(numbers.max().unwrap_or(0).min(u16::MAX.into()));
        // Writing adds brackets, so the text may be longer and deeper than a typed one can be.
        let (formula, _) = parse_within(&text.chars().collect::<Vec<_>>(), 0, &inputs, 4 * MOST_LEVELS)?;
        ensure!(
            formula.parameters.len() == parameters.len(),
            Unreadable,
            "A saved formula does not have the parameters that it lists."
        );
        Ok(Self { parameters, ..formula })
    }
}

/// The formula that runs from `start` to the end of the text.
pub(super) fn parse_right_side(text: &[char], start: usize, inputs: &[impl Named]) -> Result<(Formula, Vec<Mention>)> {
    ensure!(text.len() <= MOST_CHARACTERS, Limit, "The formula is longer than the limit of 2,000 characters.");
    parse_within(text, start, inputs, MOST_LEVELS)
}

fn parse_within(
    text: &[char],
    start: usize,
    inputs: &[impl Named],
    most_levels: usize,
) -> Result<(Formula, Vec<Mention>)> {
    let formula = Formula { nodes: Vec::new(), parameters: Vec::new() };
    let mut parser = Parser { most_levels, text, at: start, depth: 0, inputs, formula, mentions: Vec::new() };
    parser.sum()?;
    match parser.peek() {
        None => Ok((parser.formula, parser.mentions)),
        Some(')' | ']') => Err(parser.fault("this bracket closes nothing")),
        Some(',') => Err(parser.fault("write decimals with a point")),
        Some(_) => Err(parser.fault("an operator such as + or * is missing")),
    }
}

impl<N: Named> Parser<'_, N> {
    fn fault(&self, cause: &str) -> Error {
        let part = |from: usize, to: usize| self.text[from..to.min(self.text.len())].iter().collect::<String>();
        error!(
            Invalid,
            "At character {}, {cause}: {}▸{}",
            self.at + 1,
            part(self.at.saturating_sub(20), self.at),
            part(self.at, self.at + 20)
        )
    }

    fn peek(&mut self) -> Option<char> {
        self.take_while(char::is_whitespace);
        self.text.get(self.at).copied()
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> String {
        let taken: String = self.text[self.at..].iter().take_while(|&&c| wanted(c)).collect();
        self.at += taken.chars().count();
        taken
    }

    /// Steps over the next character if it is one of these.
    fn eat(&mut self, any_of: &str) -> bool {
        let found = self.peek().is_some_and(|c| any_of.contains(c));
        self.at += usize::from(found);
        found
    }

    fn push(&mut self, node: Node) -> usize {
        self.formula.nodes.push(node);
        self.formula.nodes.len() - 1
    }

    /// Operands joined from left to right by either of two operators.
    fn chain(&mut self, operators: [(&str, Operator); 2], operand: fn(&mut Self) -> Result<usize>) -> Result<usize> {
        let mut left = operand(self)?;
        while let Some((_, operator)) = operators.into_iter().find(|(signs, _)| self.eat(signs)) {
            let right = operand(self)?;
            left = self.push(Node::Combine(operator, left, right));
        }
        Ok(left)
    }

    fn sum(&mut self) -> Result<usize> {
        self.chain([("+", Operator::Add), ("-−–", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<usize> {
        self.chain([("*×·", Operator::Multiply), ("/÷", Operator::Divide)], Self::signed)
    }

    /// Every kind of nesting passes through here.
    fn signed(&mut self) -> Result<usize> {
        if self.depth > self.most_levels {
            return Err(self.fault("the nesting is deeper than the limit of 50 levels"));
        }
        self.depth += 1;
        let node = if self.eat("-−–") {
            self.signed().map(|inner| self.push(Node::Apply(Function::Negate, inner)))
        } else if self.eat("+") {
            self.signed()
        } else {
            self.power()
        };
        self.depth -= 1;
        node
    }

    fn power(&mut self) -> Result<usize> {
        let base = self.atom()?;
        if self.peek().is_some() && self.text[self.at..].starts_with(&['*', '*']) {
            self.at += 2;
        } else if !self.eat("^") {
            return Ok(base);
        }
        let exponent = self.signed()?;
        let log = self.push(Node::Apply(Function::Ln, base));
        Ok(self.push(Node::Power { base, exponent, log }))
    }

    fn atom(&mut self) -> Result<usize> {
        match self.peek() {
            Some('(' | '[') => self.bracket(),
            Some(c) if c.is_ascii_digit() || c == '.' => self.number(),
            Some(c) if c.is_alphabetic() || c == '"' => self.name(),
            _ => Err(self.fault("a number, a name or a bracket is missing")),
        }
    }

    fn bracket(&mut self) -> Result<usize> {
        self.at += 1;
        let inner = self.sum()?;
        if self.eat(")]") { Ok(inner) } else { Err(self.fault("a closing bracket or an operator is missing")) }
    }

    fn number(&mut self) -> Result<usize> {
        let rest: String = self.text[self.at..].iter().take(40).collect();
        match fast_float2::parse_partial::<f64, _>(&rest) {
            Ok((value, length)) if value.is_finite() => {
                self.at += length;
                Ok(self.push(Node::Number(value)))
            }
            _ => Err(self.fault("this is not a number")),
        }
    }

    fn name(&mut self) -> Result<usize> {
        let start = self.at;
        let quoted = self.eat("\"");
        let name = self.take_while(|c| if quoted { c != '"' } else { c.is_alphanumeric() || c == '_' });
        if quoted && !self.eat("\"") {
            return Err(self.fault("a closing quotation mark is missing"));
        }
        let place = start..self.at;
        let called = !quoted && matches!(self.peek(), Some('(' | '['));
        if let Some((_, function)) = FUNCTIONS.iter().find(|(known, _)| called && name.eq_ignore_ascii_case(known)) {
            return self.bracket().map(|inner| self.push(Node::Apply(*function, inner)));
        }
        if let Some(input) = self.inputs.iter().position(|input| input.name() == name) {
            return Ok(self.push(Node::Input(input)));
        }
        let is_short = name.chars().skip(1).all(|c| c.is_ascii_digit());
        let node = match name.as_str() {
            "pi" | "π" if !quoted => Node::Number(std::f64::consts::PI),
            "e" if !quoted && self.peek() == Some('^') => Node::Number(std::f64::consts::E),
            _ if is_short && !quoted => self.parameter(&name)?,
            _ => return self.input_going_by(&name, start, called).map(|input| self.push(Node::Input(input))),
        };
        self.mentions.push(Mention { name, place });
        Ok(self.push(node))
    }

    fn parameter(&mut self, name: &str) -> Result<Node> {
        let parameters = &mut self.formula.parameters;
        if let Some(known) = parameters.iter().position(|known| known == name) {
            return Ok(Node::Parameter(known));
        }
        ensure!(
            parameters.len() < MOST_PARAMETERS,
            Limit,
            "The formula has more than the limit of {MOST_PARAMETERS} parameters."
        );
        parameters.push(name.into());
        Ok(Node::Parameter(parameters.len() - 1))
    }

    /// The one input that goes by a name which starts at `start`. `called` says that a bracket follows it.
    fn input_going_by(&mut self, name: &str, start: usize, called: bool) -> Result<usize> {
        let matching: Vec<usize> = (0..self.inputs.len()).filter(|&input| self.inputs[input].goes_by(name)).collect();
        let names: Vec<&str> = self.inputs.iter().map(|input| input.name()).collect();
        let cause = match matching[..] {
            [input] => return Ok(input),
            [first, second, ..] => format!("'{name}' could be {} or {}", names[first], names[second]),
            [] if name.eq_ignore_ascii_case("log") => "write ln for the natural logarithm, or log10".into(),
            [] if called => {
                format!("there is no function '{name}' (there are {})", list(&FUNCTIONS.map(|f| f.0)[..10], 10))
            }
            [] => format!("'{name}' is neither an input ({}) nor a parameter such as a or b1", list(&names, 12)),
        };
        self.at = start;
        Err(self.fault(&cause))
    }
}
