//! Projects in IndexedDB. A save is one transaction, so a crash leaves the old state or the new, whole.

use super::assets;
use super::browser::{self, BrowserJson};
use base::{Error, Result, ensure, error};
use idb::{Database, DatabaseEvent, Factory, ObjectStore, ObjectStoreParams, Transaction, TransactionMode};
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;
use workbench::job::AssetId;
use workbench::project::{Project, SavedProject};

const PROJECTS: &str = "projects";
const ASSETS: &str = "assets";

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub id: String,
    pub name: String,
    pub saved_at: f64,
    /// Rises with each save. A tab that holds an older one is behind another tab.
    pub revision: u32,
    format: u32,
    json: String,
    assets: Vec<String>,
}

pub enum Saved {
    As(u32),
    /// Another tab has saved or deleted this project since this one read it. Nothing was written.
    Conflict,
}

fn refused(cause: idb::Error) -> Error {
    error!(Platform, "{cause}")
}

/// Each project has its own copy of an asset, so that deleting one project cannot harm another.
fn asset_key(project: &str, asset: &str) -> JsValue {
    format!("{project}/{asset}").into()
}

/// A transaction over both stores. Unless it is finished, it is rolled back.
struct Session {
    database: Database,
    transaction: Option<Transaction>,
    projects: ObjectStore,
    assets: ObjectStore,
}

impl Drop for Session {
    fn drop(&mut self) {
        self.transaction.take().map(Transaction::abort);
        self.database.close();
    }
}

impl Session {
    async fn begin(mode: TransactionMode) -> Result<Self, idb::Error> {
        let mut request = Factory::new()?.open("rockbench", Some(1))?;
        request.on_upgrade_needed(|event| {
            for name in [PROJECTS, ASSETS] {
                // A failure here shows in the transaction below.
                event.database().and_then(|database| database.create_object_store(name, ObjectStoreParams::new())).ok();
            }
        });
        let database = request.await?;
        let transaction = database.transaction(&[PROJECTS, ASSETS], mode)?;
        Ok(Self {
            projects: transaction.object_store(PROJECTS)?,
            assets: transaction.object_store(ASSETS)?,
            transaction: Some(transaction),
            database,
        })
    }

    async fn record(&self, id: &str) -> Result<Option<Record>> {
        let value = self.projects.get(JsValue::from(id)).map_err(refused)?.await.map_err(refused)?;
        value
            .map(|value| serde_wasm_bindgen::from_value(value).map_err(|cause| browser::failure(cause.into())))
            .transpose()
    }

    async fn finish(mut self) -> Result<()> {
        let Some(transaction) = self.transaction.take() else { return Ok(()) };
        ensure!(transaction.await.map_err(refused)?.is_committed(), Platform, "there is no room");
        Ok(())
    }
}

/// The latest saved first.
pub async fn list() -> Result<Vec<Record>> {
    let session = Session::begin(TransactionMode::ReadOnly).await.map_err(refused)?;
    let values = session.projects.get_all(None, None).map_err(refused)?.await.map_err(refused)?;
    let mut records: Vec<Record> =
        values.into_iter().filter_map(|value| serde_wasm_bindgen::from_value(value).ok()).collect();
    records.sort_unstable_by(|a, b| b.saved_at.total_cmp(&a.saved_at));
    Ok(records)
}

/// The project as it was saved, and its revision.
pub async fn load(id: &str) -> Result<(SavedProject, u32)> {
    let session = Session::begin(TransactionMode::ReadOnly).await.map_err(refused)?;
    let record = session.record(id).await?.ok_or_else(|| error!(Platform, "This project has been deleted."))?;
    // These handles keep the contents below alive.
    let ids: Vec<AssetId> = record.assets.iter().map(|asset| asset.as_str().into()).collect();
    let read = |asset: &String| session.assets.get(asset_key(id, asset)).map(IntoFuture::into_future);
    let reads = record.assets.iter().map(read).collect::<Result<Vec<_>, _>>().map_err(refused)?;
    for (id, read) in ids.iter().zip(reads) {
        let content = read.await.map_err(refused)?;
        assets::insert(
            id,
            &content
                .ok_or_else(|| error!(Platform, "A part of this project is missing from the browser's storage."))?,
        );
    }
    Ok((SavedProject { format: record.format, json: record.json, assets: ids }, record.revision))
}

/// `revision` is the one that this tab last read or wrote, and 0 for a new project.
pub async fn save(id: &str, revision: u32, project: &Project) -> Result<Saved> {
    let SavedProject { format, json, assets: ids } = SavedProject::of::<BrowserJson>(project)?;
    let names = ids.iter().map(|id| id.as_str().into()).collect();
    let record = Record {
        id: id.into(),
        name: project.name.clone(),
        saved_at: js_sys::Date::now(),
        revision: revision + 1,
        format,
        json,
        assets: names,
    };
    let session = Session::begin(TransactionMode::ReadWrite).await.map_err(refused)?;
    let (stored_revision, stored) =
        session.record(id).await?.map(|stored| (stored.revision, stored.assets)).unwrap_or_default();
    if stored_revision != revision {
        return Ok(Saved::Conflict);
    }
    for asset in ids.iter().filter(|asset| !stored.iter().any(|name| name == asset.as_str())) {
        session.assets.put(&assets::get(asset)?, Some(&asset_key(id, asset.as_str()))).map_err(refused)?;
    }
    for asset in stored.iter().filter(|name| !record.assets.contains(name)) {
        session.assets.delete(asset_key(id, asset)).map_err(refused)?;
    }
    session.projects.put(&browser::to_plain(&record)?, Some(&id.into())).map_err(refused)?;
    session.finish().await.map(|()| Saved::As(record.revision))
}

pub async fn delete(id: &str) -> Result<()> {
    let session = Session::begin(TransactionMode::ReadWrite).await.map_err(refused)?;
    for asset in session.record(id).await?.map(|record| record.assets).unwrap_or_default() {
        session.assets.delete(asset_key(id, &asset)).map_err(refused)?;
    }
    session.projects.delete(JsValue::from(id)).map_err(refused)?;
    session.finish().await
}
