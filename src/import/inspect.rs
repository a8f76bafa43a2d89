//! The job that tries a file before it replaces the open work.

use super::{Kind, Preview, Source, profiles, scan};
use crate::job::{Context, Job, Lane};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Inspect {
    pub kind: Kind,
    pub sources: Vec<Source>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Inspection {
    /// The columns of the file that has the problem, or else of the first file.
    pub preview: Option<Preview>,
    /// Which of the sources the preview and the problem are about.
    pub subject: usize,
    pub problem: Option<Error>,
}

impl Inspect {
    fn check(&self, source: &Source, context: &Context) -> Result<()> {
        match self.kind {
            Kind::Profiles => profiles::read(source, context).map(drop),
            Kind::Scan => crate::roughness::Surface::load(source, context).map(drop),
            Kind::ShearTests => crate::strength::ShearTests::read(&*self.kind.sheet(source, context)?).map(drop),
            Kind::Study => crate::study::Dataset::load(source, context).map(drop),
            Kind::Rows => self.kind.sheet(source, context).map(drop),
            Kind::Drive => crate::tunnel::Drive::read(&*self.kind.sheet(source, context)?).map(drop),
        }
    }

    fn preview(&self, source: &Source, context: &Context) -> Option<Preview> {
        match self.kind {
            Kind::Scan => scan::preview(source, context),
            _ => self.kind.sheet(source, context).ok().map(|sheet| sheet.preview()),
        }
    }
}

impl Job for Inspect {
    type Output = Inspection;

    fn lane(&self) -> Lane {
        Lane::Files
    }

    fn run(self, context: &Context) -> Result<Inspection> {
        let mut inspection = Inspection::default();
        if self.kind == Kind::Profiles && crate::roughness::ProfileSet::load(&self.sources, context).is_ok() {
            inspection.preview = self.sources.first().and_then(|source| self.preview(source, context));
            return Ok(inspection);
        }
        let failure = self
            .sources
            .iter()
            .enumerate()
            .find_map(|(at, source)| Some((at, self.check(source, context).err()?.within(&source.name))));
        (inspection.subject, inspection.problem) = match failure {
            Some((at, problem)) => (at, Some(problem)),
            None if self.kind == Kind::Profiles => {
                (0, crate::roughness::ProfileSet::load(&self.sources, context).err())
            }
            None => (0, None),
        };
        inspection.preview = self.sources.get(inspection.subject).and_then(|source| self.preview(source, context));
        Ok(inspection)
    }
}
