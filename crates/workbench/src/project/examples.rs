//! The bundled examples. All are generated from a seed, and every result says that they are synthetic.

use super::kind::Kind;
use super::state::Project;
use crate::features::{forecast, profiles, strength, study, surfaces};
use crate::intake::{Origin, Source};
use crate::job::{Context, Job};
use base::Result;
use base::random::Seed;
use document::ResultTable;
use serde::{Deserialize, Serialize};
use strum::{EnumIter, EnumMessage, IntoStaticStr};

/// An example. Its place in this list is part of its seed, so a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, EnumIter, EnumMessage, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Example {
    /// Twelve traces of one joint.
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

impl Project {
    /// Whether an example is among the files.
    pub fn holds(&self, example: Example) -> bool {
        self.all_sources().iter().any(|(_, source)| example.is(source))
    }

    /// Whether an example can be shown here without taking the place of any file.
    pub fn has_room_for(&self, example: Example) -> bool {
        example.kind() == Kind::Study || self.sources(example.kind()).is_empty() || self.holds(example)
    }

    /// Shows an example, of which `file` is a fresh copy. One that is already here stays as the user left it.
    pub fn show_example(&mut self, example: Example, file: Source) {
        if self.holds(example) {
            self.turn_to(&example.origin());
            return;
        }
        if example.kind() == Kind::Study && self.study.source.is_some() {
            self.study.add(study::Work::default());
        }
        self.set_sources(example.kind(), vec![file]);
        if example == Example::ShearTests {
            strength::example::lend_rock(&mut self.joints.strength);
        }
    }

    /// Adds profiles to those that are open. They take the place only of the example's, if those have no labels.
    pub fn add_profiles(&mut self, file: Source) {
        let open = &mut self.joints.profiles;
        if open.labels.0.is_empty() && open.sources.iter().all(|source| Example::Profiles.is(source)) {
            self.set_sources(Kind::Profiles, vec![file]);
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
