//! What the view shows and what the user is doing in it. Only the direction, the crop and the section are the project's.

use super::camera::{Camera, Pixel, Place, Projection};
use super::colours::Colouring;
use crate::services::workspace::Workspace;
use leptos::prelude::*;
use rock::roughness::surface::{Cut, DIRECTION_STEP_DEG};
use std::sync::Arc;
use workbench::features::surfaces::{Picture, Relief};

/// The vertical exaggerations on offer.
pub const EXAGGERATIONS: [u32; 7] = [1, 2, 3, 5, 10, 20, 50];

/// What a drag, a click and the arrow keys do.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    /// They move the camera.
    #[default]
    Orbit,
    /// They draw a section from end to end.
    Section,
    /// They draw a crop from corner to corner.
    Crop,
}

/// All that one frame depends on.
#[derive(Clone)]
pub struct Scene {
    pub picture: Arc<Picture>,
    pub projection: Projection,
    pub colouring: Colouring,
    pub direction_deg: f64,
}

/// The view's signals.
#[derive(Clone, Copy)]
pub struct State {
    pub workspace: Workspace,
    /// `None` while the worker prepares it.
    pub picture: RwSignal<Option<Arc<Picture>>>,
    /// The sections that give a profile.
    pub cuts: RwSignal<Vec<Cut>>,
    pub camera: RwSignal<Camera>,
    /// The stage's width and height in CSS pixels.
    pub size: RwSignal<Pixel>,
    pub colouring: RwSignal<Colouring>,
    /// `None` leaves it to [`suitable_exaggeration`].
    pub chosen_exaggeration: RwSignal<Option<u32>>,
    pub tool: RwSignal<Tool>,
    /// The first of a section's ends or a crop's corners, until the second is placed.
    pub start: RwSignal<Option<Place>>,
    /// Where the pointer or the keyboard points on the map.
    pub cursor: RwSignal<Option<Place>>,
    /// The direction while it is being turned. The project takes it on release, as one step.
    pub turning_deg: RwSignal<Option<f64>>,
    /// The scene on the canvas. The marks follow it, and so never run ahead of the surface.
    pub drawn: RwSignal<Option<Scene>>,
    /// The user has asked for the flat map.
    pub wants_map: RwSignal<bool>,
    /// The browser has failed to draw in WebGL2.
    pub lacks_webgl: RwSignal<bool>,
    /// The project's shear direction.
    kept_direction_deg: Memo<f64>,
}

impl State {
    /// The view as it opens.
    pub fn new() -> Self {
        let workspace = Workspace::get();
        Self {
            workspace,
            picture: RwSignal::default(),
            cuts: RwSignal::default(),
            camera: RwSignal::new(Camera::OBLIQUE),
            size: RwSignal::default(),
            colouring: RwSignal::default(),
            chosen_exaggeration: RwSignal::default(),
            tool: RwSignal::default(),
            start: RwSignal::default(),
            cursor: RwSignal::default(),
            turning_deg: RwSignal::default(),
            drawn: RwSignal::default(),
            wants_map: RwSignal::default(),
            lacks_webgl: RwSignal::default(),
            kept_direction_deg: Memo::new(move |_| workspace.project.read().joints.surface.sections.direction_deg),
        }
    }

    /// Shows another picture whole, from the same side.
    pub fn set_picture(self, picture: Option<Arc<Picture>>) {
        self.picture.set(picture);
        self.camera.update(Camera::fit);
        self.start.set(None);
        self.cursor.set(None);
    }

    /// Whether the flat map stands in for the 3D view.
    pub fn is_flat(self) -> bool {
        self.wants_map.get() || self.lacks_webgl.get()
    }

    /// The shear direction on show, from 0° to under 360°.
    pub fn direction_deg(self) -> f64 {
        self.turning_deg.get().unwrap_or(self.kept_direction_deg.get()).rem_euclid(360.0)
    }

    /// The vertical exaggeration on show.
    pub fn exaggeration(self) -> u32 {
        let suitable = || self.picture.get().map_or(1, |picture| suitable_exaggeration(&picture.relief));
        self.chosen_exaggeration.get().unwrap_or_else(suitable)
    }

    /// What should be on the canvas, once there is a picture and room for it.
    pub fn scene(self) -> Option<Scene> {
        let picture = self.picture.get()?;
        let size = Some(self.size.get()).filter(|size| size[0] > 0.0)?;
        let projection = Projection::new(self.camera.get(), &picture.relief, self.exaggeration().into(), size);
        Some(Scene { picture, projection, colouring: self.colouring.get(), direction_deg: self.direction_deg() })
    }

    /// Zooms about one pixel, or about the middle of the stage.
    pub fn zoom(self, factor: f64, about: Option<Pixel>) {
        let Some(scene) = self.scene() else { return };
        self.camera.set(scene.projection.zoomed(factor, about));
    }

    /// Slides the surface across the stage.
    pub fn pan(self, by: Pixel) {
        let Some(scene) = self.scene() else { return };
        self.camera.set(scene.projection.panned(by));
    }

    /// Turns the direction on show to the measured one that is nearest to an angle.
    pub fn turn_to(self, angle_deg: f64) {
        let step = DIRECTION_STEP_DEG as f64;
        let steps = (angle_deg.rem_euclid(360.0) / step).round();
        let direction = Some(steps * step % 360.0);
        if self.turning_deg.get() != direction {
            self.turning_deg.set(direction);
        }
    }

    /// Puts the direction that was turned to into the project.
    pub fn finish_turning(self) {
        // The rose also loses the focus as its page goes, when the signals are gone.
        let Some(direction) = self.turning_deg.try_get().flatten() else { return };
        self.workspace.edit(|project| project.joints.surface.sections.direction_deg = direction);
        self.turning_deg.set(None);
    }

    /// Takes up a tool, and drops what the last one had begun.
    pub fn take_up(self, tool: Tool) {
        self.tool.set(tool);
        self.start.set(None);
    }

    /// Places the first point of a section or a crop, or finishes it with the second.
    pub fn place(self, place: Place) {
        let Some(start) = self.start.get() else { return self.start.set(Some(place)) };
        if start == place {
            return;
        }
        match self.tool.get() {
            Tool::Orbit => {}
            Tool::Section => self.workspace.edit(|project| project.joints.surface.sections.draw(start, Some(place))),
            Tool::Crop => self.workspace.edit(|project| project.joints.surface.crop_between(start, place)),
        }
        self.take_up(Tool::Orbit);
    }
}

/// The largest exaggeration that leaves the relief low beside the scan's size, and its steep slopes near 45°.
fn suitable_exaggeration(relief: &Relief) -> u32 {
    let by_height = 0.18 * relief.size_mm() / relief.height_span.width();
    let by_slope = 1.2 / relief.steep_slope;
    let most = by_height.min(by_slope);
    EXAGGERATIONS.into_iter().rfind(|&times| f64::from(times) <= most).unwrap_or(1)
}
