//! Hears of an element's changes of size.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};

/// Gives a function that starts to watch an element. The watch ends with the view that is being built.
pub fn on_resize(resized: impl Fn() + 'static) -> impl Fn(&Element) + 'static {
    let callback = Closure::<dyn Fn()>::new(resized);
    let observer = ResizeObserver::new(callback.as_ref().unchecked_ref()).ok();
    let watcher = StoredValue::new_local((observer, callback));
    on_cleanup(move || watcher.read_value().0.iter().for_each(ResizeObserver::disconnect));
    move |element| watcher.read_value().0.iter().for_each(|observer| observer.observe(element))
}
