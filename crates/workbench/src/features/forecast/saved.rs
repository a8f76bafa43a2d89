//! The saved forms of a forecast.

use super::settings::{ModelChoice, Rock, Settings, Work};
use crate::features::study::ModelId;
use crate::intake::Source;
use crate::saved::{Form, Saveable, saved_enum, saved_settings};
use base::Result;
use rock::tunnel::checks::Machine;
use rock::tunnel::{Property, forecast};

saved_settings! {
    Work as SavedWork {
        source: Option<Source>,
        settings: Settings,
        rock: Rock,
    }
}

saved_settings! {
    Settings as SavedSettings {
        model: ModelChoice,
        bearing_deg: Option<f64>,
        simulation: forecast::Settings,
        machine: Machine,
    }
}

saved_enum! {
    ModelChoice as SavedModelChoice {
        Automatic,
        Published(id: String),
        OfStudy(study: u32, model: ModelId),
    }
}

saved_settings! {
    forecast::Settings as SavedSimulation {
        utilisation_percent: f64,
        utilisation_low: Option<f64>,
        utilisation_high: Option<f64>,
        hours_per_day: f64,
        residual_length_m: Option<f64>,
        draws: u32,
        seed: u32,
    }
}

saved_settings! {
    Machine as SavedMachine {
        cutters: Option<f64>,
        thrust_kn: Option<f64>,
        rpm: Option<f64>,
        disc_diameter_mm: Option<f64>,
        tip_width_mm: Option<f64>,
        spacing_mm: Option<f64>,
    }
}

saved_enum! { Property as SavedProperty { Bi, Ucs, Alpha, Dpw, Bts } }

impl Saveable for Rock {
    type Form = Form<Vec<(Property, f64)>>;

    fn to_form(&self) -> Self::Form {
        self.0.to_form()
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        Vec::from_form(form).map(Self)
    }
}
