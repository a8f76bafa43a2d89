//! The Profiles page.

use super::hand_over::hand_over;
use super::labels;
use crate::components::form::{check, derived, field, named_choice, number, when};
use crate::components::{button, data_input, folded, heading, hint, results, results_with, row, stack};
use crate::route::Route;
use crate::services::workspace::Workspace;
use leptos::prelude::*;
use rock::strength::JrcSource;
use workbench::project::{HandOver, Kind, Project};

/// A button that makes this the source of the JRC on Strength, and goes there.
pub(super) fn to_strength(source: JrcSource) -> AnyView {
    let workspace = Workspace::get();
    button("Use for shear strength", move || {
        workspace.edit(|project| project.joints.strength.settings.jrc_source = source);
        Route::Strength.go();
    })
}

fn preparation() -> AnyView {
    stack([
        row([
            number("Crop from", "mm", "start", field!(joints.profiles.preparation.crop_from_mm)),
            number("Crop to", "mm", "end", field!(joints.profiles.preparation.crop_to_mm)),
            number("Window length", "mm", "", field!(joints.profiles.preparation.window_mm)),
            number("List statistics at", "mm", "headline's", field!(joints.profiles.preparation.interval_mm)),
        ]),
        row([
            check("Level by rotating", field!(joints.profiles.preparation.level)),
            check("Put spikes back", field!(joints.profiles.preparation.keep_spikes)),
            check("Count implausible JRC values", field!(joints.profiles.preparation.count_implausible)),
        ]),
        hint(
            "The crop is measured along the levelled profile. A profile much longer than the window is cut into windows, each levelled on its own.",
        ),
    ])
}

fn measured_jrc() -> AnyView {
    stack([
        hint(
            "Type each value, or paste cells from a spreadsheet: a column of values, or names beside values. They can then train a JRC study and fit a fractal relation.",
        ),
        labels::view(),
        row([hand_over(
            "Start a JRC study",
            |project| Some(HandOver::ProfilesAsStudy(project.joints.profiles.clone())),
            Kind::Study,
            Route::Study,
        )]),
    ])
}

fn references(has_own: bool) -> AnyView {
    let workspace = Workspace::get();
    let swap = move || {
        workspace.edit(|project| {
            project.joints.profile_detail.references = (!has_own).then(|| project.joints.profiles.clone())
        })
    };
    row([button(if has_own { "Use the generated references" } else { "Keep the open profiles as references" }, swap)])
}

pub fn profiles() -> AnyView {
    let open = || {
        let names = RwSignal::default();
        stack([
            folded("Preparation", preparation),
            results(Project::profiles_part),
            folded("Measured JRC, for a study", measured_jrc),
            row([to_strength(JrcSource::Profiles)]),
            heading("One profile in detail"),
            row([
                named_choice("Profile", names.into(), field!(joints.profile_detail.selected)),
                check("True scale", field!(joints.profile_detail.true_scale)),
            ]),
            // A fault is reported once, by the block above.
            view! { <div class="quiet">{results_with(Box::new(Project::one_profile_part), names)}</div> }.into_any(),
            derived(|project| project.joints.profile_detail.references.is_some(), references),
        ])
    };
    stack([
        data_input(
            Kind::Profiles,
            "Open joint profiles to get their JRC: x and height in two columns, many side by side, or many files at once.",
        ),
        when(|project| !project.joints.profiles.sources.is_empty(), open),
    ])
}
