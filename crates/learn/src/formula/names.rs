//! What the names in a typed formula mean among the columns of a study.

use super::nodes::Formula;
use super::parse::{FUNCTIONS, Mention, Named, parse_right_side};
use super::write::typable;
use base::{Result, ensure, error};

/// The columns of a study, against which a typed formula is read.
pub struct Columns<'a, N> {
    /// Those that may stand on the right side.
    pub inputs: &'a [N],
    /// The one that may stand on the left side.
    pub target: &'a N,
    /// The names of the table's other columns.
    pub others: &'a [String],
}

/// A parameter that is spelt nearly as a column is, which the formula does not otherwise use.
#[derive(Clone, Debug, PartialEq)]
pub struct NearMiss {
    /// As it was typed.
    pub parameter: String,
    /// The exact name of the input that may be meant.
    pub column: String,
    /// The formula with the column in the parameter's place.
    pub corrected: String,
}

impl NearMiss {
    /// Asks the user which of the two is meant.
    pub fn question(&self) -> String {
        format!("Is {} the column {}, or a parameter to fit?", self.parameter, self.column)
    }
}

/// A formula as the user typed it.
#[derive(Debug)]
pub struct Typed {
    /// Its right side, with every near miss taken as a parameter.
    pub formula: Formula,
    /// The parameters that may be misspelt columns.
    pub near_misses: Vec<NearMiss>,
}

impl Typed {
    /// Reads a formula, with or without "target =" before it. It refuses the target or an unused column on the right.
    pub fn parse<N: Named>(text: &str, columns: &Columns<N>) -> Result<Self> {
        let text: Vec<char> = text.chars().collect();
        let start = right_side(&text, columns)?;
        let (formula, mentions) = parse_right_side(&text, start, columns.inputs)?;
        let mut near_misses = Vec::new();
        for name in formula.parameters.iter().map(String::as_str).chain(["e", "pi"]) {
            let places: Vec<&Mention> = mentions.iter().filter(|mention| mention.name == name).collect();
            if places.is_empty() {
                continue;
            }
            ensure!(
                name != columns.target.name(),
                Invalid,
                "{name} is the target, so it cannot stand on the right side too."
            );
            ensure!(
                !columns.others.iter().any(|other| other == name),
                Invalid,
                "The column {name} is not an input. Make it one under Columns, or give the parameter another name."
            );
            let is_meant = |&(index, input): &(usize, &N)| input.goes_by(name) && !formula.uses_input(index);
            let Some((_, input)) = columns.inputs.iter().enumerate().find(is_meant) else { continue };
            ensure!(
                formula.parameters.iter().any(|parameter| parameter == name),
                Invalid,
                "{name} could be the constant or the column {0}. Write {0} for the column, and π or exp( ) for the constant.",
                input.name()
            );
            let corrected = replaced(&text, &places, &typable(input.name()));
            let miss = NearMiss { parameter: name.into(), column: input.name().into(), corrected };
            if !near_misses.contains(&miss) {
                near_misses.push(miss);
            }
        }
        Ok(Self { formula, near_misses })
    }
}

fn replaced(text: &[char], places: &[&Mention], name: &str) -> String {
    let mut text = text.to_vec();
    for mention in places.iter().rev() {
        text.splice(mention.place.clone(), name.chars());
    }
    text.into_iter().collect()
}

/// Where the formula starts. "ROP (m/h) = …" only names the target, but "ln(ROP) = …" would be another model.
fn right_side(text: &[char], columns: &Columns<impl Named>) -> Result<usize> {
    let mut is_quoted = false;
    let is_equals = |&sign: &char| {
        is_quoted ^= sign == '"';
        sign == '=' && !is_quoted
    };
    let Some(equals) = text.iter().position(is_equals) else { return Ok(0) };
    let left: String = text[..equals].iter().collect();
    let name = left_name(left.trim()).ok_or_else(|| {
        error!(Invalid, "Only the target itself can stand before the = sign, in quotation marks if its name has signs in it. Otherwise solve for it first: ln(y) = a + b*x becomes y = exp(a + b*x).")
    })?;
    let target = columns.target.name();
    let mut columns_but_target =
        columns.inputs.iter().map(Named::name).chain(columns.others.iter().map(String::as_str));
    let is_other_column = columns_but_target.any(|other| other == name);
    let is_any_result = ["y", "f"].contains(&name) && !columns.inputs.iter().any(|input| input.goes_by(name));
    ensure!(
        name == target || (!is_other_column && (columns.target.goes_by(name) || is_any_result)),
        Invalid,
        "The left side is {name}, but this study predicts {target}. Write the formula for {target}, or choose another target under Columns."
    );
    Ok(equals + 1)
}

/// The name on the left of an equation, without its unit or arguments. `None` if it is more than a name.
fn left_name(left: &str) -> Option<&str> {
    let (name, rest) = match left.strip_prefix('"') {
        Some(quoted) => quoted.split_once('"')?,
        None => left.split_at(left.find(['(', '[']).unwrap_or(left.len())),
    };
    let name = name.trim();
    let rest = rest.trim();
    let is_bracket = rest.is_empty() || (rest.starts_with(['(', '[']) && rest.ends_with([')', ']']));
    let first_word = name.split(' ').next()?.to_lowercase();
    let is_function = first_word == "log" || FUNCTIONS.iter().any(|(known, _)| *known == first_word);
    let is_plain =
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || "_ ".contains(c));
    (is_bracket && (left.starts_with('"') || (is_plain && !is_function))).then_some(name)
}
