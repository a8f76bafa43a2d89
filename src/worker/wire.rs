//! The messages between the page and a worker. Both binaries include this file.

use js_sys::{Map, Uint8Array};
use serde::{Deserialize, Serialize};
use serde_wasm_bindgen::preserve;

/// Assets travel as a map from id to content. Content is a `Uint8Array` if small and a `Blob` if large, since
/// posting a blob copies nothing.
#[derive(Serialize, Deserialize)]
pub struct Request {
    pub name: String,
    #[serde(with = "preserve")]
    pub job: Uint8Array,
    #[serde(with = "preserve")]
    pub assets: Map,
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Ready,
    Progress(f64),
    Interim(#[serde(with = "preserve")] Uint8Array),
    Done {
        #[serde(with = "preserve")]
        output: Uint8Array,
        #[serde(with = "preserve")]
        assets: Map,
        /// The worker holds much memory that it has no use for, and is worth replacing.
        is_oversized: bool,
    },
}
