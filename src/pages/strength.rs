//! The Strength page: the envelope, its design values, and direct shear tests.

use super::{given, mark_synthetic, profiles, surface};
use crate::chart::{Axis, Chart, curve};
use crate::document::{Document, Figure, Notice, ResultTable, count, fixed, list, significant};
use crate::import::{Kind, Source};
use crate::job::Context;
use crate::roughness::equations::STRAIGHT_EDGE;
use crate::roughness::{Analysis, SetJrc};
use crate::stats::{Span, linspace};
use crate::strength::{BackAnalysis, Design, Flag, Joint, JrcSource, Measured, MohrCoulomb, Settings, ShearTests};
use crate::{Result, error};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub settings: Settings,
    pub tests: Option<Source>,
    /// Whichever of these the JRC comes from.
    pub profiles: Option<profiles::Input>,
    pub scan: Option<surface::Input>,
}

fn from_set(set: &SetJrc, noun: &str, source: &str) -> Result<Measured> {
    let mut notices = set.notices();
    if set.counted.is_empty() {
        return Err(error!("There is no JRC to use. {}", notices.iter().map(Notice::text).collect::<String>()));
    }
    if set.counted.iter().any(|analysis| analysis.headline == STRAIGHT_EDGE) {
        notices.push(Notice::Warning("The JRC is by the straight edge, which sees only amplitude.".into()));
    }
    let flagged: Vec<&&Analysis> = set.counted.iter().filter(|analysis| !analysis.flags.is_empty()).collect();
    if let Some(first) = flagged.first() {
        let names = list(&flagged.iter().map(|analysis| &analysis.name).collect::<Vec<_>>(), 6);
        let flag = &first.flags[0];
        notices.push(Notice::Warning(format!(
            "The JRC includes {names}, whose results are flagged. The first flag: {flag}."
        )));
    }
    Ok(Measured {
        jrc: set.jrc(),
        spread: set.spread(),
        length_m: set.mean_of(Analysis::measured_length_mm) / 1000.0,
        origin: format!("the mean of {} from {source}", count(set.counted.len(), noun)),
        notices,
    })
}

impl Input {
    fn measured(&self, context: &Context) -> Result<Option<Measured>> {
        match (self.settings.jrc_source, &self.profiles, &self.scan) {
            (JrcSource::Profiles, Some(input), _) => {
                let files = list(&input.sources.iter().map(|source| &source.name).collect::<Vec<_>>(), 2);
                let results = input.results(context)?;
                from_set(&SetJrc::of(&results.analyses, input.preparation.count_implausible), "profile", &files)
                    .map(Some)
            }
            (JrcSource::Scan, _, Some(input)) => {
                let sections = input.measure(context)?;
                let set = SetJrc::of(&sections.analyses, input.scan.count_implausible);
                from_set(&set, "section", &input.scan.source.name).map(Some)
            }
            (JrcSource::Profiles, ..) => {
                Err(error!("No profiles are open. Open some on the Profiles page, or type a JRC."))
            }
            (JrcSource::Scan, ..) => Err(error!("No scan is open. Open one on the Surfaces page, or type a JRC.")),
            _ => self.settings.own_jrc(),
        }
    }

    pub(super) fn back_analyses(&self, source: &Source, context: &Context) -> Result<(ShearTests, Vec<BackAnalysis>)> {
        let (tests, jcs, friction) = (
            ShearTests::read(&*Kind::ShearTests.sheet(source, context)?)?,
            self.settings.jcs()?,
            self.settings.friction()?,
        );
        let analyses = tests.tests.iter().map(|test| test.back_analyse(jcs, friction)).collect();
        Ok((tests, analyses))
    }
}

/// Closer together at low stress, where the envelope curves most.
fn stresses(highest_mpa: f64) -> Vec<f64> {
    linspace(0.0, 1.0, 41).into_iter().map(|share| highest_mpa * share * share).collect()
}

fn envelope_chart(title: &str) -> Chart {
    Chart::new(title, Axis::from("Normal stress (MPa)").from_zero(), Axis::from("Shear stress (MPa)").from_zero())
}

fn design_values(design: &Design, settings: &Settings, document: &mut Document) -> Result<()> {
    let (joint, stress, range) = (design.joint, settings.normal_mpa, settings.range_mpa()?);
    let scale =
        settings.block_m.map_or("laboratory scale".into(), |block| format!("block size {} m", significant(block, 4)));
    let (at, over) = (
        format!("at σn = {} MPa", significant(stress, 5)),
        format!("from {} to {} MPa", significant(range.low, 4), significant(range.high, 4)),
    );
    let (tangent, equivalent) =
        (joint.tangent(stress), MohrCoulomb::equivalent(range, |stress| joint.peak_mpa(stress)));
    let pair = |line: MohrCoulomb| format!("{} MPa, {}°", fixed(line.cohesion_mpa, 3), fixed(line.friction_deg, 1));
    let mut figures = vec![Figure::new(
        "Peak shear strength",
        format!("{} MPa", significant(joint.peak_mpa(stress), 4)),
        format!("Best estimate {at}, {scale}"),
    )];
    let mut rows = vec![(format!("Tangent {at}"), tangent), (format!("Equivalent {over}"), equivalent)];
    if design.has_spread() {
        figures.push(Figure::new(
            "Characteristic strength",
            format!("{} MPa", significant(design.band_mpa(stress).low, 4)),
            "5 % fractile, before any safety factor",
        ));
        rows.push((
            format!("Characteristic, equivalent {over}"),
            MohrCoulomb::equivalent(range, |stress| design.band_mpa(stress).low),
        ));
    }
    figures.extend([
        Figure::new("Tangent c, φ", pair(tangent), at),
        Figure::new("Equivalent c, φ", pair(equivalent), format!("Least-squares line {over}")),
    ]);
    document.figures(figures);
    document.notices(&design.notices);
    if joint.is_capped(stress) {
        document.warn("At this normal stress the total friction angle is held at its cap of 70°.");
    }
    if stress.max(range.high) > joint.jcs_mpa {
        document.warn("The normal stress passes JCS. Beyond it roughness adds nothing, and the strength is residual friction alone.");
    }
    if settings.block_m.is_none() {
        document.note(
            "These values are at laboratory scale. Give a block size to correct them to the field, which lowers them.",
        );
    }
    let grid = stresses(range.high.max(1.25 * stress));
    let mut chart = envelope_chart(&format!("Barton-Bandis envelope, {scale}"));
    if design.has_spread() {
        let bands: Vec<Span> = grid.iter().map(|&stress| design.band_mpa(stress)).collect();
        let edge = |end: fn(&Span) -> f64| crate::chart::zip(&grid, &bands.iter().map(end).collect::<Vec<_>>());
        chart = chart.band("5 to 95 %", 0, edge(|band| band.low), edge(|band| band.high)).line(
            "Characteristic",
            1,
            edge(|band| band.low),
        );
    }
    let line = curve(&[0.0, grid[grid.len() - 1]], |stress| {
        tangent.cohesion_mpa + stress * tangent.friction_deg.to_radians().tan()
    });
    document.chart(
        chart
            .line("Best estimate", 0, curve(&grid, |stress| joint.peak_mpa(stress)))
            .dashes("Tangent", None, line)
            .dots("", 0, vec![[stress, joint.peak_mpa(stress)]]),
    );
    let peak_mm = joint.peak_displacement_mm(design.length_m);
    let mobilised = linspace(0.0, 10.0, 101)
        .into_iter()
        .map(|ratio| [ratio * peak_mm, joint.mobilised_mpa(stress, ratio)])
        .collect();
    document.chart(
        Chart::new("Mobilised shear curve", "Shear displacement (mm)", "Shear stress (MPa)").line("", 0, mobilised),
    );
    document.table(
        ResultTable::new(format!("Mohr-Coulomb parameters, {scale}"), "Line", rows.iter().map(|row| &row.0))
            .fixed("c (MPa)", 3, rows.iter().map(|row| row.1.cohesion_mpa))
            .fixed("φ (°)", 2, rows.iter().map(|row| row.1.friction_deg)),
    );
    let grid = linspace(range.low, range.high, 11);
    let table = ResultTable::empty("Points on the envelope")
        .number("σn (MPa)", grid.clone())
        .number("τ (MPa)", grid.iter().map(|&stress| joint.peak_mpa(stress)));
    document
        .table(table.number("Characteristic τ (MPa)", grid.iter().map(|&stress| design.band_mpa(stress).low)).folded());
    Ok(())
}

fn basis(design: &Design, measured: &Measured, settings: &Settings, document: &mut Document) {
    let values = |joint: Joint| [joint.jrc, joint.jcs_mpa, joint.friction_deg];
    let rebound = |name: &str, value| format!("{name} {}", given(value, ""));
    let tilt = format!(
        "from a tilt of {}°, a block {} m thick and {} kN/m³",
        given(settings.tilt_deg, ""),
        given(settings.thickness_m, ""),
        given(settings.unit_weight, "")
    );
    let origins = [
        format!(
            "{}, measured over {} m",
            if settings.jrc_source == JrcSource::TiltTest { &tilt } else { &measured.origin },
            significant(measured.length_m, 3)
        ),
        settings.jcs_mpa.map_or(
            format!("from {} and {} kN/m³", rebound("rebound", settings.wall_rebound), given(settings.unit_weight, "")),
            |_| "as typed".into(),
        ),
        settings.friction_deg.map_or(
            format!(
                "from {}°, {} and {}",
                rebound("φb", settings.basic_friction_deg),
                rebound("r", settings.wall_rebound),
                rebound("R", settings.fresh_rebound)
            ),
            |_| "as typed".into(),
        ),
    ];
    let band = match design.has_spread() {
        true => format!(
            "The band is the 5 and 95 % fractiles of 4,000 draws (seed {}), with JRC and φr normal and JCS lognormal, each independent. It is the scatter of single joints, and leaves out the error of the criterion and of the JRC equation.",
            settings.seed
        ),
        false => "With no spread given, there is no band and no characteristic value.".into(),
    };
    let peak_mm = significant(design.joint.peak_displacement_mm(design.length_m), 4);
    document.table(
        ResultTable::new("Joint parameters", "Parameter", ["JRC", "JCS (MPa)", "φr (°)"])
            .number("Laboratory", values(design.laboratory))
            .number("Used", values(design.joint))
            .number("Standard deviation", design.spreads)
            .text("Origin", origins)
            .footnote(format!("τ = σn tan(φr + JRC log10(JCS/σn)), for unfilled joints (Barton & Choubey 1977), scaled after Barton & Bandis 1982. Peak displacement {peak_mm} mm. {band}")),
    );
}

fn shear_tests(
    input: &Input,
    source: &Source,
    design: Option<&Design>,
    document: &mut Document,
    context: &Context,
) -> Result<()> {
    let (all, analyses) = input.back_analyses(source, context)?;
    let (tests, typed_jcs) = (&all.tests, input.settings.jcs()?);
    document.heading("Direct shear tests");
    let fit = all.fit(&analyses);
    let usable: Vec<&BackAnalysis> = analyses.iter().filter(|analysis| analysis.flag.is_none()).collect();
    if let Some((jrc, rmse)) = fit {
        let detail = format!(
            "One envelope through {}, with a training RMSE of {} MPa",
            count(usable.len(), "test"),
            significant(rmse, 3)
        );
        let predicted = design.map(|design| {
            Figure::new("JRC to compare", fixed(design.laboratory.jrc, 1), "The value above, at laboratory scale")
        });
        document.figures(
            [Figure::new("Fitted JRC", fixed(jrc, 1), detail)].into_iter().chain(predicted).collect::<Vec<_>>(),
        );
    }
    mark_synthetic(document, design.is_none().then_some(source));
    document.notices(&all.notices);
    let lack_rock = analyses.iter().filter(|analysis| analysis.flag == Some(Flag::RockNotGiven)).count();
    let flagged = analyses.len() - usable.len() - lack_rock;
    if flagged > 0 {
        let left = if fit.is_some() { "and left out of the fitted JRC" } else { "which leaves none to fit a JRC to" };
        document.warn(format!("{} flagged in the table, {left}.", count(flagged, "test")));
    }
    if lack_rock > 0 {
        document.warn("Give JCS and the residual friction angle, in the fields or as columns, to back-calculate JRC. Neither is assumed.");
    }
    if tests.iter().any(|test| test.jcs_mpa.or(typed_jcs).is_none() && test.ucs_mpa.is_some()) {
        document.warn("The table's UCS is taken as JCS, which holds only for unweathered joint walls. Type a JCS to use that instead.");
    }
    if tests.iter().any(|test| {
        (test.jcs_mpa.is_some() && typed_jcs.is_some())
            || (test.friction_deg.is_some() && input.settings.friction_deg.is_some())
    }) {
        document
            .note("Where the table gives a test its own JCS or friction angle, that is used in place of the field's.");
    }
    let each = |value: fn(&Joint) -> f64| analyses.iter().map(move |analysis| value(&analysis.joint));
    let grid = stresses(1.05 * Span::of(tests.iter().map(|test| test.normal_mpa)).high);
    let mut chart = envelope_chart("Tests and envelopes, at laboratory scale");
    if let Some(design) = design {
        chart = chart.dashes(
            &format!("Predicted, JRC {}", fixed(design.laboratory.jrc, 1)),
            0,
            curve(&grid, |stress| design.laboratory.peak_mpa(stress)),
        );
    }
    if let Some((jrc, _)) = fit {
        let joint = Joint { jrc, ..usable[0].joint };
        match usable.iter().all(|analysis| Joint { jrc, ..analysis.joint } == joint) {
            true => {
                chart = chart.line(
                    &format!("Fitted, JRC {}", fixed(jrc, 1)),
                    1,
                    curve(&grid, |stress| joint.peak_mpa(stress)),
                )
            }
            false => document.note(
                "The tests differ in JCS or friction angle, so the fitted JRC is no single curve, and none is drawn.",
            ),
        }
    }
    document.table(
        ResultTable::new("Shear tests", "Test", tests.iter().map(|test| &test.name))
            .number("Normal stress (MPa)", tests.iter().map(|test| test.normal_mpa))
            .number("Shear stress (MPa)", tests.iter().map(|test| test.shear_mpa))
            .fixed("JRC", 2, each(|joint| joint.jrc))
            .number("JCS used (MPa)", each(|joint| joint.jcs_mpa))
            .number("φr used (°)", each(|joint| joint.friction_deg))
            .text("Flag", analyses.iter().map(|analysis| analysis.flag.map_or("", Flag::text))),
    );
    document.chart(chart.dots("Tests", 2, tests.iter().map(|test| [test.normal_mpa, test.shear_mpa]).collect()));
    Ok(())
}

pub(super) fn show(input: &Input, context: &Context) -> Result<Document> {
    let (measured, mut document) = (input.measured(context)?, Document::default());
    let design = measured.as_ref().map(|measured| Design::new(measured, &input.settings)).transpose()?.flatten();
    match (&design, &measured) {
        (Some(design), Some(measured)) => {
            design_values(design, &input.settings, &mut document)?;
            let mut marked = Document::default();
            mark_synthetic(&mut marked, input.profiles.iter().flat_map(|input| &input.sources).chain(input.scan.iter().map(|input| &input.scan.source)).chain(&input.tests));
            document.blocks.splice(1..1, marked.blocks);
            basis(design, measured, &input.settings, &mut document);
        }
        (_, Some(measured)) => document.text(format!("JRC is {}, {}. For an envelope, give JCS and the residual friction angle too.", fixed(measured.jrc, 1), measured.origin)),
        _ if input.settings.jrc_source == JrcSource::TiltTest => document.text("A tilt test needs the tilt angle, the block's thickness, the unit weight, JCS and the residual friction angle."),
        _ => document.text("For an envelope, give JRC, JCS and the residual friction angle."),
    }
    if let Some(source) = &input.tests {
        shear_tests(input, source, design.as_ref(), &mut document, context)?;
    }
    Ok(document)
}
