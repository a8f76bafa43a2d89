//! The bin: deleted projects, which stay stored until it is emptied.

use super::database::Session;
use super::{Record, update};
use crate::services::browser::Kept;
use base::Result;

/// The ids of the projects that were last erased, which tell those from projects that the browser has cleared.
const ERASED: Kept = Kept::ForGood("rockbench-erased");
const MOST_ERASED: usize = 200;

/// Puts a project in the bin.
pub async fn put(id: &str) -> Result<()> {
    update(id, &|record| record.deleted_at = Some(js_sys::Date::now())).await
}

/// Takes a project out of the bin.
pub async fn restore(id: &str) -> Result<()> {
    update(id, &|record| record.deleted_at = None).await
}

/// Deletes projects for good. That needs no room, so it works when the storage is full.
/// One that another tab has restored since the user was shown its record is spared.
pub async fn erase(shown: &[Record]) -> Result<()> {
    let session = Session::writing().await?;
    let mut ids = Vec::new();
    for seen in shown {
        if let Some(record) = session.record(&seen.id).await?.filter(|now| now.is_deleted() || !seen.is_deleted()) {
            session.delete(&record)?;
            ids.push(record.id);
        }
    }
    let earlier = ERASED.get().unwrap_or_default();
    let newest_first = ids.iter().map(String::as_str).chain(earlier.split(' '));
    ERASED.set(&newest_first.take(MOST_ERASED).collect::<Vec<_>>().join(" "));
    session.finish().await
}

/// Whether the user deleted this project for good.
pub(super) fn was_erased(id: &str) -> bool {
    ERASED.get().is_some_and(|erased| erased.contains(id))
}
