//! Excel's .xlsx. Calamine streams the cells, and the XML says which are merged or hidden.

use super::archive::Archive;
use super::stored::{Allowance, Stored, Value};
use super::xml::{self, Tag};
use super::{damaged, is_visible_worksheet};
use base::Result;
use calamine::{DataRef, Dimensions, Reader, Xlsx, XlsxCellReader};
use memchr::memmem;
use std::collections::HashMap;
use std::io::Cursor;

/// The cells of a sheet, one at a time.
type Cells<'a, 'file> = XlsxCellReader<'a, Cursor<&'file [u8]>>;

/// The visible worksheets.
pub fn read(bytes: &[u8], archive: Archive, allowance: &mut Allowance) -> Result<Vec<Stored>> {
    let contents = Contents::read(&archive)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut sheets = Vec::new();
    for listed in workbook.sheets_metadata().iter().filter(|sheet| is_visible_worksheet(sheet)) {
        let path = contents.paths.get(&listed.name).ok_or_else(|| damaged(listed))?;
        let mut sheet = Stored::named(&listed.name);
        let part = archive.required_part(path)?;
        read_arrangement(part, &mut sheet)?;
        // A formula ends with `</f>`, perhaps with a prefix.
        let may_have_formulas = memmem::find(part, b"f>").is_some();
        sheets.push((sheet, may_have_formulas));
    }
    // The cells can then use the room that the XML took.
    drop(archive);
    for (sheet, may_have_formulas) in &mut sheets {
        let cells = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        match may_have_formulas {
            true => read_values_and_formulas(cells, sheet, contents.was_calculated, allowance)?,
            false => read_values(cells, sheet, allowance)?,
        }
    }
    Ok(sheets.into_iter().map(|(sheet, _)| sheet).collect())
}

/// What the workbook's own part says.
#[derive(Default)]
struct Contents {
    /// The path of each sheet's part, by the sheet's name.
    paths: HashMap<String, String>,
    /// Whether a spreadsheet program saved it. Other programs ask for a calculation on opening, or say nothing.
    was_calculated: bool,
}

impl Contents {
    /// Follows the links from the archive to the workbook, and from there to its sheets.
    fn read(archive: &Archive) -> Result<Self> {
        let main = links(archive, "")?.into_iter().find(|link| link.kind.ends_with("/officeDocument"));
        let path = main.map_or("xl/workbook.xml".into(), |link| link.path);
        let sheet_paths: HashMap<_, _> = links(archive, &path)?.into_iter().map(|link| (link.id, link.path)).collect();
        let mut contents = Self::default();
        xml::each_tag(archive.required_part(&path)?, &mut |name, tag| match name {
            "sheet" => {
                let path = xml::text(tag, "id").and_then(|id| sheet_paths.get(id.as_ref()).cloned());
                contents.paths.extend(xml::text(tag, "name").map(String::from).zip(path));
            }
            "calcPr" => {
                let calculates_on_opening = xml::flag(tag, "fullCalcOnLoad") == Some(true);
                let calculates_on_saving = xml::flag(tag, "calcOnSave") != Some(false);
                contents.was_calculated = calculates_on_saving && !calculates_on_opening;
            }
            _ => {}
        })?;
        Ok(contents)
    }
}

/// A link from one part of the archive to another.
struct Link {
    id: String,
    kind: String,
    path: String,
}

/// The links of the part at a path. The empty path stands for the archive itself.
fn links(archive: &Archive, path: &str) -> Result<Vec<Link>> {
    let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let part = archive.part(&format!("{folder}_rels/{file}.rels")).unwrap_or_default();
    let mut links = Vec::new();
    xml::each_tag(part, &mut |_, tag| {
        let attribute = |name| xml::text(tag, name).unwrap_or_default().into_owned();
        let [id, kind, target] = ["Id", "Type", "Target"].map(attribute);
        let path = if target.starts_with('/') { target } else { format!("{folder}{target}") };
        links.push(Link { id, kind, path });
    })?;
    Ok(links)
}

/// Adds a sheet's merged blocks and its hidden rows and columns.
fn read_arrangement(part: &[u8], sheet: &mut Stored) -> Result<()> {
    let mut row: u32 = 0;
    let mut visit = |name: &str, tag: &Tag| match name {
        "row" => {
            row = xml::number(tag, "r").unwrap_or(row.saturating_add(1));
            if is_hidden(tag, "ht") {
                sheet.hidden_rows.extend(row.checked_sub(1).map(|row| row..=row));
            }
        }
        "col" if is_hidden(tag, "width") => {
            let [first, last] = ["min", "max"].map(|end| xml::number::<u32>(tag, end)?.checked_sub(1));
            sheet.hidden_columns.extend(first.zip(last).map(|(first, last)| first..=last));
        }
        "mergeCell" => sheet.merges.extend(xml::text(tag, "ref").and_then(|name| block(&name))),
        _ => {}
    };
    pieces_to_search(part).into_iter().try_for_each(|piece| xml::each_tag(piece, &mut visit))
}

/// The XML before and after the cells, which are nearly all of it, or the whole if a row may be hidden.
fn pieces_to_search(part: &[u8]) -> Vec<&[u8]> {
    let is_followed_by = |name: &str, values: &[&str]| {
        let after_quote = |at: usize| part.get(at + name.len() + 1..).unwrap_or_default();
        memmem::find_iter(part, name).any(|at| values.iter().any(|value| after_quote(at).starts_with(value.as_bytes())))
    };
    let may_hide_rows = is_followed_by("hidden=", &["1", "true"]) || is_followed_by(" ht=", &["0"]);
    let cells_start = memmem::find(part, b"sheetData").and_then(|at| memchr::memrchr(b'<', &part[..at]));
    match cells_start.zip(memmem::rfind(part, b"sheetData")) {
        Some((start, end)) if !may_hide_rows => vec![&part[..start], &part[end..]],
        _ => vec![part],
    }
}

/// Whether a row or column is hidden, by hand or by a filter, or has been dragged to no size.
fn is_hidden(tag: &Tag, size: &str) -> bool {
    xml::flag(tag, "hidden") == Some(true) || xml::number(tag, size) == Some(0.0)
}

/// The block of cells with a name such as "A2:B4".
fn block(name: &str) -> Option<Dimensions> {
    let (first, last) = name.split_once(':')?;
    Some(Dimensions { start: place(first)?, end: place(last)? })
}

/// The row and column, from 0, of the cell with a name such as "B4".
fn place(name: &str) -> Option<(u32, u32)> {
    let (letters, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    let mut column: u32 = 0;
    for letter in letters.bytes().filter(u8::is_ascii_alphabetic) {
        column = column.checked_mul(26)?.checked_add(u32::from(letter.to_ascii_uppercase() - b'A') + 1)?;
    }
    let row: u32 = digits.parse().ok()?;
    Some((row.checked_sub(1)?, column.checked_sub(1)?))
}

/// Adds the filled cells of a sheet that has no formulas, which is quicker than looking for them in each.
fn read_values(mut cells: Cells, sheet: &mut Stored, allowance: &mut Allowance) -> Result<()> {
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        sheet.add(cell.get_position(), Value::of_borrowed(cell.get_value()), allowance)?;
    }
    Ok(())
}

/// Adds a sheet's filled cells, and marks the formulas that have no result or may have none.
fn read_values_and_formulas(
    mut cells: Cells,
    sheet: &mut Stored,
    was_calculated: bool,
    allowance: &mut Allowance,
) -> Result<()> {
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        let is_formula = cell.formula.is_some();
        let value = match cell.value {
            DataRef::Empty if is_formula => Some(Value::Uncalculated),
            DataRef::Float(0.0) if is_formula && !was_calculated => Some(Value::DoubtfulZero),
            DataRef::DateTime(date) if is_formula && !was_calculated && date.as_f64() == 0.0 => {
                Some(Value::DoubtfulZero)
            }
            data => {
                sheet.has_results |= is_formula;
                Value::of_borrowed(&data)
            }
        };
        sheet.add(cell.pos, value, allowance)?;
    }
    Ok(())
}
