//! Links that carry a page, its data and its settings. See `docs/teaching.md`.

use super::pool::Pool;
use super::workspace::{Workspace, blank};
use super::{assets, browser};
use crate::route::Route;
use js_sys::{Object, Reflect};
use leptos::prelude::*;
use rockbench::examples::{Example, MakeExample};
use rockbench::import::{Answer, Origin, Source};
use rockbench::job::Runner;
use rockbench::project::Project;
use rockbench::{Result, ensure, error};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Response, Url, UrlSearchParams};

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

/// The link to this page as it stands, and the names of the user's own files, which no link can carry.
pub fn to_page(project: &Project, route: Route) -> Result<(String, Vec<String>)> {
    let (query, mut own) = (UrlSearchParams::new().map_err(browser::failure)?, Vec::new());
    for (kind, source) in
        Project::KINDS.into_iter().flat_map(|kind| project.sources(kind).iter().map(move |source| (kind, source)))
    {
        match &source.origin {
            Some(Origin::Example(example)) => query.append("example", example.key()),
            Some(Origin::Site(path)) => query.append(&format!("data.{}", kind.key()), path),
            None => own.push(source.name.clone()),
        }
        if source.origin.is_some() && !source.answers.is_empty() {
            query.set(&format!("answers.{}", kind.key()), &browser::stringify(&browser::to_plain(&source.answers)?)?);
        }
    }
    let mut settings = project.without_data();
    if project.profiles.sources.iter().all(|source| source.origin.is_some()) {
        settings.profiles.labels.clone_from(&project.profiles.labels);
    }
    if let Some(changed) = difference(browser::to_plain(&settings)?, &browser::to_plain(&Project::default())?) {
        query.set("settings", &browser::stringify(&changed)?);
    }
    let address = window().location().href().map_err(browser::failure)?;
    Ok((format!("{}{}?{}", address.split('#').next().unwrap_or_default(), route.href(), query.to_string()), own))
}

async fn fetch_beside(path: &str) -> Result<Source> {
    let location = window().location();
    let url = Url::new_with_base(path, &location.href().map_err(browser::failure)?).map_err(browser::failure)?;
    ensure!(
        Ok(url.origin()) == location.origin(),
        "The link asks for {path}, which is on another site. Rockbench opens only files that lie beside it."
    );
    let response = JsFuture::from(window().fetch_with_str(&url.href()))
        .await
        .map(Response::unchecked_from_js)
        .ok()
        .filter(Response::ok);
    let response =
        response.ok_or_else(|| error!("The link asks for {path}, which could not be fetched from this site."))?;
    let name = path.rsplit('/').next().unwrap_or(path);
    Ok(Source {
        origin: Some(Origin::Site(path.into())),
        ..Source::new(name, assets::add(&browser::body(response).await?.into())?)
    })
}

pub fn carries_data(query: &str) -> bool {
    query.split('&').any(|pair| ["example=", "data=", "data.", "settings="].iter().any(|key| pair.starts_with(key)))
}

/// Opens what a link carries as a project of its own, so that it never replaces the user's work.
///
/// One lesson's steps share a project, for as long as it holds none of the user's files.
pub async fn open(workspace: Workspace, route: Route, query: &str, lesson: Option<&str>, pool: Pool) -> Result<()> {
    let query = UrlSearchParams::new_with_str(query).map_err(browser::failure)?;
    let all = |key: &str| query.get_all(key).iter().filter_map(|value| value.as_string()).collect::<Vec<_>>();
    let unreadable = |error: rockbench::Error| error.within("The link's settings could not be read");
    let settings: Project = query
        .get("settings")
        .map(|json| browser::from_json(&json))
        .transpose()
        .map_err(unreadable)?
        .unwrap_or_default();
    let mut project = Project {
        name: lesson.map_or(format!("From a link, {}", browser::timestamp(js_sys::Date::now())), |title| {
            format!("Lesson: {title}")
        }),
        ..settings.without_data()
    };
    project.profiles.labels = settings.profiles.labels;
    let find = |key: &String| {
        Example::ALL
            .into_iter()
            .find(|example| example.key() == key)
            .ok_or_else(|| error!("The link asks for the example “{key}”, and there is none of that name."))
    };
    let examples = all("example").iter().map(find).collect::<Result<Vec<_>>>()?;
    for kind in Project::KINDS {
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
        let answers: Option<Vec<Answer>> = query
            .get(&format!("answers.{}", kind.key()))
            .map(|json| browser::from_json(&json))
            .transpose()
            .map_err(unreadable)?;
        sources.iter_mut().for_each(|source| source.answers = answers.clone().unwrap_or_default());
        project.set_sources(kind, sources);
    }
    if examples.contains(&Example::ShearTests) {
        rockbench::examples::lend_rock(&mut project.strength.settings);
    }
    let open = workspace.project.get_untracked();
    let only_linked =
        Project::KINDS.into_iter().flat_map(|kind| open.sources(kind)).all(|source| source.origin.is_some());
    if open == blank() || (lesson.is_some() && open.name == project.name && only_linked) {
        workspace.edit(|open| *open = project);
        return Ok(());
    }
    if !open.name.starts_with("Lesson: ") {
        BEFORE_LESSON.set(&workspace.id.get_untracked());
    }
    workspace.create(project).await
}
