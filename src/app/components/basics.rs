//! Buttons, messages and layout.

use super::glossary::{prose, terms_of_name};
use super::icon::Icon;
use crate::services::activity::{Activity, State};
use crate::services::browser;
use document::math;
use leptos::prelude::*;

/// A button that ignores the second click of a double click, which may land on whatever the first one moved there.
pub fn button(label: impl Into<String>, action: impl Fn() + 'static) -> AnyView {
    let click = move |event: leptos::ev::MouseEvent| {
        if event.detail() <= 1 {
            action();
        }
    };
    view! { <button type="button" on:click=click>{label.into()}</button> }.into_any()
}

/// A button that is meant to be clicked several times in a row.
pub fn repeating_button(label: &'static str, action: impl Fn() + 'static) -> AnyView {
    view! { <button type="button" on:click=move |_| action()>{label}</button> }.into_any()
}

/// An error, with what can be done about it.
pub fn alert(text: String, actions: AnyView) -> AnyView {
    view! { <div class="notice Error"><p role="alert">{text}</p>{actions}</div> }.into_any()
}

/// Shows an activity's failure.
pub fn outcome(activity: Activity) -> AnyView {
    (move || if let State::Failed(text) = activity.state.get() { Some(alert(text, ().into_any())) } else { None })
        .into_any()
}

pub fn copy_button(label: impl Into<String>, text: impl Fn() -> String + 'static) -> AnyView {
    let said = RwSignal::new("");
    let copy = move || {
        let text = text();
        leptos::task::spawn_local(async move {
            if browser::copy(&text).await {
                said.try_set("Copied");
            } else {
                window().prompt_with_message_and_default("Copy this:", &text).ok();
            }
            browser::pause(2000).await;
            said.try_set("");
        });
    };
    view! { <span class="copy">{button(label, copy)} <span role="status">{said}</span></span> }.into_any()
}

/// Content that is closed until it is wanted, and not built until then.
pub fn folded(title: impl Into<String>, content: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    let opened = RwSignal::new(false);
    let wanted = Memo::new(move |_| opened.get());
    // A click on the summary comes before the toggle, so the content is there when it opens.
    view! { <details on:toggle=move |_| opened.set(true)><summary on:click=move |_| opened.set(true)>{title.into()}</summary>{move || wanted.get().then(|| untrack(&content))}</details> }.into_any()
}

/// A link to a page of the manual, or to a heading there after a `#`. It opens beside the work.
pub fn method_link(place: &str) -> AnyView {
    let (page, heading) = place.split_once('#').unwrap_or((place, ""));
    view! { <a class="method-link" href=format!("manual/{page}.html#{heading}") target="rockbench-manual">{Icon::BOOK.view()} "Method"</a> }.into_any()
}

/// A remark in small type.
pub fn hint(text: &'static str) -> AnyView {
    view! { <p class="hint">{prose(text)}</p> }.into_any()
}

/// A row of fields or buttons.
pub fn row(items: impl Into<Vec<AnyView>>) -> AnyView {
    view! { <div class="row">{items.into()}</div> }.into_any()
}

pub fn stack(items: impl Into<Vec<AnyView>>) -> AnyView {
    items.into().into_any()
}

/// A formula that is written on one line, typeset.
pub fn formula(text: &str) -> AnyView {
    // The typesetter has escaped every name in it. The keyboard stops there to scroll it, or to ask for its terms.
    view! { <span class="formula" tabindex="0" data-terms=terms_of_name(text) inner_html=math::typeset(text)></span> }
        .into_any()
}
