//! Rewrites the JSON of a format 1 project, and the assets of its study. A link's JSON has only some of the keys.

use super::labels;
use super::models::{Equation, Formula, Model};
use crate::features::profiles;
use crate::features::strength::example::EXAMPLE_ROCK;
use crate::features::study::{Dataset, ModelId};
use crate::intake::Source;
use crate::job::{Asset, AssetId, Context, Job};
use crate::project::saved::garbled;
use crate::saved::Saveable;
use base::{Notice, NoticeKind, Result};
use rock::roughness::equations::EQUATIONS;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

/// Format 1 knew a model by its name. These are the ids of those that are neither typed formulas nor equations.
const MODEL_IDS: [(&str, &str); 16] = [
    ("M1", "m1"),
    ("M2", "m2"),
    ("M3", "m3"),
    ("M4", "m4"),
    ("M5", "m5"),
    ("M6", "m6"),
    ("Mean (baseline)", "mean"),
    ("Linear regression", "linear"),
    ("GAM", "gam"),
    ("SVR", "svr"),
    ("Random forest", "forest"),
    ("Bagged trees", "bagging"),
    ("Level-wise boosting", "level-wise"),
    ("Leaf-wise boosting", "leaf-wise"),
    ("MLP", "mlp"),
    ("HELIOS-Stack", "stack"),
];

/// The examples' names then, and their keys.
const EXAMPLE_KEYS: [(&str, &str); 6] = [
    ("Profiles", "profiles"),
    ("Scan", "scan"),
    ("ShearTests", "shear-tests"),
    ("JrcTable", "jrc-table"),
    ("TunnelLog", "tunnel-log"),
    ("Drive", "drive"),
];

/// The properties that the five sliders stood for.
const SLIDERS: [&str; 5] = ["Bi", "Ucs", "Alpha", "Dpw", "Bts"];

/// Brings a project of format 1 to format 2.
#[derive(Serialize, Deserialize)]
pub struct Migrate {
    /// Its settings.
    pub json: String,
    /// Its assets.
    pub assets: Vec<AssetId>,
    /// The profiles that come beside the settings of a link.
    pub linked_profiles: Vec<Source>,
}

/// A notice, which had no kind.
#[derive(Deserialize)]
enum OldNotice {
    Note(String),
    Warning(String),
    Error(String),
}

/// What a study's rows had under another key than today.
#[derive(Deserialize)]
struct OldDataset {
    notices: Vec<OldNotice>,
}

impl From<OldNotice> for Notice {
    fn from(old: OldNotice) -> Self {
        match old {
            OldNotice::Note(text) => Self::note(NoticeKind::Reading, text),
            OldNotice::Warning(text) if text.starts_with("Likely leakage") => Self::warning(NoticeKind::Leakage, text),
            OldNotice::Warning(text) | OldNotice::Error(text) => Self::warning(NoticeKind::Doubtful, text),
        }
    }
}

fn parse<T: DeserializeOwned>(value: &Value) -> Result<T> {
    T::deserialize(value).map_err(garbled)
}

fn saved(value: &impl Saveable) -> Result<Value> {
    serde_json::to_value(value.to_form()).map_err(garbled)
}

/// Replaces the value at a path, if there is one.
fn rewrite(root: &mut Value, path: &str, new: impl FnOnce(&Value) -> Result<Value>) -> Result<()> {
    if let Some(value) = root.pointer_mut(path) {
        *value = new(value)?;
    }
    Ok(())
}

/// The objects in the list at a path.
fn objects<'a>(root: &'a mut Value, path: &str) -> impl Iterator<Item = &'a mut Value> + use<'a> {
    root.pointer_mut(path).and_then(Value::as_array_mut).into_iter().flatten().filter(|item| item.is_object())
}

fn looked_up(table: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    table.iter().find(|(old, _)| *old == name).map(|&(_, new)| new)
}

/// The id of the model with this name, or null for the empty name of the default one.
fn model_id(name: &Value) -> Value {
    let name = name.as_str().unwrap_or_default();
    let typed =
        name.strip_prefix("Formula ").and_then(|number| number.parse().ok()).map(|number| ModelId::formula(number).0);
    let equation = EQUATIONS.iter().find(|equation| equation.name() == name).map(|equation| equation.id);
    json!(looked_up(&MODEL_IDS, name).or(equation).map(String::from).or(typed))
}

/// Says of every source, however deep it lies, how it was made and which example it is.
fn sources(value: &mut Value) {
    match value {
        Value::Object(fields) if fields.contains_key("file") => {
            let name = value["name"].as_str().unwrap_or_default();
            value["made"] = json!(match name {
                "Pasted cells" => "ByPasting",
                _ if name == "Typed drive" || name.ends_with("(edited)") => "ByEditing",
                _ => "AsFile",
            });
            if let Some(example) = value.pointer_mut("/origin/Example") {
                *example = json!(looked_up(&EXAMPLE_KEYS, example.as_str().unwrap_or_default()));
            }
        }
        Value::Object(fields) => fields.values_mut().for_each(sources),
        Value::Array(items) => items.iter_mut().for_each(sources),
        _ => {}
    }
}

fn candidate(candidate: &mut Value) -> Result<()> {
    const LEARNER: &str = "/method/Single/learner";
    candidate["id"] = model_id(&candidate["name"]);
    if let Some(equation) = candidate.pointer(&format!("{LEARNER}/Equation")) {
        let equation: Equation = parse(equation)?;
        candidate["id"] = json!(equation.published()?.id);
        rewrite(candidate, LEARNER, |_| saved(&learn::Learner::Fixed(equation.migrate()?)))?;
    }
    rewrite(candidate, &format!("{LEARNER}/Formula/formula"), |formula| saved(&parse::<Formula>(formula)?.migrate()?))
}

impl Migrate {
    /// Stores a migrated value, and gives the handle to it.
    fn store<T: Saveable>(&mut self, value: &T, context: &Context) -> Result<Value> {
        let asset: Asset<T> = context.store(value)?;
        self.assets.push(asset.id.clone());
        saved(&asset)
    }

    /// The folds and the results of each split are saved today as they were then.
    fn fitted_study(&mut self, study: &mut Value, context: &Context) -> Result<()> {
        rewrite(study, "/data", |id| {
            let id: AssetId = parse(id)?;
            let mut data = Dataset::from_form(context.read_form(&id)?)?;
            data.notices = context.read_form::<OldDataset>(&id)?.notices.into_iter().map(Notice::from).collect();
            self.store(&data, context)
        })?;
        rewrite(study, "/notices", |old| {
            saved(&Vec::from_iter(parse::<Vec<OldNotice>>(old)?.into_iter().map(Notice::from)))
        })?;
        objects(study, "/waiting").try_for_each(candidate)?;
        for entry in objects(study, "/entries") {
            entry.get_mut("candidate").filter(|value| value.is_object()).map_or(Ok(()), candidate)?;
            rewrite(entry, "/model", |id| self.store(&context.read_form::<Model>(&parse(id)?)?.migrate()?, context))?;
            rewrite(entry, "/fold_models", |id| {
                let models: Vec<Model> = context.read_form(&parse(id)?)?;
                self.store(&models.into_iter().map(Model::migrate).collect::<Result<Vec<_>>>()?, context)
            })?;
        }
        Ok(())
    }

    /// Turns the typed labels of a set of profiles into values. Returns their text if that cannot be done.
    fn labels(&self, profiles: &mut Value, context: &Context) -> Result<Option<String>> {
        let Some(text) = profiles.as_object_mut().and_then(|fields| fields.remove("labels")) else { return Ok(None) };
        let Some(text) = text.as_str().filter(|text| !text.trim().is_empty()) else { return Ok(None) };
        let mut input = profiles::Input::from_form(parse(profiles)?)?;
        input.sources.extend(self.linked_profiles.iter().cloned());
        let Some(labels) = labels::of_text(text, &input, context) else { return Ok(Some(text.into())) };
        profiles["labels"] = saved(&labels)?;
        Ok(None)
    }

    fn study(&mut self, study: &mut Value, context: &Context) -> Result<()> {
        // A formula was known by its place in the list.
        for settings in ["/settings", "/fitted/asked", "/fitted/settings"] {
            for (formula, number) in objects(study, &format!("{settings}/formulas")).zip(1..) {
                formula["number"] = json!(number);
            }
        }
        if study.is_object() {
            study["formulas_added"] = json!(objects(study, "/settings/formulas").count());
        }
        for chosen in ["/model", "/race/formula"] {
            rewrite(study, chosen, |name| Ok(model_id(name)))?;
        }
        study.get_mut("fitted").map_or(Ok(()), |fitted| self.fitted_study(fitted, context))
    }
}

/// Format 1 did not say which values the example had filled in. It filled in all four at once, so most of them
/// together are taken for the example's, and one or two for the user's own.
fn lent_rock(strength: &mut Value) -> Result<()> {
    let Some(settings) = strength.get("settings") else { return Ok(()) };
    let settings = rock::strength::Settings::from_form(parse(settings)?)?;
    let as_lent = EXAMPLE_ROCK.into_iter().filter(|(which, value)| which.of(&settings) == Some(*value));
    let lent: Vec<_> = as_lent.map(|(which, _)| which).collect();
    if lent.len() > EXAMPLE_ROCK.len() / 2 {
        strength["lent"] = saved(&lent)?;
    }
    Ok(())
}

/// Format 1 had one table of tests, one rebound of a hammer that pointed down, and a normal stress of 1 MPa unless
/// another was typed. That stress stays wherever the rock was described, since results rested on it.
fn strength(strength: &mut Value) -> Result<()> {
    let Some(fields) = strength.as_object_mut() else { return Ok(()) };
    let sources = Vec::from_iter(fields.remove("source").filter(|source| !source.is_null()));
    fields.insert("tests".into(), json!({ "sources": sources }));
    let Some(settings) = fields.get_mut("settings").filter(|settings| settings.is_object()) else { return Ok(()) };
    for (old, new) in [("wall_rebound", "wall"), ("fresh_rebound", "fresh")] {
        if let Some(reading) = settings[old].as_f64() {
            settings[new] = json!({ "readings": [reading], "hammer": "Down" });
        }
    }
    let is_described = rock::strength::Settings::from_form(parse(settings)?)?.is_described();
    let stress = settings["normal_mpa"].as_f64().unwrap_or(1.0);
    settings["normal_mpa"] = json!(Some(stress).filter(|&stress| is_described || stress != 1.0));
    lent_rock(strength)
}

fn forecast(forecast: &mut Value) -> Result<()> {
    rewrite(forecast, "/settings/model", |name| {
        Ok(match (name.as_str().and_then(|name| name.strip_prefix("Published ")), model_id(name)) {
            (Some(published), _) => json!({ "Published": looked_up(&MODEL_IDS, published) }),
            (None, Value::Null) => json!("Automatic"),
            (None, id) => json!({ "OfStudy": [1, id] }),
        })
    })?;
    rewrite(forecast, "/rock", |sliders| {
        let moved = SLIDERS.iter().zip(parse::<Vec<Option<f64>>>(sliders)?).filter(|(_, value)| value.is_some());
        Ok(json!(Vec::from_iter(moved)))
    })
}

/// Adds to the project's notes what has no other place.
fn keep_in_notes(project: &mut Map<String, Value>, text: &str) {
    if let Some(details) = project.entry("details").or_insert(json!({})).as_object_mut() {
        let notes = details.get("notes").and_then(Value::as_str).unwrap_or_default();
        details.insert("notes".into(), json!(format!("{notes}\n{text}").trim_start()));
    }
}

impl Job for Migrate {
    const NAME: &str = "Migrate";
    /// The JSON of format 2, and the assets that it may refer to.
    type Output = (String, Vec<AssetId>);

    fn run(mut self, context: &Context) -> Result<Self::Output> {
        let mut project: Map<String, Value> = serde_json::from_str(&self.json).map_err(garbled)?;
        project.values_mut().for_each(sources);
        let mut joint_set: Map<String, Value> = ["profiles", "profile_detail", "strength"]
            .into_iter()
            .filter_map(|key| project.remove_entry(key))
            .collect();
        joint_set.get_mut("strength").map_or(Ok(()), strength)?;
        joint_set.extend(project.remove("surface").map(|scan| ("scans".into(), json!({ "items": { "1": scan } }))));
        let mut joint_set = Value::Object(joint_set);
        for path in ["/profiles", "/profile_detail/references"] {
            let Some(profiles) = joint_set.pointer_mut(path) else { continue };
            if let Some(text) = self.labels(profiles, context)? {
                keep_in_notes(&mut project, &format!("Measured JRC, as it was typed:\n{text}"));
            }
        }
        let mut study = project.remove("study").unwrap_or(json!({}));
        self.study(&mut study, context)?;
        project.get_mut("forecast").map_or(Ok(()), forecast)?;
        project.insert("joint_sets".into(), json!({ "items": { "1": joint_set } }));
        project.insert("studies".into(), json!({ "items": { "1": study } }));
        Ok((Value::Object(project).to_string(), self.assets))
    }
}
