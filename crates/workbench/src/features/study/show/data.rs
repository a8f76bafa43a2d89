//! The study's table, described and drawn along its chainage.

use crate::features::study::dataset::Dataset;
use crate::intake::Variable;
use crate::topic::Topic;
use base::stats::{correlation, mean, order, pick, sd};
use document::chart::{Chart, Shape, zip};
use document::{Document, ResultTable};
use learn::columns;

/// Small charts are drawn for at most this many variables.
pub const MOST_PANELS: usize = 12;

/// The inputs and then the target, each with its values.
pub fn variables(data: &Dataset) -> Vec<(&Variable, Vec<f64>)> {
    data.inputs.iter().zip(columns(data.x())).chain([(&data.target, data.y.clone())]).collect()
}

/// The positions of the highest scores, in their own order.
pub fn leading(scores: &[f64], most: usize) -> Vec<usize> {
    let negated: Vec<f64> = scores.iter().map(|score| -score.abs()).collect();
    let mut leading: Vec<usize> = order(&negated).into_iter().take(most).collect();
    leading.sort_unstable();
    leading
}

/// What the row at each place of `rows` is called: its number in the file.
pub fn row_names(data: &Dataset, rows: &[usize]) -> impl Fn(usize) -> String {
    |place| data.lines[rows[place]].to_string()
}

/// Values of some rows, as points in order of chainage.
pub fn along_chainage(data: &Dataset, rows: &[usize], values: &[f64]) -> Vec<[f64; 2]> {
    let chainage = pick(&data.chainage_m, rows);
    pick(&zip(&chainage, values), &order(&chainage))
}

/// Writes the descriptive statistics and, where there is a chainage, the leading variables along it.
pub fn show(data: &Dataset, document: &mut Document) {
    let all = variables(data);
    let strengths: Vec<f64> = all.iter().map(|(_, values)| correlation(values, &data.y)).collect();

    document.table(
        ResultTable::new("Descriptive statistics", "Variable", all.iter().map(|(variable, _)| variable.label()))
            .mixed("Min", all.iter().map(|(variable, _)| variable.range.low))
            .mixed("Max", all.iter().map(|(variable, _)| variable.range.high))
            .mixed("Mean", all.iter().map(|(_, values)| mean(values)))
            .mixed("Standard deviation", all.iter().map(|(_, values)| sd(values)))
            .fixed(format!("Correlation with {}", data.target.name), 3, strengths.clone()),
    );
    if data.chainage_m.is_empty() {
        return;
    }
    document.heading(Topic::DataAlongTunnel);
    let rows: Vec<usize> = (0..data.rows()).collect();
    for (variable, values) in leading(&strengths, MOST_PANELS).into_iter().map(|k| &all[k]) {
        let chart = Chart::new(format!("{} along the tunnel", variable.name), "Chainage (m)", variable.label());
        document.chart(chart.shape(Shape::Small).line("", 0, along_chainage(data, &rows, values)));
    }
}
