//! Work in flight. It keeps the page marked busy, shows progress, and stops on Cancel or when newer work replaces it.

use super::pool::{Pool, Progress};
use base::Result;
use futures::FutureExt;
use futures::future::{AbortHandle, Abortable, LocalBoxFuture};
use leptos::prelude::*;
use std::rc::Rc;
use std::time::Duration;

/// All the page's work.
#[derive(Clone, Copy)]
pub struct Busy {
    holds: RwSignal<usize>,
    running: RwSignal<Vec<Activity>>,
}

/// Keeps the page busy until a moment after it is dropped, so that one step can hand over to the next without a gap.
pub struct Hold(Busy);

impl Drop for Hold {
    fn drop(&mut self) {
        let holds = self.0.holds;
        set_timeout(move || holds.update(|holds| *holds -= 1), Duration::ZERO);
    }
}

impl Busy {
    pub fn provide() -> Self {
        let busy = Self { holds: RwSignal::new(0), running: RwSignal::default() };
        provide_context(busy);
        busy
    }

    pub fn get() -> Self {
        expect_context()
    }

    pub fn hold(self) -> Hold {
        self.holds.update(|holds| *holds += 1);
        Hold(self)
    }

    pub fn is_busy(self) -> bool {
        self.holds.get() > 0
    }

    /// The label and progress of the oldest work that can be cancelled. Work whose progress is known comes first.
    pub fn status(self) -> Option<(&'static str, Option<f64>)> {
        let running = self.running.read();
        let all = || running.iter().map(|activity| (activity.label, activity.progress.try_get().flatten()));
        all().find(|(_, progress)| progress.is_some()).or_else(|| all().next())
    }

    pub fn cancel(self) {
        for activity in self.running.get_untracked() {
            activity.stop();
            activity.state.set(State::Cancelled);
        }
    }
}

#[derive(Clone, PartialEq)]
pub enum State {
    Idle,
    Running,
    Cancelled,
    Failed(String),
}

/// A place for one piece of work at a time. It stops when the component that made it goes.
#[derive(Clone, Copy)]
pub struct Activity {
    busy: Busy,
    label: &'static str,
    handle: StoredValue<Option<AbortHandle>>,
    pub progress: RwSignal<Option<f64>>,
    pub state: RwSignal<State>,
}

impl Activity {
    pub fn new(label: &'static str) -> Self {
        let activity = Self {
            busy: Busy::get(),
            label,
            handle: StoredValue::new(None),
            progress: RwSignal::new(None),
            state: RwSignal::new(State::Idle),
        };
        on_cleanup(move || activity.stop());
        activity
    }

    /// Once stopped, the work is never polled again, so a late result cannot overwrite a newer one.
    pub fn stop(self) {
        self.handle.try_update_value(|handle| handle.take().map(|handle| handle.abort()));
        self.busy.running.try_update(|running| running.retain(|other| other.state != self.state));
        self.state.try_set(State::Idle);
    }

    /// A pool whose progress goes to this activity, and whose interim results go to `interim`.
    pub fn pool(self, interim: impl Fn(Vec<u8>) + 'static) -> Pool {
        Pool(Rc::new(move |update| match update {
            Progress::Share(share) => drop(self.progress.try_set(Some(share))),
            Progress::Interim(output) => interim(output),
        }))
    }

    pub fn start(self, work: impl AsyncFnOnce(Pool) -> Result<()> + 'static) {
        self.launch(async move { work(self.pool(drop)).await }.boxed_local());
    }

    fn launch(self, work: LocalBoxFuture<'static, Result<()>>) {
        self.stop();
        let ((handle, registration), hold) = (AbortHandle::new_pair(), self.busy.hold());
        self.handle.set_value(Some(handle.clone()));
        self.progress.set(None);
        self.state.set(State::Running);
        self.busy.running.update(|running| running.push(self));
        leptos::task::spawn_local(async move {
            if let (Ok(outcome), false) = (Abortable::new(work, registration).await, handle.is_aborted()) {
                self.stop();
                self.state.try_set(outcome.map_or_else(|error| State::Failed(error.to_string()), |()| State::Idle));
            }
            super::assets::sweep();
            drop(hold);
        });
    }
}
