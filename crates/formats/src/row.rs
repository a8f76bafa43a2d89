//! The first rows of a table, from which its separator and its layout are found.

use crate::cell::{Cell, Content};
use base::Result;

/// How many rows are looked at.
pub const SAMPLE_ROWS: usize = 300;

/// Takes a row's number in the file and its cells, and returns whether to go on.
pub type Visit<'a> = &'a mut dyn FnMut(usize, &[Cell]) -> Result<bool>;
/// Goes through all rows of a file, from the first.
pub type Rows<'a> = &'a dyn Fn(Visit) -> Result<()>;

/// A row that is not empty.
#[derive(Clone)]
pub struct Row {
    /// Its number in the file, from 1.
    pub line: usize,
    pub cells: Vec<Cell<'static>>,
}

/// How many of some cells hold each kind of content.
pub struct Tally {
    pub numbers: usize,
    pub texts: usize,
}

impl Tally {
    pub fn of<'a>(cells: impl IntoIterator<Item = &'a Cell<'a>>) -> Self {
        let mut tally = Self { numbers: 0, texts: 0 };
        for cell in cells {
            match cell.content() {
                Content::Number { .. } | Content::Station(_) => tally.numbers += 1,
                Content::Text => tally.texts += 1,
                Content::Missing => {}
            }
        }
        tally
    }
}

impl Row {
    /// `None` for a row with nothing in it.
    pub fn of(line: usize, cells: &[Cell]) -> Option<Self> {
        let is_filled = cells.iter().any(|cell| !cell.is_empty());
        is_filled.then(|| Self { line, cells: cells.iter().cloned().map(Cell::into_owned).collect() })
    }

    pub fn numbers(&self) -> usize {
        Tally::of(&self.cells).numbers
    }

    /// Empty for a column that the row does not reach.
    pub fn text(&self, column: usize) -> String {
        self.cells.get(column).map(|cell| cell.text().into()).unwrap_or_default()
    }

    /// What these columns hold.
    pub fn tally(&self, columns: &[usize]) -> Tally {
        Tally::of(columns.iter().filter_map(|&column| self.cells.get(column)))
    }
}

/// The filled cells of a row as one line of text, without the mark of a comment.
pub fn joined(cells: &[Cell], is_spaced: bool) -> String {
    let texts: Vec<_> = cells.iter().filter(|cell| !cell.is_empty()).take(40).map(Cell::text).collect();
    uncommented(&texts.join(if is_spaced { " " } else { ", " })).into()
}

/// Text without the mark that makes it a comment.
pub fn uncommented(text: &str) -> &str {
    text.trim_start_matches(['#', '%', '/', '`']).trim()
}

/// Whether a row starts with the mark of a comment. "#1" is a name, and "#N/A" a gap.
pub fn has_comment_mark(cells: &[Cell]) -> bool {
    let Some(cell @ Cell::Text(text)) = cells.first() else { return false };
    let marked = text.strip_prefix(['#', '%']).is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()));
    (marked && cell.content() != Content::Missing) || text.starts_with("//") || text.starts_with("```")
}

/// Whether a row is a comment. "#A" before a row of numbers is a name.
pub fn is_comment(cells: &[Cell]) -> bool {
    let is_name = || {
        let rest = Tally::of(&cells[1..]);
        cells[0].text().chars().nth(1).is_some_and(char::is_alphabetic) && rest.numbers > rest.texts.max(1)
    };
    has_comment_mark(cells) && !is_name()
}

/// The largest of the values that occur most often.
pub fn most_common(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    values.chunk_by(usize::eq).max_by_key(|run| run.len()).map_or(0, |run| run[0])
}

/// Enough rows to show the layout. A very wide table gives fewer, and `check_width` may refuse it.
pub fn first_rows(rows: Rows, check_width: &dyn Fn(usize) -> Result<()>) -> Result<Vec<Row>> {
    let mut sample = Vec::new();
    let mut cells_seen = 0;
    rows(&mut |line, cells| {
        check_width(cells.iter().filter(|cell| !cell.is_empty()).count())?;
        sample.extend(Row::of(line, cells));
        cells_seen += cells.len();
        Ok(sample.len() < SAMPLE_ROWS && (cells_seen < 100_000 || (sample.len() < 20 && cells_seen < 2_000_000)))
    })?;
    Ok(sample)
}
