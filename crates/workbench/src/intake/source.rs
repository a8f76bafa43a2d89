//! A user's file, with what they have said about how to read it.

use super::answer::Answer;
use super::role::Role;
use super::share::Share;
use crate::job::{Asset, Context, Raw};
use base::text::fold;
use base::units::Unit;
use base::{Choice, Error, Result};
use document::ResultTable;
use serde::{Deserialize, Serialize};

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
    /// What the joint set that holds it takes from it.
    pub share: Share,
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

impl Source {
    /// A user's own file, about which nothing has been said yet.
    pub fn new(name: impl Into<String>, file: Asset<Raw>) -> Self {
        Self {
            name: name.into(),
            file,
            answers: Vec::new(),
            synthetic: false,
            origin: None,
            made: Made::AsFile,
            share: Share::default(),
        }
    }

    /// A table that Rockbench has made, as a file that a page can open.
    pub fn of_table(name: &str, table: &ResultTable, synthetic: bool, context: &Context) -> Result<Self> {
        let file = context.store_file(table.to_csv()?)?;
        Ok(Self { synthetic, ..Self::new(name, file) })
    }

    /// The same file, with all that is in it.
    pub fn whole(&self) -> Self {
        Self { share: Share::default(), ..self.clone() }
    }

    /// Adds an answer, and drops those that it makes meaningless.
    pub fn tell(&mut self, answer: Answer) {
        // What was said of one sheet's rows and columns does not hold for another's, or for the same one turned.
        match answer {
            Answer::Sheet(_) => self.answers.clear(),
            Answer::Turned(_) => self.answers.retain(|old| matches!(old, Answer::Sheet(_) | Answer::Decimal(_))),
            Answer::HeaderRow(_) => self.answers.retain(|old| !matches!(old, Answer::FirstRow(_))),
            _ => {}
        }
        self.answers.push(answer);
    }

    /// The latest answer that `read` has a use for.
    pub fn answer<T>(&self, read: impl Fn(&Answer) -> Option<T>) -> Option<T> {
        self.answers.iter().rev().find_map(read)
    }

    /// The answers that no later one overrides.
    pub fn standing_answers(&self) -> impl Iterator<Item = &Answer> {
        let stands =
            move |(at, answer): &(usize, &Answer)| self.answers[at + 1..].iter().all(|later| !later.overrides(answer));
        self.answers.iter().enumerate().filter(stands).map(|(_, answer)| answer)
    }

    /// Whether the user has said that what these words identify is meant as it is.
    pub fn has_confirmed(&self, subject: &str) -> bool {
        self.answers.iter().any(|answer| match answer {
            Answer::Confirmed(confirmed) => confirmed == subject,
            other => *other == Answer::Proceed,
        })
    }

    /// Whether it is named as another copy of a file is: "log (2).csv", "log_v3.xlsx" or "log 2027-01-05.csv".
    pub fn is_copy_of(&self, other: &Self) -> bool {
        let is_own_file = |source: &Self| source.made != Made::ByPasting && !source.synthetic;
        is_own_file(self) && is_own_file(other) && without_version(&self.name) == without_version(&other.name)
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
        let spacing = self.given_spacing_mm();
        spacing.ok_or_else(|| Error::question(question, [("Spacing (mm)".into(), Choice::Spacing)]))
    }

    pub(crate) fn given_spacing_mm(&self) -> Option<f64> {
        let spacing = self.answer(|answer| if let Answer::SpacingMm(spacing) = answer { Some(*spacing) } else { None });
        spacing.filter(|spacing| *spacing > 0.0)
    }
}

/// The words of a file's name, without its ending and the marks of a version, a copy or a date.
fn without_version(name: &str) -> Vec<String> {
    const MARKS: [&str; 9] = ["v", "rev", "copy", "new", "final", "updated", "corrected", "revised", "latest"];
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    // A browser numbers a second download "log (1)".
    let numbered =
        stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).filter(|(_, inside)| is_number(inside));
    let stem = numbered.map_or(stem, |(before, _)| before);
    let mut words: Vec<String> =
        stem.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect();
    // "V2" is as likely the second vertical section.
    let is_mark = |word: &String| {
        MARKS.contains(&fold(word).trim_end_matches(|c: char| c.is_ascii_digit())) && !word.starts_with('V')
    };
    let is_date = |rest: &[String]| {
        rest.iter().all(|word| is_number(word)) && rest.concat().len() == 8 && rest[0].starts_with("20")
    };
    let is_suffix = |rest: &[String]| {
        let is_part_of_mark = |word: &String| is_mark(word) || is_number(word) || word.len() == 1;
        is_date(rest) || (is_mark(&rest[0]) && rest.iter().all(is_part_of_mark))
    };
    if let Some(start) = (1..words.len()).find(|&start| is_suffix(&words[start..])) {
        words.truncate(start);
    }
    words.iter().map(|word| fold(word)).collect()
}

/// The units that a profile or a scan can be in.
pub fn length_units() -> impl Iterator<Item = String> {
    let units = Role::X.unit().into_iter().flat_map(Unit::alternatives);
    units.filter(|unit| unit.symbol != "km").map(|unit| unit.symbol.into())
}

/// Asks for the unit of a profile or scan whose size in mm is not plausible. It offers mm, and the units whose
/// size in mm `is_likely`.
pub fn ask_length_unit(doubt: &str, is_likely: impl Fn(f64) -> bool) -> Error {
    let is_offered =
        |symbol: &String| symbol == "mm" || Unit::parse(symbol).is_some_and(|unit| is_likely(1e3 * unit.size));
    let choices = length_units().filter(is_offered).map(|unit| (unit.clone(), Choice::LengthUnit(unit)));
    Error::question(format!("{doubt} Which unit is it in?"), choices)
}
