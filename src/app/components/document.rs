//! A document's blocks on the page.

use super::basics::{copy_button, folded};
use super::{chart, table};
use base::Level;
use document::{Block, Document, Figure};
use leptos::prelude::*;
use std::sync::Arc;

fn figure(figure: &Figure) -> impl IntoView + use<> {
    let Figure { label, value, detail } = figure.clone();
    view! { <div><dt>{label}</dt><dd class="value">{value}</dd><dd>{detail}</dd></div> }
}

fn block(block: &Block) -> AnyView {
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
        Block::Table(result) if result.folded => {
            let result = Arc::new(result.clone());
            folded(result.caption.clone(), move || table::view(result.clone()))
        }
        Block::Table(result) => table::view(Arc::new(result.clone())),
        Block::Charts(charts) => {
            view! { <div class="charts">{charts.iter().cloned().map(chart::view).collect_view()}</div> }.into_any()
        }
        Block::Equation { label, text, spreadsheet } => {
            let formula = spreadsheet.clone();
            view! { <p class="equation"><b>{label.clone()}</b><code>{text.clone()}</code>{copy_button("Copy for a spreadsheet", move || formula.clone())}</p> }.into_any()
        }
    }
}

pub fn view(document: &Document) -> AnyView {
    document.blocks.iter().map(block).collect::<Vec<_>>().into_any()
}
