//! The Profiles and Surfaces pages.

use super::hand_over::hand_over;
use super::labels;
use crate::components::form::{check, derived, field, named_choice, number, when};
use crate::components::{MapClick, button, data_input, folded, heading, hint, results, results_with, row, stack};
use crate::route::Route;
use crate::services::workspace::Workspace;
use leptos::prelude::*;
use rock::strength::JrcSource;
use workbench::project::{HandOver, Kind, Part, Project};

fn to_strength(source: JrcSource) -> AnyView {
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

fn crop() -> AnyView {
    row([
        number("Crop x from", "mm", "edge", field!(joints.surface.crop.x_from)),
        number("Crop x to", "mm", "edge", field!(joints.surface.crop.x_to)),
        number("Crop y from", "mm", "edge", field!(joints.surface.crop.y_from)),
        number("Crop y to", "mm", "edge", field!(joints.surface.crop.y_to)),
    ])
}

fn doubtful_points() -> AnyView {
    row([
        check("Put stray points back", field!(joints.surface.keep_strays)),
        check("Count implausible JRC values", field!(joints.surface.count_implausible)),
    ])
}

fn drawn_line() -> AnyView {
    let ends = ["Start x", "Start y", "End x", "End y"]
        .into_iter()
        .enumerate()
        .map(|(k, label)| number(label, "mm", "", field!(joints.surface.sections.line[k])));
    row(ends
        .chain([number("Repeat to its left every", "mm", "once", field!(joints.surface.sections.offset_mm))])
        .collect::<Vec<_>>())
}

fn sections() -> AnyView {
    let workspace = Workspace::get();
    let draw = move |point: [f64; 2]| {
        let [x, y] = point.map(|value| Some((value * 10.0).round() / 10.0));
        workspace.edit(|project| {
            project.joints.surface.sections.line = match project.joints.surface.sections.line {
                [from_x @ Some(_), from_y @ Some(_), None, None] => [from_x, from_y, x, y],
                _ => [x, y, None, None],
            }
        });
    };
    provide_context(MapClick(Callback::new(draw)));
    let guidance = move |given: usize| match given {
        0 => hint(
            "Sections run across the whole scan in the shear direction. To draw one instead, click its two ends on the map.",
        ),
        4 => row([
            hint("The drawn line is in use."),
            button("Use the shear direction", move || {
                workspace.edit(|project| project.joints.surface.sections.line = [None; 4])
            }),
        ]),
        _ => hint("Now click or type the other end of the section."),
    };
    stack([
        heading("Height map and sections"),
        row([
            number("Shear direction", "° from +x", "", field!(joints.surface.sections.direction_deg)),
            number("Number of sections", "", "", field!(joints.surface.sections.count)),
        ]),
        folded("Type a section's ends", drawn_line),
        derived(|project| project.joints.surface.sections.line.iter().flatten().count(), guidance),
        view! { <div class="quiet">{results(|project| project.sections().map(Part::Sections))}</div> }.into_any(),
        row([
            hand_over(
                "Send to Profiles",
                |project| project.sections().map(HandOver::SectionsAsProfiles),
                Kind::Profiles,
                Route::Profiles,
            ),
            to_strength(JrcSource::Scan),
        ]),
    ])
}

pub fn surfaces() -> AnyView {
    stack([
        data_input(
            Kind::Scan,
            "Open a scan of a joint to get its roughness in every direction: XYZ or CSV points, a matrix of heights, an ESRI grid, STL, PLY, OBJ, LAS or LAZ.",
        ),
        when(
            |project| project.joints.surface.source.is_some(),
            || stack([folded("Crop", crop), doubtful_points(), results(Project::surface_part), sections()]),
        ),
    ])
}
