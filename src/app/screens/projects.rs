//! The Projects page: the projects in this browser, and project files.

use crate::components::form::{field, text};
use crate::components::{button, hint, row, stack};
use crate::services::activity::Activity;
use crate::services::assets;
use crate::services::browser::{self, BrowserJson};
use crate::services::storage::{self, Record};
use crate::services::workspace::{Saving, Workspace, blank};
use leptos::prelude::*;
use workbench::job::Runner;
use workbench::project::{Pack, Unpack};

pub fn download_project() -> AnyView {
    let workspace = Workspace::get();
    let download = move || {
        let project = workspace.project.get_untracked();
        workspace.run_in_pool("Writing the project file", async move |pool, _| {
            browser::download(&project.name.clone(), "rockbench", &assets::get(&pool.run(Pack(project)).await?.id)?)
        });
    };
    button("Download the project", download)
}

fn stored(workspace: Workspace) -> AnyView {
    let (records, listing) = (RwSignal::new(Vec::new()), Activity::new("Reading"));
    Effect::new(move || {
        if workspace.saving.get() != Saving::Underway {
            // A failure is not shown here: blocked storage has its own message.
            listing.start(async move |_| storage::list().await.map(|stored| records.set(stored)));
        }
    });
    let line = move |record: Record| {
        let id = StoredValue::new(record.id);
        let open =
            move || Some(id.get_value()).map_or((), |id| workspace.attempt(async move { workspace.open(&id).await }));
        let delete =
            move || Some(id.get_value()).map_or((), |id| workspace.attempt(async move { workspace.delete(&id).await }));
        let state =
            move || if workspace.id.get() == id.get_value() { "Open now".into_any() } else { button("Open", open) };
        view! { <tr><th scope="row">{record.name}</th><td>{browser::timestamp(record.saved_at)}</td><td>{state}</td><td>{button("Delete", delete)}</td></tr> }
    };
    view! {
        <div class="scroll" hidden=move || records.with(Vec::is_empty)>
            <table>
                <caption>"Projects in this browser"</caption>
                <thead><tr><th scope="col">"Project"</th><th scope="col">"Saved"</th><th scope="col">"Use"</th><th scope="col">"Remove"</th></tr></thead>
                <tbody>{move || records.get().into_iter().map(line).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

pub fn page() -> AnyView {
    let workspace = Workspace::get();
    let open = move |event: leptos::ev::Event| {
        let input = event_target::<web_sys::HtmlInputElement>(&event);
        let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
        input.set_value("");
        workspace.run_in_pool("Opening the project", async move |pool, _| {
            let read = async || pool.run(Unpack(assets::add(&file)?)).await?.open::<BrowserJson>(&pool).await;
            let project = read().await.map_err(|error| error.within(&file.name()))?;
            workspace.attempt(workspace.create(project));
            Ok(())
        });
    };
    stack([
        row([text("Name of the open project", field!(name))]),
        row([
            download_project(),
            view! { <label class="picker">"Open a project file" <input type="file" accept=".rockbench" on:change=open /></label> }.into_any(),
            button("New project", move || workspace.attempt(workspace.create(blank()))),
        ]),
        hint("Work is saved in this browser as it changes. Clearing the browser's data removes it, so download a project that you must keep. The file holds the data, settings, seeds and fitted models."),
        stored(workspace),
    ])
}
