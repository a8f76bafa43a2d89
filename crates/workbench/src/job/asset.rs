//! Handles to large, unchanging data: a user's file, a fitted model. The page passes them on without reading them.

use crate::saved::Saveable;
use base::{Result, error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::cell::RefCell;
use std::collections::HashMap;
use std::marker::PhantomData;
use std::sync::{Arc, Weak};

thread_local! {
    /// Equal ids share one allocation, so its count says whether anything still refers to the data.
    static LIVE: RefCell<HashMap<String, Weak<str>>> = RefCell::default();
    /// The ids that have been serialised, while [`assets_in`] is listening.
    static SEEN: RefCell<Option<Vec<AssetId>>> = RefCell::default();
}

/// The key under which an asset is stored. Its clones are counted, so that unused data can be deleted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AssetId(Arc<str>);

impl AssetId {
    /// A new id of 128 random bits.
    pub fn fresh() -> Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(|cause| error!(Platform, "The browser gave no random numbers: {cause}"))?;
        Ok(Self::from(format!("{:032x}", u128::from_le_bytes(bytes)).as_str()))
    }

    /// The text that names it in storage and in a project file.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether any handle to this id still exists.
    pub fn is_live(id: &str) -> bool {
        LIVE.with_borrow(|live| live.get(id).is_some_and(|weak| weak.strong_count() > 0))
    }

    /// Drops the record of ids that no handle refers to.
    pub fn forget_unused() {
        LIVE.with_borrow_mut(|live| live.retain(|_, weak| weak.strong_count() > 0));
    }
}

impl From<&str> for AssetId {
    fn from(id: &str) -> Self {
        LIVE.with_borrow_mut(|live| {
            if let Some(shared) = live.get(id).and_then(Weak::upgrade) {
                return Self(shared);
            }
            let shared: Arc<str> = id.into();
            live.insert(id.into(), Arc::downgrade(&shared));
            Self(shared)
        })
    }
}

impl Serialize for AssetId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SEEN.with_borrow_mut(|seen| {
            if let Some(seen) = seen {
                seen.push(self.clone());
            }
        });
        serializer.serialize_str(&self.0)
    }
}

impl<'de> Deserialize<'de> for AssetId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|id| id.as_str().into())
    }
}

/// Runs `serialise`, and also returns every asset that it wrote a handle to.
pub fn assets_in<T>(serialise: impl FnOnce() -> T) -> (T, Vec<AssetId>) {
    let outer = SEEN.replace(Some(Vec::new()));
    let output = serialise();
    (output, distinct(SEEN.replace(outer).unwrap_or_default()))
}

/// Apart from [`assets_in`], so that the page holds one sort and not one for each job.
fn distinct(mut ids: Vec<AssetId>) -> Vec<AssetId> {
    ids.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    ids.dedup();
    ids
}

/// The content of an asset that is a file's own bytes.
pub enum Raw {}

/// A handle to stored data of type `T`.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound = "")]
pub struct Asset<T> {
    /// Where the data is stored.
    pub id: AssetId,
    #[serde(skip)]
    content: PhantomData<fn() -> T>,
}

impl<T> From<AssetId> for Asset<T> {
    fn from(id: AssetId) -> Self {
        Self { id, content: PhantomData }
    }
}

impl<T> Clone for Asset<T> {
    fn clone(&self) -> Self {
        self.id.clone().into()
    }
}

impl<T> PartialEq for Asset<T> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<T> std::fmt::Debug for Asset<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(self.id.as_str())
    }
}

impl<T> Saveable for Asset<T> {
    type Form = AssetId;

    fn to_form(&self) -> AssetId {
        self.id.clone()
    }

    fn from_form(id: AssetId) -> base::Result<Self> {
        Ok(id.into())
    }
}
