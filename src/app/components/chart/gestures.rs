//! What a mouse, a pen and fingers do on a chart. The wheel alone and an upright swipe are left to scroll the page.

use super::MapClick;
use super::plot::{Aim, Plot};
use leptos::prelude::*;
use web_sys::{MouseEvent, PointerEvent, WheelEvent};

/// A pointer that travels further than this while it is down is dragging, and does not click.
const CLICK_PX: f64 = 6.0;
/// Turning the wheel this far doubles the magnification.
const DOUBLING_PX: f64 = 120.0;
/// How far the wheel turns for each line or page, where the browser counts in those.
const LINE_PX: f64 = 33.0;

/// A pointer that is down on the chart.
#[derive(Clone, Copy)]
struct Contact {
    id: i32,
    pixel: [f64; 2],
}

/// Turns the events of a chart's canvas into changes of its plot.
#[derive(Clone, Copy)]
pub struct Gestures {
    plot: Plot,
    on_map: Option<MapClick>,
    contacts: StoredValue<Vec<Contact>>,
    /// How far the pointers have moved since the first went down.
    travelled: StoredValue<f64>,
}

/// The length of the line between two pixels.
fn distance([x, y]: [f64; 2], [other_x, other_y]: [f64; 2]) -> f64 {
    (x - other_x).hypot(y - other_y)
}

/// The pixel halfway between two.
fn halfway([x, y]: [f64; 2], [other_x, other_y]: [f64; 2]) -> [f64; 2] {
    [x.midpoint(other_x), y.midpoint(other_y)]
}

impl Gestures {
    /// With `on_map`, a click goes there and picks nothing.
    pub fn new(plot: Plot, on_map: Option<MapClick>) -> Self {
        Self { plot, on_map, contacts: StoredValue::default(), travelled: StoredValue::default() }
    }

    /// The layout pixel of an event.
    fn pixel(self, event: &MouseEvent) -> [f64; 2] {
        let zoom = untrack(|| self.plot.display.zoom());
        [event.offset_x(), event.offset_y()].map(|offset| f64::from(offset) / zoom)
    }

    /// A pointer goes down. It is followed until it comes up, even beyond the canvas.
    pub fn press(self, event: &PointerEvent) {
        if event.button() != 0 {
            return;
        }
        let mut contacts = self.contacts.write_value();
        if event.is_primary() {
            contacts.clear();
            self.travelled.set_value(0.0);
        }
        contacts.push(Contact { id: event.pointer_id(), pixel: self.pixel(event) });
        if let Some(canvas) = self.plot.canvas.get_untracked() {
            canvas.set_pointer_capture(event.pointer_id()).ok();
        }
    }

    /// A pointer moves. Two that are down pinch, and one drags a zoomed view. Any other points.
    pub fn travel(self, event: &PointerEvent) {
        let plot = self.plot;
        let to = self.pixel(event);
        let mut contacts = self.contacts.write_value();
        let other = contacts.iter().find(|contact| contact.id != event.pointer_id()).map(|contact| contact.pixel);
        let Some(contact) = contacts.iter_mut().find(|contact| contact.id == event.pointer_id()) else {
            return plot.aim.set(Some(Aim::Pointer(to)));
        };
        let from = std::mem::replace(&mut contact.pixel, to);
        *self.travelled.write_value() += distance(from, to);
        if let Some(other) = other {
            plot.aim.set(None);
            plot.zoom_at(distance(to, other).max(1.0) / distance(from, other).max(1.0), halfway(from, other));
            plot.carry(halfway(from, other), halfway(to, other));
        } else if untrack(|| plot.is_zoomed()) {
            plot.aim.set(None);
            plot.carry(from, to);
        } else {
            plot.aim.set(Some(Aim::Pointer(to)));
        }
    }

    /// A pointer comes up, or the browser takes it over to scroll.
    pub fn release(self, event: &PointerEvent) {
        self.contacts.write_value().retain(|contact| contact.id != event.pointer_id());
    }

    /// The pointer leaves the canvas. What the keys are on stays named.
    pub fn leave(self) {
        self.plot.aim.update(|aim| *aim = aim.filter(|aim| matches!(aim, Aim::Stop(_))));
    }

    /// The wheel zooms with Ctrl or ⌘, which is also how a browser reports a pinch on a touchpad.
    pub fn wheel(self, event: &WheelEvent) {
        if !event.ctrl_key() && !event.meta_key() {
            return;
        }
        event.prevent_default();
        let unit = if event.delta_mode() == WheelEvent::DOM_DELTA_PIXEL { 1.0 } else { LINE_PX };
        self.plot.zoom_at((-event.delta_y() * unit / DOUBLING_PX).exp2(), self.pixel(event));
    }

    /// A click or a tap names and picks what is under it, unless it ends a drag.
    pub fn click(self, event: &MouseEvent) {
        if self.travelled.get_value() > CLICK_PX {
            return;
        }
        let plot = self.plot;
        let pixel = self.pixel(event);
        plot.aim.set(Some(Aim::Pointer(pixel)));
        match self.on_map.zip(plot.frame.get_untracked()) {
            Some((MapClick(on_map), frame)) => on_map.run(frame.point(pixel)),
            None => plot.choices.toggle(untrack(|| plot.spot()).and_then(|spot| spot.row)),
        }
    }
}
