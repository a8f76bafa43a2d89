//! What the user does with a set's shear tests: ticks them in or out, and labels profiles with them.

use crate::components::form::{Field, check, field};
use crate::components::{button, hint, outcome, pager, prose, row, stack};
use crate::route::Route;
use crate::services::activity::Activity;
use crate::services::intake::Intake;
use crate::services::workspace::Workspace;
use base::text::fixed;
use leptos::prelude::*;
use workbench::features::strength::{LabelsFromTests, ListTests, ListedTest, Tests};
use workbench::job::Runner;
use workbench::project::{Kind, Project};

/// A test's row. Its tick is kept only while it differs from what the rules would do.
fn test_row(test: ListedTest) -> AnyView {
    let ListedTest { key, name, stage, jrc, flag, counts_by_default } = test;
    let written_key = key.clone();
    let tick = Field::new(
        move |project| project.joints.strength.tests.tick(&key).unwrap_or(counts_by_default),
        move |project, is_in| {
            project.joints.strength.tests.set_tick(&written_key, (is_in != counts_by_default).then_some(is_in))
        },
    );
    view! {
        <tr>
            <th scope="row">{check(name, tick)}</th>
            <td class="n">{stage}</td>
            <td class="n">{fixed(jrc.unwrap_or(f64::NAN), 1)}</td>
            <td>{flag}</td>
        </tr>
    }
    .into_any()
}

/// The list in which tests are ticked into the fitted JRC.
pub fn choice() -> AnyView {
    let workspace = Workspace::get();
    let listing = Activity::new("Reading");
    let tests = RwSignal::new(Vec::<ListedTest>::new());
    let job = Memo::new(move |_| {
        let work = &workspace.project.read().joints.strength;
        ListTests(Tests { ticks: Vec::new(), ..work.tests.clone() }, work.settings.clone())
    });
    Effect::new(move || {
        let job = job.get();
        listing.start(async move |pool| pool.run(job).await.map(|listed| tests.set(listed)));
    });
    let (shown, pager) = pager(Signal::derive(move || tests.with(Vec::len)), 25);
    let rows = move || shown.get().filter_map(|place| tests.read().get(place).cloned()).map(test_row).collect_view();
    view! {
        {row([check("The tests of a table are stages on one specimen", field!(joints.strength.tests.are_stages))])}
        <div class="scroll labels">
            <table>
                <caption>"Tests in the fit"</caption>
                <thead>
                    <tr>
                        <th scope="col">"Test"</th>
                        <th scope="col" class="n">{prose("Stage")}</th>
                        <th scope="col" class="n">{prose("JRC")}</th>
                        <th scope="col">"Flag"</th>
                    </tr>
                </thead>
                <tbody>{rows}</tbody>
            </table>
        </div>
        <div class="tools labels">{pager}</div>
    }
    .into_any()
}

/// The button that gives the set's profiles the JRC of their tests.
pub fn label_profiles() -> AnyView {
    let workspace = Workspace::get();
    let activity = Activity::new("Preparing");
    let of_profiles = Intake::get(Kind::Profiles);
    let send = move || {
        activity.start(async move |pool| {
            let job =
                |project: &Project| LabelsFromTests(project.joints.strength_input(), project.joints.profiles.clone());
            let found = pool.run(workspace.project.with_untracked(job)).await?;
            of_profiles.remark.set(Some(found.remark()));
            workspace.edit(|project| project.joints.profiles.labels.0.extend(found.labels.0));
            Route::Profiles.go();
            Ok(())
        });
    };
    stack([
        row([
            button("Label profiles with these values", send),
            hint(
                "The tests on a specimen label its profiles. Without specimens, a test labels the profile of its name.",
            ),
        ]),
        outcome(activity),
    ])
}
