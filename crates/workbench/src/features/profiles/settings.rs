//! The open profiles, and what the user has said about them.

use super::results::Results;
use crate::intake::{Schema, Source, read_table};
use crate::job::Context;
use base::stats::mean;
use base::text::count;
use base::{Result, ensure, error};
use formats::Column;
use rock::roughness::Preparation;
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// All that the results of a set of profiles depend on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// The files, each with one profile or many.
    pub sources: Vec<Source>,
    /// How each profile is levelled, cropped and cut into windows.
    pub preparation: Preparation,
    /// Measured JRC as the user typed or pasted it: a name and a value on each line, or values alone in order.
    pub labels: String,
}

/// How one profile is shown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    /// The profile's name. The first is shown if none has it.
    pub selected: String,
    /// Draws heights and lengths to the same scale.
    pub true_scale: bool,
    /// Real profiles to compare with by eye, in place of the generated ones.
    pub references: Option<Input>,
}

impl Input {
    /// Fails only if a file cannot be read, or no profile can be analysed.
    pub fn results(&self, context: &Context) -> Result<Rc<Results>> {
        Results::load(&self.sources, &self.preparation, context)
    }

    /// Whether any of the files is generated.
    pub fn is_synthetic(&self) -> bool {
        self.sources.iter().any(|source| source.synthetic)
    }

    /// Each profile's measured JRC, or NaN. Also the names among the labels that match no profile.
    pub fn measured(&self, results: &Results) -> Result<(Vec<f64>, Vec<String>)> {
        let profiles = results.analyses.len();
        let mut values: Vec<f64> = (0..profiles).map(|i| results.trace(i).measured_jrc.unwrap_or(f64::NAN)).collect();
        if self.labels.trim().is_empty() {
            return Ok((values, Vec::new()));
        }
        let table =
            read_table(self.labels.as_bytes(), &[], &Schema::TABLE).map_err(|error| error.within("Measured JRC"))?;
        let names = &table.columns[0];
        let labels = &table.columns[table.columns.len() - 1];
        if let Some((row, text)) = labels.texts.first() {
            return Err(error!(Invalid, "Measured JRC, line {}: '{text}' is not a number.", table.lines[*row]));
        }
        if table.columns.len() == 1 {
            ensure!(
                labels.values.len() == profiles,
                Invalid,
                "Measured JRC has {} for {}. Give one for each, or put each after its profile's name.",
                count(labels.values.len(), "value"),
                count(profiles, "profile")
            );
            return Ok((labels.values.clone(), Vec::new()));
        }
        let unmatched = match_by_name(names, labels, results, &mut values);
        Ok((values, unmatched))
    }
}

/// Sets each profile's value to the mean label of its name, or else of its specimen. Returns the names left over.
fn match_by_name(names: &Column, labels: &Column, results: &Results, values: &mut [f64]) -> Vec<String> {
    let mut by_name: HashMap<String, Vec<f64>> = HashMap::new();
    for (row, &label) in labels.values.iter().enumerate() {
        if label.is_finite() {
            by_name.entry(names.label(row).to_lowercase()).or_default().push(label);
        }
    }
    let mut used = HashSet::new();
    for (index, value) in values.iter_mut().enumerate() {
        let trace = results.trace(index);
        let mut keys = std::iter::once(&trace.name).chain(&trace.specimen).map(|name| name.to_lowercase());
        if let Some(key) = keys.find(|key| by_name.contains_key(key)) {
            *value = mean(&by_name[&key]);
            used.insert(key);
        }
    }
    let mut unmatched: Vec<String> = by_name.into_keys().filter(|name| !used.contains(name)).collect();
    unmatched.sort();
    unmatched
}
