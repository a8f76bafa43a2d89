//! A scatter matrix: each pair of some variables, as the panels of one chart.

use super::axis::{Axis, Panel};
use super::data::{Chart, Mark, Series, Shape};
use base::stats::Span;

impl Chart {
    /// A panel for each pair of `variables`, which have a label and a value for each row.
    ///
    /// Each of `groups` has a name and the rows to draw in its colour. `name` says what a row is called.
    pub fn scatter_matrix(
        title: &str,
        variables: &[(String, &[f64])],
        groups: &[(String, Vec<usize>)],
        name: impl Fn(usize) -> String,
    ) -> Self {
        let panel = |(label, values): &(String, &[f64])| Panel {
            label: label.clone(),
            range: Axis::default().range(values.to_vec()),
        };
        let side = variables.len().saturating_sub(1);
        let x = Axis { panels: variables.iter().take(side).map(panel).collect(), ..Axis::default() };
        let y = Axis { panels: variables.iter().rev().take(side).map(panel).collect(), ..Axis::default() };
        // The last variable is at the bottom, against each of the others. Each level above has one panel fewer.
        let cells: Vec<[usize; 2]> =
            (0..side).flat_map(|level| (0..side - level).map(move |column| [column, level])).collect();
        let mut chart = Self::new(title, x, y).shape(Shape::Tall);
        chart = chart.guide(Mark::Hair, 6, cells.iter().flat_map(|&cell| border(cell)).collect());
        for (colour, (group, rows)) in groups.iter().enumerate() {
            let mut series = Series::new(group, Mark::Dots, Some(colour), Vec::new());
            for &[column, level] in &cells {
                let (_, across) = variables[column];
                let (_, up) = variables[side - level];
                for &row in rows {
                    let x = chart.x.panels[column].place(column, across[row]);
                    let y = chart.y.panels[level].place(level, up[row]);
                    series.points.push([x, y]);
                    series.names.push(name(row));
                }
            }
            chart.series.push(series);
        }
        chart
    }
}

/// The line around a panel, and a break after it.
fn border(cell: [usize; 2]) -> [[f64; 2]; 6] {
    let [Span { low: left, high: right }, Span { low: bottom, high: top }] = cell.map(Panel::room);
    [[left, bottom], [right, bottom], [right, top], [left, top], [left, bottom], [f64::NAN; 2]]
}
