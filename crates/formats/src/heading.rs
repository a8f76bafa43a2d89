//! Splits a column's heading into its name and its unit.

use base::units::Unit;

/// What the header says about one column.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Heading {
    /// As the file has it.
    pub text: String,
    /// The text without its unit: "UCS" in "UCS (MPa)".
    pub name: String,
    /// What stands where a unit would, whether or not it is one that we know.
    pub unit: String,
    /// The title over this column and its neighbours, from a row above the header.
    pub group: String,
}

const OPENING: [char; 3] = ['(', '[', '（'];
const CLOSING: [char; 3] = [')', ']', '）'];

/// The inside of a cell that is wholly in brackets, or else the cell.
pub fn unbracket(text: &str) -> &str {
    text.strip_prefix(OPENING).and_then(|rest| rest.strip_suffix(CLOSING)).unwrap_or(text).trim()
}

impl Heading {
    /// Finds the unit in brackets or at the end. Where there is none, the whole text is the name.
    pub fn parse(text: &str) -> Self {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let (name, unit) = bracketed(&text)
            .or_else(|| dotted(&text))
            .or_else(|| suffixed(&text))
            .unwrap_or((text.clone(), String::new()));
        Self { text, name, unit, group: String::new() }
    }

    /// Whether something stands where a unit would, other than a dash.
    pub fn has_unit(&self) -> bool {
        !matches!(self.unit.as_str(), "" | "-")
    }

    /// `None` where no unit is stated, or one that cannot be converted.
    pub fn known_unit(&self) -> Option<&'static Unit> {
        Unit::parse(&self.unit)
    }
}

/// Whether a word says which value of a quantity a column holds. In brackets it is part of the name, and no unit.
pub fn is_qualifier(word: &str) -> bool {
    const QUALIFIERS: &str = "min minimum low lower max maximum high upper mean average measured actual observed achieved field intact peak residual planned predicted";
    QUALIFIERS.split(' ').any(|qualifier| qualifier.eq_ignore_ascii_case(word.trim().trim_end_matches('.')))
}

/// `UCS (MPa)`, `UCS [MPa] min`, `Cement (component 1)(kg/m³)`.
fn bracketed(text: &str) -> Option<(String, String)> {
    let mut parts = text.split(OPENING);
    let mut name = parts.next()?.trim().to_string();
    let mut insides = Vec::new();
    for part in parts {
        let (inside, after) = part.split_once(CLOSING).unwrap_or((part, ""));
        match is_qualifier(inside) {
            true => name = format!("{name} {inside}"),
            false => insides.push(inside.trim()),
        }
        name = format!("{name} {}", after.trim()).trim().into();
    }
    let known = insides.iter().find(|inside| Unit::parse(inside).is_some());
    // Brackets that hold only qualifiers leave the unit empty.
    let unit = known.or(insides.last()).or(text.contains(OPENING).then_some(&""))?;
    (!name.is_empty()).then(|| (name, unit.to_string()))
}

/// `UCS..MPa.` and `BI..kN.mm.`, which R makes of brackets and strokes.
fn dotted(text: &str) -> Option<(String, String)> {
    let (name, unit) = text.strip_suffix('.').filter(|_| !text.contains(' '))?.split_once("..")?;
    (!name.is_empty()).then(|| (name.into(), unit.trim_matches('.').replace('.', "/")))
}

/// `ucs_mpa`, `x in mm`, `x/mm`, `ROP, m/h`, `rop_m_per_h`, `α°`.
fn suffixed(text: &str) -> Option<(String, String)> {
    let mut breaks = text.char_indices().filter(|(at, c)| *at > 0 && text.len() - at < 20 && "_ /,°".contains(*c));
    breaks.find_map(|(at, c)| {
        let start = if c == '°' { at } else { at + 1 };
        let suffix = &text[start..];
        if suffix.eq_ignore_ascii_case("o") {
            return None;
        }
        let unit = Unit::parse_bare(&suffix.replace("_per_", "/").replace('_', "/"))?;
        let name = text[..at].trim_end_matches([',', ' ', '/']);
        let name = name.strip_suffix(" in").unwrap_or(name);
        // In "Joint M" the letter is part of the name.
        let is_letter = c == ' ' && suffix == "M";
        // So is the unit in "Line at 10 cm" and "45°".
        let last_word = name.rsplit(' ').next().unwrap_or_default();
        let is_amount =
            " °".contains(c) && !text[..at].ends_with([',', 'n']) && last_word.replace(',', ".").parse::<f64>().is_ok();
        (!name.is_empty() && !is_letter && !is_amount).then(|| (name.into(), unit.symbol.into()))
    })
}

#[cfg(test)]
mod tests {
    use super::Heading;

    #[test]
    fn names_and_units_part() {
        for (text, name, unit) in [
            ("UCS (MPa)", "UCS", "MPa"),
            ("UCS [psi] min", "UCS min", "psi"),
            ("UCS（MPa）", "UCS", "MPa"),
            ("ucs_mpa", "ucs", "MPa"),
            ("x in mm", "x", "mm"),
            ("ROP, m/h", "ROP", "m/h"),
            ("rop_mm_per_min", "rop", "mm/min"),
            ("α°", "α", "°"),
            ("i_ave", "i_ave", ""),
            ("Age (day)", "Age", "day"),
            ("BI..kN.mm.", "BI", "kN/mm"),
            ("Line at 10 cm", "Line at 10 cm", ""),
            ("Profile 2 in cm", "Profile 2", "cm"),
            ("45°", "45°", ""),
        ] {
            let heading = Heading::parse(text);
            assert_eq!((heading.name.as_str(), heading.unit.as_str()), (name, unit), "{text}");
        }
    }
}
