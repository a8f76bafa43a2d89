//! What is around every page: navigation, display choices, progress and messages.

mod navigation;

use crate::address::Address;
use crate::components::{Display, Icon, OpenTopics, alert, button, copy_button, history, keeping, row, tip};
use crate::route::Route;
use crate::screens;
use crate::services::activity::Busy;
use crate::services::intake::Intakes;
use crate::services::study::Fitting;
use crate::services::workspace::{Note, Workspace};
use crate::services::{links, pool};
use leptos::prelude::*;
use workbench::VERSION;

pub fn shell() -> impl IntoView {
    let busy = Busy::provide();
    let workspace = Workspace::provide();
    let display = Display::provide();
    Fitting::provide();
    Intakes::provide();
    let address = Address::follow(workspace);
    let route = address.route;
    let main = NodeRef::<leptos::html::Main>::new();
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

    let is_answered = Memo::new(move |_| address.is_answered());
    let page = move || (workspace.generation.get() > 0 && is_answered.get()).then(|| screens::page(route.get()));
    // The words are those of the step whose numbers show.
    let step = Memo::new(move |_| address.step.get()?.shown_in(workspace));
    let topics = OpenTopics::provide();
    Effect::new(move || step.get().map_or((), |step| step.show_evidence(topics, busy)));
    view! {
        <button class="skip" on:click=move |_| main.get().map_or((), |main| main.focus().unwrap_or_default())>"Skip to the page"</button>
        <header>
            <a class="brand" href="#/" aria-label="Rockbench">{Icon::BRAND.view()} <span>"Rockbench"</span></a>
            {keeping::summary(workspace)}
            <div class="controls">
                {history::controls(workspace, is_answered)}
                <a href="manual/index.html" target="rockbench-manual" aria-label="Manual" title="Manual">{Icon::BOOK.view()}</a>
                {display.controls()}
            </div>
        </header>
        {navigation::view(route)}
        <main node_ref=main tabindex="-1" aria-busy=move || busy.is_busy().to_string()>
            {messages(workspace)}
            {address.failure()}
            {move || step.get().map(|step| step.banner(workspace))}
            {note(workspace, route)}
            {page}
        </main>
        <footer>{share(workspace, route)} {keeping::risk(workspace)} <span>"Rockbench " {VERSION} ". No data leaves this browser."</span></footer>
        <aside class="dock" aria-label="Work in progress">{status(busy)}</aside>
        {tip()}
    }
}

/// What has gone wrong with the project as a whole.
fn messages(workspace: Workspace) -> impl IntoView {
    view! {
        {keeping::unsaved(workspace)}
        {move || workspace.alert.get().map(|text| alert(text, button("Dismiss", move || workspace.alert.set(None))))}
    }
}

/// The workspace's note, for as long as the user stays on its page.
fn note(workspace: Workspace, route: Memo<Route>) -> impl IntoView {
    Effect::new(move || {
        let route = route.get();
        workspace.note.update(|note| drop(note.take_if(|note| note.page != route)));
    });
    let show = move |Note { text, offer, .. }| {
        let offer = offer.map(|(label, action)| button(label, move || action()));
        let dismiss = button("Dismiss", move || workspace.note.set(None));
        view! { <div class="notice Note"><p>{text}</p>{row([offer.into_any(), dismiss])}</div> }
    };
    view! { <div role="status">{move || workspace.note.get().filter(|note| note.page == route.get()).map(show)}</div> }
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
                <span class="share">{move || status.get()?.1.map(|share| format!("{:.0} %", 100.0 * share))}</span>
                {button("Cancel", move || busy.cancel())}
            </p>
        }
    };
    view! { <Show when=move || status.get().is_some()>{bar}</Show> }
}
