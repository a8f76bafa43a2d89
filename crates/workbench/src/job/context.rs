//! What a running job can reach: stored assets, a small memory of recent work, and a progress report.

use super::asset::{Asset, AssetId, Raw};
use super::message::encode;
use super::share::Sharing;
use crate::saved::{Form, Saveable};
use base::{Error, Result, error};
use lru::LruCache;
use serde::{Serialize, de::DeserializeOwned};
use std::any::{Any, type_name};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::num::NonZero;
use std::rc::Rc;

/// Recent work is kept up to this many bytes of the assets that it was made from, and this many pieces.
const MEMORY_BYTES: usize = 48 << 20;
const MEMORY_PIECES: usize = 64;
const SMALL_PIECES: NonZero<usize> = NonZero::new(256).unwrap();
/// A worker is large from this many bytes of memory on.
const LARGE_WORKER_BYTES: u64 = 200 << 20;
/// What a worker remembers is little if its memory is this many times as large.
const SPARE_FACTOR: u64 = 16;

/// The platform under a [`Context`].
pub trait Host {
    /// An asset's bytes, or `None` if they cannot be had.
    fn read(&self, id: &AssetId) -> Option<Vec<u8>>;
    /// Keeps bytes where any later job can read them.
    fn write(&self, id: &AssetId, bytes: Vec<u8>) -> Result<()>;
    /// Passes on how much of the job is done, from 0 to 1.
    fn progress(&self, _share: f64) {}
    /// Passes on an encoded result that a later one will replace.
    fn interim(&self, _output: Vec<u8>) {}
    /// The size of the worker's memory, which grows and never shrinks.
    fn memory_bytes(&self) -> u64 {
        0
    }
}

/// The name of a value's type, and the encoded key that it was made for.
type Key = (&'static str, Vec<u8>);

struct Remembered {
    value: Rc<dyn Any>,
    weight: usize,
    /// How much the worker's memory grew while it was made.
    growth: u64,
}

/// A worker's storage and memory, which last from one job to the next.
pub struct Context {
    host: Rc<dyn Host>,
    /// Recent work.
    memory: RefCell<LruCache<Key, Remembered>>,
    /// The same for small values, whose weight does not count.
    small: RefCell<LruCache<Key, Rc<dyn Any>>>,
    /// Bytes of assets used so far, read or remembered. Its growth while a value is made is that value's weight.
    used: Cell<usize>,
    quiet: Cell<bool>,
    pub(super) sharing: RefCell<Sharing>,
}

impl Context {
    /// One that remembers nothing yet.
    pub fn new(host: Rc<dyn Host>) -> Self {
        Self {
            host,
            memory: RefCell::new(LruCache::unbounded()),
            small: RefCell::new(LruCache::new(SMALL_PIECES)),
            used: Cell::new(0),
            quiet: Cell::new(false),
            sharing: RefCell::default(),
        }
    }

    /// Reports how much of the job is done, from 0 to 1.
    pub fn progress(&self, share: f64) {
        if !self.quiet.get() {
            self.host.progress(share);
        }
    }

    /// Runs work without passing on its progress or its interim output.
    pub(crate) fn quietly<T>(&self, work: impl FnOnce() -> T) -> T {
        let was_quiet = self.quiet.replace(true);
        let output = work();
        self.quiet.set(was_quiet);
        output
    }

    /// Shows the job's output as it stands so far.
    pub fn interim<T: Serialize>(&self, output: &T) -> Result<()> {
        if !self.quiet.get() {
            self.host.interim(encode(&Ok::<_, Error>(output))?);
        }
        Ok(())
    }

    /// An asset's content, not decoded.
    pub fn bytes(&self, id: &AssetId) -> Result<Vec<u8>> {
        let bytes = self
            .host
            .read(id)
            .ok_or_else(|| error!(Platform, "Stored data could not be read. Open the file again."))?;
        self.used.set(self.used.get().wrapping_add(bytes.len()));
        Ok(bytes)
    }

    /// Stores bytes under an id that exists already, such as one from a project file.
    pub fn put(&self, id: &AssetId, bytes: Vec<u8>) -> Result<()> {
        self.host.write(id, bytes)
    }

    /// Stores bytes as they are, under a new id.
    pub fn store_file(&self, bytes: Vec<u8>) -> Result<Asset<Raw>> {
        let id = AssetId::fresh()?;
        self.put(&id, bytes)?;
        Ok(id.into())
    }

    /// Stores a value in its saved form.
    pub fn store<T: Saveable>(&self, value: &T) -> Result<Asset<T>> {
        self.store_form(&value.to_form())
    }

    /// Stores a value that is in its saved form already.
    pub fn store_form<T: Saveable>(&self, form: &Form<T>) -> Result<Asset<T>> {
        let bytes =
            rmp_serde::to_vec_named(form).map_err(|cause| error!(Platform, "Data could not be stored: {cause}"))?;
        Ok(self.store_file(bytes)?.id.into())
    }

    /// An asset's content as it is stored, in the form `F`.
    pub fn read_form<F: DeserializeOwned>(&self, id: &AssetId) -> Result<F> {
        rmp_serde::from_slice(&self.bytes(id)?).map_err(|_| {
            error!(Unreadable, "Stored data could not be read, since they are damaged. Open the file again.")
        })
    }

    /// An asset's value, read afresh.
    pub fn read<T: Saveable>(&self, asset: &Asset<T>) -> Result<T> {
        T::from_form(self.read_form(&asset.id)?)
    }

    /// An asset's value, which is remembered for the next job.
    pub fn load<T: Saveable + 'static>(&self, asset: &Asset<T>) -> Result<Rc<T>> {
        self.remember(asset, || self.read(asset))
    }

    /// The value that `make` gave for an equal key a short while ago, or a new one.
    pub fn remember<T: 'static>(&self, key: &impl Serialize, make: impl FnOnce() -> Result<T>) -> Result<Rc<T>> {
        let key = (type_name::<T>(), encode(key)?);
        let known = self.memory.borrow_mut().pop(&key);
        let before = self.used.get();
        let piece = match known {
            Some(piece) => piece,
            None => {
                // Make room first: the piece that goes may be as large as the one that comes.
                self.trim();
                let memory_before = self.host.memory_bytes();
                let value = Rc::new(make()?);
                let weight = self.used.get().wrapping_sub(before);
                let growth = self.host.memory_bytes() - memory_before;
                Remembered { value, weight, growth }
            }
        };
        self.used.set(before.wrapping_add(piece.weight));
        let value = piece.value.clone();
        self.memory.borrow_mut().put(key, piece);
        value.downcast().map_err(|_| error!(Platform, "Remembered work has the wrong type. Reload the page."))
    }

    /// The same for a value of a few kilobytes, which is kept however large the files behind it are.
    pub fn remember_small<T: 'static>(&self, key: &impl Serialize, make: impl FnOnce() -> Result<T>) -> Result<Rc<T>> {
        let key = (type_name::<T>(), encode(key)?);
        let known = self.small.borrow_mut().get(&key).cloned().and_then(|value| value.downcast().ok());
        let value = known.map_or_else(|| make().map(Rc::new), Ok)?;
        self.small.borrow_mut().put(key, value.clone());
        Ok(value)
    }

    /// Runs work that keeps only a part of what it reads, and that says how large a part, from 0 to 1.
    pub fn keeping_part<T>(&self, work: impl FnOnce() -> Result<(T, f64)>) -> Result<T> {
        let before = self.used.get();
        let (value, part) = work()?;
        let kept = self.used.get().wrapping_sub(before) as f64 * part;
        self.used.set(before.wrapping_add(kept as usize));
        Ok(value)
    }

    /// Whether the worker has grown large for work that it does not remember, such as a file that was refused.
    ///
    /// A new worker would then give the memory back, and have little to do again. One that holds a large scan is not
    /// oversized, however small the scan's file is: its memory grew while the scan was made.
    pub fn is_oversized(&self) -> bool {
        let size = self.host.memory_bytes();
        let remembered: u64 = self.memory.borrow().iter().map(|(_, piece)| piece.weight as u64 + piece.growth).sum();
        size >= LARGE_WORKER_BYTES && remembered * SPARE_FACTOR < size
    }

    /// Forgets the oldest work, but never the newest piece, which the next job is likely to want.
    fn trim(&self) {
        let mut memory = self.memory.borrow_mut();
        let mut bytes: u64 = memory.iter().map(|(_, piece)| piece.weight as u64).sum();
        while memory.len() > MEMORY_PIECES || (memory.len() > 1 && bytes > MEMORY_BYTES as u64) {
            if let Some((_, oldest)) = memory.pop_lru() {
                bytes -= oldest.weight as u64;
            }
        }
    }
}

impl Host for RefCell<HashMap<AssetId, Vec<u8>>> {
    fn read(&self, id: &AssetId) -> Option<Vec<u8>> {
        self.borrow().get(id).cloned()
    }

    fn write(&self, id: &AssetId, bytes: Vec<u8>) -> Result<()> {
        self.borrow_mut().insert(id.clone(), bytes);
        Ok(())
    }
}
