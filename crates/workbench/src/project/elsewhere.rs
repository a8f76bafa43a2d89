//! Offers a file to the page that it plainly belongs to.

use super::kind::Kind;
use crate::features::profiles;
use crate::intake::{Source, by_names};
use crate::job::Context;
use base::{Choice, Error};
use formats::Table;
use formats::mesh::Format;

/// What the user confirms by keeping a file where it is.
const ON_THIS_PAGE: &str = "read on this page";

/// The kinds that a table's headings can plainly mark, with what such a table is and the name of its page. Where
/// two fit, the first is meant.
const MARKED: [(Kind, &str, &str); 5] = [
    (Kind::Study, "a table to learn from", "Study"),
    (Kind::Drive, "the sections of a drive", "Forecast"),
    (Kind::ShearTests, "direct shear tests", "Strength"),
    (Kind::Scan, "a scan of a surface", "Surfaces"),
    (Kind::Profiles, "joint profiles", "Profiles"),
];

/// The kind that a table plainly is, unless it could as well be of its own.
fn marked_kind(own: Kind, table: &Table) -> Option<Kind> {
    let is_marked = |kind: Kind| (kind.schema().is_marked_by)(table, &by_names(table, kind.schema()));
    // A scan in lines has an x that runs one way too.
    if is_marked(own) && !(own == Kind::Profiles && is_marked(Kind::Scan)) {
        return None;
    }
    MARKED.into_iter().map(|(kind, ..)| kind).find(|&kind| is_marked(kind))
}

/// Whether a page makes sense of another kind's table, if it can read it at all.
fn takes_as_well(own: Kind, other: Kind) -> bool {
    matches!((own, other), (Kind::Rows | Kind::Drive | Kind::ShearTests, _) | (Kind::Study, Kind::ShearTests))
}

/// The question whether a file should go to another page. `is_read` says whether its own page could read it.
pub(super) fn offer(own: Kind, source: &Source, is_read: bool, context: &Context) -> Option<Error> {
    // A scan that reads is one, and its table is too large to read twice.
    if source.has_confirmed(ON_THIS_PAGE) || source.synthetic || (own == Kind::Scan && is_read) {
        return None;
    }
    let is_mesh = !is_read && Format::of(&source.name, &context.bytes(&source.file.id).ok()?).is_some();
    let other = if is_mesh { Kind::Scan } else { marked_kind(own, &own.sheet(source, context).ok()?.table)? };
    let (_, what, page) = MARKED.into_iter().find(|(kind, ..)| *kind == other && other != own)?;
    // A scan in lines looks like profiles. If its cells are at fault, they are so there too, and the user must hear of that.
    let is_no_better = || profiles::columns::read(source, context).is_err_and(|error| !error.is_question());
    if (is_read && takes_as_well(own, other)) || (other == Kind::Profiles && is_no_better()) {
        return None;
    }
    let mut choices = vec![(format!("Open it on {page}"), Choice::Elsewhere(other.key().into()))];
    if !is_mesh {
        choices.push(("Read it here".into(), Choice::Confirm(vec![ON_THIS_PAGE.into()])));
    }
    Some(Error::question(format!("This file looks like {what}, which belongs on the {page} page."), choices))
}
