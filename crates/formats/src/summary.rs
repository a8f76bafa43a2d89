//! Tells a row of totals or means from a row of data that is named "Max" or "SD".

use crate::cell::{Cell, Content};
use crate::column::Column;
use base::stats::{Span, finite, mean, median, sd};
use base::text::words;
use base::{Choice, Error, Result};
use std::collections::HashSet;

/// Labels that hardly name anything but a summary.
const LABELS: &str = "mean average avg total totals subtotal grandtotal minimum maximum stdev stddev median \
    stddeviation standarddeviation";
/// Labels that can as well name a section or a specimen.
const DOUBTFUL_LABELS: &str = "sum min max std sd";

/// What has been seen of a table's summaries so far.
#[derive(Default)]
pub struct Summaries {
    /// How many rows of data stand above each run of summary rows.
    after_rows: Vec<usize>,
    /// The labels that have turned out to be names.
    names: HashSet<String>,
    /// The latest label that is like no summary's. A long table repeats it on many rows.
    plain: String,
}

/// Half a unit of the last decimal that a value is written with.
fn rounding(value: f64) -> f64 {
    let decimals = value.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len());
    0.5001 * 10f64.powi(-(decimals as i32)) + 1e-9 * value.abs()
}

/// Whether a value is the sum, mean, median, least, greatest or standard deviation of some cells.
fn sums_up(value: f64, cells: &[f64]) -> bool {
    let cells = finite(cells.iter().copied());
    if cells.len() < 2 {
        return false;
    }
    let count = cells.len() as f64;
    let Span { low, high } = Span::of(cells.iter().copied());
    let of_sample = sd(&cells);
    let of_population = of_sample * ((count - 1.0) / count).sqrt();
    let statistics = [count * mean(&cells), mean(&cells), median(&cells), low, high, of_sample, of_population];
    statistics.iter().any(|statistic| (statistic - value).abs() <= rounding(value))
}

/// Whether the last row, which has no label, is the total of each column. After an empty row, a mean counts too.
pub fn ends_in_unlabelled_summary(columns: &[Column], lines: &[usize]) -> bool {
    let &[.., above, line] = lines else { return false };
    let last = lines.len() - 1;
    let has_label = columns.iter().any(|column| column.texts.last().is_some_and(|(row, _)| *row == last));
    let filled: Vec<&Column> = columns.iter().filter(|column| column.values[last].is_finite()).collect();
    let sums_up = |column: &&Column| {
        let value = column.values[last];
        let cells = finite(column.values[..last].iter().copied());
        let is_near = |statistic: f64| (statistic - value).abs() <= rounding(value);
        let lies_apart = !Span::of(cells.iter().copied()).contains(value);
        (is_near(cells.iter().sum()) && lies_apart)
            || (is_near(mean(&cells)) && line > above + 1 && above == lines[last - 2] + 1)
    };
    // Among a few small numbers, one can be the sum of the others by chance.
    last >= 6 && !has_label && filled.len() >= 2 && filled.iter().all(sums_up)
}

impl Summaries {
    /// Whether the next row sums up those in `columns`. Asks where its label says so and its values do not.
    pub fn includes(&mut self, line: usize, cells: &[Cell], contents: &[Content], columns: &[Column]) -> Result<bool> {
        let Some(first) = contents.iter().position(|content| *content != Content::Missing) else { return Ok(false) };
        if contents[first] != Content::Text || first >= columns.len() || cells[first].text().len() > 30 {
            return Ok(false);
        }
        let label = cells[first].text();
        if *label == self.plain {
            return Ok(false);
        }
        let is_filler = |word: &String| ["value", "values", "overall", "all"].contains(&word.as_str());
        let key: String = words(&label).into_iter().filter(|word| !is_filler(word)).collect();
        let is_among = |labels: &str| labels.split_whitespace().any(|known| known == key);
        let rows = columns[first].values.len();
        if !(is_among(LABELS) || is_among(DOUBTFUL_LABELS)) {
            self.plain = label.into();
            return Ok(false);
        }
        if rows == 0 || self.names.contains(&key) {
            return Ok(false);
        }
        let (agreeing, numbers) = self.agreement(contents, columns);
        let numbers_above = columns.iter().filter(|column| column.values[rows - 1].is_finite()).count();
        let stands_among_numbers = columns[first].is_numeric() && columns[first].is_plain_numbers();
        let follows_summary = self.after_rows.last() == Some(&rows);
        if agreeing == numbers || 2 * numbers <= numbers_above || stands_among_numbers || follows_summary {
            if !follows_summary {
                self.after_rows.push(rows);
            }
            return Ok(true);
        }
        if is_among(LABELS) || agreeing > 2.max(3 * numbers / 4) {
            let text = format!(
                "Row {line} is labelled “{label}”, but not all of its values sum up the rows above it. Is it data?"
            );
            let choices = [("It is data", true), ("Leave it out", false)];
            return Err(Error::question(text, choices.map(|(said, is)| (said.into(), Choice::IsData(line, is)))));
        }
        self.names.insert(key);
        Ok(false)
    }

    /// How many of a row's numbers sum up their column, since the last summary or in all, and how many it has.
    fn agreement(&self, contents: &[Content], columns: &[Column]) -> (usize, usize) {
        let since = self.after_rows.last().copied().unwrap_or(0);
        let agrees = |(content, column): (&Content, &Column)| match *content {
            Content::Number { value, .. } | Content::Station(value) => {
                Some(sums_up(value, &column.values[since..]) || (since > 0 && sums_up(value, &column.values)))
            }
            _ => None,
        };
        let verdicts: Vec<bool> = contents.iter().zip(columns).filter_map(agrees).collect();
        (verdicts.iter().filter(|agrees| **agrees).count(), verdicts.len())
    }
}
