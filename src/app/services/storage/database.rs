//! The IndexedDB database, and transactions over it.

use super::record::Record;
use crate::services::browser;
use base::{Error, Result, error};
use idb::{Database, DatabaseEvent, Factory, ObjectStore, ObjectStoreParams, Transaction, TransactionMode};
use wasm_bindgen::JsValue;

const PROJECTS: &str = "projects";
const ASSETS: &str = "assets";

/// The error for an exception of the browser's. A lack of room has the kind `Limit`.
fn thrown(exception: JsValue) -> Error {
    let name = js_sys::Reflect::get(&exception, &"name".into()).unwrap_or_default();
    if name == "QuotaExceededError" {
        return error!(Limit, "The browser's storage is full.");
    }
    browser::failure(exception)
}

/// The error for a request that the database refused.
fn refused(cause: idb::Error) -> Error {
    match cause {
        idb::Error::DomException(exception) => thrown(exception.into()),
        idb::Error::UpdateFailed(exception) | idb::Error::IndexedDbOpenFailed(exception) => thrown(exception),
        other => error!(Platform, "{other}"),
    }
}

/// Each project has its own copy of an asset, so that deleting one project cannot harm another.
fn asset_key(project: &str, asset: &str) -> JsValue {
    format!("{project}/{asset}").into()
}

/// Opens the database, which is made if there is none.
async fn connect() -> Result<Database, idb::Error> {
    let mut request = Factory::new()?.open("rockbench", Some(1))?;
    request.on_upgrade_needed(|event| {
        for name in [PROJECTS, ASSETS] {
            // A failure here shows in the first transaction.
            event.database().and_then(|database| database.create_object_store(name, ObjectStoreParams::new())).ok();
        }
    });
    request.await
}

/// A transaction over the projects and their assets. Unless it is finished, it is rolled back.
pub struct Session {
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
    /// Begins one that only reads.
    pub async fn reading() -> Result<Self> {
        Self::begin(TransactionMode::ReadOnly).await.map_err(refused)
    }

    /// Begins one that may also write.
    pub async fn writing() -> Result<Self> {
        Self::begin(TransactionMode::ReadWrite).await.map_err(refused)
    }

    async fn begin(mode: TransactionMode) -> Result<Self, idb::Error> {
        let database = connect().await?;
        let transaction = database.transaction(&[PROJECTS, ASSETS], mode)?;
        Ok(Self {
            projects: transaction.object_store(PROJECTS)?,
            assets: transaction.object_store(ASSETS)?,
            transaction: Some(transaction),
            database,
        })
    }

    /// The record of a project, if there is one.
    pub async fn record(&self, id: &str) -> Result<Option<Record>> {
        let value = self.projects.get(JsValue::from(id)).map_err(refused)?.await.map_err(refused)?;
        value.map(browser::from_plain).transpose()
    }

    /// Every record that can be read.
    pub async fn records(&self) -> Result<Vec<Record>> {
        let values = self.projects.get_all(None, None).map_err(refused)?.await.map_err(refused)?;
        Ok(values.into_iter().filter_map(|value| browser::from_plain(value).ok()).collect())
    }

    /// The contents of a record's assets, in its order.
    pub async fn contents(&self, record: &Record) -> Result<Vec<JsValue>> {
        let ask = |asset: &String| self.assets.get(asset_key(&record.id, asset)).map(IntoFuture::into_future);
        let requests = record.assets.iter().map(ask).collect::<Result<Vec<_>, _>>().map_err(refused)?;
        let missing = || error!(Platform, "A part of this project is missing from the browser's storage.");
        let mut contents = Vec::new();
        for request in requests {
            contents.push(request.await.map_err(refused)?.ok_or_else(missing)?);
        }
        Ok(contents)
    }

    /// Writes a record.
    pub fn put_record(&self, record: &Record) -> Result<()> {
        self.projects.put(&browser::to_plain(record)?, Some(&record.id.as_str().into())).map(drop).map_err(refused)
    }

    /// Writes an asset of a project.
    pub fn put_asset(&self, project: &str, asset: &str, content: &JsValue) -> Result<()> {
        self.assets.put(content, Some(&asset_key(project, asset))).map(drop).map_err(refused)
    }

    /// Deletes an asset of a project.
    pub fn delete_asset(&self, project: &str, asset: &str) -> Result<()> {
        self.assets.delete(asset_key(project, asset)).map(drop).map_err(refused)
    }

    /// Deletes a record with its assets.
    pub fn delete(&self, record: &Record) -> Result<()> {
        record.assets.iter().try_for_each(|asset| self.delete_asset(&record.id, asset))?;
        self.projects.delete(JsValue::from(&record.id)).map(drop).map_err(refused)
    }

    /// Waits until all is written, or says why nothing was.
    pub async fn finish(mut self) -> Result<()> {
        let Some(transaction) = self.transaction.take() else { return Ok(()) };
        if transaction.await.map_err(refused)?.is_committed() {
            return Ok(());
        }
        Err(match self.projects.transaction().error() {
            Some(exception) => thrown(exception.into()),
            None => error!(Platform, "The browser broke off the save."),
        })
    }
}
