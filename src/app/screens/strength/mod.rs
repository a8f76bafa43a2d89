//! The Strength page.

mod fields;
mod shear_tests;

use super::welcome::{Picture, welcome};
use crate::components::form::{holds, when};
use crate::components::{Bench, Results, Tab, data_input, onward, stack, tabs};
use crate::route::Route;
use workbench::project::{Kind, Project};
use workbench::topic::Topic;

fn is_blank(project: &Project) -> bool {
    project.joints.strength == Default::default()
}

fn has_tests(project: &Project) -> bool {
    !project.sources(Kind::ShearTests).is_empty()
}

/// The page.
pub fn bench() -> Bench {
    let strength = Results::of(Project::strength_part);
    let promise =
        "Roughness, wall strength and friction give a joint's shear strength, and c and φ for a stability program.";
    let has_both = |project: &Project| has_tests(project) && !project.sources(Kind::Profiles).is_empty();
    let parameters = move || stack([fields::spreads(strength), strength.topic(Topic::StrengthParameters)]);
    Bench {
        badge: strength.badge(),
        action: when(|project| !is_blank(project), || onward("To the design values", Route::Design.href())),
        data: data_input(Kind::ShearTests, "Optional: peak stresses or whole curves."),
        inputs: fields::panel(strength),
        answer: stack([
            strength.lead(),
            welcome(is_blank, Picture::Joint, promise),
            when(has_both, shear_tests::label_profiles),
        ]),
        evidence: tabs([
            Tab::new(Topic::StrengthParameters, parameters),
            Tab::new(Topic::TestChoice, shear_tests::choice).when(holds(has_tests)),
            strength.tab(Topic::TestLines),
            strength.tab(Topic::TestCurves),
            strength.tab(Topic::ShearCurve),
            strength.tab(Topic::EnvelopePoints),
        ]),
    }
}
