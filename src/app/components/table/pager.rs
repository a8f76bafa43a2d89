//! Shows a long list a page at a time.

use leptos::prelude::*;
use std::ops::Range;

/// The rows on the current page, and the controls that turn it.
pub fn pager(rows: Signal<usize>, per_page: usize) -> (Memo<Range<usize>>, AnyView) {
    pager_of("Rows", rows, per_page)
}

/// The same for things that go by another name.
pub fn pager_of(things: &'static str, rows: Signal<usize>, per_page: usize) -> (Memo<Range<usize>>, AnyView) {
    pager_at(RwSignal::new(0), things, rows, per_page)
}

/// The same with a `page`, counted from 0, that the caller can also turn.
pub fn pager_at(
    page: RwSignal<usize>,
    things: &'static str,
    rows: Signal<usize>,
    per_page: usize,
) -> (Memo<Range<usize>>, AnyView) {
    let last = move || rows.get().saturating_sub(1) / per_page;
    let shown = Memo::new(move |_| {
        let start = page.get().min(last()) * per_page;
        start..rows.get().min(start + per_page)
    });
    let turn = move |label: &'static str, to: fn(usize, usize) -> usize| {
        let target = move || to(page.get().min(last()), last()).min(last());
        view! { <button type="button" aria-disabled=move || (target() == page.get().min(last())).to_string() on:click=move |_| page.set(untrack(target))>{label}</button> }
    };
    let controls = move || {
        view! {
            {turn("First", |_, _| 0)}
            {turn("Previous", |page, _| page.saturating_sub(1))}
            <span>{move || format!("{things} {} to {} of {}", shown.get().start + 1, shown.get().end, rows.get())}</span>
            {turn("Next", |page, _| page + 1)}
            {turn("Last", |_, last| last)}
        }
    };
    (shown, view! { <Show when=move || { last() > 0 }>{controls}</Show> }.into_any())
}
