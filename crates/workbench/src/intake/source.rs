//! A user's file, with what they have said about how to read it.

use super::role::Role;
use crate::job::{Asset, Context, Raw};
use base::units::Unit;
use base::{Choice, DecimalMark, Error, Result, error};
use document::ResultTable;
use serde::{Deserialize, Serialize};
use std::mem::discriminant;

/// All that is needed to read a file the same way again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// What results and messages call it: usually the file's name, with its ending.
    pub name: String,
    /// The bytes, which no answer changes.
    pub file: Asset<Raw>,
    /// A later answer overrides an earlier one.
    pub answers: Vec<Answer>,
    /// Generated data, which every result must say that it rests on.
    pub synthetic: bool,
    /// Where anyone with a link can get the same data. `None` for a user's own file.
    pub origin: Option<Origin>,
    /// How its content came to be.
    pub made: Made,
}

/// How the content of a source came to be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Made {
    /// It is a file as it was given.
    AsFile,
    /// Cells were pasted, and have no name of their own.
    ByPasting,
    /// It was typed or edited on the page.
    ByEditing,
}

/// Where public data comes from, so that a link need not carry it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    /// The key of a bundled example.
    Example(String),
    /// The path of a file beside the site.
    Site(String),
}

/// What the user has said about how to read a file. Columns are counted by their place in it, from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    /// The name of the workbook's sheet to read.
    Sheet(String),
    /// Whether a point or a comma comes before the decimals.
    Decimal(DecimalMark),
    /// A column, and what it stands for.
    Role(usize, Role),
    /// A column, and the symbol of the unit that it is in.
    Unit(usize, String),
    /// The unit of every length in a profile or scan that does not state its own.
    LengthUnit(String),
    /// The distance between heights that come without positions.
    SpacingMm(f64),
    /// The cells were typed on the page, where a point is always the decimal mark.
    Typed,
    /// Go on as the question proposed: without some rows, or across a gap.
    Proceed,
}

impl From<Choice> for Answer {
    fn from(choice: Choice) -> Self {
        match choice {
            Choice::Sheet(name) => Self::Sheet(name),
            Choice::Decimal(mark) => Self::Decimal(mark),
            Choice::Unit(column, symbol) => Self::Unit(column, symbol),
            Choice::LengthUnit(symbol) => Self::LengthUnit(symbol),
            Choice::Proceed => Self::Proceed,
        }
    }
}

impl Source {
    /// A user's own file, about which nothing has been said yet.
    pub fn new(name: impl Into<String>, file: Asset<Raw>) -> Self {
        Self { name: name.into(), file, answers: Vec::new(), synthetic: false, origin: None, made: Made::AsFile }
    }

    /// A table that Rockbench has made, as a file that a page can open.
    pub fn of_table(name: &str, table: &ResultTable, synthetic: bool, context: &Context) -> Result<Self> {
        let file = context.store_file(table.to_csv()?)?;
        Ok(Self { synthetic, ..Self::new(name, file) })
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
    pub fn confirm(&self, problem: String, proposal: &str) -> Result<()> {
        if self.answers.contains(&Answer::Proceed) {
            Ok(())
        } else {
            Err(Error::question(problem, [(proposal.into(), Choice::Proceed)]))
        }
    }

    /// The file's name without its ending.
    pub fn stem(&self) -> &str {
        self.name.rsplit_once('.').map_or(&self.name, |(stem, _)| stem)
    }

    pub(crate) fn length_unit(&self) -> Option<&'static Unit> {
        self.answer(|answer| if let Answer::LengthUnit(symbol) = answer { Unit::parse(symbol) } else { None })
    }

    /// The distance between heights that come without positions, or the question that asks for it.
    pub(crate) fn spacing_mm(&self, question: &str) -> Result<f64> {
        let spacing = self.answer(|answer| if let Answer::SpacingMm(spacing) = answer { Some(*spacing) } else { None });
        spacing.filter(|spacing| *spacing > 0.0).ok_or_else(|| error!(NeedsSpacing, "{question}"))
    }
}

/// The units that a profile or a scan can be in.
pub fn length_units() -> impl Iterator<Item = String> {
    let units = Role::X.unit().into_iter().flat_map(Unit::alternatives);
    units.filter(|unit| unit.symbol != "km").map(|unit| unit.symbol.into())
}

/// Asks for the unit of a profile or scan whose size in mm is not plausible.
pub fn ask_length_unit(doubt: &str) -> Error {
    Error::question(
        format!("{doubt} Which unit is it in?"),
        length_units().map(|unit| (unit.clone(), Choice::LengthUnit(unit))),
    )
}
