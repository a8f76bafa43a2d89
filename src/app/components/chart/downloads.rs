//! A whole chart as a file, in the light theme and with its title.

use super::canvas::{Look, paint};
use super::plot::Plot;
use crate::components::basics::{button, stack};
use crate::services::activity::Activity;
use crate::services::browser::{self, failure};
use base::Result;
use document::chart::{self, Chart, Theme, View};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlCanvasElement;

/// In CSS pixels.
const WIDTH: u32 = 800;

/// The chart as the blob of a PNG file.
async fn png(chart: &Chart) -> Result<JsValue> {
    let canvas: HtmlCanvasElement = document().create_element("canvas").map_err(failure)?.unchecked_into();
    paint(
        chart,
        &canvas,
        Look { view: View::WHOLE, width: WIDTH.into(), scale: 2.5, theme: Theme::Light, titled: true },
    )?;
    let blob = js_sys::Promise::new(&mut |resolve, reject| {
        drop(canvas.to_blob(&resolve).map_err(|cause| reject.call1(&JsValue::NULL, &cause)))
    });
    JsFuture::from(blob).await.map_err(failure)
}

/// The buttons for SVG and PNG. `saving` does their work.
pub fn buttons(plot: Plot, saving: Activity) -> AnyView {
    let save_svg = move || {
        let chart = plot.chart.get_value();
        saving.start(async move |_| browser::download(&chart.title, "svg", &chart::svg(&chart, WIDTH, true)?.into()));
    };
    let save_png = move || {
        let chart = plot.chart.get_value();
        saving.start(async move |_| browser::download(&chart.title, "png", &png(&chart).await?));
    };
    stack([button("SVG", save_svg), button("PNG", save_png)])
}
