//! The Profiles page.

use super::hand_over::{hand_over, to_strength};
use super::welcome::{Picture, welcome};
use super::{labels, members};
use crate::components::form::{check, derived, field, named_choice, number, when};
use crate::components::{Bench, Results, Tab, button, data_input, group, hint, row, stack, tabs};
use crate::route::Route;
use crate::services::workspace::Workspace;
use leptos::prelude::*;
use rock::strength::JrcSource;
use workbench::project::{HandOver, Kind, Project};
use workbench::topic::Topic;

fn is_open(project: &Project) -> bool {
    !project.joints.profiles.sources.is_empty()
}

fn preparation() -> AnyView {
    group(
        "Preparation",
        [
            number("Crop from", "mm", "start", field!(joints.profiles.preparation.crop_from_mm)),
            number("Crop to", "mm", "end", field!(joints.profiles.preparation.crop_to_mm)),
            number("Window length", "mm", "", field!(joints.profiles.preparation.window_mm)),
            number("List statistics at", "mm", "automatic", field!(joints.profiles.preparation.interval_mm)),
            check("Level by rotating", field!(joints.profiles.preparation.level)),
            check("Put spikes back", field!(joints.profiles.preparation.keep_spikes)),
            check("Count implausible JRC values", field!(joints.profiles.preparation.count_implausible)),
            hint("A long profile is cut into windows, and each is levelled and measured on its own."),
        ],
    )
}

fn measured_jrc() -> AnyView {
    let as_study = |project: &Project| {
        let sets = project.titled_sets().into_iter().filter(|(_, _, set)| !set.profiles.sources.is_empty());
        Some(HandOver::ProfilesAsStudy(sets.map(|(_, title, set)| (title, set.profiles.clone())).collect()))
    };
    stack([
        hint(
            "If you know the JRC of some profiles, from shear tests, type it here or paste a column of values. The labelled profiles of all sets can then train a model of your own.",
        ),
        labels::view(),
        row([hand_over("Start a JRC study", as_study, Kind::Study, Route::Study)]),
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

/// A tab about one profile, under the choice of that profile and any `control` of its own.
fn detail_tab(detail: Results, topic: Topic, control: fn() -> AnyView) -> Tab {
    Tab::new(topic, move || {
        let choice = named_choice("Profile", detail.names.into(), field!(joints.profile_detail.selected));
        stack([row([choice, control()]), detail.topic_alone(topic)])
    })
}

fn evidence(set: Results) -> AnyView {
    let detail = Results::of(Project::one_profile_part);
    let workspace = Workspace::get();
    Effect::new(move || {
        if let Some(row) = set.picked().filter(|row| detail.names.read_untracked().contains(&row.name)) {
            untrack(|| workspace.edit(|project| project.joints.profile_detail.selected = row.name));
        }
    });
    let none = || ().into_any();
    tabs([
        detail_tab(detail, Topic::OneProfile, || check("True scale", field!(joints.profile_detail.true_scale))),
        detail_tab(detail, Topic::Equations, none),
        detail_tab(detail, Topic::Sampling, none),
        detail_tab(detail, Topic::Fractals, none),
        detail_tab(detail, Topic::References, || {
            derived(|project| project.joints.profile_detail.references.is_some(), references)
        }),
        set.tab(Topic::Spread),
        set.tab(Topic::ProfileDetails),
        Tab::new(Topic::Members, members::view),
        Tab::new(Topic::Labels, measured_jrc),
    ])
}

/// The page.
pub fn bench() -> Bench {
    let set = Results::of(Project::profiles_part);
    let promise = "Traces of a joint give its roughness coefficient, JRC, by the equation that suits their spacing.";
    Bench {
        badge: set.badge(),
        action: when(is_open, || to_strength(JrcSource::Profiles)),
        data: data_input(
            Kind::Profiles,
            "Open joint profiles: x and height in two columns, many side by side, or many files at once.",
        ),
        inputs: when(is_open, preparation),
        answer: stack([welcome(|project| !is_open(project), Picture::Joint, promise), set.lead()]),
        evidence: when(is_open, move || evidence(set)),
    }
}
