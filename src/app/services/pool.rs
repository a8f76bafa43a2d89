//! The pool of workers. Dropping a job's future cancels it, and a worker that dies or grew large is replaced.

use super::wire::{Reply, Request};
use super::{assets, browser};
use base::{Result, error};
use futures::channel::oneshot;
use leptos::prelude::{document, set_timeout, window};
use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, MessageEvent, UrlSearchParams, Worker};
use workbench::job::{AssetId, Job, Lane, Runner, assets_in, decode, encode};

const MOST_WORKERS: usize = 8;
/// A cancelled job may finish within this time. After it, stopping the worker costs less than waiting.
const GRACE: Duration = Duration::from_millis(250);
/// An oversized worker is replaced once it has had no job for this long, so never between the jobs of one calculation.
const IDLE: Duration = Duration::from_secs(2);

pub enum Progress {
    Share(f64),
    Interim(Vec<u8>),
}

/// An encoded result, with handles that keep the assets it made alive until it is decoded.
type Output = (Vec<u8>, Vec<AssetId>);

struct Task {
    number: u64,
    lane: Lane,
    request: JsValue,
    reply: oneshot::Sender<Result<Output>>,
    listener: Rc<dyn Fn(Progress)>,
}

struct Slot {
    worker: Worker,
    ready: bool,
    task: Option<Task>,
    /// The number of the last task that it finished.
    finished: Option<u64>,
    _handler: Closure<dyn Fn(Event)>,
}

#[derive(Default)]
struct State {
    /// Empty until a worker is first needed, and again after it dies.
    slots: Vec<Option<Slot>>,
    queue: Vec<Task>,
    tasks: u64,
}

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}

/// One per core, unless the address asks for a number with `?workers=`.
pub fn size() -> usize {
    let asked = window()
        .location()
        .search()
        .ok()
        .and_then(|search| UrlSearchParams::new_with_str(&search).ok()?.get("workers")?.parse().ok());
    asked.unwrap_or(window().navigator().hardware_concurrency() as usize).clamp(1, MOST_WORKERS)
}

fn spawn(index: usize) -> Result<Slot> {
    let address = document().document_element().and_then(|root| root.get_attribute("data-worker")).unwrap_or_default();
    let worker = Worker::new(&address).map_err(browser::failure)?;
    let handler = Closure::<dyn Fn(Event)>::new(move |event: Event| {
        match event.dyn_ref::<MessageEvent>().and_then(|message| serde_wasm_bindgen::from_value(message.data()).ok()) {
            Some(reply) => receive(index, reply),
            None => {
                event.prevent_default();
                replace_dead_worker(index);
            }
        }
    });
    worker.set_onmessage(Some(handler.as_ref().unchecked_ref()));
    worker.set_onerror(Some(handler.as_ref().unchecked_ref()));
    Ok(Slot { worker, ready: false, task: None, finished: None, _handler: handler })
}

impl State {
    /// After a worker could not start: the waiting jobs fail, unless another worker may yet run them.
    fn fail_queue(&mut self) {
        if self.slots.iter().any(Option::is_some) {
            return self.assign();
        }
        let error = error!(
            Interrupted,
            "The calculation could not start, because a part of Rockbench did not load. Check the connection and reload. Your work is kept."
        );
        self.queue.drain(..).for_each(|task| task.reply.send(Err(error.clone())).unwrap_or_default());
    }

    fn fill(&mut self) {
        self.slots.resize_with(size(), || None);
        for index in 0..self.slots.len() {
            if self.slots[index].is_none() {
                self.slots[index] = spawn(index).inspect_err(|_| self.fail_queue()).ok();
            }
        }
    }

    /// Gives waiting tasks to idle workers. The first worker, which holds the files, is the last to get other work.
    fn assign(&mut self) {
        let first = self.slots.iter().position(Option::is_some);
        for (index, slot) in self.slots.iter_mut().enumerate().rev() {
            let Some(slot) = slot.as_mut().filter(|slot| slot.ready && slot.task.is_none()) else { continue };
            let suits = |task: &Task| task.lane != Lane::Files || Some(index) == first;
            let next = self
                .queue
                .iter()
                .position(|task| suits(task) && task.lane != Lane::Bulk)
                .or_else(|| self.queue.iter().position(suits));
            let Some(task) = next.map(|position| self.queue.remove(position)) else { continue };
            match slot.worker.post_message(&task.request) {
                Ok(()) => slot.task = Some(task),
                Err(cause) => task.reply.send(Err(browser::failure(cause))).unwrap_or_default(),
            }
        }
    }

    /// Stops a worker and starts another in its place.
    fn replace(&mut self, index: usize) {
        self.slots[index] = None;
        self.fill();
    }

    /// Replaces a worker that has had no task since the one with this number. Only so is its memory given back.
    fn replace_if_idle(&mut self, index: usize, finished: u64) {
        if self.slots[index].as_ref().is_some_and(|slot| slot.task.is_none() && slot.finished == Some(finished)) {
            self.replace(index);
        }
    }

    fn resume(&mut self) {
        if !self.queue.is_empty() {
            self.fill();
            self.assign();
        }
    }
}

/// Starts the workers ahead of the first job.
pub fn warm() {
    STATE.with_borrow_mut(State::fill);
}

fn receive(index: usize, reply: Reply) {
    let update = STATE.with_borrow_mut(|state| {
        let slot = state.slots[index].as_mut()?;
        let listener = slot.task.as_ref().filter(|task| !task.reply.is_canceled()).map(|task| task.listener.clone());
        match reply {
            Reply::Ready => slot.ready = true,
            Reply::Progress(share) => return Some((listener?, Progress::Share(share))),
            Reply::Interim(output) => return Some((listener?, Progress::Interim(output.to_vec()))),
            Reply::Done { output, assets: made, is_oversized } => {
                let mut ids = Vec::new();
                made.for_each(&mut |content, id| {
                    let id = AssetId::from(id.as_string().unwrap_or_default().as_str());
                    assets::insert(&id, &content);
                    ids.push(id);
                });
                let task = slot.task.take()?;
                task.reply.send(Ok((output.to_vec(), ids))).unwrap_or_default();
                slot.finished = Some(task.number);
                if is_oversized {
                    set_timeout(move || STATE.with_borrow_mut(|state| state.replace_if_idle(index, task.number)), IDLE);
                }
            }
        }
        // Whoever waited for this result goes first, since its next job may be more urgent than those in the queue.
        spawn_local(async { STATE.with_borrow_mut(State::assign) });
        None
    });
    if let Some((listener, update)) = update {
        listener(update);
    }
}

fn replace_dead_worker(index: usize) {
    STATE.with_borrow_mut(|state| {
        let Some(mut slot) = state.slots[index].take() else { return };
        if !slot.ready {
            return state.fail_queue();
        }
        let error = error!(Interrupted, "The calculation stopped, most likely because the browser ran out of memory. Your work is kept. Try a smaller file, or close other tabs.");
        slot.task.take().map(|task| task.reply.send(Err(error)));
        state.resume();
    });
}

/// Cancels its task when dropped.
struct Claim(u64);

impl Drop for Claim {
    fn drop(&mut self) {
        let number = self.0;
        let running = move |state: &State| {
            state.slots.iter().position(|slot| {
                slot.as_ref().and_then(|slot| slot.task.as_ref()).is_some_and(|task| task.number == number)
            })
        };
        STATE.with_borrow_mut(|state| state.queue.retain(|task| task.number != number));
        let stop = move |state: &mut State| {
            if let Some(index) = running(state) {
                state.replace(index);
            }
        };
        if STATE.with_borrow(running).is_some() {
            set_timeout(move || STATE.with_borrow_mut(stop), GRACE);
        }
    }
}

/// The pool, with someone to tell of a job's progress.
#[derive(Clone)]
pub struct Pool(pub Rc<dyn Fn(Progress)>);

impl Pool {
    /// One whose progress nobody follows.
    pub fn silent() -> Self {
        Self(Rc::new(drop))
    }

    async fn submit(&self, name: &str, lane: Lane, job: Vec<u8>, ids: Vec<AssetId>) -> Result<Output> {
        let request = Request { name: name.into(), job: job[..].into(), assets: js_sys::Map::new() };
        for id in &ids {
            request.assets.set(&id.as_str().into(), &assets::get(id)?);
        }
        let request = serde_wasm_bindgen::to_value(&request).map_err(|cause| browser::failure(cause.into()))?;
        let (reply, answer) = oneshot::channel();
        let _claim = STATE.with_borrow_mut(|state| {
            state.tasks += 1;
            state.queue.push(Task { number: state.tasks, lane, request, reply, listener: self.0.clone() });
            state.resume();
            Claim(state.tasks)
        });
        answer.await.map_err(|_| error!(Platform, "The calculation was stopped."))?
    }
}

impl Runner for Pool {
    async fn run<J: Job>(&self, job: J) -> Result<J::Output> {
        let (bytes, ids) = assets_in(|| encode(&job));
        let (output, _made) = self.submit(J::NAME, job.lane(), bytes?, ids).await?;
        decode(&output)?
    }
}
