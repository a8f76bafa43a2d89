//! The job that tries a file before it replaces the open work.

use super::elsewhere;
use super::kind::Kind;
use crate::features::forecast::DriveTable;
use crate::features::profiles::{self, Results};
use crate::features::strength::columns::ShearTests;
use crate::features::study::Dataset;
use crate::features::surfaces;
use crate::intake::{Binding, Preview, Share, Source, Variable, published_inputs};
use crate::job::{Context, Job, Lane};
use base::text::list;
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
    /// The place of the file whose plan is wanted, unless another has a problem.
    pub shown: usize,
}

/// What [`Inspect`] found.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Inspection {
    /// The place of the first file that has the problem, or else of the one that was asked for.
    pub shown: usize,
    /// The plan for that file.
    pub preview: Option<Preview>,
    /// The first error or question. `None` if the files can be opened.
    pub problem: Option<Error>,
    /// The sources that raise the problem's question, and so should get its answer.
    pub asking: Vec<usize>,
    /// The joint sets that each file names.
    pub sets: Vec<Vec<String>>,
}

/// A file that cannot be opened as it is.
struct Failure {
    /// Its place among the sources.
    at: usize,
    error: Error,
}

impl Inspect {
    /// The inputs of the model that a file is for: the first that it gives all of, or else the first.
    fn inputs(&self, source: &Source, context: &Context) -> Vec<Variable> {
        if self.kind != Kind::Drive {
            return self.needs.concat();
        }
        let published = published_inputs();
        let table = DriveTable::load(source, context).ok();
        let gives = |inputs: &&Vec<Variable>| table.as_ref().is_some_and(|table| inputs.iter().all(|i| table.gives(i)));
        self.needs.iter().chain([&published]).find(gives).or(self.needs.first()).unwrap_or(&published).clone()
    }

    /// The files as one set would hold them. The first of a file's sets stands for the rest, which would take long.
    fn first_shares(&self, sets: &[Vec<String>]) -> Vec<Source> {
        let held = |(source, names): (&Source, &Vec<String>)| match source.share.fits(names) {
            true => source.clone(),
            false => {
                Source { share: names.first().map(|name| Share::of_set(name)).unwrap_or_default(), ..source.clone() }
            }
        };
        self.sources.iter().zip(sets).map(held).collect()
    }

    /// Reads one file, and keeps only the error.
    fn check(&self, source: &Source, context: &Context) -> Result<()> {
        let sheet = || self.kind.sheet(source, context);
        let inputs = self.inputs(source, context);
        match self.kind {
            Kind::Profiles => profiles::doubt::check(source, context),
            Kind::ShearTests => ShearTests::read(&sheet()?).map(drop),
            Kind::Rows => Binding::new(&inputs, &sheet()?).read_all(&mut Vec::new()).map(drop),
            // The bearing may be typed on the page once the drive is open.
            Kind::Drive => DriveTable::load(source, context)?.ground(&inputs, Some(0.0), &mut Vec::new()).map(drop),
            Kind::Study => Dataset::load(source, context).map(drop),
            Kind::Scan => surfaces::doubt::check(source, context),
        }
    }

    /// What stands in the way of one file, if anything does.
    fn failure(&self, at: usize, is_known_to_read: bool, context: &Context) -> Option<Failure> {
        let source = &self.sources[at];
        let error = if is_known_to_read { None } else { self.check(source, context).err() };
        // The first file stands for many in whether they belong here. Trying each would read them all again.
        let is_over_limit = error.as_ref().is_some_and(|error| error.kind == ErrorKind::Limit);
        let offer = || elsewhere::offer(self.kind, source, error.is_none(), context);
        let offer = (at == 0 && !is_over_limit).then(offer).flatten();
        Some(Failure { at, error: offer.or(error)? })
    }
}

impl Job for Inspect {
    const NAME: &str = "Inspect";
    type Output = Inspection;

    fn lane(&self) -> Lane {
        Lane::Files
    }

    fn run(self, context: &Context) -> Result<Inspection> {
        // Profiles have limits over all their files, so they are tried together first.
        let files = self.sources.len();
        let sets = self.kind.set_names(&self.sources, context);
        let whole = (self.kind == Kind::Profiles).then(|| {
            Results::load(&self.first_shares(sets.as_ref().map_err(Error::clone)?), &Default::default(), context)
        });
        let is_sound = match &whole {
            Some(Ok(results)) => profiles::doubt::sound_files(results, files),
            _ => vec![false; files],
        };
        let failures: Vec<Failure> = (0..files).filter_map(|at| self.failure(at, is_sound[at], context)).collect();
        let first = failures.first();
        let shown = first.map_or(self.shown, |failure| failure.at);
        let asks_the_same = |failure: &&Failure| {
            first.is_some_and(|first| {
                first.at == failure.at || (first.error.is_question() && first.error.kind == failure.error.kind)
            })
        };
        let asking: Vec<usize> = failures.iter().filter(asks_the_same).map(|failure| failure.at).collect();
        let names: Vec<&String> = asking.iter().map(|&at| &self.sources[at].name).collect();
        let problem = first.map(|failure| failure.error.clone().within(&list(&names, 6)));
        let problem = problem.or(whole.and_then(Result::err)).or(sets.clone().err());
        let is_over_limit = problem.as_ref().is_some_and(|problem| problem.kind == ErrorKind::Limit);
        let source = self.sources.get(shown).filter(|_| !is_over_limit);
        let preview = source.and_then(|source| match self.kind {
            Kind::Scan if problem.is_some() => surfaces::doubt::preview(source, context),
            kind => kind.preview(source, &self.inputs(source, context), context),
        });

        Ok(Inspection { shown, preview, problem, asking, sets: sets.unwrap_or_default() })
    }
}

/// Finds the files whose columns have the same roles and units as one of them, which a change of its plan suits too.
#[derive(Serialize, Deserialize)]
pub struct ReadAlike {
    /// What the files hold.
    pub kind: Kind,
    /// All of them.
    pub sources: Vec<Source>,
    /// The place of the one whose plan is changed.
    pub like: usize,
}

impl Job for ReadAlike {
    const NAME: &str = "ReadAlike";
    /// Their places.
    type Output = Vec<usize>;

    fn lane(&self) -> Lane {
        Lane::Files
    }

    fn run(self, context: &Context) -> Result<Vec<usize>> {
        let plan = |at: usize| {
            let Preview { layout, columns, .. } = self.kind.preview(self.sources.get(at)?, &[], context)?;
            let columns: Vec<_> =
                columns.into_iter().map(|column| (column.position, column.role, column.unit)).collect();
            Some((layout.map(|layout| (layout.sheets, layout.header_line, layout.is_turned)), columns))
        };
        let wanted = plan(self.like);
        Ok((0..self.sources.len()).filter(|&at| at == self.like || (wanted.is_some() && plan(at) == wanted)).collect())
    }
}

/// Finds the joint sets that each of some files names. A file that does not read names none.
#[derive(Serialize, Deserialize)]
pub struct FindSets(pub Kind, pub Vec<Source>);

impl Job for FindSets {
    const NAME: &str = "FindSets";
    type Output = Vec<Vec<String>>;

    fn lane(&self) -> Lane {
        Lane::Files
    }

    fn run(self, context: &Context) -> Result<Self::Output> {
        Ok(self.0.set_names(&self.1, context).unwrap_or_default())
    }
}
