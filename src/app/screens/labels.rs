//! The measured JRC of each profile, edited in a column beside the profiles.

use super::members::listed_profiles;
use crate::components::form::{Field, number_cell};
use crate::components::{alert, pager, prose};
use crate::services::workspace::Workspace;
use base::text::fixed;
use leptos::prelude::*;
use workbench::features::profiles::Listed;

/// A profile's row. `paste` takes cells from a spreadsheet, from this profile on.
fn profile_row(profile: Listed, paste: impl Fn(String) + 'static) -> AnyView {
    let Listed { key, name, jrc, in_file } = profile;
    let own_key = key.clone();
    let field = Field::new(
        move |project| project.joints.profiles.labels.0.get(&own_key).copied(),
        move |project, value| project.joints.profiles.labels.set(&key, value),
    );
    let on_paste = move |event: web_sys::ClipboardEvent| {
        let text = event.clipboard_data().and_then(|data| data.get_data("text/plain").ok());
        if let Some(cells) = text.filter(|text| text.trim_end().contains(['\t', '\n'])) {
            event.prevent_default();
            paste(cells);
        }
    };
    let empty = in_file.map(|jrc| jrc.to_string()).unwrap_or_default();
    let input = number_cell(format!("Measured JRC of {name}"), empty, field);
    view! { <tr><th scope="row">{name}</th><td class="n">{fixed(jrc, 1)}</td><td on:paste=on_paste>{input}</td></tr> }
        .into_any()
}

pub fn view() -> AnyView {
    let workspace = Workspace::get();
    let (profiles, failure) = listed_profiles();
    let refusal = RwSignal::new(None::<String>);
    let paste = move |first: usize, cells: String| {
        let mut labels = workspace.project.with_untracked(|project| project.joints.profiles.labels.clone());
        let outcome = profiles.with_untracked(|profiles| labels.paste(&cells, profiles, first));
        refusal.set(outcome.err().map(|error| error.text));
        workspace.edit(|project| project.joints.profiles.labels = labels);
    };
    let (shown, pager) = pager(Signal::derive(move || profiles.with(Vec::len)), 25);
    let rows = move || {
        let row = |place: usize| {
            let profile = profiles.with(|profiles| profiles.get(place).cloned())?;
            Some(profile_row(profile, move |cells| paste(place, cells)))
        };
        shown.get().map(row).collect_view()
    };
    view! {
        {failure}
        <div class="scroll labels">
            <table>
                <caption>"Measured JRC of each profile"</caption>
                <thead><tr><th scope="col">"Profile"</th><th scope="col" class="n">{prose("JRC from its shape")}</th><th scope="col">{prose("Measured JRC")}</th></tr></thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
        <div class="tools labels">{pager}</div>
        {move || refusal.get().map(|text| alert(text, ().into_any()))}
    }
    .into_any()
}
