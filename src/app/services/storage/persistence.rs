//! Whether the browser has promised to keep what is stored.

use js_sys::Promise;
use leptos::prelude::window;
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::StorageManager;

/// The answer to a question about the storage. Insecure pages and old browsers cannot be asked, which counts as no.
async fn answer(question: fn(&StorageManager) -> Result<Promise, JsValue>) -> bool {
    let manager = window().navigator().storage();
    if manager.is_undefined() {
        return false;
    }
    let Ok(promise) = question(&manager) else { return false };
    JsFuture::from(promise).await.is_ok_and(|granted| granted.is_truthy())
}

/// Whether it has promised already.
pub async fn is_granted() -> bool {
    answer(StorageManager::persisted).await
}

/// Asks for the promise. Firefox asks the user in turn, who may never answer.
pub async fn request() -> bool {
    answer(StorageManager::persist).await
}
