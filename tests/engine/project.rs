//! The project file, the report and the workbook.

use crate::common::*;
use base::Result;
use base::random::Seed;
use calamine::{Data, Reader};
use futures::executor::block_on;
use learn::tuning::Tuning;
use rock::strength::{Hammer, Rebounds};
use serde_json::Value;
use std::io::{Cursor, Read, Write};
use strum::IntoEnumIterator;
use workbench::VERSION;
use workbench::features::study::example::tunnel_log;
use workbench::features::study::{Family, ModelId, Settings};
use workbench::intake::{Answer, Role, Source};
use workbench::job::encode;
use workbench::project::JointSet;
use workbench::project::{Example, Export, FORMAT, MakeExample, Pack, Project, Report, ReportFormat, Section, Unpack};
use workbench::saved::NativeJson;

/// A small project that has every kind of model in it.
pub fn project(desk: &Desk) -> Project {
    let mut project = Project { name: "<b>x</b>".into(), ..Project::default() };
    let source = Source { synthetic: true, ..desk.table(&tunnel_log(24, &mut Seed(1).rng()).unwrap()) };
    project.study.settings = Settings { folds: 2, tuning: Tuning::Off, ..Settings::default() };
    project.study.add_formula("a + b*ln(alpha)".into(), Vec::new());
    project.study.fitted = Some(desk.study(&source, project.study.settings.clone()).0);
    project.study.source = Some(source);
    project.study.typed_row.set("UCS", Some(160.0));
    project.forecast.source = Some(desk.local.now(MakeExample(Example::Drive)).unwrap());
    let profile =
        |i: i32| format!("{},{},{}\n", 0.5 * f64::from(i), f64::from(i).sin() / 9.0, f64::from(i).cos() / 7.0);
    project.joints.profiles.sources =
        vec![desk.file("<i>.csv", "x,<b>x</b>,=1+1\n".to_string() + &(0..200).map(profile).collect::<String>())];
    (
        project.joints.strength.settings.jrc,
        project.joints.strength.settings.jcs_mpa,
        project.joints.strength.settings.friction_deg,
    ) = (Some(9.0), Some(80.0), Some(30.0));
    project.joints.profile_detail.references = Some(project.joints.profiles.clone());
    let heights = (0..400).map(|i| format!("{} {} {:.3}\n", i % 20, i / 20, f64::from(i).sin() / 5.0));
    let answers = vec![Answer::LengthUnit("mm".into()), Answer::Role(2, Role::Height), Answer::Proceed];
    project.joints.surface.source = Some(Source { answers, ..desk.file("scan.xyz", heights.collect::<String>()) });
    project.joints.strength.tests.sources = vec![desk.local.now(MakeExample(Example::ShearTests)).unwrap()];
    project.joints.strength.settings.normal_mpa = Some(0.4);
    project.joints.adopted.reason = "Back-analysis".into();
    let first = project.joints.open_id();
    project.joints.add(JointSet { name: "Bedding".into(), ..JointSet::default() });
    project.joints.strength.settings.wall = Rebounds { readings: vec![38.0, 41.5], hammer: Some(Hammer::Up) };
    project.joints.open(first);
    project
}

pub fn unpack(desk: &Desk, bytes: Vec<u8>) -> Result<Project> {
    block_on(desk.local.now(Unpack(desk.store_file(bytes).unwrap()))?.open::<NativeJson>(&desk.local))
}

pub fn pack(desk: &Desk, project: Project) -> Vec<u8> {
    desk.bytes(&desk.local.now(Pack(project)).unwrap().id).unwrap()
}

/// Every model's prediction for the typed row, and the lower end of its interval, which rests on the held-out rows.
fn predictions(desk: &Desk, mut project: Project) -> Vec<f64> {
    let ids: Vec<ModelId> =
        project.current_study().unwrap().entries.iter().map(|entry| entry.candidate.id.clone()).collect();
    let predict = |id: ModelId| {
        project.study.model = Some(id);
        let shown = desk.local.now(project.study_part(project.study.predict_view()).unwrap()).unwrap();
        [1, 2].map(|column| shown.document.tables().next().unwrap().columns[column].numbers().unwrap()[0])
    };
    ids.into_iter().flat_map(predict).collect()
}

#[test]
fn a_project_opens_elsewhere_as_it_was() {
    let (desk, elsewhere) = (Desk::default(), Desk::default());
    let project = project(&desk);
    let bytes = pack(&desk, project.clone());
    if let Ok(path) = std::env::var("SAVE_PROJECT_AS") {
        std::fs::write(&path, &bytes).unwrap();
        std::fs::write(path + ".json", serde_json::to_string(&predictions(&desk, project.clone())).unwrap() + "\n")
            .unwrap();
    }
    let opened = unpack(&elsewhere, bytes).unwrap();
    assert_eq!(opened, project);
    assert_eq!(predictions(&elsewhere, opened), predictions(&desk, project));
}

fn saved_settings(file: Vec<u8>) -> Value {
    let mut zip = zip::ZipArchive::new(Cursor::new(file)).unwrap();
    serde_json::from_reader::<_, Value>(zip.by_name("project.json").unwrap()).unwrap()["project"].take()
}

/// A field that has been renamed would take its default in silence.
fn assert_kept(old: &Value, new: &Value, path: String) {
    match old {
        Value::Object(fields) => fields.iter().for_each(|(key, old)| {
            assert_kept(old, new.get(key).unwrap_or_else(|| panic!("{path}/{key} is lost")), format!("{path}/{key}"))
        }),
        Value::Array(items) => (0..items.len()).for_each(|k| assert_kept(&items[k], &new[k], format!("{path}/{k}"))),
        _ => assert_eq!(old, new, "{path}"),
    }
}

/// Each format that has been released has a file here, which is never written again.
#[test]
fn every_released_format_still_opens_whole() {
    for format in 1..=FORMAT {
        let (desk, path) =
            (Desk::default(), format!("{}/tests/saved/format-{format}.rockbench", env!("CARGO_MANIFEST_DIR")));
        let project = unpack(&desk, std::fs::read(&path).unwrap()).unwrap();
        if format == FORMAT {
            let [old, new] = [std::fs::read(&path).unwrap(), pack(&desk, project.clone())].map(saved_settings);
            assert_kept(&old, &new, String::new());
        }
        let expected: Vec<f64> = serde_json::from_slice(&std::fs::read(path + ".json").unwrap()).unwrap();
        all_near(&predictions(&desk, project.clone()), &expected, 1e-6);
        for part in Section::iter().flat_map(|section| section.parts(&project)) {
            assert!(!desk.local.now(part).unwrap().document.blocks.is_empty());
        }
    }
}

#[test]
fn damaged_and_newer_files_are_refused() {
    let desk = Desk::default();
    let bytes = pack(&desk, project(&desk));
    refused(unpack(&desk, bytes[..bytes.len() / 2].to_vec()), &["damaged"]);
    let mut flipped = bytes.clone();
    flipped[bytes.len() / 2..][..200].iter_mut().for_each(|byte| *byte ^= 1);
    refused(unpack(&desk, flipped), &["damaged"]);
    let mut newer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    newer.start_file("project.json", zip::write::SimpleFileOptions::default()).unwrap();
    newer.write_all(br#"{"rockbench_format": 99, "app_version": "9.0.0", "project": ["unknown"]}"#).unwrap();
    refused(unpack(&desk, newer.finish().unwrap().into_inner()), &["newer", "format 99"]);
}

#[test]
fn names_stay_text_and_numbers_stay_numbers_in_exports() {
    let desk = Desk::default();
    let mut project = project(&desk);
    project.details.notes = "Checked on site".into();
    let in_cm = ["m", "cm"].map(|unit| Answer::LengthUnit(unit.into())).to_vec();
    let sources = &mut project.joints.profiles.sources;
    sources.push(Source { answers: in_cm, ..sources[0].clone() });
    let export = |format| {
        let show = async |part| desk.local.now(part);
        let report = block_on(Report::gather(project.clone(), "2027-01-02".into(), format, show, drop)).unwrap();
        desk.bytes(&desk.local.now(Export(report, format)).unwrap().id).unwrap()
    };
    let html = String::from_utf8(export(ReportFormat::Html)).unwrap();
    assert!(html.contains("&lt;b&gt;x&lt;/b&gt;") && !html.contains("<b>x</b>") && !html.contains("<i>"));
    assert!(
        ["Model comparison", "Forecast by section", "synthetic", "Tatone", "study 1", VERSION]
            .iter()
            .all(|part| html.contains(part))
    );
    assert!(!html.contains("said Error"));
    for unit in ["mm", "cm"] {
        assert!(html.contains(&format!("<td>x in {unit}; &lt;b&gt;x&lt;/b&gt;, =1+1 as Height in {unit}</td>")));
    }
    let bytes = export(ReportFormat::Workbook);
    let sheet =
        calamine::open_workbook_auto_from_rs(Cursor::new(&bytes)).unwrap().worksheet_range("Profile results").unwrap();
    assert_eq!(sheet[(2, 0)], Data::String("=1+1".into()));
    assert!(matches!(sheet[(2, 1)], Data::Float(_)));
    let mut workbook = calamine::open_workbook_auto_from_rs(Cursor::new(&bytes)).unwrap();
    assert!(matches!(workbook.worksheet_range("Duration of the drive").unwrap()[(4, 1)], Data::Float(_)));
    assert!(workbook.worksheet_range("Model comparison 2").unwrap().headers().unwrap().contains(&"MAE".into()));
    let (mut zip, mut xml) = (zip::ZipArchive::new(Cursor::new(&bytes)).unwrap(), String::new());
    (0..zip.len()).for_each(|index| drop(zip.by_index(index).unwrap().read_to_string(&mut xml)));
    assert!(xml.contains("Checked on site") && xml.contains("<c ") && !xml.contains("<f>"));
}

#[test]
fn a_part_is_the_same_on_any_number_of_workers() {
    let desk = Desk::default();
    let mut project = project(&desk);
    project.study.model = Some(Family::Forest.id());
    project.study.race.generations = 20;
    for part in [Section::Explanation, Section::Race].into_iter().flat_map(|section| section.parts(&project)) {
        let [alone, shared @ ..] =
            [1, 2, 7].map(|workers| encode(&block_on(part.clone().show(&desk.local, workers)).unwrap()).unwrap());
        assert!(shared.iter().all(|shown| *shown == alone) && alone.len() > 100);
    }
}
