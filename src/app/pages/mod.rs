//! The pages. Each lays out its data input, its settings and its blocks of results.

mod drive_editor;
mod forecast;
mod formulas;
mod home;
mod joints;
mod projects;
mod report;
mod strength;
mod study;

pub use projects::download_project;

use crate::components::{button, outcome, stack};
use crate::route::Route;
use crate::services::activity::Activity;
use crate::services::workspace::Workspace;
use leptos::prelude::*;
use rockbench::import::Kind;
use rockbench::job::Runner;
use rockbench::pages::HandOver;
use rockbench::project::Project;

pub fn page(route: Route) -> AnyView {
    let content = untrack(|| match route {
        Route::Home => home::page(),
        Route::Profiles => joints::profiles(),
        Route::Surfaces => joints::surfaces(),
        Route::Strength => strength::page(),
        Route::Study | Route::Models | Route::Explore | Route::Explain | Route::Fitting | Route::Predict => {
            study::page(route)
        }
        Route::Forecast => forecast::page(),
        Route::Report => report::page(),
        Route::Lessons => crate::lessons::page(),
        Route::Projects => projects::page(),
    });
    view! { <h1>{route.section().title()}</h1> {content} }.into_any()
}

/// A button that makes another page's data from this one's, and goes there.
fn hand_over(label: &str, job: fn(&Project) -> Option<HandOver>, kind: Kind, to: Route) -> AnyView {
    let (workspace, activity) = (Workspace::get(), Activity::new("Preparing"));
    let send = move || {
        let Some(job) = workspace.project.with_untracked(job) else { return };
        activity.start(async move |pool| {
            workspace.set_sources(kind, vec![pool.run(job).await?]);
            to.go();
            Ok(())
        });
    };
    stack([button(label, send), outcome(activity)])
}
