//! Carries what the user said about a file over to a newer copy of it, as far as that still applies.

use super::kind::Kind;
use super::opening::Arrival;
use super::state::Project;
use crate::features::profiles::{Labels, ProfileKey, ProfileSet};
use crate::features::study::{Dataset, ModelId, TypedFormula};
use crate::intake::{Answer, Made, Source, read_table};
use crate::job::{Context, Job, Lane};
use base::Result;
use base::text::{count, list};
use formats::Table;
use rock::roughness::Preparation;
use rock::roughness::surface::Crop;
use serde::{Deserialize, Serialize};

/// Compares new files with the open ones that they are copies of.
#[derive(Serialize, Deserialize)]
pub struct Revise {
    kind: Kind,
    earlier: Vec<Source>,
    sources: Vec<Source>,
    labels: Labels,
    formulas: Vec<TypedFormula>,
    /// The settings that pass to a copy and change its numbers, in words.
    settings: Vec<String>,
}

/// What a newer copy takes over.
#[derive(Default, Serialize, Deserialize)]
pub struct Revised {
    /// The new files, with the answers that still apply in place of their own.
    pub sources: Vec<Source>,
    /// The labels of the profiles that are still there.
    labels: Labels,
    /// The formulas whose columns have changed.
    lost_formulas: Vec<ModelId>,
    /// What was kept and what was not, in words. `None` if there was nothing to keep.
    pub remark: Option<String>,
}

/// The things that were kept, and those that were not.
struct Account {
    kept: Vec<String>,
    lost: Vec<String>,
}

impl Project {
    /// The job that compares files with the open ones. `None` unless one of them is a newer copy.
    pub fn revise(&self, kind: Kind, sources: &[Source]) -> Option<Revise> {
        let mut project = self.clone();
        project.turn_to_earlier_copy(kind, sources);
        (project.arrival(kind, sources) == Arrival::Copy).then(|| Revise {
            kind,
            earlier: project.sources(kind).to_vec(),
            sources: sources.to_vec(),
            labels: if kind == Kind::Profiles { project.joints.profiles.labels.clone() } else { Labels::default() },
            formulas: if kind == Kind::Study { project.study.settings.formulas.clone() } else { Vec::new() },
            settings: project.settings_of_file(kind),
        })
    }

    /// What has been set for the open profiles or scan in particular, in words.
    fn settings_of_file(&self, kind: Kind) -> Vec<String> {
        let preparation = Preparation { count_implausible: false, ..self.joints.profiles.preparation.clone() };
        let scan = &self.joints.surface;
        let settings = [
            (Kind::Profiles, preparation != Preparation::default(), "the settings under Preparation"),
            (Kind::Scan, scan.crop != Crop::default(), "the crop"),
            (Kind::Scan, scan.keep_strays, "putting back stray points"),
        ];
        settings.into_iter().filter(|&(own, is_set, _)| own == kind && is_set).map(|(.., words)| words.into()).collect()
    }

    /// Puts newer copies in place of the open files, with what still applies to them. `sets` are those that each names.
    ///
    /// Returns what the user should hear of it.
    pub fn set_revised_sources(
        &mut self,
        kind: Kind,
        sources: Vec<Source>,
        sets: &[Vec<String>],
        revised: Revised,
    ) -> Option<String> {
        self.turn_to_earlier_copy(kind, &sources);
        let revised_set = self.joints.open_id();
        let earlier = self.sources(kind).to_vec();
        let remark = self.open_files(kind, sources, sets);
        if kind == Kind::Profiles && self.joints.open_id() == revised_set && self.sources(kind) != earlier {
            self.joints.profiles.labels = revised.labels;
        }
        revised.lost_formulas.iter().for_each(|formula| self.study.remove_formula(formula));
        revised.remark.into_iter().chain(remark).reduce(|one, other| format!("{one} {other}"))
    }
}

/// The place in a newer table of the column that an older one has at `position`, found by its heading.
fn same_column(position: usize, old: &Table, new: &Table) -> Option<usize> {
    let heading = &old.columns.iter().find(|column| column.position == position)?.heading;
    let namesakes = |table: &Table| -> Vec<usize> {
        let same = table.columns.iter().filter(|column| column.heading.text == heading.text);
        same.map(|column| column.position).collect()
    };
    let [before, now] = [old, new].map(namesakes);
    let rank = before.iter().position(|other| *other == position).filter(|_| before.len() == now.len())?;
    Some(now[rank])
}

/// What was said about a file as a whole.
fn general_answers(old: &Source, account: &mut Account) -> Vec<Answer> {
    let mut answers = Vec::new();
    for answer in old.standing_answers() {
        match answer {
            Answer::LengthUnit(unit) => account.kept.push(format!("lengths in {unit}")),
            Answer::SpacingMm(spacing) => account.kept.push(format!("the spacing of {spacing} mm")),
            Answer::Sheet(_) | Answer::Decimal(_) | Answer::Turned(_) => {}
            _ => continue,
        }
        answers.push(answer.clone());
    }
    answers
}

/// An answer about a column, for that column's place in the newer table if it has one.
fn moved_answer(answer: &Answer, before: &Table, now: Option<&Table>, account: &mut Account) -> Option<Answer> {
    let column = before.columns.iter().find(|column| Some(column.position) == answer.column())?;
    let what = if matches!(answer, Answer::Unit(..) | Answer::Factor(..)) { "unit" } else { "role" };
    let place = now.and_then(|now| same_column(column.position, before, now));
    let list = if place.is_some() { &mut account.kept } else { &mut account.lost };
    list.push(format!("the {what} of {}", column.heading.name));
    Some(answer.clone().moved_to(place?))
}

impl Revise {
    fn table(&self, source: &Source, context: &Context) -> Option<Table> {
        read_table(&context.bytes(&source.file.id).ok()?, &source.answers, self.kind.schema()).ok()
    }

    /// The open files that close, since no copy of them has come, in words.
    fn files_without_copy(&self) -> Vec<String> {
        let closing = self.earlier.iter().filter(|old| copy_of(old, &self.sources).is_none());
        let names: Vec<&String> = closing.map(|old| &old.name).collect();
        Vec::from_iter((!names.is_empty()).then(|| format!("the profiles of {}", list(&names, 5))))
    }

    /// A newer copy with the answers about its sheet, its units and the columns that it still has. What was said
    /// of single rows, or confirmed, held for the older copy alone.
    fn with_answers(&self, old: &Source, new: &Source, account: &mut Account, context: &Context) -> Source {
        let mut source = Source { answers: general_answers(old, account), ..new.clone() };
        if old.made == Made::ByEditing {
            account.lost.push("the sections and measured rates typed on the page, which Undo brings back".into());
        }
        let is_of_layout = |answer: &&Answer| matches!(answer, Answer::HeaderRow(_) | Answer::FirstRow(_));
        let about_columns: Vec<&Answer> = old.answers.iter().filter(|answer| answer.column().is_some()).collect();
        let layout: Vec<Answer> = old.standing_answers().filter(is_of_layout).cloned().collect();
        let Some(before) = (about_columns.len() + layout.len() > 0).then(|| self.table(old, context)).flatten() else {
            return source;
        };
        // The rows that were chosen still apply if they give the same headings.
        let laid_out = Source { answers: [&source.answers[..], &layout].concat(), ..source.clone() };
        let has_same_heading = |now: &Table| same_column(before.columns[0].position, &before, now).is_some();
        if !layout.is_empty() && self.table(&laid_out, context).is_some_and(|now| has_same_heading(&now)) {
            source = laid_out;
        } else if !layout.is_empty() {
            account.lost.push("the choice of rows for the headings and the data".into());
        }
        let now = self.table(&source, context);
        let moved = about_columns.into_iter().filter_map(|answer| moved_answer(answer, &before, now.as_ref(), account));
        source.answers.extend(moved);
        source
    }

    /// The labels under the keys that their profiles have in the new files.
    fn labels(&self, account: &mut Account, context: &Context) -> Labels {
        let mut labels = Labels::default();
        let Some(set) = (!self.labels.0.is_empty()).then(|| ProfileSet::load(&self.sources, context).ok()).flatten()
        else {
            return labels;
        };
        let mut lost = Vec::new();
        for (key, &jrc) in &self.labels.0 {
            let old = self.earlier.iter().find(|old| old.name == key.file);
            let new = old.and_then(|old| copy_of(old, &self.sources));
            let renamed = old.zip(new).map(|(old, new)| {
                // A profile may be named after its file.
                let name = key.name.strip_prefix(old.stem()).map(|rest| format!("{}{rest}", new.stem()));
                [Some(key.name.clone()), name]
                    .into_iter()
                    .flatten()
                    .map(|name| ProfileKey { file: new.name.clone(), name })
            });
            match renamed.into_iter().flatten().find(|key| set.keys.contains(key)) {
                Some(key) => labels.set(&key, Some(jrc)),
                None => lost.push(&key.name),
            }
        }
        if !labels.0.is_empty() {
            account.kept.push(format!("the measured JRC of {}", count(labels.0.len(), "profile")));
        }
        if !lost.is_empty() {
            account.lost.push(format!("the measured JRC of {}", list(&lost, 8)));
        }
        labels
    }

    /// The formulas in which a name would no longer mean what it did.
    fn lost_formulas(&self, account: &mut Account, context: &Context) -> Vec<ModelId> {
        let data =
            |sources: &[Source]| Dataset::load(sources.first().filter(|_| !self.formulas.is_empty())?, context).ok();
        let Some((before, now)) = data(&self.earlier).zip(data(&self.sources)) else { return Vec::new() };
        let mut lost = Vec::new();
        for formula in &self.formulas {
            let parameters = |data: &Dataset| formula.parse(data).ok().map(|typed| typed.formula.parameters);
            if parameters(&before).is_none_or(|before| Some(before) == parameters(&now)) {
                account.kept.push(formula.id().name());
            } else {
                account.lost.push(format!("{} ({})", formula.id().name(), formula.text));
                lost.push(formula.id());
            }
        }
        lost
    }
}

/// The one among some files that is a copy of this one. One of the very same name comes first.
fn copy_of<'a>(source: &Source, others: &'a [Source]) -> Option<&'a Source> {
    let namesake = others.iter().find(|other| other.name == source.name && other.is_copy_of(source));
    namesake.or_else(|| others.iter().find(|other| other.is_copy_of(source)))
}

impl Account {
    fn remark(mut self) -> Option<String> {
        let mut sentences = Vec::new();
        for (items, lead) in [(&mut self.kept, "Kept from the earlier copy"), (&mut self.lost, "No longer applies")] {
            items.dedup();
            if !items.is_empty() {
                sentences.push(format!("{lead}: {}.", list(items, 12)));
            }
        }
        (!sentences.is_empty()).then(|| sentences.join(" "))
    }
}

impl Job for Revise {
    const NAME: &str = "Revise";
    type Output = Revised;

    fn lane(&self) -> Lane {
        Lane::Files
    }

    fn run(self, context: &Context) -> Result<Revised> {
        let mut account = Account { kept: self.settings.clone(), lost: self.files_without_copy() };
        let has_answers = self.earlier.iter().any(|old| !old.answers.is_empty());
        let carried = |new: &Source| match has_answers.then(|| copy_of(new, &self.earlier)).flatten() {
            Some(old) => self.with_answers(old, new, &mut account, context),
            None => new.clone(),
        };
        let sources = self.sources.iter().map(carried).collect();
        let labels = self.labels(&mut account, context);
        let lost_formulas = self.lost_formulas(&mut account, context);
        Ok(Revised { sources, labels, lost_formulas, remark: account.remark() })
    }
}
