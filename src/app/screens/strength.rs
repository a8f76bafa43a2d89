//! The Strength page.

use super::welcome::{Picture, welcome};
use crate::components::form::{Field, choice, derived, field, number, when};
use crate::components::{Bench, Results, button, data_input, group, hint, onward, outcome, row, stack, tabs};
use crate::route::Route;
use crate::services::activity::Activity;
use crate::services::intake::Intake;
use crate::services::workspace::Workspace;
use leptos::prelude::*;
use rock::strength::JrcSource;
use workbench::features::strength::{LabelsFromTests, RockValue};
use workbench::job::Runner;
use workbench::project::{Kind, Part, Project};
use workbench::topic::Topic;

const SOURCES: [(JrcSource, &str); 4] = [
    (JrcSource::Typed, "Typed"),
    (JrcSource::Profiles, "The open profiles"),
    (JrcSource::Scan, "Sections of the scan"),
    (JrcSource::TiltTest, "A tilt test"),
];

/// A value that the example may have filled in, and that becomes the user's own once it is typed.
fn rock(which: RockValue) -> Field<Option<f64>> {
    Field::new(
        move |project| which.of(&project.joints.strength.settings),
        move |project, value| project.joints.strength.set_own(which, value),
    )
}

fn jrc_fields(source: JrcSource) -> AnyView {
    match source {
        JrcSource::Typed => number("JRC", "", "", rock(RockValue::Jrc)),
        JrcSource::TiltTest => stack([
            number("Tilt angle", "°", "", field!(joints.strength.settings.tilt_deg)),
            number("Upper block's thickness", "m", "", field!(joints.strength.settings.thickness_m)),
            number("Block's unit weight", "kN/m³", "", field!(joints.strength.settings.unit_weight)),
        ]),
        JrcSource::Profiles | JrcSource::Scan => ().into_any(),
    }
}

fn joint() -> AnyView {
    group(
        "The joint",
        [
            choice("Roughness from", &SOURCES, field!(joints.strength.settings.jrc_source)),
            derived(|project| project.joints.strength.settings.jrc_source, jrc_fields),
            number("JCS", "MPa", "", rock(RockValue::Jcs)),
            number("Residual friction angle", "°", "", rock(RockValue::Friction)),
            number("Normal stress", "MPa", "", field!(joints.strength.settings.normal_mpa)),
            number("Block size", "m", "laboratory", field!(joints.strength.settings.block_m)),
        ],
    )
}

fn rebounds() -> AnyView {
    group(
        "Or JCS and φr from rebounds",
        [
            number("Rebound on the joint wall", "", "", field!(joints.strength.settings.wall_rebound)),
            number("Rebound on fresh rock", "", "", field!(joints.strength.settings.fresh_rebound)),
            number("Unit weight", "kN/m³", "", field!(joints.strength.settings.unit_weight)),
            number("Basic friction angle", "°", "", field!(joints.strength.settings.basic_friction_deg)),
        ],
    )
}

fn spreads() -> AnyView {
    group(
        "Spreads and ranges",
        [
            number("Spread of roughness", "", "none", rock(RockValue::JrcSpread)),
            number("Spread of wall strength", "MPa", "none", field!(joints.strength.settings.jcs_sd_mpa)),
            number("Spread of friction", "°", "none", field!(joints.strength.settings.friction_sd_deg)),
            number("Length of the sample", "m", "", field!(joints.strength.settings.length_m)),
            number("Stress range from", "MPa", "0", field!(joints.strength.settings.range_from_mpa)),
            number("Stress range to", "MPa", "2 σn", field!(joints.strength.settings.range_to_mpa)),
            number("Seed", "", "", field!(joints.strength.settings.seed)),
        ],
    )
}

fn label_profiles() -> AnyView {
    let workspace = Workspace::get();
    let activity = Activity::new("Preparing");
    let of_profiles = Intake::get(Kind::Profiles);
    let send = move || {
        activity.start(async move |pool| {
            let job = |project: &Project| LabelsFromTests(project.strength_input(), project.joints.profiles.clone());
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

fn is_blank(project: &Project) -> bool {
    project.joints.strength == Default::default()
}

/// The page.
pub fn bench() -> Bench {
    let strength = Results::of(|project| Some(Part::Strength(project.strength_input())));
    let promise =
        "Roughness, wall strength and friction give a joint's shear strength, and c and φ for a stability program.";
    let has_both =
        |project: &Project| project.joints.strength.source.is_some() && !project.joints.profiles.sources.is_empty();
    Bench {
        badge: strength.badge(),
        action: when(|project| !is_blank(project), || onward("Write the report", Route::Report.href())),
        data: data_input(Kind::ShearTests, "Optional: normal and peak shear stresses, to check the envelope."),
        inputs: stack([joint(), rebounds(), spreads()]),
        answer: stack([strength.lead(), welcome(is_blank, Picture::Joint, promise), when(has_both, label_profiles)]),
        evidence: tabs(
            [Topic::StrengthParameters, Topic::ShearCurve, Topic::EnvelopePoints].map(|topic| strength.tab(topic)),
        ),
    }
}
