//! The one error type. Code asks for its kind. Its text is for the user, and names the cause and a remedy.

use serde::{Deserialize, Serialize};

/// A value, or why there is none.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something could not be done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
#[error("{text}")]
pub struct Error {
    /// What went wrong, for code.
    pub kind: ErrorKind,
    /// What went wrong, for people.
    pub text: String,
}

/// The kinds of error.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ErrorKind {
    /// A file is damaged, or is in no form that can be read.
    Unreadable,
    /// The input is larger than Rockbench takes.
    Limit,
    /// Something that is needed has not been given: a column, a file, a model.
    Missing,
    /// A value, a setting or a formula cannot be right.
    Invalid,
    /// The input is sound, but the method gives nothing for it.
    NoResult,
    /// The browser or its storage failed.
    Platform,
    /// The worker died or never started, which says nothing about the job.
    Interrupted,
    /// A later Rockbench saved the project.
    NewerFormat,
    /// The input can be read in more than one way. The user picks among these labelled choices.
    Ambiguous(Vec<(String, Choice)>),
}

/// One way to read an ambiguous input. Columns are counted by their place in the file, from 0.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Choice {
    /// This sheet of a workbook.
    Sheet(String),
    /// This mark is the decimal one.
    Decimal(DecimalMark),
    /// Whether the row with this number in the file is data.
    IsData(usize, bool),
    /// These columns stand for the role or the input that has this name.
    Role(Vec<usize>, String),
    /// These columns are in this unit.
    Unit(Vec<usize>, String),
    /// These columns are to be multiplied by a number that the user types.
    Factor(Vec<usize>),
    /// Every length that states no unit is in this one.
    LengthUnit(String),
    /// The heights lie a distance apart that the user types.
    Spacing,
    /// What these words identify is meant as it is.
    Confirm(Vec<String>),
    /// The file belongs to the page that takes this kind of file.
    Elsewhere(String),
}

/// What stands between the whole part of a number and its fraction.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum DecimalMark {
    /// 1.5
    Point,
    /// 1,5
    Comma,
}

impl Error {
    /// A question with labelled answers.
    pub fn question(text: impl Into<String>, choices: impl IntoIterator<Item = (String, Choice)>) -> Self {
        Self { kind: ErrorKind::Ambiguous(choices.into_iter().collect()), text: text.into() }
    }

    /// Whether an answer from the user would settle it.
    pub fn is_question(&self) -> bool {
        matches!(self.kind, ErrorKind::Ambiguous(_))
    }

    /// Puts the name of a file, profile or model in front of the text, unless the fault is not theirs.
    pub fn within(self, place: &str) -> Self {
        if self.kind == ErrorKind::Interrupted {
            self
        } else {
            Self { text: format!("{place}: {}", self.text), ..self }
        }
    }
}

/// An [`Error`] of a kind, with its text from a format string.
#[macro_export]
macro_rules! error {
    ($kind:ident, $($text:tt)*) => { $crate::Error { kind: $crate::ErrorKind::$kind, text: format!($($text)*) } };
}

/// Returns an error of a kind unless the condition holds. A comparison with NaN does not hold.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($error:tt)*) => {
        match $condition {
            true => {}
            false => return Err($crate::error!($($error)*)),
        }
    };
}
