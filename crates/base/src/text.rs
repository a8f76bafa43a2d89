//! Numbers, lists and names as a reader wants them.

use unicode_normalization::UnicodeNormalization;

/// This many decimals, or exponent form from 1e9 on. A value that is not finite shows as a dash.
pub fn fixed(value: f64, decimals: usize) -> String {
    if !value.is_finite() {
        return "–".into();
    }
    if value.abs() >= 1e9 {
        return format!("{value:.3e}");
    }
    let text = format!("{value:.decimals$}");
    let rounds_to_zero = text.bytes().all(|byte| !matches!(byte, b'1'..=b'9'));
    if rounds_to_zero { text.replace('-', "") } else { text }
}

/// At most `digits` significant digits, without trailing zeros. Whole digits are never dropped.
pub fn significant(value: f64, digits: usize) -> String {
    let magnitude = value.abs().log10().floor();
    if magnitude.is_finite() && !(-5.0..9.0).contains(&magnitude) {
        return format!("{value:.*e}", digits - 1);
    }
    let decimals = if value == 0.0 { 0 } else { (digits as f64 - 1.0 - magnitude).max(0.0) as usize };
    let text = fixed(value, decimals);
    if decimals > 0 { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

/// "1 row", "12,000 rows".
pub fn count(number: usize, noun: &str) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{} {noun}{}", groups.join(","), if number == 1 { "" } else { "s" })
}

/// "a, b, c", cut short after `most` items.
pub fn list<T: ToString>(items: &[T], most: usize) -> String {
    let shown: Vec<String> = items.iter().take(most).map(T::to_string).collect();
    match items.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// Lower case, with subscripts, full-width forms and the like made plain.
pub fn fold(text: &str) -> String {
    text.nfkc().flat_map(char::to_lowercase).collect()
}

/// The folded words of a name.
pub fn words(name: &str) -> Vec<String> {
    fold(name).split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(String::from).collect()
}

/// What the names of a series share: "p" of "P01", and "profile" of "Profile B". Empty for "B".
pub fn stem(name: &str) -> String {
    let without_numbers = name.replace(|c: char| c.is_ascii_digit(), " ");
    let mut words = words(&without_numbers);
    if without_numbers == name {
        words.pop_if(|last| last.chars().count() == 1);
    }
    words.concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_well() {
        assert_eq!(significant(0.012_345_6, 4), "0.01235");
        assert_eq!(significant(123_456.7, 4), "123457");
        assert_eq!(significant(2.5, 4), "2.5");
        assert_eq!(significant(0.0, 4), "0");
        assert_eq!(significant(1.5e-7, 3), "1.50e-7");
        assert_eq!(significant(f64::NAN, 3), "–");
        assert_eq!(fixed(-0.0001, 2), "0.00");
        assert_eq!(count(1_200_000, "point"), "1,200,000 points");
    }
}
