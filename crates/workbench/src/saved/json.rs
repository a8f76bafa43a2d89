//! Forms to and from JSON. The page uses the browser's own parser, which spares it the download of another.

use base::{Result, error};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// A reader and writer of JSON.
pub trait Json {
    /// The value that a text holds.
    fn read<T: DeserializeOwned>(json: &str) -> Result<T>;

    /// A value as text.
    fn write<T: Serialize>(value: &T) -> Result<String>;
}

/// The one for programs outside a browser.
pub struct NativeJson;

impl Json for NativeJson {
    fn read<T: DeserializeOwned>(json: &str) -> Result<T> {
        serde_json::from_str(json).map_err(|cause| error!(Unreadable, "{cause}"))
    }

    fn write<T: Serialize>(value: &T) -> Result<String> {
        serde_json::to_string(value).map_err(|cause| error!(Platform, "{cause}"))
    }
}
