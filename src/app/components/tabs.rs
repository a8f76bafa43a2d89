//! The evidence of a page, one tab at a time. What a closed tab holds is not calculated.

use super::basics::method_link;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};
use workbench::topic::Topic;

/// The tabs that the user has opened, the latest last. Each page comes back to the latest of its own.
#[derive(Clone, Copy)]
pub struct OpenTopics(RwSignal<Vec<Topic>>);

impl OpenTopics {
    /// Makes the list, for the shell.
    pub fn provide() -> Self {
        let topics = Self(RwSignal::default());
        provide_context(topics);
        topics
    }

    /// Opens a tab, on whichever page has it.
    pub fn open(self, topic: Topic) {
        let mut opened = self.0.write();
        opened.retain(|other| *other != topic);
        opened.push(topic);
    }

    /// The one of these that is open.
    fn among(self, offered: &[Topic]) -> Option<Topic> {
        self.0.read().iter().rfind(|topic| offered.contains(topic)).or(offered.first()).copied()
    }
}

/// One tab.
pub struct Tab {
    topic: Topic,
    is_offered: Signal<bool>,
    content: Box<dyn Fn() -> AnyView + Send + Sync>,
}

impl Tab {
    /// A tab that is always there. Its content is built whenever it opens.
    pub fn new(topic: Topic, content: impl Fn() -> AnyView + Send + Sync + 'static) -> Self {
        Self { topic, is_offered: Signal::stored(true), content: Box::new(content) }
    }

    /// The same, there only while something holds.
    pub fn when(self, is_offered: Signal<bool>) -> Self {
        Self { is_offered, ..self }
    }
}

/// The arrow keys, Home and End open another tab, and take the focus there.
fn go_by_key(event: &KeyboardEvent) -> Option<()> {
    let tab = event_target::<HtmlElement>(event);
    let list = tab.parent_element()?;
    let next = match event.key().as_str() {
        "ArrowRight" => tab.next_element_sibling().or(list.first_element_child()),
        "ArrowLeft" => tab.previous_element_sibling().or(list.last_element_child()),
        "Home" => list.first_element_child(),
        "End" => list.last_element_child(),
        _ => None,
    };
    let next: HtmlElement = next?.unchecked_into();
    event.prevent_default();
    next.click();
    next.focus().ok()
}

/// The row of tabs, over the content of the open one.
pub fn tabs(tabs: impl Into<Vec<Tab>>) -> AnyView {
    tabs_of(tabs.into())
}

fn tabs_of(tabs: Vec<Tab>) -> AnyView {
    let opened = expect_context::<OpenTopics>();
    let tabs = StoredValue::new(tabs);
    let offered = Memo::new(move |_| {
        tabs.read_value().iter().filter(|tab| tab.is_offered.get()).map(|tab| tab.topic).collect::<Vec<_>>()
    });
    let open = Memo::new(move |_| opened.among(&offered.read()));
    let handle = move |topic: Topic| {
        let is_open = move || open.get() == Some(topic);
        view! {
            <button
                type="button"
                role="tab"
                aria-controls="open-tab"
                aria-selected=move || is_open().to_string()
                tabindex=move || if is_open() { "0" } else { "-1" }
                on:click=move |_| opened.open(topic)
                on:keydown=|event| go_by_key(&event).unwrap_or_default()
            >
                {topic.title()}
            </button>
        }
    };
    let panel = move || {
        let topic = open.get()?;
        let content = untrack(|| tabs.read_value().iter().find(|tab| tab.topic == topic).map(|tab| (tab.content)()));
        Some(view! { <div id="open-tab" role="tabpanel" aria-label=format!("Tab: {}", topic.title())>{content}</div> })
    };
    view! {
        <section id="evidence" aria-label="Evidence" hidden=move || open.get().is_none()>
            <div class="tab-bar">
                <div role="tablist">{move || offered.get().into_iter().map(handle).collect_view()}</div>
                {move || open.get().map(|topic| method_link(topic.method()))}
            </div>
            {panel}
        </section>
    }
    .into_any()
}
