//! Typed jobs: all that the page asks of a worker, and all that a native test needs to ask the same.

mod asset;
mod context;
mod message;
mod share;
mod sharing;
mod typed;

pub use asset::{Asset, AssetId, Raw, assets_in};
pub use context::{Context, Host};
pub use message::{decode, encode};
pub use share::Share;
pub use typed::{Job, Lane, Runner};
