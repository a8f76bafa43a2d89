//! A list to choose from.

use leptos::ev::{Event, KeyboardEvent};
use leptos::prelude::*;
use std::rc::Rc;

/// A bare list of options, of which the first shows if none is chosen.
///
/// A key that moves along the closed list only looks. The choice counts at Enter, or when the focus leaves.
pub fn select(
    id: Option<String>,
    name: Option<String>,
    options: Vec<String>,
    chosen: Signal<String>,
    pick: impl Fn(String) + 'static,
) -> AnyView {
    list(id, name, options, chosen, Rc::new(pick))
}

/// Not generic over the closure, which keeps the page small.
fn list(
    id: Option<String>,
    name: Option<String>,
    options: Vec<String>,
    chosen: Signal<String>,
    pick: Rc<dyn Fn(String)>,
) -> AnyView {
    let node = NodeRef::<leptos::html::Select>::new();
    let known = options.clone();
    let place =
        Memo::new(move |_| chosen.with(|chosen| known.iter().position(|option| option == chosen)).unwrap_or(0) as i32);
    let show_chosen = move || node.get().map_or((), |node| node.set_selected_index(place.get()));
    Effect::new(move || {
        chosen.track();
        show_chosen();
    });
    let pick = StoredValue::new_local(pick);
    let is_key_down = StoredValue::new(false);
    let looked_at = StoredValue::new(None::<String>);
    let commit = move || {
        if let Some(option) = looked_at.try_update_value(Option::take).flatten() {
            pick.get_value()(option);
        }
    };
    let on_key = move |event: KeyboardEvent| {
        is_key_down.set_value(!matches!(event.key().as_str(), "Enter" | "Tab" | " ") && !event.alt_key());
        match event.key().as_str() {
            "Enter" if looked_at.read_value().is_some() => {
                event.prevent_default();
                commit();
            }
            "Escape" if looked_at.write_value().take().is_some() => untrack(show_chosen),
            _ => {}
        }
    };
    let on_change = move |event: Event| {
        looked_at.set_value(Some(event_target_value(&event)));
        if !is_key_down.get_value() {
            commit();
        }
    };
    let let_go = move || is_key_down.try_set_value(false).map_or((), drop);
    let option = |text: String| view! { <option value=text.clone()>{text.clone()}</option> };
    view! {
        <select node_ref=node id=id aria-label=name on:keydown=on_key on:keyup=move |_| let_go() on:change=on_change on:blur=move |_| { let_go(); commit(); }>
            {options.into_iter().map(option).collect_view()}
        </select>
    }
    .into_any()
}
