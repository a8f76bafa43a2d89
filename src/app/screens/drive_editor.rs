//! The drive as a grid of cells. Every change is written back as a table, which the one reader then reads.

use crate::components::{button, hint, outcome, pager, repeating_button, row};
use crate::services::activity::Activity;
use crate::services::workspace::Workspace;
use crate::services::{assets, browser};
use base::Result;
use leptos::prelude::*;
use workbench::features::forecast::{MEASURED_RATE, ReadCells};
use workbench::intake::{Answer, Made, Role, Source, Variable, published_inputs};
use workbench::job::Runner;
use workbench::project::Kind;

/// The headings, then the rows.
type Grid = Vec<Vec<String>>;

fn column_of(grid: &Grid, role: Role) -> Option<usize> {
    grid[0].iter().position(|heading| Role::of_heading(heading, Kind::Drive.schema().roles) == Some(role))
}

fn add_column(grid: &mut Grid, heading: &str) {
    grid.iter_mut()
        .enumerate()
        .for_each(|(row, cells)| cells.push(if row == 0 { heading.into() } else { String::new() }));
}

/// One section to fill in. Only its chainage is given, since nothing is known of the rock.
fn blank(inputs: &[Variable]) -> Grid {
    let mut grid = vec![
        ["Section", "From (m)", "To (m)"].map(String::from).to_vec(),
        ["A", "0", "100"].map(String::from).to_vec(),
    ];
    inputs.iter().for_each(|input| add_column(&mut grid, &input.label()));
    add_column(&mut grid, MEASURED_RATE);
    grid
}

/// The same ground again, from where the last section ends.
fn add_section(grid: &mut Grid) {
    let mut cells = grid[grid.len() - 1].clone();
    if let Some((from, to)) = column_of(grid, Role::From).zip(column_of(grid, Role::To)) {
        cells[from] = std::mem::take(&mut cells[to]);
    }
    for (heading, cell) in grid[0].iter().zip(&mut cells) {
        if Role::of_heading(heading, &[Role::Name, Role::Rop]).is_some() {
            cell.clear();
        }
    }
    grid.push(cells);
}

/// Writes a block from a spreadsheet into the grid, which grows to take it.
fn paste(grid: &mut Grid, top: usize, left: usize, block: &str) {
    for (line, row) in block.lines().zip(top..) {
        grid.resize(grid.len().max(row + 1), vec![String::new(); grid[0].len()]);
        for (text, column) in line.split('\t').zip(left..) {
            if column == grid[0].len() {
                add_column(grid, "New column");
            }
            grid[row][column] = text.into();
        }
    }
}

fn source_of(grid: &Grid, earlier: Option<Source>) -> Result<Source> {
    let line = |cells: &Vec<String>| {
        cells.iter().map(|cell| format!("\"{}\"", cell.replace('"', "\"\""))).collect::<Vec<_>>().join("\t") + "\n"
    };
    let file = assets::add(&browser::blob(&grid.iter().map(line).collect::<String>().into(), "")?.into())?;
    let mut source = match earlier {
        Some(earlier) if earlier.made == Made::ByEditing => Source { file, ..earlier },
        Some(earlier) => Source { file, name: format!("{} (edited)", earlier.name), origin: None, ..earlier },
        None => Source::new("Typed drive", file),
    };
    source.made = Made::ByEditing;
    source.answers.retain(Answer::outlasts_editing);
    source.answers.push(Answer::Typed);
    Ok(source)
}

pub fn view() -> AnyView {
    let workspace = Workspace::get();
    let loading = Activity::new("Reading");
    let grid = RwSignal::new(Grid::new());
    let written = StoredValue::new(None::<Source>);
    let loads = RwSignal::new(0);
    let source = Memo::new(move |_| workspace.project.with(|project| project.forecast.source.clone()));
    let load = move |cells: Grid| {
        written.set_value(None);
        grid.set(cells);
        loads.update(|loads| *loads += 1);
    };
    Effect::new(move || {
        loading.stop();
        match source.get() {
            own @ Some(_) if own == written.get_value() => {}
            Some(source) => loading.start(async move |pool| pool.run(ReadCells(source)).await.map(load)),
            None => {
                let needs = workspace.project.with_untracked(|project| project.needs(Kind::Drive));
                load(blank(&needs.into_iter().next().unwrap_or_else(published_inputs)));
            }
        }
    });
    // Changes the grid, and gives the table that it now is.
    let rewrite = move |change: &dyn Fn(&mut Grid)| {
        grid.update(change);
        written.set_value(grid.with_untracked(|grid| source_of(grid, source.get_untracked())).ok());
        written.get_value()
    };
    let change = move |change: &dyn Fn(&mut Grid)| {
        let table = rewrite(change);
        workspace.edit(|project| project.forecast.source = table);
    };
    // The cells are built again only when the grid's shape changes, so that typing and Undo keep their focus.
    let shape = Memo::new(move |_| grid.with(|grid| (grid.len(), grid.first().map_or(0, Vec::len))));
    let loaded_text = move |row: usize, column: usize| {
        loads.track();
        grid.with_untracked(|grid| grid.get(row)?.get(column).cloned()).unwrap_or_default()
    };
    let (shown, pager) = pager(Signal::derive(move || shape.get().0.saturating_sub(1)), 25);
    let cell = move |row: usize, column: usize| {
        let label = move || match row {
            0 => format!("Heading {}", column + 1),
            _ => format!("{}, row {}", loaded_text(0, column), row + 1),
        };
        let on_input = move |event| {
            let table = rewrite(&|grid| grid[row][column] = event_target_value(&event).replace('\n', " "));
            workspace.type_in(|project| project.forecast.source = table);
        };
        let on_paste = move |event: web_sys::ClipboardEvent| {
            if let Some(block) = event
                .clipboard_data()
                .and_then(|data| data.get_data("text/plain").ok())
                .filter(|text| text.trim_end().contains(['\t', '\n']))
            {
                event.prevent_default();
                change(&|grid| paste(grid, row, column, &block));
                loads.update(|loads| *loads += 1);
            }
        };
        let text = move || loaded_text(row, column);
        // A heading wraps, so that its column need be no wider than its numbers.
        match row {
            0 => view! { <td><textarea rows="2" on:paste=on_paste aria-label=label prop:value=text on:input=on_input></textarea></td> }.into_any(),
            _ => view! { <td><input on:paste=on_paste type="text" aria-label=label prop:value=text on:input=on_input /></td> }.into_any(),
        }
    };
    let line = move |row: usize| {
        let remove = (row > 0 && shape.get_untracked().0 > 2)
            .then(|| button("Delete", move || change(&|grid| drop(grid.remove(row)))));
        view! { <tr><th scope="row">{row + 1}</th>{(0..shape.get_untracked().1).map(|column| cell(row, column)).collect_view()}<td>{remove}</td></tr> }
    };
    let lines = move || {
        (shape.get().0 > 0).then(|| [0].into_iter().chain(shown.get().map(|row| row + 1)).map(line).collect_view())
    };
    view! {
        {outcome(loading)}
        <div class="scroll"><table class="grid"><caption>"Sections of the drive"</caption><tbody>{lines}</tbody></table></div>
        <div class="tools">{pager}</div>
        {row([
            repeating_button("Add a section", move || if shape.get_untracked().0 > 0 { change(&add_section) }),
            repeating_button("Add a column", move || if shape.get_untracked().0 > 0 { change(&|grid| add_column(grid, "New column")) }),
        ])}
        {hint("Enter a measured ROP once a section is bored, and the rest is recalibrated. Further columns can be ranges, such as “UCS min” and “UCS max”, or “Dip” and “Dip direction” in place of α.")}
    }
    .into_any()
}
