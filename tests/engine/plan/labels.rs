//! The measured JRC of profiles.

use super::{height, table};
use crate::common::*;
use base::Result;
use workbench::features::profiles::{Labels, ListProfiles};
use workbench::features::strength::LabelsFromTests;
use workbench::project::{Kind, Project};

/// A project with a long table of profiles. Each of `keys` stands before the points of one.
pub fn with_profiles(desk: &Desk, file: &str, headings: &str, keys: &[&str]) -> Project {
    let row = |k: usize| format!("{},{},{}", keys[k / 101], 0.5 * (k % 101) as f64, height(k / 101, k % 101));
    let mut project = Project::default();
    project
        .set_sources(Kind::Profiles, vec![desk.file(file, table(&format!("{headings},x,y"), 101 * keys.len(), row))]);
    project
}

/// "name=JRC" for each profile that has a measured one.
pub fn labelled(desk: &Desk, project: &Project) -> String {
    let input = &project.joints.profiles;
    let results = input.results(desk).unwrap();
    let (values, _) = input.labels.of_profiles(&results);
    let pairs = results.analyses.iter().zip(values).filter(|(_, jrc)| jrc.is_finite());
    pairs.map(|(analysis, jrc)| format!("{}={jrc}", analysis.name)).collect::<Vec<_>>().join(" ")
}

/// Labels profiles from tests whose JRC are 5, 6, 7 and so on.
fn from_tests(profiles: (&str, &[&str]), tests: (&str, &[&str])) -> Result<String> {
    let desk = Desk::default();
    let mut project = with_profiles(&desk, "p.csv", profiles.0, profiles.1);
    let row = |k: usize| format!("{},1,{},100,30", tests.1[k], (30.0 + 2.0 * (5 + k) as f64).to_radians().tan());
    let text = table(&format!("{},Normal stress,Shear stress,JCS,φr", tests.0), tests.1.len(), row);
    project.set_sources(Kind::ShearTests, vec![desk.file("t.csv", text)]);
    let found = desk.local.now(LabelsFromTests(project.joints.strength_input(), project.joints.profiles.clone()))?;
    project.joints.profiles.labels = found.labels;
    Ok(labelled(&desk, &project))
}

#[test]
fn tests_label_the_profiles_of_their_specimen() {
    let nested = ("Specimen,Profile", &["1,1", "1,2", "2,1", "2,2"][..]);
    assert_eq!(from_tests(nested, ("Specimen", &["2", "1"])).unwrap(), "1/1=6 1/2=6 2/1=5 2/2=5");
    assert_eq!(from_tests(nested, ("Test", &["2", "1"])).unwrap(), "1/1=6 1/2=6 2/1=5 2/2=5");
    // A second test on a specimen is a later stage, on a surface that is worn.
    assert_eq!(from_tests(nested, ("Test,Specimen", &["1,2", "2,2"])).unwrap(), "2/1=5 2/2=5");
    let by_both = ("Specimen,Test", &["1,1", "1,2", "2,1", "3,2"][..]);
    assert_eq!(from_tests(("Profile", &["1", "2"]), by_both).unwrap(), "1=5 2=7");
    let names = ["1.1", "1.10", "01", "1", "1A"];
    for heading in ["Specimen", "Test"] {
        assert_eq!(from_tests(("Profile", &names), (heading, &names)).unwrap(), "1.1=5 1.10=6 01=7 1=8 1A=9");
    }
    assert_eq!(from_tests(("Profile", &["P1", "P2"]), ("Test,Specimen", &["P2,S", "P1,T"])).unwrap(), "P1=6 P2=5");
    refused(from_tests(("Profile", &["1", "2"]), ("Specimen", &["01", "02"])), &["No profile was labelled", "01, 02"]);
    refused(from_tests(("Profile", &["1", "2"]), ("Remark", &["a", "b"])), &["No profile was labelled"]);
}

#[test]
fn labels_are_pasted_whole_or_not_at_all_and_stay_when_files_are_added() {
    let desk = Desk::default();
    let mut project = with_profiles(&desk, "p.csv", "Profile", &["P01", "P02", "P03"]);
    let listed = desk.local.now(ListProfiles(project.joints.profiles.clone())).unwrap();
    let mut labels = Labels::default();
    labels.paste("Profile\tJRC\r\nP03\t12,5\r\n", &listed, 0).unwrap();
    labels.paste("7\n", &listed, 1).unwrap();
    refused(labels.paste("1\nrough\n", &listed, 0), &["row 2", "'rough'"]);
    refused(labels.paste("P01\t1\nP09\t2\n", &listed, 0), &["no profile is named P09"]);
    project.joints.profiles.labels = labels;
    assert_eq!(labelled(&desk, &project), "P02=7 P03=12.5");
    let other = with_profiles(&desk, "q.csv", "Profile", &["P02", "P04"]);
    project.add_profiles(other.joints.profiles.sources[0].clone());
    assert_eq!(labelled(&desk, &project), "p/P02=7 P03=12.5");
}
