//! The open profiles, and what the user has said about them.

use super::labels::Labels;
use super::results::{ProfileKey, Results, file_keys};
use crate::intake::{Rows, Share, Source};
use crate::job::Context;
use base::text::list;
use base::{Notice, NoticeKind, Result};
use rock::roughness::{Preparation, SetJrc};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// All that the results of a set of profiles depend on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// The files, each with one profile or many.
    pub sources: Vec<Source>,
    /// How each profile is levelled, cropped and cut into windows.
    pub preparation: Preparation,
    /// The measured JRC that the user has given to profiles.
    pub labels: Labels,
    /// The profiles that the user has left out of the set's JRC.
    pub left_out: Vec<ProfileKey>,
}

/// How one profile is shown.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    /// The profile's name. The first is shown if none has it.
    pub selected: String,
    /// Draws heights and lengths to the same scale.
    pub true_scale: bool,
    /// Real profiles to compare with by eye, in place of the generated ones.
    pub references: Option<Input>,
}

impl Input {
    /// Fails only if a file cannot be read, or no profile can be analysed.
    pub fn results(&self, context: &Context) -> Result<Rc<Results>> {
        Results::load(&self.sources, &self.preparation, context)
    }

    /// The profiles that count toward the set's JRC, among its `results`.
    pub fn set_jrc<'a>(&self, results: &'a Results) -> SetJrc<'a> {
        let kept =
            results.analyses.iter().enumerate().filter(|(index, _)| !self.left_out.contains(results.key(*index)));
        SetJrc::of(kept.map(|(_, analysis)| analysis), self.preparation.count_implausible)
    }

    /// The note that names the profiles which the user has left out, if there are any.
    pub fn left_out_note(&self, results: &Results) -> Option<Notice> {
        let places = (0..results.analyses.len()).filter(|&index| self.left_out.contains(results.key(index)));
        let names: Vec<&String> = places.map(|index| &results.analyses[index].name).collect();
        let text = format!("You have left {} out of the mean JRC and the shear strength.", list(&names, 12));
        (!names.is_empty()).then(|| Notice::note(NoticeKind::LeftOut, text))
    }

    /// Counts a profile, or leaves it out.
    pub fn count(&mut self, key: &ProfileKey, is_counted: bool) {
        self.left_out.retain(|other| other != key);
        self.left_out.extend((!is_counted).then(|| key.clone()));
    }

    /// Gives one of its profiles, with its label, to another set. `is_last` says that its file has no more here.
    pub fn move_profile(&mut self, key: &ProfileKey, is_last: bool, to: &mut Self) {
        let Some(at) = file_keys(&self.sources).iter().position(|file| *file == key.file) else { return };
        let source = &mut self.sources[at];
        source.share.shift(&key.name, false);
        let there = to.sources.iter().position(|other| other.file == source.file).unwrap_or_else(|| {
            to.sources.push(Source { share: Share { rows: Rows::None, ..Share::default() }, ..source.clone() });
            to.sources.len() - 1
        });
        to.sources[there].share.shift(&key.name, true);
        let new_key = ProfileKey { file: file_keys(&to.sources).swap_remove(there), name: key.name.clone() };
        to.labels.set(&new_key, self.labels.0.remove(key));
        to.count(&new_key, !self.left_out.contains(key));
        self.count(key, true);
        if is_last {
            let mut others = self.sources.clone();
            others.remove(at);
            self.keep_through(others, |old, new| old.file == new.file);
        }
    }

    /// Changes to other files. What was said of the profiles of a file passes to the new one that `follows` it.
    pub(crate) fn keep_through(&mut self, sources: Vec<Source>, follows: impl Fn(&Source, &Source) -> bool) {
        let [old_keys, new_keys] = [&self.sources, &sources].map(|sources| file_keys(sources));
        let renamed = |key: &ProfileKey| {
            let old = &self.sources[old_keys.iter().position(|file| *file == key.file)?];
            let place = sources.iter().position(|new| follows(old, new))?;
            Some(ProfileKey { file: new_keys[place].clone(), name: key.name.clone() })
        };
        let labels = Labels(self.labels.0.iter().filter_map(|(key, &jrc)| Some((renamed(key)?, jrc))).collect());
        let left_out = self.left_out.iter().filter_map(renamed).collect();
        *self = Self { sources, labels, left_out, preparation: self.preparation.clone() };
    }

    /// Whether any of the files is generated.
    pub fn is_synthetic(&self) -> bool {
        self.sources.iter().any(|source| source.synthetic)
    }
}
