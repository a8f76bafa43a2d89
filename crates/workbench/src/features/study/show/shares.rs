//! The columns that every table of importance shares has.

use crate::features::study::scene::Scene;
use document::ResultTable;

/// Adds a column of shares for each input. Each of `rows` has a share for every input.
pub fn with_shares(mut table: ResultTable, scene: &Scene, rows: &[&Vec<f64>]) -> ResultTable {
    for (input, name) in scene.data.names().into_iter().enumerate() {
        table = table.fixed(format!("{name} (%)"), 1, rows.iter().map(|row| row[input]));
    }
    table
}
