//! How the user has arranged a table: its order, and the columns that they have added.

use crate::services::activity::Activity;
use document::{Direction, ResultTable};
use leptos::prelude::*;
use std::sync::Arc;
use workbench::job::Runner;
use workbench::project::TableOrder;

/// A longer table is sorted by a worker, so that the page is never held up.
const MOST_SORTED_HERE: usize = 3000;

/// The order and the columns of one table.
#[derive(Clone, Default)]
pub struct Arrangement {
    /// The column that orders the rows. `None` keeps the order that they came in.
    pub sort: Option<(usize, Direction)>,
    /// The optional columns that are shown.
    pub added: Vec<usize>,
}

impl Arrangement {
    /// The way in which a column is sorted, if it is.
    pub fn direction(&self, column: usize) -> Option<Direction> {
        self.sort.filter(|&(sorted, _)| sorted == column).map(|(_, direction)| direction)
    }

    /// Goes on to a column's next order: ascending, descending, and then the first order again.
    pub fn sort_by(&mut self, column: usize) {
        self.sort = match self.direction(column) {
            None => Some((column, Direction::Ascending)),
            Some(Direction::Ascending) => Some((column, Direction::Descending)),
            Some(Direction::Descending) => None,
        };
    }

    /// Adds an optional column, or takes it away together with its order.
    pub fn show(&mut self, column: usize, is_shown: bool) {
        self.added.retain(|&added| added != column);
        if is_shown {
            self.added.push(column);
        } else if self.direction(column).is_some() {
            self.sort = None;
        }
    }

    /// The columns that are shown, from the left.
    pub fn columns(&self, table: &ResultTable) -> Vec<usize> {
        let is_shown = |column: &usize| !table.columns[*column].is_optional || self.added.contains(column);
        (0..table.columns.len()).filter(is_shown).collect()
    }
}

/// The rows of a table from the top, as its arrangement changes. `sorting` does the work for a long table.
pub fn order(table: Arc<ResultTable>, arrangement: RwSignal<Arrangement>, sorting: Activity) -> RwSignal<Vec<usize>> {
    let rows = table.rows();
    let order = RwSignal::new((0..rows).collect());
    Effect::new(move |before: Option<Option<(usize, Direction)>>| {
        let sort = arrangement.read().sort;
        if sort == before.flatten() {
            return sort;
        }
        sorting.stop();
        match sort {
            None => order.set((0..rows).collect()),
            Some((column, direction)) if rows <= MOST_SORTED_HERE => order.set(table.columns[column].order(direction)),
            Some((column, direction)) => {
                let job = TableOrder(table.columns[column].clone(), direction);
                sorting.start(async move |pool| pool.run(job).await.map(|sorted| order.set(sorted)));
            }
        }
        sort
    });
    order
}
