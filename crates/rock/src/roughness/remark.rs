//! What there is to say about a profile, and about many at once.

use base::text::list;
use base::{Notice, NoticeKind};
use std::collections::BTreeMap;

/// One thing that was done to a profile's points, or one reason to distrust its JRC.
#[derive(Clone, Debug)]
pub struct Remark {
    /// What it is about.
    pub kind: RemarkKind,
    /// A clause, with this profile's own figures.
    pub text: String,
}

/// The kinds of remark, the warnings first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RemarkKind {
    /// The JRC is outside 0–20.
    OffScale,
    /// The profile is much shorter than 100 mm.
    Short,
    /// The points are too far apart for Z2.
    StraightEdge,
    /// Spikes were found, and count as rock.
    SpikesKept,
    /// The points cannot give statistics at the interval that was asked for.
    NoStatistics,
    /// Spikes were found, and do not count.
    SpikesLeftOut,
    /// Points with a repeated x or under an overhang do not count.
    Overhang,
    /// Windows with points too far apart do not count.
    CoarseWindows,
    /// Parts of the length have no points.
    Gaps,
    /// x was falling.
    Reversed,
    /// The rows were out of order.
    Sorted,
    /// Rows were given twice.
    Repeated,
    /// The spacing varies.
    Uneven,
    /// The slopes of an interpolated section were corrected.
    SlopeGain,
}

impl RemarkKind {
    /// A remark of this kind.
    pub fn saying(self, text: impl Into<String>) -> Remark {
        Remark { kind: self, text: text.into() }
    }

    /// Whether it is a reason to distrust the JRC.
    pub fn is_warning(self) -> bool {
        self <= Self::NoStatistics
    }

    fn notice(self, text: String) -> Notice {
        match self {
            Self::OffScale | Self::Short => Notice::warning(NoticeKind::OutOfRange, text),
            Self::StraightEdge | Self::SpikesKept | Self::NoStatistics => Notice::warning(NoticeKind::Doubtful, text),
            Self::SpikesLeftOut | Self::Overhang | Self::CoarseWindows => Notice::note(NoticeKind::LeftOut, text),
            _ => Notice::note(NoticeKind::Reading, text),
        }
    }
}

/// One notice for each kind of remark on some named profiles, which says whom it is about.
pub fn notices<'a>(profiles: impl IntoIterator<Item = (&'a str, &'a [Remark])>) -> Vec<Notice> {
    let mut by_kind: BTreeMap<RemarkKind, Vec<(&str, &str)>> = BTreeMap::new();
    let mut total = 0;
    for (name, remarks) in profiles {
        total += 1;
        remarks.iter().for_each(|remark| by_kind.entry(remark.kind).or_default().push((name, &remark.text)));
    }
    let describe = |(kind, said): (RemarkKind, Vec<(&str, &str)>)| {
        let first = said[0].1;
        let names = |same: bool| {
            let names: Vec<&str> =
                said.iter().filter(|(_, text)| (*text == first) == same).map(|(name, _)| *name).collect();
            if total > 3 && names.len() == total { format!("All {total}") } else { list(&names, 4) }
        };
        let others = names(false);
        let likewise = if others.is_empty() { others } else { format!(" Likewise {others}.") };
        kind.notice(format!("{}: {first}.{likewise}", names(true)))
    };
    by_kind.into_iter().map(describe).collect()
}
