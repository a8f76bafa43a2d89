//! The rows of a header to one heading for each column.

use crate::cell::{Cell, Content};
use crate::heading::{Heading, is_qualifier, unbracket};
use crate::row::{Row, Tally, is_comment, uncommented};
use base::units::Unit;

/// What programs write under a heading to give the type of its column.
const TYPES: &str = "c d s t m i w continuous discrete string time meta class ignore weight numeric number real float \
    double int integer object text str bool boolean logical factor category categorical nominal date datetime dbl chr fct";

/// The rows that describe a table's columns.
pub struct Header<'a> {
    /// Titles that each stand over one or more columns.
    pub upper: Option<&'a Row>,
    /// The names.
    pub lower: &'a Row,
    pub units: Option<&'a Row>,
}

/// Whether a row has no numbers, and at least this share of its text passes a test. A cell that repeats the one
/// above it, as a merged one does, does not count.
fn mostly(row: &Row, above: Option<&Row>, share: f64, test: impl Fn(&str) -> bool) -> bool {
    let is_own = |&column: &usize| above.is_none_or(|above| above.text(column) != row.text(column));
    let has_text = |&column: &usize| row.cells[column].content() == Content::Text;
    let texts: Vec<String> = (0..row.cells.len()).filter(has_text).filter(is_own).map(|at| row.text(at)).collect();
    let passed = texts.iter().filter(|text| test(text)).count();
    row.numbers() == 0 && passed > 0 && passed as f64 >= share * texts.len() as f64
}

/// Whether a row gives units, or dashes for none.
pub fn is_units(row: &Row, above: Option<&Row>) -> bool {
    let is_dashes = row.cells.len() > 1 && row.cells.iter().all(|cell| cell.is_empty() || cell.text() == "-");
    // A lone "s" or "h" is as likely a name.
    let is_symbol = |text: &str| Unit::parse_bare(text).is_some() || (text.len() > 1 && Unit::parse(text).is_some());
    let is_unit = |text: &str| unbracket(text).len() < text.len() || (is_symbol(text) && !is_qualifier(text));
    is_dashes || mostly(row, above, 0.5, is_unit)
}

/// Whether a row gives the types of the columns: "c,c,d" or "float64,int64".
pub fn is_types(row: &Row) -> bool {
    let is_type = |text: &str| {
        let word = text.trim_matches(|c: char| !c.is_alphabetic());
        TYPES.split_whitespace().any(|known| known.eq_ignore_ascii_case(word))
    };
    mostly(row, None, 0.7, is_type)
}

/// Whether a row under the headings divides some of them: ",,Residual,Peak".
pub fn is_subheadings(row: &Row, numeric: &[usize]) -> bool {
    let has_qualifier = numeric.iter().any(|&column| is_qualifier(&row.text(column)));
    let has_names = row.tally(numeric).texts >= 2 && !is_one_word(row, numeric);
    row.numbers() == 0 && !is_comment(&row.cells) && (has_names || has_qualifier)
}

/// Whether all the text of a row in these columns is the same, as "n.d." in a row of data is.
pub fn is_one_word(row: &Row, columns: &[usize]) -> bool {
    let has_text = |&&column: &&usize| row.tally(&[column]).texts == 1;
    let texts: Vec<String> = columns.iter().filter(has_text).map(|&column| row.text(column)).collect();
    texts.len() > 1 && texts.iter().all(|text| *text == texts[0])
}

/// Whether a row over the headings gives titles to them: "P1,,P2," over "x,y,x,y".
pub fn is_group_titles(row: &Row, headings: &Row) -> bool {
    let titles = Tally::of(&row.cells).texts;
    let starts_further_in = titles == 1 && row.cells[0].is_empty() && !headings.cells[0].is_empty();
    (titles >= 2 || starts_further_in) && row.cells.len() + 1 >= headings.cells.len()
}

impl Header<'_> {
    /// Nothing where the names are a title or a comment that does not fit `width` columns.
    pub fn headings(&self, width: usize, is_spaced: bool) -> Vec<Heading> {
        let mut names: Vec<String> = self.lower.cells.iter().map(|cell| cell.text().into()).collect();
        let is_commented = is_comment(&self.lower.cells);
        if is_commented {
            names[0] = uncommented(&names[0]).into();
            if is_spaced && names[0].is_empty() {
                names.remove(0);
            }
        }
        if (is_spaced || is_commented) && names.len() != width {
            return Vec::new();
        }
        names.resize(names.len().max(self.upper.map_or(0, |upper| upper.cells.len())), String::new());
        let mut title = String::new();
        let mut headings = Vec::new();
        for (column, name) in names.iter().enumerate() {
            let above = self.upper.map(|upper| upper.text(column)).unwrap_or_default();
            // A title spans the named columns to its right.
            if !above.is_empty() || name.is_empty() {
                title = above;
            }
            headings.push(self.with_unit(stacked(&title, name), column, [&title, name]));
        }
        headings
    }

    /// A heading with the unit from the row of units, unless it states one itself.
    fn with_unit(&self, heading: Heading, column: usize, names: [&str; 2]) -> Heading {
        let cell = self.units.and_then(|row| row.cells.get(column)).filter(|cell| cell.content() == Content::Text);
        match cell.map(Cell::text).filter(|text| !names.contains(&text.as_ref())) {
            Some(unit) if heading.known_unit().is_none() => {
                let unit = unbracket(&unit);
                Heading { text: format!("{} ({unit})", heading.text), unit: unit.into(), ..heading }
            }
            _ => heading,
        }
    }
}

/// The heading that a title and the name under it make. "Peak" is no name by itself, so it joins "Shear stress".
fn stacked(title: &str, name: &str) -> Heading {
    let upper = Heading::parse(title);
    let lower = Heading::parse(name);
    if name.is_empty() || name == title {
        return upper;
    }
    if title.is_empty() {
        return lower;
    }
    let unit = if lower.unit.is_empty() && upper.known_unit().is_some() { upper.unit } else { lower.unit };
    if is_qualifier(&upper.name) || is_qualifier(&lower.name) {
        let name = format!("{} {}", upper.name, lower.name);
        return Heading { text: format!("{} {}", upper.text, lower.text), name, unit, group: String::new() };
    }
    Heading { unit, group: upper.name, ..lower }
}
