//! The screens. Each puts its data input, its settings and its results on the bench.

mod design;
mod drive_editor;
mod forecast;
mod hand_over;
mod home;
mod joint_sets;
mod labels;
mod members;
mod profiles;
mod projects;
mod report;
mod strength;
mod study;
mod surfaces;
mod welcome;

use crate::route::Route;
use joint_sets::with_bar;
use leptos::prelude::*;

pub fn page(route: Route) -> AnyView {
    untrack(|| match route {
        Route::Home => home::page(),
        Route::Profiles => with_bar(profiles::bench()).view(route),
        Route::Surfaces => with_bar(surfaces::bench()).view(route),
        Route::Strength => with_bar(strength::bench()).view(route),
        Route::Design => with_bar(design::bench()).view(route),
        Route::Study => study::overview::bench().view(route),
        Route::Explore => study::explore::bench().view(route),
        Route::Models => study::models::bench().view(route),
        Route::Explain => study::explain::bench().view(route),
        Route::Fitting => study::fitting::bench().view(route),
        Route::Predict => study::predict::bench().view(route),
        Route::Forecast => forecast::bench().view(route),
        Route::Report => report::page(),
        Route::Lessons => crate::lessons::page(),
        Route::Projects => projects::page(),
    })
}
