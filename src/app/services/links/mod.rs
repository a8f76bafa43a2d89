//! Links that carry a page, its data and its settings. See `docs/teaching.md`.

mod files;
mod read;
mod write;

pub use read::{carries_data, open};
pub use write::to_page;
