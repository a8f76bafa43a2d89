//! The screens. Each lays out its data input, its settings and its blocks of results.

mod drive_editor;
mod forecast;
mod formulas;
mod hand_over;
mod home;
mod joints;
mod labels;
mod projects;
mod report;
mod strength;
mod study;
mod surfaces;

use crate::route::Route;
use leptos::prelude::*;

pub fn page(route: Route) -> AnyView {
    let content = untrack(|| match route {
        Route::Home => home::page(),
        Route::Profiles => joints::profiles(),
        Route::Surfaces => surfaces::page(),
        Route::Strength => strength::page(),
        Route::Study | Route::Models | Route::Explore | Route::Explain | Route::Fitting | Route::Predict => {
            study::page(route)
        }
        Route::Forecast => forecast::page(),
        Route::Report => report::page(),
        Route::Lessons => crate::lessons::page(),
        Route::Projects => projects::page(),
    });
    view! { <h1>{route.section().title()}</h1> {content} }.into_any()
}
