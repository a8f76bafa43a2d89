//! A chart's data as a table.

use super::axis::{Axis, X, Y};
use super::data::Chart;
use crate::table::ResultTable;

/// One row of a chart's data table.
struct DataRow<'a> {
    series: &'a str,
    /// The row that the point stands for. Empty for none.
    name: &'a str,
    point: [f64; 2],
    /// NaN for a point of a series.
    field_value: f64,
}

impl Chart {
    /// The drawn values, for readers who cannot see the drawing and for download.
    pub fn table(&self) -> ResultTable {
        let rows = self.data_rows();
        let caption = format!("Data of the chart: {}", self.title);
        let mut table = ResultTable::new(caption, "Series", rows.iter().map(|row| row.series));
        if self.series.iter().any(|series| !series.names.is_empty()) {
            table = table.text(&self.row_kind, rows.iter().map(|row| row.name)).naming(&self.row_kind);
        }
        table = with_axis(table, &self.x, "x", rows.iter().map(|row| row.point[X]).collect());
        if self.y.categories.is_empty() {
            table = table.naming(&self.x.label);
        }
        table = with_axis(table, &self.y, "y", rows.iter().map(|row| row.point[Y]).collect());
        if !self.y.categories.is_empty() {
            table = table.naming(&self.row_kind);
        }
        match &self.field {
            Some(field) => table.number(&field.label, rows.iter().map(|row| row.field_value)),
            None => table,
        }
    }

    /// A row for each point of the data, and then for each cell of the field.
    fn data_rows(&self) -> Vec<DataRow<'_>> {
        let mut rows = Vec::new();
        for datum in self.datums() {
            let series = if datum.series.name.is_empty() { &self.title } else { &datum.series.name };
            rows.push(DataRow { series, name: datum.name, point: datum.point, field_value: f64::NAN });
        }
        if let Some(field) = &self.field {
            for (index, &value) in field.values.iter().enumerate() {
                let point = field.centre(index);
                rows.push(DataRow { series: &field.label, name: "", point, field_value: value.into() });
            }
        }
        rows
    }
}

/// Adds the columns for places along an axis. `letter` heads them where the axis has no label.
fn with_axis(table: ResultTable, axis: &Axis, letter: &str, places: Vec<f64>) -> ResultTable {
    if !axis.categories.is_empty() {
        return table.text("Name", places.iter().map(|&place| axis.category(place).map_or("", String::as_str)));
    }
    if axis.panels.is_empty() {
        return table.number(if axis.label.is_empty() { letter } else { &axis.label }, places);
    }
    let readings = || places.iter().map(|&place| axis.reading(place));
    let table = table.text(format!("Variable {letter}"), readings().map(|(label, _)| label));
    table.mixed(letter, readings().map(|(_, value)| value))
}
