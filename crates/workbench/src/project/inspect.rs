//! The job that tries a file before it replaces the open work.

use super::kind::Kind;
use crate::features::forecast::DriveTable;
use crate::features::profiles::{self, Results};
use crate::features::strength::columns::ShearTests;
use crate::features::study::Dataset;
use crate::features::surfaces;
use crate::intake::{Preview, Source, Variable, published_inputs};
use crate::job::{Context, Job, Lane};
use base::{Error, ErrorKind, Result};
use serde::{Deserialize, Serialize};

/// Reads files as their page would, and reports what stands in the way.
#[derive(Serialize, Deserialize)]
pub struct Inspect {
    /// What the files are meant to hold.
    pub kind: Kind,
    /// The files, with the answers given so far.
    pub sources: Vec<Source>,
    /// The inputs of each model that the rows or the drive may be for. A drive may give those of M1 to M6 instead.
    pub needs: Vec<Vec<Variable>>,
}

/// What [`Inspect`] found.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Inspection {
    /// The columns of the first file that has the problem, or else of the first file.
    pub preview: Option<Preview>,
    /// The first error or question. `None` if the files can be opened.
    pub problem: Option<Error>,
    /// The sources that raise the problem's question, and so should get its answer.
    pub asking: Vec<usize>,
}

impl Inspect {
    /// Reads one file, and keeps only the error.
    fn check(&self, source: &Source, context: &Context) -> Result<()> {
        let sheet = || self.kind.sheet(source, context);
        match self.kind {
            Kind::Profiles => profiles::columns::read(source, context).map(drop),
            Kind::Scan => surfaces::Scan::of(source).surface(context).map(drop),
            Kind::ShearTests => ShearTests::read(&*sheet()?).map(drop),
            Kind::Study => Dataset::load(source, context).map(drop),
            Kind::Rows => Variable::read_all(&self.needs.concat(), &*sheet()?, &mut Vec::new()).map(drop),
            // The bearing may be typed on the page once the drive is open.
            Kind::Drive => {
                let table = DriveTable::load(source, context)?;
                let gives = |inputs: &[Variable]| inputs.iter().all(|input| table.gives(input));
                let published = published_inputs();
                let usable = self.needs.iter().chain([&published]).find(|inputs| gives(inputs));
                let inputs = usable.or(self.needs.first()).unwrap_or(&published);
                table.ground(inputs, Some(0.0), &mut Vec::new()).map(drop)
            }
        }
    }

    /// The files that fail when each is read by itself.
    fn failures(&self, context: &Context) -> Vec<Failure> {
        let failure = |(at, source): (usize, &Source)| {
            let error = self.check(source, context).err()?;
            Some(Failure { at, error: error.within(&source.name) })
        };
        self.sources.iter().enumerate().filter_map(failure).collect()
    }
}

/// A file that cannot be opened as it is.
struct Failure {
    /// Its place among the sources.
    at: usize,
    error: Error,
}

/// Whether two errors are questions whose answers are of one sort, or are both no questions.
fn ask_the_same(one: &Error, other: &Error) -> bool {
    let options = |error: &Error| match &error.kind {
        ErrorKind::Ambiguous(choices) => Some(choices.last().map(|(_, choice)| std::mem::discriminant(choice))),
        ErrorKind::NeedsSpacing => Some(None),
        _ => None,
    };
    options(one) == options(other)
}

impl Job for Inspect {
    const NAME: &str = "Inspect";
    type Output = Inspection;

    fn lane(&self) -> Lane {
        Lane::Files
    }

    fn run(self, context: &Context) -> Result<Inspection> {
        // Profiles have limits over all their files, so they are tried together first.
        let whole =
            (self.kind == Kind::Profiles).then(|| Results::load(&self.sources, &Default::default(), context).map(drop));
        let failures = if whole == Some(Ok(())) { Vec::new() } else { self.failures(context) };
        let Some(first) = failures.first() else {
            let preview = self.sources.first().and_then(|source| self.kind.preview(source, context));
            return Ok(Inspection { preview, problem: whole.and_then(Result::err), asking: Vec::new() });
        };
        let source = &self.sources[first.at];
        let preview = match self.kind {
            Kind::Scan => surfaces::columns::preview_of_refused(source, context),
            _ => self.kind.preview(source, context),
        };
        let alike = failures.iter().filter(|failure| ask_the_same(&first.error, &failure.error));
        let asking = alike.map(|failure| failure.at).collect();
        Ok(Inspection { preview, problem: Some(first.error.clone()), asking })
    }
}
