//! A block of results that follows the project: it runs its part again whenever that changes.

use super::basics::{alert, button};
use super::choices::Choices;
use super::document;
use crate::services::activity::{Activity, State};
use crate::services::parts;
use crate::services::workspace::Workspace;
use ::document::Document;
use base::Result;
use leptos::prelude::*;
use std::sync::Arc;
use workbench::job::decode;
use workbench::present::Shown;
use workbench::project::{Part, Project};

pub fn results(part: fn(&Project) -> Option<Part>) -> AnyView {
    results_with(Box::new(part), RwSignal::default())
}

type PartOf = Box<dyn Fn(&Project) -> Option<Part> + Send + Sync>;

/// `choices` receives what the part offers to pick among.
pub fn results_with(part: PartOf, choices: RwSignal<Vec<String>>) -> AnyView {
    let (workspace, activity, again) = (Workspace::get(), Activity::new("Calculating"), Trigger::new());
    let chosen = Choices::default();
    let part = Memo::new(move |_| part(&workspace.project.read()));
    let (shown, stale) = (RwSignal::new(None::<Arc<Document>>), RwSignal::new(false));
    let show = move |output: Shown| {
        stale.set(false);
        shown.set(Some(Arc::new(output.document)));
        choices.set(output.choices);
    };
    Effect::new(move || {
        again.track();
        activity.stop();
        let Some(part) = part.get() else { return shown.set(None) };
        stale.set(true);
        let pool = activity.pool(move |interim| decode::<Result<Shown>>(&interim).flatten().map_or((), show));
        activity.start(async move |_| parts::show(&pool, part).await.map(show));
    });
    let ended = Memo::new(move |_| {
        Some(activity.state.get()).filter(|state| matches!(state, State::Failed(_) | State::Cancelled))
    });
    Effect::new(move || ended.get().map_or((), |_| shown.set(None)));
    let content = move || {
        match ended.get() {
        Some(State::Failed(text)) => alert(text, ().into_any()),
        Some(_) => view! { <div class="notice Note"><p>"Cancelled."</p>{button("Calculate again", move || again.notify())}</div> }.into_any(),
        None => shown.get().map(|shown| untrack(|| document::view(&shown, chosen))).into_any(),
    }
    };
    // Results of earlier inputs keep their room, so that the page does not jump, but are not left to be read.
    view! { <div class="results" class:stale=move || stale.get() && ended.with(Option::is_none)>{content}</div> }
        .into_any()
}
