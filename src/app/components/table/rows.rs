//! A table's rows, and picking one of them by pointer or by keyboard.

use super::cell_class;
use crate::components::basics::formula;
use crate::components::choices::Choices;
use crate::components::glossary::{self, terms_of_name};
use document::{Column, ResultTable};
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, KeyboardEvent};

/// What the rows of a table need in order to be picked.
#[derive(Clone, Copy)]
pub struct Picking {
    pub choices: Choices,
    /// The one row that Tab stops at. The arrow keys reach the others.
    pub tab_stop: Memo<Option<usize>>,
}

/// What a cell holds. A number carries its full value.
fn content(column: &Column, index: usize) -> AnyView {
    match column.full_value(index) {
        Some(value) => view! { <data value=value>{column.shown(index)}</data> }.into_any(),
        None if column.is_formula => formula(&column.shown(index)),
        None => column.shown(index).into_any(),
    }
}

/// The row at an index, with the cells of some columns. The first of those names it.
pub fn row(table: &ResultTable, index: usize, columns: &[usize], picking: Option<Picking>) -> AnyView {
    let cell = |&column: &usize| {
        let column = &table.columns[column];
        view! { <td class=cell_class(column)>{content(column, index)}</td> }
    };
    let cells = columns[1..].iter().map(cell).collect_view();
    let first = &table.columns[columns[0]];
    let name = content(first, index);
    let terms = terms_of_name(&first.shown(index));
    let class = (table.highlighted == Some(index)).then_some("highlighted");
    let Some((Picking { choices, tab_stop }, row)) = picking.and_then(|picking| Some((picking, table.row(index)?)))
    else {
        return view! { <tr class=class><th scope="row" class=cell_class(first)><span tabindex=glossary::tab_stop(&terms) data-terms=terms>{name}</span></th>{cells}</tr> }
            .into_any();
    };
    let own = row.clone();
    let is_picked = move || (choices.picked.read().as_ref() == Some(&own)).to_string();
    let tab_index = move || if tab_stop.get() == Some(index) { "0" } else { "-1" };
    view! {
        <tr class=class on:click=move |_| choices.toggle(Some(row.clone()))>
            <th scope="row" class=cell_class(first)>
                <button type="button" aria-pressed=is_picked tabindex=tab_index data-terms=terms on:keydown=go_to_neighbour>{name}</button>
            </th>
            {cells}
        </tr>
    }
    .into_any()
}

/// Up and Down move the focus to the next row's name, and pick that row.
fn go_to_neighbour(event: KeyboardEvent) {
    let neighbour_of = match event.key().as_str() {
        "ArrowUp" => Element::previous_element_sibling,
        "ArrowDown" => Element::next_element_sibling,
        _ => return,
    };
    let row = event_target::<Element>(&event).closest("tr").ok().flatten();
    let Some(name) = row.and_then(|row| find(&neighbour_of(&row)?, "button")) else { return };
    event.prevent_default();
    name.focus().ok();
    if name.get_attribute("aria-pressed").as_deref() == Some("false") {
        name.click();
    }
}

/// The first element within another that a selector matches.
fn find(within: &Element, selector: &str) -> Option<HtmlElement> {
    within.query_selector(selector).ok()?.map(JsCast::unchecked_into)
}

/// Scrolls a long table's own box to the picked row, if that is out of sight. The page stays where it is.
pub fn scroll_to_pick(scroller: NodeRef<Div>) -> Option<()> {
    let scroller = scroller.try_get_untracked()??;
    let row = find(&scroller, "[aria-pressed=true]")?.get_bounding_client_rect();
    let below_head = find(&scroller, "th")?.get_bounding_client_rect().bottom();
    let room = scroller.get_bounding_client_rect();
    if row.top() < below_head || row.bottom() > room.bottom() {
        let offset = row.top() - room.top().midpoint(room.bottom());
        scroller.set_scroll_top(scroller.scroll_top() + offset as i32);
    }
    Some(())
}
