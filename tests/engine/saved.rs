//! Projects that an earlier release saved, and projects with several studies.

use crate::common::*;
use crate::project::{pack, unpack};
use base::{ErrorKind, Result};
use futures::executor::block_on;
use rock::tunnel::Property;
use serde_json::Value;
use workbench::features::forecast::ModelChoice;
use workbench::features::study::{ModelId, Work};
use workbench::project::{Example, FORMAT, History, Kind, Project, SavedProject, Section};
use workbench::saved::NativeJson;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/saved/format-1");

/// The chosen model's prediction for the saved row, or `None` where it gives none.
fn prediction(desk: &Desk, project: &Project) -> Option<f64> {
    let document = desk.show(project.study_part(project.study.predict_view())).ok()?;
    Some(document.tables().next()?.columns[1].numbers()?[0])
}

#[test]
fn every_model_of_format_1_predicts_what_its_release_showed() {
    let shown: Value = serde_json::from_slice(&std::fs::read(format!("{FOLDER}/shown.json")).unwrap()).unwrap();
    for name in ["site", "jrc"] {
        let desk = Desk::default();
        let migrated = unpack(&desk, std::fs::read(format!("{FOLDER}/{name}.rockbench")).unwrap()).unwrap();
        // It must also survive being saved in today's format.
        let elsewhere = Desk::default();
        let mut project = unpack(&elsewhere, pack(&desk, migrated.clone())).unwrap();
        assert_eq!(project, migrated);
        let study = project.current_study().expect("it needs no refit").clone();
        let expected = shown[name]["models"].as_object().unwrap();
        assert_eq!(study.entries.len() + 1, expected.len());
        for model in study.entries.iter().map(|entry| Some(entry.candidate.id.clone())).chain([None]) {
            let label = model.as_ref().map_or("Recommended".into(), ModelId::name);
            project.study.model = model;
            match (prediction(&elsewhere, &project), expected[&label].as_f64()) {
                (Some(found), Some(expected)) => near(found / expected, 1.0, 5e-5),
                (found, expected) => assert_eq!(found, expected, "{label}"),
            }
        }
        if name == "site" {
            let forecast = elsewhere.show(project.forecast_part()).unwrap();
            all_near(&column(&forecast, "Forecast by section", "ROP (m/h)"), &[2.3244, 1.8196], 5e-5);
            let profiles = elsewhere.show(project.profiles_part()).unwrap();
            all_near(
                &column(&profiles, "Profile results", "JRC"),
                &from_json::<Vec<f64>>(&shown[name]["profiles"]),
                0.005,
            );
        }
    }
}

fn open(format: u32, json: &str) -> Result<Project> {
    block_on(SavedProject { format, json: json.into(), assets: Vec::new() }.open::<NativeJson>(&Desk::default().local))
}

#[test]
fn the_settings_of_a_format_1_link_keep_their_meaning() {
    let project = open(1, r#"{
        "profiles": {"preparation": {"interval_mm": 2}},
        "study": {"model": "Formula 2", "race": {"formula": "M6"}, "settings": {"formulas": [{"text": "a", "limits": []}, {"text": "b", "limits": []}]}},
        "forecast": {"rock": [null, 160, null, null, null], "settings": {"model": "Published M3"}}
    }"#).unwrap();
    assert_eq!(project.joints.profiles.preparation.interval_mm, Some(2.0));
    assert_eq!(project.study.model, Some(project.study.settings.formulas[1].id()));
    assert_eq!(project.study.race.formula.as_ref().unwrap().name(), "M6");
    assert_eq!(project.forecast.rock.0, [(Property::Ucs, 160.0)]);
    assert_eq!(project.forecast.settings.model, ModelChoice::Published("m3".into()));
    assert_eq!(open(1, "{}").unwrap(), Project::default());
}

#[test]
fn the_rock_of_format_1_becomes_one_set_with_the_same_strength() {
    let settings = r#""jrc": 10, "wall_rebound": 40, "fresh_rebound": 50, "unit_weight": 26, "basic_friction_deg": 34"#;
    let project = open(1, &format!(r#"{{"strength": {{"settings": {{{settings}}}}}}}"#)).unwrap();
    let shown = Desk::default().show(project.strength_part()).unwrap();
    all_near(&column(&shown, "Joint parameters", "Laboratory"), &[10.0, 84.178, 30.0], 1e-3);
    assert_eq!((project.joints.all().count(), project.joints.strength.settings.normal_mpa), (1, Some(1.0)));
    assert_eq!(
        open(1, r#"{"strength": {"source": null, "settings": {"normal_mpa": 1}}}"#).unwrap(),
        Project::default()
    );
}

#[test]
fn the_example_rock_of_format_1_is_told_from_a_jcs_that_only_equals_it() {
    let lent = |settings: &str| {
        let project = open(1, &format!(r#"{{"strength": {{"settings": {{{settings}}}}}}}"#)).unwrap();
        project.joints.strength.lent.len()
    };
    assert_eq!(lent(r#""jrc": 11, "jrc_sd": 1.5, "jcs_mpa": 90, "friction_deg": 29"#), 4);
    assert_eq!(lent(r#""jrc": 11, "jrc_sd": 1.5, "jcs_mpa": 120, "friction_deg": 29"#), 3);
    assert_eq!(lent(r#""jrc": 8, "jcs_mpa": 90, "friction_deg": 29"#), 0);
}

#[test]
fn json_of_the_wrong_shape_or_of_a_newer_format_is_refused() {
    for json in [
        "[]",
        r#"{"study": 3}"#,
        r#"{"study": {"fitted": {"entries": [{"model": 1}]}}}"#,
        r#"{"forecast": {"rock": "x"}}"#,
    ] {
        refused(open(1, json), &["damaged"]);
    }
    refused(open(FORMAT, r#"{"studies": {"open": 2, "items": {"1": {}}}}"#), &["damaged"]);
    assert_eq!(open(FORMAT + 1, "{}").unwrap_err().kind, ErrorKind::NewerFormat);
}

/// Opens a table as the page does, and fits its formulas.
fn open_table(desk: &Desk, project: &mut Project, name: &str, example: Example) {
    let source = desk.file(name, example.table().unwrap().to_csv().unwrap());
    project.set_sources(Kind::Study, vec![source.clone()]);
    project.study.settings = formulas_only();
    project.study.fitted = Some(desk.study(&source, formulas_only()).0);
}

fn titles(project: &Project) -> Vec<String> {
    project.titled_studies().into_iter().map(|(_, title, _)| title).collect()
}

#[test]
fn another_table_is_another_study_and_leaves_the_forecast_as_it_was() {
    let desk = Desk::default();
    let mut project = Project::default();
    project.set_sources(Kind::Drive, vec![desk.table(&Example::Drive.table().unwrap())]);
    let hours = |project: &Project| desk.show(project.forecast_part()).map(|document| boring_hours(&document));
    let published = hours(&project).unwrap();
    open_table(&desk, &mut project, "log.csv", Example::TunnelLog);
    let own = hours(&project).unwrap();
    assert_ne!(own, published);

    open_table(&desk, &mut project, "jrc.csv", Example::JrcTable);
    assert_eq!(titles(&project), ["log.csv", "jrc.csv"]);
    assert_eq!(hours(&project).unwrap(), own);
    assert_eq!(unpack(&Desk::default(), pack(&desk, project.clone())).unwrap(), project);
    let sections: Vec<String> = Section::Study.titled_parts(&project).into_iter().map(|(title, _)| title).collect();
    assert!(sections.contains(&"Study: log.csv".into()) && sections.contains(&"Study: jrc.csv".into()));

    // A revised table takes its own study's place, and a removed study passes its model to no other.
    project.study.open(1);
    open_table(&desk, &mut project, "log.csv", Example::TunnelLog);
    assert_eq!(titles(&project), ["log.csv", "jrc.csv"]);
    project.forecast.settings.model = ModelChoice::OfStudy(project.study.open_id(), ModelId("m1".into()));
    let chosen = hours(&project).unwrap();
    let mut history = History::default();
    history.edit(&mut project, |project| {
        project.set_sources(Kind::Study, Vec::new());
        open_table(&desk, project, "other.csv", Example::TunnelLog);
    });
    refused(hours(&project), &["M1", "is gone"]);
    history.undo(&mut project);
    assert_eq!(titles(&project), ["log.csv", "jrc.csv"]);
    assert_eq!(hours(&project).unwrap(), chosen);
}

#[test]
fn the_automatic_model_is_of_the_newest_log_and_a_named_study_is_never_replaced() {
    let desk = Desk::default();
    let mut project = Project::default();
    project.set_sources(Kind::Drive, vec![desk.table(&Example::Drive.table().unwrap())]);
    for name in ["log.csv", "corrected.csv"] {
        open_table(&desk, &mut project, name, Example::TunnelLog);
        assert!(format!("{:?}", desk.show(project.forecast_part())).contains(&format!("is fitted to {name}")));
    }
    project.study.name = "North".into();
    for name in ["corrected.csv", "log.csv"] {
        open_table(&desk, &mut project, name, Example::TunnelLog);
    }
    assert_eq!(titles(&project), ["log.csv", "North", "corrected.csv", "log.csv (2)"]);
}

#[test]
fn removing_a_formula_moves_the_choice_to_no_other() {
    let mut work = Work::default();
    for text in ["a", "b", "c"] {
        work.add_formula(text.into(), Vec::new());
    }
    work.model = Some(ModelId::formula(2));
    work.remove_formula(&ModelId::formula(1));
    assert_eq!(work.model, Some(work.settings.formulas[0].id()));
    assert_eq!(work.settings.formulas[0].text, "b");
    work.remove_formula(&ModelId::formula(3));
    work.add_formula("d".into(), Vec::new());
    assert_eq!(work.settings.formulas[1].id().name(), "Formula 4");
    work.remove_formula(&ModelId::formula(2));
    assert_eq!(work.model, None);
}
