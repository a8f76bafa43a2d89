//! Results that follow the project: their part runs again whenever it changes.

use super::basics::{alert, button, stack};
use super::choices::Choices;
use super::document;
use super::tabs::Tab;
use crate::services::activity::{Activity, State};
use crate::services::parts;
use crate::services::workspace::Workspace;
use ::document::{Block, Document, Row};
use base::Result;
use leptos::prelude::*;
use rock::strength::Sample;
use std::sync::{Arc, LazyLock};
use workbench::job::decode;
use workbench::present::Shown;
use workbench::project::{Part, Project};
use workbench::topic::Topic;

/// What a part leads with, in one piece. It is for a tab that has a part of its own.
pub fn results(part: fn(&Project) -> Option<Part>) -> AnyView {
    Results::of(part).opening(|_| true)
}

/// Starts every part again that was cancelled.
static RESUME: LazyLock<ArcTrigger> = LazyLock::new(ArcTrigger::new);

type PartOf = Box<dyn Fn(&Project) -> Option<Part> + Send + Sync>;

/// A part's latest document, whose blocks a page shows in several places.
#[derive(Clone, Copy)]
pub struct Results {
    shown: RwSignal<Option<Arc<Document>>>,
    /// What the part offers to pick among, such as the names of the profiles.
    pub names: RwSignal<Vec<String>>,
    /// The JRC that the part has worked from, and the profiles behind that.
    pub roughness: RwSignal<Option<(f64, Option<Sample>)>>,
    /// The inputs have changed since it was made.
    stale: RwSignal<bool>,
    /// The failure or the cancelling that left no document.
    ended: Memo<Option<State>>,

    choices: Choices,
}

impl Results {
    /// Runs a part now, and again whenever it changes.
    pub fn of(part: impl Fn(&Project) -> Option<Part> + Send + Sync + 'static) -> Self {
        Self::follow(Box::new(part))
    }

    /// Not generic over the closure, which keeps the page small.
    fn follow(part: PartOf) -> Self {
        let workspace = Workspace::get();
        let activity = Activity::new("Calculating");
        let part = Memo::new(move |_| part(&workspace.project.read()));
        let ended = Memo::new(move |_| {
            Some(activity.state.get()).filter(|state| matches!(state, State::Failed(_) | State::Cancelled))
        });
        let results = Self {
            shown: RwSignal::default(),
            names: RwSignal::default(),
            roughness: RwSignal::default(),
            stale: RwSignal::default(),
            ended,

            choices: Choices::default(),
        };
        let again = Trigger::new();
        Effect::new(move || {
            RESUME.track();
            if ended.get_untracked() == Some(State::Cancelled) {
                again.notify();
            }
        });
        Effect::new(move || {
            again.track();
            activity.stop();
            let Some(part) = part.get() else { return results.shown.set(None) };
            results.stale.set(true);
            let show = move |output: Shown| results.show(output);
            let pool = activity.pool(move |interim| decode::<Result<Shown>>(&interim).flatten().map_or((), show));
            activity.start(async move |_| parts::show(&pool, part).await.map(show));
        });
        Effect::new(move || {
            if ended.read().is_some() {
                results.shown.set(None);
                results.roughness.set(None);
            }
        });
        results
    }

    fn show(self, output: Shown) {
        self.stale.set(false);
        self.shown.set(Some(Arc::new(output.document)));
        self.names.set(output.choices);
        self.roughness.set(output.roughness);
    }

    /// The row that the user has picked in a table or a chart.
    pub fn picked(self) -> Option<Row> {
        self.choices.picked.get()
    }

    /// The mark of synthetic data, if the results rest on any.
    pub fn badge(self) -> AnyView {
        let text = Memo::new(move |_| document::synthetic_mark(self.shown.read().as_ref()?));
        (move || text.get().map(document::badge)).into_any()
    }

    /// The answer, the main picture and its table.
    pub fn lead(self) -> AnyView {
        stack([self.headline(), self.body()])
    }

    /// The figures and the reasons to doubt them, or why there are none.
    pub fn headline(self) -> AnyView {
        self.or_failure(Box::new(|shown| document::split_lead(shown.opening()).0))
    }

    /// The rest of the lead: the main picture, the notes on it, and its table.
    fn body(self) -> AnyView {
        self.framed(Box::new(|shown| document::split_lead(shown.opening()).1))
    }

    /// Some of the opening blocks as they come, or why there are none.
    pub fn opening(self, pick: fn(&Block) -> bool) -> AnyView {
        self.or_failure(Box::new(move |shown| shown.opening().iter().filter(|block| pick(block)).collect()))
    }

    /// The blocks under a topic's heading.
    pub fn topic(self, topic: Topic) -> AnyView {
        self.framed(Box::new(move |shown| shown.under(topic.title()).iter().collect()))
    }

    /// The same, or why there are none. It is for results whose lead is not on the page.
    pub fn topic_alone(self, topic: Topic) -> AnyView {
        self.or_failure(Box::new(move |shown| shown.under(topic.title()).iter().collect()))
    }

    /// A tab of a topic, which is there while the results have anything on it.
    pub fn tab(self, topic: Topic) -> Tab {
        let has_topic = move || self.shown.read().as_ref().is_some_and(|shown| !shown.under(topic.title()).is_empty());
        Tab::new(topic, move || self.topic(topic)).when(Signal::derive(has_topic))
    }

    fn or_failure(self, pick: Pick) -> AnyView {
        let failure = move || {
            self.ended.get().map(|ended| match ended {
                State::Failed(text) => alert(text, ().into_any()),
                _ => view! { <div class="notice Note"><p>"Cancelled."</p>{button("Calculate again", || RESUME.notify())}</div> }.into_any(),
            })
        };
        view! { <div class="failure">{failure}</div> {self.framed(pick)} }.into_any()
    }

    /// Results of earlier inputs keep their room, so that the page does not jump, but are not left to be read.
    fn framed(self, pick: Pick) -> AnyView {
        let blocks = move || {
            let shown = self.shown.get()?;
            Some(untrack(|| document::view(&pick(&shown), &shown, self.choices)))
        };
        view! { <div class="results" class:stale=move || self.stale.get()>{blocks}</div> }.into_any()
    }
}

/// Takes some blocks from a document.
type Pick = Box<dyn Fn(&Document) -> Vec<&Block> + Send + Sync>;
