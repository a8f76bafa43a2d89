//! The fields of a set's strength. An empty one shows the value that is derived or assumed in its place.

use crate::components::form::{Field, choice, derived, field, number, number_or, numbers};
use crate::components::{Results, group, hint, row, stack};
use crate::screens::joint_sets::{rock, scale_and_stress, stand_in, stress_range, unit_choice};
use crate::services::workspace::Workspace;
use base::text::fixed;
use leptos::prelude::*;
use rock::strength::{Basis, Hammer, JrcSource, Rebounds, Settings, Spread, Spreads};
use workbench::features::strength::RockValue;
use workbench::project::Project;

const SOURCES: [(JrcSource, &str); 5] = [
    (JrcSource::Typed, "Automatic"),
    (JrcSource::Profiles, "The profiles"),
    (JrcSource::Scan, "The scans"),
    (JrcSource::ShearTests, "The shear tests"),
    (JrcSource::TiltTest, "A tilt test"),
];

const HAMMERS: [(Option<Hammer>, &str); 6] = [
    (None, "Choose"),
    (Some(Hammer::Down), "Down"),
    (Some(Hammer::SlantingDown), "45° down"),
    (Some(Hammer::Horizontal), "Horizontal"),
    (Some(Hammer::SlantingUp), "45° up"),
    (Some(Hammer::Up), "Up"),
];

fn settings(project: &Project) -> &Settings {
    &project.joints.strength.settings
}

/// The typed JRC, which is hidden while another source is chosen. Typing one ends that choice.
fn typed_jrc() -> Field<Option<f64>> {
    Field::new(
        |project| settings(project).jrc.filter(|_| settings(project).jrc_source == JrcSource::Typed),
        |project, jrc| {
            project.joints.strength.set_own(RockValue::Jrc, jrc);
            project.joints.strength.settings.jrc_source = JrcSource::Typed;
        },
    )
}

fn tilt_test(is_chosen: bool) -> AnyView {
    let fields = || {
        stack([
            number("Tilt angle", "°", "", field!(joints.strength.settings.tilt_deg)),
            number("Upper block's thickness", "m", "", field!(joints.strength.settings.thickness_m)),
        ])
    };
    is_chosen.then(fields).into_any()
}

fn joint(strength: Results) -> AnyView {
    let measured = Signal::derive(move || strength.roughness.get().map_or(String::new(), |(jrc, _)| fixed(jrc, 1)));
    let jcs = stand_in(|project| settings(project).jcs().ok()?);
    let friction = stand_in(|project| settings(project).friction().ok()?);
    group(
        "The joint",
        [
            choice("Roughness from", &SOURCES, field!(joints.strength.settings.jrc_source)),
            number_or("JRC", "", measured, typed_jrc()),
            derived(|project| settings(project).jrc_source == JrcSource::TiltTest, tilt_test),
            number_or("JCS", "MPa", jcs, rock(RockValue::Jcs)),
            number_or("Residual friction angle", "°", friction, rock(RockValue::Friction)),
            scale_and_stress(),
            unit_choice(),
        ],
    )
}

/// The readings on one surface, and the hammer's direction there.
fn readings(which: RockValue, list_label: &str, hammer_label: &str) -> AnyView {
    let is_wall = which == RockValue::WallRebounds;
    let read = move |project: &Project| {
        let Settings { wall, fresh, .. } = settings(project);
        if is_wall { wall.clone() } else { fresh.clone() }
    };
    let write = move |project: &mut Project, rebounds: Rebounds| {
        let Settings { wall, fresh, .. } = &mut project.joints.strength.settings;
        *(if is_wall { wall } else { fresh }) = rebounds;
    };
    let list = Field::new(
        move |project| read(project).readings,
        move |project, readings| {
            write(project, Rebounds { readings, ..read(project) });
            project.joints.strength.claim(which);
        },
    );
    let hammer = Field::new(
        move |project| read(project).hammer,
        move |project, hammer| write(project, Rebounds { hammer, ..read(project) }),
    );
    stack([numbers(list_label, list), choice(hammer_label, &HAMMERS, hammer)])
}

/// All that describes the rock.
pub fn panel(strength: Results) -> AnyView {
    let rebounds = [
        readings(RockValue::WallRebounds, "Rebounds on the joint wall", "Hammer on the wall"),
        readings(RockValue::FreshRebounds, "Rebounds on fresh rock", "Hammer on fresh rock"),
        number("Basic friction angle", "°", "", rock(RockValue::BasicFriction)),
    ];
    stack([joint(strength), group("Or JCS and φr from rebounds", rebounds)])
}

/// "2.0 assumed": the spread that stands in while none is typed.
fn usual_spread(strength: Results, pick: fn(Spreads) -> Option<Spread>) -> Signal<String> {
    let workspace = Workspace::get();
    let spread = move || {
        let settings = settings(&workspace.project.read()).clone();
        let sample = strength.roughness.get().and_then(|(_, sample)| sample);
        let jcs = settings.jcs().ok().flatten().unwrap_or(f64::NAN);
        pick(Spreads::of(&settings, sample, jcs).ok()?).filter(|spread| spread.sd.is_finite())
    };
    let in_words = |spread: Spread| {
        format!("{} {}", fixed(spread.sd, 1), if spread.basis == Basis::Measured { "measured" } else { "assumed" })
    };
    Signal::derive(move || spread().map(in_words).unwrap_or_default())
}

/// What the characteristic strength is drawn with, and the range of its straight line.
pub fn spreads(strength: Results) -> AnyView {
    let spread = |label: &str, unit: &str, pick, field| number_or(label, unit, usual_spread(strength, pick), field);
    let of_equation = |all: Spreads| all.of_profiles.map(|(_, equation)| equation);
    stack([
        row([
            spread("Spread of roughness", "", |all| Some(all.jrc), rock(RockValue::JrcSpread)),
            spread("Error of the equation", "", of_equation, field!(joints.strength.settings.equation_sd)),
            spread(
                "Spread of wall strength",
                "MPa",
                |all| Some(all.jcs_mpa),
                field!(joints.strength.settings.jcs_sd_mpa),
            ),
            spread(
                "Spread of friction",
                "°",
                |all| Some(all.friction_deg),
                field!(joints.strength.settings.friction_sd_deg),
            ),
        ]),
        row([
            stress_range(),
            number("Length of the sample", "m", "", field!(joints.strength.settings.length_m)),
            number("Seed", "", "", field!(joints.strength.settings.seed)),
            hint("A value in italics is derived or assumed. Type your own over it."),
        ]),
    ])
}
