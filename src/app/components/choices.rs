//! What the user has chosen in one block of results. It outlasts their being calculated again.

use super::table::Arrangement;
use document::Row;
use leptos::prelude::*;

/// The picked row and the arrangement of each table, shared by the charts and tables of one block of results.
#[derive(Clone, Copy, Default)]
pub struct Choices {
    /// The row that is marked in every table and chart that has it.
    pub picked: RwSignal<Option<Row>>,
    /// Each under the caption and headings of its table.
    arrangements: StoredValue<Vec<(String, Arrangement)>>,
}

impl Choices {
    /// Picks a row, or drops the pick if it is that row already.
    pub fn toggle(self, row: Option<Row>) {
        self.picked.update(|picked| *picked = if *picked == row { None } else { row });
    }

    /// How the table known as `table` was last arranged.
    pub fn arrangement(self, table: &str) -> Arrangement {
        let all = self.arrangements.read_value();
        all.iter().find(|(known, _)| known == table).map(|(_, arrangement)| arrangement.clone()).unwrap_or_default()
    }

    /// Keeps an arrangement for the next time that the table is shown.
    pub fn keep(self, table: &str, arrangement: Arrangement) {
        let mut all = self.arrangements.write_value();
        all.retain(|(known, _)| known != table);
        all.push((table.into(), arrangement));
    }
}
