//! The open scan in 3D, with the rose of its roughness beside it.
//!
//! A worker prepares the mesh (`loading`). `state` holds what the user has chosen, and `pointer`, `keys` and `toolbar`
//! change it. `frames` has `renderer` draw each new scene in WebGL2, and `floor` and `marks` lay SVG under and over it.

mod camera;
mod colours;
mod floor;
mod frames;
mod keys;
mod loading;
mod marks;
mod pointer;
mod renderer;
mod rose;
mod stage;
mod state;
mod svg;
mod toolbar;

use super::button;
use crate::services::activity::State as Progress;
use leptos::prelude::*;
use state::State;

/// `flat_map` stands in where there is no WebGL2, or when the user asks for it.
pub fn surface_view(flat_map: impl Fn() -> AnyView + Send + 'static) -> AnyView {
    let state = State::new();
    let again = Trigger::new();
    let progress = loading::follow_scan(state, again);
    let is_flat = Memo::new(move |_| state.is_flat());
    let main_picture = move || match is_flat.get() {
        true => untrack(&flat_map),
        false => untrack(|| stage::view(state)),
    };
    // The block of results reports a scan that cannot be read, or a crop that leaves too little of it.
    let has_failed = move || matches!(progress.get(), Progress::Failed(_));
    let redraw = move || {
        let is_cancelled = progress.get() == Progress::Cancelled;
        is_cancelled.then(|| button("Draw the surface", move || again.notify()))
    };
    view! {
        <section class="surface-view" aria-label="The surface and its rose" hidden=has_failed>
            <div class="surface-main">{toolbar::view(state)} {redraw} {main_picture}</div>
            <div class="surface-side">{rose::view(state)}</div>
        </section>
        {move || has_failed().then(|| toolbar::uncrop(state))}
    }
    .into_any()
}
