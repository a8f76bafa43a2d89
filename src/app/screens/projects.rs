//! The Projects page: the projects in this browser, the bin, and project files.

use crate::components::form::{field, text};
use crate::components::keeping::{download_project, empty_bin, last_download, stored_projects};
use crate::components::{beside, button, hint, page_head, row, stack};
use crate::route::Route;
use crate::services::assets;
use crate::services::browser::{self, BrowserJson};
use crate::services::storage::Record;
use crate::services::workspace::Workspace;
use base::Result;
use leptos::prelude::*;
use workbench::job::Runner;
use workbench::project::Unpack;

/// A button that does something with a stored project.
fn action<Work: Future<Output = Result<()>> + 'static>(
    label: &str,
    record: &Record,
    work: fn(Workspace, Record) -> Work,
) -> AnyView {
    let workspace = Workspace::get();
    let record = record.clone();
    button(label, move || workspace.attempt(work(workspace, record.clone())))
}

/// A time, or "Never".
fn time(milliseconds: Option<f64>) -> AnyView {
    milliseconds.map_or("Never".into(), browser::timestamp).into_any()
}

/// The cells of a project that is not in the bin.
fn live_cells(record: &Record) -> Option<Vec<AnyView>> {
    if record.is_deleted() {
        return None;
    }
    let open = match Workspace::get().claim.read().id == record.id {
        true => "Open now".into_any(),
        false => action("Open", record, |workspace, record| async move { workspace.open(&record.id).await }),
    };
    let delete = action("Delete", record, Workspace::delete);
    Some(vec![open, time(Some(record.saved_at)), time(record.downloaded_at), delete])
}

/// The cells of a project that is in the bin.
fn binned_cells(record: &Record) -> Option<Vec<AnyView>> {
    record.is_deleted().then(|| vec![action("Restore", record, Workspace::restore), time(record.deleted_at)])
}

/// A table of the projects that have cells in it. With none, there is no table.
fn table(
    caption: &'static str,
    headings: &'static [&'static str],
    records: Memo<Vec<Record>>,
    cells: fn(&Record) -> Option<Vec<AnyView>>,
) -> AnyView {
    let line = move |record: Record| {
        let cells = cells(&record)?.into_iter().map(|cell| view! { <td>{cell}</td> });
        Some(view! { <tr><th scope="row">{record.name}</th>{cells.collect_view()}</tr> })
    };
    let content = move || {
        let lines: Vec<_> = records.get().into_iter().filter_map(line).collect();
        let headings = headings.iter().map(|heading| view! { <th scope="col">{*heading}</th> });
        (!lines.is_empty()).then(|| {
            view! {
                <div class="scroll projects">
                    <table>
                        <caption>{caption}</caption>
                        <thead><tr>{headings.collect_view()}</tr></thead>
                        <tbody>{lines}</tbody>
                    </table>
                </div>
            }
        })
    };
    content.into_any()
}

/// The picker of project files. It names no file type, since iOS greys out files of a type that it does not know.
fn file_picker(workspace: Workspace) -> AnyView {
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
    view! { <label class="picker">"Open a project file" <input type="file" on:change=open /></label> }.into_any()
}

/// Says how safe the work is in this browser.
fn safety(workspace: Workspace) -> AnyView {
    let notice = move || {
        let (class, promise) = match workspace.is_persistent.get() {
            true => ("notice Note", "This browser has agreed to keep your work until you clear its data."),
            false => (
                "notice Warning",
                "This browser has not agreed to keep your work, and may clear it without asking: Safari does after seven days without a visit, and others when the disk is full.",
            ),
        };
        view! { <div class=class><p>{promise} " " {last_download(workspace)}</p></div> }
    };
    notice.into_any()
}

/// The page.
pub fn page() -> AnyView {
    let workspace = Workspace::get();
    let records = stored_projects(workspace);
    let panel = view! {
        <div class="intake">{row([file_picker(workspace), button("New project", move || workspace.attempt(workspace.start_afresh()))])}</div>
        <div class="inputs">
            <div class="stacked">{text("Name of the open project", field!(name))}</div>
            {hint("Work is saved in this browser as it changes. Download a project that you must keep. The file holds the data, settings, seeds and fitted models.")}
        </div>
    };
    let stage = view! {
        <div class="screen">
            {safety(workspace)}
            {table("Projects in this browser", &["Project", "Use", "Saved", "Downloaded", "Remove"], records, live_cells)}
            {table("Bin", &["Project", "Use", "Deleted"], records, binned_cells)}
            {row([empty_bin(workspace, records)])}
        </div>
    };
    stack([
        page_head(Route::Projects, ().into_any(), download_project(workspace)),
        beside(panel.into_any(), stage.into_any()),
    ])
}
