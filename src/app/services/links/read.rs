//! Opening what a link carries.

use super::files;
use crate::route::Route;
use crate::services::assets;
use crate::services::browser::{self, BrowserJson};
use crate::services::pool::Pool;
use crate::services::workspace::{Note, Workspace};
use base::text::list;
use base::{Error, Result, error};
use leptos::prelude::*;
use strum::IntoEnumIterator;
use web_sys::UrlSearchParams;

use workbench::intake::{Answer, Origin, Source};
use workbench::job::Runner;
use workbench::project::{Example, FindSets, Holding, Kind, MakeExample, Project, SavedProject};
use workbench::saved::{Json, Saveable};

/// Whether the query of an address has anything to open.
pub fn carries_data(query: &str) -> bool {
    query
        .split('&')
        .any(|pair| ["example=", "data=", "data.", "settings=", "sets="].iter().any(|key| pair.starts_with(key)))
}

fn unreadable(error: Error) -> Error {
    error.within("The link's settings could not be read")
}

fn example_of(key: &str) -> Result<Example> {
    let unknown = || error!(Invalid, "The link asks for the example “{key}”, and there is none of that name.");
    Example::iter().find(|example| example.key() == key).ok_or_else(unknown)
}

/// The public files that a link has brought, each once.
#[derive(Default)]
struct Brought {
    files: Vec<Source>,
    /// The paths of those for which a kept copy had to do.
    copies: Vec<String>,
}

impl Brought {
    async fn file(&mut self, origin: Origin, pool: &Pool) -> Result<Source> {
        if let Some(known) = self.files.iter().find(|file| file.origin.as_ref() == Some(&origin)) {
            return Ok(known.clone());
        }
        let file = match origin {
            Origin::Example(key) => pool.run(MakeExample(example_of(&key)?)).await?,
            Origin::Site(path) => {
                let fetched = files::fetch(&path).await?;
                self.copies.extend(fetched.is_copy.then_some(path));
                fetched.source
            }
        };
        self.files.push(file.clone());
        Ok(file)
    }
}

/// A link, taken apart.
struct Link {
    route: Route,
    query: UrlSearchParams,
}

impl Link {
    /// Every value of a key.
    fn all(&self, key: &str) -> Vec<String> {
        self.query.get_all(key).iter().filter_map(|value| value.as_string()).collect()
    }

    /// The settings that it carries. A link that names no format is of format 1.
    async fn settings(&self, profiles: Vec<Source>, pool: &Pool) -> Result<Project> {
        let Some(json) = self.query.get("settings") else { return Ok(Project::default()) };
        let format = self.query.get("format").map_or(Ok(1), |format| format.parse());
        let format = format.map_err(|_| error!(Invalid, "Its format is not a number."))?;
        let carried =
            SavedProject { format, json, assets: Vec::new() }.open_beside::<BrowserJson>(profiles, pool).await?;
        Ok(carried.for_a_link())
    }

    /// The examples that it names.
    fn examples(&self) -> Result<Vec<Example>> {
        self.all("example").iter().map(|key| example_of(key)).collect()
    }

    /// Which joint set holds which of its files.
    fn holdings(&self) -> Result<Vec<Holding>> {
        self.list("sets")
    }

    /// The list that stands as JSON under a key, or an empty one.
    fn list<T: Saveable>(&self, key: &str) -> Result<Vec<T>> {
        let Some(json) = self.query.get(key) else { return Ok(Vec::new()) };
        let garbled = |_| unreadable(error!(Unreadable, "What it says about reading its files is damaged."));
        BrowserJson::read(&json).and_then(Vec::from_form).map_err(garbled)
    }

    /// The paths of its files of one kind.
    fn paths(&self, kind: Kind) -> Vec<String> {
        let mut paths = self.all(&format!("data.{}", kind.key()));
        if self.route.kind() == Some(kind) {
            paths.extend(self.all("data"));
        }
        paths
    }

    /// How its files of one kind are to be read.
    fn answers(&self, kind: Kind) -> Result<Vec<Answer>> {
        self.list(&format!("answers.{}", kind.key()))
    }

    /// The project that it stands for, and the names of the files for which a kept copy had to do.
    async fn project(&self, pool: &Pool) -> Result<(Project, Vec<String>)> {
        let examples = self.examples()?;
        let mut brought = Brought::default();
        let mut carried = Vec::new();
        for kind in Kind::iter() {
            let mut sources = Vec::new();
            let of_kind = examples.iter().filter(|example| example.kind() == kind).map(|example| example.origin());
            for origin in of_kind.chain(self.paths(kind).into_iter().map(Origin::Site)) {
                sources.push(brought.file(origin, pool).await?);
            }
            let answers = self.answers(kind)?;
            sources.iter_mut().for_each(|source| source.answers.clone_from(&answers));
            carried.push((kind, sources));
        }
        let profiles =
            carried.iter().filter(|(kind, _)| *kind == Kind::Profiles).flat_map(|(_, sources)| sources.clone());
        let mut project = self.settings(profiles.collect(), pool).await.map_err(unreadable)?;
        let subjects: Vec<&str> = examples.iter().map(|example| example.subject()).collect();
        project.name = match Kind::iter().all(|kind| self.paths(kind).is_empty())
            && self.query.get("settings").is_none()
            && !examples.is_empty()
        {
            true => format!("Example: {}", list(&subjects, 6)),
            false => format!("From a link, {}", browser::timestamp(js_sys::Date::now())),
        };
        for (kind, sources) in carried.into_iter().filter(|(_, sources)| !sources.is_empty()) {
            let sets = pool.run(FindSets(kind, sources.clone())).await?;
            project.open_files(kind, sources, &sets);
        }
        for example in Example::iter().filter(|example| examples.contains(example)) {
            project.lend_rock_of(example);
        }
        for holding in self.holdings()? {
            let file = brought.file(holding.origin.clone(), pool).await?;
            project.hold(holding, file);
        }
        Ok((project, brought.copies))
    }
}

/// All that decides a link's numbers, but for the contents of its files: its settings, and how each file is read.
fn outline(project: &Project) -> Result<String> {
    let mut outline = SavedProject::of::<BrowserJson>(&project.for_a_link())?.json;
    for (kind, Source { origin, answers, share, .. }) in project.all_sources() {
        outline += kind.key();
        outline += &BrowserJson::write(&(origin.to_form(), answers.to_form(), share.to_form()))?;
    }
    Ok(outline)
}

/// What a link is known by. It differs once a file has changed on the host, and is the same for any page.
async fn identity(project: &Project) -> Result<String> {
    let mut identity = outline(project)?;
    for (_, source) in project.all_sources() {
        if matches!(source.origin, Some(Origin::Site(_))) {
            identity += &format!(" {:x}", assets::digest(&source.file.id).await?);
        }
    }
    Ok(identity)
}

/// Whether a project still has every file that a link brings.
fn has_files_of(project: &Project, linked: &Project) -> bool {
    let is_there =
        |(kind, file): &(Kind, &Source)| file.origin.iter().all(|origin| project.has_file_from(*kind, origin));
    linked.all_sources().iter().all(is_there)
}

/// Opens what a link carries as a project of its own, so that it never replaces the user's work.
///
/// A link that was opened before leads back to its project, with what the user has done there since.
pub async fn open(workspace: Workspace, route: Route, query: &str, pool: &Pool) -> Result<()> {
    let link = Link { route, query: UrlSearchParams::new_with_str(query).map_err(browser::failure)? };
    let (linked, copies) = link.project(pool).await?;
    let identity = identity(&linked).await?;
    if !workspace.return_to(&identity, &|project| has_files_of(project, &linked)).await? {
        workspace.create_from(&identity, linked.clone()).await?;
    }
    if let Some(origin) = linked.study.source.as_ref().and_then(|table| table.origin.as_ref()) {
        workspace.edit(|project| _ = project.turn_to(origin));
    }
    let mut note = Note::new(route, String::new());
    if !copies.is_empty() {
        note.text =
            format!("The site did not deliver {}, so the copy from your last visit is used. ", list(&copies, 3));
    }
    if workspace.project.with_untracked(outline)? != outline(&linked)? {
        note.text +=
            "You have opened this link before. This is its project with your changes, so its numbers may differ.";
        note = note.offering("Open the link afresh".into(), move || {
            let identity = identity.clone();
            let linked = linked.clone();
            workspace.attempt(async move { workspace.create_from(&identity, linked).await });
        });
    }
    workspace.note.set(Some(note).filter(|note| !note.text.is_empty()));
    Ok(())
}
