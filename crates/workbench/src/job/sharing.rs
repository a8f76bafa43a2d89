//! Divides one job's longest loop among workers.
//!
//! Each worker runs the job as far as [`Context::shared`], does its share of the items and stops. A last run is handed
//! every share, and goes on to the end. The result is the same as that of a single run.

use super::context::Context;
use super::message::{decode, encode};
use super::share::{Share, Sharing};
use base::{Result, error};
use serde::{Serialize, de::DeserializeOwned};

impl Context {
    /// A value for each of `count` items. `work` gets the numbers of some items, and gives their values.
    pub fn shared<T: Serialize + DeserializeOwned>(
        &self,
        count: usize,
        work: impl FnOnce(&[usize]) -> Result<Vec<T>>,
    ) -> Result<Vec<T>> {
        match self.sharing.take() {
            Sharing::Doing { index, of } => {
                let items: Vec<usize> = (index..count).step_by(of).collect();
                let share = Share(encode(&work(&items)?)?);
                self.sharing.replace(Sharing::Done(share));
                Err(error!(Platform, "This worker's share is done."))
            }
            Sharing::Joining(shares) => {
                let each = shares.iter().map(|share| decode::<Vec<T>>(&share.0).map(Vec::into_iter));
                let mut each = each.collect::<Result<Vec<_>>>()?;
                Ok((0..count).filter_map(|item| each[item % shares.len()].next()).collect())
            }
            Sharing::Alone | Sharing::Done(_) => work(&(0..count).collect::<Vec<_>>()),
        }
    }

    /// The same for items that are made one by one, with progress.
    pub fn each<T: Serialize + DeserializeOwned>(
        &self,
        count: usize,
        make: impl Fn(usize) -> Result<T>,
    ) -> Result<Vec<T>> {
        let step = |&item: &usize| {
            self.progress(item as f64 / count as f64);
            make(item)
        };
        self.shared(count, |items| items.iter().map(step).collect())
    }

    /// Runs a job for one of its shares. Only the first shows its progress.
    pub fn share<T>(&self, index: usize, of: usize, job: impl FnOnce() -> Result<T>) -> Result<Share> {
        self.sharing.replace(Sharing::Doing { index, of });
        let outcome = if index == 0 { job() } else { self.quietly(job) };
        match self.sharing.take() {
            Sharing::Done(share) => Ok(share),
            _ => outcome.map(|_| Share::default()),
        }
    }

    /// Runs a job to its end, with the items that [`Self::share`] gave on each worker, in order.
    pub fn join<T>(&self, shares: Vec<Share>, job: impl FnOnce() -> Result<T>) -> Result<T> {
        self.sharing.replace(Sharing::Joining(shares));
        let output = job();
        self.sharing.take();
        output
    }
}
