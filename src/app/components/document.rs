//! A document's blocks on the page.

use super::basics::{copy_button, folded};
use super::choices::Choices;
use super::{chart, table};
use base::Level;
use document::{Block, Document, Figure, ResultTable};
use leptos::prelude::*;
use std::sync::Arc;

/// One headline result, as a term and its definitions.
fn figure(figure: &Figure) -> impl IntoView + use<> {
    let Figure { label, value, detail } = figure.clone();
    view! { <div><dt>{label}</dt><dd class="value">{value}</dd><dd>{detail}</dd></div> }
}

/// A table, closed at first if it is detail. Its rows can be picked if one of the document's charts draws them.
fn linked_table(result: &ResultTable, document: &Document, choices: Choices) -> AnyView {
    let is_linked = document.charts().any(|chart| chart.draws(result.row_kind()));
    let shared = Arc::new(result.clone());
    let table = move || table::view(shared.clone(), choices, is_linked);
    if result.folded { folded(result.caption.clone(), table) } else { table() }
}

/// One block of a document.
fn block(block: &Block, document: &Document, choices: Choices) -> AnyView {
    match block {
        Block::Heading(text) => view! { <h2>{text.clone()}</h2> }.into_any(),
        Block::Text(text) => view! { <p>{text.clone()}</p> }.into_any(),
        Block::Figures(figures) => {
            view! { <dl class="figures">{figures.iter().map(figure).collect_view()}</dl> }.into_any()
        }
        Block::Notice(notice) => {
            let role = (notice.level == Level::Error).then_some("alert");
            view! { <div class=format!("notice {}", notice.label())><p role=role><b>{notice.label()} ". "</b>{notice.text.to_string()}</p></div> }.into_any()
        }
        Block::Table(result) => linked_table(result, document, choices),
        Block::Charts(charts) => {
            let charts = charts.iter().map(|chart| chart::view(chart.clone(), choices));
            view! { <div class="charts">{charts.collect_view()}</div> }.into_any()
        }
        Block::Equation { label, text, spreadsheet } => {
            let formula = spreadsheet.clone();
            view! { <p class="equation"><b>{label.clone()}</b><code>{text.clone()}</code>{copy_button("Copy for a spreadsheet", move || formula.clone())}</p> }.into_any()
        }
    }
}

/// All the blocks. Their charts and tables share `choices`.
pub fn view(document: &Document, choices: Choices) -> AnyView {
    document.blocks.iter().map(|each| block(each, document, choices)).collect::<Vec<_>>().into_any()
}
