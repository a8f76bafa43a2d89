//! The Report page.

use crate::components::form::{Field, check, derived, field, lines, text};
use crate::components::{beside, button, group, hint, outcome, page_head, row, stack};
use crate::route::Route;
use crate::services::activity::{Activity, State};
use crate::services::pool::Pool;
use crate::services::workspace::Workspace;
use crate::services::{assets, browser, parts};
use base::Result;
use leptos::prelude::*;
use strum::IntoEnumIterator;
use workbench::job::Runner;
use workbench::project::{Export, Project, Report, ReportFormat, Section};

fn details() -> AnyView {
    group(
        "Project details",
        [
            text("Project name", field!(name)),
            text("Client", field!(details.client)),
            text("Site", field!(details.site)),
            text("Reference", field!(details.reference)),
            text("Prepared by", field!(details.prepared_by)),
            text("Checked by", field!(details.checked_by)),
            lines("Notes", "", field!(details.notes)),
        ],
    )
}

fn sections(available: Vec<Section>) -> AnyView {
    let one = |section: Section| {
        let toggle = move |project: &mut Project, _| match project.toggled_sections.contains(&section) {
            true => project.toggled_sections.retain(|other| *other != section),
            false => project.toggled_sections.push(section),
        };
        check(section.title(), Field::new(move |project| section.is_chosen(project), toggle))
    };
    match available.is_empty() {
        true => hint("The report is empty so far. Results from the other pages appear here."),
        false => group("Sections", available.into_iter().map(one).collect::<Vec<_>>()),
    }
}

async fn gather(project: Project, format: ReportFormat, activity: Activity) -> Result<Report> {
    let date = browser::timestamp(js_sys::Date::now())[..10].into();
    let silent = Pool::silent();
    let progress = |share| activity.progress.set(Some(share));
    Report::gather(project, date, format, async |part| parts::show(&silent, part).await, progress).await
}

pub fn page() -> AnyView {
    let workspace = Workspace::get();
    let writing = Activity::new("Writing the report");
    let again = Trigger::new();
    let paper = NodeRef::<leptos::html::Article>::new();
    Effect::new(move |earlier: Option<()>| {
        again.track();
        let (project, Some(paper)) = (workspace.project.get(), paper.get()) else { return };
        writing.start(async move |pool| {
            // Typing in the details should not write the report again for every letter.
            browser::pause(if earlier.is_some() { 300 } else { 0 }).await;
            let pieces = pool.run(gather(project, ReportFormat::Html, writing).await?).await?;
            paper.set_inner_html("");
            for piece in pieces {
                // The engine has escaped every name in it.
                paper.insert_adjacent_html("beforeend", &piece).map_err(browser::failure)?;
                if piece.len() > 10_000 {
                    browser::pause(0).await;
                    // Asking for the height lays this piece out now, and not with all the others at the end.
                    paper.scroll_height();
                    browser::pause(0).await;
                }
            }
            Ok(())
        });
    });
    let export = move |label: &str, format: ReportFormat, ending: &'static str| {
        button(label, move || {
            let project = workspace.project.get_untracked();
            workspace.run_in_pool("Writing the file", async move |pool, saving| {
                let name = project.name.clone();
                let report = gather(project, format, saving).await?;
                browser::download(&name, ending, &assets::get(&pool.run(Export(report, format)).await?.id)?)
            });
        })
    };
    let is_current = move || writing.state.get() == State::Idle;
    let print = view! { <button type="button" disabled=move || !is_current() on:click=|_| window().print().unwrap_or_default()>"Print"</button> };
    let available = |project: &Project| Section::iter().filter(|section| !section.parts(project).is_empty()).collect();
    let panel = view! {
        <div class="intake">{row([export("Download HTML", ReportFormat::Html, "html"), export("Download workbook", ReportFormat::Workbook, "xlsx")])}</div>
        <div class="inputs">{details()} {derived(available, sections)}</div>
    };
    let stage = view! {
        <div class="screen">
            <Show when=move || writing.state.get() == State::Cancelled>{button("Write the report again", move || again.notify())}</Show>
            {super::study::progress()} {outcome(writing)}
        </div>
        <div class="paper" class:stale=move || !is_current() tabindex="0" role="group" aria-label="The report"><article class="report" node_ref=paper></article></div>
    };
    stack([page_head(Route::Report, ().into_any(), print.into_any()), beside(panel.into_any(), stage.into_any())])
}
