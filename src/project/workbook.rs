//! Result tables as files for a spreadsheet.

use crate::document::{Block, Cells, Digits, Document, ResultTable};
use crate::job::{Asset, Context, Job, Raw};
use crate::{Result, error};
use rust_xlsxwriter::{Format, Workbook, XlsxError};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct TableCsv(pub ResultTable);

impl Job for TableCsv {
    type Output = Asset<Raw>;

    fn run(self, context: &Context) -> Result<Asset<Raw>> {
        context.store_file(self.0.to_csv()?)
    }
}

/// The longest text that a cell holds.
fn cell_text(text: &str) -> &str {
    &text[..text.floor_char_boundary(32_000)]
}

fn add_sheet(workbook: &mut Workbook, table: &ResultTable, taken: &mut Vec<String>) -> Result<(), XlsxError> {
    let plain: String = table
        .caption
        .chars()
        .map(|c| if "[]:*?/\\'".contains(c) || c.is_control() || c.len_utf16() > 1 { ' ' } else { c })
        .collect();
    let name = |copy: usize| match copy {
        1 => plain.chars().take(31).collect::<String>(),
        _ => format!("{} {copy}", plain.chars().take(27).collect::<String>()),
    };
    let name = (1..).map(name).find(|name| !taken.contains(&name.to_lowercase())).unwrap_or_default();
    taken.push(name.to_lowercase());
    let (sheet, bold) = (workbook.add_worksheet().set_name(name)?, Format::new().set_bold());
    sheet.set_freeze_panes(1, 1)?;
    for (column, at) in table.columns.iter().zip(0..) {
        sheet.write_string_with_format(0, at, cell_text(&column.heading), &bold)?;
        let widest = (0..table.rows().min(50))
            .map(|row| column.shown(row).chars().count())
            .chain([column.heading.chars().count()])
            .max();
        sheet.set_column_width(at, widest.unwrap_or(0).clamp(8, 60) as f64 + 2.0)?;
        let format = match column.cells {
            Cells::Numbers(_, Digits::Fixed(decimals)) => Format::new().set_num_format(format!("{:.decimals$}", 0.0)),
            _ => Format::new(),
        };
        for row in 0..table.rows() {
            match column.numbers() {
                Some(values) if values[row].is_finite() => {
                    sheet.write_number_with_format(row as u32 + 1, at, values[row], &format)?
                }
                Some(_) => continue,
                None => sheet.write_string(row as u32 + 1, at, cell_text(&column.shown(row)))?,
            };
        }
    }
    Ok(())
}

/// A sheet for each table, and one with every notice and footnote.
pub(super) fn write(sections: &[(&str, Document)]) -> Result<Vec<u8>> {
    let mut notes: Vec<(&str, &str, String)> = Vec::new();
    for (title, document) in sections {
        for block in &document.blocks {
            match block {
                Block::Notice(notice) => notes.push((title, notice.level(), notice.text().into())),
                Block::Figures(figures) => notes
                    .extend(figures.iter().map(|f| (*title, f.label.as_str(), format!("{}. {}", f.value, f.detail)))),
                Block::Equation { label, text, .. } => notes.push((title, label, text.clone())),
                Block::Table(table) if !table.footnote.is_empty() => {
                    notes.push((title, &table.caption, table.footnote.clone()))
                }
                Block::Text(text) => notes.push((title, "Remark", text.clone())),
                _ => {}
            }
        }
    }
    let notes = ResultTable::new("Answers and notices", "Section", notes.iter().map(|note| note.0))
        .text("About", notes.iter().map(|note| note.1))
        .text("Text", notes.iter().map(|note| &note.2));
    let (mut workbook, mut taken) = (Workbook::new(), Vec::new());
    let mut tables = [&notes].into_iter().chain(sections.iter().flat_map(|section| section.1.tables()));
    let written = tables
        .try_for_each(|table| add_sheet(&mut workbook, table, &mut taken))
        .and_then(|()| workbook.save_to_buffer());
    written.map_err(|cause| error!("The workbook could not be written: {cause}"))
}
