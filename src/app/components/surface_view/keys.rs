//! What the keyboard does on the stage.

use super::camera::{Camera, Pixel};
use super::state::{State, Tool};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

/// How much one press of a key or a button zooms in.
pub const ZOOM_STEP: f64 = 1.4;
/// An arrow key moves the camera as a drag by this many pixels does.
const DRAG_STEP: f64 = 20.0;
/// It moves the cursor by this many pixels, or by one with Shift.
const CURSOR_STEP: f64 = 10.0;

/// The keys, in words.
pub fn help(tool: Tool) -> &'static str {
    match tool {
        Tool::Orbit => "Arrows orbit, with Shift they slide. + and − zoom. 0 resets.",
        Tool::Section | Tool::Crop => "Arrows move the cross, with Shift finely. Enter places it. Esc cancels.",
    }
}

/// Does what a key asks for. Any other key is left to the browser.
pub fn press(state: State, event: &KeyboardEvent) {
    if event.ctrl_key() || event.meta_key() || event.alt_key() {
        return;
    }
    let is_shifted = event.shift_key();
    match event.key().as_str() {
        "ArrowLeft" => arrow(state, [-1.0, 0.0], is_shifted),
        "ArrowRight" => arrow(state, [1.0, 0.0], is_shifted),
        "ArrowUp" => arrow(state, [0.0, -1.0], is_shifted),
        "ArrowDown" => arrow(state, [0.0, 1.0], is_shifted),
        "+" | "=" => state.zoom(ZOOM_STEP, None),
        "-" => state.zoom(1.0 / ZOOM_STEP, None),
        "0" | "Home" => state.camera.set(Camera::OBLIQUE),
        "Escape" => state.take_up(Tool::Orbit),
        "Enter" | " " if state.tool.get() != Tool::Orbit => place_at_cursor(state),
        _ => return,
    }
    event.prevent_default();
}

/// Moves the camera, or the cursor while something is being drawn, one step in a direction on the stage.
fn arrow(state: State, direction: Pixel, is_shifted: bool) {
    let by = |step: f64| direction.map(|share| share * step);
    match (state.tool.get(), is_shifted) {
        (Tool::Orbit, false) => state.camera.update(|camera| camera.orbit(by(DRAG_STEP))),
        (Tool::Orbit, true) => state.pan(by(DRAG_STEP)),
        (_, false) => move_cursor(state, by(CURSOR_STEP)),
        (_, true) => move_cursor(state, by(1.0)),
    }
}

/// Moves the cursor within the map. It starts in the middle.
pub fn move_cursor(state: State, by: Pixel) {
    let Some(scene) = state.scene() else { return };
    let relief = &scene.picture.relief;
    let cursor = state.cursor.get().unwrap_or(relief.middle());
    let moved = scene.projection.level_move(by);
    state.cursor.set(Some([0, 1].map(|axis| relief.extent[axis].clamp(cursor[axis] + moved[axis]))));
}

/// Places an end or a corner at the cursor, which is first brought onto the map.
fn place_at_cursor(state: State) {
    move_cursor(state, [0.0; 2]);
    if let Some(cursor) = state.cursor.get() {
        state.place(cursor);
    }
}
