//! One set of joints: its measurements, and what its strength rests on.

use super::kind::Kind;
use super::list::OpenAmong;
use crate::features::{design, profiles, strength, surfaces};
use crate::intake::Source;
use rock::strength::{JrcSource, Settings};
use serde::{Deserialize, Serialize};

/// The measurements of one set of joints. Nothing is pooled across sets.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct JointSet {
    /// What the user calls it.
    pub name: String,
    /// Its traces.
    pub profiles: profiles::Input,
    /// Which of them is shown in detail, and how.
    pub profile_detail: profiles::Detail,
    /// The open scan, among all of the set's.
    pub surface: OpenAmong<surfaces::Work>,
    /// Its orientation, its rock and its shear tests.
    pub strength: strength::Work,
    /// What stands in place of its calculated design values.
    pub adopted: design::Adopted,
}

impl JointSet {
    /// All its files of one kind.
    pub fn files(&self, kind: Kind) -> Vec<&Source> {
        match kind {
            Kind::Profiles => self.profiles.sources.iter().collect(),
            Kind::Scan => self.surface.all().flat_map(|(_, scan)| &scan.source).collect(),
            Kind::ShearTests => self.strength.tests.sources.iter().collect(),
            Kind::Study | Kind::Rows | Kind::Drive => Vec::new(),
        }
    }

    /// Every scan with its id and a title that no other has, the oldest first.
    pub fn titled_scans(&self) -> Vec<(u32, String, &surfaces::Work)> {
        self.surface.titled(|_, scan| scan.source.as_ref().map_or("A new scan".into(), |source| source.name.clone()))
    }

    /// Whether it has a file of this kind that is not generated.
    pub(super) fn has_measured(&self, kind: Kind) -> bool {
        self.files(kind).iter().any(|source| !source.synthetic)
    }

    /// Whether nothing has been opened or typed in it.
    pub fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    /// Where its JRC comes from. While none is typed, its own profiles stand in, or else its scans.
    pub fn jrc_source(&self) -> JrcSource {
        let Settings { jrc_source, jrc, .. } = self.strength.settings;
        match jrc_source {
            JrcSource::Typed if jrc.is_none() && self.has_measured(Kind::Profiles) => JrcSource::Profiles,
            JrcSource::Typed if jrc.is_none() && self.has_measured(Kind::Scan) => JrcSource::Scan,
            chosen => chosen,
        }
    }

    /// The rock, the tests, and whatever the JRC comes from.
    pub fn strength_input(&self) -> strength::Input {
        let strength::Work { tests, settings, lent } = self.strength.clone();
        let jrc_source = self.jrc_source();
        let needs = |source: JrcSource, kind: Kind| {
            jrc_source == source || jrc_source == JrcSource::Typed && self.has_measured(kind)
        };
        let uses_profiles = needs(JrcSource::Profiles, Kind::Profiles) && !self.profiles.sources.is_empty();
        let scans = self.surface.all().filter(|_| needs(JrcSource::Scan, Kind::Scan));
        strength::Input {
            settings: Settings { jrc_source, ..settings },
            tests,
            profiles: uses_profiles.then(|| profiles::Input { labels: Default::default(), ..self.profiles.clone() }),
            scans: scans.filter_map(|(_, scan)| scan.input()).collect(),
            has_lent_rock: !lent.is_empty(),
        }
    }

    /// Its settings, without any file or what was said of the profiles in one.
    pub(super) fn forget_files(&mut self) {
        self.profiles = profiles::Input { preparation: self.profiles.preparation.clone(), ..Default::default() };
        self.profile_detail.references = None;
        self.surface.all_mut().for_each(|scan| scan.source = None);
        self.strength.tests = strength::Tests { are_stages: self.strength.tests.are_stages, ..Default::default() };
    }
}
