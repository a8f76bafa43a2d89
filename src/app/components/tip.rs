//! The one tip of the page. It defines the terms of whatever is pointed at, tapped or reached by keyboard.

use super::glossary::{ENTRIES, Entry};
use leptos::{ev, prelude::*};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, PointerEvent};

/// A chart may have many terms. The first few are those of its title and axes.
const MOST_ENTRIES: usize = 5;
/// Between it and its term.
const GAP_PX: f64 = 10.0;
/// A tip that has shown for this long is being read, and stays while the pointer is over it.
const READ_MS: f64 = 700.0;

/// What the tip defines, and where.
#[derive(Clone, PartialEq)]
struct Shown {
    /// The `data-terms` of the element that it is about.
    terms: String,
    /// The CSS `inset` that puts it by that element.
    inset: String,
}

impl Shown {
    /// The tip for an element, if that has terms: below it, or above it in the lower half of the window.
    fn of(element: &Element) -> Option<Self> {
        let terms = element.get_attribute("data-terms")?;
        let height = window().inner_height().ok()?.as_f64()?;
        let place = element.get_bounding_client_rect();
        let left = format!("max(4px, min({}px, 100% - var(--width) - 4px))", place.left());
        let inset = match place.bottom() < 0.55 * height {
            true => format!("{}px auto auto {left}", place.bottom() + GAP_PX),
            false => format!("auto auto {}px {left}", height - place.top() + GAP_PX),
        };
        Some(Self { terms, inset })
    }
}

/// The nearest element about an event's target that a selector matches.
fn around(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

/// What has the terms of a control that has the focus: itself, or its label.
fn labelling(event: &Event) -> Option<Element> {
    around(event, "[data-terms]").or_else(|| around(event, ".field")?.query_selector("[data-terms]").ok()?)
}

/// Whether a mouse is over the tip, which lets its events through to what lies under it.
fn is_over_tip(event: &PointerEvent) -> bool {
    let Ok(Some(tip)) = document().query_selector(".definition") else { return false };
    let place = tip.get_bounding_client_rect();
    event.pointer_type() == "mouse"
        && (place.left()..place.right()).contains(&event.client_x().into())
        && (place.top() - GAP_PX..place.bottom() + GAP_PX).contains(&event.client_y().into())
}

fn definition(entry: &'static Entry) -> impl IntoView {
    let drawing =
        entry.drawing.map(|(description, path)| view! { <img src=format!("manual/{path}") alt=description /> });
    view! { <p><b>{entry.spellings[0]}</b> " " {entry.meaning}</p> {drawing} }
}

/// The tip, which listens to the whole window.
pub fn tip() -> impl IntoView {
    let shown = RwSignal::new(None::<Shown>);
    let since = StoredValue::new(0.0);
    let show = move |element: Option<Element>| {
        let wanted = element.as_ref().and_then(Shown::of);
        if shown.with_untracked(|shown| *shown != wanted) {
            since.set_value(js_sys::Date::now());
            shown.set(wanted);
        }
    };
    window_event_listener(ev::pointerover, move |event| {
        if js_sys::Date::now() - since.get_value() < READ_MS || !is_over_tip(&event) {
            show(around(&event, "[data-terms]"));
        }
    });
    window_event_listener(ev::pointerdown, move |event| show(around(&event, "[data-terms]")));
    // A key is let go of after it has moved the focus, and after the page has scrolled to that.
    window_event_listener(ev::keyup, move |event| match event.key().as_str() {
        "Tab" | "ArrowUp" | "ArrowDown" => show(labelling(&event)),
        "Shift" => {}
        _ => show(None),
    });
    window_event_listener(ev::wheel, move |_| show(None));
    window_event_listener(ev::pointercancel, move |_| show(None));
    window_event_listener(ev::hashchange, move |_| show(None));
    let content = move || {
        let Shown { terms, inset } = shown.get()?;
        let entries = terms.split(' ').filter_map(|place| ENTRIES.get(place.parse::<usize>().ok()?));
        Some(
            view! { <div class="definition" role="tooltip" style:inset=inset>{entries.take(MOST_ENTRIES).map(definition).collect_view()}</div> },
        )
    };
    view! { <aside aria-label="Definition" aria-live="polite">{content}</aside> }
}
