//! A block of results that follows the project: it runs its part again whenever that changes.

use super::basics::{alert, button};
use super::choices::Choices;
use super::document;
use crate::services::activity::{Activity, State};
use crate::services::parts;
use crate::services::workspace::Workspace;
use ::document::{Block, Document};
use base::Result;
use leptos::prelude::*;
use std::sync::Arc;
use workbench::job::decode;
use workbench::present::Shown;
use workbench::project::{Part, Project};

pub fn results(part: fn(&Project) -> Option<Part>) -> AnyView {
    Results::of(part).view(|_| true)
}

type PartOf = Box<dyn Fn(&Project) -> Option<Part> + Send + Sync>;

/// `choices` receives what the part offers to pick among.
pub fn results_with(part: PartOf, choices: RwSignal<Vec<String>>) -> AnyView {
    Results::follow(part, choices).view(|_| true)
}

/// A part's latest document, whose blocks a page may show in several places.
#[derive(Clone, Copy)]
pub struct Results {
    shown: RwSignal<Option<Arc<Document>>>,
    /// The inputs have changed since it was made.
    stale: RwSignal<bool>,
    /// The failure or the cancelling that left no document.
    ended: Memo<Option<State>>,
    again: Trigger,
}

impl Results {
    /// Runs a part now, and again whenever it changes.
    pub fn of(part: fn(&Project) -> Option<Part>) -> Self {
        Self::follow(Box::new(part), RwSignal::default())
    }

    fn follow(part: PartOf, choices: RwSignal<Vec<String>>) -> Self {
        let (workspace, activity, again) = (Workspace::get(), Activity::new("Calculating"), Trigger::new());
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
        Self { shown, stale, ended, again }
    }

    /// The blocks that are picked, or why there are none.
    pub fn view(self, pick: fn(&Block) -> bool) -> AnyView {
        let content = move || {
            match self.ended.get() {
            Some(State::Failed(text)) => alert(text, ().into_any()),
            Some(_) => view! { <div class="notice Note"><p>"Cancelled."</p>{button("Calculate again", move || self.again.notify())}</div> }.into_any(),
            None => self.blocks(pick),
        }
        };
        self.framed(content.into_any())
    }

    /// More of the blocks, for a page that has [`Self::view`] elsewhere.
    pub fn more(self, pick: fn(&Block) -> bool) -> AnyView {
        self.framed((move || self.blocks(pick)).into_any())
    }

    fn blocks(self, pick: fn(&Block) -> bool) -> AnyView {
        let Some(shown) = self.shown.get() else { return ().into_any() };
        if shown.blocks.iter().all(pick) {
            // Whole tables are not copied for nothing.
            return untrack(|| document::view(&shown, Choices::default()));
        }
        let picked = Document { blocks: shown.blocks.iter().filter(|block| pick(block)).cloned().collect() };
        untrack(|| document::view(&picked, Choices::default()))
    }

    /// Results of earlier inputs keep their room, so that the page does not jump, but are not left to be read.
    fn framed(self, content: AnyView) -> AnyView {
        let is_stale = move || self.stale.get() && self.ended.with(Option::is_none);
        view! { <div class="results" class:stale=is_stale>{content}</div> }.into_any()
    }
}
