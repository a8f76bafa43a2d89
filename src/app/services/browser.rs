//! Small wrappers of browser calls.

use base::{Error, Result, error};
use leptos::prelude::*;
use serde::{Serialize, de::DeserializeOwned};
use std::cell::Cell;
use std::time::Duration;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Response, Url};
use workbench::saved::Json;

pub fn failure(cause: JsValue) -> Error {
    let message = js_sys::Reflect::get(&cause, &"message".into()).ok().and_then(|message| message.as_string());
    error!(Platform, "{}", message.or(cause.as_string()).unwrap_or("The browser refused.".into()))
}

/// Lets the page draw and take input before going on.
pub async fn pause(milliseconds: u64) {
    let (sender, receiver) = futures::channel::oneshot::channel();
    set_timeout(move || sender.send(()).unwrap_or_default(), Duration::from_millis(milliseconds));
    receiver.await.unwrap_or_default();
}

/// The same, but only once a run of such steps has taken a frame's time, since the browser stretches every pause to 4 ms.
pub async fn yield_to_drawing() {
    thread_local!(static LAST: Cell<f64> = const { Cell::new(0.0) });
    if js_sys::Date::now() - LAST.get() > 12.0 {
        pause(0).await;
        LAST.set(js_sys::Date::now());
    }
}

/// Starts work that runs to its end, even if whoever waits for it is cancelled.
pub async fn uninterrupted<T: 'static>(work: impl Future<Output = T> + 'static) -> T {
    let (sender, receiver) = futures::channel::oneshot::channel();
    leptos::task::spawn_local(async move { drop(sender.send(work.await)) });
    match receiver.await {
        Ok(output) => output,
        // Only a page that is closing drops its tasks.
        Err(_) => std::future::pending().await,
    }
}

/// `content` is a string, bytes or a blob.
pub fn blob(content: &JsValue, media_type: &str) -> Result<Blob> {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    Blob::new_with_blob_sequence_and_options(&js_sys::Array::of1(content), &options).map_err(failure)
}

pub async fn body(response: Response) -> Result<Blob> {
    Ok(JsFuture::from(response.blob().map_err(failure)?).await.map_err(failure)?.unchecked_into())
}

/// A copy that outlives changes to the file on disk.
pub async fn snapshot(file: &Blob) -> Result<Blob> {
    body(Response::new_with_opt_readable_stream(Some(&file.stream())).map_err(failure)?).await
}

pub fn download(title: &str, ending: &str, content: &JsValue) -> Result<()> {
    let words: Vec<&str> =
        title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(12).collect();
    let url = Url::create_object_url_with_blob(&blob(content, "application/octet-stream")?).map_err(failure)?;
    let link: HtmlAnchorElement = document().create_element("a").map_err(failure)?.unchecked_into();
    link.set_href(&url);
    link.set_download(&format!(
        "{}.{ending}",
        if words.is_empty() { "rockbench".into() } else { words.join("-").to_lowercase() }
    ));
    link.click();
    set_timeout(move || Url::revoke_object_url(&url).unwrap_or_default(), Duration::from_secs(60));
    Ok(())
}

/// Whether it worked. Browsers offer the clipboard only on secure pages.
pub async fn copy(text: &str) -> bool {
    window().is_secure_context() && JsFuture::from(window().navigator().clipboard().write_text(text)).await.is_ok()
}

/// A value as plain objects and arrays.
pub fn to_plain<T: Serialize>(value: &T) -> Result<JsValue> {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).map_err(|cause| failure(cause.into()))
}

/// The value that plain objects and arrays stand for.
pub fn from_plain<T: DeserializeOwned>(plain: JsValue) -> Result<T> {
    serde_wasm_bindgen::from_value(plain).map_err(|cause| failure(cause.into()))
}

/// Changes the address in place, with no event and no entry in the browser's history.
pub fn rewrite_address(href: &str) -> Result<()> {
    window()
        .history()
        .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(href)))
        .map_err(failure)
}

pub fn stringify(value: &JsValue) -> Result<String> {
    js_sys::JSON::stringify(value).map(String::from).map_err(failure)
}

/// The browser's own JSON.
pub struct BrowserJson;

impl Json for BrowserJson {
    fn read<T: DeserializeOwned>(json: &str) -> Result<T> {
        from_plain(js_sys::JSON::parse(json).map_err(failure)?)
    }

    fn write<T: Serialize>(value: &T) -> Result<String> {
        stringify(&to_plain(value)?)
    }
}

/// A date as year, month and day in the user's time zone, with the time after it.
pub fn timestamp(milliseconds: f64) -> String {
    let date = js_sys::Date::new(&milliseconds.into());
    format!(
        "{}-{:02}-{:02} {:02}:{:02}",
        date.get_full_year(),
        date.get_month() + 1,
        date.get_date(),
        date.get_hours(),
        date.get_minutes()
    )
}

/// A small string that the browser keeps, if it is willing to.
#[derive(Clone, Copy)]
pub enum Kept {
    ForTheTab(&'static str),
    ForGood(&'static str),
}

impl Kept {
    fn place(self) -> Option<(web_sys::Storage, &'static str)> {
        match self {
            Self::ForTheTab(key) => Some((window().session_storage().ok()??, key)),
            Self::ForGood(key) => Some((window().local_storage().ok()??, key)),
        }
    }

    pub fn get(self) -> Option<String> {
        self.place().and_then(|(storage, key)| storage.get_item(key).ok()?)
    }

    pub fn set(self, value: &str) {
        self.place().map(|(storage, key)| storage.set_item(key, value));
    }
}
