//! Passing one page's results to another.

use crate::components::{button, outcome, stack};
use crate::route::Route;
use crate::services::activity::Activity;
use crate::services::workspace::Workspace;
use leptos::prelude::*;
use workbench::job::Runner;
use workbench::project::{HandOver, Kind, Project};

/// A button that makes another page's data from this one's, and goes there.
pub fn hand_over(label: &str, job: fn(&Project) -> Option<HandOver>, kind: Kind, to: Route) -> AnyView {
    let (workspace, activity) = (Workspace::get(), Activity::new("Preparing"));
    let send = move || {
        let Some(job) = workspace.project.with_untracked(job) else { return };
        activity.start(async move |pool| {
            let file = pool.run(job).await?;
            match kind {
                Kind::Profiles => workspace.edit(|project| project.add_profiles(file)),
                _ => workspace.set_sources(kind, vec![file]),
            }
            to.go();
            Ok(())
        });
    };
    stack([button(label, send), outcome(activity)])
}
