//! Reads one cell as a number, a gap or text.

use base::DecimalMark;
use base::text::fold;
use base::units::{Dimension, Unit};
use std::borrow::Cow;

/// A cell as a reader hands it over.
#[derive(Clone, Debug, PartialEq)]
pub enum Cell<'a> {
    Text(Cow<'a, str>),
    Number(f64),
}

/// What a number's spelling shows about the file's decimal mark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Evidence {
    None,
    Decimal(DecimalMark),
    /// `1,234` or `1.234`. The value takes the mark as decimal, and is a thousand times more if it is not.
    Either(DecimalMark),
}

/// What a cell turns out to hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content {
    Missing,
    Number {
        value: f64,
        evidence: Evidence,
        unit: Option<&'static Unit>,
    },
    /// `12+340`, whose value is in the unit after the plus.
    Station(f64),
    Text,
}

impl Cell<'_> {
    /// The cell without the spaces around it.
    pub fn text(&self) -> Cow<'_, str> {
        match self {
            Self::Text(text) => {
                let text = text.trim_ascii().trim_matches(|c: char| c.is_whitespace() || c == '\0');
                // The apostrophe that keeps a spreadsheet from running text as a formula is no part of the text.
                text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(text).into()
            }
            Self::Number(value) => value.to_string().into(),
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Text(_)) && self.text().is_empty()
    }

    /// Whether it holds a number or a station.
    pub fn is_number(&self) -> bool {
        matches!(self.content(), Content::Number { .. } | Content::Station(_))
    }

    /// Parses the cell, trying the plain spelling of a number first.
    pub fn content(&self) -> Content {
        match self {
            Self::Number(value) if value.is_finite() => number(*value, Evidence::None),
            Self::Number(_) => Content::Missing,
            Self::Text(text) => plain(text.trim_ascii()).unwrap_or_else(|| spelled(&self.text())),
        }
    }

    pub fn into_owned(self) -> Cell<'static> {
        match self {
            Self::Text(text) => Cell::Text(text.into_owned().into()),
            Self::Number(value) => Cell::Number(value),
        }
    }
}

/// A number as typed in a field, with either decimal mark. `1,234` could be either, and is refused.
pub fn typed_number(text: &str) -> Option<f64> {
    let text = text.trim();
    let is_ambiguous =
        text.split_once(',').is_some_and(|(whole, fraction)| could_be_grouped(whole.as_bytes(), fraction.as_bytes()));
    let value: f64 = fast_float2::parse(text.replace(',', ".").replace('−', "-")).ok()?;
    (value.is_finite() && !is_ambiguous).then_some(value)
}

/// A list of readings as typed or pasted: `38 42`, `38, 42` or `38,42`. One digit after a lone comma is a decimal.
pub fn typed_numbers(text: &str) -> Option<Vec<f64>> {
    let mut numbers = Vec::new();
    for word in text.split(|mark: char| mark.is_whitespace() || mark == ';').map(|word| word.trim_matches(',')) {
        let has_decimal_comma = word.split_once(',').is_some_and(|(_, fraction)| fraction.len() == 1);
        for part in word.split(|mark| mark == ',' && !has_decimal_comma).filter(|part| !part.is_empty()) {
            numbers.push(typed_number(part)?);
        }
    }
    Some(numbers)
}

/// A length in mm as typed in a field: `0.5`, `0,5 mm` or `500 µm`.
pub fn typed_length_mm(text: &str) -> Option<f64> {
    let unit_start = text.find(|c: char| c.is_alphabetic() && c != 'e').unwrap_or(text.len());
    let (digits, suffix) = text.split_at(unit_start);
    let unit = Unit::parse(if suffix.is_empty() { "mm" } else { suffix })?;
    (unit.dimension == Dimension::Length).then_some(typed_number(digits)? * (unit.size * 1e3))
}

fn number(value: f64, evidence: Evidence) -> Content {
    Content::Number { value, evidence, unit: None }
}

/// Whether the digits around one mark could be a number with a thousands mark.
fn could_be_grouped(whole: &[u8], fraction: &[u8]) -> bool {
    let whole = whole.strip_prefix(b"-").or(whole.strip_prefix(b"+")).unwrap_or(whole);
    fraction.len() == 3 && (1..=3).contains(&whole.len()) && whole[0] != b'0' && fraction.iter().all(u8::is_ascii_digit)
}

/// A number as a program writes it, which is nearly every cell of a large file.
fn plain(text: &str) -> Option<Content> {
    let value: f64 = fast_float2::parse(text).ok().filter(|value: &f64| value.is_finite())?;
    let bytes = text.as_bytes();
    let evidence = match bytes.iter().position(|&byte| byte == b'.') {
        None => Evidence::None,
        Some(at) if could_be_grouped(&bytes[..at], &bytes[at + 1..]) => Evidence::Either(DecimalMark::Point),
        Some(_) => Evidence::Decimal(DecimalMark::Point),
    };
    Some(number(value, evidence))
}

/// What people and spreadsheets write for no value, in lower case.
const GAPS: [&str; 21] = [
    "",
    "nan",
    "-nan",
    "inf",
    "-inf",
    "infinity",
    "-infinity",
    "n/a",
    "na",
    "<na>",
    "?",
    "-",
    "--",
    "null",
    "#n/a",
    "#div/0!",
    "#value!",
    "#ref!",
    "#num!",
    "#name?",
    "#null!",
];

/// Any cell that is not a plain number.
fn spelled(text: &str) -> Content {
    let text = match text.is_ascii() {
        true => text.to_ascii_lowercase(),
        false => fold(text).replace(['−', '–', '—', '‐'], "-").replace('’', "'"),
    };
    if GAPS.contains(&text.as_str()) {
        return Content::Missing;
    }
    marked(&text).or_else(|| station(&text)).or_else(|| with_unit(&text)).unwrap_or(Content::Text)
}

/// A number with any decimal and thousands marks.
fn marked(text: &str) -> Option<Content> {
    if !text.bytes().all(|byte| byte.is_ascii_digit() || b"+-.,e '".contains(&byte)) || text.ends_with(',') {
        return None;
    }
    if let Some(content) = plain(text) {
        return Some(content);
    }
    // The last mark can be the decimal one only if it occurs once.
    let last = text.rfind(['.', ',']).filter(|&at| text.find(&text[at..=at]) == Some(at));
    let (whole, fraction) = last.map_or((text, ""), |at| (&text[..at], &text[at + 1..]));
    let groups: Vec<&str> = whole.split(['.', ',', ' ', '\'']).collect();
    let grouped = groups[1..].iter().all(|group| could_be_grouped(groups[0].as_bytes(), group.as_bytes()));
    let value: f64 = fast_float2::parse(format!("{}.{fraction}", groups.concat())).ok()?;
    if !grouped || !value.is_finite() {
        return None;
    }
    let evidence = match last.map(|at| text.as_bytes()[at]) {
        Some(b',') if could_be_grouped(whole.as_bytes(), fraction.as_bytes()) => Evidence::Either(DecimalMark::Comma),
        Some(b',') => Evidence::Decimal(DecimalMark::Comma),
        None if whole.contains('.') => Evidence::Decimal(DecimalMark::Comma),
        None if !whole.contains(',') => Evidence::None,
        _ => Evidence::Decimal(DecimalMark::Point),
    };
    Some(number(value, evidence))
}

/// `12+340` is 12 km and 340 m; `123+40` is 123 stations of 100 and 40 more.
fn station(text: &str) -> Option<Content> {
    let (major, minor) = text.split_once('+')?;
    let major = ["km", "k", "ch", "sta", ""].iter().find_map(|prefix| major.strip_prefix(prefix))?;
    let major: u32 = major.trim_start_matches('.').trim().parse().ok()?;
    let minor = minor.trim().replace(',', ".");
    let digits = minor.bytes().take_while(u8::is_ascii_digit).count();
    let minor: f64 = minor.parse().ok().filter(|minor| (2..=3).contains(&digits) && *minor < 1000.0)?;
    Some(Content::Station(f64::from(major) * 10f64.powi(digits as i32) + minor))
}

/// `199.7 MPa`.
fn with_unit(text: &str) -> Option<Content> {
    let unit_start = text.find(|c: char| (c.is_alphabetic() && c != 'e') || c == '°' || c == '%')?;
    let (digits, suffix) = text.split_at(unit_start);
    match marked(digits.trim_end())? {
        Content::Number { value, evidence, .. } => {
            Some(Content::Number { value, evidence, unit: Some(Unit::parse_bare(suffix)?) })
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::DecimalMark::*;
    use super::*;

    fn read(text: &str) -> Content {
        Cell::Text(text.into()).content()
    }

    #[test]
    fn spellings_of_numbers() {
        for (text, value, evidence) in [
            ("12", 12.0, Evidence::None),
            ("1.2E-3", 0.0012, Evidence::Decimal(Point)),
            ("1,2E-3", 0.0012, Evidence::Decimal(Comma)),
            ("−4,5", -4.5, Evidence::Decimal(Comma)),
            ("0,234", 0.234, Evidence::Decimal(Comma)),
            ("1,234", 1.234, Evidence::Either(Comma)),
            ("1.234", 1.234, Evidence::Either(Point)),
            ("1,234.5", 1234.5, Evidence::Decimal(Point)),
            ("1.234,5", 1234.5, Evidence::Decimal(Comma)),
            ("1\u{a0}234,5", 1234.5, Evidence::Decimal(Comma)),
            ("1'234", 1234.0, Evidence::None),
            ("1.234.567", 1_234_567.0, Evidence::Decimal(Comma)),
            ("１２", 12.0, Evidence::None),
        ] {
            assert_eq!(read(text), number(value, evidence), "{text}");
        }
    }

    #[test]
    fn what_is_no_number_never_becomes_one() {
        for text in
            ["n.a.", "1N", "1,2,3", "12.03.2024", "1 2", "<5", "ca. 12", "1-2", ".", ",", "e", "1e999", "10.000,"]
        {
            assert_eq!(read(text), Content::Text, "{text}");
        }
        for text in ["", " ", "NaN", "-Inf", "n/a", "-", "–", "#DIV/0!"] {
            assert_eq!(read(text), Content::Missing, "{text}");
        }
    }

    #[test]
    fn typed_numbers() {
        assert_eq!(
            ["1,5", " 0,125", "1.234", "12,000", "1x", ""].map(typed_number),
            [Some(1.5), Some(0.125), Some(1.234), None, None, None]
        );
    }

    #[test]
    fn typed_lengths() {
        assert_eq!(
            ["1", "1 mm", "0,5mm", "0.1 cm", "1 kN", "mm"].map(typed_length_mm),
            [Some(1.0), Some(1.0), Some(0.5), Some(1.0), None, None]
        );
    }

    #[test]
    fn stations() {
        assert_eq!(read("12+340"), Content::Station(12340.0));
        assert_eq!(read("K0+050,5"), Content::Station(50.5));
        assert_eq!(read("123+40"), Content::Station(12340.0));
    }
}
