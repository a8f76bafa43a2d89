//! A newer copy of a file keeps what was said about the older one. An unrelated file does not.

use super::labels::{labelled, with_profiles};
use super::{scattered, table, with};
use crate::common::*;
use workbench::features::profiles::ListProfiles;
use workbench::features::study::Dataset;
use workbench::intake::{Answer, Role, Source};
use workbench::project::{Kind, Project};

/// Opens a file as the page does, and gives what it says about the earlier copy.
fn open(desk: &Desk, project: &mut Project, kind: Kind, source: Source) -> Option<String> {
    let Some(revise) = project.revise(kind, std::slice::from_ref(&source)) else {
        project.set_sources(kind, vec![source]);
        return None;
    };
    let sources = desk.local.now(revise).unwrap().sources;
    let revised = desk.local.now(project.revise(kind, &sources).unwrap()).unwrap();
    let remark = revised.remark.clone();
    project.set_revised_sources(kind, sources, &[], revised);
    remark
}

#[test]
fn copies_are_known_by_their_names() {
    let desk = Desk::default();
    let is_copy = |one: &str, other: &str| desk.file(one, "").is_copy_of(&desk.file(other, ""));
    for name in ["log.xlsx", "Log (2).csv", "log_v3.csv", "log rev B.csv", "log - Copy.csv", "log 2027-01-05.csv"] {
        assert!(is_copy("log.csv", name), "{name}");
    }
    for (one, other) in [
        ("P01.csv", "P02.csv"),
        ("V1.csv", "V2.csv"),
        ("joint V1.csv", "joint V2.csv"),
        ("joint 1.csv", "joint 2.csv"),
        ("log.csv", "log east.csv"),
    ] {
        assert!(!is_copy(one, other), "{other}");
    }
}

#[test]
fn profiles_keep_their_labels_and_preparation_only_through_a_newer_copy() {
    let desk = Desk::default();
    let file =
        |name: &str, keys: &[&str]| with_profiles(&desk, name, "Profile", keys).joints.profiles.sources[0].clone();
    let mut project = with_profiles(&desk, "cut.csv", "Profile", &["A", "B"]);
    let listed = desk.local.now(ListProfiles(project.joints.profiles.clone())).unwrap();
    project.joints.profiles.labels.paste("4\n9", &listed, 0).unwrap();
    project.joints.profiles.preparation.level = false;
    let remark = open(&desk, &mut project, Kind::Profiles, file("cut v2.csv", &["C", "B"])).unwrap();
    assert!(remark.contains("No longer applies: the measured JRC of A"), "{remark}");
    assert!(remark.contains("Kept from the earlier copy: the settings under Preparation"), "{remark}");
    assert_eq!((labelled(&desk, &project).as_str(), project.joints.profiles.preparation.level), ("B=9", false));
    assert_eq!(open(&desk, &mut project, Kind::Profiles, file("quarry.csv", &["A", "B"])), None);
    assert_eq!((labelled(&desk, &project).as_str(), project.joints.profiles.preparation.level), ("", true));
}

#[test]
fn a_study_keeps_its_roles_and_formulas_where_the_columns_are_still_there() {
    let desk = Desk::default();
    let file = |name: &str, header: &str| {
        desk.file(name, table(header, 20, |i| [0, 1, 2, 3].map(|k| scattered(i, k).to_string()).join(",")))
    };
    let mut project = Project::default();
    let answers = [Answer::Role(0, Role::Target), Answer::Role(3, Role::Unused)];
    project.set_sources(Kind::Study, vec![with(&file("t.csv", "Strength,Sand,Lime,Cost"), answers)]);
    project.study.add_formula("p*Sand".into(), Vec::new());
    project.study.add_formula("p*Lime".into(), Vec::new());
    project.study.settings.folds = 3;
    let remark = open(&desk, &mut project, Kind::Study, file("t.csv", "Water,Sand,Strength,Age")).unwrap();
    assert_eq!(
        remark,
        "Kept from the earlier copy: the role of Strength, Formula 1. \
         No longer applies: the role of Cost, Formula 2 (p*Lime)."
    );
    let data = Dataset::load(project.study.source.as_ref().unwrap(), &desk).unwrap();
    assert_eq!((data.target.name.as_str(), data.names().join(" ")), ("Strength", "Water Sand Age".into()));
    assert_eq!((project.study.settings.formulas.len(), project.study.settings.folds), (1, 3));
    open(&desk, &mut project, Kind::Study, file("other.csv", "a,b,c,d"));
    assert_eq!((project.study.all().count(), &project.study.settings), (2, &Default::default()));
    let remark = open(&desk, &mut project, Kind::Study, file("t.csv", "Sand,Strength,Water,Age")).unwrap();
    assert!(remark.contains("Formula 1") && project.study.settings.folds == 3, "{remark}");
    assert_eq!(project.study.all().count(), 2);
}

#[test]
fn a_copy_of_one_among_several_files_says_which_others_it_closes() {
    let desk = Desk::default();
    let file = |name: &str| with_profiles(&desk, name, "Profile", &["A", "B"]).joints.profiles.sources[0].clone();
    let mut project = Project::default();
    project.set_sources(Kind::Profiles, vec![file("east.csv"), file("west.csv")]);
    let remark = open(&desk, &mut project, Kind::Profiles, file("east v2.csv"));
    assert_eq!(remark.as_deref(), Some("No longer applies: the profiles of west.csv."));
}

#[test]
fn the_machine_stays_when_another_drive_is_opened() {
    let desk = Desk::default();
    let mut project = Project::default();
    project.set_sources(Kind::Drive, vec![desk.file("north.csv", "From,To\n0,100")]);
    project.forecast.settings.simulation.utilisation_percent = 28.0;
    project.forecast.settings.machine.cutters = Some(41.0);
    let settings = project.forecast.settings.clone();
    open(&desk, &mut project, Kind::Drive, desk.file("south.csv", "From,To\n0,200"));
    assert_eq!(project.forecast.settings, settings);
}
