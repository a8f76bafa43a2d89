//! The address of the page, and opening the link or the lesson's step that it carries.

use crate::components::{alert, button, row};
use crate::lessons::Step;
use crate::route::Route;
use crate::services::activity::{Activity, State};
use crate::services::workspace::Workspace;
use crate::services::{browser, links};
use leptos::prelude::*;

/// Where the user is.
#[derive(Clone, Copy)]
pub struct Address {
    /// The page.
    pub route: Memo<Route>,
    /// The lesson's step that the address names.
    pub step: Memo<Option<Step>>,
    /// The same step, once it has been opened.
    entered: RwSignal<Option<Step>>,
    /// The route and the query, as they were when the user last moved.
    given: RwSignal<(Route, String)>,
    opening: Activity,
    workspace: Workspace,
}

impl Address {
    /// Starts to follow the address.
    pub fn follow(workspace: Workspace) -> Self {
        let given = RwSignal::new(Route::current());
        window_event_listener(leptos::ev::hashchange, move |_| given.set(Route::current()));
        let address = Self {
            route: Memo::new(move |_| given.read().0),
            step: Memo::new(move |_| Step::named_in(&given.read().1)),
            entered: RwSignal::default(),
            given,
            opening: Activity::new("Opening the link"),
            workspace,
        };
        let is_ready = Memo::new(move |_| workspace.generation.get() > 0);
        Effect::new(move || {
            let (route, query) = given.get();
            address.opening.stop();
            address.entered.set(None);
            if is_ready.get() {
                address.open(route, query);
            }
        });
        address.follow_undo_in_lessons();
        address
    }

    /// Opens what a query carries. A link then leaves the address, so that a reload does not open it again.
    fn open(self, route: Route, query: String) {
        if let Some(step) = Step::named_in(&query) {
            self.opening.start(async move |pool| {
                step.enter(self.workspace, &pool).await?;
                self.entered.set(Some(step));
                Ok(())
            });
        } else if links::carries_data(&query) {
            self.opening.start(async move |pool| {
                links::open(self.workspace, route, &query, &pool).await?;
                browser::rewrite_address(&route.href())
            });
        }
    }

    /// Keeps the address at the step that a lesson's project is at, which Undo and Redo can change.
    fn follow_undo_in_lessons(self) {
        Effect::new(move || {
            let Some(entered) = self.entered.get() else { return };
            let Some(shown) = entered.shown_in(self.workspace) else { return };
            if shown != entered || shown.route() != self.route.get_untracked() {
                window().location().replace(&shown.href()).unwrap_or_default();
            }
        });
    }

    /// Whether the open project is what the address asks for. Until it is, its results would pass for the link's.
    pub fn is_answered(self) -> bool {
        match self.opening.state.get() {
            State::Idle => true,
            // The page stays between the steps of a lesson, so that it keeps its place.
            State::Running => self.step.get().is_some_and(|step| step.shown_in(self.workspace).is_some()),
            State::Cancelled | State::Failed(_) => false,
        }
    }

    /// What stands in place of the page when a link has not opened.
    pub fn failure(self) -> impl IntoView {
        move || {
            let text = match self.opening.state.get() {
                State::Failed(cause) => cause,
                State::Cancelled => "The link was not opened.".into(),
                State::Idle | State::Running => return None,
            };
            let try_again = button("Try again", move || self.given.notify());
            let go_on = button("Go on without the link", move || self.route.get_untracked().go());
            Some(alert(text, row([try_again, go_on])))
        }
    }
}
