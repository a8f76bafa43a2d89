//! Passing one page's results to another.

use crate::components::{button, outcome, stack};
use crate::route::Route;
use crate::services::activity::Activity;
use crate::services::intake::is_among;
use crate::services::workspace::Workspace;
use base::Result;
use leptos::prelude::*;
use rock::strength::JrcSource;
use workbench::intake::Source;
use workbench::job::Runner;
use workbench::project::{HandOver, Kind, Project};

/// Adds profiles to the open ones, which keep their labels. The same profiles are not added twice.
async fn add_profiles(workspace: Workspace, added: Source) -> Result<()> {
    let open = workspace.project.with_untracked(|project| project.joints.profiles.clone());
    if is_among(&added, &open.sources).await? {
        return Ok(());
    }
    workspace.edit(|project| project.add_profiles(added));
    Ok(())
}

/// A button that makes this the source of the JRC on Strength, and goes there.
pub fn to_strength(source: JrcSource) -> AnyView {
    let workspace = Workspace::get();
    button("Use for shear strength", move || {
        workspace.edit(|project| project.joints.strength.settings.jrc_source = source);
        Route::Strength.go();
    })
}

/// A button that makes another page's data from this one's, and goes there.
pub fn hand_over(label: &str, job: fn(&Project) -> Option<HandOver>, kind: Kind, to: Route) -> AnyView {
    let workspace = Workspace::get();
    let activity = Activity::new("Preparing");
    let send = move || {
        let Some(job) = workspace.project.with_untracked(job) else { return };
        activity.start(async move |pool| {
            let file = pool.run(job).await?;
            match kind {
                Kind::Profiles => add_profiles(workspace, file).await?,
                _ => workspace.set_sources(kind, vec![file]),
            }
            to.go();
            Ok(())
        });
    };
    stack([button(label, send), outcome(activity)])
}
