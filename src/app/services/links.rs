//! Links that carry a page, its data and its settings. See `docs/teaching.md`.

use super::assets;
use super::browser::{self, BrowserJson};
use super::pool::Pool;
use super::workspace::{Workspace, blank};
use crate::route::Route;
use base::text::list;
use base::{Error, Result, ensure, error};
use js_sys::{Object, Reflect};
use leptos::prelude::*;
use strum::IntoEnumIterator;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Response, Url, UrlSearchParams};
use workbench::features::strength::example::lend_rock;
use workbench::intake::{Answer, Origin, Source};
use workbench::job::Runner;
use workbench::project::{Example, FORMAT, Kind, MakeExample, Project, SavedProject};
use workbench::saved::{Json, Saveable};

const BEFORE_LESSON: browser::Kept = browser::Kept::ForTheTab("rockbench-before-lesson");

/// Goes back to the project that was open before the lesson, or to a new one.
pub async fn leave_lesson(workspace: Workspace) -> Result<()> {
    match workspace.open(&BEFORE_LESSON.get().unwrap_or_default()).await {
        Ok(()) => Ok(()),
        Err(_) => workspace.create(blank()).await,
    }
}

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

async fn fetch_beside(path: &str) -> Result<Source> {
    let location = window().location();
    let url = Url::new_with_base(path, &location.href().map_err(browser::failure)?).map_err(browser::failure)?;
    ensure!(
        Ok(url.origin()) == location.origin(),
        Invalid,
        "The link asks for {path}, which is on another site. Rockbench opens only files that lie beside it."
    );
    let response = JsFuture::from(window().fetch_with_str(&url.href()))
        .await
        .map(Response::unchecked_from_js)
        .ok()
        .filter(Response::ok);
    let response = response
        .ok_or_else(|| error!(Invalid, "The link asks for {path}, which could not be fetched from this site."))?;
    let name = path.rsplit('/').next().unwrap_or(path);
    Ok(Source {
        origin: Some(Origin::Site(path.into())),
        ..Source::new(name, assets::add(&browser::body(response).await?.into())?)
    })
}

pub fn carries_data(query: &str) -> bool {
    query.split('&').any(|pair| ["example=", "data=", "data.", "settings="].iter().any(|key| pair.starts_with(key)))
}

/// The settings that a link carries. One that names no format is of format 1.
async fn settings(query: &UrlSearchParams, pool: &Pool) -> Result<Project> {
    let Some(json) = query.get("settings") else { return Ok(Project::default()) };
    let format = query
        .get("format")
        .map_or(Ok(1), |format| format.parse())
        .map_err(|_| error!(Invalid, "Its format is not a number."))?;
    SavedProject { format, json, assets: Vec::new() }.open::<BrowserJson>(pool).await
}

/// Opens what a link carries as a project of its own, so that it never replaces the user's work.
///
/// One lesson's steps share a project, for as long as it holds none of the user's files.
pub async fn open(workspace: Workspace, route: Route, query: &str, lesson: Option<&str>, pool: Pool) -> Result<()> {
    let query = UrlSearchParams::new_with_str(query).map_err(browser::failure)?;
    let all = |key: &str| query.get_all(key).iter().filter_map(|value| value.as_string()).collect::<Vec<_>>();
    let unreadable = |error: Error| error.within("The link's settings could not be read");
    let settings = settings(&query, &pool).await.map_err(unreadable)?;
    let name = match lesson {
        Some(title) => format!("Lesson: {title}"),
        None => format!("From a link, {}", browser::timestamp(js_sys::Date::now())),
    };
    let mut project = Project { name, lesson_step: lesson.map(|_| 0), ..settings.without_data() };
    project.joints.profiles.labels.clone_from(&settings.joints.profiles.labels);
    let find = |key: &String| {
        Example::iter()
            .find(|example| example.key() == key)
            .ok_or_else(|| error!(Invalid, "The link asks for the example “{key}”, and there is none of that name."))
    };
    let examples = all("example").iter().map(find).collect::<Result<Vec<_>>>()?;
    for kind in Kind::iter() {
        let mut sources = Vec::new();
        for &example in examples.iter().filter(|example| example.kind() == kind) {
            sources.push(pool.run(MakeExample(example)).await?);
        }
        for path in all(&format!("data.{}", kind.key()))
            .into_iter()
            .chain(all("data").into_iter().filter(|_| route.kind() == Some(kind)))
        {
            sources.push(fetch_beside(&path).await?);
        }
        if let Some(json) = query.get(&format!("answers.{}", kind.key())) {
            let answers: Vec<Answer> = BrowserJson::read(&json).and_then(Vec::from_form).map_err(unreadable)?;
            sources.iter_mut().for_each(|source| source.answers.clone_from(&answers));
        }
        project.set_sources(kind, sources);
    }
    if examples.contains(&Example::ShearTests) {
        lend_rock(&mut project.joints.strength);
    }
    let open = workspace.project.get_untracked();
    let only_linked = open.all_sources().iter().all(|(_, source)| source.origin.is_some());
    if open == blank() || (lesson.is_some() && open.name == project.name && only_linked) {
        workspace.edit(|open| *open = project);
        return Ok(());
    }
    if open.lesson_step.is_none() {
        BEFORE_LESSON.set(&workspace.id.get_untracked());
    }
    workspace.create(project).await
}
