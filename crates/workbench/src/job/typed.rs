//! A job is a typed request, and a runner is whatever carries it out.

use super::context::Context;
use base::Result;
use serde::{Serialize, de::DeserializeOwned};

/// Work for a worker. It must also be listed in [`crate::registry`].
pub trait Job: Serialize + DeserializeOwned + 'static {
    /// The name under which it travels.
    const NAME: &str;

    /// What it gives.
    type Output: Serialize + DeserializeOwned + 'static;

    /// Does the work, on this thread.
    fn run(self, context: &Context) -> Result<Self::Output>;

    /// Which workers may take it, and how soon.
    fn lane(&self) -> Lane {
        Lane::Any
    }
}

/// Where and when a pool should run a job.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lane {
    /// On whichever worker is free.
    Any,
    /// It reads a user's file. All such jobs go to one worker, so that a file is parsed and held only once.
    Files,
    /// One of many like it, which waits while the page has other jobs to run.
    Bulk,
}

/// Something that runs jobs: the pool of workers, or [`crate::registry::Local`].
pub trait Runner {
    /// The job's output, once it has run.
    fn run<J: Job>(&self, job: J) -> impl Future<Output = Result<J::Output>>;
}
