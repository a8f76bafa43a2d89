//! Result tables as files for a spreadsheet.

use crate::blocks::{Block, Document};
use crate::table::{Cells, ResultTable};
use base::digits::Digits;
use base::{Result, error};
use rust_xlsxwriter::{Format, Workbook, XlsxError};

/// The longest text that a cell holds.
fn cell_text(text: &str) -> &str {
    &text[..text.floor_char_boundary(32_000)]
}

/// The caption as a name that Excel allows, numbered if it is among those `taken`, which are in lower case.
fn sheet_name(caption: &str, taken: &[String]) -> String {
    let plain: String = caption
        .chars()
        .map(|c| if "[]:*?/\\'".contains(c) || c.is_control() || c.len_utf16() > 1 { ' ' } else { c })
        .collect();
    let name = |copy: usize| match copy {
        1 => plain.chars().take(31).collect::<String>(),
        _ => format!("{} {copy}", plain.chars().take(27).collect::<String>()),
    };
    (1..).map(name).find(|name| !taken.contains(&name.to_lowercase())).unwrap_or_default()
}

/// Writes a table to a new sheet, and adds that sheet's name to those `taken`.
fn add_sheet(workbook: &mut Workbook, table: &ResultTable, taken: &mut Vec<String>) -> Result<(), XlsxError> {
    let name = sheet_name(&table.caption, taken);
    taken.push(name.to_lowercase());
    let sheet = workbook.add_worksheet().set_name(name)?;
    let bold = Format::new().set_bold();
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

/// The table of everything that the documents say outside their tables and charts.
fn notes(sections: &[(&str, Document)]) -> ResultTable {
    struct Note<'a> {
        section: &'a str,
        about: &'a str,
        text: String,
    }
    let mut notes = Vec::new();
    for (section, document) in sections {
        let mut add = |about, text| notes.push(Note { section, about, text });
        for block in &document.blocks {
            match block {
                Block::Notice(notice) => add(notice.label(), notice.text.clone()),
                Block::Figures(figures) => {
                    for figure in figures {
                        add(&figure.label, format!("{}. {}", figure.value, figure.detail));
                    }
                }
                Block::Equation { label, text, .. } => add(label, text.clone()),
                Block::Table(table) if !table.footnote.is_empty() => add(&table.caption, table.footnote.clone()),
                Block::Text(text) => add("Remark", text.clone()),
                _ => {}
            }
        }
    }
    ResultTable::new("Answers and notices", "Section", notes.iter().map(|note| note.section))
        .text("About", notes.iter().map(|note| note.about))
        .text("Text", notes.iter().map(|note| &note.text))
}

/// A sheet for each table, and one with every notice and footnote.
pub fn write(sections: &[(&str, Document)]) -> Result<Vec<u8>> {
    let notes = notes(sections);
    let mut workbook = Workbook::new();
    let mut taken = Vec::new();
    let mut tables = [&notes].into_iter().chain(sections.iter().flat_map(|(_, document)| document.tables()));
    let written = tables
        .try_for_each(|table| add_sheet(&mut workbook, table, &mut taken))
        .and_then(|()| workbook.save_to_buffer());
    written.map_err(|cause| error!(Platform, "The workbook could not be written: {cause}"))
}

/// The names of the first cells of a sheet's second row: A2, B2 and so on.
pub fn second_row_cells(count: usize) -> Vec<String> {
    (0..count).map(|column| format!("{}2", rust_xlsxwriter::utility::column_number_to_name(column as u16))).collect()
}
