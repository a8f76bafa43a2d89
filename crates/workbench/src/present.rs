//! What the features share in showing their results.

use crate::intake::{Role, Source};
use base::NoticeKind;
use base::text::significant;
use document::{Document, ResultTable};
use rock::roughness::{Statistic, Statistics};
use rock::strength::Sample;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// One block of results.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Shown {
    /// Its text, tables, charts and notices, as both the page and the report show them.
    pub document: Document,
    /// What the user can pick among in this part, such as the profiles.
    pub choices: Vec<String>,
    /// The JRC that it has worked from, with the profiles behind that, for the fields to show.
    pub roughness: Option<(f64, Option<Sample>)>,
}

impl From<Document> for Shown {
    fn from(document: Document) -> Self {
        Self { document, ..Self::default() }
    }
}

/// Says so if any of the sources is generated.
pub(crate) fn mark_synthetic<'a>(document: &mut Document, sources: impl IntoIterator<Item = &'a Source>) {
    if let Some(source) = sources.into_iter().find(|source| source.synthetic) {
        document.warn(
            NoticeKind::Synthetic,
            format!("{}: these data are synthetic. They show the method and prove nothing about rock.", source.name),
        );
    }
}

pub(crate) fn yes_no(value: bool) -> String {
    if value { "Yes" } else { "No" }.into()
}

/// A setting that may be left out.
pub(crate) fn given(value: Option<f64>, otherwise: &str) -> String {
    value.map_or(otherwise.into(), |value| significant(value, 6))
}

/// Adds a column for each statistic of a profile.
pub(crate) fn with_statistics(table: ResultTable, rows: &[Statistics]) -> ResultTable {
    Statistic::VARIANTS.iter().fold(table, |table, &statistic| {
        table.number(Role::from(statistic).heading(), rows.iter().map(|row| row.get(statistic)))
    })
}

/// A value of an example, with no more decimals than a measured one would have.
pub(crate) fn rounded(value: f64, decimals: i32) -> f64 {
    (value * 10f64.powi(decimals)).round() / 10f64.powi(decimals)
}
