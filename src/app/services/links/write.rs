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
use workbench::intake::{Origin, Share, Source};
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
        // A list keeps all its items, and each is compared with the one that a new list has.
        let name = key.as_string()?;
        let is_item = name.parse::<u32>().is_ok();
        let own = Reflect::get(&value, &key).ok()?;
        let like = Reflect::get(usual, &if is_item { "1".into() } else { key.clone() }).ok()?;
        let unchanged = match name.as_str() {
            "items" => js_sys::JSON::parse(r#"{"1":{}}"#).ok(),
            _ => is_item.then(|| Object::new().into()),
        };
        if let Some(part) = difference(own, &like).or(unchanged) {
            Reflect::set(&changed, &key, &part).ok()?;
        }
    }
    Some(changed.into())
}

/// A project's settings in the saved format, as plain objects.
fn plain(project: &Project) -> Result<JsValue> {
    js_sys::JSON::parse(&SavedProject::of::<BrowserJson>(project)?.json).map_err(browser::failure)
}

/// Puts the public files into a query. Those of a lone joint set with one scan need no word on who holds them.
fn name_files(project: &Project, query: &UrlSearchParams) -> Result<()> {
    let holdings = project.holdings();
    let is_plain = project.joints.all().count() == 1
        && project.joints.surface.all().count() == 1
        && holdings.iter().all(|holding| holding.share == Share::default());
    if !is_plain && !holdings.is_empty() {
        query.set("sets", &BrowserJson::write(&holdings.to_form())?);
    }
    let named = Kind::iter().filter(|kind| is_plain || !kind.is_of_a_set());
    for (kind, source) in named.flat_map(|kind| project.sources(kind).iter().map(move |source| (kind, source))) {
        match &source.origin {
            Some(Origin::Example(key)) => query.append("example", key),
            Some(Origin::Site(path)) => query.append(&format!("data.{}", kind.key()), path),
            None => continue,
        }
        if !source.answers.is_empty() {
            query.set(&format!("answers.{}", kind.key()), &BrowserJson::write(&source.answers.to_form())?);
        }
    }
    Ok(())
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
    name_files(&project, &query)?;
    let is_open = |kind: Kind, source: &Source| kind.is_of_a_set() || project.sources(kind).contains(source);
    let mut own: Vec<&String> = Vec::new();
    for (kind, source) in project.all_sources() {
        if source.origin.is_none() && is_open(kind, source) && own.last() != Some(&&source.name) {
            own.push(&source.name);
        }
    }
    let settings = project.for_a_link();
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
