//! One profile from its trace to its JRC: levelled, cropped, cut into windows and measured.

use super::equations::{self, COUNT, EQUATIONS, Equation, Input, STRAIGHT_EDGE};
use super::profile::{Profile, column_means};
use super::remark::{self, Remark, RemarkKind};
use super::statistics::{Statistic, Statistics, largest_gap_mm};
use super::{grasselli, prepare, spikes};
use base::stats::{Span, finite, mean, pick, sd};
use base::text::{count, fixed, list, significant};
use base::{Notice, Result, Trace, ensure, error};
use serde::{Deserialize, Serialize};

const FEWEST_POINTS: usize = 5;
/// Shorter than this, a profile is far from the 100 mm that the equations were calibrated on.
const SHORT_MM: f64 = 70.0;

/// What is done to a trace before it is measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Preparation {
    /// Turns the profile until its best-fit line is horizontal.
    pub level: bool,
    /// Measured along the levelled profile from its start.
    pub crop_from_mm: Option<f64>,
    /// Where the crop ends, measured in the same way.
    pub crop_to_mm: Option<f64>,
    /// A long profile is cut into equal windows of about this length, at least 10 mm.
    pub window_mm: f64,
    /// Counts spikes as rock, where otherwise they are left out.
    pub keep_spikes: bool,
    /// The user has confirmed that a JRC below −5 or above 30 is meant.
    pub count_implausible: bool,
    /// The interval of the statistics that are listed. By default, that of the headline equation.
    pub interval_mm: Option<f64>,
}

impl Default for Preparation {
    fn default() -> Self {
        Self {
            level: true,
            crop_from_mm: None,
            crop_to_mm: None,
            window_mm: 100.0,
            keep_spikes: false,
            count_implausible: false,
            interval_mm: None,
        }
    }
}

/// A stretch of a profile that is levelled and measured on its own.
#[derive(Clone, Debug)]
pub struct Window {
    /// Its points, with x starting at zero.
    pub profile: Profile,
    /// Where it starts along the whole profile.
    pub start_mm: f64,
    /// By each of [`EQUATIONS`], NaN where it does not apply.
    pub jrc: [f64; COUNT],
}

/// The JRC and the statistics of one profile.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// That of the trace.
    pub name: String,
    /// The angle that levelling took out. Zero without levelling.
    pub tilt_deg: f64,
    /// The whole profile after levelling and cropping.
    pub profile: Profile,
    /// As measured, whether they were left out or kept.
    pub spikes: Vec<[f64; 2]>,
    /// In order along the profile. There is at least one.
    pub windows: Vec<Window>,
    /// The index of the equation that gives the headline value.
    pub headline: usize,
    /// Means over the windows.
    pub jrc: [f64; COUNT],
    /// Means over the windows. NaN where the points cannot give them.
    pub statistics: Statistics,
    /// The sampling interval of `statistics`.
    pub interval_mm: f64,
    /// What was done to the points, and any reasons to distrust the JRC.
    pub remarks: Vec<Remark>,
}

/// What the equations take of a profile, at one sampling interval.
struct Measures {
    interval_mm: f64,
    statistics: Option<Statistics>,
    grasselli: Option<f64>,
}

impl Measures {
    fn of(profile: &Profile, interval_mm: f64) -> Self {
        let grasselli = if interval_mm >= 0.5 {
            profile.at_interval(interval_mm, |steps| [grasselli::of_profile(steps)]).map(|[p]| p)
        } else {
            None
        };
        Self { interval_mm, statistics: Statistics::of(profile, interval_mm), grasselli }
    }
}

impl Window {
    fn new(profile: Profile, start_mm: f64) -> Self {
        let measured = [0.25, 0.5, 1.0].map(|interval_mm| Measures::of(&profile, interval_mm));
        let apply = |equation: &Equation| {
            let at_interval = measured.iter().find(|measures| measures.interval_mm == equation.interval_mm);
            let input = match equation.input {
                Input::Statistic(statistic) => at_interval?.statistics?.get(statistic),
                Input::Grasselli => at_interval?.grasselli?,
                Input::StraightEdge => equations::straight_edge_jrc(largest_gap_mm(&profile), profile.length_mm()),
            };
            let jrc = (equation.jrc)(input);
            jrc.is_finite().then_some(jrc)
        };
        let jrc = EQUATIONS.each_ref().map(|equation| apply(equation).unwrap_or(f64::NAN));
        Self { profile, start_mm, jrc }
    }
}

impl Preparation {
    /// `lengths` says how much of the profile each point stands for.
    fn align(&self, points: &mut [[f64; 2]], lengths: &[f64]) -> f64 {
        if self.level {
            return prepare::level_weighted(points, lengths);
        }
        prepare::start_at_zero(points, lengths);
        0.0
    }

    /// The points without their spikes, unless those are to be kept, and what to say of them.
    fn despike(&self, points: &[[f64; 2]], spikes: &[usize]) -> (Vec<[f64; 2]>, Option<Remark>) {
        let places: Vec<String> = spikes.iter().map(|&spike| significant(points[spike][0], 4)).collect();
        let found = count(spikes.len(), "spike");
        let places = list(&places, 4);
        let remark = match self.keep_spikes {
            true => RemarkKind::SpikesKept.saying(format!("{found} kept, at x = {places} mm")),
            false => RemarkKind::SpikesLeftOut
                .saying(format!("{found} left out, at x = {places} mm (Preparation can put spikes back)")),
        };
        let kept = (0..points.len()).filter(|point| self.keep_spikes || spikes.binary_search(point).is_err());
        (kept.map(|point| points[point]).collect(), (!spikes.is_empty()).then_some(remark))
    }

    /// A stretch of an ordered profile, levelled on its own.
    fn piece(&self, points: &[[f64; 2]], slope_gain: f64) -> Result<Profile> {
        check_enough(points)?;
        let levelled = |points: &[[f64; 2]], lengths: &[f64]| {
            let mut points = points.to_vec();
            self.align(&mut points, lengths);
            prepare::order(&mut points, &mut Vec::new())?;
            Profile::new(points, slope_gain)
                .ok_or_else(|| error!(Invalid, "x does not change, so this is not a profile."))
        };
        let profile = levelled(points, &vec![1.0; points.len()])?;
        // Otherwise the stretch with the closest points would set the level of the whole.
        if profile.is_even() { Ok(profile) } else { levelled(profile.points(), &profile.point_lengths()) }
    }

    fn windows(&self, profile: &Profile) -> Vec<Window> {
        let most = profile.points().len() / FEWEST_POINTS;
        let count = (profile.length_mm() / self.window_mm).round().min(most as f64) as usize;
        if count < 2 {
            return vec![Window::new(profile.clone(), 0.0)];
        }
        let points = profile.points();
        let length = profile.length_mm() / count as f64;
        let window = |index: usize| {
            let start = index as f64 * length;
            let edge = |x: f64| points.partition_point(|point| point[0] < x);
            let slack = 0.25 * profile.spacing_mm();
            let piece =
                self.piece(&points[edge(start - slack)..edge(start + length + slack)], profile.slope_gain()).ok()?;
            // A window that is mostly gap would count as much as a whole one.
            (piece.length_mm() * piece.coverage() > 0.5 * length).then(|| Window::new(piece.within(profile), start))
        };
        let windows: Vec<Window> = (0..count).filter_map(window).collect();
        if windows.is_empty() { vec![Window::new(profile.clone(), 0.0)] } else { windows }
    }
}

fn check_enough(points: &[[f64; 2]]) -> Result<()> {
    let found = count(points.len(), "point");
    ensure!(points.len() >= FEWEST_POINTS, Missing, "It has {found}, and a profile needs at least {FEWEST_POINTS}.");
    Ok(())
}

/// The equation in Z2 that suits every window which is fine enough for one, or else the straight edge.
fn headline(profile: &Profile, windows: &[Window]) -> usize {
    let own = equations::headline(profile.spacing_for_equation_mm());
    let of_windows = windows.iter().map(|window| equations::headline(window.profile.spacing_for_equation_mm()));
    of_windows.filter(|&index| index != STRAIGHT_EDGE).fold(own, usize::max)
}

impl Analysis {
    /// Prepares and measures a trace. It fails where the points are too few, or do not form a profile.
    pub fn of(trace: &Trace, preparation: &Preparation) -> Result<Self> {
        ensure!(preparation.window_mm >= 10.0, Invalid, "The window length must be at least 10 mm.");
        check_enough(&trace.points)?;
        let spikes = spikes::find(&trace.points);
        let (mut points, about_spikes) = preparation.despike(&trace.points, &spikes);
        let mut remarks = Vec::from_iter(about_spikes);
        let alike = vec![1.0; points.len()];
        let tilt_deg = preparation.align(&mut points, &alike);
        prepare::order(&mut points, &mut remarks)?;
        let crop = Span::new(
            preparation.crop_from_mm.unwrap_or(f64::NEG_INFINITY),
            preparation.crop_to_mm.unwrap_or(f64::INFINITY),
        );
        points.retain(|point| crop.contains(point[0]));
        ensure!(points.len() >= FEWEST_POINTS, Invalid, "The crop leaves {}. Widen it.", count(points.len(), "point"));
        let profile = preparation.piece(&points, trace.slope_gain.unwrap_or(1.0))?;
        let windows = preparation.windows(&profile);
        let headline = headline(&profile, &windows);
        let jrc = std::array::from_fn(|index| mean(&finite(windows.iter().map(|window| window.jrc[index]))));
        ensure!(
            f64::is_finite(jrc[headline]),
            NoResult,
            "It is {} mm long, which is too short for a JRC.",
            significant(profile.length_mm(), 3)
        );
        let own_interval =
            if headline == STRAIGHT_EDGE { profile.spacing_mm() } else { EQUATIONS[headline].interval_mm };
        let interval_mm = preparation.interval_mm.unwrap_or(own_interval);
        let mut analysis = Self {
            name: trace.name.clone(),
            tilt_deg,
            spikes: pick(&trace.points, &spikes),
            statistics: mean_statistics(&windows, interval_mm).unwrap_or(Statistics { values: [f64::NAN; 9] }),
            profile,
            windows,
            headline,
            jrc,
            interval_mm,
            remarks,
        };
        analysis.remarks.extend(analysis.remarks_on_the_result());
        Ok(analysis)
    }

    fn remarks_on_the_result(&self) -> Vec<Remark> {
        use self::RemarkKind::*;
        let profile = &self.profile;
        let mut remarks = Vec::new();
        let mut remark =
            |applies: bool, kind: RemarkKind, text: &str| remarks.extend(applies.then(|| kind.saying(text)));
        remark(
            !profile.is_even(),
            Uneven,
            "the spacing varies, so each point is paired with the measured ones about one interval on",
        );
        remark(
            self.window_jrcs().len() < self.windows.len(),
            CoarseWindows,
            "windows whose points are too far apart for the equation are left out",
        );
        let covered = fixed(100.0 * profile.coverage(), 1);
        remark(
            profile.coverage() < 0.9999,
            Gaps,
            &format!("gaps leave {covered} % of the length covered, and no slope is taken across one"),
        );
        let gain = fixed(profile.slope_gain(), 2);
        remark(
            profile.slope_gain() != 1.0,
            SlopeGain,
            &format!("slopes are multiplied by {gain} to undo the smoothing of an interpolated section"),
        );
        remark(
            self.headline == STRAIGHT_EDGE,
            StraightEdge,
            "the points are more than 1 mm apart, so the JRC is Barton's straight edge, which sees only amplitude and can be far below a JRC from Z2",
        );
        remark(
            profile.length_mm() < SHORT_MM,
            Short,
            "much shorter than the 100 mm that the equations were calibrated on",
        );
        remark(
            !equations::SCALE.contains(self.headline_jrc()),
            OffScale,
            "JRC is outside 0–20, and is shown as computed",
        );
        remark(
            self.statistics.get(Statistic::Z2).is_nan(),
            NoStatistics,
            &format!("the points cannot give statistics at {} mm", self.interval_mm),
        );
        remarks
    }

    /// The first reason to distrust the JRC, if there is one.
    pub fn warning(&self) -> Option<&Remark> {
        self.remarks.iter().find(|remark| remark.kind.is_warning())
    }

    /// One notice for each kind of remark on some profiles.
    pub fn notices(analyses: &[Self]) -> Vec<Notice> {
        remark::notices(analyses.iter().map(|analysis| (analysis.name.as_str(), &analysis.remarks[..])))
    }

    /// The one JRC that stands for the profile: by Tatone & Grasselli 2010, or else by the straight edge.
    pub fn headline_jrc(&self) -> f64 {
        self.jrc[self.headline]
    }

    /// The headline JRC of each window that has one.
    pub fn window_jrcs(&self) -> Vec<f64> {
        finite(self.windows.iter().map(|window| window.jrc[self.headline]))
    }

    /// The standard deviation of the headline value over the windows. NaN for a single window.
    pub fn window_sd(&self) -> f64 {
        sd(&self.window_jrcs())
    }

    /// The length that the JRC was measured at, which is its L0.
    pub fn measured_length_mm(&self) -> f64 {
        mean(&self.windows.iter().map(|window| window.profile.length_mm()).collect::<Vec<_>>())
    }

    /// The range over the equations that apply. The straight edge counts only where it is the headline.
    pub fn range(&self) -> Span {
        let counts =
            |&index: &usize| index == self.headline || (index != STRAIGHT_EDGE && EQUATIONS[index].fault.is_none());
        Span::of((0..COUNT).filter(counts).map(|index| self.jrc[index]))
    }

    /// Means over the windows at another sampling interval. `None` if no window can give them.
    pub fn statistics_at(&self, interval_mm: f64) -> Option<Statistics> {
        mean_statistics(&self.windows, interval_mm)
    }

    /// Why an equation's value is or is not used.
    pub fn standing(&self, index: usize) -> String {
        let equation = &EQUATIONS[index];
        match equation.fault {
            _ if index == self.headline => "Headline".into(),
            _ if index == STRAIGHT_EDGE => "Not in the range: it sees only amplitude".into(),
            _ if !self.profile.resolves(equation.interval_mm) => format!(
                "Not applied: it needs points {} mm apart, and these are {} mm apart",
                equation.interval_mm,
                significant(self.profile.spacing_mm(), 3)
            ),
            Some(fault) => format!("As printed only: {fault}"),
            None if self.jrc[index].is_nan() => "Not applied: it has no value for this profile".into(),
            None => "Applies".into(),
        }
    }
}

fn mean_statistics(windows: &[Window], interval_mm: f64) -> Option<Statistics> {
    let each: Vec<_> =
        windows.iter().filter_map(|window| Statistics::of(&window.profile, interval_mm)).map(|s| s.values).collect();
    (!each.is_empty()).then(|| Statistics { values: column_means(&each) })
}
