//! Text to rows of cells: finds the separator, then splits.

use crate::cell::Cell;
use crate::row::{Row, SAMPLE_ROWS, most_common};
use base::{Result, ensure, error};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use std::borrow::Cow;

/// Stands for runs of spaces and tabs.
const SPACES: u8 = b' ';
/// For a single column, whose commas are decimal.
const NO_SEPARATOR: u8 = 0x1f;

/// The bytes as text, in the encoding that fits them best.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    // The detector is slow, and learns nothing from ASCII.
    let start = encoding_rs::Encoding::ascii_valid_up_to(bytes).saturating_sub(80);
    let lines = bytes[start..].split_inclusive(|&byte| byte == b'\n');
    for piece in lines.filter(|line| !line.is_ascii()).take(100) {
        detector.feed(piece, false);
    }
    // A lone ° or µ fits many encodings. The hint settles that for Western Windows text.
    let encoding = detector.guess(Some(b"uk"), Utf8Detection::Allow);
    let (text, ..) = encoding.decode(bytes);
    text
}

/// Text whose separator is known.
pub struct Delimited<'a> {
    text: &'a str,
    pub separator: u8,
    /// How many cells a row of space-separated text usually has.
    width: Option<usize>,
}

impl<'a> Delimited<'a> {
    /// Tries each separator on the start of the text, and keeps the one that gives the most numbers.
    pub fn new(text: &'a str) -> Result<Self> {
        let start = &text[..text.floor_char_boundary(4096)];
        let control = start.chars().filter(|&c| (c.is_control() && !c.is_whitespace()) || c == '\u{fffd}').count();
        ensure!(
            control * 25 <= start.len() && !start.starts_with("%PDF"),
            Unreadable,
            "This is not a table: it holds no readable rows of text. Save it as CSV or as a workbook."
        );
        let sample = &text[..text.floor_char_boundary(1 << 19)];
        let trial = |separator| Trial::of(Delimited { text: sample, separator, width: None });
        let comma = trial(b',')?;
        let spaces = trial(SPACES)?;
        let marked = [trial(b'|')?, trial(b';')?, trial(b'\t')?]
            .into_iter()
            .filter(|trial| trial.width > 1 && !trial.leaves_spaces());
        let best = match marked.max_by_key(|trial| trial.numbers).filter(|trial| trial.numbers >= comma.numbers) {
            Some(marked) => marked,
            None if comma.is_one_decimal_column() => trial(NO_SEPARATOR)?,
            None if spaces.numbers >= comma.numbers.max(1) && spaces.width > 1 && !spaces.leaves_commas() => spaces,
            None => comma,
        };
        Ok(Self { text, separator: best.separator, width: Some(best.width) })
    }

    pub fn is_spaced(&self) -> bool {
        self.separator == SPACES
    }

    /// How many lines from this one on start with a number: a quick count of rows that there are at least.
    pub fn rows_at_least(&self, first_line: usize) -> usize {
        let is_row = |line: &&str| line.trim_ascii_start().starts_with(|c: char| c.is_ascii_digit());
        self.text.lines().skip(first_line - 1).filter(is_row).count()
    }

    /// Calls `visit` with each row's line number and cells, until it returns false.
    pub fn rows(&self, visit: &mut dyn FnMut(usize, &[Cell]) -> Result<bool>) -> Result<()> {
        if self.is_spaced() { self.spaced_rows(visit) } else { self.csv_rows(visit) }
    }

    fn csv_rows(&self, visit: &mut dyn FnMut(usize, &[Cell]) -> Result<bool>) -> Result<()> {
        let mut builder = csv::ReaderBuilder::new();
        let mut reader =
            builder.delimiter(self.separator).has_headers(false).flexible(true).from_reader(self.text.as_bytes());
        let mut record = csv::StringRecord::new();
        let mut counter = LineCounter::new(self.text);
        let unreadable = |_| error!(Unreadable, "The text could not be read as a table. Save it again as CSV.");
        while reader.read_record(&mut record).map_err(unreadable)? {
            let line = counter.advance_to(&record);
            ensure!(
                !(counter.record_has_breaks && record.iter().any(|cell| self.swallows_rows(cell))),
                Missing,
                "Row {line}: a quotation mark is opened and not closed, so the rows below it run together. Close or remove it."
            );
            let cells: Vec<Cell> = record.iter().map(|cell| Cell::Text(cell.into())).collect();
            if !visit(line, &cells)? {
                break;
            }
        }
        Ok(())
    }

    /// Whether a quoted cell runs on over lines that look like rows of the table.
    fn swallows_rows(&self, cell: &str) -> bool {
        let width = self.width.unwrap_or(usize::MAX).max(2);
        let is_row = |line: &str| {
            let cells = line.matches(char::from(self.separator)).count() + 1;
            cells >= width && line.contains(|c: char| c.is_ascii_digit())
        };
        cell.contains('\n') && cell.lines().skip(1).any(is_row)
    }

    fn spaced_rows(&self, visit: &mut dyn FnMut(usize, &[Cell]) -> Result<bool>) -> Result<()> {
        let mut cells = Vec::new();
        for (index, line) in self.text.lines().flat_map(|line| line.split('\r')).enumerate() {
            cells.clear();
            cells.extend(line.split_ascii_whitespace().map(|cell| Cell::Text(cell.into())));
            if line.contains(['"', '(', '[']) || self.width.is_some_and(|width| cells.len() > width) {
                cells = phrases(line, self.width);
            }
            if !visit(index + 1, &cells)? {
                break;
            }
        }
        Ok(())
    }
}

/// Numbers the lines of CSV records. The reader's own count passes over empty lines and lone carriage returns.
struct LineCounter<'a> {
    bytes: &'a [u8],
    /// The line, from 1, on which the latest record starts.
    line: usize,
    /// The byte at which the latest record starts.
    record_start: usize,
    /// Whether the latest record may hold line breaks. If not, only the breaks after it need counting.
    record_has_breaks: bool,
}

impl<'a> LineCounter<'a> {
    fn new(text: &'a str) -> Self {
        Self { bytes: text.as_bytes(), line: 1, record_start: 0, record_has_breaks: true }
    }

    /// The line on which the next record starts.
    fn advance_to(&mut self, record: &csv::StringRecord) -> usize {
        let bytes = self.bytes;
        let is_break = |byte: &&u8| matches!(byte, b'\n' | b'\r');
        let ends_line = |&i: &usize| bytes[i] == b'\n' || (bytes[i] == b'\r' && bytes.get(i + 1) != Some(&b'\n'));
        let reported = record.position().map_or(self.record_start, |position| position.byte() as usize);
        let start = reported + bytes[reported..].iter().take_while(is_break).count();
        let count_from = if self.record_has_breaks {
            self.record_start
        } else {
            start - bytes[self.record_start..start].iter().rev().take_while(is_break).count()
        };
        self.line += (count_from..start).filter(ends_line).count();
        self.record_start = start;
        self.record_has_breaks = record.as_slice().contains('\n') || record.as_slice().contains('\r');
        self.line
    }
}

/// Splits a line whose cells hold spaces of their own: at wide gaps, or else keeping quotes and brackets together.
fn phrases(line: &str, width: Option<usize>) -> Vec<Cell<'_>> {
    let wide: Vec<&str> =
        line.split("  ").flat_map(|part| part.split('\t')).map(str::trim).filter(|p| !p.is_empty()).collect();
    if Some(wide.len()) == width {
        return wide.into_iter().map(|cell| Cell::Text(cell.trim_matches('"').into())).collect();
    }
    let mut cells: Vec<String> = Vec::new();
    let units_alone = line.trim_start().starts_with(['(', '[']);
    for word in line.split_ascii_whitespace() {
        let open = |cell: &str| {
            cell.matches('"').count() % 2 == 1 || cell.matches(['(', '[']).count() > cell.matches([')', ']']).count()
        };
        match cells.last_mut() {
            Some(last) if last.len() < 200 && (open(last) || (word.starts_with(['(', '[']) && !units_alone)) => {
                *last += &format!(" {word}")
            }
            _ => cells.push(word.into()),
        }
    }
    cells.into_iter().map(|cell| Cell::Text(cell.replace('"', "").into())).collect()
}

/// The start of the text, split by one candidate.
struct Trial {
    separator: u8,
    rows: Vec<Row>,
    numbers: usize,
    width: usize,
}

impl Trial {
    fn of(text: Delimited) -> Result<Self> {
        let mut rows = Vec::new();
        text.rows(&mut |line, cells| {
            rows.extend(Row::of(line, cells));
            Ok(rows.len() < SAMPLE_ROWS)
        })?;
        let numbers = rows.iter().map(Row::numbers).sum();
        let width = most_common(rows.iter().filter(|row| row.numbers() > 0).map(|row| row.cells.len()));
        Ok(Self { separator: text.separator, rows, numbers, width })
    }

    /// Whether most rows split into cells such as "P01,", whose comma is the real separator.
    fn leaves_commas(&self) -> bool {
        let has_comma = |row: &&Row| row.cells.iter().any(|cell| cell.text().ends_with(','));
        self.rows.iter().filter(has_comma).count() * 2 > self.rows.len()
    }

    /// Whether most rows have a cell such as "4.15 6.92", since spaces part their numbers too.
    fn leaves_spaces(&self) -> bool {
        let is_several = |cell: &Cell| {
            let text = cell.text();
            !cell.is_number()
                && text.contains(' ')
                && text.split_whitespace().all(|word| Cell::Text(word.into()).is_number())
        };
        self.separator == b'\t'
            && 2 * self.rows.iter().filter(|row| row.cells.iter().any(is_several)).count() > self.rows.len()
    }

    /// "0,5 / 0,25 / -1,75": split at the comma, it would be whole numbers that no x column runs like.
    fn is_one_decimal_column(&self) -> bool {
        let (data, titles): (Vec<&Row>, Vec<&Row>) = self.rows.iter().partition(|row| row.cells[0].is_number());
        let whole = |row: &&Row| {
            row.cells.len() <= 2 && row.cells.get(1).is_none_or(|c| c.text().bytes().all(|b| b.is_ascii_digit()))
        };
        let firsts: Option<Vec<i64>> = data.iter().map(|row| row.cells[0].text().parse().ok()).collect();
        let runs = |firsts: Vec<i64>| firsts.is_sorted_by(|a, b| a < b) || firsts.is_sorted_by(|a, b| a > b);
        data.iter().all(whole)
            && titles.last().is_none_or(|row| row.cells.len() == 1)
            && firsts.is_some_and(|firsts| !runs(firsts))
    }
}
