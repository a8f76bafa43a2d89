//! The saved forms of a study.

use super::candidates::{Candidate, Failure, Method};
use super::columns::Preset;
use super::dataset::{Dataset, Labels};
use super::fitted::{Entry, Study};
use super::folds::Folds;
use super::model_id::{Family, ModelId};
use super::settings::{Settings, TypedFormula, Validation};
use super::view::{ExploreSettings, MixtureSettings, RaceSettings, TypedRow};
use super::work::Work;
use crate::intake::{Source, Variable};
use crate::job::Asset;
use crate::saved::{Form, Saveable, saved_enum, saved_settings, saved_struct};
use base::random::Seed;
use base::{Notice, Result};
use learn::explore::mixture::Covariance;
use learn::folds::Split;
use learn::formula::Limit;
use learn::stack::Combiner;
use learn::tuning::Tuning;
use learn::validate::SplitResult;
use learn::{Learner, Model};
use std::ops::Range;

saved_settings! {
    Work as SavedWork {
        name: String,
        source: Option<Source>,
        settings: Settings,
        formulas_added: u32,
        fitted: Option<Study>,
        model: Option<ModelId>,
        explore: ExploreSettings,
        mixture: MixtureSettings,
        noise_percent: [Option<f64>; 3],
        explained_line: Option<u32>,
        explain_typed_row: bool,
        race: RaceSettings,
        rows_to_predict: Option<Source>,
        typed_row: TypedRow,
    }
}

saved_settings! {
    Settings as SavedSettings {
        seed: u32,
        validation: Validation,
        folds: u32,
        repeats: u32,
        tuning: Tuning,
        combiner: Option<Combiner>,
        paper: bool,
        standardise: bool,
        goss: bool,
        left_out: Vec<Family>,
        formulas: Vec<TypedFormula>,
        interval_mm: Option<f64>,
    }
}

saved_enum! { Validation as SavedValidation { Automatic, Holdout, Shuffled, Groups, Blocks } }

saved_enum! { Family as SavedFamily { Linear, Gam, Svr, Forest, Bagging, LevelWise, LeafWise, Mlp, Stack } }

saved_struct! {
    TypedFormula as SavedTypedFormula {
        number: u32,
        text: String,
        limits: Vec<Limit>,
    }
}

saved_settings! {
    ExploreSettings as SavedExploreSettings {
        rho: f64,
    }
}

saved_enum! { Covariance as SavedCovariance { Full, Tied, Diagonal, Spherical } }

saved_settings! {
    MixtureSettings as SavedMixtureSettings {
        covariance: Covariance,
        classes: Option<u32>,
        steps: Option<u32>,
        seed: u32,
    }
}

saved_settings! {
    RaceSettings as SavedRaceSettings {
        formula: Option<ModelId>,
        seeds: u32,
        generations: u32,
    }
}

saved_struct! {
    Study as SavedStudy {
        source: Source,
        asked: Settings,
        settings: Settings,
        version: String,
        data: Asset<Dataset>,
        folds: Asset<Folds>,
        preset: Preset,
        inputs: Vec<Variable>,
        target: Variable,
        rows: usize,
        splits: usize,
        entries: Vec<Entry>,
        waiting: Vec<Candidate>,
        #[serde(default)]
        failures: Vec<Failure>,
        notices: Vec<Notice>,
    }
}

saved_struct! {
    Entry as SavedEntry {
        candidate: Candidate,
        results: Asset<Vec<SplitResult>>,
        model: Asset<Model>,
        fold_models: Asset<Vec<Model>>,
    }
}

saved_struct! {
    Candidate as SavedCandidate {
        id: ModelId,
        method: Method,
        caveat: String,
    }
}

saved_struct! {
    Failure as SavedFailure {
        id: ModelId,
        cause: String,
    }
}

saved_enum! { Preset as SavedPreset { Jrc, Tbm, Plain } }

saved_struct! {
    Labels as SavedLabels {
        column: String,
        names: Vec<String>,
        #[serde(with = "base::packed")]
        of_row: Vec<u32>,
    }
}

saved_struct! {
    Dataset as SavedDataset {
        preset: Preset,
        inputs: Vec<Variable>,
        target: Variable,
        #[serde(with = "base::packed")]
        values: Vec<f64>,
        #[serde(with = "base::packed")]
        y: Vec<f64>,
        #[serde(with = "base::packed")]
        lines: Vec<u32>,
        #[serde(with = "base::packed")]
        chainage_m: Vec<f64>,
        specimens: Option<Labels>,
        #[serde(with = "base::packed")]
        copy_of: Vec<u32>,
        classes: Option<Labels>,
        unused: Vec<String>,
        interval_mm: Option<f64>,
        #[serde(default, rename = "remarks")]
        notices: Vec<Notice>,
    }
}

saved_struct! {
    Folds as SavedFolds {
        validation: Validation,
        splits: Vec<Split>,
        ranking: Range<usize>,
        first_repeat: Range<usize>,
        shuffled: Range<usize>,
        description: String,
        seed: Seed,
    }
}

impl Saveable for ModelId {
    type Form = String;

    fn to_form(&self) -> Self::Form {
        self.0.clone()
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        Ok(Self(form))
    }
}

impl Saveable for TypedRow {
    type Form = Vec<(String, f64)>;

    fn to_form(&self) -> Self::Form {
        self.0.clone()
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        Ok(Self(form))
    }
}

/// How a model is fitted.
#[derive(serde::Serialize, serde::Deserialize)]
pub enum SavedMethod {
    Single { learner: Form<Learner>, is_base: bool },
    Stack,
}

impl Saveable for Method {
    type Form = SavedMethod;

    fn to_form(&self) -> Self::Form {
        match self {
            Self::Single { learner, is_base } => SavedMethod::Single { learner: learner.to_form(), is_base: *is_base },
            Self::Stack => SavedMethod::Stack,
        }
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        Ok(match form {
            SavedMethod::Single { learner, is_base } => Self::Single { learner: Learner::from_form(learner)?, is_base },
            SavedMethod::Stack => Self::Stack,
        })
    }
}
