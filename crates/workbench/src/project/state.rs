//! All that the user has opened, chosen and fitted.

use super::joint_set::JointSet;
use super::kind::Kind;
use super::list::OpenAmong;
use super::sections::Section;
use crate::features::forecast::{self, ModelChoice};
use crate::features::profiles::ProfileKey;
use crate::features::strength::StressUnit;
use crate::features::study;
use crate::intake::Source;
use rock::strength::Factors;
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
    /// The partial factors of every set.
    pub factors: Factors,
    /// What normal and shear stresses are shown in.
    pub stress_unit: StressUnit,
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

impl Project {
    /// The open files of one kind.
    pub fn sources(&self, kind: Kind) -> &[Source] {
        match kind {
            Kind::Profiles => &self.joints.profiles.sources,
            Kind::Scan => self.joints.surface.source.as_slice(),
            Kind::ShearTests => &self.joints.strength.tests.sources,
            Kind::Study => self.study.source.as_slice(),
            Kind::Rows => self.study.rows_to_predict.as_slice(),
            Kind::Drive => self.forecast.source.as_slice(),
        }
    }

    /// Every file with its kind, whether or not its set or study is the open one.
    pub fn all_sources(&self) -> Vec<(Kind, &Source)> {
        let of_kind = |kind: Kind| match kind {
            Kind::Study => self.study.all().flat_map(|(_, work)| &work.source).collect(),
            Kind::Rows => self.study.all().flat_map(|(_, work)| &work.rows_to_predict).collect(),
            Kind::Drive => Vec::from_iter(self.sources(kind)),
            _ => self.joints.all().flat_map(|(_, set)| set.files(kind)).collect(),
        };
        Kind::iter().flat_map(|kind| of_kind(kind).into_iter().map(move |source| (kind, source))).collect()
    }

    /// Every joint set with its id and a title that no other has, the oldest first.
    pub fn titled_sets(&self) -> Vec<(u32, String, &JointSet)> {
        self.joints.titled(|id, set| match set.name.trim() {
            "" => format!("Set {id}"),
            name => name.into(),
        })
    }

    /// Gives a profile of the open set to another set. `is_last` says that its file has no more here.
    pub fn move_profile(&mut self, key: &ProfileKey, is_last: bool, to: u32) {
        let mut own = self.joints.profiles.clone();
        let is_other = to != self.joints.open_id();
        if let Some(set) = self.joints.get_mut(to).filter(|_| is_other) {
            own.move_profile(key, is_last, &mut set.profiles);
            self.joints.profiles = own;
        }
    }

    /// The settings alone, of the joint sets and the open study, as a link carries them.
    pub fn without_data(&self) -> Self {
        let mut joints = self.joints.clone();
        joints.all_mut().for_each(JointSet::forget_files);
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
            joints,
            factors: self.factors,
            stress_unit: self.stress_unit,
            study: study.into(),
            forecast,
            toggled_sections: self.toggled_sections.clone(),
            ..Self::default()
        }
    }
}
