//! A list of which one item is open.

use crate::saved::{Form, Saveable};
use base::{Result, error};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::{Deref, DerefMut};

/// Items with ids that never change and are never given twice. It is never empty, and dereferences to the open item.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OpenAmong<T> {
    open_id: u32,
    open: T,
    others: Vec<(u32, T)>,
    last_id: u32,
}

impl<T> From<T> for OpenAmong<T> {
    fn from(only: T) -> Self {
        Self { open_id: Self::FIRST_ID, open: only, others: Vec::new(), last_id: Self::FIRST_ID }
    }
}

impl<T: Default> Default for OpenAmong<T> {
    fn default() -> Self {
        T::default().into()
    }
}

impl<T> Deref for OpenAmong<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.open
    }
}

impl<T> DerefMut for OpenAmong<T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.open
    }
}

impl<T> OpenAmong<T> {
    /// The id of the item that a list starts with.
    pub const FIRST_ID: u32 = 1;

    /// The id of the open item.
    pub fn open_id(&self) -> u32 {
        self.open_id
    }

    /// Every item with its id, the oldest first.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = (u32, &T)> {
        let (older, newer) = self.others.split_at(self.place_of(self.open_id));
        older
            .iter()
            .map(|(id, item)| (*id, item))
            .chain([(self.open_id, &self.open)])
            .chain(newer.iter().map(|(id, item)| (*id, item)))
    }

    /// Every item with its id and a title, which is numbered where an older item has the same.
    pub fn titled(&self, title_of: impl Fn(u32, &T) -> String) -> Vec<(u32, String, &T)> {
        let mut titled: Vec<(u32, String, &T)> = Vec::new();
        for (id, item) in self.all() {
            let plain = title_of(id, item);
            let mut candidates = [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain} ({number})")));
            let free = candidates.find(|title| titled.iter().all(|(_, taken, _)| taken != title));
            titled.push((id, free.unwrap_or_default(), item));
        }
        titled
    }

    /// Removes the items, other than the open one, that fail a test.
    pub fn retain_others(&mut self, keep: impl Fn(&T) -> bool) {
        self.others.retain(|(_, item)| keep(item));
    }

    /// Every item, in no particular order, for changing.
    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.others.iter_mut().map(|(_, item)| item).chain([&mut self.open])
    }

    /// The item with this id, for changing.
    pub fn get_mut(&mut self, id: u32) -> Option<&mut T> {
        if id == self.open_id {
            return Some(&mut self.open);
        }
        self.others.iter_mut().find(|(other, _)| *other == id).map(|(_, item)| item)
    }

    /// Opens the item with this id, if there is one.
    pub fn open(&mut self, id: u32) {
        if let Some(at) = self.others.iter().position(|(other, _)| *other == id) {
            let (_, item) = self.others.remove(at);
            self.put(id, item);
        }
    }

    /// Adds an item under a new id, and opens it.
    pub fn add(&mut self, item: T) {
        self.put(self.last_id.saturating_add(1), item);
    }

    /// Puts an item under an id, in place of any that has it, and opens it.
    fn put(&mut self, id: u32, item: T) {
        let earlier = std::mem::replace(&mut self.open, item);
        self.others.insert(self.place_of(self.open_id), (self.open_id, earlier));
        self.others.retain(|(other, _)| *other != id);
        self.open_id = id;
        self.last_id = self.last_id.max(id);
    }

    /// Removes the open item, and opens the newest of the others. If there is none, `blank` takes its place.
    pub fn remove_open(&mut self, blank: T) {
        let removed = self.open_id;
        match self.others.last() {
            Some(&(id, _)) => self.open(id),
            None => self.add(blank),
        }
        self.others.retain(|(id, _)| *id != removed);
    }

    fn place_of(&self, id: u32) -> usize {
        self.others.partition_point(|(other, _)| *other < id)
    }
}

/// The items by their ids.
#[derive(Serialize, Deserialize)]
pub struct SavedList<F> {
    #[serde(default = "first_id")]
    open: u32,
    #[serde(default)]
    last_id: u32,
    items: BTreeMap<String, F>,
}

fn first_id() -> u32 {
    OpenAmong::<()>::FIRST_ID
}

impl<T: Saveable> Saveable for OpenAmong<T> {
    type Form = SavedList<Form<T>>;

    fn to_form(&self) -> Self::Form {
        let mut items = BTreeMap::new();
        for (id, item) in self.all() {
            items.insert(id.to_string(), item.to_form());
        }
        SavedList { open: self.open_id, last_id: self.last_id, items }
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        let mut others: Vec<(u32, T)> = Vec::new();
        for (id, item) in form.items {
            let id: u32 = id.parse().map_err(|_| error!(Unreadable, "An item of a list has no number."))?;
            others.insert(others.partition_point(|(other, _)| *other < id), (id, T::from_form(item)?));
        }
        let last_id = others.last().map_or(0, |&(id, _)| id).max(form.last_id);
        let at = others.iter().position(|(id, _)| *id == form.open);
        let (open_id, open) = others.remove(at.ok_or_else(|| error!(Unreadable, "A list lacks its open item."))?);
        Ok(Self { open_id, open, others, last_id })
    }
}
