//! The bin: deleted projects, which stay stored until it is emptied.

use super::database::Session;
use super::update;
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
pub async fn erase(ids: &[String]) -> Result<()> {
    let session = Session::writing().await?;
    for id in ids {
        if let Some(record) = session.record(id).await? {
            session.delete(&record)?;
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
