//! The contents of assets, kept as JavaScript values for as long as a handle to them exists.

use super::browser;
use base::{Result, error};
use futures::future::join_all;
use js_sys::{Map, Uint8Array};
use std::hash::{DefaultHasher, Hasher};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use workbench::job::{Asset, AssetId, Raw};

/// How many blobs are copied at a time.
const COPIES_AT_ONCE: usize = 50;
/// How much of a file is brought into the page's own memory at a time, which never shrinks again.
const PIECE_BYTES: u32 = 1 << 16;

thread_local! {
    static CONTENTS: Map = Map::new();
}

pub fn insert(id: &AssetId, content: &JsValue) {
    CONTENTS.with(|contents| contents.set(&id.as_str().into(), content));
}

pub fn add(content: &JsValue) -> Result<Asset<Raw>> {
    let id = AssetId::fresh()?;
    insert(&id, content);
    Ok(id.into())
}

pub fn get(id: &AssetId) -> Result<JsValue> {
    Some(CONTENTS.with(|contents| contents.get(&id.as_str().into())))
        .filter(JsValue::is_object)
        .ok_or_else(|| error!(Platform, "Stored data is missing. Open the file again."))
}

/// Copies contents that have come from the browser's storage. A stored blob is only a reference to a file there, and
/// could no longer be read once the storage is cleared or its project erased.
pub async fn hold_in_memory(ids: &[AssetId]) {
    let copy = async |id: &AssetId| {
        let copy = browser::snapshot(get(id).ok()?.dyn_ref()?).await.ok()?;
        insert(id, &copy);
        Some(())
    };
    for some in ids.chunks(COPIES_AT_ONCE) {
        join_all(some.iter().map(copy)).await;
    }
}

/// A number that equal contents share, and others in all likelihood do not.
pub async fn digest(id: &AssetId) -> Result<u64> {
    let content = browser::blob(&get(id)?, "")?;
    let bytes = Uint8Array::new(&JsFuture::from(content.array_buffer()).await.map_err(browser::failure)?);
    let mut hasher = DefaultHasher::new();
    for start in (0..bytes.length()).step_by(PIECE_BYTES as usize) {
        hasher.write(&bytes.subarray(start, start + PIECE_BYTES).to_vec());
    }
    Ok(hasher.finish())
}

/// Lets go of contents that nothing refers to.
pub fn sweep() {
    CONTENTS.with(|contents| {
        contents.for_each(&mut |_, id| {
            if !AssetId::is_live(&id.as_string().unwrap_or_default()) {
                contents.delete(&id);
            }
        });
    });
    AssetId::forget_unused();
}
