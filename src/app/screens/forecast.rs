//! The Forecast page.

use super::{drive_editor, study};
use crate::components::form::{Field, field, id_choice, number, slider, when};
use crate::components::{data_input, folded, heading, hint, results, row, stack};
use leptos::prelude::*;
use rock::tunnel::MODELS;
use workbench::features::forecast::ModelChoice;
use workbench::intake::published_inputs;
use workbench::project::{Kind, Project};

/// Every model that the forecast can use. The chosen one stays in view after it has gone, so that the list never claims another.
fn models(project: &Project) -> Vec<(ModelChoice, String)> {
    let mut options = vec![(ModelChoice::Automatic, "Automatic".into())];
    options.extend(MODELS.iter().map(|model| (ModelChoice::Published(model.id.into()), model.title())));
    let has_several = project.rate_studies().count() > 1;
    for (id, title, study) in project.rate_studies() {
        for model in study.entries.iter().map(|entry| &entry.candidate.id) {
            let name = if has_several { format!("{} of {title}", model.name()) } else { model.name() };
            options.push((ModelChoice::OfStudy(id, model.clone()), name));
        }
    }
    if let chosen @ ModelChoice::OfStudy(study, model) = &project.forecast.settings.model
        && options.iter().all(|(option, _)| option != chosen)
    {
        let is_gone = project.study.all().all(|(id, _)| id != *study);
        options.push((chosen.clone(), model.name() + if is_gone { " (study removed)" } else { "" }));
    }
    options
}

fn basics() -> AnyView {
    row([
        id_choice("Model", models, field!(forecast.settings.model)),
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
    let sliders = published_inputs().into_iter().filter_map(|input| {
        let property = input.role.property()?;
        let field = Field::new(
            move |project| project.forecast.rock.get(property),
            move |project, value| project.forecast.rock.set(property, value),
        );
        Some(slider(input.label(), input.range, field))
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
        results(Project::sliders_part),
    ])
}
