//! The Design page.

use super::joint_sets::{scale_and_stress, stand_in, stress, stress_range, unit_choice};
use super::welcome::{Picture, welcome};
use crate::components::form::{field, number, number_or, text, when};
use crate::components::{Bench, DataInput, Results, button, group, onward, outcome, stack, tabs};
use crate::route::Route;
use crate::services::activity::Activity;
use crate::services::examples::open_example;
use crate::services::workspace::Workspace;
use leptos::prelude::*;
use workbench::project::{Example, Project};
use workbench::topic::Topic;

fn is_blank(project: &Project) -> bool {
    project.joints.all().count() == 1 && project.joints.is_blank()
}

/// The page takes no file of its own. While there is nothing to design, its card says where to begin.
fn beginning() -> DataInput {
    let workspace = Workspace::get();
    let opening = Activity::new("Opening the example");
    let open = move || opening.start(async move |pool| open_example(workspace, Example::Profiles, &pool).await);
    let card = move || {
        view! {
            <section class="intake" aria-label="Data">
                <h2>"Joint sets"</h2>
                <p class="hint">
                    "Give each set its roughness on " <a href=Route::Profiles.href()>"Profiles"</a>
                    ", and its rock on " <a href=Route::Strength.href()>"Strength"</a> "."
                </p>
                <div class="row">{button("Example", open)}</div>
            </section>
        }
        .into_any()
    };
    DataInput { card: when(is_blank, card), messages: outcome(opening) }
}

fn all_sets() -> AnyView {
    let same = stand_in(|project| Some(project.factors.friction));
    group(
        "All sets",
        [
            number("Partial factor on tan φ", "", "", field!(factors.friction)),
            number_or("Partial factor on c", "", same, field!(factors.cohesion)),
            unit_choice(),
        ],
    )
}

fn adopted() -> AnyView {
    group(
        "Adopt other values for this set",
        [
            stress("Adopted c", || field!(joints.adopted.cohesion_mpa), |_| None),
            number("Adopted φ", "°", "", field!(joints.adopted.friction_deg)),
            number("Adopted JRCn", "", "", field!(joints.adopted.jrc)),
            number("Adopted JCSn", "MPa", "", field!(joints.adopted.jcs_mpa)),
            number("Adopted φr", "°", "", field!(joints.adopted.residual_deg)),
            view! { <div class="stacked">{text("Reason", field!(joints.adopted.reason))}</div> }.into_any(),
        ],
    )
}

/// The page.
pub fn bench() -> Bench {
    let design = Results::of(Project::design_part);
    let promise = "Each joint set's roughness and rock give its design values, for Barton-Bandis or Mohr-Coulomb.";
    Bench {
        badge: design.badge(),
        action: when(|project| !is_blank(project), || onward("Write the report", Route::Report.href())),
        data: beginning(),
        inputs: stack([all_sets(), group("This set", [scale_and_stress(), stress_range()]), adopted()]),
        answer: stack([design.lead(), welcome(is_blank, Picture::Joint, promise)]),
        evidence: tabs(
            [Topic::ForMohrCoulomb, Topic::ForBartonBandis, Topic::DesignBasis].map(|topic| design.tab(topic)),
        ),
    }
}
