//! Writing the link to a page.

use crate::route::Route;
use crate::services::browser::{self, BrowserJson};
use base::Result;
use base::text::list;
use js_sys::{Object, Reflect};
use leptos::prelude::*;
use strum::IntoEnumIterator;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::UrlSearchParams;
use workbench::intake::Origin;
use workbench::project::{FORMAT, Kind, Project, SavedProject};
use workbench::saved::{Json, Saveable};

/// The fields of `value` that are not as in `usual`, or `None` if there are none.
fn difference(value: JsValue, usual: &JsValue) -> Option<JsValue> {
    if browser::stringify(&value) == browser::stringify(usual) {
        return None;
    }
    if !value.is_object() || !usual.is_object() || value.is_array() {
        return Some(value);
    }
    let changed = Object::new();
    for key in Object::keys(value.unchecked_ref::<Object>()) {
        if let Some(part) = difference(Reflect::get(&value, &key).ok()?, &Reflect::get(usual, &key).ok()?) {
            Reflect::set(&changed, &key, &part).ok()?;
        }
    }
    Some(changed.into())
}

/// A project's settings in the saved format, as plain objects.
fn plain(project: &Project) -> Result<JsValue> {
    js_sys::JSON::parse(&SavedProject::of::<BrowserJson>(project)?.json).map_err(browser::failure)
}

/// The link to this page as it stands, and what it leaves out: the user's own files, and all studies but one.
pub fn to_page(project: &Project, route: Route) -> Result<(String, String)> {
    let mut project = project.clone();
    // A link carries one study, which for a forecast is the one that it rests on.
    let forecast_study = project.forecast_studies().next().map(|(id, _)| id);
    if let (Route::Forecast, Some(id)) = (route, forecast_study) {
        project.study.open(id);
    }
    let query = UrlSearchParams::new().map_err(browser::failure)?;
    let mut own = Vec::new();
    for (kind, source) in Kind::iter().flat_map(|kind| project.sources(kind).iter().map(move |source| (kind, source))) {
        match &source.origin {
            Some(Origin::Example(key)) => query.append("example", key),
            Some(Origin::Site(path)) => query.append(&format!("data.{}", kind.key()), path),
            None => own.push(source.name.clone()),
        }
        if source.origin.is_some() && !source.answers.is_empty() {
            query.set(&format!("answers.{}", kind.key()), &BrowserJson::write(&source.answers.to_form())?);
        }
    }
    let mut settings = project.without_data();
    if project.joints.profiles.sources.iter().all(|source| source.origin.is_some()) {
        settings.joints.profiles.labels.clone_from(&project.joints.profiles.labels);
    }
    if let Some(changed) = difference(plain(&settings)?, &plain(&Project::default())?) {
        query.set("format", &FORMAT.to_string());
        query.set("settings", &browser::stringify(&changed)?);
    }
    let address = window().location().href().map_err(browser::failure)?;
    let others = project.titled_studies().into_iter().filter(|(id, ..)| *id != project.study.open_id());
    let others: Vec<String> = others.map(|(_, title, _)| title).collect();
    let mut caveats = Vec::new();
    if !own.is_empty() {
        caveats.push(format!("It carries the settings, but not your own files: {}.", list(&own, 3)));
    }
    if !others.is_empty() {
        caveats.push(format!(
            "It leaves out the other studies, so results that rest on them will differ: {}.",
            list(&others, 3)
        ));
    }
    Ok((
        format!("{}{}?{}", address.split('#').next().unwrap_or_default(), route.href(), query.to_string()),
        caveats.join(" "),
    ))
}
