//! What the user has chosen in one block of results. It outlasts their being calculated again.

use super::table::Arrangement;
use document::Row;
use document::chart::View;
use leptos::prelude::*;
use std::collections::BTreeMap;

/// What the charts and tables of one block of results share, and keep.
#[derive(Clone, Copy, Default)]
pub struct Choices {
    /// The row that is marked in every table and chart that has it.
    pub picked: RwSignal<Option<Row>>,
    /// Each under the caption and headings of its table.
    arrangements: StoredValue<BTreeMap<String, Arrangement>>,
    /// The part of each chart that is in view, under its title.
    pub views: StoredValue<BTreeMap<String, View>>,
}

impl Choices {
    /// Picks a row, or drops the pick if it is that row already.
    pub fn toggle(self, row: Option<Row>) {
        self.picked.update(|picked| *picked = if *picked == row { None } else { row });
    }

    /// How the table known as `table` was last arranged.
    pub fn arrangement(self, table: &str) -> Arrangement {
        self.arrangements.read_value().get(table).cloned().unwrap_or_default()
    }

    /// Keeps an arrangement for the next time that the table is shown.
    pub fn keep(self, table: &str, arrangement: Arrangement) {
        self.arrangements.write_value().insert(table.into(), arrangement);
    }
}
