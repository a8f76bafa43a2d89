//! How files are shared among joint sets, and that no set depends on another.

use crate::common::*;
use base::random::Seed;
use rock::roughness::synthetic;
use rock::strength::{JrcSource, Settings};
use workbench::features::profiles::ListProfiles;
use workbench::features::strength::ListTests;
use workbench::intake::{Answer, Role, Source};
use workbench::project::{Example, FindSets, JointSet, Kind, MakeExample, Project};

/// A long table with three profiles in each named set, of about a JRC.
fn long_table(sets: &[(&str, f64)]) -> String {
    let rng = &mut Seed(3).rng();
    let mut text = "Set,Profile,x (mm),y (mm)\n".to_string();
    for (set, jrc) in sets {
        for profile in 1..=3 {
            for [x, y] in synthetic::profile(synthetic::z2_for(jrc + f64::from(profile - 2)), 0.8, rng) {
                text += &format!("{set},P{profile},{x},{y}\n");
            }
        }
    }
    text
}

const ROAD_CUT: [(&str, f64); 3] = [("J1", 5.0), ("J2", 16.0), ("J3", 8.0)];

fn open(desk: &Desk, project: &mut Project, kind: Kind, sources: Vec<Source>) -> Option<String> {
    let sets = desk.local.now(FindSets(kind, sources.clone())).unwrap();
    project.open_files(kind, sources, &sets)
}

fn road_cut(desk: &Desk) -> Project {
    let mut project = Project::default();
    open(desk, &mut project, Kind::Profiles, vec![desk.file("cut.csv", long_table(&ROAD_CUT))]);
    for set in project.joints.all_mut() {
        let rock = Settings { jcs_mpa: Some(90.0), friction_deg: Some(29.0), ..Settings::default() };
        set.strength.settings = Settings { normal_mpa: Some(0.3), block_m: Some(1.0), ..rock };
    }
    project
}

fn titles(project: &Project) -> Vec<String> {
    project.titled_sets().into_iter().map(|(_, title, _)| title).collect()
}

fn values(desk: &Desk, project: &Project, heading: &str) -> Vec<f64> {
    column(&desk.show(project.design_part()).unwrap(), "Design values", heading)
}

#[test]
fn a_set_column_fills_a_set_for_each_name() {
    let desk = Desk::default();
    let project = road_cut(&desk);
    assert_eq!(titles(&project), ["J1", "J2", "J3"]);
    assert_eq!(project.joints.name, "J1");
    all_near(&values(&desk, &project, "JRC"), &[5.0, 16.0, 8.0], 0.3);
}

#[test]
fn changing_one_set_changes_no_other() {
    let desk = Desk::default();
    let mut project = road_cut(&desk);
    project.joints.open(2);
    let others = |project: &Project| {
        ["JRC", "JRCn", "c (MPa)", "φ (°)"].map(|heading| [0, 2].map(|row| values(&desk, project, heading)[row]))
    };
    let before = others(&project);
    let changes: [&dyn Fn(&mut Project); 5] = [
        &|project| project.joints.strength.settings.seed = 9,
        &|project| project.joints.profiles.preparation.crop_to_mm = Some(80.0),
        &|project| project.joints.strength.settings.jcs_mpa = Some(-1.0),
        &|project| _ = open(&desk, project, Kind::Profiles, vec![desk.file("other.csv", long_table(&[("J2", 3.0)]))]),
        &|project| _ = open(&desk, project, Kind::Profiles, Vec::new()),
    ];
    for change in changes {
        let unchanged = project.clone();
        change(&mut project);
        assert_ne!(project, unchanged);
        assert_eq!(others(&project), before);
    }
}

#[test]
fn a_profile_is_left_out_or_moved_with_its_label_and_can_come_back() {
    let desk = Desk::default();
    let mut project = road_cut(&desk);
    let before = values(&desk, &project, "JRC");
    let smoothest = desk.local.now(ListProfiles(project.joints.profiles.clone())).unwrap().remove(0);
    let without = (3.0 * before[0] - smoothest.jrc) / 2.0;
    project.joints.profiles.count(&smoothest.key, false);
    all_near(&values(&desk, &project, "JRC"), &[without, before[1], before[2]], 1e-9);
    project.joints.profiles.count(&smoothest.key, true);
    project.joints.profiles.labels.set(&smoothest.key, Some(4.4));
    project.move_profile(&smoothest.key, false, 3);
    all_near(&values(&desk, &project, "JRC"), &[without, before[1], (3.0 * before[2] + smoothest.jrc) / 4.0], 1e-9);
    project.joints.open(3);
    assert_eq!(project.joints.profiles.labels.0[&smoothest.key], 4.4);
    project.move_profile(&smoothest.key, false, 1);
    all_near(&values(&desk, &project, "JRC"), &before, 1e-9);
}

#[test]
fn an_added_file_joins_the_sets_that_it_names() {
    let desk = Desk::default();
    let mut project = road_cut(&desk);
    let more = desk.file("more.csv", long_table(&[("j1", 9.0), ("J4", 12.0)]));
    let all = [project.sources(Kind::Profiles), &[more]].concat();
    open(&desk, &mut project, Kind::Profiles, all);
    assert_eq!(titles(&project), ["J1", "J2", "J3", "J4"]);
    all_near(&values(&desk, &project, "JRC"), &[7.0, 16.0, 8.0, 12.0], 0.3);
}

#[test]
fn a_newer_copy_or_another_reading_reaches_every_set_of_the_file() {
    let desk = Desk::default();
    let mut project = road_cut(&desk);
    let newer = desk.file("cut (2).csv", long_table(&[("J1", 6.0), ("J2", 14.0), ("J3", 10.0)]));
    open(&desk, &mut project, Kind::Profiles, vec![newer]);
    all_near(&values(&desk, &project, "JRC"), &[6.0, 14.0, 10.0], 0.3);
    let mut without_sets = project.sources(Kind::Profiles)[0].clone();
    without_sets.tell(Answer::Role(0, Role::Specimen));
    open(&desk, &mut project, Kind::Profiles, vec![without_sets]);
    let jrcs = values(&desk, &project, "JRC");
    near(jrcs[0], 10.0, 0.3);
    assert!(jrcs[1].is_nan() && jrcs[2].is_nan(), "no profile counts in two sets");
}

#[test]
fn shear_tests_go_to_the_sets_that_they_name() {
    let desk = Desk::default();
    let mut project = road_cut(&desk);
    let tests = desk.file("tests.csv", "Set,Normal stress,Shear stress\nJ3,1,0.9\nJ2,1,1.7\nJ2,2,2.9\n");
    open(&desk, &mut project, Kind::ShearTests, vec![tests]);
    for (id, shear) in [(3, &[0.9][..]), (2, &[1.7, 2.9])] {
        project.joints.open(id);
        assert_eq!(column(&desk.show(project.strength_part()).unwrap(), "Shear tests", "Shear stress (MPa)"), shear);
    }
    project.joints.open(1);
    assert!(project.sources(Kind::ShearTests).is_empty());
}

#[test]
fn the_example_is_a_whole_road_cut_and_leaves_nothing_beside_real_profiles() {
    let desk = Desk::default();
    let mut project = Project::default();
    project.show_example(Example::Profiles, desk.local.now(MakeExample(Example::Profiles)).unwrap());
    assert_eq!(titles(&project), ["J1", "J2", "Bedding"]);
    assert!(values(&desk, &project, "φ (°)").iter().all(|friction| (25.0..50.0).contains(friction)));
    open(&desk, &mut project, Kind::Profiles, vec![desk.file("own.csv", long_table(&[("Foliation", 7.0)]))]);
    assert_eq!(titles(&project), ["Foliation"]);
    assert_eq!((&project.joints.strength, project.stress_unit), (&Default::default(), Default::default()));
}

#[test]
fn a_newer_copy_keeps_what_was_said_in_other_sets_and_empties_none() {
    let desk = Desk::default();
    let mut project = road_cut(&desk);
    let tests = |rows: &str| {
        vec![desk.file("t.csv", format!("Set,Normal stress,Shear stress\n{rows}J1,0.5,0.45\nJ1,0.5,1.1\n"))]
    };
    open(&desk, &mut project, Kind::ShearTests, tests("J2,1,1.2\n"));
    let work = &mut project.joints.strength;
    let outlier = desk.local.now(ListTests(work.tests.clone(), work.settings.clone())).unwrap().remove(1);
    work.tests.set_tick(&outlier.key, Some(false));
    work.settings.jrc_source = JrcSource::ShearTests;
    let before = values(&desk, &project, "JRC");
    project.joints.open(2);
    open(&desk, &mut project, Kind::ShearTests, tests("J2,1,1.2\nJ2,2,2.3\n"));
    let without_j3 = desk.file("cut.csv", long_table(&ROAD_CUT[..2]));
    assert!(open(&desk, &mut project, Kind::Profiles, vec![without_j3]).unwrap().contains("nothing for J3"));
    assert_eq!(values(&desk, &project, "JRC"), before);
}

#[test]
fn a_file_that_was_moved_stays_in_its_set_when_all_are_opened_again() {
    let desk = Desk::default();
    let file =
        |(name, jrc): (&str, f64)| desk.file(name, long_table(&[("J", jrc)]).replace("Set,", "").replace("J,", ""));
    let files = || Vec::from([("a.csv", 5.0), ("b.csv", 14.0)].map(file));
    let mut project = Project::default();
    project.joints.add(JointSet::default());
    project.joints.open(1);
    open(&desk, &mut project, Kind::Profiles, files());
    for (place, profile) in
        desk.local.now(ListProfiles(project.joints.profiles.clone())).unwrap().iter().enumerate().skip(3)
    {
        project.move_profile(&profile.key, place == 5, 2);
    }
    open(&desk, &mut project, Kind::Profiles, files());
    all_near(&values(&desk, &project, "JRC"), &[5.0, 14.0], 0.3);
}

#[test]
fn a_typed_jrc_beside_other_profiles_is_warned_of() {
    let desk = Desk::default();
    let mut project = road_cut(&desk);
    project.joints.strength.settings.jrc = Some(15.0);
    let design = project.joints.strength_input().assess(&desk).unwrap().design.unwrap();
    assert!(design.notices[0].text.starts_with("The typed JRC of 15.0 is used, though the mean of 3 profiles"));
}
