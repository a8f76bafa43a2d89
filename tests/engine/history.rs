//! Undo and Redo.

use crate::common::*;
use base::random::{Rng, Seed, uniform};
use strum::IntoEnumIterator;
use workbench::features::profiles::ProfileKey;
use workbench::intake::Source;
use workbench::job::AssetId;
use workbench::project::{Example, History, Kind, MakeExample, Project};

/// A whole number below `count`.
fn below(count: usize, rng: &mut Rng) -> usize {
    (uniform(rng) * count as f64) as usize
}

/// One of these.
fn any<T: Clone>(items: &[T], rng: &mut Rng) -> T {
    items[below(items.len(), rng)].clone()
}

/// Makes one edit of any kind that the pages can make. A few change nothing.
fn edit_at_random(project: &mut Project, desk: &Desk, examples: &[(Example, Source)], rng: &mut Rng) {
    let kind = any(&Vec::from_iter(Kind::iter()), rng);
    let file = desk.file(any(&["a.csv", "b.csv", "c.csv"], rng), "1,2\n");
    let study = any(&Vec::from_iter(project.study.all().map(|(id, _)| id)), rng);
    let (example, its_file) = any(examples, rng);
    let value = uniform(rng);
    match below(12, rng) {
        0 | 1 => project.set_sources(kind, vec![file]),
        2 => project.set_sources(kind, Vec::new()),
        3 => project.show_example(example, its_file),
        4 => project.add_profiles(file),
        5 => project.study.open(study),
        6 => project.study.add_formula(format!("a + {value}"), Vec::new()),
        7 => {
            if let Some(first) = project.study.settings.formulas.first().cloned() {
                project.study.remove_formula(&first.id());
            }
        }
        8 => project.joints.profiles.labels.set(&ProfileKey { file: "p".into(), name: value.to_string() }, Some(1.0)),
        9 => project.joints.strength.settings.block_m = Some(value),
        10 => project.forecast.settings.bearing_deg = Some(value),
        _ => project.name = value.to_string(),
    }
}

#[test]
fn hundreds_of_random_edits_are_undone_and_redone_through_the_same_states() {
    let desk = Desk::default();
    let with_file = |example| (example, desk.local.now(MakeExample(example)).unwrap());
    let examples: Vec<_> = Example::iter().map(with_file).collect();
    for seed in 1..=5 {
        let rng = &mut Seed(seed).rng();
        let mut project = Project::default();
        let mut history = History::default();
        let mut states = vec![project.clone()];
        for _ in 0..450 {
            history.edit(&mut project, |project| edit_at_random(project, &desk, &examples, rng));
            states.push(project.clone());
            states.dedup();
            // Now and then a step is taken back, and the next edit branches off.
            if below(20, rng) == 0 && states.len() > 1 {
                history.undo(&mut project);
                states.pop();
            }
        }
        assert!(states.len() > 300, "only {} steps", states.len());
        for state in states.iter().rev().skip(1) {
            history.undo(&mut project);
            assert_eq!(project, *state);
        }
        assert_eq!((&project, history.previous()), (&Project::default(), None));
        for state in &states[1..] {
            history.redo(&mut project);
            assert_eq!(project, *state);
        }
    }
}

/// Types a name letter by letter.
fn type_name(history: &mut History, project: &mut Project, letters: &str) {
    for letter in letters.chars() {
        history.type_in(project, |project| project.name.push(letter));
    }
}

#[test]
fn a_run_of_keystrokes_is_one_step_and_none_if_it_is_deleted_again() {
    let mut project = Project::default();
    let mut history = History::default();
    type_name(&mut history, &mut project, "Road");
    history.end_typing();
    type_name(&mut history, &mut project, " cut");
    history.edit(&mut project, |project| project.name += "!");
    type_name(&mut history, &mut project, "?");
    history.type_in(&mut project, |project| project.name = "Road cut!".into());
    for name in ["Road cut", "Road", ""] {
        history.undo(&mut project);
        assert_eq!(project.name, name);
    }
}

#[test]
fn only_an_edit_that_changes_something_ends_redo() {
    let mut project = Project::default();
    let mut history = History::default();
    type_name(&mut history, &mut project, "A");
    history.undo(&mut project);
    history.edit(&mut project, |project| project.name.clear());
    assert!(history.next().is_some());
    type_name(&mut history, &mut project, "B");
    assert_eq!(history.next(), None);
}

#[test]
fn a_fit_is_no_step_and_reaches_every_state_that_waits_for_it() {
    let desk = Desk::default();
    let table = desk.table(&Example::TunnelLog.table().unwrap());
    let mut project = Project::default();
    let mut history = History::default();
    project.study.settings = formulas_only();
    history.edit(&mut project, |project| project.set_sources(Kind::Study, vec![table.clone()]));
    history.edit(&mut project, |project| project.name = "A".into());
    history.edit(&mut project, |project| project.name = "B".into());
    history.edit(&mut project, |project| project.study.settings.seed = 2);
    history.undo(&mut project);
    history.undo(&mut project);

    let fit = desk.study(&table, formulas_only()).0;
    history.amend(&mut project, &|project| project.take_fit(&fit));
    history.undo(&mut project);
    history.undo(&mut project);
    let mut has_fit = vec![project.study.fitted.is_some()];
    while history.next().is_some() {
        history.redo(&mut project);
        has_fit.push(project.study.fitted.is_some());
    }
    assert_eq!(has_fit, [false, true, true, true, false]);
}

#[test]
fn a_removed_file_stays_available_until_its_step_is_the_oldest_of_too_many() {
    let file = AssetId::fresh().unwrap();
    let id = file.as_str().to_string();
    let mut project = Project::default();
    let mut history = History::default();
    project.set_sources(Kind::Scan, vec![Source::new("scan.xyz", file.into())]);
    history.edit(&mut project, |project| project.set_sources(Kind::Scan, Vec::new()));
    for _ in 0..History::MOST_STEPS {
        assert!(AssetId::is_live(&id));
        history.edit(&mut project, |project| project.name.push('x'));
    }
    assert!(!AssetId::is_live(&id));
}
