//! The Forecast page.

use super::{drive_editor, study};
use crate::components::form::{Field, field, named_choice, number, slider, when};
use crate::components::{data_input, folded, heading, hint, results, row, stack};
use crate::services::workspace::Workspace;
use leptos::prelude::*;
use rockbench::import::Kind;
use rockbench::pages::Part;
use rockbench::project::Project;
use rockbench::tunnel::{MODELS, published_inputs};

fn basics() -> AnyView {
    let (workspace, fitted) = (Workspace::get(), study::models(|_| true));
    let names = move || {
        let own =
            if workspace.project.with(|project| project.rate_study().is_some()) { fitted.get() } else { Vec::new() };
        MODELS.iter().map(|model| model.title()).chain(own).collect()
    };
    row([
        named_choice("Model", Some("Automatic"), Signal::derive(names), field!(forecast.settings.model)),
        number("Utilisation", "%", "", field!(forecast.settings.simulation.utilisation_percent)),
        number("Working hours", "a day", "", field!(forecast.settings.simulation.hours_per_day)),
        number("Tunnel bearing", "°", "for dips", field!(forecast.settings.bearing_deg)),
    ])
}

fn uncertainty() -> AnyView {
    stack([
        row([
            number("Lowest utilisation", "%", "no range", field!(forecast.settings.simulation.utilisation_low)),
            number("Highest utilisation", "%", "no range", field!(forecast.settings.simulation.utilisation_high)),
            number(
                "Length of one residual",
                "m",
                "log's spacing",
                field!(forecast.settings.simulation.residual_length_m),
            ),
            number("Draws", "", "", field!(forecast.settings.simulation.draws)),
            number("Seed", "", "", field!(forecast.settings.simulation.seed)),
        ]),
        hint(
            "Give the ground's ranges as columns such as “UCS min” and “UCS max”. Every range is triangular about its likeliest value.",
        ),
    ])
}

fn machine() -> AnyView {
    row([
        number("Cutters", "", "", field!(forecast.settings.machine.cutters)),
        number("Thrust on all cutters", "kN", "", field!(forecast.settings.machine.thrust_kn)),
        number("Rotation speed", "rpm", "", field!(forecast.settings.machine.rpm)),
        number("Disc diameter", "mm", "", field!(forecast.settings.machine.disc_diameter_mm)),
        number("Tip width", "mm", "", field!(forecast.settings.machine.tip_width_mm)),
        number("Cutter spacing", "mm", "", field!(forecast.settings.machine.spacing_mm)),
    ])
}

pub fn page() -> AnyView {
    let open = || {
        stack([
            basics(),
            folded("Uncertainty", uncertainty),
            folded("Machine, for the CSM cross-check", machine),
            study::progress(),
            results(Project::forecast_part),
        ])
    };
    let sliders = published_inputs().into_iter().enumerate().map(|(k, input)| {
        slider(
            input.label(),
            input.range,
            Field::new(move |project| project.rock()[k], move |project, value| project.forecast.rock[k] = Some(value)),
        )
    });
    stack([
        data_input(
            Kind::Drive,
            "Open a planned drive to get its duration: one row per section, with From and To chainage, BI, UCS, α, DPW and BTS.",
        ),
        folded("Edit the drive, or add measured rates", drive_editor::view),
        when(|project| project.forecast.source.is_some(), open),
        heading("Try one rock"),
        row(sliders.collect::<Vec<_>>()),
        results(|project| Some(Part::Sliders(project.rock(), project.rate_study().cloned()))),
    ])
}
