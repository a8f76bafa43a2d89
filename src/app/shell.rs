//! What is around every page: navigation, display choices, progress and messages.

use crate::components::{Display, alert, button, copy_button, history, outcome};
use crate::route::Route;
use crate::services::activity::{Activity, Busy};
use crate::services::intake::Intake;
use crate::services::study::Fitting;
use crate::services::workspace::{Saving, Workspace};
use crate::services::{links, pool};
use crate::{lessons, screens};
use leptos::prelude::*;
use wasm_bindgen::JsValue;
use workbench::VERSION;

pub fn shell() -> impl IntoView {
    let (busy, workspace, display) = (Busy::provide(), Workspace::provide(), Display::provide());
    Fitting::provide();
    Intake::provide();
    let address = RwSignal::new(Route::current());
    window_event_listener(leptos::ev::hashchange, move |_| address.set(Route::current()));
    let route = Memo::new(move |_| address.with(|address| address.0));
    let (opening, main) = (follow_links(address), NodeRef::<leptos::html::Main>::new());
    Effect::new(move |before: Option<()>| {
        let route = route.get();
        document().set_title(&if route == Route::Home {
            "Rockbench".into()
        } else {
            format!("{} · Rockbench", route.title())
        });
        if route != Route::Home {
            pool::warm();
        }
        if let Some(main) = main.get_untracked().filter(|_| before.is_some()) {
            main.focus().unwrap_or_default();
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
    });
    let link = move |to: Route| view! { <a href=to.href() aria-current=move || (route.get().section() == to).then_some("page")>{to.title()}</a> };
    let page = move || (workspace.generation.get() > 0).then(|| screens::page(route.get()));
    view! {
        <button class="skip" on:click=move |_| main.get().map_or((), |main| main.focus().unwrap_or_default())>"Skip to the page"</button>
        <header>
            <a class="brand" href="#/">"Rockbench"</a>
            <nav aria-label="Pages">{Route::MAIN.map(link)}</nav>
            {history::controls(workspace)}
            {display.controls()}
        </header>
        <main node_ref=main tabindex="-1" aria-busy=move || busy.is_busy().to_string()>
            {messages(workspace)}
            {outcome(opening)}
            {move || address.with(|address| lessons::banner(&address.1))}
            {page}
        </main>
        <footer>{saved(workspace)} {share(workspace, route)} <span>"Rockbench " {VERSION} ". No data leaves this browser."</span></footer>
        <div class="dock">{status(busy)}</div>
    }
}

/// Opens what the address carries, once the last project is back. The address then keeps only its page and lesson.
fn follow_links(address: RwSignal<(Route, String)>) -> Activity {
    let (workspace, opening) = (Workspace::get(), Activity::new("Opening the link"));
    let ready = Memo::new(move |_| workspace.generation.get() > 0);
    Effect::new(move || {
        let (route, query) = address.get();
        opening.stop();
        if ready.get() && links::carries_data(&query) {
            opening.start(async move |pool| {
                links::open(workspace, route, &query, lessons::step(&query).map(|step| step.lesson.title), pool)
                    .await?;
                let kept: String = query
                    .split('&')
                    .filter(|pair| pair.starts_with("lesson="))
                    .map(|pair| format!("?{pair}"))
                    .collect();
                window()
                    .history()
                    .and_then(|history| {
                        history.replace_state_with_url(&JsValue::NULL, "", Some(&(route.href() + &kept)))
                    })
                    .map_err(crate::services::browser::failure)
            });
        }
    });
    opening
}

fn messages(workspace: Workspace) -> impl IntoView {
    let failure =
        Memo::new(move |_| if let Saving::Failed(cause) = workspace.saving.get() { Some(cause) } else { None });
    let unsaved = move |cause: String| {
        let text = format!(
            "Your work is not being saved, because the browser's storage is full or blocked ({cause}). Download the project to keep it."
        );
        alert(text, screens::download_project())
    };
    view! {
        {move || failure.get().map(unsaved)}
        {move || workspace.alert.get().map(|text| alert(text, button("Dismiss", move || workspace.alert.set(None))))}
    }
}

fn saved(workspace: Workspace) -> impl IntoView {
    let state = move || match workspace.saving.get() {
        Saving::Done => "saved in this browser",
        Saving::Underway => "saving…",
        Saving::Failed(_) => "not saved",
    };
    view! { <span><a href=Route::Projects.href()>{move || workspace.project.with(|project| project.name.clone())}</a> ": " {state}</span> }
}

fn share(workspace: Workspace, route: Memo<Route>) -> impl IntoView {
    let made = RwSignal::new(None::<(String, String)>);
    Effect::new(move || {
        route.track();
        workspace.project.track();
        made.set(None);
    });
    let make = move || {
        made.set(workspace.project.with_untracked(|project| links::to_page(project, route.get_untracked())).ok());
        made.get_untracked().map(|made| made.0).unwrap_or_default()
    };
    let shown = move |(link, caveat): (String, String)| {
        view! { <span class="link"><input aria-label="Link to this page" readonly value=link /> {caveat}</span> }
    };
    view! { {copy_button("Copy link", make)} {move || made.get().map(shown)} }
}

fn status(busy: Busy) -> impl IntoView {
    let status = Memo::new(move |_| busy.status());
    let bar = move || {
        view! {
            <p class="working">
                {move || status.get().map(|status| status.0)}
                <progress aria-label="Progress" value=move || status.get().and_then(|status| status.1)></progress>
                {button("Cancel", move || busy.cancel())}
            </p>
        }
    };
    view! { <Show when=move || status.get().is_some()>{bar}</Show> }
}
