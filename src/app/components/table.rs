//! A result table: paged and sortable, with rows that share their pick with charts, and its CSV to download.

mod arrangement;
mod head;
mod pager;
mod rows;

pub use arrangement::Arrangement;
pub use pager::{pager, pager_of};

use super::basics::{button, outcome};
use super::choices::Choices;
use super::glossary::prose;
use crate::services::activity::Activity;
use crate::services::{assets, browser};
use document::{Column, ResultTable};
use leptos::html::Div;
use leptos::prelude::*;
use rows::Picking;
use std::ops::Range;
use std::sync::Arc;
use workbench::job::Runner;
use workbench::project::TableCsv;

/// A page of a very wide table has fewer rows, so that drawing it never holds up the browser.
const PAGE_ROWS: usize = 100;
const PAGE_CELLS: usize = 1600;

/// The class of a column's cells, which sets numbers to the right.
fn cell_class(column: &Column) -> Option<&'static str> {
    column.numbers().map(|_| "n")
}

/// The table's arrangement, which `choices` keeps for as long as its caption and headings stay the same.
fn kept_arrangement(table: &ResultTable, choices: Choices) -> RwSignal<Arrangement> {
    let mut known_as = table.caption.clone();
    known_as.extend(table.columns.iter().map(|column| column.heading.as_str()));
    let arrangement = RwSignal::new(choices.arrangement(&known_as));
    Effect::new(move || choices.keep(&known_as, arrangement.get()));
    arrangement
}

/// Which rows are on the page.
#[derive(Clone, Copy)]
struct Paging {
    /// All rows, from the top.
    order: RwSignal<Vec<usize>>,
    page: RwSignal<usize>,
    per_page: usize,
    /// The places in `order` that are on the page.
    shown: Memo<Range<usize>>,
}

/// Lets the rows be picked. Wherever one is picked, the table turns to its page and scrolls to it.
fn picking(table: Arc<ResultTable>, choices: Choices, paging: Paging, scroller: NodeRef<Div>) -> Picking {
    let Paging { order, page, per_page, shown } = paging;
    // A name may be on several rows. One of those on the page counts before any other.
    let place_of_pick = move || {
        let picked = choices.picked.get()?;
        let order = order.read();
        let shown = shown.get();
        let on_page = table.find(&picked, &order[shown.clone()]).map(|place| shown.start + place);
        on_page.or_else(|| table.find(&picked, &order))
    };
    let place = Memo::new(move |_| place_of_pick());
    Effect::new(move || {
        choices.picked.track();
        if let Some(place) = place.get_untracked() {
            page.set(place / per_page);
            request_animation_frame(move || rows::scroll_to_pick(scroller).unwrap_or_default());
        }
    });
    let tab_stop = Memo::new(move |_| {
        let shown = shown.get();
        let place = place.get().filter(|place| shown.contains(place)).unwrap_or(shown.start);
        order.read().get(place).copied()
    });
    Picking { choices, tab_stop }
}

/// The button that downloads every column, in the first order and with every digit.
fn download_button(table: Arc<ResultTable>, saving: Activity) -> AnyView {
    button("Download CSV", move || {
        let table = ResultTable::clone(&table);
        saving.start(async move |pool| {
            let caption = table.caption.clone();
            let file = pool.run(TableCsv(table)).await?;
            browser::download(&caption, "csv", &assets::get(&file.id)?)
        });
    })
}

/// A table with its tools. Its rows can be picked if some chart shows them: if it `is_linked`.
pub fn view(table: Arc<ResultTable>, choices: Choices, is_linked: bool) -> AnyView {
    let saving = Activity::new("Writing the table");
    let sorting = Activity::new("Sorting the table");
    let arrangement = kept_arrangement(&table, choices);
    let order = arrangement::order(table.clone(), arrangement, sorting);
    let per_page = (PAGE_CELLS / table.columns.len()).clamp(5, PAGE_ROWS);
    let page = RwSignal::new(0);
    let (shown, pager) = pager::pager_at(page, "Rows", Signal::stored(table.rows()), per_page);
    // A new order is read from its top.
    Effect::watch(move || order.track(), move |_, _, _| page.set(0), false);
    let scroller = NodeRef::new();
    let paging = Paging { order, page, per_page, shown };
    let picking = is_linked.then(|| picking(table.clone(), choices, paging, scroller));
    let stored = StoredValue::new(table.clone());
    let columns = Memo::new(move |_| arrangement.read().columns(&stored.read_value()));
    let head = move || {
        let heading = |&column: &usize| head::heading(&stored.read_value(), column, arrangement);
        columns.read().iter().map(heading).collect::<Vec<_>>()
    };
    let body = move || {
        let columns = columns.get();
        let row = |&index: &usize| rows::row(&stored.read_value(), index, &columns, picking);
        order.read()[shown.get()].iter().map(row).collect::<Vec<_>>()
    };
    let footnote = (!table.footnote.is_empty()).then(|| view! { <p class="hint">{prose(&table.footnote)}</p> });
    view! {
        <div class="table">
            <div class="scroll" node_ref=scroller tabindex="0" role="group" aria-label="Scrolling table">
                <table><caption>{table.caption.clone()}</caption><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>
            </div>
            <div class="table-foot">{footnote} <div class="tools">{pager} {download_button(table.clone(), saving)}</div></div>
            {head::more_columns(table.clone(), arrangement)}
            {outcome(saving)}
            {outcome(sorting)}
        </div>
    }
    .into_any()
}
