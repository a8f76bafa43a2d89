//! Keeps the canvas up to date: with a coarse mesh while the scene moves, and a fine one once it rests.
//!
//! One frame is drawn at a time, off the page, and copied to the canvas when it is done. So the page never waits for
//! the graphics card, and a slow one skips frames.

use super::renderer::{Mesh, Renderer};
use super::state::{Scene, State};
use crate::services::activity::{Busy, Hold};
use crate::services::browser;
use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedReceiver};
use futures::future::{Either, select};
use leptos::html::Canvas;
use leptos::prelude::*;
use std::pin::pin;
use web_sys::HtmlCanvasElement;

/// A scene that has not changed for this many milliseconds is at rest.
const REST_MS: u64 = 150;

/// A scene to draw, or none to show nothing. The page is busy until it is drawn in full.
struct Request {
    scene: Option<Scene>,
    _hold: Hold,
}

/// Draws the state's scene whenever it changes, for as long as the stage is on the page.
pub fn keep_drawn(state: State, canvas: NodeRef<Canvas>) {
    let busy = Busy::get();
    let (sender, requests) = mpsc::unbounded();
    let closer = sender.clone();
    on_cleanup(move || closer.close_channel());
    Effect::new(move || {
        sender.unbounded_send(Request { scene: state.scene(), _hold: busy.hold() }).unwrap_or_default();
    });
    canvas.on_load(move |canvas| {
        state.drawn.set(None);
        let painter = Painter { state, canvas, renderer: None };
        leptos::task::spawn_local(painter.serve(requests));
    });
}

/// Draws scenes on one canvas. Dropping it frees the graphics card's memory.
struct Painter {
    state: State,
    canvas: HtmlCanvasElement,
    /// Made for the first frame, and again after the browser has taken its context away.
    renderer: Option<Renderer>,
}

impl Painter {
    /// Draws the latest request, again and again, until there can be no more.
    async fn serve(mut self, mut requests: UnboundedReceiver<Request>) {
        let mut next = requests.next().await;
        while let Some(mut request) = next {
            while let Ok(newer) = requests.try_recv() {
                request = newer;
            }
            let interruption = self.answer(request, &mut requests).await;
            next = if interruption.is_some() { interruption } else { requests.next().await };
        }
    }

    /// Draws a request's scene in full, unless a newer request comes first. Returns that one.
    async fn answer(&mut self, request: Request, requests: &mut UnboundedReceiver<Request>) -> Option<Request> {
        let Some(scene) = &request.scene else {
            self.state.drawn.try_set(None);
            return None;
        };
        if self.has_moved(scene) {
            self.paint(scene, Mesh::Coarse).await;
            if let Either::Left((newer, _)) = select(requests.next(), pin!(browser::pause(REST_MS))).await {
                return newer;
            }
        }
        self.paint(scene, Mesh::Fine).await;
        None
    }

    /// Whether the camera or the shear direction differs from that on the canvas, or nothing is there yet.
    fn has_moved(&self, scene: &Scene) -> bool {
        let drawn = self.state.drawn.try_get_untracked().flatten();
        drawn.is_none_or(|drawn| drawn.projection != scene.projection || drawn.direction_deg != scene.direction_deg)
    }

    /// Draws one frame. If its context is lost it tries a new one, and if that fails too the map stands in.
    async fn paint(&mut self, scene: &Scene, mesh: Mesh) {
        for _attempt in 0..2 {
            if self.try_to_paint(scene, mesh).await.is_some() {
                self.state.drawn.try_set(Some(scene.clone()));
                return;
            }
            self.renderer = None;
        }
        self.state.lacks_webgl.try_set(true);
    }

    /// Draws one frame, or gives `None` if WebGL2 fails.
    async fn try_to_paint(&mut self, scene: &Scene, mesh: Mesh) -> Option<()> {
        if self.renderer.is_none() {
            self.renderer = Some(Renderer::new().await?);
        }
        let renderer = self.renderer.as_mut()?;
        renderer.draw(scene, mesh).await?;
        renderer.copy_to(&self.canvas)?;
        self.canvas.set_attribute("data-mesh", if mesh == Mesh::Fine { "fine" } else { "coarse" }).ok()
    }
}
