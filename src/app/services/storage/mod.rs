//! Projects in IndexedDB. A save is one transaction, so a crash leaves the old state or the new, whole.
//!
//! A request that is dropped leaves the browser calling a handler that has gone. So reads for work that can be
//! cancelled run to their end.

pub mod bin;
mod database;
pub mod persistence;
mod record;

pub use record::{Claim, LESSON_PREFIX, Record};

use super::assets;
use super::browser::{BrowserJson, uninterrupted};
use base::{Result, error};
use database::Session;
use workbench::job::AssetId;
use workbench::project::{Project, SavedProject};

/// What has become of a record since a tab last read or wrote it.
#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// Nothing, unless another tab has added a fit.
    Unchanged,
    /// Another tab has saved an edit.
    Overtaken,
    /// The storage was cleared, and another tab has since saved an older state.
    Overwritten,
    /// Another tab has deleted it.
    Deleted,
    /// The browser has cleared its storage.
    Cleared,
}

impl Standing {
    fn of(claim: &Claim, record: Option<&Record>) -> Self {
        match record {
            None if claim.revision == 0 => Self::Unchanged,
            None if bin::was_erased(&claim.id) => Self::Deleted,
            None => Self::Cleared,
            Some(record) if record.rescued_from != claim.rescued_from && record.rescued_from < claim.revision => {
                Self::Overwritten
            }
            Some(record) if record.revision < claim.revision => Self::Overwritten,
            Some(record) if record.revision > claim.revision => Self::Overtaken,
            Some(record) if record.is_deleted() => Self::Deleted,
            Some(_) => Self::Unchanged,
        }
    }
}

/// Why a project is saved.
#[derive(Clone, Copy, PartialEq)]
pub enum Change {
    /// The user has changed it.
    Edit,
    /// A fit has finished, and nothing else has changed.
    Fit,
}

/// What came of a save.
pub struct Saved {
    /// What the save found.
    pub standing: Standing,
    /// The claim to what was written. `None` if nothing was, since that would have undone another tab's work.
    pub claim: Option<Claim>,
}

/// Every project, whether in the bin or not, the latest saved first.
pub async fn list() -> Result<Vec<Record>> {
    let mut records = uninterrupted(async { Session::reading().await?.records().await }).await?;
    records.sort_unstable_by(|a, b| b.saved_at.total_cmp(&a.saved_at));
    Ok(records)
}

/// What has become of a claim's record.
pub async fn standing(claim: &Claim) -> Result<Standing> {
    let id = claim.id.clone();
    let record = uninterrupted(async move { Session::reading().await?.record(&id).await }).await?;
    Ok(Standing::of(claim, record.as_ref()))
}

/// The project as it was saved, and the claim to its record.
pub async fn load(id: &str) -> Result<(SavedProject, Claim)> {
    let id = id.to_string();
    uninterrupted(async move { read(&id).await }).await
}

/// Reads a record, and brings the contents of its assets to the page.
async fn read(id: &str) -> Result<(SavedProject, Claim)> {
    let session = Session::reading().await?;
    let record = session.record(id).await?.filter(|record| !record.is_deleted());
    let record = record.ok_or_else(|| error!(Missing, "This project has been deleted."))?;
    // These handles keep the contents below alive.
    let ids: Vec<AssetId> = record.assets.iter().map(|asset| asset.as_str().into()).collect();
    for (id, content) in ids.iter().zip(session.contents(&record).await?) {
        assets::insert(id, &content);
    }
    let claim = record.claim();
    Ok((SavedProject { format: record.format, json: record.json, assets: ids }, claim))
}

/// Writes a project with those of its assets that are not stored yet, and deletes those that it no longer has.
pub async fn save(claim: &Claim, project: &Project, change: Change) -> Result<Saved> {
    let saved = SavedProject::of::<BrowserJson>(project)?;
    let session = Session::writing().await?;
    let earlier = session.record(&claim.id).await?;
    let standing = Standing::of(claim, earlier.as_ref());
    let may_write = match standing {
        Standing::Unchanged | Standing::Cleared => true,
        Standing::Deleted => change == Change::Edit,
        Standing::Overtaken | Standing::Overwritten => false,
    };
    if !may_write {
        return Ok(Saved { standing, claim: None });
    }
    let record = Record {
        id: claim.id.clone(),
        name: project.name.clone(),
        saved_at: js_sys::Date::now(),
        revision: claim.revision + u32::from(change == Change::Edit),
        rescued_from: earlier.as_ref().map_or(claim.revision, |earlier| earlier.rescued_from),
        link: claim.link.clone(),
        downloaded_at: earlier.as_ref().and_then(|earlier| earlier.downloaded_at).or(claim.downloaded_at),
        deleted_at: None,
        format: saved.format,
        json: saved.json,
        assets: saved.assets.iter().map(|id| id.as_str().into()).collect(),
    };
    let stored = earlier.map(|earlier| earlier.assets).unwrap_or_default();
    for asset in saved.assets.iter().filter(|asset| !stored.iter().any(|name| name == asset.as_str())) {
        session.put_asset(&claim.id, asset.as_str(), &assets::get(asset)?)?;
    }
    for asset in stored.iter().filter(|name| !record.assets.contains(name)) {
        session.delete_asset(&claim.id, asset)?;
    }
    session.put_record(&record)?;
    session.finish().await?;
    Ok(Saved { standing, claim: Some(record.claim()) })
}

/// Changes what a record says about its project, if there is such a record. Other tabs' claims still hold.
pub async fn update(id: &str, change: &dyn Fn(&mut Record)) -> Result<()> {
    let session = Session::writing().await?;
    if let Some(mut record) = session.record(id).await? {
        change(&mut record);
        session.put_record(&record)?;
    }
    session.finish().await
}
