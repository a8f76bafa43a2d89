//! A chart on the page: it zooms and pans, names what is under the pointer, shares its picks, and downloads.

mod canvas;
mod downloads;
mod gestures;
mod keys;
mod overlay;
mod plot;

use super::basics::outcome;
use super::choices::Choices;
use super::glossary::{tab_stop, terms_of_name};
use super::table;
use crate::services::activity::Activity;
use document::chart::{Chart, View};
use gestures::Gestures;
use leptos::prelude::*;
use plot::{Plot, ZOOM_STEP};
use std::sync::Arc;

/// A page provides this to hear of clicks on a height map, in the map's units.
#[derive(Clone, Copy)]
pub struct MapClick(pub Callback<[f64; 2]>);

/// The canvas, with all that it answers to and all that lies over it.
fn picture(plot: Plot, title: &str, on_map: Option<MapClick>) -> AnyView {
    let gestures = Gestures::new(plot, on_map);
    view! {
        <div class="plot" class:zoomed=move || plot.is_zoomed()>
            <canvas
                node_ref=plot.canvas
                role="img"
                tabindex="0"
                aria-label=format!("Chart: {title}")
                aria-description=keys::HELP
                on:pointerdown=move |event| gestures.press(&event)
                on:pointermove=move |event| gestures.travel(&event)
                on:pointerup=move |event| gestures.release(&event)
                on:pointercancel=move |event| gestures.release(&event)
                on:pointerleave=move |_| gestures.leave()
                on:wheel=move |event| gestures.wheel(&event)
                on:click=move |event| gestures.click(&event)
                on:keydown=move |event| keys::press(plot, &event)
                on:blur=move |_| plot.aim.set(None)
            ></canvas>
            {overlay::highlights(plot)}
            {overlay::tip(plot)}
            <p class="keys" aria-hidden="true">{keys::HELP}</p>
        </div>
    }
    .into_any()
}

/// The buttons that zoom in, out, and back to the whole view.
fn zoom_buttons(plot: Plot) -> AnyView {
    let button = |text: &'static str, label: &'static str, widens: bool, action: fn(Plot)| {
        let is_idle = move || (widens && !plot.is_zoomed()).to_string();
        view! { <button type="button" aria-label=label aria-disabled=is_idle on:click=move |_| action(plot)>{text}</button> }
    };
    view! {
        <span class="zoom" title="Ctrl and the wheel, or a pinch, zoom too. Drag to pan.">
            {button("+", "Zoom in", false, |plot| plot.zoom_at_pick(ZOOM_STEP))}
            {button("−", "Zoom out", true, |plot| plot.zoom_at_pick(1.0 / ZOOM_STEP))}
            {button("Whole view", "Whole view", true, |plot| plot.view.set(View::WHOLE))}
        </span>
    }
    .into_any()
}

/// The words that a chart draws. Its caption defines the terms among them.
fn words_of(chart: &Chart) -> String {
    let legend = chart.series.iter().map(|series| &series.name);
    let words = [&chart.title, &chart.x.label, &chart.y.label].into_iter().chain(legend).chain(chart.y.notes.first());
    words.map(String::as_str).collect::<Vec<_>>().join("; ")
}

/// A chart as a figure with its tools. It shares its picks through `choices`.
pub fn view(chart: Chart, choices: Choices) -> AnyView {
    let on_map = use_context::<MapClick>().filter(|_| chart.field.is_some());
    let title = chart.title.clone();
    let class = format!("chart {:?}", chart.shape);
    let terms = terms_of_name(&words_of(&chart));
    let plot = Plot::new(chart, choices);
    canvas::keep_drawn(plot);
    let saving = Activity::new("Writing the chart");
    let shows_data = RwSignal::new(false);
    let data = move || {
        let chart = plot.chart.get_value();
        table::view(Arc::new(chart.table()), choices, chart.field.is_none())
    };
    view! {
        <figure class=class class:drawable=on_map.is_some()>
            <figcaption><span tabindex=tab_stop(&terms) data-terms=terms>{title.clone()}</span></figcaption>
            {picture(plot, &title, on_map)}
            <div class="tools">
                {zoom_buttons(plot)}
                <button type="button" aria-expanded=move || shows_data.get().to_string() on:click=move |_| shows_data.update(|shown| *shown = !*shown)>"Data"</button>
                {downloads::buttons(plot, saving)}
            </div>
            {move || shows_data.get().then(|| untrack(data))}
            {outcome(saving)}
        </figure>
    }
    .into_any()
}
