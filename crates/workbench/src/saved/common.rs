//! The saved forms of the base types.

use super::form::{Saveable, saved_enum, saved_struct};
use base::random::Seed;
use base::stats::Span;
use base::{DecimalMark, Level, Notice, NoticeKind, Result};

saved_struct! {
    Span as SavedSpan {
        low: f64,
        high: f64,
    }
}

saved_enum! { DecimalMark as SavedDecimalMark { Point, Comma } }

saved_enum! { Level as SavedLevel { Note, Warning, Error } }

saved_enum! {
    NoticeKind as SavedNoticeKind {
        Reading, LeftOut, Basis, OutOfRange, Synthetic, Leakage, Copies, Collinear, Doubtful, Missing,
    }
}

saved_struct! {
    Notice as SavedNotice {
        level: Level,
        kind: NoticeKind,
        text: String,
    }
}

impl Saveable for Seed {
    type Form = u64;

    fn to_form(&self) -> Self::Form {
        self.0
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        Ok(Self(form))
    }
}
