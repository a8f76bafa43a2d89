//! A document's blocks on the page.

use super::basics::{copy_button, folded, formula};
use super::choices::Choices;
use super::glossary::{prose, tab_stop, terms_of_label, terms_of_name};
use super::{chart, table};
use base::{Level, Notice, NoticeKind};
use document::{Block, Document, Figure, ResultTable};
use leptos::prelude::*;
use std::sync::Arc;

/// One headline result, as a term and its definitions.
fn figure(figure: &Figure) -> impl IntoView + use<> {
    let Figure { label, value, detail } = figure.clone();
    let label_terms = terms_of_label(&label);
    let value_terms = terms_of_name(&value);
    view! {
        <div>
            <dt tabindex=tab_stop(&label_terms) data-terms=label_terms>{label}</dt>
            <dd class="value" class:long={value.chars().count() > 14} tabindex=tab_stop(&value_terms) data-terms=value_terms>{value.clone()}</dd>
            <dd>{prose(&detail)}</dd>
        </div>
    }
}

/// A table, closed at first if it is detail. Its rows can be picked if one of the document's charts draws them.
fn linked_table(result: &ResultTable, document: &Document, choices: Choices) -> AnyView {
    let is_linked = document.charts().any(|chart| chart.draws(result.row_kind()));
    let shared = Arc::new(result.clone());
    let table = move || table::view(shared.clone(), choices, is_linked);
    if result.folded { folded(result.caption.clone(), table) } else { table() }
}

fn notice(notice: &Notice) -> AnyView {
    let role = (notice.level == Level::Error).then_some("alert");
    view! { <div class=format!("notice {}", notice.label())><p role=role><b>{notice.label()} ". "</b>{prose(&notice.text)}</p></div> }.into_any()
}

/// A named formula, with a button that copies it for a spreadsheet.
fn equation(label: &str, text: &str, spreadsheet: String) -> AnyView {
    let terms = terms_of_name(&format!("{label} {text}"));
    view! {
        <p class="equation">
            <b tabindex=tab_stop(&terms) data-terms=terms>{label.to_string()}</b>
            {formula(text)}
            {copy_button("Copy for a spreadsheet", move || spreadsheet.clone())}
        </p>
    }
    .into_any()
}

/// What a document says of synthetic data, if it rests on any.
pub fn synthetic_mark(document: &Document) -> Option<String> {
    document.blocks.iter().find_map(|block| match block {
        Block::Notice(notice) if notice.kind == NoticeKind::Synthetic => Some(notice.text.clone()),
        _ => None,
    })
}

/// The badge that stands for such a notice, beside the title of the page.
pub fn badge(text: String) -> AnyView {
    let label = "Synthetic data";
    view! { <span class="badge" tabindex="0" data-terms=terms_of_label(label)>{label} <span class="spoken">". " {text}</span></span> }.into_any()
}

/// The blocks that stand above the main picture, and then the rest. Notes wait until after the picture.
pub fn split_lead(blocks: &[Block]) -> (Vec<&Block>, Vec<&Block>) {
    let is_words = |block: &&Block| !matches!(block, Block::Charts(_) | Block::Table(_));
    let (words, rest) = blocks.split_at(blocks.iter().take_while(is_words).count());
    let (picture, rest) = rest.split_at(usize::from(matches!(rest.first(), Some(Block::Charts(_)))));
    let is_note = |block: &&Block| matches!(block, Block::Notice(notice) if notice.level == Level::Note);
    let (notes, above): (Vec<&Block>, Vec<&Block>) = words.iter().partition(is_note);
    (above, picture.iter().chain(notes).chain(rest).collect())
}

/// One block of a document.
fn block(block: &Block, document: &Document, choices: Choices) -> AnyView {
    match block {
        Block::Heading(text) => view! { <h2>{text.clone()}</h2> }.into_any(),
        Block::Text(text) => view! { <p>{prose(text)}</p> }.into_any(),
        Block::Figures(figures) => {
            view! { <dl class="figures">{figures.iter().map(figure).collect_view()}</dl> }.into_any()
        }
        // The page's badge says it.
        Block::Notice(said) if said.kind == NoticeKind::Synthetic => ().into_any(),
        Block::Notice(said) => notice(said),
        Block::Table(result) => linked_table(result, document, choices),
        Block::Charts(charts) => {
            let charts = charts.iter().map(|chart| chart::view(chart.clone(), choices));
            view! { <div class="charts">{charts.collect_view()}</div> }.into_any()
        }
        Block::Copies(copies) => {
            let copy = |(label, cells): (String, String)| copy_button(label, move || cells.clone());
            view! { <div class="row copies">{copies.iter().cloned().map(copy).collect_view()}</div> }.into_any()
        }
        Block::Equation { label, text, spreadsheet } => equation(label, text, spreadsheet.clone()),
    }
}

/// Some blocks of a document. Its charts and tables share `choices`.
pub fn view(blocks: &[&Block], document: &Document, choices: Choices) -> AnyView {
    blocks.iter().map(|each| block(each, document, choices)).collect::<Vec<_>>().into_any()
}
