//! What is drawn over the surface: sections, the points that were left out, the shear arrow, and what is being drawn.

use super::camera::{Pixel, Place, angle_deg, distance, moved};
use super::state::{Scene, State, Tool};
use super::svg::Outline;
use base::stats::lerp;
use leptos::prelude::*;
use rock::roughness::surface::Cut;

/// All the sections together are drawn through about this many points.
const SECTION_POINTS: usize = 3000;
/// No line is drawn through more points than this.
const LINE_POINTS: usize = 300;
/// Half the shear arrow's length, as a share of the scan's longer side.
const ARROW_REACH: f64 = 0.2;
/// The arrow's tip can be grabbed from this many pixels away.
const GRIP: f64 = 22.0;

/// Where a place is drawn: on the rock, or level with the nearest rock.
fn on_surface(scene: &Scene, place: Place) -> Pixel {
    scene.projection.pixel(place, scene.picture.relief.height_near(place))
}

/// A straight line on the map as it lies on the rock, with gaps where there is none.
fn draped(scene: &Scene, Cut { from, to }: Cut, steps: usize) -> Vec<Option<Pixel>> {
    let pixel = |step: usize| {
        let share = step as f64 / steps as f64;
        let place = [lerp(from[0], to[0], share), lerp(from[1], to[1], share)];
        let height = scene.picture.relief.height_at(place)?;
        Some(scene.projection.pixel(place, height))
    };
    (0..=steps).map(pixel).collect()
}

/// The sections. Those of the last direction are not shown while it is being turned.
pub fn sections(state: State, scene: &Scene) -> AnyView {
    let cuts = if state.turning_deg.get().is_some() { Vec::new() } else { state.cuts.get() };
    let mut lines = Outline::default();
    for &cut in &cuts {
        lines.broken_line(&draped(scene, cut, LINE_POINTS.min(SECTION_POINTS / cuts.len())));
    }
    lines.haloed(if cuts.len() == 1 { "sections single" } else { "sections" })
}

/// A ring about each point that was left out.
pub fn left_out(_: State, scene: &Scene) -> AnyView {
    let mut rings = Outline::default();
    for &place in &scene.picture.relief.left_out {
        rings.circle(on_surface(scene, place), 4.5);
    }
    rings.haloed("left-out")
}

/// The tail and the tip of the shear arrow, which floats level with the highest rock.
fn arrow_ends(scene: &Scene) -> [Pixel; 2] {
    let relief = &scene.picture.relief;
    [-ARROW_REACH, ARROW_REACH].map(|reach| {
        let place = moved(relief.middle(), reach * relief.size_mm(), scene.direction_deg);
        scene.projection.pixel(place, relief.height_span.high)
    })
}

/// Whether a pointer at this pixel can grab the shear arrow.
pub fn grips_arrow(scene: &Scene, pixel: Pixel) -> bool {
    let [_, tip] = arrow_ends(scene);
    distance(tip, pixel) < GRIP
}

/// The direction in which the shear arrow points at this pixel.
pub fn arrow_direction_deg(scene: &Scene, pixel: Pixel) -> f64 {
    let relief = &scene.picture.relief;
    angle_deg(relief.middle(), scene.projection.place_at_height(pixel, relief.height_span.high))
}

/// The shear arrow, which makes way while something is being drawn.
pub fn arrow(state: State, scene: &Scene) -> AnyView {
    let mut arrow = Outline::default();
    if state.tool.get() == Tool::Orbit {
        let [tail, tip] = arrow_ends(scene);
        arrow.arrow(tail, tip, 15.0);
    }
    arrow.haloed("shear")
}

/// The lines of the section or the crop that these two points would make.
fn draft_lines(tool: Tool, start: Place, end: Place) -> Vec<Cut> {
    if tool == Tool::Section {
        return vec![Cut { from: start, to: end }];
    }
    let corners = [start, [end[0], start[1]], end, [start[0], end[1]], start];
    corners.windows(2).map(|pair| Cut { from: pair[0], to: pair[1] }).collect()
}

/// The first point of a section or a crop, a cross at the cursor, and what the two would make.
pub fn draft(state: State, scene: &Scene) -> AnyView {
    let tool = state.tool.get();
    let start = state.start.get();
    let cursor = state.cursor.get().filter(|_| tool != Tool::Orbit);
    let mut lines = Outline::default();
    if let (Some(start), Some(cursor)) = (start, cursor) {
        for cut in draft_lines(tool, start, cursor) {
            lines.broken_line(&draped(scene, cut, LINE_POINTS));
        }
    }
    if let Some([x, y]) = cursor.map(|cursor| on_surface(scene, cursor)) {
        lines.line(&[[x - 9.0, y], [x + 9.0, y]]);
        lines.line(&[[x, y - 9.0], [x, y + 9.0]]);
    }
    let mut dot = Outline::default();
    if let Some(start) = start {
        dot.circle(on_surface(scene, start), 5.0);
    }
    [lines.haloed("draft"), dot.path("start")].into_any()
}
