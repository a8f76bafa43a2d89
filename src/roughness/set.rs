//! The profiles of one or many files, and their results.

use super::{Analysis, Preparation, SetJrc};
use crate::document::{Notice, count, list};
use crate::import::profiles::{self, Trace};
use crate::import::{Source, limits};
use crate::job::Context;
use crate::{Result, ensure};
use std::collections::HashMap;
use std::rc::Rc;

#[derive(Default)]
pub struct ProfileSet {
    pub traces: Vec<Trace>,
    pub notices: Vec<Notice>,
}

pub struct Results {
    pub set: Rc<ProfileSet>,
    pub analyses: Vec<Analysis>,
    /// For each analysis, the index of its trace. Traces that could not be analysed have none.
    indices: Vec<usize>,
    pub notices: Vec<Notice>,
}

impl ProfileSet {
    pub fn load(sources: &[Source], context: &Context) -> Result<Rc<Self>> {
        context.remember(&sources, || {
            let too_many = format!("These are more than the limit of {} at once.", count(limits::PROFILES, "profile"));
            ensure!(sources.len() <= limits::PROFILES, "{too_many}");
            let (mut set, mut points) = (Self::default(), 0);
            for source in sources {
                let (traces, notices) = profiles::read(source, context).map_err(|error| error.within(&source.name))?;
                points += traces.iter().map(|trace| trace.points.len()).sum::<usize>();
                set.traces.extend(traces);
                ensure!(set.traces.len() <= limits::PROFILES, "{too_many}");
                ensure!(
                    points <= limits::PROFILE_POINTS,
                    "These profiles have more than the limit of {} in all.",
                    count(limits::PROFILE_POINTS, "point")
                );
                let fresh: Vec<Notice> = notices.into_iter().filter(|notice| !set.notices.contains(notice)).collect();
                set.notices.extend(fresh);
            }
            let mut seen: HashMap<String, usize> = HashMap::new();
            for trace in &mut set.traces {
                let times = *seen.entry(trace.name.clone()).and_modify(|times| *times += 1).or_insert(1);
                if times > 1 {
                    trace.name = format!("{} ({times})", trace.name);
                }
            }
            Ok(set)
        })
    }
}

impl Results {
    pub fn load(sources: &[Source], preparation: &Preparation, context: &Context) -> Result<Rc<Self>> {
        context
            .remember(&(sources, preparation), || Self::of(ProfileSet::load(sources, context)?, preparation, context))
    }

    /// Fails only if no profile can be analysed. The others that cannot are listed.
    fn of(set: Rc<ProfileSet>, preparation: &Preparation, context: &Context) -> Result<Self> {
        let (mut analyses, mut indices, mut refusals) = (Vec::new(), Vec::new(), Vec::new());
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
            "{}",
            refusals.first().map_or("There are no profiles.".into(), ToString::to_string)
        );
        let mut notices = set.notices.clone();
        if !refusals.is_empty() {
            notices.push(Notice::Warning(format!(
                "{} left out. {}",
                count(refusals.len(), "profile"),
                list(&refusals, 50).replace("., ", ". ")
            )));
        }
        notices.extend(SetJrc::of(&analyses, preparation.count_implausible).notices());
        notices.extend(warnings(&analyses));
        notices.extend(gather(&analyses, |analysis| &analysis.notes).into_iter().map(Notice::Note));
        Ok(Self { set, analyses, indices, notices })
    }

    pub fn trace(&self, index: usize) -> &Trace {
        &self.set.traces[self.indices[index]]
    }

    pub fn jrcs(&self) -> Vec<f64> {
        self.analyses.iter().map(Analysis::headline_jrc).collect()
    }
}

/// Every kind of reason to distrust a JRC that these profiles give.
pub fn warnings(analyses: &[Analysis]) -> Vec<Notice> {
    gather(analyses, |analysis| &analysis.flags).into_iter().map(Notice::Warning).collect()
}

/// Each kind of remark, with the profiles that it is about. The results table has every profile's own.
fn gather(analyses: &[Analysis], remarks: fn(&Analysis) -> &Vec<String>) -> Vec<String> {
    // Remarks of one kind start with the same three words, but for their figures and plurals.
    let kind = |remark: &str| -> String {
        let words = remark.split(' ').filter(|word| word.starts_with(char::is_alphabetic));
        words.take(3).map(|word| word.trim_end_matches('s')).collect()
    };
    let mut all: Vec<(String, &str, &str)> = Vec::new();
    for analysis in analyses {
        all.extend(remarks(analysis).iter().map(|remark| (kind(remark), &remark[..], &analysis.name[..])));
    }
    all.sort_by(|a, b| a.0.cmp(&b.0));
    let describe = |of_kind: &[(String, &str, &str)]| {
        let (remark, names) = (of_kind[0].1, |same: bool| {
            list(&of_kind.iter().filter(|one| (one.1 == of_kind[0].1) == same).map(|one| one.2).collect::<Vec<_>>(), 6)
        });
        let likewise =
            Some(names(false)).filter(|others| !others.is_empty()).map(|others| format!(" Likewise {others}."));
        format!("{}: {remark}.{}", names(true), likewise.unwrap_or_default())
    };
    all.chunk_by(|a, b| a.0 == b.0).map(describe).collect()
}
