//! The Forecast page.

use super::welcome::{Picture, welcome};
use super::{drive_editor, study};
use crate::components::form::{Field, field, id_choice, number, slider, when};
use crate::components::{Bench, Results, Tab, data_input, group, onward, results, row, stack, tabs};
use crate::route::Route;
use leptos::prelude::*;
use rock::tunnel::MODELS;
use workbench::features::forecast::ModelChoice;
use workbench::intake::published_inputs;
use workbench::project::{Kind, Project};
use workbench::topic::Topic;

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
    group(
        "The work",
        [
            id_choice("Model", models, field!(forecast.settings.model)),
            number("Utilisation", "%", "", field!(forecast.settings.simulation.utilisation_percent)),
            number("Working hours", "a day", "", field!(forecast.settings.simulation.hours_per_day)),
            number("Tunnel bearing", "°", "for dips", field!(forecast.settings.bearing_deg)),
        ],
    )
}

fn uncertainty() -> AnyView {
    group(
        "Uncertainty",
        [
            number("Lowest utilisation", "%", "no range", field!(forecast.settings.simulation.utilisation_low)),
            number("Highest utilisation", "%", "no range", field!(forecast.settings.simulation.utilisation_high)),
            number("Length of one residual", "m", "automatic", field!(forecast.settings.simulation.residual_length_m)),
            number("Draws", "", "", field!(forecast.settings.simulation.draws)),
            number("Seed", "", "", field!(forecast.settings.simulation.seed)),
        ],
    )
}

fn machine() -> AnyView {
    group(
        "Machine, for a cross-check",
        [
            number("Cutters", "", "", field!(forecast.settings.machine.cutters)),
            number("Thrust on all cutters", "kN", "", field!(forecast.settings.machine.thrust_kn)),
            number("Rotation speed", "rpm", "", field!(forecast.settings.machine.rpm)),
            number("Disc diameter", "mm", "", field!(forecast.settings.machine.disc_diameter_mm)),
            number("Tip width", "mm", "", field!(forecast.settings.machine.tip_width_mm)),
            number("Cutter spacing", "mm", "", field!(forecast.settings.machine.spacing_mm)),
        ],
    )
}

/// A slider for each property of the rock, with every model answering.
fn one_rock() -> AnyView {
    let sliders = published_inputs().into_iter().filter_map(|input| {
        let property = input.role.property()?;
        let field = Field::new(
            move |project| project.forecast.rock.get(property),
            move |project, value| project.forecast.rock.set(property, value),
        );
        Some(slider(input.label(), input.range, field))
    });
    stack([row(sliders.collect::<Vec<_>>()), results(Project::sliders_part)])
}

fn is_open(project: &Project) -> bool {
    project.forecast.source.is_some()
}

/// The page.
pub fn bench() -> Bench {
    let forecast = Results::of(Project::forecast_part);
    let promise =
        "The ground along a planned drive gives the rate in each section, and the duration as P10, P50 and P90.";
    Bench {
        badge: forecast.badge(),
        action: when(is_open, || onward("Write the report", Route::Report.href())),
        data: data_input(
            Kind::Drive,
            "Open a planned drive, or type one: a row for each section, with From and To chainage, BI, UCS, α, DPW and BTS.",
        ),
        inputs: stack([basics(), uncertainty(), machine()]),
        answer: stack([
            welcome(|project| !is_open(project), Picture::Tunnel, promise),
            when(is_open, study::progress),
            forecast.lead(),
        ]),
        evidence: tabs([
            Tab::new(Topic::Drive, drive_editor::view),
            forecast.tab(Topic::Rate),
            forecast.tab(Topic::Uncertainty),
            forecast.tab(Topic::CrossChecks),
            forecast.tab(Topic::ForecastDetails),
            Tab::new(Topic::OneRock, one_rock),
        ]),
    }
}
