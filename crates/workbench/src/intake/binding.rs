//! Finds a model's inputs among the columns of another table.

use super::names::{End, Evidence};
use super::role::Role;
use super::sheet::Sheet;
use super::variable::Variable;
use super::wanted::Wanted;
use base::text::words;
use base::{Choice, Error, Notice, Result};
use std::cmp::Reverse;

/// Why a column is taken for an input, from the weakest reason to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Reason {
    SameWords,
    SameRole,
    SameName,
    SameHeading,
    Choice,
}

/// A column that gives an input, or one end of its range.
#[derive(Clone, Copy)]
struct Link {
    input: usize,
    end: Option<End>,
    at: usize,
    reason: Reason,
}

/// The columns of a table that give a model's inputs. No column gives two.
pub struct Binding<'a> {
    sheet: &'a Sheet,
    inputs: &'a [Variable],
    links: Vec<Link>,
    /// The links that lost to an equally good one.
    ties: Vec<Link>,
}

/// A column's name as it is compared with those of the inputs.
struct Words {
    whole: String,
    end: Option<End>,
    without_end: String,
}

/// The strongest reason to take a column for an input, and the end of its range that it would give.
fn reason(input: &Variable, key: &str, sheet: &Sheet, at: usize, own: &Words) -> Option<(Reason, Option<End>)> {
    let planned = &sheet.plan[at];
    let heading = &sheet.table.columns[at].heading;
    let has_role = planned.role == input.role && input.role != Role::Input;
    if let Some(given) = &planned.gives {
        let mut ends = [None, Some(End::Low), Some(End::High)].into_iter();
        return ends.find(|&end| End::name(end, &input.name) == *given).map(|end| (Reason::Choice, end));
    }
    if planned.evidence == Evidence::Choice && planned.role != Role::Input {
        return (has_role || planned.role.label() == input.name).then_some((Reason::Choice, planned.end));
    }
    let has_heading = input.origin.as_ref().is_some_and(|origin| origin.heading == heading.text);
    match () {
        _ if matches!(planned.role, Role::From | Role::To) => None,
        _ if has_heading && !heading.text.is_empty() => Some((Reason::SameHeading, None)),
        _ if has_role => Some((Reason::SameRole, planned.end)),
        // A column that lost a role to a better one does not win it back by its name.
        _ if input.role != Role::Input && planned.named == Some(input.role) => None,
        _ if heading.name == input.name || heading.text == input.name => Some((Reason::SameName, None)),
        _ if own.whole == key => Some((Reason::SameWords, None)),
        _ if own.end.is_some() && own.without_end == key => Some((Reason::SameWords, own.end)),
        _ => None,
    }
}

impl<'a> Binding<'a> {
    /// Gives each input the column that has the best reason, the strongest reasons first.
    pub fn new(inputs: &'a [Variable], sheet: &'a Sheet) -> Self {
        let keys: Vec<String> = inputs.iter().map(|input| words(&input.name).concat()).collect();
        let mut candidates = Vec::new();
        for at in 0..sheet.plan.len() {
            let (end, bare_name) = End::split(sheet.name(at));
            let end = end.filter(|_| sheet.schema.has_ranges);
            let own = Words { whole: words(sheet.name(at)).concat(), end, without_end: words(&bare_name).concat() };
            for (input, (variable, key)) in inputs.iter().zip(&keys).enumerate() {
                let found = reason(variable, key, sheet, at, &own);
                candidates.extend(found.map(|(reason, end)| Link { input, end, at, reason }));
            }
        }
        candidates.sort_by_key(|link| Reverse(link.reason));
        let mut binding = Self { sheet, inputs, links: Vec::new(), ties: Vec::new() };
        for link in candidates {
            match binding.link(link.input, link.end) {
                _ if binding.given_by(link.at).is_some() => {}
                None => binding.links.push(link),
                Some(first) if first.reason == link.reason => binding.ties.push(link),
                Some(_) => {}
            }
        }
        binding
    }

    fn link(&self, input: usize, end: Option<End>) -> Option<Link> {
        self.links.iter().copied().find(|link| link.input == input && link.end == end)
    }

    /// Whether some column gives the input at this place, or an end of its range.
    pub fn has(&self, input: usize) -> bool {
        self.links.iter().any(|link| link.input == input)
    }

    /// The input that a column gives, and the end of its range.
    pub fn given_by(&self, at: usize) -> Option<(&'a Variable, Option<End>)> {
        self.links.iter().find(|link| link.at == at).map(|link| (&self.inputs[link.input], link.end))
    }

    /// The column of an input or of one end of its range, and its values in the input's unit.
    pub fn read(&self, input: usize, end: Option<End>, notices: &mut Vec<Notice>) -> Result<Option<(usize, Vec<f64>)>> {
        let Some(link) = self.link(input, end) else { return Ok(None) };
        let variable = &self.inputs[input];
        let ties = self.ties.iter().filter(|tie| tie.input == input && tie.end == end);
        let candidates: Vec<usize> = [link.at].into_iter().chain(ties.map(|tie| tie.at)).collect();
        if candidates.len() > 1 {
            let name = End::name(end, &variable.name);
            let position = |at: usize| self.sheet.table.columns[at].position;
            let choice = |&at: &usize| (self.sheet.heading(at), Choice::Role(vec![position(at)], name.clone()));
            let text = format!("More than one column could be {name}. Which is it?");
            return Err(Error::question(text, candidates.iter().map(choice)));
        }
        if link.reason == Reason::SameRole {
            self.sheet.check_role(link.at)?;
        }
        Ok(Some((link.at, self.sheet.values_as(link.at, &Wanted::of_variable(variable), notices)?)))
    }

    /// The values of every input. Fails if one has no column.
    pub fn read_all(&self, notices: &mut Vec<Notice>) -> Result<Vec<Vec<f64>>> {
        let read = |(input, variable): (usize, &Variable)| {
            let (_, values) = self.read(input, None, notices)?.ok_or_else(|| self.sheet.missing(&variable.name))?;
            Ok(values)
        };
        self.inputs.iter().enumerate().map(read).collect()
    }
}
