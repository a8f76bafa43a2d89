//! What a heading's words say about its column.

use super::role::Role;
use base::text::words;
use formats::heading::{Heading, is_qualifier};
use serde::{Deserialize, Serialize};

/// What a role or a unit rests on, from the weakest evidence to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Evidence {
    /// Nothing speaks of it, so it is the default.
    None,
    /// The values, or the column's place.
    Values,
    /// A name that could mean something else, with a unit and values that agree.
    DoubtfulName,
    /// Another name that it is known by.
    Alias,
    /// Its own name or symbol.
    ExactName,
    /// The user's word.
    Choice,
}

/// Words that say nothing about what a column is.
const FILLERS: [&str; 8] = ["field", "tunnel", "of", "tbm", "intact", "mean", "average", "value"];
/// Words that set the column that counts apart from a planned or a residual one.
const MEASURED: [&str; 4] = ["measured", "actual", "observed", "achieved"];

/// A role that a heading speaks of.
#[derive(Clone, Copy, Debug)]
pub struct Claim {
    /// What the column would stand for.
    pub role: Role,
    /// What sort of name it is.
    pub evidence: Evidence,
    /// Whether the heading says "measured", or of a stress "peak".
    pub is_qualified: bool,
    /// The name's place in its list. Among names of rows, an earlier one is the better.
    pub place: usize,
}

impl Claim {
    /// The claim of a name to one role.
    fn of_name(name: &str, role: Role) -> Option<Self> {
        let all = words(name);
        let qualifies =
            |word: &str| MEASURED.contains(&word) || (role.is_stress() && role != Role::Residual && word == "peak");
        // "Joint" names specimens, and "Joint angle" does not.
        let is_noise = |word: &str| !role.is_label() && (qualifies(word) || FILLERS.contains(&word) || word == "angle");
        let kept: String = all.iter().filter(|word| !is_noise(word)).map(String::as_str).collect();
        let whole = all.concat();
        let is_name = |known: &str| known == whole || known == kept;
        let lists = role.names().into_iter().zip([Evidence::ExactName, Evidence::Alias, Evidence::DoubtfulName]);
        let mut found =
            lists.filter_map(|(list, evidence)| Some((list.split_whitespace().position(is_name)?, evidence)));
        let (place, evidence) = found.next()?;
        Some(Self { role, evidence, is_qualified: all.iter().any(|word| qualifies(word)), place })
    }

    /// The strongest claim of a name to any of `roles`. "Brittleness index, BI" goes by either part.
    pub fn among(name: &str, roles: &[Role]) -> Option<Self> {
        let parts: Vec<&str> = name.split([',', ':']).collect();
        let goes_by_parts = parts.len() > 1 && !parts.iter().any(|part| is_qualifier(part));
        let names = [name].into_iter().chain(parts.into_iter().filter(|_| goes_by_parts));
        let claims = names.flat_map(|name| roles.iter().filter_map(move |&role| Self::of_name(name, role)));
        claims.min_by_key(|claim| std::cmp::Reverse(claim.evidence))
    }

    /// Of two claims to one role, the greater holds. Equal ones leave it to the user.
    pub(super) fn strength(&self) -> (bool, bool, Evidence) {
        let is_known = self.evidence > Evidence::DoubtfulName;
        let counts = self.role.is_target() || self.role.is_stress();
        (is_known, self.is_qualified && counts, self.evidence)
    }
}

impl Role {
    /// The one of `roles` that a name speaks of, even doubtfully.
    pub fn recognise(name: &str, roles: &[Self]) -> Option<Self> {
        Claim::among(name, roles).map(|claim| claim.role)
    }

    /// The same for a heading with its unit.
    pub fn of_heading(heading: &str, roles: &[Self]) -> Option<Self> {
        Self::recognise(&Heading::parse(heading).name, roles)
    }
}

/// Which end of a range a column such as "UCS min" gives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    /// "min", "minimum", "low" or "lower".
    Low,
    /// "max", "maximum", "high" or "upper".
    High,
}

impl End {
    /// "UCS min", or the name alone for no end.
    pub fn name(end: Option<Self>, name: &str) -> String {
        match end {
            None => name.into(),
            Some(Self::Low) => format!("{name} min"),
            Some(Self::High) => format!("{name} max"),
        }
    }

    /// The end that a name speaks of, and the name without that word.
    pub fn split(name: &str) -> (Option<Self>, String) {
        let of = |word: &String| match word.as_str() {
            "min" | "minimum" | "low" | "lower" => Some(Self::Low),
            "max" | "maximum" | "high" | "upper" => Some(Self::High),
            _ => None,
        };
        let (ends, rest): (Vec<_>, Vec<_>) = words(name).into_iter().partition(|word| of(word).is_some());
        (ends.first().and_then(of), rest.join(" "))
    }
}
