//! The bar of joint sets, which stands over every page of the joints, and the fields that those pages share.

use crate::components::form::{Field, choice, derived, field, number, number_or, text, when};
use crate::components::{Bench, DataInput, button, stack};
use crate::services::workspace::Workspace;
use base::text::significant;
use leptos::prelude::*;
use workbench::features::strength::{RockValue, StressUnit};
use workbench::project::{JointSet, Project};

const UNITS: [(StressUnit, &str); 2] = [(StressUnit::Megapascal, "MPa"), (StressUnit::Kilopascal, "kPa")];

/// A value that an example may have filled in, and that becomes the user's own once it is typed.
pub fn rock(which: RockValue) -> Field<Option<f64>> {
    Field::new(
        move |project| which.of(&project.joints.strength.settings),
        move |project, value| project.joints.strength.set_own(which, value),
    )
}

/// What an empty field shows, as that changes with the project.
pub fn stand_in(value: impl Fn(&Project) -> Option<f64> + Send + Sync + 'static) -> Signal<String> {
    let workspace = Workspace::get();
    let shown = move |_: Option<&String>| value(&workspace.project.read()).filter(|value| value.is_finite());
    Memo::new(move |before| shown(before).map_or(String::new(), |value| significant(value, 3))).into()
}

/// A stress in the project's unit. `place` and `otherwise` have it in MPa.
pub fn stress(
    label: &'static str,
    place: fn() -> Field<Option<f64>>,
    otherwise: fn(&Project) -> Option<f64>,
) -> AnyView {
    derived(
        |project| project.stress_unit,
        move |unit| {
            let field = place().through(
                move |mpa| mpa.map(|mpa| unit.typed(mpa)),
                move |typed| Some(typed.map(|typed| typed / unit.per_mpa())),
            );
            number_or(label, unit.symbol(), stand_in(move |project| otherwise(project).map(|mpa| unit.of(mpa))), field)
        },
    )
}

fn design_stress(project: &Project) -> Option<f64> {
    project.joints.strength.settings.stress_mpa().ok()?
}

/// The block size, and the two ways to the design stress.
pub fn scale_and_stress() -> AnyView {
    stack([
        number("Block size", "m", "", rock(RockValue::BlockSize)),
        stress("Normal stress", || rock(RockValue::NormalStress), design_stress),
        number("Or cover", "m", "", rock(RockValue::Cover)),
        number("Unit weight", "kN/m³", "", rock(RockValue::UnitWeight)),
    ])
}

/// The range of stress over which c and φ hold.
pub fn stress_range() -> AnyView {
    stack([
        stress("Stress range from", || field!(joints.strength.settings.range_from_mpa), |_| Some(0.0)),
        stress("Stress range to", || field!(joints.strength.settings.range_to_mpa), design_stress),
    ])
}

/// kPa or MPa.
pub fn unit_choice() -> AnyView {
    choice("Stresses in", &UNITS, field!(stress_unit))
}

/// A button for each set, which opens it.
fn chips() -> AnyView {
    let workspace = Workspace::get();
    let open = Memo::new(move |_| workspace.project.read().joints.open_id());
    let chip = move |(id, title): (u32, String)| {
        let is_open = move || (open.get() == id).to_string();
        let turn = move |_| workspace.edit(|project| project.joints.open(id));
        view! { <button type="button" aria-pressed=is_open on:click=turn>{title}</button> }
    };
    derived(
        |project| project.titled_sets().into_iter().map(|(id, title, _)| (id, title)).collect::<Vec<_>>(),
        move |sets| sets.into_iter().map(chip).collect_view().into_any(),
    )
}

fn bar() -> AnyView {
    let workspace = Workspace::get();
    let add = move || workspace.edit(|project| project.joints.add(JointSet::default()));
    let remove = move || workspace.edit(|project| project.joints.remove_open(JointSet::default()));
    view! {
        <section class="set-bar" aria-label="Joint sets">
            <div class="chips">{chips()}</div>
            <div class="tools">
                {button("Add a set", add)}
                {when(|project| project.joints.all().count() > 1, move || button("Remove the set", remove))}
            </div>
            {text("Set name", field!(joints.name))}
            {number("Dip", "°", "", rock(RockValue::Dip))}
            {number("Dip direction", "°", "", rock(RockValue::DipDirection))}
        </section>
    }
    .into_any()
}

/// A page with the bar at the top of its stage.
pub fn with_bar(bench: Bench) -> Bench {
    let DataInput { card, messages } = bench.data;
    Bench { data: DataInput { card, messages: stack([bar(), messages]) }, ..bench }
}
