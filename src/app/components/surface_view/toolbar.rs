//! The buttons and choices above the picture.

use super::camera::Camera;
use super::colours::Colouring;
use super::keys::{ZOOM_STEP, move_cursor};
use super::stage;
use super::state::{EXAGGERATIONS, State, Tool};
use crate::components::button;
use crate::components::form::derived;
use crate::components::select::select;
use leptos::prelude::*;
use rock::roughness::surface::Crop;

/// A button that is on or off.
fn toggle(label: &'static str, is_on: Signal<bool>, press: Callback<()>) -> AnyView {
    view! { <button type="button" aria-pressed=move || is_on.get().to_string() on:click=move |_| press.run(())>{label}</button> }
        .into_any()
}

/// Buttons that belong together.
fn group(name: &'static str, buttons: Vec<AnyView>) -> AnyView {
    view! { <div class="surface-group" role="group" aria-label=name>{buttons}</div> }.into_any()
}

/// The tools. One that draws hands the focus to the stage, so that the keyboard can go on there.
fn tools(state: State) -> AnyView {
    let tool_button = |(tool, label): (Tool, &'static str)| {
        let take_up = move |()| {
            state.take_up(tool);
            if tool != Tool::Orbit {
                move_cursor(state, [0.0; 2]);
                stage::focus();
            }
        };
        toggle(label, Signal::derive(move || state.tool.get() == tool), Callback::new(take_up))
    };
    let tools = [(Tool::Orbit, "Orbit"), (Tool::Section, "Draw a section"), (Tool::Crop, "Draw a crop")];
    group("Tool", tools.map(tool_button).into())
}

/// What the colours show.
fn colourings(state: State) -> AnyView {
    let colouring_button = |(colouring, label): (Colouring, &'static str)| {
        let is_on = Signal::derive(move || state.colouring.get() == colouring);
        toggle(label, is_on, Callback::new(move |()| state.colouring.set(colouring)))
    };
    let colourings = [(Colouring::Height, "Height"), (Colouring::Resistance, "Resisting facets")];
    group("Colour by", colourings.map(colouring_button).into())
}

/// The choice of vertical exaggeration, which also states it.
fn exaggeration(state: State) -> AnyView {
    let name = |times: u32| format!("Heights ×{times}");
    let chosen = Signal::derive(move || name(state.exaggeration()));
    let pick = move |picked: String| {
        state.chosen_exaggeration.set(EXAGGERATIONS.into_iter().find(|&times| name(times) == picked));
    };
    select(None, Some("Vertical exaggeration".into()), EXAGGERATIONS.map(name).into(), chosen, pick)
}

/// A button that takes the crop away, while there is one. As it goes, it hands the focus to the stage.
pub fn uncrop(state: State) -> AnyView {
    let uncrop = move || {
        state.workspace.edit(|project| project.joints.surface.crop = Crop::default());
        stage::focus();
    };
    derived(
        |project| project.joints.surface.crop != Crop::default(),
        move |is_cropped| is_cropped.then(|| button("Whole scan", uncrop)).into_any(),
    )
}

/// The switch to the flat map, or why there is nothing to switch to.
fn map_switch(state: State) -> AnyView {
    if state.lacks_webgl.get() {
        return view! { <p class="hint">"This browser cannot draw the surface in 3D, which needs WebGL2. The map stands in."</p> }
            .into_any();
    }
    let flip = move |()| state.wants_map.update(|wants_map| *wants_map = !*wants_map);
    toggle("Flat map", state.wants_map.into(), Callback::new(flip))
}

/// The row above the picture.
pub fn view(state: State) -> AnyView {
    view! {
        <div class="surface-toolbar">
            <div class="surface-choices" hidden=move || state.is_flat()>{tools(state)} {colourings(state)} {exaggeration(state)}</div>
            <span class="uncrop">{uncrop(state)}</span>
            {move || map_switch(state)}
        </div>
    }
    .into_any()
}

/// The buttons in the stage's corner, for those who cannot drag, pinch or turn a wheel.
pub fn camera_buttons(state: State) -> AnyView {
    let zoom_button = |(sign, name, factor): (&'static str, &'static str, f64)| {
        view! { <button type="button" aria-label=name on:click=move |_| state.zoom(factor, None)>{sign}</button> }
            .into_any()
    };
    let view_button = |(label, camera): (&'static str, Camera)| button(label, move || state.camera.set(camera));
    let zooms = [("+", "Zoom in", ZOOM_STEP), ("−", "Zoom out", 1.0 / ZOOM_STEP)].map(zoom_button);
    let views = [("Top", Camera::OVERHEAD), ("Oblique", Camera::OBLIQUE)].map(view_button);
    group("Camera", zooms.into_iter().chain(views).collect())
}
