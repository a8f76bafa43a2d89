//! The job that tries a file before it replaces the open work.

use super::{Kind, Preview, Source, profiles, scan};
use crate::job::{Context, Job, Lane};
use crate::study::Variable;
use crate::tunnel::{Drive, published_inputs};
use crate::{Error, Result};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Inspect {
    pub kind: Kind,
    pub sources: Vec<Source>,
    /// The inputs of the model that the rows or the drive are for. A drive may give those of M1 to M6 instead.
    pub needs: Vec<Variable>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Inspection {
    /// The columns of the first file that has the problem, or else of the first file.
    pub preview: Option<Preview>,
    pub problem: Option<Error>,
    /// The sources that raise the problem's question, and so should get its answer.
    pub asking: Vec<usize>,
}

impl Inspect {
    fn check(&self, source: &Source, context: &Context) -> Result<()> {
        let sheet = || self.kind.sheet(source, context);
        match self.kind {
            Kind::Profiles => profiles::read(source, context).map(drop),
            Kind::Scan => crate::roughness::Surface::load(source, context).map(drop),
            Kind::ShearTests => crate::strength::ShearTests::read(&*sheet()?).map(drop),
            Kind::Study => crate::study::Dataset::load(source, context).map(drop),
            Kind::Rows => Variable::read_all(&self.needs, &*sheet()?, &mut Vec::new()).map(drop),
            // The bearing may be typed on the page once the drive is open.
            Kind::Drive => {
                let sheet = sheet()?;
                let gives = |inputs: &[Variable]| inputs.iter().all(|input| Drive::gives(&sheet, input));
                let published = published_inputs();
                let needs = if gives(&self.needs) || !gives(&published) { &self.needs } else { &published };
                Drive::read(&sheet)?.ground(&sheet, needs, Some(0.0), &mut Vec::new()).map(drop)
            }
        }
    }
}

impl Kind {
    pub fn preview(self, source: &Source, context: &Context) -> Option<Preview> {
        match self {
            Self::Scan => Some(crate::roughness::Surface::load(source, context).ok()?.preview.clone()),
            _ => self.sheet(source, context).ok().map(|sheet| sheet.preview()),
        }
    }
}

impl Job for Inspect {
    type Output = Inspection;

    fn lane(&self) -> Lane {
        Lane::Files
    }

    fn run(self, context: &Context) -> Result<Inspection> {
        let whole = (self.kind == Kind::Profiles)
            .then(|| crate::roughness::Results::load(&self.sources, &Default::default(), context).map(drop));
        let checked = self.sources.iter().enumerate().filter(|_| whole != Some(Ok(())));
        let failures: Vec<(usize, Error)> = checked
            .filter_map(|(at, source)| Some((at, self.check(source, context).err()?.within(&source.name))))
            .collect();
        let options = |error: &Error| {
            if let Error::Question(question) = error {
                Some(question.options.last().map(|option| std::mem::discriminant(&option.1)))
            } else {
                None
            }
        };
        let first = failures.first();
        Ok(Inspection {
            preview: self.sources.get(first.map_or(0, |failure| failure.0)).and_then(|source| {
                match (self.kind, first) {
                    (Kind::Scan, Some(_)) => scan::preview_of_refused(source, context),
                    _ => self.kind.preview(source, context),
                }
            }),
            problem: first.map(|failure| failure.1.clone()).or(whole.and_then(Result::err)),
            asking: failures
                .iter()
                .filter(|failure| first.is_some_and(|first| options(&first.1) == options(&failure.1)))
                .map(|failure| failure.0)
                .collect(),
        })
    }
}
