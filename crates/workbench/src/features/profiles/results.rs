//! The profiles of one or many files, and their results.

use crate::intake::{Source, limits};
use crate::job::Context;
use base::text::{count, list};
use base::{Notice, NoticeKind, Result, Trace, ensure};
use rock::roughness::{Analysis, Preparation, SetJrc};
use std::collections::HashMap;
use std::rc::Rc;

/// The traces of all open files, as measured.
#[derive(Default)]
pub struct ProfileSet {
    /// In the order of the files, each under a name of its own.
    pub traces: Vec<Trace>,
    /// How the files were read, each remark once.
    pub notices: Vec<Notice>,
}

/// The roughness of every profile that could be analysed.
pub struct Results {
    /// All that was read, with the traces that could not be analysed.
    pub set: Rc<ProfileSet>,
    /// In the order of the traces, and never empty.
    pub analyses: Vec<Analysis>,
    /// For each analysis, the index of its trace. Traces that could not be analysed have none.
    indices: Vec<usize>,
    /// On the reading, the profiles left out, and the doubtful results.
    pub notices: Vec<Notice>,
}

/// Turns the second trace named "A" into "A (2)", and so on.
fn number_repeated_names(traces: &mut [Trace]) {
    let mut seen: HashMap<String, usize> = HashMap::new();
    for trace in traces {
        let times = seen.entry(trace.name.clone()).or_default();
        *times += 1;
        if *times > 1 {
            trace.name = format!("{} ({times})", trace.name);
        }
    }
}

impl ProfileSet {
    /// Reads the files, within the limits on profiles and points. The result is remembered.
    pub fn load(sources: &[Source], context: &Context) -> Result<Rc<Self>> {
        context.remember(&sources, || {
            let too_many = format!("These are more than the limit of {} at once.", count(limits::PROFILES, "profile"));
            ensure!(sources.len() <= limits::PROFILES, Limit, "{too_many}");
            let mut set = Self::default();
            let mut points = 0;
            for source in sources {
                let (traces, notices) =
                    super::columns::read(source, context).map_err(|error| error.within(&source.name))?;
                points += traces.iter().map(|trace| trace.points.len()).sum::<usize>();
                set.traces.extend(traces);
                ensure!(set.traces.len() <= limits::PROFILES, Limit, "{too_many}");
                ensure!(
                    points <= limits::PROFILE_POINTS,
                    Limit,
                    "These profiles have more than the limit of {} in all.",
                    count(limits::PROFILE_POINTS, "point")
                );
                let fresh: Vec<Notice> = notices.into_iter().filter(|notice| !set.notices.contains(notice)).collect();
                set.notices.extend(fresh);
            }
            number_repeated_names(&mut set.traces);
            Ok(set)
        })
    }
}

impl Results {
    /// Reads, prepares and analyses the profiles. The result is remembered.
    pub fn load(sources: &[Source], preparation: &Preparation, context: &Context) -> Result<Rc<Self>> {
        context
            .remember(&(sources, preparation), || Self::of(ProfileSet::load(sources, context)?, preparation, context))
    }

    /// Fails only if no profile can be analysed. The others that cannot are listed.
    fn of(set: Rc<ProfileSet>, preparation: &Preparation, context: &Context) -> Result<Self> {
        let mut analyses = Vec::new();
        let mut indices = Vec::new();
        let mut refusals = Vec::new();
        for (index, trace) in set.traces.iter().enumerate() {
            context.progress(index as f64 / set.traces.len() as f64);
            match Analysis::of(trace, preparation) {
                Ok(analysis) => {
                    analyses.push(analysis);
                    indices.push(index);
                }
                Err(error) => refusals.push(error.within(&format!("Profile {}", trace.name))),
            }
        }
        ensure!(
            !analyses.is_empty(),
            Missing,
            "{}",
            refusals.first().map_or("There are no profiles.".into(), ToString::to_string)
        );
        let mut notices = set.notices.clone();
        if !refusals.is_empty() {
            notices.push(Notice::warning(
                NoticeKind::LeftOut,
                format!("{} left out. {}", count(refusals.len(), "profile"), list(&refusals, 50).replace("., ", ". ")),
            ));
        }
        notices.extend(SetJrc::of(&analyses, preparation.count_implausible).notices());
        notices.extend(Analysis::notices(&analyses));
        Ok(Self { set, analyses, indices, notices })
    }

    /// The measured points behind the analysis at `index`.
    pub fn trace(&self, index: usize) -> &Trace {
        &self.set.traces[self.indices[index]]
    }

    /// Each profile's JRC by its headline equation.
    pub fn jrcs(&self) -> Vec<f64> {
        self.analyses.iter().map(Analysis::headline_jrc).collect()
    }
}
