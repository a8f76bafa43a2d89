//! What a reader must know beside a result. Code asks for a notice's kind, and never for words in its text.

use crate::error::Error;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

/// One remark on a result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Notice {
    /// How much it matters.
    pub level: Level,
    /// What it is about.
    pub kind: NoticeKind,
    /// Whole sentences, for the user.
    pub text: String,
}

/// How much a notice matters. Its name stands before the text, and is also that of its style.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, IntoStaticStr)]
pub enum Level {
    /// What was done to the data, or what a result rests on.
    Note,
    /// A reason to distrust a result.
    Warning,
    /// Why a part of the result is missing.
    Error,
}

/// What a notice is about.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum NoticeKind {
    /// How a file was read, or its points prepared.
    Reading,
    /// Rows, points, columns or models that do not count.
    LeftOut,
    /// What a result rests on.
    Basis,
    /// A value lies outside the range that its method holds for.
    OutOfRange,
    /// The data are generated.
    Synthetic,
    /// The target seems to be computed from an input.
    Leakage,
    /// Rows are given more than once.
    Copies,
    /// Inputs follow one another too closely to be told apart.
    Collinear,
    /// Any other reason to doubt a result.
    Doubtful,
    /// A result, or something that it needs, is not there.
    Missing,
}

impl Notice {
    /// A notice at the level [`Level::Note`].
    pub fn note(kind: NoticeKind, text: impl Into<String>) -> Self {
        Self { level: Level::Note, kind, text: text.into() }
    }

    /// A notice at the level [`Level::Warning`].
    pub fn warning(kind: NoticeKind, text: impl Into<String>) -> Self {
        Self { level: Level::Warning, kind, text: text.into() }
    }

    /// The word that stands before the text.
    pub fn label(&self) -> &'static str {
        self.level.into()
    }
}

impl From<Error> for Notice {
    fn from(error: Error) -> Self {
        Self { level: Level::Error, kind: NoticeKind::Missing, text: error.text }
    }
}
