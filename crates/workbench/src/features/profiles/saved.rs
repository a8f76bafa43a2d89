//! The saved forms of the profiles.

use super::labels::Labels;
use super::results::ProfileKey;
use super::settings::{Detail, Input};
use crate::intake::Source;
use crate::saved::{Form, Saveable, saved_settings, saved_struct};
use base::Result;
use rock::roughness::Preparation;

saved_struct! { ProfileKey as SavedProfileKey { file: String, name: String } }

impl Saveable for Labels {
    /// Each profile, and its JRC.
    type Form = Form<Vec<(ProfileKey, f64)>>;

    fn to_form(&self) -> Self::Form {
        Vec::from_iter(self.0.clone()).to_form()
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        Ok(Self(Vec::from_form(form)?.into_iter().collect()))
    }
}

saved_settings! {
    Input as SavedInput {
        sources: Vec<Source>,
        preparation: Preparation,
        labels: Labels,
        left_out: Vec<ProfileKey>,
    }
}

saved_settings! {
    Preparation as SavedPreparation {
        level: bool,
        crop_from_mm: Option<f64>,
        crop_to_mm: Option<f64>,
        window_mm: f64,
        keep_spikes: bool,
        count_implausible: bool,
        interval_mm: Option<f64>,
    }
}

saved_settings! {
    Detail as SavedDetail {
        selected: String,
        true_scale: bool,
        references: Option<Input>,
    }
}
