//! Draws a chart on its canvas, sharply, and again whenever its size, theme or view changes.

use super::plot::Plot;
use crate::components::resize::on_resize;
use crate::services::activity::Busy;
use crate::services::browser;
use base::{Result, error};
use document::chart::{self, Chart, Frame, Theme, View};
use futures::lock::Mutex;
use leptos::prelude::*;
use plotters_canvas::CanvasBackend;
use std::sync::LazyLock;
use web_sys::HtmlCanvasElement;

/// Charts take turns to draw, so that a page of many never blocks the browser.
static TURN: LazyLock<Mutex<()>> = LazyLock::new(Mutex::default);

/// How a chart is to be drawn.
pub struct Look {
    pub view: View,
    /// In layout pixels.
    pub width: f64,
    /// The device pixels to each layout pixel.
    pub scale: f64,
    pub theme: Theme,
    /// Whether the title is drawn into the picture.
    pub titled: bool,
}

/// Sizes the canvas and draws the chart on it.
pub fn paint(chart: &Chart, canvas: &HtmlCanvasElement, look: Look) -> Result<Frame> {
    let Look { view, width, scale, theme, titled } = look;
    let height = chart.height(width as u32) + if titled { 24 } else { 0 };
    canvas.set_width((width * scale).round() as u32);
    canvas.set_height((f64::from(height) * scale).round() as u32);
    let backend = CanvasBackend::with_canvas_object(canvas.clone())
        .ok_or_else(|| error!(Platform, "The browser could not draw the chart."))?;
    chart::draw(chart, view, backend, scale, theme, titled)
}

/// The canvas's width in CSS pixels, as it changes.
fn width_of(canvas: NodeRef<leptos::html::Canvas>) -> Memo<i32> {
    let resized = Trigger::new();
    let watch = on_resize(move || resized.notify());
    canvas.on_load(move |canvas| watch(&canvas));
    Memo::new(move |_| {
        resized.track();
        canvas.get().map_or(0, |canvas| canvas.client_width())
    })
}

/// Draws the plot in its turn, now and after every change. Of changes that come faster, only the last is drawn.
pub fn keep_drawn(plot: Plot) {
    let busy = Busy::get();
    let css_width = width_of(plot.canvas);
    let latest = StoredValue::new(0u32);
    Effect::new(move || {
        let zoom = plot.display.zoom();
        let width = f64::from(css_width.get()) / zoom;
        let scale = zoom * window().device_pixel_ratio().max(1.5);
        let look = Look { view: plot.view.get(), width, scale, theme: plot.display.theme(), titled: false };
        let Some(canvas) = plot.canvas.get().filter(|_| width > 0.0) else { return };
        if plot.frame.get_untracked().is_none() {
            // It takes its shape at once, so that the page below does not move when it is drawn.
            canvas.set_width(width as u32);
            canvas.set_height(plot.chart.read_value().height(width as u32));
        }
        let hold = busy.hold();
        let request = latest.get_value() + 1;
        latest.set_value(request);
        leptos::task::spawn_local(async move {
            let _turn = TURN.lock().await;
            browser::yield_to_drawing().await;
            if let Some(chart) = plot.chart.try_get_value().filter(|_| latest.try_get_value() == Some(request)) {
                plot.frame.set(paint(&chart, &canvas, look).ok());
            }
            drop(hold);
        });
    });
}
