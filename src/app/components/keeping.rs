//! What the page says about keeping the project: whether it is saved, how safely, and what to do if it is not.

use super::basics::{alert, button, row};
use crate::route::Route;
use crate::services::activity::Activity;
use crate::services::assets;
use crate::services::browser;
use crate::services::storage::{self, Record};
use crate::services::workspace::{Saving, Workspace};
use base::text::count;
use base::{Error, ErrorKind};
use leptos::prelude::*;
use workbench::job::Runner;
use workbench::project::Pack;

/// Every stored project, kept up to date. Blocked storage has none, and has its own message.
pub fn stored_projects(workspace: Workspace) -> Memo<Vec<Record>> {
    let records = RwSignal::new(Vec::new());
    let listing = Activity::new("Reading");
    Effect::new(move || {
        workspace.relisted.track();
        if workspace.saving.get() != Saving::Underway {
            listing.start(async move |_| storage::list().await.map(|stored| records.set(stored)));
        }
    });
    Memo::new(move |_| records.get())
}

/// The button that writes the open project's file.
pub fn download_project(workspace: Workspace) -> AnyView {
    let download = move || {
        let project = workspace.project.get_untracked();
        let id = workspace.claim.get_untracked().id;
        workspace.run_in_pool("Writing the project file", async move |pool, _| {
            let name = project.name.clone();
            let file = pool.run(Pack(project)).await?;
            browser::download(&name, "rockbench", &assets::get(&file.id)?)?;
            workspace.attempt(workspace.mark_downloaded(id));
            Ok(())
        });
    };
    button("Download the project", download)
}

/// The button that empties the bin, while there is anything in it.
pub fn empty_bin(workspace: Workspace, records: Memo<Vec<Record>>) -> AnyView {
    let offer = move || {
        let binned: Vec<Record> = records.get().into_iter().filter(Record::is_deleted).collect();
        let label = format!("Empty the bin ({})", count(binned.len(), "project"));
        let is_empty = binned.is_empty();
        let empty = move || {
            let binned = binned.clone();
            workspace.attempt(async move { workspace.erase(&binned, "").await });
        };
        (!is_empty).then(|| button(label, empty))
    };
    offer.into_any()
}

/// When the open project was last downloaded, as a sentence.
pub fn last_download(workspace: Workspace) -> String {
    match workspace.claim.read().downloaded_at {
        Some(time) => format!("This project was last downloaded on {}.", browser::timestamp(time)),
        None => "This project has never been downloaded.".into(),
    }
}

/// Says why a save has failed, with the ways out.
fn refusal(workspace: Workspace, cause: Error) -> AnyView {
    let download = download_project(workspace);
    if cause.kind == ErrorKind::Limit {
        let text = "Your work is not being saved, because the browser's storage is full. Download the project to keep it, or make room by deleting projects and emptying the bin.";
        return alert(text.into(), row([download, empty_bin(workspace, stored_projects(workspace))]));
    }
    let text = format!(
        "Your work is not being saved, because the browser's storage is blocked or has failed ({cause}). Download the project to keep it."
    );
    alert(text, row([download, button("Try again", move || workspace.attempt(workspace.save_again()))]))
}

/// The error that stands for as long as the open project is not stored.
pub fn unsaved(workspace: Workspace) -> impl IntoView {
    let saving = Memo::new(move |_| workspace.saving.get());
    move || match saving.get() {
        Saving::Done | Saving::Underway => None,
        Saving::Failed(cause) => Some(untrack(|| refusal(workspace, cause))),
        Saving::Deleted => {
            let text = "Another tab has deleted this project. This tab still holds it.";
            let keep = button("Save it again", move || workspace.attempt(workspace.save_again()));
            Some(alert(text.into(), row([keep, download_project(workspace)])))
        }
    }
}

/// For the head of the page: the project's name, and whether it is saved.
pub fn summary(workspace: Workspace) -> impl IntoView {
    let name = move || workspace.project.read().name.clone();
    let state = move || match workspace.saving.get() {
        Saving::Done => ("saved", "saved in this browser"),
        Saving::Underway => ("saving", "saving…"),
        Saving::Failed(_) | Saving::Deleted => ("unsaved", "not saved"),
    };
    view! { <p class="project"><a href=Route::Projects.href()>{name}</a> " " <span class=move || state().0>{move || state().1}</span></p> }
}

/// For the foot of the page: that the browser may clear the project, unless it has promised not to.
pub fn risk(workspace: Workspace) -> impl IntoView {
    move || {
        let is_at_risk = workspace.claim.read().revision > 0 && !workspace.is_persistent.get();
        is_at_risk.then(
            || view! { <span>"Your work is in this browser, which may clear it. " {last_download(workspace)}</span> },
        )
    }
}
