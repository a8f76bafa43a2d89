//! The Surfaces page.

use super::hand_over::{hand_over, to_strength};
use super::welcome::{Picture, welcome};
use crate::components::form::{Field, check, derived, field, id_choice, number, when};
use crate::components::{
    Bench, MapClick, Results, Tab, button, data_input, group, hint, row, stack, surface_view, tabs,
};
use crate::route::Route;
use crate::services::workspace::Workspace;
use base::Level;
use document::Block;
use leptos::prelude::*;
use rock::strength::JrcSource;
use workbench::project::{HandOver, Kind, Part, Project};
use workbench::topic::Topic;

fn is_open(project: &Project) -> bool {
    project.joints.surface.source.is_some()
}

/// The list of the set's scans once there are several, and the button that makes room for another.
fn scans() -> AnyView {
    let workspace = Workspace::get();
    let list = || {
        let titles =
            |project: &Project| project.joints.titled_scans().into_iter().map(|(id, title, _)| (id, title)).collect();
        let open = Field::new(
            |project| project.joints.surface.open_id(),
            |project, id| {
                project.joints.surface.open(id);
                project.joints.surface.retain_others(|scan| scan.source.is_some());
            },
        );
        id_choice("Scan of this set", titles, open)
    };
    let add = move || workspace.edit(|project| project.joints.surface.add(Default::default()));
    let is_measured = |project: &Project| project.joints.surface.source.as_ref().is_some_and(|scan| !scan.synthetic);
    stack([
        when(|project| project.joints.surface.all().count() > 1, list),
        when(is_measured, move || row([button("Add another scan to this set", add)])),
    ])
}

/// The crop's four edges, and what counts although it is in doubt.
fn preparation() -> AnyView {
    group(
        "Preparation",
        [
            number("Crop x from", "mm", "edge", field!(joints.surface.crop.x_from)),
            number("Crop x to", "mm", "edge", field!(joints.surface.crop.x_to)),
            number("Crop y from", "mm", "edge", field!(joints.surface.crop.y_from)),
            number("Crop y to", "mm", "edge", field!(joints.surface.crop.y_to)),
            check("Put stray points back", field!(joints.surface.keep_strays)),
            check("Count implausible JRC values", field!(joints.surface.count_implausible)),
        ],
    )
}

/// Where the sections run: in the shear direction, or along a drawn line.
fn section_fields() -> AnyView {
    let ends = ["Start x", "Start y", "End x", "End y"].into_iter().enumerate();
    let ends = ends.map(|(k, label)| number(label, "mm", "", field!(joints.surface.sections.line[k])));
    group(
        "Sections",
        [
            number("Shear direction", "°", "", field!(joints.surface.sections.direction_deg)),
            number("Number of sections", "", "", field!(joints.surface.sections.count)),
            derived(|project| project.joints.surface.sections.line.iter().flatten().count(), guidance),
            stack(ends.collect::<Vec<_>>()),
            number("Repeat to its left every", "mm", "once", field!(joints.surface.sections.offset_mm)),
        ],
    )
}

/// Which sections are in use, by how many of a drawn line's four numbers are given.
fn guidance(given: usize) -> AnyView {
    let workspace = Workspace::get();
    let erase = move || workspace.edit(|project| project.joints.surface.sections.line = [None; 4]);
    match given {
        0 => hint("Or draw one section, or type its ends:"),
        4 => row([hint("The drawn line is in use."), button("Use the shear direction", erase)]),
        _ => hint("Now type the other end of the section, or click it on the flat map."),
    }
}

fn is_charts(block: &Block) -> bool {
    matches!(block, Block::Charts(_))
}

fn level(block: &Block) -> Option<Level> {
    if let Block::Notice(notice) = block { Some(notice.level) } else { None }
}

fn is_warning(block: &Block) -> bool {
    level(block) == Some(Level::Warning)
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
    sections.opening(is_charts)
}

/// Each section's JRC, and the button that sends them on.
fn sections_tab(sections: Results) -> AnyView {
    let as_profiles = |project: &Project| project.sections().map(Box::new).map(HandOver::SectionsAsProfiles);
    stack([
        sections.opening(|block| matches!(block, Block::Table(_)) || level(block) == Some(Level::Note)),
        row([hand_over("Send to Profiles", as_profiles, Kind::Profiles, Route::Profiles)]),
    ])
}

/// The page.
pub fn bench() -> Bench {
    let surface = Results::of(Project::surface_part);
    let sections = Results::of(|project| project.sections().map(Part::Sections));
    let promise = "A scan of a joint gives its roughness in every direction, and the JRC of sections across it.";
    let evidence = move || {
        tabs([
            Tab::new(Topic::Sections, move || sections_tab(sections)),
            surface.tab(Topic::Directions),
            surface.tab(Topic::ScanDetails),
        ])
    };
    Bench {
        badge: surface.badge(),
        action: when(is_open, || to_strength(JrcSource::Scan)),
        data: data_input(
            Kind::Scan,
            "Open a scan of a joint: XYZ or CSV points, a matrix of heights, an ESRI grid, STL, PLY, OBJ, LAS or LAZ.",
        ),
        inputs: stack([scans(), when(is_open, || stack([section_fields(), preparation()]))]),
        answer: stack([
            welcome(|project| !is_open(project), Picture::Joint, promise),
            sections.headline(),
            surface.opening(is_warning),
            when(is_open, move || surface_view(move || flat_map(sections))),
            surface.opening(|block| !is_warning(block)),
        ]),
        evidence: when(is_open, evidence),
    }
}
