//! The Forecast page: rate by section, and the drive's duration.

use super::forecast_model::{ModelInUse, RateStudy, published};
use super::{given, mark_synthetic};
use crate::chart::{Axis, Chart, Mark, Shape};
use crate::document::{Document, Figure, Notice, ResultTable, count, fixed, list, significant};
use crate::import::{Kind, Sheet, Source};
use crate::job::Context;
use crate::learn::Predict;
use crate::stats::{order, pick};
use crate::study::Study;
use crate::tunnel::checks::{Machine, yagiz};
use crate::tunnel::forecast::{self, Forecast, Simulation, percentiles};
use crate::tunnel::{self, Drive, Ground, MODELS, Section};
use crate::{Result, error};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// A published fit or a model of the study, by name. Empty for the default.
    pub model: String,
    pub bearing_deg: Option<f64>,
    pub simulation: forecast::Settings,
    pub machine: Machine,
}

impl Settings {
    /// The study, if the model may come from it. A synthetic one is used only when asked for by name.
    pub fn study_in_use<'a>(&self, study: Option<&'a Study>) -> Option<&'a Study> {
        study.filter(|study| study.entry(&self.model).is_some() || (self.model.is_empty() && !study.source.synthetic))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub source: Source,
    pub settings: Settings,
    pub study: RateStudy,
}

/// A value that holds over each section, as a line along the drive.
fn steps(sections: &[Section], value: impl Fn(usize) -> f64) -> Vec<[f64; 2]> {
    sections
        .iter()
        .enumerate()
        .flat_map(|(i, section)| [[section.from_m, value(i)], [section.to_m, value(i)]])
        .collect()
}

fn section_table(
    drive: &Drive,
    ground: &Ground,
    rates: &[f64],
    hours: &[f64],
    forecast: Option<&Forecast>,
    per_day: f64,
) -> ResultTable {
    let sections = &drive.sections;
    let end = |end: fn(&crate::stats::Span) -> f64| {
        (0..sections.len()).map(move |i| forecast.map_or(f64::NAN, |forecast| end(&forecast.intervals[i])))
    };
    let flags = |i: usize| {
        let status = if hours[i].is_nan() {
            Some("Error: the rate is not positive")
        } else {
            sections[i].measured.map(|_| "Bored, as measured")
        };
        status.map(String::from).into_iter().chain(ground.flags[i].iter().cloned()).collect::<Vec<_>>().join("; ")
    };
    ResultTable::new("Forecast by section", "Section", sections.iter().map(|section| &section.name))
        .fixed("ROP (m/h)", 4, rates.iter().copied())
        .fixed("Boring hours", 2, hours.iter().copied())
        .fixed("Lower (m/h)", 2, end(|span| span.low))
        .fixed("Upper (m/h)", 2, end(|span| span.high))
        .number("Length (m)", sections.iter().map(Section::length_m))
        .fixed(
            "Advance (m/day)",
            1,
            sections.iter().zip(hours).map(|(section, hours)| section.length_m() / hours * per_day),
        )
        .fixed("Days", 2, hours.iter().map(|hours| hours / per_day))
        .text("Flags", (0..sections.len()).map(flags))
}

fn charts(drive: &Drive, forecast: &Forecast, before: Option<&Forecast>, document: &mut Document) {
    let sections = &drive.sections;
    let edge = |end: fn(&crate::stats::Span) -> f64| {
        steps(sections, |i| Some(end(&forecast.intervals[i])).filter(|v| v.is_finite()).unwrap_or(forecast.rates[i]))
    };
    let mut rates = Chart::new("Rate along the drive", "Chainage (m)", "ROP (m/h)").band(
        "90 % interval",
        0,
        edge(|span| span.low),
        edge(|span| span.high),
    );
    let line = |forecast: &Forecast, k: usize| {
        forecast.progress.iter().map(|(chainage, days)| [*chainage, days[k]]).collect::<Vec<_>>()
    };
    let mut time = Chart::new("Time against chainage", "Chainage (m)", Axis::from("Working days").from_zero()).band(
        "P10 to P90",
        0,
        line(forecast, 0),
        line(forecast, 2),
    );
    if let Some(before) = before {
        rates = rates.dashes("Before recalibration", 1, steps(sections, |i| before.rates[i]));
        time = time.dashes("P50 before recalibration", 1, line(before, 1));
    }
    document.chart(rates.line("Best estimate", 0, steps(sections, |i| forecast.rates[i])));
    document.chart(time.line("P50", 0, line(forecast, 1)));
    let histogram = Chart::histogram("Distribution of the duration", "Working days", "Draws", &forecast.days);
    let top = crate::stats::Span::of(histogram.series[0].points.iter().map(|point| point[1])).high;
    let marks = ["P10", "P50", "P90"].into_iter().zip(percentiles(&forecast.days)).enumerate();
    document.chart(
        marks.fold(histogram, |chart, (k, (name, days))| {
            chart.dashes(name, [2, 6, 1][k], vec![[days, 0.0], [days, top]])
        }),
    );
    let (names, widths): (Vec<String>, Vec<f64>) = forecast.drivers.iter().cloned().unzip();
    document.chart(Chart::bars(
        "What drives the uncertainty",
        "Days from P10 to P90, each source alone",
        &names,
        &[("", widths)],
    ));
    let worst: Vec<usize> = order(&forecast.section_shares).into_iter().rev().take(8).collect();
    let names: Vec<String> = worst.iter().map(|&i| sections[i].name.clone()).collect();
    document.chart(Chart::bars(
        "Sections that add most uncertainty",
        "Share of the variance of boring hours (%)",
        &names,
        &[("", pick(&forecast.section_shares, &worst))],
    ));
}

fn cross_checks(input: &Input, sheet: &Sheet, drive: &Drive, model: (&str, &[f64]), document: &mut Document) {
    let Ok(ground) = drive.ground(sheet, &tunnel::published_inputs(), input.settings.bearing_deg, &mut Vec::new())
    else {
        return document.text("The cross-checks need BI, UCS, α, DPW and BTS for every section.");
    };
    let rocks: Vec<[f64; 5]> = ground.likely.rows().into_iter().map(|row| std::array::from_fn(|k| row[k])).collect();
    let mut methods =
        vec![(model.0, model.1.to_vec()), ("Yagiz 2008", rocks.iter().map(|rock| yagiz(*rock)).collect())];
    methods.extend(
        rocks
            .iter()
            .map(|rock| input.settings.machine.rate(rock[1], rock[4]))
            .collect::<Option<Vec<f64>>>()
            .map(|rates| ("CSM", rates)),
    );
    let hours = |rates: &[f64]| {
        drive
            .sections
            .iter()
            .zip(rates)
            .map(|(section, &rate)| if rate > 0.0 { section.length_m() / rate } else { f64::NAN })
            .sum::<f64>()
    };
    let totals: Vec<String> =
        methods.iter().map(|(name, rates)| format!("{name} {}", fixed(hours(rates), 1))).collect();
    let csm = if methods.len() > 2 {
        "CSM (Rostami 1997) is for intact rock, and ignores joints."
    } else {
        "Describe the machine to add the CSM model."
    };
    let table = ResultTable::new("Cross-checks", "Section", drive.sections.iter().map(|section| &section.name));
    let table = methods.into_iter().fold(table, |table, (name, rates)| table.fixed(format!("{name} (m/h)"), 3, rates));
    document.table(
        table
            .fixed("α used (°)", 1, rocks.iter().map(|rock| rock[2]))
            .footnote(format!("Boring hours in all, without recalibration: {}. {csm}", totals.join(", "))),
    );
}

fn recalibration(before: &Forecast, after: &Forecast) -> ResultTable {
    let both = [before, after];
    let days = |k: usize| both.map(|forecast| percentiles(&forecast.days)[k]);
    ResultTable::new("Recalibration to the measured rates", "Forecast", ["Before", "After"])
        .fixed("Site factor", 3, both.map(|forecast| forecast.site_factor))
        .fixed("Total hours", 1, both.map(|forecast| forecast.hours.iter().sum()))
        .fixed("P10 (days)", 1, days(0))
        .fixed("P50 (days)", 1, days(1))
        .fixed("P90 (days)", 1, days(2))
        .footnote("The site factor is the model's hours over the measured hours on the bored sections. It multiplies the rate on the rest, and is less certain the less has been bored.")
}

pub(super) fn show(input: &Input, context: &Context) -> Result<Document> {
    let (settings, mut document) = (&input.settings.simulation, Document::default());
    settings.check()?;
    input.settings.machine.check()?;
    let sheet = Kind::Drive.sheet(&input.source, context)?;
    let ModelInUse { model, name, notices: model_notices } =
        ModelInUse::choose(&input.settings.model, &input.study, &sheet, context)?;
    let drive = Drive::read(&sheet)?;
    let mut notices = drive.notices.clone();
    let ground = drive.ground(&sheet, &model.inputs, input.settings.bearing_deg, &mut notices)?;
    let (rates, per_day) = (model.best.predict(ground.likely.view()), settings.boring_per_day(None));
    let named = |sections: &[usize]| list(&sections.iter().map(|&i| &drive.sections[i].name).collect::<Vec<_>>(), 8);
    let failed: Vec<usize> = (0..rates.len()).filter(|&i| !(rates[i] > 0.0 && rates[i].is_finite())).collect();
    if !failed.is_empty() {
        let hours: Vec<f64> = (0..rates.len())
            .map(|i| if failed.contains(&i) { f64::NAN } else { drive.sections[i].length_m() / rates[i] })
            .collect();
        let text = error!(
            "Section {}: {name} gives a rate that is not positive, so the drive has no duration. Check the inputs there, or choose another model.",
            named(&failed)
        );
        document.notices(&[Notice::Error(text.to_string())]);
        document.table(section_table(&drive, &ground, &rates, &hours, None, per_day));
        return Ok(document);
    }
    let run = |recalibrate| Simulation { drive: &drive, ground: &ground, model: &model, settings, recalibrate }.run();
    let before = drive.sections.iter().any(|section| section.measured.is_some()).then(|| run(false));
    let forecast = run(true);
    let (hours, [p10, p50, p90]) = (forecast.hours.iter().sum::<f64>(), percentiles(&forecast.days));
    let working =
        format!("At {} % utilisation and {} hours a day", settings.utilisation_percent, settings.hours_per_day);
    let percentile =
        |name: &str, days: f64, detail: &str| Figure::new(name, format!("{} days", fixed(days, 1)), detail);
    let advance = fixed(drive.length_m() / hours * per_day, 1);
    document.figures([
        Figure::new("Duration", format!("{} days", fixed(hours / per_day, 2)), working),
        percentile("P10", p10, "One draw in ten is quicker"),
        percentile("P50", p50, "The middle draw"),
        percentile("P90", p90, "One draw in ten is slower"),
        Figure::new(
            "Boring hours",
            fixed(hours, 2),
            format!("{} m by {name}, {advance} m a day", significant(drive.length_m(), 6)),
        ),
    ]);
    mark_synthetic(&mut document, [&input.source]);
    let flagged: Vec<usize> = (0..rates.len()).filter(|&i| !ground.flags[i].is_empty()).collect();
    if !flagged.is_empty() {
        document.warn(format!(
            "Section {}: an input lies outside the model's calibration. See the flags in the table.",
            named(&flagged)
        ));
    }
    if !forecast.stalls.is_empty() {
        document.warn(format!("Section {}: the rate is not positive in some draws, and is held at 5 % of its best estimate there. P90 is not reliable.", named(&forecast.stalls)));
    }
    document.notices(&model_notices);
    let left_out = [
        (!settings.has_utilisation_range(), "the utilisation"),
        (!(0..model.inputs.len()).any(|i| ground.has_range(i)), "the ground"),
    ];
    let left_out: Vec<&str> = left_out.into_iter().filter(|source| source.0).map(|source| source.1).collect();
    if !left_out.is_empty() {
        document.note(format!(
            "No range is given for {}, so the band leaves that uncertainty out.",
            left_out.join(" or for ")
        ));
    }
    document.notices(&notices);
    let residual_m = significant(settings.residual_length_m.unwrap_or(model.spacing_m), 3);
    let footnote = format!(
        "Lower and Upper bound the rate over any {residual_m} m of the section, nine times in ten. Duration is Σ length / (ROP × utilisation)."
    );
    document.table(
        section_table(&drive, &ground, &forecast.rates, &forecast.hours, Some(&forecast), per_day).footnote(footnote),
    );
    before.iter().for_each(|before| document.table(recalibration(before, &forecast)));
    charts(&drive, &forecast, before.as_ref(), &mut document);
    let duration = ResultTable::new("Duration of the drive", "Estimate", ["Best estimate", "P10", "P50", "P90"]);
    document.table(duration.fixed("Working days", 2, [hours / per_day, p10, p50, p90]).folded());
    let drivers = ResultTable::new("Sources of uncertainty", "Source", forecast.drivers.iter().map(|driver| &driver.0));
    document
        .table(drivers.fixed("P10 to P90, alone (days)", 2, forecast.drivers.iter().map(|driver| driver.1)).folded());
    cross_checks(input, &sheet, &drive, (&name, &rates), &mut document);
    let table = ResultTable::new("Ground by section", "Section", drive.sections.iter().map(|section| &section.name));
    let columns = model.inputs.iter().enumerate().flat_map(|(i, input)| {
        let ends = [("", &ground.likely), (" min", &ground.low), (" max", &ground.high)]
            .into_iter()
            .take(if ground.has_range(i) { 3 } else { 1 });
        ends.map(move |(end, values)| (input.qualified(&format!("{}{end}", input.name)), values.column(i).to_vec()))
    });
    document.table(columns.fold(table, |table, (heading, values)| table.number(heading, values)).folded());
    let machine = &input.settings.machine;
    let equation = published(&name).map(|model| model.fitted()).transpose()?;
    let names: Vec<String> = model.inputs.iter().map(|input| input.name.clone()).collect();
    let facts = [
        ("Model", equation.map_or(name.clone(), |fitted| format!("{name}: ROP = {}", fitted.text(&names, 5)))),
        (
            "Utilisation: lowest, likeliest, highest (%)",
            [settings.utilisation_low, Some(settings.utilisation_percent), settings.utilisation_high]
                .map(|v| given(v, "–"))
                .join(", "),
        ),
        ("Working hours a day", settings.hours_per_day.to_string()),
        ("Scatter of ln ROP", format!("{} per {residual_m} m", fixed(model.residual_sd, 3))),
        ("Bearing (°)", given(input.settings.bearing_deg, "Not given")),
        (
            "Cutters, thrust (kN), rpm, disc, tip, spacing (mm)",
            [
                machine.cutters,
                machine.thrust_kn,
                machine.rpm,
                machine.disc_diameter_mm,
                machine.tip_width_mm,
                machine.spacing_mm,
            ]
            .map(|v| given(v, "–"))
            .join(", "),
        ),
        ("Draws and seed", format!("{}, seed {}", count(settings.draws as usize, "draw"), settings.seed)),
    ];
    let stated: Vec<_> = facts.into_iter().filter(|fact| fact.1.contains(char::is_alphanumeric)).collect();
    document.table(ResultTable::facts("Basis of the forecast", &stated).folded());
    Ok(document)
}

/// Every model's rate in one rock, whose properties are in the order of [`tunnel::INPUTS`].
pub(super) fn sliders(rock: [f64; 5], study: Option<&Study>, context: &Context) -> Result<Document> {
    let x = ndarray::arr2(&[rock]);
    let mut rates = MODELS
        .iter()
        .map(|model| Ok((model.title(), model.fitted()?.predict(x.view())[0])))
        .collect::<Result<Vec<_>>>()?;
    rates.push(("Yagiz 2008".into(), yagiz(rock)));
    for (study, entry) in study
        .iter()
        .filter(|study| study.inputs.iter().map(|input| input.role).eq(tunnel::INPUTS))
        .flat_map(|study| study.entries.iter().map(move |entry| (study, entry)))
    {
        rates.push((
            format!("{} ({})", entry.candidate.name, if study.source.synthetic { "synthetic" } else { "study" }),
            study.model(entry, context)?.predict(x.view())[0],
        ));
    }
    let ((names, rates), mut document): ((Vec<String>, Vec<f64>), _) = (rates.into_iter().unzip(), Document::default());
    // The axis holds still while a slider moves.
    document.chart(
        Chart::bars("Every model in this rock", "ROP (m/h)", &names, &[("", rates)])
            .guide(Mark::Line, None, vec![[3.5, 0.0]])
            .shape(Shape::Wide),
    );
    Ok(document)
}
