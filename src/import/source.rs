//! A user's file, with what they have said about how to read it.

use super::{DecimalMark, Role};
use crate::Error;
use crate::document::ResultTable;
use crate::job::{Asset, Context, Raw};
use serde::{Deserialize, Serialize};
use std::mem::discriminant;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    pub name: String,
    pub file: Asset<Raw>,
    /// A later answer overrides an earlier one.
    pub answers: Vec<Answer>,
    /// Generated data, which every result must say that it rests on.
    pub synthetic: bool,
    /// Where anyone with a link can get the same data. `None` for a user's own file.
    pub origin: Option<Origin>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    Example(crate::examples::Example),
    /// The path of a file beside the site.
    Site(String),
}

/// Columns are counted by their place in the file, from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Sheet(String),
    Decimal(DecimalMark),
    Role(usize, Role),
    Unit(usize, String),
    /// The unit of every length in a profile or scan that does not state its own.
    LengthUnit(String),
    SpacingMm(f64),
    /// The cells were typed on the page, where a point is always the decimal mark.
    Typed,
    /// Go on as the question proposed: without some rows, or across a gap.
    Proceed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question {
    pub text: String,
    /// Labelled answers to choose from. With none, the question asks for [`Answer::SpacingMm`].
    pub options: Vec<(String, Answer)>,
}

impl Question {
    pub fn choice(text: impl Into<String>, options: impl IntoIterator<Item = (String, Answer)>) -> Error {
        Error::Question(Self { text: text.into(), options: options.into_iter().collect() })
    }
}

impl Source {
    pub fn new(name: impl Into<String>, file: Asset<Raw>) -> Self {
        Self { name: name.into(), file, answers: Vec::new(), synthetic: false, origin: None }
    }

    /// A table that Rockbench has made, as a file that a page can open.
    pub fn of_table(name: &str, table: &ResultTable, synthetic: bool, context: &Context) -> crate::Result<Self> {
        Ok(Self { synthetic, ..Self::new(name, context.store_file(table.to_csv()?)?) })
    }

    /// The latest answer that `read` has a use for.
    pub fn answer<T>(&self, read: impl Fn(&Answer) -> Option<T>) -> Option<T> {
        self.answers.iter().rev().find_map(read)
    }

    /// The answers that no later one overrides.
    pub fn standing_answers(&self) -> impl Iterator<Item = &Answer> {
        let subject = |answer: &Answer| match answer {
            Answer::Role(column, _) | Answer::Unit(column, _) => (discriminant(answer), *column),
            _ => (discriminant(answer), 0),
        };
        let stands = move |(at, answer): &(usize, &Answer)| {
            self.answers[at + 1..].iter().all(|later| subject(later) != subject(answer))
        };
        self.answers.iter().enumerate().filter(stands).map(|(_, answer)| answer)
    }

    /// Asks whether to go on, unless the user has already said so.
    pub fn confirm(&self, problem: String, proposal: &str) -> crate::Result<()> {
        if self.answers.contains(&Answer::Proceed) {
            Ok(())
        } else {
            Err(Question::choice(problem, [(proposal.into(), Answer::Proceed)]))
        }
    }

    /// The file's name without its ending.
    pub fn stem(&self) -> &str {
        self.name.rsplit_once('.').map_or(&self.name, |(stem, _)| stem)
    }

    pub(super) fn length_unit(&self) -> Option<&'static super::Unit> {
        self.answer(|answer| if let Answer::LengthUnit(symbol) = answer { super::Unit::parse(symbol) } else { None })
    }

    /// The distance between heights that come without positions, or the question that asks for it.
    pub(super) fn spacing_mm(&self, question: &str) -> crate::Result<f64> {
        let spacing = self.answer(|answer| if let Answer::SpacingMm(spacing) = answer { Some(*spacing) } else { None });
        spacing.filter(|spacing| *spacing > 0.0).ok_or_else(|| Question::choice(question, []))
    }
}
