//! OpenDocument's .ods, from its XML.
//!
//! Calamine would hold the rectangle about each sheet's cells, and does not say which of them are merged or hidden.

use super::archive::Archive;
use super::stored::{Allowance, Entry, Run, Stored, Value};
use super::xml::{self, Tag};
use super::{damaged, has_password};
use base::Result;
use calamine::{Data, Dimensions};
use memchr::memmem;
use quick_xml::escape::unescape;
use quick_xml::events::Event;
use std::collections::HashSet;

/// A place in the XML, which moves on as it is read.
type Reader<'a> = quick_xml::Reader<&'a [u8]>;

/// The visible worksheets.
pub fn read(archive: &Archive, allowance: &mut Allowance) -> Result<Vec<Stored>> {
    let manifest = archive.part("META-INF/manifest.xml").unwrap_or_default();
    if memmem::find(manifest, b"encryption-data").is_some() {
        return Err(has_password());
    }
    let reader = &mut xml::reader(archive.required_part("content.xml")?);
    let mut style = String::new();
    let mut hidden_styles = HashSet::new();
    let mut sheets = Vec::new();
    while let Some(tag) = next_tag(reader, "office:document-content")? {
        match tag.name().as_ref() {
            "style:style" => style = xml::text(&tag, "style:name").unwrap_or_default().into(),
            "style:table-properties" if xml::flag(&tag, "table:display") == Some(false) => {
                hidden_styles.insert(style.clone());
            }
            "table:table" => {
                let style = xml::text(&tag, "table:style-name");
                let is_visible = style.is_none_or(|style| !hidden_styles.contains(style.as_ref()));
                match xml::text(&tag, "table:name") {
                    Some(name) if is_visible => sheets.push(read_sheet(reader, &name, allowance)?),
                    _ => skip(reader, &tag)?,
                }
            }
            _ => {}
        }
    }
    Ok(sheets)
}

/// The next opening tag, or `None` at the end of the element named `within`.
fn next_tag<'a>(reader: &mut Reader<'a>, within: &str) -> Result<Option<Tag<'a>>> {
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => return Ok(Some(tag)),
            Event::End(tag) if tag.name().as_ref() == within => return Ok(None),
            Event::Eof => return Err(damaged(within)),
            _ => {}
        }
    }
}

/// Passes over the rest of the element that a tag opened.
fn skip(reader: &mut Reader, tag: &Tag) -> Result<()> {
    reader.read_to_end(tag.name()).map(drop).map_err(damaged)
}

/// The rows or columns from `first` on that a tag stands for, by the attribute that counts them.
fn run(tag: &Tag, first: u32, count: &str) -> Run {
    let count: u32 = xml::number(tag, count).unwrap_or(1);
    first..=first.saturating_add(count.saturating_sub(1))
}

/// Whether a row or column is hidden, by hand or by a filter.
fn is_hidden(tag: &Tag) -> bool {
    xml::text(tag, "table:visibility").is_some_and(|visibility| visibility != "visible")
}

/// The columns and rows up to the end of a sheet.
fn read_sheet(reader: &mut Reader, name: &str, allowance: &mut Allowance) -> Result<Stored> {
    let mut sheet = Stored::named(name);
    let mut next_row = 0;
    let mut next_column = 0;
    while let Some(tag) = next_tag(reader, "table:table")? {
        match tag.name().as_ref() {
            "table:table-column" => {
                let columns = run(&tag, next_column, "table:number-columns-repeated");
                next_column = columns.end().saturating_add(1);
                sheet.hidden_columns.extend(is_hidden(&tag).then_some(columns));
            }
            "table:table-row" => {
                let rows = run(&tag, next_row, "table:number-rows-repeated");
                next_row = rows.end().saturating_add(1);
                read_row(reader, &rows, &mut sheet, allowance)?;
                sheet.hidden_rows.extend(is_hidden(&tag).then_some(rows));
            }
            "table:shapes" => skip(reader, &tag)?,
            _ => {}
        }
    }
    Ok(sheet)
}

/// Adds the cells up to the end of a row, to each of the equal rows that it stands for.
fn read_row(reader: &mut Reader, rows: &Run, sheet: &mut Stored, allowance: &mut Allowance) -> Result<()> {
    let mut next_column = 0;
    while let Some(tag) = next_tag(reader, "table:table-row")? {
        let columns = run(&tag, next_column, "table:number-columns-repeated");
        next_column = columns.end().saturating_add(1);
        let Some(value) = read_value(reader, &tag)? else { continue };
        let length = |run: &Run| ((run.end() - run.start()) as usize).saturating_add(1);
        allowance.spend(length(rows).saturating_mul(length(&columns)).saturating_mul(value.size()))?;
        for row in rows.clone() {
            sheet.entries.extend(columns.clone().map(|column| Entry { row, column, value: value.clone() }));
        }
        let start = (*rows.start(), *columns.start());
        let bottom = *run(&tag, *rows.start(), "table:number-rows-spanned").end();
        let right = *run(&tag, *columns.start(), "table:number-columns-spanned").end();
        if (bottom, right) != start {
            sheet.merges.push(Dimensions { start, end: (bottom, right) });
        }
    }
    Ok(())
}

/// The value of the cell that a tag opened. `None` if it is empty.
fn read_value(reader: &mut Reader, cell: &Tag) -> Result<Option<Value>> {
    let shown = read_text(reader, cell)?;
    let attribute = |name: &str| xml::text(cell, name);
    let data = if attribute("calcext:value-type").is_some_and(|kind| kind == "error") {
        Data::Error(calamine::CellErrorType::NA)
    } else if let Some(number) = xml::number(cell, "office:value") {
        Data::Float(number)
    } else if let Some(value) = xml::flag(cell, "office:boolean-value") {
        Data::Bool(value)
    } else if let Some(text) =
        ["office:string-value", "office:date-value", "office:time-value"].into_iter().find_map(attribute)
    {
        Data::String(text.into())
    } else if shown.is_none() && attribute("table:formula").is_some() {
        return Ok(Some(Value::Uncalculated));
    } else {
        Data::String(shown.unwrap_or_default())
    };
    Ok(Value::of(data))
}

/// The paragraphs up to the end of a cell, without its comment or drawings. `None` if it has none.
fn read_text(reader: &mut Reader, cell: &Tag) -> Result<Option<String>> {
    let mut paragraphs: Vec<String> = Vec::new();
    loop {
        let piece = match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => match tag.name().as_ref() {
                "text:p" | "text:line-break" => {
                    paragraphs.push(String::new());
                    continue;
                }
                "text:s" | "text:tab" => " ".into(),
                name if name.starts_with("text:") => continue,
                _ => {
                    skip(reader, &tag)?;
                    continue;
                }
            },
            Event::Text(text) => text.xml10_content(),
            Event::GeneralRef(name) => unescape(&format!("&{};", &*name)).map_err(damaged)?.into_owned().into(),
            Event::End(tag) if tag.name() == cell.name() => break,
            Event::Eof => return Err(damaged(cell)),
            _ => continue,
        };
        if let Some(paragraph) = paragraphs.last_mut() {
            paragraph.push_str(&piece);
        }
    }
    Ok((!paragraphs.is_empty()).then(|| paragraphs.join("\n")))
}
