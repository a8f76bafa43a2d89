//! What a mouse, a pen or fingers do on the stage.

use super::camera::{Pixel, Place, between, distance};
use super::state::{State, Tool};
use super::{marks, rose};
use leptos::ev::{MouseEvent, PointerEvent, WheelEvent};
use leptos::prelude::*;
use web_sys::Element;

/// A pointer that moves fewer pixels than this between press and release has clicked.
const CLICK_SLACK: f64 = 6.0;

/// Where an event is within an element.
pub fn pixel_in(element: &Element, event: &MouseEvent) -> Pixel {
    let bounds = element.get_bounding_client_rect();
    between([bounds.left(), bounds.top()], [event.client_x().into(), event.client_y().into()])
}

/// Sends a pointer's events to an element until it is released, wherever it goes.
pub fn capture(element: &Element, event: &PointerEvent) {
    element.set_pointer_capture(event.pointer_id()).unwrap_or_default();
}

/// What the pointers that are down are doing.
#[derive(Clone, Copy, Default, PartialEq)]
enum Gesture {
    #[default]
    Orbit,
    /// Slides the surface. Two fingers also zoom.
    Pan,
    TurnArrow,
    Draw,
}

/// A pointer that is down.
#[derive(Clone, Copy)]
struct Contact {
    id: i32,
    pressed_at: Pixel,
    now_at: Pixel,
}

/// The pointers that are down on the stage.
#[derive(Default)]
pub struct Pointers {
    contacts: Vec<Contact>,
    gesture: Gesture,
}

/// The place on the map that a pixel shows.
fn place_under(state: State, pixel: Pixel) -> Option<Place> {
    state.drawn.get().map(|scene| scene.projection.place(pixel, &scene.picture.relief))
}

/// Whether a press at this pixel would grab the shear arrow.
pub fn is_over_arrow(state: State, pixel: Pixel) -> bool {
    state.tool.get() == Tool::Orbit && state.drawn.get().is_some_and(|scene| marks::grips_arrow(&scene, pixel))
}

impl Pointers {
    /// Starts a gesture, or adds a finger to one.
    pub fn press(&mut self, state: State, event: &PointerEvent, pixel: Pixel) {
        if event.is_primary() {
            self.contacts.clear();
        }
        self.contacts.push(Contact { id: event.pointer_id(), pressed_at: pixel, now_at: pixel });
        self.gesture = if self.contacts.len() > 1 || event.shift_key() || event.button() != 0 {
            Gesture::Pan
        } else if state.tool.get() != Tool::Orbit {
            Gesture::Draw
        } else if is_over_arrow(state, pixel) {
            Gesture::TurnArrow
        } else {
            Gesture::Orbit
        };
    }

    /// Carries on the gesture, or moves the cursor if the pointer is not down.
    pub fn move_to(&mut self, state: State, id: i32, pixel: Pixel) {
        let Some(contact) = self.contacts.iter_mut().find(|contact| contact.id == id) else {
            return state.cursor.set(place_under(state, pixel));
        };
        let Contact { pressed_at, now_at: before, .. } = *contact;
        contact.now_at = pixel;
        match self.gesture {
            Gesture::Orbit => state.camera.update(|camera| camera.orbit(between(before, pixel))),
            Gesture::Pan => self.pan(state, id, before, pixel),
            Gesture::TurnArrow => {
                if let Some(scene) = state.drawn.get() {
                    rose::turn(state, marks::arrow_direction_deg(&scene, pixel));
                }
            }
            Gesture::Draw => {
                let is_drag = distance(pressed_at, pixel) > CLICK_SLACK;
                if is_drag && state.start.get().is_none() {
                    state.start.set(place_under(state, pressed_at));
                }
                state.cursor.set(place_under(state, pixel));
            }
        }
    }

    /// Follows one pointer's move. If another is down, their distance sets the zoom, and their middle the slide.
    fn pan(&self, state: State, id: i32, from: Pixel, to: Pixel) {
        let Some(other) = self.contacts.iter().find(|contact| contact.id != id) else {
            return state.pan(between(from, to));
        };
        let spread = distance(other.now_at, to).max(1.0) / distance(other.now_at, from).max(1.0);
        let middle = [0, 1].map(|axis| other.now_at[axis].midpoint(to[axis]));
        state.pan(between(from, to).map(|pixels| pixels / 2.0));
        state.zoom(spread, Some(middle));
    }

    /// Ends a pointer's part in the gesture, and keeps what it has done.
    pub fn release(&mut self, state: State, id: i32, pixel: Pixel) {
        let Some(index) = self.contacts.iter().position(|contact| contact.id == id) else { return };
        self.contacts.remove(index);
        state.finish_turning();
        let Some(place) = place_under(state, pixel) else { return };
        state.cursor.set(Some(place));
        if self.gesture == Gesture::Draw {
            state.place(place);
        }
    }

    /// Drops a gesture that the browser has taken over.
    pub fn cancel(&mut self, state: State) {
        self.contacts.clear();
        state.turning_deg.set(None);
    }
}

/// Zooms about the pointer.
pub fn zoom_by_wheel(state: State, event: &WheelEvent, pixel: Pixel) {
    const PIXELS_PER_LINE: f64 = 30.0;
    const PIXELS_PER_DOUBLING: f64 = 300.0;
    let is_in_pixels = event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL;
    let pixels = event.delta_y() * if is_in_pixels { 1.0 } else { PIXELS_PER_LINE };
    event.prevent_default();
    state.zoom((-pixels / PIXELS_PER_DOUBLING).exp2(), Some(pixel));
}
