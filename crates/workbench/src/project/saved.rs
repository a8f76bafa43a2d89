//! The saved form of a project.

use super::joint_set::JointSet;
use super::list::OpenAmong;
use super::sections::Section;
use super::state::{Details, Project};
use crate::features::{design, forecast, profiles, strength, study, surfaces};
use crate::job::{AssetId, assets_in, encode};
use crate::saved::{Json, Saveable, saved_enum, saved_settings};
use base::{Error, Result, error};
use rock::strength::Factors;

saved_settings! {
    Project as SavedWhole {
        name: String,
        lesson_step: Option<usize>,
        details: Details,
        #[serde(rename = "joint_sets")]
        joints: OpenAmong<JointSet>,
        factors: Factors,
        stress_unit: strength::StressUnit,
        #[serde(rename = "studies")]
        study: OpenAmong<study::Work>,
        forecast: forecast::Work,
        toggled_sections: Vec<Section>,
    }
}

saved_settings! {
    Details as SavedDetails {
        client: String,
        site: String,
        reference: String,
        prepared_by: String,
        checked_by: String,
        notes: String,
    }
}

saved_settings! {
    JointSet as SavedJointSet {
        name: String,
        profiles: profiles::Input,
        profile_detail: profiles::Detail,
        #[serde(rename = "scans")]
        surface: OpenAmong<surfaces::Work>,
        strength: strength::Work,
        adopted: design::Adopted,
    }
}

saved_enum! {
    Section as SavedSection {
        Profiles, Surface, Strength, Design, Study, Metrics, Exploration, Explanation, Race, Predictions, Forecast,
    }
}

impl Project {
    /// Reads the JSON of the current format, which must refer to no assets but these.
    pub(super) fn from_json<J: Json>(json: &str, assets: &[AssetId]) -> Result<Self> {
        let project = Self::from_form(J::read(json).map_err(garbled)?).map_err(|error| damaged(error.text))?;
        let (_, needed) = assets_in(|| encode(&project));
        match needed.iter().find(|id| !assets.contains(id)) {
            Some(missing) => Err(damaged(format!("assets/{} is missing", missing.as_str()))),
            None => Ok(project),
        }
    }
}

/// The error for anything that does not read as a project.
pub(super) fn damaged(cause: impl AsRef<str>) -> Error {
    let cause = cause.as_ref();
    error!(Unreadable, "This is not a Rockbench project, or it is damaged ({cause}). Nothing was changed.")
}

/// The same where a parser has failed, whose own words would mean nothing to the user.
pub(super) fn garbled<E>(_: E) -> Error {
    damaged("its contents are not in the form that Rockbench writes")
}
