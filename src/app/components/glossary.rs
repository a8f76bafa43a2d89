//! Finds the glossary's terms in a text, and marks them for the tip that defines them.
//!
//! The terms are those of the manual's glossary, so the two always agree.

use crate::services::workspace::Workspace;
use leptos::prelude::*;
use std::ops::Range;
use std::sync::LazyLock;
use workbench::intake::{Role, Variable};

/// One row of the glossary.
pub struct Entry {
    /// The ways in which it is written.
    pub spellings: Vec<&'static str>,
    pub meaning: &'static str,
    /// A drawing's description, and its path in the manual.
    pub drawing: Option<(&'static str, &'static str)>,
}

impl Entry {
    /// Reads a row such as ``| `α`, `Alpha` | The angle. ![A tunnel](figures/alpha.svg) |``.
    fn of_row(row: &'static str) -> Option<Self> {
        let (spellings, rest) = row.strip_prefix("| `")?.strip_suffix(" |")?.split_once("` | ")?;
        let (meaning, image) = rest.split_once(" ![").unwrap_or((rest, ""));
        let drawing = image.trim_end_matches(')').split_once("](");
        Some(Self { spellings: spellings.split("`, `").collect(), meaning, drawing })
    }
}

/// Every entry. An element names those that it holds by their places here.
pub static ENTRIES: LazyLock<Vec<Entry>> =
    LazyLock::new(|| include_str!("../../../docs/glossary.md").lines().filter_map(Entry::of_row).collect());

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Whether a text starts with a spelling as a word of its own. A word in small letters may have a capital first.
fn starts_with(text: &str, spelling: &str) -> bool {
    let Some((start, rest)) = text.split_at_checked(spelling.len()) else { return false };
    let is_word = spelling.len() > 4 && spelling.starts_with(|first: char| first.is_ascii_lowercase());
    (start == spelling || is_word && start.eq_ignore_ascii_case(spelling)) && !rest.starts_with(is_in_word)
}

/// The first place of each entry in a text. A lone Latin letter counts only in a label, where it is no one's name.
fn find(text: &str, is_label: bool) -> Vec<(Range<usize>, usize)> {
    let mut found: Vec<(Range<usize>, usize)> = Vec::new();
    let mut free_from = 0;
    for (at, _) in text.char_indices() {
        if at < free_from || text[..at].ends_with(is_in_word) {
            continue;
        }
        let spellings = ENTRIES
            .iter()
            .zip(0..)
            .flat_map(|(entry, place)| entry.spellings.iter().map(move |&spelling| (spelling, place)));
        let fitting =
            spellings.filter(|(spelling, _)| (is_label || spelling.len() > 1) && starts_with(&text[at..], spelling));
        let Some((spelling, place)) = fitting.max_by_key(|(spelling, _)| spelling.len()) else { continue };
        free_from = at + spelling.len();
        if found.iter().all(|(_, earlier)| *earlier != place) {
            found.push((at..free_from, place));
        }
    }
    found
}

/// Whether a text is the name of an input that only the user knows the meaning of.
fn is_users_own(text: &str) -> bool {
    let is_it = |input: &Variable| input.role == Role::Input && (input.name == text || input.label() == text);
    use_context::<Workspace>().is_some_and(|workspace| {
        workspace.project.read_untracked().current_study().is_some_and(|study| study.inputs.iter().any(is_it))
    })
}

fn attribute(text: &str, is_label: bool) -> Option<String> {
    let places: Vec<String> = find(text, is_label).iter().map(|(_, place)| place.to_string()).collect();
    (!places.is_empty() && !is_users_own(text)).then(|| places.join(" "))
}

/// The `data-terms` of a heading or a label, whose own text stays in one piece. `None` if it has no term.
pub fn terms_of_label(text: &str) -> Option<String> {
    attribute(text, true)
}

/// The same for a text that may be the user's own name for something.
pub fn terms_of_name(text: &str) -> Option<String> {
    attribute(text, false)
}

/// The `tabindex` of an element with these terms, which lets the keyboard ask for them.
pub fn tab_stop(terms: &Option<String>) -> Option<&'static str> {
    terms.as_ref().map(|_| "0")
}

/// Running text, with each term marked where it first stands.
pub fn prose(text: &str) -> AnyView {
    let mut pieces = Vec::new();
    let mut done = 0;
    for (span, place) in find(text, false) {
        pieces.push(text[done..span.start].to_string().into_any());
        done = span.end;
        pieces.push(view! { <span data-terms=place tabindex="0">{text[span].to_string()}</span> }.into_any());
    }
    pieces.push(text[done..].to_string().into_any());
    pieces.into_any()
}
