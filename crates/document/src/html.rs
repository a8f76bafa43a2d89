//! A document's blocks as HTML that prints on A4, with every name escaped.

pub use html_escape::encode_text as escape;

use crate::blocks::{Block, Figure};
use crate::chart::{self, Chart, Shape};
use crate::math::typeset;
use crate::table::{Column, ResultTable};
use base::Result;
use base::text::count;

/// A longer table is cut short in the report, and is whole in the workbook.
pub const MOST_ROWS: usize = 300;
/// About as many characters as fit across an A4 page. A wider table goes on below itself.
const PAGE_CHARACTERS: usize = 104;

/// One block, in pieces that can be laid out one at a time.
pub fn block(block: &Block) -> Result<Vec<String>> {
    let html = match block {
        Block::Heading(heading) => format!("<h4>{}</h4>", escape(heading)),
        Block::Text(paragraph) => format!("<p>{}</p>", escape(paragraph)),
        Block::Notice(notice) => {
            format!("<p class=\"said {0}\"><b>{0}.</b> {1}</p>", notice.label(), escape(&notice.text))
        }
        Block::Equation { label, text: equation, .. } => {
            format!("<p><b>{}</b> {}</p>", escape(label), typeset(equation))
        }
        Block::Copies(_) => return Ok(Vec::new()),
        Block::Table(result) => return Ok(table(result)),
        Block::Figures(figures) => answers(figures),
        Block::Charts(charts) => return charts.iter().map(chart_figure).collect(),
    };
    Ok(vec![html])
}

/// The headline results as one `<div>`.
fn answers(figures: &[Figure]) -> String {
    let paragraphs = figures.iter().map(|figure| {
        format!("<p>{}<b>{}</b>{}</p>", escape(&figure.label), escape(&figure.value), escape(&figure.detail))
    });
    format!("<div class=\"answers\">{}</div>", paragraphs.collect::<String>())
}

/// A chart as a `<figure>` with its caption and its SVG.
fn chart_figure(chart: &Chart) -> Result<String> {
    let (class, width) = match chart.shape {
        Shape::Wide | Shape::Tall => ("whole", 860),
        Shape::Small => ("third", 280),
        Shape::Normal | Shape::Polar | Shape::Stereonet => ("half", 420),
    };
    let label = html_escape::encode_double_quoted_attribute(&chart.title);
    let labelled_tag = format!("<svg role=\"img\" aria-label=\"{label}\" ");
    let svg = chart::svg(chart, width, false)?.replacen("<svg ", &labelled_tag, 1);
    Ok(format!("<figure class=\"{class}\"><figcaption>{}</figcaption>{svg}</figure>", escape(&chart.title)))
}

/// A `<table>` for each band of columns, and then the footnote.
fn table(table: &ResultTable) -> Vec<String> {
    let rows = table.rows().min(MOST_ROWS);
    let caption = escape(&table.caption);
    let mut html = Vec::new();
    for (number, band) in bands(table, rows).iter().enumerate() {
        let continued = if number > 0 { ", continued" } else { "" };
        let head = table_row(table, band, None);
        let body: String = (0..rows).map(|row| table_row(table, band, Some(row))).collect();
        html.push(format!(
            "<table><caption>{caption}{continued}</caption><thead>{head}</thead><tbody>{body}</tbody></table>"
        ));
    }
    let cut = if table.rows() > MOST_ROWS {
        format!("The first {MOST_ROWS} of {}. The workbook has them all. ", count(table.rows(), "row"))
    } else {
        String::new()
    };
    html.push(format!("<p class=\"foot\">{cut}{}</p>", escape(&table.footnote)));
    html
}

/// The indices of the columns, in groups that fit across a page. Each group starts with the names of the rows.
fn bands(table: &ResultTable, rows: usize) -> Vec<Vec<usize>> {
    let names_width = column_width(&table.columns[0], rows);
    let mut bands = vec![vec![0]];
    let mut used = names_width;
    for (index, column) in table.columns.iter().enumerate().skip(1) {
        let width = column_width(column, rows);
        used += width;
        match bands.last_mut() {
            Some(band) if used <= PAGE_CHARACTERS => band.push(index),
            _ => {
                bands.push(vec![0, index]);
                used = names_width + width;
            }
        }
    }
    bands
}

/// How many characters a column takes. Text wraps, so it counts for no more than a readable column.
fn column_width(column: &Column, rows: usize) -> usize {
    let longest_cell = (0..rows).map(|row| column.shown(row).chars().count()).max().unwrap_or(0);
    let longest_word = column.heading.split(' ').map(|word| word.chars().count()).max().unwrap_or(0);
    2 + longest_cell.min(24).max(longest_word)
}

/// One `<tr>` of a band of columns. With no row, it holds their headings.
fn table_row(table: &ResultTable, band: &[usize], row: Option<usize>) -> String {
    let cell = |&index: &usize| {
        let column = &table.columns[index];
        let class = if column.numbers().is_some() { " class=\"n\"" } else { "" };
        match row {
            None => format!("<th scope=\"col\"{class}>{}</th>", escape(&column.heading)),
            Some(row) if index == 0 => format!("<th scope=\"row\"{class}>{}</th>", content(column, row)),
            Some(row) => format!("<td{class}>{}</td>", content(column, row)),
        }
    };
    let class = if row.is_some() && row == table.highlighted { " class=\"highlighted\"" } else { "" };
    format!("<tr{class}>{}</tr>", band.iter().map(cell).collect::<String>())
}

/// What a cell holds. A number carries its full value.
fn content(column: &Column, row: usize) -> String {
    let shown = column.shown(row);
    match column.full_value(row) {
        Some(value) => format!("<data value=\"{value}\">{shown}</data>"),
        None if column.is_formula => typeset(&shown),
        None => escape(&shown).into(),
    }
}
