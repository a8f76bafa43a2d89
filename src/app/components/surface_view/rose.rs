//! The roughness by direction as a rose, whose needle sets the shear direction.

use super::camera::{Pixel, angle_deg, moved};
use super::colours::Colouring;
use super::pointer::{capture, pixel_in};
use super::state::State;
use super::svg::{Outline, label, round_values};
use crate::components::glossary::{prose, terms_of_label};
use base::stats::Span;
use base::text::{fixed, significant};
use leptos::ev::{KeyboardEvent, PointerEvent};
use leptos::prelude::*;
use rock::roughness::surface::DIRECTION_STEP_DEG;
use workbench::features::surfaces::Petal;

/// The radius of the rim, in the units of the drawing.
const RIM: f64 = 100.0;
/// The angle between the rose's spokes, and the turn that Page Up and Page Down make.
const SPOKE_STEP_DEG: usize = 45;

/// The point at a radius in a direction. In a drawing, y runs downward.
fn polar(radius: f64, direction_deg: f64) -> Pixel {
    moved([0.0; 2], radius, -direction_deg)
}

/// The rings, the spokes and the curve of θ*max/(C+1).
fn dial(rose: &[Petal]) -> AnyView {
    let roughest = Span::of(rose.iter().map(|petal| petal.roughness_deg)).high;
    let scale = Span::new(0.0, 1.15 * roughest.max(0.1));
    let radius = |roughness: f64| RIM * roughness / scale.high;

    let mut rim = Outline::default();
    rim.circle([0.0; 2], RIM);
    let mut rules = Outline::default();
    let mut labels = Vec::new();
    for direction in (0..360).step_by(SPOKE_STEP_DEG).map(f64::from) {
        rules.line(&[[0.0; 2], polar(RIM, direction)]);
        labels.push(label("tick", polar(RIM + 23.0, direction), format!("{direction}°")));
    }
    for roughness in round_values(scale, 5).into_iter().filter(|&roughness| roughness > 0.0) {
        rules.circle([0.0; 2], radius(roughness));
        labels.push(label("tick radial", polar(radius(roughness), 112.5), significant(roughness, 3)));
    }
    let mut curve = Outline::default();
    let points: Vec<Pixel> = rose.iter().map(|petal| polar(radius(petal.roughness_deg), petal.direction_deg)).collect();
    curve.polygon(&points);
    (rim.path("floor"), rules.path("rules"), curve.path("petals"), labels).into_any()
}

/// The needle, with a knob on the rim.
fn needle(direction_deg: f64) -> AnyView {
    let mut arrow = Outline::default();
    arrow.arrow([0.0; 2], polar(RIM - 11.0, direction_deg), 11.0);
    let mut knob = Outline::default();
    knob.circle(polar(RIM, direction_deg), 7.5);
    [arrow.path("needle"), knob.path("knob")].into_any()
}

/// The measured direction that is nearest to the one on show.
fn nearest_petal(state: State) -> Option<Petal> {
    let picture = state.picture.get()?;
    let index = (state.direction_deg() / DIRECTION_STEP_DEG as f64).round() as usize;
    Some(picture.rose[index % picture.rose.len()])
}

/// A direction's roughness, as pairs of a name and a value.
fn readings(petal: Petal) -> [(&'static str, String); 4] {
    [
        ("Nearest", format!("{}°", petal.direction_deg)),
        ("θ*max/(C+1)", format!("{}°", fixed(petal.roughness_deg, 1))),
        ("JRC", fixed(petal.jrc, 1)),
        ("Resisting", format!("{}%", fixed(100.0 * petal.a0, 0))),
    ]
}

/// Turns the direction, and shows the facets that resist it.
pub fn turn(state: State, angle_deg: f64) {
    state.turn_to(angle_deg);
    if state.colouring.get() != Colouring::Resistance {
        state.colouring.set(Colouring::Resistance);
    }
}

/// The direction that a key turns the needle to, as on any slider.
fn direction_after(key: &str, direction_deg: f64) -> Option<f64> {
    let step = DIRECTION_STEP_DEG as f64;
    match key {
        "ArrowUp" | "ArrowRight" => Some(direction_deg + step),
        "ArrowDown" | "ArrowLeft" => Some(direction_deg - step),
        "PageUp" => Some(direction_deg + SPOKE_STEP_DEG as f64),
        "PageDown" => Some(direction_deg - SPOKE_STEP_DEG as f64),
        "Home" => Some(0.0),
        "End" => Some(-step),
        _ => None,
    }
}

/// The rose, with the readings in the shear direction under it.
pub fn view(state: State) -> AnyView {
    let node = NodeRef::<leptos::html::Div>::new();
    let point_at = move |event: &PointerEvent| {
        let Some(node) = node.get() else { return };
        let centre = [node.client_width(), node.client_height()].map(|side| f64::from(side) / 2.0);
        turn(state, -angle_deg(centre, pixel_in(&node, event)));
    };
    let press = move |event: PointerEvent| {
        if let Some(node) = node.get().filter(|_| event.button() == 0) {
            capture(&node, &event);
            point_at(&event);
        }
    };
    let drag = move |event: PointerEvent| {
        if node.get().is_some_and(|node| node.has_pointer_capture(event.pointer_id())) {
            point_at(&event);
        }
    };
    let key_down = move |event: KeyboardEvent| {
        if let Some(direction) = direction_after(&event.key(), state.direction_deg()) {
            event.prevent_default();
            turn(state, direction);
        }
    };
    let readings = move || nearest_petal(state).map(readings).into_iter().flatten();
    let spoken = move || readings().map(|(name, value)| format!("{name} {value}")).collect::<Vec<_>>().join(", ");
    let reading = |(name, value): (&'static str, String)| view! { <span data-terms=terms_of_label(name)>{name}" "<b>{value}</b></span> };
    view! {
        <p class="surface-title">"Roughness by direction" <span class="hint">{prose("θ*max/(C+1) (°). Drag the needle.")}</span></p>
        <div
            node_ref=node
            class="surface-rose"
            role="slider"
            tabindex="0"
            aria-label="Needle of the rose"
            aria-valuemin="0"
            aria-valuemax="360"
            aria-valuenow=move || state.direction_deg().to_string()
            aria-valuetext=spoken
            on:pointerdown=press
            on:pointermove=drag
            on:pointerup=move |_| state.finish_turning()
            on:pointercancel=move |_| state.turning_deg.set(None)
            on:keydown=key_down
            on:keyup=move |_| state.finish_turning()
            on:blur=move |_| state.finish_turning()
        >
            <svg viewBox="-140 -134 280 268" aria-hidden="true">
                {move || state.picture.get().map(|picture| dial(&picture.rose))}
                {move || needle(state.direction_deg())}
            </svg>
        </div>
        <p class="surface-readings">{move || readings().map(reading).collect_view()}</p>
    }
    .into_any()
}
