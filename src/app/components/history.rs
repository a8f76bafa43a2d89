//! Undo and Redo: their buttons and their keys.

use super::icon::Icon;
use crate::route::Route;
use crate::services::intake::Intakes;
use crate::services::workspace::{Note, Workspace};
use leptos::{ev, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};
use workbench::project::{JointSet, Project};

/// A move along the history.
#[derive(Clone, Copy)]
enum Move {
    Undo,
    Redo,
}

impl Move {
    /// The move that a key asks for: Ctrl or Cmd with Z or Shift+Z, or Ctrl+Y.
    fn of_key(event: &KeyboardEvent) -> Option<Self> {
        // AltGr, which types letters on many keyboards, counts as Ctrl with Alt.
        if !(event.ctrl_key() || event.meta_key()) || event.alt_key() {
            return None;
        }
        let key = event.key().to_lowercase();
        // A keyboard with no Latin letters has the shortcuts where the US layout has them.
        let letter = if key.is_ascii() { key } else { event.code().replace("Key", "").to_lowercase() };
        match (letter.as_str(), event.shift_key()) {
            ("z", false) => Some(Self::Undo),
            ("z", true) => Some(Self::Redo),
            ("y", false) if event.ctrl_key() => Some(Self::Redo),
            _ => None,
        }
    }

    /// Whether there is a step to move to.
    fn is_possible(self, workspace: Workspace) -> bool {
        let history = workspace.history.read();
        match self {
            Self::Undo => history.previous().is_some(),
            Self::Redo => history.next().is_some(),
        }
    }

    /// Moves, and says so if the change is on another page. Undo first takes back what the page has refused.
    fn make(self, workspace: Workspace, intakes: Intakes) {
        let (here, _) = Route::current();
        if matches!(self, Self::Undo) && here.kind().is_some_and(|kind| intakes.of(kind).give_up()) {
            return;
        }
        let before = workspace.project.get_untracked();
        let verb = match self {
            Self::Undo => {
                workspace.undo();
                "Undid"
            }
            Self::Redo => {
                workspace.redo();
                "Redid"
            }
        };
        let changed = workspace.project.with_untracked(|after| pages_that_differ(&before, after));
        let elsewhere = changed.first().filter(|_| !changed.contains(&here.section()));
        workspace.note.set(elsewhere.map(|&page| {
            let title = page.title();
            Note::new(here, format!("{verb} a change on {title}."))
                .offering(format!("Go to {title}"), move || page.go())
        }));
    }
}

/// The pages on which two states of a project have different inputs.
fn pages_that_differ(one: &Project, other: &Project) -> Vec<Route> {
    let is_renamed = one.name != other.name;
    let in_sets = |differ: fn(&JointSet, &JointSet) -> bool| {
        one.joints.all().zip(other.joints.all()).any(|((_, one), (_, other))| differ(one, other))
    };
    // The bar of sets is on every page of the joints.
    let in_bar = one.joints.open_id() != other.joints.open_id()
        || one.joints.all().count() != other.joints.all().count()
        || in_sets(|a, b| a.name != b.name || a.strength.settings.orientation() != b.strength.settings.orientation());
    let in_strength = in_bar || one.stress_unit != other.stress_unit || in_sets(|a, b| a.strength != b.strength);
    let differences = [
        (Route::Profiles, in_bar || in_sets(|a, b| a.profiles != b.profiles || a.profile_detail != b.profile_detail)),
        (Route::Surfaces, in_bar || in_sets(|a, b| a.surface != b.surface)),
        (Route::Strength, in_strength),
        (Route::Design, in_strength || one.factors != other.factors || in_sets(|a, b| a.adopted != b.adopted)),
        (Route::Study, one.study != other.study),
        (Route::Forecast, one.forecast != other.forecast),
        (Route::Projects, is_renamed),
        (Route::Report, is_renamed || one.details != other.details || one.toggled_sections != other.toggled_sections),
    ];
    differences.into_iter().filter(|(_, differs)| *differs).map(|(page, _)| page).collect()
}

/// Whether a key was pressed in text that is not in the project, and that only the browser can undo.
///
/// Such is a form that has yet to be sent, or a field that has refused all that was typed in it.
fn is_in_draft(event: &KeyboardEvent, workspace: Workspace) -> bool {
    let Some(target) = event.target().and_then(|target| target.dyn_into::<Element>().ok()) else { return false };
    let is = |selector: &str| target.matches(selector).unwrap_or(false);
    is("form input") || (is("[aria-invalid=true]") && !workspace.history.read_untracked().is_typing())
}

/// Listens for the keys, and for the end of typing in a field.
fn listen(workspace: Workspace, make: impl Fn(Move) + 'static) {
    window_event_listener(ev::keydown, move |event| {
        if let Some(wanted) = Move::of_key(&event).filter(|_| !is_in_draft(&event, workspace)) {
            event.prevent_default();
            make(wanted);
        }
    });
    window_event_listener(ev::focusin, move |_| workspace.end_typing());
    window_event_listener(ev::change, move |_| workspace.end_typing());
}

/// The two buttons. One with no step to move to keeps the focus, which a disabled button would lose.
/// Neither acts unless the project `is_shown`.
pub fn controls(workspace: Workspace, is_shown: Memo<bool>) -> impl IntoView {
    let intakes = Intakes::get();
    let make = move |wanted: Move| {
        if is_shown.get_untracked() {
            wanted.make(workspace, intakes);
        }
    };
    listen(workspace, make);
    let control = move |wanted: Move, label: &'static str, icon: Icon, keys: &'static str| {
        let is_idle = move || (!(is_shown.get() && wanted.is_possible(workspace))).to_string();
        view! { <button type="button" aria-label=label title=format!("{label}: {keys}") aria-disabled=is_idle on:click=move |_| make(wanted)>{icon.view()}</button> }
    };
    view! {
        {control(Move::Undo, "Undo", Icon::UNDO, "Ctrl+Z or ⌘Z")}
        {control(Move::Redo, "Redo", Icon::REDO, "Ctrl+Y or ⇧⌘Z")}
    }
}
