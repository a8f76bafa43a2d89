//! The public files of the joint sets, as a link carries them.

use super::joint_set::JointSet;
use super::kind::Kind;
use super::state::Project;
use crate::intake::{Answer, Origin, Share, Source};
use crate::saved::saved_struct;

/// One set's hold on a file that anyone with the link can get.
#[derive(Clone, Debug, PartialEq)]
pub struct Holding {
    /// The id of the set.
    pub set: u32,
    /// The id of its scan, for a file that is one.
    pub scan: u32,
    /// The key of the file's kind.
    pub kind: String,
    /// Where the file is.
    pub origin: Origin,
    /// How it is read.
    pub answers: Vec<Answer>,
    /// What the set takes from it.
    pub share: Share,
}

saved_struct! {
    Holding as SavedHolding { set: u32, scan: u32, kind: String, origin: Origin, answers: Vec<Answer>, share: Share }
}

impl Project {
    /// Every hold on a public file.
    pub fn holdings(&self) -> Vec<Holding> {
        let mut holdings = Vec::new();
        for (id, set) in self.joints.all() {
            let of_kind = |kind: Kind| set.files(kind).into_iter().map(move |source| (kind, 0, source));
            let scans = set.surface.all().filter_map(|(scan, work)| Some((Kind::Scan, scan, work.source.as_ref()?)));
            for (kind, scan, source) in of_kind(Kind::Profiles).chain(scans).chain(of_kind(Kind::ShearTests)) {
                let Source { origin: Some(origin), answers, share, .. } = source.clone() else { continue };
                holdings.push(Holding { set: id, scan, kind: kind.key().into(), origin, answers, share });
            }
        }
        holdings
    }

    /// Puts a file where a holding says, if the project has that set.
    pub fn hold(&mut self, holding: Holding, file: Source) {
        let Holding { set, scan, kind, answers, share, .. } = holding;
        let Some(set) = self.joints.get_mut(set) else { return };
        let source = Source { answers, share, ..file };
        match (Kind::of_key(&kind), set.surface.get_mut(scan)) {
            (Some(Kind::Profiles), _) => set.profiles.sources.push(source),
            (Some(Kind::ShearTests), _) => set.strength.tests.sources.push(source),
            (Some(Kind::Scan), Some(scan)) => scan.source = Some(source),
            _ => {}
        }
    }

    /// What a link carries beside its files: the settings, and what was said of the rows of files that are all public.
    pub fn for_a_link(&self) -> Self {
        let mut carried = self.without_data();
        let is_public = |set: &JointSet, kind: Kind| set.files(kind).iter().all(|source| source.origin.is_some());
        for (id, set) in self.joints.all() {
            let Some(bare) = carried.joints.get_mut(id) else { continue };
            if is_public(set, Kind::Profiles) {
                bare.profiles.labels.clone_from(&set.profiles.labels);
                bare.profiles.left_out.clone_from(&set.profiles.left_out);
            }
            if is_public(set, Kind::ShearTests) {
                bare.strength.tests.ticks.clone_from(&set.strength.tests.ticks);
            }
        }
        carried
    }
}
