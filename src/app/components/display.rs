//! Light or dark, and large type for a projector.

use super::icon::Icon;
use crate::services::browser::Kept;
use document::chart::Theme;
use leptos::prelude::*;

const THEME: Kept = Kept::ForGood("rockbench-theme");
const LARGE: Kept = Kept::ForGood("rockbench-large-type");

#[derive(Clone, Copy)]
pub struct Display {
    dark: RwSignal<bool>,
    large: RwSignal<bool>,
}

impl Display {
    /// Follows the system's theme until the user picks one.
    pub fn provide() -> Self {
        let system =
            window().match_media("(prefers-color-scheme: dark)").ok().flatten().is_some_and(|query| query.matches());
        let display = Self {
            dark: RwSignal::new(THEME.get().map_or(system, |dark| dark == "true")),
            large: RwSignal::new(LARGE.get().is_some_and(|large| large == "true")),
        };
        provide_context(display);
        Effect::new(move || {
            for (class, on) in
                [("dark", display.dark.get()), ("light", !display.dark.get()), ("large", display.large.get())]
            {
                document().document_element().map(|root| root.class_list().toggle_with_force(class, on));
            }
        });
        display
    }

    pub fn theme(self) -> Theme {
        if self.dark.get() { Theme::Dark } else { Theme::Light }
    }

    /// How much larger than usual charts draw their text and marks.
    pub fn zoom(self) -> f64 {
        if self.large.get() { 1.35 } else { 1.0 }
    }

    pub fn controls(self) -> impl IntoView {
        let toggle = |label: &'static str, icon: Icon, state: RwSignal<bool>, kept: Kept| {
            let flip = move |_| {
                state.update(|on| *on = !*on);
                kept.set(&state.get_untracked().to_string());
            };
            view! { <button type="button" aria-label=label title=label aria-pressed=move || state.get().to_string() on:click=flip>{icon.view()}</button> }
        };
        view! { {toggle("Dark", Icon::MOON, self.dark, THEME)} {toggle("Large type", Icon::LETTERS, self.large, LARGE)} }
    }
}
