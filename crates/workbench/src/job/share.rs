//! One worker's part of a job that several divide among them.

use base::packed;
use serde::{Deserialize, Serialize};

/// One worker's items, encoded.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Share(#[serde(with = "packed")] pub(super) Vec<u8>);

/// What a run does when it reaches the loop that can be divided.
#[derive(Default)]
pub(super) enum Sharing {
    /// It does every item.
    #[default]
    Alone,
    /// It does every `of`-th item from `index`, and stops.
    Doing { index: usize, of: usize },
    /// It has stopped, with these items.
    Done(Share),
    /// It takes the items from these shares, and goes on.
    Joining(Vec<Share>),
}
