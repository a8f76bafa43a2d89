//! The one JRC of a set of profiles, which every page shows and the shear strength uses.

use super::analysis::Analysis;
use super::equations::{PLAUSIBLE, STRAIGHT_EDGE};
use base::stats::{mean, sd};
use base::text::{fixed, list};
use base::{Notice, NoticeKind};

/// The profiles that count toward a set's JRC. Each counts once, however long it is.
pub struct SetJrc<'a> {
    /// Those that enter the mean, in their given order.
    pub counted: Vec<&'a Analysis>,
    /// Those whose JRC more likely means a wrong unit or column.
    implausible: Vec<&'a Analysis>,
    /// Those that have only a straight-edge JRC, where others have one from Z2.
    too_coarse: Vec<&'a Analysis>,
}

impl<'a> SetJrc<'a> {
    /// Sets aside implausible values unless they are to count, and straight-edge values where others are from Z2.
    pub fn of(analyses: impl IntoIterator<Item = &'a Analysis>, count_implausible: bool) -> Self {
        let (plausible, implausible): (Vec<_>, Vec<_>) =
            analyses.into_iter().partition(|analysis| count_implausible || PLAUSIBLE.contains(analysis.headline_jrc()));
        let (by_z2, by_edge): (Vec<_>, Vec<_>) =
            plausible.into_iter().partition(|analysis| analysis.headline != STRAIGHT_EDGE);
        match by_z2.is_empty() {
            true => Self { counted: by_edge, implausible, too_coarse: Vec::new() },
            false => Self { counted: by_z2, implausible, too_coarse: by_edge },
        }
    }

    /// The mean of some value over the counted profiles. NaN where there are none.
    pub fn mean_of(&self, value: impl Fn(&Analysis) -> f64) -> f64 {
        mean(&self.counted.iter().map(|analysis| value(analysis)).collect::<Vec<_>>())
    }

    /// The mean headline JRC of the counted profiles. NaN where there are none.
    pub fn jrc(&self) -> f64 {
        self.mean_of(Analysis::headline_jrc)
    }

    /// The values that show how JRC varies: of each profile, or of each window of a single one.
    pub fn values(&self) -> Vec<f64> {
        match self.counted[..] {
            [single] => single.window_jrcs(),
            _ => self.counted.iter().map(|analysis| analysis.headline_jrc()).collect(),
        }
    }

    /// The standard deviation of those values, if there are several.
    pub fn spread(&self) -> Option<f64> {
        let spread = sd(&self.values());
        spread.is_finite().then_some(spread)
    }

    /// Says which profiles do not count, and why.
    pub fn notices(&self) -> Vec<Notice> {
        let named = |analyses: &[&Analysis]| {
            let with_jrc = |analysis: &&Analysis| format!("{} ({})", analysis.name, fixed(analysis.headline_jrc(), 1));
            list(&analyses.iter().map(with_jrc).collect::<Vec<_>>(), 6)
        };
        let reasons = [
            (&self.implausible, IMPLAUSIBLE),
            (
                &self.too_coarse,
                "Their points are over 1 mm apart, and a straight-edge JRC cannot be averaged with one from Z2.",
            ),
        ];
        let explain = |(analyses, reason): (&Vec<&Analysis>, &str)| {
            Notice::warning(
                NoticeKind::LeftOut,
                format!("Left out of the mean JRC and the shear strength: {}. {reason}", named(analyses)),
            )
        };
        reasons.into_iter().filter(|(analyses, _)| !analyses.is_empty()).map(explain).collect()
    }
}

/// What the reader is told of a JRC outside [`PLAUSIBLE`].
pub const IMPLAUSIBLE: &str = "A JRC below −5 or above 30 most likely means a wrong unit or column. If it is right, tick “Count implausible JRC values” where it was measured.";
