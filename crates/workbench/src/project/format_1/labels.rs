//! Format 1 kept the measured JRC of profiles as the text that was typed. This gives each profile the value that it had.

use crate::features::profiles::{Input, Labels, ProfileKey, Results};
use crate::intake::{Answer, Role, Schema, read_table};
use crate::job::Context;
use base::stats::mean;
use formats::Table;

/// The labels that a text gave to these profiles. `None` if the text or the profiles cannot be read.
pub(super) fn of_text(text: &str, profiles: &Input, context: &Context) -> Option<Labels> {
    let table = read_table(text.as_bytes(), &[Answer::Role(0, Role::Name)], &Schema::TABLE).ok()?;
    let values = &table.columns.last().filter(|column| column.texts.is_empty())?.values;
    let results = profiles.results(context).ok()?;
    if table.columns.len() > 1 {
        return Some(by_name(&table, values, &results));
    }
    let mut labels = Labels::default();
    for (index, &jrc) in (0..results.analyses.len()).zip(values) {
        labels.set(results.key(index), jrc.is_finite().then_some(jrc));
    }
    (values.len() == results.analyses.len()).then_some(labels)
}

/// Each profile had the mean of the values beside its name, or else beside its specimen's, in any letter case.
fn by_name(table: &Table, values: &[f64], results: &Results) -> Labels {
    let rows = (0..values.len()).filter(|&row| values[row].is_finite());
    let given: Vec<(String, f64)> = rows.map(|row| (table.columns[0].label(row), values[row])).collect();
    let is_same = |one: &str, other: &str| one.to_lowercase() == other.to_lowercase();
    let value_of = |key: &String| {
        let values: Vec<f64> = given.iter().filter(|(name, _)| is_same(name, key)).map(|&(_, jrc)| jrc).collect();
        (!values.is_empty()).then(|| mean(&values))
    };
    let keys = |index: usize| {
        let trace = results.trace(index);
        [&trace.name].into_iter().chain(&trace.specimen)
    };
    let mut labels = Labels::default();
    for (name, jrc) in &given {
        // A name that no profile has is kept, so that the page can say so.
        if !(0..results.analyses.len()).flat_map(keys).any(|key| is_same(key, name)) {
            labels.set(&ProfileKey { file: String::new(), name: name.clone() }, Some(*jrc));
        }
    }
    for index in 0..results.analyses.len() {
        labels.set(results.key(index), keys(index).find_map(value_of));
    }
    labels
}
