//! How files enter a project, and which settings stay when one takes the place of another.

use super::kind::Kind;
use super::state::Project;
use crate::features::{profiles, strength, study, surfaces};
use crate::intake::{Made, Origin, Source};

use std::ops::Deref;

/// How new files stand to the open ones.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Arrival {
    /// None were open, or the same ones are now read in another way.
    Alone,
    /// They are the open ones and some more.
    Added,
    /// They are newer copies.
    Copy,
    /// They are other files.
    Unrelated,
}

/// Whether a file is another copy of an earlier one, and not that very file.
pub(super) fn is_newer_copy(new: &Source, old: &Source) -> bool {
    new.file != old.file && new.is_copy_of(old)
}

impl Project {
    /// Whether one of these files is a newer copy of an open one.
    fn is_revised_by(&self, kind: Kind, sources: &[Source]) -> bool {
        // Among thousands of files, a copy is looked for among the first.
        sources.iter().take(20).any(|new| self.sources(kind).iter().any(|old| is_newer_copy(new, old)))
    }

    /// Opens the newest study whose table is such, if there is one. Says whether there was.
    fn turn_to_study(&mut self, is_such: impl Fn(&Source) -> bool) -> bool {
        let found = self.study.all().rfind(|(_, work)| work.source.as_ref().is_some_and(&is_such)).map(|(id, _)| id);
        found.inspect(|&id| self.study.open(id)).is_some()
    }

    /// Opens the study of a public table, unless it is open or there is none. Says whether it is open now.
    pub fn turn_to(&mut self, origin: &Origin) -> bool {
        let is_from_there = |table: &Source| table.origin.as_ref() == Some(origin);
        self.study.source.as_ref().is_some_and(is_from_there) || self.turn_to_study(is_from_there)
    }

    /// Opens the study of which a table is a newer copy, unless the table belongs to the open study.
    pub(super) fn turn_to_earlier_copy(&mut self, kind: Kind, sources: &[Source]) {
        let (Kind::Study, [new]) = (kind, sources) else { return };
        if !self.study.source.as_ref().is_some_and(|old| old.file == new.file || new.is_copy_of(old)) {
            self.turn_to_study(|old| is_newer_copy(new, old));
        }
    }

    /// Whether it has a public file, or a drive that has been edited and so may have begun as that file.
    pub fn has_file_from(&self, kind: Kind, origin: &Origin) -> bool {
        let is_such = |source: &Source| source.origin.as_ref() == Some(origin) || source.made == Made::ByEditing;
        self.all_sources().iter().any(|(own, source)| *own == kind && is_such(source))
    }

    pub(super) fn arrival(&self, kind: Kind, sources: &[Source]) -> Arrival {
        let old = self.sources(kind);
        let are_kept = old.iter().map(|old| &old.file).eq(sources.iter().take(old.len()).map(|new| &new.file));
        if old.is_empty() || (are_kept && old.len() == sources.len()) {
            Arrival::Alone
        } else if are_kept {
            Arrival::Added
        } else if self.is_revised_by(kind, sources) {
            Arrival::Copy
        } else {
            Arrival::Unrelated
        }
    }

    /// Puts files in place. What was set for one file in particular passes only to a newer copy of it.
    pub fn set_sources(&mut self, kind: Kind, sources: Vec<Source>) {
        let arrival = self.arrival(kind, &sources);
        let first = sources.first().cloned();
        let is_new = |source: &Source| self.sources(kind).iter().all(|old| old.file != source.file);
        if kind.is_of_a_set() && sources.last().is_some_and(|source| !source.synthetic && is_new(source)) {
            strength::example::forget_rock(&mut self.joints.strength);
        }
        match kind {
            Kind::Scan if first.is_none() && self.joints.surface.all().count() > 1 => {
                self.joints.surface.remove_open(surfaces::Work::default());
            }
            Kind::Profiles => set_profiles(&mut self.joints.profiles, sources, arrival),
            Kind::Scan => set_scan(&mut self.joints.surface, first, arrival),
            Kind::ShearTests => set_shear_tests(&mut self.joints.strength, sources, arrival),
            Kind::Study if arrival == Arrival::Alone => self.study.source = first,
            Kind::Study => self.replace_table(first, arrival),
            Kind::Rows => self.study.rows_to_predict = first,
            Kind::Drive => self.forecast.source = first,
        }
    }

    /// Opens another table in a study of its own. A copy brings the open study's settings along, and takes its
    /// place if it has the very name and the user has not named the study. With no table, the study goes.
    fn replace_table(&mut self, source: Option<Source>, arrival: Arrival) {
        let Some(source) = source else { return self.study.remove_open(study::Work::default()) };
        let has_study = source.origin.as_ref().is_some_and(|origin| self.turn_to(origin));
        let has_same_name = self.study.source.as_ref().is_some_and(|old| old.name == source.name);
        match arrival {
            _ if has_study => {}
            Arrival::Copy if has_same_name && self.study.name.is_empty() => {}
            Arrival::Copy => self.study.add(study::Work { name: String::new(), ..self.study.deref().clone() }),
            Arrival::Alone | Arrival::Added | Arrival::Unrelated => self.study.add(study::Work::default()),
        }
        self.study.source = Some(source);
        self.study.fitted = None;
        self.study.explained_line = None;
    }
}

fn set_profiles(input: &mut profiles::Input, sources: Vec<Source>, arrival: Arrival) {
    match arrival {
        Arrival::Alone | Arrival::Added => input.sources = sources,
        Arrival::Copy => {
            input.keep_through(sources, |old, new| new.is_copy_of(old));
            input.preparation.count_implausible = false;
        }
        Arrival::Unrelated => *input = profiles::Input { sources, ..profiles::Input::default() },
    }
}

fn set_scan(work: &mut surfaces::Work, source: Option<Source>, arrival: Arrival) {
    match arrival {
        Arrival::Alone | Arrival::Added => {}
        Arrival::Copy => work.count_implausible = false,
        Arrival::Unrelated => *work = surfaces::Work::default(),
    }
    work.source = source;
}

/// The rock belongs to the joint set and stays, unless it came with the example's tests.
fn set_shear_tests(work: &mut strength::Work, sources: Vec<Source>, arrival: Arrival) {
    let were_synthetic = work.tests.sources.iter().any(|old| old.synthetic);
    if were_synthetic && sources.is_empty() && work.lent.contains(&strength::RockValue::Jcs) {
        strength::example::forget_rock(work);
    }
    match arrival {
        Arrival::Alone | Arrival::Added => {}
        Arrival::Copy => return work.tests.keep_through(sources, |old, new| new.is_copy_of(old)),
        Arrival::Unrelated => work.tests = strength::Tests::default(),
    }
    work.tests.sources = sources;
}
