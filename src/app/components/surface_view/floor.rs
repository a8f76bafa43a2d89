//! The ruled floor under the surface, with the map's x and y along its near edges. It shows through the holes.

use super::camera::{Pixel, Place, angle_deg, distance, moved};
use super::state::Scene;
use super::svg::{Outline, label, round_values};
use base::stats::{Span, lerp};
use base::text::significant;
use leptos::prelude::*;

/// The least distance between two numbers on an axis, in pixels.
const TICK_SPACING: f64 = 36.0;

/// Where a place on the floor is drawn.
fn on_floor(scene: &Scene, place: Place) -> Pixel {
    scene.projection.pixel(place, scene.picture.relief.height_span.low)
}

/// The rules across one axis, with their numbers and the axis's name.
fn ruled_axis(scene: &Scene, axis: usize, name: &str) -> AnyView {
    let span = scene.picture.relief.extent[axis];
    let across = scene.picture.relief.extent[1 - axis];
    let pixel = |along: f64, across: f64| on_floor(scene, if axis == 0 { [along, across] } else { [across, along] });

    // The near edge is the lower one in the picture, or else the left one.
    let [right, up, _] = scene.projection.axes.map(|direction| direction[1 - axis]);
    let is_low_edge_near = up + 1e-6 * right > 0.0;
    let [near, far] = if is_low_edge_near { [across.low, across.high] } else { [across.high, across.low] };
    let outward_deg = angle_deg(pixel(span.low, far), pixel(span.low, near));
    let outside = |along: f64, gap: f64| moved(pixel(along, near), gap, outward_deg);

    let length = distance(pixel(span.low, near), pixel(span.high, near));
    let most_ticks = ((length / TICK_SPACING) as usize).clamp(2, 60);
    let mut rules = Outline::default();
    // Words are wider than they are tall, so a name needs a wider gap beside the floor than below it.
    let sideways = outward_deg.to_radians().cos().abs();
    let mut labels = vec![label("name", outside(span.at(0.5), lerp(34.0, 64.0, sideways.powi(2))), name.into())];
    // The mesh stops just short of the scan's edge, where a round value often lies.
    let to_the_edges = Span::new(span.at(-0.005), span.at(1.005));
    for value in round_values(to_the_edges, most_ticks) {
        rules.line(&[pixel(value, far), outside(value, 5.0)]);
        labels.push(label("tick", outside(value, lerp(15.0, 20.0, sideways)), significant(value, 7)));
    }
    (rules.path("rules"), labels).into_any()
}

/// The floor of a scene.
pub fn view(scene: &Scene) -> AnyView {
    let [x, y] = scene.picture.relief.extent;
    let corners = [[x.low, y.low], [x.high, y.low], [x.high, y.high], [x.low, y.high]];
    let mut floor = Outline::default();
    floor.polygon(&corners.map(|corner| on_floor(scene, corner)));
    [floor.path("floor"), ruled_axis(scene, 0, "x (mm)"), ruled_axis(scene, 1, "y (mm)")].into_any()
}
