//! The profiles of a set, each of which can be left out or moved to another set.

use crate::components::form::{Field, check, derived};
use crate::components::{hint, outcome, pager, prose, select};
use crate::services::activity::Activity;
use crate::services::workspace::Workspace;
use base::text::fixed;
use leptos::prelude::*;
use workbench::features::profiles::{Input, ListProfiles, Listed};
use workbench::job::Runner;
use workbench::project::{JointSet, Project};

const STAY: &str = "Move to…";
const NEW_SET: &str = "A new set";

/// The open set's profiles as they change, and the view of any failure to list them.
pub fn listed_profiles() -> (RwSignal<Vec<Listed>>, AnyView) {
    let workspace = Workspace::get();
    let listing = Activity::new("Reading");
    let profiles = RwSignal::new(Vec::new());
    let input = Memo::new(move |_| {
        let Input { sources, preparation, .. } = workspace.project.read().joints.profiles.clone();
        Input { sources, preparation, ..Input::default() }
    });
    Effect::new(move || {
        let input = input.get();
        listing.start(async move |pool| pool.run(ListProfiles(input)).await.map(|listed| profiles.set(listed)));
    });
    (profiles, outcome(listing))
}

fn other_sets(project: &Project) -> Vec<(u32, String)> {
    let all = project.titled_sets().into_iter();
    all.filter(|(id, ..)| *id != project.joints.open_id()).map(|(id, title, _)| (id, title)).collect()
}

/// Adds a set, and gives its id. The open one stays open.
fn add_set(project: &mut Project) -> u32 {
    let home = project.joints.open_id();
    project.joints.add(JointSet::default());
    let added = project.joints.open_id();
    project.joints.open(home);
    added
}

/// The list of the sets that a profile can go to. `is_last` says that its file has no more in this one.
fn mover(profile: Listed, is_last: bool) -> AnyView {
    let workspace = Workspace::get();
    derived(other_sets, move |sets| {
        let titles = sets.iter().map(|(_, title)| title.clone());
        let options = [STAY.into()].into_iter().chain(titles).chain([NEW_SET.into()]).collect();
        let key = profile.key.clone();
        let pick = move |title: String| {
            let known = sets.iter().find(|(_, own)| *own == title).map(|(id, _)| *id);
            if known.is_some() || title == NEW_SET {
                workspace.edit(|project| {
                    let to = known.unwrap_or_else(|| add_set(project));
                    project.move_profile(&key, is_last, to);
                });
            }
        };
        select(None, Some(format!("Move {}", profile.name)), options, Signal::stored(STAY.into()), pick)
    })
}

fn profile_row(profile: Listed, is_last: bool) -> AnyView {
    let [read_key, written_key] = [profile.key.clone(), profile.key.clone()];
    let counts = Field::new(
        move |project| !project.joints.profiles.left_out.contains(&read_key),
        move |project, counts| project.joints.profiles.count(&written_key, counts),
    );
    view! {
        <tr>
            <th scope="row">{check(profile.name.clone(), counts)}</th>
            <td class="n">{fixed(profile.jrc, 1)}</td>
            <td>{mover(profile.clone(), is_last)}</td>
        </tr>
    }
    .into_any()
}

/// The table of them all.
pub fn view() -> AnyView {
    let (profiles, failure) = listed_profiles();
    let (shown, pager) = pager(Signal::derive(move || profiles.with(Vec::len)), 25);
    let rows = move || {
        let all = profiles.get();
        let is_last = |profile: &Listed| all.iter().filter(|other| other.key.file == profile.key.file).count() == 1;
        shown.get().filter_map(|place| all.get(place)).map(|one| profile_row(one.clone(), is_last(one))).collect_view()
    };
    view! {
        {hint("Untick a profile to leave it out of the set's JRC and its shear strength.")}
        {failure}
        <div class="scroll labels">
            <table>
                <caption>"Profiles of the set"</caption>
                <thead><tr><th scope="col">"Profile"</th><th scope="col" class="n">{prose("JRC")}</th><th scope="col">"Set"</th></tr></thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
        <div class="tools labels">{pager}</div>
    }
    .into_any()
}
