//! The links to the pages, grouped by job.

use crate::components::Icon;
use crate::route::Route::{self, *};
use leptos::prelude::*;

const GROUPS: [(&str, &[(Route, Icon)]); 4] = [
    (
        "Joints",
        &[(Profiles, Icon::TRACE), (Surfaces, Icon::SURFACE), (Strength, Icon::ENVELOPE), (Design, Icon::SLOPE)],
    ),
    ("Tunnels", &[(Forecast, Icon::TUNNEL)]),
    (
        "Models",
        &[
            (Study, Icon::RANKING),
            (Explore, Icon::LENS),
            (Models, Icon::LAYERS),
            (Explain, Icon::LAMP),
            (Fitting, Icon::FUNCTION),
            (Predict, Icon::TARGET),
        ],
    ),
    ("Project", &[(Report, Icon::SHEET), (Projects, Icon::FOLDER), (Lessons, Icon::BOARD)]),
];

/// Where the links stand in one row that scrolls, brings the current one to its middle.
fn centre_current(bar: &web_sys::Element) -> Option<()> {
    let current = bar.query_selector("[aria-current]").ok()??.get_bounding_client_rect();
    let shift = current.left().midpoint(current.right()) - f64::from(bar.client_width()) / 2.0;
    bar.set_scroll_left(bar.scroll_left() + shift as i32);
    Some(())
}

/// All the links, with that of `route` marked.
pub fn view(route: Memo<Route>) -> impl IntoView {
    let bar = NodeRef::<leptos::html::Nav>::new();
    Effect::new(move || {
        route.track();
        request_animation_frame(move || bar.get_untracked().and_then(|bar| centre_current(&bar)).unwrap_or_default());
    });
    let link = move |&(to, icon): &(Route, Icon)| {
        view! { <a href=to.href() aria-current=move || (route.get() == to).then_some("page")>{icon.view()} {to.title()}</a> }
    };
    let group = move |(title, links): (&'static str, &[(Route, Icon)])| {
        view! { <div role="group" aria-label=format!("{title} pages")><span aria-hidden="true">{title}</span>{links.iter().map(link).collect_view()}</div> }
    };
    view! { <nav node_ref=bar aria-label="Pages">{GROUPS.map(group)}</nav> }
}
