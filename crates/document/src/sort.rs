//! The order of a table's rows by one of its columns.

use crate::table::Column;
use serde::{Deserialize, Serialize};
use std::cmp::Ordering;

/// The way in which a column is sorted.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Direction {
    /// The least first.
    Ascending,
    /// The greatest first.
    Descending,
}

impl Column {
    /// The rows in the order of their cells. Ties keep their order, and cells without a value come last.
    pub fn order(&self, direction: Direction) -> Vec<usize> {
        let numbers = self.numbers();
        let is_blank = |row: usize| numbers.map_or_else(|| self.text(row).is_empty(), |all| !all[row].is_finite());
        let compare = |&a: &usize, &b: &usize| {
            let ascending = match numbers {
                Some(values) => values[a].total_cmp(&values[b]),
                None => naturally(self.text(a), self.text(b)),
            };
            let directed = if direction == Direction::Ascending { ascending } else { ascending.reverse() };
            is_blank(a).cmp(&is_blank(b)).then(directed)
        };
        let mut rows: Vec<usize> = (0..self.rows()).collect();
        rows.sort_by(compare);
        rows
    }
}

/// Compares texts as a reader would: P2 before P10, and capitals with small letters.
fn naturally(a: &str, b: &str) -> Ordering {
    pieces(a).cmp(pieces(b))
}

/// A text as its letters and its whole numbers. Numbers sort first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Piece {
    Number(u64),
    Letter(u8),
}

/// The pieces of a text, from the left.
fn pieces(text: &str) -> impl Iterator<Item = Piece> {
    let append = |number: u64, digit: &u8| number.saturating_mul(10).saturating_add(u64::from(digit - b'0'));
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
    runs.map(move |run| match run[0].is_ascii_digit() {
        true => Piece::Number(run.iter().fold(0, append)),
        false => Piece::Letter(run[0].to_ascii_lowercase()),
    })
}

#[cfg(test)]
mod tests {
    use super::Direction::{Ascending, Descending};
    use crate::ResultTable;

    #[test]
    fn names_sort_by_their_numbers_and_blanks_stay_last() {
        let table = ResultTable::new("", "Name", ["P10", "", "p2", "A"]).number("Value", [2.0, f64::NAN, -1.0, 2.0]);
        assert_eq!(table.columns[0].order(Ascending), [3, 2, 0, 1]);
        assert_eq!(table.columns[0].order(Descending), [0, 2, 3, 1]);
        assert_eq!(table.columns[1].order(Descending), [0, 3, 2, 1]);
    }
}
