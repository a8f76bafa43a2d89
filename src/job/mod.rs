//! Typed jobs: all that the page asks of a worker, and all that a native test needs to ask the same.

mod asset;
mod context;
pub mod packed;
mod share;

pub use asset::{Asset, AssetId, Raw, assets_in};
pub use context::{Context, Host, Local};
pub use share::Share;

use crate::{Result, error};
use serde::{Serialize, de::DeserializeOwned};

pub trait Job: Serialize + DeserializeOwned + 'static {
    type Output: Serialize + DeserializeOwned + 'static;
    fn run(self, context: &Context) -> Result<Self::Output>;

    fn lane(&self) -> Lane {
        Lane::Any
    }
}

/// Where and when a pool should run a job.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lane {
    Any,
    /// It reads a user's file. All such jobs go to one worker, so that a file is parsed and held only once.
    Files,
    /// One of many like it, which waits while the page has other jobs to run.
    Bulk,
}

/// The name under which a job travels. Only jobs in the list at the end of this file have one.
pub trait Named: Job {
    const NAME: &str;
}

/// Something that runs jobs: the pool of workers, or [`Local`].
pub trait Runner {
    fn run<J: Named>(&self, job: J) -> impl Future<Output = Result<J::Output>>;
}

/// For jobs and their results, which one build both writes and reads. Assets outlive a build, and name their fields.
pub fn encode<T: Serialize + ?Sized>(value: &T) -> Result<Vec<u8>> {
    postcard::to_allocvec(value).map_err(|cause| error!("A message could not be written: {cause}"))
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(|cause| error!("A message could not be read: {cause}. Reload the page."))
}

macro_rules! jobs {
    ($($module:ident :: $job:ident),* $(,)?) => {
        $(impl Named for crate::$module::$job {
            const NAME: &str = stringify!($job);
        })*

        /// Runs an encoded job and returns its encoded `Result`.
        pub fn dispatch(name: &str, job: &[u8], context: &Context) -> Result<Vec<u8>> {
            match name {
                $(stringify!($job) => encode(&decode::<crate::$module::$job>(job).and_then(|job| job.run(context))),)*
                _ => Err(error!("The worker does not know the job {name}. Reload the page.")),
            }
        }
    };
}

jobs! {
    benchmark::Measure,
    import::Inspect,
    examples::MakeExample,
    study::PlanStudy,
    study::FitSplits,
    study::Collect,
    pages::Part,
    pages::ShareOfPart,
    pages::JoinPart,
    pages::HandOver,
    pages::LabelsFromTests,
    pages::ReadCells,
    project::Pack,
    project::Unpack,
    project::Report,
    project::Export,
    project::TableCsv,
}
