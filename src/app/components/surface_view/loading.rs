//! Asks the worker for the picture and the sections whenever the project changes them.

use super::state::State;
use crate::services::activity::{Activity, State as Progress};
use leptos::prelude::*;
use std::sync::Arc;
use workbench::features::surfaces::{PlaceSections, PreparePicture};
use workbench::job::Runner;

/// Keeps the state's picture and cuts those of the open scan, and gives the picture's progress. `again` starts afresh.
pub fn follow_scan(state: State, again: Trigger) -> RwSignal<Progress> {
    follow_sections(state, again);
    let activity = Activity::new("Calculating");
    let scan = Memo::new(move |_| state.workspace.project.read().joints.surface.scan());
    Effect::new(move || {
        again.track();
        state.set_picture(None);
        let Some(scan) = scan.get() else { return activity.stop() };
        activity.start(async move |pool| {
            let picture = pool.run(PreparePicture(scan)).await?;
            state.set_picture(Some(Arc::new(picture)));
            Ok(())
        });
    });
    activity.state
}

/// Keeps the cuts current. If none gives a profile there are none, and the block of sections says why.
fn follow_sections(state: State, again: Trigger) {
    let activity = Activity::new("Calculating");
    let input = Memo::new(move |_| state.workspace.project.read().sections());
    Effect::new(move || {
        again.track();
        state.cuts.set(Vec::new());
        let Some(input) = input.get() else { return activity.stop() };
        activity.start(async move |pool| {
            state.cuts.set(pool.run(PlaceSections(input)).await?);
            Ok(())
        });
    });
}
