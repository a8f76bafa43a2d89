//! All that the user has opened, chosen and fitted, and how files enter and leave it.

use super::kind::Kind;
use super::list::OpenAmong;
use super::sections::Section;
use crate::features::forecast::{self, ModelChoice};
use crate::features::{profiles, strength, study, surfaces};
use crate::intake::{Made, Source};
use rock::roughness::Preparation;
use serde::{Deserialize, Serialize};
use std::ops::Deref;
use strum::IntoEnumIterator;

/// One job for one client.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Project {
    /// What the user calls it.
    pub name: String,
    /// In a lesson's project, the step whose settings it has, from 0.
    pub lesson_step: Option<usize>,
    /// For the front of the report.
    pub details: Details,
    /// The open joint set, among all.
    pub joints: OpenAmong<JointSet>,
    /// The open study, among all.
    pub study: OpenAmong<study::Work>,
    /// The planned drive.
    pub forecast: forecast::Work,
    /// The report's sections that the user has switched from their default.
    pub toggled_sections: Vec<Section>,
}

/// Who a report is for and from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Details {
    /// Who it is for.
    pub client: String,
    /// Where the rock is.
    pub site: String,
    /// The number of the job or the document.
    pub reference: String,
    /// Who did the work.
    pub prepared_by: String,
    /// Who checked it.
    pub checked_by: String,
    /// Free text, a paragraph to a line.
    pub notes: String,
}

/// The measurements of one set of joints.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct JointSet {
    /// What the user calls it.
    pub name: String,
    /// Its traces.
    pub profiles: profiles::Input,
    /// Which of them is shown in detail, and how.
    pub profile_detail: profiles::Detail,
    /// Its scan.
    pub surface: surfaces::Work,
    /// Its rock and its shear tests.
    pub strength: strength::Work,
}

impl Project {
    /// The open files of one kind.
    pub fn sources(&self, kind: Kind) -> &[Source] {
        match kind {
            Kind::Profiles => &self.joints.profiles.sources,
            Kind::Scan => self.joints.surface.source.as_slice(),
            Kind::ShearTests => self.joints.strength.source.as_slice(),
            Kind::Study => self.study.source.as_slice(),
            Kind::Rows => self.study.rows_to_predict.as_slice(),
            Kind::Drive => self.forecast.source.as_slice(),
        }
    }

    /// Every file with its kind, whether or not its study is the open one.
    pub fn all_sources(&self) -> Vec<(Kind, &Source)> {
        let of_kind = |kind: Kind| match kind {
            Kind::Study => self.study.all().flat_map(|(_, work)| &work.source).collect(),
            Kind::Rows => self.study.all().flat_map(|(_, work)| &work.rows_to_predict).collect(),
            _ => Vec::from_iter(self.sources(kind)),
        };
        Kind::iter().flat_map(|kind| of_kind(kind).into_iter().map(move |source| (kind, source))).collect()
    }

    /// Opens the study that a table belongs in, which is a new one unless the table is a study's own or its revision.
    fn make_room(&mut self, kind: Kind, sources: &[Source]) {
        let (Kind::Study, Some(new), Some(open)) = (kind, sources.first(), &self.study.source) else { return };
        // A study that the user has named is never replaced for its file's name.
        let is_revision = open.name == new.name && new.made != Made::ByPasting && self.study.name.is_empty();
        if is_revision || open.file == new.file {
            return;
        }
        let is_same_example = |old: &Source| new.origin.is_some() && old.origin == new.origin;
        let home =
            self.study.all().find(|(_, work)| work.source.as_ref().is_some_and(is_same_example)).map(|(id, _)| id);
        match home {
            Some(id) => self.study.open(id),
            None => {
                let settings = self.study.general_settings();
                self.study.add(study::Work { settings, ..study::Work::default() });
            }
        }
    }

    /// Puts files in place. With other files than before, what was said about the old ones' contents goes too.
    pub fn set_sources(&mut self, kind: Kind, sources: Vec<Source>) {
        self.make_room(kind, &sources);
        let old = self.sources(kind);
        let replaces = !old.is_empty() && !old.iter().map(|old| &old.file).eq(sources.iter().map(|new| &new.file));
        let first = sources.first().cloned();
        let joints = &mut *self.joints;
        match (kind, replaces) {
            (Kind::Profiles, true) => {
                let preparation = Preparation {
                    crop_from_mm: None,
                    crop_to_mm: None,
                    keep_spikes: false,
                    count_implausible: false,
                    ..joints.profiles.preparation.clone()
                };
                joints.profiles = profiles::Input { sources, preparation, labels: String::new() };
            }
            (Kind::Profiles, false) => joints.profiles.sources = sources,
            (Kind::Scan, true) => joints.surface = surfaces::Work { source: first, ..surfaces::Work::default() },
            (Kind::Scan, false) => joints.surface.source = first,
            (Kind::ShearTests, replaces) => {
                if replaces && joints.strength.source.as_ref().is_some_and(|old| old.synthetic) {
                    strength::example::forget_rock(&mut joints.strength);
                }
                joints.strength.source = first;
            }
            (Kind::Study, true) => self.replace_table(first),
            (Kind::Study, false) => self.study.source = first,
            (Kind::Rows, _) => self.study.rows_to_predict = first,
            (Kind::Drive, _) => self.forecast.source = first,
        }
    }

    /// Starts the open study afresh on another table. With none, the study goes.
    fn replace_table(&mut self, source: Option<Source>) {
        let blank = study::Work { settings: self.study.general_settings(), ..study::Work::default() };
        if source.is_some() {
            *self.study = study::Work {
                source,
                name: self.study.name.clone(),
                formulas_added: self.study.formulas_added,
                ..blank
            };
        } else {
            self.study.remove_open(blank);
        }
    }

    /// The settings alone, of the open joint set and the open study, as a link carries them.
    pub fn without_data(&self) -> Self {
        let mut joints = self.joints.deref().clone();
        joints.profiles.sources.clear();
        joints.profiles.labels.clear();
        joints.profile_detail.references = None;
        joints.surface.source = None;
        joints.strength.source = None;
        let study = study::Work {
            name: String::new(),
            source: None,
            fitted: None,
            rows_to_predict: None,
            ..self.study.deref().clone()
        };
        let mut forecast = forecast::Work { source: None, ..self.forecast.clone() };
        if let ModelChoice::OfStudy(id, _) = &mut forecast.settings.model {
            // The one study of a link has the first id. A model of another study must not pass for one of it.
            *id = if *id == self.study.open_id() { OpenAmong::<study::Work>::FIRST_ID } else { 0 };
        }
        Self {
            joints: joints.into(),
            study: study.into(),
            forecast,
            toggled_sections: self.toggled_sections.clone(),
            ..Self::default()
        }
    }
}
