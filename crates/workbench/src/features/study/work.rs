//! One study of a project: its table, what the user has chosen, and what was fitted.

use super::fitted::Study;
use super::model_id::ModelId;
use super::settings::{Settings, TypedFormula};
use super::view::{ExploreSettings, MixtureSettings, RaceSettings, Subject, TypedRow, View};
use crate::intake::Source;
use learn::formula::Limit;
use serde::{Deserialize, Serialize};

/// One of a project's studies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Work {
    /// What the user calls it. Empty for the name of its table.
    pub name: String,
    /// The table.
    pub source: Option<Source>,
    /// How it is fitted and validated.
    pub settings: Settings,
    /// How many formulas have ever been added, so that no number is given twice.
    pub formulas_added: u32,
    /// The latest finished fit. It counts only while it belongs to the source and the settings.
    pub fitted: Option<Study>,
    /// The model that is shown in detail. `None` for the recommended one.
    pub model: Option<ModelId>,
    /// For the first look at the table.
    pub explore: ExploreSettings,
    /// For its latent classes.
    pub mixture: MixtureSettings,
    /// The levels of the noise study.
    pub noise_percent: [Option<f64>; 3],
    /// The row that is explained, by its number in the file.
    pub explained_line: Option<u32>,
    /// Explains the typed row in its place.
    pub explain_typed_row: bool,
    /// For the optimisers' race.
    pub race: RaceSettings,
    /// A table of new rows.
    pub rows_to_predict: Option<Source>,
    /// One new row.
    pub typed_row: TypedRow,
}

impl Default for Work {
    fn default() -> Self {
        Self {
            name: String::new(),
            source: None,
            settings: Settings::default(),
            formulas_added: 0,
            fitted: None,
            model: None,
            explore: ExploreSettings::default(),
            mixture: MixtureSettings::default(),
            noise_percent: [0.5, 1.0, 5.0].map(Some),
            explained_line: None,
            explain_typed_row: false,
            race: RaceSettings::default(),
            rows_to_predict: None,
            typed_row: TypedRow::default(),
        }
    }
}

impl Work {
    /// Its name, or else its table's.
    pub fn title(&self) -> String {
        match (self.name.trim(), &self.source) {
            ("", Some(source)) => source.name.clone(),
            (name, _) => name.into(),
        }
    }

    /// Whether a fit, whole or in part, is of this table with these settings.
    pub fn is_answered_by(&self, study: &Study) -> bool {
        self.source.as_ref().is_some_and(|source| study.answers(source, &self.settings))
    }

    /// The finished fit, if it still counts.
    pub fn current(&self) -> Option<&Study> {
        self.fitted.as_ref().filter(|study| self.is_answered_by(study))
    }

    /// Adds a formula under a number of its own.
    pub fn add_formula(&mut self, text: String, limits: Vec<Limit>) {
        let highest = self.settings.formulas.iter().map(|formula| formula.number).max().unwrap_or(0);
        self.formulas_added = self.formulas_added.max(highest).saturating_add(1);
        self.settings.formulas.push(TypedFormula { number: self.formulas_added, text, limits });
    }

    /// Removes a formula. The others keep their numbers, and stay chosen where they were.
    pub fn remove_formula(&mut self, id: &ModelId) {
        self.settings.formulas.retain(|formula| formula.id() != *id);
        self.model.take_if(|chosen| chosen == id);
        self.race.formula.take_if(|chosen| chosen == id);
    }

    /// The noise study at the chosen levels.
    pub fn noise_view(&self) -> View {
        View::Noise(self.noise_percent.into_iter().flatten().collect())
    }

    /// The explanation of the chosen row.
    pub fn one_row_view(&self) -> View {
        View::OneRow(if self.explain_typed_row {
            Subject::Typed(self.typed_row.clone())
        } else {
            Subject::Line(self.explained_line)
        })
    }

    /// The predictions for the new rows.
    pub fn predict_view(&self) -> View {
        View::Predict(self.rows_to_predict.clone(), self.typed_row.clone())
    }
}
