//! The worker: runs one job at a time for the page.

mod wire;

use base::{Result, error};
use js_sys::{Array, ArrayBuffer, Date, Map, Uint8Array, WebAssembly};
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};
use wire::{Reply, Request};
use workbench::job::{AssetId, Context, Host, encode};
use workbench::registry::dispatch;

const SMALL_BYTES: usize = 64 << 10;
const PROGRESS_MS: f64 = 80.0;
/// A blob is read in pieces of this size, so that a large file is not held twice.
const PIECE_BYTES: usize = 16 << 20;

#[derive(Default)]
struct Browser {
    given: RefCell<Map>,
    made: RefCell<Map>,
    reported_at: Cell<f64>,
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

/// A reply that cannot be sent is thrown, which the page sees as the worker's death.
fn send(reply: &Reply) {
    scope().post_message(&serde_wasm_bindgen::to_value(reply).unwrap_throw()).unwrap_throw();
}

impl Host for Browser {
    fn read(&self, id: &AssetId) -> Option<Vec<u8>> {
        let blob: Blob = match self.given.borrow().get(&id.as_str().into()).dyn_into::<Uint8Array>() {
            Ok(bytes) => return Some(bytes.to_vec()),
            Err(content) => content.dyn_into().ok()?,
        };
        let reader = FileReaderSync::new().ok()?;
        let mut bytes = vec![0; blob.size() as usize];
        for (piece, start) in bytes.chunks_mut(PIECE_BYTES).zip((0..).step_by(PIECE_BYTES)) {
            let slice = blob.slice_with_f64_and_f64(start as f64, (start + piece.len()) as f64).ok()?;
            Uint8Array::new(&reader.read_as_array_buffer(&slice).ok()?.into()).copy_to(piece);
        }
        Some(bytes)
    }

    fn write(&self, id: &AssetId, bytes: Vec<u8>) -> Result<()> {
        let mut content: JsValue = Uint8Array::from(&bytes[..]).into();
        if bytes.len() > SMALL_BYTES {
            content = Blob::new_with_u8_array_sequence(&Array::of1(&content))
                .map_err(|_| error!(Platform, "The browser has no room for the result."))?
                .into();
        }
        for map in [&self.given, &self.made] {
            map.borrow().set(&id.as_str().into(), &content);
        }
        Ok(())
    }

    fn progress(&self, share: f64) {
        if Date::now() - self.reported_at.get() > PROGRESS_MS {
            self.reported_at.set(Date::now());
            send(&Reply::Progress(share));
        }
    }

    fn interim(&self, output: Vec<u8>) {
        send(&Reply::Interim(output[..].into()));
    }

    fn memory_bytes(&self) -> u64 {
        let memory: WebAssembly::Memory = wasm_bindgen::memory().unchecked_into();
        memory.buffer().unchecked_into::<ArrayBuffer>().byte_length() as u64
    }
}

fn main() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&panic.to_string().into())));
    let browser = Rc::new(Browser::default());
    let context = Context::new(browser.clone());
    let on_message = move |event: MessageEvent| {
        let request: Request = serde_wasm_bindgen::from_value(event.data()).unwrap_throw();
        browser.given.replace(request.assets);
        let output = dispatch(&request.name, &request.job.to_vec(), &context)
            .or_else(|error| encode(&Err::<(), _>(error)))
            .unwrap_throw();
        browser.given.take();
        AssetId::forget_unused();
        send(&Reply::Done {
            output: output[..].into(),
            assets: browser.made.take(),
            is_oversized: context.is_oversized(),
        });
    };
    scope().set_onmessage(Some(Closure::<dyn Fn(MessageEvent)>::new(on_message).into_js_value().unchecked_ref()));
    send(&Reply::Ready);
}
