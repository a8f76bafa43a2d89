//! A table's headings, which sort it, and the choice of its optional columns.

use super::arrangement::Arrangement;
use super::cell_class;
use crate::components::basics::{button, folded};
use crate::components::glossary::{tab_stop, terms_of_label};
use document::{Direction, ResultTable};
use leptos::prelude::*;
use std::sync::Arc;

/// The heading of one column. Its arrow is drawn by the style sheet, so that its text is the heading alone.
pub fn heading(table: &ResultTable, index: usize, arrangement: RwSignal<Arrangement>) -> AnyView {
    let column = &table.columns[index];
    let sort = move || {
        arrangement.read().direction(index).map(|direction| match direction {
            Direction::Ascending => "ascending",
            Direction::Descending => "descending",
        })
    };
    let text = column.heading.clone();
    let terms = terms_of_label(&text);
    let content = if table.rows() > 1 && !text.is_empty() {
        let next_order = move |_| arrangement.update(|arrangement| arrangement.sort_by(index));
        view! { <button type="button" data-terms=terms on:click=next_order>{text}</button> }.into_any()
    } else {
        view! { <span tabindex=tab_stop(&terms) data-terms=terms>{text}</span> }.into_any()
    };
    view! { <th scope="col" class=cell_class(column) aria-sort=sort>{content}</th> }.into_any()
}

/// A check box for each optional column, closed at first. `None` if the table has no such columns.
pub fn more_columns(table: Arc<ResultTable>, arrangement: RwSignal<Arrangement>) -> Option<AnyView> {
    let optional: Vec<usize> = (0..table.columns.len()).filter(|&index| table.columns[index].is_optional).collect();
    if optional.is_empty() {
        return None;
    }
    let choices = move || {
        let check = |&index: &usize| {
            let is_added = move || arrangement.read().added.contains(&index);
            let change = move |event| arrangement.write().show(index, event_target_checked(&event));
            let heading = table.columns[index].heading.clone();
            view! { <label class="check" data-terms=terms_of_label(&heading)><input type="checkbox" prop:checked=is_added on:change=change />{heading.clone()}</label> }
        };
        let for_all = |label: &'static str, is_shown: bool| {
            let optional = optional.clone();
            button(label, move || {
                arrangement.update(|arrangement| optional.iter().for_each(|&index| arrangement.show(index, is_shown)));
            })
        };
        view! {
            <div class="more-columns">{optional.iter().map(check).collect_view()}</div>
            <div class="row">{for_all("Add all", true)} {for_all("Add none", false)}</div>
        }
        .into_any()
    };
    Some(folded("More columns", choices))
}
