//! The measured JRC of profiles: typed, pasted, or taken from shear tests.

use super::results::{ProfileKey, Results};

use base::stats::mean;
use base::text::{count, fold, list};
use base::{Result, ensure, error};
use formats::typed_number;

use rock::strength::ShearTest;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap};

/// The measured JRC of each profile that has one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Labels(pub BTreeMap<ProfileKey, f64>);

/// A profile as it stands beside its label.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Listed {
    /// What its label is kept under.
    pub key: ProfileKey,
    /// What the page calls it.
    pub name: String,
    /// By its headline equation.
    pub jrc: f64,
    /// The measured JRC that its file gives, which a label overrides.
    pub in_file: Option<f64>,
}

/// The labels that shear tests give.
#[derive(Serialize, Deserialize)]
pub struct FromTests {
    /// Never empty.
    pub labels: Labels,
    /// The names of the tests or specimens that match no profile.
    pub unmatched: Vec<String>,
}

impl FromTests {
    /// How many profiles were labelled, and which tests labelled none.
    pub fn remark(&self) -> String {
        let labelled = format!("Labelled {} from the shear tests.", count(self.labels.0.len(), "profile"));
        match self.unmatched.as_slice() {
            [] => labelled,
            names => format!("{labelled} No profile matches {}.", list(names, 8)),
        }
    }
}

impl Labels {
    /// Gives a profile its value, or with `None` takes it away.
    pub fn set(&mut self, profile: &ProfileKey, jrc: Option<f64>) {
        match jrc {
            Some(jrc) => self.0.insert(profile.clone(), jrc),
            None => self.0.remove(profile),
        };
    }

    /// Takes cells from a spreadsheet: names beside values, or values alone for the profiles from `first` on.
    /// Nothing changes unless all of them can be taken.
    pub fn paste(&mut self, cells: &str, profiles: &[Listed], first: usize) -> Result<()> {
        let mut pasted = self.clone();
        for (index, line) in cells.trim_end_matches(['\r', '\n']).lines().enumerate() {
            let row = index + 1;
            let (name, value) = line.split_once('\t').map_or((None, line), |(name, value)| (Some(name.trim()), value));
            let profile = match name {
                Some(name) => profiles.iter().find(|profile| profile.name == name),
                None => profiles.get(first + index),
            };
            let jrc = typed_number(value);
            if index == 0 && name.is_some() && profile.is_none() && jrc.is_none() {
                // The headings were copied too.
                continue;
            }
            let profile = profile.ok_or_else(|| match name {
                Some(name) => error!(Invalid, "Pasted row {row}: no profile is named {name}."),
                None => error!(Invalid, "Pasted row {row}: there are more values than profiles."),
            })?;
            ensure!(jrc.is_some() || value.trim().is_empty(), Invalid, "Pasted row {row}: '{value}' is not a number.");
            pasted.set(&profile.key, jrc);
        }
        *self = pasted;
        Ok(())
    }

    /// Each profile's measured JRC: its label, or else its file's, or NaN. Also the labels that no profile has.
    pub fn of_profiles(&self, results: &Results) -> (Vec<f64>, Vec<String>) {
        let value = |index: usize| {
            self.0.get(results.key(index)).copied().or(results.trace(index).measured_jrc).unwrap_or(f64::NAN)
        };
        let mut unmatched = self.0.clone();
        for key in &results.set.keys {
            unmatched.remove(key);
        }
        ((0..results.analyses.len()).map(value).collect(), unmatched.into_keys().map(|key| key.name).collect())
    }
}

/// What one way of matching tests to profiles gives. `keys` holds each profile's key, and `tests` each test's.
fn matched(tests: &[(&str, f64)], keys: &[Option<&str>], results: &Results) -> FromTests {
    let is_exact = tests.iter().any(|(key, _)| keys.contains(&Some(key)));
    let spelled = |key: &str| if is_exact { key.to_string() } else { fold(key) };
    let mut by_key: HashMap<String, Vec<f64>> = HashMap::new();
    for &(key, jrc) in tests {
        by_key.entry(spelled(key)).or_default().push(jrc);
    }
    let mut labels = Labels::default();
    let mut unmatched: BTreeMap<String, &str> = tests.iter().map(|&(key, _)| (spelled(key), key)).collect();
    for (index, key) in keys.iter().enumerate() {
        if let Some((key, jrcs)) = key.and_then(|key| by_key.get_key_value(&spelled(key))) {
            labels.set(results.key(index), Some((100.0 * mean(jrcs)).round() / 100.0));
            unmatched.remove(key);
        }
    }
    FromTests { labels, unmatched: unmatched.into_values().map(String::from).collect() }
}

/// Gives each profile the mean JRC of the tests on its specimen. Where the profiles name no specimens, their own
/// names stand in. Only if no specimen matches do the tests' own names count. Names match as text, so 01 is not 1.
pub fn from_tests(tests: &[(&ShearTest, f64)], are_named: bool, results: &Results) -> Result<FromTests> {
    let traces = || (0..results.analyses.len()).map(|index| results.trace(index));
    let specimens: Vec<Option<&str>> = traces().map(|trace| trace.specimen.as_deref()).collect();
    let names: Vec<Option<&str>> = traces().map(|trace| Some(trace.name.as_str())).collect();
    let by_specimen: Vec<(&str, f64)> =
        tests.iter().filter_map(|(test, jrc)| Some((test.specimen.as_deref()?, *jrc))).collect();
    let by_name: Vec<(&str, f64)> = tests.iter().filter(|_| are_named).map(|(test, jrc)| (&*test.name, *jrc)).collect();
    ensure!(
        !(by_specimen.is_empty() && by_name.is_empty()),
        Missing,
        "No profile was labelled, since the tests have no names. Add a column Specimen that names the profiles."
    );
    let labels_any = |outcome: &FromTests| !outcome.labels.0.is_empty();
    let best = if by_specimen.is_empty() || specimens.iter().all(Option::is_none) {
        let by_own_names = || {
            let outcomes = [&specimens, &names].into_iter().map(|keys| matched(&by_name, keys, results));
            outcomes.filter(labels_any).min_by_key(|outcome| outcome.unmatched.len())
        };
        Some(matched(&by_specimen, &names, results)).filter(labels_any).or_else(by_own_names)
    } else {
        Some(matched(&by_specimen, &specimens, results)).filter(labels_any)
    };
    best.ok_or_else(|| {
        let mut of_tests: Vec<&str> = by_specimen.iter().chain(&by_name).map(|(key, _)| *key).collect();
        let mut of_profiles: Vec<&str> = specimens.iter().chain(&names).copied().flatten().collect();
        of_tests.dedup();
        of_profiles.dedup();
        error!(
            Missing,
            "No profile was labelled, since no name matches. The tests have {}; the profiles have {}.",
            list(&of_tests, 6),
            list(&of_profiles, 6)
        )
    })
}
