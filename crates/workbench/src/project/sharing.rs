//! How a file with a Set column is shared among joint sets.

use super::joint_set::JointSet;
use super::kind::Kind;
use super::opening::{Arrival, is_newer_copy};
use super::state::Project;
use crate::intake::{Rows, Share, Source};
use base::text::{fold, list};

/// A file that is being opened, with the joint sets that it names.
struct Incoming<'a> {
    source: Source,
    names: &'a [String],
    /// The open set's file that it is, or is a newer copy of.
    earlier: Option<Source>,
}

impl Incoming<'_> {
    /// The file as it takes the place of a held one. `None` if that one's share means nothing in it.
    fn in_place_of(&self, held: &Source) -> Option<Source> {
        held.share.fits(self.names).then(|| Source { share: held.share.clone(), ..self.source.clone() })
    }

    /// Whether it takes the place of a file that some set holds.
    fn follows(&self, held: &Source) -> bool {
        self.earlier.as_ref().is_some_and(|earlier| earlier.file == held.file)
    }

    /// The file as the open set holds it, whatever that is called.
    fn for_open_set(&self) -> Option<Source> {
        let kept = self.earlier.as_ref().and_then(|earlier| self.in_place_of(earlier));
        kept.or_else(|| self.names.is_empty().then(|| self.source.whole()))
    }

    /// Whether it is only read in another way, so that a set which the user has removed stays away.
    fn is_shared_out(&self) -> bool {
        self.earlier.as_ref().is_some_and(|earlier| earlier.file == self.source.file && earlier.share.fits(self.names))
    }
}

impl JointSet {
    /// Reads the files that it shares with the open set as that does, and takes their newer copies.
    fn follow(&mut self, kind: Kind, incoming: &[Incoming]) {
        let follower = |held: &Source| incoming.iter().find(|file| file.follows(held));
        let held = self.files(kind);
        let renewed = |held: &&Source| follower(held).map_or(Some(Source::clone(held)), |file| file.in_place_of(held));
        let sources: Vec<Source> = held.iter().filter_map(renewed).collect();
        let are_same_files = held.iter().map(|old| &old.file).eq(sources.iter().map(|new| &new.file));
        if kind == Kind::ShearTests {
            self.strength.tests.ticks.retain(|_| are_same_files);
            self.strength.tests.sources = sources;
        } else {
            self.profiles
                .keep_through(sources, |old, new| follower(old).map_or(old, |file| &file.source).file == new.file);
        }
    }
}

impl Project {
    /// Opens files in the open joint set, or in the sets that they name. `sets` has those of each file.
    ///
    /// Returns what the user should hear of it.
    pub fn open_files(&mut self, kind: Kind, sources: Vec<Source>, sets: &[Vec<String>]) -> Option<String> {
        if !kind.is_shared() {
            self.set_sources(kind, sources);
            return None;
        }
        if kind == Kind::Profiles && self.arrival(kind, &sources) == Arrival::Unrelated {
            self.close_road_cut();
        }
        let arrival = self.arrival(kind, &sources);
        let is_replacing = arrival == Arrival::Unrelated || self.sources(kind).is_empty();
        let incoming = self.incoming(kind, sources, sets);
        self.follow_in_other_sets(kind, &incoming);
        let own: Vec<Source> = incoming.iter().filter_map(Incoming::for_open_set).collect();
        let remark = (arrival == Arrival::Unrelated && !own.is_empty()).then(|| self.remark_on_rock(kind)).flatten();
        if !own.is_empty() || !is_replacing || incoming.is_empty() {
            self.set_sources(kind, own);
        }
        self.share_out(kind, &incoming, is_replacing).or(remark)
    }

    fn incoming<'a>(&self, kind: Kind, sources: Vec<Source>, sets: &'a [Vec<String>]) -> Vec<Incoming<'a>> {
        let arrival = self.arrival(kind, &sources);
        let open = self.sources(kind);
        let incoming = |(place, source): (usize, Source)| {
            let earlier = match arrival {
                Arrival::Alone | Arrival::Added => open.get(place),
                Arrival::Copy => {
                    let copied = || open.iter().filter(|old| is_newer_copy(&source, old));
                    copied().find(|old| old.name == source.name).or(copied().next())
                }
                Arrival::Unrelated => None,
            };
            Incoming { names: sets.get(place).map_or(&[], Vec::as_slice), earlier: earlier.cloned(), source }
        };
        sources.into_iter().enumerate().map(incoming).collect()
    }

    fn follow_in_other_sets(&mut self, kind: Kind, incoming: &[Incoming]) {
        let open = JointSet::clone(&self.joints);
        self.joints.all_mut().for_each(|set| set.follow(kind, incoming));
        *self.joints = open;
    }

    /// Says that the rock and the tests stay, where other profiles are about to replace those of the open set.
    fn remark_on_rock(&self, kind: Kind) -> Option<String> {
        let rock = &self.joints.strength;
        let has_rock = rock.lent.is_empty() && (rock.settings.is_described() || !rock.tests.sources.is_empty());
        let text = "These profiles have replaced the set's own, and its rock and shear tests now go with them. If they \
            are of another set, Undo and then “Add a set”.";
        (kind == Kind::Profiles && has_rock).then(|| text.into())
    }

    /// Whether some set holds the rows of a file that stand under a name.
    fn is_held(&self, kind: Kind, source: &Source, name: &str) -> bool {
        let is_it =
            |held: &Source| held.file == source.file && matches!(&held.share.rows, Rows::OfSet(own) if own == name);
        self.joints.all().any(|(_, set)| set.files(kind).into_iter().any(is_it))
    }

    /// Opens the set of a name. If there is none, the open one takes the name if it has none and `may_be_it`.
    fn turn_to_set(&mut self, name: &str, may_be_it: bool) {
        let namesake = self.titled_sets().into_iter().find(|(_, _, set)| fold(&set.name) == fold(name));
        match namesake.filter(|(_, _, set)| !set.name.is_empty()) {
            Some((id, ..)) => self.joints.open(id),
            None if self.joints.name.is_empty() && (may_be_it || self.joints.is_blank()) => {
                self.joints.name = name.into()
            }
            None => self.joints.add(JointSet { name: name.into(), ..JointSet::default() }),
        }
    }

    /// Gives each named set the rows that it does not hold yet, and says which sets those were.
    fn share_out(&mut self, kind: Kind, incoming: &[Incoming], is_replacing: bool) -> Option<String> {
        let home = self.joints.open_id();
        let mut filled: Vec<(u32, &String)> = Vec::new();
        let mut replaced = Vec::new();
        for Incoming { source, names, .. } in incoming.iter().filter(|file| !file.is_shared_out()) {
            for name in *names {
                if self.is_held(kind, source, name) {
                    continue;
                }
                self.turn_to_set(name, names.len() == 1 || source.synthetic);
                let is_kept =
                    |held: &&Source| !is_replacing || incoming.iter().any(|file| file.source.file == held.file);
                let mut sources: Vec<Source> = self.sources(kind).iter().filter(is_kept).cloned().collect();
                replaced.extend((sources.len() < self.sources(kind).len()).then_some(name));
                sources.push(Source { share: Share::of_set(name), ..source.clone() });
                self.set_sources(kind, sources);
                if filled.iter().all(|(id, _)| *id != self.joints.open_id()) {
                    filled.push((self.joints.open_id(), name));
                }
            }
        }
        let &(first, _) = filled.first()?;
        let stays_home = !is_replacing && !self.joints.get_mut(home)?.files(kind).is_empty();
        self.joints.open(if stays_home || filled.iter().any(|(id, _)| *id == home) { home } else { first });
        let names: Vec<&String> = filled.into_iter().map(|(_, name)| name).collect();
        let mut remark = format!("The column of sets has filled {}.", list(&names, 8));
        if !replaced.is_empty() {
            remark += &format!(" That replaced the earlier files of {}, which Undo brings back.", list(&replaced, 8));
        }
        Some(remark)
    }
}
