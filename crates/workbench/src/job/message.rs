//! The encoding of jobs and their results, which one build both writes and reads.

use base::{Result, error};
use serde::{Serialize, de::DeserializeOwned};

/// A value as bytes.
pub fn encode<T: Serialize + ?Sized>(value: &T) -> Result<Vec<u8>> {
    postcard::to_allocvec(value).map_err(|cause| error!(Platform, "A message could not be written: {cause}"))
}

/// The value that [`encode`] wrote.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes(bytes)
        .map_err(|cause| error!(Platform, "A message could not be read: {cause}. Reload the page."))
}
