//! The contents of assets, kept as JavaScript values for as long as a handle to them exists.

use base::{Result, error};
use js_sys::Map;
use wasm_bindgen::JsValue;
use workbench::job::{Asset, AssetId, Raw};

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
