//! The tables of the Forecast page.

use super::columns::DriveTable;
use super::input::Input;
use super::model::ModelInUse;
use super::settings::Settings;
use crate::intake::{Variable, published_inputs};
use crate::present::given;
use base::Result;
use base::stats::Span;
use base::text::{count, fixed, significant};
use document::{Document, ResultTable};
use rock::tunnel::checks::CrossCheck;
use rock::tunnel::forecast::{Forecast, percentiles};
use rock::tunnel::{Drive, Ground, Property, Published, Section};

/// The rate and time of each section. Without a `forecast` there are no intervals.
pub(super) fn section_table(
    drive: &Drive,
    flags: &[Vec<String>],
    rates: &[f64],
    hours: &[f64],
    forecast: Option<&Forecast>,
    per_day: f64,
) -> ResultTable {
    let sections = &drive.sections;
    let end = |end: fn(&Span) -> f64| {
        (0..sections.len()).map(move |i| forecast.map_or(f64::NAN, |forecast| end(&forecast.intervals[i])))
    };
    let remarks = |i: usize| {
        let status = if hours[i].is_nan() {
            Some("Error: the rate is not positive")
        } else {
            sections[i].measured.map(|_| "Bored, as measured")
        };
        status.map(String::from).into_iter().chain(flags[i].iter().cloned()).collect::<Vec<_>>().join("; ")
    };
    ResultTable::new("Forecast by section", "Section", sections.iter().map(|section| &section.name))
        .fixed("ROP (m/h)", 2, rates.iter().copied())
        .number("Boring hours", hours.iter().copied())
        .fixed("Lower (m/h)", 2, end(|span| span.low))
        .fixed("Upper (m/h)", 2, end(|span| span.high))
        .number("Length (m)", sections.iter().map(Section::length_m))
        .fixed(
            "Advance (m/day)",
            1,
            sections.iter().zip(hours).map(|(section, hours)| section.length_m() / hours * per_day),
        )
        .fixed("Days", 1, hours.iter().map(|hours| hours / per_day))
        .text("Flags", (0..sections.len()).map(remarks))
}

/// The forecast's own rates, beside those of independent methods.
pub(super) fn cross_checks(settings: &Settings, table: &DriveTable, own: CrossCheck, document: &mut Document) {
    let drive = &table.drive;
    let Ok(ground) = table.ground(&published_inputs(), settings.bearing_deg, &mut Vec::new()) else {
        return document.text("The cross-checks need BI, UCS, α, DPW and BTS for every section.");
    };
    // The machine serves this cross-check alone, so a fault in it does not hold up the forecast.
    let by_csm = match settings.machine.check() {
        Ok(()) => CrossCheck::by_csm(drive, &ground, &settings.machine),
        Err(fault) => {
            document.fail(fault);
            None
        }
    };
    let csm = if by_csm.is_some() {
        "CSM (Rostami 1997) is for intact rock, and ignores joints."
    } else {
        "Describe the machine to add the CSM model."
    };
    let mut results = ResultTable::new("Cross-checks", "Section", drive.sections.iter().map(|section| &section.name));
    let mut totals = Vec::new();
    for CrossCheck { method, rates, hours } in [own, CrossCheck::by_yagiz(drive, &ground)].into_iter().chain(by_csm) {
        totals.push(format!("{method} {}", significant(hours, 3)));
        results = results.fixed(format!("{method} (m/h)"), 2, rates);
    }
    let alphas = (0..drive.sections.len()).map(|section| ground.property(section, Property::Alpha));
    let footnote = format!("Boring hours in all, without recalibration: {}. {csm}", totals.join(", "));
    document.table(results.fixed("α used (°)", 1, alphas).footnote(footnote));
}

/// The duration with and without the measured rates.
pub(super) fn recalibration(before: &Forecast, after: &Forecast) -> ResultTable {
    let both = [before, after];
    let days = |k: usize| both.map(|forecast| percentiles(&forecast.days)[k]);
    let footnote = "The site factor is the model's hours over the measured hours on the bored sections. It \
        multiplies the rate on the rest, and is less certain the less has been bored.";
    ResultTable::new("Recalibration to the measured rates", "Forecast", ["Before", "After"])
        .fixed("Site factor", 2, both.map(|forecast| forecast.site_factor))
        .fixed("Total hours", 0, both.map(|forecast| forecast.hours.iter().sum()))
        .fixed("P10 (days)", 1, days(0))
        .fixed("P50 (days)", 1, days(1))
        .fixed("P90 (days)", 1, days(2))
        .footnote(footnote)
}

/// Adds the numbers behind the charts of the duration and of its uncertainty.
pub(super) fn duration_tables(forecast: &Forecast, per_day: f64, document: &mut Document) {
    let best = forecast.hours.iter().sum::<f64>() / per_day;
    let [p10, p50, p90] = percentiles(&forecast.days);
    let duration = ResultTable::new("Duration of the drive", "Estimate", ["Best estimate", "P10", "P50", "P90"]);
    document.table(duration.fixed("Working days", 1, [best, p10, p50, p90]).folded());
    let drivers =
        ResultTable::new("Sources of uncertainty", "Source", forecast.drivers.iter().map(|(source, _)| source));
    document
        .table(drivers.fixed("P10 to P90, alone (days)", 1, forecast.drivers.iter().map(|&(_, days)| days)).folded());
}

/// The inputs as the model took them, with their ranges where any is given.
pub(super) fn ground_table(drive: &Drive, ground: &Ground, inputs: &[Variable]) -> ResultTable {
    let mut table =
        ResultTable::new("Ground by section", "Section", drive.sections.iter().map(|section| &section.name));
    for (index, input) in inputs.iter().enumerate() {
        let values = ground.values.column(index);
        table = table.number(input.label(), values.iter().map(|value| value.likely));
        if ground.has_range(index) {
            table = table
                .number(input.qualified(&format!("{} min", input.name)), values.iter().map(|value| value.low))
                .number(input.qualified(&format!("{} max", input.name)), values.iter().map(|value| value.high));
        }
    }
    table
}

/// The model and the settings, for the record. What was not given is left out.
pub(super) fn basis(input: &Input, in_use: &ModelInUse, residual_m: &str) -> Result<ResultTable> {
    let ModelInUse { model, inputs, name, published, .. } = in_use;
    let Settings { simulation: settings, machine, .. } = &input.settings;
    let equation = published.map(Published::fitted).transpose()?;
    let names: Vec<String> = inputs.iter().map(|input| input.name.clone()).collect();
    let listed = |values: &[Option<f64>]| values.iter().map(|&value| given(value, "–")).collect::<Vec<_>>().join(", ");
    let utilisation = [settings.utilisation_low, Some(settings.utilisation_percent), settings.utilisation_high];
    let machine = [
        machine.cutters,
        machine.thrust_kn,
        machine.rpm,
        machine.disc_diameter_mm,
        machine.tip_width_mm,
        machine.spacing_mm,
    ];
    let facts = [
        ("Model", equation.map_or(name.clone(), |fitted| format!("{name}: ROP = {}", fitted.text(&names, 5)))),
        ("Utilisation: lowest, likeliest, highest (%)", listed(&utilisation)),
        ("Working hours a day", settings.hours_per_day.to_string()),
        ("Scatter of ln ROP", format!("{} per {residual_m} m", fixed(model.residual_sd, 3))),
        ("Bearing (°)", given(input.settings.bearing_deg, "Not given")),
        ("Cutters, thrust (kN), rpm, disc, tip, spacing (mm)", listed(&machine)),
        ("Draws and seed", format!("{}, seed {}", count(settings.draws as usize, "draw"), settings.seed)),
    ];
    let stated: Vec<_> = facts.into_iter().filter(|(_, value)| value.contains(char::is_alphanumeric)).collect();
    Ok(ResultTable::facts("Basis of the forecast", &stated))
}
