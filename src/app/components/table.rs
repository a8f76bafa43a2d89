//! A result table: paged, with its CSV to download.

use super::basics::{button, outcome};
use crate::services::activity::Activity;
use crate::services::{assets, browser};
use document::{Column, ResultTable};
use leptos::prelude::*;
use std::ops::Range;
use std::sync::Arc;
use workbench::job::Runner;
use workbench::project::TableCsv;

/// A page of a very wide table has fewer rows, so that drawing it never holds up the browser.
const PAGE_ROWS: usize = 100;
const PAGE_CELLS: usize = 3000;

/// The rows on the current page, and the controls that turn it.
pub fn pager(rows: Signal<usize>, per_page: usize) -> (Memo<Range<usize>>, AnyView) {
    pager_of("Rows", rows, per_page)
}

/// The same for things that go by another name.
pub fn pager_of(things: &'static str, rows: Signal<usize>, per_page: usize) -> (Memo<Range<usize>>, AnyView) {
    let page = RwSignal::new(0usize);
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

pub fn view(table: Arc<ResultTable>) -> AnyView {
    let class = |column: &Column| column.numbers().map(|_| "n");
    let (shown, pager) = pager(Signal::stored(table.rows()), (PAGE_CELLS / table.columns.len()).clamp(5, PAGE_ROWS));
    let head = table
        .columns
        .iter()
        .map(|column| view! { <th scope="col" class=class(column)>{column.heading.clone()}</th> })
        .collect_view();
    let (caption, footnote, saving) =
        (table.caption.clone(), table.footnote.clone(), Activity::new("Writing the table"));
    let table = StoredValue::new(table);
    let row = move |row: usize| {
        let table = table.read_value();
        let cells = table.columns[1..]
            .iter()
            .map(|column| view! { <td class=class(column)>{column.shown(row)}</td> })
            .collect_view();
        view! { <tr><th scope="row" class=class(&table.columns[0])>{table.columns[0].shown(row)}</th>{cells}</tr> }
    };
    let download = move || {
        let table = ResultTable::clone(&table.read_value());
        saving.start(async move |pool| {
            browser::download(&table.caption.clone(), "csv", &assets::get(&pool.run(TableCsv(table)).await?.id)?)
        });
    };
    view! {
        <div class="table">
            <div class="scroll" tabindex="0" role="group" aria-label="Scrolling table">
                <table><caption>{caption}</caption><thead><tr>{head}</tr></thead><tbody>{move || shown.get().map(row).collect_view()}</tbody></table>
            </div>
            <div class="tools">{pager} {button("Download CSV", download)}</div>
            {(!footnote.is_empty()).then(|| view! { <p class="hint">{footnote}</p> })}
            {outcome(saving)}
        </div>
    }
    .into_any()
}
