//! The plan by which a file is read, over its first rows. Every part of it can be changed.

use super::basics::row;
use super::select::select;
use super::table::pager_of;
use base::DecimalMark;
use leptos::prelude::*;
use workbench::intake::{Answer, Preview, PreviewColumn, PreviewLayout};
use workbench::project::Kind;

/// How many columns are shown at once.
const PAGE_COLUMNS: usize = 25;
const NO_UNIT: &str = "None";

/// A labelled choice among answers, of which `current` holds.
fn setting(
    id: &str,
    label: &'static str,
    options: Vec<(String, Answer)>,
    current: &Answer,
    change: Callback<Answer>,
) -> AnyView {
    let chosen = options.iter().find(|(_, answer)| answer == current).map(|(name, _)| name.clone());
    let names = options.iter().map(|(name, _)| name.clone()).collect();
    let pick = move |picked: String| {
        if let Some((_, answer)) = options.iter().find(|(name, _)| *name == picked) {
            change.run(answer.clone());
        }
    };
    let id = format!("plan-{id}");
    let list = select(Some(id.clone()), None, names, Signal::stored(chosen.unwrap_or_default()), pick);
    view! { <div class="field"><label for=id>{label}</label>{list}</div> }.into_any()
}

/// The sheet, the rows of the header and the data, and whatever else the file leaves open.
fn layout_settings(layout: PreviewLayout, change: Callback<Answer>) -> AnyView {
    let mut settings = Vec::new();
    if let Some(sheet) = layout.sheet {
        let sheets = layout.sheets.into_iter().map(|name| (name.clone(), Answer::Sheet(name))).collect();
        settings.push(setting("sheet", "Sheet", sheets, &Answer::Sheet(sheet), change));
    }
    let header_line = layout.header_line.unwrap_or(0);
    let rows = |answer: fn(usize) -> Answer, after: usize| {
        let later = layout.top.iter().filter(move |(line, _)| *line > after);
        later.map(move |(line, start)| (format!("Row {line}: {start}"), answer(*line)))
    };
    let headers = [("None".into(), Answer::HeaderRow(0))].into_iter().chain(rows(Answer::HeaderRow, 0)).collect();
    settings.push(setting("header", "Headings", headers, &Answer::HeaderRow(header_line), change));
    let first = Answer::FirstRow(layout.lines.first().copied().unwrap_or(0));
    settings.push(setting("first", "Data start at", rows(Answer::FirstRow, header_line).collect(), &first, change));
    if let Some(is_turned) = layout.is_turned {
        let ways = [("A column", false), ("A row", true)].map(|(name, is)| (name.into(), Answer::Turned(is)));
        settings.push(setting("turned", "Each profile is", ways.into(), &Answer::Turned(is_turned), change));
    }
    if let Some(mark) = layout.decimal {
        let marks = [("Point: 1.5", DecimalMark::Point), ("Comma: 1,5", DecimalMark::Comma)];
        let marks = marks.map(|(name, mark)| (name.into(), Answer::Decimal(mark)));
        settings.push(setting("decimal", "Decimal mark", marks.into(), &Answer::Decimal(mark), change));
    }
    row(settings)
}

/// The list of a column's roles. It stays in place while the plan changes, and so keeps the focus.
fn role_cell(kind: Kind, column: Memo<Option<PreviewColumn>>, roles: Vec<String>, change: Callback<Answer>) -> AnyView {
    let Some(PreviewColumn { position, heading, .. }) = column.get_untracked() else { return ().into_any() };
    let role = Signal::derive(move || column.get().map(|column| column.role).unwrap_or_default());
    let pick = move |name: String| change.run(Answer::of_role(position, &name, kind.schema()));
    view! { <td>{select(None, Some(format!("Role of {heading}")), roles, role, pick)}</td> }.into_any()
}

/// The list of a column's units, or its one unit as text.
fn unit_cell(column: Memo<Option<PreviewColumn>>, change: Callback<Answer>) -> AnyView {
    let Some(PreviewColumn { position, heading, .. }) = column.get_untracked() else { return ().into_any() };
    let shown = |symbol: String| if symbol.is_empty() { NO_UNIT.into() } else { symbol };
    let unit = Signal::derive(move || column.get().map(|column| column.unit).unwrap_or_default());
    let units = Memo::new(move |_| column.get().map(|column| column.units).unwrap_or_default());
    let pick =
        move |name: String| change.run(Answer::Unit(position, if name == NO_UNIT { String::new() } else { name }));
    let content = move || match units.get() {
        none if none.is_empty() => unit.get().into_any(),
        units => {
            let names = units.into_iter().map(shown).collect();
            select(None, Some(format!("Unit of {heading}")), names, Signal::derive(move || shown(unit.get())), pick)
        }
    };
    view! { <td>{content}</td> }.into_any()
}

/// Some columns of the plan: each one's role, unit and basis, over its first cells.
fn columns_table(kind: Kind, preview: Memo<Option<Preview>>, places: Vec<usize>, change: Callback<Answer>) -> AnyView {
    let Some(now) = preview.get_untracked() else { return ().into_any() };
    let column_at =
        |&at: &usize| Memo::new(move |_| preview.with(|preview| preview.as_ref()?.columns.get(at).cloned()));
    let columns: Vec<Memo<Option<PreviewColumn>>> = places.iter().map(column_at).collect();
    let cells = |cell: &dyn Fn(Memo<Option<PreviewColumn>>) -> AnyView| {
        columns.iter().map(|&column| cell(column)).collect_view()
    };
    let text = |column: Memo<Option<PreviewColumn>>, read: Box<dyn Fn(PreviewColumn) -> String + Send + Sync>| {
        let is_in_doubt = move || column.get().is_some_and(|column| column.is_in_doubt);
        view! { <td class:doubt=is_in_doubt>{move || column.get().map(&read)}</td> }.into_any()
    };
    let heading = |column: Memo<Option<PreviewColumn>>| {
        view! { <th scope="col">{column.get_untracked().map(|column| column.heading)}</th> }.into_any()
    };
    let data_row = |(row, line): (usize, usize)| {
        let cell = |column| text(column, Box::new(move |column| column.cells.get(row).cloned().unwrap_or_default()));
        view! { <tr class="cells"><th scope="row">"Row " {line}</th>{cells(&cell)}</tr> }
    };
    view! {
        <table class="plan">
            <caption>"Columns as they are read"</caption>
            <thead><tr><th scope="col">"Column"</th>{cells(&heading)}</tr></thead>
            <tbody>
                <tr><th scope="row">"Role"</th>{cells(&|column| role_cell(kind, column, now.roles.clone(), change))}</tr>
                <tr><th scope="row">"Unit"</th>{cells(&|column| unit_cell(column, change))}</tr>
                <tr class="basis"><th scope="row">"How sure"</th>{cells(&|column| text(column, Box::new(|column| column.basis)))}</tr>
                {now.layout.iter().flat_map(|layout| layout.lines.iter().copied().enumerate()).map(data_row).collect_view()}
            </tbody>
        </table>
    }
    .into_any()
}

pub fn view(kind: Kind, preview: Memo<Option<Preview>>, change: Callback<Answer>) -> AnyView {
    let layout = Memo::new(move |_| preview.get()?.layout);
    // The table is built again only when its columns or rows are others.
    let shape = Memo::new(move |_| {
        let preview = preview.get().unwrap_or_default();
        let columns: Vec<_> = preview.columns.into_iter().map(|column| (column.position, column.heading)).collect();
        (columns, preview.roles, preview.layout.map(|layout| layout.lines))
    });
    let count = Signal::derive(move || shape.with(|(columns, ..)| columns.len()));
    let (shown, pager) = pager_of("Columns", count, PAGE_COLUMNS);
    let table = move || {
        shape.track();
        let places: Vec<usize> = shown.get().collect();
        (!places.is_empty()).then(|| {
            let table = untrack(|| columns_table(kind, preview, places, change));
            view! { <div class="scroll" tabindex="0" role="group" aria-label="Scrolling table">{table}</div> }
        })
    };
    view! {
        {move || layout.get().map(|layout| layout_settings(layout, change))}
        {table}
        <div class="tools">{pager}</div>
    }
    .into_any()
}
