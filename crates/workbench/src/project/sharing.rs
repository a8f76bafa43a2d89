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
    /// The file that it is, or is a newer copy of.
    earlier: Option<Source>,
    /// Whether that is another set's alone.
    is_elsewhere: bool,
}

impl Incoming<'_> {
    /// The file as it takes the place of a held one. A set that a newer copy does not name keeps the older one.
    fn in_place_of(&self, held: &Source) -> Option<Source> {
        if held.share.fits(self.names) {
            return Some(Source { share: held.share.clone(), ..self.source.clone() });
        }
        (held.file != self.source.file && held.share.rows != Rows::All).then(|| held.clone())
    }

    /// Whether it takes the place of a file that some set holds.
    fn follows(&self, held: &Source) -> bool {
        self.earlier.as_ref().is_some_and(|earlier| earlier.file == held.file)
    }

    /// The file as the open set holds it, whatever that is called.
    fn for_open_set(&self) -> Option<Source> {
        match &self.earlier {
            _ if self.is_elsewhere => None,
            Some(earlier) if earlier.share.fits(self.names) || !self.names.is_empty() => self.in_place_of(earlier),
            _ => self.names.is_empty().then(|| self.source.whole()),
        }
    }

    /// Whether it is only read in another way, so that a set which the user has removed stays away.
    fn is_shared_out(&self) -> bool {
        self.earlier.as_ref().is_some_and(|earlier| earlier.file == self.source.file && earlier.share.fits(self.names))
    }
}

/// The one among some files that this is a newer copy of. One of the very same name comes first.
fn earlier_copy<'a>(source: &Source, held: impl Iterator<Item = &'a Source>) -> Option<&'a Source> {
    held.filter(|old| is_newer_copy(source, old)).min_by_key(|old| old.name != source.name)
}

impl JointSet {
    /// Reads the files that it shares with the open set as that does, and takes their newer copies.
    fn follow(&mut self, kind: Kind, incoming: &[Incoming]) {
        let follower = |held: &Source| incoming.iter().find(|file| file.follows(held));
        let held = self.files(kind);
        let renewed = |held: &&Source| follower(held).map_or(Some(Source::clone(held)), |file| file.in_place_of(held));
        let sources: Vec<Source> = held.iter().filter_map(renewed).collect();
        let follows = |old: &Source, new: &Source| {
            old.file == new.file || follower(old).is_some_and(|file| file.source.file == new.file)
        };
        match kind {
            Kind::ShearTests => self.strength.tests.keep_through(sources, follows),
            _ => self.profiles.keep_through(sources, follows),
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
        let remarks = [self.share_out(kind, &incoming, is_replacing).or(remark), self.remark_on_older(kind, &incoming)];
        remarks.into_iter().flatten().reduce(|one, other| format!("{one} {other}"))
    }

    /// Names the sets that still hold a file of which a newer copy has come.
    fn remark_on_older(&self, kind: Kind, incoming: &[Incoming]) -> Option<String> {
        let is_older = |held: &Source| incoming.iter().any(|file| file.follows(held) && file.source.file != held.file);
        let keeping = self.titled_sets().into_iter().filter(|(_, _, set)| set.files(kind).into_iter().any(is_older));
        let titles: Vec<String> = keeping.map(|(_, title, _)| title).collect();
        (!titles.is_empty()).then(|| {
            format!("The newer copy has nothing for {}, so the earlier one still holds there.", list(&titles, 8))
        })
    }

    fn incoming<'a>(&self, kind: Kind, sources: Vec<Source>, sets: &'a [Vec<String>]) -> Vec<Incoming<'a>> {
        let arrival = self.arrival(kind, &sources);
        let open = self.sources(kind);
        let others = self.joints.all().filter(|(id, _)| *id != self.joints.open_id());
        let all: Vec<&Source> = others.flat_map(|(_, set)| set.files(kind)).collect();
        let incoming = |(place, source): (usize, Source)| {
            let earlier = match arrival {
                Arrival::Alone | Arrival::Added => open.get(place),
                Arrival::Copy => earlier_copy(&source, open.iter()),
                Arrival::Unrelated => None,
            };
            let in_other_sets = || earlier_copy(&source, all.iter().copied()).filter(|_| arrival == Arrival::Copy);
            let moved = earlier.is_none().then(in_other_sets).flatten();
            let names = sets.get(place).map_or(&[][..], Vec::as_slice);
            Incoming { names, is_elsewhere: moved.is_some(), earlier: earlier.or(moved).cloned(), source }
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

    /// Opens the set that has a name, or that another file knows by it. If there is none, the open one takes the name
    /// if it has none and `may_be_it`.
    fn turn_to_set(&mut self, name: &str, may_be_it: bool) {
        let is_it = |own: &str| fold(own) == fold(name);
        let was_renamed = |set: &JointSet| {
            let mut files = set.profiles.sources.iter().chain(&set.strength.tests.sources);
            files.any(|file| matches!(&file.share.rows, Rows::OfSet(own) if is_it(own)))
        };
        let named = self.joints.all().find(|(_, set)| is_it(&set.name));
        let known = named.or(self.joints.all().find(|(_, set)| was_renamed(set))).map(|(id, _)| id);
        match known {
            Some(id) => self.joints.open(id),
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
