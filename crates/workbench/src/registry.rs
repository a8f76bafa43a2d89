//! Every job that a worker knows, and a runner that needs no worker.

use crate::benchmark::Measure;
use crate::features::{forecast, profiles, strength, study, surfaces};
use crate::job::{Context, Job, Runner, decode, encode};
use crate::project;
use base::{Result, error};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// A job's name, and what turns the encoded job into its encoded `Result`.
type Handler = (&'static str, fn(&[u8], &Context) -> Result<Vec<u8>>);

const fn handler<J: Job>() -> Handler {
    (J::NAME, |job, context| encode(&decode::<J>(job).and_then(|job| job.run(context))))
}

const JOBS: &[Handler] = &[
    handler::<Measure>(),
    handler::<forecast::ReadCells>(),
    handler::<profiles::ListProfiles>(),
    handler::<strength::LabelsFromTests>(),
    handler::<strength::ListTests>(),
    handler::<study::PlanStudy>(),
    handler::<study::FitSplits>(),
    handler::<study::Collect>(),
    handler::<surfaces::PreparePicture>(),
    handler::<surfaces::PlaceSections>(),
    handler::<project::Inspect>(),
    handler::<project::ReadAlike>(),
    handler::<project::FindSets>(),
    handler::<project::Revise>(),
    handler::<project::MakeExample>(),
    handler::<project::Part>(),
    handler::<project::ShareOfPart>(),
    handler::<project::JoinPart>(),
    handler::<project::HandOver>(),
    handler::<project::Pack>(),
    handler::<project::Unpack>(),
    handler::<project::Migrate>(),
    handler::<project::Report>(),
    handler::<project::Export>(),
    handler::<project::TableCsv>(),
    handler::<project::TableOrder>(),
];

/// Runs an encoded job and returns its encoded `Result`.
pub fn dispatch(name: &str, job: &[u8], context: &Context) -> Result<Vec<u8>> {
    match JOBS.iter().find(|(known, _)| *known == name) {
        Some((_, run)) => run(job, context),
        None => Err(error!(Platform, "The worker does not know the job {name}. Reload the page.")),
    }
}

/// Runs jobs at once on this thread, through the same encoding as a worker. For tests and command-line programs.
pub struct Local(pub Context);

impl Default for Local {
    fn default() -> Self {
        Self(Context::new(Rc::new(RefCell::new(HashMap::new()))))
    }
}

impl Local {
    /// The job's output, with no future to wait for.
    pub fn now<J: Job>(&self, job: J) -> Result<J::Output> {
        decode(&dispatch(J::NAME, &encode(&job)?, &self.0)?)?
    }
}

impl Runner for Local {
    async fn run<J: Job>(&self, job: J) -> Result<J::Output> {
        self.now(job)
    }
}
