//! A chart on a canvas: sharp, resizing, with values on hover, its data as a table, and downloads.

use super::basics::{button, outcome};
use super::display::Display;
use super::table;
use crate::services::activity::{Activity, Busy};
use crate::services::browser::{self, failure};
use base::{Result, error};
use document::chart::{self, Chart, Frame, Theme};
use futures::lock::Mutex;
use leptos::prelude::*;
use plotters_canvas::CanvasBackend;
use std::sync::{Arc, LazyLock};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlCanvasElement, MouseEvent, ResizeObserver};

const EXPORT_WIDTH: u32 = 800;

/// Charts take turns to draw, so that a page of many never blocks the browser.
static TURN: LazyLock<Mutex<()>> = LazyLock::new(Mutex::default);

/// A page provides this to hear of clicks on a height map, in the map's units.
#[derive(Clone, Copy)]
pub struct MapClick(pub Callback<[f64; 2]>);

fn paint(
    chart: &Chart,
    canvas: &HtmlCanvasElement,
    width: f64,
    scale: f64,
    theme: Theme,
    titled: bool,
) -> Result<Frame> {
    canvas.set_width((width * scale).round() as u32);
    canvas.set_height((f64::from(chart.height(width as u32) + if titled { 24 } else { 0 }) * scale).round() as u32);
    let backend = CanvasBackend::with_canvas_object(canvas.clone())
        .ok_or_else(|| error!(Platform, "The browser could not draw the chart."))?;
    chart::draw(chart, backend, scale, theme, titled)
}

async fn png(chart: &Chart) -> Result<JsValue> {
    let canvas: HtmlCanvasElement = document().create_element("canvas").map_err(failure)?.unchecked_into();
    paint(chart, &canvas, EXPORT_WIDTH.into(), 2.5, Theme::Light, true)?;
    JsFuture::from(js_sys::Promise::new(&mut |resolve, reject| {
        drop(canvas.to_blob(&resolve).map_err(|cause| reject.call1(&JsValue::NULL, &cause)))
    }))
    .await
    .map_err(failure)
}

/// The canvas's width in CSS pixels, as it changes.
fn width_of(canvas: NodeRef<leptos::html::Canvas>) -> Memo<i32> {
    let (resized, watcher) = (Trigger::new(), StoredValue::new_local(None));
    canvas.on_load(move |canvas| {
        let callback = Closure::<dyn Fn()>::new(move || resized.notify());
        if let Ok(observer) = ResizeObserver::new(callback.as_ref().unchecked_ref()) {
            observer.observe(&canvas);
            watcher.set_value(Some((observer, callback)));
        }
    });
    on_cleanup(move || watcher.with_value(|watcher| watcher.iter().for_each(|(observer, _)| observer.disconnect())));
    Memo::new(move |_| (resized.track(), canvas.get().map_or(0, |canvas| canvas.client_width())).1)
}

pub fn view(chart: Chart) -> AnyView {
    let (display, busy, on_map) =
        (expect_context::<Display>(), Busy::get(), use_context::<MapClick>().filter(|_| chart.field.is_some()));
    let (title, class, saving) =
        (chart.title.clone(), format!("chart {:?}", chart.shape), Activity::new("Writing the chart"));
    let (canvas, frame, tip, show_data) = (
        NodeRef::new(),
        StoredValue::new(None::<Frame>),
        RwSignal::new(None::<(String, [i32; 2])>),
        RwSignal::new(false),
    );
    let (width, chart, requests) = (width_of(canvas), StoredValue::new(Arc::new(chart)), StoredValue::new(0));
    Effect::new(move || {
        let (width, zoom, theme) = (f64::from(width.get()), display.zoom(), display.theme());
        let Some(canvas) = canvas.get().filter(|_| width > 0.0) else { return };
        // It takes its height at once, so that the page below does not move when it is drawn.
        canvas
            .set_attribute("width", &width.to_string())
            .and(canvas.set_attribute(
                "height",
                &(f64::from(chart.read_value().height((width / zoom) as u32)) * zoom).to_string(),
            ))
            .ok();
        let (hold, request) = (busy.hold(), requests.try_update_value(|requests| (*requests += 1, *requests).1));
        leptos::task::spawn_local(async move {
            let _turn = TURN.lock().await;
            browser::yield_to_drawing().await;
            if let Some(chart) = chart.try_get_value().filter(|_| requests.try_get_value() == request) {
                frame.set_value(
                    paint(&chart, &canvas, width / zoom, zoom * window().device_pixel_ratio().max(1.5), theme, false)
                        .ok(),
                );
            }
            drop(hold);
        });
    });
    let pixel = move |event: &MouseEvent| {
        [event.offset_x(), event.offset_y()].map(|offset| f64::from(offset) / untrack(|| display.zoom()))
    };
    let hover = move |event: MouseEvent| {
        let text = frame.get_value().and_then(|frame| chart.read_value().hover(&frame, pixel(&event)));
        tip.set(text.map(|text| (text, [event.offset_x(), event.offset_y()])));
    };
    let click = move |event: MouseEvent| {
        on_map.zip(frame.get_value()).map_or((), |(on_map, frame)| on_map.0.run(frame.point(pixel(&event))))
    };
    let tooltip = move |(text, [x, y]): (String, [i32; 2])| {
        let shift = format!("translate({}%, -130%)", -100 * x / width.get_untracked().max(1));
        view! { <span class="tip" style:left=format!("{x}px") style:top=format!("{y}px") style:transform=shift>{text}</span> }
    };
    let save_svg = move || {
        saving.start(async move |_| {
            browser::download(
                &chart.get_value().title,
                "svg",
                &chart::svg(&chart.get_value(), EXPORT_WIDTH, true)?.into(),
            )
        })
    };
    let save_png = move || {
        saving.start(async move |_| browser::download(&chart.get_value().title, "png", &png(&chart.get_value()).await?))
    };
    view! {
        <figure class=class class:drawable=on_map.is_some()>
            <figcaption>{title.clone()}</figcaption>
            <div class="plot">
                <canvas node_ref=canvas role="img" aria-label=format!("Chart: {title}") on:mousemove=hover on:mouseleave=move |_| tip.set(None) on:click=click></canvas>
                {move || tip.get().map(tooltip)}
            </div>
            <div class="tools">
                <button type="button" aria-expanded=move || show_data.get().to_string() on:click=move |_| show_data.update(|shown| *shown = !*shown)>"Data"</button>
                {button("SVG", save_svg)}
                {button("PNG", save_png)}
            </div>
            {move || show_data.get().then(|| table::view(Arc::new(chart.read_value().table())))}
            {outcome(saving)}
        </figure>
    }
    .into_any()
}
