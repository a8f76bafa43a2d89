//! The Surfaces page.

use super::hand_over::hand_over;
use super::joints::to_strength;
use crate::components::form::{check, derived, field, number, when};
use crate::components::{MapClick, Results, button, data_input, folded, heading, hint, row, stack, surface_view};
use crate::route::Route;
use crate::services::workspace::Workspace;
use document::Block;
use leptos::prelude::*;
use rock::strength::JrcSource;
use workbench::project::{HandOver, Kind, Part, Project};

/// The crop's four edges.
fn crop() -> AnyView {
    row([
        number("Crop x from", "mm", "edge", field!(joints.surface.crop.x_from)),
        number("Crop x to", "mm", "edge", field!(joints.surface.crop.x_to)),
        number("Crop y from", "mm", "edge", field!(joints.surface.crop.y_from)),
        number("Crop y to", "mm", "edge", field!(joints.surface.crop.y_to)),
    ])
}

/// What counts although it is in doubt.
fn doubtful_points() -> AnyView {
    row([
        check("Put stray points back", field!(joints.surface.keep_strays)),
        check("Count implausible JRC values", field!(joints.surface.count_implausible)),
    ])
}

/// The ends of a drawn section, and its repeats.
fn drawn_line() -> AnyView {
    let ends = ["Start x", "Start y", "End x", "End y"]
        .into_iter()
        .enumerate()
        .map(|(k, label)| number(label, "mm", "", field!(joints.surface.sections.line[k])));
    row(ends
        .chain([number("Repeat to its left every", "mm", "once", field!(joints.surface.sections.offset_mm))])
        .collect::<Vec<_>>())
}

/// Which sections are in use, by how many of a drawn line's four numbers are given.
fn guidance(given: usize) -> AnyView {
    let workspace = Workspace::get();
    let erase = move || workspace.edit(|project| project.joints.surface.sections.line = [None; 4]);
    match given {
        0 => hint("Sections run across the whole scan in the shear direction, unless you draw one on the surface."),
        4 => row([hint("The drawn line is in use."), button("Use the shear direction", erase)]),
        _ => hint("Now type the other end of the section, or click it on the flat map."),
    }
}

/// The height map, on which two clicks draw a section.
fn flat_map(sections: Results) -> AnyView {
    let workspace = Workspace::get();
    let draw = move |place: [f64; 2]| {
        workspace.edit(|project| {
            let sections = &mut project.joints.surface.sections;
            match sections.lone_start() {
                Some(start) => sections.draw(start, Some(place)),
                None => sections.draw(place, None),
            }
        });
    };
    provide_context(MapClick(Callback::new(draw)));
    sections.more(is_charts)
}

/// Whether a block is the headline figures.
fn is_figures(block: &Block) -> bool {
    matches!(block, Block::Figures(_))
}

/// Whether it is charts, for which the 3D view and its rose stand on this page.
fn is_charts(block: &Block) -> bool {
    matches!(block, Block::Charts(_))
}

/// The sections' settings and results, and where they can be sent.
fn sections_block(sections: Results) -> AnyView {
    stack([
        heading("Sections"),
        row([number("Number of sections", "", "", field!(joints.surface.sections.count))]),
        folded("Type a section's ends", drawn_line),
        derived(|project| project.joints.surface.sections.line.iter().flatten().count(), guidance),
        view! { <div class="quiet">{sections.view(|block| !is_charts(block))}</div> }.into_any(),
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

/// All that an open scan shows: the answer, the picture, and then the evidence.
fn open_scan() -> AnyView {
    let surface = Results::of(Project::surface_part);
    let sections = Results::of(|project| project.sections().map(Part::Sections));
    let direction = row([number("Shear direction", "° from +x", "", field!(joints.surface.sections.direction_deg))]);
    stack([
        surface.view(is_figures),
        surface_view(move || flat_map(sections), direction),
        surface.more(|block| matches!(block, Block::Notice(_))),
        folded("Crop", crop),
        doubtful_points(),
        sections_block(sections),
        heading("Roughness in each direction"),
        folded("Polar plots", move || surface.more(is_charts)),
        surface.more(|block| !matches!(block, Block::Figures(_) | Block::Notice(_) | Block::Charts(_))),
    ])
}

/// The page.
pub fn page() -> AnyView {
    stack([
        data_input(
            Kind::Scan,
            "Open a scan of a joint to get its roughness in every direction: XYZ or CSV points, a matrix of heights, an ESRI grid, STL, PLY, OBJ, LAS or LAZ.",
        ),
        when(|project| project.joints.surface.source.is_some(), open_scan),
    ])
}
