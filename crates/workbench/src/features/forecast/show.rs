//! The Forecast page: rate by section, and the drive's duration.

use super::charts;
use super::columns::DriveTable;
use super::input::Input;
use super::model::ModelInUse;
use super::tables::{basis, cross_checks, duration_tables, ground_table, recalibration, section_table};
use crate::intake::Variable;
use crate::job::Context;
use crate::present::mark_synthetic;
use crate::topic::Topic;
use base::text::{fixed, list, significant};
use base::{Error, Notice, NoticeKind, Result, error};
use document::{Document, Figure};
use rock::tunnel::checks::CrossCheck;
use rock::tunnel::forecast::{self, Forecast, Simulation, percentiles};
use rock::tunnel::{Drive, GroundFlag};

/// A flag on a section's ground, in words.
fn describe(flag: &GroundFlag, inputs: &[Variable]) -> String {
    match *flag {
        GroundFlag::AlphaRaised { from, to } => {
            format!("α {from:.1}° is evaluated at {}°, the smallest of the calibration", significant(to, 3))
        }
        GroundFlag::Outside { input, value } => inputs[input].outside(value),
    }
}

/// "A, C and D": some sections by name.
fn named(drive: &Drive, sections: &[usize]) -> String {
    list(&sections.iter().map(|&section| &drive.sections[section].name).collect::<Vec<_>>(), 8)
}

/// A duration to three digits: "446 days", "68.8 days".
fn in_days(days: f64) -> String {
    format!("{} days", significant(days, 3))
}

/// The duration, its percentiles and the boring hours.
fn headline(drive: &Drive, forecast: &Forecast, settings: &forecast::Settings, model: &str) -> [Figure; 5] {
    let per_day = settings.boring_per_day(None);
    let hours: f64 = forecast.hours.iter().sum();
    let [p10, p50, p90] = percentiles(&forecast.days);
    let working =
        format!("At {} % utilisation and {} hours a day", settings.utilisation_percent, settings.hours_per_day);
    let percentile = |name: &str, days: f64, detail: &str| Figure::new(name, in_days(days), detail);
    let advance = fixed(drive.length_m() / hours * per_day, 1);
    [
        Figure::new("Duration", in_days(hours / per_day), working),
        percentile("P10", p10, "A 1 in 10 chance of being quicker"),
        percentile("P50", p50, "As likely to be quicker as slower"),
        percentile("P90", p90, "A 1 in 10 chance of being slower"),
        Figure::new(
            "Boring hours",
            significant(hours, 3),
            format!("{} m by {model}, {advance} m a day", significant(drive.length_m(), 6)),
        ),
    ]
}

/// The reasons to doubt the forecast, and what its band leaves out.
fn doubts(simulation: &Simulation, forecast: &Forecast, of_model: &[Notice], document: &mut Document) {
    let Simulation { drive, ground, settings, .. } = simulation;
    let flagged: Vec<usize> = (0..drive.sections.len()).filter(|&section| !ground.flags[section].is_empty()).collect();
    if !flagged.is_empty() {
        let warning = format!(
            "Section {}: an input lies outside the model's calibration. See the flags in the table.",
            named(drive, &flagged)
        );
        document.warn(NoticeKind::OutOfRange, warning);
    }
    if !forecast.stalls.is_empty() {
        let sections = named(drive, &forecast.stalls);
        let warning = format!(
            "Section {sections}: the rate is not positive in some draws, and is held at 5 % of its \
             best estimate there. P90 is not reliable."
        );
        document.warn(NoticeKind::Doubtful, warning);
    }
    document.notices(of_model);
    let ground_has_range = (0..ground.inputs.len()).any(|input| ground.has_range(input));
    let without_range = match (settings.has_utilisation_range(), ground_has_range) {
        (true, true) => return,
        (true, false) => "the ground",
        (false, true) => "the utilisation",
        (false, false) => "the utilisation or for the ground",
    };
    document.note(
        NoticeKind::Basis,
        format!("No range is given for {without_range}, so the band leaves that uncertainty out."),
    );
}

/// The refusal when a model's rate is not positive on the `failed` sections.
fn no_duration(drive: &Drive, failed: &[usize], model: &str) -> Error {
    let sections = named(drive, failed);
    let problem = format!("{model} gives a rate that is not positive, so the drive has no duration");
    error!(NoResult, "Section {sections}: {problem}. Check the inputs there, or choose another model.")
}

/// The forecast of a drive.
pub fn show(input: &Input, context: &Context) -> Result<Document> {
    let settings = &input.settings.simulation;
    settings.check()?;
    let table = DriveTable::load(&input.source, context)?;
    let drive = &table.drive;
    let in_use = ModelInUse::choose(&input.settings.model, &input.studies, &table, context)?;
    let ModelInUse { model, inputs, name, .. } = &in_use;
    let mut notices = table.notices.clone();
    let ground = &table.ground(inputs, input.settings.bearing_deg, &mut notices)?;
    let flags: Vec<Vec<String>> =
        ground.flags.iter().map(|flags| flags.iter().map(|flag| describe(flag, inputs)).collect()).collect();
    let per_day = settings.boring_per_day(None);
    let mut document = Document::default();

    let rates = model.best.predict(ground.likely().view());
    let hours = drive.hours_at(&rates);
    let failed: Vec<usize> = (0..hours.len()).filter(|&section| hours[section].is_nan()).collect();
    if !failed.is_empty() {
        document.fail(no_duration(drive, &failed, name));
        document.table(section_table(drive, &flags, &rates, &hours, None, per_day));
        return Ok(document);
    }

    let simulation = Simulation { drive, ground, model, settings, recalibrate: true };
    let forecast = simulation.run();
    let has_measured = drive.sections.iter().any(|section| section.measured.is_some());
    let before = has_measured.then(|| Simulation { recalibrate: false, ..simulation }.run());
    document.figures(headline(drive, &forecast, settings, name));
    mark_synthetic(&mut document, [&input.source]);
    doubts(&simulation, &forecast, &in_use.notices, &mut document);
    document.notices(&notices);
    document.chart(charts::programme(drive, &forecast, before.as_ref()));
    let residual_m = significant(settings.residual_length_m.unwrap_or(model.spacing_m), 3);
    let footnote = format!(
        "Lower and Upper bound the rate over any {residual_m} m of the section, nine times in \
         ten. Duration is Σ length / (ROP × utilisation)."
    );
    document.table(
        section_table(drive, &flags, &forecast.rates, &forecast.hours, Some(&forecast), per_day).footnote(footnote),
    );
    if let Some(before) = &before {
        document.table(recalibration(before, &forecast));
    }
    charts::evidence(drive, &forecast, before.as_ref(), &mut document);
    duration_tables(&forecast, per_day, &mut document);
    document.heading(Topic::CrossChecks);
    cross_checks(&input.settings, &table, CrossCheck::new(name, drive, rates), &mut document);
    document.heading(Topic::ForecastDetails);
    document.table(basis(input, &in_use, &residual_m)?);
    document.table(ground_table(drive, ground, inputs));
    Ok(document)
}
