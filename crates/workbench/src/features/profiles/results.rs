//! The profiles of one or many files, and their results.

use crate::intake::{Share, Source, distinct_sets, limits};
use crate::job::Context;
use base::text::{count, list};
use base::{Notice, NoticeKind, Result, Trace, ensure};
use rock::roughness::{Analysis, Preparation};
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// What a profile is known by. Unlike its name on the page, it stays the same when other files are added.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ProfileKey {
    /// The name of its file, with a number if an earlier file has the same.
    pub file: String,
    /// Its name among the profiles of that file.
    pub name: String,
}

/// The traces of all open files, as measured.
#[derive(Default)]
pub struct ProfileSet {
    /// In the order of the files, each under a name of its own.
    pub traces: Vec<Trace>,
    /// One for each trace.
    pub keys: Vec<ProfileKey>,
    /// For each trace, the place of its file.
    files: Vec<usize>,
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

/// For each trace, whether another that differs from it in `apart` has the same name.
fn shares_name<T: PartialEq>(traces: &[Trace], apart: impl Fn(usize) -> T) -> Vec<bool> {
    let mut firsts: HashMap<&str, usize> = HashMap::new();
    let mut shared = HashSet::new();
    for (index, trace) in traces.iter().enumerate() {
        let first = *firsts.entry(&trace.name).or_insert(index);
        if apart(first) != apart(index) {
            shared.insert(trace.name.as_str());
        }
    }
    traces.iter().map(|trace| shared.contains(trace.name.as_str())).collect()
}

/// Turns the second "A" into "A (2)", and so on.
fn number_repeats<'a>(names: impl Iterator<Item = &'a mut String>) {
    let mut seen: HashMap<String, usize> = HashMap::new();
    for name in names {
        let times = seen.entry(name.clone()).or_default();
        *times += 1;
        if *times > 1 {
            *name = format!("{name} ({times})");
        }
    }
}

/// Puts its specimen before each name that another specimen has too.
fn name_by_specimen(traces: &mut [Trace]) {
    let is_shared = shares_name(traces, |index| &traces[index].specimen);
    for (trace, _) in traces.iter_mut().zip(is_shared).filter(|(_, is_shared)| *is_shared) {
        if let Some(specimen) = &trace.specimen {
            trace.name = format!("{specimen}/{}", trace.name);
        }
    }
}

/// The name that each file's profiles are kept under: its own, with a number if an earlier file has the same.
pub fn file_keys(sources: &[Source]) -> Vec<String> {
    let mut names: Vec<String> = sources.iter().map(|source| source.name.clone()).collect();
    number_repeats(names.iter_mut());
    names
}

/// All the traces of one file, whichever sets they belong to.
struct ProfileFile {
    traces: Vec<Trace>,
    /// For each trace, a name that no other in the file has.
    keys: Vec<String>,
    notices: Vec<Notice>,
}

impl ProfileFile {
    /// It is remembered if other sets will want the rest of it, as they may of a file that `is_alone`.
    fn load(source: &Source, is_alone: bool, context: &Context) -> Result<Rc<Self>> {
        let read = || Self::read(source, context);
        if is_alone || source.share != Share::default() {
            context.remember(&source.whole(), read)
        } else {
            read().map(Rc::new)
        }
    }

    fn read(source: &Source, context: &Context) -> Result<Self> {
        let (mut traces, notices) =
            super::columns::read(source, context).map_err(|error| error.within(&source.name))?;
        for of_one_set in traces.chunk_by_mut(|one, other| one.set == other.set) {
            name_by_specimen(of_one_set);
        }
        let key = |trace: &Trace| trace.set.as_ref().map_or(trace.name.clone(), |set| format!("{set}/{}", trace.name));
        let mut keys: Vec<String> = traces.iter().map(key).collect();
        number_repeats(keys.iter_mut());
        Ok(Self { traces, keys, notices })
    }
}

impl ProfileSet {
    /// Adds a share of the file at a place. A trace whose name another of them has goes by its key.
    fn add(&mut self, file: usize, file_name: &str, read: &ProfileFile, share: &Share) {
        let own = read.traces.iter().zip(&read.keys).filter(|(trace, key)| share.has(key, trace.set.as_deref()));
        let (mut traces, keys): (Vec<Trace>, Vec<String>) =
            own.map(|(trace, key)| (trace.clone(), key.clone())).unzip();
        for (index, is_shared) in shares_name(&traces, |index| index).into_iter().enumerate() {
            if is_shared {
                traces[index].name.clone_from(&keys[index]);
            }
        }
        self.keys.extend(keys.into_iter().map(|name| ProfileKey { file: file_name.into(), name }));
        self.traces.extend(traces);
        self.files.resize(self.traces.len(), file);
    }

    /// Tells traces of one name apart: by their specimen, then by their file, and last by a number.
    fn make_names_distinct(&mut self, sources: &[Source]) {
        let Self { traces, files, .. } = self;
        name_by_specimen(traces);
        let of_other_file = shares_name(traces, |index| sources[files[index]].stem());
        for index in (0..traces.len()).filter(|&index| of_other_file[index]) {
            let file = files[index];
            let has_neighbour = files.get(index + 1) == Some(&file) || (index > 0 && files[index - 1] == file);
            let stem = sources[file].stem();
            traces[index].name = if has_neighbour { format!("{stem}/{}", traces[index].name) } else { stem.into() };
        }
        number_repeats(traces.iter_mut().map(|trace| &mut trace.name));
    }

    /// The joint sets that each of some files names.
    pub fn set_names(sources: &[Source], context: &Context) -> Result<Vec<Vec<String>>> {
        if let [only] = sources {
            let read = ProfileFile::load(only, true, context)?;
            return Ok(vec![distinct_sets(read.traces.iter().flat_map(|trace| trace.set.as_deref()))?]);
        }
        let all = Self::load(&sources.iter().map(Source::whole).collect::<Vec<_>>(), context)?;
        let of_file = |file: usize| {
            let [start, end] = [file, file + 1].map(|next| all.files.partition_point(|own| *own < next));
            distinct_sets(all.traces[start..end].iter().flat_map(|trace| trace.set.as_deref()))
        };
        (0..sources.len()).map(of_file).collect()
    }

    /// Reads the files, within the limits on profiles and points. The result is remembered.
    pub fn load(sources: &[Source], context: &Context) -> Result<Rc<Self>> {
        context.remember(&sources, || {
            let too_many = format!("These are more than the limit of {} at once.", count(limits::PROFILES, "profile"));
            ensure!(sources.len() <= limits::PROFILES, Limit, "{too_many}");
            let mut set = Self::default();
            let mut points = 0;
            let file_names = file_keys(sources);
            for (file, source) in sources.iter().enumerate() {
                let earlier = set.traces.len();
                let read = context.keeping_part(|| {
                    let read = ProfileFile::load(source, sources.len() == 1, context)?;
                    set.add(file, &file_names[file], &read, &source.share);
                    let part = (set.traces.len() - earlier) as f64 / read.traces.len().max(1) as f64;
                    Ok((read, part))
                })?;
                points += set.traces[earlier..].iter().map(|trace| trace.points.len()).sum::<usize>();
                ensure!(set.traces.len() <= limits::PROFILES, Limit, "{too_many}");
                ensure!(
                    points <= limits::PROFILE_POINTS,
                    Limit,
                    "These profiles have more than the limit of {} in all.",
                    count(limits::PROFILE_POINTS, "point")
                );
                let fresh: Vec<Notice> =
                    read.notices.iter().filter(|notice| !set.notices.contains(notice)).cloned().collect();
                set.notices.extend(fresh);
            }
            set.make_names_distinct(sources);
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

        notices.extend(Analysis::notices(&analyses));
        Ok(Self { set, analyses, indices, notices })
    }

    /// The measured points behind the analysis at `index`.
    pub fn trace(&self, index: usize) -> &Trace {
        &self.set.traces[self.indices[index]]
    }

    /// What the profile at `index` is known by.
    pub fn key(&self, index: usize) -> &ProfileKey {
        &self.set.keys[self.indices[index]]
    }

    /// The place of the file that the analysis at `index` comes from.
    pub fn file(&self, index: usize) -> usize {
        self.set.files[self.indices[index]]
    }

    /// Each profile's JRC by its headline equation.
    pub fn jrcs(&self) -> Vec<f64> {
        self.analyses.iter().map(Analysis::headline_jrc).collect()
    }
}
