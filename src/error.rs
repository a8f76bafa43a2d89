//! The one error type. Its text is written for the user and names the cause and a remedy.

use crate::import::Question;
use serde::{Deserialize, Serialize};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Message(String),
    /// The worker died or never started, which says nothing about the job.
    #[error("{0}")]
    Interrupted(String),
    /// The input can be read in more than one way, and the user must say which.
    #[error("{}", .0.text)]
    Question(Question),
}

impl Error {
    /// Puts the name of a file, profile or model in front of the text.
    pub fn within(self, place: &str) -> Self {
        match self {
            Self::Message(text) => Self::Message(format!("{place}: {text}")),
            Self::Interrupted(_) => self,
            Self::Question(question) => {
                Self::Question(Question { text: format!("{place}: {}", question.text), ..question })
            }
        }
    }
}

/// An [`Error::Message`] from a format string.
#[macro_export]
macro_rules! error {
    ($($text:tt)*) => { $crate::Error::Message(format!($($text)*)) };
}

/// Returns an error unless the condition holds. A comparison with NaN does not hold.
#[macro_export]
macro_rules! ensure {
    ($condition:expr, $($text:tt)*) => {
        match $condition {
            true => {}
            false => return Err($crate::error!($($text)*)),
        }
    };
}
