//! What a running job can reach: stored assets, a small memory of recent work, and a progress report.

use super::share::Sharing;
use super::{Asset, AssetId, Named, Raw, Runner, decode, dispatch, encode};
use crate::{Result, error};
use serde::{Serialize, de::DeserializeOwned};
use std::any::{Any, type_name};
use std::cell::{Cell, RefCell};
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

/// Recent work is kept up to this many bytes of the assets that it was made from, and this many pieces.
const MEMORY_BYTES: usize = 48 << 20;
const MEMORY_PIECES: usize = 64;

/// The platform under a [`Context`].
pub trait Host {
    fn read(&self, id: &AssetId) -> Option<Vec<u8>>;
    fn write(&self, id: &AssetId, bytes: Vec<u8>) -> Result<()>;
    fn progress(&self, _share: f64) {}
    /// Passes on an encoded result that a later one will replace.
    fn interim(&self, _output: Vec<u8>) {}
}

struct Remembered {
    key: (&'static str, Vec<u8>),
    value: Rc<dyn Any>,
    weight: usize,
}

pub struct Context {
    host: Rc<dyn Host>,
    memory: RefCell<VecDeque<Remembered>>,
    /// Bytes of assets used so far, read or remembered. Its growth while a value is made is that value's weight.
    used: Cell<usize>,
    quiet: Cell<bool>,
    pub(super) sharing: RefCell<Sharing>,
}

impl Context {
    pub fn new(host: Rc<dyn Host>) -> Self {
        Self {
            host,
            memory: RefCell::default(),
            used: Cell::new(0),
            quiet: Cell::new(false),
            sharing: RefCell::default(),
        }
    }

    pub fn progress(&self, share: f64) {
        if !self.quiet.get() {
            self.host.progress(share);
        }
    }

    /// Runs work without passing on its progress or its interim output.
    pub(super) fn quietly<T>(&self, work: impl FnOnce() -> T) -> T {
        let was_quiet = self.quiet.replace(true);
        let output = work();
        self.quiet.set(was_quiet);
        output
    }

    /// Shows the job's output as it stands so far.
    pub fn interim<T: Serialize>(&self, output: &T) -> Result<()> {
        if !self.quiet.get() {
            self.host.interim(encode(&Ok::<_, crate::Error>(output))?);
        }
        Ok(())
    }

    pub fn bytes(&self, id: &AssetId) -> Result<Vec<u8>> {
        let bytes = self.host.read(id).ok_or_else(|| error!("Stored data could not be read. Open the file again."))?;
        self.used.set(self.used.get().wrapping_add(bytes.len()));
        Ok(bytes)
    }

    pub fn put(&self, id: &AssetId, bytes: Vec<u8>) -> Result<()> {
        self.host.write(id, bytes)
    }

    pub fn store_file(&self, bytes: Vec<u8>) -> Result<Asset<Raw>> {
        let id = AssetId::fresh()?;
        self.put(&id, bytes)?;
        Ok(id.into())
    }

    pub fn store<T: Serialize>(&self, value: &T) -> Result<Asset<T>> {
        let bytes = rmp_serde::to_vec_named(value).map_err(|cause| error!("Data could not be stored: {cause}"))?;
        Ok(self.store_file(bytes)?.id.into())
    }

    /// An asset's value, read afresh.
    pub fn read<T: DeserializeOwned>(&self, asset: &Asset<T>) -> Result<T> {
        rmp_serde::from_slice(&self.bytes(&asset.id)?).map_err(|cause| error!("Stored data could not be read: {cause}"))
    }

    pub fn load<T: DeserializeOwned + 'static>(&self, asset: &Asset<T>) -> Result<Rc<T>> {
        self.remember(asset, || self.read(asset))
    }

    /// The value that `make` gave for an equal key a short while ago, or a new one.
    pub fn remember<T: 'static>(&self, key: &impl Serialize, make: impl FnOnce() -> Result<T>) -> Result<Rc<T>> {
        let key = (type_name::<T>(), encode(key)?);
        let position = self.memory.borrow().iter().position(|piece| piece.key == key);
        let known = position.and_then(|position| self.memory.borrow_mut().remove(position));
        let before = self.used.get();
        let piece = match known {
            Some(piece) => piece,
            None => {
                // Make room first: the piece that goes may be as large as the one that comes.
                self.trim();
                Remembered { key, value: Rc::new(make()?), weight: self.used.get().wrapping_sub(before) }
            }
        };
        self.used.set(before.wrapping_add(piece.weight));
        let value = piece.value.clone();
        self.memory.borrow_mut().push_back(piece);
        value.downcast().map_err(|_| error!("Remembered work has the wrong type. Reload the page."))
    }

    /// Forgets the oldest work, but never the newest piece, which the next job is likely to want.
    fn trim(&self) {
        let mut memory = self.memory.borrow_mut();
        let heavy = |memory: &VecDeque<Remembered>| memory.iter().map(|piece| piece.weight as u64).sum::<u64>();
        while memory.len() > MEMORY_PIECES || (memory.len() > 1 && heavy(&memory) > MEMORY_BYTES as u64) {
            memory.pop_front();
        }
    }
}

/// Runs jobs at once on this thread, through the same encoding as a worker. For tests and command-line programs.
pub struct Local(pub Context);

impl Host for RefCell<HashMap<AssetId, Vec<u8>>> {
    fn read(&self, id: &AssetId) -> Option<Vec<u8>> {
        self.borrow().get(id).cloned()
    }

    fn write(&self, id: &AssetId, bytes: Vec<u8>) -> Result<()> {
        self.borrow_mut().insert(id.clone(), bytes);
        Ok(())
    }
}

impl Default for Local {
    fn default() -> Self {
        Self(Context::new(Rc::new(RefCell::new(HashMap::new()))))
    }
}

impl Local {
    pub fn now<J: Named>(&self, job: J) -> Result<J::Output> {
        decode(&dispatch(J::NAME, &encode(&job)?, &self.0)?)?
    }
}

impl Runner for Local {
    async fn run<J: Named>(&self, job: J) -> Result<J::Output> {
        self.now(job)
    }
}
