//! The stage: the canvas between its floor and its marks, with the words and the legend about it.

use super::pointer::{self, Pointers, pixel_in};
use super::state::{Scene, State, Tool};
use super::{colours, floor, frames, keys, marks, toolbar};
use crate::components::resize::on_resize;
use base::text::fixed;
use leptos::ev::{MouseEvent, PointerEvent, WheelEvent};
use leptos::html::{Canvas, Div};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

/// The id of the element that takes the keys and the pointers.
const ID: &str = "surface-stage";

/// Gives the stage the keyboard.
pub fn focus() {
    if let Some(stage) = document().get_element_by_id(ID) {
        stage.unchecked_into::<HtmlElement>().focus().unwrap_or_default();
    }
}

/// Whether it has the keyboard.
fn has_focus() -> bool {
    document().active_element().is_some_and(|element| element.id() == ID)
}

/// Keeps the state's size that of the stage.
fn watch_size(state: State, node: NodeRef<Div>) {
    let watch = on_resize(move || {
        if let Some(stage) = node.get_untracked() {
            state.size.set([stage.client_width(), stage.client_height()].map(f64::from));
        }
    });
    node.on_load(move |stage| watch(&stage));
}

/// What the user can do next with the pointer.
fn prompt(state: State) -> &'static str {
    match (state.tool.get(), state.start.get()) {
        (Tool::Orbit, _) => "Drag to orbit. Drag the arrow's tip to turn the shear.",
        (Tool::Section, None) => "Click where the section starts.",
        (Tool::Section, Some(_)) => "Now click where it ends.",
        (Tool::Crop, None) => "Click one corner of the part to keep.",
        (Tool::Crop, Some(_)) => "Now click the opposite corner.",
    }
}

/// The place and the height at the cursor. Off the rock, it matters only while something is being drawn.
fn cursor_reading(state: State) -> Option<String> {
    let cursor = state.cursor.get()?;
    let place = format!("x {}, y {}", fixed(cursor[0], 1), fixed(cursor[1], 1));
    match state.picture.get()?.relief.height_at(cursor) {
        Some(height) => Some(format!("{place}, height {} mm", fixed(height, 2))),
        None => (state.tool.get() != Tool::Orbit).then(|| format!("{place} mm, no rock")),
    }
}

/// SVG that follows the scene on the canvas.
fn layer(state: State, draw: fn(State, &Scene) -> AnyView) -> AnyView {
    (move || state.drawn.get().map(|scene| draw(state, &scene))).into_any()
}

/// The canvas and its layers, which take the keys and the pointers.
fn picture(state: State) -> AnyView {
    let node = NodeRef::<Div>::new();
    let canvas = NodeRef::<Canvas>::new();
    watch_size(state, node);
    frames::keep_drawn(state, canvas);

    let pointers = StoredValue::new(Pointers::default());
    let is_over_arrow = RwSignal::new(false);
    let pixel = move |event: &MouseEvent| node.get().map_or([0.0; 2], |stage| pixel_in(&stage, event));
    let press = move |event: PointerEvent| {
        if let Some(stage) = node.get() {
            pointer::capture(&stage, &event);
        }
        pointers.write_value().press(state, &event, pixel(&event));
    };
    let move_to = move |event: PointerEvent| {
        is_over_arrow.set(pointer::is_over_arrow(state, pixel(&event)));
        pointers.write_value().move_to(state, event.pointer_id(), pixel(&event));
    };
    // Until the stage is clicked, the wheel scrolls the page. A pinch on a touchpad comes as the wheel with Ctrl.
    let wheel = move |event: WheelEvent| {
        if has_focus() || event.ctrl_key() {
            pointer::zoom_by_wheel(state, &event, pixel(&event));
        }
    };
    let layers = [marks::sections, marks::left_out, marks::arrow, marks::draft].map(|draw| layer(state, draw));
    view! {
        <div
            node_ref=node
            id=ID
            role="application"
            tabindex="0"
            aria-label="The surface in 3D"
            aria-describedby="surface-keys"
            class:drawing=move || state.tool.get() != Tool::Orbit
            class:on-arrow=move || is_over_arrow.get()
            class:waiting=move || state.drawn.with(Option::is_none)
            on:pointerdown=press
            on:pointermove=move_to
            on:pointerup=move |event| pointers.write_value().release(state, event.pointer_id(), pixel(&event))
            on:pointercancel=move |_| pointers.write_value().cancel(state)
            on:contextmenu=|event| event.prevent_default()
            on:wheel=wheel
            on:keydown=move |event| keys::press(state, &event)
        >
            <svg aria-hidden="true">{layer(state, |_, scene| floor::view(scene))}</svg>
            <canvas node_ref=canvas aria-hidden="true"></canvas>
            <svg aria-hidden="true">{layers}</svg>
        </div>
    }
    .into_any()
}

/// The 3D view with its legend.
pub fn view(state: State) -> AnyView {
    // A screen reader hears of the cursor only while it is placing something.
    let liveness = move || if state.tool.get() == Tool::Orbit { "off" } else { "polite" };
    view! {
        <div class="surface-scene">
            {picture(state)}
            <div class="surface-words">
                <span class="surface-prompt" aria-live="polite">{move || prompt(state)}</span>
                <span id="surface-keys">{move || keys::help(state.tool.get())}</span>
            </div>
            <span class="surface-cursor" aria-live=liveness>{move || cursor_reading(state)}</span>
            {toolbar::camera_buttons(state)}
        </div>
        <div class="surface-legend">{move || colours::legend(state)}</div>
    }
    .into_any()
}
