//! What the pages stand on: the project, its storage, the workers and the browser.

pub mod activity;
pub mod assets;
pub mod browser;
pub mod examples;
pub mod intake;
pub mod links;
pub mod parts;
pub mod pool;
pub mod storage;
pub mod study;
#[path = "../../worker/wire.rs"]
mod wire;
pub mod workspace;
