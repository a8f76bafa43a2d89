//! The bundled examples. All are generated from a seed, and every result says that they are synthetic.

use super::joint_set::JointSet;
use super::kind::Kind;
use super::state::Project;
use crate::features::strength::StressUnit;
use crate::features::{forecast, profiles, strength, study, surfaces};
use crate::intake::{Origin, Share, Source};
use crate::job::{Context, Job};
use base::Result;
use base::random::Seed;
use document::ResultTable;
use rock::strength::JrcSource;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumMessage, IntoEnumIterator, IntoStaticStr};

/// An example. Its place in this list is part of its seed, so a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, EnumIter, EnumMessage, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Example {
    /// Traces of the three joint sets of a road cut, which come with their rock.
    #[strum(message = "profiles")]
    Profiles,
    /// A joint that is rougher one way.
    #[strum(message = "scan")]
    Scan,
    /// Six tests of one joint.
    #[strum(message = "shear tests")]
    ShearTests,
    /// Statistics and JRC of 112 profiles.
    #[strum(message = "JRC table")]
    JrcTable,
    /// Ground and rate at 151 stations.
    #[strum(message = "tunnel log")]
    TunnelLog,
    /// Eight sections to be bored.
    #[strum(message = "drive")]
    Drive,
}

impl Example {
    /// Its name in a link.
    pub fn key(self) -> &'static str {
        self.into()
    }

    /// What it is an example of: "tunnel log".
    pub fn subject(self) -> &'static str {
        self.get_message().unwrap_or_default()
    }

    /// The kind of file that it stands in for.
    pub fn kind(self) -> Kind {
        match self {
            Self::Profiles => Kind::Profiles,
            Self::Scan => Kind::Scan,
            Self::ShearTests => Kind::ShearTests,
            Self::JrcTable | Self::TunnelLog => Kind::Study,
            Self::Drive => Kind::Drive,
        }
    }

    /// What its file is known by.
    pub fn origin(self) -> Origin {
        Origin::Example(self.key().into())
    }

    /// Whether a file is this example, as it was made.
    pub fn is(self, source: &Source) -> bool {
        source.origin == Some(self.origin())
    }

    /// The joint sets that its file names.
    pub fn sets(self) -> Vec<String> {
        profiles::example::SETS.iter().filter(|_| self == Self::Profiles).map(|set| set.0.into()).collect()
    }

    /// Its data.
    pub fn table(self) -> Result<ResultTable> {
        let rng = &mut Seed(2025).child(self as usize).rng();
        Ok(match self {
            Self::Profiles => profiles::example::profiles(rng),
            Self::Scan => surfaces::example::scan(rng),
            Self::ShearTests => strength::example::shear_tests(rng),
            Self::JrcTable => study::example::jrc_table(rng)?,
            Self::TunnelLog => study::example::tunnel_log(151, rng)?,
            Self::Drive => forecast::example::drive(rng),
        })
    }
}

/// Which of the road cut's sets this is, if its profiles are the example's alone.
fn place_in_road_cut(set: &JointSet) -> Option<usize> {
    let [file] = &set.profiles.sources[..] else { return None };
    let place = Example::Profiles.sets().iter().position(|name| file.share.rows == Share::of_set(name).rows);
    place.filter(|_| Example::Profiles.is(file))
}

/// What the user has added to a set of the road cut.
fn without_road_cut(set: &JointSet) -> JointSet {
    let mut set = JointSet {
        profile_detail: profiles::Detail { selected: String::new(), ..set.profile_detail.clone() },
        ..set.clone()
    };
    if Example::Profiles.sets().contains(&set.name) {
        set.name.clear();
    }
    set.profiles.sources.clear();
    strength::example::forget_rock(&mut set.strength);
    if set.strength.settings.jrc_source == JrcSource::Profiles {
        set.strength.settings.jrc_source = JrcSource::default();
    }
    set
}

impl Project {
    /// Whether an example is among the files.
    pub fn holds(&self, example: Example) -> bool {
        self.all_sources().iter().any(|(_, source)| example.is(source))
    }

    /// Whether an example can be shown here without taking the place of any file.
    pub fn has_room_for(&self, example: Example) -> bool {
        let kind = example.kind();
        let is_unused = |set: &JointSet| set.name.is_empty() && !Kind::iter().any(|kind| set.has_measured(kind));
        let has_room_for_sets = self.joints.all().count() == 1 && is_unused(&self.joints);
        let is_free = self.sources(kind).is_empty() && (example != Example::Profiles || has_room_for_sets);
        kind == Kind::Study || is_free || self.holds(example)
    }

    /// Shows an example, of which `file` is a fresh copy. One that is already here stays as the user left it.
    pub fn show_example(&mut self, example: Example, file: Source) {
        if self.holds(example) {
            self.turn_to(&example.origin());
            let holds_it = |set: &JointSet| set.files(example.kind()).into_iter().any(|source| example.is(source));
            let first = self.joints.all().find(|(_, set)| holds_it(set)).map(|(id, _)| id);
            if let Some(id) = first.filter(|_| !holds_it(&self.joints)) {
                self.joints.open(id);
            }
            return;
        }
        if example.kind() == Kind::Study && self.study.source.is_some() {
            self.study.add(study::Work::default());
        }
        self.open_files(example.kind(), vec![file.whole()], &[example.sets()]);
        self.lend_rock_of(example);
    }

    /// Fills in the rock that goes with an example, wherever none is described.
    pub fn lend_rock_of(&mut self, example: Example) {
        if example == Example::ShearTests {
            strength::example::lend_rock(&mut self.joints.strength);
        }
        for set in self.joints.all_mut().filter(|_| example == Example::Profiles) {
            if let Some(place) = place_in_road_cut(set) {
                strength::example::lend_road_cut(&mut set.strength, place);
            }
        }
        if example == Example::Profiles && !self.joints.strength.lent.is_empty() {
            self.stress_unit = StressUnit::Kilopascal;
        }
    }

    /// Makes way for other profiles in a set of the example's. The other sets go too, unless the user has worked on them.
    pub(super) fn close_road_cut(&mut self) {
        if place_in_road_cut(&self.joints).is_none() {
            return;
        }
        if !self.joints.strength.lent.is_empty() {
            self.stress_unit = StressUnit::default();
        }
        self.joints.retain_others(|set| place_in_road_cut(set).is_none() || !without_road_cut(set).is_blank());
        *self.joints = JointSet { profiles: profiles::Input::default(), ..without_road_cut(&self.joints) };
    }

    /// Adds profiles to those that are open. They take the place only of the example's, if those have no labels.
    pub fn add_profiles(&mut self, file: Source) {
        let open = &mut self.joints.profiles;
        if open.labels.0.is_empty() && open.sources.iter().all(|source| Example::Profiles.is(source)) {
            self.open_files(Kind::Profiles, vec![file], &[]);
        } else {
            open.sources.push(file);
        }
    }
}

/// Generates an example as a file.
#[derive(Serialize, Deserialize)]
pub struct MakeExample(pub Example);

impl Job for MakeExample {
    const NAME: &str = "MakeExample";
    type Output = Source;

    fn run(self, context: &Context) -> Result<Source> {
        let Self(example) = self;
        let source = Source::of_table(&format!("Synthetic {}", example.subject()), &example.table()?, true, context)?;
        Ok(Source { origin: Some(example.origin()), ..source })
    }
}
