//! Rows among the data that are none: comments, notes, and the title and header of a further block.

use crate::cell::{Cell, Content};
use crate::column::Column;
use crate::heading::Heading;
use crate::layout::Layout;
use crate::row::{Row, has_comment_mark, is_comment, joined};
use base::text::stem;

/// The text of a row that is no data, which is empty where it only repeats the header. `None` for any other row.
pub fn aside(
    cells: &[Cell],
    contents: &[Content],
    layout: &Layout,
    columns: &[Column],
    is_spaced: bool,
) -> Option<String> {
    let first = contents.iter().position(|content| *content != Content::Missing)?;
    if contents[first] != Content::Text {
        return None;
    }
    let texts = contents.iter().filter(|content| **content == Content::Text).count();
    let is_wordy = contents.iter().all(|content| matches!(content, Content::Text | Content::Missing));
    if is_wordy && let Some(header) = layout.header.iter().find(|header| repeats(header, cells, first)) {
        let renamed = |(column, cell): &(usize, &Cell)| cell.text() != header.text(*column);
        let names: Vec<Cell> = cells.iter().enumerate().filter(renamed).map(|(_, cell)| cell.clone()).collect();
        return Some(joined(&names, is_spaced));
    }
    let is_note = is_wordy && layout.width > 1 && (texts == 1 || is_spaced);
    // Text cannot be a name in a column of numbers.
    let is_out_of_place = || {
        let is_like_title = |title: &Row| stem(&title.text(first)) == stem(&cells[first].text());
        let is_filled = |title: &&Row| !title.text(first).is_empty();
        layout.numeric.contains(&first)
            && !(columns[first].holds_names && fills_table(contents, layout))
            && (has_comment_mark(cells)
                || (!fills_table(contents, layout) && layout.titles.iter().filter(is_filled).any(is_like_title)))
    };
    (is_comment(cells) || is_note || is_out_of_place()).then(|| joined(cells, is_spaced))
}

/// Whether a row has the several numbers that a row of data with one bad cell would have.
fn fills_table(contents: &[Content], layout: &Layout) -> bool {
    let numbers = contents.iter().filter(|content| matches!(content, Content::Number { .. })).count();
    numbers > 1 && numbers + 1 >= layout.numeric.len()
}

/// Whether a row starts as a row of the header does, and states the same units.
fn repeats(header: &Row, cells: &[Cell], first: usize) -> bool {
    let same_unit = |(column, cell): (usize, &Cell)| {
        cell.is_empty() || Heading::parse(&cell.text()).unit == Heading::parse(&header.text(column)).unit
    };
    let heading = header.text(first);
    let label = cells[first].text();
    let starts_alike = heading == label || (header.cells.len() == 1 && stem(&heading) == stem(&label));
    starts_alike && cells.iter().enumerate().all(same_unit)
}
