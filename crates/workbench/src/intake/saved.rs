//! The saved forms of a user's file and of what its columns stand for.

use super::answer::Answer;
use super::role::Role;
use super::share::{Rows, Share};
use super::source::{Made, Origin, Source};
use super::variable::{ReadFrom, Variable};
use crate::job::{Asset, Raw};
use crate::saved::{saved_enum, saved_settings, saved_struct};
use base::DecimalMark;
use base::stats::Span;

saved_struct! {
    Source as SavedSource {
        name: String,
        file: Asset<Raw>,
        answers: Vec<Answer>,
        synthetic: bool,
        origin: Option<Origin>,
        made: Made,
        #[serde(default)]
        share: Share,
    }
}

saved_settings! { Share as SavedShare { rows: Rows, moved_in: Vec<String>, moved_out: Vec<String> } }

saved_enum! { Rows as SavedRows { All, OfSet(name: String), None } }

saved_enum! { Made as SavedMade { AsFile, ByPasting, ByEditing } }

saved_enum! { Origin as SavedOrigin { Example(key: String), Site(path: String) } }

saved_enum! {
    Answer as SavedAnswer {
        Sheet(name: String),
        Decimal(mark: DecimalMark),
        HeaderRow(row: usize),
        FirstRow(row: usize),
        Turned(is_turned: bool),
        IsData(row: usize, is_data: bool),
        Role(column: usize, role: Role),
        Gives(column: usize, input: String),
        Unit(column: usize, symbol: String),
        Factor(column: usize, factor: f64),
        LengthUnit(symbol: String),
        SpacingMm(spacing: f64),
        Typed,
        Confirmed(subject: String),
        Proceed,
    }
}

saved_enum! {
    Role as SavedRole {
        Unused, Input, Target, Name, Specimen, Class, X, Y, Height, Chainage, From, To, Bi, Ucs, Alpha, Dpw, Bts, Rop,
        Dip, DipDirection, Bearing, Z2, Rp, Sf, Iave, Sdi, Sdh, Rave, Rmax, Jrc, Interval, SlopeGain, NormalStress,
        ShearStress, Displacement, Jcs, Friction, Set, Stage, Residual,
    }
}

saved_struct! {
    Variable as SavedVariable {
        name: String,
        role: Role,
        unit: String,
        range: Span,
        median: f64,
        #[serde(default)]
        origin: Option<ReadFrom>,
    }
}

saved_struct! { ReadFrom as SavedReadFrom { heading: String, unit: String, factor: f64 } }
